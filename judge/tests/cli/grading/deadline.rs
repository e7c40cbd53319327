//! `grade --deadline`, which `--format gradescope` sets by default.

use serde_json::{Value, json};

use super::fixtures::{MIXED, grade, list, mixed_class, of_cases, rows, scores, text};
use crate::support::{Lab, SUM_SH};

/// Right, but it never ends on an input that starts with 0.
const HANGS_ON_ZERO: &str = "read a b; [ $a = 0 ] && sleep 100000; echo $((a + b))\n";

/// A case for each number, which is added to 1. No program reaches its time limit during a test.
fn problem(lab: &Lab, slug: &str, groups: &str, numbers: &[u32]) {
    let case = |a: &u32| format!("[[test]]\ninput = '{a} 1'\noutput = {}\n", a + 1);
    let cases: String = numbers.iter().map(case).collect();
    lab.problem(slug, &format!("limits.time = '60min'\n{groups}\n{cases}"));
}

/// The first results with this score. A slow machine only needs a later deadline.
#[track_caller]
fn results_with_score(lab: &Lab, flags: &str, score: f64) -> Value {
    let mut results = Value::Null;
    for seconds in [4, 16, 64, 256] {
        for earlier in ["marks", "../cache"] {
            let _ = std::fs::remove_dir_all(lab.path(earlier));
        }
        lab.write("marks/none", "");
        let command = format!("grade class --format gradescope --deadline {seconds}s {flags}");
        results = lab.judge(&command).json();
        if results["score"] == score {
            return results;
        }
    }
    panic!("the score is not {score}: {results:#}");
}

#[test]
fn quick_cases_earn_their_points_after_any_that_hang() {
    let lab = Lab::new();
    let groups = "input.description = 'a, b: int 0..=9'
        [[group]]\nname = 'zero'\npoints = 70\nrequire = 'a == 0'
        [[group]]\nname = 'rest'\npoints = 30\nrequire = 'a > 0'";
    problem(&lab, "first", groups, &[0, 0, 0, 1]);
    problem(&lab, "second", "", &[0, 2]);
    // Not even the reference may keep the results from being written.
    lab.write("problems/first/submissions/accepted/slow.sh", HANGS_ON_ZERO);
    for slug in ["first", "second"] {
        lab.write(&format!("class/ana/{slug}.sh"), HANGS_ON_ZERO);
    }
    for flags in ["-j 1", "-j 3"] {
        let results = results_with_score(&lab, flags, 80.0);
        assert!(text(&results["output"]).contains("ran out, so 3 unfinished cases earned nothing"));
        let late =
            list(&results["tests"]).iter().filter(|test| text(&test["output"]).contains("ran out"));
        assert_eq!(rows(&late.cloned().collect(), &["status"]), ["failed"; 4]);
        assert!(!results.to_string().contains("TLE"), "{results:#}");
    }
}

#[test]
fn a_build_that_hangs_costs_only_its_own_problem() {
    let lab = Lab::new();
    let row = "[slow]\nextensions = ['slow']\nbuild = 'sleep 100000'\nrun = 'sh {src}/{main}'";
    lab.write("../config/judge/languages.toml", row);
    for (slug, file) in [("first", "first.slow"), ("second", "second.sh")] {
        problem(&lab, slug, "", &[1]);
        lab.write(&format!("class/ana/{file}"), SUM_SH);
    }
    let results = results_with_score(&lab, "-j 1", 100.0);
    assert!(text(&results["output"]).contains("ran out"), "{results:#}");
}

#[test]
fn what_was_cut_short_is_run_again_while_time_remains_and_nothing_else_is() {
    let lab = Lab::new();
    problem(&lab, "sum", "", &[0, 1]);
    let marks = lab.path("marks").display().to_string();
    // The first case hangs the first time, and the second fails the second time.
    let source = format!(
        "read a b; cd {marks}
        if mkdir $a; then [ $a = 0 ] && sleep 100000; else [ $a = 1 ] && exit 1; fi
        echo $((a + b))"
    );
    lab.write("class/ana/sum.sh", source);
    let results = results_with_score(&lab, "-j 1 --no-sandbox --format human=summary", 100.0);
    assert!(!lab.read("summary").contains("reused"));
    assert!(!results.to_string().contains("ran out"), "{results:#}");
}

#[test]
fn a_case_that_was_cut_short_is_neither_accepted_nor_remembered() {
    let lab = Lab::new();
    problem(&lab, "sum", "", &[1]);
    let gate = lab.path("open").display().to_string();
    lab.write("class/ana/sum.sh", format!("echo 2; [ -e {gate} ] || sleep 100000"));
    let cut = grade(&lab, "class --no-sandbox --deadline 1s", 1);
    assert_eq!(scores(&cut), ["ana sum SKIP 0"]);
    lab.write("open", "");
    assert_eq!(scores(&grade(&lab, "class --no-sandbox", 0)), ["ana sum AC 100"]);
}

#[test]
fn a_grading_that_fits_gets_its_usual_verdicts() {
    let lab = mixed_class();
    assert_eq!(scores(&grade(&lab, "class --deadline 60min", 1)), MIXED);
    lab.problem("sum", "limits.time = '100ms'\n[[test]]\ninput = '0 1'\noutput = 1");
    lab.write("class/ana/sum.sh", HANGS_ON_ZERO);
    let report = grade(&lab, "class/ana/sum.sh --deadline 60min", 1);
    assert_eq!(of_cases(&report, "verdict"), [&json!("TLE")]);
    lab.judge("grade class --deadline soon").exits(2).complains("not a time");
}
