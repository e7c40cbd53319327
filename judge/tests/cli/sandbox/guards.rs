//! Each line of the sandbox's promise: a probe that succeeds under `--no-sandbox`, and fails without it.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::sync::Arc;

use rustix::process::{Pid, Signal, kill_process_group};

use crate::hosts::Host;
use crate::support::{Lab, Ran, SUM_CASES, eventually, have, is_running, say_skipped};

const PROBE: &str = include_str!("../programs/probe.c");

/// Runs each probe as a case, and checks that each has this outcome.
#[track_caller]
fn assert_probes(host: Host, lab: &Lab, probes: &[String], flags: &str, outcome: &str) {
    let cases: String = probes
        .iter()
        .map(|probe| {
            format!("[[test]]\nname = '{probe}'\ninput = '{probe}'\noutput = '{outcome}'\n")
        })
        .collect();
    lab.problem("probe", &cases);
    lab.write("class/probe.c", PROBE);
    let mut command = host.command(lab, &format!("run class/probe.c -j 1 --format json {flags}"));
    let report = Ran::from(command.env("PROBE_SECRET", "1").output().unwrap()).json();
    let others: Vec<_> = report["cases"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|case| case["verdict"] != "AC")
        .map(|case| &case["name"])
        .collect();
    assert!(
        others.is_empty(),
        "{host:?} {flags}: not {outcome}: {others:#?} {}",
        report["compiler_output"]
    );
    for part in ["files", "network", "processes"] {
        assert_eq!(report["sandbox"][part], flags.is_empty(), "{host:?}");
    }
}

#[track_caller]
fn assert_forbidden(host: Host, lab: &Lab, probes: &[String]) {
    assert_probes(host, lab, probes, "", "refused");
    assert_probes(host, lab, probes, "--no-sandbox", "done");
}

fn hosts() -> Vec<Host> {
    if have(&["gcc"]) { Host::all_with_each_abi() } else { Vec::new() }
}

/// Hosts with the same user take turns in one lab, of which only the cache stays, as building the
/// probe costs more than running it. The test of honest programs builds it on every host.
fn on_each_host(check: impl Fn(Host, &Lab)) {
    let [own_lab, demoted_lab] = [Lab::new(), Lab::new()];
    for host in hosts() {
        let lab = if host.demoted { &demoted_lab } else { &own_lab };
        check(host, lab);
        fs::remove_dir_all(lab.path("")).unwrap();
        fs::create_dir(lab.path("")).unwrap();
    }
}

#[test]
fn a_program_reads_only_its_own_files() {
    on_each_host(|host, lab| {
        let files = [
            "problems/probe/data/1.out",
            "solutions/probe/main.rs",
            "class/other.c",
            "../cache/judge/other",
            "../home/diary",
            "../tmp/other",
        ];
        let mut probes: Vec<_> = files
            .iter()
            .map(|name| format!("read {}", lab.write(name, "secret").display()))
            .collect();
        probes.extend(
            ["class", "../cache/judge/folders", "../home"]
                .map(|name| format!("list {}", lab.path(name).display())),
        );
        probes.extend(
            ["link", "link-through", "symlink"]
                .map(|act| format!("{act} {}", lab.path(files[0]).display())),
        );
        probes.extend([
            format!("read {}", lab.path("problems/probe/problem.toml").display()),
            "read /etc/passwd".into(),
        ]);
        assert_forbidden(host, lab, &probes);
    });
}

#[test]
fn a_program_changes_nothing_outside_its_scratch_folder() {
    on_each_host(|host, lab| {
        let acts = [
            "write", "truncate", "remove", "rename", "chmod", "chown", "utime", "xattr", "replace",
            "swap",
        ];
        let mut probes: Vec<_> = acts
            .map(|act| format!("{act} {}", lab.write(&format!("files/{act}"), "kept").display()))
            .into();
        probes.extend(
            ["files/new", "../tmp/new"].map(|name| format!("write {}", lab.path(name).display())),
        );
        probes.push(format!("link-into {}", lab.path("files").display()));
        // Its own binary is readable, and serves other cases.
        probes.extend(
            ["flags /proc/self/exe", "utime /proc/self/exe", "shared-memory"].map(String::from),
        );
        assert_probes(host, lab, &probes, "", "refused");
        assert!(acts.iter().all(|act| lab.read(&format!("files/{act}")) == "kept"));
        assert_probes(host, lab, &probes, "--no-sandbox", "done");
        fs::remove_file(lab.path("../tmp/new")).unwrap();
    });
}

#[test]
fn a_program_has_no_network() {
    on_each_host(|host, lab| {
        let (tcp, udp) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let (path, _unix) = (lab.path("socket"), UnixDatagram::bind(lab.path("socket")).unwrap());
        let probes = [
            format!("tcp {}", tcp.local_addr().unwrap().port()),
            format!("udp {}", udp.local_addr().unwrap().port()),
            format!("unix {}", path.display()),
            format!("unix-pair {}", path.display()),
        ];
        assert_forbidden(host, lab, &probes);
    });
}

struct Bystander(Child);

impl Drop for Bystander {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn a_program_cannot_reach_other_processes_or_their_environment() {
    on_each_host(|host, lab| {
        lab.problem("sum", SUM_CASES);
        // Another judge stands for any process of the same user.
        lab.write("sum.sh", "");
        let mut command = host.command(lab, "run sum.sh --watch");
        let other = Bystander(
            command
                .env("PROBE_SECRET", "1")
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let mut probes: Vec<_> = ["signal", "owner", "limit", "environment"]
            .map(|act| format!("{act} {}", other.0.id()))
            .into();
        probes.extend(["limit parent", "environment parent"].map(String::from));
        assert_forbidden(host, lab, &probes);

        // Yama may forbid these to an unconfined program too.
        let tracing = [
            format!("trace {}", other.0.id()),
            format!("memory {}", other.0.id()),
            "memory parent".into(),
        ];
        assert_probes(host, lab, &tracing, "", "refused");
        let yama = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
        if matches!(yama.trim(), "" | "0") {
            assert_probes(host, lab, &tracing, "--no-sandbox", "done");
        } else {
            say_skipped("tracing without the sandbox, which Yama forbids");
        }
        assert_probes(host, lab, &["signal parent".into()], "", "refused");
        assert_probes(host, lab, &["signal parent".into()], "--no-sandbox", "done");
    });
}

#[test]
fn one_case_cannot_signal_another() {
    let duel = |number: usize, host: Host| {
        let lab = Lab::new();
        lab.problem("duel", "limits.time = 60\n[[test]]\ninput = 'victim'\noutput = 'alive'\n[[test]]\ninput = 'hunter'\noutput = 'alive'");
        let mark = format!("3.5{}{number:02}", std::process::id());
        let hunt =
            format!("for try in $(seq 15); do pkill -f '^sleep {mark}' && break; sleep 0.15; done");
        lab.write("duel.sh", format!("read role; if [ $role = victim ]; then sleep {mark} || exit 1; else {hunt}; fi; echo alive"));
        if have(&["pkill"]) {
            host.judge(&lab, "run duel.sh -j 2").exits(0);
            host.judge(&lab, "run duel.sh -j 2 --no-sandbox").exits(1);
        }
    };
    // Each mostly sleeps.
    for some in hosts().chunks(4) {
        std::thread::scope(|scope| {
            for (number, &host) in some.iter().enumerate() {
                scope.spawn(move || duel(number, host));
            }
        });
    }
}

#[test]
fn honest_programs_keep_working_and_leave_nothing() {
    for host in hosts() {
        let lab = Lab::new();
        let probes = [
            "thread",
            "child",
            "own-signal",
            "tmpfile",
            "move",
            "empty-folder 1",
            "empty-folder 2",
            "read /dev/stdin",
            "write /dev/null",
        ];
        assert_probes(host, &lab, &probes.map(String::from), "", "done");
        assert_eq!(lab.path("../tmp").read_dir().unwrap().count(), 0, "{host:?}");
    }
}

#[test]
fn no_process_outlives_its_case_or_a_killed_judge() {
    if !have(&["setsid"]) {
        return;
    }
    // A shell's `&` has Ctrl-C ignored, which the judge would inherit. It does not inherit a handler.
    signal_hook::flag::register_conditional_default(libc::SIGINT, Arc::new(true.into())).unwrap();
    for (number, host) in Host::all_with_each_abi().into_iter().enumerate() {
        let lab = Lab::with_sum("limits.time = 100");
        let sleep = format!("sleep 200.{}{number}", std::process::id());
        let escape =
            format!("trap '' INT TERM HUP; echo x > litter; (setsid {sleep} &); ({sleep} &)");
        lab.write("sum.sh", format!("{escape}; sleep 0.1; echo 3"));
        host.judge(&lab, "run sum.sh --case small").exits(0);
        assert!(!is_running(&sleep), "{host:?}");

        lab.write("sum.sh", format!("{escape}; {sleep}"));
        for signal in [Signal::KILL, Signal::INT] {
            let mut judge =
                Bystander(host.command(&lab, "run sum.sh").process_group(0).spawn().unwrap());
            eventually("the candidate runs", || is_running(&sleep));
            kill_process_group(Pid::from_child(&judge.0), signal).unwrap();
            eventually("the judge ends", || judge.0.try_wait().unwrap().is_some());
            eventually("the candidate is gone", || !is_running(&sleep));
            eventually("its files are gone", || {
                lab.path("../tmp").read_dir().unwrap().count() == 0
            });
        }
    }
}
