//! `stress` with a reference and a generator of the solver's own.

use crate::support::{Lab, Ran, SUM_SH};

const OWN: &str = "--reference brute.sh --generator gen.sh --seed 1 --runs 40";

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("gen.sh", "echo $(($1 % 7)) $2");
    lab.write("brute.sh", SUM_SH);
    lab
}

#[test]
fn it_needs_no_problem() {
    let lab = lab();
    lab.write("a.sh", SUM_SH);
    lab.judge(&format!("stress a.sh {OWN}"))
        .exits(0)
        .says("40 inputs")
        .never_says("stopped growing")
        .never_says("hint");
    lab.write("same.sh", "echo 1 2");
    lab.judge("stress a.sh --reference brute.sh --generator same.sh --runs 20")
        .exits(0)
        .says("only 1 different input");
    lab.judge(&format!("stress {OWN} -- bash a.sh")).exits(0);
    lab.write("a.sh", "read a b; echo $((a + b + (a == 3))).0");
    let found = lab.judge(&format!("stress a.sh {OWN} --tolerance 1e-12")).exits(1).says("│ 3 ");
    let shown =
        |label| found.stdout.split_once(label).unwrap().1.lines().next().unwrap().trim().to_owned();
    assert!(std::fs::read_to_string(shown("saved:")).unwrap().starts_with("3 "));
    lab.judge(&shown("rerun: judge")).exits(1).says("│ 3 ");

    lab.judge("stress a.sh --reference brute.sh").exits(2).complains("--generator");
    lab.judge("stress a.sh --generator gen.sh").exits(0).says("no answer was checked");
    lab.judge("stress a.sh --reference a.sh --generator gen.sh")
        .exits(2)
        .complains("both the candidate and the reference");
    lab.judge("stress a.sh --reference none.sh --generator gen.sh").exits(2).complains("none.sh");
}

#[test]
fn inputs_stop_growing_where_the_reference_or_the_generator_is_too_slow() {
    let lab = lab();
    let stress = || -> Ran { lab.judge(&format!("stress a.sh {OWN} --time-factor 0.1")) };
    lab.write("a.sh", SUM_SH);
    lab.write("brute.sh", "read a b; while ((b > 9)); do :; done; echo $((a + b))");
    stress().exits(0).says("40 inputs, and no failure in").says("compared on inputs of up to");
    lab.write("brute.sh", "while :; do :; done");
    stress().exits(2).says("the reference brute.sh used more than");
    lab.write("brute.sh", "read a b; ((b < 9)) && echo $((a + b))");
    stress().exits(2).says("the reference brute.sh exited with code 1");

    lab.write("brute.sh", SUM_SH);
    lab.write("gen.sh", "(($2 > 999999999)) && exec cat /dev/zero; echo 1 $2");
    stress().exits(0).says("stopped growing");
}

#[test]
fn a_problem_lends_its_rules_and_tests_the_reference() {
    let lab = lab();
    lab.problem(
        "a-sum",
        &format!("input.description = 'a, b: int -9..=999999'\n{}", crate::support::SUM_CASES),
    );
    lab.write("a.sh", "read a b; echo $((a + b + (b > 4)))");
    lab.judge("stress a.sh --reference brute.sh").exits(1).says("a-sum").says(" 5\n");
    lab.write("brute.sh", "echo 3");
    lab.judge("stress a.sh --reference brute.sh").exits(2).complains("gets WA on `negative`");
    lab.problem("a-twin", crate::support::SUM_CASES);
    lab.judge(&format!("stress a.sh {OWN}")).exits(2).complains("`a-sum`, `a-twin`");
}
