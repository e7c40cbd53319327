//! A saved report with any facts in it, for `judge merge` to work on.

use serde_json::{Value, json};

use crate::support::Lab;

pub const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Homework 1 (501),Knight Moves (502),Current Score
,,,,,,Manual Posting,,
    Points Possible,,,,,,20.00,10.00,(read only)
\"Ruiz, Ana\",17,00417,aruiz,A,=keep,,3.00,81.50
\"Müller, Bob\",18,00418,bmuller,A,,12.50,,70.00
\"Cho, Min\",19,00419,mcho,B,,,,
\"Student, Test\",99,,0123456789abcdef0123456789abcdef01234567,A,,,,
";

pub const MOODLE: &str = "\
Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 17,Ana Ruiz,ana@example.org,Submitted for grading - 2 hours late,,10.00,-,\"Two\nlines\"
Participant 18,Bob Müller,bob@example.org,Submitted for grading,4.00,10.00,\"Monday, 4 May 2026, 9:15 AM\",
Participant 19,Min Cho,min@example.org,No submission - Assignment is overdue by: 2 days,,10.00,-,
";

/// A submission to `knight`, whose groups are worth 60 points, or to `rooms`, which has none.
pub fn work(author: &str, problem: &str, points: f64, more: Value) -> Value {
    let worth = if problem == "knight" { 60.0 } else { 100.0 };
    let verdict = if points == worth { "AC" } else { "WA" };
    let mut work = json!({
        "author": author, "score": points * 100.0 / worth, "format": 1, "report": "run",
        "problem": problem, "set": "problems", "candidate": format!("{author}/{problem}{points}.py"),
        "language": "python", "verdict": verdict, "passed": 0, "total": 0, "cases": [],
        "time_limit_ms": 1000, "memory_limit_kib": 1024,
        "sandbox": { "files": true, "network": true, "processes": true },
    });
    let groups = json!({
        "points": points, "max_points": worth,
        "groups": [{ "name": "small", "points": points, "max_points": worth, "verdict": verdict }],
    });
    for keys in [&more].into_iter().chain((problem == "knight").then_some(&groups)) {
        work.as_object_mut().unwrap().extend(keys.as_object().cloned().unwrap_or_default());
    }
    work
}

pub fn report(submissions: &[Value]) -> Value {
    json!({
        "format": 1, "report": "grade", "set": "problems", "time_factor": 1, "fresh": 0,
        "sandbox": { "files": true, "network": true, "processes": true },
        "roster": { "submissions": submissions.len(), "digest": "" },
        "problems": [
            { "slug": "knight", "title": "Knight moves", "digest": "", "max_points": 60 },
            { "slug": "rooms", "title": "Rooms", "digest": "" },
        ],
        "assignment": ["knight", "rooms"], "submissions": submissions, "unplaced": [],
    })
}

/// A lab that holds `r.json`, `canvas.csv` and `moodle.csv`.
pub fn saved(submissions: &[Value]) -> Lab {
    let lab = Lab::new();
    lab.write("r.json", report(submissions).to_string());
    lab.write("canvas.csv", CANVAS);
    lab.write("moodle.csv", MOODLE);
    lab
}

/// Ana has 130 points of 160. Bob has 60, late, and nothing for `rooms`.
pub fn ana_and_bob() -> Lab {
    saved(&[
        work("ruizana", "knight", 30.0, json!({ "id": "17", "late": false })),
        work("ruizana", "rooms", 100.0, json!({ "id": "17", "late": false })),
        work("mullerbob", "knight", 60.0, json!({ "id": "18", "late": true })),
    ])
}

/// The gradebook of `r.json`, with LF line ends and without a byte order mark.
#[track_caller]
pub fn gradebook(lab: &Lab, flags: &str, exit: i32) -> String {
    lab.judge(&format!("merge r.json --format gradebook=out.csv {flags}")).exits(exit);
    lab.read("out.csv").trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// The last cell of each row under the titles.
pub fn last_cells(book: &str) -> Vec<&str> {
    book.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().trim_matches('"')).collect()
}
