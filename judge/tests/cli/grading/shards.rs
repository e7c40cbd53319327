//! `--shard`, `judge merge`, and the ways to run them that the docs give.

use std::fs;

use serde_json::Value;

use super::fixtures::{SECRETS, grade, list, mixed_class, of_cases, scores, unplaced};
use crate::support::{JUDGE, Lab, Ran, SUM_CASES, SUM_SH, eventually, have, repository};

const FRESH: &str = "--fresh 2 --seed 3";

fn shard(lab: &Lab, shard: &str, arguments: &str, file: &str) {
    let ran = lab.judge(&format!("grade {arguments} --shard {shard} --format json={file}"));
    assert!(matches!(ran.code, Some(0 | 1)), "{ran:?}");
}

#[track_caller]
fn assert_same(merged: &Value, whole: &Value) {
    assert_eq!(scores(merged), scores(whole));
    assert_eq!(of_cases(merged, "verdict"), of_cases(whole, "verdict"));
    assert_eq!(unplaced(merged), unplaced(whole));
    for key in ["report", "seed", "fresh", "shard", "roster", "sandbox"] {
        assert_eq!(merged[key], whole[key], "{key}");
    }
}

fn saved(lab: &Lab, file: &str) -> Value {
    serde_json::from_str(&lab.read(file)).unwrap()
}

#[test]
fn shards_from_different_machines_merge_into_the_whole() {
    let lab = mixed_class();
    let whole = grade(&lab, &format!("class {FRESH}"), 1);
    for index in 1..=3 {
        let machine = mixed_class();
        let file = lab.path(&format!("{index}.json")).display().to_string();
        shard(&machine, &format!("{index}/3"), &format!("class {FRESH}"), &file);
        assert_eq!(scores(&saved(&lab, &file)).len(), 2);
    }
    assert_same(&lab.judge("merge 3.json 1.json 2.json --format json").exits(1).json(), &whole);
}

#[test]
fn a_shard_may_be_empty() {
    let lab = mixed_class();
    for index in 1..=3 {
        lab.judge(&format!("grade class/ana --shard {index}/3 --format json={index}.json"))
            .exits(0);
    }
    lab.judge("merge 1.json 2.json 3.json").exits(0).says("2 of 2 submissions accepted");
    for bad in ["0/3", "4/3", "1", "1/0", "a/b"] {
        lab.judge(&format!("grade class --shard {bad}")).exits(2).complains("I from 1 to N");
    }
}

#[test]
fn refuses_shards_that_are_not_one_grading() {
    let lab = mixed_class();
    shard(&lab, "1/2", &format!("class {FRESH}"), "1.json");
    lab.judge("merge 1.json").exits(2).complains("shard 2/2 is missing");
    lab.judge("merge 1.json ./1.json").exits(2).complains("shard 1/2 is repeated");
    let refused = |part: &str, arguments: &str, why: &str| {
        shard(&lab, part, arguments, "2.json");
        assert_eq!(lab.judge("merge 1.json 2.json").exits(2).complains(why).stdout, "");
    };
    refused("2/3", &format!("class {FRESH}"), "numbers of shards");
    refused("2/2", "class --fresh 2 --seed 4", "seeds: 3 and 4");
    refused("2/2", "class", "fresh cases");
    refused("2/2", &format!("class {FRESH} --time-factor 2"), "time factors");
    refused("2/2", &format!("class {FRESH} --problem sum"), "different problems");
    lab.write("class/eve/sum.sh", SUM_SH);
    refused("2/2", &format!("class {FRESH}"), "different submissions");
    lab.problem("sum", &format!("[input]\ndescription = 'a, b: int 0..=9'\n{SUM_CASES}"));
    refused("2/2", &format!("class {FRESH}"), "versions of the problem sum");
}

#[test]
fn opens_a_report_however_it_was_saved_and_names_a_file_that_is_none() {
    let lab = mixed_class();
    let json = lab.judge("grade class --format json").stdout;
    let windows = format!("\u{feff}{}", json.replace('\n', "\r\n"));
    lab.write("utf16.json", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(lab.judge("merge utf16.json --format json").exits(1).stdout, json);

    let mut edited: Value = serde_json::from_str(&json).unwrap();
    edited["submissions"].as_array_mut().unwrap().pop();
    for (content, why) in [
        (json[..json.len() / 2].to_owned(), "bad.json is not a whole grade report"),
        (String::new(), "bad.json is not a whole grade report"),
        ("[".repeat(100_000), "bad.json is not a whole grade report"),
        (json.replacen("\"format\": 1", "\"format\": 2", 1), "upgrade judge"),
        (lab.judge("run class/ana/sum.sh --format json").stdout, "a `run` report"),
        (json.replacen("\"problem\": \"sum", "\"problem\": \"other", 1), "`other` is not among"),
        (edited.to_string(), "the class had 6"),
    ] {
        lab.write("bad.json", content);
        lab.judge("merge bad.json").exits(2).complains(why);
    }
}

#[test]
fn merge_shows_a_validators_data_only_if_it_is_asked_to_as_well() {
    let lab = mixed_class();
    shard(&lab, "1/1", "class --reveal", "1.json");
    lab.judge("merge 1.json --format json").never_says(SECRETS[0]);
    lab.judge("merge 1.json --format json --reveal").says(SECRETS[0]);
}

/// The file was written by the first release, and is never to be changed.
#[test]
fn a_format_1_report_opens_whole() {
    fn assert_holds(now: &Value, then: &Value, place: &str) {
        match then {
            Value::Object(keys) => {
                keys.iter().for_each(|(key, it)| assert_holds(&now[key], it, key))
            }
            Value::Array(items) => {
                assert_eq!(list(now).len(), items.len(), "{place}");
                list(now).iter().zip(items).for_each(|(now, then)| assert_holds(now, then, place));
            }
            _ => assert_eq!(now, then, "{place}"),
        }
    }
    let lab = Lab::new();
    let frozen = repository().join("judge/tests/frozen/grade-report-1.json");
    fs::copy(frozen, lab.path("old.json")).unwrap();
    let files = ["json", "csv", "junit", "markdown", "html", "github"]
        .map(|it| format!("--format {it}={it}"));
    let ran = lab.judge(&format!("merge old.json --reveal -v --feedback out {}", files.join(" ")));
    ran.exits(2).says("1 - -4").says("syntax error").says("class/cho/notes.pdf").says(SECRETS[2]);
    assert_holds(&saved(&lab, "json"), &saved(&lab, "old.json"), "the top");

    let frozen = repository().join("judge/tests/frozen/grade-report-1-points.json");
    fs::copy(frozen, lab.path("points.json")).unwrap();
    lab.judge(&format!("merge points.json --reveal {}", files.join(" "))).exits(1).says("0/100");
    assert_holds(&saved(&lab, "json"), &saved(&lab, "points.json"), "the top");

    let frozen = repository().join("judge/tests/frozen/grade-report-1-outranked.json");
    fs::copy(frozen, lab.path("outranked.json")).unwrap();
    lab.judge(&format!("merge outranked.json --reveal {}", files.join(" ")))
        .exits(1)
        .says("sum_final.sh");
    assert_holds(&saved(&lab, "json"), &saved(&lab, "outranked.json"), "the top");
    lab.judge("merge outranked.json --keep best").exits(0);

    let frozen = repository().join("judge/tests/frozen/grade-report-1-standings.json");
    fs::copy(frozen, lab.path("standings.json")).unwrap();
    lab.judge(&format!("merge standings.json {}", files.join(" "))).exits(1).says("Needs a person");
    assert_holds(&saved(&lab, "json"), &saved(&lab, "standings.json"), "the top");

    let frozen = repository().join("judge/tests/frozen/grade-report-1-functions.json");
    fs::copy(frozen, lab.path("functions.json")).unwrap();
    lab.judge(&format!("merge functions.json -v {}", files.join(" "))).exits(2).says("n = 3");
    assert_holds(&saved(&lab, "json"), &saved(&lab, "functions.json"), "the top");
}

#[test]
fn a_saved_near_miss_is_still_named_when_its_data_is_hidden() {
    let lab = Lab::new();
    let frozen = repository().join("judge/tests/frozen/grade-report-1-near-miss.json");
    let mut report: Value = serde_json::from_slice(&fs::read(frozen).unwrap()).unwrap();
    lab.write("with-key.json", report.to_string());
    let detail = report["submissions"][0]["cases"][0]["detail"].as_object_mut().unwrap();
    assert_eq!(detail.remove("near_miss").unwrap(), "letter_case");
    lab.write("without-key.json", report.to_string());
    for file in ["with-key.json", "without-key.json"] {
        let ran = lab.judge(&format!("merge {file} --format json")).exits(1).never_says("Hush");
        assert_eq!(ran.json()["submissions"][0]["cases"][0]["message"], "only letter case differs");
    }
}

#[test]
fn the_documented_gnu_parallel_commands_work() {
    if !have(&["parallel"]) {
        return;
    }
    let lab = mixed_class();
    let page = fs::read_to_string(repository().join("docs/clusters.md")).unwrap();
    let block = page.split("```").find(|block| block.starts_with("sh\nparallel")).unwrap();
    // `:` is this machine, reached without ssh.
    lab.write("hosts.txt", "1/:\n");
    let binaries = std::path::Path::new(JUDGE).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut shell = lab.program("bash");
    shell.args(["-c", &block[3..]]).env("PATH", path).env("PARALLEL_HOME", lab.path("../tmp"));
    Ran::from(shell.output().unwrap()).exits(1);
    assert_same(&saved(&lab, "grades.json"), &grade(&lab, "class --fresh 20 --seed 7", 1));
}

#[test]
#[ignore = "needs a running Slurm; .ci/grading starts one"]
fn three_shards_on_slurm_merge_into_the_whole() {
    let lab = mixed_class();
    let mut script = lab.program(repository().join("cluster/slurm-grade"));
    script
        .args(["3", "the results", "class", "--fresh", "5"])
        .env("JUDGE", JUDGE)
        .env("CORES", "1");
    let job = Ran::from(script.output().unwrap()).exits(0).stdout;
    eventually("the merge job has ended", || {
        let mut queue = lab.program("squeue");
        queue.args(["--noheader", "--jobs", job.trim()]).output().unwrap().stdout.is_empty()
    });
    assert!(lab.read("the results/merge.log").contains("2 of 6 submissions accepted"));
    let merged = saved(&lab, "the results/grades.json");
    assert_same(
        &merged,
        &grade(&lab, &format!("class --fresh 5 --no-reuse --seed {}", merged["seed"]), 1),
    );
    assert!(lab.read("the results/feedback/bob.txt").contains("negative"));
    Ran::from(script.output().unwrap()).exits(2).complains("earlier run");
}
