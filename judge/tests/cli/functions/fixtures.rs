//! One small problem for each kind of signature. Every language's tests solve these.

use serde_json::Value;

use crate::support::{Lab, assert_verdict};

/// A slug, the keys of `[function]`, and each test's input and output.
type Problem = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const PROBLEMS: [Problem; 9] = [
    (
        "pair",
        "signature = 'findPair(nums: int[], goal: int) -> int[]'",
        &[("[2,7,11]\n9", "[0,1]"), ("nums = [1], goal = 5", "[]")],
    ),
    (
        // Gives `words[i]` followed by `marks[i][0]` for each `i` with `keep[i]`.
        "texts",
        "signature = 'mark(words: string[], marks: char[][], keep: bool[]) -> string[]'",
        &[(
            "[\"a \\\"é\",\"\",\"c\"]\n[[\"!\"],[\"?\"],[\".\"]]\n[true,true,false]",
            "[\"a \\\"é!\",\"?\"]",
        )],
    ),
    (
        "scale",
        "signature = 'scale(big: long, by: float) -> float'",
        &[("5000000000\n0.5", "2500000000"), ("-3\n2", "-6.00000")],
    ),
    (
        "reverse",
        "signature = 'reverse(head: ListNode) -> ListNode'",
        &[("[1,2,3]", "[3,2,1]"), ("[]", "[]")],
    ),
    (
        "mirror",
        "signature = 'mirror(root: TreeNode) -> TreeNode'",
        &[("[1,2,3,null,4]", "[1,3,2,null,null,4]"), ("[]", "[]")],
    ),
    (
        // Moves the numbers that are not 0 to the front, and gives how many they are.
        "squeeze",
        "signature = 'squeeze(nums: int[]) -> int'\nchanges = 'nums'",
        &[("[0,4,0,5]", "[4,5]")],
    ),
    (
        "negate",
        "signature = 'negate(grid: int[][])'\nchanges = 'grid'",
        &[("[[1,-2],[]]", "[[-1,2],[]]")],
    ),
    (
        // Gives `n`, by a recursion of that depth.
        "depth",
        "signature = 'depth(n: int) -> int'",
        &[("100000", "100000")],
    ),
    (
        "counter",
        "class = 'Tally(start: int)'\nmethods = ['addUp(n: int)', 'total() -> int']",
        &[(
            "[\"Tally\",\"addUp\",\"total\",\"addUp\",\"total\"]\n[[5],[1],[],[2],[]]",
            "[null,null,6,null,8]",
        )],
    ),
];

pub fn problems() -> Lab {
    let lab = Lab::new().sharing_builds();
    for (slug, function, tests) in PROBLEMS {
        let test = |(input, output): &(&str, &str)| {
            format!("[[test]]\ninput = '''{input}'''\noutput = '''{output}'''\n")
        };
        lab.problem(
            slug,
            &format!(
                "limits.time = 10\n[function]\n{function}\n{}",
                String::from_iter(tests.iter().map(test))
            ),
        );
    }
    lab
}

/// `source` has a right solution of every problem.
#[track_caller]
pub fn assert_solves_all(lab: &Lab, file: &str, source: &str, flags: &str) {
    for (slug, ..) in PROBLEMS {
        assert_verdict(&lab.report(file, source, &format!("-p {slug} {flags}")), "AC");
    }
}

/// The verdict and the message of the first test.
pub fn first_case(report: &Value) -> String {
    let case = &report["cases"][0];
    format!("{} {}", case["verdict"].as_str().unwrap(), case["message"].as_str().unwrap())
}

pub fn slugs() -> impl Iterator<Item = &'static str> {
    PROBLEMS.into_iter().map(|(slug, ..)| slug)
}

/// Each problem's starter code builds and is called, in the language of `file`.
#[track_caller]
pub fn assert_starters_run(lab: &Lab, language: &str, file: &str) {
    for (slug, ..) in PROBLEMS {
        let starter = lab.judge(&format!("stub {slug} --lang {language}")).exits(0).stdout;
        assert_verdict(&lab.report(file, starter, &format!("-p {slug}")), "WA");
    }
}
