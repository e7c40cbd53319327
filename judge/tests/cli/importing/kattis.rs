//! Kattis packages, in place and imported.

use serde_json::json;

use super::package::*;
use crate::support::{Lab, SUM_SH};

#[test]
fn a_legacy_package_carries_over() {
    let lab = package("source: A contest\nkeywords: math easy\nlimits:\n  memory: 300\n");
    let tex = "\\problemname{A Sum}\n% hush\nAdd \\emph{both}, $a_{i+1} \\le 10^{9}$.\n\\section*{Input}\n\\texttt{a\\_b}";
    lab.write("sum/problem_statement/problem.en.tex", tex);
    lab.write("sum/input_validators/format.ctd", "EOF\n");
    lab.write("sum/submissions/wrong_answer/three.sh", "echo 3\n");
    let imported = lab.judge("import sum --format json").exits(0).says("format.ctd").json();
    assert_eq!((&imported["from"], &imported["tests"]), (&json!("kattis"), &json!(1)));
    assert_eq!(
        lab.read("problems/sum/statement.md"),
        "# A Sum\n\nAdd *both*, $a_{i+1} \\le 10^{9}$.\n\n## Input\n\n`a_b`\n"
    );
    for problem in ["./sum", "problems/sum"] {
        lab.judge(&format!("show {problem}")).says("A Sum").says("1.5 s").says("300 MiB");
        lab.judge(&format!("verify {problem} --format json")).exits(0).says("three.sh");
    }
    assert_eq!(both_ways(&lab, "echo 3"), "AC WA");
}

#[test]
fn groups_hand_their_flags_down() {
    let lab = package("validator_flags: float_absolute_tolerance 0.5\n");
    add_case(&lab, "sample/1", "", "YES  1\n");
    add_case(&lab, "secret/big", "", "yes 2\n");
    for (group, flags) in [("c", "case_sensitive"), ("d", "space_change_sensitive")] {
        let settings = format!("output_validator_flags: {flags}\n");
        lab.write(&format!("sum/data/secret/{group}/testdata.yaml"), settings);
        add_case(&lab, &format!("secret/{group}/deeper/1"), "", "YES  1\n");
    }
    assert_eq!(both_ways(&lab, "echo 'yes 1.4'"), "AC WA WA WA");
    assert_eq!(both_ways(&lab, "echo 'YES 1.4'"), "AC WA AC WA");
    assert_eq!(both_ways(&lab, "echo 'yes  1.4'"), "AC WA WA AC");
}

#[test]
fn a_modern_checker_gets_constants_and_each_cases_arguments() {
    let lab = package(&format!("{MODERN}constants: {{ok: 42, word: {{value: n}}}}\n"));
    lab.write("sum/output_validator/check.sh", FLAG_CHECKER.replace("42", "{{ok}}"));
    lab.write("sum/data/sample/test_group.yaml", "output_validator_args: [yes]\n");
    lab.write("sum/data/secret/test_group.yaml", "output_validator_args: [{{word}}]\n");
    add_case(&lab, "secret/own", "", "");
    lab.write("sum/data/secret/own.yaml", "output_validator_args: [7]\n");
    assert_eq!(both_ways(&lab, "echo yes"), "AC WA WA");
    assert_eq!(both_ways(&lab, "echo n"), "WA AC WA");
    assert_eq!(both_ways(&lab, "echo 7"), "WA WA AC");
}

#[test]
fn both_versions_can_be_interactive() {
    let versions = [
        ("validation: custom interactive\n".to_owned(), "output_validators/talk/talk.sh"),
        (format!("{MODERN}type: [pass-fail, interactive]\n"), "output_validator/talk.sh"),
    ];
    for (metadata, interactor) in versions {
        let lab = package(&metadata);
        let source = r#"cat "$1"; read got; [ "$got" = $(cat "$2") ] && exit 42; exit 43"#;
        lab.write(&format!("sum/{interactor}"), source);
        assert_eq!(both_ways(&lab, SUM_SH), "AC AC");
        lab.judge("show ./sum").says("interactive");
    }
}

#[test]
fn data_is_used_byte_for_byte() {
    let lab = package("");
    add_case(&lab, "sample/1", "a\r\n", "3");
    add_case(&lab, "secret/big", "a", "1");
    assert_eq!(both_ways(&lab, "wc -c"), "AC AC");
}

#[test]
fn metadata_may_be_saved_on_windows() {
    let lab = package("");
    let text = "\u{feff}name: Åse\r\nvalidator_flags: Float_Tolerance 1\r\n";
    lab.write(
        "sum/problem.yaml",
        text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    assert_eq!(both_ways(&lab, "echo 4"), "AC AC");
}

#[test]
fn use_in_place_writes_nothing_there_and_misses_no_edit() {
    let lab = package("validation: custom\nvalidator_flags: a\n");
    lab.write("sum/output_validators/check.sh", FLAG_CHECKER);
    let before = listing(&lab, "sum");
    assert_eq!(verdicts(&lab, "sum", "echo a"), "AC AC");
    lab.judge_with_input("add ./sum --name new", "1 1\n").exits(2).complains("import");
    assert_eq!(listing(&lab, "sum"), before);

    lab.write("sum/problem.yaml", "validation: custom\nvalidator_flags: b\n");
    assert_eq!(verdicts(&lab, "sum", "echo a"), "WA WA");
    lab.write("sum/output_validators/check.sh", "[ $(cat \"$2\") = 3 ] && exit 42; exit 43");
    assert_eq!(verdicts(&lab, "sum", "echo a"), "AC WA");
    lab.write("sum/data/secret/big.ans", "3\n");
    assert_eq!(verdicts(&lab, "sum", "echo a"), "AC AC");
}

#[test]
fn a_missing_time_limit_is_measured_once() {
    let lab = package("limits: {time_multiplier: 2}\n");
    std::fs::remove_file(lab.path("sum/.timelimit")).unwrap();
    // Unconfined, the submission can count its own runs. It burns a second on the sample.
    let burn = "[ $a = 1 ] && (ulimit -t 1; while :; do :; done)";
    let counted = format!("{SUM_SH}{burn}\necho >> {}\n", lab.path("runs").display());
    lab.write("sum/submissions/accepted/slow.sh", counted);
    let limit =
        || lab.report("a.sh", SUM_SH, "--problem sum --no-sandbox")["time_limit_ms"].clone();
    let first = limit();
    assert!([json!(2000.0), json!(3000.0)].contains(&first), "{first}");
    assert_eq!((limit(), lab.read("runs").len()), (first, 2));
    add_case(&lab, "sample/1", "2 2\n", "4\n");
    assert_eq!((limit(), lab.read("runs").len()), (json!(1000.0), 4));

    add_case(&lab, "sample/1", "2 2\n", "5\n");
    lab.judge("import sum").exits(2).complains(".timelimit");
}

#[test]
fn a_submission_is_never_taken_for_another_language() {
    let lab = package("");
    lab.write(
        "sum/submissions/accepted/old.py",
        "#!/usr/bin/env python2\nprint sum(map(int, raw_input().split()))\n",
    );
    lab.write("sum/submissions/accepted/logic/main.pl", "main :- halt.\n");
    let report = lab.judge("verify ./sum --format json").exits(0);
    report.says("old.py.py2").says("accepted/logic").never_says("\"CE\"");
}

#[test]
fn a_zip_may_hold_the_folder_or_its_contents() {
    let files = [
        ("domjudge-problem.ini", "timelimit = '2'\n"),
        ("data/sample/1.in", "1 2\n"),
        ("data/sample/1.ans", "3\n"),
        ("data/secret/1.in", "-> ../sample/1.in"),
        ("data/secret/1.ans", "4\n"),
    ];
    for (zip, top) in [("sum.zip", ""), ("Download (1).KPP", "sum/")] {
        let lab = Lab::new();
        let names = files.map(|(name, _)| format!("{top}{name}"));
        let mut files: Vec<_> = names.iter().zip(files).map(|(name, it)| (&**name, it.1)).collect();
        files.push(("__MACOSX/._x", "litter"));
        write_zip(&lab, zip, &files);
        assert_eq!(verdicts(&lab, zip, SUM_SH), "AC WA");
        lab.judge(&format!("import '{zip}'")).exits(0);
        assert_eq!(verdicts(&lab, "sum", SUM_SH), "AC WA");
    }
}

#[test]
fn an_included_main_becomes_the_languages_driver() {
    if !crate::support::have(&["gcc", "python3"]) {
        return;
    }
    let lab = package("");
    let driver = "#include <stdio.h>\nint add(int, int);\n\
                  int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }";
    lab.write("sum/include/c/grader.c", driver);
    let script = "from solution import add\nprint(add(*map(int, input().split())))";
    lab.write("sum/include/python3/main.py", script);
    lab.write("a.c", "int add(int a, int b) { return a + b; }");
    lab.write("a.py", "def add(a, b): return a + b");
    assert_eq!(both_ways(&lab, crate::support::SUM_SH), "AC AC");
    for problem in ["./sum", "set/sum"] {
        lab.judge(&format!("run a.c -p {problem}")).exits(0);
        lab.judge(&format!("run a.py -p {problem}")).exits(0);
    }
}
