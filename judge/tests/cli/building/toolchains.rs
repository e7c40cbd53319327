//! Toolchains as package managers lay them out, in other versions, and broken.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use crate::support::{
    Lab, Ran, SUM_PY, SUM_SH, assert_verdict, have, repository, search_path, skip,
};

const SUM_C: &str = "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }";
const LANGUAGES: &str = "../config/judge/languages.toml";

/// The judge, with `folder` first on the path.
fn judge_with(lab: &Lab, folder: &Path, arguments: &str) -> Ran {
    let path = format!("{}:{}", folder.display(), search_path().display());
    Ran::from(lab.command(arguments).env("PATH", path).output().unwrap())
}

fn shell(lab: &Lab, script: &str) {
    Ran::from(lab.program("sh").args(["-ec", script]).output().unwrap()).exits(0);
}

/// The `bin` folder of a toolchain that `.ci/run` installs.
fn other_version(name: &str) -> Option<PathBuf> {
    let folder = repository().join(format!("target/ci-tools/conda-{name}/bin"));
    (folder.is_dir() || skip(&format!("{name} is not installed"))).then_some(folder)
}

/// An interpreter of shell scripts in one keg. It needs a library in a second keg, which needs one in a third.
fn kegs(link_flags: &str) -> Lab {
    let lab = Lab::with_sum("");
    lab.write("inner.c", "int inner() { return 0; }");
    lab.write("outer.c", "int inner(); int outer() { return inner(); }");
    lab.write("calc.c", "#include <unistd.h>\nint outer(); int main(int n, char **words) { return outer() || execv(\"/bin/sh\", words); }");
    lab.write("../brew/Cellar/outer/1/lib/notes", "3");
    lab.write("../brew/Cellar/other/1/lib/three", "3");
    lab.write("../brew/Cellar/words/1/lib/prelude", "read a b");
    shell(&lab, &format!("
        work=$PWD; cd ../brew
        mkdir -p bin lib opt Cellar/inner/1/lib Cellar/calc/1/bin Cellar/calc/1/lib
        gcc -shared -o Cellar/inner/1/lib/libinner.so $work/inner.c
        ln -s ../Cellar/inner/1/lib/libinner.so ../Cellar/other/1/lib/three lib
        gcc -shared -o Cellar/outer/1/lib/libouter.so $work/outer.c -Llib -linner -Wl,-rpath,$PWD/lib
        ln -s ../Cellar/outer/1 opt/outer
        gcc -o Cellar/calc/1/bin/calc $work/calc.c -Lopt/outer/lib -louter {link_flags}
        ln -s ../../../words/1/lib/prelude Cellar/calc/1/lib
        ln -s ../Cellar/calc/1/bin/calc bin"));
    lab.write(LANGUAGES, "[calc]\nextensions = ['calc']\nrun = 'calc {src}/{main}'");
    let prelude = lab.path("../brew/Cellar/calc/1/lib/prelude");
    lab.write("sum.calc", format!(". {prelude:?}; echo $((a + b))"));
    lab
}

#[test]
fn libraries_behind_links_into_other_kegs_are_allowed_and_nothing_beside_them() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = kegs("-Wl,-rpath,$PWD/opt/outer/lib");
    let judge = |arguments| judge_with(&lab, &lab.path("../brew/bin"), arguments);
    judge("run sum.calc").exits(0);
    judge("run -p sum -- calc sum.calc").exits(0);

    // An upgrade moves the library, and leaves the program as it is.
    shell(
        &lab,
        "cd ../brew; mv Cellar/outer/1 Cellar/outer/2; ln -sfn ../Cellar/outer/2 opt/outer",
    );
    judge("run sum.calc").exits(0);

    // A package that is installed later, and a link to what is no library.
    let (late, data) = (lab.write("../brew/Cellar/late/1/lib/three", "3"), "../var/lib/three");
    let site = lab.path("../brew/Cellar/calc/1/lib/site");
    std::fs::create_dir(&site).unwrap();
    judge("run sum.calc").exits(0);
    symlink(&late, site.join("late")).unwrap();
    symlink(lab.write(data, "3"), site.join("data")).unwrap();
    lab.write("sum.calc", format!("cat {late:?}"));
    judge("run sum.calc --case small").exits(0);

    for secret in ["../brew/Cellar/outer/2/lib/notes", "../brew/lib/three", data] {
        lab.write("sum.calc", format!("cat {:?}", lab.path(secret)));
        judge("run sum.calc --case small").exits(1).says("Permission denied");
        judge("run sum.calc --case small --no-sandbox").exits(0);
    }
}

#[test]
fn a_module_gets_the_part_of_the_library_path_that_it_needs() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = kegs("");
    let [needed, other, bin] = ["opt/outer/lib", "Cellar/other/1/lib", "bin"]
        .map(|it| lab.path(&format!("../brew/{it}")).display().to_string());
    lab.write(
        "sum.calc",
        format!("[ $LD_LIBRARY_PATH = {needed} ] && {SUM_SH}").replace("; echo", " && echo"),
    );
    let mut judge = lab.command("run sum.calc");
    judge.env("PATH", bin).env("LD_LIBRARY_PATH", format!("{other}:{needed}"));
    Ran::from(judge.output().unwrap()).exits(0);
}

#[test]
fn a_compiler_may_call_an_assembler_in_another_keg() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write_executable("../brew/binutils/bin/as", "#!/bin/sh\nexec /usr/bin/as \"$@\"");
    let flag = format!("-B{}/", lab.path("../brew/binutils/bin").display());
    lab.write_executable(
        "../brew/gcc/bin/gcc",
        &format!("#!/bin/sh\nexec /usr/bin/gcc {flag} \"$@\""),
    );
    lab.write("sum.c", SUM_C);
    judge_with(&lab, &lab.path("../brew/gcc/bin"), "run sum.c").exits(0);
}

#[test]
fn the_users_own_python_runs_even_through_a_shim() {
    if have(&["python3"]) {
        let lab = Lab::with_sum("");
        lab.write("sum.py", format!("import decimal\n{SUM_PY}"));
        let users_path = std::env::var_os("PATH").unwrap();
        Ran::from(lab.command("run sum.py").env("PATH", users_path).output().unwrap()).exits(0);
    }
}

#[test]
fn a_virtual_environment_with_copies_reads_its_base() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::with_sum("");
    // The system's Python could be read anyway, so the user's own is the better base.
    let python = which::which("python3").unwrap();
    shell(&lab, &format!("{python:?} -m venv --copies --without-pip ../venv"));
    lab.write("sum.py", format!("import decimal\n{SUM_PY}"));
    judge_with(&lab, &lab.path("../venv/bin"), "run sum.py").exits(0);
    lab.judge("run -p sum -- ../venv/bin/python sum.py").exits(0);
}

#[test]
fn a_row_that_changes_only_the_interpreter_checks_the_syntax_with_it() {
    if !have(&["pypy3"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write_executable("../shims/python3", "#!/bin/sh\nexit 126");
    lab.write(LANGUAGES, "[python]\nrun = 'pypy3 {src}/{main}'");
    lab.write("sum.py", format!("import __pypy__\n{SUM_PY}"));
    judge_with(&lab, &lab.path("../shims"), "run sum.py").exits(0);
    lab.write("sum.py", "print(");
    judge_with(&lab, &lab.path("../shims"), "run sum.py").exits(1).says("SyntaxError");
}

#[test]
fn a_compiler_that_builds_nothing_is_the_hosts_fault_until_it_is_mended() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("");
    let flags = lab.write("../cc/lib/deep/down/flags", "-std=gnu99999");
    lab.write_executable(
        "../cc/bin/gcc",
        &format!("#!/bin/sh\nexec /usr/bin/gcc \"$@\" $(cat {flags:?})"),
    );
    lab.write("class/ana/sum.c", SUM_C);
    let judge = |arguments| judge_with(&lab, &lab.path("../cc/bin"), arguments);
    judge("run class/ana/sum.c")
        .exits(2)
        .complains("C does not work here: a trial program does not compile")
        .complains("gnu99999")
        .complains("languages.toml");
    assert_verdict(&judge("grade class --format json").exits(2).json()["submissions"][0], "JE");

    lab.write("../cc/lib/deep/down/flags", "");
    judge("grade class").exits(0);
    lab.write("class/ana/sum.c", "int main( {");
    judge("run class/ana/sum.c").exits(1).says("Did not compile");

    // It breaks again, after its trial has been built.
    lab.write("../cc/lib/deep/down/flags", "-std=gnu99999");
    lab.write("class/ana/sum.c", format!("{SUM_C} // edited"));
    judge("run class/ana/sum.c").exits(2);
}

#[test]
fn a_runtime_that_runs_nothing_is_the_hosts_fault_until_it_is_mended() {
    let lab = Lab::with_sum("");
    let start = lab.write("../calc/lib/start", "echo 'no standard library' >&2; exit 1");
    let calc =
        lab.write_executable("../calc/bin/calc", &format!("#!/bin/sh\n. {start:?}; . \"$1\""));
    let row = format!("[calc]\nextensions = ['calc']\nrun = '{} {{src}}/{{main}}'", calc.display());
    lab.write(LANGUAGES, format!("{row}\ntrial = 'true'"));
    lab.write("class/ana/sum.calc", SUM_SH);
    lab.judge("run class/ana/sum.calc")
        .exits(2)
        .complains("exited with code 1: no standard library");
    assert_verdict(&lab.judge("grade class --format json").exits(2).json()["submissions"][0], "JE");

    lab.write("../calc/lib/start", "");
    lab.judge("grade class").exits(0);
    assert_verdict(&lab.report("sum.calc", "exit 1", ""), "RE");

    lab.write("../calc/lib/start", "exit 1");
    lab.write(LANGUAGES, format!("{row}\ntrial = ''"));
    assert_verdict(&lab.report("sum.calc", SUM_SH, ""), "RE");
}

#[test]
fn flags_that_need_a_library_do_not_turn_a_compile_error_into_the_hosts() {
    if have(&["gcc"]) {
        let lab = Lab::with_sum("");
        lab.write("code/debug.h", "");
        lab.write(LANGUAGES, "[c]\nflags = '-include debug.h'\ninclude = ['.']");
        assert_verdict(&lab.report("code/sum.c", "int main( {", ""), "CE");
    }
}

#[test]
fn flags_that_need_a_library_do_not_turn_a_crash_into_the_hosts() {
    if have(&["node"]) {
        let lab = Lab::with_sum("");
        let row = format!("flags = ['--require', {:?}]", lab.write("lib/start.js", ""));
        lab.write(LANGUAGES, format!("[javascript]\n{row}\ninclude = [{:?}]", lab.path("lib")));
        assert_verdict(&lab.report("code/sum.js", "throw new Error('mine')", ""), "RE");
    }
}

#[test]
fn a_build_script_of_the_users_never_runs_unconfined() {
    if have(&["gcc"]) {
        let (lab, script) = (Lab::with_sum(""), "#!/bin/sh\ntouch \"$0.ran\"; exec gcc \"$@\"");
        let script = lab.write_executable("../tools/build-gcc.sh", script);
        lab.write(
            LANGUAGES,
            format!("[c]\nbuild = '{} -o {{out}}/main {{main}}'", script.display()),
        );
        assert_verdict(&lab.report("sum.c", SUM_C, ""), "AC");
        assert!(!lab.path("../tools/build-gcc.sh.ran").exists());
    }
}

#[test]
fn gcc_8_and_clang_build_cpp() {
    let source = "#include <bits/stdc++.h>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b; }";
    let old = other_version("gcc8")
        .map(|it| it.join(format!("{}-conda-linux-gnu-g++", std::env::consts::ARCH)));
    let clang = have(&["clang++"]).then(|| which::which("clang++").unwrap());
    for compiler in old.into_iter().chain(clang) {
        let lab = Lab::with_sum("");
        std::fs::create_dir(lab.path("../bin")).unwrap();
        symlink(compiler, lab.path("../bin/g++")).unwrap();
        // The later builds are offered a precompiled header.
        for edit in 0..3 {
            lab.write("sum.cpp", format!("{source} // {edit}"));
            judge_with(&lab, &lab.path("../bin"), "run sum.cpp").exits(0);
            lab.settle();
        }
    }
}

#[test]
fn java_8_checks_assertions_when_debugging() {
    let Some(java) = other_version("java8") else { return };
    let lab = Lab::with_sum("");
    lab.write(
        "sum.java",
        "class A { public static void main(String[] a) { assert false; System.out.println(3); } }",
    );
    judge_with(&lab, &java, "run sum.java --case small").exits(0);
    judge_with(&lab, &java, "run sum.java --case small --debug")
        .exits(1)
        .says("AssertionError")
        .never_says("Picked up");
}

#[test]
fn java_25_runs_a_top_level_main_beside_a_public_record() {
    let Some(java) = other_version("java25") else { return };
    let lab = Lab::with_sum("");
    for name in ["Three", "Main"] {
        let source = format!(
            "public record {name}(int n) {{}}\nvoid main() {{ IO.println(new {name}(3).n()); }}"
        );
        lab.write("sum.java", source);
        judge_with(&lab, &java, "run sum.java --case small").exits(0);
    }
}
