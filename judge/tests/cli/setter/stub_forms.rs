//! Starter code for alternatives, ends, indexes and lengths, compiled and run on generated inputs.

use crate::support::{Lab, Ran, assert_verdict, have};

/// The tests turn each comment `# show x` above a line into a statement that prints the integer `x`.
/// This one is read word by word.
const WORDS: &str = r#"
repeat 0..=9 until "0" {
  a, b, c: int 0..=3
  # show c
  none[a % 2]: int 0..=0
}
s: word 1..=5 of "a-z"
n: long 1..=4
repeat n as at {
  row[(at + len(s)) % 3 + 1]: int 1..=9
  # show at
  repeat len(s) - 1 inline as i { a: int 0..=i }
}
repeat 1..=9 until end as at {
  one of {
    "?", a: int 1..=9, b: int 1..=9
    "$é\"
    "put", k: int 0..=2, items[k]: word 1..=2 of "xy"
  }
  # show at
  c: int 0..=99
  # show c
  strlen, at_end, input, lines: bool
}
"#;

/// This one needs its line ends: rounds start with empty lines, or with a part of their sentinel.
const LINES: &str = r#"
repeat 1..=9 until "a a" as round {
  text: line 0..=4 of "a "
  x: int 0..=99
  # show x
  repeat 0..=3 until "" {
    cells[2][round % 2 + 1]: int 0..=1
  }
  # show round
  one of {
    "say", text2: line 0..=4 of "a "
    "nop"
    "row", row[3]: char of " #"
  }
  one of { "end", k: int 0..=2, items[k]: int 0..=9 }
}
k: int 0..=2
command: word 1..=3 of "a-z"
repeat 0..=9 until end {
  list[k]: int 0..=9
  x: int 0..=99
  # show x
  z: bool
}
"#;

/// Lists with no count, and integers past 64 bits.
const RESTS: &str = r#"
repeat 1..=5 until end {
  row[0..=4]: int -9..=9
  big: int -10^30..=10^30, k: int 0..=99, names[0..=3]: word 1..=3 of "ab"
  # show k
  one of { "put", bigs[0..=2]: int 0..=10^30 }
  shares[1..=2]: float 0..=1
  letters[0..=3]: char of "xy"
  x: int 0..=99
  # show x
  z: bool
}
"#;

/// Reads each with no help from the description.
const REFERENCE: &str = r#"
import sys
lines = sys.stdin.read().split("\n")[:-1]
take = lambda count=1: [lines.pop(0) for _ in range(count)][0]
if SLUG == "rests":
    for k, x in zip(lines[1::7], lines[5::7]):
        print(k.split()[1], x, sep="\n")
elif SLUG == "words":
    while (line := take()) != "0":
        print(line.split()[2])
        take()
    take()
    for at in range(int(take())):
        take(2)
        print(at)
    for at, c in enumerate(lines[1::3]):
        print(at, c, sep="\n")
else:
    round = 0
    while take() != "a a":
        print(take())
        while take():
            pass
        take(2)
        print(round)
        round += 1
    for x in lines[3::3]:
        print(x)
print("TODO")
"#;

fn problem(lab: &Lab, slug: &str, description: &str) {
    let (input, output) = match slug {
        "words" => ("0\na\n1\n1 1\n\n? 1 1\n7\n0 0 0 0", "0\n0\n7\nTODO"),
        "lines" => ("a\n7\n\nnop\nend 0\na a\n0\na", "7\n0\nTODO"),
        _ => ("\n5 6\nput\n1\n\n7\n0", "6\n7\nTODO"),
    };
    lab.write(
        &format!("problems/{slug}/reference.py"),
        REFERENCE.replace("SLUG", &format!("{slug:?}")),
    );
    let settings =
        format!("reference = 'reference.py'\n[[test]]\ninput = {input:?}\noutput = {output:?}");
    lab.problem(slug, &format!("input.description = '''{description}'''\n{settings}"));
    for (seed, size) in
        ["smallest", "small", "small", "medium", "large", "largest"].iter().enumerate()
    {
        lab.judge(&format!("add {slug} --name case{seed} --generate {size} --seed {seed}"))
            .exits(0);
    }
}

/// `print` prints `X`. `lint` must have nothing to say of the stub.
fn check(language: &str, file: &str, tools: &[&str], lint: &[&str], print: &str) {
    if !have(tools) || !have(&["python3"]) {
        return;
    }
    let lab = Lab::new().sharing_builds();
    for (slug, description) in [("words", WORDS), ("lines", LINES), ("rests", RESTS)] {
        problem(&lab, slug, description);
        let stub = lab.judge(&format!("stub {slug} --lang {language}")).exits(0).stdout;
        if let [linter, arguments @ ..] = lint {
            lab.write(file, &stub);
            let linted = Ran::from(lab.program(linter).args(arguments).arg(file).output().unwrap());
            assert_eq!(
                (linted.code, linted.stdout + &linted.stderr),
                (Some(0), "".into()),
                "{stub}"
            );
        }
        let shown = stub.lines().map(|line| match line.split_once(" show ") {
            Some((start, name)) => {
                start.trim_end_matches(['/', '#']).to_owned() + &print.replace('X', name)
            }
            None => line.into(),
        });
        let source = shown.collect::<Vec<_>>().join("\n");
        assert_verdict(
            &lab.report(file, source, &format!("--problem {slug} --time-factor 5")),
            "AC",
        );
    }
}

#[test]
fn rust() {
    let lint = ["rustc", "--edition=2024", "--emit=metadata"];
    check("rust", "main.rs", &["rustc"], &lint, r#"println!("{X}");"#);
}

#[test]
fn c() {
    let lint = ["gcc", "-O2", "-Wall", "-Wextra", "-c"];
    check("c", "main.c", &["gcc"], &lint, r#"printf("%d\n", X);"#);
}

#[test]
fn cpp() {
    let lint = ["g++", "-Wall", "-Wextra", "-fsyntax-only"];
    check("cpp", "main.cpp", &["g++"], &lint, r"cout << X << '\n';");
}

#[test]
fn python() {
    check("python", "main.py", &[], &["python3", "-Werror", "-mpy_compile"], "print(X)");
}

#[test]
fn javascript() {
    check("javascript", "main.js", &["node"], &["node", "--check"], "console.log(X);");
}

#[test]
fn typescript() {
    check("typescript", "main.ts", &["esbuild", "node"], &[], "console.log(X);");
}

#[test]
fn java() {
    check(
        "java",
        "Main.java",
        &["javac"],
        &["javac", "-encoding", "UTF-8", "-Xlint"],
        "System.out.println(X);",
    );
}

#[test]
fn go() {
    check("go", "main.go", &["go", "gofmt"], &["gofmt", "-d"], "fmt.Fprintln(writer, X)");
}

#[test]
fn csharp() {
    check("csharp", "main.cs", &["dotnet"], &[], "Console.WriteLine(X);");
}

#[test]
fn kotlin() {
    check("kotlin", "main.kt", &["kotlinc"], &[], "output.println(X)");
}

#[test]
fn instances_up_to_a_sentinel_each_get_an_answer() {
    let lab = Lab::new();
    let description = "input.description = 'repeat 0..=9 until \"0\" { n: int }'";
    lab.problem(
        "each",
        &format!("{description}\ntest = [{{ input = \"4\\n5\\n0\", output = \"a\\nb\" }}]"),
    );
    lab.judge("stub each --lang python").exits(0).says("\n        print(\"TODO\")");
}
