//! A package's input validators, wrapped programs and sample dialogues.

use crate::importing::package::{MODERN, add_case, package, verdicts};
use crate::support::{Lab, SUM_SH, have};

#[test]
fn an_input_validator_that_accepts_with_0_gives_42() {
    if !have(&["python3", "cc"]) {
        return;
    }
    for (name, file, source) in [
        ("v.py", "v.py", "exit(int(input()))"),
        ("v.sh", "v.sh", "read code; exit $code"),
        ("v.c", "v.c", "#include <stdio.h>\nint main() { int c; scanf(\"%d\", &c); return c; }"),
        ("v", "v/run", "#!/bin/sh\nread code; exit $code"),
    ] {
        let lab = Lab::with_sum(&format!("input.validator = '{name}'"));
        lab.write(&format!("problems/sum/{file}"), source);
        lab.judge("export sum --to kattis out").exits(0).never_says("input validator");
        let script = "cd out/input_validators/v; ./build; for n in 0 42 1; do echo $n | ./run; echo $?; done";
        let said = lab.program("sh").args(["-c", script]).output().unwrap().stdout;
        assert_eq!(said, b"42\n42\n43\n", "{name}");
    }
}

#[test]
fn the_description_becomes_an_input_validator_that_accepts_what_add_stores() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::with_sum(
        "reference = 'sum.sh'\ninput.description = '''\na, b: int -9..=999999\nrequire a != b'''",
    );
    lab.write("problems/sum/sum.sh", SUM_SH);
    lab.judge("export sum --to kattis-legacy out").exits(0).never_says("input validator");
    lab.judge("verify ./out").exits(0).says("every input is valid");
    let code = |input: &str| {
        let mut python = lab.program("python3");
        python.arg("out/input_validators/description/validate.py");
        python.stdin(std::fs::File::open(lab.write("input", input)).unwrap());
        python.output().unwrap().status.code().unwrap()
    };
    for (input, is_valid) in
        [("-9 999999\n", true), ("4 4\n", false), ("01 2\n", false), ("", false)]
    {
        assert_eq!(code(input), if is_valid { 42 } else { 43 }, "{input}");
        lab.judge("add sum --input input").exits(if is_valid { 0 } else { 2 });
    }
    // `add` would mend these before it stored them.
    assert_eq!(["5 6", "5 6 \n", "5 6\r\n"].map(code), [43; 3]);
}

#[test]
fn the_descriptions_own_words_stay_text_in_its_input_validator() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    let description = r#"w: word of '"\é😀{}', c: "<description>" | '"""'"#;
    let test = r#"input = '"\é😀{} """'"#;
    lab.problem(
        "odd",
        &format!("input.description = '''\n{description}\n'''\n[[test]]\n{test}\noutput = ''"),
    );
    lab.judge("export odd --to kattis out").exits(0);
    lab.judge("verify ./out").exits(0).says("every input is valid");
}

#[test]
fn a_testlib_checkers_crash_or_unreadable_score_is_no_verdict_in_the_package_either() {
    for (said, code, verdict) in [
        ("Exception in thread \"main\" java.lang.NumberFormatException", 1, "JE"),
        ("TypeError: x is undefined\n\nNode.js v20.1.0", 1, "JE"),
        ("panic: index out of range\n\ngoroutine 1 [running]:", 2, "JE"),
        ("Traceback (most recent call last):", 1, "JE"),
        ("Traceback (most recent call last):", 0, "AC"),
        ("wrong answer Node.js v20 is no number", 1, "WA"),
        ("partially correct (150) nearly", 150, "JE"),
        ("points points_info=a:1", 7, "JE"),
    ] {
        let lab =
            Lab::with_sum("compare = { mode = 'checker', checker = 'c.sh', protocol = 'testlib' }");
        lab.write("problems/sum/c.sh", format!("echo '{said}' >&2; exit {code}"));
        lab.judge("export sum --to kattis back").exits(0);
        for problem in ["sum", "./back"] {
            assert_eq!(
                verdicts(&lab, problem, "echo 2"),
                [verdict; 3].join(" "),
                "{problem}: {said}"
            );
        }
        match code {
            150 => _ = lab.judge("run candidate.sh -p sum").says("out of 200"),
            7 => _ = lab.judge("run candidate.sh -p sum").says("use `quitp`"),
            _ => {}
        }
    }
}

#[test]
fn a_missing_input_validator_is_named_with_what_to_add() {
    let export = |lab: Lab| lab.judge("export sum --to kattis out --format json").exits(0);
    export(Lab::with_sum("")).says("add a `description` under [input]");
    let lab = Lab::with_sum("input.validator = 'v.rb'");
    lab.write("problems/sum/v.rb", "exit 0");
    export(lab).says("v.rb is left out").says("Kattis wants an input validator");
}

#[test]
fn a_package_keeps_its_input_validators_arguments_and_limits() {
    let lab =
        package(&format!("{MODERN}limits: {{ validation_time: 77, validation_memory: 3000 }}"));
    lab.write("sum/input_validators/most.sh", "read a b; [ $a -le $1 ] && exit 42");
    lab.write("sum/input_validators/plain.sh", "[ $# = 0 ] && exit 42");
    add_case(&lab, "secret/odd", "8 1\n", "9\n");
    for (file, most) in [("sample/test_group", 1), ("secret/test_group", 700001), ("secret/odd", 8)]
    {
        lab.write(
            &format!("sum/data/{file}.yaml"),
            format!("input_validator_args: {{ most: ['{most}'] }}"),
        );
    }
    lab.judge("import sum --into set").exits(0);
    lab.judge("export set/sum --to kattis back").exits(0);
    lab.judge("verify ./back").exits(0).says("every input is valid");
    let metadata = lab.read("back/problem.yaml");
    assert!(metadata.contains(r#""validation_time":77"#), "{metadata}");
    assert!(metadata.contains(r#""validation_memory":3000"#), "{metadata}");
    assert_eq!(lab.read("back/input_validators/plain/plain.sh"), "[ $# = 0 ] && exit 42\n");
    lab.write("back/data/secret/3-secret-odd.in", "9 0\n");
    lab.judge("verify ./back").exits(1).says("most rejects");
    lab.judge("export set/sum --to kattis-legacy old")
        .exits(2)
        .complains("differ in their arguments");
}

#[test]
fn a_testlib_program_that_misreads_its_args_gives_no_verdict() {
    let lab = Lab::with_sum(
        "[compare]\nmode = 'checker'\nchecker = 'c.sh'\nprotocol = 'testlib'\nargs = ['x']",
    );
    let checker = "_pc() { echo 'See file to check exit message' >&2; }; grep -q 3 \"$2\" || _pc 0";
    lab.write("problems/sum/c.sh", checker);
    lab.judge("export sum --to kattis back").exits(0);
    for problem in ["sum", "./back"] {
        assert_eq!(verdicts(&lab, problem, "read a b; echo $((a + b))"), "AC JE AC", "{problem}");
    }
}

#[test]
fn a_testlib_score_passes_where_groups_give_no_points() {
    let lab = Lab::with_sum(
        "compare = { mode = 'checker', checker = 'c.sh', protocol = 'testlib' }\n\
         [[group]]\nname = 'all'\npoints = 0\nrequire = true",
    );
    lab.write("problems/sum/c.sh", "echo \"points $(cat \"$2\")\" >&2; exit 7");
    lab.judge("export sum --to kattis back").exits(0);
    for problem in ["sum", "./back"] {
        assert_eq!(verdicts(&lab, problem, "echo 2"), "AC AC AC", "{problem}");
        assert_eq!(verdicts(&lab, problem, "echo 0"), "WA WA WA", "{problem}");
    }
}

/// The interactor says its input, hears a line, and then says what `more` prints.
fn interactive(more: &str) -> Lab {
    let lab = Lab::with_sum("interactive.interactor = 'talk.sh'");
    lab.write("problems/sum/talk.sh", format!("cat \"$1\"; read sum; {more}; exit 42"));
    lab.write("problems/sum/submissions/accepted/a.sh", SUM_SH);
    lab
}

#[test]
fn an_interactive_problem_gets_the_references_dialogues() {
    let lab = interactive("echo ' ok'; echo");
    for (target, folder) in [("kattis", "new"), ("kattis-legacy", "old")] {
        lab.judge(&format!("export sum --to {target} {folder}")).exits(0).never_says("dialogue");
        let said = lab.read(&format!("{folder}/data/sample/2-negative.interaction"));
        assert_eq!(said, "<-5 1\n>-4\n< ok\n<\n");
    }
    assert_eq!(lab.read("new/data/sample/1-small.in.download"), "1 2\n ok\n\n");
    assert_eq!(lab.read("new/data/sample/1-small.ans.download"), "3\n");
}

#[test]
fn a_dialogue_is_written_whole_or_not_at_all() {
    for (more, is_whole) in [
        ("seq 18", true),
        ("seq 19", false),
        ("printf '%0200d\\n' 0", true),
        ("printf '%0201d\\n' 0", false),
    ] {
        let lab = interactive(more);
        let ran = lab.judge("export sum --to kattis out --format json").exits(0);
        assert_eq!(ran.stdout.contains("`small` is too long"), !is_whole, "{more}");
        assert_eq!(lab.path("out/data/sample/1-small.interaction").exists(), is_whole, "{more}");
    }
    let lab = interactive("true");
    std::fs::remove_dir_all(lab.path("problems/sum/submissions")).unwrap();
    lab.judge("export sum --to kattis out --format json").exits(0).says("has no reference");
    assert!(!lab.path("out/data/sample/1-small.interaction").exists());
}

#[test]
fn a_checkers_data_is_exported_byte_for_byte() {
    let lab = Lab::with_sum("compare = { mode = 'checker', checker = 'checker' }");
    lab.write("problems/sum/checker/main.sh", "exit 42");
    lab.write("problems/sum/checker/table.bin", b"\xFF\xFEa\r\n\0");
    lab.judge("export sum --to kattis sum").exits(0);
    let exported = std::fs::read(lab.path("sum/output_validator/table.bin")).unwrap();
    assert_eq!(exported, b"\xFF\xFEa\r\n\0");
}
