//! What a Kattis package's programs may count on: time, memory and their own files.

use super::package::*;
use crate::support::{Lab, SUM_SH, assert_verdict};

/// Accepts if the kernel's CPU limit, which lies a little above the judge's, is in this range.
fn has_seconds(least: u32, most: u32) -> String {
    format!("t=$(ulimit -t); [ $t -ge {least} ] && [ $t -le {most} ] && exit 42; exit 43\n")
}

#[test]
fn validators_get_the_validation_time() {
    // A limit below our own does not lower that.
    for (limits, least, most) in
        [("", 60, 90), ("validation_time: 20", 20, 30), ("validation_time: 1", 5, 9)]
    {
        let lab = package(&format!("{MODERN}limits: {{time_limit: 0.5, {limits}}}\n"));
        lab.write("sum/output_validator/check.sh", has_seconds(least, most));
        lab.write("sum/input_validators/check.sh", has_seconds(60, 90));
        assert_eq!(both_ways(&lab, SUM_SH), "AC AC", "{limits}");
        lab.judge("verify ./sum").exits(0);
        lab.judge("verify set/sum").exits(0);
    }
}

#[test]
fn validation_limits_are_kept_or_their_mistake_is_named() {
    let lab = package("limits:\n  validation_memory: 4096\n");
    lab.judge("import sum").exits(0);
    assert!(lab.read("problems/sum/problem.toml").contains("validation_memory = \"4096MiB\""));
    lab.write("sum/problem.yaml", "limits:\n  validation_time: soon\n");
    lab.judge("show ./sum").exits(2).complains("problem.yaml:2").complains("validation_time");
    lab.write("sum/problem.yaml", "limits:\n  validation_time: 60000\n");
    lab.judge("import sum --into long").exits(0);
    let settings = lab.read("long/sum/problem.toml");
    assert!(settings.contains("validation_time = \"3600s\""), "{settings}");
}

#[test]
fn each_program_starts_among_fresh_copies_of_its_own_files() {
    let lab = package("validation: custom\n");
    let spoiler = "read a b; read c < deep/zero.txt; echo 1 > deep/zero.txt; echo $((a + b + c))\n";
    for (file, content) in [
        ("submissions/accepted/table/main.sh", spoiler),
        ("submissions/accepted/table/deep/zero.txt", "0\n"),
        ("input_validators/valid/main.sh", "exit $(cat code.txt)"),
        ("input_validators/valid/code.txt", "42"),
        (
            "output_validators/check/build",
            "echo 'cmp -s - $1 && exit 42; exit 43' > made; chmod +x made",
        ),
        ("output_validators/check/run", "exec ./made $2"),
    ] {
        lab.write(&format!("sum/{file}"), content);
    }
    assert_eq!(both_ways(&lab, "[ \"$(ls -A)\" = candidate.sh ] && echo 3"), "AC WA");
    for problem in ["./sum", "set/sum"] {
        lab.judge(&format!("verify {problem}")).exits(0);
        for flags in ["", "--no-sandbox"] {
            let run =
                format!("run sum/submissions/accepted/table --problem {problem} -j 1 {flags}");
            lab.judge(&run).exits(0);
        }
    }
}

#[test]
fn a_link_that_a_build_leaves_is_not_copied() {
    let lab = package("validation: custom\n");
    let secret = lab.write("secret.txt", "hush");
    lab.write("sum/output_validators/check/build", format!("ln -s {secret:?} link"));
    lab.write("sum/output_validators/check/run", "[ -e link ] && exit 43; exit 42");
    assert_eq!(both_ways(&lab, SUM_SH), "AC AC");
}

#[test]
fn our_own_problems_start_empty_and_own_files_never_stand_for_named_ones() {
    let lab = Lab::with_sum("");
    assert_verdict(&lab.report("sum.sh", format!("ls -A; {SUM_SH}"), ""), "AC");

    let lab = Lab::with_sum("own_files = true\nfiles = { input = 'in.txt', output = 'out.txt' }");
    lab.write("sum/in.txt", "5 5\n");
    lab.write("sum/out.txt", "3\n");
    lab.write("sum/main.sh", "read a b < in.txt; echo $((a + b)) > out.txt");
    lab.judge("run ./sum --case small").exits(0);
    lab.write("sum/main.sh", "true");
    lab.judge("run ./sum --case small").exits(1);
}
