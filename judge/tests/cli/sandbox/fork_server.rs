//! A Python case is a fork of a running interpreter. That must change no result and open no door.

use std::ffi::OsStr;
use std::os::unix::process::CommandExt;

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::{Value, json};

use crate::hosts::{Host, Kernel};
use crate::support::{
    Lab, Ran, assert_verdict, eventually, have, is_running, repository, search_path, skip,
};

const TRAITS: &str = include_str!("../programs/traits.py");
const PROBE: &str = include_str!("../programs/forked.py");
/// `-B` changes nothing but the command, as the rows already ask for it.
const PLAIN_ROWS: &str =
    "[python]\nrun = 'python3 -B {src}/{main}'\n[pypy]\nrun = 'pypy3 -B {src}/{main}'\n";

/// Writes the problem `probe`, with a case for each expression and the value that it must have.
fn probes(lab: &Lab, settings: &str, expressions: &[&str], value: &str) {
    let case = |input: &&str| format!("[[test]]\ninput = '''{input}'''\noutput = '{value}'\n");
    lab.problem(
        "probe",
        &format!("{settings}\n{}", String::from_iter(expressions.iter().map(case))),
    );
    lab.write("probe.py", PROBE);
}

/// With one worker, every case comes from the same server.
#[track_caller]
fn assert_all_hold(host: Host, lab: &Lab, expressions: &[&str]) {
    probes(lab, "", expressions, "True");
    let ran = host.judge(lab, "run probe.py -j 1 -v");
    assert_eq!(ran.code, Some(0), "{host:?}\n{}{}", ran.stdout, ran.stderr);
}

fn hosts() -> Vec<Host> {
    let no_listener = Host::own_user(Kernel::NoListener);
    let mut hosts = if have(&["python3"]) { Host::all_with_each_abi() } else { Vec::new() };
    // Landlock alone keeps signals in from ABI 6.
    hosts.extend(hosts.iter().any(|host| host.abi == Some(5)).then_some(no_listener));
    hosts
}

/// `path` is where the judge finds Python.
fn compare_with_a_plain_start(language: &str, path: &OsStr) {
    let mut traits =
        vec!["sys.exit(7)", "sys.exit('why')", "sys.exit()", "os._exit(5)", "os.abort()"];
    let calls = "names modules surroundings descriptors depth stack threads handlers finalisers unclosed \
        no_handlers frozen exits_unclosed replaced c_output children warning exception interrupt cleared unwritable";
    let calls: Vec<_> = calls.split(' ').map(|name| format!("{name}()")).collect();
    traits.extend(calls.iter().map(String::as_str));
    if Host::own_user(Kernel::AsItIs).has_namespaces() {
        traits.push("pools()");
    }
    let lab = Lab::new();
    lab.write("alone/main.py", TRAITS);
    lab.write("shadowing/main.py", TRAITS);
    for name in ["_socket", "random", "sitecustomize"] {
        lab.write(&format!("shadowing/{name}.py"), "OWN = __name__");
    }
    let observe = |candidate: &str, traits: &[&str]| {
        probes(&lab, "limits.time = 20", traits, "never");
        let run = format!("run {candidate} -p probe --lang {language} -j 1 -v --format json");
        let report = Ran::from(lab.command(&run).env("PATH", path).output().unwrap()).json();
        let seen = |case: &Value| {
            let detail = &case["detail"];
            json!([case["message"], detail["diff"]["actual"], detail["output"], detail["stderr"]])
        };
        Vec::from_iter(report["cases"].as_array().unwrap().iter().map(seen))
    };
    let observe_all = || {
        let is_forked = observe("probe.py", &["forked()"])[0][1]["lines"][0] == "True";
        (is_forked, [observe("alone", &traits), observe("shadowing", &["shadowing()"])].concat())
    };
    let (is_forked, forked) = observe_all();
    lab.write("../config/judge/languages.toml", PLAIN_ROWS);
    let (is_still_forked, plain) = observe_all();
    assert!(is_forked && !is_still_forked);
    for (forked, plain) in forked.iter().zip(&plain) {
        assert_eq!(forked, plain);
    }
    let plain = json!(plain).to_string();
    for shown in ["exited with code 7", "HERE/main.py", "late", "IndexError", "'random'", "100000"]
    {
        assert!(plain.contains(shown), "{shown}: {plain}");
    }
}

#[test]
fn a_program_cannot_tell_a_fork_from_a_plain_start() {
    if have(&["python3"]) {
        compare_with_a_plain_start("python", search_path());
    }
}

#[test]
fn nor_can_one_in_an_old_or_a_new_python() {
    for version in ["python3.8", "python3.14"] {
        let folder = repository().join(format!("target/ci-tools/conda-{version}/bin"));
        if folder.is_dir() || skip(&format!("{version} is not installed")) {
            compare_with_a_plain_start("python", folder.as_os_str());
        }
    }
}

#[test]
fn nor_can_one_in_pypy() {
    if have(&["python3", "pypy3"]) {
        compare_with_a_plain_start("pypy", search_path());
    }
}

#[test]
fn a_case_is_confined_and_cannot_reach_its_server() {
    for host in hosts() {
        let lab = Lab::new();
        // The server itself may read the whole cache.
        let [other_build, problem] =
            [lab.write("../cache/judge/other", ""), lab.path("problems/probe/problem.toml")]
                .map(|file| format!("refused(open, {file:?})"));
        let expressions = [
            "forked()",
            &other_build,
            &problem,
            "refused(open, __file__, \"a\")",
            "refused(socket.socket)",
            "refused(os.kill, server(), 9)",
            "refused(os.kill, server(), 19)",
            "signal_all()",
            "join_group()",
            "refused(resource.prlimit, server(), resource.RLIMIT_NOFILE, (9, 9))",
            "refused(os.sched_setaffinity, server(), os.sched_getaffinity(0))",
            "refused(os.setpriority, os.PRIO_PROCESS, server(), 19)",
            "refused(open, f\"/proc/{server()}/mem\")",
            "refused(open, f\"/proc/{server()}/oom_score_adj\", \"w\")",
            "refused(os.readlink, f\"/proc/{server()}/fd/0\")",
            // The same acts work on itself.
            "not refused(os.kill, os.getpid(), 0) and not refused(open, \"/proc/self/mem\")",
            "not refused(os.readlink, \"/proc/self/fd/0\") and not refused(open, __file__)",
            "forked()",
        ];
        assert_all_hold(host, &lab, &expressions);
    }
}

#[test]
fn a_case_leaves_nothing_for_a_later_one() {
    for host in hosts() {
        let expressions = [
            "litter()",
            "forked() and is_clean()",
            "remembers(\"tupni neddih a\") # a hidden input",
            "forked() and not remembers(\"tupni neddih a\")",
        ];
        assert_all_hold(host, &Lab::new(), &expressions);
    }
}

#[test]
fn each_case_has_its_own_limits_and_accounts() {
    for host in hosts() {
        let lab = Lab::new();
        let greedy = ["any(iter(int, 1))", "len(b\"x\" * (99 << 20))", "forked()"];
        probes(&lab, "limits = { time = 0.3, memory = 64 }", &greedy, "True");
        let report = host.judge(&lab, "run probe.py -j 1 --format json").json();
        let cases = report["cases"].as_array().unwrap();
        let verdicts = Vec::from_iter(cases.iter().map(|case| case["verdict"].as_str().unwrap()));
        assert_eq!(verdicts, ["TLE", "MLE", "AC"], "{host:?}");
    }
}

#[test]
fn no_server_outlives_a_judge() {
    for host in hosts() {
        let lab = Lab::new();
        probes(&lab, "limits.time = 100", &["open(\"ready\", \"w\") and os.pause()"], "");
        // The command line of a server and its forks starts with this.
        let python = lab.path("venv/bin/python3").display().to_string();
        lab.write("venv/pyvenv.cfg", "home = /usr/bin\n");
        std::fs::create_dir(lab.path("venv/bin")).unwrap();
        std::os::unix::fs::symlink("/usr/bin/python3", &python).unwrap();
        let mut command = host.command(&lab, "run probe.py");
        command.env("PATH", format!("{}:/usr/bin:/bin", lab.path("venv/bin").display()));
        let mut judge = command.process_group(0).spawn().unwrap();
        eventually("a server runs", || is_running(&format!("{python} /proc/self/fd/")));
        kill_process_group(Pid::from_child(&judge), Signal::KILL).unwrap();
        judge.wait().unwrap();
        eventually("no Python is left", || !is_running(&python));

        probes(&lab, "", &["forked()"], "True");
        Ran::from(command.output().unwrap()).exits(0);
        eventually("none is left after an ordinary run", || !is_running(&python));
    }
}

#[test]
fn a_case_starts_plainly_where_a_guard_cannot_hold() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    probes(&lab, "", &["forked()"], "False");
    lab.judge("run probe.py").exits(1);
    lab.judge("run probe.py --no-sandbox").exits(0);
    Host::own_user(Kernel::NoLandlock).judge(&lab, "run probe.py").exits(0);
    Host::own_user(Kernel::NoListener).with_abi(5).judge(&lab, "run probe.py").exits(0);
}

#[test]
fn a_python_whose_start_cannot_be_shared_starts_plainly() {
    if !have(&["python3"]) {
        return;
    }
    for (start_up, is_forked) in [
        ("import random, atexit; atexit.register(print, end='')", "True"),
        ("import sys; print('hello', file=sys.stderr)", "False"),
        ("import _thread, time; _thread.start_new_thread(time.sleep, (99,))", "False"),
        ("log = open('/dev/null', 'w')", "False"),
        ("import signal; signal.signal(signal.SIGCHLD, print)", "False"),
        (
            "import os, signal as s; os.register_at_fork(after_in_child=lambda: s.signal(17, print))",
            "False",
        ),
    ] {
        let lab = Lab::new();
        lab.write("library/usercustomize.py", start_up);
        probes(&lab, "", &["forked()"], is_forked);
        lab.judge("run probe.py -I library").exits(0);
    }
}

#[test]
fn forks_draw_their_own_random_numbers_and_run_the_machines_exit_handlers() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    lab.write("library/usercustomize.py", "import random, atexit; atexit.register(print, 'end')");
    probes(&lab, "", &["random.random()"; 2], "");
    let report = lab.judge("run probe.py -I library -j 1 --format json").json();
    let [first, second] =
        [0, 1].map(|case| &report["cases"][case]["detail"]["diff"]["actual"]["lines"]);
    assert_ne!(first[0], second[0]);
    assert_eq!(first[1], "end");
}

#[test]
fn helpers_and_functions_are_forked_too() {
    if !have(&["python3"]) {
        return;
    }
    let forked =
        "import sys\nassert b'/proc/self/fd/' in open('/proc/self/cmdline', 'rb').read()\n";
    let lab = Lab::new();
    let write = |name: &str, code: &str| lab.write(name, format!("{forked}{code}"));
    let helpers = "compare = { mode = 'checker', checker = 'check.py' }\n\
        input = { validator = 'validate.py', generator = 'generate.py' }";
    lab.problem("echo", &format!("{helpers}\n[[test]]\ninput = '1'\noutput = '1'"));
    let check = "open(sys.argv[3] + 'judgemessage', 'w')\n\
        sys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)";
    write("problems/echo/check.py", check);
    write("problems/echo/validate.py", "sys.exit(42)");
    write("problems/echo/generate.py", "print(sys.argv[1])");
    write("echo.py", "print(input())");
    write("slow.py", "print(int(input()))");
    lab.judge("stress echo.py --reference slow.py --runs 5").exits(0);

    lab.problem("ask", "interactive.interactor = 'talk.py'\n[[test]]\ninput = '1'\noutput = ''");
    write("problems/ask/talk.py", "print(5, flush=True)\nsys.exit(42 if input() == '5' else 43)");
    write("ask.py", "assert not sys.stdin.seekable()\nprint(input())");
    lab.judge("run ask.py").exits(0);

    let twice = "function.signature = 'twice(n: int) -> int'\n[[test]]\ninput = '2'\noutput = '4'";
    lab.problem("twice", twice);
    // The driver imports a module of this name.
    let source =
        format!("def twice(n):\n    exec({forked:?})\n    return len(ascii_letters[:2 * n])");
    assert_verdict(&lab.report("string.py", source, "-p twice"), "AC");
}
