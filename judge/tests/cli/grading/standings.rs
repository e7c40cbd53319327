//! A grade is known, or nothing was handed in, or it needs a person. Only the second is a 0.

use serde_json::json;

use super::fixtures::{NO_SIGNS, book, course, grade, scores, zip};
use super::saved::{MOODLE, ana_and_bob, gradebook, last_cells};
use crate::support::{Lab, SUM_CASES, SUM_SH, have};

const BOTH: &str = "grade class -p sum -p add-up";

/// Ana's row, beside a classmate with nothing odd. The cells are `add-up`, `sum` and the total.
fn row_of(files: &[(&str, &str)], exit: i32) -> String {
    let lab = course();
    lab.write("class/bob/sum.sh", SUM_SH);
    for (name, content) in files {
        lab.write(&format!("class/ana/{name}"), content);
    }
    let rows = book(&lab, BOTH, exit);
    assert_eq!(rows[1], "bob: 0 100 100", "{files:?}");
    rows[0].replace("ana: ", "")
}

#[test]
fn work_that_was_handed_in_never_gets_zero() {
    for name in ["sum.rar", "sum.7z", "sum.tar.xz", "sum.sh.txt", "smu.sh", "sum.zip", "scan.pdf"] {
        assert_eq!(row_of(&[(name, SUM_SH)], 1), "? ? ?", "{name}");
    }
    for name in ["add-up.sh.txt", "add-up.pdf", "second.sh", "second.docx", "more.rar", "x.ipynb"] {
        assert_eq!(row_of(&[("sum.sh", SUM_SH), (name, SUM_SH)], 1), "? 100 ?", "{name}");
    }
}

#[test]
fn a_file_that_cannot_be_the_missing_answer_withholds_nothing() {
    for name in ["README.md", "report.pdf", "sum.txt", "sum_input.txt", "data.csv", ".DS_Store"] {
        assert_eq!(row_of(&[("sum.sh", SUM_SH), (name, "1 2")], 0), "0 100 100", "{name}");
    }
}

#[test]
fn an_unread_file_that_may_be_a_better_answer_withholds_a_grade() {
    let with = |other| row_of(&[("sum.sh", NO_SIGNS), ("add-up.sh", SUM_SH), (other, "")], 1);
    assert_eq!(with("final.rar"), "100 ? ?");
    assert_eq!(with("notes.txt"), "100 66.67 166.67");
    let files = [("sum/main.sh", NO_SIGNS), ("sum/mine.sh", SUM_SH), ("add-up.sh", SUM_SH)];
    assert_eq!(row_of(&files, 1), "100 ? ?");
}

#[test]
fn a_crash_for_want_of_a_module_with_a_computed_name_is_no_zero() {
    if !have(&["python3"]) {
        return;
    }
    let main = "print(__import__('ut' + 'il').add(*map(int, input().split())))";
    let files =
        [("sum.py", main), ("util.py", "def add(a, b): return a + b"), ("add-up.sh", SUM_SH)];
    assert_eq!(row_of(&files, 1), "100 ? ?");
    let in_folder = [("sum/main.py", main), ("sum/util.py", files[1].1), files[2]];
    assert_eq!(row_of(&in_folder, 0), "100 100 200");
    assert_eq!(row_of(&files[..1], 1), "0 0 0");
}

#[test]
fn a_failure_for_want_of_a_file_that_is_too_large_is_no_zero() {
    let (main, table) = ("read a b; cat 'table.csv'", "0".repeat(17 << 20));
    assert_eq!(
        row_of(&[("sum.sh", main), ("add-up.sh", SUM_SH), ("table.csv", &table)], 1),
        "100 ? ?"
    );
}

#[test]
fn submissions_with_different_points_wait_for_keep() {
    let lab = Lab::with_sum("");
    for (file, source) in [
        ("ana_1_1_sum.sh", NO_SIGNS),
        ("ana_1_2_sum-1.sh", SUM_SH),
        ("bob_2_3_sum.sh", NO_SIGNS),
        ("bob_2_4_sum-1.sh", NO_SIGNS),
        ("cho_3_5_sum.sh", NO_SIGNS),
        ("cho_3_6_sum_final.sh", SUM_SH),
    ] {
        lab.write(&format!("class/{file}"), source);
    }
    assert_eq!(book(&lab, "grade class", 1), ["ana: ? ?", "bob: 66.67 66.67", "cho: ? ?"]);
    let ran = lab.judge("grade class --feedback out --format json=r.json");
    assert!(ran.stdout.starts_with("Needs a person\n"), "{}", ran.stdout);
    ran.says("--keep best, --keep latest or --keep lowest.\n    ana; cho: sum\n");
    assert!(lab.read("out/ana.txt").contains("Your teacher will choose the one that counts."));
    lab.judge("merge r.json --format markdown").says("**Needs a person.**").says("ana; cho");
    lab.judge("merge r.json --format github").says("title=Needs a person");
    assert_eq!(book(&lab, "merge r.json --keep latest", 1)[0], "ana: 100 100");
    assert_eq!(book(&lab, "merge r.json --keep lowest", 1)[0], "ana: 66.67 66.67");
}

#[test]
fn a_wrong_answer_key_costs_nobody_a_grade() {
    let lab = course();
    lab.problem("sum", &SUM_CASES.replace("1000003", "5"));
    lab.write("class/ana/sum.sh", SUM_SH);
    lab.write("class/bob/sum.sh", "if then");
    assert_eq!(book(&lab, "grade class -p sum", 1), ["ana: ? ?", "bob: 0 0"]);
}

#[test]
fn a_file_in_a_flat_class_withholds_the_zero_of_whoever_it_may_be_from() {
    let lab = course();
    lab.write("list.csv", "name\nana\nbob\ncho\nsam-bob\n");
    for file in ["ana_sum.sh", "bob_sum.sh", "cho hw.pdf", "syllabus.pdf", "index.html"] {
        lab.write(&format!("class/{file}"), SUM_SH);
    }
    let rows = || book(&lab, &format!("{BOTH} --roster list.csv --feedback out"), 1);
    assert_eq!(rows(), ["ana: 0 100 100", "bob: 0 100 100", "cho: ? ? ?", "sam-bob: 0 0 0"]);
    lab.write("class/sam-bob_add-up.sh.txt", SUM_SH);
    assert_eq!(rows(), ["ana: ? 100 ?", "bob: ? 100 ?", "cho: ? ? ?", "sam-bob: ? ? ?"]);
    assert!(!lab.read("out/bob.txt").contains("sam"));
}

#[test]
fn a_folders_name_does_not_make_every_file_in_it_that_problems() {
    for other in ["sum/addd.sh", "sum/add-up.sh.txt"] {
        assert_eq!(row_of(&[("sum/sum.sh", SUM_SH), (other, SUM_SH)], 1), "? 100 ?", "{other}");
    }
    let lab = course();
    for file in ["ana/add-up.sh", "bob/sum/addd.sh", "cho/sum/main.sh"] {
        lab.write(&format!("class/{file}"), SUM_SH);
    }
    assert_eq!(book(&lab, "grade class -p add-up", 1), ["ana: 100 100", "bob: ? ?", "cho: 0 0"]);
}

#[test]
fn keep_latest_takes_no_side_file_for_the_last_attempt_and_misses_no_misnamed_one() {
    let lab = course();
    let attempt = |id, name, day, file: &str, source| {
        lab.write(&format!("class/{id}-9 - {name} - Oct {day}, 2025 926 PM/{file}"), source);
    };
    attempt(1, "ana", 5, "sum.sh", SUM_SH);
    attempt(1, "ana", 6, "helper.sh", "add() { :; }");
    attempt(2, "bob", 5, "sum.sh", NO_SIGNS);
    attempt(2, "bob", 6, "sum.sh.txt", SUM_SH);
    attempt(3, "cho", 5, "sum.sh", SUM_SH);
    attempt(3, "cho", 6, "sum.sh", NO_SIGNS);
    lab.write("class/dee_4_7_sum.sh", SUM_SH);
    lab.write("class/dee_4_8_sum_old.sh", NO_SIGNS);
    lab.write("class/eve_5_9_sum.sh~", SUM_SH);
    let rows = ["ana: ? ?", "bob: ? ?", "cho: 66.67 66.67", "dee: ? ?", "eve: ? ?"];
    assert_eq!(book(&lab, "grade class -p sum --keep latest", 2), rows);
}

#[test]
fn a_plain_gradebook_given_as_the_roster_keeps_the_grades_that_were_entered_in_it() {
    let lab = course();
    let entered = "id,name,late,add-up,sum,total\n,ana,,85,,\n,bob,,100,100,200\n,cho,,0,0,0\n";
    lab.write("old.csv", entered);
    lab.write("class/ana/sum.sh", SUM_SH);
    lab.write("class/ana/add-up.rar", "");
    let rows = book(&lab, &format!("{BOTH} --roster old.csv"), 1);
    assert_eq!(rows, ["ana: 85 100 185", "bob: 100 100 200", "cho: 0 0 0"]);
    lab.write("other.csv", entered.replace("add-up", "quiz"));
    assert_eq!(book(&lab, &format!("{BOTH} --roster other.csv"), 1)[0], "ana: ? 100 ?");
}

#[test]
fn an_author_who_is_on_no_roster_may_be_any_student_without_work() {
    let lab = Lab::with_sum("");
    lab.write("list.csv", "name\nAna Ruiz\nRobert Li\n");
    lab.write("class/Ana Ruiz/sum.sh", SUM_SH);
    lab.write("class/bobby/sum.sh", SUM_SH);
    let command = "grade class --roster list.csv --format json=r.json --feedback out";
    assert_eq!(book(&lab, command, 1), ["Ana Ruiz: 100 100", "Robert Li: ? ?"]);
    assert!(!lab.path("out/Robert Li.txt").exists());
    let saved = lab.judge("merge r.json --format json").json();
    let doubt =
        json!({ "standing": "needs_person", "doubt": { "kind": "stray", "about": "bobby" } });
    assert_eq!(saved["gradebook"]["rows"][1]["total"], doubt);
}

#[test]
fn two_sections_with_one_name_give_nobody_the_others_grade() {
    let lab = Lab::with_sum("");
    lab.write("list.csv", "name\nana\nbob\ncho\n");
    for (folder, source) in [("A/ana", SUM_SH), ("A/bob", SUM_SH), ("B/ana", ""), ("B/cho", SUM_SH)]
    {
        lab.write(&format!("{folder}/sum.sh"), format!("{source}echo"));
    }
    lab.judge("grade A B --format json=r.json --feedback out").exits(1);
    assert!(!lab.path("out/ana.txt").exists());
    assert_eq!(book(&lab, "merge r.json --roster list.csv", 1)[0], "ana: ? ?");
}

#[test]
fn moodles_online_text_is_work() {
    let lab = Lab::with_sum("");
    lab.write("moodle.csv", MOODLE.replace("4.00", ""));
    let files = [
        ("Ana Ruiz_17_assignsubmission_file/sum.sh", SUM_SH),
        ("Bob Müller_18_assignsubmission_onlinetext/onlinetext.html", SUM_SH),
    ];
    lab.write("hw.zip", zip(&files));
    let ran = lab.judge("grade hw.zip --roster moodle.csv --format gradebook").exits(1);
    ran.says("late,10,").says("Submitted for grading,,10.00").says("days,0,");
}

#[test]
fn moodles_reopened_work_is_left_empty_and_a_draft_is_pointed_out() {
    let lab = ana_and_bob();
    let worksheet = |[ana, bob, cho]: [&str; 3]| {
        let titles = "Identifier,Full name,Status,Maximum grade,Last modified (grade),Grade";
        let rows = [("17,Ana Ruiz", ana), ("18,Bob Müller", bob), ("19,Min Cho", cho)];
        let rows = rows.map(|(who, status)| format!("Participant {who},{status},16,-,\n"));
        lab.write("moodle.csv", format!("{titles}\n{}", rows.concat()));
        gradebook(&lab, "--roster moodle.csv", 1)
    };
    assert_eq!(last_cells(&worksheet(["Reopened", "", "Reopened - Graded"])), ["", "6", ""]);
    let draft = "Draft (not submitted)";
    assert_eq!(last_cells(&worksheet([draft, "Submitted for grading", draft])), ["13", "6", ""]);
    let pointed_out = "Graded from a draft that was never submitted\n  ruizana\n";
    lab.judge("merge r.json --roster moodle.csv").says(pointed_out);
    lab.judge("merge r.json --roster moodle.csv --format gradebook").complains(pointed_out);
}

#[test]
fn canvas_ninth_upload_of_a_name_gets_its_name_back() {
    if !have(&["python3"]) {
        return;
    }
    let (lab, copy) = (course(), "3f2b8c1e-9d4a-4e6b-8a7c-0123456789ab");
    let main = "import util\nprint(util.add(*map(int, input().split())))";
    lab.write(&format!("class/ana_1_7_sum-{copy}.py"), main);
    lab.write(&format!("class/ana_1_8_util-{copy}.py"), "def add(a, b): return a + b");
    assert_eq!(scores(&grade(&lab, "class", 0)), ["ana sum AC 100"]);
}
