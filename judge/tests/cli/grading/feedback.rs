//! What a student is told, and which files a regrade removes.

use serde_json::{Value, json};

use super::saved::{ana_and_bob, report, saved, work};

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in {text}"));
}

#[test]
fn a_student_sees_the_total_what_is_missing_and_what_was_late() {
    let lab = ana_and_bob();
    lab.judge("merge r.json --roster canvas.csv --feedback out").exits(1);
    assert_eq!(lab.path("out").read_dir().unwrap().count(), 3);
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
fn a_regrade_removes_only_what_the_judge_wrote() {
    let class = ["ana", "bob", "cho"].map(|author| work(author, "rooms", 1.0, Value::Null));
    let lab = saved(&class);
    lab.judge("merge r.json --feedback out");
    lab.write("out/notes.txt", "mine");
    lab.write("out/copy.txt", lab.read("out/bob.txt"));
    lab.write("out/cho.txt", lab.read("out/cho.txt").replace("Total", "Well done. Total"));
    lab.write("none.json", report(&[]).to_string());
    lab.judge("merge none.json --feedback out").exits(2);
    assert!(lab.path("out/bob.txt").exists());

    lab.write("r.json", report(&class[..1]).to_string());
    lab.judge("merge r.json --feedback out").complains("`cho.txt`, `copy.txt`");
    let mut names: Vec<_> =
        lab.path("out").read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["ana.txt", "cho.txt", "copy.txt", "notes.txt"]);
}
