//! Cost grows no faster than the work. It is counted in bytes and runs, never in time.

use crate::support::{JUDGE, Lab, Ran, SUM_SH, have};

/// What the judge and its children wrote, to files and pipes alike.
fn bytes_written_to_grade(cases: u32) -> u64 {
    let lab = Lab::new();
    let case = |n| format!("[[test]]\ninput = '{n} 1'\noutput = {}\n", n + 1);
    lab.problem("sum", &(0..cases).map(case).collect::<String>());
    // A failure is the larger record.
    lab.write("sum.sh", "printf '%0200d' 0");
    let script = "\"$0\" grade sum.sh -j 1 > report; sed -n 's/wchar: //p' /proc/$$/io";
    let ran = Ran::from(lab.program("sh").args(["-c", script, JUDGE]).output().unwrap());
    assert!(lab.read("report").contains(&format!("0/{cases} passed")), "{ran:?}");
    ran.stdout.trim().parse().unwrap()
}

/// Runs the judge, and gives its peak memory in MiB too.
fn with_peak_memory(lab: &Lab, arguments: &str) -> (Ran, u64) {
    // Measured from a small parent, as a child's peak starts at the size of its parent.
    let script = "import resource, subprocess, sys
code = subprocess.call(sys.argv[1:])
open('peak', 'w').write(str(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10))
sys.exit(code)";
    let output =
        lab.program("python3").args(["-c", script, JUDGE]).args(arguments.split(' ')).output();
    (Ran::from(output.unwrap()), lab.read("peak").parse().unwrap())
}

#[test]
fn grading_writes_in_proportion_to_the_cases() {
    let [few, many] = [100, 800].map(bytes_written_to_grade);
    assert!(many < 10 * few, "{few} bytes for 100 cases, and {many} for 800");
}

#[test]
fn an_add_does_not_rerun_the_stored_cases() {
    let lab = Lab::with_sum("reference = 'sum.sh'");
    let log = lab.path("log");
    lab.write("problems/sum/sum.sh", format!("tee -a {log:?} | {{ {SUM_SH} }}"));
    let add = |input: &str| {
        lab.write("log", "");
        lab.judge_with_input(&format!("add sum --no-sandbox --name '{input}'"), input).exits(0);
        lab.read("log")
    };
    assert!(add("5 6").contains("700001 300002"), "the first add checks the reference");
    for (previous, input) in [("5 6", "7 8"), ("7 8", "9 10")] {
        let runs = add(input);
        assert_eq!(runs.replacen(&format!("{previous}\n"), "", 1), format!("{input}\n"));
    }
}

#[test]
fn fresh_cases_are_not_all_held_in_memory() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::with_sum("reference = 'sum.sh'\ninput.generator = 'make.sh'");
    lab.write("problems/sum/make.sh", "echo $(($1 % 1000)) 1; printf '%01000000d\\n' 0");
    lab.write("problems/sum/sum.sh", SUM_SH);
    lab.write("ana/sum.sh", SUM_SH);
    let (ran, mib) = with_peak_memory(&lab, "grade ana/sum.sh --fresh 100 --seed 1 -j 2");
    ran.exits(0).says("103/103");
    assert!(mib < 70, "{mib} MiB for 100 inputs of 1 MB");
    assert_eq!(lab.path("../tmp").read_dir().unwrap().count(), 0);
}

#[test]
fn a_file_of_far_too_many_cases_is_refused_in_little_memory() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    lab.problem("sum", &"[[test]]\n".repeat(3_300_000));
    let (ran, mib) = with_peak_memory(&lab, "show sum");
    ran.exits(2).complains("problem.toml");
    assert!(mib < 256, "{mib} MiB for a file of 30 MB");
}
