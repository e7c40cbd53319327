//! Finding the problem without a flag, cases under other tools' names, and the comparison's flags.

use crate::support::{Lab, SUM_CASES, SUM_SH, have};

#[test]
fn a_label_names_the_one_problem_that_starts_with_it() {
    let lab = Lab::new();
    for slug in ["a-sum", "b1-easy", "b2-hard", "c-one", "c-two", "sum-up", "problem-1-paint"] {
        lab.problem(slug, SUM_CASES);
    }
    for (name, slug) in [
        ("a.sh", "a-sum"),
        ("B2.sh", "b2-hard"),
        ("1.sh", "problem-1-paint"),
        ("b1/main.sh", "b1-easy"),
        ("c-two/a.sh", "c-two"),
    ] {
        assert_eq!(lab.report(name, SUM_SH, "")["problem"], slug);
    }
    lab.judge("show A").exits(0).says("a-sum");
    for (name, complaint) in [
        ("c.sh", "`c-one`, `c-two`"),
        ("b.sh", "matches no problem"),
        ("sum.sh", "matches no problem"),
    ] {
        lab.write(name, SUM_SH);
        lab.judge(&format!("run {name}")).exits(2).complains(complaint);
    }
    lab.write("class/ana/A.sh", SUM_SH);
    lab.write("class/ana/b1.sh", SUM_SH);
    lab.judge("grade class --format csv")
        .exits(0)
        .says(r#""ana","a-sum""#)
        .says(r#""ana","b1-easy""#);
    lab.judge("grade a.sh").exits(0);
}

#[test]
fn the_one_folder_of_pairs_beside_a_program_is_its_problem() {
    let lab = Lab::new();
    let pair = |folder: &str, answer| {
        lab.write(&format!("{folder}/1.in"), "1 2");
        lab.write(&format!("{folder}/1.out"), answer);
    };
    for name in
        ["oj/main.sh", "named/main.sh", "two/main.sh", "round/a.sh", "round/b.sh", "split/x.sh"]
    {
        lab.write(name, SUM_SH);
    }
    for folder in ["oj/test", "named/my cases", "two/test", "two/old", "round/a"] {
        pair(folder, "3");
    }
    lab.write("split/in/1.txt", "1 2");
    lab.write("split/out/1.txt", "3");
    for candidate in ["oj/main.sh", "oj", "named/main.sh", "round/a.sh", "split/x.sh"] {
        lab.judge(&format!("run {candidate}")).exits(0).says("1/1 passed");
    }
    lab.judge("run two/main.sh").exits(2).complains("`two/old`, `two/test`");
    lab.judge("run round/b.sh").exits(2).complains("matches no problem");
    pair("round/b", "4");
    lab.judge("run round/b.sh").exits(1).says("expected 4");

    pair("round/testcases/c", "3");
    assert_eq!(lab.report("round/c.sh", SUM_SH, "")["verdict"], "AC");
    pair("loose", "3");
    lab.write("loose/a.sh", SUM_SH);
    lab.judge("run loose/a.sh").exits(2).complains("add --problem loose/");
    lab.judge_with_input("run loose/a.sh --input -", "20 22")
        .exits(0)
        .says("no problem")
        .says("42");

    // They are nearer than the bundled set, and their answers stay out of a folder's copy.
    lab.write("oj/knight.sh", SUM_SH);
    lab.judge("run oj/knight.sh").exits(0).says("1/1 passed");
    lab.write("named/main.sh", "cat \"${0%/*}/my cases/1.out\"");
    lab.judge("run named").exits(1).says("No such file");
}

#[test]
fn pairs_load_under_the_names_that_tools_give_them() {
    for (input, output) in [
        ("input@.txt", "output@.txt"),
        ("in@.txt", "ans@.txt"),
        ("Input/input0@.txt", "Output/output0@.txt"),
        ("in/sample_@.txt", "out/sample_@.txt"),
        ("tests/inputs/@", "tests/expected_outputs/@"),
        ("in/@.in", "out/@.out"),
        ("0@", "0@.a"),
        ("I.@", "O.@"),
        ("paint.in.@", "paint.out.@"),
        ("@.in.txt", "@.out.txt"),
        ("ts@_input.txt", "ts@_output.txt"),
        ("sample-input-@", "sample-output-@"),
        ("input_@.txt", "expected_output_@.txt"),
        ("@.input", "@.expected"),
        ("@.dat", "@.sol"),
        ("in-out @.in", "in-out @.ok"),
    ] {
        let lab = Lab::new();
        for (number, line, answer) in [("10", "2 2", "5"), ("2", "1 2", "3")] {
            lab.write(&format!("cases/{}", input.replace('@', number)), line);
            lab.write(&format!("cases/{}", output.replace('@', number)), answer);
        }
        for stray in ["input.py", "output.cpp", "notes.txt", "a.out"] {
            lab.write(&format!("cases/{stray}"), "");
        }
        let report = lab.report("mine.sh", SUM_SH, "-p cases");
        let verdicts: Vec<_> =
            report["cases"].as_array().unwrap().iter().map(|it| &it["verdict"]).collect();
        assert_eq!(verdicts, ["AC", "WA"], "{input}");
    }
}

#[test]
fn an_input_without_an_answer_is_named_and_blocks_nothing() {
    let lab = Lab::new();
    for (name, text) in
        [("1.in", "1 2"), ("1.out", "3"), ("big.in", "5 5"), ("input.txt", ""), ("output.txt", "9")]
    {
        lab.write(&format!("test/{name}"), text);
    }
    lab.write("main.sh", SUM_SH);
    for _ in 0..2 {
        lab.judge("run main.sh")
            .exits(0)
            .says("1/1 passed")
            .complains("`test/big.in`")
            .complains("`test/input.txt`");
    }
    lab.judge("run main.sh --input test/big.in").exits(0).says("10");
}

#[test]
fn flags_replace_the_comparison_of_every_case() {
    let lab = Lab::new();
    lab.problem("pi", "[[test]]\ninput = ''\noutput = 'Yes 3.14159'\ncompare.mode = 'exact'");
    lab.write("pi.sh", "echo YES 3.1416");
    lab.write("kattis.sh", "grep -q YES && exit 42; exit 43");
    lab.write("testlib.sh", "# as testlib has it\ngrep -q YES $2");
    lab.write("no.sh", "echo never >&2; exit 43");
    for (flags, exit) in [
        ("", 1),
        ("--ignore-case", 1),
        ("--tolerance 1e-4", 1),
        ("--tolerance 1e-4 --ignore-case", 0),
        ("--checker kattis.sh", 0),
        ("--checker testlib.sh", 0),
        ("--tolerance=-1", 2),
        ("--tolerance nan", 2),
        ("--checker missing.py", 2),
        ("--checker no.sh --ignore-case", 2),
    ] {
        lab.judge(&format!("run pi.sh {flags}")).exits(exit);
    }
    lab.judge("run pi.sh --checker no.sh")
        .exits(1)
        .says("never")
        .says("pi.sh --checker no.sh --case");
    lab.judge("run pi.sh --ignore-case --tolerance 1e-7")
        .exits(1)
        .says("--tolerance 1e-7 --ignore-case");
    lab.write("problems/talk/ask.sh", "exit 42");
    lab.problem("talk", "interactive.interactor = 'ask.sh'\n[[test]]\ninput = ''");
    lab.judge("run pi.sh -p talk --ignore-case").exits(2).complains("--ignore-case has no effect");
}

#[test]
fn a_binary_of_a_package_is_judged_while_another_is_broken() {
    if !have(&["cargo"]) {
        return;
    }
    let lab = Lab::new();
    lab.problem("a-sum", SUM_CASES);
    let listed = "[[bin]]\nname = 'round-d'\npath = 'src/bin/d.rs'";
    lab.write(
        "Cargo.toml",
        format!(
            "[package]\nname = 'round'\nedition = '2021'\n[dependencies]\nitoa = '1'\n{listed}"
        ),
    );
    lab.write("src/lib.rs", "pub const N: u8 = 2;");
    lab.write("src/bin/b.rs", "fn main() { unfinished");
    lab.write("../config/judge/languages.toml", "[rust]\nflags = '--cfg local'");
    let prints = |more| {
        format!(
            "#[cfg(local)] fn main() {{ print!(\"{{}}\", itoa::Buffer::new().format(round::N + {more})); }}"
        )
    };
    for (more, exit) in [(1, 0), (2, 1)] {
        lab.write("src/bin/a.rs", prints(more));
        lab.judge("run src/bin/a.rs --case small").exits(exit).never_says("Did not compile");
    }
    for file in ["src/bin/c/main.rs", "src/bin/d.rs", "src/main.rs"] {
        lab.write(file, prints(1));
        lab.judge(&format!("run {file} -p a --case small")).exits(0);
    }
    lab.judge("run src/bin/a.rs --case small").exits(1).says("got 4");
    lab.judge("run src/bin/b.rs -p a").exits(1).says("src/bin/b.rs:1");
    assert_eq!(
        lab.cached(".rlib").iter().filter(|it| it.to_string_lossy().contains("libitoa")).count(),
        1
    );

    lab.write("src/lib.rs", "broken");
    lab.write("src/bin/a.rs", "fn main() { print!(\"3\"); }");
    lab.judge("run src/bin/a.rs --case small").exits(1).says("src/lib.rs:1");
    lab.judge("run src/bin/a.rs --case small --lang rust").exits(0);
}

#[test]
fn of_several_answers_an_input_gets_its_own() {
    for files in [
        "1.in=21 1.out=42 out/1.out=0 1.ok=0 1.sol=0",
        "in1.txt=21 out1.txt=42 input1.txt=1 output1.txt=2",
        "in1.txt=21 ans1.txt=42 out1.txt=0",
        "in/1.in=21 sol/1.out=42 out/1.out=0",
    ] {
        let lab = Lab::new();
        for (name, text) in files.split(' ').filter_map(|it| it.split_once('=')) {
            lab.write(&format!("test/{name}"), text);
        }
        assert_eq!(
            lab.report("main.sh", "read n; echo $((2 * n))", "")["verdict"],
            "AC",
            "{files}"
        );
    }
}
