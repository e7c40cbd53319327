//! Functions in Go.

use super::compiled::{
    add_total, assert_cycle, assert_error_at, assert_starters_compile, assert_wrong_signature,
};
use super::fixtures::{assert_solves_all, problems};
use crate::support::{assert_verdict, have};

const ALL: &str = r#"// type ListNode struct { Val int; Next *ListNode }
func findPair(nums []int, goal int) []int {
	fmt.Println("[9,9]")
	seen := map[int]int{}
	for place, number := range nums {
		if other, found := seen[goal-number]; found {
			return []int{other, place}
		}
		seen[number] = place
	}
	return nil
}
func mark(words []string, marks [][]byte, keep []bool) (marked []string) {
	for i, word := range words {
		if keep[i] {
			marked = append(marked, word+string(marks[i][0]))
		}
	}
	return
}
func scale(big int64, by float64) float64 { return float64(big) * math.Abs(by) }
func reverse(head *ListNode) (done *ListNode) {
	for list := head; list != nil; list = list.Next {
		done = &ListNode{list.Val, done}
	}
	return
}
func mirror(root *TreeNode) *TreeNode {
	if root == nil {
		return nil
	}
	return &TreeNode{root.Val, mirror(root.Right), mirror(root.Left)}
}
func squeeze(nums []int) int {
	sort.SliceStable(nums, func(a, b int) bool { return nums[a] != 0 && nums[b] == 0 })
	return sort.Search(len(nums), func(a int) bool { return nums[a] == 0 })
}
func negate(grid [][]int32) {
	for _, row := range grid {
		for i := range row {
			row[i] = -row[i]
		}
	}
}
func depth(n int) int {
	if n == 0 {
		return 0
	}
	return max(0, min(1, 2)+depth(n-1), -1)
}

type Tally struct{ sum int }

func Constructor(start int) Tally { return Tally{start} }
func (this *Tally) addUp(n int)   { panic("a helper") }
func (this *Tally) AddUp(n int)   { this.sum += n }
func (this Tally) Total() int     { return this.sum }

func min(a, b int) int { return a }
func copy(os string)   {}

var reflect, runtime int

func main() { panic(strconv.Itoa(1)) }"#;

#[test]
fn every_kind_of_signature_is_called() {
    if have(&["go"]) {
        assert_solves_all(&problems(), "all.go", ALL, "");
    }
}

#[test]
fn a_source_may_bring_its_own_package_imports_and_types() {
    if !have(&["go"]) {
        return;
    }
    let lab = problems();
    let own = "package puzzles\nimport \"fmt\"
        type ListNode struct { next *ListNode; data int64 }
        func reverse(head *ListNode) (done *ListNode) {
            fmt.Println(strings.ToUpper(\"a\"))
            for ; head != nil; head = head.next { done = &ListNode{done, head.data} }
            return
        }";
    assert_verdict(&lab.report("reverse.go", own, "--debug"), "AC");
    add_total(&lab);
    let total = "func total(v []int, n int, ends []uint16) int { return v[0] + v[1] + v[n-1] + int(ends[0]+ends[1]) }";
    assert_verdict(&lab.report("total.go", total, ""), "AC");
}

#[test]
fn an_error_names_the_authors_file_and_line() {
    if !have(&["go"]) {
        return;
    }
    let lab = problems();
    assert_error_at(&lab, "depth.go", "func depth(n int) int { return m }", "depth.go:1:32");
    assert_error_at(&lab, "depth.go", "func depth(n int) int {\n\treturn n\n", "depth.go:");
    lab.write("depth.go", "func depth(n int) int {\n\treturn []int{1}[n]\n}");
    let ran = lab.judge("run depth.go").exits(1).says("index out of range").says("depth.go:2");
    ran.never_says("driver").never_says("reflect");
}

#[test]
fn a_wrong_signature_shows_the_right_one() {
    if !have(&["go"]) {
        return;
    }
    let (lab, wanted) = (problems(), "func findPair(nums []int, goal int) []int");
    for source in [
        "func findPair(nums []int) []int { return nil }",
        "func findPair(nums []string, goal int) []int { return nil }",
        "func findPair(nums []int, goal int) (int, int) { return 0, 1 }",
    ] {
        assert_wrong_signature(&lab, "pair.go", source, wanted);
    }
}

#[test]
fn a_cycle_is_a_wrong_answer() {
    if have(&["go"]) {
        let lab = problems();
        let list = "func reverse(a *ListNode) *ListNode { a.Next.Next.Next = a.Next; return a }";
        assert_cycle(&lab, "reverse.go", list);
        let tree = "func mirror(a *TreeNode) *TreeNode { a.Left.Right.Left = a.Left; return a }";
        assert_cycle(&lab, "mirror.go", tree);
    }
}

#[test]
fn starter_code_compiles() {
    if have(&["go"]) {
        assert_starters_compile(&problems(), "go", "go");
    }
}
