//! A write that fails or is cut short loses nothing, and leaves nothing for good.

use std::os::unix::fs::symlink;
use std::os::unix::process::{CommandExt, ExitStatusExt};

use rustix::fs::{Mode, fchmod};
use rustix::process::{Resource, Rlimit, setrlimit};

use crate::faults::{can_mount, with_small_disk};
use crate::hosts::{Host, Kernel};
use crate::importing::package::{listing, package};
use crate::support::{Lab, SUM_CASES, SUM_SH};

fn lab() -> Lab {
    let lab = Lab::with_sum("");
    lab.write("class/ana/sum.sh", SUM_SH);
    lab
}

/// Root could lift a limit on the size of files.
fn user() -> Host {
    Host::ordinary_user(Kernel::AsItIs)
}

/// Has the kernel kill the judge in the middle of the write that takes a file past `bytes`.
#[track_caller]
fn kill_at(lab: &Lab, bytes: u64, arguments: &str) {
    let mut judge = user().command(lab, arguments);
    for (resource, bytes) in [(Resource::Fsize, bytes), (Resource::Core, 0)] {
        let limit = Rlimit { current: Some(bytes), maximum: Some(bytes) };
        // SAFETY: it only makes a system call.
        unsafe { judge.pre_exec(move || Ok(setrlimit(resource, limit)?)) };
    }
    let killed = judge.output().unwrap();
    assert_eq!(killed.status.signal(), Some(libc::SIGXFSZ), "{killed:?}");
}

/// The paths below `folder`, hidden ones too.
fn contents(lab: &Lab, folder: &str) -> Vec<String> {
    let (top, paths) = (lab.path(folder), listing(lab, folder));
    paths[1..].iter().map(|path| path.strip_prefix(&top).unwrap().display().to_string()).collect()
}

#[test]
fn an_old_report_survives_a_full_disk() {
    let lab = lab();
    if !can_mount(&lab) {
        return;
    }
    // The disk goes with the script, so it is copied first.
    let script = "echo old > disk/grades.html; \"$0\" grade class --format html=disk/grades.html
        code=$?; cp -r disk after; exit $code";
    with_small_disk(&lab, 8, "disk", script)
        .exits(2)
        .complains("grades.html")
        .complains("No space left");
    assert!(lab.read("after/grades.html") == "old\n", "the old report is gone");
    assert_eq!(lab.path("after").read_dir().unwrap().count(), 1);
}

#[test]
fn a_report_is_written_through_a_symlink() {
    let lab = lab();
    for (link, target) in
        [("old.json", lab.write("kept/old.json", "")), ("new.json", lab.path("kept/new.json"))]
    {
        symlink(&target, lab.path(link)).unwrap();
        lab.judge(&format!("grade class --format json={link}")).exits(0);
        assert!(lab.path(link).is_symlink(), "{link}");
        assert!(lab.read(&format!("kept/{link}")).contains("\"submissions\""));
    }
}

#[test]
fn a_report_is_written_to_dev_stdout() {
    let (lab, (reader, writer)) = (lab(), std::io::pipe().unwrap());
    // Never as root, who could replace /dev/stdout itself. The user has to be able to open the pipe.
    fchmod(&writer, Mode::from(0o666)).unwrap();
    let host = Host::ordinary_user(Kernel::AsItIs);
    let mut judge =
        host.command(&lab, "grade class --format json=/dev/stdout").stdout(writer).spawn().unwrap();
    let printed = std::io::read_to_string(reader).unwrap();
    assert!(judge.wait().unwrap().success() && printed.contains("\"submissions\""), "{printed}");
}

#[test]
fn the_next_import_removes_what_a_killed_one_left() {
    let lab = package("");
    lab.write("set/.judge-Ab3xYz/problem/data/001-big.in", "7000");
    lab.write("set/.judge-theirs/notes.txt", "kept");
    lab.judge("import sum --into set").exits(0);
    assert!(!lab.path("set/.judge-Ab3xYz").exists());
    assert_eq!(lab.read("set/.judge-theirs/notes.txt"), "kept");
}

#[test]
fn nothing_is_left_of_a_handout_that_was_cut_short() {
    let lab = lab();
    lab.problem(
        "exam",
        &format!("compare = {{ mode = 'checker', checker = 'check' }}\n{SUM_CASES}"),
    );
    lab.write("problems/exam/statement.md", "Secret. ".repeat(500));
    lab.write("problems/exam/check/run", "#!/bin/sh\nexit 42");
    for number in 0..300 {
        lab.write(&format!("problems/exam/check/table-{number}.txt"), "a table");
    }
    // The first limit cuts the statement, and the second the record of the files.
    for bytes in [2000, 8000] {
        kill_at(&lab, bytes, "export sum exam --to handout out");
        assert_eq!(lab.path("out/exam").exists(), bytes == 8000);
        user().judge(&lab, "export sum --to handout out").exits(0);
        assert_eq!(contents(&lab, "out"), [".handout", "sum", "sum/problem.toml"]);
        assert!(!lab.read("out/.handout").contains("exam"));
    }
}

#[test]
fn the_next_run_mends_copies_that_were_cut_short() {
    let (lab, long) = (lab(), format!("{SUM_SH}# {}\n", "long ".repeat(20_000)));
    lab.write("class/bob/sum.sh", &long);
    let whole = [".judge-collected", "ana", "ana/sum.sh", "bob", "bob/sum.sh"];
    kill_at(&lab, 8000, "grade class --collect out");
    user().judge(&lab, "grade class --collect out").exits(0);
    assert_eq!(contents(&lab, "out/sum"), whole);
    assert!(lab.read("out/sum/bob/sum.sh") == long);

    let lab = self::lab();
    lab.write("class/bob/sum.sh", &long);
    if !can_mount(&lab) {
        return;
    }
    let script = "head -c 200000 /dev/zero > disk/filler
        \"$0\" grade class --collect disk && exit 9
        rm disk/filler; \"$0\" grade class --collect disk && cp -r disk after";
    with_small_disk(&lab, 256, "disk", script).exits(0).complains("No space left");
    assert_eq!(contents(&lab, "after/sum"), whole);
    assert!(lab.read("after/sum/bob/sum.sh") == long);
}

#[test]
fn feedback_that_was_cut_short_is_not_taken_for_the_teachers() {
    let lab = lab();
    user().judge(&lab, "grade class --format json=r.json").exits(0);
    kill_at(&lab, 30, "merge r.json --feedback out");
    user().judge(&lab, "merge r.json --feedback out").exits(0);
    assert_eq!(contents(&lab, "out"), [".judge-feedback", "ana.txt"]);
    assert!(lab.read("out/ana.txt").contains("100 of 100"));
}

#[test]
fn the_next_add_removes_the_data_files_of_a_killed_one() {
    let lab = Lab::with_sum(&format!("# {}", "long ".repeat(4000)));
    for name in ["a", "b", "c"] {
        lab.write(&format!("more/{name}.in"), format!("{name}\n").repeat(100));
        lab.write(&format!("more/{name}.ans"), "1");
    }
    lab.write("problems/sum/data/mine.in", "a\n".repeat(100));
    kill_at(&lab, 10_000, "add sum --input more");
    assert_eq!(contents(&lab, "problems/sum/data").len(), 4);
    std::fs::remove_file(lab.path("more/c.in")).unwrap();
    user().judge(&lab, "add sum --input more").exits(0);
    let expected = ["data", "data/a.in", "data/b.in", "data/mine.in", "problem.toml"];
    assert_eq!(contents(&lab, "problems/sum"), expected);
}
