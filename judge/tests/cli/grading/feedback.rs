//! What a student is told, and which files a regrade replaces.

use serde_json::{Value, json};

use super::saved::{ana_and_bob, report, saved, work};
use crate::support::Lab;

fn letters(lab: &Lab) -> Vec<String> {
    let files = lab.path("out").read_dir().unwrap().map(|file| file.unwrap().file_name());
    let mut names: Vec<_> = files.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| name != ".judge-feedback");
    names.sort();
    names
}

/// Writes the feedback of a grading in which these authors have these points, and gives the warnings.
fn regrade(lab: &Lab, authors: &[&str], points: f64) -> String {
    let class = authors.iter().map(|author| work(author, "rooms", points, Value::Null));
    lab.write("r.json", report(&Vec::from_iter(class)).to_string());
    lab.judge("merge r.json --feedback out").exits(1).stderr
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in {text}"));
}

#[test]
fn a_student_sees_the_total_what_is_missing_and_what_was_late() {
    let lab = ana_and_bob();
    lab.judge("merge r.json --roster canvas.csv --feedback out").exits(1);
    assert_eq!(letters(&lab).len(), 3);
    let top = "Total: 60 of 160 points\n  knight  60 of 60 points, handed in late\n  \
               rooms   0 of 100 points, nothing was handed in\n";
    assert_holds(&lab.read("out/mullerbob.txt"), &[top, "AC   small"]);
    assert_holds(&lab.read("out/Cho, Min.txt"), &["Total: 0 of 160", "nothing was handed in"]);
}

#[test]
fn a_student_sees_which_attempt_counted_and_why_a_file_did_not() {
    let attempt =
        |points, at| work("ana", "rooms", points, json!({ "attempt": at, "duplicate": true }));
    let mut class = report(&[attempt(100.0, 1), attempt(50.0, 2)]);
    class["unplaced"] = json!([{
        "path": "class/ana/horse.py", "author": "ana", "missed": true,
        "reason": "use --problem SLUG", "for_author": "name it after its problem",
    }]);
    let lab = saved(&[]);
    lab.write("r.json", class.to_string());
    lab.judge("merge r.json --keep latest --feedback out");
    assert_holds(
        &lab.read("out/ana.txt"),
        &[
            "Total: not known yet",
            "rooms   50 of 100 points",
            "knight  not known yet, your teacher has to look at it",
            "rooms50.py (attempt 2)",
            "This one counts, as it is the latest.\nSet aside: rooms100.py (attempt 1)",
            "Not graded: horse.py: name it after its problem",
        ],
    );
}

#[test]
fn what_the_teacher_wrote_is_kept_and_a_new_text_goes_beside_it() {
    let (lab, class) = (saved(&[]), ["ana", "bob", "cho"]);
    regrade(&lab, &class[..2], 1.0);
    let edited = lab.read("out/ana.txt") + "Well done.\n";
    lab.write("out/ana.txt", &edited);
    assert_eq!(regrade(&lab, &class[..2], 1.0), "");
    assert_eq!(letters(&lab), ["ana.txt", "bob.txt"]);

    lab.write("out/cho.txt", "mine");
    for points in [2.0, 3.0] {
        let warnings = regrade(&lab, &class, points);
        assert_eq!(warnings.matches("warning").count(), 1, "{warnings}");
        assert_holds(&warnings, &["`ana (new).txt`", "`cho (new).txt`"]);
        for file in ["ana (new)", "bob", "cho (new)"] {
            assert_holds(&lab.read(&format!("out/{file}.txt")), &[&format!("Total: {points} of")]);
        }
    }
    assert_eq!([lab.read("out/ana.txt"), lab.read("out/cho.txt")], [&edited, "mine"]);

    lab.write("out/ana (new).txt", "mine too");
    std::fs::remove_file(lab.path("out/cho.txt")).unwrap();
    regrade(&lab, &class, 4.0);
    assert_eq!(lab.read("out/ana (new).txt"), "mine too");
    let expected = ["ana (new) (new).txt", "ana (new).txt", "ana.txt", "bob.txt", "cho.txt"];
    assert_eq!(letters(&lab), expected);
}

#[test]
fn feedback_never_goes_through_a_link_or_into_another_authors_file() {
    let lab = saved(&[]);
    lab.write("out/notes.md", "");
    std::os::unix::fs::symlink(lab.write("elsewhere", "mine"), lab.path("out/ana.txt")).unwrap();
    regrade(&lab, &["ana", "ana (new)"], 1.0);
    assert_eq!(lab.read("elsewhere"), "mine");
    assert_holds(&lab.read("out/ana (new).txt"), &["for ana (new)\n"]);
    assert_holds(&lab.read("out/ana (new) (new).txt"), &["for ana\n"]);
}

#[test]
fn a_late_student_leaves_the_classmates_feedback_as_it_is() {
    let lab = saved(&[]);
    regrade(&lab, &["ana", "bob"], 1.0);
    let before = lab.read("out/ana.txt");
    regrade(&lab, &["cho"], 2.0);
    lab.write("list.csv", "name\nana\ncho\n");
    lab.judge("merge r.json --roster list.csv --feedback out").exits(1);
    assert_eq!(letters(&lab), ["ana.txt", "bob.txt", "cho.txt"]);
    assert_eq!(lab.read("out/ana.txt"), before);
}

#[test]
fn late_work_takes_the_place_of_the_letter_that_said_there_was_none() {
    let lab = ana_and_bob();
    let whole_class = "merge r.json --roster canvas.csv --feedback out";
    lab.judge(whole_class);
    assert_eq!(letters(&lab), ["Cho, Min.txt", "mullerbob.txt", "ruizana.txt"]);
    let late = report(&[work("chomin", "rooms", 100.0, json!({ "id": "19" }))]);
    lab.write("late.json", late.to_string());
    for command in ["merge late.json --roster canvas.csv --feedback out", whole_class] {
        lab.judge(command);
        assert_eq!(letters(&lab), ["chomin.txt", "mullerbob.txt", "ruizana.txt"]);
    }
}

#[test]
fn namesakes_who_are_graded_one_at_a_time_keep_a_letter_each() {
    let lab = saved(&[]);
    lab.write("list.csv", "id,name\n1,Sam Lee\n2,Sam Lee\n3,Ana\n");
    for (id, points) in [("1", 10.0), ("2", 20.0)] {
        let alone = report(&[work("Sam Lee", "rooms", points, json!({ "id": id }))]);
        lab.write("r.json", alone.to_string());
        lab.judge("merge r.json --roster list.csv --feedback out");
    }
    assert_holds(&lab.read("out/Sam Lee (1).txt"), &["Total: 10 of"]);
    assert_holds(&lab.read("out/Sam Lee (2).txt"), &["Total: 20 of"]);
}
