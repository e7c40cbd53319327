//! A source that did not compile is not compiled again, unless something could mend it.

use crate::support::{Lab, SUM_SH, have};

/// A language whose compiler adds a line to a log, and then runs the source. It takes `--no-sandbox`.
fn counting_lab() -> Lab {
    let lab = Lab::with_sum("");
    let compiler = format!("#!/bin/sh\necho >> {:?}\n. ./\"$1\"", lab.path("../log"));
    let compiler = lab.write_executable("../tools/toyc", &compiler);
    let row = format!("build = [{compiler:?}, '{{main}}']\nrun = ['bash', '-c', '{SUM_SH}']");
    let row =
        format!("[toy]\nextensions = ['toy']\nbuild_seconds = 1\n{}", row.replace("\n'", "'"));
    lab.write("../config/judge/languages.toml", row);
    lab
}

/// How often the compiler is called by two runs of this source.
fn calls_in_two_runs(lab: &Lab, source: &str) -> usize {
    lab.write("../log", "");
    let [first, second] = [(); 2].map(|()| lab.report("sum.toy", source, "--no-sandbox"));
    assert_eq!((&first["verdict"], &first), (&"CE".into(), &second));
    lab.read("../log").len()
}

#[test]
fn an_unchanged_source_fails_again_without_a_compiler() {
    let lab = counting_lab();
    for source in ["echo missing semicolon; exit 1", "echo 'a.toy:3: no `killed` here'; exit 1"] {
        assert_eq!(calls_in_two_runs(&lab, source), 1);
        assert_eq!(calls_in_two_runs(&lab, source), 0);
    }
}

#[test]
fn a_failure_that_may_be_the_machines_is_not_kept() {
    let lab = counting_lab();
    for source in [
        "kill -9 $$",
        "while :; do :; done",
        "echo 'g++: fatal error: Killed signal terminated program cc1plus'; exit 1",
        "echo 'g++: fatal error: Terminated signal terminated program cc1plus'; exit 1",
        "echo 'cc1plus: out of memory allocating 65536 bytes'; exit 1",
        "echo 'gcc: vfork: Resource temporarily unavailable'; exit 1",
        "echo 'a.c:9:1: fatal error: error writing to -: No space left on device'; exit 1",
        "echo 'a.c:9:1: internal compiler error: Bus error'; exit 1",
    ] {
        assert_eq!(calls_in_two_runs(&lab, source), 2, "{source}");
    }
}

#[test]
fn a_second_try_that_was_killed_is_not_kept_as_the_first_ones_error() {
    let lab = Lab::with_sum("");
    let once = lab.write("once", "");
    let script =
        format!("#!/bin/sh\n[ $2 ] && echo stray file && exit 1\nrm {once:?} && kill -9 $$\ntrue");
    let compiler = lab.write_executable("../tools/toyc", &script);
    let row = format!(
        "[toy]\nextensions = ['toy']\nbuild = [{compiler:?}, '{{sources}}']\nrun = 'echo 3'"
    );
    lab.write("../config/judge/languages.toml", row);
    lab.write("sum/main.toy", "");
    lab.write("sum/old.toy", "");
    for exit in [1, 0] {
        lab.judge("run sum --case small --no-sandbox").exits(exit);
    }
}

#[test]
fn grading_without_reuse_builds_a_failure_again() {
    let lab = counting_lab();
    lab.write("class/ana/sum.toy", "echo missing semicolon; exit 1");
    for (flag, calls) in [("", 1), ("", 1), ("--no-reuse", 2)] {
        lab.judge(&format!("grade class --no-sandbox {flag}")).exits(1).says("ana");
        assert_eq!(lab.read("../log").len(), calls);
    }
}

#[test]
fn a_header_that_appears_or_is_mended_mends_the_build() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("");
    let source = |header: &str| {
        format!("#include <stdio.h>\n#include {header}\nint main() {{ printf(\"%d\", N); }}")
    };
    let mended_by = |file: &str, flag: &str| {
        let command = format!("run sum.c --case small {flag}");
        lab.judge(&command).exits(1).says("Did not compile");
        lab.write(file, "#define N 3");
        lab.judge(&command).exits(0);
    };
    lab.write("sum.c", source(&format!("{:?}", lab.write("../my library/n.h", ""))));
    mended_by("../my library/n.h", "--no-sandbox");

    let row = |tool: &str| {
        let build = format!("{tool} -o {{out}}/main {{sources}}");
        lab.write("../config/judge/languages.toml", format!("[c]\nbuild = '{build}'"));
    };
    lab.write("sum.c", source("<n.h>"));
    for flag in ["-I", "-I ", "-isystem "] {
        lab.write("../library/n.h", "");
        row(&format!("gcc {flag}{}", lab.path("../library").display()));
        mended_by("../library/n.h", "--no-sandbox");
    }

    // As a package manager would install it into a toolchain.
    let installed = lab.write("../tools/include/other.h", "").with_file_name("");
    let gcc = format!("#!/bin/sh\nexec gcc -I{installed:?} \"$@\"");
    row(lab.write_executable("../tools/bin/cc1", &gcc).to_str().unwrap());
    mended_by("../tools/include/n.h", "");
}
