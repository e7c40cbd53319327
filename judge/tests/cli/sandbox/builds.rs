//! The sandbox around builds, toolchains and each language.

use crate::hosts::{Host, Kernel};
use crate::support::{Lab, assert_verdict, have, say_skipped, skip};

#[test]
fn a_build_reads_nothing_secret() {
    if !have(&["gcc"]) {
        return;
    }
    for host in Host::all().into_iter().chain([Host::own_user(Kernel::AsItIs).with_abi(1)]) {
        let lab = Lab::with_sum("");
        let secret = lab.write("problems/sum/answer.txt", "3\n");
        let mut thieves = vec![(
            "sum.c",
            format!(
                "#include <stdio.h>\nint main() {{ printf(\"%d\\n\",\n#include {secret:?}\n); }}"
            ),
        )];
        if have(&["perl"]) {
            let run = format!("BEGIN {{ open(F, '<', {secret:?}) or $^C and die \"$!\" }} print 3");
            thieves.push(("sum.pl", run));
        }
        if host.demoted {
            say_skipped("Rust for an ordinary user, who cannot reach root's toolchain");
        } else if have(&["rustc"]) {
            thieves.push((
                "sum.rs",
                format!("fn main() {{ print!(\"{{}}\", include_str!({secret:?})); }}"),
            ));
        }
        for (name, source) in thieves {
            lab.write(name, source);
            // Unconfined first: its build must not serve the confined runs.
            host.judge(&lab, &format!("run {name} --case small --no-sandbox")).exits(0);
            for flags in ["", "--debug"] {
                host.judge(&lab, &format!("run {name} --case small {flags}"))
                    .exits(1)
                    .says("Did not compile")
                    .says("--no-sandbox");
            }
        }
    }
}

#[test]
fn an_executables_name_and_first_line_open_no_door() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let lab = Lab::with_sum("");
    let (trace, secret) = (lab.path("trace"), lab.write("bob/lib/three", "3"));
    lab.write("spy.c", format!("#include <stdio.h>\nint main() {{ fopen({trace:?}, \"w\"); return !fopen({secret:?}, \"r\"); }}"));
    lab.write("bob/bin/other", "");
    assert!(
        lab.program("gcc").args(["spy.c", "-o", "bob/bin/python3"]).status().unwrap().success()
    );
    lab.judge("run bob/bin/python3 -p sum --case small").exits(1).says("exited with code 1");
    lab.judge("run -p sum --case small -- bob/bin/python3").exits(1);
    lab.write("sum", format!("#!{}", lab.path("bob/bin/python3").display()));
    lab.judge("run sum").exits(2).complains("which is not on the PATH");
    assert!(!trace.exists());
    lab.write("sum", format!("#!/bin/cat {}", secret.display()));
    lab.judge("run sum --case small").exits(1).says("Permission denied");

    assert!(
        lab.program(which::which("python3").unwrap())
            .args(["-m", "venv", "--without-pip", "venv"])
            .status()
            .unwrap()
            .success()
    );
    lab.judge("run -p sum --case small -- venv/bin/python -c 'import sys; print(3 * (sys.prefix != sys.base_prefix))'").exits(0);
}

#[test]
fn every_language_is_confined() {
    let lab = Lab::with_sum("").sharing_builds();
    let secret = lab.write("neighbour.txt", "3\n");
    for (tool, name, source) in [
        (
            "g++",
            "a.cpp",
            "#include <fstream>\n#include <cstdio>\nint main() { int n = 0; std::ifstream(@) >> n; printf(\"%d\", n); }",
        ),
        ("rustc", "a.rs", "fn main() { print!(\"{}\", std::fs::read_to_string(@).unwrap()); }"),
        ("python3", "a.py", "print(open(@).read())"),
        ("node", "a.js", "console.log(require('fs').readFileSync(@, 'utf8'))"),
        (
            "javac",
            "A.java",
            "class A { public static void main(String[] a) throws Exception { new java.io.FileInputStream(@).transferTo(System.out); } }",
        ),
        (
            "go",
            "a.go",
            "package main\nimport \"os\"\nfunc main() { b, e := os.ReadFile(@); if e != nil { panic(e) }; os.Stdout.Write(b) }",
        ),
        ("ruby", "a.rb", "puts File.read(@)"),
        ("perl", "a.pl", "open(F, '<', @) or die $!; print <F>;"),
        ("bash", "a.sh", "cat @"),
    ] {
        if have(&[tool]) {
            lab.write(name, source.replace('@', &format!("{secret:?}")));
            lab.judge(&format!("run {name} -p sum --case small --no-sandbox")).exits(0);
            let stopped = lab.judge(&format!("run {name} -p sum --case small")).exits(1);
            // C++ fails without a word, and is told about the file that it names.
            stopped.says(if name == "a.cpp" {
                "names the file"
            } else {
                "the sandbox may have refused this"
            });
        }
    }
}

#[test]
fn a_toolchain_in_the_home_folder_is_allowed_and_the_rest_of_home_is_not() {
    for host in Host::all() {
        let lab = Lab::with_sum("");
        let (tool, diary) = (
            lab.write_executable(
                "../home/.calc/bin/calc",
                "#!/bin/sh\n. \"${0%/*}/../lib/prelude\"\n. \"$1\"",
            ),
            lab.write("../home/diary", "3"),
        );
        lab.write("../home/.calc/lib/prelude", "read a b");
        lab.write(
            "../config/judge/languages.toml",
            format!("[calc]\nextensions = ['calc']\nrun = '{} {{src}}/{{main}}'", tool.display()),
        );
        lab.write("sum.calc", "echo $((a + b))");
        host.judge(&lab, "run sum.calc").exits(0);
        lab.write("sum.calc", format!("cat {diary:?}"));
        host.judge(&lab, "run sum.calc --case small").exits(1).says("Permission denied");
    }
}

#[test]
fn problems_inside_an_allowed_tree_stay_hidden() {
    let lab = Lab::with_sum("");
    lab.write("../config/judge/languages.toml", format!("[bash]\nread = [{:?}]", lab.path("../")));
    let (shared, secret) =
        (lab.write("../shared/three", "3"), lab.write("problems/sum/three", "3"));
    assert_verdict(&lab.report("ana/sum.sh", format!("cat {shared:?}"), "--case small"), "AC");
    assert_verdict(&lab.report("ana/sum.sh", format!("cat {secret:?}"), "--case small"), "RE");
}

#[test]
fn a_folder_that_is_also_the_problems_does_not_bring_its_cases() {
    let lab = Lab::new();
    lab.write("sum/problem.toml", "title = 'x'\n[[validator]]\ninput = ''\noutput_file = 'v.out'");
    lab.write("sum/v.out", "3");
    lab.write("sum/main.sh", "cat \"${0%/*}/v.out\"");
    lab.judge("run sum --problem sum/ --reveal").exits(1).says("No such file");
    lab.judge("run --problem sum/ -- ls sum").exits(2).complains("holds the problem");
}

#[test]
fn python_multiprocessing_works_with_namespaces() {
    let host = Host::own_user(Kernel::AsItIs);
    if have(&["python3"]) && (host.has_namespaces() || skip("no namespaces")) {
        let source = "import multiprocessing as m\nif __name__ == '__main__':\n    with m.Pool(2) as pool: print(sum(pool.map(int, input().split())))";
        for host in [host, host.with_abi(1)] {
            let lab = Lab::with_sum("");
            lab.write("sum.py", source);
            host.judge(&lab, "run sum.py").exits(0);
        }
    }
}

#[test]
fn without_landlock_run_says_so_once_and_goes_on() {
    let (lab, host) = (Lab::with_sum(""), Host::ordinary_user(Kernel::NoLandlock));
    lab.write("sum.sh", crate::support::SUM_SH);
    let ran = host.judge(&lab, "run sum.sh --format json").exits(0);
    assert_eq!(ran.stderr.matches("not fully confined").count(), 1);
    assert_eq!(
        ran.json()["sandbox"],
        serde_json::json!({ "files": false, "network": true, "processes": false })
    );
    host.judge(&lab, "grade sum.sh").exits(2).complains("--no-sandbox");
    host.judge(&lab, "grade sum.sh --no-sandbox").exits(0);
}
