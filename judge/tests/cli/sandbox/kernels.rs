//! Honest programs on kernels that lack something. `guards.rs` has the guards.

use crate::hosts::{Host, Kernel};
use crate::support::{JUDGE, Lab, Ran, SUM_CASES, SUM_SH, assert_verdict, have, repository};

fn main_job(host: Host, lab: &Lab) -> Ran {
    let mut command = host.command(lab, "run solutions/knight --format json");
    Ran::from(command.current_dir(repository()).output().unwrap())
}

#[test]
fn the_main_job_is_accepted_and_confined_under_the_first_landlock() {
    if !have(&["cargo"]) {
        return;
    }
    for kernel in [Kernel::AsItIs, Kernel::NoNamespaces] {
        let report = main_job(Host::own_user(kernel).with_abi(1), &Lab::new()).exits(0).json();
        assert_verdict(&report, "AC");
        assert_eq!(
            report["sandbox"],
            serde_json::json!({ "files": true, "network": true, "processes": true })
        );
    }
}

#[test]
fn with_no_listener_either_a_package_is_the_hosts_fault() {
    if have(&["cargo"]) {
        let (host, lab) = (Host::own_user(Kernel::NoListener), Lab::new());
        main_job(host.with_abi(1), &lab).exits(2).complains("networkingMode=mirrored");
        // The failure was not remembered.
        main_job(host, &lab).exits(0);
    }
}

#[test]
fn doctor_names_the_abi_in_use() {
    let lab = Lab::new();
    let mut doctor = Host::own_user(Kernel::AsItIs).with_abi(1).command(&lab, "doctor");
    Ran::from(doctor.env("PATH", "/nowhere").output().unwrap()).says("Landlock (ABI 1)");
}

#[test]
fn a_build_script_works_without_a_listener() {
    if !have(&["gcc"]) {
        return;
    }
    let (host, lab) = (Host::own_user(Kernel::NoListener), Lab::new());
    lab.problem(
        "sum",
        &format!("compare = {{ mode = 'checker', checker = 'checker' }}\n{SUM_CASES}"),
    );
    lab.write("problems/sum/checker/accept.c", "int main() { return 42; }");
    lab.write(
        "problems/sum/checker/build",
        "#!/bin/sh\nset -e\ngcc -o accept accept.c\ntouch accept\n\
         echo 'cmp -s - \"$2\" && exec \"${0%/*}/accept\"; exit 43' > run\nchmod +x run accept",
    );
    lab.write("sum.sh", SUM_SH);
    host.judge(&lab, "run sum.sh").exits(0);

    // That `chmod` does nothing, outside the program's folder too.
    let diary = lab.write("diary", "");
    let before = diary.metadata().unwrap().permissions();
    lab.write("sum.sh", format!("chmod 777 {diary:?}; echo 0"));
    host.judge(&lab, "run sum.sh").exits(1).says("Wrong answer");
    assert_eq!(diary.metadata().unwrap().permissions(), before);
}

#[test]
fn without_landlock_the_cluster_script_queues_nothing() {
    let lab = Lab::with_sum("");
    lab.write("class/ana/sum.sh", SUM_SH);
    lab.write_executable("../bin/sbatch", "#!/bin/sh\necho 1 | tee -a queued");
    let queue = |kernel, flags: &[&str]| {
        let mut script = lab.program(repository().join("cluster/slurm-grade"));
        script.args(["2", "results", "class"]).args(flags).env("JUDGE", JUDGE);
        script.env("PATH", format!("{}:/usr/bin:/bin", lab.path("../bin").display()));
        Host::own_user(kernel).imitate(&mut script);
        Ran::from(script.output().unwrap())
    };
    queue(Kernel::NoLandlock, &[]).exits(2).complains("cannot be confined");
    assert!(!lab.path("queued").exists() && !lab.path("results").exists());
    queue(Kernel::NoLandlock, &["--no-sandbox"]).exits(0);
    queue(Kernel::AsItIs, &[]).exits(0);
    assert_eq!(lab.read("queued").lines().count(), 4);
}
