//! Inputs that are stored without a final newline, and programs that read to the end.

use crate::support::Lab;

const FILE: &str = "problems/length/problem.toml";
const COUNT_BYTES: &str = "echo $(wc -c)\n";

/// The problem of printing the length of the input.
fn length(settings: &str) -> Lab {
    let lab = Lab::new();
    let cases = "[[test]]\ninput_file = 'data/1.in'\noutput = 2\n\
        [[validator]]\ninput_file = 'data/2.in'\noutput = 3\n";
    let rules = "reference = 'r.sh'\ninput.description = 'n: int 1..=99999'";
    lab.problem("length", &format!("{settings}\n{rules}\n{cases}"));
    lab.write("problems/length/data/1.in", "42");
    lab.write("problems/length/data/2.in", "123");
    lab.write("problems/length/r.sh", COUNT_BYTES);
    lab.write("length.sh", COUNT_BYTES);
    lab
}

#[test]
fn the_added_newline_is_named_and_the_key_is_kept() {
    let lab = length("");
    let before = lab.read(FILE);
    for command in ["verify length", "verify length --update", "grade length.sh"] {
        let ran = lab.judge(&format!("{command} --format json")).exits(1).never_says("--update");
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains("adds a newline") && said.contains("`raw = true`"), "{said}");
    }
    assert_eq!(lab.read(FILE), before);

    lab.write(FILE, before.replace("input_file = 'data/1.in'", "input = '42'"));
    lab.judge("verify length").exits(1).says("keep such inputs in files");
    lab.write(FILE, before.replace("output = 2", "output = 9"));
    lab.judge("verify length").exits(1).says("--update").never_says("newline");
}

#[test]
fn with_raw_new_inputs_end_as_the_stored_ones_do() {
    let lab = length("raw = true");
    // Right only without a final newline.
    lab.write("length.sh", "read n && echo newline || echo ${#n}");
    lab.write("problems/length/make.sh", "echo 5555");
    lab.judge_with_input("add length", "77\n").exits(0);
    for command in [
        "add length --generate small --seed 1",
        "add length --run make.sh",
        "harden length --max 3 --seed 1",
        "verify length",
        "grade length.sh --fresh 3 --seed 1",
        "stress length.sh --runs 5",
    ] {
        lab.judge(command).exits(0);
    }
    lab.write("length.sh", "read n; echo $((n > 9 ? 0 : 1))");
    let found = lab.judge("stress length.sh --seed 1 --format json").exits(1).json();
    assert_eq!(found["counterexample"]["input"], "10");
}

#[test]
fn with_raw_a_new_input_keeps_the_newline_that_the_stored_ones_have() {
    let lab = length("raw = true");
    lab.write("problems/length/data/1.in", "4\n");
    lab.write("problems/length/data/2.in", "12\n");
    lab.judge_with_input("add length", "7777\n").exits(0);
    assert_eq!(lab.judge("show length --format json").json()["cases"][1]["input"], "7777\n");
}
