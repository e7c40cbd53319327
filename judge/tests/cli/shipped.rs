//! The problems that ship with the judge.

use std::path::{Path, PathBuf};

use crate::support::{Lab, have, repository};

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
}

fn problems() -> Vec<PathBuf> {
    let problems = sorted_entries(&repository().join("problems"));
    assert!(problems.len() >= 7);
    problems
}

#[test]
fn every_reference_is_accepted() {
    let lab = Lab::new();
    for problem in problems() {
        let solver = repository().join("solutions").join(problem.file_name().unwrap());
        let report = lab.judge(&format!("run {solver:?} --format json")).exits(0).json();
        let count = |kind: &str| {
            report["cases"].as_array().unwrap().iter().filter(|case| case["kind"] == kind).count()
        };
        assert!(count("test") >= 5 && count("validator") >= 10, "{problem:?}");
    }
}

#[test]
fn every_submission_gets_its_folders_verdict_from_the_validators_alone() {
    let lab = Lab::new().sharing_builds();
    for folder in problems().iter().flat_map(|problem| sorted_entries(&problem.join("submissions")))
    {
        let verdict = match folder.file_name().unwrap().to_str().unwrap() {
            "accepted" => "AC",
            "wrong_answer" => "WA",
            "time_limit_exceeded" => "TLE",
            "run_time_error" => "RE",
            other => panic!("no verdict is called {other}"),
        };
        // A second worker would only use up the time limit beside the first.
        let flags = if verdict == "TLE" { "--fail-fast -j 1" } else { "--fail-fast" };
        for program in sorted_entries(&folder) {
            let tools = [
                ("py", "python3"),
                ("c", "gcc"),
                ("cpp", "g++"),
                ("js", "node"),
                ("java", "javac"),
                ("rs", "rustc"),
            ];
            if !tools.iter().all(|&(extension, tool)| {
                program.extension().unwrap() != extension || have(&[tool])
            }) {
                continue;
            }
            let verdict_on = |cases| {
                lab.judge(&format!("run {program:?} {cases} {flags} --format json")).json()["verdict"].clone()
            };
            assert_eq!(verdict_on("--validators"), verdict, "{program:?}");
            let on_tests = verdict_on("--tests");
            assert!(on_tests == "AC" || on_tests == verdict, "{program:?}: {on_tests}");
        }
    }
}

#[test]
fn the_bundled_problems_work_in_an_empty_folder() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    lab.write(
        "rooms.py",
        std::fs::read(repository().join("problems/rooms/submissions/accepted/breadth_first.py"))
            .unwrap(),
    );
    lab.judge("run rooms.py").exits(0).says("rooms (the bundled set)");
    lab.judge_with_input("run rooms.py --input -", "1\n1\n0\n")
        .exits(0)
        .says("Agrees with the reference");
    assert_eq!(
        lab.judge("list --format json").json()["problems"].as_array().unwrap().len(),
        problems().len()
    );
}

#[test]
fn a_checkout_with_autocrlf_is_judged_alike() {
    if !have(&["git", "python3", "node"]) {
        return;
    }
    let lab = Lab::new();
    let script = r#"mkdir problems && cp -R "$0/problems/lost-child" "$0/problems/magic-grid" problems && git init -q &&
        git add problems && rm -r problems && git -c core.autocrlf=true checkout-index --all"#;
    assert!(lab.program("sh").args(["-c", script]).arg(repository()).status().unwrap().success());
    assert!(lab.read("problems/magic-grid/problem.toml").contains("\r\n"));
    lab.judge("run problems/magic-grid/submissions/accepted/backwards.py").exits(0);
    lab.judge("stress problems/lost-child/submissions/accepted/breadth_first.py --runs 5").exits(0);
}
