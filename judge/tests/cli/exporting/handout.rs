//! `judge export --to handout`

use std::os::unix::fs::symlink;

use serde_json::json;

use crate::importing::package::{MODERN, listing, package};
use crate::support::{Lab, SUM_SH, have};

const CHECKER: &str = "read got; read want < $2; [ \"$got\" = \"$want\" ] && exit 42; exit 43\n";
const SUM: &str = r#"
aliases = ["hw1"]
tags = ["zz-tag"]
reference = "zz-reference.sh"
limits.time = "7s"
compare = { mode = "checker", checker = "check.sh" }
[input]
description = "a, b: int -1000000..=1000000"
validator = "zz-validate.sh"
generator = "zz-generate.sh"
[[group]]
name = "positive"
points = 40
require = "a > 0"
[[test]]
name = "small"
input_file = "data/small.in"
output = "3"
generated_by = "zz-make.sh zz-argument"
[[validator]]
name = "zz-inline"
input = "700001 300002"
output = "1000003"
[[validator]]
name = "zz-stored"
input_file = "data/zz-big.in"
output_file = "data/zz-big.out"
compare = { mode = "checker", checker = "zz-check.sh" }
"#;
/// Every secret's name and content has one of these.
const MARKS: [&str; 5] = ["zz-", "700001", "1000003", "812345", "812346"];

/// The problem `sum`, with a secret of every kind.
fn course() -> Lab {
    let lab = Lab::new();
    lab.problem("sum", SUM);
    let programs = "zz-reference.sh zz-validate.sh zz-generate.sh zz-make.sh zz-check.sh \
        submissions/accepted/zz-right.sh submissions/wrong_answer/zz-wrong.sh zz-notes.md zz-unlinked.png";
    for name in programs.split_whitespace() {
        lab.write(&format!("problems/sum/{name}"), format!("# {name}\n{SUM_SH}"));
    }
    for (name, content) in [
        ("check.sh", CHECKER),
        ("zz-unused.h", "// zz-header"),
        ("data/small.in", "1 2\n"),
        ("data/zz-big.in", "812345 1\n"),
        ("data/zz-big.out", "812346\n"),
        (
            "statement.md",
            "# Sum\n\nAdd. ![](art/a%20map.png) <img src='b.svg'> [web](https://example.org)\n",
        ),
        ("art/a map.png", "a map"),
        ("b.svg", "<svg/>"),
    ] {
        lab.write(&format!("problems/sum/{name}"), content);
    }
    lab
}

fn files(lab: &Lab, folder: &str) -> Vec<String> {
    let files = listing(lab, folder).into_iter().filter(|path| !path.is_dir());
    files.map(|path| path.strip_prefix(lab.path(folder)).unwrap().display().to_string()).collect()
}

#[track_caller]
fn assert_holds_none(lab: &Lab, folder: &str, marks: &[&str]) {
    for name in files(lab, folder) {
        let bytes = std::fs::read(lab.path(folder).join(&name)).unwrap();
        let all = format!("{name}\n{}", String::from_utf8_lossy(&bytes));
        assert_eq!(marks.iter().find(|mark| all.contains(**mark)), None, "in {all}");
    }
}

#[track_caller]
fn assert_refused(lab: &Lab, problem: &str, why: &str) {
    let ran = lab.judge(&format!("export {problem} --to handout out")).exits(2);
    assert!(ran.stderr.split_whitespace().collect::<Vec<_>>().join(" ").contains(why), "{ran:?}");
    assert_eq!(files(lab, "out"), [""; 0]);
}

#[test]
fn a_handout_judges_the_tests_and_holds_no_byte_of_a_secret() {
    let lab = course();
    let report = lab.judge("export sum --to handout out --format json").exits(0).json();
    assert_eq!(
        json!([report["problems"], report["folder"], report["notes"]]),
        json!([["sum"], "out", ["sum: its checker is included, so solvers can read `check.sh`"]])
    );
    assert_eq!(
        files(&lab, "out").join("|"),
        ".handout|sum/art/a map.png|sum/b.svg|sum/check.sh|sum/problem.toml|sum/statement.md"
    );
    assert_holds_none(&lab, "out", &MARKS);
    assert!(lab.read("out/sum/problem.toml").contains("hw1"));

    std::fs::remove_dir_all(lab.path("problems")).unwrap();
    lab.judge("list --set out").exits(0).says("sum");
    lab.judge("show sum --set out")
        .exits(0)
        .says("Add.")
        .says("positive  40")
        .says("a > 0")
        .says("1 2");
    lab.judge("stub sum --set out --lang python").exits(0).says("a, b");
    let run = lab.report("sum.sh", SUM_SH, "--set out");
    assert_eq!(json!([run["verdict"], run["total"], run["time_limit_ms"]]), json!(["AC", 1, 7e3]));
    assert_eq!(lab.report("sum.sh", "echo 4", "--set out")["verdict"], "WA");
}

#[test]
fn a_needed_file_that_is_also_a_secret_is_refused() {
    let with = |name: &str, content: &str| {
        let lab = course();
        lab.write(&format!("problems/sum/{name}"), content);
        lab
    };
    let changed = |old: &str, new: &str| {
        let lab = course();
        lab.problem("sum", &SUM.replacen(old, new, 1));
        lab
    };
    let linked = |name: &str, target: &str| {
        let (lab, name) = (course(), format!("problems/sum/{name}"));
        std::fs::remove_file(lab.path(&name)).unwrap();
        symlink(target, lab.path(&name)).unwrap();
        lab
    };
    let python_checker = |source: &str| {
        let (lab, problem) =
            (with("check.py", source), SUM.replacen("\"check.sh", "\"check.py", 1));
        lab.write("problems/sum/solve.py", "def f(): pass");
        lab.problem("sum", &problem.replacen("zz-reference.sh", "solve.py", 1));
        lab
    };
    let in_folder = changed("\"check.sh", "\"check");
    in_folder.write("problems/sum/check/run", CHECKER);
    in_folder.write("problems/sum/check/copy.sh", in_folder.read("problems/sum/zz-reference.sh"));
    let stored = "which is the input of the validator `zz-stored`";
    for (lab, why) in [
        (with("statement.md", "[data](data/zz-big.in)"), stored),
        (with("statement.md", "<a href=problem.toml>all</a>"), "the problem's own file"),
        (with("b.svg", "700001 300002\n"), "the input of the validator `zz-inline`"),
        (with("check.sh", ". ./zz-reference.sh"), "imports the solution zz-reference.sh"),
        (python_checker("import solve  # for n < 10"), "imports the solution solve.py"),
        (python_checker("import sys, \\\n    solve"), "imports the solution solve.py"),
        (python_checker("print('#'); from solve import f"), "imports the solution solve.py"),
        (changed("data/small.in", "data/zz-big.in"), stored),
        (changed("\"check.sh", "\"zz-validate.sh"), "the input validator zz-validate.sh"),
        (linked("data/small.in", "zz-big.in"), stored),
        (linked("b.svg", "zz-make.sh"), "links b.svg, which is the generator zz-make.sh"),
        (linked("statement.md", "problem.toml"), "the problem's own file"),
        (in_folder, "needs check/copy.sh, which is the solution zz-reference.sh"),
    ] {
        assert_refused(&lab, "sum", why);
    }

    let lab = with("statement.md", "[notes](zz-notes.md) ![](../../up.png) ![](gone.png)");
    lab.write("up.png", "");
    let ran = lab.judge("export sum --to handout out --format json").exits(0);
    ran.says("not a picture").says("outside the problem's folder").says("no such file");
    assert_eq!(files(&lab, "out").len(), 4);
}

#[test]
fn a_copy_of_a_secret_is_refused_however_it_was_saved() {
    let lab = course();
    lab.problem("sum", &SUM.replacen("\"check.sh", "\"check", 1));
    lab.write("problems/sum/check/run", CHECKER);
    let reference = lab.read("problems/sum/zz-reference.sh");
    let marked = format!("\u{feff}{}", reference.replace('\n', "\r\n"));
    for copy in [
        reference.replace('\n', "\r\n").into_bytes(),
        reference.replace('\n', " \n\n\t").into_bytes(),
        reference.trim_end().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into_bytes(),
    ] {
        lab.write("problems/sum/check/copy.sh", copy);
        assert_refused(&lab, "sum", "check/copy.sh, which is the solution zz-reference.sh");
    }
    lab.write("problems/sum/check/copy.sh", "812345 1\r\n");
    assert_refused(&lab, "sum", "which is the input of the validator `zz-stored`");
}

#[test]
fn a_checker_brings_the_headers_that_it_includes_unless_a_solution_has_them() {
    if !have(&["cc"]) {
        return;
    }
    let lab = course();
    let settings =
        SUM.replace("\"check.sh", "\"check.c").replace("zz-validate.sh", "zz-validate.c");
    lab.problem("sum", &settings.replace("zz-reference.sh", "zz-reference.c"));
    let write = |name: &str, source: &str| lab.write(&format!("problems/sum/{name}"), source);
    write("check.c", "#include \"lib.h\"\nint main(void) { return YES; }");
    write("zz-validate.c", "#include \"lib.h\"\nint main(void) { return 42; }");
    write("lib.h", "#include \"codes.h\"");
    write("codes.h", "#define YES 42");
    write("zz-reference.c", "#include \"codes.h\"\nint main(void) {}");
    assert_refused(&lab, "sum", "needs codes.h, which is a part of the solution zz-reference.c");

    write("zz-reference.c", "#include \"zz-unused.h\"\nint main(void) {}");
    lab.judge("export sum --to handout out").exits(0).says("`check.c`, `codes.h`, `lib.h`");
    assert_holds_none(&lab, "out", &MARKS);
    assert_eq!(lab.report("sum.sh", "echo 0", "--set out")["verdict"], "AC");

    write("check.c", "#include \"elsewhere/lib.h\"");
    lab.judge("export sum --to handout out").exits(2).complains("cannot be handed out");
    assert!(lab.read("out/sum/check.c").contains("YES"));
}

#[test]
fn exporting_again_replaces_what_the_judge_wrote_and_nothing_else() {
    let lab = course();
    lab.problem("other", "[[test]]\ninput = 1\noutput = 1");
    lab.write("out/.git/HEAD", "mine");
    lab.judge("export sum other --to handout out").exits(0).says("exported sum, other to out");
    lab.write("out/sum/hints.txt", "mine");
    lab.write("problems/sum/statement.md", "Anew.\n");
    lab.judge("export sum --to handout out").exits(0).says("other was not named this time");
    assert_eq!(
        files(&lab, "out").join(" "),
        ".git/HEAD .handout sum/check.sh sum/hints.txt sum/problem.toml sum/statement.md"
    );
    assert!(!lab.path("out/other").exists() && !lab.path("out/sum/art").exists());
    assert!(lab.read("out/sum/statement.md").starts_with("Anew.\n\n## Points"));

    symlink("../problems/other", lab.path("out/other")).unwrap();
    lab.judge("export sum other --to handout out").exits(2).complains("out/other is in the way");
    lab.write("out/sum/statement.md", "mine");
    lab.write("notes/mine.txt", "mine");
    let before = files(&lab, "");
    for (arguments, why) in [
        ("sum --to handout out", "out/sum/statement.md was changed"),
        ("sum --to handout notes", "notes is not a handout"),
        ("sum --to handout problems", "overlaps"),
        ("sum --to handout problems/sum/public", "overlaps"),
        ("out/sum --to handout out", "overlaps"),
        ("sum out/sum --to handout new", "two of the problems are called sum"),
        ("sum other --to handout", "no folder"),
        ("sum --to kattis", "no folder"),
        ("sum other --to kattis new", "one problem"),
    ] {
        lab.judge(&format!("export {arguments}")).exits(2).complains(why);
    }
    assert_eq!((files(&lab, ""), lab.read("out/sum/statement.md")), (before, "mine".into()));
}

#[test]
fn a_record_cannot_name_a_file_outside_the_handout() {
    let lab = course();
    lab.judge("export sum --to handout out").exits(0);
    lab.write("mine.sh", CHECKER);
    let record = lab.read("out/.handout");
    lab.write("out/.handout", record.replace("sum/check.sh", "../mine.sh"));
    lab.judge("export sum --to handout out").exits(0);
    assert_eq!([lab.read("mine.sh"), lab.read("out/.handout")], [CHECKER, &record]);
}

#[test]
fn the_bundled_set_and_a_package_in_place_can_be_handed_out() {
    let lab = package(&format!("{MODERN}name: Sum"));
    lab.write("sum/statement/problem.en.md", "Add. ![](map.png)");
    lab.write("sum/statement/map.png", "a map");
    lab.write("sum/output_validator/check.sh", CHECKER);
    lab.write("sum/input_validators/zz-validate.sh", "exit 42 # zz-");
    for side in ["in", "ans"] {
        symlink(format!("../sample/1.{side}"), lab.path(&format!("sum/data/secret/1.{side}")))
            .unwrap();
    }
    lab.judge("export ./sum knight lost-child --to handout week/problems").exits(0);
    assert_holds_none(&lab, "week/problems/sum", &MARKS);
    assert_holds_none(
        &lab,
        "week",
        &["[[validator]]", "submissions", "validate.py", "generated_by"],
    );
    assert_eq!(lab.read("week/problems/sum/map.png"), "a map");
    let run = lab.report("sum.sh", SUM_SH, "--set week");
    assert_eq!(json!([run["verdict"], run["total"]]), json!(["AC", 1]));
    let shown = lab.judge("show knight --set week --format json").exits(0).json();
    let original = lab.judge("show knight --format json").exits(0).json();
    assert_eq!(json!([shown["validators"], shown["cases"]]), json!([0, original["cases"]]));

    symlink("../secret/big.in", lab.path("sum/data/sample/2.in")).unwrap();
    lab.write("sum/data/sample/2.ans", "1\n");
    assert_refused(&lab, "./sum", "which is the input of the validator");
}

#[test]
fn an_interactor_is_handed_out_with_a_warning() {
    let lab = Lab::new();
    lab.problem("echo", "interactive.interactor = 'talk.sh'\n[[test]]\ninput = 5");
    lab.write("problems/echo/talk.sh", "cat $1; read got; [ $got = 5 ] && exit 42; exit 43");
    lab.judge("export echo --to handout out").exits(0).says("its interactor is included");
    lab.judge("show echo --set out").exits(0);
    assert_eq!(lab.report("echo.sh", "read n; echo $n", "--set out")["verdict"], "AC");
}
