//! Whose a program is, and which of an author's programs are graded.

use crate::grading::fixtures::{NO_SIGNS, course, grade, list, rows, scores, text, unplaced, zip};
use crate::support::{Lab, SUM_SH, have};

fn class(files: &[&str]) -> Lab {
    let lab = course();
    files.iter().for_each(|file| _ = lab.write(&format!("class/{file}"), SUM_SH));
    lab
}

#[test]
fn no_language_outranks_another() {
    if !have(&["php", "node", "lua"]) {
        return;
    }
    let lab = course();
    lab.write("class/ana/sum.php", "<?php fscanf(STDIN, '%d %d', $a, $b); echo $a + $b;");
    lab.write("class/ana/sum.js", "readline(); print(0)");
    lab.write("class/bob/sum.lua", "print(io.read('n') + io.read('n'))");
    lab.write("class/bob/sum.sh", SUM_SH);
    let found =
        rows(&grade(&lab, "class", 1)["submissions"], &["language", "verdict", "duplicate"]);
    let expected =
        ["javascript | WA | true", "php | AC | true", "lua | AC | true", "bash | AC | true"];
    assert_eq!(found, expected);
}

#[test]
fn words_after_a_problems_name_do_not_make_one_author_several() {
    let lab = class(&["ana/sum_loop.sh", "ana/sum_formula.sh", "ana/add-up.sh", "bob/sum.sh"]);
    let expected = ["ana add-up AC 100", "ana sum AC 100", "ana sum AC 100", "bob sum AC 100"];
    assert_eq!(scores(&grade(&lab, "class", 0)), expected);
    // By itself, the folder could as well be a flat class.
    lab.judge("grade class/ana").exits(2).says("several people").says("--roster");
    lab.write("roster.csv", "name\nana\n");
    assert_eq!(scores(&grade(&lab, "class/ana --roster roster.csv", 0)), expected[..3]);
}

#[test]
fn a_main_file_in_a_flat_class_hides_nobody() {
    for stray in ["main.sh", "sum.sh", "solution.sh"] {
        let lab = class(&["ana.sh", "bob.sh", stray]);
        let report = grade(&lab, "class -p sum", 1);
        assert_eq!(scores(&report), ["ana sum AC 100", "bob sum AC 100"]);
        assert_eq!(
            rows(&report["unplaced"], &["path", "missed"]),
            [format!("class/{stray} | true")]
        );
        assert!(text(&report["unplaced"][0]["reason"]).contains("name it after its author"));
    }
}

#[test]
fn the_roster_says_who_is_a_person() {
    let lab =
        class(&["secA/ana/sum.sh", "secA/bob/add-up.sh", "cho/alpha/sum.sh", "cho/beta/sum.sh"]);
    lab.write("roster.csv", "name\nana\nbob\ncho\n");
    let expected = ["ana sum AC 100", "bob add-up AC 100", "cho sum AC 100", "cho sum AC 100"];
    assert_eq!(scores(&grade(&lab, "class --roster roster.csv", 0)), expected);
}

#[test]
fn a_surname_that_is_a_problems_name_stays_a_surname() {
    let lab = class(&["Ada Sum/add-up.sh", "bob/sum.sh"]);
    assert_eq!(scores(&grade(&lab, "class", 0)), ["Ada Sum add-up AC 100", "bob sum AC 100"]);
    assert_eq!(scores(&grade(&lab, "'class/Ada Sum'", 0)), ["Ada Sum add-up AC 100"]);
}

#[test]
fn keep_chooses_among_the_same_programs_in_grade_and_in_merge() {
    let lab = class(&["ana/sum_final.sh", "bob_12_903_sum_final.sh"]);
    lab.write("class/ana/sum.sh", NO_SIGNS);
    lab.write("class/bob_12_902_sum.sh", NO_SIGNS);
    lab.judge("grade class --format json=saved.json").exits(1);
    for (keep, verdict) in [("lowest", "WA"), ("best", "AC"), ("latest", "")] {
        let [at_once, later] = ["grade class", "merge saved.json"].map(|command| {
            let report = lab.judge(&format!("{command} --keep {keep} --format json")).json();
            ["submissions", "set_aside", "unplaced"]
                .map(|key| report.get(key).map(|all| rows(all, &["candidate", "path", "verdict"])))
        });
        assert_eq!(at_once, later, "{keep}");
        assert!(at_once[0].iter().flatten().all(|row| row.ends_with(verdict)), "{at_once:?}");
    }
}

#[test]
fn a_report_names_the_rule_that_chose_each_file() {
    let lab = class(&[
        "ana/sum.sh",
        "ana/main.sh",
        "bob/sum/work.sh",
        "cho/work.sh",
        "dee/main.sh",
        "dee/draft.sh",
        "eve/sum_final.sh",
        "eve/draft.sh",
        "fay/main.sh",
        "fay/old/main.sh",
        "gil/work.sh",
    ]);
    lab.write("class/cho/hello.sh", "echo hello");
    let report = grade(&lab, "class -p sum", 0);
    let rules = ["name", "folder", "input", "main", "words", "main", "only"];
    assert_eq!(rows(&report["submissions"], &["chosen_by"]), rules);
    assert_eq!(list(&report["unplaced"]).len(), 5);
    assert_eq!(report["unplaced"][0]["reason"], "`sum.sh` is graded for sum, by the rule `name`");
}

#[test]
fn programs_that_no_rule_tells_apart_are_listed_with_the_fix() {
    let lab = class(&["ana/first.sh", "ana/src/second.sh", "bob/work.sh"]);
    let report = grade(&lab, "class -p sum", 1);
    assert_eq!(scores(&report), ["bob sum AC 100"]);
    assert_eq!(unplaced(&report), ["class/ana/first.sh", "class/ana/src/second.sh"]);
    assert!(text(&report["unplaced"][0]["reason"]).ends_with("name one of them after the problem"));
    lab.judge("run class/ana -p sum").exits(2).complains("`first.sh`, `src/second.sh`");
}

#[test]
fn modules_that_import_each_other_still_have_a_start() {
    if !have(&["python3"]) {
        return;
    }
    let lab = course();
    let main = "import first\nif __name__ == '__main__': print(first.add(*input().split()))";
    lab.write("class/ana/main.py", main);
    lab.write("class/ana/first.py", "import second\ndef add(a, b): return int(a) + int(b)");
    lab.write("class/ana/second.py", "import main");
    lab.write("class/bob/main.sh", SUM_SH);
    assert_eq!(scores(&grade(&lab, "class -p sum", 0)), ["ana sum AC 100", "bob sum AC 100"]);
    lab.judge("run class/ana -p sum").exits(0);
}

#[test]
fn authors_folders_given_one_by_one_are_not_taken_for_classes() {
    for (files, flags) in [
        (&["ana/hw1.sh", "bob/hw1.sh"][..], "-p sum"),
        (&["ana/week1/sum.sh", "bob/week1/sum.sh"], ""),
        (&["ana/HW1/src/main.sh", "bob/untitled/src/main.sh"], "-p sum"),
        (&["ana/w1/sum.sh", "ana/w2/add-up.sh", "bob/w1/sum.sh", "bob/w2/add-up.sh"], ""),
    ] {
        let lab = class(files);
        let report = grade(&lab, &format!("class/ana class/bob {flags}"), 2);
        assert_eq!(scores(&report), [""; 0], "{files:?}");
        assert!(text(&report["unplaced"][0]["reason"]).contains("grade the folder above"));
        let mut authors =
            rows(&grade(&lab, &format!("class {flags}"), 0)["submissions"], &["author"]);
        authors.dedup();
        assert_eq!(authors, ["ana", "bob"]);
    }
    let lab = course();
    for author in ["ana", "bob"] {
        lab.write(&format!("{author}.zip"), zip(&[("hw/sum.sh", SUM_SH)]));
    }
    assert_eq!(scores(&grade(&lab, "ana.zip bob.zip", 0)), ["ana sum AC 100", "bob sum AC 100"]);
}

#[test]
fn a_person_may_have_a_languages_name() {
    let lab = class(&["secA/ruby/sum.sh", "secA/bob/sum.sh", "cho/bash/sum.sh", "cho/v2/sum.sh"]);
    let report = grade(&lab, "class", 1);
    assert_eq!(unplaced(&report), ["class/secA"]);
    assert_eq!(scores(&report)[..2], ["cho sum AC 100"; 2]);
}

#[test]
fn a_flat_class_with_an_unsigned_file_is_not_one_author() {
    let lab = class(&["sum.sh", "sum_ana.sh", "add-up_bob.sh"]);
    lab.judge("grade class").exits(2).says("several people: `ana`, `bob`");
}

#[test]
fn run_and_grade_choose_the_same_program_of_a_folder() {
    for (folder, right, wrong) in [
        ("sum", "main.sh", "sum_brute.sh"),
        ("sum", "sum.sh", "main.sh"),
        ("ana", "sum_final.sh", "main.sh"),
        ("ana", "main.sh", "old/main.sh"),
    ] {
        let lab = course();
        lab.write(&format!("{folder}/{right}"), SUM_SH);
        lab.write(&format!("{folder}/{wrong}"), NO_SIGNS);
        for command in ["run", "grade"] {
            lab.judge(&format!("{command} {folder} -p sum")).exits(0);
        }
    }
}
