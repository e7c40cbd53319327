//! Which cases a group has, and what it gives.

use std::fs;

use serde_json::{Value, json};

use super::fixtures::{SMALL_AND_ALL, SMALL_SH, by_group, graded, sum};
use crate::support::{Lab, SUM_SH, repository};

#[test]
fn a_score_is_the_share_of_the_points_and_the_verdict_stays() {
    let lab = sum(&SMALL_AND_ALL.replace("70", "10"));
    let report = graded(&lab, SMALL_SH, "");
    assert_eq!(by_group(&report), "small 30 AC, all 0 RE");
    assert_eq!([&report["points"], &report["max_points"], &report["score"]], [30.0, 40.0, 75.0]);
    assert_eq!(report["cases"][2]["groups"], json!(["all"]));
    lab.judge("run sum.sh").exits(1).says("30 of 40 points").says("group small  30 of 30");
    assert_eq!(graded(&lab, "echo 3", "")["score"], 0.0);
    assert_eq!(by_group(&graded(&lab, "if", "")), "small 0 CE, all 0 CE");
    assert_eq!(graded(&lab, SUM_SH, "")["score"], 100.0);
    assert_eq!(graded(&Lab::with_sum(""), SUM_SH, "").get("points"), None);
}

#[test]
fn a_run_of_some_cases_has_no_points() {
    let lab = sum(SMALL_AND_ALL);
    lab.write("input", "1 1");
    for flags in ["--tests", "--case large", "--fail-fast -j 1", "--input input"] {
        assert_eq!(lab.report("sum.sh", "echo 0", flags).get("points"), None, "{flags}");
    }
}

#[test]
fn cases_may_share_points_and_groups_may_need_others() {
    let lab = Lab::new();
    let groups = "group = [
        { name = 'a', points = 0 },
        { name = 'b', points = 10, scoring = 'each', needs = 'a' },
        { name = 'c', points = 2.5, needs = ['d'] },
        { name = 'd', points = 1, needs = ['a'] },
    ]\n";
    let case =
        |(n, groups)| format!("[[validator]]\ninput = {n}\noutput = 'ok'\ngroups = {groups}\n");
    let cases = [(1, "'a'"), (2, "'b'"), (3, "'b'"), (4, "['b', 'c']"), (5, "'d'")].map(case);
    lab.problem("sum", &format!("{groups}{}", cases.concat()));
    for (fails, expected) in [
        (1, "a 0 WA, b 0 WA, c 0 WA, d 0 WA"),
        (2, "a 0 AC, b 6.666667 WA, c 2.5 AC, d 1 AC"),
        (5, "a 0 AC, b 10 AC, c 0 WA, d 0 WA"),
    ] {
        let source = format!("read n; [ $n = {fails} ] || echo ok");
        assert_eq!(by_group(&graded(&lab, &source, "")), expected);
    }
}

#[test]
fn a_rule_holds_in_every_round_and_for_every_value() {
    let description = "t: int 1..=3
repeat t {
  n: int 1..=9, s: word 1..=9 of \"a-z\" # a comment
  a[n]: int 0..=99
  repeat 1 { x: int 0..=9 }
  repeat 1 { x: int 0..=9 }
}";
    let inputs = ["1\n2 ab\n1 2\n0\n0", "2\n1 a\n5\n0\n0\n3 abc\n9 8 70\n1\n0", "1\n1 a\n1\n0\n7"];
    for (rule, expected) in [
        ("n <= 2", "0 2"),
        ("3 > n and t == 1", "0 2"),
        ("n >= 2", "0"),
        ("a < 10", "0 2"),
        ("len(s) <= 1", "2"),
        ("sum(n) > 2", "1"),
        ("sum(a) <= 3", "0 2"),
        ("sorted(a) and n * t <= 2^1", "0 2"),
        ("n == 1 or n == 3", "1 2"),
        ("x == 0", "0"),
        ("x < n", "0 1"),
        ("a[0] % 2 == 1 and (t == 2 or n == 2)", "0 1"),
    ] {
        let lab = Lab::new();
        let cases = inputs.map(|it| format!("[[test]]\ninput = {it:?}\noutput = ''\n")).concat();
        lab.problem("p", &format!("input.description = {description:?}\n[[group]]\nname = 'g'\npoints = 1\nrequire = '{rule}'\n{cases}"));
        let report = lab.judge("run -p p --format json -- true").exits(0).json();
        let members = (0..3).filter(|&it| report["cases"][it]["groups"] != Value::Null);
        assert_eq!(Vec::from_iter(members.map(|it| it.to_string())).join(" "), expected, "{rule}");
    }
}

#[test]
fn a_large_input_is_placed_again_when_it_or_the_rule_changes() {
    let lab = Lab::new();
    let problem = |most| {
        format!(
            "input.description = 'repeat 1..=1e5 until end {{ x: int }}'
        group = [{{ name = 'low', points = 1, require = 'x <= {most}' }}]
        test = [{{ input_file = 'in', output = '' }}, {{ input = '0', output = '' }}]"
        )
    };
    for (most, last, is_member) in
        [(5, "5", true), (5, "5", true), (5, "66", false), (99, "66", true)]
    {
        lab.problem("p", &problem(most));
        let input = "1\n".repeat(20_000) + last;
        if fs::read_to_string(lab.path("problems/p/in")).ok().as_ref() != Some(&input) {
            lab.write("problems/p/in", input);
        }
        let report = lab.judge("run -p p --format json -- true").exits(0).json();
        assert_eq!(report["cases"][0]["groups"].is_array(), is_member, "{most} {last}");
    }
}

#[test]
fn mistakes_are_named_with_their_place() {
    for (group, said) in [
        ("name = 'g', points = 1, require = 'a <= 5 and c <= 5'", "no value named `c`"),
        ("name = 'g', points = 1, require = 'a <= 5 and'", "a comparison is missing"),
        ("name = 'g', points = 1, require = '1 <= a <= 5'", "join comparisons"),
        ("name = 'g', points = -1", "points are a number"),
        ("name = 'g'", "has no points"),
        ("name = 'g', points = 1, scoring = 'some'", "each"),
        ("name = 'g', points = 1, needs = 'h'", "no group `h`"),
        ("name = 'g', points = 1 }, { name = 'g', points = 1", "two groups"),
    ] {
        let lab = sum(&format!("group = [{{ {group} }}]"));
        lab.write("sum.sh", SUM_SH);
        lab.judge("run sum.sh").exits(2).complains("problem.toml:4").complains(said);
    }
    let rule = "group = [{ name = 'g', points = 1, require = 'a <= 5' }]\n";
    Lab::with_sum(rule).judge("show sum").exits(2).complains("does not describe its input");
    let listed = format!("{rule}[[test]]\ninput = '1 1'\noutput = 2\ngroups = 'g'");
    sum(&listed).judge("show sum").exits(2).complains("has a rule");
}

#[test]
fn a_group_without_a_case_or_an_invalid_input_is_an_error() {
    for (groups, said) in [
        (
            "group = [{ name = 'g', points = 1, require = 'a == 77' }]".into(),
            "`g` of sum has no case",
        ),
        ("group = [{ name = 'g', points = 1 }]".into(), "`g` of sum has no case"),
        (
            format!("{SMALL_AND_ALL}[[validator]]\nname = 'odd'\ninput = '1 SECRET'\noutput = 1"),
            "does not fit the description of sum",
        ),
    ] {
        let lab = sum(&groups);
        lab.write("sum.sh", SUM_SH);
        for command in ["run sum.sh", "grade sum.sh"] {
            lab.judge(command).exits(2).complains(said).never_says("SECRET").never_says("odd");
        }
        lab.judge("verify").exits(1).says(said);
    }
}

#[test]
fn verify_shows_points_and_holds_partial_solutions_to_theirs() {
    let lab = sum(&format!("{SMALL_AND_ALL}[[validator]]\ninput = '5 5'\noutput = 10"));
    let partial = "problems/sum/submissions/partially_accepted/small.sh";
    lab.write(partial, SMALL_SH);
    lab.judge("verify").exits(0).says("100 of 100 points").says("30 of 100 points: small 30");
    lab.write(partial, "echo 0");
    lab.judge("verify").exits(0).says("warning: partially_accepted/small.sh gets 0 of 100");
    lab.write(partial, SUM_SH);
    lab.judge("verify").exits(1).says("fault: partially_accepted/small.sh gets 100 of 100");
    let lab = sum("");
    lab.write(partial, SUM_SH);
    lab.judge("verify").exits(0).says("no groups");
}

#[test]
fn show_junit_and_gradescope_have_the_groups() {
    let lab = sum(SMALL_AND_ALL);
    lab.judge("show sum").exits(0).says("small  30      a <= 100 and b <= 100");
    let shown = lab.judge("show sum --format json").json();
    assert_eq!(shown["groups"][0]["require"], "a <= 100 and b <= 100");
    lab.write("sum.sh", SMALL_SH);
    lab.judge("run sum.sh --format junit").says("name=\"group small\" value=\"30 of 30\"");
    let results = lab.judge("grade sum.sh --format gradescope").json();
    let tests = results["tests"].as_array().unwrap().iter().filter(|it| it.get("score").is_some());
    let scores = Vec::from_iter(tests.map(|it| json!([it["name"], it["score"], it["max_score"]])));
    assert_eq!(
        scores,
        [json!(["sum: group small", 30.0, 30.0]), json!(["sum: group all", 0.0, 70.0])]
    );
    assert_eq!(results["score"], 30.0);
}

#[test]
fn shards_merge_to_the_same_points_unless_the_points_have_changed() {
    let lab = sum(SMALL_AND_ALL);
    for (author, source) in [("ana", SUM_SH), ("bob", SMALL_SH), ("cho", "echo 3")] {
        lab.write(&format!("class/{author}/sum.sh"), source);
    }
    let grade = |flags: &str| lab.judge(&format!("grade class --fresh 4 --seed 1 {flags}"));
    let points = |report: Value| {
        Vec::from_iter(report["submissions"].as_array().unwrap().iter().map(by_group))
    };
    for shard in 1..=2 {
        grade(&format!("--shard {shard}/2 --format json={shard}.json"));
    }
    let merged = points(lab.judge("merge 1.json 2.json --format json").json());
    assert_eq!(merged, points(grade("--format json").json()));
    assert_eq!(merged[1], "small 30 AC, all 0 RE");

    let file = "problems/sum/problem.toml";
    lab.write(file, lab.read(file).replace("points = 30", "points = 40"));
    grade("--shard 2/2 --format json=2.json");
    lab.judge("merge 1.json 2.json").exits(2).complains("different versions");
}

#[test]
fn the_frozen_problem_with_groups_opens_whole() {
    let (lab, frozen) = (Lab::new(), repository().join("judge/tests/frozen/format-1-groups"));
    lab.write("hw1.sh", "read n; [ $n = 7 ] || echo $n");
    let report = lab.judge(&format!("run hw1.sh --set {frozen:?} --format json")).exits(1).json();
    assert_eq!(by_group(&report), "small 10 AC, listed 6.25 WA, all 0 WA");
}

#[test]
fn verify_faults_a_group_whose_points_the_tests_alone_give() {
    let (lab, file) = (sum(SMALL_AND_ALL), "problems/sum/problem.toml");
    let exposed = lab.read(file);
    lab.judge("verify sum").exits(1).says("`small` has only tests").never_says("`all`");
    for mended in [
        format!("{exposed}[[validator]]\ninput = '5 5'\noutput = 10"),
        exposed.replace("points = 30", "points = 0"),
        exposed.replace("[[validator]]", "[[test]]"),
    ] {
        lab.write(file, mended);
        lab.judge("verify sum").exits(0);
    }
}
