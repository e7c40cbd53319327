//! The setter's and the grader's commands, on a problem that asks for a function.

use crate::support::{Lab, have};

const WRONG_BELOW_ZERO: &str = "def add(a, b): return abs(a) + b";

fn started() -> Lab {
    let lab = Lab::new().sharing_builds();
    lab.judge("new sum --function").exits(0);
    lab.write("sum.py", WRONG_BELOW_ZERO);
    lab
}

fn edit(lab: &Lab, old: &str, new: &str) {
    let file = "problems/sum/problem.toml";
    assert!(lab.read(file).contains(old));
    lab.write(file, lab.read(file).replacen(old, new, 1));
}

#[test]
fn a_new_problem_verifies_in_every_language() {
    for (tool, language) in [
        ("python3", "python"),
        ("g++", "cpp"),
        ("javac", "java"),
        ("node", "javascript"),
        ("go", "go"),
        ("rustc", "rust"),
    ] {
        if have(&[tool]) {
            let lab = Lab::new().sharing_builds();
            lab.judge(&format!("new sum --function --lang {language}")).exits(0);
            lab.judge("verify sum").exits(0);
        }
    }
}

#[test]
fn stress_finds_the_smallest_call_and_harden_adds_cases_that_catch_it() {
    if !have(&["python3"]) {
        return;
    }
    let lab = started();
    lab.judge("show sum").says("function: add(a: int, b: int) -> int");
    lab.judge("run sum.py").exits(0);
    let found = lab.judge("stress sum.py --seed 1 --format json").exits(1).json();
    assert_eq!(found["counterexample"]["call"], "a = -1\nb = 0\n");
    lab.judge("harden sum").exits(0);
    lab.judge("verify sum").exits(0);
    lab.judge("run sum.py").exits(1);
}

#[test]
fn an_added_case_counts_in_its_group() {
    if !have(&["python3"]) {
        return;
    }
    let lab = started();
    let groups = "[[group]]\nname = 'positive'\npoints = 30\nrequire = 'a >= 0'\n\
                  [[group]]\nname = 'all'\npoints = 70\nrequire = true\n[[test]]";
    edit(&lab, "[[test]]", groups);
    lab.judge_with_input("add sum", "a = -4, b = 1").exits(0);
    lab.judge_with_input("add sum", "a = true, b = 1").exits(2);
    assert_eq!(lab.report("sum.py", WRONG_BELOW_ZERO, "")["points"], 30.0);
}

#[test]
fn no_input_is_stored_or_graded_while_a_constraint_is_unread() {
    if !have(&["python3"]) {
        return;
    }
    let lab = started();
    edit(&lab, "a, b: int -1000..=1000\n", "a, b: int -1000..=1000\n# unread: a is a square\n");
    let stress = lab.judge("stress sum.py --seed 1").exits(1);
    stress.says("it was not held to: a is a square").never_says("judge add");
    for command in ["harden sum", "add sum --generate small", "grade sum.py --fresh 1"] {
        lab.judge(command).exits(2).complains("is not complete");
    }
}
