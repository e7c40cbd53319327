//! `languages` in a problem: which candidates it binds, and where it travels.

use serde_json::{Value, json};

use crate::support::{Lab, SUM_CASES, SUM_PY, SUM_SH, assert_verdict, have, repository};

const DESCRIBED: &str = "input.description = 'a, b: int -10^6..=10^6'";
const NOT_BASH: &str = "this problem must be solved in C or C++, not in Bash";

/// The reference is in a language that candidates may not use.
fn c_only() -> Lab {
    let lab = Lab::with_sum(&format!("languages = ['c', 'cpp']\nreference = 'r.sh'\n{DESCRIBED}"));
    lab.write("problems/sum/r.sh", SUM_SH);
    lab
}

fn shown(lab: &Lab, problem: &str) -> Value {
    lab.judge(&format!("show {problem} --format json")).exits(0).json()["languages"].take()
}

#[test]
fn another_language_is_a_compile_error_in_every_command() {
    let lab = c_only();
    lab.write("class/ana/sum.sh", SUM_SH);
    for command in ["run", "run --input -", "stress", "grade"] {
        lab.judge(&format!("{command} class/ana/sum.sh")).exits(1).says(NOT_BASH);
    }
    lab.judge("grade class --feedback notes").exits(1);
    assert!(lab.read("notes/ana.txt").contains(NOT_BASH));

    lab.write(
        "../config/judge/languages.toml",
        "[odd]\nextensions = ['odd']\nrun = 'no-such-tool'",
    );
    lab.write("sum.odd", "");
    lab.judge("run sum.odd").exits(1).says("not in odd");
}

#[test]
fn a_file_whose_language_is_not_known_gets_no_grade_rather_than_ce() {
    let lab = c_only();
    lab.write("class/ana/sum", "int main() {}");
    let report = lab.judge("grade class --format json").exits(2).json();
    assert_eq!(report["gradebook"]["rows"][0]["total"]["standing"], "needs_person");
}

#[test]
fn a_script_an_executable_and_a_command_are_no_way_round() {
    let lab = c_only();
    let script = format!("#!/bin/sh\n{SUM_SH}");
    lab.write_executable("class/ana/sum", &script);
    lab.write_executable("class/bob/sum.sh", &format!("#!/usr/bin/gcc\n{SUM_SH}"));
    let report = lab.judge("grade class --format json").exits(1).json();
    assert_verdict(&report["submissions"][0], "CE");
    assert_verdict(&report["submissions"][1], "CE");
    for candidate in ["class/ana/sum", "-p sum -- sh class/ana/sum"] {
        lab.judge(&format!("run {candidate}")).exits(1).says("only a source file");
    }
}

#[test]
fn the_setters_own_programs_are_not_bound() {
    let lab = c_only();
    lab.write("problems/sum/submissions/wrong_answer/zero.sh", "echo 0");
    lab.judge("verify sum").exits(0);
    let hardened = lab.judge("harden sum --max 1 --seed 1 --format json").exits(0).json();
    assert_ne!(hardened["mutants"]["total"], 0, "{hardened:#}");
    if have(&["gcc"]) {
        let source = r#"#include <stdio.h>
            int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); }"#;
        lab.write("sum.c", source);
        lab.write("brute.sh", SUM_SH);
        lab.judge("stress sum.c --reference brute.sh --runs 3").exits(0);
    }
}

#[test]
fn a_file_is_run_by_the_allowed_one_of_its_languages() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::with_sum("languages = 'python'");
    let report = lab.report("sum.py", format!("#!/usr/bin/env pypy3\n{SUM_PY}"), "");
    assert_eq!([&report["verdict"], &report["language"]], ["AC", "python"]);
    lab.judge("run sum.py --lang pypy").exits(1).says("not in PyPy");
}

#[test]
fn the_key_changes_the_digest_and_no_result_outlives_it() {
    let lab = Lab::new();
    lab.write("class/ana/sum.sh", SUM_SH);
    let grade = |key: &str| {
        lab.problem("sum", &format!("{key}\n{SUM_CASES}"));
        let mut report = lab.judge("grade class --format json").json();
        (report["submissions"][0]["verdict"].take(), report["problems"][0]["digest"].take())
    };
    let [free, bash, c] = ["", "languages = ['bash']", "languages = ['c']"].map(grade);
    assert_eq!([&free.0, &bash.0, &c.0], ["AC", "AC", "CE"]);
    assert!(free.1 != bash.1 && bash.1 != c.1);
    assert_eq!(free.1, "c38479197ae62da25cead4fde1e2de4c52c09c460ede9d028c2f344f6d0c4aa7");
}

#[test]
fn a_misspelt_language_is_an_error_with_its_place() {
    let lab = Lab::with_sum("languages = [\n'c',\n'pyhton',\n]");
    let ran = lab.judge("show sum").exits(2);
    ran.complains("problem.toml:4").complains("did you mean `python`");
    Lab::with_sum("languages = []").judge("show sum").exits(2).complains("problem.toml:2");
}

#[test]
fn show_says_them_and_stub_keeps_to_them() {
    let lab = c_only();
    lab.judge("show sum").exits(0).says("languages: c, cpp");
    assert_eq!(lab.judge("stub sum --format json").exits(0).json()["language"], "c");
    lab.judge("stub sum --lang c++").exits(0);
    lab.judge("stub sum --lang python").exits(2).complains("allows only `c`, `cpp`");
    let lab = Lab::with_sum(&format!("languages = ['bash', 'pypy']\n{DESCRIBED}"));
    lab.judge("stub sum").exits(0).says("def main");
    Lab::with_sum(DESCRIBED).judge("stub sum").exits(2).complains("--lang");
}

#[test]
fn packages_and_handouts_carry_them() {
    let lab = Lab::with_sum("languages = ['cpp', 'python']");
    lab.judge("export sum --to handout out").exits(0);
    assert_eq!(shown(&lab, "sum --set out"), json!(["cpp", "python"]));
    lab.judge("export sum --to kattis-legacy old").exits(0).says("`languages` is left out");
    lab.judge("export sum --to kattis pack").exits(0);
    let metadata = lab.read("pack/problem.yaml");
    assert!(metadata.contains(r#"languages: ["cpp","python3"]"#), "{metadata}");
    lab.judge("import pack --into set").exits(0);
    for problem in ["./pack", "set/pack"] {
        assert_eq!(shown(&lab, problem), json!(["cpp", "python", "pypy"]));
    }

    let allow =
        |codes| lab.write("pack/problem.yaml", metadata.replace(r#"["cpp","python3"]"#, codes));
    allow("all");
    assert_eq!(shown(&lab, "./pack"), Value::Null);
    allow("[cgmp, snobol]");
    assert_eq!(shown(&lab, "./pack"), json!(["c"]));
    allow("snobol");
    lab.judge("show ./pack").exits(2).complains("no language that is known here");
}

#[test]
fn the_frozen_problem_opens_whole() {
    let (lab, set) = (Lab::new(), repository().join("judge/tests/frozen/format-1-languages"));
    assert_eq!(shown(&lab, &format!("echo --set {set:?}")), json!(["bash", "cpp"]));
    assert_verdict(&lab.report("echo.sh", "cat", &format!("--set {set:?}")), "AC");
    assert_verdict(&lab.report("echo.py", "print(1)", &format!("--set {set:?}")), "CE");
}
