//! One contribution: its author, its score, and fresh cases.

use super::fixtures::{NO_SIGNS, SMALL_ONLY, course, grade, list, of_cases, scores, text};
use crate::support::{Lab, SUM_CASES, SUM_SH};

const MEMORISED: &str =
    "read a b; case $a in 1) echo 3;; -5) echo -4;; 700001) echo 1000003;; *) echo $a x$b;; esac\n";

#[test]
fn shows_the_score_and_the_costs_beside_the_references() {
    let lab = course();
    lab.write("ana/sum.sh", SUM_SH);
    let ran = lab.judge("grade ana/sum.sh").exits(0).says("Accepted").says("score   100");
    for label in ["time ", "memory "] {
        let line = ran.stdout.lines().find(|line| line.starts_with(label)).unwrap();
        assert!(line.contains("reference") && !line.contains("no reference"), "{line}");
    }
    ran.says("submissions/accepted/right.sh");
}

#[test]
fn a_submission_is_a_run_report_with_more_keys() {
    let lab = course();
    let run = lab.report("ana/sum.sh", NO_SIGNS, "");
    let report = grade(&lab, "ana/sum.sh", 1);
    assert_eq!((&report["format"], &report["report"]), (&1.into(), &"grade".into()));
    for key in run.as_object().unwrap().keys() {
        assert!(report["submissions"][0].get(key).is_some(), "{key}");
    }
}

#[test]
fn the_author_is_the_last_name_that_is_not_the_problems() {
    let lab = course();
    for (file, arguments, author) in [
        ("contrib/ana/sum.sh", "contrib/ana/sum.sh", "ana"),
        ("bob/Sum/main.sh", "bob/Sum/", "bob"),
        ("bob/Sum/main.sh", "bob/Sum/main.sh", "bob"),
        ("sum/cho.sh", "sum/cho.sh", "cho"),
        ("dee.sh", "dee.sh --problem sum", "dee"),
        ("eve/main.sh", "eve --problem problems/sum", "eve"),
        ("sum.sh", "sum.sh ./sum.sh", "work"),
    ] {
        lab.write(file, SUM_SH);
        assert_eq!(scores(&grade(&lab, arguments, 0)), [format!("{author} sum AC 100")]);
    }
    lab.write("smu.sh", SUM_SH);
    lab.judge("grade smu.sh").exits(2).complains("smu.sh matches no problem");
}

#[test]
fn the_score_is_the_lowest_pass_rate() {
    let lab = course();
    lab.write("tests/sum.sh", NO_SIGNS);
    lab.write("validators/sum.sh", SMALL_ONLY);
    let report = grade(&lab, "tests/sum.sh validators/sum.sh", 1);
    assert_eq!(scores(&report), ["tests sum WA 66.67", "validators sum WA 0"]);
}

#[test]
fn a_program_that_memorised_the_cases_fails_fresh_ones_without_seeing_them() {
    let lab = course();
    lab.write("ana/sum.sh", MEMORISED);
    grade(&lab, "ana/sum.sh", 0);
    let report = grade(&lab, "ana/sum.sh --fresh 4", 1);
    assert_eq!(scores(&report), ["ana sum WA 0"]);
    assert_eq!(of_cases(&report, "kind")[3..], ["fresh"; 4]);
    assert!(of_cases(&report, "detail").iter().all(|detail| detail.is_null()));
    assert_eq!(of_cases(&report, "message")[3..], ["wrong answer"; 4]);
}

#[test]
fn the_seed_is_random_recorded_and_the_same_for_everyone() {
    let lab = course();
    lab.write("class/ana/sum.sh", MEMORISED);
    lab.write("class/bob/sum.sh", MEMORISED);
    let inputs = |flags: &str| {
        let report = grade(&lab, &format!("class --fresh 3 --reveal --no-reuse {flags}"), 1);
        let details = of_cases(&report, "detail").into_iter().filter(|it| !it.is_null());
        let inputs: Vec<_> = details.map(|it| text(&it["input"]["text"]).to_owned()).collect();
        assert_eq!(inputs[..3], inputs[3..]);
        (report["seed"].as_u64().unwrap(), inputs)
    };
    let first = inputs("");
    assert_eq!(inputs(&format!("--seed {}", first.0)), first);
    assert!((0..3).any(|_| inputs("").1 != first.1));
    assert_eq!(inputs("--seed 9007199254740991").0, (1 << 53) - 1);
    lab.judge("grade class --fresh 3 --seed 9007199254740992").exits(2);
    lab.judge("grade class --fresh 3 --shard 1/2").exits(2).complains("--seed");
}

#[test]
fn fresh_cases_need_a_reference_that_is_right_and_not_the_candidate() {
    let lab = course();
    let reference = "problems/sum/submissions/accepted/right.sh";
    lab.judge(&format!("grade {reference} --fresh 1")).exits(2).complains("no reference");
    lab.write(reference, NO_SIGNS);
    lab.write("ana/sum.sh", SUM_SH);
    lab.judge("grade ana/sum.sh --fresh 1").exits(2).complains("gets WA");
    assert!(list(&grade(&lab, "ana/sum.sh", 0)["problems"])[0]["reference"].is_null());
}

#[test]
fn never_takes_the_problems_that_a_submission_brings() {
    let lab = Lab::new();
    lab.write("ana/problems/sum/problem.toml", format!("title = 'easy'\n{SUM_CASES}"));
    lab.write("ana/sum.sh", SUM_SH);
    lab.judge("run ana/sum.sh").exits(0);
    lab.judge("grade ana/sum.sh").exits(2).complains("no problem in the bundled set");
}

#[test]
fn a_lone_submissions_cases_run_side_by_side() {
    let lab = Lab::with_sum("[limits]\ntime = 20");
    let room = lab.write("room/door", "").with_file_name("").display().to_string();
    let meet = format!("touch {room}$a; until [ $(ls {room} | wc -l) = 4 ]; do sleep 0.05; done");
    lab.write("ana/sum.sh", format!("read a b; {meet}; echo $((a + b))"));
    lab.judge("grade ana/sum.sh -j 3 --no-sandbox").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn stops_where_the_sandbox_cannot_keep_its_promise() {
    use crate::hosts::{Host, Kernel};
    let (lab, host) = (course(), Host::own_user(Kernel::NoLandlock));
    let ran = lab.path("ran");
    lab.write("ana/sum.sh", format!("touch {}; {SUM_SH}", ran.display()));
    host.judge(&lab, "grade ana/sum.sh").exits(2).complains("--no-sandbox");
    assert!(!ran.exists());
    host.judge(&lab, "grade ana/sum.sh --no-sandbox").exits(0).says("unconfined");
    assert!(ran.exists());
}
