//! What the judge inherits from its host is lifted or named, and is never kept as an author's fault.

use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use rustix::process::{Resource, Rlimit, getrlimit, getuid, setrlimit};

use crate::grading::fixtures::{grade, list, of_cases, scores};
use crate::hosts::{Host, Kernel, is_root};
use crate::support::{Lab, Ran, SUM_SH, have, say_skipped};

const MIB: u64 = 1 << 20;
const JAVA: &str = "class Sum { public static void main(String[] a) { System.out.println(3); } }";
/// It needs over 40 MiB of stack.
const DEEP_C: &str = r#"#include <stdio.h>
    int f(int n) { volatile char pad[1000]; pad[0] = 0; return n ? f(n - 1) + pad[0] : 3; }
    int main() { printf("%d\n", f(43000)); }"#;

/// An ordinary user, who cannot raise a hard limit, with a lab whose one case wants 3.
struct User {
    lab: Lab,
    uid: u32,
}

impl User {
    fn with(files: &[(&str, &str)]) -> Self {
        // `ulimit -u` counts all the processes of a user, so root gives each test a user of its own.
        static USERS: AtomicU32 = AtomicU32::new(0);
        let unused =
            20_000 + std::process::id() % 1000 * 32 + USERS.fetch_add(1, Ordering::Relaxed);
        let lab = Lab::new();
        lab.problem("sum", "limits.time = 20\n[[test]]\ninput = '1 2'\noutput = 3");
        for (name, content) in files {
            lab.write(name, content);
        }
        Self { lab, uid: if is_root() { unused } else { getuid().as_raw() } }
    }

    /// The processes and threads that count towards `ulimit -u`.
    fn tasks(&self) -> u64 {
        let processes = std::fs::read_dir("/proc").unwrap().flatten();
        let own = processes.filter(|it| it.metadata().is_ok_and(|it| it.uid() == self.uid));
        own.flat_map(|it| it.path().join("task").read_dir()).flatten().count() as u64
    }

    fn command(&self, arguments: &str, limits: &[(Resource, Rlimit)]) -> Command {
        let mut command =
            Host::ordinary_user(Kernel::AsItIs).command_as(self.uid, &self.lab, arguments);
        for &(resource, limit) in limits {
            // SAFETY: it only makes a system call.
            unsafe { command.pre_exec(move || Ok(setrlimit(resource, limit)?)) };
        }
        command
    }

    fn grade(&self, limits: &[(Resource, Rlimit)]) -> Ran {
        Ran::from(self.command("grade class -j 2 --format json", limits).output().unwrap())
    }
}

fn soft(resource: Resource, value: u64) -> (Resource, Rlimit) {
    (resource, Rlimit { current: Some(value), ..getrlimit(resource) })
}

fn hard(resource: Resource, value: u64) -> (Resource, Rlimit) {
    (resource, Rlimit { current: Some(value), maximum: Some(value) })
}

#[test]
fn soft_limits_are_lifted_without_a_word() {
    if !have(&["gcc", "javac"]) {
        return;
    }
    let user = User::with(&[
        ("class/ana/Sum.java", JAVA),
        ("class/bob/sum.c", DEEP_C),
        ("class/cho/sum.sh", "head -c 2000000 /dev/zero > big && exec 500< big && echo 3"),
    ]);
    let ran = user.grade(&[
        soft(Resource::As, 2_000_000 << 10),
        soft(Resource::Stack, 8 * MIB),
        soft(Resource::Fsize, MIB),
        soft(Resource::Nofile, 256),
        soft(Resource::Cpu, 10),
    ]);
    assert_eq!(scores(&ran.json()), ["ana sum AC 100", "bob sum AC 100", "cho sum AC 100"]);
    ran.never_says("warning:");
}

#[test]
fn one_students_processes_do_not_use_up_the_others() {
    if !have(&["gcc", "javac"]) {
        return;
    }
    // The pause only gives the other student time to meet the crowd.
    let crowd = r#"#include <stdio.h>
        #include <unistd.h>
        int main() { for (int i = 0; i < 200; i++) if (!fork()) { sleep(20); _exit(0); } sleep(3); puts("3"); }"#;
    let user = User::with(&[("class/ana/sum.c", crowd), ("class/bob/Sum.java", JAVA)]);
    let ran = user.grade(&[soft(Resource::Nproc, user.tasks() + 200)]);
    assert_eq!(scores(&ran.json()), ["ana sum AC 100", "bob sum AC 100"]);
    ran.never_says("warning:");
}

#[test]
fn a_program_that_a_hard_limit_failed_passes_once_it_is_gone() {
    if !have(&["gcc", "javac"]) {
        return;
    }
    let user = User::with(&[("class/ana/Sum.java", JAVA), ("class/bob/sum.c", DEEP_C)]);
    let limited =
        user.grade(&[hard(Resource::As, 2_000_000 << 10), hard(Resource::Stack, 8 * MIB)]);
    assert_eq!(scores(&limited.json())[1], "bob sum JE 0");
    assert_eq!(scores(&user.grade(&[]).json()), ["ana sum AC 100", "bob sum AC 100"]);
    limited.complains("warning:").complains("ulimit -s").complains("ulimit -v");
}

/// The limit changes no verdict here, but is named, and no failure under it is reused.
#[track_caller]
fn assert_named(flag: &str, resource: Resource, value: u64) {
    let user = User::with(&[("class/ana/sum.sh", SUM_SH), ("class/bob/sum.sh", "exit 3")]);
    let limit = || [hard(resource, value)];
    let is_unchanged = |ran: &Ran| {
        ran.code == Some(1) && scores(&ran.json()) == ["ana sum AC 100", "bob sum RE 0"]
    };
    // Other tests of the same user may use up its processes for a moment.
    let limited =
        || (0..5).map(|_| user.grade(&limit())).find(is_unchanged).expect("the usual verdicts");
    limited().complains("warning:").complains(flag);
    for again in [limited(), user.grade(&[])] {
        assert_ne!(of_cases(&again.json(), "reused")[1], true);
    }
    for arguments in ["run class/ana/sum.sh", "doctor", "doctor --format json"] {
        let mut command = user.command(arguments, &limit());
        if arguments.starts_with("doctor") {
            // With no toolchain to try, it is quick.
            Ran::from(command.env("PATH", user.lab.path("nothing")).output().unwrap()).says(flag);
        } else {
            Ran::from(command.output().unwrap()).complains("warning:").complains(flag);
        }
    }
}

#[test]
fn a_hard_limit_on_the_stack_is_named() {
    assert_named("ulimit -s", Resource::Stack, 8 * MIB);
}

#[test]
fn a_hard_limit_on_address_space_is_named() {
    assert_named("ulimit -v", Resource::As, 2_000_000 << 10);
}

#[test]
fn a_hard_limit_on_processes_is_named() {
    // The limit must be below the 256 that a case is promised, and above what the user has running.
    if User::with(&[]).tasks() > 150 {
        return say_skipped("this user has too many processes for a low `ulimit -u`");
    }
    assert_named("ulimit -u", Resource::Nproc, 255);
}

#[test]
fn a_hard_limit_on_cpu_time_is_named() {
    assert_named("ulimit -t", Resource::Cpu, 10);
}

#[test]
fn a_hard_limit_on_file_size_is_named() {
    assert_named("ulimit -f", Resource::Fsize, MIB);
}

#[test]
fn a_hard_limit_on_open_files_is_named() {
    assert_named("ulimit -n", Resource::Nofile, 256);
}

#[test]
fn a_cache_that_is_deleted_during_a_grading_fails_nobody() {
    let lab = Lab::with_sum("");
    let (once, cache) = (lab.write("once", ""), lab.path("../cache/judge"));
    lab.write("class/ana/sum.sh", format!("rm {once:?} && rm -r {cache:?}; {SUM_SH}"));
    lab.write("class/bob/sum.sh", SUM_SH);
    let report = lab.judge("grade class -j 1 --no-sandbox --format json").json();
    assert!(!once.exists());
    let verdicts = list(&report["submissions"]).iter().map(|it| &it["verdict"]);
    let mut verdicts = verdicts.chain(of_cases(&report, "verdict"));
    assert!(verdicts.all(|it| it == "AC" || it == "JE"), "{:?}", scores(&report));
    assert_eq!(scores(&grade(&lab, "class --no-sandbox", 0)), ["ana sum AC 100", "bob sum AC 100"]);
}

#[test]
fn a_parent_that_ignores_sigchld_changes_nothing() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::with_sum("");
    // It needs its own child's exit code, so it must not inherit the parent's choice either.
    lab.write("sum.py", "import subprocess\nprint(subprocess.call('exit 3', shell=True))");
    for flags in ["", "--no-sandbox"] {
        let mut command = lab.command(&format!("run sum.py --case small {flags}"));
        // SAFETY: it only makes a system call.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGCHLD, libc::SIG_IGN);
                Ok(())
            })
        };
        Ran::from(command.output().unwrap()).exits(0);
    }
}
