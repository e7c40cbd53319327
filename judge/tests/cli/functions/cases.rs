//! How a function's problem and its cases are written, and how values are compared.

use super::fixtures::first_case;
use crate::support::{Lab, SUM_CASES, assert_verdict, have};

const ECHO: &str = "def echo(x): return x";

/// What a function that returns `input` gets.
fn compared(kind: &str, compare: &str, input: &str, output: &str) -> String {
    let lab = Lab::new().sharing_builds();
    let function = format!("function.signature = 'echo(x: {kind}) -> {kind}'");
    lab.problem(
        "echo",
        &format!(
            "{function}\n[compare]\n{compare}\n[[test]]\ninput = '{input}'\noutput = '{output}'"
        ),
    );
    first_case(&lab.report("echo.py", ECHO, ""))
}

#[test]
fn values_are_compared_whatever_their_spelling_and_in_any_order_if_that_is_allowed() {
    if !have(&["python3"]) {
        return;
    }
    let (outer, all) = ("unordered = 'outer'", "unordered = 'all'");
    for (kind, compare, input, output, expected) in [
        ("int[]", "", "[1,2]", "[ 1, 2 ]", "AC "),
        ("int[]", "", "[1,2]", "[1,2,3]", "WA at [2]: expected 3, got the end of the list"),
        (
            "long",
            "",
            "9007199254740993",
            "9007199254740992",
            "WA expected 9007199254740992, got 9007199254740993",
        ),
        ("float", "", "0.3333333", "0.33333334", "AC "),
        ("float", "", "0.333", "0.33333", "WA expected 0.33333, got 0.333"),
        ("float", "absolute_tolerance = 1e-3", "0.333", "0.33333", "AC "),
        ("int[][]", outer, "[[3],[1,2]]", "[[1,2],[3]]", "AC "),
        (
            "int[][]",
            outer,
            "[[3],[2,1]]",
            "[[1,2],[3]]",
            "WA with both sorted, at [0][0]: expected 1, got 2",
        ),
        ("int[][]", all, "[[3],[2,1]]", "[[1,2],[3]]", "AC "),
        ("int[]", all, "[1,1,2]", "[1,2,2]", "WA with both sorted, at [1]: expected 2, got 1"),
        ("int", "several_answers = true", "1", "1", "AC "),
    ] {
        assert_eq!(compared(kind, compare, input, output), expected);
    }
    let unchecked = compared("int", "several_answers = true", "1", "2");
    assert!(unchecked.starts_with("JE") && unchecked.contains("no checker"), "{unchecked}");
}

#[test]
fn a_signature_or_a_case_that_is_wrong_is_an_error_with_its_place() {
    let lab = Lab::new();
    let usual = "signature = 'f(a: int[], t: TreeNode) -> int'";
    let class = "class = 'C()'\nmethods = ['m(a: int)']";
    for (function, input, output, message) in [
        ("signature = 'f(a: integer) -> int'", "", "", "`integer` is no type"),
        ("signature = 'f(a: int b: int) -> int'", "", "", "expected `,` or `)` at `b: int"),
        ("signature = 'f(a: int)'", "", "", "has no result"),
        ("signature = 'f(a: int)'\nchanges = 'a'", "", "", "`a` cannot be the answer"),
        ("call = 'f(n) -> int'", "", "", "takes its names from the input description"),
        (usual, "[1,2.5]\\n[]", "1", "line 1: expected an `int`, of up to 32 bits for `a[1]`"),
        (usual, "[1]\\n[null,1]", "1", "line 2: expected a `TreeNode`"),
        (usual, "[1]", "1", "line 2: expected the argument `t: TreeNode`"),
        (usual, "[1]\\n[]\\n3", "1", "line 3: expected 2 arguments"),
        (usual, "[1\\n[]", "1", "line 1: expected a JSON value"),
        (usual, "t = [], a = [1]", "[1]", "this output does not fit"),
        (class, "[\\\"C\\\",\\\"x\\\"]\\n[[],[1]]", "[]", "one of `m` as call 2"),
        (class, "[\\\"C\\\",\\\"m\\\"]\\n[[],[]]", "[]", "a list of 1 argument in call 2"),
    ] {
        lab.problem(
            "f",
            &format!(
                "[function]\n{function}\n[[test]]\ninput = \"{input}\"\noutput = \"{output}\""
            ),
        );
        lab.judge("show f").exits(2).complains(message).complains("problem.toml:");
    }
}

#[test]
fn another_language_takes_the_setters_driver_or_gets_a_clear_error() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("function.drivers.c = 'driver.c'");
    let driver = "#include <stdio.h>\nint add(int, int);\n\
                  int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }";
    lab.write("problems/sum/driver.c", driver);
    assert_verdict(&lab.report("sum.c", "int add(int a, int b) { return a + b; }", ""), "AC");
    assert_verdict(&lab.report("sum.c", "int add(int a, int b) { return a - b; }", ""), "WA");
    lab.judge("export sum --to handout out").exits(0);
    lab.write("sum.c", "int add(int a, int b) { return a + b; }");
    lab.judge("run sum.c --set out").exits(0);
    lab.judge("export sum --to kattis package").exits(2).complains("cannot have the function");

    let cases = SUM_CASES.replace("1 2", "1, 2").replace("-5 1", "-5, 1").replace("1 3", "1, 3");
    lab.problem("sum", &format!("function.signature = 'add(a: int, b: int) -> int'\n{cases}"));
    lab.judge("run sum.c")
        .exits(2)
        .complains("cannot call one in C")
        .complains("[function.drivers]");
}
