//! A contest's problems: where they go, what their sources may be called, and `--template`.

use serde_json::{Value, json};

use super::companion::task;
use crate::grading::fixtures::{grade, scores};
use crate::support::{Lab, Ran, SUM_SH, have};

fn import(lab: &Lab, folder: &str, name: &str, changes: Value, flags: &str) -> Ran {
    let mut task = task(name);
    task.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let file = lab.write("../task.json", task.to_string());
    std::fs::create_dir_all(lab.path(folder)).unwrap();
    lab.judge_in(folder, &format!("import {file:?} {flags}"))
}

#[test]
fn a_template_starts_the_source_that_run_takes_to_each_problem() {
    let lab = Lab::new();
    let template = format!("\u{feff}{SUM_SH}").replace('\n', "\r\n");
    let flags = format!("--format json --template {:?}", lab.write("../my start.SH", &template));
    for (title, more, source) in [
        ("A. Sum", "", "a.sh"),
        ("B2 - Sum", "", "b2.sh"),
        ("Problem 1. Cows", "", "1.sh"),
        ("An Easy One", "", "an-easy-one.sh"),
        ("A. Another Round's", "", "a-another-rounds.sh"),
        ("C. Renamed", "--slug mine", "mine.sh"),
        ("A. Far", "--into far/problems", "far/a.sh"),
    ] {
        let report = import(&lab, "", title, json!({}), &format!("{flags} {more}")).exits(0).json();
        assert_eq!(report["started"], source);
        assert_eq!(lab.read(source), template);
        let run = lab.judge(&format!("run {source} --format json")).exits(0).json();
        assert_eq!(run["problem"], report["problem"]);
    }
    lab.write("d.sh", "mine");
    import(&lab, "", "D. Begun", json!({}), &flags).exits(0).says("d.sh exists");
    assert_eq!(lab.read("d.sh"), "mine");
}

#[test]
fn a_bad_template_stops_everything() {
    let lab = Lab::new();
    lab.write("notes.txt", "");
    lab.write("folder.sh/main.sh", "");
    for template in ["missing.sh", "notes.txt", "folder.sh"] {
        let flags = format!("--template {template}");
        import(&lab, "", "A. Sum", json!({}), &flags).exits(2).complains(template);
        lab.judge(&format!("import --listen --port 0 {flags}")).exits(2).never_says("listening");
    }
    assert!(!lab.path("problems").exists());
}

#[test]
fn each_contests_folder_has_its_own_problems() {
    let lab = Lab::new();
    let contests = [("", "a-old"), ("one", "a-first"), ("two", "a-second")];
    for (folder, slug) in contests {
        import(&lab, folder, slug, json!({}), "").exits(0);
        lab.write(&format!("./{folder}/a.sh"), SUM_SH);
    }
    for (from, _) in contests {
        for (folder, slug) in contests {
            let source = lab.path(folder).join("a.sh");
            lab.judge_in(from, &format!("run {source:?}")).exits(0).says(slug);
        }
    }
    import(&lab, "one/problems/a-first", "B. Inside", json!({}), "").exits(0);
    assert!(lab.path("one/problems/b-inside").is_dir());
}

#[test]
fn a_source_may_be_named_after_the_title_the_address_or_the_file() {
    let lab = Lab::new();
    let file = |name| json!({ "type": "file", "fileName": name });
    for (title, changes) in [
        ("A. Watermelon", json!({ "url": "https://codeforces.com/contest/1900/problem/A" })),
        ("B. Twins", json!({ "url": "https://codeforces.com/problemset/problem/4/B?locale=en" })),
        ("C - Twins", json!({ "url": "https://atcoder.jp/contests/abc300/tasks/abc300_c" })),
        ("Hello World!", json!({ "url": "https://open.kattis.com/problems/hello/" })),
        ("Problem 1. Fence", json!({ "input": file("paint.in"), "output": file("paint.out") })),
        ("D. A", json!({ "input": file("input.txt"), "output": file("b.out") })),
        ("E. Main", json!({ "url": "https://site.example/contest/7/problems" })),
    ] {
        import(&lab, "", title, changes, "").exits(0);
    }
    for (source, slug) in [
        ("watermelon.sh", "a-watermelon"),
        ("1900A.sh", "a-watermelon"),
        ("4b.sh", "b-twins"),
        ("abc300_c.sh", "c-twins"),
        ("hello.sh", "hello-world"),
        ("paint.sh", "problem-1-fence"),
        ("Watermelon/main.sh", "a-watermelon"),
        ("a.sh", "a-watermelon"),
        ("b.sh", "b-twins"),
        ("watermelon/b.sh", "b-twins"),
        ("twins/a.sh", "a-watermelon"),
        ("a-watermelon/b.sh", "a-watermelon"),
    ] {
        assert_eq!(lab.report(source, SUM_SH, "")["problem"], slug, "{source}");
    }
    for (source, error) in [
        ("twins.sh", "`b-twins`, `c-twins`"),
        ("input.sh", "matches no problem"),
        ("main.sh", "matches no problem"),
        ("problems.sh", "matches no problem"),
    ] {
        lab.write(source, SUM_SH);
        lab.judge(&format!("run {source}")).exits(2).complains(error);
    }
    lab.judge("list").exits(0).says("7 problems");
}

#[test]
fn a_student_who_is_called_as_a_problem_is_graded_by_the_files_label() {
    let lab = Lab::new();
    for title in ["A. Sum", "B. Vanya"] {
        import(&lab, "", title, json!({}), "").exits(0);
    }
    for source in ["ana/a.sh", "ana/b.sh", "vanya/a.sh", "vanya/b.sh"] {
        lab.write(&format!("class/{source}"), SUM_SH);
    }
    let expected =
        ["ana a-sum AC 100", "ana b-vanya AC 100", "vanya a-sum AC 100", "vanya b-vanya AC 100"];
    assert_eq!(scores(&grade(&lab, "class", 0)), expected);
}

#[test]
fn a_placeholder_gives_way_to_an_assumption_that_is_noted() {
    let lab = Lab::new();
    let upload = json!({
        "input": { "type": "regex", "pattern": "sum_.*input[.]txt" },
        "output": { "type": "file", "fileName": "sum_output.txt" },
    });
    for (name, changes, note, limits) in [
        ("a", json!({ "memoryLimit": 32 }), "32 MB may be", "1.5 s · memory 256 MiB"),
        ("b", json!({ "memoryLimit": 0 }), "no memory limit", "1.5 s · memory 256 MiB"),
        ("c", json!({ "timeLimit": 0 }), "no time limit", "2 s · memory 64 MiB"),
        ("d", json!({ "timeLimit": null }), "no time limit", "2 s · memory 64 MiB"),
        ("e", upload, "no fixed names", "1.5 s · memory 64 MiB"),
    ] {
        import(&lab, "", name, changes, "").exits(0).says(note);
        lab.judge(&format!("show {name}")).says(limits);
        assert_eq!(lab.report(&format!("{name}.sh"), SUM_SH, "")["verdict"], "AC");
    }
    if have(&["javac"]) {
        let java = "class Main { public static void main(String[] words) { \
            var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }";
        for source in ["a.java", "e.java"] {
            assert_eq!(lab.report(source, java, "--time-factor 10")["verdict"], "AC", "{source}");
        }
    }
}
