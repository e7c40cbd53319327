//! `--to kattis-legacy`. `.ci/kattis-tools` has problemtools confirm the points that are expected here.

use crate::importing::package::{listing, verdicts};
use crate::support::{Lab, have, repository};

#[test]
fn partial_solutions_keep_their_points() {
    if !have(&["python3"]) {
        return;
    }
    let (lab, problems) = (Lab::new(), repository().join("judge/tests/kattis"));
    for (slug, expected) in [
        ("stairs", &[("not_the_last", 84.0), ("not_the_sample", 48.0), ("overflow", 20.0)][..]),
        ("divisor", &[("half", 40.0), ("smallest", 60.0)]),
    ] {
        let problem = problems.join(slug).display().to_string();
        lab.judge(&format!("export '{problem}' --to kattis-legacy {slug}")).exits(0);
        assert!(!lab.path(&format!("{slug}/submissions/wrong_answer")).exists());
        for (name, points) in expected {
            let source = lab.read(&format!("{slug}/submissions/partially_accepted/{name}.py"));
            for place in [&problem, &format!("./{slug}")] {
                let report = lab.report("a.py", &source, &format!("-p '{place}'"));
                assert_eq!(report["points"], *points, "{place} {name}");
            }
        }
    }
    assert_eq!(
        lab.read("stairs/data/secret/3-large/testdata.yaml"),
        "accept_score: 16.0\ngrader_flags: \"sum accept_if_any_accepted\"\non_reject: \"continue\"\n\
         output_validator_flags: \"case_sensitive\"\nrange: \"0 48\"\n"
    );
    lab.judge(&format!("export '{}/guess' --to kattis-legacy guess", problems.display())).exits(0);
    let high = lab.read("guess/data/secret/2-high/testdata.yaml");
    assert!(high.contains("output_validator_flags: \"70\""), "{high}");
    assert!(lab.read("guess/problem.yaml").contains("validation: \"custom interactive score\""));
    assert_eq!(lab.read("stairs/.timelimit"), "1\n");
    let statement = lab.read("stairs/problem_statement/problem.en.tex");
    assert!(
        statement.starts_with(
            "\\problemname{Stairs \\& bricks}\n%% plainproblemname: Stairs & bricks\n"
        )
    );
}

#[test]
fn a_checkers_scores_and_mistakes_survive() {
    let lab = Lab::with_sum(
        "compare = { mode = 'checker', checker = 'c.sh', args = ['x'] }\n\
         [[group]]\nname = 'all'\npoints = 2.5\nrequire = true\nscoring = 'each'",
    );
    lab.write(
        "problems/sum/c.sh",
        "[ \"$4\" = x ] || exit 1; read n files; for it in $files; do echo $n > $3$it.txt; done; exit 42",
    );
    lab.judge("export sum --to kattis-legacy back").exits(0);
    for (said, verdict, points) in [
        ("1", "AC", 2.5),
        ("0.5 score", "AC", 1.5),
        ("0.5 score_multiplier", "AC", 1.25),
        ("2 score_multiplier", "JE", 0.0),
        ("half score_multiplier", "JE", 0.0),
        ("0.5 score score_multiplier", "JE", 0.0),
    ] {
        for problem in ["sum", "./back"] {
            let report = lab.report("a.sh", format!("echo {said}"), &format!("-p {problem}"));
            assert_eq!(report["verdict"], verdict, "{problem} {said}");
            assert!(verdict == "JE" || report["points"] == points, "{problem} {said}: {report}");
        }
    }
}

#[test]
fn secret_cases_keep_their_own_comparisons() {
    let case =
        |mode| format!("[[validator]]\ninput = ''\noutput = 'a b'\ncompare.mode = '{mode}'\n");
    let lab = Lab::new();
    lab.problem("sum", &["exact", "tokens", "tokens", "exact"].map(case).concat());
    lab.judge("export sum --to kattis-legacy back").exits(0);
    assert_eq!(verdicts(&lab, "./back", "echo 'a  b'"), "WA AC AC WA");
}

#[test]
fn what_only_a_legacy_package_cannot_say_is_refused() {
    let groups = |more| {
        format!(
            "[[group]]\nname = 'a'\npoints = 1\nrequire = true\n\
             [[group]]\nname = 'b'\npoints = 1\nneeds = ['a']\n{more}\n\
             [[validator]]\ninput = ''\noutput = ''\ngroups = ['b']\n"
        )
    };
    let checker = |keys| format!("compare = {{ mode = 'checker', {keys} }}\n");
    for (settings, why) in [
        (groups("scoring = 'each'"), "`b` has both `needs`"),
        (checker("checker = 'c.sh'") + &groups(""), "`b` needs cases that are not its own"),
        (checker("checker = 'c.rb'") + &groups(""), "c.rb needs a script"),
        (checker("checker = 'c.sh', args = ['a b']"), "\"a b\" for `small`"),
        (
            "[[test]]\ninput = ''\noutput = ''\ncompare.mode = 'exact'".into(),
            "would share a folder",
        ),
    ] {
        let lab = Lab::with_sum(&settings);
        for name in ["c.sh", "c.rb"] {
            lab.write(&format!("problems/sum/{name}"), "exit 42");
        }
        lab.judge("export sum --to kattis-legacy out/a").exits(2).complains(why);
        assert_eq!(listing(&lab, "out"), [lab.path("out")]);
        lab.judge("export sum --to kattis out/a").exits(0);
    }
}
