//! Cases that come with rules which the judge does not read are never judged by the defaults.

use super::package::*;
use crate::support::{Lab, SUM_SH, assert_verdict};

/// `pkg/tests/` has one pair, and `pkg/sol.sh` passes it.
fn pairs() -> Lab {
    let lab = Lab::new();
    lab.write("pkg/tests/01", "1 2\n");
    lab.write("pkg/tests/01.a", "3\n");
    lab.write("pkg/sol.sh", SUM_SH);
    lab
}

#[track_caller]
fn assert_refused(lab: &Lab, why: &str) {
    for command in
        ["run pkg/sol.sh", "run pkg/sol.sh -p ./pkg", "run pkg/sol.sh -p pkg/tests", "import pkg"]
    {
        lab.judge(command).exits(2).complains(why);
    }
    assert!(!lab.path("problems").exists());
}

#[test]
fn a_problem_xml_that_cannot_be_followed_is_refused_however_it_is_reached() {
    let lab = pairs();
    lab.judge("run pkg/sol.sh").exits(0);
    lab.write("pkg/problem.xml", "<problem/>");
    lab.write("pkg/check.cpp", "");
    assert_refused(&lab, "Polygon");
    lab.judge("show ./pkg").exits(2).never_says("1 2");
    lab.judge("grade pkg/sol.sh -p ./pkg").exits(2).complains("Polygon");

    for top in ["", "pkg/"] {
        let names = ["problem.xml", "tests/01", "tests/01.a"].map(|name| format!("{top}{name}"));
        write_zip(&lab, "full.zip", &names.each_ref().map(|name| (name.as_str(), "<a/>")));
        lab.judge("import full.zip").exits(2).complains(&format!("full.zip/{top}problem.xml"));
    }
}

#[test]
fn other_tools_settings_are_refused_beside_or_among_the_cases() {
    for (file, content, tool) in [
        ("task.yaml", "", "CMS"),
        ("init.yml", "", "DMOJ"),
        ("problem.conf", "", "UOJ"),
        ("subtasks.json", "", "TPS"),
        ("config.yaml", "time: 1s\n", "Hydro"),
        ("config.yml", "title: x\ntime_limit: 500\n", "Hydro or SIO2"),
        ("data.yml", "specialJudge:\n", "SYZOJ"),
        ("domjudge-problem.ini", "timelimit = 1\n", "DOMjudge"),
        (".timelimit", "1\n", "DOMjudge"),
        ("testdata.yaml", "", "Kattis"),
    ] {
        for folder in ["pkg", "pkg/tests"] {
            let lab = pairs();
            lab.write(&format!("{folder}/{file}"), content);
            assert_refused(&lab, &format!("{file} holds settings of {tool}"));
        }
    }
}

#[test]
fn a_project_s_own_settings_are_no_obstacle() {
    let lab = pairs();
    lab.write("pkg/config.yaml", "theme: dark\n");
    lab.write("pkg/check.txt", "");
    lab.judge("run pkg/sol.sh").exits(0);
}

#[test]
fn a_part_of_a_package_is_not_judged_alone() {
    let lab = package("validator_flags: float_tolerance 1");
    add_case(&lab, "secret/group/1", "1 2\n", "3\n");
    for part in ["sample", "secret/group"] {
        let ran = lab.judge(&format!("show sum/data/{part}")).exits(2);
        ran.complains("problem.yaml holds settings of Kattis").complains("give the whole package");
    }
    lab.write("dmoj/init.yml", "archive: cases.zip\n");
    write_zip(&lab, "dmoj/cases.zip", &[("1.in", ""), ("1.out", "")]);
    lab.judge("show dmoj/cases.zip").exits(2).complains("DMOJ");

    let lab = Lab::with_sum("");
    lab.write("problems/sum/data/1.in", "");
    lab.write("problems/sum/data/1.out", "");
    lab.judge("show problems/sum/data").exits(2).complains("problem.toml holds settings");
}

#[test]
fn a_checker_beside_the_cases_must_be_named() {
    for file in ["pkg/checker.sh", "pkg/tests/chk.sh", "pkg/check.sh"] {
        let lab = pairs();
        lab.write(file, "exit 43");
        assert_refused(&lab, &format!("{file} may be the checker"));
        assert_verdict(&lab.report("pkg/sol.sh", SUM_SH, &format!("--checker {file}")), "WA");
    }
    let lab = package("");
    std::fs::remove_file(lab.path("sum/problem.yaml")).unwrap();
    lab.write("sum/scorer.cpp", "");
    lab.judge("import sum").exits(2).complains("scorer.cpp may be the checker");
}

#[test]
fn an_interactor_beside_the_cases_is_refused() {
    let lab = pairs();
    lab.write("pkg/interactor.cpp", "");
    assert_refused(&lab, "interactor.cpp may be its interactor");
}

#[test]
fn domjudge_keys_that_decide_verdicts_are_refused() {
    for key in ["special_compare", "special_run", "special_compare_args", "memlimit"] {
        let lab = package("");
        lab.write("sum/domjudge-problem.ini", format!("color = red\n{key} = 'x'\n"));
        let ran = lab.judge("show ./sum").exits(2);
        ran.complains(&format!("`{key}` is not read")).complains("domjudge-problem.ini:2");
        lab.write("sum/domjudge-problem.ini", format!("color = red\n{key} = ''\n"));
        assert_eq!(both_ways(&lab, SUM_SH), "AC AC");
    }
}

#[test]
fn a_package_s_own_validator_replaces_that_of_a_domjudge_server() {
    let lab = package("validation: custom");
    lab.write("sum/output_validators/check.sh", "exit 43");
    lab.write("sum/domjudge-problem.ini", "special_compare='sum_cmp'\n");
    assert_eq!(both_ways(&lab, SUM_SH), "WA WA");
}

#[test]
fn a_grader_counts_only_where_it_is_used() {
    let lab = package("");
    lab.write("sum/graders/grade.py", "");
    lab.judge("import sum").exits(0).says("left out: `graders`");
    assert_eq!(both_ways(&lab, SUM_SH), "AC AC");
    lab.write("sum/data/secret/testdata.yaml", "grading: custom");
    lab.judge("show ./sum").exits(2).complains("a grader of its own");
}

#[test]
fn an_answer_without_its_input_is_named_on_every_use() {
    let lab = package("");
    lab.write("sum/data/secret/lost.ans", "1\n");
    for name in ["1.in", "1.out", "2.out", "a.out", "output.txt"] {
        lab.write(&format!("loose/{name}"), "1\n");
    }
    for _ in 0..2 {
        lab.judge("show ./sum").exits(0).complains("for want of an input: `data/secret/lost.ans`");
        lab.judge("show ./loose").exits(0).complains("for want of an input: `./loose/2.out`\n");
    }
}

#[test]
fn settings_that_are_cut_or_have_no_effect_are_named() {
    let lab = package("limits: {validation_time: 7200}");
    lab.write("sum/data/secret/testdata.yaml", "weight: 3");
    let ran = lab.judge("import sum").exits(0);
    ran.says("`validation_time` is cut from 7200 seconds to an hour")
        .says("no effect here, in data/secret/testdata.yaml: `weight`");
    lab.write("sum/data/secret/test_group.yaml", "");
    lab.judge("show ./sum").exits(2).complains("it has both").complains("keep one of them");
}

#[test]
fn arguments_are_passed_as_they_were_written() {
    let arguments = "010 1e18 0x1F 1.50 +7 1_000 True yes 1e999 .inf";
    let list = arguments.replace(' ', ", ");
    let lab = package(&format!("{MODERN}name: 007"));
    lab.write("sum/data/sample/test_group.yaml", format!("output_validator_args: [{list}]"));
    lab.write("sum/data/secret/test_group.yaml", "output_validator_args: 010");
    lab.write(
        "sum/output_validator/check.sh",
        "shift 3; [ \"$(cat)\" = \"$*\" ] && exit 42; exit 43",
    );
    assert_eq!(both_ways(&lab, &format!("echo {arguments}")), "AC WA");
    assert_eq!(both_ways(&lab, "echo 010"), "WA AC");
    assert_eq!(lab.judge("show ./sum --format json").json()["title"], "007");

    lab.write("sum/data/secret/test_group.yaml", "output_validator_args: [99999999999999999999]");
    lab.judge("show ./sum").exits(2).complains("secret/test_group.yaml").complains("at line 1");
}
