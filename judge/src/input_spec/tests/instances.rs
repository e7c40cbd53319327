use serde_json::{Value, json};

use super::samples::parsed;

fn instances(text: &str, input: &str, names: &[&str]) -> Value {
    parsed(text).instances(input, names).unwrap().into()
}

#[test]
fn each_instance_has_its_values_and_the_lists_of_its_inner_rounds() {
    let text = "t: int\nrepeat t {\nn: int\nrepeat n { m: int, keys[m]: int }\n}";
    let found = instances(text, "2\n2\n1 7\n0\n0\n", &["n", "keys", "t"]);
    assert_eq!(found, json!([[2, [[7], []], 2], [0, [], 2]]));
    assert_eq!(parsed(text).instances("1\nx\n", &["n"]).unwrap_err().line, 2);
}

#[test]
fn any_other_input_is_one_instance() {
    let text = "x: float -1..=1, s: word\nmap[2][2]: char of \".#\"";
    let found = instances(text, "-0.123456 ab\n.#\n#.\n", &["x", "s", "map"]);
    assert_eq!(found, json!([[-0.123456, "ab", [[".", "#"], ["#", "."]]]]));
    assert!(parsed(text).instances("1.5 ab\n.#\n#.\n", &["x"]).is_err());
    let rows = instances("m: int\nedges[m] { u, v: int }", "2\n1 2\n3 4\n", &["edges", "v"]);
    assert_eq!(rows, json!([[[[1, 2], [3, 4]], [2, 4]]]));
}

#[test]
fn a_type_follows_from_the_bounds_and_the_repeats_inside_an_instance() {
    let description = parsed(
        "t: int\nrepeat t {\nn: long 1..=9\nrow[n]: char\nedges[n] { u: int, w: int 0..=1e10 }\n}",
    );
    let type_of = |name| description.type_of(name).map(|kind| kind.to_string());
    for (name, kind) in [("n", "int"), ("row", "char[]"), ("u", "int[]"), ("edges", "long[][]")] {
        assert_eq!(type_of(name).as_deref(), Some(kind));
    }
    assert_eq!(type_of("other"), None);
}
