//! What builds share must save time, and change nothing else.

use std::cell::Cell;
use std::fs;

use serde_json::Value;

use crate::support::{Lab, Ran, assert_verdict, have, kotlin_archives, was_confined};

const INCLUDE: &str = "#include <bits/stdc++.h>\n";
const SUM: &str = "int main() { long a, b; std::cin >> a >> b; std::cout << a + b; }\n";
/// It needs no more than the small header has.
const SUM_BY_STDIO: &str =
    r#"int main() { long a, b; scanf("%ld %ld", &a, &b); printf("%ld", a + b); }"#;
const HEADER: &str = "stdc++.h.gch";

/// A lab whose `g++` says more if the source asks for it.
struct Cpp {
    lab: Lab,
    edits: Cell<usize>,
}

impl Cpp {
    fn new() -> Option<Self> {
        let cpp = Self { lab: Lab::with_sum("limits.time = 10"), edits: Cell::new(0) };
        have(&["g++"]).then(|| cpp.with_compiler(""))
    }

    /// Its compiler has a `bits/stdc++.h` of two lines, for tests of when a header is made and used.
    /// The real one takes seconds to precompile, and a second to parse without that.
    fn with_small_header() -> Option<Self> {
        let cpp = Self::new()?;
        cpp.lab.write("../tools/include/bits/stdc++.h", "#include <cstdio>\n#include <vector>\n");
        cpp.in_cpp11();
        Some(cpp)
    }

    /// A source with `LIST` gets the list of its headers. One with `TAMPER` runs its comment.
    fn with_compiler(self, version: &str) -> Self {
        let script = format!(
            "#!/bin/sh\n# {version}\nfor last; do :; done\neval \"$(sed -n 's|.*TAMPER||p' ./*.?pp)\"\n\
             exec {:?} $(grep -q LIST ./*.?pp && echo -H) \"$@\" -isystem {:?}",
            which::which("g++").unwrap(),
            self.lab.path("../tools/include")
        );
        self.lab.write_executable("../tools/bin/g++", &script);
        self
    }

    /// The header of C++11 is much smaller, and so quicker to make and to parse.
    fn in_cpp11(&self) {
        self.lab.write("../config/judge/languages.toml", "[cpp]\nflags = '-std=gnu++11'");
    }

    fn judge(&self, arguments: &str, cache_mib: u32) -> Ran {
        let path = format!("{}:/usr/bin:/bin", self.lab.path("../tools/bin").display());
        let mut command = self.lab.command(arguments);
        command.env("PATH", path).env("JUDGE_CACHE_MIB", cache_mib.to_string());
        Ran::from(command.output().unwrap())
    }

    /// The report on a new edit of `source`.
    fn run(&self, source: &str, flags: &str) -> Value {
        self.lab
            .write("sum.cpp", format!("{source}\n// {}", self.edits.replace(self.edits.get() + 1)));
        self.judge(&format!("run sum.cpp --format json {flags}"), 2048).json()
    }

    fn log(&self, source: &str, flags: &str) -> String {
        let report = self.run(source, flags);
        report["compiler_output"].as_str().unwrap_or_else(|| panic!("{report:#}")).to_owned()
    }

    fn uses_header(&self, flags: &str) -> bool {
        // No other standard is tried for a missing `;`.
        let log = self.log(&format!("// LIST\n{INCLUDE}int f() {{ return 1 }}"), flags);
        log.lines().any(|line| line.starts_with("! ") && line.ends_with(HEADER))
    }

    /// It takes two builds that would have used it.
    fn make_header(&self, flags: &str) {
        let before = self.lab.cached(HEADER).len();
        for made in [0, 1] {
            assert!(!self.uses_header(flags));
            self.lab.settle();
            assert_eq!(self.lab.cached(HEADER).len(), before + made);
        }
        assert!(self.uses_header(flags));
    }
}

#[test]
fn a_header_is_made_after_the_second_build_for_each_compiler_and_its_flags() {
    let Some(cpp) = Cpp::with_small_header() else { return };
    cpp.make_header("");
    cpp.make_header("--debug");
    let overflows =
        cpp.run(&format!("{INCLUDE}int main() {{ return std::vector<int>(1)[1]; }}"), "--debug");
    assert!(overflows["cases"][0]["detail"]["stderr"].as_str().unwrap().contains("sum.cpp:2"));

    let own = "[cpp]\nbuild = 'g++ -std=c++11 -D_GLIBCXX_DEBUG {main} -o {out}/main -lm'";
    cpp.lab.write("../config/judge/languages.toml", own);
    cpp.make_header("");
    let checks = "static_assert(__cplusplus == 201103 && sizeof(std::vector<int>) > 24, \"\");\n";
    assert_verdict(&cpp.run(&[INCLUDE, checks, SUM_BY_STDIO].concat(), ""), "AC");
    assert!(!cpp.uses_header("--no-sandbox"));
    assert!(!cpp.with_compiler("2").uses_header(""));
}

#[test]
fn a_retry_under_another_standard_gets_a_header_of_its_own() {
    let Some(cpp) = Cpp::with_small_header() else { return };
    cpp.lab.write("../config/judge/languages.toml", "");
    for _ in 0..2 {
        assert_verdict(&cpp.run(&format!("{INCLUDE}int requires;\n{SUM_BY_STDIO}"), ""), "AC");
        cpp.lab.settle();
    }
    // The errors that are shown are those of C++17, and so is the list of headers before them.
    let log = cpp.log(&format!("// LIST\n{INCLUDE}int requires;\nint n = m;"), "");
    assert!(log.starts_with("! ") && !log.contains("requires"), "{log}");
    assert_eq!(cpp.lab.cached(HEADER).len(), 2);
}

#[test]
fn a_header_changes_no_result() {
    let Some(cpp) = Cpp::new() else { return };
    cpp.in_cpp11();
    let faulty =
        format!("{INCLUDE}int main() {{ std::list<int> l; std::sort(l.begin(), l.end()); }}");
    let errors = |log: String| {
        Vec::from_iter(log.lines().filter(|it| it.contains("error")).map(String::from))
    };
    let without = errors(cpp.log(&faulty, "--no-sandbox"));
    cpp.make_header("");
    let with = cpp.log(&faulty, "");
    assert!(!with.contains("all.hpp") && !with.contains("/cache/"), "{with}");
    assert_eq!(errors(with), without);

    for (before, check) in [
        ("", "assert(true)"),
        ("#define NDEBUG", "assert(false)"),
        ("#define _GLIBCXX_DEBUG", "static_assert(sizeof(std::vector<int>) > 24)"),
        ("#pragma pack(1)", "static_assert(sizeof(std::pair<char, int>) == 5)"),
    ] {
        let source =
            format!("{before}\n{INCLUDE}int checked = [] {{ {check}; return 0; }}();\n{SUM}");
        assert_verdict(&cpp.run(&source, ""), "AC");
    }
    for lacking in ["", "#include <cstdio>\n", "// #include <bits/stdc++.h>\n"] {
        assert!(cpp.log(&[lacking, SUM].concat(), "").contains("cin"));
    }

    assert_verdict(
        &cpp.run(&[INCLUDE, "int between;\n", INCLUDE, INCLUDE, SUM].concat(), ""),
        "AC",
    );
    assert_verdict(&cpp.run(&[INCLUDE, INCLUDE, SUM].concat(), ""), "AC");

    // Each further file starts afresh, and a candidate's own header wins.
    cpp.lab.write("sum/main.cpp", [INCLUDE, "int n();\nint main() { std::cout << n(); }"].concat());
    cpp.lab.write(
        "sum/n.cpp",
        ["#define NDEBUG\n", INCLUDE, "int n() { assert(0); return 3; }"].concat(),
    );
    cpp.judge("run sum --case small", 2048).exits(0);
    cpp.lab.write("own/bits/stdc++.h", "#include <cstdio>\nconst int own = 3;");
    cpp.lab
        .write("own/main.cpp", "#include \"bits/stdc++.h\"\nint main() { printf(\"%d\", own); }");
    cpp.judge("run own --problem sum --case small", 2048).exits(0);
}

#[test]
fn a_header_is_read_only_counted_and_never_used_when_damaged() {
    let Some(cpp) = Cpp::new() else { return };
    let (lab, right) = (&cpp.lab, [INCLUDE, SUM].concat());
    cpp.make_header("");
    let header = lab.cached(HEADER).remove(0);
    let state = || {
        header.metadata().map(|it| (it.len(), it.permissions(), it.modified().unwrap())).unwrap()
    };
    let before = state();
    let tamper = format!(
        "f=$last/bits/{HEADER}; test -s $f && echo found; echo >> $f; chmod 0 $f; touch $f $f.2; rm -f $f"
    );
    assert!(cpp.log(&format!("{INCLUDE}#error\n// TAMPER {tamper}"), "").contains("found"));
    let reads = format!("{INCLUDE}int main() {{ std::cout << 3 + !!fopen({header:?}, \"r\"); }}");
    let report = cpp.run(&reads, "--case small");
    if was_confined(&report) {
        assert_verdict(&report, "AC");
        assert_eq!(
            (state(), header.with_file_name("").read_dir().unwrap().count()),
            (before.clone(), 2)
        );
    }

    let size = || lab.judge("cache --format json").json()["bytes"].as_u64().unwrap();
    assert!(size() > before.0);
    let mut damaged = fs::read(&header).unwrap();
    damaged[1 << 20..].fill(0xff);
    fs::write(&header, damaged).unwrap();
    assert_verdict(&cpp.run(&right, ""), "AC");
    lab.write("sum.sh", format!("# {}", "x".repeat(200_000)));
    cpp.judge("run sum.sh", 10).exits(1);
    assert!(size() <= 10 << 20 && !header.exists());
}

#[test]
fn a_class_gets_the_header_at_once_if_it_pays_and_fits() {
    let Some(cpp) = Cpp::with_small_header() else { return };
    let own = "[cpp]\nbuild = 'g++ -std=c++11 -o {out}/main {sources}'";
    cpp.lab.write("../config/judge/languages.toml", own);
    let used_by = |authors: usize, cache_mib| {
        let class = format!("class{authors}-{cache_mib}");
        for author in 0..authors {
            let has_header = format!("__has_include(<bits/{HEADER}>)");
            let source = format!(
                "{INCLUDE}#if !{has_header}\n#error {class} {author}\n#endif\n{SUM_BY_STDIO}"
            );
            cpp.lab.write(&format!("{class}/author{author}/sum.cpp"), source);
        }
        let report = cpp.judge(&format!("grade {class} -j 1 --format json"), cache_mib).json();
        report["submissions"].as_array().unwrap().iter().filter(|it| it["verdict"] == "AC").count()
    };
    assert_eq!(used_by(10, 100), 0);
    assert_eq!(used_by(3, 2048), 0);
    cpp.lab.settle();
    cpp.judge("cache --clear", 2048).exits(0);
    assert_eq!(used_by(10, 2048), 9);
}

#[test]
fn a_build_that_loses_its_header_is_done_without_it() {
    let Some(cpp) = Cpp::with_small_header() else { return };
    let own = "[cpp]\nbuild = 'g++ -std=c++11 -o {out}/main {sources}'";
    cpp.lab.write("../config/judge/languages.toml", own);
    cpp.make_header("--no-sandbox");
    let loses = format!("// TAMPER rm $last/bits/{HEADER} && exit 1");
    assert_verdict(&cpp.run(&[INCLUDE, SUM_BY_STDIO, &loses].concat(), "--no-sandbox"), "AC");
    assert!(cpp.lab.cached(HEADER).is_empty());
}

#[test]
fn a_compiler_that_cannot_make_the_header_is_asked_once() {
    let lab = Lab::with_sum("");
    let script =
        format!("#!/bin/sh\necho $1 >> {:?}\necho no such header; exit 1", lab.path("log"));
    let compiler = lab.write_executable("tools/g++", &script);
    let row = format!("[cpp]\ntrial = ''\nbuild = [{compiler:?}, '{{main}}']");
    lab.write("../config/judge/languages.toml", row);
    for edit in 0..6 {
        assert_verdict(&lab.report("sum.cpp", format!("{INCLUDE}// {edit}"), "--no-sandbox"), "CE");
        lab.settle();
    }
    let is_header = |first: &&str| *first != "sum.cpp" && !first.starts_with('-');
    assert_eq!(lab.read("log").lines().filter(is_header).count(), 1);
}

#[test]
fn javac_gets_its_class_archive() {
    if !have(&["javac"]) {
        return;
    }
    let lab = Lab::with_sum("limits.time = 10");
    // With `-Xshare:on`, an archive that does not fit stops the compiler.
    let build = "javac -J-Xshare:on -J-XX:+PrintCommandLineFlags -d {out} {sources}";
    lab.write("../config/judge/languages.toml", format!("[java]\nbuild = '{build}'"));
    let source = |print| {
        format!(
            "class A {{ public static void main(String[] a) {{ System.out.print({print}); }} }}"
        )
    };
    // The archive is made after two builds: the first failure, and the trial program that follows it.
    for (print, has_archive) in [("x", false), ("y", true)] {
        let log = lab.report("sum.java", source(print), "")["compiler_output"].to_string();
        assert_eq!(
            (log.contains("cannot find symbol"), log.contains("javac.jsa")),
            (true, has_archive),
            "{log}"
        );
        lab.settle();
    }
    assert_verdict(&lab.report("sum.java", source("3"), "--case small"), "AC");
    // The judge's own sample is no class of the candidate's.
    assert_verdict(&lab.report("sum.java", source("new Main()"), ""), "CE");
}

#[test]
fn go_compiles_each_standard_package_once_and_shares_nothing_else() {
    if !have(&["go"]) {
        return;
    }
    let lab = Lab::with_sum("limits.time = 10");
    // `-v` lists what is compiled. With `-trimpath`, an old Go cannot use the packages that it came with.
    // Optimising them would take almost twice as long.
    let build = "go build -v -trimpath '-gcflags=all=-N -l -dwarf=false' -o {out}/main {sources}";
    lab.write("../config/judge/languages.toml", format!("[go]\nbuild = {build:?}"));
    let run = |author: &str, imports: &str, body: &str| {
        let source = format!("package main\nimport (\n{imports}\n)\nfunc main() {{ {body} }}");
        lab.report(&format!("{author}/sum.go"), source, "--case small")
    };
    let holders = |text: &str| {
        let has =
            |file: &_| memchr::memmem::find(&fs::read(file).unwrap(), text.as_bytes()).is_some();
        lab.cached("-d").into_iter().filter(has).count()
    };
    assert_verdict(
        &run(
            "ana",
            "\"os\"",
            "os.Stderr.WriteString(\"ana's secret\"); os.Stdout.WriteString(\"3\")",
        ),
        "AC",
    );
    assert_eq!(holders("ana's secret"), 1);

    for (author, imports) in [("bob", "_ \"os\""), ("cho", "_ \"container/heap\" // \"net\"")] {
        let log =
            run(author, imports, "unfinished()")["compiler_output"].as_str().unwrap().to_owned();
        let compiled = Vec::from_iter(log.lines().filter(|line| !line.contains(' ')));
        assert_eq!(compiled, ["command-line-arguments"], "{log}");
    }
    assert_eq!(holders("ana's secret"), 0);
    for refused in ["_ \"no/such\"", "_ \"container\"", "_ \"internal/cpu\""] {
        assert_verdict(&run("dev", refused, ""), "CE");
    }
    let list = fs::read_to_string(&lab.cached("/packages")[0]).unwrap();
    assert_eq!(list, "container/heap\nos\nruntime");

    let largest =
        lab.cached("-d").into_iter().max_by_key(|it| it.metadata().unwrap().len()).unwrap();
    fs::write(&largest, vec![0; largest.metadata().unwrap().len() as usize]).unwrap();
    assert_verdict(&run("eva", "\"os\"", "os.Stdout.WriteString(\"3\")"), "AC");
}

#[test]
fn kotlin_gets_a_class_archive_too() {
    if !have(&["kotlinc"]) {
        return;
    }
    let lab = Lab::with_sum("limits.time = 10").sharing_builds();
    let [archive] = kotlin_archives() else { panic!("{:?}", kotlin_archives()) };
    assert!(archive.metadata().unwrap().len() > 10 << 20);
    assert_verdict(
        &lab.report(
            "sum.kt",
            "object A { @JvmStatic fun main(a: Array<String>) = println(3) }",
            "--case small",
        ),
        "AC",
    );
    let log = lab.report("sum.kt", "fun main() = nothing", "")["compiler_output"].take();
    assert!(log.as_str().unwrap().starts_with("sum.kt:1:14: error"), "{log}");
}
