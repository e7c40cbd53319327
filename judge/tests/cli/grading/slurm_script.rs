//! What `cluster/slurm-grade` asks of a stand-in for `sbatch`.

use super::fixtures::course;
use crate::support::{JUDGE, Lab, Ran, SUM_CASES, repository};

/// The arguments of the shards' job and of the merge job, each followed by `|`.
fn jobs(lab: &Lab, flags: &str, variables: &[(&str, &str)]) -> [String; 2] {
    lab.write_executable("../bin/sbatch", "#!/bin/sh\n(printf '%s|' \"$@\"; echo) >> jobs; echo 1");
    lab.write("jobs", "");
    let mut script = lab.program(repository().join("cluster/slurm-grade"));
    script.args(["2", "results", "class", "--no-sandbox"]).args(shlex::split(flags).unwrap());
    script.env("PATH", format!("{}:/usr/bin:/bin", lab.path("../bin").display()));
    for name in ["CORES", "SBATCH_MEM_PER_NODE", "SBATCH_MEM_PER_CPU", "SBATCH_MEM_PER_GPU"] {
        script.env_remove(name);
    }
    script.env("JUDGE", JUDGE).envs(variables.iter().copied());
    Ran::from(script.output().unwrap()).exits(0);
    Vec::from_iter(lab.read("jobs").lines().map(String::from)).try_into().unwrap()
}

#[test]
fn both_jobs_ask_for_the_memory_that_the_problems_take() {
    let lab = course();
    lab.problem("big", &format!("limits.memory = 1000\n{SUM_CASES}"));
    lab.write("other set/huge/problem.toml", format!("title='h'\nlimits.memory=4000\n{SUM_CASES}"));
    for (flags, limit) in [
        ("", 1000),
        ("-p sum", 256),
        ("-psum", 256),
        ("-p sum --problem=big", 1000),
        ("--set 'other set'", 4000),
        ("-p huge '--set=other set'", 4000),
        ("--problem 'other set/huge'", 4000),
    ] {
        let memory = format!("|--mem={}M|", 3 * (limit + 2048) + 1024);
        for job in jobs(&lab, flags, &[("CORES", "3")]) {
            assert!(job.contains(&memory), "{flags}: no {memory} in {job}");
        }
    }
    for name in ["SBATCH_MEM_PER_NODE", "SBATCH_MEM_PER_CPU"] {
        assert!(!jobs(&lab, "", &[(name, "9G")]).concat().contains("--mem"));
    }
}

#[test]
fn each_job_gets_the_flags_that_are_meant_for_it() {
    let [shards, merge] = jobs(&course(), "-p sum --keep best -p add-up --reveal", &[]);
    assert!(shards.ends_with("|-p|sum|--keep|best|-p|add-up|--reveal|"), "{shards}");
    assert!(merge.ends_with("/results|--keep|best|--reveal|"), "{merge}");
}
