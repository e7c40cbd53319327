//! What shells and editors are given: help, manual pages, completions and the schema.

use crate::support::{JUDGE, Lab, Ran, SUM_CASES, have, repository};

pub fn commands(lab: &Lab) -> Vec<String> {
    let help = lab.judge("--help").exits(0).stdout;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(String::from).collect()
}

#[test]
fn every_command_has_an_example_and_a_manual_page() {
    let lab = Lab::new();
    lab.judge("man pages/man1").exits(0);
    assert!(commands(&lab).len() >= 12);
    for command in commands(&lab) {
        let help = lab.judge(&format!("{command} --help")).exits(0).stdout;
        assert!(
            help.split_once("\nExample")
                .is_some_and(|(_, examples)| examples.contains(&format!("judge {command}"))),
            "{help}"
        );
        assert!(lab.read(&format!("pages/man1/judge-{command}.1")).contains("Example"));
    }
}

#[test]
fn bash_completes_commands_flags_and_slugs() {
    if !have(&["bash"]) {
        return;
    }
    let lab = Lab::new();
    lab.write("course/sudoku/problem.toml", "");
    let complete = |line: &str| {
        let script = r#"PATH=${0%/*}:$PATH; source <(judge completions bash); compopt() { :; }
            COMP_WORDS=(judge "$@"); COMP_CWORD=$#; COMP_TYPE=9; _clap_complete_judge judge "${@: -1}"; echo "${COMPREPLY[@]}""#;
        Ran::from(
            lab.program("bash").args(["-c", script, JUDGE]).args(line.split(' ')).output().unwrap(),
        )
        .stdout
        .trim()
        .to_owned()
    };
    assert_eq!(complete("sho"), "show");
    assert_eq!(complete("run --fail"), "--fail-fast");
    assert_eq!(complete("show m"), "magic-grid maze-exit meeting-point");
    assert_eq!(complete("verify kn"), "knight");
    assert_eq!(complete("run a.py --set course --problem su"), "sudoku");
    lab.problem("sum", SUM_CASES);
    assert_eq!(complete("stub s"), "sum");
    assert_eq!(complete("stub sum --lang k"), "kotlin");
    assert_eq!(complete("new sum --lang ty"), "typescript");
    for shell in ["zsh", "fish"] {
        lab.judge(&format!("completions {shell}")).exits(0).says("JUDGE_COMPLETE");
    }
}

/// Each problem file comes with whether it must fit. `jsonschema` is slow to start, so it gets them all.
fn assert_fit_the_schema(lab: &Lab, problems: &[(String, bool)]) {
    lab.write("schema.json", lab.judge("schema").exits(0).stdout);
    let mut command = lab.program("jsonschema");
    for (number, (text, _)) in problems.iter().enumerate() {
        let name = format!("{number}.json");
        lab.write(&name, toml::from_str::<serde_json::Value>(text).unwrap().to_string());
        command.args(["-i", &name]);
    }
    let ran = Ran::from(command.args(["--output", "pretty", "schema.json"]).output().unwrap());
    for (number, (text, must_fit)) in problems.iter().enumerate() {
        let fits = ran.stdout.contains(&format!("[SUCCESS]===({number}.json)"));
        assert_eq!(fits, *must_fit, "{text}\n{}", ran.stderr);
    }
}

#[test]
fn the_schema_and_the_loader_agree() {
    if !have(&["jsonschema"]) {
        return;
    }
    let lab = Lab::new();
    let mut expected = Vec::new();
    for set in [
        "problems",
        "judge/tests/frozen/format-1/problems",
        "judge/tests/frozen/format-1-files",
        "judge/tests/frozen/format-1-functions",
        "judge/tests/frozen/format-1-generated",
        "judge/tests/frozen/format-1-wide",
        "judge/tests/frozen/format-1-languages",
        "judge/tests/frozen/format-1-shown",
        "judge/tests/frozen/format-1-time-factor",
        "judge/tests/frozen/format-1-validation",
    ] {
        for problem in repository().join(set).read_dir().unwrap() {
            let file = problem.unwrap().path().join("problem.toml");
            expected.push((std::fs::read_to_string(file).unwrap(), true));
        }
    }
    lab.write("problems/sum/a.sh", "");
    let valid = [
        "limits = { time = '1.5 S', memory = '256 mb', output = 4 }",
        "limits = { time = '250ms', memory = '1GiB', output = '10 bytes' }",
        "difficulty = 'Hard'\ntags = 'one'\nsource = 2024",
        "compare = { mode = 'Tokens', ignore_case = true }",
        "compare = { mode = 'checker', checker = 'a.sh', args = [1, 'x'], protocol = 'testlib' }",
        "input.validator = ['a.sh', { program = 'a.sh', args = 1, protocol = 'Kattis' }]",
        "limits = { validation_time = 60, validation_memory = '3GiB' }\nown_files = true",
        "interactive.interactor = 'a.sh'\n[[test]]\ninput = 1",
    ];
    let invalid = [
        "format = 2",
        "titel = 'x'",
        "difficulty = 'tough'",
        "raw = 'maybe'",
        "limits.time = '2 weeks'",
        "limits.time = 0",
        "limits.memory = '1 parsec'",
        "limits.memory = 268435456",
        "compare.ignore_case = true",
        "compare = { mode = 'tokens', absolute_tolerance = 1 }",
        "compare = { mode = 'float', absolute_tolerance = -1 }",
        "compare.mode = 'checker'",
        "interactive.args = []",
        "input.validator = { args = [] }",
        "limits.validation_time = 'long'",
        "input.generate = 'a.sh'",
        "[[test]]\ninput = 1",
        "[[test]]\noutput = 1",
        "[[test]]\ninput = [1]\noutput = 1",
        "[[test]]\ninput = 1\noutput = 1\noutput_file = 'a.sh'",
    ];
    for (settings, is_valid) in
        valid.map(|it| (it, true)).into_iter().chain(invalid.map(|it| (it, false)))
    {
        lab.problem("sum", &format!("{settings}\n{SUM_CASES}"));
        assert_eq!(lab.judge("show sum").code == Some(0), is_valid, "{settings}");
        expected.push((lab.read("problems/sum/problem.toml"), is_valid));
    }
    assert_fit_the_schema(&lab, &expected);
}
