use std::collections::HashSet;

use super::inputs::{every_input_of, smallest};
use crate::function::parse_signature;
use crate::input_spec::{Description, Mistake, Size};
use crate::model::Class;

const COUNTER: &str = "start: int 0..=9
repeat 0..=20 until end {
  one of {
    \"add\", n: int 1..=9
    \"name\", s: line 0..=3 of \"a \", k: int 0..=3, more[k]: bool
    \"total\"
  }
}";
const SEARCH_TREE: &str =
    "n: int 0..=30\nroot: tree n of int -50..=50\nrequire sorted(root) and distinct(root)";

fn bind(parameters: &str, text: &str) -> Result<Description, Mistake> {
    let signature = parse_signature(&format!("f({parameters})")).unwrap();
    Description::parse(text)?.of_arguments(&signature.parameters)
}

fn counter(text: &str) -> Result<Description, Mistake> {
    let signature = |text| parse_signature(text).unwrap();
    let methods = ["add(n: int)", "name(more: bool[], s: string)", "total() -> int"];
    let constructor = signature("Counter(start: int)");
    Description::parse(text)?
        .of_calls(&Class { constructor, methods: methods.map(signature).into() })
}

/// Parameters, their description and an input.
const FUNCTIONS: [(&str, &str, &str); 14] = [
    ("k: int, a: int[]", "n: int 1..=20\na[n]: int -9..=9\nk: int 1..=n", "2\n[1,-2]\n"),
    (
        "a: ListNode, b: long[]",
        "n: int 1..=9\na[n-1]: int 0..=9, b[2*n]: int 0..=1e18",
        "[]\n[1,2]\n",
    ),
    (
        "x: float, on: bool, c: char",
        "x: float -1..=1, on: bool, c: char of 'a\"\\'",
        "0.5\ntrue\n\"\\\"\"\n",
    ),
    ("x: float[]", "x[9]: float 0..=1e6 decimals 9", "[0.0,1.0,1e-9,0.1,0.2,0.3,0.4,0.5,0.6]\n"),
    (
        "s: string, t: string",
        "n: int 0..=9\ns[n]: char of \"a é\", t: line n of \"xy\"",
        "\"é \"\n\"xy\"\n",
    ),
    ("words: string[]", "n: int 0..=9\nwords[n]: line 0..=4 of \"a \"", "[\"\",\"a a\"]\n"),
    (
        "g: string[], h: char[][]",
        "r, c: int 0..=5\ng[r][c], h[c][r]: char of \".#\"",
        "[\".#\"]\n[[\".\"],[\"#\"]]\n",
    ),
    (
        "lists: ListNode[]",
        "k: int 0..=9\nrepeat k {\nm: int 0..=5, lists[m]: int 0..=9\nrequire sorted(lists)\n}",
        "[[1,2],[]]\n",
    ),
    (
        "n: int, edges: int[][]",
        "n: int 1..=20\nedges[n-1] { u, v: int 0..=n-1, w: int 1..=9 }\nrequire tree(u, v)",
        "2\n[[0,1,5]]\n",
    ),
    (
        "rooms: int[][]",
        "n: int 1..=9\nrooms[n] { k: int 0..=3, keys[k]: int 0..=n-1 }",
        "[[1],[]]\n",
    ),
    (
        "x: int[], y: string[]",
        "repeat 1..=9 until end { x: int 0..=9, y: \"up\" | \"down\" }",
        "[1]\n[\"up\"]\n",
    ),
    ("root: TreeNode", SEARCH_TREE, "[1,null,3,2]\n"),
    ("p: TreeNode, q: TreeNode", "n: int 0..=9\np, q: tree n of int 0..=3", "[1,2]\n[1,null,2]\n"),
    (
        "trees: TreeNode[]",
        "k: int 0..=4\nrepeat k { n: int 0..=5, trees: tree n of bool }",
        "[[],[1,0]]\n",
    ),
];

#[test]
fn drawn_and_shrunk_arguments_are_valid_and_read_back() {
    for (parameters, text, input) in FUNCTIONS {
        let description = bind(parameters, text).unwrap_or_else(|mistake| panic!("{mistake}"));
        let values = description.read(input, true).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(description.render(&values).as_deref(), Some(input));
        for input in every_input_of(&description, text) {
            assert!(description.profile(&input).is_some());
            let values = description.read(&input, true).unwrap();
            assert_eq!(description.render(&values), Some(input));
        }
    }
}

#[test]
fn an_error_names_the_argument_and_the_element() {
    for (function, input, error) in [
        (
            0,
            "1\n[1,20]",
            "line 2, column 1: expected value 2 of `a` (int -9..=9), found `20`, outside -9..=9, in `a[1]`",
        ),
        (
            0,
            "k = 1, a = []",
            "a length that gives `n` (int 1..=20), found `0`, outside 1..=20, in `a`",
        ),
        (0, "1\n[true]", "line 2, column 1: expected an `int`, of up to 32 bits for `a[0]`"),
        (1, "[1]\n[1,2]", "line 2, column 1: expected 4 elements, found 2, in `b`"),
        (3, "[0,0,0,0,0,0,0,0,1e-10]", "too many decimals, in `x[8]`"),
        (6, "[\"..\",\".\"]\n[]", "expected 2 characters, found 1, in `g[1]`"),
        (7, "[[1],[2,1]]", "found a value below the one before it, in `lists[1]`"),
        (8, "3\n[[0,1,1],[1,0,1]]", "expected `tree(u, v)`, found a cycle, in `edges[1][0]`"),
        (8, "2\n[[0,1]]", "expected 3 elements, found 2, in `edges[0]`"),
        (10, "[]\n[]", "expected 1 to 9 elements, found 0, in `x`"),
        (10, "[1]\n[]", "expected 1 element, found 0, in `y`"),
        (11, "[2,1,4,null,3]", "expected `sorted(root)`"),
        (11, "[1,null,99]", "in `root[2]`"),
        (12, "[1]\n[1,2]", "expected 1 node, found 2, in `q`"),
    ] {
        let (parameters, text, _) = FUNCTIONS[function];
        let found = bind(parameters, text).unwrap().validate(input).unwrap_err().to_string();
        assert!(found.contains(error), "{input}: {found}");
    }
}

#[test]
fn a_description_that_does_not_fit_its_signature_is_a_mistake() {
    for (parameters, text, place, words) in [
        ("a: int, b: int", "a: int", "", "`b: int` is not described"),
        ("a: int", "a: int 0..=1e10", "a: int 0..=1e10", "makes it `long`"),
        ("a: int", "repeat 2 { a: int }", "a: int", "makes it `int[]`"),
        ("a: int[]", "a: tree 2 of int", "a: tree 2 of int", "makes it `TreeNode`"),
        ("a: int[][]", "a[2] { x: int, y: word }", "y: word", "one type"),
        ("a: int", "n: int\na: int 0..=n", "n: int", "no length tells"),
        ("a: int[]", "n: int 0..=9\na[n*n]: int", "n: int 0..=9", "no length tells"),
        ("a: int[][], x: int[]", "a[2] { x, y: int }", "x, y: int", "two arguments"),
    ] {
        let mistake = bind(parameters, text).expect_err(text);
        assert!(mistake.to_string().contains(words), "{text}: {mistake}");
        assert_eq!(&text[mistake.span], place);
    }
    assert!(counter("start: int").unwrap_err().message.contains("which calls"));
    assert!(counter(&COUNTER.replace("total", "sum")).unwrap_err().message.contains("no method"));
}

#[test]
fn trees_come_in_every_shape_and_shrink_by_their_nodes() {
    let six = bind(
        "root: TreeNode",
        "root: tree 6 of int 1..=6\nrequire sorted(root) and distinct(root)",
    )
    .unwrap();
    let drawn: HashSet<_> =
        (0..99).map(|index| six.generate(1, index, Size::ANY).unwrap()).collect();
    for tree in [
        "[4,2,6,1,3,5]\n",
        "[6,5,null,4,null,3,null,2,null,1]\n",
        "[1,null,2,null,3,null,4,null,5,null,6]\n",
    ] {
        assert!(drawn.contains(tree), "{tree}");
    }
    assert!(drawn.len() > 20);
    let search_tree = bind("root: TreeNode", SEARCH_TREE).unwrap();
    let small = smallest(&search_tree, |input| input.contains("null"));
    assert_eq!(small.split(',').count(), 3, "{small}");
}

#[test]
fn a_deep_tree_needs_no_deep_stack() {
    let description = bind("root: TreeNode", "n: int 1..=50_000\nroot: tree n of bool").unwrap();
    let path = format!("[{}1]\n", "1,null,".repeat(49_999));
    assert_eq!(description.render(&description.read(&path, true).unwrap()), Some(path));
}

#[test]
fn a_group_narrows_arguments_too() {
    let (parameters, text, _) = FUNCTIONS[0];
    let narrowed = bind(parameters, text).unwrap().narrowed("n <= 2 and k != 1").unwrap();
    assert_eq!(narrowed.validate("2\n[1,1]"), Ok(()));
    assert!(narrowed.validate("1\n[1,1]").is_err() && narrowed.validate("2\n[1,1,1]").is_err());
    assert!(narrowed.generate(1, 0, Size::Largest).unwrap().starts_with("2\n["));
}

#[test]
fn calls_are_drawn_checked_and_shrunk() {
    let counted = COUNTER.replace("repeat 0..=20 until end", "q: int 0..=20\nrepeat q");
    for text in [COUNTER, &counted] {
        let description = counter(text).unwrap();
        every_input_of(&description, text);
        let input = "[\"Counter\",\"name\",\"add\",\"total\"]\n[[5],[[true],\" \"],[1],[]]\n";
        assert_eq!(description.render(&description.read(input, true).unwrap()).unwrap(), input);
        let error = description.validate(&input.replace("[1]", "[0]")).unwrap_err();
        assert_eq!((error.line, error.found.as_str()), (2, "`0`, outside 1..=9, in call 3"));
        let small = smallest(&description, |input| input.contains("add"));
        assert_eq!(small, "[\"Counter\",\"add\"]\n[[0],[1]]\n");
    }
}
