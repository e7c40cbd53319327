//! A failure shows the fact that explains it, and a hint comes only when it is probably right.

use crate::support::{Lab, SUM_PY, SUM_SH, assert_verdict, have};

const UNSET: &str = "#include <stdio.h>\nint main() {\nint sum, n;\nwhile (scanf(\"%d\", &n) == 1) sum += n;\nprintf(\"%d\\n\", sum + 1); }";

/// All the hints of a run, on one line.
fn hints(lab: &Lab, name: &str, source: &str) -> String {
    let report = lab.report(name, source, "");
    let of_cases = report["cases"].as_array().unwrap().iter().map(|case| &case["detail"]["hints"]);
    let all = of_cases.chain([&report["hints"]]).filter_map(|it| it.as_array()).flatten();
    all.map(|it| it.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// `wanted` is empty if there must be no hint.
#[track_caller]
fn assert_hint(lab: &Lab, name: &str, source: &str, wanted: &str) {
    let found = hints(lab, name, source);
    assert!(found.contains(wanted) && found.is_empty() == wanted.is_empty(), "{source}\n{found}");
}

#[test]
fn a_failing_program_gets_the_warnings_that_point_at_a_bug() {
    let lab = Lab::with_sum("").sharing_builds();
    for (tool, name, source, wanted) in [
        ("gcc", "sum.c", UNSET, "sum.c:5:1: 'sum' may be used uninitialized"),
        (
            "g++",
            "sum.cpp",
            "#include <cstdio>\nint f() { puts(\"0\");\n}\nint main() { f(); }",
            "sum.cpp:3:1: no return statement",
        ),
        (
            "gcc",
            "sum.c",
            "#include <stdio.h>\nint main() { printf(\"%d\", 3.0); }",
            "has type 'double'",
        ),
        (
            "gcc",
            "sum.c",
            "#include <stdio.h>\nint main() { int unused; long a = 1; printf(\"%lld %d\", a + a >> 1, sizeof a); }",
            "",
        ),
        (
            "gcc",
            "sum.c",
            "#include <stdio.h>\nint f() {}\nint main() { int a, b; f(); scanf(\"%d%d\", &a, &b); printf(\"%d\", a + b); }",
            "",
        ),
        (
            "fpc",
            "sum.pas",
            "procedure p; var n: integer;\nbegin writeln(n div 2 * 0) end; begin p end.",
            "sum.pas(2,15) Local variable \"n\" does not seem",
        ),
        ("fpc", "sum.pas", "var n: integer; begin writeln(n) end.", ""),
        (
            "javac",
            "Sum.java",
            "class Sum { public static void main(String[] a) {\nif (a.length > 0); System.out.print(0); } }",
            "Sum.java:2: [empty] empty statement",
        ),
        ("dotnet", "sum.cs", "if (Console.Read() < 0); Console.Write(0);", "sum.cs(1,24)"),
        (
            "rustc",
            "sum.rs",
            "fn f() -> u8 { f() }\nfn main() { print!(\"0\"); if std::env::args().len() > 9 { f(); } }",
            "sum.rs:1:1: function cannot return",
        ),
        (
            "ghc",
            "sum.hs",
            "f :: Int -> Int\nf n = 0\nf 1 = 3\nmain = print (f 1)",
            "sum.hs:3:1: Pattern match is redundant",
        ),
    ] {
        if have(&[tool]) {
            assert_hint(&lab, name, source, wanted);
        }
    }
}

#[test]
fn every_report_has_the_explanations_and_none_has_a_validators_data() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("reference = 'sum.sh'\ninput.description = 'a, b: int -9..=999999'");
    lab.write("problems/sum/sum.sh", SUM_SH);
    lab.write("class/ana/sum.c", UNSET);
    lab.write("class/bob/sum.sh", "read a b; echo read $a; exit 3");
    lab.write("class/cy/sum.sh", "read a b; echo Enter two numbers: $((a + b))");
    // The second grading reuses the builds and the outcomes.
    for _ in 0..2 {
        lab.judge("grade class --feedback notes --format html=report.html --format json=all.json")
            .exits(1);
        for (author, fact) in
            [("ana", "may be used uninitialized"), ("bob", "read -5"), ("cy", "follows a prompt")]
        {
            for file in [&format!("notes/{author}.txt"), "report.html", "all.json"] {
                let text = lab.read(file);
                assert!(
                    text.contains(fact) && !text.contains("700001") && !text.contains("1000003"),
                    "{file}: {text}"
                );
            }
        }
    }
    lab.judge("stress class/ana/sum.c").exits(1).says("may be used uninitialized");
    lab.judge("run class/cy/sum.sh --validators").exits(1).never_says("prompt");
}

#[test]
fn a_program_that_is_stopped_shows_what_it_printed() {
    let lab = Lab::with_sum("[limits]\ntime = '200ms'\nmemory = 32");
    lab.write("check.sh", "exit 42");
    for (ending, verdict) in
        [("exit 3", "RE"), ("while :; do :; done", "TLE"), ("exec tail /dev/zero", "MLE")]
    {
        for flags in ["--case small", "--case small --checker check.sh"] {
            let report = lab.report("sum.sh", format!("echo so far; {ending}"), flags);
            assert_verdict(&report, verdict);
            assert_eq!(report["cases"][0]["detail"]["output"]["text"], "so far\n");
        }
    }
    assert!(lab.report("sum.sh", "exit 3", "")["cases"][0]["detail"]["output"].is_null());
}

#[test]
fn a_passing_test_shows_its_standard_error_on_request() {
    let lab = Lab::with_sum("");
    lab.write("sum.sh", format!("{SUM_SH} echo saw $a >&2"));
    lab.judge("run sum.sh").exits(0).never_says("saw");
    lab.judge("run sum.sh --format json").exits(0).never_says("detail");
    lab.judge("run sum.sh -v").exits(0).says("saw 1").says("saw -5").never_says("700001");
    lab.judge("run sum.sh --case small").exits(0).says("saw 1");
    lab.judge("run sum.sh --case large").exits(0).never_says("saw");
    lab.write("sum.sh", format!("{SUM_SH} seq -f 'step %g.' 100 >&2"));
    lab.judge("run sum.sh -v").exits(0).says("step 1.").says("step 100.");
    if have(&["python3"]) {
        lab.write(
            "sum.py",
            "import threading\ndef main(): [][1]\nthreading.Thread(target=main).start()",
        );
        lab.judge("run sum.py").exits(1).says("IndexError");
    }
}

#[test]
fn a_long_line_shows_both_its_ends() {
    let lab = Lab::with_sum("");
    lab.write("crash.sh", format!("echo Please type {}: the sum is 77; exit 1", "x".repeat(200)));
    lab.judge("run crash.sh -p sum").exits(1).says("│ Please type").says("the sum is 77");
    for length in [50, 70, 90, 900] {
        lab.write("sum.sh", format!("echo Please type {}: the sum is 77", "é".repeat(length)));
        lab.judge("run sum.sh")
            .exits(1)
            .says("+ Please type")
            .says("the sum is 77")
            .never_says("hint");
    }
}

#[test]
fn a_prompt_and_a_rounding_are_told_from_wrong_answers() {
    for (expected, printed, wanted) in [
        ("42", "Enter a number: 42", "follows a prompt"),
        ("42\\n7", "How many?\\nn > 42\\n7", "follows a prompt"),
        ("42", "Enter a number: 142", ""),
        ("42", "Enter a number: -42", ""),
        ("POSSIBLE", "NOT POSSIBLE", ""),
        ("42\\n7", "Enter a number: 42", ""),
        ("3.141592653590", "3.141592653589793", "--tolerance"),
        ("x 2.50\\n1", "x 2.5\\n1", "--tolerance"),
        ("212", "212.0", "digits after the point"),
        ("1000000007", "1000000008.0", ""),
        ("3.141592", "3.15", ""),
        ("1000000007", "1e+09", ""),
        ("0.50 1", "0.5 2", ""),
        ("0.50 1", "0.5", ""),
    ] {
        let lab = Lab::new();
        lab.problem("p", &format!("[[test]]\ninput = ''\noutput = \"{expected}\""));
        assert_hint(&lab, "p.sh", &format!("printf -- '{printed}'"), wanted);
    }
}

#[test]
fn a_usual_mistake_of_form_gets_one_hint() {
    if !have(&["gcc", "g++", "python3", "javac", "node"]) {
        return;
    }
    let lab = Lab::with_sum("");
    let c = |start: &str| {
        format!(
            "#include <stdio.h>\nint main() {{\n{start}\nint a = 0; scanf(\"%d\", &a); printf(\"%d\", a); }}"
        )
    };
    let reopen = "freopen(\"in.txt\", \"r\", stdin);";
    lab.write("library/dsu.h", "");
    for (name, source, wanted) in [
        ("sum.c", &*c(reopen), "names the file `in.txt`"),
        ("sum.c", &c(&format!("#ifdef ONLINE_JUDGE\n{reopen}\n#endif")), "names the file `in.txt`"),
        ("sum.c", &c(&format!("#ifndef ONLINE_JUDGE\n{reopen}\n#endif")), ""),
        ("sum.c", &c(&format!("// {reopen}")), ""),
        ("sum.c", &c(&format!("if (fopen(\"in.txt\", \"r\"))\n{reopen}")), ""),
        (
            "sum.py",
            "print(sum(map(int, open('sum.in').read().split())))",
            "names the file `sum.in`",
        ),
        (
            "sum.cpp",
            "class Solution { public: int add(int a, int b) { return a + b; } };",
            "`judge stub`",
        ),
        (
            "sum.cpp",
            "class Solution { public: int add(vector<int> v) { return v[0]; } };",
            "`judge stub`",
        ),
        ("sum.cpp", "int main() { return nothing; }", ""),
        ("sum.py", "class Solution:\n    def duplicate(self, a, b): return a + b", "`judge stub`"),
        ("sum.py", "def add(a, b): return a + b\nprint(add(1, 1))", ""),
        ("sum.py", "def add(a, b): return a + b\ninput()", ""),
        (
            "sum.js",
            "require('fs').readFileSync(process.platform ? '/dev/stdin' : 'input.txt');",
            "",
        ),
        ("sum.c", "#include <stdioo>\nint main() {}", ""),
        ("sum.js", "var add = function(a, b) { return a + b; };", "`judge stub`"),
        ("Sum.java", "class Solution { int add(int a, int b) { return a + b; } }", "`judge stub`"),
        ("sum.c", "#include <iostream>\nint main() {}", "rename it to .cpp"),
        ("sum.c", "#include <atcoder/all>\nint main() {}", "add `-I FOLDER`"),
        (
            "sum.c",
            &format!("#include {:?}\nint main() {{}}", lab.path("library/dsu.h")),
            "work/library`",
        ),
        ("sum.c", "#include <conio.h>\nint main() {}", ""),
    ] {
        if cfg!(target_os = "linux") || !wanted.contains("library") {
            assert_hint(&lab, name, source, wanted);
        }
    }
    let report = lab.report("sum.cpp", "class Solution {};", "");
    assert_eq!(report["compiler_output"], "sum.cpp: error: there is no function `main`");
    assert_eq!(report["hints"].as_array().unwrap().len(), 1);
}

#[test]
fn a_slip_in_how_a_program_starts_or_ends_gets_a_hint() {
    if !have(&["gcc", "g++", "python3", "node"]) {
        return;
    }
    let lab = Lab::with_sum("").sharing_builds();
    let c = |kind: &str, end: &str| {
        let body = r#"int a, b; scanf("%d%d", &a, &b); printf("%d\n", a + b);"#;
        format!("#include <stdio.h>\nint one() {{ return 1; }}\n{kind} main() {{ {body} {end} }}")
    };
    let main = format!("def main():\n    {SUM_PY}");
    let (uncalled, key) = ("`main` is never called", "press a key");
    for (name, source, wanted) in [
        ("sum.c", c("void", ""), "write `int main`"),
        ("sum.cpp", c("void", ""), "write `int main`"),
        ("sum.c", c("int", "return one();"), "any exit code but 0"),
        ("sum.c", c("int", r#"puts("\nPress any key"); getchar();"#), key),
        ("sum.c", format!("#include <conio.h>\n{}", c("int", "getch();")), key),
        ("sum.py", main.clone(), uncalled),
        ("sum.py", format!("{main}    main()"), uncalled),
        ("sum.py", format!("{main}main\n# main()"), uncalled),
        ("sum.py", format!("{main}if __name__ == 'main':\n    main()"), "is never true"),
        ("sum.py", "def main():\n    input()\nif __name__ == '__main__':\n    main()".into(), ""),
        ("sum.js", "function solve() {\n  console.log(3);\n}".into(), "`solve` is never called"),
        ("sum.sh", format!("main() {{\n  {SUM_SH}}}"), uncalled),
        ("sum.sh", "main() {\n  read a\n}\nmain".into(), ""),
        ("sum.py", format!("{SUM_PY}input('Press Enter')"), key),
        ("sum.py", format!("{SUM_PY}input()"), key),
        ("sum.py", "input()\nprint(1 / 0)".into(), ""),
    ] {
        assert_hint(&lab, name, &source, wanted);
    }
}
