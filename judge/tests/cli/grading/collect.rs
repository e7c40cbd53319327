//! `grade --collect`

use std::fs;
use std::os::unix::fs::symlink;

use walkdir::WalkDir;

use super::fixtures::{NO_SIGNS, course, zip};
use crate::support::{Lab, SUM_SH};

fn listing(lab: &Lab, folder: &str) -> Vec<String> {
    let top = lab.path(folder);
    let entries = WalkDir::new(&top).sort_by_file_name().into_iter().flatten();
    let files =
        entries.filter(|it| !it.file_type().is_dir() && it.file_name() != ".judge-collected");
    files.map(|it| it.path().strip_prefix(&top).unwrap().display().to_string()).collect()
}

#[test]
fn lays_each_program_out_by_problem_and_author() {
    let lab = course();
    let files = [
        ("ANA/sum.sh", SUM_SH),
        ("ana/add-up/main.sh", SUM_SH),
        ("ana/notes.pdf", ""),
        ("ana/sum.sh", "source \"${0%/*}/lib/util.sh\""),
        ("ana/lib/util.sh", SUM_SH),
        ("b:o?_1_20_sum.sh", SUM_SH),
        ("b:o?_1_10_sum-1.sh", NO_SIGNS),
    ];
    lab.write("class.zip", zip(&files));
    lab.judge("grade class.zip --collect out").exits(1);
    let expected = [
        "add-up/ana/main.sh",
        "sum/ANA/sum.sh",
        "sum/ana (2)/lib/util.sh",
        "sum/ana (2)/sum.sh",
        "sum/b_o_/1/sum-1.sh",
        "sum/b_o_/2/sum.sh",
    ];
    assert_eq!(listing(&lab, "out"), expected);
    assert_eq!(lab.read("out/sum/b_o_/1/sum-1.sh"), NO_SIGNS);
}

#[test]
fn a_second_run_replaces_only_what_the_judge_wrote() {
    let lab = course();
    for author in ["ana", "bob", "cho"] {
        lab.write(&format!("class/{author}/sum.sh"), SUM_SH);
    }
    lab.judge("grade class --collect out").exits(0);
    lab.write("out/sum/ana/remarks.txt", "mine");
    lab.write("class/ana/sum.sh", NO_SIGNS);
    fs::remove_file(lab.path("class/bob/sum.sh")).unwrap();
    lab.write("class/bob/sum/main.sh", SUM_SH);
    lab.judge("grade class --collect out").exits(1);
    assert_eq!(
        listing(&lab, "out/sum"),
        ["ana/remarks.txt", "ana/sum.sh", "bob/main.sh", "cho/sum.sh"]
    );
    assert_eq!(lab.read("out/sum/ana/sum.sh"), NO_SIGNS);

    lab.write("out/sum/ana/sum.sh", "annotated");
    lab.judge("grade class --collect out").exits(2).complains("ana/sum.sh was changed");
    assert_eq!(lab.read("out/sum/ana/sum.sh"), "annotated");
    assert_eq!(lab.read("out/sum/cho/sum.sh"), SUM_SH);
}

#[test]
fn a_late_student_joins_the_classmates_copies() {
    let lab = course();
    for file in
        ["class/ana/sum.sh", "class/anabel/sum.sh", "late/ana/sum/main.sh", "late/bob/sum.sh"]
    {
        lab.write(file, SUM_SH);
    }
    lab.judge("grade class --collect out").exits(0);
    lab.judge("grade late --collect out").exits(0);
    assert_eq!(listing(&lab, "out/sum"), ["ana/main.sh", "anabel/sum.sh", "bob/sum.sh"]);
}

#[test]
fn a_copy_that_is_right_already_is_adopted() {
    let lab = course();
    lab.write("class/ana/sum.sh", SUM_SH);
    lab.write("out/sum/ana/sum.sh", SUM_SH);
    lab.write("out/sum/.judge-collected", "[\"no line\", \"of a record\"]\n0123");
    lab.judge("grade class --collect out").exits(0);
    lab.write("class/ana/sum.sh", NO_SIGNS);
    lab.judge("grade class --collect out").exits(1);
    assert_eq!(lab.read("out/sum/ana/sum.sh"), NO_SIGNS);
}

#[test]
fn copies_nothing_through_a_link_and_nothing_of_the_problems() {
    let lab = course();
    let reference = "problems/sum/submissions/accepted/right.sh";
    lab.write("class/ana/sum.sh", SUM_SH);
    lab.write("class/bob/sum/main.sh", SUM_SH);
    symlink(lab.path(reference), lab.path("class/bob/sum/right.sh")).unwrap();
    lab.judge(&format!("grade class {reference} --collect out"))
        .exits(2)
        .complains("class/bob/sum is not collected")
        .complains("right.sh is not collected");
    assert_eq!(listing(&lab, "out"), ["sum/ana/sum.sh"]);

    fs::rename(lab.path("out/sum/ana"), lab.path("moved")).unwrap();
    symlink(lab.path("moved"), lab.path("out/sum/ana")).unwrap();
    lab.judge("grade class/ana --collect out").exits(2).complains("may lead out");
    assert_eq!(listing(&lab, "moved"), ["sum.sh"]);
}

#[test]
fn refuses_a_folder_among_the_class_or_the_problems() {
    let lab = course();
    lab.write("sum/ana/sum.sh", SUM_SH);
    symlink("sum", lab.path("link")).unwrap();
    for folder in ["sum", "sum/out", "link/out", "new/../sum/out", ".", "problems"] {
        lab.judge(&format!("grade sum --collect {folder}")).exits(2).complains("would be mixed");
    }
    assert_eq!(listing(&lab, "sum"), ["ana/sum.sh"]);
    lab.judge("grade sum --collect out --shard 1/2").exits(2).complains("--shard");
}
