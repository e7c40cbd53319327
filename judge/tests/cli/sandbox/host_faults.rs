//! What the machine keeps from working is JE or exit code 2, and never the author's failure.

use std::os::unix::process::CommandExt;

use rustix::process::{Resource, Rlimit, setrlimit};

use crate::faults::can_mount;
use crate::grading::fixtures::scores;
use crate::hosts::{Host, Kernel};
use crate::support::{JUDGE, Lab, Ran, SUM_PY, SUM_SH, assert_verdict, have};

const MIB: u64 = 1 << 20;
const LANGUAGES: &str = "../config/judge/languages.toml";

/// As an ordinary user, who cannot raise the limit.
fn grade_under(lab: &Lab, limit: Option<(Resource, u64)>) -> Ran {
    let mut command = Host::ordinary_user(Kernel::AsItIs).command(lab, "grade class --format json");
    if let Some((resource, value)) = limit {
        let limit = Rlimit { current: Some(value), maximum: Some(value) };
        // SAFETY: it only makes a system call.
        unsafe { command.pre_exec(move || Ok(setrlimit(resource, limit)?)) };
    }
    Ran::from(command.output().unwrap())
}

fn lab_with_one_case(limits: &str) -> Lab {
    let lab = Lab::new();
    lab.problem("sum", &format!("limits.time = 20\n{limits}\n[[test]]\ninput = '1 2'\noutput = 3"));
    lab
}

#[test]
fn node_under_a_low_limit_on_data_is_not_judged() {
    if !have(&["node"]) {
        return;
    }
    for mib in [200, 600] {
        // Node may spin until its time is up.
        let lab = Lab::new();
        lab.problem("sum", "limits.time = 3\n[[test]]\ninput = '1 2'\noutput = 3");
        lab.write("class/ana/sum.js", "console.log(3)");
        // The build is then in the cache, so only the run can fail.
        let host = Host::ordinary_user(Kernel::AsItIs);
        host.judge(&lab, "run class/ana/sum.js").exits(0);
        let limited = grade_under(&lab, Some((Resource::Data, mib * MIB)));
        assert_verdict(&limited.json()["submissions"][0], "JE");
        limited.exits(2).says("ulimit -d");
        assert_eq!(scores(&grade_under(&lab, None).json()), ["ana sum AC 100"]);
    }
}

#[test]
fn memory_that_the_problem_allows_and_the_machine_refuses_is_not_held_against_a_program() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = lab_with_one_case("limits.memory = 4096");
    lab.write(
        "class/ana/sum.c",
        "#include <stdio.h>\n#include <stdlib.h>
        int main() { volatile char *p = malloc(3L << 30); *p = 3; printf(\"%d\", *p); }",
    );
    lab.write("class/bob/sum.sh", "echo 4");
    for resource in [Resource::Data, Resource::As] {
        let report = grade_under(&lab, Some((resource, 2048 * MIB))).json();
        assert_eq!(scores(&report), ["ana sum JE 0", "bob sum WA 0"]);
    }
}

#[test]
fn a_program_that_the_machines_limit_on_cpu_time_kills_is_not_judged() {
    let lab = lab_with_one_case("");
    lab.write("class/ana/sum.sh", "while :; do :; done");
    let limited = grade_under(&lab, Some((Resource::Cpu, 2)));
    assert_verdict(&limited.json()["submissions"][0], "JE");
    limited.says("ulimit -t");
}

#[test]
fn a_program_that_is_killed_as_the_machine_runs_out_of_memory_is_not_judged() {
    let lab = lab_with_one_case("");
    if !can_mount(&lab) {
        return;
    }
    // A file stands in for the kernel's counters, and the program plays the kernel's part.
    let counters = lab.write("counters", "oom_kill 4\n");
    let script =
        "mount --bind counters /proc/vmstat && \"$0\" grade class --no-sandbox --format json";
    for (kills, ending, verdict) in
        [(4, "kill -9 $$", "RE"), (5, "kill -9 $$", "JE"), (6, "exit 1", "RE")]
    {
        lab.write("class/ana/sum.sh", format!("echo oom_kill {kills} > {counters:?}; {ending}"));
        let ran = Ran::from(
            lab.program("unshare").args(["-Urm", "sh", "-c", script, JUDGE]).output().unwrap(),
        );
        assert_verdict(&ran.json()["submissions"][0], verdict);
        assert_eq!(ran.stdout.contains("ran out of memory"), verdict == "JE");
    }
}

/// Puts a shim for `real` on the path, laid out as pyenv's: it calls a manager in another folder.
fn with_shim(lab: &Lab, name: &str, real: &str, arguments: &str) -> Ran {
    let manager =
        lab.write_executable("../manager/exec", &format!("#!/bin/sh\nexec {real} \"$@\""));
    lab.write_executable(
        &format!("../shims/{name}"),
        &format!("#!/bin/sh\nexec {manager:?} \"$@\""),
    );
    let path = format!("{}:{}", lab.path("../shims").display(), std::env::var("PATH").unwrap());
    Ran::from(lab.command(arguments).env("PATH", path).output().unwrap())
}

#[test]
fn a_users_row_finds_a_known_interpreter_behind_its_shim() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::with_sum("");
    let real = lab.program("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let real = String::from_utf8(real.unwrap().stdout).unwrap();
    lab.write(LANGUAGES, "[snake]\nextensions = ['snake']\nrun = 'python3 {src}/{main}'");
    lab.write("sum.snake", SUM_PY);
    with_shim(&lab, "python3", real.trim(), "run sum.snake").exits(0);
}

#[test]
fn any_other_shim_is_an_error_that_names_locate() {
    let lab = Lab::with_sum("");
    lab.write("class/ana/sum.calc", SUM_SH);
    let row = "[calc]\nextensions = ['calc']\nrun = 'calc {src}/{main}'";
    let judge = |arguments| with_shim(&lab, "calc", "/bin/sh", arguments);
    for build in ["", "build = 'calc -n {main}'"] {
        lab.write(LANGUAGES, format!("{row}\n{build}"));
        judge("run class/ana/sum.calc").exits(2).complains("`locate`");
        assert_verdict(&judge("grade class --format json").json()["submissions"][0], "JE");
    }

    lab.write(LANGUAGES, format!("{row}\nlocate = 'echo /bin/sh'"));
    judge("run class/ana/sum.calc").exits(0);
    lab.write("class/ana/sum.calc", "no-such-command");
    judge("run class/ana/sum.calc").exits(1).says("code 127");
}
