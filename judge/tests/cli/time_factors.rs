//! `[limits] time_factor`: a longer time limit for some languages.

use serde_json::json;

use crate::grading::fixtures::{grade, scores};
use crate::support::{Lab, SUM_PY, SUM_SH, assert_verdict, have, repository};

const ENDLESS: &str = "while :; do :; done";
const ONE_CASE: &str = "[[test]]\ninput = '1 2'\noutput = '3'";

/// Right, after 300 ms of CPU time on any machine.
fn slow_python() -> String {
    format!("import time\nwhile time.process_time() < 0.3: pass\n{SUM_PY}")
}

fn set_limits(lab: &Lab, factors: &str) {
    let input = "[input]\ndescription = 'a, b: int 1..=2'";
    lab.problem(
        "sum",
        &format!("[limits]\ntime = '100ms'\ntime_factor = {factors}\n{input}\n{ONE_CASE}"),
    );
}

#[test]
fn only_a_source_in_that_language_gets_it_and_the_flag_multiplies_it() {
    let lab = Lab::new();
    set_limits(&lab, "{ bash = 2.5, python = 4 }");
    let report = lab.report("sum.sh", ENDLESS, "");
    assert_eq!([&report["time_limit_ms"], &report["language_time_factor"]], [250.0, 2.5]);
    lab.judge("run sum.sh")
        .exits(1)
        .says("bash · time × 2.5")
        .says("used more than 250 ms of CPU time, though bash gets 2.5 times");
    assert_eq!(lab.report("sum.sh", SUM_SH, "--time-factor 4")["time_limit_ms"], 1000.0);
    assert_eq!(lab.judge("run -p sum --format json -- bash sum.sh").json()["time_limit_ms"], 100.0);
    lab.judge("show sum").says("time 100 ms, bash 250 ms, python 400 ms ·");
    if have(&["pypy3"]) {
        assert_eq!(lab.report("sum.py", SUM_PY, "--lang pypy")["time_limit_ms"], 100.0);
    }
}

#[test]
fn a_cargo_package_is_rust() {
    if have(&["cargo"]) {
        let lab = Lab::new();
        set_limits(&lab, "{ rust = 30 }");
        lab.write("sum/Cargo.toml", "[package]\nname = 'sum'\nedition = '2021'");
        lab.write("sum/src/main.rs", "fn main() { println!(\"3\") }");
        assert_eq!(lab.judge("run sum --format json").exits(0).json()["time_limit_ms"], 3000.0);
    }
}

#[test]
fn every_command_gives_it() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    set_limits(&lab, "{ python = 100 }");
    lab.write("problems/sum/submissions/accepted/slow.py", slow_python());
    assert_verdict(&lab.report("class/ana/sum.py", slow_python(), ""), "AC");
    assert_eq!(scores(&grade(&lab, "class", 0)), ["ana sum AC 100"]);
    lab.judge("stress class/ana/sum.py --runs 2").exits(0);
    lab.judge("verify").exits(0).says("of 10 s").never_says("more than half");
    let verified = &lab.judge("verify --format json").json()["problems"][0];
    assert_eq!(verified["time_limit_advice"]["suggested_ms"], 100.0);
    lab.judge_with_input("add sum --name twos", "2 2").exits(0);
    lab.judge("harden sum --dry-run").never_says("TLE").exits(0);

    // The accepted outcome is not reused.
    set_limits(&lab, "{ python = 1.5 }");
    assert_eq!(scores(&grade(&lab, "class", 1)), ["ana sum TLE 0"]);
}

#[test]
fn an_unknown_language_is_a_warning_and_a_bad_factor_an_error() {
    let lab = Lab::new();
    set_limits(&lab, "{ pyhton = 3, bash = 50 }");
    lab.write("class/ana/sum.sh", SUM_SH);
    for command in ["run class/ana/sum.sh", "grade class", "verify"] {
        lab.judge(command).exits(0).complains("no language `pyhton`; did you mean `python`");
    }
    for (factors, error) in [
        ("3", "time_factor = { python = 3 }"),
        ("{ python = 0.5 }", "from 1 to 100"),
        ("{ python = 101 }", "from 1 to 100"),
        ("{ python = nan }", "from 1 to 100"),
        ("{ python = '3s' }", "from 1 to 100"),
        ("{ python = 2, py = 3 }", "`python` has two time factors"),
    ] {
        set_limits(&lab, factors);
        lab.judge("show sum").exits(2).complains(error).complains("problem.toml:4");
    }
}

#[test]
fn the_frozen_problem_opens_whole_and_a_handout_keeps_its_factors() {
    let (lab, set) = (Lab::new(), repository().join("judge/tests/frozen/format-1-time-factor"));
    lab.judge(&format!("export echo --set {set:?} --to handout out")).exits(0);
    for set in [set.clone(), lab.path("out")] {
        let shown = lab.judge(&format!("show echo --set {set:?} --format json")).json();
        assert_eq!(shown["time_factor"], json!({ "bash": 3.0, "cpp": 1.5, "setters-own": 2.0 }));
    }
    lab.judge(&format!("export echo --set {set:?} --to kattis echo"))
        .exits(0)
        .says("`time_factor` is left out");
}
