use super::fixtures::{STUB_LANGUAGES, sum};
use crate::support::{Lab, Ran, assert_verdict, have};

/// Every kind of line, with names and comments that are trouble in some language.
const DESCRIPTION: &str = r#"
N, n, class, for, type, input, i: int 0..=9  # ends in \u000a */ ??/
big: int 0..=10^18, mid: long, ratio: float, flag: bool, mark: char, side: "up" | "down"  # \
count: long 0..=9, none[count]: int
values[(N + n) / 2 - 1 + i]: int
names[n]: word
cells[n][N - 1]: float
blank[n][count]: int
maze[n][N]: char of ".#"
spaced[n][N]: char of " #"
repeat n inline { x: int, label: word }
repeat n {
  k: int, items[k]: long
  key: word, rest: line
  text: line
}
lastWord: word, last_line: line
"#;
const INPUT: &str = "3 2 1 1 1 1 1
999999999999999999 -5000000000 1.5 1 é up
0
7 8
ab cd
1.5 2
3 4e1


.#.
##.
 # 
   
1 a 2 b
2 5 6
k  two  words 

0
k
 indented
é the end
";

fn stub_of_all(language: &str) -> (Lab, String) {
    let lab = Lab::new().sharing_builds();
    lab.write("problems/all/in", INPUT);
    let case = "[[test]]\ninput_file = 'in'\noutput = '999999999999999999 -5000000000 8 cd ##. b é|the end'";
    lab.problem("all", &format!("[input]\ndescription = '''{DESCRIPTION}'''\n{case}"));
    lab.judge("verify").exits(0);
    let stub = lab.judge(&format!("stub all --lang {language}")).exits(0).stdout;
    (lab, stub)
}

/// Checks in a single build that the stub reads the right values.
fn check_values(language: &str, file: &str, tools: &[&str], print: &str) {
    if have(tools) {
        let (lab, stub) = stub_of_all(language);
        let solved = stub.replace("\"TODO\"", print);
        assert_verdict(&lab.report(file, solved, "--problem all --time-factor 5"), "AC");
    }
}

/// Checks the stub's first verdict, its warnings, and that it reads the right values.
fn check(language: &str, file: &str, lint: &[&str], print: &str) {
    if !have(&lint[..1]) {
        return;
    }
    let (lab, stub) = stub_of_all(language);
    assert_verdict(&lab.report(file, &stub, "--problem all --time-factor 5"), "WA");
    let mut linter = lab.program(lint[0]);
    linter.args(&lint[1..]).arg(file).env("GOCACHE", lab.path("../go"));
    let linted = Ran::from(linter.output().unwrap()).exits(0);
    assert_eq!(linted.stdout + &linted.stderr, "", "{stub}");
    let solved = stub.replace("puts(", "printf(").replace("\"TODO\"", print);
    assert_verdict(&lab.report(file, solved, "--problem all --time-factor 5"), "AC");
}

#[test]
fn rust() {
    let print = r#""{big} {mid} {} {} {} b {last_word}|{last_line}", values[1], names[1], maze[1]"#;
    check("rust", "main.rs", &["rustc", "--edition=2024", "--emit=metadata"], print);
}

#[test]
fn c() {
    let print = r#""%lld %lld %d %s %s b %s|%s\n", big, mid, values[1], names[1], maze[1], last_word, last_line"#;
    check("c", "main.c", &["gcc", "-O2", "-Wall", "-Wextra", "-c"], print);
}

#[test]
fn cpp() {
    let print = r#"big << ' ' << mid << ' ' << values[1] << ' ' << names[1] << ' ' << maze[1] << " b " << last_word << '|' << last_line"#;
    check("C++", "main.cpp", &["g++", "-Wall", "-Wextra", "-fsyntax-only"], print);
}

#[test]
fn python() {
    let print = r#"big, mid, values[1], names[1], maze[1], label, last_word + "|" + last_line"#;
    check("py", "main.py", &["python3", "-Werror", "-mpy_compile"], print);
}

#[test]
fn javascript() {
    let print = "`${big} ${mid} ${values[1]} ${names[1]} ${maze[1]} b ${lastWord}|${lastLine}`";
    check("javascript", "main.js", &["node", "--check"], print);
}

#[test]
fn java() {
    let print = r#"big + " " + mid + " " + values[1] + " " + names[1] + " " + maze[1] + " b " + lastWord + "|" + lastLine"#;
    check("java", "Main.java", &["javac", "-Xlint"], print);
}

#[test]
fn go() {
    let print = r#"big, mid, values[1], names[1], maze[1], "b", lastWord+"|"+lastLine"#;
    check("go", "main.go", &["gofmt", "-l"], print);
}

#[test]
fn csharp() {
    let print = r#"$"{big} {mid} {values[1]} {names[1]} {maze[1]} b {lastWord}|{lastLine}""#;
    check_values("C#", "main.cs", &["dotnet"], print);
}

#[test]
fn kotlin() {
    let print = r#""$big $mid ${values[1]} ${names[1]} ${maze[1]} b $lastWord|$lastLine""#;
    check_values("kt", "main.kt", &["kotlinc"], print);
}

#[test]
fn typescript() {
    let print = "`${big} ${mid} ${values[1]} ${names[1]} ${maze[1]} b ${lastWord}|${lastLine}`";
    check_values("ts", "main.ts", &["esbuild", "node"], print);
}

#[test]
fn the_answer_goes_to_the_named_file_in_every_language() {
    let lab = Lab::new().sharing_builds();
    // The file's name and the variables' are trouble in some language.
    let problem = r#"
files.output = "\"a' $b ${c} {d} %s ??= é😀\u2028\u202e\ufeff\U000e0001.out"
input.description = "output, open, freopen, os, fs, util: int"
test = [{ input = "1 2 3 4 5 6", output = "TODO" }]
"#;
    lab.problem("paint", problem);
    for (language, file, tool) in STUB_LANGUAGES {
        if have(&[tool]) {
            let stub = lab.judge(&format!("stub paint --lang {language}")).exits(0).stdout;
            assert_verdict(&lab.report(file, stub, "--problem paint --time-factor 5"), "AC");
        }
    }
}

#[test]
fn each_problem_of_the_set_starts_with_a_wrong_answer() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    for problem in lab.judge("list --format json").json()["problems"].as_array().unwrap() {
        let slug = problem["slug"].as_str().unwrap();
        let stub = lab.judge(&format!("stub {slug} --lang python --format json")).exits(0).json();
        let source = stub["source"].as_str().unwrap();
        assert_eq!(source.contains("\n        print("), slug != "lost-child", "{source}");
        let report = lab.report(
            &format!("{slug}.py"),
            format!("{source}assert not sys.stdin.read()"),
            "--tests",
        );
        assert!(
            report["cases"].as_array().unwrap().iter().all(|case| case["verdict"] == "WA"),
            "{report:#}"
        );
    }
}

#[test]
fn a_problem_without_a_description_says_so() {
    sum("").judge("stub sum --lang c").exits(2).complains("does not describe its input");
}

#[test]
fn a_variable_never_takes_the_name_of_a_helper() {
    let lab = sum("input.description = 'AT_END, skipLine: int'");
    lab.judge("stub sum --lang python").exits(0).says("at_end_, skip_line_ = ");
    lab.judge("stub sum --lang go").exits(0).says("atEnd_ := ").says("skipLine_ := ");
}
