//! Kattis scoring packages, read and written.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fixtures::{SMALL_AND_ALL, SMALL_SH, by_group, sum};
use crate::support::Lab;

const MODERN: &str = "problem_format_version: 2025-09\ntype: scoring\n";

/// The package `p`. Each folder has its settings and a number of cases, whose inputs count from 0.
fn package(metadata: &str, folders: &[(&str, &str, usize)]) -> Lab {
    let (lab, mut numbers) = (Lab::new(), 0..);
    lab.write("p/problem.yaml", metadata);
    lab.write("p/.timelimit", "5");
    let file = if metadata.starts_with(MODERN) { "test_group" } else { "testdata" };
    for (folder, settings, cases) in folders {
        lab.write(&format!("p/data/{folder}/{file}.yaml"), settings);
        for number in numbers.by_ref().take(*cases) {
            lab.write(&format!("p/data/{folder}/{number:02}.in"), format!("{number}\n"));
            lab.write(&format!("p/data/{folder}/{number:02}.ans"), "ok\n");
        }
    }
    lab
}

/// The report on a program that fails the cases whose bits are set.
fn failing(lab: &Lab, problem: &str, bits: u32) -> serde_json::Value {
    lab.report(
        "a.sh",
        format!("read n; [ $(({bits} >> n & 1)) = 1 ] || echo ok"),
        &format!("-p {problem}"),
    )
}

/// In place, imported, and exported again.
#[track_caller]
fn assert_points(lab: &Lab, expected: &[(u32, f64)]) {
    lab.judge("import p --into set").exits(0);
    lab.judge("export set/p --to kattis back").exits(0);
    for problem in ["./p", "set/p", "./back"] {
        for &(bits, points) in expected {
            assert_eq!(failing(lab, problem, bits)["points"], points, "{problem} {bits:b}");
        }
    }
}

#[test]
fn an_olympiad_package_keeps_its_groups() {
    let lab = package(
        "type: scoring",
        &[
            (".", "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100", 0),
            ("sample", "accept_score: 0\ngrader_flags: first_error", 1),
            ("secret", "grader_flags: first_error accept_if_any_accepted", 0),
            ("secret/g1", "on_reject: break\naccept_score: 40\ngrader_flags: min", 2),
            ("secret/g2", "on_reject: break\naccept_score: 60\ngrader_flags: min", 2),
        ],
    );
    assert_points(&lab, &[(0, 100.0), (0b1, 100.0), (0b100, 60.0), (0b1010, 0.0)]);
    assert_eq!(by_group(&failing(&lab, "./p", 0b1000)), "g1 40 AC, g2 0 WA");
    lab.write("p/submissions/partially_accepted/a.sh", "read n; [ $n = 4 ] || echo ok");
    lab.judge("verify ./p").exits(0).says("40 of 100 points: g1 40");
}

#[test]
fn a_modern_package_keeps_its_dependencies_and_aggregation() {
    let lab = package(
        MODERN,
        &[
            ("sample", "", 1),
            ("secret/a", "max_score: 20\nrequire_pass: sample", 1),
            ("secret/b", "max_score: 30\nrequire_pass: [secret/a]", 1),
            ("secret/c", "max_score: 40\nscore_aggregation: sum\nrequire_pass: secret/b", 4),
            ("secret/d", "max_score: 10\nscore_aggregation: min", 2),
        ],
    );
    assert_points(&lab, &[(0, 100.0), (0b1, 10.0), (0b100, 30.0), (0b1000_1000, 80.0)]);
    assert_points(&package(MODERN, &[("secret", "", 4)]), &[(0b10, 75.0)]);
    let whole = [
        ("secret", "score_aggregation: pass-fail\nmax_score: 7", 0),
        ("secret/a", "", 1),
        ("secret/b", "", 1),
    ];
    assert_points(&package(MODERN, &whole), &[(0, 7.0), (0b10, 0.0)]);
}

#[test]
fn a_legacy_checker_gives_scores_within_the_range() {
    let top = (".", "on_reject: continue\ngrader_flags: always_accept", 0);
    let lab = package(
        "type: scoring\nvalidation: custom score",
        &[top, ("secret/a", "range: 0 20", 2), ("secret/b", "range: 0 30\ngrader_flags: min", 2)],
    );
    lab.write(
        "p/output_validators/check.sh",
        "read ok || exit 43; echo $(($(cat $1) + 4)) > $3score.txt; exit 42",
    );
    assert_points(&lab, &[(0, 15.0), (0b1, 11.0), (0b100, 9.0)]);
}

#[test]
fn what_cannot_be_scored_is_refused() {
    let lenient = "on_reject: continue\ngrader_flags: always_accept";
    for (metadata, secret, group, why) in [
        ("type: scoring", "grader_flags: max", "", "the `max` of its groups"),
        ("type: scoring", "", "grader_flags: max", "highest of its cases"),
        ("type: scoring", "", "on_reject: break", "before the first that fails"),
        ("type: scoring", "reject_score: 1", "", "a case that fails"),
        ("type: scoring\ngrading: { objective: min }", "", "", "objective"),
        (MODERN, "max_score: unbounded", "", "`max_score`"),
        (MODERN, "max_score: 10", "max_score: 8", "worth less than its groups"),
        (MODERN, "score_aggregation: min", "max_score: 8", "lowest of its groups"),
        (MODERN, "", "max_score: 8\nrequire_pass: secret/z", "`secret/z`"),
        (MODERN, "", "max_scor: 8", "write `max_score`"),
    ] {
        let lab = package(
            metadata,
            &[
                (".", if metadata == MODERN { "" } else { lenient }, 0),
                ("secret", secret, 0),
                ("secret/a", group, 2),
                ("secret/b", group, 2),
            ],
        );
        lab.judge("show ./p").exits(2).complains(why);
    }
    let nested =
        package(MODERN, &[("secret/a", "max_score: 9", 0), ("secret/a/x", "max_score: 5", 1)]);
    nested.judge("show ./p").exits(2).complains("a group inside a group");
}

#[test]
fn groups_by_rule_are_exported_with_their_cases() {
    let lab = sum(&SMALL_AND_ALL.replace("points = 70", "points = 70\nneeds = 'small'"));
    lab.judge("export sum --to kattis back").exits(0);
    assert_eq!(by_group(&lab.report("a.sh", SMALL_SH, "-p ./back")), "1-small 30 AC, 2-all 0 RE");
    assert!(
        lab.read("back/data/secret/2-all/test_group.yaml")
            .contains("require_pass: [\"secret/1-small\"]")
    );
    let lab = sum(&SMALL_AND_ALL.replace("30", "2.5"));
    lab.judge("export sum --to kattis back").exits(2).complains("no whole number");
}

/// A folder of a legacy package, with all its settings spelled out.
struct Folder {
    path: &'static str,
    continues: bool,
    flags: [&'static str; 2],
    accept_score: u32,
    cases: std::ops::Range<u32>,
    folders: Vec<Folder>,
}

impl Folder {
    fn random(
        rng: &mut ChaCha8Rng,
        path: &'static str,
        cases: std::ops::Range<u32>,
        folders: Vec<Self>,
    ) -> Self {
        let modes: &[_] =
            if folders.is_empty() { &["sum", "min", "min", "avg", "max"] } else { &["sum"] };
        let verdicts = ["worst_error", "always_accept", "accept_if_any_accepted"];
        let flags = [modes, &verdicts].map(|it| *it.choose(rng).unwrap());
        Self {
            path,
            continues: rng.random_ratio(2, 3),
            flags,
            accept_score: rng.random_range(0..4) * 6,
            cases,
            folders,
        }
    }

    fn settings(&self) -> Vec<(&str, String, usize)> {
        let (policy, flags) =
            (if self.continues { "continue" } else { "break" }, self.flags.join(" "));
        let own = format!(
            "on_reject: {policy}\ngrader_flags: {flags}\naccept_score: {}",
            self.accept_score
        );
        [(self.path, own, self.cases.len())]
            .into_iter()
            .chain(self.folders.iter().flat_map(Self::settings))
            .collect()
    }

    /// Whether it is accepted, and its score, as the format's default grader has them.
    fn grade(&self, bits: u32) -> (bool, f64) {
        let cases = self
            .cases
            .clone()
            .map(|case| bits >> case & 1 == 0)
            .map(|ok| (ok, f64::from(self.accept_score * u32::from(ok))));
        let mut results: Vec<_> =
            cases.chain(self.folders.iter().map(|it| it.grade(bits))).collect();
        if let Some(first) = results.iter().position(|it| !it.0).filter(|_| !self.continues) {
            results.truncate(first + 1);
        }
        let scores = results.iter().map(|it| it.1);
        let score = match self.flags[0] {
            "sum" => scores.sum(),
            "avg" => scores.sum::<f64>() / results.len() as f64,
            "min" => scores.fold(f64::MAX, f64::min),
            _ => scores.fold(0.0, f64::max),
        };
        let is_accepted = match self.flags[1] {
            "always_accept" => true,
            "worst_error" => results.iter().all(|it| it.0),
            _ => results.iter().any(|it| it.0),
        };
        (is_accepted, score)
    }
}

#[test]
fn a_random_legacy_package_is_scored_as_its_grader_would_or_refused() {
    let (rng, mut scored) = (&mut ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..100 {
        let [sample, a, b] = [("sample", 0..1), ("secret/a", 1..3), ("secret/b", 3..5)]
            .map(|(path, cases)| Folder::random(rng, path, cases, Vec::new()));
        let secret = Folder::random(rng, "secret", 0..0, vec![a, b]);
        let top = Folder::random(rng, ".", 0..0, vec![sample, secret]);
        let settings = top.settings();
        let lab = package(
            "type: scoring",
            &Vec::from_iter(settings.iter().map(|it| (it.0, it.1.as_str(), it.2))),
        )
        .sharing_builds();
        let shown = lab.judge("show ./p");
        if shown.code != Some(0) {
            shown.complains("cannot be scored");
            continue;
        }
        scored += 1;
        for bits in [0; 5].map(|_| rng.random_range(0..32) & rng.random_range(0..32)) {
            let (is_accepted, score) = top.grade(bits);
            let expected = if is_accepted { score } else { 0.0 };
            assert_eq!(failing(&lab, "./p", bits)["points"], expected, "{bits:b} {settings:#?}");
        }
    }
    assert!(scored >= 40, "only {scored} were scored");
}
