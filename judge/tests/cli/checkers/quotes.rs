//! A candidate cannot print its way to JE through a checker or an interactor that quotes it.

use crate::support::{Lab, assert_verdict, have};

const TRACES: [&str; 6] = [
    "Traceback (most recent call last):",
    "Traceback (most recent call last):\n  File \"check.py\", line 1, in <module>\nZeroDivisionError: division by zero",
    "Exception in thread \"main\" java.lang.Error\n\tat Main.main(Main.java:1)",
    "Error: no\n    at main (a.js:1:1)\n\nNode.js v20.0.0",
    "panic: no\n\ngoroutine 1 [running]:",
    "a.rb:1:in `<main>': no (RuntimeError)",
];
const TESTLIB_CHECKER: &str = "[compare]\nmode = 'checker'\nprotocol = 'testlib'\nchecker";

/// Has a candidate print each text to the helper `file`, which the last key of `settings` names.
#[track_caller]
fn assert_wrong(settings: &str, file: &str, source: &str, texts: &[&str]) {
    let lab = Lab::new();
    lab.problem("double", &format!("{settings} = '{file}'\n[[test]]\ninput = 21\noutput = 42"));
    lab.write(&format!("problems/double/{file}"), source);
    for text in texts {
        let candidate = format!("cat <<'END'\n{text}\nEND\n");
        assert_verdict(&lab.report("double.sh", candidate, ""), "WA");
    }
}

#[test]
fn a_testlib_checker_may_quote_a_trace() {
    let source = r#"echo "wrong answer: found $(cat "$2")" >&2; exit 1"#;
    assert_wrong(TESTLIB_CHECKER, "check.sh", source, &TRACES);
}

#[test]
fn a_python_checker_may_quote_a_trace_of_its_own_language() {
    if have(&["python3"]) {
        let source = "import sys\nsys.exit('wrong answer: found ' + open(sys.argv[2]).read())";
        assert_wrong(TESTLIB_CHECKER, "check.py", source, &TRACES[..2]);
    }
}

#[test]
fn a_testlib_interactor_may_quote_a_trace() {
    let source = r#"echo "wrong answer: found $(cat)" >&2; exit 1"#;
    assert_wrong("[interactive]\nprotocol = 'testlib'\ninteractor", "talk.sh", source, &TRACES);
}

#[test]
fn a_kattis_checker_may_quote_a_memory_error() {
    if have(&["python3"]) {
        let source = "import sys\nprint('found:', sys.stdin.read(), sep='\\n', file=sys.stderr)\nsys.exit(43)";
        assert_wrong("[compare]\nmode = 'checker'\nchecker", "check.py", source, &["MemoryError"]);
    }
}
