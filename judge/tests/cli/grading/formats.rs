//! Every format, read back by a parser that is not the judge's.

use std::fs;

use serde_json::{Value, json};

use super::fixtures::{BROKEN, NO_SIGNS, SECRETS, course, grade, list, mixed_class, python, text};
use crate::support::{JUDGE, Lab, Ran, SUM_SH, have, repository};

const FORMATS: [&str; 7] = ["human", "json", "csv", "junit", "markdown", "html", "github"];
/// In the order of a report.
const AWKWARD_NAMES: [&str; 8] = [
    "##[error]x",
    "*a*|[b](c)`d`_e_ www.f.io",
    "::error::x",
    "<img src=x onerror=alert(1)>",
    "=1+1",
    "Zoë \"李\", Ng",
    "a;=2",
    "bell\x07\nline\u{ffff}",
];
const AWKWARD_OUTPUT: &str =
    r"printf '```\n::error::planted\n<img src=x> ]]> %%0A\0\033[31m\377\n' | tee /dev/stderr";

fn write_all(lab: &Lab, arguments: &str) -> Ran {
    let files = FORMATS.map(|format| format!("--format {format}=out/{format}"));
    lab.judge(&format!("grade {arguments} --feedback out/feedback {}", files.join(" ")))
}

fn awkward_class() -> Lab {
    let lab = course();
    for name in AWKWARD_NAMES {
        lab.write(&format!("class/{name}/sum.sh"), AWKWARD_OUTPUT);
    }
    write_all(&lab, "class").exits(1);
    lab
}

fn shown_names() -> Vec<String> {
    AWKWARD_NAMES.map(|name| name.replace("\x07\n", "␇␊")).into()
}

#[test]
fn no_format_shows_a_validators_data_unless_it_is_revealed() {
    let lab = mixed_class();
    for (flag, shown) in [("--reveal", true), ("", false)] {
        write_all(&lab, &format!("class -v {flag}")).exits(1).says("2 of 6");
        for format in FORMATS {
            let report = lab.read(&format!("out/{format}"));
            assert_eq!(SECRETS.iter().any(|secret| report.contains(secret)), shown, "{format}");
        }
    }
}

#[test]
fn feedback_shows_nothing_of_others_or_of_validators_even_when_revealed() {
    let lab = mixed_class();
    lab.write("class/ANA/smu.sh", SUM_SH);
    write_all(&lab, "class --reveal --fresh 3").exits(1);
    let files =
        [("ANA", "ANA"), ("ana", "ana (2)"), ("bob", "bob"), ("cho", "cho"), ("dee", "dee")];
    assert_eq!(lab.path("out/feedback").read_dir().unwrap().count(), files.len() + 1);
    let read = |file: &str| lab.read(&format!("out/feedback/{file}.txt"));
    for (author, file) in files {
        let others = files.iter().map(|it| it.0).filter(|&other| other != author);
        for secret in others.chain(SECRETS).chain(["large ", "fresh 1 ", "seed", "class/"]) {
            assert!(!read(file).contains(secret), "{secret} in {}", read(file));
        }
    }
    assert!(read("bob").contains("expected -4, got 6") && read("dee").contains("hidden case"));
    assert!(read("cho").contains("syntax error") && read("ANA").contains("Not graded: smu.sh"));
}

#[test]
fn json_and_csv_read_back_and_hold_no_formula() {
    if !have(&["python3"]) {
        return;
    }
    let lab = awkward_class();
    let authors =
        "[it['author'] for it in json.load(open('out/json', encoding='utf-8'))['submissions']]";
    assert_eq!(python(&lab, authors), json!(AWKWARD_NAMES));

    assert!(lab.read("out/csv").starts_with("\u{feff}author,"));
    let rows =
        python(&lab, "list(csv.DictReader(open('out/csv', encoding='utf-8-sig', newline='')))");
    let expected =
        shown_names().into_iter().map(|name| match name.contains("=1") || name.contains("=2") {
            true => name.replace('=', "'="),
            false => name,
        });
    let authors: Vec<_> = list(&rows).iter().map(|row| text(&row["author"])).collect();
    assert_eq!(authors, expected.collect::<Vec<_>>());
    assert_eq!([&rows[0]["verdict"], &rows[0]["score"], &rows[0]["total"]], ["WA", "0", "3"]);
}

#[test]
fn csv_has_a_row_for_every_file() {
    if !have(&["python3"]) {
        return;
    }
    let lab = mixed_class();
    write_all(&lab, "class").exits(1);
    let rows = "[row[2:4] for row in csv.reader(open('out/csv', encoding='utf-8-sig'))][2:]";
    let expected =
        [["AC", "100"], ["WA", "0"], ["WA", "66.67"], ["CE", "0"], ["WA", "0"], ["unplaced", ""]];
    assert_eq!(python(&lab, rows), json!(expected));
}

#[test]
fn junit_reads_back_with_true_counts() {
    if !have(&["python3"]) {
        return;
    }
    let lab = awkward_class();
    let names = python(&lab, "[suite.get('name') for suite in xml.parse('out/junit').getroot()]");
    let expected = shown_names().into_iter().map(|it| it.replace('\u{ffff}', "\u{fffd}") + "/sum");
    assert_eq!(names, json!(expected.collect::<Vec<_>>()));
    let failure = python(&lab, "xml.parse('out/junit').find('.//failure').text");
    assert!(text(&failure).contains("<img src=x> ]]> %0A␀␛[31m\\xFF"), "{failure}");

    let lab = mixed_class();
    lab.write("class/eve/sum.unheard", "");
    write_all(&lab, "class").exits(2);
    let counts = "[[int(top.get(key)), len(top.findall('.//' + tag))] for top in [xml.parse('out/junit').getroot()] \
                  for key, tag in [('tests', 'testcase'), ('failures', 'failure'), ('errors', 'error')]]";
    assert_eq!(python(&lab, counts), json!([[24, 24], [4, 4], [1, 1]]));
}

#[test]
fn markdown_reads_back_with_every_name_as_plain_text() {
    if !have(&["python3", "cmark-gfm"]) {
        return;
    }
    let lab = awkward_class();
    let mut parser = lab.program("cmark-gfm");
    parser.args("--unsafe -e table -e autolink -e strikethrough out/markdown".split(' '));
    let html = Ran::from(parser.output().unwrap()).exits(0).stdout.replace('\u{ffff}', "");
    lab.write("page.xml", format!("<page>{html}</page>"));
    let tags = python(&lab, "' '.join(sorted({it.tag for it in xml.parse('page.xml').iter()}))");
    assert_eq!(tags, "code h2 h3 li p page pre strong table tbody td th thead tr ul");
    assert_eq!(python(&lab, "len(xml.parse('page.xml').findall('.//li/*'))"), 0);
    let names = python(&lab, "[row[0].text for row in xml.parse('page.xml').find('.//tbody')]");
    let expected: Vec<_> = shown_names().iter().map(|name| name.replace('\u{ffff}', "")).collect();
    assert_eq!(names, json!(expected));
}

#[test]
fn markdown_fits_a_job_summary() {
    let lab = course();
    lab.write("class/ana/sum.sh", BROKEN);
    let mut report = grade(&lab, "class", 1);
    report["submissions"][0]["compiler_output"] =
        format!("{}\n", "x".repeat(300)).repeat(60).into();
    report["submissions"] = vec![report["submissions"][0].clone(); 100].into();
    report["roster"]["submissions"] = 100.into();
    lab.write("large.json", report.to_string());
    let ran = lab.judge("merge large.json --format markdown").says("does not fit");
    assert!(ran.stdout.len() <= 1 << 20);
}

#[test]
fn nothing_in_a_log_is_a_command_but_the_annotations() {
    let lab = awkward_class();
    for format in ["human", "json", "csv", "junit", "markdown"] {
        for line in lab.read(&format!("out/{format}")).lines() {
            assert!(!line.trim_start().starts_with("::"), "{format}: {line}");
            assert!(!line.contains(['\x1b', '\x07', '\0']), "{format}: {line}");
        }
    }
    lab.write("compiled/sum.sh", "echo '\n::error::planted ##[error]'(\n");
    lab.write("compiled/sum.py", "x = '''\n''' '''\n::error::planted ##[error]''' (\n");
    for file in ["class", "compiled/sum.sh", "compiled/sum.py"] {
        let ran = lab.judge(&format!("grade {file} -v")).never_says("##[");
        assert!(ran.stdout.lines().all(|line| !line.trim_start().starts_with("::")), "{ran:?}");
    }

    // As the runner reads a command: up to the second `::`, then properties, then escapes.
    let unescape = |text: &str| {
        let codes = [("%0A", "\n"), ("%3A", ":"), ("%2C", ","), ("%25", "%")];
        codes.iter().fold(text.to_owned(), |text, (code, plain)| text.replace(code, plain))
    };
    let annotations = lab.read("out/github");
    assert_eq!(annotations.lines().count(), AWKWARD_NAMES.len());
    for (line, name) in annotations.lines().zip(shown_names()) {
        let (properties, message) =
            line.strip_prefix("::error ").unwrap().split_once("::").unwrap();
        let properties: Vec<_> = properties.split(',').map(unescape).collect();
        assert_eq!(
            properties,
            [&format!("file=class/{name}/sum.sh"), "title=sum: wrong answer, score 0"]
        );
        assert!(
            unescape(message).contains("::error::planted\n") && unescape(message).contains("%0A")
        );
    }
}

/// The keys and values that Gradescope's "Autograder Specifications" allow.
fn assert_gradescope_format(results: &Value) {
    let one_of = |value: &Value, words: &str| words.split(' ').any(|word| value == word);
    let is_valid = |key: &str, value: &Value| match key {
        "score" | "max_score" | "execution_time" => value.is_number(),
        "output" | "name" | "number" => value.is_string(),
        "status" => one_of(value, "passed failed"),
        "visibility" | "stdout_visibility" => {
            one_of(value, "hidden after_due_date after_published visible")
        }
        "extra_data" => value.is_object(),
        "tests" | "tags" | "leaderboard" => value.is_array(),
        _ => one_of(value, "text html simple_format md ansi"),
    };
    let shared = "score output output_format visibility extra_data";
    let top =
        "execution_time test_output_format test_name_format stdout_visibility tests leaderboard";
    let tests = list(&results["tests"])
        .iter()
        .map(|it| (it, "max_score status name name_format number tags"));
    for (object, own) in tests.chain([(results, top)]) {
        assert!(object["score"].is_number());
        for (key, value) in object.as_object().unwrap() {
            let is_known = own.split(' ').chain(shared.split(' ')).any(|it| it == key);
            assert!(is_known && is_valid(key, value), "{key}: {value}");
        }
    }
}

#[test]
fn the_documented_autograder_writes_gradescopes_format() {
    if !have(&["python3"]) {
        return;
    }
    let lab = course();
    fs::create_dir_all(lab.path("source")).unwrap();
    fs::rename(lab.path("problems"), lab.path("source/problems")).unwrap();
    std::os::unix::fs::symlink(JUDGE, lab.path("source/judge")).unwrap();
    let page = fs::read_to_string(repository().join("docs/reports.md")).unwrap();
    let script = page.split("```").find_map(|block| block.strip_prefix("sh\n#!")).unwrap();
    lab.write("run_autograder", format!("#!{script}"));
    let results = || {
        Ran::from(lab.program("bash").arg("run_autograder").output().unwrap()).exits(0);
        let results = python(&lab, "json.load(open('results/results.json', encoding='utf-8'))");
        assert_gradescope_format(&results);
        results
    };
    lab.write("submission/smu.sh", SUM_SH);
    assert_eq!(results()["score"], 0.0);
    lab.write("submission/sum.sh", NO_SIGNS);
    lab.write("submission/add-up.sh", SUM_SH);
    let results = results();
    assert_eq!(results["score"], 166.67);
    let failed: Vec<_> =
        list(&results["tests"]).iter().filter(|it| it["status"] == "failed").collect();
    assert_eq!((failed.len(), text(&failed[0]["name"])), (1, "sum: negative"));
    assert!(text(&results["output"]).contains("smu.sh"));
}

#[test]
fn gradescope_takes_one_author_and_keeps_revealed_data_from_them() {
    let lab = mixed_class();
    lab.judge("grade class --format gradescope").exits(2).complains("one author");
    lab.judge("grade class/dee --format gradescope").never_says(SECRETS[0]);
    let results = lab.judge("grade class/dee --format gradescope --reveal").says(SECRETS[0]).json();
    for test in list(&results["tests"]) {
        assert_eq!(test.to_string().contains(SECRETS[0]), test["visibility"] == "hidden");
    }
}

#[test]
fn a_report_that_could_not_be_written_is_refused_before_the_work() {
    let lab = mixed_class();
    for (flags, why) in [
        ("--format json --format CSV", "standard output"),
        ("--format json=a --format csv=a", "two formats"),
        ("--format json=class", "it is a folder"),
        ("--format json=class/ana/sum.sh/a", "cannot create"),
        ("--format pdf", "`gradescope`"),
        ("--feedback out --shard 1/2", "cannot be used with"),
    ] {
        lab.judge(&format!("grade class {flags}")).exits(2).complains(why);
    }
    assert!(!lab.path("../cache").exists());
}
