//! How a roster is read, and how authors are found in it.

use serde_json::{Value, json};

use super::fixtures::{list, mixed_class, text};
use super::saved::{CANVAS, MOODLE, ana_and_bob, gradebook, last_cells, saved, work};

/// Whom one accepted author is taken for, or why for nobody.
fn found(roster: &str, author: &str, id: Option<&str>) -> String {
    let lab = saved(&[work(author, "rooms", 100.0, json!({ "id": id }))]);
    lab.write("list.csv", roster);
    let ran = lab.judge("merge r.json --roster list.csv --format json --format gradebook=out.csv");
    let (report, book) = (ran.json(), lab.read("out.csv"));
    let row = book.lines().find(|row| row.ends_with(",100"));
    ran.exits(if row.is_some() { 0 } else { 1 });
    let name = row.map(|row| row.rsplitn(5, ',').last().unwrap().replace('"', ""));
    name.unwrap_or_else(|| text(&report["unmatched"][0]["reason"]).into())
}

#[test]
fn an_author_is_found_by_id_then_by_name_and_never_guessed() {
    let roster = "id,name,email\n001,\"de la Cruz, Ana\",adlc@example.org\n002,Łukasz O'Neil,\n\
                  003,Li Wei,\n004,Wei Li,\n005,Sam Lee,\n006,Sam Lee,\n007,王伟,\n";
    for (author, id, expected) in [
        ("delacruzana", None, "001,de la Cruz, Ana"),
        ("Ana de la Cruz", Some("900"), "001,de la Cruz, Ana"),
        ("ADLC", None, "001,de la Cruz, Ana"),
        ("oneillukasz", None, "002,Łukasz O'Neil"),
        ("2", None, "002,Łukasz O'Neil"),
        ("Li, Wei", None, "004,Wei Li"),
        ("Sam Lee (6)", Some("6"), "006,Sam Lee"),
        ("王伟", None, "007,王伟"),
        ("王薇", None, "no student has this id or name"),
        ("ana", None, "no student has this id or name"),
        ("liwei", None, "it fits 2 students: `Li Wei (003)`, `Wei Li (004)`"),
        ("Sam Lee", None, "it fits 2 students: `Sam Lee (005)`, `Sam Lee (006)`"),
        ("Sammy Lee", Some("5"), "005,Sam Lee"),
        ("Team Red", Some("5"), "it has the id of `Sam Lee (005)`, but another name"),
        ("Li Wei", Some("7"), "it fits 2 students: `Li Wei (003)`, `王伟 (007)`"),
    ] {
        assert_eq!(found(roster, author, id), expected, "{author}");
    }
    assert_eq!(found("Surname;First name\nMüller;Bob\n", "Mu\u{308}ller_Bob", None), ",Bob Müller");
    assert_eq!(found("name\nRuiz, Ana\n", "ruizana", None), ",Ruiz, Ana");
}

#[test]
fn work_that_may_be_someone_elses_gives_nobody_a_grade() {
    let lab = saved(&[
        work("ruizana", "rooms", 100.0, json!({ "id": "17" })),
        work("chomin", "rooms", 100.0, json!({ "id": "555" })),
        work("Ana Ruiz", "rooms", 1.0, Value::Null),
        work("Bob Müller", "rooms", 100.0, Value::Null),
        work("bmuller_", "rooms", 100.0, Value::Null),
        work("mullerbob", "rooms", 100.0, Value::Null),
    ]);
    let book = gradebook(&lab, "--roster canvas.csv --format json=again.json", 1);
    for row in ["aruiz,A,3.00,100\n", "bmuller,A,,\n", "mcho,B,,\n"] {
        assert!(book.contains(row), "{row} in {book}");
    }
    let report = lab.judge("merge again.json --format json").json();
    let authors: Vec<_> = list(&report["unmatched"]).iter().map(|it| text(&it["author"])).collect();
    assert_eq!(authors, ["Ana Ruiz", "Bob Müller", "bmuller_", "chomin", "mullerbob"]);
    assert_eq!(report["absent"], Value::Null);
    for format in ["human", "markdown", "github"] {
        let ran = lab.judge(&format!("merge again.json --format {format}"));
        ran.says("Not matched to the roster").says("but another id");
    }
}

#[test]
fn a_repository_of_github_classroom_is_found_by_the_login_at_its_end() {
    let lab = crate::support::Lab::with_sum("");
    let roster = "identifier,github_username,github_id,name\n\
                  s1,Lee,901,\ns2,sam-lee,902,Sam\ns3,ana,903,Ana\ns4,,,\n";
    lab.write("classroom_roster.csv", roster);
    lab.write("hw3/hw3-lee/sum.sh", crate::support::SUM_SH);
    lab.write("hw3/hw3-sam-lee/sum.sh", super::fixtures::NO_SIGNS);
    let totals = |exit| {
        let ran = lab.judge("grade hw3 --roster classroom_roster.csv --format gradebook");
        last_cells(&ran.exits(exit).stdout).join(" ")
    };
    assert_eq!(totals(1), "100 66.67 0 0");
    // `mary-ana` is not on the roster, and is not `ana`.
    lab.write("hw3/hw3-mary-ana/sum.sh", crate::support::SUM_SH);
    assert_eq!(totals(1), "100 66.67  ");
}

#[test]
fn a_roster_that_went_through_a_spreadsheet_gives_the_same_gradebook() {
    let lab = ana_and_bob();
    for roster in [CANVAS, MOODLE, "ID,Name\n017,\"Ruiz, Ana\"\n018,Bob Müller\n019,Min Cho\n"] {
        lab.write("list.csv", roster);
        let expected = gradebook(&lab, "--roster list.csv", 1);
        let with = |separator: &str| {
            let parts = roster.split('"').enumerate();
            let parts = parts.map(|(at, part)| part.replace(',', [separator, ","][at % 2]));
            parts.collect::<Vec<_>>().join("\"")
        };
        let utf16 = format!("\u{feff}{}", with("\t"));
        for form in [
            format!("sep=;\n{}", with(";")).into_bytes(),
            format!("\u{feff}{}", roster.replace('\n', "\r\n")).into_bytes(),
            format!("Student,,\n\n{roster},,,\n-,-\nTotal,3\n\n").into_bytes(),
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            lab.write("list.csv", form);
            assert_eq!(gradebook(&lab, "--roster list.csv", 1), expected);
        }
    }
    lab.write("moodle.csv", MOODLE.replace("10.00", "\"1.600,00\""));
    assert!(gradebook(&lab, "--roster moodle.csv", 1).contains("late,1300,"));
}

#[test]
fn a_workbook_is_refused_but_a_text_with_a_workbooks_name_is_read() {
    let lab = ana_and_bob();
    lab.write("list.xls", "Last Name\tFirst Name\nRuiz\tAna\nMüller\tBob\n");
    assert_eq!(last_cells(&gradebook(&lab, "--roster list.xls", 1)), ["130", "60"]);
    lab.write("list.xlsx", super::fixtures::zip(&[("xl/workbook.xml", "<workbook/>")]));
    lab.judge("merge r.json --roster list.xlsx").exits(2).complains("is a workbook");
}

#[test]
fn a_bad_roster_is_refused_before_anything_is_graded() {
    let lab = mixed_class();
    for (roster, message) in [
        ("".into(), "list.csv has no column of ids or names"),
        ("id,name\n".into(), "list.csv lists no student"),
        ("id,name\n1,a\n\n1,b\n".into(), "line 4 of list.csv: the id `1` is on line 2 too"),
        ("id,name\n1,Ruiz, Ana\n".into(), "line 2 of list.csv: it has 3 cells"),
        ("id,name\n1,\"a\n2,b\n".into(), "line 2 of list.csv: a quote is not closed"),
        ("id\n1.2E+11\n".into(), "line 2 of list.csv: a spreadsheet has rounded an id"),
        (CANVAS.replace("Student,ID", "ID,Student"), "its first columns are not"),
        (CANVAS.replace("20.00", "\"1,000\""), "line 3 of list.csv: `1,000` under"),
        (MOODLE.replace("(grade)", ""), "has no column `Last modified (grade)`"),
        (MOODLE.replace("Maximum grade", "Scale"), "graded on a scale"),
        (MOODLE.replace("Participant 19", "19"), "line 5 of list.csv: `19` is not an identifier"),
    ] {
        lab.write("list.csv", roster);
        lab.judge("grade class --roster list.csv --feedback out").exits(2).complains(message);
    }
    assert!(!lab.path("out").exists());
}

#[test]
fn a_report_never_replaces_the_roster_its_own_input_or_another_report() {
    let lab = ana_and_bob();
    std::os::unix::fs::symlink("canvas.csv", lab.path("link.csv")).unwrap();
    for place in ["gradebook=./canvas.csv", "csv=link.csv"] {
        let ran = lab.judge(&format!("merge r.json --roster canvas.csv --format {place}"));
        ran.exits(2).complains("would replace the roster");
    }
    assert_eq!(lab.read("canvas.csv"), CANVAS);
    let saved = lab.read("r.json");
    lab.judge("merge r.json --format csv=./r.json").exits(2).complains("its own input r.json");
    assert_eq!(lab.read("r.json"), saved);
    lab.write("sum.sh", crate::support::SUM_SH);
    lab.judge("grade sum.sh --format csv=sum.sh").exits(2).complains("its own input sum.sh");
    lab.judge("merge r.json --format csv=a --format json=./a").exits(2).complains("both go to");
}

#[test]
fn nobody_is_given_a_zero_while_a_section_is_not_graded() {
    let lab = crate::support::Lab::with_sum("");
    for folder in ["sectionA/ana", "sectionA/bob", "cy"] {
        lab.write(&format!("class/{folder}/sum.sh"), crate::support::SUM_SH);
    }
    lab.write("list.csv", "name\nana\nbob\ncy\n");
    lab.judge("grade class --format json=r.json").exits(1);
    let ran = lab.judge("merge r.json --roster list.csv --format gradebook=out.csv --feedback out");
    ran.exits(1).says("ana; bob: sum (class/sectionA)").never_says("Handed in nothing");
    let totals = lab
        .read("out.csv")
        .lines()
        .map(|row| row.rsplit(',').next().unwrap().replace('"', ""))
        .collect::<Vec<_>>();
    assert_eq!(totals, ["total", "", "", "100"]);
    assert!(!lab.path("out/ana.txt").exists());
}
