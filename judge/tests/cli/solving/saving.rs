//! `judge run --save`, and the hint that leads to `--ignore-case`.

use std::fs;

use crate::support::{Lab, SUM_CASES, SUM_SH, assert_verdict, have};

const FILE: &str = "problems/sum/problem.toml";
const ANY_ANSWER: &str = "exit 42\n";

#[test]
fn each_flag_is_remembered_and_comments_stay() {
    let cases = "[[test]] # The first\ninput = ''\noutput = 'Yes 0.5'\n";
    for compare in [
        "",
        "# How\n[compare]\nmode = 'tokens' # For now\n",
        "compare = { mode = 'exact' } # How\n",
        "# How\ncompare.mode = 'tokens'\ncompare.exact_spacing = true\n",
    ] {
        let lab = Lab::new();
        let before = format!("\u{feff}title = 'Sum'\n{compare}{cases}").replace('\n', "\r\n");
        lab.write(FILE, &before);
        assert_verdict(&lab.report("sum.sh", "echo YES 0.501", "--tolerance 0.01 --save"), "WA");
        lab.judge("run sum.sh --ignore-case --save")
            .exits(0)
            .complains("saved --ignore-case in sum");
        lab.judge("run sum.sh").exits(0);
        assert_verdict(&lab.report("sum.sh", "echo YES 0.52", ""), "WA");
        let after = lab.read(FILE);
        assert_eq!(after.matches('#').count(), before.matches('#').count(), "{after}");
        assert!(
            after.find("compare") < after.find("[[test]]") && after.ends_with("\r\n"),
            "{after}"
        );
    }
}

#[test]
fn a_checker_is_copied_in_and_never_over_another_file() {
    let lab = Lab::with_sum("");
    lab.write("sum.sh", "echo 0");
    lab.write("my check.sh", ANY_ANSWER);
    for _ in 0..2 {
        lab.judge("run sum.sh --checker 'my check.sh' --save")
            .exits(0)
            .complains("problems/sum/my check.sh");
    }
    lab.write("my check.sh", "exit 43");
    lab.judge("run sum.sh").exits(0);
    lab.judge("run sum.sh --checker 'my check.sh' --save")
        .exits(1)
        .complains("checker-2/my check.sh")
        .says("rerun: judge run sum.sh --case");
    assert_eq!(lab.read("problems/sum/my check.sh"), ANY_ANSWER);
    lab.judge("run sum.sh").exits(1);

    lab.judge("run sum.sh --checker 'problems/sum/my check.sh' --save").exits(0).never_says("copy");
    lab.write("folder/main.sh", ". \"${0%/*}/lib/any.bash\"");
    lab.write("folder/lib/any.bash", ANY_ANSWER);
    lab.judge("run sum.sh --checker folder --save").exits(0);
    fs::remove_dir_all(lab.path("folder")).unwrap();
    lab.judge("run sum.sh").exits(0);
}

#[test]
fn a_checker_brings_its_headers_and_its_protocol() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write("sum.sh", "echo 0");
    lab.write("tools/check.c", "#include \"testlib.h\"\nint main() { return OK; }");
    lab.write("tools/testlib.h", "#include \"codes.h\"");
    lab.write("tools/codes.h", "#define OK 0");
    lab.write("tools/debug.h", "");
    lab.judge("run sum.sh --checker tools/check.c --save").exits(0);
    fs::remove_dir_all(lab.path("tools")).unwrap();
    lab.judge("run sum.sh").exits(0);
    assert!(!lab.path("problems/sum/debug.h").exists());
}

#[test]
fn what_cannot_be_saved_changes_nothing() {
    let lab = Lab::new();
    lab.problem("sum", &format!("{SUM_CASES}compare.mode = 'exact'"));
    lab.write("sum.sh", SUM_SH);
    lab.write("check.sh", ANY_ANSWER);
    lab.write("broken.sh", "if then");
    lab.write("pairs/1.in", "1 2");
    lab.write("pairs/1.out", "3");
    let before = lab.read(FILE);
    for (flags, error) in [
        ("", "nothing to save"),
        ("--checker check.sh", "1 case with a `compare`"),
        ("--checker broken.sh", "does not compile"),
        ("--ignore-case -p pairs/", "another tool's format"),
    ] {
        lab.judge(&format!("run sum.sh --save {flags}")).exits(2).complains(error);
    }
    assert_eq!(lab.read(FILE), before);
    assert_eq!(lab.path("problems/sum").read_dir().unwrap().count(), 1);
    fs::remove_dir_all(lab.path("problems")).unwrap();
    lab.judge("run sum.sh -p knight --ignore-case --save").exits(2).complains("read-only");
}

#[test]
fn a_checker_or_a_functions_rules_are_not_erased_for_a_comparison_of_words() {
    let function = "function.signature = 'f() -> int[]'\ncompare.unordered = 'outer'\n\
        [[test]]\ninput = ''\noutput = '[1]'";
    let checked = format!("compare = {{ mode = 'checker', checker = 'check.sh' }}\n{SUM_CASES}");
    for body in [function, &checked] {
        let lab = Lab::new();
        lab.problem("sum", body);
        lab.write("problems/sum/check.sh", ANY_ANSWER);
        lab.write("sum.sh", SUM_SH);
        let before = lab.read(FILE);
        lab.judge("run sum.sh --ignore-case --save").exits(2).complains("which --save would erase");
        assert_eq!(lab.read(FILE), before);
    }
}

#[test]
fn ignore_case_is_named_just_where_it_would_pass() {
    let lab = Lab::new();
    let many = |word: &str| format!("{word} ").repeat(9000);
    for (mode, expected, printed, would_pass) in [
        ("lines", "Yes", "YES", true),
        ("tokens", "Yes 1", "YES   1", true),
        ("exact", "Yes", "YES", true),
        ("float", "Yes 0.5", "YES 0.5000001", true),
        ("tokens", &many("Yes"), &many("YES"), true),
        ("tokens", &(many("Yes") + "1"), &(many("YES") + "2"), false),
        ("tokens", "Yes 1", "YES1", false),
        ("float", "Yes 0.5", "YES 0.6", false),
        ("lines", "Yes", "NO", false),
    ] {
        lab.problem(
            "sum",
            &format!("compare.mode = '{mode}'\n[[test]]\ninput = ''\noutput = '{expected}'"),
        );
        lab.write("sum.sh", format!("echo '{printed}'"));
        let report = lab.judge("run sum.sh").exits(1).stdout;
        assert_eq!(report.contains("--ignore-case"), would_pass, "{report}");
        lab.judge("run sum.sh --ignore-case").exits(i32::from(!would_pass));
    }
    if have(&["python3"]) {
        let case = "[[test]]\ninput = '1'\noutput = '\"Yes\"'";
        lab.problem("sum", &format!("function.signature = 'ask(n: int) -> string'\n{case}"));
        lab.write("class/ana/sum.py", "def ask(n): return 'YES'");
        lab.judge("run class/ana/sum.py").exits(1).says("--ignore-case");
        lab.judge("grade class --format json").says("letter case counts").never_says("--ignore");
        lab.judge("run class/ana/sum.py --ignore-case --save").exits(0);
    }
}
