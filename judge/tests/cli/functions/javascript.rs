//! Functions in JavaScript and TypeScript.

use super::fixtures::{assert_solves_all, assert_starters_run, first_case, problems};
use crate::support::{assert_verdict, have};

const TOOLS: [&str; 2] = ["node", "esbuild"];

/// It is TypeScript too.
const ALL: &str = r#"#!/usr/bin/env node
'use strict'
var findPair = function(nums, goal) {
    console.log('[9,9]');
    const first = nums.findIndex((number) => nums.includes(goal - number));
    return first < 0 ? new Set() : Int32Array.of(first, nums.indexOf(goal - nums[first]));
};
const mark = (words, marks, keep) => words.map((word, at) => word + marks[at][0]).filter((_, at) => keep[at] === true);
function scale(big, by) { return big * by; }
class Solution {
    reverse(head, done = null) { return head ? this.reverse(head.next, new ListNode(head.val, done)) : done; }
    static mirror(root) { return root && new TreeNode(root.val, this.mirror(root.right), this.mirror(root.left)); }
    squeeze = (nums) => {
        nums.sort((a, b) => Number(a === 0) - Number(b === 0));
        return BigInt(nums.indexOf(0));
    };
}
function negate(grid) { grid.forEach((row, at) => { grid[at] = row.map((cell) => -cell); }); }
const depth = n => n && 1 + depth(n - 1);
var Tally = function(start) { this.sum = start; };
Tally.prototype.addUp = function(n) { this.sum += n; };
Tally.prototype.total = function() { return this.sum; };

module.exports = { scale };
setInterval(() => {}, 1000);
console.log(readline().split(' '));
"#;

#[test]
fn every_kind_of_signature_is_called() {
    if have(&TOOLS) {
        assert_solves_all(&problems(), "all.js", ALL, "");
        assert_solves_all(&problems(), "all.ts", ALL, "");
    }
}

#[test]
fn starter_code_runs() {
    if have(&TOOLS) {
        assert_starters_run(&problems(), "javascript", "starter.js");
        assert_starters_run(&problems(), "typescript", "starter.ts");
    }
}

#[test]
fn exports_a_main_and_own_nodes_do_no_harm() {
    if !have(&TOOLS) {
        return;
    }
    let lab = problems();
    let own = "class ListNode { constructor(data) { this.data = data; } }
        function reverse(head) {
            let done = null;
            for (; head; head = head.next) done = Object.assign(new ListNode(head.data), { next: done });
            return done;
        }";
    for (file, source) in [
        ("reverse.js", format!("{own}\nprocess.exit(3);")),
        ("reverse.js", format!("{own}\nif (require.main === module) for (;;);")),
        ("reverse.mjs", format!("import fs from 'fs';\nexport {own}\nawait 0;")),
        ("reverse.ts", format!("import * as fs from 'fs';\n{own}\nexport const size: number = 1;")),
        ("reverse.ts", format!("{own}\nawait 0;")),
        ("reverse.ts", own.replace("function", "export default function")),
    ] {
        assert_verdict(&lab.report(file, source, ""), "AC");
    }
}

#[test]
fn leetcodes_queues_are_there() {
    if !have(&TOOLS) {
        return;
    }
    let source = "const same = require('assert').deepStrictEqual;
    function depth(n) {
        const numbers = Array.from({ length: 200 }, (_, at) => at * 37 % 101), rising = _.sortBy(numbers);
        const drain = (queue, add = (x) => queue.enqueue(x)) => {
            numbers.forEach((x) => add(x));
            return numbers.map(() => queue.dequeue());
        };
        same(drain(new Queue()), numbers);
        same(drain(new PriorityQueue((a, b) => a - b)), rising);
        same(drain(new PriorityQueue({ compare: (a, b) => a - b })), rising);
        same(drain(new MaxPriorityQueue((x) => -x)), rising);
        same(drain(new MinPriorityQueue()).map((x) => READ), rising);
        same(drain(new MaxPriorityQueue({ priority: (x) => -x }))[199].priority, -100);
        const older = new MaxPriorityQueue();
        same(drain(older, (x) => older.enqueue('x', x))[0].priority, 100);
        const ends = new Deque([2, 3]).pushFront(1);
        same([ends.popBack(), ends.popBack(), ends.back(), ends.popBack(), ends.popFront()], [3, 2, 1, 1, null]);
        same(_.sortedIndex([1, 2, 2], 2), 1);
        return n;
    }";
    let lab = problems();
    assert_verdict(&lab.report("depth.js", source.replace("READ", "x.element"), ""), "AC");
    assert_verdict(&lab.report("depth.ts", source.replace("READ", "x"), ""), "AC");
}

#[test]
fn an_error_names_the_authors_file_and_line() {
    if !have(&TOOLS) {
        return;
    }
    let lab = problems();
    for (file, wanted) in [("pair.js", "function(nums, goal)"), ("pair.ts", "goal: number)")] {
        let run = |source: &str| {
            lab.write(file, source);
            lab.judge(&format!("run {file}"))
                .exits(1)
                .never_says("driver")
                .never_says("eval")
                .never_says("main.js")
        };
        run("function findPair(a, b) {\n\n  return a[99][0];\n}").says(&format!("{file}:3:"));
        run("function findPair(a, b) {\n  return [;\n}")
            .says(&format!("{file}:2"))
            .says("Did not compile");
        run("function findPair(numbers, wanted) { return [; }")
            .says(&format!("{file}:1"))
            .says("Did not compile");
        run("function findPair(a, b, c) { return c[0]; }").says(wanted);
        run("function outer() { function findPair(a, b) {} }").says(wanted);
    }
}

#[test]
fn a_result_that_is_no_answer_gets_a_verdict() {
    if !have(&["node"]) {
        return;
    }
    let lab = problems();
    let (cycle, wrong_type) =
        ("WA returned a list or a tree with a cycle", "WA returned a value of the wrong type");
    for (slug, source, expected) in [
        ("reverse", "function reverse(a) { a.next.next.next = a.next; return a; }", cycle),
        ("mirror", "function mirror(a) { a.right.left = a.right.right = a; return a; }", cycle),
        ("pair", "function findPair(a, b) { a.push(a, a); return a; }", cycle),
        ("pair", "function findPair(a, b) { return new Map(); }", wrong_type),
        ("pair", "function findPair(a, b) { return [0, 2n ** 70n]; }", wrong_type),
        ("pair", "function findPair(a, b) {}", "WA returned null"),
        (
            "depth",
            "function depth(n) { for (const all = []; ; ) all.push(Array(n).fill(0)); }",
            "MLE",
        ),
    ] {
        let outcome = first_case(&lab.report("own.js", source, &format!("-p {slug}")));
        assert!(outcome.starts_with(expected), "{source}: {outcome}");
    }
}
