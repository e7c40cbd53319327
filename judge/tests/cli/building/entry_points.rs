//! What starts a program, whatever its file is called.

use crate::support::{Lab, assert_verdict, have};

const SMALL: &str = "--problem sum --case small";
const GO: &str = "import \"fmt\"\nfunc main() { fmt.Println(3) }\n";

fn lab() -> Lab {
    Lab::with_sum("limits.time = 10").sharing_builds()
}

fn class(name: &str, prints: u32) -> String {
    format!(
        "class {name} {{ public static void main(String[] a) {{ System.out.println({prints}); }} }}\n"
    )
}

#[test]
fn of_several_java_mains_the_files_own_starts() {
    if !have(&["javac"]) {
        return;
    }
    let lab = lab();
    for (file, right) in [("Main.java", "Main"), ("Sum.java", "Sum"), ("a.java", "Main")] {
        assert_verdict(&lab.report(file, class("Helper", 0) + &class(right, 3), SMALL), "AC");
    }
    lab.write("sum.java", class("One", 3) + &class("Two", 3));
    lab.judge("run sum.java").exits(1).says("`One`, `Two` each have a `main`");
}

#[test]
fn comments_strings_and_helper_classes_do_not_mislead_java() {
    if !have(&["javac"]) {
        return;
    }
    let source = r#"
        /* public class Old { static void main(String[] a) {} } */
        package a.b; // class C {
        class Reader { char brace = '{'; String s = "\" class X {"; static void main(String[] a) {} }
        public final class Answer {
            Class<?> type = Answer.class;
            void main(int n) {}
            static class Start { public static void main(final String... a) { System.out.println(3); } }
        }"#;
    assert_verdict(&lab().report("sum.java", source, SMALL), "AC");
}

#[test]
fn a_library_is_a_compile_error_that_says_why() {
    let lab = lab();
    for (tool, file, source) in [
        ("go", "sum.go", format!("package sum\n{GO}")),
        ("rustc", "sum.rs", "#![crate_type = \"lib\"]\npub fn main() {}".into()),
        ("fpc", "sum.pas", "unit sum; interface implementation end.".into()),
    ] {
        if have(&[tool]) {
            lab.write(file, source);
            lab.judge(&format!("run {file}"))
                .exits(1)
                .says("Did not compile")
                .says("is built as a library");
        }
    }
}

#[test]
fn a_files_name_means_nothing_to_its_toolchain() {
    let lab = lab();
    let go = format!("package main\n{GO}");
    for (tool, file, source) in [
        ("go", "primality_test.go", &*go),
        ("go", "sum_windows.go", &go),
        ("go", "_sum.go", &go),
        ("python3", "heapq.py", "import heapq\nprint(heapq.nlargest(1, [1, 3])[0])"),
        ("rustc", "sum v1.2 (1).rs", "fn main() { println!(\"3\") }"),
    ] {
        if have(&[tool]) {
            assert_verdict(&lab.report(file, source, SMALL), "AC");
        }
    }
}
