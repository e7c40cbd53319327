//! Which of the files beside a program are its own, where no folder holds it alone.

use super::program_files::{PROTOTYPE, TWICE_C, TWICE_PY, USES_UTIL_PY, c_main};
use crate::agreement::{DOUBLE_PY, IMPORTED, IN_PLACE, double_package, import_double};
use crate::grading::fixtures::{grade, list, scores, unplaced, zip};
use crate::support::{Lab, assert_verdict, have};

fn lab_with(files: &[(&str, &str)]) -> Lab {
    let lab = double_package();
    import_double(&lab);
    for (name, content) in files {
        lab.write(name, content);
    }
    lab
}

/// With and without `--problem`, the upload is one accepted submission, and no file is left over.
#[track_caller]
fn assert_accepted(author: &str, upload: &[(&str, &str)]) {
    let lab = lab_with(&[]);
    lab.write("class.zip", zip(upload));
    for flags in ["", "-p double"] {
        let report = lab.judge(&format!("grade class.zip --format json {flags}")).json();
        assert_eq!(scores(&report), [format!("{author} double AC 100")], "{flags}");
        assert_eq!(unplaced(&report), [""; 0], "{flags}");
    }
}

#[test]
fn a_canvas_upload_brings_its_module() {
    if have(&["python3"]) {
        assert_accepted(
            "kim",
            &[("kim_13_505_double.py", USES_UTIL_PY), ("kim_13_506_util.py", TWICE_PY)],
        );
    }
}

#[test]
fn a_flat_moodle_upload_brings_its_module() {
    if have(&["python3"]) {
        assert_accepted(
            "Kim",
            &[
                ("Kim_13_assignsubmission_file_double.py", USES_UTIL_PY),
                ("Kim_13_assignsubmission_file_util.py", TWICE_PY),
            ],
        );
    }
}

#[test]
fn a_second_canvas_upload_loses_its_copy_numbers() {
    if !have(&["python3", "gcc"]) {
        return;
    }
    let lab = lab_with(&[
        ("class/oz_15_508_main-1.py", USES_UTIL_PY),
        ("class/oz_15_509_util-1.py", TWICE_PY),
    ]);
    assert_eq!(scores(&grade(&lab, "class -p double", 0)), ["oz double AC 100"]);
    assert_accepted(
        "oz",
        &[
            ("oz_15_508_double-2.c", &c_main("#include \"util.h\"")),
            ("oz_15_509_util-1.c", TWICE_C),
            ("oz_15_510_util-1.h", PROTOTYPE),
        ],
    );
}

#[test]
fn nobody_gets_a_classmates_file() {
    if !have(&["python3", "gcc"]) {
        return;
    }
    let lab = lab_with(&[
        ("flat/ana.py", "import bob"),
        ("flat/bob.py", DOUBLE_PY),
        ("flat/cho.c", "#include \"dee.c\""),
        ("flat/dee.c", &c_main(TWICE_C)),
        ("flat/eve.c", &c_main(PROTOTYPE)),
        ("flat/fay.c", TWICE_C),
        ("canvas/kim_13_505_double.py", USES_UTIL_PY),
        ("canvas/lee_14_506_double.py", DOUBLE_PY),
        ("canvas/lee_14_507_util.py", TWICE_PY),
    ]);
    let verdicts = ["ana RE 0", "bob AC 100", "cho CE 0", "dee AC 100", "eve CE 0", "fay CE 0"];
    assert_eq!(
        scores(&grade(&lab, "flat -p double", 1)),
        verdicts.map(|it| it.replacen(' ', " double ", 1))
    );
    assert_eq!(scores(&grade(&lab, "canvas", 1)), ["kim double RE 0", "lee double AC 100"]);
}

#[test]
fn two_problems_in_one_folder_share_a_helper() {
    if !have(&["python3", "gcc"]) {
        return;
    }
    let c = c_main("#include \"util.h\"");
    let fourfold = |source: &str| source.replace("twice(", "2 * twice(");
    let lab = lab_with(&[
        ("class/ana/double.py", USES_UTIL_PY),
        ("class/ana/fourfold.py", &fourfold(USES_UTIL_PY)),
        ("class/ana/util.py", TWICE_PY),
        ("class/bob/double.c", &c),
        ("class/bob/fourfold.c", &fourfold(&c)),
        ("class/bob/util.c", TWICE_C),
        ("class/bob/util.h", PROTOTYPE),
    ]);
    lab.problem("fourfold", "[[test]]\ninput = 21\noutput = 84");
    let report = grade(&lab, "class", 0);
    let all =
        ["ana double AC 100", "ana fourfold AC 100", "bob double AC 100", "bob fourfold AC 100"];
    assert_eq!(scores(&report), all);
    assert_eq!(unplaced(&report), [""; 0]);
    let report = grade(&lab, "class -p double", 0);
    assert_eq!(scores(&report), [all[0], all[2]]);
    assert_eq!(unplaced(&report), ["class/ana/fourfold.py", "class/bob/fourfold.c"]);
    for arguments in ["ana -p double", "ana -p fourfold", "bob -p double", "bob -p fourfold"] {
        lab.judge(&format!("run class/{arguments}")).exits(0);
    }
}

#[test]
fn a_program_of_any_name_and_its_package_are_one_submission() {
    if !have(&["python3"]) {
        return;
    }
    let main = USES_UTIL_PY.replace("util", "pkg.util");
    let lab = lab_with(&[("class/ana/solve.py", &main), ("class/ana/pkg/util.py", TWICE_PY)]);
    let report = grade(&lab, "class -p double", 0);
    assert_eq!(scores(&report), ["ana double AC 100"]);
    assert_eq!(unplaced(&report), [""; 0]);
    lab.judge("run class/ana -p double").exits(0);
}

#[test]
fn a_single_file_is_judged_alone() {
    if !have(&["python3", "gcc"]) {
        return;
    }
    let lab = lab_with(&[("ana/util.h", TWICE_C), ("ana/util.py", TWICE_PY)]);
    assert_verdict(&lab.report("ana/double.c", c_main("#include \"util.h\""), ""), "CE");
    assert_verdict(&lab.report("ana/double.py", USES_UTIL_PY, ""), "RE");
}

#[test]
fn a_problems_own_submission_gets_the_headers_beside_it_in_every_command() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = double_package();
    lab.write("kattis/double/submissions/accepted/a.c", c_main("#include \"util.h\""));
    lab.write("kattis/double/submissions/accepted/util.h", TWICE_C);
    import_double(&lab);
    for (problem, folder) in [(IMPORTED, "problems/double"), (IN_PLACE, IN_PLACE)] {
        let report = lab.judge(&format!("verify {problem} --format json")).exits(0).json();
        let trials = list(&report["problems"][0]["programs"]);
        assert_verdict(trials.iter().find(|it| it["name"] == "accepted/a.c").unwrap(), "AC");
        for command in ["run", "grade"] {
            lab.judge(&format!("{command} {folder}/submissions/accepted/a.c -p {problem}"))
                .exits(0);
        }
    }
    lab.judge("stress problems/double/submissions/accepted/a.c --runs 2").exits(0);
}

#[test]
fn uploads_that_a_shell_lists_one_by_one_are_still_one_program() {
    if have(&["python3"]) {
        let uploads = [("kim_13_505_double.py", USES_UTIL_PY), ("kim_13_506_util.py", TWICE_PY)];
        let report = grade(&lab_with(&uploads), "kim_13_505_double.py kim_13_506_util.py", 0);
        assert_eq!(scores(&report), ["kim double AC 100"]);
    }
}

#[test]
fn a_number_that_the_program_itself_uses_is_no_copy_number() {
    if have(&["node"]) {
        let main = "console.log(require('./part-1')(+require('fs').readFileSync(0, 'utf8')))";
        let part = "module.exports = n => 2 * n";
        assert_accepted("kim", &[("kim_13_505_double.js", main), ("kim_13_506_part-1.js", part)]);
    }
}

#[test]
fn naming_a_file_of_the_problem_does_not_bring_it() {
    let lab = Lab::new();
    lab.write("sum/problem.toml", "title = 'x'\n[[validator]]\ninput = ''\noutput_file = 'v.out'");
    lab.write("sum/v.out", "3");
    lab.write("sum/sum.sh", "cat \"${0%/*}/v.out\"");
    assert_eq!(scores(&grade(&lab, "sum --problem sum/", 1)), ["work sum RE 0"]);
}

#[test]
fn a_binary_of_an_authors_crate_is_built_by_cargo() {
    if have(&["cargo"]) {
        let read = "std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap()";
        let lab = lab_with(&[
            (
                "class/ana/Cargo.toml",
                "[package]\nname = 'mine'\nedition = '2021'\n[[bin]]\nname = 'double'\npath = 'double/main.rs'",
            ),
            ("class/ana/src/lib.rs", "pub mod util;"),
            ("class/ana/src/util.rs", "pub fn twice(n: i64) -> i64 { 2 * n }"),
            (
                "class/ana/double/main.rs",
                &format!(
                    "use mine::util;\nfn main() {{ println!(\"{{}}\", util::twice({read})); }}"
                ),
            ),
        ]);
        assert_eq!(scores(&lab.judge("grade class --format json").json()), ["ana double AC 100"]);
    }
}
