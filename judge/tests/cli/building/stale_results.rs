//! A result or a build is not reused once something that it depended on has changed.

use crate::grading::fixtures::{grade, of_cases, scores};
use crate::support::{Lab, SUM_PY, SUM_SH, have};

#[test]
fn a_crash_for_want_of_a_package_is_mended_by_installing_it() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write("class/ana/sum.py", format!("import fastsum\n{SUM_PY}"));
    let python = |arguments: &[&str]| {
        let output = lab
            .program("python3")
            .env("PYTHONUSERBASE", lab.path("../user"))
            .args(arguments)
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let packages = python(&["-c", "import site; print(site.getusersitepackages(), end='')"]);
    std::fs::create_dir_all(&packages).unwrap();
    let grade = || {
        let mut command = lab.command("grade class --format json");
        let output = command.env("PYTHONUSERBASE", lab.path("../user")).output();
        scores(&crate::support::Ran::from(output.unwrap()).json())
    };
    assert_eq!(grade(), ["ana sum RE 0"]);
    std::fs::write(format!("{packages}/fastsum.py"), "").unwrap();
    assert_eq!(grade(), ["ana sum AC 100"]);
}

#[test]
fn a_wrong_answer_is_reused_only_if_the_program_complained_of_nothing() {
    let lab = Lab::with_sum("");
    lab.write("class/ana/sum.sh", format!("{:?}; true", lab.path("../tools/add")));
    lab.write("class/bob/sum.sh", "echo 0");
    assert_eq!(scores(&grade(&lab, "class --no-sandbox", 1)), ["ana sum WA 0", "bob sum WA 0"]);
    lab.write_executable("../tools/add", &format!("#!/bin/sh\n{SUM_SH}"));
    let report = grade(&lab, "class --no-sandbox", 1);
    assert_eq!(scores(&report), ["ana sum AC 100", "bob sum WA 0"]);
    assert!(of_cases(&report, "reused")[3..].iter().all(|&reused| reused == true), "{report:#}");
}

#[test]
fn an_unconfined_build_sees_an_edit_of_any_header_that_it_reads() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write("other/through.h", "#include \"n.h\"");
    lab.write("code/outer.h", "#include \"../common/n.h\"");
    let by_full_path = lab.path("far/n.h").display().to_string();
    for (included, edited) in [
        ("n.h", "code/n.h"),
        ("outer.h", "common/n.h"),
        ("through.h", "code/n.h"),
        (&by_full_path, "far/n.h"),
    ] {
        let main = "#include <stdio.h>\nint main() { printf(\"%d\", N); }";
        lab.write("code/sum.c", format!("#include \"{included}\"\n{main}"));
        for (value, said) in [("3", "Accepted"), ("44", "got 44")] {
            lab.write(edited, format!("#define N {value}"));
            lab.judge("run code/sum.c --case small --no-sandbox -I other").says(said);
        }
    }
}
