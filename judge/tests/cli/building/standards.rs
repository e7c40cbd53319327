//! What builds on a site builds here, and a plain mistake is not compiled over and over.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::grading::fixtures::text;
use crate::support::{Lab, Ran, assert_verdict, have, repository, search_path, skip};

const SETTINGS: &str = "../config/judge/languages.toml";
const CPP23: &str = "bool has = string(\"ab\").contains('a');";
const CPP17: &str = "char s[9]; void skip() { cin >> (s + 1); }";
const TABLE: &str = "struct T { int a[300001]; constexpr T() : a() { for (int i = 0; i < 300001; i++) a[i] = i; } };
    constexpr T table;";
const LET_CHAIN: &str = "if let Some(n) = Some(3) && n > 0 { println!(\"{n}\") }";

/// A lab whose compiler logs the standard of each build of the author's file.
struct Counted {
    lab: Lab,
}

impl Counted {
    fn as_gxx(compiler: &str) -> Option<Self> {
        have(&[compiler]).then(|| Self::new("g++", which::which(compiler).unwrap()))
    }

    fn new(name: &str, compiler: PathBuf) -> Self {
        let lab = Lab::with_sum("limits.time = 20");
        let script = format!(
            "#!/bin/sh\ncase $* in *sysroot*) exit;; *sum.*) \
             echo \"$*\" | sed -E 's/.*-(std|edition)[= ]([^ ]*).*/\\2/' >> {:?}; esac\nexec {compiler:?} \"$@\"",
            lab.path("../log")
        );
        lab.write_executable(&format!("../bin/{name}"), &script);
        Self { lab }
    }

    /// The report, and the standards that were tried.
    fn run(&self, candidate: &str) -> (Value, String) {
        self.lab.write("../log", "");
        let path = format!("{}:{}", self.lab.path("../bin").display(), search_path().display());
        let mut command =
            self.lab.command(&format!("run {candidate} --case small --no-sandbox --format json"));
        let report = Ran::from(command.env("PATH", path).output().unwrap()).json();
        (report, self.lab.read("../log").trim().replace('\n', " "))
    }

    #[track_caller]
    fn gives(&self, name: &str, source: &str, verdict: &str, standards: &str) -> Value {
        self.lab.write(name, source);
        let (report, tried) = self.run(name);
        assert_eq!(
            (text(&report["verdict"]), &*tried),
            (verdict, standards),
            "{source}\n{report:#}"
        );
        report
    }

    #[track_caller]
    fn cpp(&self, code: &str, verdict: &str, standards: &str) -> Value {
        self.gives("sum.cpp", &program(code), verdict, standards)
    }
}

fn program(code: &str) -> String {
    format!(
        "#include <cmath>\n#include <iostream>\nusing namespace std;\n{code}\nint main() {{ cout << 3; }}\n"
    )
}

#[test]
fn each_standard_of_cpp_takes_one_more_try() {
    let Some(gxx) = Counted::as_gxx("g++") else { return };
    gxx.cpp("", "AC", "gnu++2a");
    for (code, standard) in [
        (CPP23, "gnu++2b"),
        ("#include <stack>\nint a[2]; stack<int> s(a, a + 2);", "gnu++2b"),
        ("struct Grid { int operator[](int x, int y) { return x + y; } };", "gnu++2b"),
        (CPP17, "gnu++17"),
        ("int lerp; int f() { return lerp; }", "gnu++17"),
        ("int f() { int requires = 1, n = 2; return requires + n; }", "gnu++17"),
        ("int f() { long concept; cin >> concept; return concept; }", "gnu++17"),
        ("struct P { int x, y; P() = default; }; P p{1, 2};", "gnu++17"),
        ("string s = u8\"a\";", "gnu++17"),
        ("void f(int *p) { allocator<int>().construct(p, 1); }", "gnu++17"),
        ("int data[9], size; int f() { return data[size]; }", "gnu++14"),
        ("void f() throw(int) {}", "gnu++14"),
        ("void f(char *s) { gets(s); }", "gnu++11"),
    ] {
        gxx.cpp(code, "AC", &format!("gnu++2a {standard}"));
    }
    let clash = format!("#define pi acos(-1)\n#include <bits/stdc++.h>\n{}", program(""));
    gxx.gives("sum.cpp", &clash, "AC", "gnu++2a gnu++17");
}

#[test]
fn c_is_tried_again_for_a_keyword_of_c23_and_stays_as_strict_as_the_user_asks() {
    if !have(&["gcc"]) {
        return;
    }
    let gcc = Counted::new("gcc", which::which("gcc").unwrap());
    gcc.gives("sum.c", "int main() { return cuont; }", "CE", "gnu17");
    // Whether it then builds depends on the compiler's version.
    gcc.lab.write("sum.c", "int main() { bool b = true; }");
    assert_eq!(gcc.run("sum.c").1, "gnu17 gnu2x");
    gcc.lab.write(SETTINGS, "[c]\nflags = '-Werror'");
    gcc.gives("sum.c", "main() { puts(\"3\"); }", "CE", "gnu17");
}

#[test]
fn a_higher_limit_on_constexpr_goes_with_any_standard() {
    let Some(gxx) = Counted::as_gxx("g++") else { return };
    gxx.cpp(TABLE, "AC", "gnu++2a gnu++2a");
    gxx.cpp(&[CPP17, TABLE].concat(), "AC", "gnu++2a gnu++2a gnu++17");
    let deep = "constexpr int f(int n) { return n ? f(n - 1) : 1; } static_assert(f(2000));";
    gxx.cpp(&[deep, CPP23].concat(), "AC", "gnu++2a gnu++2a gnu++2b");
}

#[test]
fn a_plain_mistake_is_compiled_at_most_twice_and_is_all_that_is_shown() {
    let Some(gxx) = Counted::as_gxx("g++") else { return };
    let (typo, wrong_type) = ("\nint count1, n = cuont1;", "\nstring name = 1.5;");
    let cpp20 = "\nauto same(auto a) requires true { return lerp(a, a, a); }";
    for (code, mistake, standards) in [
        ("int f() { return 1 }", "expected", "gnu++2a"),
        ("#include <nothing.h>", "nothing.h", "gnu++2a"),
        ("int f(); int n = f();", "f()", "gnu++2a"),
        (typo, "cuont1", "gnu++2a gnu++2b"),
        (wrong_type, "double", "gnu++2a gnu++17"),
        (&[CPP17, typo].concat(), "cuont1", "gnu++2a gnu++17"),
        (&[CPP23, wrong_type].concat(), "double", "gnu++2a gnu++2b"),
        (&[wrong_type, cpp20].concat(), "double", "gnu++2a gnu++17"),
        (&["int size, n = size;", cpp20].concat(), "ambiguous", "gnu++2a gnu++14"),
    ] {
        let report = gxx.cpp(code, "CE", standards);
        let errors = text(&report["compiler_output"]);
        assert!(errors.contains(mistake) && errors.matches("error: ").count() == 1, "{errors}");
        assert!(!report.to_string().contains("no standard but"));
    }
}

#[test]
fn a_stray_file_does_not_hide_the_standard() {
    let Some(gxx) = Counted::as_gxx("g++") else { return };
    gxx.lab.write("sum/old.cpp", "int broken() { return 1 }");
    gxx.lab.write("sum/sum.cpp", program(CPP23));
    assert_verdict(&gxx.run("sum").0, "AC");
}

#[test]
fn a_standard_that_is_named_is_kept_and_told() {
    let Some(gxx) = Counted::as_gxx("g++") else { return };
    let build = "build = 'g++ -std=c++17 -o {out}/main {sources}'";
    let is_told =
        |report: Value| report.to_string().contains("no standard but that of `-std=c++17`");
    for row in ["flags = '-std=c++17'", build] {
        gxx.lab.write(SETTINGS, format!("[cpp]\n{row}"));
        assert!(is_told(gxx.cpp(CPP23, "CE", "c++17")));
        assert!(!is_told(gxx.cpp("int f() { return 1 }", "CE", "c++17")));
    }
    // Other flags, and the other kind of build, change nothing.
    gxx.lab.write(
        SETTINGS,
        "[cpp]\nflags = '-DLOCAL'\ndebug_flags = '-std=c++17'\ndebug_build = 'g++ {main}'",
    );
    gxx.cpp(CPP23, "AC", "gnu++2a gnu++2b");
    gxx.lab.write(SETTINGS, "[cpp]\nflags = '-std=c++17'");
    gxx.cpp(TABLE, "AC", "c++17 c++17");

    gxx.lab
        .write(SETTINGS, format!("[cpp17]\nextensions = ['cpp']\n{build}\nrun = '{{out}}/main'"));
    gxx.lab.problem("sum", &format!("languages = ['cpp17']\n{}", crate::support::SUM_CASES));
    assert!(is_told(gxx.cpp(CPP23, "CE", "c++17")));
}

#[test]
fn clang_and_gcc_8_get_only_what_helps_them() {
    if let Some(clang) = Counted::as_gxx("clang++") {
        clang.cpp(CPP23, "AC", "gnu++2a gnu++2b");
        clang.cpp(CPP17, "AC", "gnu++2a gnu++17");
        clang.cpp("int f() { register int n = 1; return n; }", "AC", "gnu++2a gnu++14");
        clang.cpp(&TABLE.replace("300001", "1100001"), "AC", "gnu++2a gnu++2a");
        clang.cpp("int f() { return 1 }", "CE", "gnu++2a");
    }
    let name =
        format!("target/ci-tools/conda-gcc8/bin/{}-conda-linux-gnu-g++", std::env::consts::ARCH);
    if repository().join(&name).exists() || skip("gcc8 is not installed") {
        let old = Counted::new("g++", repository().join(name));
        old.cpp(TABLE, "AC", "gnu++2a gnu++2a");
        // It does not know that standard, which is nothing to tell the author.
        let report = old.cpp(CPP23, "CE", "gnu++2a gnu++2b");
        assert!(text(&report["compiler_output"]).contains("contains"), "{report:#}");
    }
}

#[test]
fn rust_2024_is_tried_only_if_the_errors_point_to_it() {
    if !have(&["rustc"]) {
        return;
    }
    let sysroot = Ran::from(Lab::new().program("rustc").arg("--print=sysroot").output().unwrap());
    let rustc = Counted::new("rustc", Path::new(sysroot.stdout.trim()).join("bin/rustc"));
    let gives = |body: &str, verdict, editions| {
        rustc.gives("sum.rs", &format!("fn main() {{ {body} }}"), verdict, editions)
    };
    gives("let gen = 3; println!(\"{gen}\")", "AC", "2021");
    gives("let n = 1 let m = 2;", "CE", "2021");
    gives("let n: i32 = \"\"; m;", "CE", "2021");
    for body in [
        LET_CHAIN,
        "fn all(v: &[u8]) -> impl Iterator<Item = u8> { v.iter().copied() } print!(\"{}\", all(&[3]).sum::<u8>())",
        "fn n() -> usize { let s = std::cell::RefCell::new(\"abc\"); s.borrow().len() } print!(\"{}\", n())",
    ] {
        gives(body, "AC", "2021 2024");
    }
    let report = gives(&format!("{LET_CHAIN} let n: i32 = \"\";"), "CE", "2021 2024");
    let errors = text(&report["compiler_output"]);
    assert!(errors.contains("mismatched types") && !errors.contains("let chains"), "{errors}");

    rustc.lab.write(SETTINGS, "[rust]\nflags = '--edition 2024'");
    gives(LET_CHAIN, "AC", "2024");
    rustc.lab.write(SETTINGS, "[rust]\nflags = '--edition=2021'");
    assert!(gives(LET_CHAIN, "CE", "2021").to_string().contains("`--edition=2021` was tried"));
}

#[test]
fn debug_builds_functions_and_checkers_get_their_standards_in_the_sandbox() {
    if !have(&["g++", "rustc"]) {
        return;
    }
    let lab = Lab::with_sum("limits.time = 20").sharing_builds();
    assert_verdict(&lab.report("sum.cpp", program(CPP17), "--debug --case small"), "AC");
    assert_verdict(
        &lab.report("sum.rs", format!("fn main() {{ {LET_CHAIN} }}"), "--debug --case small"),
        "AC",
    );

    lab.problem("twice", "limits.time = 20\n[function]\nsignature = 'twice(n: int) -> int'\n[[test]]\ninput = '2'\noutput = '4'");
    for code in [CPP17, CPP23] {
        let source = format!("{code}\nint twice(int n) {{ return 2 * n; }}");
        assert_verdict(&lab.report("twice.cpp", source, ""), "AC");
    }
    let source =
        "fn twice(n: i32) -> i32 { if let Some(n) = Some(n) && n > 0 { 2 * n } else { 0 } }";
    assert_verdict(&lab.report("twice.rs", source, ""), "AC");

    lab.write("problems/any/check.cpp", program(CPP17));
    lab.problem(
        "any",
        "[compare]\nmode = 'checker'\nchecker = 'check.cpp'\nprotocol = 'testlib'\n[[test]]\ninput = ''\noutput = '1'",
    );
    assert_verdict(&lab.report("any.sh", "echo 2", ""), "AC");
}

#[test]
fn a_row_of_the_users_has_retries_of_its_own() {
    let lab = Lab::with_sum("");
    let frozen = repository().join("judge/tests/frozen/languages/retries.toml");
    lab.write(SETTINGS, std::fs::read(frozen).unwrap());
    for (level, error, verdict) in
        [(2, "too low", "AC"), (0, "odd", "AC"), (0, "hopeless", "CE"), (2, "odd", "CE")]
    {
        let source = format!("[ \"$*\" = -level={level} ] || {{ echo 'error: {error}'; exit 1; }}");
        assert_verdict(&lab.report("sum.shell", source, "--case small"), verdict);
    }
    lab.write(SETTINGS, "[cpp]\nretries = [{ when = 'f(', flags = '-x' }]");
    lab.judge("run sum.shell").exits(2).complains("languages.toml").complains("`f(`");
}
