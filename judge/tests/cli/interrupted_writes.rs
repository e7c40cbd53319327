//! A write that fails or is cut short loses nothing, and leaves nothing for good.

use std::os::unix::fs::symlink;

use rustix::fs::{Mode, fchmod};

use crate::faults::{can_mount, with_small_disk};
use crate::hosts::{Host, Kernel};
use crate::importing::package::package;
use crate::support::{Lab, SUM_SH};

fn lab() -> Lab {
    let lab = Lab::with_sum("");
    lab.write("class/ana/sum.sh", SUM_SH);
    lab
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
