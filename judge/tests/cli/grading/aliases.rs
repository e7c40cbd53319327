//! Other names by which a file may name a problem.

use super::fixtures::{NO_SIGNS, grade, scores, text};
use crate::support::{Lab, SUM_CASES, SUM_SH};

fn course() -> Lab {
    let lab = Lab::new();
    let input = "[input]\ndescription = 'a, b: int -9..=9'";
    lab.problem("sum", &format!("aliases = ['hw1', 'add-up', 'both']\n{input}\n{SUM_CASES}"));
    lab.write("problems/sum/submissions/accepted/right.sh", SUM_SH);
    lab.problem("add-up", &format!("aliases = ['HW 2', 'both']\n{SUM_CASES}"));
    lab.problem("broken", "aliases = ['hw3']\n[[test]]\ninput = oops");
    lab.write("problems/worse/problem.toml", "aliases = [[[");
    lab
}

#[test]
fn run_and_stress_take_an_alias_and_a_slug_beats_it() {
    let lab = course();
    for (file, slug) in [
        ("hw1.sh", "sum"),
        ("hw_2/main.sh", "add-up"),
        ("AddUp.sh", "add-up"),
        ("add-up/hw1.sh", "sum"),
    ] {
        assert_eq!(lab.report(file, SUM_SH, "")["problem"], slug, "{file}");
    }
    assert_eq!(lab.report("any.sh", SUM_SH, "--problem hw2")["problem"], "add-up");
    lab.write("bob/hw1.sh", NO_SIGNS);
    assert_eq!(lab.judge("stress bob/hw1.sh --format json").exits(1).json()["problem"], "sum");
    lab.write("hw3.sh", SUM_SH);
    lab.judge("run hw3.sh").exits(2).complains("broken/problem.toml");
}

#[test]
fn an_alias_names_a_file_or_a_folder_in_a_class() {
    let lab = course();
    lab.write("class/ana/hw1.sh", SUM_SH);
    lab.write("class/ana/hw2/anything.sh", SUM_SH);
    lab.write("class/bob/HW1 (1).sh", SUM_SH);
    lab.write("class/bob/main.sh", "echo hello");
    lab.write("class/cho/cho_hw1.sh", SUM_SH);
    let expected = ["ana add-up AC 100", "ana sum AC 100", "bob sum AC 100", "cho sum AC 100"];
    assert_eq!(scores(&grade(&lab, "class", 1)), expected);
    assert_eq!(scores(&grade(&lab, "class --problem hw1", 0)), expected[1..]);
    lab.judge("run class/bob --problem sum").exits(0);
}

#[test]
fn an_alias_of_two_problems_is_an_error_where_it_is_used() {
    let lab = course();
    let error = "`both` is an alias of several problems: `add-up`, `sum`";
    lab.write("class/ana/both.sh", SUM_SH);
    lab.write("class/bob/both/main.sh", SUM_SH);
    lab.write("class/cho/hw1.sh", SUM_SH);
    for command in ["run class/ana/both.sh", "grade class/ana/both.sh", "grade class -p both"] {
        lab.judge(command).exits(2).complains(error);
    }
    let report = grade(&lab, "class", 1);
    assert_eq!(scores(&report), ["cho sum AC 100"]);
    assert!((0..2).all(|it| text(&report["unplaced"][it]["reason"]).starts_with(error)));
}
