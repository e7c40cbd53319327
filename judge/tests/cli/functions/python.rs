//! Functions in Python. What is the same in every language is tested here alone.

use super::fixtures::{assert_solves_all, first_case, problems};
use crate::support::{assert_verdict, have};

const ALL: &str = r#"
class Solution:
    def findPair(self, nums: List[int], goal: int) -> List[int]:
        print("[9,9]")
        seen = defaultdict(int)
        for place, number in enumerate(nums):
            if goal - number in seen:
                return (seen[goal - number], place)
            seen[number] = place
        return []
    def mark(self, words, marks, keep):
        return [word + row[0] for word, row, kept in zip(words, marks, keep) if kept is True]
    def reverse(self, head: Optional[ListNode]) -> Optional[ListNode]:
        done = None
        while head:
            done, head = ListNode(head.val, done), head.next
        return done
    def mirror(self, root):
        return root and TreeNode(root.val, self.mirror(root.right), self.mirror(root.left))
    def squeeze(self, nums):
        nums.sort(key=lambda number: number == 0)
        return len(nums) - Counter(nums)[0]
    def negate(self, grid):
        grid[:] = [[-cell for cell in row] for row in grid]
    def depth(self, n):
        return n and 1 + self.depth(n - 1)

def scale(big, by):
    return pow(big, 1) * by + 0 * math.pi

class Tally:
    def __init__(self, start):
        self.sum = start
    def add_up(self, n):
        self.sum += n
    def total(self):
        return self.sum

if __name__ == "__main__":
    raise ValueError
print(input())
"#;

#[test]
fn every_kind_of_signature_is_called() {
    if have(&["python3", "pypy3"]) {
        assert_solves_all(&problems(), "all.py", ALL, "");
        assert_solves_all(&problems(), "all.py", ALL, "--lang pypy");
    }
}

#[test]
fn a_failure_shows_the_call_the_first_difference_and_what_was_printed() {
    if !have(&["python3"]) {
        return;
    }
    let lab = problems();
    lab.write("pair.py", "def find_pair(nums, goal):\n    print('looking')\n    return [0, 2]\n");
    let ran = lab.judge("run pair.py").exits(1).says("function find_pair");
    ran.says("at [1]: expected 1, got 2").says("nums = [2,7,11]").says("goal = 9").says("looking");
}

#[test]
fn an_error_names_the_authors_file_and_line() {
    if !have(&["python3"]) {
        return;
    }
    let lab = problems();
    lab.write("pair.py", "def findPair(nums, goal):\n    return nums[99]\n");
    lab.judge("run pair.py").exits(1).says("\"pair.py\", line 2").never_says("driver");
    lab.write("pair.py", "def findPair(nums, goal):\n    return [\n");
    lab.judge("run pair.py").exits(1).says("pair.py\", line 2").says("SyntaxError");
    let report = lab.report("pair.py", "def findPairs(nums, goal): pass\nfindPair([], 1)", "");
    assert_verdict(&report, "CE");
    let wanted = "def findPair(self, nums: List[int], goal: int) -> List[int]:";
    assert!(report["compiler_output"].as_str().unwrap().contains(wanted));
    lab.judge("stub pair --lang python").exits(0).says(wanted);
}

#[test]
fn a_result_that_is_no_answer_gets_a_verdict() {
    if !have(&["python3"]) {
        return;
    }
    let lab = problems();
    for (slug, source, expected) in [
        ("pair", "def findPair(a, b): pass", "WA returned null"),
        ("pair", "def findPair(a, b): return ['0', '1']", "WA returned a value of the wrong type"),
        ("pair", "def findPair(a, b): return {0: 1}", "WA returned a value of the wrong type"),
        ("pair", "def findPair(a, b): return [0, 2**70]", "WA returned a value of the wrong type"),
        (
            "pair",
            "def findPair(a, b): a.append(a); a.append(a); return a",
            "WA returned a list or a tree with a cycle",
        ),
        ("pair", "def findPair(a, b): return [0] * 10**7", "OLE"),
        ("pair", "def findPair(a, b): print('[0,1]'); exit(0)", "RE ended the program before"),
        ("scale", "def scale(a, b): return nan", "WA returned a value of the wrong type"),
        (
            "reverse",
            "def reverse(head): head.next.next = head; return head",
            "WA returned a list or a tree with a cycle",
        ),
        (
            "mirror",
            "def mirror(root): root.left = root.right = root; return root",
            "WA returned a list or a tree with a cycle",
        ),
        ("squeeze", "def squeeze(nums): return 5", "WA returned no length"),
    ] {
        let outcome = first_case(&lab.report("own.py", source, &format!("-p {slug}")));
        assert!(outcome.starts_with(expected), "{source}: {outcome}");
    }
}
