//! Every shipped language, sources as people write them, and every kind of candidate.

use crate::support::{Lab, Ran, SUM_PY, SUM_SH, assert_verdict, have, repository};

const SUM_C: &str = "#include <math.h>\n#include <stdio.h>\nint main() { double a, b; scanf(\"%lf %lf\", &a, &b); printf(\"%.0f\\n\", fmod(a, 1e9) + b); }\n";

fn java(opening: &str) -> String {
    format!(
        "{opening} {{ public static void main(String[] é) {{ var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); }} }}"
    )
}

#[test]
fn every_language_runs_however_its_file_is_named_and_saved() {
    let lab = Lab::with_sum("limits.time = 10").sharing_builds();
    for (tool, language, extension, source) in [
        (
            "rustc",
            "rust",
            "RS",
            "fn main() {\nlet line = std::io::stdin().lines().next().unwrap().unwrap();\nprintln!(\"{}\", line.split(' ').map(|n| n.parse::<i64>().unwrap()).sum::<i64>());\n}",
        ),
        ("gcc", "c", "C", SUM_C),
        (
            "g++",
            "cpp",
            "Cpp",
            "#include <iostream>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b; }",
        ),
        ("python3", "python", "PY", SUM_PY),
        (
            "node",
            "javascript",
            "JS",
            "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ');\nconsole.log(+a + +b);",
        ),
        (
            "node",
            "javascript",
            "mjs",
            "import fs from 'fs';\nconsole.log(eval(fs.readFileSync(0, 'utf8').replace(' ', '+')));",
        ),
        ("javac", "java", "JAVA", &java("package puzzles.easy;\npublic class Anything")),
        ("javac", "java", "java", &java("class Helper {}\nclass Main")),
        (
            "go",
            "go",
            "GO",
            "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }",
        ),
        ("ruby", "ruby", "RB", "puts gets.split.sum(&:to_i)\n"),
        ("perl", "perl", "PL", "my ($a, $b) = split ' ', <STDIN>;\nprint $a + $b;"),
        ("bash", "bash", "SH", "read a b\necho $((a + b))\n"),
        (
            "pypy3",
            "pypy",
            "Py",
            "#!/usr/bin/env pypy3\nimport __pypy__\nprint(sum(map(int, input().split())))",
        ),
        ("python2", "python2", "PY2", "a, b = raw_input().split()\nprint int(a) + int(b)"),
        (
            "esbuild",
            "typescript",
            "TS",
            "import * as fs from 'fs';\nenum At { A, B }\nconst é: number[] = fs.readFileSync(0, 'utf8').split(' ').map(Number);\nif (require.main === module) console.log(é[At.A] + é[At.B]);",
        ),
        (
            "esbuild",
            "typescript",
            "ts",
            "import { createInterface } from 'readline';\nfor await (const line of createInterface(process.stdin))\nconsole.log(line.split(' ').reduce((a: number, b) => a + +b, 0));",
        ),
        (
            "dotnet",
            "csharp",
            "CS",
            "var é = Console.ReadLine()!.Split();\nConsole.WriteLine(é.Select(int.Parse).Sum());",
        ),
        (
            "dotnet",
            "csharp",
            "cs",
            "using System;\nusing System.Numerics;\nnamespace Puzzles { class Any { static void Main() { var s = Console.ReadLine().Split(); Console.WriteLine(BigInteger.Parse(s[0]) + int.Parse(s[1])); } } }",
        ),
        (
            "kotlinc",
            "kotlin",
            "KT",
            "package puzzles.easy\nfun main() { val é = readln().split(\" \")\nprintln(é.sumOf { it.toInt() }) }",
        ),
        ("php", "php", "PHP", "<?\nfscanf(STDIN, '%d %d', $a, $b);\necho $a + $b + $unset;"),
        (
            "ghc",
            "haskell",
            "HS",
            "import qualified Data.Map as M\nmain = getLine >>= print . sum . M.fromList . zip [1 ..] . map read . words",
        ),
        ("lua", "lua", "LUA", "local a, b = io.read('n', 'n')\nprint(a + b)"),
        (
            "fpc",
            "pascal",
            "PAS",
            "uses sysutils, math;\nvar a, b: integer;\nbegin readln(a, b); a += b; writeln(IntToStr(a)) end.",
        ),
    ] {
        if have(&[tool]) {
            let saved = format!("\u{feff}{}", source.replace('\n', "\r\n"));
            let report = lab.report(
                &format!("Zoë {{out}}/-my {{main}} answer (2).{extension}"),
                saved,
                "--problem sum",
            );
            assert_verdict(&report, "AC");
            assert_eq!(report["language"], language);
        }
    }
}

#[test]
fn a_syntax_error_is_ce_and_shows_the_authors_file() {
    let lab = Lab::with_sum("").sharing_builds();
    for (tool, extension) in [
        ("rustc", "rs"),
        ("gcc", "c"),
        ("python3", "py"),
        ("node", "js"),
        ("javac", "java"),
        ("go", "go"),
        ("ruby", "rb"),
        ("perl", "pl"),
        ("bash", "sh"),
        ("python2", "py2"),
        ("esbuild", "ts"),
        ("dotnet", "cs"),
        ("kotlinc", "kt"),
        ("php", "php"),
        ("ghc", "hs"),
        ("lua", "lua"),
        ("fpc", "pas"),
    ] {
        if have(&[tool]) {
            let report = lab.report(&format!("sum.{extension}"), "<?php if ) (\n", "");
            assert_verdict(&report, "CE");
            let log = report["compiler_output"].as_str().unwrap();
            assert!(log.contains(&format!("sum.{extension}")) && !log.contains("/cache/"), "{log}");
            assert!(
                report["cases"].as_array().unwrap().iter().all(|case| case["verdict"] == "SKIP")
            );
        }
    }
    if have(&["javac"]) {
        lab.write("Sum.java", "class Sum {}");
        lab.judge("run Sum.java").exits(1).says("no class has a `public static void main");
    }
}

#[test]
fn a_debug_build_shows_the_line_of_a_crash() {
    let lab = Lab::with_sum("").sharing_builds();
    for (tool, name, source, cause) in [
        (
            "gcc",
            "sum.c",
            "#include <stdlib.h>\nint main(int n, char **v) { volatile int *p = malloc(n * 4); free((void *)p);\nreturn p[0]; }",
            "heap-use-after-free",
        ),
        (
            "gcc",
            "sum.c",
            "int main(int n, char **v) {\nint big = 2147483647;\nreturn big + n; }",
            "signed integer overflow",
        ),
        (
            "g++",
            "sum.cpp",
            "#include <vector>\nint main() { std::vector<int> v(2);\nreturn v[2]; }",
            "size()",
        ),
        (
            "rustc",
            "sum.rs",
            "fn main() {\nlet n = std::env::args().len() as u8;\nprintln!(\"{}\", n + 255); }",
            "overflow",
        ),
        (
            "javac",
            "Sum.java",
            "class Sum {\npublic static void main(String[] a) {\nassert a.length > 0; } }",
            "AssertionError",
        ),
    ] {
        if have(&[tool]) {
            lab.write(name, source);
            let ran = lab.judge(&format!("run {name} --debug --case small")).exits(1);
            ran.says("Runtime error").says(cause).says(&format!("{name}:3")).never_says("/cache/");
        }
    }
    if have(&["gcc"]) {
        lab.judge("run sum.c --debug --validators")
            .says("was stopped by a sanitizer")
            .never_says("sum.c:3");
    }
}

#[test]
fn a_folder_or_a_library_brings_headers_and_modules_and_a_single_file_does_not() {
    for (tool, main, source, module, content) in [
        (
            "gcc",
            "answer.c",
            "#include \"add.h\"\nint main() { printf(\"%d\", N); }",
            "add.h",
            "#include <stdio.h>\n#define N @",
        ),
        ("python3", "main.py", "import add\nprint(add.N)", "add.py", "N = @"),
        ("node", "index.js", "console.log(require('./add').N)", "add.js", "exports.N = @"),
        (
            "rustc",
            "main.rs",
            "mod add;\nfn main() { println!(\"{}\", add::N); }",
            "add.rs",
            "pub const N: u8 = @;",
        ),
        (
            "javac",
            "Go.java",
            "class Go { public static void main(String[] a) { System.out.println(Add.N); } }",
            "Add.java",
            "class Add { static int N = @; }",
        ),
        (
            "esbuild",
            "main.ts",
            "import { N } from './add';\nconsole.log(N);",
            "add.ts",
            "export const N: number = @;",
        ),
        (
            "dotnet",
            "Program.cs",
            "Console.WriteLine(Add.N);",
            "Add.cs",
            "class Add { public const int N = @; }",
        ),
        ("kotlinc", "go.kt", "fun main() = println(Add.n)", "Add.kt", "object Add { val n = @ }"),
        ("php", "go.php", "<?php require 'add.php'; echo N;", "add.php", "<?php const N = @;"),
        ("ghc", "go.hs", "import Add\nmain = print n", "Add.hs", "module Add where\nn = @"),
        ("lua", "go.lua", "print((require 'add'))", "add.lua", "return @"),
        (
            "fpc",
            "go.pas",
            "uses add;\nbegin writeln(n) end.",
            "add.pas",
            "unit add; interface const n = @; implementation end.",
        ),
    ] {
        if !have(&[tool]) {
            continue;
        }
        let lab = Lab::with_sum("").sharing_builds();
        lab.write(&format!("ana/sum/{main}"), source);
        lab.write("ana/sum/.DS_Store", "litter");
        // The edit keeps the file's size, and comes within the same second.
        for (value, exit) in [("3", 0), ("4", 1)] {
            lab.write(&format!("ana/sum/{module}"), content.replace('@', value));
            lab.judge("run ana/sum --case small").exits(exit);
        }
        lab.judge(&format!("run ana/sum/{main} --case small"))
            .exits(1)
            .says(&format!("judged alone, without `{module}`"));

        // The same module serves from a library, and an edit there is seen too.
        std::fs::remove_file(lab.path(&format!("ana/sum/{module}"))).unwrap();
        for (value, exit) in [("3", 0), ("4", 1)] {
            lab.write(&format!("my lib/{module}"), content.replace('@', value));
            let ran =
                lab.judge(&format!("run ana/sum/{main} --case small -I 'my lib'")).exits(exit);
            ran.says(if exit == 0 { "Accepted" } else { "got 4" });
        }
    }
}

#[test]
fn a_folder_must_hold_one_program_and_keep_to_itself() {
    let lab = Lab::with_sum("");
    lab.write("sum/notes.txt", "");
    lab.judge("run sum").exits(2).complains("no source file");
    for name in ["sum/a.sh", "sum/b.sh"] {
        lab.write(name, SUM_SH);
    }
    lab.judge("run sum").exits(2).complains("more than one program: `a.sh`, `b.sh`");
    lab.write("sum/main.sh", SUM_SH);
    lab.judge("run sum").exits(0);
    std::os::unix::fs::symlink("../problems/sum/problem.toml", lab.path("sum/peek")).unwrap();
    lab.judge("run sum").exits(2).complains("sum/peek is a symlink out");
}

#[test]
fn executables_scripts_and_commands_run() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write("sum.c", SUM_C);
    assert!(lab.program("gcc").args(["sum.c", "-o", "sum", "-lm"]).status().unwrap().success());
    assert_eq!(lab.judge("run sum --format json").exits(0).json()["language"], "executable");
    lab.judge("run --problem sum -- ./sum").exits(0);

    lab.write("bin/Sum", format!("#!/usr/bin/env python3\r\n{SUM_PY}"));
    lab.judge("run bin/Sum").exits(0);
    lab.write("my code.txt", SUM_PY);
    lab.judge("run --problem sum -- python3 'my code.txt'").exits(0);
    lab.judge("run --problem sum -- awk '{ print $1 - $2 }'")
        .exits(1)
        .says("rerun: judge run --problem sum --case small -- awk '{ print $1 - $2 }'");

    lab.judge("run -- ./sum").exits(2).complains("--problem");
    lab.judge("run --problem sum -- no-such-program")
        .exits(2)
        .complains("cannot find the program `no-such-program`");
    lab.judge("run 'my code.txt' --problem sum")
        .exits(2)
        .complains("no language has the extension `.txt`");
    lab.write("copy/sum", std::fs::read(lab.path("sum")).unwrap());
    lab.judge("run copy/sum").exits(2).complains("chmod +x");
    lab.write_executable("broken/sum", "\x7fELF and no more");
    lab.judge("run broken/sum").exits(2).complains("cannot start");
}

#[test]
fn a_user_adds_and_changes_languages() {
    let lab = Lab::with_sum("");
    let table = |text: &str| lab.write("../config/judge/languages.toml", text);
    table(
        "\u{feff}[awk]\r\nextensions = ['.AWK']\r\nrun = ['awk', '-f', '{src}/{main}']\r\n[bash]\r\nenv = ['N=3']\r\n",
    );
    assert_eq!(lab.report("sum.awk", "{ print $1 + $2 }", "")["language"], "awk");
    assert_verdict(&lab.report("sum.sh", "echo $N", "--case small"), "AC");

    table("[bash]\nbuild = 'no-such-compiler {main}'");
    lab.judge("run sum.sh")
        .exits(2)
        .complains("Bash needs `no-such-compiler`, which is not on the PATH");
    table("[bash]\nrnu = 'bash'");
    lab.judge("run sum.sh")
        .exits(2)
        .complains("languages.toml:2:1")
        .complains("did you mean `run`?");
    table("[bash]\nrun = 'bash {file}'");
    lab.judge("run sum.sh").exits(2).complains("unknown placeholder `{file}`");
    table("[awk]\nextensions = ['awk']");
    lab.judge("run sum.sh").exits(2).complains("needs `extensions` and `run`");
}

/// A lab whose `languages.toml` is the frozen file of this name.
fn lab_with_frozen_languages(name: &str) -> Lab {
    let lab = Lab::with_sum("");
    let frozen = repository().join("judge/tests/frozen/languages").join(name);
    lab.write("../config/judge/languages.toml", std::fs::read(frozen).unwrap());
    lab
}

#[test]
fn the_frozen_language_tables_open_whole() {
    let lab = lab_with_frozen_languages("first.toml");
    let source = ". $1; read a b; test $LOCATED = yes && add $((a * ONE)) $((b + $(cat $2)))";
    assert_verdict(&lab.report("sum.shell", source, ""), "AC");
    assert_verdict(&lab.report("sum.shell", "echo $((DEBUG + 2))", "--debug --case small"), "AC");
    assert_verdict(&lab.report("sum.shell", "echo no room >&2; exit 1", ""), "MLE");

    let lab = lab_with_frozen_languages("comments.toml");
    lab.write("sum/a.shell", "# read nothing");
    lab.write("sum/b.shell", SUM_SH);
    lab.judge("run sum").exits(0);

    let lab = lab_with_frozen_languages("imports.toml");
    let source = "borrow() { . ${0%/*}/$1.part; }\nborrow reader\n. $SHELL_LIBRARY/adder.shell";
    lab.write("class/ana/sum.shell", source);
    lab.write("class/ana/reader.part", "read a b");
    lab.write("lib/adder.shell", "echo $((a + b))");
    lab.judge("grade class -I lib").exits(0);
}

#[test]
fn doctor_tries_each_language_and_names_the_fix() {
    let lab = Lab::new();
    lab.write(
        "../config/judge/languages.toml",
        "[c]\nbuild = 'no-such-cc {sources}'\n[perl]\ntrial = 'exit 3'",
    );
    let doctor = |flags: &str| {
        let mut command = lab.command(&format!("doctor {flags}"));
        Ran::from(command.env("PATH", "/usr/bin:/bin").output().unwrap()).exits(0)
    };
    let report = doctor("--format json").json();
    let row = |id: &str| {
        report["languages"].as_array().unwrap().iter().find(|row| row["id"] == id).unwrap().clone()
    };
    assert_eq!(row("bash")["available"], true);
    assert!(row("c")["trouble"].as_str().unwrap().contains("install it"));
    assert!(
        !have(&["perl"]) || row("perl")["trouble"].as_str().unwrap().contains("exited with code 3")
    );
    assert_eq!(report["sandbox"]["network"], cfg!(target_os = "linux"));
    doctor("").says("✔ Bash").says("✘ C ").says("Sandbox");
}
