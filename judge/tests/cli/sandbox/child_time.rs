//! The CPU time of children counts, even if the program asks the kernel to discard them.

use crate::hosts::Host;
use crate::support::{Lab, assert_verdict, have};

/// Starts `count` children in turn, each of which burns 4 ms, and waits for none. A pipe tells when each ends.
fn program(set_up: &str, count: u32) -> String {
    format!(
        r#"#include <signal.h>
        #include <stdio.h>
        #include <time.h>
        #include <unistd.h>
        void note(int signal) {{}}
        int main() {{
            {set_up};
            for (int i = 0; i < {count}; i++) {{
                int ends[2];
                char nothing;
                if (pipe(ends)) return 1;
                if (!fork()) {{
                    while (clock() < CLOCKS_PER_SEC / 250);
                    _exit(0);
                }}
                close(ends[1]);
                while (read(ends[0], &nothing, 1) < 0);
                close(ends[0]);
            }}
            puts("3");
        }}"#
    )
}

#[test]
fn short_children_that_nobody_waits_for_are_counted_on_every_host() {
    if !have(&["gcc"]) {
        return;
    }
    let never_wait = "struct sigaction action = {.sa_handler = note, .sa_flags = SA_NOCLDWAIT};
        sigaction(SIGCHLD, &action, 0)";
    for host in Host::all() {
        let lab = Lab::with_sum("limits.time = '200ms'");
        for set_up in ["signal(SIGCHLD, SIG_IGN)", never_wait] {
            lab.write("sum.c", program(set_up, 80));
            let report = host.judge(&lab, "run sum.c --case small --format json").json();
            assert_eq!(report["verdict"], "TLE", "{set_up} on {host:?}");
            assert!(report["cases"][0]["cpu_ms"].as_f64().unwrap() > 200.0, "{report:#}");
        }
    }
}

#[test]
fn a_program_that_ignores_its_children_within_the_limit_passes() {
    if have(&["gcc"]) {
        let lab = Lab::with_sum("limits.time = 20");
        let report = lab.report("sum.c", program("signal(SIGCHLD, SIG_IGN)", 50), "--case small");
        assert_verdict(&report, "AC");
        assert!(report["cases"][0]["cpu_ms"].as_f64().unwrap() >= 190.0, "{report:#}");
    }
}
