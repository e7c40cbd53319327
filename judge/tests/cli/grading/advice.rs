//! What a student who fails can do next, with only the feedback and a handout.

use super::fixtures::{NO_SIGNS, SMALL_ONLY};
use crate::support::{Lab, have};

const REST: &str = "look up its name in problem.toml";

/// The feedback, the page and Gradescope's file for one program.
fn told(lab: &Lab, name: &str, source: &str) -> [String; 3] {
    let _ = std::fs::remove_dir_all(lab.path("class"));
    lab.write(&format!("class/ana/{name}"), source);
    lab.judge("grade class --feedback notes --format html=r.html --format gradescope=r.json")
        .exits(1);
    ["notes/ana.txt", "r.html", "r.json"].map(|file| lab.read(file))
}

fn one_test(input: &str, output: &str) -> Lab {
    let lab = Lab::new();
    lab.problem("p", &format!("[[test]]\ninput = {input:?}\noutput = {output:?}"));
    lab
}

#[test]
fn feedback_says_what_to_try_if_only_hidden_cases_fail() {
    let lab = Lab::with_sum("");
    let [feedback, ..] = told(&lab, "sum.sh", SMALL_ONLY);
    assert!(feedback.contains("edge cases") && !feedback.contains("--"), "{feedback}");
    let [feedback, ..] = told(&lab, "sum.sh", NO_SIGNS);
    assert!(!feedback.contains("edge cases"), "{feedback}");
}

#[test]
fn no_hint_asks_a_student_for_a_flag() {
    let lab = one_test("100", "212.0");
    let mut programs = vec![
        ("p.sh", "echo 212", "as many digits"),
        ("p.sh", "echo Permission denied >&2; exit 1", "the sandbox may have refused"),
    ];
    if have(&["gcc"]) {
        programs.push(("p.c", "#include <atcoder/all>\nint main() {}", "hand it in"));
    }
    for (name, source, advice) in programs {
        let [feedback, _, gradescope] = told(&lab, name, source);
        for text in [feedback, gradescope] {
            let has_flag = text.contains("--") || text.contains("`-I");
            assert!(text.contains(advice) && !has_flag, "{text}");
        }
    }
}

#[test]
fn a_crash_on_a_test_shows_the_expected_output() {
    for text in told(&one_test("1", "the answer 98765"), "p.sh", "exit 3") {
        assert!(text.contains("the answer 98765") && !text.contains(REST), "{text}");
    }
}

#[test]
fn a_long_input_is_shown_whole_or_the_way_to_it_is() {
    let lines = |count| (1..=count).map(|line| format!("line {line}\n")).collect::<String>();
    let [feedback, page, gradescope] = told(&one_test(&lines(30), "1"), "p.sh", "echo 2");
    for text in [feedback, page] {
        assert!(text.contains("line 30") && !text.contains(REST), "{text}");
    }
    assert!(gradescope.contains(REST), "{gradescope}");
    for text in told(&one_test(&lines(3000), "1"), "p.sh", "echo 2") {
        assert!(text.contains(REST), "{text}");
    }
}
