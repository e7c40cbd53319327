//! A sample whose answer file is for the checker, and which has another output for solvers.

use super::package::*;
use crate::support::{Lab, assert_verdict, repository};

fn shown(lab: &Lab, problem: &str, place: usize) -> serde_json::Value {
    lab.judge(&format!("show {problem} --format json")).json()["cases"][place]["output"].take()
}

#[test]
fn solvers_see_the_output_that_is_meant_for_them() {
    for ending in ["out", "ans.statement"] {
        let lab = package(MODERN);
        add_case(&lab, "sample/1", "1 2\n", "OPTIMUM 3\n");
        add_case(&lab, "secret/big", "2 2\n", "OPTIMUM 4\n");
        lab.write(&format!("sum/data/sample/1.{ending}"), "3\n");
        let checker = "[ \"OPTIMUM $(cat)\" = \"$(cat $2)\" ] && exit 42; exit 43";
        lab.write("sum/output_validator/check.sh", checker);
        lab.judge("import sum --into set").exits(0);
        lab.judge("export ./sum --to handout week").exits(0);
        lab.judge("export set/sum --to kattis back").exits(0);
        lab.write("wrong.sh", "echo 0");
        for problem in ["./sum", "set/sum", "week/sum", "./back"] {
            assert_eq!(shown(&lab, problem, 0), "3\n", "{problem}");
            lab.judge(&format!("run wrong.sh -p {problem}")).exits(1).never_says("OPTIMUM");
            // The checker still gets its own file.
            assert_verdict(&lab.report("a.sh", "echo 3", &format!("-p {problem} --tests")), "AC");
        }
        lab.judge("export set/sum --to kattis-legacy old").says("`shown_output` is left out");
    }
}

#[test]
fn an_input_that_is_only_for_the_statement_is_named() {
    let lab = package(MODERN);
    lab.write("sum/data/sample/1.in.statement", "1 …\n");
    lab.judge("import sum").exits(0).says("`data/sample/1.in.statement`");
}

#[test]
fn a_handout_never_shows_a_validator_s_file() {
    let lab = Lab::new();
    let test = "test = [{ input = 1, output = 1, shown_output_file = 'x' }]";
    lab.problem("p", &format!("{test}\nvalidator = [{{ input = 2, output_file = 'x' }}]"));
    lab.write("problems/p/x", "2\n");
    lab.judge("export p --to handout week").exits(2).complains("the output of the validator");
}

#[test]
fn the_frozen_problem_opens_whole() {
    let lab = Lab::new();
    let problem = format!("{:?}", repository().join("judge/tests/frozen/format-1-shown/half"));
    assert_eq!([0, 1].map(|place| shown(&lab, &problem, place)), ["3\n", "1\n"]);
    assert_eq!(lab.report("a.sh", "echo 1", &format!("-p {problem}"))["points"], 10.0);
    assert_verdict(&lab.report("a.sh", "echo 0", &format!("-p {problem}")), "JE");
    lab.judge(&format!("verify {problem}")).exits(0);
}
