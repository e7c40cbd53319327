//! Choosing a row of the language table, and adding to it.

use crate::support::{Lab, SUM_PY, assert_verdict, have, repository, was_confined};

const SETTINGS: &str = "../config/judge/languages.toml";
const SMALL: &str = "--problem sum --case small";

#[test]
fn the_flag_and_then_the_first_line_choose_among_rows() {
    if !have(&["python3", "pypy3", "g++"]) {
        return;
    }
    let lab = Lab::with_sum("limits.time = 10");
    let language = |first_line: &str, flags| {
        let report = lab.report("sum.py", format!("{first_line}\n{SUM_PY}"), flags);
        assert_verdict(&report, "AC");
        report["language"].as_str().unwrap().to_owned()
    };
    assert_eq!(language("", ""), "python");
    assert_eq!(language("", "--lang PyPy"), "pypy");
    assert_eq!(language("#!/usr/bin/pypy3.9", ""), "pypy");
    assert_eq!(language("#!/usr/bin/env pypy3", "--lang python"), "python");
    lab.write(SETTINGS, "[pypy]\nflags = '-O'");
    assert_eq!(language("", ""), "python");
    lab.write(SETTINGS, "[pypy]\nextensions = ['py']");
    assert_eq!(language("#!/usr/bin/env python3", ""), "pypy");
    assert_eq!(language("", "--lang python"), "python");
    lab.write(SETTINGS, "[pypy]\nrun = 'pypy99 {src}/{main}'");
    assert_eq!(language("#!/usr/bin/env pypy3", ""), "python");

    lab.write("sum.txt", "#include <iostream>\nint main() { std::cout << 4; }");
    lab.judge("run sum.txt --lang c++")
        .exits(1)
        .says("got 4")
        .says("rerun: judge run sum.txt --lang c++");
    lab.judge("run sum.py --lang pyppy").exits(2).complains("did you mean `pypy`");
}

#[test]
fn flags_reach_the_compiler_or_else_the_interpreter() {
    for (tool, row, name, source) in [
        (
            "g++",
            "[cpp]\nflags = '-DA=1'\ndebug_flags = ['-DB']",
            "a.cpp",
            "#include <cstdio>\nint main() { int n = A + 2;\n#ifdef B\nn++;\n#endif\nprintf(\"%d\", n); }",
        ),
        (
            "gcc",
            "[c]\nbuild = 'gcc -o {out}/main {main}'\nflags = '-DA=3'\ndebug_flags = '-UA -DA=4'",
            "a.c",
            "#include <stdio.h>\nint main() { printf(\"%d\", A); }",
        ),
        (
            "go",
            "[go]\nflags = '-ldflags=-X=main.n=3'\ndebug_flags = '-ldflags=-X=main.n=4'",
            "a.go",
            "package main\nimport \"os\"\nvar n string\nfunc main() { os.Stdout.WriteString(n) }",
        ),
        (
            "python3",
            "[python]\nflags = '-O'\ndebug_flags = '-O'",
            "a.py",
            "import sys\nprint(2 + sys.flags.optimize)",
        ),
        (
            "esbuild",
            "[typescript]\nflags = '--define:N=3'\ndebug_flags = '--define:N=4'",
            "a.ts",
            "console.log(N)",
        ),
    ] {
        if have(&[tool]) {
            let lab = Lab::with_sum("");
            lab.write(SETTINGS, row);
            assert_verdict(&lab.report(name, source, SMALL), "AC");
            lab.judge(&format!("run {name} {SMALL} --debug")).exits(1).says("got 4");
        }
    }
}

#[test]
fn a_language_that_the_user_had_added_stays_as_it_was() {
    let lab = Lab::with_sum("");
    let frozen = repository().join("judge/tests/frozen/languages/flags.toml");
    lab.write(SETTINGS, std::fs::read(frozen).unwrap());
    // The built-in Kotlin would not build this.
    assert_verdict(&lab.report("sum.kt", "echo 3", SMALL), "AC");
    lab.write("library/three.sh", "N=3");
    let source = ". ${0%/*}/three.sh; case $- in *u*) ;; *) exit 1; esac; case $- in *f*) N=4; esac; echo $N";
    assert_verdict(&lab.report("sum.sh", source, SMALL), "AC");
    assert_verdict(&lab.report("sum.sh", source, &format!("{SMALL} --debug")), "WA");
}

#[test]
fn a_script_for_another_interpreter_runs_as_a_command() {
    let lab = Lab::with_sum("");
    lab.write("sum.lua", "#!/bin/sh\necho 3");
    lab.judge(&format!("run {SMALL} -- sh sum.lua")).exits(0);
    assert_verdict(&lab.report("sum.other", "#!/bin/sh\necho 3", SMALL), "AC");
}

#[test]
fn no_language_reads_an_answer() {
    let lab = Lab::with_sum("limits.time = 10").sharing_builds();
    let secret = lab.write("problems/sum/answer", "3").display().to_string();
    for (tool, name, source) in [
        ("pypy3", "a.py", "#!/usr/bin/env pypy3\nprint(open('@').read())"),
        ("python2", "a.py2", "print open('@').read()"),
        ("esbuild", "a.ts", "console.log(require('fs').readFileSync('@', 'utf8'))"),
        ("dotnet", "a.cs", "Console.Write(File.ReadAllText(\"@\"));"),
        ("kotlinc", "a.kt", "fun main() = print(java.io.File(\"@\").readText())"),
        ("php", "a.php", "<?php echo fgets(fopen('@', 'r'));"),
        ("ghc", "a.hs", "main = readFile \"@\" >>= putStr"),
        ("lua", "a.lua", "print(assert(io.open('@')):read())"),
        (
            "fpc",
            "a.pas",
            "var s: string; begin assign(input, '@'); reset(input); read(s); write(s) end.",
        ),
    ] {
        if have(&[tool]) {
            let source = source.replace('@', &secret);
            assert_verdict(&lab.report(name, &source, &format!("{SMALL} --no-sandbox")), "AC");
            let report = lab.report(name, &source, SMALL);
            if was_confined(&report) {
                assert_verdict(&report, "RE");
                assert!(!report.to_string().contains("/files/"), "{report:#}");
            }
        }
    }
}

#[test]
fn other_files_of_an_author_change_no_verdict() {
    if !have(&["dotnet", "node", "ruby"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write("class/ana/sum.cs", "using System;\nclass A { static void Main() => Console.Write(Console.ReadLine().Split().Sum(int.Parse)); }");
    lab.write("class/ana/scratch.cs", "using System;\nConsole.Write(\"scratch\");");
    lab.write("class/bob/sum.js", "print(eval(readline().replace(' ', '+')));");
    lab.write("class/bob/sum.d.ts", "declare const n: number;");
    lab.judge("grade class").says("2 of 2 submissions accepted");
    lab.judge("run class/ana -p sum").exits(0);
    assert_verdict(&lab.report("set.rb", "require 'set'\nputs Set[3].first", SMALL), "AC");
}
