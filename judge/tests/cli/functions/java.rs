//! Functions in Java.

use super::fixtures::{assert_solves_all, assert_starters_run, first_case, problems};
use crate::support::{Ran, assert_verdict, have, repository, search_path, skip};

const ALL: &str = r#"
package puzzles.easy;
import javafx.util.Pair;

public class Solution {
    private int[] findPair(String other, int goal) { return null; }
    public int[] findPair(int[] nums) { return null; }
    List<Integer> findPair(ArrayList<Integer> nums, Integer goal) {
        System.out.println("[9,9]");
        Map<Integer, Pair<Integer, Integer>> seen = new ConcurrentHashMap<>();
        for (int at = 0; at < nums.size(); at++) {
            Pair<Integer, Integer> other = seen.get(goal - nums.get(at));
            if (other != null) return Arrays.asList(other.getKey(), at);
            seen.put(nums.get(at), new Pair<>(at, nums.get(at)));
        }
        return Collections.emptyList();
    }
    public List<String> mark(List<String> words, char[][] marks, boolean[] keep) {
        return IntStream.range(0, keep.length).filter(at -> keep[at])
            .mapToObj(at -> words.get(at) + marks[at][0]).collect(Collectors.toList());
    }
    public static double scale(long big, double by) { return BigInteger.valueOf(big).doubleValue() * by; }
    public ListNode reverse(ListNode head) {
        ListNode done = null;
        for (; head != null; head = head.next) done = new ListNode(head.val, done);
        return done;
    }
    public TreeNode mirror(TreeNode root) {
        return root == null ? null : new TreeNode(root.val, mirror(root.right), mirror(root.left));
    }
    public int squeeze(int[] nums) {
        AtomicInteger kept = new AtomicInteger();
        for (int number : nums) if (number != 0) nums[kept.getAndIncrement()] = number;
        return kept.get();
    }
    public void negate(List<List<Long>> grid) {
        UnaryOperator<Long> negated = cell -> -cell;
        for (List<Long> row : grid) row.replaceAll(negated);
    }
    public int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
    public static void main(String[] args) { throw new IllegalStateException(); }
}

class Tally {
    private int sum;
    Tally() {}
    Tally(int start) { sum = start; }
    void addUp(int n) { sum += n; }
    int total() { return sum; }
}

class Number {}
"#;

#[test]
fn every_kind_of_signature_is_called() {
    if have(&["javac"]) {
        assert_solves_all(&problems(), "all.java", ALL, "");
    }
}

#[test]
fn the_driver_works_in_old_and_new_versions() {
    for version in ["java8", "java25"] {
        let folder = repository().join(format!("target/ci-tools/conda-{version}/bin"));
        if !(folder.is_dir() || skip(&format!("{version} is not installed"))) {
            continue;
        }
        let (lab, path) = (problems(), format!("{}:{}", folder.display(), search_path().display()));
        lab.write("all.java", ALL);
        for slug in ["texts", "mirror", "counter"] {
            let mut command = lab.command(&format!("run all.java -p {slug}"));
            Ran::from(command.env("PATH", &path).output().unwrap()).exits(0);
        }
    }
}

#[test]
fn starter_code_runs() {
    if have(&["javac"]) {
        assert_starters_run(&problems(), "java", "starter.java");
    }
}

#[test]
fn nodes_may_be_the_authors_own_or_another_sites() {
    if !have(&["javac"]) {
        return;
    }
    let lab = problems();
    for (node, declaration) in [
        ("ListNode", "class ListNode { int data; ListNode next; ListNode(int d) { data = d; } }"),
        ("Link<Integer>", "static class Link<T> { T data; Link<T> next; Link(T d) { data = d; } }"),
        ("ListNode", ""),
        ("Node", ""),
    ] {
        let source = format!(
            "class Lists {{ {declaration} {node} reverse({node} head) {{
                {node} done = null;
                for (; head != null; head = head.next) {{
                    {node} copy = new {node}(head.data);
                    copy.next = done;
                    done = copy;
                }}
                return done;
            }} }}"
        );
        assert_verdict(&lab.report("reverse.java", source, ""), "AC");
    }
}

#[test]
fn an_error_names_the_authors_file_and_line() {
    if !have(&["javac"]) {
        return;
    }
    let lab = problems();
    let solution = |method| lab.write("pair.java", format!("class Solution {{\n{method}\n}}\n"));
    solution("int[] findPair(int[] a, int b) { return new int[a[99]]; }");
    lab.judge("run pair.java")
        .exits(1)
        .says("(pair.java:2)")
        .never_says("driver")
        .never_says("reflect");
    solution("int[] findPair(int[] a, int b) { return b; }");
    lab.judge("run pair.java").exits(1).says("pair.java:2: error").never_says("driver");
    for method in ["int findPair(String a, int b) { return 0; }", "void findPair(int[] a) {}"] {
        solution(method);
        lab.judge("run pair.java").exits(1).says("public int[] findPair(int[] nums, int goal)");
    }
    let line = "class Solution { int[] findPair(int[] a, int b) { return c; } }";
    let report = lab.report("pair.java", line, "");
    let mark = format!("\n{line}\n{}^\n", " ".repeat(line.find("c;").unwrap()));
    assert!(report["compiler_output"].as_str().unwrap().contains(&mark), "{report:#}");
}

#[test]
fn a_result_that_is_no_answer_gets_a_verdict() {
    if !have(&["javac"]) {
        return;
    }
    let lab = problems();
    let source = "class Solution {
        ListNode reverse(ListNode head) { head.next.next.next = head.next; return head; }
        TreeNode mirror(TreeNode root) { root.right.left = root.right.right = root; return root; }
        Object findPair(int[] nums, int goal) { return new HashMap<>(); }
        int depth(int n) { return new long[1 << 30].length; }
    }";
    for (slug, expected) in [
        ("reverse", "WA returned a list or a tree with a cycle"),
        ("mirror", "WA returned a list or a tree with a cycle"),
        ("pair", "WA returned a value of the wrong type"),
        ("depth", "MLE"),
    ] {
        let outcome = first_case(&lab.report("own.java", source, &format!("-p {slug}")));
        assert!(outcome.starts_with(expected), "{slug}: {outcome}");
    }
}
