//! Which files of an author's folder make the program: all that it needs, and no stray one.

use crate::agreement::{DOUBLE_PY, Program, assert_agreement, utf16};
use crate::support::have;

pub const PROTOTYPE: &str = "int twice(int);\n";
pub const TWICE_C: &str = "int twice(int n) { return 2 * n; }\n";
pub const TWICE_PY: &str = "def twice(n): return 2 * n\n";
pub const USES_UTIL_PY: &str = "from util import twice\nprint(twice(int(input())))\n";

/// C or C++ that needs a function `twice`, which `head` declares.
pub fn c_main(head: &str) -> String {
    let main = r#"int main() { int n; scanf("%d", &n); printf("%d\n", twice(n)); }"#;
    format!("#include <stdio.h>\n{head}\n{main}\n")
}

fn java_main(head: &str, class: &str, twice: &str) -> String {
    let body =
        format!("int n = new java.util.Scanner(System.in).nextInt(); System.out.println({twice});");
    format!("{head}\npublic class {class} {{ public static void main(String[] a) {{ {body} }} }}")
}

fn right(author: &'static str) -> Program {
    Program::new(author, "AC")
}

#[track_caller]
fn agree_with(tool: &str, programs: &[Program]) {
    if have(&[tool]) {
        assert_agreement(programs);
    }
}

#[test]
fn c_brings_its_helpers_and_headers() {
    agree_with(
        "gcc",
        &[
            right("header")
                .file("double.c", c_main("#include \"util.h\""))
                .file("util.c", TWICE_C)
                .file("util.h", PROTOTYPE),
            right("prototype").file("double.c", c_main(PROTOTYPE)).file("util.c", TWICE_C),
            right("subfolder")
                .file("double.c", c_main("#include \"lib/util.h\""))
                .file("lib/util.c", TWICE_C)
                .file("lib/util.h", PROTOTYPE),
            right("include")
                .file("src/double.c", c_main("#include \"../include/util.h\""))
                .file("src/util.c", TWICE_C)
                .file("include/util.h", PROTOTYPE),
        ],
    );
}

#[test]
fn cpp_brings_its_helpers_and_headers() {
    agree_with(
        "g++",
        &[
            right("header")
                .file("double.cpp", c_main("#include \"util.hpp\""))
                .file("util.cc", TWICE_C)
                .file("util.hpp", PROTOTYPE),
            right("prototype").file("double.cpp", c_main(PROTOTYPE)).file("util.cpp", TWICE_C),
            right("include")
                .file("src/double.cpp", c_main("#include \"../include/util.hpp\""))
                .file("include/util.hpp", TWICE_C),
        ],
    );
}

#[test]
fn python_brings_its_modules_in_any_encoding() {
    agree_with(
        "python3",
        &[
            right("latin1")
                .file("double.py", b"# coding: latin-1\n# Jos\xE9\nimport helper\n")
                .file("helper.py", DOUBLE_PY),
            right("utf16").file("double.py", utf16(USES_UTIL_PY)).file("util.py", TWICE_PY),
        ],
    );
}

#[test]
fn python_brings_a_nested_package() {
    agree_with(
        "python3",
        &[right("nested")
            .file("double.py", USES_UTIL_PY.replace("util", "pkg.inner.util"))
            .file("pkg/__init__.py", "")
            .file("pkg/inner/__init__.py", "")
            .file("pkg/inner/util.py", "from ..base import twice")
            .file("pkg/base.py", TWICE_PY)],
    );
}

#[test]
fn rust_brings_a_module_in_a_folder() {
    let main = r#"mod util;
        fn main() { println!("{}", util::twice(std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap())); }"#;
    agree_with(
        "rustc",
        &[right("module")
            .file("double.rs", main)
            .file("util/mod.rs", "pub fn twice(n: i32) -> i32 { 2 * n }")],
    );
}

#[test]
fn java_brings_packages_from_sibling_folders() {
    let twice =
        "package util; public class Twice { public static int of(int n) { return 2 * n; } }";
    agree_with(
        "javac",
        &[right("packages")
            .file(
                "app/Double.java",
                java_main("package app; import util.Twice;", "Double", "Twice.of(n)"),
            )
            .file("util/Twice.java", twice)],
    );
}

#[test]
fn the_tests_of_a_maven_project_are_no_part_of_it() {
    let test = "package app; import org.junit.Test; public class AppTest { @Test public void works() { App.main(null); } }";
    agree_with(
        "javac",
        &[right("maven")
            .file("double/src/main/java/app/App.java", java_main("package app;", "App", "2 * n"))
            .stray("double/src/test/java/app/AppTest.java", test)
            .stray("double/pom.xml", "<project/>")],
    );
}

#[test]
fn go_brings_its_module() {
    let main = "package main\nimport \"course/twice\"\nimport \"fmt\"\nfunc main() { fmt.Println(twice.Of(read())) }";
    agree_with(
        "go",
        &[right("module")
            .file("go.mod", "module course\ngo 1.16\n")
            .file("double.go", main)
            .file(
                "input.go",
                "package main\nimport \"fmt\"\nfunc read() (n int) { fmt.Scan(&n); return }",
            )
            .file("twice/of.go", "package twice\nfunc Of(n int) int { return 2 * n }")],
    );
}

#[test]
fn javascript_brings_what_it_requires() {
    let main = |factor| format!("console.log({factor} * require('fs').readFileSync(0, 'utf8'));");
    agree_with(
        "node",
        &[
            right("file")
                .file("double.js", main("require('./lib')"))
                .file("lib.js", "module.exports = 2;"),
            right("folder")
                .file("double.js", main("require('./lib')"))
                .file("lib/index.js", "module.exports = 2;"),
            right("json")
                .file("double.js", main("require('./factor.json')"))
                .file("factor.json", "2"),
        ],
    );
}

#[test]
fn ruby_brings_what_it_requires() {
    let main = |path| format!("require_relative '{path}'\nputs FACTOR * gets.to_i");
    agree_with(
        "ruby",
        &[
            right("beside").file("double.rb", main("util")).file("util.rb", "FACTOR = 2"),
            right("below").file("double.rb", main("lib/util")).file("lib/util.rb", "FACTOR = 2"),
        ],
    );
}

#[test]
fn a_main_file_is_the_entry_only_if_it_uses_the_named_one() {
    agree_with(
        "python3",
        &[
            right("uses")
                .file("main.py", USES_UTIL_PY.replace("util", "double"))
                .file("double.py", TWICE_PY),
            right("ide").file("double.py", DOUBLE_PY).stray("main.py", "print('Hi, PyCharm')"),
            right("tested")
                .file("double.py", DOUBLE_PY)
                .stray("test_double.py", "import double\nassert False"),
        ],
    );
}

#[test]
fn a_stray_c_file_changes_nothing() {
    let alone = |author| right(author).file("double.c", c_main(TWICE_C));
    agree_with(
        "gcc",
        &[
            alone("ide").stray("main.c", "int main() { return 1; }"),
            alone("scratch").stray("scratch.c", "int unfinished( {"),
            right("linked")
                .file("double.c", c_main(PROTOTYPE))
                .file("util.c", TWICE_C)
                .stray("scratch.c", "int unfinished( {"),
        ],
    );
}

#[test]
fn a_stray_java_main_changes_nothing() {
    agree_with(
        "javac",
        &[right("ide")
            .file("Double.java", java_main("", "Double", "2 * n"))
            .stray("Main.java", &java_main("", "Main", "\"Hello\""))],
    );
}

#[test]
fn a_main_file_that_only_tries_the_answer_out_is_stray() {
    let guarded =
        "def twice(n): return 2 * n\nif __name__ == '__main__': print(twice(int(input())))";
    agree_with(
        "python3",
        &[
            right("harness")
                .file("double.py", guarded)
                .stray("main.py", "import double\nprint(double.twice(1))"),
            right("above")
                .file("double/answer.py", DOUBLE_PY)
                .stray("main.py", "print('Hi, PyCharm')"),
        ],
    );
}

#[test]
fn a_java_class_of_the_programs_own_outranks_a_file_of_that_name() {
    let own = java_main(
        "class Node { static int twice(int n) { return 2 * n; } }",
        "Double",
        "Node.twice(n)",
    );
    agree_with(
        "javac",
        &[right("twin").file("Double.java", own).stray("Node.java", "class Node {}")],
    );
}

#[test]
fn comments_and_strings_import_nothing() {
    let beside = |author, main| right(author).file("double.py", DOUBLE_PY).stray("main.py", main);
    agree_with(
        "python3",
        &[
            beside("comment", "# run double.py, or import double\nprint(input())"),
            beside("string", "print('use double', input())"),
            beside("docstring", "\"\"\"\nfrom double\n\"\"\"\nprint(input())"),
            Program::new("wrong", "WA")
                .file("double.py", "print(input())")
                .stray("main.py", &format!("# adapted from double.py\n{DOUBLE_PY}")),
        ],
    );
}

#[test]
fn main_is_found_in_code_only_however_it_is_spaced() {
    let hello = "int main() { return 0; }";
    let spaced = |gap| c_main(TWICE_C).replace("main(", gap);
    let helped = |author, comment: &str| {
        let helper = [comment, TWICE_C].join("\n");
        right(author).file("double.c", c_main(PROTOTYPE)).file("util.c", helper)
    };
    agree_with(
        "gcc",
        &[
            right("spaces").file("double.c", spaced("main  (")).stray("hello.c", hello),
            right("break").file("double.c", spaced("main\n(")).stray("hello.c", hello),
            Program::new("typo", "CE").file("double.c", spaced("mian(")).stray("hello.c", hello),
            helped("block", "/* called from\n main() */"),
            helped("line", "// int main() {}"),
            right("library").file("app.c", c_main(PROTOTYPE)).file("double.c", TWICE_C),
        ],
    );
}

#[test]
fn a_module_named_for_the_problem_leaves_the_start_to_its_user() {
    let uses = |module| USES_UTIL_PY.replace("util", module);
    agree_with(
        "python3",
        &[
            right("below").file("main.py", uses("hw.double")).file("hw/double.py", TWICE_PY),
            right("app").file("app.py", uses("double")).file("double.py", TWICE_PY),
            right("indirect")
                .file("main.py", "import app")
                .file("app.py", uses("double"))
                .file("double.py", TWICE_PY),
            right("empty").file("main.py", DOUBLE_PY).file("double.py", ""),
        ],
    );
}

#[test]
fn a_go_command_brings_the_packages_above_it() {
    let main = "package main\nimport (\n\"fmt\"\n\"course/twice\"\n)\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(twice.Of(n)) }";
    agree_with(
        "go",
        &[right("command")
            .file("go.mod", "module course\ngo 1.16\n")
            .file("cmd/double/main.go", main)
            .file("twice/of.go", "package twice\nfunc Of(n int) int { return 2 * n }")],
    );
}

#[test]
fn a_java_class_may_inherit_its_main() {
    agree_with(
        "javac",
        &[right("heir")
            .file("Double.java", "public class Double extends Base {}")
            .file("Base.java", java_main("", "Base", "2 * n"))],
    );
}
