//! Checkers, by both protocols.

use serde_json::Value;

use crate::support::{Lab, SUM_SH, assert_verdict, have, was_confined};

const WRONG_SH: &str = "echo 0\n";
const KATTIS_SH: &str = r#"read got; read wanted < "$2"
[ "$got" = "$wanted" ] && exit 42
echo "wanted $wanted for $(cat "$1"), flag $4" > "$3judgemessage.txt"; exit 43
"#;

fn lab(protocol: &str, checker: &str, source: &str) -> Lab {
    let program = checker.split('/').next().unwrap();
    let lab = Lab::with_sum(&format!(
        "limits.time = 0.5\n[compare]\nmode = 'checker'\nchecker = '{program}'\nprotocol = '{protocol}'\nargs = ['two words']"
    ));
    lab.write(&format!("problems/sum/{checker}"), source);
    lab
}

fn first_case(lab: &Lab, candidate: &str) -> Value {
    lab.report("sum.sh", candidate, "--case small")["cases"][0].clone()
}

#[test]
fn a_kattis_checker_decides_and_explains() {
    let lab = lab("kattis", "check.sh", KATTIS_SH);
    assert_verdict(&lab.report("sum.sh", SUM_SH, ""), "AC");
    let case = first_case(&lab, WRONG_SH);
    assert_verdict(&case, "WA");
    assert_eq!(case["message"], "wanted 3 for 1 2, flag two words");
}

#[test]
fn a_testlib_checker_gets_input_output_and_answer() {
    let source = r#"cmp -s "$2" "$3" && exit 0; echo $(cat "$1" "$2" "$3") >&2; exit 1"#;
    let lab = lab("testlib", "check.sh", source);
    assert_verdict(&lab.report("sum.sh", SUM_SH, ""), "AC");
    let case = first_case(&lab, WRONG_SH);
    assert_verdict(&case, "WA");
    assert_eq!(case["message"], "1 2 0 3");
}

#[test]
fn each_protocol_has_its_exit_codes() {
    let kattis = [("exit 0", "JE"), ("exit 1", "JE"), ("exit 42", "AC"), ("exit 43", "WA")];
    let testlib = [("exit 0", "AC"), ("exit 2", "WA"), ("exit 3", "JE"), ("exit 42", "JE")];
    for (protocol, endings) in [("kattis", kattis), ("testlib", testlib)] {
        for (ending, verdict) in endings.into_iter().chain([("kill -SEGV $$", "JE")]) {
            let case = first_case(&lab(protocol, "check.sh", ending), SUM_SH);
            assert_eq!(case["verdict"], verdict, "{protocol}: {ending}");
        }
    }
}

#[test]
fn args_that_testlib_takes_for_its_report_file_give_no_verdict() {
    for source in [
        "quitf_pc() { echo 'See file to check exit message' >&2; exit 0; }; quitf_pc 0",
        "echo 'FAIL Program must be run with the following arguments: ' >&2; exit 3",
    ] {
        let case = first_case(&lab("testlib", "check.sh", source), SUM_SH);
        assert_verdict(&case, "JE");
        assert!(
            case["message"].as_str().unwrap().ends_with("registerTestlibCmd(4, argv)"),
            "{case}"
        );
    }
}

#[test]
fn a_testlib_checker_without_scores_is_heard_through_its_exit_code() {
    for (code, verdict) in [(0, "AC"), (1, "WA")] {
        let source = format!("echo 'See file to check exit message' >&2; exit {code}");
        assert_verdict(&first_case(&lab("testlib", "check.sh", &source), SUM_SH), verdict);
    }
}

#[test]
fn an_exception_is_no_testlib_verdict() {
    let crashes = [
        ("python3", "check.py", "1 / 0"),
        ("ruby", "check.rb", "1 / 0"),
        ("node", "check.js", "throw new Error('no')"),
    ];
    for (tool, file, source) in crashes {
        if have(&[tool]) {
            assert_verdict(&first_case(&lab("testlib", file, source), SUM_SH), "JE");
        }
    }
}

#[test]
fn a_checker_that_never_ends_is_the_judges_failure() {
    let lab = lab("kattis", "check.sh", "while :; do :; done");
    lab.write("sum.sh", SUM_SH);
    lab.judge("run sum.sh --case small").exits(2).says("the checker used more than 5 s");
}

#[test]
fn a_failed_candidate_never_reaches_the_checker() {
    assert_verdict(&first_case(&lab("kattis", "check.sh", "exit 42"), "echo 3; exit 1"), "RE");
}

#[test]
fn what_a_checker_says_of_a_validator_stays_hidden() {
    for ending in ["exit 42", "exit 43", "exit 1"] {
        let source = format!(r#"cat "$2" >&2; cat "$2" > "$3judgemessage.txt"; {ending}"#);
        let lab = lab("kattis", "check.sh", &source);
        lab.write("sum.sh", WRONG_SH);
        for flags in ["--verbose", "--format json"] {
            lab.judge(&format!("run sum.sh --validators {flags}")).never_says("1000003");
        }
        lab.judge("run sum.sh --validators --reveal --format json").says("1000003");
    }
}

#[test]
fn a_checker_is_confined() {
    let lab = lab("kattis", "check.sh", "");
    let (private, planted) = (lab.write("private", "hush"), lab.path("planted"));
    let (private, shown) = (private.display(), planted.display());
    let source =
        format!(r#"cat {private} >&2; : > {shown}; ln -s {private} "$3judgemessage.txt"; exit 43"#);
    lab.write("problems/sum/check.sh", source);
    let report = lab.report("sum.sh", SUM_SH, "--tests");
    assert_verdict(&report, "WA");
    if was_confined(&report) {
        assert!(!report.to_string().contains("hush") && !planted.exists(), "{report:#}");
    }
}

#[test]
fn a_single_file_gets_the_header_beside_it_and_an_edit_to_it_counts() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = lab("kattis", "check.c", "#include \"code.h\"\nint main(void) { return CODE; }\n");
    for (code, verdict) in [(42, "AC"), (43, "WA")] {
        lab.write("problems/sum/code.h", format!("#define CODE {code}\n"));
        assert_verdict(&first_case(&lab, SUM_SH), verdict);
    }
    lab.write("problems/sum/code.h", "");
    lab.judge("run sum.sh").exits(2).complains("does not compile");
}

#[test]
fn a_folder_may_bring_its_own_scripts() {
    let only_run = lab("kattis", "checker/run", &KATTIS_SH.replace('\n', "\r\n"));
    assert_verdict(&first_case(&only_run, SUM_SH), "AC");
    assert_verdict(&first_case(&only_run, WRONG_SH), "WA");

    let idle = lab("kattis", "checker/build", "true");
    idle.write("sum.sh", SUM_SH);
    idle.judge("run sum.sh").exits(2).complains("left no file named run");

    if have(&["cc"]) {
        let built = lab("kattis", "checker/build", "#!/bin/sh\ncc -DCODE=43 -o run main.c\n");
        built.write("problems/sum/checker/main.c", "int main(void) { return CODE; }\n");
        assert_verdict(&first_case(&built, SUM_SH), "WA");
        assert!(!built.path("problems/sum/checker/run").exists());
    }
}
