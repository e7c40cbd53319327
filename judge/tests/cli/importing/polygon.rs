//! Polygon's packages. Their programs are shell scripts that follow testlib's protocol.

use super::package::{both_ways, listing, verdicts, write_zip};
use crate::support::{Lab, SUM_SH, have, was_confined};

const CHECKER: &str = "[ \"$(cat \"$2\")\" = \"$(cat \"$3\")\" ] || exit 1\n";
const DESCRIPTOR: &str = r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="3" short-name="sum">
  <names><name language="russian" value="Сумма"/><name language="english" value="A &amp; B"/></names>
  <statements><statement language="english" path="statements/english/problem.tex" type="application/x-tex"/></statements>
  <judging input-file="" output-file="" run-count="1">
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>3</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true"/>
        <test cmd="gen 10 20" method="generated"/>
        <test cmd="gen 700001 300002" method="generated"/>
      </tests>
    </testset>
  </judging>
  <files>
    <resources></resources>
    <executables><executable><source path="files/gen.sh"/></executable></executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.sh"/></checker>
    <validators><validator><source path="files/val.sh"/></validator></validators>
    <solutions><solution tag="main"><source path="solutions/main.sh"/></solution></solutions>
  </assets>
  <properties><property name="tests-wellformed" value="true"/></properties>
</problem>
"#;
const FILES: [(&str, &str); 7] = [
    ("problem.xml", DESCRIPTOR),
    ("tests/01", "1 2\r\n"),
    ("files/gen.sh", "echo \"$1 $2\"\n"),
    ("files/check.sh", CHECKER),
    ("files/val.sh", "grep -qxE '[0-9]+ [0-9]+' || { echo 'FAIL not two numbers' >&2; exit 3; }\n"),
    ("solutions/main.sh", SUM_SH),
    (
        "statements/english/problem.tex",
        "\\begin{problem}{A \\& B}{standard input}{standard output}{1 second}{128 megabytes}\n\
         Add $a$ and $b$.\n\\InputFile\nTwo numbers.\n\\end{problem}\n",
    ),
];

/// The standard package `sum/`, with these texts of `problem.xml` replaced.
fn package(changes: &[(&str, &str)]) -> Lab {
    let lab = Lab::new();
    FILES.iter().for_each(|(name, text)| _ = lab.write(&format!("sum/{name}"), text));
    let change = |xml: String, &(old, new): &(&str, &str)| {
        assert!(xml.contains(old), "{old}");
        xml.replacen(old, new, 1)
    };
    lab.write("sum/problem.xml", changes.iter().fold(DESCRIPTOR.into(), change));
    lab
}

/// The package with these attributes on its three tests, and these groups.
fn with_points(tests: [&str; 3], groups: &str) -> Lab {
    let attributes = tests.map(|attributes| format!("<test {attributes} "));
    package(&[
        ("<test method", &format!("{}method", attributes[0])),
        ("<test cmd", &format!("{}cmd", attributes[1])),
        ("<test cmd", &format!("{}cmd", attributes[2])),
        ("</tests>", &format!("</tests><groups>{groups}</groups>")),
    ])
}

/// What a program gets that fails the tests whose first number is among `failed`.
#[track_caller]
fn points(lab: &Lab, failed: &str) -> f64 {
    let _ = std::fs::remove_dir_all(lab.path("set"));
    lab.judge("import sum --into set").exits(0);
    let source = format!("read a b; case $a in {failed}) exit; esac; echo $((a + b))");
    let [in_place, imported] = ["./sum", "set/sum"]
        .map(|problem| lab.report("some.sh", &source, &format!("-p {problem}"))["points"].as_f64());
    assert_eq!(in_place, imported);
    in_place.unwrap()
}

#[test]
fn a_standard_package_gets_its_tests_made_and_is_left_as_it_is() {
    let lab = package(&[]);
    let before = listing(&lab, "sum");
    assert_eq!(both_ways(&lab, SUM_SH), "AC AC AC");
    assert_eq!(both_ways(&lab, "echo 30"), "WA AC WA");
    assert_eq!(listing(&lab, "sum"), before);
    for problem in ["./sum", "set/sum"] {
        let shown = lab.judge(&format!("show {problem}")).exits(0).says("A & B").says("1.5 s");
        shown.says("128 MiB").says("Add a and b.").says("1 2").never_says("700001");
        lab.judge(&format!("verify {problem}")).exits(0).says("every input is valid");
    }
    assert!(lab.read("set/sum/problem.toml").contains("generated_by = \"files/gen.sh 10 20\""));
    lab.write("sum/mine.sh", SUM_SH);
    lab.judge("run sum/mine.sh").exits(0).says("3/3");
}

#[test]
fn a_zip_is_read_as_its_folder_is() {
    let lab = Lab::new();
    write_zip(&lab, "sum-3$linux.zip", &FILES);
    assert_eq!(verdicts(&lab, "sum-3$linux.zip", "echo 30"), "WA AC WA");
    lab.judge("import 'sum-3$linux.zip'").exits(0).says("problems/sum: 1 test, 2 validators");
}

#[test]
fn tests_are_made_once_and_again_when_what_makes_them_changes() {
    let lab = package(&[]);
    lab.write("sum/files/gen.sh", "echo \"$1 $(date +%s%N | cut -c 11-17)\"");
    let inputs = |set: &str| {
        lab.judge(&format!("import sum --into {set}")).exits(0);
        lab.read(&format!("{set}/sum/problem.toml"))
    };
    assert_eq!(inputs("first"), inputs("second"));
    lab.write("sum/files/gen.sh", "echo 5 5");
    assert_eq!(both_ways(&lab, "echo 10"), "WA AC AC");
    lab.write("sum/tests/01", "4 6\n");
    assert_eq!(both_ways(&lab, "echo 10"), "AC AC AC");
    lab.write("sum/solutions/main.sh", "echo 0");
    assert_eq!(both_ways(&lab, "echo 10"), "WA WA WA");
}

#[test]
fn a_full_package_runs_no_generator_and_no_solution() {
    let lab = package(&[]);
    for (name, text) in
        [("01.a", "3"), ("02", "2 2"), ("02.a", "4\r\n"), ("03", "0 0"), ("03.a", "0")]
    {
        lab.write(&format!("sum/tests/{name}"), text);
    }
    for program in ["files/gen.sh", "solutions/main.sh"] {
        lab.write(&format!("sum/{program}"), "exit 1");
    }
    assert_eq!(both_ways(&lab, "echo 4"), "WA AC WA");
}

#[test]
fn generated_inputs_lose_their_spare_spaces_only_if_the_package_says_so() {
    let untidy = "printf '\\n %s  %s \\r\\n\\n' \"$1\" \"$2\"";
    let lab = package(&[]);
    lab.write("sum/files/gen.sh", untidy);
    assert_eq!(both_ways(&lab, SUM_SH), "AC AC AC");
    // The command would print another input than the stored one.
    assert!(!lab.read("set/sum/problem.toml").contains("generated_by"));
    let lab = package(&[("value=\"true\"", "value=\"false\"")]);
    lab.write("sum/files/gen.sh", untidy);
    lab.judge("import sum").exits(2).complains("for test 2, the generator gen.sh made an input");
}

#[test]
fn a_command_is_split_as_on_windows() {
    let lab = package(&[("gen 10 20", "gen #'\\ &quot;1 2&quot; $HOME")]);
    let is_split = r##"[ "$1|$2|$3" = "#'"'\|1 2|$HOME' ]"##;
    lab.write("sum/files/gen.sh", format!("{is_split} || [ $1 = 700001 ] || exit 1; echo 1 1"));
    assert_eq!(both_ways(&lab, "echo 2"), "WA AC AC");
    lab.judge("verify set/sum").says("every input is valid").never_says("the command of");
}

#[test]
fn a_generator_may_write_several_tests_but_not_link_to_a_file() {
    let lab = package(&[
        ("cmd=\"gen 10 20\"", "cmd=\"gen 5\" from-file=\"2\""),
        ("cmd=\"gen 700001 300002\"", "cmd=\"gen 5\" from-file=\"3\""),
    ]);
    lab.write("sum/files/gen.sh", "echo $1 2 > 2; echo $1 3 > 03");
    assert_eq!(both_ways(&lab, "echo 8"), "WA WA AC");
    let private = lab.write("private", "4 4\n");
    lab.write("sum/files/gen.sh", format!("echo 1 1 > 2; ln -s '{}' 3; true", private.display()));
    lab.judge("import sum")
        .exits(2)
        .complains("for test 3, the generator gen.sh wrote no file `3`");
}

#[test]
fn a_program_that_fails_stops_the_import_and_is_named() {
    for (file, text, complaint) in [
        ("files/gen.sh", "echo no such size >&2; exit 3", "test 2, the generator gen.sh exited"),
        ("files/gen.sh", "echo x", "rejects it: FAIL not two numbers"),
        ("solutions/main.sh", "exit 4", "the main solution main.sh fails test 1"),
        ("solutions/main.sh", "if", "main solution"),
        ("files/check.sh", "exit 1", "the main solution main.sh fails test 1"),
    ] {
        let lab = package(&[]);
        lab.write(&format!("sum/{file}"), text);
        lab.judge("import sum").exits(2).complains(complaint).complains("full package");
        assert!(!lab.path("problems").exists());
    }
}

#[test]
fn only_a_setter_is_shown_what_a_program_says_of_a_hidden_test() {
    for (file, text) in [
        ("files/gen.sh", "echo 424242 >&2; exit 3"),
        ("files/val.sh", "echo 424242 >&2; exit 3"),
        ("files/check.sh", "grep -qx 3 \"$2\" || { echo 424242 >&2; exit 1; }"),
    ] {
        let lab = package(&[]);
        lab.write(&format!("sum/{file}"), text);
        lab.write("mine.sh", SUM_SH);
        lab.judge("run mine.sh -p ./sum").exits(2).complains("test 2").never_says("424242");
        lab.judge("import sum").exits(2).complains("424242");
    }
}

#[test]
fn neither_a_generator_nor_a_candidate_reads_what_is_not_its_own() {
    let lab = package(&[]);
    let (private, main) = (lab.write("private", "7 7\n"), lab.path("sum/solutions/main.sh"));
    lab.write("sum/files/gen.sh", format!("cat '{}' || echo 1 1", private.display()));
    let report = lab.report("cheat.sh", format!("bash '{}'", main.display()), "-p ./sum");
    if was_confined(&report) {
        assert_eq!(report["verdict"], "RE");
        assert_eq!(both_ways(&lab, "echo 2"), "WA AC AC");
    }
}

#[test]
fn programs_get_the_packages_headers_and_the_resources_that_they_name() {
    if !have(&["g++", "python3"]) {
        return;
    }
    let resources =
        ["pair.h", "offset.py", "offset.txt"].map(|it| format!("<file path=\"files/{it}\"/>"));
    let lab = package(&[
        ("</resources>", &format!("{}</resources>", resources.concat())),
        (
            "files/gen.sh\"/>",
            "files/gen.cpp\"/></executable><executable><source path=\"files/far.py\"/>",
        ),
        ("gen 700001 300002", "far"),
    ]);
    lab.write("sum/files/pair.h", "#include <cstdio>\nconst char *pair = \"2 2\";");
    lab.write("sum/files/gen.cpp", "#include \"pair.h\"\nint main() { puts(pair); }");
    lab.write("sum/files/offset.py", "FIRST = 3");
    lab.write("sum/files/offset.txt", "1");
    lab.write("sum/files/far.py", "import offset\nprint(offset.FIRST, open('offset.txt').read())");
    assert_eq!(both_ways(&lab, "echo 4"), "WA AC AC");
    lab.judge("verify set/sum").exits(0);
}

#[test]
fn named_files_are_used_by_the_main_solution_too() {
    let lab =
        package(&[(r#"input-file="" output-file="""#, r#"input-file="a.in" output-file="a.out""#)]);
    let by_files = "read a b < a.in; echo $((a + b)) > a.out";
    lab.judge("import sum").exits(2).complains("wrote no output file");
    lab.write("sum/solutions/main.sh", by_files);
    assert_eq!(both_ways(&lab, by_files), "AC AC AC");
    assert_eq!(both_ways(&lab, SUM_SH), "WA WA WA");
}

#[test]
fn an_interactors_log_of_the_main_solution_is_the_checkers_answer() {
    let lab = package(&[(
        "<validators>",
        "<interactor><source path=\"files/talk.sh\"/></interactor><validators>",
    )]);
    lab.write("sum/files/talk.sh", "cat \"$1\"; read said || exit 1; echo \"$said\" > \"$2\"");
    lab.write("sum/statements/english/example.01", "asked 1 2\n");
    lab.write("sum/statements/english/example.01.a", "said 3\n");
    assert_eq!(both_ways(&lab, SUM_SH), "AC AC AC");
    assert_eq!(both_ways(&lab, "read line; echo 30"), "WA AC WA");
    lab.judge("show ./sum").says("asked 1 2").says("said 3");
}

#[test]
fn the_statements_own_sample_output_is_shown_and_not_judged_by() {
    let lab = package(&[]);
    lab.write("sum/statements/english/example.01", "1 2\r\n");
    for (output, is_other) in [("3\r\n", false), ("three\n", true)] {
        lab.write("sum/statements/english/example.01.a", output);
        assert_eq!(both_ways(&lab, SUM_SH), "AC AC AC");
        assert_eq!(lab.read("set/sum/problem.toml").contains("shown_output"), is_other);
    }
    lab.judge("show ./sum").says("three");

    let lab = package(&[("<test cmd", "<test sample=\"true\" cmd")]);
    for (name, text) in [("01", "one two"), ("01.a", "three"), ("02", "10 20"), ("02.a", "thirty")]
    {
        lab.write(&format!("sum/statements/english/example.{name}"), text);
    }
    lab.judge("show ./sum").says("thirty").never_says("three").complains("another input");
}

#[test]
fn each_solution_is_held_to_its_tag_and_the_main_one_is_the_reference() {
    let solutions = [
        ("accepted", "another", "read a b; echo $((b + a))"),
        ("wrong-answer", "wrong", "echo 3"),
        ("presentation-error", "untidy", "echo x"),
        ("rejected", "crashing", "exit 1"),
        ("time-limit-exceeded", "slow", "while :; do :; done"),
        ("time-limit-exceeded-or-memory-limit-exceeded", "greedy", "while :; do :; done"),
        ("time-limit-exceeded-or-accepted", "borderline", SUM_SH),
        ("do-not-run", "idle", "exit 1"),
    ];
    let listed = solutions.map(|(tag, name, _)| {
        format!("<solution tag=\"{tag}\"><source path=\"solutions/{name}.sh\"/></solution>")
    });
    let lab = package(&[("</solutions>", &(listed.concat() + "</solutions>")), ("1500", "200")]);
    solutions
        .iter()
        .for_each(|(_, name, text)| _ = lab.write(&format!("sum/solutions/{name}.sh"), text));
    let report = lab.judge("verify ./sum --format json").exits(0).json();
    let programs = report["problems"][0]["programs"].as_array().unwrap();
    assert_eq!(programs.iter().filter(|program| program["as_labelled"] == true).count(), 8);
    lab.judge("import sum").exits(0);
    assert!(
        lab.read("problems/sum/problem.toml")
            .contains("reference = \"submissions/accepted/main.sh\"")
    );
    assert!(lab.path("problems/sum/submissions/do_not_run/idle.sh").exists());
    lab.write("sum/solutions/borderline.sh", "echo 3");
    lab.judge("verify ./sum").exits(1).says("accepted_or_slow/borderline.sh gets WA");
}

#[test]
fn a_complete_group_needs_all_its_tests_and_the_groups_that_it_depends_on() {
    let lab = with_points(
        [r#"group="0""#, r#"group="1" points="30""#, r#"group="2" points="70.0""#],
        r#"<group name="0" points-policy="each-test"/>
           <group name="1" points="30" points-policy="complete-group"/>
           <group name="2" points="70" points-policy="complete-group">
             <dependencies><dependency group="0"/></dependencies>
           </group>"#,
    );
    assert_eq!(["none", "1", "10", "700001"].map(|it| points(&lab, it)), [100.0, 30.0, 70.0, 30.0]);
    let lab = with_points(
        ["", r#"group="all" points="100""#, r#"group="all" points="0""#],
        r#"<group name="all" points-policy="complete-group"/>"#,
    );
    assert_eq!(["1", "700001"].map(|failed| points(&lab, failed)), [100.0, 0.0]);
    lab.judge_with_input("add set/sum", "5 5").exits(0).complains("counts for no points");
}

#[test]
fn tests_that_count_by_themselves_keep_their_own_points() {
    let lab = with_points([r#"points="1""#, r#"points="9""#, r#"points="9""#], "");
    assert_eq!(["none", "1", "10"].map(|failed| points(&lab, failed)), [19.0, 18.0, 10.0]);
    let lab = with_points(
        [r#"group="a" points="1""#, r#"group="a" points="2""#, r#"group="b" points="4""#],
        r#"<group name="a" points-policy="each-test"/>
           <group name="b" points-policy="each-test"><dependencies><dependency group="a"/></dependencies></group>"#,
    );
    assert_eq!(["none", "1", "10"].map(|failed| points(&lab, failed)), [7.0, 2.0, 1.0]);
}

#[test]
fn a_checkers_points_count_for_their_test() {
    let lab = with_points(["points=\"10\""; 3], "");
    let partly = "quitp() { echo \"points $1\" >&2; exit 7; }; cmp -s \"$2\" \"$3\" || quitp 2.5";
    lab.write("sum/files/check.sh", partly);
    assert_eq!(["none", "10"].map(|failed| points(&lab, failed)), [30.0, 22.5]);
}

#[test]
fn an_input_validator_is_told_the_group_and_a_checker_only_if_it_asks() {
    let lab = with_points([r#"group="0""#, r#"group="big""#, r#"group="big""#], "");
    let is_told = "[ \"$*\" = '--testset tests --group big' ]";
    lab.write("sum/files/val.sh", format!("read a b; [ $a = 1 ] || {is_told}"));
    lab.write("sum/files/check.sh", "[ $# = 3 ] || exit 3");
    assert_eq!(both_ways(&lab, "true"), "AC AC AC");
    let checker = format!("getGroup() {{ :; }}; [ -s \"$2\" ] && exit; shift 3; {is_told}");
    lab.write("sum/files/check.sh", checker);
    assert_eq!(both_ways(&lab, "true"), "WA AC AC");
}

#[test]
fn what_would_be_judged_wrongly_is_refused_by_name() {
    let grader = r#"<file path="files/grader.cpp"><assets><asset name="solution"/></assets></file></resources>"#;
    for (old, new, complaint) in [
        ("run-count=\"1\"", "run-count=\"2\"", "more than once"),
        ("</resources>", grader, "grader files/grader.cpp"),
        ("<validators>", "<scorer><source path=\"s.cpp\"/></scorer><validators>", "<scorer>"),
        ("type=\"testlib\"", "type=\"pcms\"", "testlib's protocol"),
        ("<testset name=\"tests\">", "<testset name=\"a\"/><testset name=\"b\">", "no testset"),
    ] {
        let refusal = package(&[(old, new)]).judge("import sum").exits(2).complains(complaint);
        refusal.complains("cannot be judged here").complains("sum/problem.xml:");
    }
    for (points, call, complaint) in [
        ("", "quitp", "no test says how many"),
        ("points=\"5\"", "_pc", "whose scale"),
        ("points=\"5\"", "quitpi", "only a scorer"),
    ] {
        let lab = with_points([points; 3], "");
        lab.write("sum/files/check.sh", format!("# {call}()\ntrue"));
        lab.judge("show ./sum").exits(0);
        lab.write("sum/files/check.sh", format!("{call}() {{ :; }}"));
        lab.judge("show ./sum").exits(2).complains(complaint);
    }
    let lab = with_points(["group=\"a\" points=\"5\""; 3], r#"<group name="a" points="20"/>"#);
    lab.judge("show ./sum").exits(2).complains("has 20 points, and its tests 15");
    let lab = with_points(["points=\"5\""; 3], r#"<group name="a" points="20"/>"#);
    lab.judge("show ./sum").exits(2).complains("but no test");
    let whole = r#"<group name="a" points-policy="complete-group"/>"#;
    let lab = with_points(["group=\"a\" points=\"5\""; 3], whole);
    lab.write("sum/files/check.sh", "quitp() { :; }");
    lab.judge("show ./sum").exits(2).complains("for one test or for its whole group");
}

#[test]
fn a_mistake_in_the_xml_is_shown_at_its_place() {
    for (old, new, complaint) in [
        ("1500", "1.5s", "`1.5s` is no number"),
        ("<test-count>3", "<test-count>4", "counts 4 tests, and lists 3"),
        ("<test-count>3", "<test-count>99999999999", "is no number"),
        ("tests/%02d<", "tests/%s<", "no pattern"),
        ("gen 10", "other 10", "the generator `other`"),
        ("cmd=\"gen 10 20\"", "", "tests/02 is missing"),
        ("tag=\"main\"", "tag=\"accepted\"", "no solution has the tag `main`"),
        ("files/check.sh", "files/lost.sh", "lost.sh"),
        ("</judging>", "", "cannot be read"),
    ] {
        let lab = package(&[(old, new)]);
        lab.judge("import sum").exits(2).complains(complaint).complains("sum/problem.xml:");
    }
}

#[test]
fn the_xml_reaches_no_file_outside_and_stays_within_limits() {
    let deep = format!("{}{}<names>", "<a>".repeat(100_000), "</a>".repeat(100_000));
    let large = format!("<!--{}--><names>", " ".repeat(5 << 20));
    let wide = format!("<names {}>", String::from_iter((0..60_000).map(|n| format!("a{n}='' "))));
    let entity = "<!DOCTYPE problem [<!ENTITY x SYSTEM \"../private\">]><problem ";
    for (old, new, complaint) in [
        ("files/check.sh", "../private", "no plain path"),
        ("files/check.sh", "/etc/passwd", "no plain path"),
        ("tests/%02d<", "../%d<", "no plain path"),
        ("statements/english/problem.tex", "../private", "no plain path"),
        ("files/check.sh", "link", "links out"),
        ("<problem ", entity, "DTD"),
        ("<names>", &deep, "nested more than"),
        ("<names>", &wide, "over 200 attributes"),
        ("<names>", &large, "larger than the limit"),
    ] {
        let lab = package(&[(old, new)]);
        std::os::unix::fs::symlink(lab.write("private", "my secret"), lab.path("sum/link"))
            .unwrap();
        lab.judge("import sum").exits(2).complains(complaint).never_says("my secret");
    }
}
