//! The build cache: never stale, shared, bounded, and harmless when damaged.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use crate::support::{Lab, Ran, SUM_SH, have};

/// A language whose compiler copies the source, and adds a line to a log. It takes `--no-sandbox`.
fn counting_lab() -> Lab {
    let lab = Lab::with_sum("");
    compiler(&lab, "");
    settings(&lab, "");
    lab.write("sum.toy", SUM_SH);
    lab
}

fn compiler(lab: &Lab, more: &str) {
    lab.write_executable(
        "tools/toyc",
        &format!("#!/bin/sh\necho >> {:?}\nsleep 0.1\ncp \"$1\" \"$2\"\n{more}", lab.path("log")),
    );
}

fn settings(lab: &Lab, flags: &str) {
    let build = format!("{} {{main}} {{out}}/main {flags}", lab.path("tools/toyc").display());
    lab.write(
        "../config/judge/languages.toml",
        format!("[toy]\nextensions = ['toy']\nbuild = '{build}'\nrun = 'bash {{out}}/main'"),
    );
}

fn builds_after_a_run(lab: &Lab) -> usize {
    lab.judge("run sum.toy --no-sandbox").exits(0);
    lab.read("log").len()
}

#[test]
fn a_build_is_made_again_exactly_when_something_has_changed() {
    let lab = counting_lab();
    assert_eq!((builds_after_a_run(&lab), builds_after_a_run(&lab)), (1, 1));
    lab.write("sum.toy", SUM_SH);
    assert_eq!(builds_after_a_run(&lab), 1);
    lab.write("sum.toy", format!("{SUM_SH}\n# edited"));
    assert_eq!(builds_after_a_run(&lab), 2);
    settings(&lab, "-O3");
    assert_eq!(builds_after_a_run(&lab), 3);
    compiler(&lab, "# version 2");
    assert_eq!((builds_after_a_run(&lab), builds_after_a_run(&lab)), (4, 4));
}

#[test]
fn an_edit_to_a_library_of_the_users_own_rebuilds() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("");
    let library = lab.path("../library");
    let row = format!(
        "[c]\nread = [{library:?}]\nbuild = 'gcc -I{} -o {{out}}/main {{sources}}'",
        library.display()
    );
    lab.write("../config/judge/languages.toml", row);
    lab.write(
        "sum.c",
        "#include <stdio.h>\n#include <mine/n.h>\nint main() { printf(\"%d\", N); }",
    );
    for (value, exit) in [(3, 0), (4, 1)] {
        lab.write("../library/mine/n.h", format!("#define N {value}"));
        lab.judge("run sum.c --case small").exits(exit).never_says("compile");
    }
}

#[test]
fn a_shim_that_now_chooses_another_version_is_asked_again() {
    let lab = Lab::with_sum("");
    lab.write_executable(
        "shims/toy",
        &format!("#!/bin/sh\necho {:?}/$TOY_VERSION/bin/toy", lab.path("versions")),
    );
    for version in [3, 4] {
        lab.write_executable(
            &format!("versions/{version}/bin/toy"),
            &format!("#!/bin/sh\necho {version}"),
        );
    }
    lab.write(
        "../config/judge/languages.toml",
        "[toy]\nextensions = ['toy']\nlocate = '{tool}'\nrun = 'toy'",
    );
    lab.write("ana/sum.toy", "");
    for (version, exit) in [("3", 0), ("4", 1), ("3", 0)] {
        let mut command = lab.command("run ana/sum.toy --case small");
        command
            .env("PATH", format!("{}:/usr/bin:/bin", lab.path("shims").display()))
            .env("TOY_VERSION", version);
        Ran::from(command.output().unwrap()).exits(exit);
    }
}

#[test]
fn judges_that_start_together_share_one_build() {
    let lab = counting_lab();
    let judges: Vec<_> = (0..6)
        .map(|_| lab.command("run sum.toy --no-sandbox").stdout(Stdio::null()).spawn().unwrap())
        .collect();
    assert!(judges.into_iter().all(|mut judge| judge.wait().unwrap().success()));
    assert_eq!(lab.read("log").len(), 1);
}

#[test]
fn a_damaged_cache_is_mended() {
    let lab = counting_lab();
    let damages: [fn(&PathBuf); 4] = [
        |file| fs::write(file, "").unwrap(),
        |file| fs::write(file, vec![b'#'; fs::read(file).unwrap().len()]).unwrap(),
        |file| {
            if file.ends_with("main") {
                fs::write(file, "echo 0").unwrap()
            }
        },
        |file| {
            if file.ends_with("main") {
                fs::remove_file(file).unwrap()
            }
        },
    ];
    for (round, damage) in damages.into_iter().enumerate() {
        assert_eq!(builds_after_a_run(&lab), round + 1);
        lab.cached("").iter().for_each(damage);
    }
    assert_eq!(builds_after_a_run(&lab), 5);
}

#[test]
fn damaged_bundled_problems_are_unpacked_again() {
    let lab = Lab::new();
    let shown = lab.judge("show knight").exits(0).stdout;
    lab.cached("")
        .iter()
        .filter(|file| file.ends_with("problem.toml"))
        .for_each(|file| fs::write(file, "title = 'x'").unwrap());
    assert_eq!(lab.judge("show knight").exits(0).stdout, shown);
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_time() {
    let lab = counting_lab();
    lab.write("../cache", "a file where a folder should be");
    lab.judge("run sum.toy --no-sandbox").exits(0).complains("builds will not be kept");
    assert_eq!(builds_after_a_run(&lab), 2);
    assert_eq!(lab.path("../tmp").read_dir().unwrap().count(), 0);
}

#[test]
fn the_cache_keeps_to_its_bound_and_can_be_cleared() {
    let lab = Lab::with_sum("");
    let size = || lab.judge("cache --format json").exits(0).json()["bytes"].as_u64().unwrap();
    for version in 0..8 {
        lab.write("sum.sh", format!("{SUM_SH}# {}", version.to_string().repeat(300_000)));
        Ran::from(
            lab.command("run sum.sh --case small").env("JUDGE_CACHE_MIB", "1").output().unwrap(),
        )
        .exits(0);
    }
    assert!((600_000..=1 << 20).contains(&size()), "{}", size());
    lab.judge("cache --clear").exits(0).says("0 B of 2 GiB");
    lab.judge("run sum.sh").exits(0);
}

#[test]
fn judging_writes_nothing_beside_the_candidate_or_the_problem() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write("sum/main.py", "import add\nopen('made', 'w')");
    lab.write("sum/add.py", crate::support::SUM_PY);
    let count = || walkdir::WalkDir::new(lab.path("")).into_iter().count();
    let before = count();
    for flags in ["", "--no-sandbox"] {
        lab.judge(&format!("run sum {flags}")).exits(0);
    }
    assert_eq!(count(), before);
}
