//! A hidden case goes by its place, and a syntax error in it by its line's number alone.

use serde_json::{Value, json};

use crate::support::{Lab, SUM_SH};

const SECRET: &str = "SECRET";
const FILE: &str = "problems/sum/problem.toml";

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

/// `sum` with two more validators, whose names are secret. `sum.sh` fails only the last.
fn named() -> Lab {
    let lab = Lab::with_sum("reference = 'r.sh'\ninput.description = 'a, b: int -10^6..=10^6'");
    let more = "[[validator]]\nname = 'SECRET one'\ninput = '5 5'\noutput = 10\n\
        [[validator]]\nname = 'SECRET two'\ninput_file = 'data/SECRET.in'\noutput = 14\n";
    lab.write(FILE, lab.read(FILE) + more);
    lab.write("problems/sum/data/SECRET.in", "7 7\n");
    lab.write("problems/sum/r.sh", SUM_SH);
    lab.write("sum.sh", "read a b; echo $((a == 7 ? 0 : a + b))");
    lab
}

/// Makes the reference fail the last validator.
fn spoil_key(lab: &Lab) {
    lab.write(FILE, lab.read(FILE).replace("output = 14", "output = 15"));
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap()).collect()
}

#[test]
fn a_hidden_case_goes_by_its_place_in_every_report() {
    let lab = named();
    let runs = ["human", "json", "junit"].map(|format| format!("run sum.sh -v --format {format}"));
    let formats = ["human", "json", "junit", "github", "markdown", "html", "gradescope"];
    let gradings = formats.map(|format| format!("grade sum.sh --format {format}"));
    for command in runs.iter().chain(&gradings) {
        lab.judge(command).exits(1).says("validator 3").never_says(SECRET);
        lab.judge(&format!("{command} --reveal")).exits(1).says("SECRET two");
    }
    lab.write("problems/sum/submissions/wrong_answer/seven.sh", lab.read("sum.sh"));
    lab.judge("verify sum").exits(0).says("SECRET two");
}

#[test]
fn either_name_selects_a_hidden_case_and_only_its_place_is_said() {
    let lab = named();
    for name in ["validator 3", "Validator-3", "SECRET two"] {
        let ran = lab.judge(&format!("run sum.sh --case '{name}'")).exits(1).says("0/1 passed");
        ran.says("--case 'validator 3' --reveal").never_says(SECRET);
        lab.judge(&format!("run sum.sh --case '{name}' --reveal")).exits(1).says("SECRET two");
    }
    for (flags, said) in [
        ("--case secret", "the cases are `small`, `negative`, `validator 1`"),
        ("--case 'validator 4'", "did you mean `validator"),
        ("--case 'validator 2' --tests", "`validator 2` is a validator"),
    ] {
        lab.judge(&format!("run sum.sh {flags}")).exits(2).complains(said).never_says(SECRET);
    }
}

#[test]
fn gradescope_names_a_hidden_case_only_to_the_staff() {
    let results = named().judge("grade sum.sh --reveal --format gradescope").json();
    let hidden = ["sum: validator 1", "sum: validator 2", "sum: SECRET two"];
    assert_eq!(names(&results["tests"])[2..], hidden);
    for test in results["tests"].as_array().unwrap() {
        assert_eq!(test.to_string().contains(SECRET), test["visibility"] == "hidden", "{test}");
    }
}

#[test]
fn merge_conceals_the_names_in_a_saved_report() {
    let lab = named();
    spoil_key(&lab);
    lab.write("class/ana/sum.sh", SUM_SH);
    lab.write("class/ana/sum.bash", "echo 3");
    lab.judge("grade class --keep best --reveal --format json=saved.json").says("`SECRET two`");
    for command in ["merge saved.json", "grade class --keep best"] {
        let report = lab.judge(&format!("{command} --format json")).never_says(SECRET).json();
        assert_eq!(report["problems"][0]["disputed"], json!(["validator 3"]));
        for list in ["submissions", "set_aside"] {
            assert_eq!(names(&report[list][0]["cases"])[4], "validator 3");
        }
    }
    lab.judge("merge saved.json --reveal").says("`SECRET two`");
}

#[test]
fn an_error_names_a_hidden_case_and_its_files_only_to_the_setter() {
    let lab = named();
    let for_solvers = |commands: &[&str]| {
        for command in commands {
            lab.judge(command).exits(2).complains("`validator 3`").never_says(SECRET);
        }
    };
    spoil_key(&lab);
    for_solvers(&["stress sum.sh", "grade sum.sh --fresh 1"]);
    lab.judge("add sum --generate small").exits(2).complains("`SECRET two`");
    lab.judge("harden sum").exits(2).complains("`SECRET two`");

    let readers = ["run sum.sh", "grade sum.sh", "stress sum.sh", "stub sum --lang c"];
    let file = lab.write("problems/sum/data/SECRET.in", b"caf\xe9");
    for is_missing in [false, true] {
        if is_missing {
            std::fs::remove_file(&file).unwrap();
        }
        for_solvers(&readers);
        for command in ["verify sum", "run sum.sh --reveal", "grade sum.sh --reveal"] {
            lab.judge(command).exits(2).complains("SECRET.in");
        }
    }
}
