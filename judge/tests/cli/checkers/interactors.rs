//! Dialogues with an interactor, by both protocols.

use serde_json::{Value, json};

use crate::support::{Lab, assert_verdict, have, was_confined};

/// Says the case's number, and wants its double. It ends with `$ok` or `$wrong`.
const DOUBLE: &str = r#"read n < "$1"; echo $n; read got
[ "$got" = $((2 * n)) ] && exit $ok
echo "$got is not twice $n" >&2; exit $wrong
"#;
const RIGHT: &str = "read n; echo $((2 * n))\n";
const PROTOCOLS: [&str; 2] = ["kattis", "testlib"];

fn lab_with(protocol: &str, interactor: &str, settings: &str) -> Lab {
    let lab = Lab::new();
    lab.problem(
        "double",
        &format!(
            "limits = {{ time = 0.3, output = 4 }}\n{settings}
            [interactive]\ninteractor = 'talk.sh'\nprotocol = '{protocol}'
            [[test]]\ninput = '21'\noutput = '42'\n[[validator]]\ninput = '864197'"
        ),
    );
    let codes = if protocol == "kattis" { "ok=42 wrong=43" } else { "ok=0 wrong=1" };
    lab.write("problems/double/talk.sh", format!("{codes}\n{interactor}"));
    lab
}

fn lab(protocol: &str, interactor: &str) -> Lab {
    lab_with(protocol, interactor, "")
}

fn test_case(lab: &Lab, candidate: &str) -> Value {
    lab.report("double.sh", candidate, "--tests")["cases"][0].clone()
}

#[test]
fn a_wrong_answer_shows_the_dialogue() {
    for protocol in PROTOCOLS {
        let lab = lab(protocol, DOUBLE);
        assert_verdict(&lab.report("double.sh", RIGHT, ""), "AC");
        let case = test_case(&lab, "read n; echo 7");
        assert_verdict(&case, "WA");
        assert_eq!(case["message"], "7 is not twice 21");
        assert_eq!(case["detail"]["transcript"], json!(["< 21", "> 7"]));
        lab.judge("run double.sh").exits(1).says("> 7").never_says("864197");
        lab.judge("run double.sh --format json").never_says("864197");
        lab.judge("run double.sh --validators --reveal").says("< 864197");
    }
}

#[test]
fn verdicts_take_their_precedence() {
    let candidates = [
        ("read n; echo 7; while :; do :; done", "WA"),
        ("read n; echo 7; read more; exit 1", "WA"),
        ("exit 0", "WA"),
        ("exit 1", "RE"),
        ("read n; echo 42; read more; exit 1", "RE"),
        ("while :; do :; done", "TLE"),
        ("read n; echo 42; while :; do :; done", "TLE"),
    ];
    for protocol in PROTOCOLS {
        let lab = lab(protocol, DOUBLE);
        for (candidate, verdict) in candidates {
            assert_eq!(test_case(&lab, candidate)["verdict"], verdict, "{protocol}: {candidate}");
        }
    }
}

#[test]
fn the_interactors_failure_outranks_the_candidates() {
    for protocol in PROTOCOLS {
        assert_verdict(&test_case(&lab(protocol, "exit 3"), "while :; do :; done"), "JE");
        let case = test_case(&lab(protocol, "read got || exit 3"), "exit 1");
        assert_verdict(&case, "JE");
        assert!(case["detail"]["hints"][0].as_str().unwrap().contains("had ended before"));
    }
}

#[test]
fn a_forgotten_flush_is_named_even_on_a_validator() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = lab("kattis", DOUBLE);
    let source = r#"#include <stdio.h>
        int main(void) { int n; while (scanf("%d", &n) == 1) printf("%d\n", 2 * n); }"#;
    lab.write("double.c", source);
    lab.judge("run double.c --tests").exits(1).says("TLE").says("fflush(stdout)");
    lab.judge("run double.c --validators").exits(1).says("is a flush missing?");
}

#[test]
fn sleeping_after_the_dialogue_is_not_blamed_on_a_flush() {
    let case = test_case(&lab("kattis", DOUBLE), "read n; echo 42; sleep 100");
    assert_verdict(&case, "TLE");
    assert!(!case.to_string().contains("flush"), "{case:#}");
}

#[test]
fn time_that_the_interactor_thinks_is_not_the_candidates() {
    let think_for_a_second = "(ulimit -t 1; while :; do :; done) 2> /dev/null";
    let lab = lab("kattis", &format!("{think_for_a_second}\n{DOUBLE}"));
    assert_verdict(&test_case(&lab, RIGHT), "AC");
}

#[test]
fn floods_and_deaf_sides_end() {
    let flood = "yes $(seq -s _ 100) | head -c 3000000";
    let pairs = [
        ("cat > /dev/null; exit $wrong".to_owned(), "yes $(seq -s _ 100)".to_owned(), "OLE"),
        (format!("{flood}; exit $ok"), "exit 0".into(), "AC"),
        (format!("{flood}; cat > /dev/null; exit $wrong"), "sleep 100".into(), "TLE"),
        ("exit $ok".into(), flood.into(), "AC"),
        (format!("{flood}; cat > /dev/null; exit $wrong"), flood.into(), "TLE"),
    ];
    for (interactor, candidate, verdict) in pairs {
        let case = test_case(&lab("kattis", &interactor), &candidate);
        assert_eq!(case["verdict"], verdict, "{interactor} against {candidate}");
        assert!(case.to_string().len() < 8000, "the transcript is bounded");
    }
}

#[test]
fn both_sides_are_confined() {
    let lab = lab("kattis", "");
    let private = lab.write("private", "hush\n");
    let look = format!("cat {} {}/*/input", private.display(), lab.path("../tmp/*").display());
    lab.write("problems/double/talk.sh", format!("cat {}; echo; cat; exit 43", private.display()));
    let report = lab.report("double.sh", format!("read n; {look}; echo done"), "--tests");
    assert_verdict(&report, "WA");
    let said = report["cases"][0]["detail"]["transcript"].to_string();
    if was_confined(&report) {
        assert!(said.contains("done") && !said.contains("hush") && !said.contains("21"), "{said}");
    }
}

#[test]
fn a_testlib_interactor_hands_its_file_to_the_checker() {
    let settings = "[compare]\nmode = 'checker'\nchecker = 'check.sh'\nprotocol = 'testlib'";
    let lab = lab_with("testlib", r#"cat "$1"; read got; echo $got > "$2""#, settings);
    lab.write("problems/double/check.sh", r#"cmp -s "$2" "$3""#);
    assert_verdict(&test_case(&lab, RIGHT), "AC");
    assert_verdict(&test_case(&lab, "echo 7"), "WA");
}

#[test]
fn a_comparison_that_would_be_ignored_is_refused() {
    let lab = lab_with("kattis", DOUBLE, "[compare]\nmode = 'checker'\nchecker = 'talk.sh'");
    lab.judge("show double").exits(2).complains("`compare` has no effect");
}

#[test]
fn args_that_testlib_refuses_outrank_the_crash_that_follows() {
    let refusal = "echo 'FAIL Program must be run with the following arguments: ' >&2; exit 3";
    let lab = lab("testlib", refusal);
    let file = "problems/double/problem.toml";
    lab.write(file, lab.read(file).replace("protocol", "args = ['--group', 1]\nprotocol"));
    lab.write("double.sh", "read n || exit 1");
    lab.judge("run double.sh").exits(2).says("registerInteraction(4, argv)");
}
