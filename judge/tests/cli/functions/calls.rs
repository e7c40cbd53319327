//! Problems of ordinary text that take functions too.

use super::fixtures::first_case;
use crate::support::{Lab, assert_verdict, have, repository};

const ROOMS_PY: &str = "class Solution:
    def canVisitAllRooms(self, rooms):
        seen = set()
        def visit(room):
            if room not in seen:
                seen.add(room)
                for key in rooms[room]: visit(key)
        visit(0)
        return len(seen) == len(rooms)";

fn frozen(name: &str) -> String {
    format!("-p {:?}", repository().join("judge/tests/frozen/format-1-functions").join(name))
}

fn shipped(slug: &str) -> String {
    format!("-p {:?}", repository().join("problems").join(slug))
}

#[test]
fn every_language_is_called_once_for_each_instance() {
    let lab = Lab::new().sharing_builds();
    for (tool, file, source) in [
        ("python3", "a.py", "def inside(p, n): return p[0] < n"),
        ("g++", "a.cpp", "bool inside(vector<int>& p, int n) { return p[0] < n; }"),
        (
            "javac",
            "A.java",
            "class Solution { boolean inside(int[] p, int n) { return p[0] < n; } }",
        ),
        ("node", "a.js", "var inside = function (p, n) { return p[0] < n; };"),
        ("go", "a.go", "func inside(p []int, n int) bool { return p[0] < n }"),
        ("rustc", "a.rs", "impl Solution { fn inside(p: Vec<i32>, n: i32) -> bool { p[0] < n } }"),
    ] {
        if have(&[tool]) {
            let report = lab.report(file, source, &frozen("called"));
            assert_verdict(&report, "AC");
            assert_eq!(report["function"], "inside");
        }
    }
}

#[test]
fn a_failure_shows_the_call_that_failed_and_a_whole_program_is_judged_as_before() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    let report = lab.report("a.py", "def inside(p, n): return False", &frozen("called"));
    assert!(first_case(&report).starts_with("WA line 2"), "{report}");
    assert_eq!(report["cases"][0]["detail"]["input"]["text"], "[x, y] = [1,1]\nn = 3\n");

    let program = "def inside(p, n): return False\ninput()\nprint('NO\\nYES')";
    let report = lab.report("a.py", program, &frozen("called"));
    assert_verdict(&report, "AC");
    assert!(report.get("function").is_none());
}

#[test]
fn a_call_with_a_name_that_is_not_described_is_an_error() {
    let lab = Lab::with_sum("function.call = 'add(a, c) -> int'\ninput.description = 'a, b: int'");
    lab.write("sum.sh", "");
    lab.judge("run sum.sh").exits(2).complains("cannot pass `c`");
}

#[test]
fn the_shipped_problems_take_the_sites_functions() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    assert_verdict(&lab.report("a.py", ROOMS_PY, &shipped("rooms")), "AC");
    for (slug, name, parameters) in [
        ("knight", "minStepToReachTarget", "knight, target, n"),
        ("magic-grid", "calculateMinimumHP", "grid"),
        ("meeting-point", "minTotalDistance", "grid"),
        ("friends-pairing", "countFriendsPairings", "n"),
    ] {
        let source = format!("def {name}({parameters}): return -7");
        let report = lab.report("a.py", source, &shipped(slug));
        assert_eq!(report["function"], name);
        assert!(first_case(&report).contains("-7"), "{report}");
    }
    lab.judge("show rooms").exits(0).says("or as a function: canVisitAllRooms(keys) -> bool");
}

#[test]
fn the_frozen_problems_open_whole() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    let keeping = |kept| format!("def keepEven(nums):\n  nums[:] = {kept}\n  return 2");
    assert_verdict(&lab.report("a.py", keeping("[4, 2, 1]"), &frozen("changed")), "AC");
    assert_verdict(&lab.report("a.py", keeping("[4, 1, 2]"), &frozen("changed")), "JE");
    let counter = "class Counter:\n  def __init__(self, start): self.sum = start\n  \
                   def add(self, n): self.sum += n\n  def total(self): return self.sum";
    assert_verdict(&lab.report("a.py", counter, &frozen("class")), "AC");
    assert_verdict(&lab.report("a.py", "def twice(n): return 2 * n", &frozen("driven")), "AC");
}
