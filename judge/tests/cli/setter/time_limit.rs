//! The time limit that `verify` suggests.

use super::fixtures::{SUM_INPUT, sum, verified};
use crate::support::SUM_SH;

const SLOW: &str = "problems/sum/submissions/time_limit_exceeded/slow.sh";

#[test]
fn a_limit_that_parts_the_right_from_the_slow_is_kept() {
    let lab = sum(&format!("limits.time = '500ms'\n{SUM_INPUT}"));
    lab.judge("verify").never_says("time:");
    lab.write(SLOW, "while :; do :; done");
    assert_eq!(verified(&lab, 0)["time_limit_advice"]["suggested_ms"], 500.0);
    lab.judge("verify").says("keep the limit of 500 ms");
    lab.write("problems/sum/submissions/accepted/slow.sh", "while :; do :; done");
    lab.judge("verify").exits(1).never_says("keep the limit");
}

#[test]
fn a_limit_that_a_slow_solution_passes_is_lowered_to_where_it_would_not() {
    let lab = sum(&format!("limits.time = '100s'\n{SUM_INPUT}"));
    lab.write(SLOW, format!("for ((i = 0; i < 400000; i++)); do :; done; {SUM_SH}"));
    let advice = &verified(&lab, 1)["time_limit_advice"];
    let [right, limit, slow] = ["slowest_right_ms", "suggested_ms", "quickest_slow_ms"]
        .map(|key| advice[key].as_f64().unwrap());
    assert!(2.0 * right <= limit && 1.5 * limit <= slow, "{advice}");

    lab.write(SLOW, SUM_SH);
    lab.judge("verify").exits(1).says("no limit is safe");
}
