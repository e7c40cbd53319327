//! An exported package, imported back, gives the verdicts that the problem gave.

use crate::importing::package::{listing, verdicts};
use crate::support::{Lab, SUM_PY, SUM_SH, have};

#[track_caller]
fn assert_round_trip(lab: &Lab, candidates: &[(&str, &str)]) {
    lab.judge("export sum --to kattis out/back").exits(0);
    lab.judge("import out/back").exits(0);
    for (candidate, expected) in candidates {
        for problem in ["sum", "back"] {
            assert_eq!(verdicts(lab, problem, candidate), *expected, "{problem}: {candidate}");
        }
    }
}

fn with_modes(modes: &[&str]) -> Lab {
    let case = |mode| format!("[[test]]\ninput = ''\noutput = 'Yes 1.0'\ncompare = {{ {mode} }}\n");
    let lab = Lab::new();
    lab.problem("sum", &modes.iter().map(case).collect::<String>());
    lab
}

#[test]
fn every_comparison_survives() {
    let modes = [
        "mode = 'exact'",
        "mode = 'tokens'",
        "mode = 'tokens', ignore_case = true, exact_spacing = true",
        "mode = 'float', relative_tolerance = 0.1",
        "mode = 'lines'",
    ];
    let candidates = [
        ("echo 'Yes 1.0'", "AC AC AC AC AC"),
        ("printf 'Yes 1.0 \\r\\n\\n'", "WA AC WA AC AC"),
        ("echo 'Yes  1.0'", "WA AC WA AC WA"),
        ("echo 'yes 1.0'", "WA WA AC WA WA"),
        ("echo 'Yes 1.05'", "WA WA WA AC WA"),
        ("echo 'Yes 1.2'", "WA WA WA WA WA"),
        ("echo 'Yes 1.0'; echo more", "WA WA WA WA WA"),
    ];
    let lab = with_modes(&modes[..4]);
    assert_round_trip(&lab, &candidates.map(|(candidate, verdicts)| (candidate, &verdicts[..11])));
    assert!(!lab.path("out/back/output_validator").exists());
    assert!(lab.read("out/back/.bapctools.yaml").contains("answer validators"));
    if have(&["python3"]) {
        assert_round_trip(&with_modes(&modes), &candidates);
    }
}

#[test]
fn limits_statement_and_submissions_survive() {
    let lab = Lab::with_sum(
        "reference = 'ref.sh'\nlimits = { time = 0.75, memory = 100 }\ncompare.mode = 'tokens'",
    );
    lab.write("problems/sum/ref.sh", SUM_SH);
    lab.write(
        "problems/sum/statement.md",
        "# sum\n\nAdd *all* of `a_b`: 5% ≤ $1.\n\n## Input\n\n```\n1 % 2\n```\n",
    );
    lab.write("problems/sum/submissions/wrong_answer/three.sh", "echo 3\n");
    assert_round_trip(&lab, &[("echo 3", "AC WA WA")]);
    let escaped = lab.read("problems/sum/statement.md").replace("≤ $", r"$\le$ \$");
    assert_eq!(lab.read("problems/back/statement.md"), escaped);
    lab.judge("show back").says("750 ms").says("100 MiB").never_says("700001");
    lab.judge("verify back --format json").exits(0).says("accepted/ref.sh").says("three.sh");
    lab.judge("export sum --to kattis out/back").exits(2).complains("exists");
}

#[test]
fn checkers_and_interactors_survive_in_both_protocols() {
    if !have(&["python3"]) {
        return;
    }
    let helpers = [
        ("[compare]\nmode = 'checker'\nchecker", "kattis", "exit(42 + (input() != read(2)))"),
        ("[compare]\nmode = 'checker'\nchecker", "testlib", "exit(read(2) != read(3))"),
        ("[interactive]\ninteractor", "kattis", "print(read(1))\nexit(42 + (input() != read(2)))"),
        ("[interactive]\ninteractor", "testlib", "print(read(1))\nexit(input() != read(3))"),
    ];
    for (table, protocol, source) in helpers {
        let lab = Lab::with_sum(&format!("{table} = 'a b.py'\nprotocol = '{protocol}'"));
        let start = "import sys\nread = lambda n: open(sys.argv[n]).read().strip()\n";
        lab.write("problems/sum/a b.py", format!("{start}{source}\n"));
        lab.write("problems/sum/submissions/accepted/right.py", SUM_PY);
        assert_round_trip(&lab, &[("echo 3", "AC WA WA")]);
    }
}

#[test]
fn what_no_package_can_say_is_refused() {
    let lab = with_modes(&["mode = 'exact'", "mode = 'checker', checker = 'check.sh'"]);
    lab.write("problems/sum/check.sh", "exit 42");
    lab.judge("export sum --to kattis out/back").exits(2).complains("only some of its cases");
    assert_eq!(listing(&lab, "out"), [lab.path("out")]);
}
