//! Functions in C++.

use super::compiled::{
    add_total, assert_cycle, assert_error_at, assert_starters_compile, assert_wrong_signature,
};
use super::fixtures::{assert_solves_all, problems};
use crate::support::{assert_verdict, have};

const ALL: &str = r#"
/* struct ListNode { int val; ListNode *next; }; */
class Solution {
    int depth(int n, int so_far) { return n ? depth(n - 1, so_far + 1) : so_far; }
public:
    vector<int> findPair(vector<int>& nums, int goal) {
        cout << "[9,9]" << endl;
        unordered_map<int, int> seen;
        for (int place = 0; place < nums.size(); place++) {
            if (seen.count(goal - nums[place])) return {seen[goal - nums[place]], place};
            seen[nums[place]] = place;
        }
        return {};
    }
    static vector<string> mark(const vector<string>& words, vector<vector<char>> marks, vector<bool>& keep) {
        vector<string> marked;
        for (size_t i = 0; i < words.size(); i++) if (keep[i]) marked.push_back(words[i] + marks[i][0]);
        return marked;
    }
    ListNode* reverse(struct ListNode* head, ListNode* done = nullptr) {
        return head ? reverse(head->next, new ListNode(head->val, done)) : done;
    }
    TreeNode* mirror(TreeNode* root) const {
        if (!root) return nullptr;
        return new TreeNode(root->val, mirror(root->right), mirror(root->left));
    }
    int squeeze(vector<int>& nums) { return remove(nums.begin(), nums.end(), 0) - nums.begin(); }
    void negate(vector<vector<long long>>& grid) { for (auto& row : grid) for (auto& cell : row) cell = -cell; }
    int depth(int n) { return depth(n, 0); }
};

#define int long long
double scale(int big, double by) { return big * by; }

class Tally {
    int sum;
public:
    Tally(int start) : sum(start) {}
    void addUp(int n) { sum += n; }
    int total() { return sum; }
};

signed main() { abort(); }
"#;

#[test]
fn every_kind_of_signature_is_called() {
    if have(&["g++"]) {
        assert_solves_all(&problems(), "all.cpp", ALL, "");
    }
}

#[test]
fn the_types_of_other_sites_are_taken() {
    if !have(&["g++"]) {
        return;
    }
    let lab = problems();
    add_total(&lab);
    let reverse = "NODE* reverse(NODE* head) {
        NODE* done = NULL;
        for (; head; head = head->next) { NODE* node = new NODE(head->data); node->next = done; done = node; }
        return done;
    }";
    let own = "struct ListNode { long data; ListNode* next; ListNode(long x) : data(x) {} };\n";
    for (file, source) in [
        ("reverse.cpp", own.to_owned() + &reverse.replace("NODE", "ListNode")),
        ("reverse.cpp", reverse.replace("NODE", "Node")),
        ("reverse.cpp", reverse.replace("NODE", "LinkedListNode<int>")),
        ("squeeze.cpp", "int squeeze(int a[]) { a[0] = a[1]; a[1] = a[3]; return 2; }".into()),
        (
            "total.cpp",
            "long total(int values[], int n, pair<int, int> ends) {
                return accumulate(values, values + n, ends.first + ends.second);
            }"
            .into(),
        ),
    ] {
        assert_verdict(&lab.report(file, source, ""), "AC");
    }
}

#[test]
fn an_error_names_the_authors_file_and_line() {
    if !have(&["g++"]) {
        return;
    }
    let lab = problems();
    assert_error_at(&lab, "depth.cpp", "int depth(int n) {\n  return m;\n}", "depth.cpp:2:10");
    assert_error_at(&lab, "depth.cpp", "int depth(int n) {\n  return n;\n", "depth.cpp:1:18");
    assert_error_at(&lab, "depth.cpp", "int f();\nint depth(int n) { return f(); }", "f()");
    lab.write(
        "depth.cpp",
        "int depth(int n) {\n  puts(\"here\");\n  return (new int[2])[n % 7];\n}",
    );
    let ran = lab.judge("run --debug depth.cpp").exits(1);
    ran.says("depth.cpp:3").never_says("driver");
    lab.write("depth.cpp", "int depth(int n) {\n  puts(\"here\");\n  abort();\n}");
    lab.judge("run depth.cpp").exits(1).says("here");
    lab.write("depth.cpp", "int depth(int n) {\n}\nint main() {\n}");
    lab.judge("run depth.cpp").exits(1).says("depth.cpp:2").never_says("depth.cpp:4");
}

#[test]
fn a_wrong_signature_shows_the_right_one() {
    if !have(&["g++"]) {
        return;
    }
    let (lab, wanted) = (problems(), "vector<int> findPair(vector<int>& nums, int goal)");
    for source in [
        "vector<int> findPair(vector<int>& nums) { return {}; }",
        "vector<int> findPair(vector<string>& nums, int goal) { return {}; }",
        "void findPair(vector<int>& nums, int goal) {}",
        "class Solution { vector<int> findPair(vector<int>& nums, int goal) { return {}; } };",
    ] {
        assert_wrong_signature(&lab, "pair.cpp", source, wanted);
    }
}

#[test]
fn a_cycle_is_a_wrong_answer() {
    if have(&["g++"]) {
        let lab = problems();
        let list =
            "ListNode* reverse(ListNode* a) { if (a) a->next->next->next = a->next; return a; }";
        assert_cycle(&lab, "reverse.cpp", list);
        let tree =
            "TreeNode* mirror(TreeNode* a) { if (a) a->left->right->left = a->left; return a; }";
        assert_cycle(&lab, "mirror.cpp", tree);
    }
}

#[test]
fn starter_code_compiles() {
    if have(&["g++"]) {
        assert_starters_compile(&problems(), "cpp", "cpp");
    }
}
