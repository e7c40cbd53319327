//! `-I`, and the key `include`.

use crate::support::{Lab, SUM_SH, assert_verdict, have, was_confined};

const SETTINGS: &str = "../config/judge/languages.toml";

#[test]
fn headers_are_found_in_every_way_that_templates_name_them() {
    if !have(&["g++"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write("acl/atcoder/all", "#include \"atcoder/one.hpp\"");
    lab.write("acl/atcoder/one.hpp", "#pragma once\nconstexpr int one = 1;");
    lab.write("lib/math.h", "#pragma once\nint two();");
    lab.write("lib/math.cpp", "int two() { return 2; }");
    lab.write("lib/unused.cpp", "not C++");
    lab.write("lib/deep/zero.h", "#define ZERO 0");
    // A program that was built from queue.cpp must not stand in for <queue>.
    lab.write("round/1/queue", "\x7fELF");
    lab.write("round/1/debug.h", "#define dbg(x) fprintf(stderr, #x)");
    lab.write("round/1/other.cpp", "int main() {}");
    lab.write("round/1/sum.cpp", "#include <cstdio>\n#include <queue>\n#include <atcoder/all>\n#include \"math.h\"\n#include \"../../lib/deep/zero.h\"
#ifdef LOCAL\n#include \"debug.h\"\n#endif\nint main() { dbg(here); printf(\"%d\", one + two() + ZERO); }");
    lab.write(
        SETTINGS,
        format!("[cpp]\nflags = '-DLOCAL'\ninclude = ['.', {:?}]", lab.path("acl")),
    );
    lab.judge("run round/1/sum.cpp --case small -I lib").exits(0).says("here");
    lab.write("round/1/debug.h", "#include \"own/debug.h\"");
    lab.write("round/1/own/debug.h", "#define dbg(x)");
    lab.judge("run round/1/sum.cpp --case small -I lib").exits(0);
    lab.write("round/1/own/debug.h", "#define dbg(x) return 7");
    lab.judge("run round/1/sum.cpp --case small --include lib")
        .exits(1)
        .says("code 7")
        .says("-I lib");

    lab.write(
        "sum/main.cpp",
        "#include <cstdio>\n#include \"math.h\"\nint main() { printf(\"%d\", two() + 1); }",
    );
    lab.write("sum/stray.cpp", "not C++");
    lab.judge("run sum --case small -I lib").exits(0);

    // A student's folder is no library.
    lab.judge("grade round/1/sum.cpp -I lib").exits(1).says("debug.h");
    lab.judge("run round/1/sum.cpp -I nowhere").exits(2).complains("library folder nowhere");
    lab.write(SETTINGS, "[cpp]\ninclude = ['/no/such/folder']");
    lab.judge("run round/1/sum.cpp").exits(2).complains("`include` under [cpp]");
}

#[test]
fn a_module_is_found_by_its_way_from_the_source_too() {
    let lab = Lab::with_sum("").sharing_builds();
    lab.write("lib/N.cs", "Console.Write(\"another program\");");
    for (tool, module, content, name, source) in [
        (
            "dotnet",
            "lib/Tools.cs",
            "static class Tools {\n    public static T Same<T>(this T it) => it;\n}",
            "sum.cs",
            "var N = 3; Console.Write(N.Same());",
        ),
        (
            "kotlinc",
            "lib/Tools.kt",
            "fun <T> List<T>.count3() = 3",
            "sum.kt",
            "fun main() = print(listOf(1).count3())",
        ),
        ("python3", "lib/dsu.py", "N = 3", "sum.py", "from lib.dsu import N\nprint(N)"),
        (
            "node",
            "lib/dsu.js",
            "exports.N = 3",
            "a/sum.js",
            "console.log(require('../lib/dsu').N * require('dsu').N / 3)",
        ),
        (
            "rustc",
            "lib/dsu.rs",
            "pub const N: u8 = 3;",
            "a/sum.rs",
            "#[path = \"../lib/dsu.rs\"] mod dsu;\nfn main() { print!(\"{}\", dsu::N) }",
        ),
        ("ruby", "lib/dsu.rb", "N = 3", "sum.rb", "require_relative 'dsu'\nputs N"),
        ("perl", "lib/Dsu.pm", "$N = 3;", "sum.pl", "use Dsu; print $N"),
        (
            "go",
            "lib/Dsu.go",
            "package main\nconst Dsu = 3",
            "sum.go",
            "package main\nimport \"fmt\"\nfunc main() { fmt.Print(Dsu) }",
        ),
    ] {
        if have(&[tool]) {
            lab.write(module, content);
            assert_verdict(&lab.report(name, source, "--case small -I lib"), "AC");
        }
    }
}

#[test]
fn a_library_uncovers_no_problem_and_no_submission() {
    let lab = Lab::with_sum("");
    lab.write("problems/sum/submissions/accepted/sum.sh", SUM_SH);
    lab.write("solutions/sum/main.sh", SUM_SH);
    lab.write("class/bob/sum.sh", SUM_SH);
    lab.write("old/round/problem.toml", "");
    lab.write(".git/objects/pack", "");
    lab.write("lib/open.sh", "");
    std::os::unix::fs::symlink("../problems/sum/problem.toml", lab.path("lib/link")).unwrap();
    let reads = |file: &str, command: &str| {
        lab.write("class/ana/sum.sh", format!("cat {:?} >/dev/null && {SUM_SH}", lab.path(file)));
        let report = lab.judge(&format!("{command} -I . --format json")).json();
        let run = report.get("submissions").map_or(&report, |all| &all[0]);
        run["verdict"] == "AC"
    };
    if !was_confined(&lab.report("sum.sh", SUM_SH, "")) {
        return;
    }
    for command in ["run class/ana/sum.sh", "grade class"] {
        assert!(reads("lib/open.sh", command));
        for file in [
            "problems/sum/problem.toml",
            "solutions/sum/main.sh",
            "old/round/problem.toml",
            ".git/objects/pack",
            "lib/link",
        ] {
            assert!(!reads(file, command), "{file} in {command}");
        }
    }
    assert!(!reads("class/bob/sum.sh", "grade class"));
    for folder in
        ["problems", "problems/sum/submissions/accepted", "solutions/sum", "class", "class/bob"]
    {
        lab.judge(&format!("grade class -I {folder}")).exits(2).complains("cannot be a library");
    }
    let mut at_home = lab.command("run sum.sh -I lib");
    crate::support::Ran::from(at_home.env("HOME", lab.path("lib")).output().unwrap())
        .exits(2)
        .complains("home folder");
}

#[test]
fn grading_again_sees_an_edited_library() {
    let lab = Lab::with_sum("");
    lab.write("class/ana/sum.sh", ". ${0%/*}/course.sh");
    for (content, exit) in [(SUM_SH, 0), ("echo 3", 1)] {
        lab.write("lib/course.sh", content);
        lab.judge("grade class -I lib").exits(exit);
    }
}

#[test]
fn a_library_uncovers_neither_a_zipped_problem_nor_a_given_reference() {
    let lab = Lab::with_sum("input.description = 'a, b: int -9..=999999'");
    if !have(&["python3"]) || !was_confined(&lab.report("sum.sh", SUM_SH, "")) {
        return;
    }
    lab.write("1.in", "1 2");
    lab.write("1.out", "3");
    assert!(
        lab.program("python3")
            .args(["-m", "zipfile", "-c", "hw.zip", "1.in", "1.out"])
            .status()
            .unwrap()
            .success()
    );
    lab.write("brute.sh", SUM_SH);
    for (file, command) in
        [("hw.zip", "run -p hw.zip"), ("brute.sh", "stress --runs 2 --reference brute.sh")]
    {
        lab.write("sum.sh", format!("cat {:?} >/dev/null && {SUM_SH}", lab.path(file)));
        // A zip is no source file, and so is never readable.
        lab.judge("run sum.sh -I .").exits(i32::from(file == "hw.zip"));
        lab.judge(&format!("{command} sum.sh -I .")).exits(1).says("Permission denied");
    }
}
