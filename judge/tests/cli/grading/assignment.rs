//! Which problems a total covers: those that are stated, or the whole set if that is evident.

use serde_json::json;

use super::fixtures::{NO_SIGNS, book, course, grade, scores, unplaced};
use super::saved::last_cells;
use crate::support::{Lab, SUM_CASES, SUM_SH};

const CANVAS: &str = "Student,ID,Section,HW (1)\n    Points Possible,,,20\n\
                      ana,1,A,\nbob,2,A,\ncho,3,A,\n";
const UPLOAD: &str = "--roster canvas.csv --assignment HW --format gradebook=upload.csv";

/// `sum` and `add-up` are this week's. Cho has handed in last week's `old` too.
fn week() -> Lab {
    let lab = course();
    lab.problem("old", SUM_CASES);
    lab.write("canvas.csv", CANVAS);
    for file in ["ana/sum", "ana/add-up", "bob/sum", "cho/sum", "cho/add-up", "cho/old"] {
        lab.write(&format!("class/{file}.sh"), SUM_SH);
    }
    lab
}

#[test]
fn a_stray_problem_changes_nobodys_total() {
    let lab = week();
    let ran = lab.judge(&format!("grade class {UPLOAD} --format json=r.json")).exits(2);
    ran.complains("handed in `-p add-up -p sum`. The set also has `-p old`.");
    assert!(!lab.path("upload.csv").exists());
    let each = ["ana: 100 ? 100 ?", "bob: 0 ? 100 ?", "cho: 100 100 100 ?"];
    assert_eq!(book(&lab, "merge r.json", 0), each);

    for command in ["grade class", "merge r.json"] {
        let ran = lab.judge(&format!("{command} -p sum -p add-up {UPLOAD} --feedback out"));
        ran.exits(0).says("class/cho/old.sh").says("the total of add-up, sum,");
        assert_eq!(last_cells(&lab.read("upload.csv")), ["20", "20", "10", "20"]);
        let letter = lab.read("out/cho.txt");
        assert!(letter.contains("Total: 200 of 200") && letter.contains("Not graded: old.sh"));
    }
}

#[test]
fn a_saved_report_records_the_assignment_and_loses_nothing_by_it() {
    let lab = week();
    lab.write("class/cho/old.sh", NO_SIGNS);
    lab.judge("grade class --format json=all.json").exits(1);
    lab.judge("merge all.json -p SUM -p add-up --format json=week.json").exits(0);
    assert_eq!(book(&lab, "merge week.json", 0)[1], "bob: 0 100 100");
    assert_eq!(
        book(&lab, "merge week.json -p old", 1),
        ["ana: 0 0", "bob: 0 0", "cho: 66.67 66.67"]
    );
    lab.judge("merge all.json -p tri").exits(2).complains("all.json has no problem `tri`");
}

#[test]
fn a_late_student_graded_alone_gets_what_the_class_would_give_and_nobody_else_is_touched() {
    let lab = week();
    lab.write("late/bob_LATE_2_7_sum.sh", SUM_SH);
    lab.judge(&format!("grade late {UPLOAD}")).exits(2).complains("The set also has `-p add-up");
    let ran = lab.judge(&format!("grade late -p sum -p add-up {UPLOAD} --feedback out"));
    ran.exits(0).says("Only a part of the class").never_says("Handed in nothing");
    // Canvas would clear the grade of a student whose cell is empty.
    assert_eq!(lab.read("upload.csv").lines().skip(2).collect::<Vec<_>>(), ["bob,2,A,10"]);
    assert!(lab.read("out/bob.txt").contains("Total: 100 of 200"));
    assert!(!lab.path("out/ana.txt").exists());
}

#[test]
fn late_files_alone_are_never_the_whole_class() {
    let lab = week();
    lab.write("late/ana_LATE_1_6_sum.sh", SUM_SH);
    lab.write("late/bob_LATE_2_7_sum.sh", SUM_SH);
    lab.judge(&format!("grade late -p sum {UPLOAD}")).exits(0);
    assert!(!lab.read("upload.csv").contains("cho"));
}

#[test]
fn a_late_students_zip_is_theirs_whatever_folder_it_holds() {
    let lab = week();
    lab.write("bob.zip", super::fixtures::zip(&[("homework/sum.sh", SUM_SH)]));
    lab.judge(&format!("grade bob.zip -p sum -p add-up {UPLOAD}")).exits(0);
    assert!(lab.read("upload.csv").contains("bob,2,A,10"));
}

#[test]
fn the_whole_set_is_the_assignment_if_most_authors_handed_in_each_problem() {
    let lab = course();
    for file in ["ana/sum", "ana/add-up", "bob/sum"] {
        lab.write(&format!("class/{file}.sh"), SUM_SH);
    }
    assert_eq!(book(&lab, "grade class", 0), ["ana: 100 100 ?", "bob: ? 100 ?"]);
    lab.write("class/cho/add-up.sh", SUM_SH);
    let whole = ["ana: 100 100 200", "bob: 0 100 100", "cho: 100 0 100"];
    assert_eq!(book(&lab, "grade class", 0), whole);
    for index in [1, 2] {
        let ran = lab.judge(&format!("grade class --shard {index}/2 --format json={index}.json"));
        ran.exits(0).never_says("Needs a person").never_says("no total");
    }
    assert_eq!(book(&lab, "merge 1.json 2.json", 0), whole);
}

#[test]
fn with_several_problems_a_file_must_name_its_own() {
    let lab = week();
    lab.write("class/bob/homework.sh", SUM_SH);
    lab.write("elsewhere/tri/problem.toml", format!("title = 'Tri'\n{SUM_CASES}"));
    lab.write("class/ana/tri.sh", SUM_SH);
    let report = grade(&lab, "class -p elsewhere/tri -p add-up -p add-up", 1);
    assert_eq!(scores(&report), ["ana add-up AC 100", "ana tri AC 100", "cho add-up AC 100"]);
    assert!(unplaced(&report).contains(&"class/bob/homework.sh"));
    assert_eq!(report["assignment"], json!(["add-up", "tri"]));
    lab.write("elsewhere/sum/problem.toml", format!("title = 'Sum'\n{SUM_CASES}"));
    lab.judge("grade class -p sum -p elsewhere/sum").exits(2).complains("two of the problems");
}

#[test]
fn gradescope_always_has_the_sum_and_says_of_what() {
    let lab = week();
    let results = |flags| lab.judge(&format!("grade class/bob {flags} --format gradescope")).json();
    assert_eq!(results("")["score"], 100.0);
    let stated = results("-p sum -p add-up");
    assert_eq!(stated["score"], 100.0);
    let output = stated["output"].as_str().unwrap();
    assert!(output.contains("add-up: nothing was handed in") && output.contains("of add-up, sum."));
}
