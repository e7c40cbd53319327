//! Folders of `.in` and `.out` files.

use super::package::{both_ways, verdicts, write_zip};
use crate::support::{Lab, SUM_SH};

#[test]
fn pairs_are_found_however_they_were_saved() {
    let lab = Lab::new();
    let long = format!("{}2 2\n", " ".repeat(5000));
    let files = [
        ("sample-10.in", &*long),
        ("sample-10.out", "5\n"),
        ("sample-2.IN", "\u{feff}1 2\r\n"),
        ("sample-2.Out", "3\r\n\r\n"),
        ("z mine.in", "1 1"),
        ("z mine.ans", "2"),
        ("z mine.out", "the last run"),
    ];
    for (file, content) in files {
        lab.write(&format!("sum/test/{file}"), content);
    }
    assert_eq!(both_ways(&lab, SUM_SH), "AC WA AC");
    assert_eq!(verdicts(&lab, "sum/test", SUM_SH), "AC WA AC");
    lab.judge("import sum/test").exits(0).says("problems/sum: 3 tests");
    assert_eq!(lab.read("problems/sum/data/002-sample-10.in"), long);
}

#[test]
fn an_input_without_an_output_is_not_passed_over() {
    let lab = Lab::new();
    lab.write("sum/1.in", "1 2");
    lab.judge("import sum").exits(2).complains("add 1.out");
}

#[test]
fn a_name_that_only_says_what_it_holds_gives_way_to_its_folders() {
    for (source, inside, name) in [
        ("Knight/tests.zip", Some(""), "Knight"),
        ("Knight/Samples.zip", Some("samples/"), "Knight"),
        ("Knight/data/test_cases.zip", Some(""), "Knight"),
        ("Knight/tests.zip", Some("Rook/"), "Rook"),
        ("Knight/Rook.zip", Some("data/"), "Rook"),
        ("Knight/data", None, "Knight"),
        ("Knight/data/tests", None, "Knight"),
    ] {
        let lab = Lab::new();
        std::fs::create_dir_all(lab.path("Knight/data")).unwrap();
        match inside {
            Some(top) => {
                let [input, output] = ["in", "out"].map(|side| format!("{top}1.{side}"));
                write_zip(&lab, source, &[(&input, "1"), (&output, "1")]);
            }
            None => _ = ["in", "out"].map(|side| lab.write(&format!("{source}/1.{side}"), "1")),
        }
        let report = lab.judge(&format!("import {source} --format json")).exits(0).json();
        assert_eq!(report["title"], name, "{source}");
        assert_eq!(report["problem"], name.to_lowercase(), "{source}");
    }
}
