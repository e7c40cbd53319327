//! Folders of submissions: what is placed, what is listed, and that nobody stops anybody.

use std::fs;
use std::os::unix::fs::symlink;

use super::fixtures::{MIXED, NO_SIGNS, course, grade, list, mixed_class, scores, text, unplaced};
use crate::support::{Lab, SUM_CASES, SUM_SH};

#[test]
fn grades_authors_folders_the_same_on_any_number_of_cores() {
    let lab = mixed_class();
    for jobs in [1, 5] {
        let report = grade(&lab, &format!("class --no-reuse -j {jobs}"), 1);
        assert_eq!(scores(&report), MIXED);
        assert_eq!(unplaced(&report), ["class/cho/notes.pdf"]);
    }
    let ran = lab.judge("grade class").exits(1).says("2 of 6 submissions accepted");
    ran.says("negative: line 1: expected -4, got 6").says("class/cho/notes.pdf");
    lab.judge("grade class -v").says("- -4");
    assert_eq!(scores(&grade(&lab, "class/ana", 0)), MIXED[..2]);
    assert_eq!(scores(&grade(&lab, "class --problem add-up", 1)), [MIXED[0], MIXED[2]]);
    lab.write("class/bob/add-up.sh", SUM_SH);
    // It may be Cho's answer.
    lab.judge("grade class --problem add-up").exits(1).says("cho: add-up (class/cho/notes.pdf)");
    std::fs::remove_file(lab.path("class/cho/notes.pdf")).unwrap();
    lab.judge("grade class --problem add-up").exits(0).says("it is for sum");
}

#[test]
fn a_flat_folder_needs_its_problem() {
    let lab = course();
    lab.write("flat/Ana Ruiz.SH", format!("\u{feff}{}", SUM_SH.replace('\n', "\r\n")));
    lab.write("flat/bob.sh", NO_SIGNS);
    lab.write_executable("flat/README", "Read me.");
    let expected = ["Ana Ruiz sum AC 100", "bob sum WA 66.67"];
    let report = grade(&lab, "flat --problem sum", 1);
    assert_eq!(scores(&report), expected);
    assert_eq!(unplaced(&report), ["flat/README"]);
    lab.judge("grade flat").exits(2).says("needs --problem").complains("no submission");
    fs::rename(lab.path("flat"), lab.path("sum")).unwrap();
    assert_eq!(scores(&grade(&lab, "sum", 1)), expected);
}

#[test]
fn finds_programs_in_nested_folders_and_of_several_files() {
    let lab = course();
    let library = "add() { echo $(($1 + $2)); }\n";
    lab.write("class/ana/Add Up/main.sh", ". \"${0%/*}/library.sh\"; read a b; add $a $b\n");
    lab.write("class/ana/Add Up/library.sh", library);
    lab.write("class/bob/week 1/Sum (1).sh", SUM_SH);
    lab.write("class/group_1_2_b/sum.sh", SUM_SH);
    lab.write("class/sum/add_up.sh", SUM_SH);
    lab.write("class/target/sum/anything.sh", SUM_SH);
    let report = grade(&lab, "class", 0);
    let expected = ["ana add-up", "bob sum", "group_1_2_b sum", "sum add-up", "target sum"];
    assert_eq!(scores(&report), expected.map(|it| format!("{it} AC 100")));
    assert!(unplaced(&report).is_empty());
}

#[test]
fn ignores_litter_and_lists_everything_else() {
    let lab = course();
    lab.write("class/ana/sum.sh", SUM_SH);
    for litter in
        [".DS_Store", "__MACOSX/ana/._sum.sh", "ana/Thumbs.db", "ana/sum.sh~", ".git/sum.sh"]
    {
        lab.write(&format!("class/{litter}"), "");
    }
    for harmless in ["ana/sum.pdf", "ana/sum.exe", "marks.xlsx"] {
        lab.write(&format!("class/{harmless}"), "");
    }
    let report = grade(&lab, "class", 0);
    assert_eq!(unplaced(&report), ["class/ana/sum.exe", "class/ana/sum.pdf", "class/marks.xlsx"]);

    for missed in ["ana/ad-up.sh", "bob/sum.docx", "sum.sh"] {
        let file = lab.write(&format!("class/{missed}"), SUM_SH);
        assert!(unplaced(&grade(&lab, "class", 1)).contains(&&*format!("class/{missed}")));
        fs::remove_file(file).unwrap();
    }
    lab.judge("grade class").exits(1).says("class/bob  it is empty");
}

#[test]
fn grades_and_reports_both_of_two_submissions() {
    let lab = course();
    lab.write("class/ana/sum.sh", SUM_SH);
    lab.write("class/ana/old/sum.bash", NO_SIGNS);
    lab.write("class/bob/sum.sh", SUM_SH);
    let report = grade(&lab, "class", 1);
    assert_eq!(scores(&report), ["ana sum WA 66.67", "ana sum AC 100", "bob sum AC 100"]);
    let marks: Vec<_> =
        list(&report["submissions"]).iter().map(|it| it["duplicate"] == true).collect();
    assert_eq!(marks, [true, true, false]);
    lab.judge("grade class").says("Duplicates").says("class/ana/old/sum.bash");
}

#[test]
fn a_submission_that_misbehaves_changes_no_other() {
    let lab = Lab::with_sum("[limits]\ntime = '500ms'\noutput = 1");
    for (author, source) in [
        ("crashes", "kill -SEGV $$"),
        ("floods", "exec yes"),
        ("hangs", "read a b; [ $a = 1 ] && sleep 600; echo $((a + b))"),
        ("right", SUM_SH),
        ("unbuilt", "if then"),
    ] {
        lab.write(&format!("class/{author}.sh"), source);
    }
    let expected = [
        "crashes sum RE 0",
        "floods sum OLE 0",
        "hangs sum TLE 66.67",
        "right sum AC 100",
        "unbuilt sum CE 0",
    ];
    assert_eq!(scores(&grade(&lab, "class --problem sum", 1)), expected);
}

#[test]
fn a_submission_that_cannot_be_judged_says_why_and_stops_no_other() {
    let lab = course();
    let row = "[rare]\nextensions = ['rare']\nrun = 'no-such-interpreter {main}'";
    lab.write("../config/judge/languages.toml", row);
    lab.write("class/compiler/sum.rare", "");
    lab.write("class/language/sum.unheard", "");
    lab.write("class/right/sum.sh", SUM_SH);
    fs::File::create(lab.write("class/size/sum.sh", "")).unwrap().set_len(65 << 20).unwrap();
    lab.write("class/folder link/sum/main.sh", SUM_SH);
    symlink("../../right/sum.sh", lab.path("class/folder link/sum/copy.sh")).unwrap();
    fs::create_dir(lab.path("class/link")).unwrap();
    symlink("../right/sum.sh", lab.path("class/link/sum.sh")).unwrap();

    let report = grade(&lab, "class", 2);
    let reasons = [
        ("compiler", "no-such-interpreter"),
        ("folder link", "class/folder link/sum/copy.sh is refused"),
        ("language", ".unheard"),
        ("link", "class/link/sum.sh is refused: it is a symlink"),
        ("right", ""),
        ("size", "64 MiB"),
    ];
    assert_eq!(list(&report["submissions"]).len(), reasons.len());
    for (submission, (author, reason)) in list(&report["submissions"]).iter().zip(reasons) {
        assert_eq!(submission["author"], author);
        assert_eq!(submission["verdict"], if reason.is_empty() { "AC" } else { "JE" });
        assert!(submission["error"].as_str().unwrap_or_default().contains(reason), "{submission}");
    }
    lab.judge("grade class/link/sum.sh").exits(2).says("symlink");
}

#[test]
fn follows_a_symlink_only_within_its_authors_folder() {
    let lab = course();
    lab.write("class/ana/sum.sh", SUM_SH);
    symlink("sum.sh", lab.path("class/ana/add-up.sh")).unwrap();
    symlink("ana", lab.path("class/bob")).unwrap();
    let report = grade(&lab, "class", 1);
    assert_eq!(scores(&report), MIXED[..2]);
    assert!(text(&report["unplaced"][0]["reason"]).contains("class/bob is refused"));
}

#[test]
fn no_hint_names_another_author() {
    let lab = course();
    lab.write("flat/ana.sh", "echo 'bob: not found' >&2; exit 1");
    lab.write("flat/bob.sh", SUM_SH);
    lab.judge("grade flat/ana.sh --problem sum").says("bob.sh");
    lab.judge("grade flat --problem sum --feedback out").exits(1);
    assert!(!lab.read("out/ana.txt").contains("bob.sh"));
}

#[test]
fn holds_few_files_open_however_large_the_class() {
    let lab = Lab::new();
    lab.problem("sum", SUM_CASES);
    for author in 0..150 {
        lab.write(&format!("class/{author}.sh"), format!("{SUM_SH}# {author}"));
    }
    let script = "ulimit -n 128; exec \"$0\" grade class --problem sum -j 2";
    let output = lab.program("sh").args(["-c", script, crate::support::JUDGE]).output();
    crate::support::Ran::from(output.unwrap()).exits(0).says("150 of 150");
}

#[test]
#[cfg(target_os = "linux")]
fn a_submission_reads_neither_a_classmates_work_nor_the_problem() {
    let lab = mixed_class();
    let files = ["class/ana/sum.sh", "problems/sum/submissions/accepted/right.sh"];
    for (author, file) in ["eve", "fay"].iter().zip(files) {
        lab.write(&format!("class/{author}/sum.sh"), format!(". {}", lab.path(file).display()));
    }
    for host in crate::hosts::Host::all() {
        let report = host.judge(&lab, "grade class --no-reuse --format json").exits(1).json();
        assert_eq!(scores(&report), [&MIXED[..], &["eve sum RE 0", "fay sum RE 0"]].concat());
    }
}

#[test]
fn a_file_brings_the_modules_that_it_imports_and_an_author_without_work_is_named() {
    if !crate::support::have(&["python3"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write("class/ana/sum.py", "from util import *");
    lab.write("class/ana/util.py", "import deep");
    lab.write("class/ana/deep.py", crate::support::SUM_PY);
    lab.write("class/bob/sum.py.txt", "");
    for flags in ["", "--problem sum"] {
        let ran = lab.judge(&format!("grade class {flags}")).exits(1);
        ran.says("✔ Accepted").says("bob: sum (class/bob/sum.py.txt)").never_says("util.py");
    }
}
