//! Each version of the Kattis format is scored by its own rules.

use super::fixtures::by_group;
use crate::support::{Lab, assert_verdict};

/// The package `p`, whose folders each have their settings and the two cases `0` and `1`.
fn package(version: &str, folders: &[(&str, &str)]) -> Lab {
    let lab = Lab::new();
    lab.write("p/problem.yaml", format!("problem_format_version: {version}\ntype: scoring\n"));
    lab.write("p/.timelimit", "5");
    let file = if version == "2025-09" { "test_group" } else { "testdata" };
    for (folder, settings) in folders {
        lab.write(&format!("p/data/{folder}/{file}.yaml"), settings);
        for number in 0..2 {
            lab.write(&format!("p/data/{folder}/{number}.in"), format!("{number}\n"));
            lab.write(&format!("p/data/{folder}/{number}.ans"), "0\n");
        }
    }
    lab
}

/// Gives the score that the program prints, in the file that it names.
fn add_checker(lab: &Lab) {
    let source = "read file score; [ $file = - ] || echo $score > $3/$file.txt; exit 42";
    lab.write("p/output_validator/check.sh", source);
}

#[test]
fn a_draft_with_a_grader_s_keys_is_scored_as_problemtools_does() {
    let lab = package("2023-07-draft", &[("secret", "accept_score: 40\ngrader_flags: min")]);
    lab.judge("import p --into set").exits(0);
    for problem in ["-p ./p", "-p set/p"] {
        for (source, points) in [("cat", 0.0), ("echo 0", 40.0)] {
            let report = lab.report("a.sh", source, problem);
            assert_eq!([&report["points"], &report["max_points"]], [points, 40.0]);
        }
    }
    let lab = package("2023-07-draft", &[("secret", "max_score: 40")]);
    assert_eq!(lab.report("a.sh", "cat", "-p ./p")["points"], 20.0);
}

#[test]
fn a_draft_s_checker_may_give_a_score_in_place_of_accept_score() {
    for (flags, points) in [("min", 7.0), ("sum", 14.0)] {
        let lab =
            package("2023-07", &[("secret", &format!("accept_score: 10\ngrader_flags: {flags}"))]);
        add_checker(&lab);
        assert_eq!(lab.report("a.sh", "echo score 7", "-p ./p")["points"], points);
    }
}

#[test]
fn the_keys_of_another_version_are_refused() {
    for (version, settings, key) in [
        ("2025-09", "accept_score: 40", "accept_score"),
        ("2025-09", "grader_flags: min", "grader_flags"),
        ("legacy", "max_score: 40", "max_score"),
        ("2023-07-draft", "accept_score: 4\nmax_score: 40", "max_score"),
        ("2023-07-draft", "scoring: {score: 4}", "scoring"),
    ] {
        let lab = package(version, &[("secret", settings)]);
        lab.judge("show ./p").exits(2).complains(&format!("`{key}`, a key of another version"));
    }
}

#[test]
fn a_score_in_a_pass_fail_group_is_a_judge_error() {
    let lowest = "max_score: 70\nscore_aggregation: min";
    let lab =
        package("2025-09", &[("sample", ""), ("secret/a", "max_score: 30"), ("secret/b", lowest)]);
    add_checker(&lab);
    lab.judge("import p --into set").exits(0);
    lab.judge("export set/p --to kattis back").exits(0);
    for problem in ["-p ./p", "-p set/p", "-p ./back"] {
        for (source, expected) in [
            ("echo -", "a 30 AC, b 70 AC"),
            ("echo score 7", "a 0 JE, b 7 AC"),
            ("echo score_multiplier 1", "a 0 JE, b 70 AC"),
        ] {
            assert_eq!(by_group(&lab.report("a.sh", source, problem)), expected, "{problem}");
        }
        lab.judge(&format!("run a.sh {problem}")).exits(2).says("can only pass or fail");
        assert_verdict(
            &lab.report("a.sh", "echo score 7", &format!("{problem} --validators")),
            "JE",
        );
        // A sample's score is ignored.
        assert_verdict(&lab.report("a.sh", "echo score 7", &format!("{problem} --tests")), "AC");
    }
    let lab = package("2025-09", &[("secret/a", "max_score: 0"), ("secret/b", lowest)]);
    add_checker(&lab);
    assert_eq!(by_group(&lab.report("a.sh", "echo score 7", "-p ./p")), "a 0 JE, b 7 AC");
}
