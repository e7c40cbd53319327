//! Results are reused only while all that decided them stands, and an interruption changes nothing.

use std::process::Stdio;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::fixtures::{
    MIXED, NO_SIGNS, SECRETS, SMALL_ONLY, course, grade, mixed_class, of_cases, scores,
};
use crate::support::{Lab, SUM_CASES, SUM_SH, eventually};

/// `r` for each case that was reused, and `-` for each that was not.
fn marks(report: &Value) -> String {
    of_cases(report, "reused").into_iter().map(|it| if it == true { 'r' } else { '-' }).collect()
}

fn regrade(lab: &Lab, flags: &str) -> String {
    marks(&lab.judge(&format!("grade class --format json {flags}")).json())
}

#[test]
fn judges_only_what_changed() {
    let lab = Lab::with_sum("");
    lab.write("class/ana/sum.sh", SUM_SH);
    lab.write("class/bob/sum.sh", SUM_SH);
    assert_eq!(regrade(&lab, "-j 1"), "------");
    assert_eq!(regrade(&lab, ""), "rrrrrr");
    lab.judge("grade class").says("6 results reused");
    assert_eq!(regrade(&lab, "--no-reuse"), "------");

    let added = "[[test]]\nname = 'new'\ninput = '2 2'\noutput_file = 'new.out'";
    lab.write("problems/sum/new.out", "4");
    lab.problem("sum", &format!("{SUM_CASES}{added}"));
    assert_eq!(regrade(&lab, ""), "rr-rrr-r");
    lab.write("problems/sum/new.out", "5");
    assert_eq!(regrade(&lab, ""), "rr-rrr-r");
    lab.write("class/bob/sum.sh", NO_SIGNS);
    let report = grade(&lab, "class", 1);
    assert_eq!(marks(&report), "rrrr----");
    assert_eq!(scores(&report), ["ana sum WA 75", "bob sum WA 50"]);
}

#[test]
fn whatever_can_change_a_verdict_ends_reuse() {
    let lab = Lab::with_sum("");
    let tool = lab.write_executable("tools/shell", "#!/bin/sh\nexec sh \"$@\"\n");
    let row = format!("[own]\nextensions = ['own']\nrun = '{} {{src}}/{{main}}'", tool.display());
    lab.write("../config/judge/languages.toml", &row);
    lab.write("class/ana/sum.own", SUM_SH);
    let judged_once = |flags: &str, change: &str| {
        assert_eq!([regrade(&lab, flags), regrade(&lab, flags)], ["---", "rrr"], "{change}");
    };
    judged_once("", "nothing yet");
    judged_once("--time-factor 2", "time factor");
    judged_once("--no-sandbox", "sandbox");
    lab.write_executable("tools/shell", "#!/bin/sh\n# a new version\nexec sh \"$@\"\n");
    judged_once("", "toolchain");
    lab.write("../config/judge/languages.toml", row + "\nenv = ['A=1']");
    judged_once("", "flags");
    lab.write("problems/sum/check.sh", "exit 42");
    for settings in [
        "[limits]\ntime = 3",
        "[limits]\nmemory = 300",
        "[limits]\noutput = 3",
        "[compare]\nmode = 'exact'",
        "[compare]\nmode = 'checker'\nchecker = 'check.sh'",
    ] {
        lab.problem("sum", &format!("{settings}\n{SUM_CASES}"));
        judged_once("", settings);
    }
    lab.write("problems/sum/check.sh", "exit 43");
    judged_once("", "checker");
    assert_eq!(scores(&grade(&lab, "class", 1)), ["ana sum WA 0"]);
}

#[test]
fn never_reuses_what_the_machine_may_have_caused() {
    let lab = Lab::with_sum(
        "[limits]\ntime = '500ms'\n[compare]\nmode = 'checker'\nchecker = 'check.sh'",
    );
    lab.write("problems/sum/check.sh", "exit 7");
    let source = "read a b; case $a in 1) sleep 600;; -5) exit 3;; esac";
    lab.write("class/ana/sum.sh", source);
    lab.write("class/bob/sum.sh", "kill -TERM $$; sleep 600");
    let report = grade(&lab, "class", 2);
    assert_eq!(of_cases(&report, "verdict"), ["TLE", "RE", "JE", "RE", "RE", "RE"]);
    assert_eq!(regrade(&lab, ""), "------");
}

#[test]
fn a_reused_result_is_hidden_or_shown_as_a_new_one_would_be() {
    let lab = course();
    lab.write("class/ana/sum.sh", SMALL_ONLY.replace("echo $a >&2; ", ""));
    lab.problem("sum", &SUM_CASES.replace("[[validator]]", "[[test]]"));
    lab.judge("grade class").says(SECRETS[0]);
    lab.problem("sum", &SUM_CASES.replace("\"large\"", "\"renamed\""));
    let report = grade(&lab, "class", 1);
    assert_eq!(marks(&report), "rrr");
    assert_eq!(of_cases(&report, "name")[2], "validator 1");
    assert!(SECRETS.iter().all(|secret| !report.to_string().contains(secret)), "{report}");
    let report = grade(&lab, "class --reveal", 1);
    assert_eq!(marks(&report), "rrr");
    assert!(SECRETS.iter().all(|secret| report.to_string().contains(secret)), "{report}");
}

#[test]
fn resumes_within_a_submission() {
    let lab = Lab::with_sum("[limits]\ntime = 100");
    let gate = lab.path("gate").display().to_string();
    let wait = format!("touch {gate}.reached; until [ -e {gate} ]; do sleep 0.05; done");
    let source = format!("read a b; sleep 0.15; [ $a -gt 9 ] && {{ {wait}; }}; echo $((a + b))");
    lab.write("class/ana/sum.sh", source);
    let mut command = lab.command("grade class -j 1 --no-sandbox");
    let mut judge = command.stdout(Stdio::null()).spawn().unwrap();
    eventually("the last case runs", || lab.path("gate.reached").exists());
    judge.kill().and_then(|()| judge.wait()).unwrap();
    lab.write("gate", "");
    assert_eq!(regrade(&lab, "--no-sandbox"), "rr-");
}

#[test]
fn killed_at_random_points_it_ends_as_an_unbroken_run_does() {
    let lab = mixed_class();
    let arguments = "class --fresh 8 --seed 5";
    let began = Instant::now();
    let unbroken = grade(&lab, arguments, 1);
    let whole: Duration = began.elapsed();
    assert_eq!(scores(&unbroken).len(), MIXED.len());
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for round in 0..3 {
        let cache = lab.path(&format!("../cache-{round}"));
        let command = || {
            let mut command = lab.command(&format!("grade --format json {arguments}"));
            command.env("XDG_CACHE_HOME", &cache);
            command
        };
        for _ in 0..5 {
            let mut judge = command().stdout(Stdio::null()).spawn().unwrap();
            std::thread::sleep(whole.mul_f64(random.random_range(0.0..0.5)));
            judge.kill().and_then(|()| judge.wait()).unwrap();
        }
        let resumed = crate::support::Ran::from(command().output().unwrap()).exits(1).json();
        assert_eq!(scores(&resumed), scores(&unbroken));
        assert_eq!(of_cases(&resumed, "verdict"), of_cases(&unbroken, "verdict"));
    }
}
