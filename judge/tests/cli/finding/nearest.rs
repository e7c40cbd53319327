//! Of the problems that a command could mean, the nearest wins.

use serde_json::Value;

use crate::grading::fixtures::rows;
use crate::importing::package::{MODERN, package};
use crate::support::{Lab, SUM_CASES, SUM_SH, assert_verdict};

fn case_names(report: &Value) -> Vec<String> {
    rows(&report["cases"], &["name"])
}

#[test]
fn the_cases_beside_a_program_beat_a_set_above_it() {
    let lab = Lab::new();
    lab.problem("a-melon", SUM_CASES);
    lab.problem("sum", SUM_CASES);
    lab.write("abc/test/near.in", "2\n");
    lab.write("abc/test/near.out", "4\n");
    for name in ["a.sh", "sum.sh"] {
        let report = lab.report(&format!("abc/{name}"), "read n; echo $((2 * n))", "");
        assert_eq!(case_names(&report), ["near"]);
        lab.judge_in("abc", &format!("run {name}")).exits(0).says("near");
    }
    assert_eq!(lab.report("abc/a.sh", SUM_SH, "--set problems")["problem"], "a-melon");
    assert_eq!(lab.report("other/a.sh", SUM_SH, "")["problem"], "a-melon");
}

#[test]
fn a_set_near_the_program_beats_one_above_it() {
    let lab = Lab::with_sum("");
    lab.write(
        "week/problems/sum/problem.toml",
        "title = 'Sum'\n[[test]]\nname = 'inner'\ninput = '1 1'\noutput = '2'",
    );
    assert_eq!(case_names(&lab.report("week/sum.sh", SUM_SH, "")), ["inner"]);
    assert_eq!(case_names(&lab.report("sum.sh", SUM_SH, "")).len(), 3);
}

#[test]
fn inside_a_package_every_command_means_that_package() {
    let lab = package(MODERN);
    lab.write("sum/submissions/accepted/wrong.sh", "echo 0");
    for folder in ["sum", "sum/submissions/accepted"] {
        lab.judge_in(folder, "verify").exits(1).says("wrong.sh").never_says("knight");
    }
    lab.write("sum/knight.sh", SUM_SH);
    let report = lab.judge_in("sum", "run knight.sh --format json").json();
    assert_eq!([&report["problem"], &report["verdict"]], ["sum", "AC"]);
    // So does a folder of packages.
    lab.judge("verify").exits(1).says("wrong.sh").never_says("knight");
}

#[test]
fn inside_a_handout_its_own_problems_are_used() {
    let lab = Lab::with_sum("");
    lab.judge("export sum --to handout out").exits(0);
    lab.write("out/sum.sh", SUM_SH);
    for ran in
        [lab.judge_in("out", "run sum.sh --format json"), lab.judge("run out/sum.sh --format json")]
    {
        assert_eq!(case_names(&ran.exits(0).json()), ["small", "negative"]);
    }
}

#[test]
fn programs_that_share_a_folder_of_cases_get_only_their_own() {
    for (ours, theirs) in [
        (["A_input0.txt", "A_output0.txt"], ["B_input0.txt", "B_output0.txt"]),
        (["a1.in", "a1.out"], ["b1.in", "b1.out"]),
        (["A-sample.in", "A-sample.ans"], ["B-sample.in", "B-sample.ans"]),
    ] {
        let lab = Lab::new();
        for (name, text) in ours.iter().zip(["1 2", "3"]).chain(theirs.iter().zip(["5", "10"])) {
            lab.write(&format!("testcases/{name}"), text);
        }
        lab.write("B.sh", "");
        for (name, source) in [("A.sh", SUM_SH), ("B.sh", "read n; echo $((2 * n))")] {
            let report = lab.report(name, source, "");
            assert_verdict(&report, "AC");
            assert_eq!(report["total"], 1, "{ours:?}");
        }
    }
}

#[test]
fn a_case_is_left_out_only_for_a_program_that_is_there() {
    let lab = Lab::new();
    for name in ["a_big", "n_zero", "t1"] {
        lab.write(&format!("test/{name}.in"), "1 2");
        lab.write(&format!("test/{name}.out"), "3");
    }
    assert_eq!(case_names(&lab.report("a.sh", SUM_SH, "")), ["a_big", "n_zero", "t1"]);
}
