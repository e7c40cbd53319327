//! A syntax error in a hidden case is shown by its line's number alone.

use crate::support::{Lab, SUM_SH};

const SECRET: &str = "SECRET";

/// `cases` start on line 2 of the file, and have their mistake on `line`.
#[track_caller]
fn assert_hidden(cases: &str, line: usize) {
    let lab = Lab::new();
    lab.problem("sum", cases);
    lab.write("sum.sh", SUM_SH);
    let printed = |arguments: &str| {
        let ran = lab.judge(arguments);
        let text = ran.stdout + &ran.stderr;
        assert!(text.contains(&format!("problem.toml:{line}")), "{arguments}:\n{text}");
        text
    };
    let revealing = ["run sum.sh", "grade sum.sh", "verify sum"];
    for command in revealing.into_iter().chain(["show sum", "list"]) {
        for format in ["", "--format json"] {
            let text = printed(&format!("{command} {format}"));
            assert!(!text.contains(SECRET), "{command} {format}:\n{text}");
        }
    }
    for command in revealing {
        let text = printed(&format!("{command} --reveal"));
        assert!(text.contains(SECRET), "{command} --reveal:\n{text}");
    }
}

#[test]
fn a_value_without_quotes_stays_hidden() {
    assert_hidden("[[validator]]\ninput = '1 2'\noutput = SECRET", 4);
}

#[test]
fn a_line_of_a_long_string_stays_hidden() {
    // The string holds what looks like the start of a visible case.
    assert_hidden("[[validator]]\ninput = \"\"\"\n[[test]]\nSECRET \\q\n\"\"\"\noutput = 3", 5);
}

#[test]
fn an_inline_table_stays_hidden() {
    assert_hidden("validator = [{ input = '1 2', output = SECRET }]", 2);
    assert_hidden(
        "validator = [\n{ input = 1, output = 1 },\n{ input = 'SECRET' output = 3 },\n]",
        4,
    );
}

#[test]
fn a_mistake_in_a_visible_case_is_still_quoted() {
    let lab = Lab::new();
    lab.problem(
        "sum",
        "[[validator]]\ninput = 1\noutput = 'SECRET'\n[[test]]\ninput = 2\noutput = OPEN",
    );
    lab.judge("show sum").exits(2).complains("output = OPEN").never_says(SECRET);
}
