//! What is CE and what is not.

use crate::agreement::{DOUBLE_PY, Program, assert_agreement};
use crate::grading::fixtures::text;
use crate::support::{Lab, assert_verdict, have};

/// C that prints 3, with an array that its binary has to hold.
fn with_array(length: u32) -> String {
    let main = r#"int main(int n, char **words) { printf("%d\n", 3 + t[n]); }"#;
    format!("#include <stdio.h>\nint t[{length}] = {{-1}};\n{main}")
}

#[test]
fn a_binary_of_280_mb_is_built() {
    if have(&["gcc"]) {
        let lab = Lab::with_sum("limits.memory = 1024");
        assert_verdict(&lab.report("sum.c", with_array(70_000_000), "--case small"), "AC");
    }
}

#[test]
fn a_build_past_its_disk_limit_is_told_the_limit() {
    if have(&["gcc"]) {
        let report = Lab::with_sum("").report("sum.c", with_array(280_000_000), "--case small");
        assert_verdict(&report, "CE");
        assert!(text(&report["compiler_output"]).contains("1 GiB"), "{report:#}");
    }
}

#[test]
fn python_that_cannot_be_decoded_is_ce() {
    if have(&["python3"]) {
        let with = |line: &[u8]| [line, DOUBLE_PY.as_bytes()].concat();
        assert_agreement(&[
            Program::new("comment", "CE").file("double.py", with(b"# Jos\xE9\n")),
            Program::new("string", "CE").file("double.py", with(b"name = 'Jos\xE9'\n")),
            Program::new("declared", "AC")
                .file("double.py", with(b"# coding: latin-1\n# Jos\xE9\n")),
        ]);
    }
}

#[test]
fn a_javascript_module_with_a_syntax_error_is_ce() {
    if have(&["node"]) {
        assert_agreement(&[
            Program::new("import", "CE").file("double.js", "import fs from 'fs';\nconsole.log(;"),
            Program::new("export", "CE").file("double.js", "export const n = 1;\nconsole.log(;"),
            Program::new("mjs", "CE").file("double.mjs", "import fs from 'fs';\nconsole.log(;"),
        ]);
    }
}

#[test]
fn java_that_is_not_utf8_is_told_so_if_it_fails() {
    if have(&["javac"]) {
        let lab = Lab::new().sharing_builds();
        lab.problem("cafe", "limits.time = 20\n[[test]]\ninput = ''\noutput = 'café'");
        let main =
            b"class A { public static void main(String[] a) { System.out.println(\"caf\xE9\"); } }";
        lab.write("Cafe.java", main);
        lab.judge("run Cafe.java").exits(1).says("Cafe.java is not UTF-8").says("save it as UTF-8");
    }
}

#[test]
fn a_manifest_cannot_pass_its_mistake_off_as_the_networks() {
    if have(&["cargo"]) {
        let lab = Lab::with_sum("");
        lab.write("sum/src/main.rs", "fn main() {}");
        lab.write("sum/Cargo.toml", "[package]\nname = 'sum'\nedition = 'network'");
        assert_verdict(&lab.judge("run sum --format json").exits(1).json(), "CE");
    }
}
