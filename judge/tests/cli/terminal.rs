//! What `judge run` shows, and its flags.

use crate::support::{JUDGE, Lab, Ran, SUM_CASES, SUM_SH, assert_verdict, have};

const WRONG_ON_LARGE: &str = "read a b; echo \"secret $a\" >&2; echo $(((a + b) % 1000))";

/// The text with every measurement replaced by `#`.
fn unmeasured(text: &str) -> String {
    let words: Vec<_> = text.split(' ').filter(|word| !word.is_empty()).collect();
    let is_unit =
        |word: &str| ["ms", "s", "MiB", "KiB"].contains(&word.lines().next().unwrap_or_default());
    let shown = words.iter().enumerate().map(|(index, &word)| {
        if words.get(index + 1).is_some_and(|next| is_unit(next)) { "#" } else { word }
    });
    shown.collect::<Vec<_>>().join(" ")
}

/// Runs the judge on a terminal of 80 by 24.
fn on_terminal(lab: &Lab, line: &str) -> Option<String> {
    let script = "import fcntl, os, pty, struct, sys, termios
pid, terminal = pty.fork()
if pid == 0:
    fcntl.ioctl(1, termios.TIOCSWINSZ, struct.pack('4H', 24, 80, 0, 0))
    os.execvp('sh', ['sh', '-c'] + sys.argv[1:])
try:
    while data := os.read(terminal, 9999): sys.stdout.buffer.write(data)
except OSError: pass";
    have(&["python3"]).then(|| {
        Ran::from(
            lab.program("python3")
                .args(["-c", script, line, JUDGE])
                .env("TERM", "xterm")
                .output()
                .unwrap(),
        )
        .stdout
    })
}

#[test]
fn a_pass_is_two_lines_and_verbose_lists_every_case() {
    let lab = Lab::new();
    lab.problem("sum", &format!("{SUM_CASES}[[validator]]\ninput = '0 0'\noutput = 0"));
    lab.write("sum.sh", SUM_SH);
    let ran = lab.judge("run sum.sh").exits(0);
    assert_eq!((ran.stdout.lines().count(), ran.stderr.as_str()), (2, ""));
    ran.says("sum (problems) · sum.sh · bash")
        .says("✔ Accepted  4/4 passed · slowest")
        .says(" of 2 s · ");
    assert!(unmeasured(&lab.judge("run sum.sh -v").stdout).contains("AC validator 2 # ms # MiB"));
}

#[test]
fn a_failure_shows_input_diff_errors_and_a_command_that_works() {
    let lab = Lab::new();
    lab.problem("echo", "[[test]]\nname = \"ana's case\"\ninput = \"a\\nb\\nc\\td \\ne\"\noutput = \"a\\nb\\nc d\\ne\"");
    lab.write("my echo/echo.sh", "cat; echo thinking >&2");
    let ran = lab.judge("run 'my echo/echo.sh' --time-factor 2").exits(1);
    let expected = "
     only whitespace differs; line 3: expected c d, got c→d·
     input
     │ a
     │ b
     │ c→d·
     │ e
     output  - expected  + got
     1 │ a
     2 │ b
     3 - c d
     3 + c→d·
     4 │ e
     standard error
     │ thinking
     rerun: judge run 'my echo/echo.sh' --time-factor=2 --case 'ana'\\''s case'

✘ Wrong answer  0/1 passed · tests 0/1
";
    assert!(ran.stdout.ends_with(expected), "{}", ran.stdout);
    let rerun = ran.stdout.split("rerun: judge ").nth(1).unwrap().lines().next().unwrap();
    lab.judge(rerun).exits(1).says("WA   ana's case");
}

#[test]
fn a_validator_shows_nothing_of_its_data_without_reveal() {
    let lab = Lab::with_sum("");
    lab.write("sum.sh", WRONG_ON_LARGE);
    for format in ["human", "json", "junit"] {
        let hidden = lab.judge(&format!("run sum.sh -v --format {format}")).exits(1);
        hidden
            .says("validator 1")
            .never_says("700001")
            .never_says("1000003")
            .never_says("secret 7");
        lab.judge(&format!("run sum.sh --reveal --format {format}"))
            .exits(1)
            .says("700001 300002")
            .says("1000003")
            .says("secret 700001");
    }
    lab.judge("run sum.sh")
        .says("the tests pass, but validators fail")
        .says("--case 'validator 1' --reveal");
    lab.judge("run sum.sh --validators").exits(1).never_says("the tests pass");
}

#[test]
fn the_json_report_has_the_promised_keys() {
    let mut report = Lab::with_sum("").report("sum.sh", "echo 3", "");
    let keys = serde_json::json!({ "format": 1, "report": "run", "problem": "sum", "candidate": "./sum.sh", "language": "bash", "verdict": "WA", "passed": 1, "total": 3 });
    for (key, value) in keys.as_object().unwrap() {
        assert_eq!(&report[key], value);
    }
    let case = report["cases"][1].take();
    assert_eq!(
        [&case["name"], &case["kind"], &case["message"]],
        ["negative", "test", "line 1: expected -4, got 3"]
    );
    assert!(
        ["cpu_ms", "wall_ms", "memory_kib"].iter().all(|&key| case[key].as_f64().unwrap() > 0.0)
    );
    assert_eq!(report["cases"][2]["kind"], "validator");
}

#[test]
fn a_selection_runs_its_cases_and_an_empty_one_is_an_error() {
    let lab = Lab::with_sum("");
    for (flags, total) in [
        ("--tests", 2),
        ("--validators", 1),
        ("--tests --validators", 3),
        ("--case large --case SMALL --case small", 2),
    ] {
        assert_eq!(lab.report("sum.sh", SUM_SH, flags)["total"], total, "{flags}");
    }
    lab.judge("run sum.sh --case smal").exits(2).complains("did you mean `small`?");
    lab.judge("run sum.sh --case large --tests").exits(2).complains("`validator 1` is a validator");
    for flags in ["-j 0", "--time-factor 0", "--time-factor nan", "--format yaml"] {
        lab.judge(&format!("run sum.sh {flags}")).exits(2).complains("invalid value");
    }
    lab.problem("sum", "[[test]]\ninput = ''\noutput = ''");
    lab.judge("run sum.sh --validators").exits(2).complains("sum has no validators");
}

#[test]
fn an_own_input_is_shown_beside_the_references_answer() {
    let lab = Lab::with_sum("");
    lab.write("sum.sh", WRONG_ON_LARGE);
    lab.write("mine.txt", "\u{feff}999 2\r\n");
    lab.judge("run sum.sh --input mine.txt").exits(0).says("no other solver").says("│ 1\n");

    lab.write("problems/sum/submissions/accepted/a.sh", "read a b; echo $((a + b + 0 / a))");
    lab.judge("run sum.sh --input mine.txt")
        .exits(1)
        .says("output    reference\n     ▶ 1       │ 1001")
        .says("secret 999");
    lab.judge_with_input("run sum.sh --input -", "1 1")
        .exits(0)
        .says("│ 2       │ 2")
        .says("Agrees with the reference");
    let report = lab
        .judge_with_input("run sum.sh --input - --format json", "0 1")
        .exits(2)
        .says("the reference submissions/accepted/a.sh exited")
        .json();
    assert_eq!(report["cases"][0]["detail"]["output"]["text"], "1\n");
    lab.judge("run problems/sum/submissions/accepted/a.sh --input mine.txt")
        .exits(0)
        .says("no other solver");

    lab.write("solutions/sum/main.sh", WRONG_ON_LARGE);
    lab.judge("run sum.sh --input mine.txt")
        .exits(2)
        .says("the reference solutions/sum gets WA on `validator 1`");
    lab.problem("sum", &format!("input.description = 'a, b: int 0..=99'{SUM_CASES}"));
    lab.judge("run sum.sh --input mine.txt").says("this input breaks the problem's rules: line 1");
    lab.judge_with_input("run sum.sh --input -", "1 1").never_says("breaks");
    lab.judge("run sum.sh --input absent.txt").exits(2).complains("cannot read absent.txt");
}

#[test]
fn nobody_elses_text_reaches_the_terminal_as_codes() {
    let lab = Lab::new();
    let code = r"\u001b]0;x\u0007\u009b2J\u202e";
    let toml = format!(
        "title = \"{code}\"\nsource = \"{code}\"\ntags = [\"{code}\"]\n[[test]]\nname = \"{code}\"\ninput = \"{code}\"\noutput = 1\n"
    );
    lab.write("problems/echo/problem.toml", toml);
    lab.write("problems/broken/problem.toml", "title = 'a\x1b]0;x\x07'");
    lab.write("echo.sh", "tee /dev/stderr");
    lab.write("bad/echo.sh", "\x1b]0;x\x07 (");
    for arguments in [
        "run echo.sh",
        "run bad/echo.sh",
        "run echo.sh --case x",
        "list",
        "show echo",
        "show broken",
    ] {
        let ran = Ran::from(lab.command(arguments).env("CLICOLOR_FORCE", "1").output().unwrap());
        let ran = ["\x1b]", "\x07", "\u{9b}", "\u{202e}"].into_iter().fold(ran, Ran::never_says);
        assert!((ran.stdout + &ran.stderr).contains("]0;x␇"), "{arguments}");
    }
    let report =
        lab.judge("run echo.sh --format json").never_says("\x1b").never_says("\u{9b}").json();
    assert_verdict(&report, "WA");

    lab.write("../config/judge/languages.toml", "[bash]\nbuild = 'bash {main}'");
    lab.write("echo.sh", "echo ::error::forged; exit 1");
    lab.judge("run echo.sh").exits(1).says("forged").never_says("\n::error");
}

#[test]
fn a_terminal_gets_colour_and_progress_and_the_first_failure_stays_in_sight() {
    let lab = Lab::new();
    let case = format!("[[test]]\ninput = '''{0}'''\noutput = '''{0}'''\n", "one two\n".repeat(50));
    lab.problem("echo", &case.repeat(40));
    lab.write("echo.sh", "sleep 0.05; seq 100 >&2; sed s/two/too/");
    let Some(coloured) = on_terminal(&lab, "\"$0\" run echo.sh -j 2") else { return };
    assert!(coloured.contains("/40 WA on test"), "no progress: {coloured}");
    assert!(
        coloured.contains("\x1b[7m\x1b[31mtoo"),
        "the changed word is not stressed: {coloured:?}"
    );

    let plain = on_terminal(&lab, "NO_COLOR=1 \"$0\" run echo.sh 2>/dev/null").unwrap();
    assert!(
        !plain.contains('\x1b') && plain.contains("WA   test 1 ") && plain.contains("more; -v"),
        "{plain}"
    );
    assert!(
        plain.lines().count() < 24 && plain.lines().all(|line| line.chars().count() <= 80),
        "{plain}"
    );
    assert_eq!(lab.judge("run echo.sh").never_says("\x1b").stderr, "");
}

#[test]
fn a_terminal_shows_the_first_failure_while_other_cases_run() {
    let lab = Lab::with_sum("limits.time = 10");
    lab.write("sum.sh", "read a b; echo \"saw $a\" >&2; ((a == -5)) && sleep 2; echo 0");
    let Some(shown) = on_terminal(&lab, "NO_COLOR=1 \"$0\" run sum.sh -j 2") else { return };
    let (early, report) = shown.rsplit_once("2/3 WA on").expect(&shown);
    for part in [early, report] {
        assert!(part.contains("expected 3, got 0") && part.contains("│ saw 1"), "{shown}");
    }
    assert!(!shown.contains("\x1b[31m"), "{shown:?}");

    for flags in ["--format json", "| cat"] {
        let shown = on_terminal(&lab, &format!("\"$0\" run sum.sh -j 2 {flags}")).unwrap();
        assert_eq!(shown.matches("saw 1").count(), 1, "{shown}");
    }
}

#[test]
fn a_hidden_case_stays_hidden_when_its_failure_is_shown_early() {
    let lab = Lab::with_sum("limits.time = 10");
    lab.write("sum.sh", format!("{WRONG_ON_LARGE}; ((a != -5)) || sleep 2"));
    for (flag, is_shown) in [("", false), ("--reveal", true)] {
        let line = format!("NO_COLOR=1 \"$0\" run sum.sh -j 2 {flag}");
        let Some(shown) = on_terminal(&lab, &line) else { return };
        let (early, _) = shown.rsplit_once("2/3 WA on").expect(&shown);
        let name = if is_shown { "large" } else { "validator 1" };
        assert!(early.contains(&format!("WA   {name}")), "{shown}");
        assert_eq!(shown.contains("WA on large"), is_shown, "{shown}");
        assert_eq!([early, &shown].map(|it| it.contains("700001")), [is_shown; 2], "{shown}");
    }
}
