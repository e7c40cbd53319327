use serde_json::Value;

use super::fixtures::{SUM_INPUT, sum, total, total_with};
use crate::support::{JUDGE, Lab, Ran, SUM_SH, first_case_only, have, repository};

fn stress(lab: &Lab, source: &str, flags: &str, code: i32) -> Value {
    lab.write("total.sh", source);
    lab.judge(&format!("stress total.sh --format json --seed 1 --runs 60 {flags}"))
        .exits(code)
        .json()
}

#[test]
fn the_smallest_input_is_the_same_at_any_number_of_jobs() {
    let (lab, slip) = (total(""), total_with("[ $x -gt 6 ] && [ $s -gt 0 ] && x=6"));
    let report = stress(&lab, &slip, "-j 1", 1);
    let found = &report["counterexample"];
    assert_eq!(
        [&found["verdict"], &found["input"], &found["expected"], &found["actual"]],
        ["WA", "2\n1\n7\n", "8\n", "7\n"]
    );
    assert_eq!(report, stress(&lab, &slip, "-j 5", 1));
}

#[test]
fn crashes_and_endless_loops_are_shrunk_too() {
    let lab = total("[limits]\ntime = '400ms'");
    for (slip, verdict) in
        [("[ $x -ge 2 ] && exit 3", "RE"), ("while [ $x -ge 2 ]; do :; done", "TLE")]
    {
        let found = &stress(&lab, &total_with(slip), "", 1)["counterexample"];
        assert_eq!([&found["verdict"], &found["input"]], [verdict, "1\n2\n"]);
    }
}

#[test]
fn a_fault_that_needs_the_largest_input_is_found() {
    let report = stress(&total(""), &total_with("[ $n = 500 ] && s=1"), "", 1);
    assert_eq!(report["counterexample"]["input"], format!("500\n{}", "0\n".repeat(500)));
}

#[test]
fn a_right_solver_is_never_accused() {
    let lab = total("");
    let report = stress(&lab, &total_with(":"), "", 0);
    assert_eq!((&report["counterexample"], &report["runs"]), (&Value::Null, &60.into()));
    // Slower than the short limit for tiny inputs, but within the real one.
    stress(&lab, &total_with("[ $n$x = 10 ] && sleep 1.2"), "", 0);
}

#[test]
fn a_failing_reference_is_a_judge_error() {
    let lab = total("");
    for (slip, why) in [
        ("[ $x = 0 ] && exit 3", "exited with code 3"),
        ("[ $x = 0 ] && x=$RANDOM$RANDOM", "another answer each time"),
    ] {
        lab.write("problems/total/total.sh", total_with(slip));
        let found = &stress(&lab, &total_with(":"), "", 2)["counterexample"];
        assert_eq!(found["verdict"], "JE");
        assert!(found["message"].as_str().unwrap().contains(why), "{found}");
    }
}

#[test]
fn only_inputs_that_the_validator_accepts_count() {
    let lab = total("validator = 'even.sh'");
    lab.write("problems/total/even.sh", "read n; [ $((n % 2)) = 0 ]");
    stress(&lab, &total_with("[ $((n % 2)) = 1 ] && exit 1"), "", 0);
    assert_eq!(stress(&lab, "echo no", "", 1)["counterexample"]["input"], "2\n0\n0\n");
    lab.write("problems/total/even.sh", "echo never; exit 1");
    lab.judge("stress total.sh").exits(2).complains("none of 100 random inputs").complains("never");
}

#[test]
fn a_generator_makes_the_inputs_and_the_description_shrinks_them() {
    let lab = total("generator = 'make.sh'");
    lab.write("problems/total/make.sh", "echo 3; echo $(($1 % 9)); echo 777; echo $(($2 % 9))");
    let found = &stress(&lab, &total_with("[ $x = 777 ] && x=0"), "", 1)["counterexample"];
    assert_eq!(found["input"], "1\n777\n");
    lab.write("problems/total/make.sh", "echo 0");
    lab.judge("stress total.sh")
        .exits(2)
        .complains("printed an input that does not fit the description");
}

#[test]
fn the_printed_commands_work() {
    for slip in ["[ $x = 2 ] && x=3", "[ $n -gt 99 ] && x=3"] {
        let lab = total("");
        lab.write("my total.sh", total_with(slip));
        let ran = lab
            .judge("stress 'my total.sh' --problem total --seed 1 --runs 30")
            .exits(1)
            .says("Found a failing input");
        let run = |label: &str| {
            let command =
                ran.stdout.lines().find_map(|line| line.trim().strip_prefix(label)).unwrap();
            Ran::from(
                lab.program("bash")
                    .args(["-c", &format!("judge() {{ \"$0\" \"$@\"; }}; {command}"), JUDGE])
                    .output()
                    .unwrap(),
            )
        };
        run("rerun:").exits(1).says("WA");
        run("add:").exits(0);
        lab.judge("run 'my total.sh' --problem total").exits(1).says("stress-");
    }
}

#[test]
fn what_is_missing_is_named() {
    for (settings, candidate, complaint) in [
        ("", "sum.sh", "does not describe its input"),
        ("[input]\ndescription = 'a, b: int'", "sum.sh", "`a` has no bounds"),
    ] {
        let lab = sum(settings);
        lab.write("sum.sh", SUM_SH);
        lab.judge(&format!("stress {candidate}")).exits(2).complains(complaint);
    }
    if have(&["python3"]) {
        let lab = sum(SUM_INPUT);
        lab.write("sum.py", "print(");
        lab.judge("stress sum.py").exits(1).says("Did not compile").says("SyntaxError");
    }
}

#[test]
fn slips_in_the_problem_set_shrink_to_a_few_values() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    for (slug, right, slip, most_values) in [
        ("friends-pairing", "two_terms", "sum_not_reduced", 2),
        ("knight", "breadth_first", "endless_board", 6),
        ("lost-child", "breadth_first", "negative_index", 10),
        ("magic-grid", "backwards", "best_total", 12),
        ("maze-exit", "visited_set", "rows_and_columns_swapped", 5),
        ("meeting-point", "sorted_medians", "mean_for_median", 12),
        ("rooms", "breadth_first", "every_key_exists", 8),
    ] {
        // A copy with one case, as checking the reference against them all takes long.
        let read = |file: &str| {
            std::fs::read_to_string(repository().join("problems").join(slug).join(file))
        };
        lab.write(
            &format!("problems/{slug}/problem.toml"),
            first_case_only(&read("problem.toml").unwrap()),
        );
        for file in ["validate.py", &format!("submissions/accepted/{right}.py")] {
            if let Ok(source) = read(file) {
                lab.write(&format!("problems/{slug}/{file}"), source);
            }
        }
        lab.write(
            &format!("{slug}.py"),
            read(&format!("submissions/wrong_answer/{slip}.py")).unwrap(),
        );
        let report = lab
            .judge(&format!("stress {slug}.py --seed 1 --time-factor 5 --format json"))
            .exits(1)
            .json();
        let input = report["counterexample"]["input"].as_str().unwrap();
        assert!(
            input.split_whitespace().count() <= most_values && input.matches('#').count() <= 3,
            "{slug}:\n{input}"
        );
    }
}
