//! A dialogue's verdict follows from what was said, and not from who was quicker.

use crate::grading::fixtures::{list, text};
use crate::support::{Lab, assert_verdict, have};

const LIKE_CASES: usize = 50;

/// The problem `talk`, whose Kattis interactor is a C program with this body.
fn lab(time: &str, cases: usize, interactor: &str) -> Lab {
    let lab = Lab::new();
    let cases = "[[test]]\ninput = ''\n".repeat(cases);
    lab.problem(
        "talk",
        &format!("limits.time = '{time}'\ninteractive.interactor = 'host.c'\n{cases}"),
    );
    lab.write("problems/talk/host.c", c(interactor));
    lab
}

fn c(body: &str) -> String {
    format!(
        r#"#include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int n;
        int hear() {{ return scanf("%d", &n) == 1; }}
        void say(int number) {{ printf("%d\n", number); fflush(stdout); }}
        int main() {{ {body} }}"#
    )
}

#[track_caller]
fn assert_always(candidate: &str, verdict: &str) {
    if have(&["gcc"]) {
        let lab = lab("10s", LIKE_CASES, "say(21); return hear() && n == 42 ? 42 : 43;");
        let report = lab.report("talk.c", c(candidate), "");
        let verdicts: Vec<_> =
            list(&report["cases"]).iter().map(|it| text(&it["verdict"])).collect();
        assert_eq!(verdicts, [verdict; LIKE_CASES], "{candidate}");
    }
}

#[test]
fn a_wrong_line_and_then_a_crash_is_always_wa() {
    assert_always("hear(); say(7); return 1;", "WA");
    assert_always("say(7); abort();", "WA");
}

#[test]
fn a_crash_before_any_wrong_line_is_always_re() {
    for candidate in ["return 1;", "hear(); abort();", "hear(); say(42); return 1;"] {
        assert_always(candidate, "RE");
    }
}

#[test]
fn asking_for_ever_is_tle_though_the_interactor_does_the_work() {
    if have(&["gcc"]) {
        let think = "for (clock_t end = clock() + CLOCKS_PER_SEC / 500; clock() < end;);";
        let lab = lab("500ms", 1, &format!("while (hear()) {{ {think} say(0); }} return 43;"));
        assert_verdict(&lab.report("talk.c", c("do say(1); while (hear());"), ""), "TLE");
    }
}

#[test]
fn an_interactor_that_loops_in_silence_is_je() {
    if have(&["gcc"]) {
        let lab = lab("500ms", 1, "hear(); for (;;);");
        assert_verdict(&lab.report("talk.c", c("say(1); hear();"), ""), "JE");
    }
}

#[test]
fn the_cost_of_passing_lines_along_is_not_the_candidates() {
    if have(&["gcc"]) {
        let host = "for (int i = 0; i < 100000; i++) { say(i); if (!hear() || n != 2 * i) return 43; } say(-1); return 42;";
        let report =
            lab("1s", 1, host).report("talk.c", c("while (hear() && n >= 0) say(2 * n);"), "");
        assert_verdict(&report, "AC");
    }
}

#[test]
fn a_dialogue_that_the_wall_limit_ends_is_tle_even_if_the_interactor_then_runs_out_of_time() {
    if have(&["gcc"]) {
        let nap = "nanosleep(&(struct timespec){0, 5000000}, 0);";
        let think = "for (clock_t end = clock() + CLOCKS_PER_SEC / 5000; clock() < end;);";
        let lab = lab("100ms", 1, &format!("while (hear()) {{ {think} {nap} say(0); }} for (;;);"));
        assert_verdict(&lab.report("talk.c", c("do say(1); while (hear());"), ""), "TLE");
    }
}
