//! Functions in Rust.

use super::compiled::{
    add_total, assert_cycle, assert_error_at, assert_starters_compile, assert_wrong_signature,
};
use super::fixtures::{assert_solves_all, problems};
use crate::support::assert_verdict;

const ALL: &str = r#"#![allow(unused)]
// pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
use std::rc::Rc;
impl Solution {
    pub fn find_pair(nums: Vec<i32>, goal: i32) -> Vec<usize> {
        println!("[9,9]");
        let mut seen = HashMap::new();
        for (place, number) in nums.into_iter().enumerate() {
            if let Some(&other) = seen.get(&(goal - number)) {
                return vec![other, place];
            }
            seen.insert(number, place);
        }
        vec![]
    }
    pub fn mark(words: &[String], marks: Vec<Vec<char>>, keep: &Vec<bool>) -> Vec<String> {
        (0..words.len()).filter(|&i| keep[i]).map(|i| format!("{}{}", words[i], marks[i][0])).collect()
    }
    pub fn reverse(mut head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
        let mut done = None;
        while let Some(mut node) = head {
            head = std::mem::replace(&mut node.next, done);
            done = Some(node);
        }
        done
    }
    pub fn mirror(root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {
        let TreeNode { val, left, right } = root?.replace(TreeNode::new(0));
        Some(Rc::new(RefCell::new(TreeNode { val, left: Self::mirror(right), right: Self::mirror(left) })))
    }
    pub fn squeeze(nums: &mut Vec<u32>) -> i32 {
        nums.retain(|&number| number != 0);
        nums.len() as i32
    }
    pub fn negate(grid: &mut [Vec<i32>]) {
        grid.iter_mut().flatten().for_each(|cell| *cell = -*cell);
    }
    pub fn depth(&self, n: i32) -> i32 {
        let frame = std::hint::black_box([1; 100]);
        if n == 0 { 0 } else { self.depth(n - 1) + std::hint::black_box(&frame)[0] }
    }
}

fn scale(big: i64, by: f64) -> f64 { big as f64 * by }

struct Tally { sum: i32 }
impl Tally {
    fn new(start: i32) -> Self { Self { sum: start } }
    fn add_up(&mut self, n: i32) { self.sum += n }
    fn total(&self) -> i32 { self.sum }
}

fn main() { panic!() }
// No line end follows."#;

#[test]
fn every_kind_of_signature_is_called() {
    assert_solves_all(&problems(), "all.rs", ALL, "");
}

#[test]
fn a_source_may_bring_its_own_types() {
    let lab = problems();
    let own = "struct Solution;
        struct ListNode { next: Option<Box<ListNode>>, data: i64 }
        impl Solution {
            fn reverse(mut head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
                let mut next = None;
                while let Some(node) = head {
                    (head, next) = (node.next, Some(Box::new(ListNode { data: node.data, next })));
                }
                next
            }
        }";
    assert_verdict(&lab.report("reverse.rs", own, "--debug"), "AC");
    add_total(&lab);
    let total = "fn total(values: &[u64], _: usize, ends: (u64, u64)) -> u64 {
        values.iter().sum::<u64>() + ends.0 + ends.1
    }";
    assert_verdict(&lab.report("total.rs", total, ""), "AC");
}

#[test]
fn an_error_names_the_authors_file_and_line() {
    let lab = problems();
    assert_error_at(&lab, "depth.rs", "fn depth(n: i32) -> i32 {\n    m\n}", "depth.rs:2:5");
    assert_error_at(&lab, "depth.rs", "fn depth(n: i32) -> i32 {\n    n\n", "unclosed delimiter");
    lab.write("depth.rs", "fn depth(n: usize) -> i32 {\n    vec![1][n]\n}");
    lab.judge("run depth.rs").exits(1).says("depth.rs:2").never_says("driver");
    lab.judge("run --debug depth.rs").exits(1).says("depth.rs:2").never_says("driver");
}

#[test]
fn a_wrong_signature_shows_the_right_one() {
    let (lab, wanted) = (problems(), "pub fn squeeze(nums: &mut Vec<i32>) -> i32");
    for source in [
        "fn squeeze(nums: &mut Vec<i32>, n: i32) -> i32 { n }",
        "fn squeeze(nums: &mut Vec<String>) -> i32 { 0 }",
        "fn squeeze(nums: Vec<i32>) -> i32 { 0 }",
        "impl Solution { fn squeeze(nums: &mut Vec<i32>) {} }",
    ] {
        assert_wrong_signature(&lab, "squeeze.rs", source, wanted);
    }
}

#[test]
fn a_cycle_is_a_wrong_answer() {
    let tree = "type Tree = Option<Rc<RefCell<TreeNode>>>;
        fn mirror(root: Tree) -> Tree { root.as_ref()?.borrow_mut().right = root.clone(); root }";
    assert_cycle(&problems(), "mirror.rs", tree);
}

#[test]
fn starter_code_compiles() {
    assert_starters_compile(&problems(), "rust", "rs");
}
