//! Snapshots of what people see, kept in `screens/`. `SNAPSHOTS=overwrite cargo test` renews them.

use std::path::Path;

use snapbox::{Assert, Data};

use crate::grading::fixtures::{BROKEN, NO_SIGNS, SMALL_ONLY, course, mixed_class};
use crate::importing::package::package;
use crate::support::{Lab, Ran, SUM_CASES, SUM_SH};

/// The labs' limits, which no measurement comes near.
const LIMITS: [&str; 3] = ["10 s", "256 MiB", "1 MiB"];

/// Runs the judge, and compares the command, both streams and the exit code with a snapshot.
#[track_caller]
fn assert_screen(name: &str, lab: &Lab, arguments: &str) {
    let Ran { code, stdout, stderr } = lab.judge(arguments);
    let stderr = if stderr.is_empty() { stderr } else { format!("--- stderr\n{stderr}") };
    let screen = format!("$ judge {arguments}\n{stdout}{stderr}--- exit {}\n", code.unwrap());
    let screen = screen.replace(lab.path("").to_str().unwrap(), "");
    let screen: String = screen.lines().map(|line| without_measurements(line) + "\n").collect();
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cli/screens/{name}.txt"));
    let snapshot = Data::read_from(&file, None).raw();
    Assert::new().action_env("SNAPSHOTS").eq(screen, snapshot);
}

/// Puts `[time]` or `[memory]` for each measurement, and one space for the padding around it.
fn without_measurements(line: &str) -> String {
    let mut words = Vec::new();
    for word in line.split(' ') {
        match (&words[..], word) {
            ([.., "than", _], _) => words.push(word),
            ([.., amount], "ms" | "s" | "KiB" | "MiB")
                if !LIMITS.contains(&&*format!("{amount} {word}")) =>
            {
                words.pop();
                while words.pop_if(|it| it.is_empty()).is_some() {}
                words.push(if word.ends_with('B') { "[memory]" } else { "[time]" });
            }
            ([.., "[time]" | "[memory]"], "") => {}
            _ => words.push(word),
        }
    }
    words.join(" ")
}

#[test]
fn run() {
    let lab = course();
    lab.write("mine.txt", "20 22\n");
    for (name, source, flags) in [
        ("run-pass", SUM_SH, ""),
        ("run-verbose", NO_SIGNS, " -v"),
        ("run-wrong", NO_SIGNS, ""),
        ("run-hidden", SMALL_ONLY, ""),
        ("run-crash", "echo 'out of cheese' >&2; exit 3", ""),
        ("run-input", SUM_SH, " --input mine.txt"),
    ] {
        lab.write("sum.sh", source);
        assert_screen(name, &lab, &format!("run sum.sh{flags}"));
    }
}

#[test]
fn run_with_a_diff_of_several_lines() {
    let lab = Lab::new();
    lab.problem("count", "[[test]]\nname = 'five'\ninput = 5\noutput = \"1\\n2\\n3\\n4\\n5\"");
    lab.write("count.sh", "printf '%s\\n' 1 2 33 4");
    assert_screen("run-diff", &lab, "run count.sh");
}

#[test]
fn run_out_of_time() {
    let lab = Lab::with_sum("limits.time = '200ms'");
    lab.write("sum.sh", "while :; do :; done");
    assert_screen("run-timeout", &lab, "run sum.sh --case small");
}

#[test]
fn run_without_a_build() {
    let lab = course();
    // Bash words a syntax error differently from version to version.
    let build = r#"[bash]
        trial = ''
        build = ['bash', '-c', 'echo "$0:1: this makes no sense" >&2; exit 1', '{main}']"#;
    lab.write("../config/judge/languages.toml", build);
    lab.write("sum.sh", BROKEN);
    assert_screen("run-no-build", &lab, "run sum.sh");
}

#[test]
fn run_a_dialogue() {
    let lab = Lab::new();
    let settings = "limits.time = 10\ninteractive.interactor = 'talk.sh'";
    lab.problem("double", &format!("{settings}\n[[test]]\nname = 'example'\ninput = 21"));
    let talk = r#"cat "$1"; read got; echo "$got is not twice as much" >&2; exit 43"#;
    lab.write("problems/double/talk.sh", talk);
    lab.write("double.sh", "read n; echo 7");
    assert_screen("run-dialogue", &lab, "run double.sh");
}

#[test]
fn grade() {
    let lab = mixed_class();
    lab.write("class/cho/sum.sh", "exit 3");
    assert_screen("grade-class", &lab, "grade class");
    assert_screen("grade-lone", &lab, "grade class/bob/sum.sh --no-reuse");
}

#[test]
fn verify() {
    let lab = course();
    lab.write("problems/sum/submissions/wrong_answer/no_signs.sh", NO_SIGNS);
    assert_screen("verify-clean", &lab, "verify sum");
    lab.write("problems/sum/submissions/accepted/small_only.sh", SMALL_ONLY);
    lab.write("problems/sum/submissions/wrong_answer/right.sh", SUM_SH);
    let file = "problems/sum/problem.toml";
    lab.write(
        file,
        lab.read(file) + "[[test]]\nname = 'huge'\ninput = '2000000 0'\noutput = 2000000",
    );
    assert_screen("verify-faults", &lab, "verify sum");
}

#[test]
fn stress() {
    let lab = course();
    for (name, source) in [("stress-found", NO_SIGNS), ("stress-clean", SUM_SH)] {
        lab.write("sum.sh", source);
        assert_screen(name, &lab, "stress sum.sh --seed 1 --runs 20");
    }
}

#[test]
fn harden() {
    let lab = course();
    lab.write("class/bob/sum.sh", "read a b; echo $((a == b ? 0 : a + b))");
    assert_screen("harden", &lab, "harden sum --against class");
}

#[test]
fn add_and_new() {
    let lab = course();
    assert_screen("add", &lab, "add sum --name tiny --generate small --seed 1");
    assert_screen("new", &lab, "new two-sum");
}

#[test]
fn import() {
    assert_screen("import", &package("name: Sum\n"), "import sum --into problems");
}

#[test]
fn list_and_show() {
    let lab = course();
    lab.write(
        "problems/sum/statement.md",
        "Print the **sum** of `a` and `b`.\n\n## Input\n\n- One line.\n",
    );
    assert_screen("list", &lab, "list");
    assert_screen("show", &lab, "show sum");
}

#[test]
fn a_mistake_in_the_problem_file() {
    let lab = Lab::new();
    lab.problem("sum", &format!("[limits]\ntme = 1\n{SUM_CASES}"));
    assert_screen("problem-error", &lab, "show sum");
}
