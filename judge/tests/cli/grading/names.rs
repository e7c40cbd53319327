//! Names that hold more than a problem's, and folders that hold more than one person's work.

use super::fixtures::{NO_SIGNS, course, grade, rows, scores, text, unplaced, zip};
use crate::support::{Lab, SUM_SH};

fn class(files: &[&str]) -> Lab {
    let lab = course();
    files.iter().for_each(|file| _ = lab.write(&format!("class/{file}"), SUM_SH));
    lab
}

fn authors(lab: &Lab, arguments: &str, exit: i32) -> Vec<String> {
    rows(&grade(lab, arguments, exit)["submissions"], &["author", "problem"])
}

#[test]
fn a_name_that_holds_one_problems_is_graded() {
    let lab = class(&[
        "ana/sum_final.sh",
        "ana/s123456_add_up.sh",
        "bob/BobSumV2.sh",
        "cho/sum final/main.sh",
        "dee/sum.sh",
        "dee/sum_old.sh",
        "dee/test_add_up.sh",
        "eve/summer.sh",
        "fay/sum_and_add_up.sh",
    ]);
    let expected = ["ana | add-up", "ana | sum", "bob | sum", "cho | sum", "dee | sum"];
    assert_eq!(authors(&lab, "class", 1), expected);
    let report = grade(&lab, "class", 1);
    let left = ["dee/test_add_up.sh", "eve/summer.sh", "fay/sum_and_add_up.sh"];
    assert_eq!(unplaced(&report), left.map(|it| format!("class/{it}")));
    assert_eq!(rows(&report["set_aside"], &["candidate"]), ["class/dee/sum_old.sh"]);
    assert!(text(&report["unplaced"][2]["reason"]).contains("any of `add-up`, `sum`"));
    assert_eq!(authors(&lab, "class/ana", 0), expected[..2]);
    assert_eq!(authors(&lab, "class/ana/sum_final.sh", 0), ["ana | sum"]);
    lab.write("class/ana/s123456_add_up.sh", NO_SIGNS);
    assert!(scores(&grade(&lab, "class -p sum", 0)).contains(&"ana sum AC 100".into()));
}

#[test]
fn in_a_flat_folder_the_rest_of_the_name_is_the_author() {
    let lab = class(&[
        "0123_sum.sh",
        "0123_add-up_final.sh",
        "Sum - Ana Ruiz (1).sh",
        "sum-765432.sh",
        "sum_student_1.sh",
        "sum_student_2.sh",
        "sum.sh",
    ]);
    lab.write("class/v001_sum.zip", zip(&[("main.sh", SUM_SH)]));
    let people = ["0123", "765432", "Ana Ruiz", "student_1", "student_2", "v001"];
    let expected = people.map(|it| format!("{it} | sum"));
    assert_eq!(authors(&lab, "class", 1), [&["0123 | add-up".into()], &expected[..]].concat());
    assert_eq!(unplaced(&grade(&lab, "class", 1)), ["class/sum.sh"]);
    std::fs::remove_file(lab.path("class/sum.sh")).unwrap();
    assert_eq!(authors(&lab, "class -p sum", 0), expected);
    assert_eq!(authors(&lab, "class/0123_sum.sh", 0), ["0123 | sum"]);
}

#[test]
fn a_persons_name_or_a_module_is_not_taken_for_more() {
    let lab = class(&["ana_sum.sh", "bob.sh", "cho.sh"]);
    assert_eq!(authors(&lab, "class -p sum", 0), ["ana_sum | sum", "bob | sum", "cho | sum"]);
    assert_eq!(authors(&lab, "class -p add-up", 0)[0], "ana_sum | add-up");
    lab.write("dee/sum.sh", "source \"${0%/*}/sum_io.sh\"\nsource \"${0%/*}/sum_core.sh\"\n");
    lab.write("dee/sum_io.sh", "read a b");
    lab.write("dee/sum_core.sh", "echo $((a + b))");
    assert_eq!(authors(&lab, "dee", 0), ["dee | sum"]);
}

#[test]
fn a_student_is_told_how_to_name_a_file() {
    let lab = class(&["ruizana_007_1_homework.sh", "libo_8_2_ad-up.sh"]);
    let report = grade(&lab, "class", 2);
    let words = |example| {
        format!(
            "its name matches no problem. Name the file after its problem, such as {example}. \
             The problems are `add-up`, `sum`."
        )
    };
    let expected = [format!("8 | {}", words("add-up.sh")), format!("007 | {}", words("add-up.sh"))];
    assert_eq!(rows(&report["unplaced"], &["id", "for_author"]), expected);
    assert!(text(&report["unplaced"][0]["reason"]).contains("--problem add-up"));
}

#[test]
fn sections_are_never_taken_for_authors() {
    for files in [
        ["A/ana/sum.sh", "A/bob/sum.sh", "B/cho/sum.sh"],
        ["A/ana/sum/main.sh", "A/bob/src/sum.sh", "B/cho/sum.sh"],
        ["A/ana_sum.sh", "A/bob_sum.sh", "B/cho_sum.sh"],
        ["A/ana_1_7_sum.sh", "A/bob_2_8_sum.sh", "B/cho_3_9_sum.sh"],
    ] {
        let lab = class(&files);
        let report = grade(&lab, "class --feedback out", 2);
        assert_eq!(rows(&report["unplaced"], &["path", "author"]), ["class/A | -", "class/B | -"]);
        let reason = text(&report["unplaced"][0]["reason"]);
        assert!(reason.contains("`ana`, `bob`") && reason.contains("`judge grade class/A`"));
        assert!(!lab.path("out/A.txt").exists());
        // One of several paths is a class only if it has two authors.
        lab.write(
            &format!("class/{}", files[2].replace("cho", "dee").replace("3_9", "4_10")),
            SUM_SH,
        );
        let expected = ["ana", "bob", "cho", "dee"].map(|name| format!("{name} | sum"));
        assert_eq!(authors(&lab, "class/A class/B", 0), expected);
    }
}

#[test]
fn a_zip_of_sections_and_a_folder_for_each_problem_are_doubted_too() {
    let lab = class(&["sum/ana/main.sh", "sum/bob/main.sh", "add-up/ana/main.sh"]);
    assert!(text(&grade(&lab, "class", 2)["unplaced"][0]["reason"]).contains("grade class/sum`"));
    let expected = ["ana | add-up", "ana | sum", "bob | sum"];
    assert_eq!(authors(&lab, "class/sum class/add-up", 0), expected);

    lab.write(
        "all.zip",
        zip(&["A/ana/sum.sh", "A/bob/sum.sh", "cho/sum.sh"].map(|it| (it, SUM_SH))),
    );
    let report = grade(&lab, "all.zip -p sum", 1);
    assert_eq!(scores(&report), ["cho sum AC 100"]);
    assert!(text(&report["unplaced"][0]["reason"]).contains("unpack the zip"));
}

#[test]
fn one_persons_versions_and_projects_are_no_section() {
    let lab = class(&[
        "ana/v1/sum.sh",
        "ana/attempt 2/sum.sh",
        "bob/Project/sum.sh",
        "bob/Project copy/sum.sh",
        "cho/alpha/sum.sh",
        "cho/beta/add-up.sh",
    ]);
    assert_eq!(authors(&lab, "class", 0).len(), 6);
}

#[test]
fn a_file_that_names_no_person_is_listed() {
    let lab = crate::support::Lab::with_sum("");
    for name in ["s1_sum", "s2_sum", "s3_sum", "sum_final"] {
        lab.write(&format!("class/{name}.sh"), crate::support::SUM_SH);
    }
    let report = grade(&lab, "class", 1);
    assert_eq!(rows(&report["submissions"], &["author"]), ["s1", "s2", "s3"]);
    assert_eq!(rows(&report["unplaced"], &["path", "missed"]), ["class/sum_final.sh | true"]);
}
