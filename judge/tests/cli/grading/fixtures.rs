//! Submissions to "print a + b", and ways to look at a grade report.

use std::io::Write;

use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::support::{Lab, Ran, SUM_CASES, SUM_SH};

/// Right but for the test `negative`.
pub const NO_SIGNS: &str = "read a b; echo $((${a#-} + b))\n";
/// Right but for the validator, whose input it also writes to standard error.
pub const SMALL_ONLY: &str =
    "read a b; echo $a >&2; echo $(((a + b) % 1000 + (a > 999) * 424242))\n";
/// The validator's input and expected output, and what `SMALL_ONLY` prints for it.
pub const SECRETS: [&str; 3] = ["700001", "1000003", "424245"];
pub const BROKEN: &str = "if then\n";

/// The problems `sum` and `add-up`, which are alike, each with a reference and a description.
pub fn course() -> Lab {
    let lab = Lab::new();
    for slug in ["sum", "add-up"] {
        let input = "[input]\ndescription = 'a, b: int -1000000..=1000000'";
        lab.problem(slug, &format!("[limits]\ntime = '10s'\noutput = 1\n{input}\n{SUM_CASES}"));
        lab.write(&format!("problems/{slug}/submissions/accepted/right.sh"), SUM_SH);
    }
    lab
}

/// A course whose class has an AC, a WA on a test, a WA on the validator, a CE and a stray file.
pub fn mixed_class() -> Lab {
    let lab = course();
    for (file, source) in [
        ("ana/sum.sh", SUM_SH),
        ("ana/add-up.sh", SUM_SH),
        ("bob/sum.sh", NO_SIGNS),
        ("bob/add-up.sh", SMALL_ONLY),
        ("cho/sum.sh", BROKEN),
        ("cho/notes.pdf", ""),
        ("dee/sum.sh", SMALL_ONLY),
    ] {
        lab.write(&format!("class/{file}"), source);
    }
    lab
}

pub const MIXED: [&str; 6] = [
    "ana add-up AC 100",
    "ana sum AC 100",
    "bob add-up WA 0",
    "bob sum WA 66.67",
    "cho sum CE 0",
    "dee sum WA 0",
];

#[track_caller]
pub fn grade(lab: &Lab, arguments: &str, exit: i32) -> Value {
    lab.judge(&format!("grade --format json {arguments}")).exits(exit).json()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a text: {value}"))
}

/// `author problem verdict score` for each submission.
pub fn scores(report: &Value) -> Vec<String> {
    let line = |it: &Value| {
        let [author, problem, verdict] = ["author", "problem", "verdict"].map(|key| text(&it[key]));
        format!("{author} {problem} {verdict} {}", it["score"].as_f64().unwrap())
    };
    list(&report["submissions"]).iter().map(line).collect()
}

/// One key of every case, submission after submission.
pub fn of_cases<'a>(report: &'a Value, key: &str) -> Vec<&'a Value> {
    let cases = list(&report["submissions"]).iter().flat_map(|it| list(&it["cases"]));
    cases.map(|case| &case[key]).collect()
}

pub fn unplaced(report: &Value) -> Vec<&str> {
    list(&report["unplaced"]).iter().map(|file| text(&file["path"])).collect()
}

/// A content of `-> target` makes a symlink.
pub fn zip<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        let (content, options) = (content.as_ref(), SimpleFileOptions::default());
        match content.strip_prefix(b"-> ") {
            Some(target) => {
                zip.add_symlink(name, String::from_utf8_lossy(target), options).unwrap()
            }
            None => {
                zip.start_file(name, options).unwrap();
                zip.write_all(content).unwrap();
            }
        }
    }
    zip.finish().unwrap().into_inner()
}

/// What a Python expression comes to, as JSON: a reader that shares no code with the judge.
#[track_caller]
pub fn python(lab: &Lab, expression: &str) -> Value {
    let script =
        format!("import csv, json, xml.etree.ElementTree as xml\nprint(json.dumps({expression}))");
    Ran::from(lab.program("python3").args(["-c", &script]).output().unwrap()).exits(0).json()
}

/// These keys of each item in a list, with `-` for one that is absent.
pub fn rows(items: &Value, keys: &[&str]) -> Vec<String> {
    let cell = |it: &Value| match it {
        Value::Null => "-".into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let row = |it: &Value| keys.iter().map(|key| cell(&it[key])).collect::<Vec<_>>().join(" | ");
    list(items).iter().map(row).collect()
}

/// Each row of a gradebook without a course site, as `name: cell cell total`, with `?` for an empty cell.
#[track_caller]
pub fn book(lab: &Lab, arguments: &str, exit: i32) -> Vec<String> {
    lab.judge(&format!("{arguments} --format gradebook=book.csv")).exits(exit);
    let row = |row: csv::StringRecord| {
        let cells = row.iter().skip(3).map(|cell| if cell.is_empty() { "?" } else { cell });
        format!("{}: {}", &row[1], cells.collect::<Vec<_>>().join(" "))
    };
    let rows = csv::Reader::from_path(lab.path("book.csv")).unwrap().into_records();
    rows.map(|record| row(record.unwrap())).collect()
}

/// A plain tar archive of these files.
pub fn tar(files: &[(&str, &str)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, name, content.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap()
}
