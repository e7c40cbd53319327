//! What `--format gradebook` writes.

use serde_json::{Value, json};

use super::fixtures::{NO_SIGNS, course, zip};
use super::saved::{CANVAS, MOODLE, ana_and_bob, gradebook, last_cells, saved, work};
use crate::support::SUM_SH;

#[test]
fn canvas_gets_a_column_for_each_problem_and_no_other_assignment() {
    let lab = ana_and_bob();
    let expected = "\
Student,ID,SIS User ID,SIS Login ID,Section,Knight Moves (502),rooms
    Points Possible,,,,,10.00,100
\"Ruiz, Ana\",17,00417,aruiz,A,5,100
\"Müller, Bob\",18,00418,bmuller,A,10,0
\"Cho, Min\",19,00419,mcho,B,0,0
\"Student, Test\",99,,0123456789abcdef0123456789abcdef01234567,A,,
";
    assert_eq!(gradebook(&lab, "--roster canvas.csv", 1), expected);
    assert!(lab.read("out.csv").starts_with("Student,"));
    lab.write("again.csv", expected);
    assert_eq!(gradebook(&lab, "--roster again.csv", 1), expected);
}

#[test]
fn one_canvas_assignment_takes_the_total_and_names_its_problems() {
    let lab = ana_and_bob();
    let flags = "--roster canvas.csv --assignment 'homework 1'";
    let book = gradebook(&lab, flags, 1);
    assert!(book.starts_with("Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (501)\n"));
    assert_eq!(last_cells(&book), ["Manual Posting", "20.00", "16.25", "12.50", "0", ""]);
    let told = "Homework 1: the total of knight, rooms, 160 points scaled to 20";
    lab.judge(&format!("merge r.json {flags} --format gradebook")).complains(told);
    lab.judge(&format!("merge r.json {flags} --format gradebook=out.csv")).says(told);
    let wrong = lab.judge("merge r.json --roster canvas.csv --assignment Homework");
    wrong.exits(2).complains("did you mean `Homework 1`?");
}

#[test]
fn a_grade_that_the_roster_holds_is_lowered_only_on_request() {
    // The judge gives Ana 16.25, Bob 7.5, and Cho, who handed in nothing, 0.
    for (held, by_default, on_request) in [
        (["20", "15", "7"], ["20", "15", "7"], ["16.25", "7.5", "7"]),
        (["3", "\"7,50\"", "0.00"], ["16.25", "\"7,50\"", "0.00"], ["16.25", "\"7,50\"", "0.00"]),
        (["EX", "B+", "N/A"], ["EX", "B+", "N/A"], ["EX", "7.5", "N/A"]),
    ] {
        let lab = ana_and_bob();
        let roster = |[ana, bob, cho]: [&str; 3]| {
            format!(
                "Student,ID,Section,HW (1)\n    Points Possible,,,20\n\
                 Ana Ruiz,17,A,{ana}\nBob Müller,18,A,{bob}\nMin Cho,19,A,{cho}\n"
            )
        };
        lab.write("list.csv", roster(held));
        let flags = "--roster list.csv --assignment HW";
        assert_eq!(gradebook(&lab, flags, 1), roster(by_default));
        assert_eq!(gradebook(&lab, &format!("{flags} --replace-grades"), 1), roster(on_request));
    }
    let lab = ana_and_bob();
    let ran = lab.judge("merge r.json --roster moodle.csv --format gradebook=out.csv");
    ran.says("--replace-grades").says("mullerbob: 4.00 in Grade, where the judge gives 3.75");
    let ran = lab.judge("merge r.json --roster canvas.csv --format gradebook");
    ran.complains("Changed grades\n  ruizana: 3.00 in Knight Moves becomes 5\n");
}

#[test]
fn moodle_gets_the_total_scaled_to_its_maximum_and_tells_who_was_late() {
    let lab = ana_and_bob();
    let expected = (MOODLE.replace("late,,", "late,8.13,").replace("4.00", "3.75"))
        .replace("days,,", "days,0,");
    assert_eq!(gradebook(&lab, "--roster moodle.csv --replace-grades", 1), expected);
    lab.judge("merge r.json --roster moodle.csv").says("Late\n  ruizana: knight, rooms\n");

    lab.write("moodle.csv", MOODLE.replace("No submission", "Submitted for grading"));
    let ran = lab.judge("merge r.json --roster moodle.csv --format gradebook");
    ran.says("2 days,,10.00")
        .complains("Download the submissions again.\n    Min Cho: knight, rooms");
}

#[test]
fn any_other_table_or_none_gives_points_for_each_problem() {
    let lab = ana_and_bob();
    let titles = "id,name,late,knight,rooms,total";
    let expected =
        format!("{titles}\n18,\"mullerbob\",\"yes\",60,0,60\n17,\"ruizana\",\"no\",30,100,130\n");
    assert_eq!(gradebook(&lab, "", 1), expected);
    lab.write("list.csv", "Student ID,Name\n0017,Ana Ruiz\n0042,Bob Müller\n007,=1+1\n");
    let rows = "0017,\"Ana Ruiz\",\"no\",30,100,130\n0042,\"Bob Müller\",\"yes\",60,0,60\n";
    let expected = format!("{titles}\n{rows}007,\"'=1+1\",\"\",0,0,0\n");
    assert_eq!(gradebook(&lab, "--roster list.csv", 1), expected);
}

#[test]
fn the_wrong_roster_gives_nobody_a_zero() {
    let lab = saved(&[work("anon_aB3dE", "rooms", 100.0, Value::Null)]);
    assert_eq!(gradebook(&lab, "--roster moodle.csv", 1), MOODLE);
}

#[test]
fn a_judge_error_is_never_a_zero() {
    let lab = saved(&[
        work("Ana Ruiz", "knight", 0.0, json!({ "verdict": "JE" })),
        work("Ana Ruiz", "rooms", 100.0, Value::Null),
    ]);
    assert!(gradebook(&lab, "", 2).ends_with("\"Ana Ruiz\",\"\",\"\",100,\"\"\n"));
    assert!(gradebook(&lab, "--roster canvas.csv", 2).contains("aruiz,A,3.00,100\n"));
    assert!(gradebook(&lab, "--roster moodle.csv", 2).contains("late,,10.00"));
    lab.judge("merge r.json --format gradebook").complains("grade again.\n    Ana Ruiz: knight");
    lab.judge("merge r.json --format csv").says(r#""knight","JE","",0"#);
}

#[test]
fn a_canvas_zip_goes_back_to_canvas_whole_or_in_shards() {
    let lab = course();
    lab.write("canvas.csv", CANVAS);
    let files = [("ruizana_17_1_sum.sh", SUM_SH), ("müllerbob_LATE_18_2_sum.sh", NO_SIGNS)];
    lab.write("hw.zip", zip(&files));
    let flags = "--roster canvas.csv --format gradebook=out.csv";
    let ran = lab.judge(&format!("grade hw.zip {flags}")).exits(1);
    ran.says("Late\n  müllerbob: sum\n").says("Handed in nothing\n  Cho, Min\n\n");
    let whole = lab.read("out.csv");
    assert!(whole.contains("aruiz,A,100\r\n") && whole.contains("bmuller,A,66.67\r\n"), "{whole}");
    for index in [1, 2] {
        lab.judge(&format!("grade hw.zip --shard {index}/2 --format json={index}.json"));
    }
    lab.judge(&format!("merge 1.json 2.json {flags}")).exits(1);
    assert_eq!(lab.read("out.csv"), whole);
    lab.judge("grade hw.zip --shard 1/2 --format gradebook").exits(2).complains("`judge merge`");

    lab.write("empty/notes.pdf", "");
    lab.judge(&format!("grade empty {flags}")).exits(2);
    assert_eq!(lab.read("out.csv"), whole);
}
