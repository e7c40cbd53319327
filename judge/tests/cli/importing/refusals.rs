//! What could change a verdict is refused, and a refused import leaves nothing.

use std::os::unix::fs::symlink;

use super::package::*;
use crate::support::Lab;

#[track_caller]
fn assert_refused(lab: &Lab, source: &str, why: &str) {
    let before = listing(lab, "");
    lab.judge(&format!("import {source}")).exits(2).complains(why);
    lab.judge(&format!("show ./{source}")).exits(2).complains(why);
    assert_eq!(listing(lab, ""), before);
}

#[test]
fn metadata_that_we_cannot_follow() {
    let refused = [
        ("type: multi-pass", "multi-pass"),
        ("type: [submit-answer]", "answers, not programs"),
        ("validation: custom score", "add `type: scoring`"),
        ("validation: custom", "no output validator"),
        ("problem_format_version: 2031-01", "legacy and 2025-09"),
        ("validator_flags: float_tolerance", "needs a number"),
        ("validator_flags: sloppy", "`sloppy` is no flag"),
        ("validater_flags: case_sensitive", "write `validator_flags`"),
        ("limits: {memory: lots}", "must be a number"),
        ("limits: 5", "must be a map"),
        ("name: [", "as YAML"),
        ("just words", "as YAML"),
    ];
    for (metadata, why) in refused {
        assert_refused(&package(metadata), "sum", why);
    }
    assert_refused(&package(&"[".repeat(100_000)), "sum", "as YAML");
}

#[test]
fn files_that_we_cannot_follow() {
    let refused = [
        ("include/python3/lib.py", "", "adds files"),
        ("static_validator/lint.py", "", "source code itself"),
        ("data/secret/big.files/a.txt", "", "files to read"),
        ("data/secret/big.yaml", "args: [-v]", "arguments"),
        ("data/testdata.yaml", "grader_flags: ignore_sample", "forgives"),
        ("data/testdata.yaml", "grading: custom", "grader"),
        ("data/secret/lone.in", "", "lone.in has no answer"),
        (".timelimit", "soon", "is no time"),
    ];
    for (file, content, why) in refused {
        let lab = package(MODERN);
        lab.write(&format!("sum/{file}"), content);
        assert_refused(&lab, "sum", why);
    }
    let lab = package("");
    lab.write("sum/output_validators/a.sh", "");
    assert_refused(&lab, "sum", "does not say whether to use it");
    lab.write("sum/problem.yaml", "validation: custom");
    lab.write("sum/output_validators/b.sh", "");
    assert_refused(&lab, "sum", "several output validators");
}

#[test]
fn symlinks_stay_inside_the_package() {
    let lab = package("");
    symlink(lab.write("private", "hush"), lab.path("sum/submissions/accepted/link.sh")).unwrap();
    assert_refused(&lab, "sum", "links out");

    let lab = package("");
    symlink(".", lab.path("sum/data/secret/again")).unwrap();
    assert_refused(&lab, "sum", "folders deep");
}

#[test]
fn a_zip_stays_inside_itself() {
    let lab = Lab::new();
    let private = format!("-> {}", lab.write("private", "hush").display());
    write_zip(&lab, "link.zip", &[("1.in", &private), ("1.out", "")]);
    assert_refused(&lab, "link.zip", "leads to no file of the zip");
    write_zip(&lab, "up.zip", &[("../../1.in", "")]);
    assert_refused(&lab, "up.zip", "leads out of it");
}

#[test]
fn other_things_are_named_for_what_they_are() {
    let lab = Lab::with_sum("");
    lab.write("notes.txt", "hello\n");
    assert_refused(&lab, "notes.txt", "no known format");
    lab.write("cut.json", "{\"testCases\": [\n");
    assert_refused(&lab, "cut.json", "not JSON");
    lab.write("empty/readme", "");
    assert_refused(&lab, "empty", "no problem.toml, problem.yaml, problem.xml or .in file");
    lab.judge("import problems/sum").exits(2).complains("our own format already");
}

#[test]
fn nothing_is_overwritten() {
    let lab = package("");
    lab.write("problems/sum/mine", "kept");
    lab.judge("import sum").exits(2).complains("--slug");
    lab.judge("import sum --slug ../up").exits(2).complains("cannot be a slug");
    assert_eq!(listing(&lab, "problems").len(), 3);
    lab.judge("import sum --slug other").exits(0).says("problems/other");
}

#[test]
fn a_failure_halfway_leaves_no_problem() {
    let lab = Lab::new();
    for (file, content) in
        [("1.in", &b"1"[..]), ("1.out", b"1"), ("2.in", b"caf\xe9"), ("2.out", b"")]
    {
        lab.write(&format!("sum/{file}"), content);
    }
    lab.judge("import sum").exits(2).complains("2.in is not UTF-8");
    assert_eq!(listing(&lab, "problems"), [lab.path("problems")]);
}

#[test]
fn sizes_past_the_limits() {
    let lab = package(&format!("{MODERN}constants: {{a: {}}}", "x".repeat(200)));
    lab.write("sum/submissions/accepted/swollen.py", "{{a}}".repeat(1_100_000));
    assert_refused(&lab, "sum", "pass 256 MiB");
    lab.write("page.txt", format!("Test cases{}", "\n".repeat(5 << 20)));
    assert_refused(&lab, "page.txt", "limit of 4 MiB");
}
