//! Interview questions. All of these are made up.

use serde_json::{Value, json};

use crate::support::{Lab, SUM_SH, have};

const HEAVY_PY: &str = "class Solution:
    def weigh(self, crate: int) -> int:
        return crate
    def heavyCrates(self, xs: List[int], limit: int) -> List[int]:
        return [x for x in reversed(xs) if self.weigh(x) > limit]
";

fn page(story: &str, examples: &[(&str, &str)], constraints: &[&str]) -> String {
    let mut html = format!("<p>{story}</p>\n");
    for (input, output) in examples {
        html += &format!(
            "<p><strong>Example:</strong></p>\n<pre>\n<strong>Input:</strong> {input}\n\
             <strong>Output:</strong> {output}\n<strong>Explanation:</strong> Count them.\n</pre>\n"
        );
    }
    let items =
        constraints.iter().map(|item| format!("<li>{}</li>\n", item.replace("<=", "&lt;=")));
    format!("{html}<p><strong>Constraints:</strong></p>\n<ul>{}</ul>\n", items.collect::<String>())
}

fn heavy_crates() -> String {
    page(
        "Given <code>crates</code>, return those above <code>limit</code> in any order.",
        &[("crates = [4,9,7], limit = 5", "[9,7]"), ("crates = [1], limit = 1", "[]")],
        &[
            "n == crates.length",
            "1 <= n <= 10<sup>5</sup>",
            "1 <= crates[i], limit <= 2 * 10<sup>4</sup>",
            "All the values of crates are <strong>unique</strong>.",
            "No crate is twice as heavy as its neighbour.",
        ],
    )
}

fn question(content: &str, meta: Value) -> String {
    let question = json!({
        "title": "Heavy Crates", "titleSlug": "heavy-crates", "difficulty": "Easy",
        "content": content, "metaData": meta.to_string(),
    });
    json!({ "data": { "question": question } }).to_string()
}

/// The `problem.toml` that a page gives, once it is known to load.
fn imported(page: &str, starter: &str, code: &str) -> String {
    let lab = Lab::new();
    lab.write("page.html", page);
    lab.write(starter, code);
    lab.judge(&format!("import page.html --starter {starter} --into problems")).exits(0);
    lab.judge("show page").exits(0);
    lab.read("problems/page/problem.toml")
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in\n{text}");
    }
}

#[test]
fn json_becomes_a_function_with_tests_and_a_description() {
    let lab = Lab::new();
    let meta = json!({
        "name": "heavyCrates",
        "params": [{ "name": "crates", "type": "integer[]" }, { "name": "limit", "type": "integer" }],
        "return": { "type": "list<integer>" },
    });
    lab.write("question.json", question(&heavy_crates(), meta));
    lab.judge("import question.json --into problems").exits(0).says("2 tests");
    let expected = [
        "heavyCrates(crates: int[], limit: int) -> int[]",
        "unordered = \"outer\"",
        "n: int 1..=1e5\nlimit: int 1..=2e4\ncrates[n]: int 1..=2e4\nrequire distinct(crates)\n",
        "# unread: No crate is twice as heavy as its neighbour\n",
    ];
    assert_has(&lab.read("problems/heavy-crates/problem.toml"), &expected);
    assert_has(&lab.read("problems/heavy-crates/statement.md"), &["10^5", "```\nInput: crates"]);
    if have(&["python3"]) {
        lab.write("mine.py", HEAVY_PY);
        lab.judge("run mine.py --problem heavy-crates").exits(0);
        lab.judge("run mine.py --problem ./question.json").exits(0);
    }
}

#[test]
fn a_readme_beside_the_candidate_is_its_problem() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    let notes = "## Notes\n\n<pre>\nInput: crates = [8], limit = 1\nOutput: [0]\n</pre>\n";
    lab.write("crates/README.md", "# 箱子\n\n<p>输入：crates = [1]</p>\n");
    lab.write(
        "crates/README_EN.md",
        format!("# [7. Heavy Crates](x)\n\n{}\n{notes}", heavy_crates()),
    );
    lab.write("crates/right.py", HEAVY_PY);
    lab.write("crates/wrong.py", HEAVY_PY.replace("> limit", ">= limit"));
    lab.judge("run crates/right.py").exits(0);
    lab.judge("run crates/wrong.py").exits(1);
    lab.judge("run crates/right.py --problem crates/README_EN.md").exits(0);
    lab.judge("show crates/README_EN.md").exits(0).says("Heavy Crates");
}

#[test]
fn a_readme_that_is_refused_hides_no_other_problem() {
    let lab = Lab::with_sum("");
    lab.write("mine/README.md", page("Add them.", &[("1 2", "3")], &[]));
    lab.write("mine/sum.sh", SUM_SH);
    lab.write("mine/other.sh", SUM_SH);
    lab.judge("run mine/sum.sh").exits(0);
    lab.judge("run mine/other.sh").exits(2).complains("README.md");
}

#[test]
fn each_language_gives_the_same_signature() {
    let java = "class Solution {\n  private int weigh(int crate) { return crate; }\n  \
        public List<Integer> heavyCrates(int[] crates, final int limit) { weigh(1); }\n}";
    let cpp = "#include <vector>\nclass Solution {\npublic:\n  \
        std::vector<int> heavyCrates(const vector<int>& crates, int limit) {}\n};";
    for (file, code) in [("s.py", HEAVY_PY), ("S.java", java), ("s.cpp", cpp)] {
        let toml = imported(&heavy_crates(), file, code);
        assert_has(&toml, &["heavyCrates(crates: int[], limit: int) -> int[]"]);
    }
}

#[test]
fn a_class_has_the_methods_that_the_statement_names() {
    let page = page(
        "Write a till with <code>pay(coins)</code>, <code>total()</code> and <code>clear()</code>.",
        &[("\n[\"Till\", \"pay\", \"total\"]\n[[1], [2], []]", "\n[null, null, 3]")],
        &["0 <= start, coins <= 99", "At most 50 calls will be made to pay, total, and clear."],
    );
    let code = "class Till:\n  def __init__(self, start: int):\n  def pay(self, coins: int) -> None:\n  \
        def total(self) -> int:\n  def clear(self) -> None:\n  def audit(self, book):\n";
    let expected = [
        "class = \"Till(start: int)\"",
        r#"methods = ["pay(coins: int)", "total() -> int", "clear()"]"#,
        "repeat 1..=50 until end",
        "\"pay\", coins: int 0..=99",
    ];
    assert_has(&imported(&page, "s.py", code), &expected);
}

#[test]
fn the_wording_decides_how_answers_are_compared() {
    let cases = [
        ("Drop the zeros in place.", "2, a = [1,2,_]", "int", "changes = \"a\""),
        ("Sort it in place.", "[0,1,2]", "None", "changes = \"a\""),
        ("Return the subsets in any order.", "[[1,2]]", "List[List[int]]", "unordered = \"all\""),
        ("Return the routes in any order.", "[[1,2]]", "List[List[int]]", "unordered = \"outer\""),
        ("If several fit, return any of them.", "[1]", "List[int]", "several_answers = true"),
        ("One possible answer is shown.", "[1]", "List[int]", "several_answers = true"),
        ("Be within 10<sup>-3</sup>.", "1.00000", "float", "absolute_tolerance = 0.001"),
        ("Return the weight.", "5000000000", "int", "-> long"),
    ];
    for (story, output, result, expected) in cases {
        let page = page(story, &[("a = [1,0,2]", output)], &[]);
        let code = format!("def solve(a: List[int]) -> {result}:\n");
        assert_has(&imported(&page, "s.py", &code), &[expected]);
    }
}

#[test]
fn constraints_become_bounds_and_rules() {
    let cases: [(&str, &str, &[&str], &str); 6] = [
        (
            "s: str, k: int",
            "s = \"a.b\", k = 2",
            &["1 <= k < s.length <= 50", "s consists of lowercase English letters and '.'."],
            "of \"a-z.\"\nk: int 1..=len(s)-1\n",
        ),
        (
            "grid: List[List[str]]",
            "grid = [[\"x\",\"o\"]]",
            &[
                "m == grid.length",
                "n == grid[0].length",
                "1 <= m, n <= 9",
                "grid[i][j] is 'x' or 'o'.",
            ],
            "grid[m][n]: char of \"ox\"\n",
        ),
        ("k: int", "k = 3", &["1 <= k <= 10<sup>12</sup>"], "solve(k: long)"),
        ("k: int", "k = 3", &[], "# unread: `k` has no bounds\n"),
        (
            "a: List[int]",
            "a = [1,-1]",
            &["1 <= a.length <= 9", "a[i] is either -1 or 1.", "sum(a[i]) <= 4"],
            "  a: int -1..=1\n  require a != 0\n}\nrequire sum(a) <= 4\n",
        ),
        (
            "a: List[int], b: List[int]",
            "a = [1], b = [2]",
            &["1 <= a.length == b.length <= 9", "0 <= a[i] < b[i] <= 5"],
            "# unread: 0 <= a[i] < b[i] <= 5\n",
        ),
    ];
    for (parameters, input, constraints, expected) in cases {
        let page = page("Count.", &[(input, "1")], constraints);
        let code = format!("def solve({parameters}) -> int:\n");
        assert_has(&imported(&page, "s.py", &code), &[expected]);
    }
}

#[test]
fn what_is_asked_of_the_answer_is_no_rule_for_the_input() {
    let story = "Given a, sort each part of a with length k in ascending order.";
    let limits = ["1 <= k <= a.length <= 9", "0 <= a[i] <= 5"];
    let page = page(story, &[("a = [1,2], k = 2", "1")], &limits);
    let toml = imported(&page, "s.py", "def solve(a: List[int], k: int) -> int:\n");
    assert_has(&toml, &["k: int 1..=a_length\na[a_length]: int 0..=5\n\"\"\""]);
}

#[test]
fn edges_are_rows_and_a_search_tree_is_sorted() {
    let roads = page(
        "You are given an undirected tree, where roads[i] = [u<sub>i</sub>, v<sub>i</sub>].",
        &[("n = 2, roads = [[0,1]]", "1")],
        &["2 <= n <= 50", "roads.length == n - 1", "0 <= u<sub>i</sub>, v<sub>i</sub> < n"],
    );
    let toml = imported(&roads, "s.py", "def solve(n: int, roads: List[List[int]]) -> int:\n");
    assert_has(
        &toml,
        &["roads[n-1] {\n  ui: int 0..=n-1, vi: int 0..=n-1\n}\nrequire tree(ui, vi)"],
    );

    let shelf = |tree: &str| {
        let limits = ["The number of nodes is in the range [1, 20].", "0 <= Node.val <= 99"];
        let page = page("You are given a binary search tree.", &[(tree, "1")], &limits);
        imported(&page, "s.py", "def solve(root: Optional[TreeNode]) -> int:\n")
    };
    assert_has(&shelf("root = [2,1,3]"), &["tree root_length of int 0..=99\nrequire sorted(root)"]);
    assert!(!shelf("root = [1,2,3]").contains("description"), "it would reject its example");
}

#[test]
fn what_cannot_be_judged_is_refused_by_name() {
    let lab = Lab::new();
    let cases = [
        ("Copy it.", "a = [1]", "a: 'Node'", "the type `Node`"),
        ("Find the loop.", "head = [1,2], pos = 0", "head: ListNode", "the site's own driver"),
        ("Go up.", "root = [1,2], p = 2", "root: TreeNode, p: TreeNode", "the site's own driver"),
        ("Return a random ticket.", "n = 4", "n: int", "random"),
        ("You are given an API to ask.", "n = 4", "n: int", "interactive"),
        ("Count.", "n = 4", "n", "s.py declares no types"),
    ];
    for (story, input, parameters, why) in cases {
        lab.write("page.html", page(story, &[(input, "1")], &[]));
        lab.write("s.py", format!("def solve({parameters}) -> int:\n"));
        lab.judge("import page.html --starter s.py").exits(2).complains("page.html").complains(why);
    }
    lab.judge("import page.html").exits(2).complains("--starter");
    lab.write("table.json", question("<p>Select.</p>", json!({ "database": true })));
    lab.judge("import table.json").exits(2).complains("SQL");
    lab.write("deep.html", format!("<p>x</p>{}", "<div>".repeat(500)));
    lab.judge("import deep.html --starter s.py").exits(2).complains("deeply nested");
}
