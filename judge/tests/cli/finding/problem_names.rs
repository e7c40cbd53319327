//! Every command takes a name to the same problem.

use crate::grading::fixtures::{grade, rows, scores, text, unplaced};
use crate::support::{Lab, SUM_CASES, SUM_SH};

fn lab_with(slugs: &[&str]) -> Lab {
    let lab = Lab::new();
    slugs.iter().for_each(|slug| lab.problem(slug, SUM_CASES));
    lab
}

#[test]
fn run_and_grade_read_a_name_alike() {
    let lab = lab_with(&["sum", "add", "add-up", "ex1", "ex11", "ex1-2", "primality-test"]);
    let names = [
        ("sum_final.sh", "sum"),
        ("Sum (1).sh", "sum"),
        ("MySumV2.sh", "sum"),
        ("sum final/main.sh", "sum"),
        ("add_up_final.sh", "add-up"),
        ("add_final.sh", "add"),
        ("ex1-1.sh", "ex1"),
        ("ex1 (1).sh", "ex1"),
        ("Ex_11.sh", "ex11"),
        ("ex1_2.sh", "ex1-2"),
        ("dee_primality_test.sh", "primality-test"),
        ("PrimalityTest.sh", "primality-test"),
        ("add/sum.sh", "sum"),
    ];
    for (number, (name, slug)) in names.into_iter().enumerate() {
        let report = lab.report(&format!("class/s{number:02}/{name}"), SUM_SH, "");
        assert_eq!([&report["problem"], &report["verdict"]], [slug, "AC"], "{name}");
    }
    let expected =
        names.iter().enumerate().map(|(at, (_, slug))| format!("s{at:02} {slug} AC 100"));
    assert_eq!(scores(&grade(&lab, "class", 0)), Vec::from_iter(expected));
}

#[test]
fn a_name_that_fits_two_problems_is_refused_by_both() {
    let lab = lab_with(&["sum", "dbl"]);
    lab.write("class/ana/sum_dbl.sh", SUM_SH);
    lab.write("class/bob/sum.sh", SUM_SH);
    let doubt = "could mean any of `dbl`, `sum`";
    lab.judge("run class/ana/sum_dbl.sh").exits(2).complains(doubt).complains("--problem");
    let report = grade(&lab, "class", 1);
    assert_eq!(scores(&report), ["bob sum AC 100"]);
    assert!(text(&report["unplaced"][0]["reason"]).contains(doubt));
    assert_eq!(scores(&grade(&lab, "class -p sum", 0)), ["ana sum AC 100", "bob sum AC 100"]);
}

#[test]
fn a_copy_number_is_no_part_of_a_problems_name() {
    let lab = lab_with(&["ex1", "ex11"]);
    lab.write("class/ana_17_904_ex1-1.sh", SUM_SH);
    lab.write("class/bob_18_905_ex11-1.sh", SUM_SH);
    assert_eq!(scores(&grade(&lab, "class", 0)), ["ana ex1 AC 100", "bob ex11 AC 100"]);

    // Now the name may be either, and only the teacher knows.
    lab.problem("ex1-1", SUM_CASES);
    let report = grade(&lab, "class", 1);
    assert_eq!(scores(&report), ["bob ex11 AC 100"]);
    assert_eq!(rows(&report["unplaced"], &["author", "missed"]), ["ana | true"]);
    assert_eq!(scores(&grade(&lab, "class -p ex1", 0)), ["ana ex1 AC 100"]);
}

#[test]
fn a_problem_may_have_test_in_its_name() {
    let lab = lab_with(&["primality-test", "test-scores", "test"]);
    for name in ["dee_primality_test", "eve_test_scores", "test_scores_fay"] {
        lab.write(&format!("flat/{name}.sh"), SUM_SH);
    }
    let expected =
        ["dee primality-test AC 100", "eve test-scores AC 100", "fay test-scores AC 100"];
    assert_eq!(scores(&grade(&lab, "flat", 0)), expected);

    lab.write("class/ana/primality_test.sh", SUM_SH);
    lab.write("class/ana/test_primality_test.sh", "read line; exit 1");
    lab.write("class/bob/test/main.sh", SUM_SH);
    std::fs::remove_dir_all(lab.path("problems/test")).unwrap();
    let report = grade(&lab, "class/ana", 0);
    assert_eq!(scores(&report), ["ana primality-test AC 100"]);
    assert_eq!(unplaced(&report), ["class/ana/test_primality_test.sh"]);
    lab.problem("test", SUM_CASES);
    assert_eq!(scores(&grade(&lab, "class/bob -p test", 0)), ["bob test AC 100"]);
}

#[test]
fn a_label_is_a_problems_name_and_no_authors() {
    let lab = lab_with(&["a-melon", "b-box"]);
    for file in ["ana/a.sh", "ana/b.sh", "bob/b.sh", "cho/A/sol.sh"] {
        lab.write(&format!("class/{file}"), SUM_SH);
    }
    let found = |paths| rows(&grade(&lab, paths, 0)["submissions"], &["author", "problem"]);
    assert_eq!(found("class"), ["ana | a-melon", "ana | b-box", "bob | b-box", "cho | a-melon"]);
    assert_eq!(found("class/ana"), ["ana | a-melon", "ana | b-box"]);
    assert_eq!(found("class/ana/b.sh class/bob/b.sh"), ["ana | b-box", "bob | b-box"]);
    lab.judge("run class/cho/A/sol.sh").exits(0).says("a-melon");
}
