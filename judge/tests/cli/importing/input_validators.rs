//! Several input validators, with their arguments.

use super::package::*;
use crate::support::{Lab, SUM_CASES, SUM_SH, repository};

/// Its argument is the most that the first number may be. It fails without one.
const BOUND: &str = "read a b; [ $a -le $1 ] && exit 42; echo \"$a is over $1\"; exit 43\n";
const NO_ARGUMENTS: &str = "[ $# = 0 ] && exit 42; exit 43\n";

/// The cases whose input `verify` rejects, which must be the same in place and after an import.
#[track_caller]
fn invalid(lab: &Lab) -> Vec<String> {
    let _ = std::fs::remove_dir_all(lab.path("set"));
    lab.judge("import sum --into set").exits(0);
    let [in_place, imported] = ["./sum", "set/sum"].map(|problem| {
        let report = lab.judge(&format!("verify {problem} --format json")).json();
        let faults = report["problems"][0]["faults"].as_array().unwrap().iter();
        let case = |fault: &serde_json::Value| {
            assert_eq!(fault["check"], "input", "{fault}");
            fault["message"].as_str().unwrap().split('`').nth(1).unwrap().to_owned()
        };
        faults.map(case).collect::<Vec<_>>()
    });
    assert_eq!(in_place, imported);
    in_place
}

#[test]
fn all_of_a_packages_run_and_only_42_passes() {
    let lab = package("");
    lab.write("sum/input_validators/a.sh", "exit 42");
    lab.write("sum/input_validators/shared.h", "");
    lab.write("sum/input_format_validators/b/run", "exit 42");
    assert_eq!(invalid(&lab), [""; 0]);
    lab.write("sum/input_validators/c.sh", "read a b; [ $a = 1 ] || exit 42");
    assert_eq!(invalid(&lab), ["sample/1"]);
    lab.judge("verify ./sum").exits(1).says("c.sh rejects it").says("only 42");
}

#[test]
fn legacy_flags_are_inherited_and_may_be_for_one_validator() {
    let lab = package("");
    lab.write("sum/input_validators/bound.sh", BOUND);
    lab.write("sum/data/testdata.yaml", "input_validator_flags: 5 more\n");
    assert_eq!(invalid(&lab), ["secret/big"]);

    lab.write("sum/input_validators/plain.sh", NO_ARGUMENTS);
    lab.write("sum/data/testdata.yaml", "input_validator_flags: {name: bound, flags: 0}\n");
    let wide = "input_validator_flags:\n  name: bound.sh\n  flags: 800000 more\n";
    lab.write("sum/data/secret/testdata.yaml", wide);
    add_case(&lab, "secret/deep/fits", "800000 1\n", "800001\n");
    add_case(&lab, "secret/deep/over", "800001 1\n", "800002\n");
    assert_eq!(invalid(&lab), ["sample/1", "secret/deep/over"]);

    lab.write("sum/data/testdata.yaml", "input_validator_flags: [{name: bound, flags: 9}]\n");
    assert_eq!(invalid(&lab), ["secret/deep/over"]);
}

#[test]
fn one_that_cannot_be_run_is_left_out_with_a_note() {
    let lab = package("limits: {validation_time: 7200}\n");
    lab.write("sum/input_validators/a.sh", "exit 42");
    lab.write("sum/input_validators/b.grammar", "");
    lab.write("sum/input_validators/c/main.sh", "exit 43");
    let (header, link) = (lab.write("shared.h", ""), lab.path("sum/input_validators/c/shared.h"));
    std::os::unix::fs::symlink(header, link).unwrap();
    assert_eq!(invalid(&lab), [""; 0]);
    let ran = lab.judge("import sum --format json").exits(0);
    ran.says("b.grammar is left out").says("input_validators/c is left out");
}

#[test]
fn modern_arguments_are_a_list_or_a_map_for_a_group_or_a_case() {
    let lab = package(MODERN);
    lab.write("sum/input_validators/bound/main.sh", BOUND);
    lab.write("sum/input_validators/plain.sh", NO_ARGUMENTS);
    lab.write("sum/data/sample/test_group.yaml", "input_validator_args: ['9']\n");
    lab.write("sum/data/secret/test_group.yaml", "input_validator_args: {bound: ['9']}\n");
    add_case(&lab, "secret/own", "50 1\n", "51\n");
    lab.write("sum/data/secret/own.yaml", "input_validator_args: {bound: ['50'], bond: []}\n");
    assert_eq!(invalid(&lab), ["sample/1", "secret/big"]);
    lab.judge("import sum --format json").exits(0).says("`bond`, which is no input validator");

    // A new input gets the last group's arguments, and not those of one of its cases.
    lab.judge_with_input("add sum --name nine", "9 1\n").exits(0);
    lab.judge_with_input("add sum --name ten", "10 1\n").exits(2).complains("10 is over 9");

    lab.write("sum/data/secret/own.yaml", "input_validator_args: {bound: {most: 5}}\n");
    lab.judge("verify ./sum").exits(2).complains("own.yaml").complains("must be a list of words");
}

#[test]
fn a_mistake_in_our_keys_is_named() {
    for (validator, complaint) in [
        ("{ args = [1] }", "no program is named"),
        ("{ program = 'a.sh', protocol = 'testlib' }", "`protocol` cannot be `testlib`"),
        ("{ program = 'a.sh', arg = 1 }", "`args`"),
        ("['a.sh', 'b.sh']", "cannot find `b.sh`"),
    ] {
        let lab = Lab::with_sum("");
        lab.write("problems/sum/a.sh", SUM_SH);
        lab.problem("sum", &format!("input.validator = {validator}\n{SUM_CASES}"));
        lab.judge("show sum").exits(2).complains("problem.toml:2").complains(complaint);
    }
}

#[test]
fn the_frozen_problem_opens_whole() {
    let (lab, set) = (Lab::new(), repository().join("judge/tests/frozen/format-1-validation"));
    let report = lab.judge(&format!("verify echo --set {set:?} --format json")).exits(1).json();
    let faults = report["problems"][0]["faults"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(faults.iter().map(|fault| fault["message"].as_str().unwrap())),
        ["the input of `over` is not valid: the input validator bound rejects it: over 9"]
    );
}
