//! When the machine fails the judge, the result is a clear error or the right verdict.

use crate::support::{JUDGE, Lab, Ran, SUM_SH, have, skip};

const NO_FILES: [&str; 2] = ["Too many open files", "too few file descriptors"];
/// The system's words, or the judge's where it is a compiler that failed to write.
const NO_SPACE: [&str; 2] = ["No space left on device", "the disk ran full"];

/// A right program was accepted, or else an error names one of `causes`, and `fix`.
#[track_caller]
fn assert_right_or_explained(ran: &Ran, causes: &[&str], fix: &str) {
    let error = ran.stderr.find("error: ").map_or("", |start| &ran.stderr[start..]);
    let is_explained = causes.iter().any(|cause| error.contains(cause)) && error.contains(fix);
    match ran.code {
        Some(0) => assert!(ran.stdout.contains("Accepted") && error.is_empty(), "{ran:?}"),
        Some(2) => {
            assert!(is_explained && !ran.stdout.contains('✘'), "no {causes:?} and {fix:?}: {ran:?}")
        }
        _ => panic!("the program is blamed: {ran:?}"),
    }
}

pub fn can_mount(lab: &Lab) -> bool {
    have(&["unshare"])
        && (lab.program("unshare").args(["-Urm", "true"]).status().unwrap().success()
            || skip("no user namespaces"))
}

/// Runs a script, in which `$0` is the judge, with a disk of `kib` mounted on `folder`.
pub fn with_small_disk(lab: &Lab, kib: u32, folder: &str, script: &str) -> Ran {
    std::fs::create_dir_all(lab.path(folder)).unwrap();
    let script = format!("mount -t tmpfs -o size={kib}k small \"$1\" || exit 99\n{script}");
    let mut command = lab.program("unshare");
    command.args(["-Urm", "sh", "-c", &script, JUDGE]).arg(lab.path(folder));
    Ran::from(command.output().unwrap())
}

#[test]
fn too_few_file_descriptors_never_give_a_wrong_verdict() {
    if !have(&["gcc"]) {
        return;
    }
    let (lab, mut codes) = (Lab::with_sum(""), Vec::new());
    for limit in (4..12).chain([20, 127, 128]) {
        lab.write("sum.c", format!("#include <stdio.h>\nint main() {{ int a = {limit}, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }}"));
        let ran = Ran::from(
            lab.program("sh")
                .args(["-c", &format!("ulimit -n {limit}; exec \"$0\" run sum.c"), JUDGE])
                .output()
                .unwrap(),
        );
        assert_right_or_explained(&ran, &NO_FILES, "ulimit -n");
        codes.push(ran.code);
    }
    assert_eq!((codes[0], codes[codes.len() - 1]), (Some(2), Some(0)));

    lab.problem("sum", &"[[test]]\ninput = '1 2'\noutput = 3\n".repeat(60));
    lab.write("sum.sh", "sleep 1; echo 3");
    let crowded = lab
        .program("sh")
        .args(["-c", "ulimit -n 128; exec \"$0\" run sum.sh -j 60", JUDGE])
        .output();
    assert_right_or_explained(&Ran::from(crowded.unwrap()), &NO_FILES, "ulimit -n");
}

#[test]
fn a_full_disk_never_gives_a_wrong_verdict() {
    let lab = Lab::with_sum("");
    let in_small_disk = |kib, folder| with_small_disk(&lab, kib, folder, "exec \"$0\" run sum.c");
    if !have(&["gcc"]) || !can_mount(&lab) {
        return;
    }
    lab.write("sum.c", "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }");
    for kib in [4, 8, 12, 16, 20, 24] {
        assert_right_or_explained(
            &in_small_disk(kib, "../cache"),
            &NO_SPACE,
            "judge cache --clear",
        );
    }
    in_small_disk(8, "../cache").exits(2).complains("judge cache --clear");
    in_small_disk(1024, "../cache").exits(0);
    assert_right_or_explained(&in_small_disk(4, "../tmp"), &NO_SPACE, "TMPDIR");
}

#[test]
fn a_result_that_cannot_be_written_is_an_error_and_a_closed_pipe_is_not() {
    let lab = Lab::with_sum("");
    lab.write("sum.sh", SUM_SH);
    if let Ok(full) = std::fs::File::options().write(true).open("/dev/full") {
        Ran::from(lab.command("run sum.sh").stdout(full).output().unwrap())
            .exits(2)
            .complains("cannot write the result");
    } else {
        skip("there is no /dev/full");
    }
    for arguments in [
        "run sum.sh",
        "run sum.sh --format json",
        "run sum.sh --watch",
        "list",
        "show sum",
        "completions bash",
        "schema",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Ran::from(lab.command(arguments).stdout(writer).output().unwrap())
            .exits(0)
            .never_says("error");
    }
}

#[test]
fn a_data_file_that_vanishes_during_the_run_is_an_error() {
    for victim in ["2.in", "2.out"] {
        let lab = Lab::new();
        lab.problem("sum", "[[test]]\ninput = '1 2'\noutput = 3\n[[test]]\ninput_file = '2.in'\noutput_file = '2.out'");
        lab.write("problems/sum/2.in", "2 2");
        lab.write("problems/sum/2.out", "4");
        lab.write("sum.sh", format!("rm -f {:?}; {SUM_SH}", lab.path("problems/sum").join(victim)));
        lab.judge("run sum.sh -j 1 --no-sandbox")
            .exits(2)
            .complains(&format!("{victim}: No such file"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_cache_that_has_become_read_only_gives_the_right_result() {
    use std::os::unix::fs::PermissionsExt;

    use crate::hosts::{Host, Kernel};
    let (lab, host) = (Lab::with_sum(""), Host::ordinary_user(Kernel::AsItIs));
    lab.write("sum.sh", SUM_SH);
    host.judge(&lab, "run sum.sh").exits(0);
    let set_mode = |folder, mode| {
        std::fs::set_permissions(lab.path(folder), std::fs::Permissions::from_mode(mode)).unwrap()
    };
    lab.write("sum.sh", format!("{SUM_SH}# edited"));
    set_mode("../cache/judge/folders", 0o500);
    host.judge(&lab, "run sum.sh").exits(2).complains("cannot write to the cache");
    set_mode("../cache/judge", 0o500);
    host.judge(&lab, "run sum.sh").exits(0).complains("builds will not be kept");
    ["../cache/judge", "../cache/judge/folders"]
        .into_iter()
        .for_each(|folder| set_mode(folder, 0o700));
}

#[test]
fn a_missing_temporary_folder_is_named() {
    let lab = Lab::with_sum("");
    lab.write("sum.sh", SUM_SH);
    std::fs::remove_dir(lab.path("../tmp")).unwrap();
    lab.judge("run sum.sh").exits(2).complains("set TMPDIR");
}
