//! JUnit XML: a suite for each run, and a test for each case.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::plain;
use super::terminal::style::duration;
use crate::model::{
    CaseReport, GradeReport, Points, Result, RunReport, Submission, Unplaced, Verdict,
};
use crate::text::printable;

pub fn render_run(run: &RunReport) -> Result<String> {
    render([suite(&run.problem, run)])
}

pub fn render_grade(report: &GradeReport) -> Result<String> {
    let graded = report.submissions.iter().map(|submission| graded_suite(submission, report.seed));
    render(graded.chain(unplaced_suite(&report.unplaced)))
}

fn render(suites: impl IntoIterator<Item = TestSuite>) -> Result<String> {
    let xml = Report::new("judge").add_test_suites(suites).to_string();
    let xml = xml.map_err(plain::cannot_write)?;
    // XML forbids these two as it does control characters, which are pictures by now.
    Ok(xml.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

fn graded_suite(submission: &Submission, seed: Option<u64>) -> TestSuite {
    let Submission { author, run, .. } = submission;
    let mut suite = suite(&format!("{author}/{}", run.problem), run);
    suite.add_property(("author".into(), printable(author)));
    suite.add_property(("score".into(), submission.score.to_string()));
    suite.add_properties(submission.duplicate.then_some(("duplicate", "true")));
    suite.add_properties(seed.map(|seed| ("seed".into(), seed.to_string())));
    if let Some(error) = &submission.error {
        let mut test = TestCase::new("build", status(Verdict::JudgeError, error, ""));
        test.set_classname(suite.name.clone());
        suite.add_test_case(test);
    }
    suite
}

fn suite(name: &str, run: &RunReport) -> TestSuite {
    let name = printable(name);
    let mut suite = TestSuite::new(&name);
    let sandbox = serde_json::json!(run.sandbox).to_string();
    let properties = [
        ("problem", run.problem.as_str()),
        ("set", &run.set),
        ("candidate", &run.candidate),
        ("language", &run.language),
        ("verdict", run.verdict.code()),
        ("sandbox", &sandbox),
    ];
    suite.add_properties(properties.map(|(key, value)| (key.into(), printable(value))));
    if let Some(Points { points, max_points, groups }) = &run.points {
        suite.add_property(("points".into(), points.to_string()));
        suite.add_property(("max_points".into(), max_points.to_string()));
        for group in groups {
            let name = printable(&format!("group {}", group.name));
            suite.add_property((name, plain::out_of(group.points, group.max_points)));
        }
    }
    let build = run.compiler_output.as_ref().map(|_| {
        let verdict = Verdict::CompileError;
        TestCase::new("build", status(verdict, verdict.meaning(), &plain::build_log(run)))
    });
    for mut test in build.into_iter().chain(run.cases.iter().map(test)) {
        test.set_classname(&name);
        suite.add_test_case(test);
    }
    suite.set_time(duration(run.cases.iter().map(|case| case.cpu_ms).sum()));
    suite
}

fn test(case: &CaseReport) -> TestCase {
    let detail = if case.verdict.is_failure() { plain::case_detail(case) } else { String::new() };
    let mut test =
        TestCase::new(printable(&case.name), status(case.verdict, &case.message, &detail));
    test.set_time(duration(case.cpu_ms));
    test.add_properties(case.reused.then_some(("reused", "true")));
    test
}

fn status(verdict: Verdict, message: &str, detail: &str) -> TestCaseStatus {
    let mut status = match verdict {
        Verdict::Accepted => return TestCaseStatus::success(),
        Verdict::Skipped => return TestCaseStatus::skipped(),
        Verdict::JudgeError => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let message = printable(message.lines().next().unwrap_or_default());
    status.set_type(verdict.code()).set_message(message).set_description(detail);
    status
}

fn unplaced_suite(files: &[Unplaced]) -> Option<TestSuite> {
    let mut suite = TestSuite::new("unplaced files");
    for file in files {
        let mut status = match file.missed {
            true => TestCaseStatus::non_success(NonSuccessKind::Failure),
            false => TestCaseStatus::skipped(),
        };
        status.set_message(printable(&file.reason));
        suite.add_test_case(TestCase::new(printable(&file.path), status));
    }
    (!files.is_empty()).then_some(suite)
}
