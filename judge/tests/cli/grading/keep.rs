//! `--keep`, and what else a teacher is told about a class.

use serde_json::{Value, json};

use super::fixtures::{NO_SIGNS, course, grade, list, scores};
use super::saved::{ana_and_bob, report, saved, work};
use crate::support::SUM_SH;

fn attempt(points: f64, attempt: Option<usize>) -> Value {
    work("ana", "rooms", points, json!({ "attempt": attempt, "duplicate": true }))
}

#[test]
fn one_counts_and_a_saved_report_can_choose_again() {
    let lab = saved(&[attempt(10.0, Some(1)), attempt(100.0, Some(2)), attempt(50.0, Some(3))]);
    lab.judge("merge r.json").exits(1).says("--keep best");
    lab.judge("merge r.json --keep best --format json=best.json").exits(0).says("2 set aside");
    let best = lab.judge("merge best.json --format json").exits(0).json();
    assert_eq!(scores(&best), ["ana rooms AC 100"]);
    assert_eq!((&best["keep"], list(&best["set_aside"]).len()), (&json!("best"), 2));
    let latest = lab.judge("merge best.json --keep latest --format json").exits(1).json();
    assert_eq!(scores(&latest), ["ana rooms WA 50"]);
    let lowest = lab.judge("merge best.json --keep lowest --format json").json();
    assert_eq!(lowest, lab.judge("merge r.json --keep lowest --format json").json());
    assert_eq!(lowest["gradebook"]["rows"][0]["total"]["points"], 10.0);
}

#[test]
fn an_unknown_order_or_score_is_not_guessed() {
    for order in [None, Some(1)] {
        let lab = saved(&[attempt(10.0, order), attempt(100.0, Some(1))]);
        lab.judge("merge r.json --keep latest").exits(1).says("do not tell which is the latest");
        let ran = lab.judge("merge r.json --keep latest --format gradebook");
        ran.says(r#""ana","",0,"","""#).complains("ana: rooms");
    }
    let unjudged = work("ana", "rooms", 0.0, json!({ "verdict": "JE" }));
    saved(&[attempt(50.0, None), unjudged.clone()]).judge("merge r.json --keep best").exits(2);
    saved(&[attempt(100.0, None), unjudged]).judge("merge r.json --keep best").exits(0);
}

#[test]
fn shards_choose_as_a_whole_grading_does() {
    let lab = course();
    for (folder, source) in [("v1", NO_SIGNS), ("v2", SUM_SH), ("v3", "echo 0\n")] {
        lab.write(&format!("class/ana/{folder}/sum.sh"), source);
    }
    lab.write("class/bob/sum.sh", SUM_SH);
    let whole = grade(&lab, "class --keep best", 0);
    assert_eq!(scores(&whole), ["ana sum AC 100", "bob sum AC 100"]);
    assert_eq!(whole["identical"][0]["authors"], json!(["ana", "bob"]));
    for index in [1, 2] {
        lab.judge(&format!("grade class --keep best --shard {index}/2 --format json={index}.json"));
    }
    let merged = lab.judge("merge 1.json 2.json --format json").exits(0).json();
    let aside = |report: &Value| scores(&json!({ "submissions": report["set_aside"] }));
    assert_eq!((scores(&merged), aside(&merged)), (scores(&whole), aside(&whole)));
    assert_eq!(merged["identical"], whole["identical"]);
    lab.judge("grade class --shard 2/2 --format json=2.json");
    lab.judge("merge 1.json 2.json").exits(2).complains("different values of --keep");
    lab.judge("merge 1.json 2.json --keep best").exits(0);
}

#[test]
fn identical_programs_are_shown_to_the_teacher_alone() {
    let same = |author, problem| work(author, problem, 1.0, json!({ "source_digest": "d" }));
    let lab = saved(&[same("ana", "rooms"), same("bob", "rooms"), same("cho", "knight")]);
    lab.judge("merge r.json --feedback out").says("Identical programs\n  rooms: ana = bob\n\n");
    lab.judge("merge r.json --format markdown").says("ana = bob");
    assert!(
        !lab.read("out/ana.txt").contains("bob") && !lab.read("out/ana.txt").contains("dentical")
    );
}

#[test]
fn a_disputed_case_comes_first() {
    let lab = saved(&[]);
    let mut disputed = report(&[work("ana", "knight", 0.0, Value::Null)]);
    disputed["problems"][0]["disputed"] = json!(["corner"]);
    lab.write("r.json", disputed.to_string());
    let ran = lab.judge(
        "merge r.json --reveal --format human=out.txt --format markdown=out.md --format csv",
    );
    ran.complains("`judge verify knight`");
    assert!(lab.read("out.txt").starts_with("warning: the reference of knight fails `corner`"));
    assert!(lab.read("out.md").contains("judge verify knight"));
}

#[test]
fn points_are_shown_out_of_the_maximum_and_by_group() {
    let lab = ana_and_bob();
    lab.judge("merge r.json").says("ruizana    WA  30/60  AC  100\n").says("mean 45/60 points");
    lab.judge("merge r.json --format markdown").says("| 60/60 |").says("| small 60 of 60, late |");
    lab.judge("merge r.json --format github")
        .says("30 of 60 points::")
        .says("WA   small  30 of 60");
    saved(&[work("ana", "knight", 30.0, Value::Null)]).judge("merge r.json").says("group small");
}

#[test]
fn a_later_upload_under_another_name_is_chosen_from_too() {
    let lab = crate::support::Lab::with_sum("");
    lab.write("class/bob_12_902_sum.sh", "echo 0");
    lab.write("class/bob_12_903_sum_final.sh", crate::support::SUM_SH);
    for keep in ["best", "latest"] {
        let report = lab.judge(&format!("grade class --keep {keep} --format json")).exits(0).json();
        assert_eq!(report["set_aside"][0]["candidate"], "class/bob_12_902_sum.sh");
    }
}
