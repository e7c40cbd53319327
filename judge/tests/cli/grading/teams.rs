//! Assignments that are handed in by teams.

use super::fixtures::{NO_SIGNS, zip};
use super::saved::last_cells;
use crate::support::{Lab, SUM_SH};

const GRADE: &str = "grade hw.zip --roster list.csv --format gradebook=out.csv";

#[test]
fn canvas_gets_each_teams_grade_once_and_no_zero_for_a_teammate() {
    let lab = Lab::with_sum("");
    let top = "Student,ID,Section,sum (1)\r\n    Points Possible,,,30\r\n";
    lab.write("list.csv", format!("{top}Ana Ruiz,1,A,\nBob Li,2,A,\nMin Cho,3,A,\nDee Oh,4,A,\n"));
    lab.write("hw.zip", zip(&[("teamred_1_7_sum.sh", SUM_SH), ("choandoh_4_8_sum.sh", NO_SIGNS)]));
    lab.judge(GRADE).exits(1).says("Bob Li; Min Cho: sum").never_says("Handed in nothing");
    assert_eq!(lab.read("out.csv"), format!("{top}Ana Ruiz,1,A,30\r\nDee Oh,4,A,20\r\n"));
}

/// The grades of students 8 to 13, who are in the teams Red, Blue/Green, Idle and none.
fn moodle(files: &[(&str, &str)]) -> (Lab, String) {
    let lab = Lab::with_sum("");
    let mut list =
        "Identifier,Full name,Status,Group,Maximum grade,Last modified (grade),Grade\n".to_owned();
    for (number, name, status, team) in [
        (8, "Ana Ruiz", "Submitted for grading - 1 hour late", "Team_Red"),
        (9, "Bob Li", "Submitted for grading", "Blue/Green"),
        (10, "Min Cho", "Submitted for grading - 1 hour late", "Team_Red"),
        (11, "Dee Oh", "Submitted for grading", "Blue/Green"),
        (12, "Eve Ng", "No submission", "Idle"),
        (13, "Flo Ek", "Submitted for grading", "Default group"),
    ] {
        list += &format!("Participant {number},{name},{status},{team},30,-,\n");
    }
    lab.write("list.csv", list);
    lab.write("hw.zip", zip(files));
    lab.judge(&format!("{GRADE} --format json=r.json --feedback out")).exits(1);
    let grades = last_cells(&lab.read("out.csv")).join(",");
    (lab, grades)
}

#[test]
fn moodles_worksheet_says_who_is_in_a_team() {
    let (lab, grades) = moodle(&[
        ("Team Red_9_assignsubmission_file/sum.sh", SUM_SH),
        ("BlueGreen_12_assignsubmission_file/sum.sh", NO_SIGNS),
        ("Default group_assignsubmission_file/sum.sh", SUM_SH),
    ]);
    assert_eq!(grades, "30,20,30,20,0,30");
    assert!(lab.read("out/Team Red.txt").contains("100 of 100 points, handed in late"));
    let rows = lab.judge("merge r.json --format json").json()["gradebook"]["rows"].take();
    assert_eq!((&rows[2]["name"], &rows[2]["total"]["points"]), (&"Min Cho".into(), &100.0.into()));
}

#[test]
fn a_teams_number_is_never_a_participants() {
    let (_lab, grades) = moodle(&[
        ("Renamed_9_assignsubmission_file/sum.sh", SUM_SH),
        ("Default group_assignsubmission_file/sum.sh", NO_SIGNS),
    ]);
    assert_eq!(grades, ",,,,,20");
}

#[test]
fn moodle_before_4_1_hands_out_a_copy_for_each_member() {
    let (_lab, grades) = moodle(&[
        ("Team Red-Ana Ruiz_8_assignsubmission_file_/sum.sh", NO_SIGNS),
        ("Team Red-Min Cho_10_assignsubmission_file_/sum.sh", NO_SIGNS),
    ]);
    assert_eq!(grades, "20,,20,,0,");
}
