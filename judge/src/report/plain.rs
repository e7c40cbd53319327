//! The words, without colours, that several formats share. All of them are safe to print.

use super::terminal::style::{clip, kibibytes, milliseconds};
use super::terminal::{Room, failure, group_rows, headline, is_cut, show_score};
pub use super::terminal::{out_of, tallies};
use super::words;
use crate::model::{
    CaseKind, CaseReport, Error, GradeReport, Preview, RunReport, Submission, Verdict,
};
use crate::text::{plural, printable, printable_lines};

const ROOM: Room = Room { width: 100, lines: 12 };
/// A student may have nothing else to go by.
const FEEDBACK_ROOM: Room = Room { width: 200, lines: 60 };
const LOG_LINES: usize = 60;

pub fn strip(painted: &str) -> String {
    anstream::adapter::strip_str(painted).to_string()
}

/// For a library that would not encode a report.
pub fn cannot_write(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write the report: {cause}"))
}

/// Joins the parts that are not empty.
pub fn join_filled(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

/// `knight: wrong answer, score 50`, or with groups `knight: wrong answer, 30 of 60 points`
pub fn title(Submission { run, score, .. }: &Submission) -> String {
    let result = match &run.points {
        _ if run.verdict == Verdict::JudgeError => "no score".into(),
        Some(own) => format!("{} points", out_of(own.points, own.max_points)),
        None => format!("score {}", show_score(*score)),
    };
    let verdict =
        if run.verdict == Verdict::Skipped { "not finished" } else { run.verdict.meaning() };
    format!("{}: {verdict}, {result}", printable(&run.problem))
}

/// A line for each group. Empty if there are none.
pub fn groups(run: &RunReport) -> String {
    let rows = run.points.iter().flat_map(group_rows);
    rows.map(|(verdict, row)| format!("{verdict:<4} {row}")).collect::<Vec<_>>().join("\n")
}

/// Keeps a CI runner from taking a line of a log for a command of its own.
pub fn defuse(text: &str) -> String {
    let line = |line: &str| {
        let is_command = line.contains("::") && strip(line).trim_start().starts_with("::");
        format!("{}{}", if is_command { "│ " } else { "" }, line.replace("##[", "## ["))
    };
    text.split_inclusive('\n').map(line).collect()
}

/// All that the report has on one case.
pub fn case_detail(case: &CaseReport) -> String {
    defuse(&strip(&failure(case, ROOM).join("\n")))
}

pub fn case_in_full(case: &CaseReport) -> String {
    headed_case(case, ROOM)
}

pub fn case_for_feedback(case: &CaseReport) -> String {
    headed_case(case, FEEDBACK_ROOM)
}

fn headed_case(case: &CaseReport, room: Room) -> String {
    let rest = way_to_rest(case, |text| is_cut(text, room)).map(|way| format!("hint: {way}"));
    let lines: Vec<_> = failure(case, room).into_iter().chain(rest).collect();
    defuse(&strip(&format!("{}\n{}", headline(case), lines.join("\n"))))
}

/// Where all of a test is, if its input or its expected output `is_cut`.
pub fn way_to_rest(case: &CaseReport, is_cut: impl Fn(&Preview) -> bool) -> Option<&'static str> {
    let detail = case.detail.as_ref().filter(|_| case.kind == CaseKind::Test)?;
    [&detail.input].into_iter().chain(&detail.expected).any(is_cut).then_some(
        "only the start of this test is shown; for all of it, look up its name in problem.toml, \
         which a handout has too",
    )
}

/// The compiler's output, and the advice about the run as a whole.
pub fn build_log(run: &RunReport) -> String {
    let log = run.compiler_output.as_deref().unwrap_or_default();
    let cut = log.lines().nth(LOG_LINES).map(|_| "…".to_owned());
    let hints = run.hints.iter().map(|hint| format!("hint: {}", printable(hint)));
    let lines = printable_lines(log).take(LOG_LINES).map(|line| clip(&line, 400));
    defuse(&lines.chain(cut).chain(hints).collect::<Vec<_>>().join("\n"))
}

/// The case that gave the run its verdict.
pub fn deciding_case(run: &RunReport) -> Option<&CaseReport> {
    run.failures().find(|case| case.verdict == run.verdict)
}

/// Why it was not accepted, on one line; empty if it was.
pub fn reason(submission: &Submission) -> String {
    let run = &submission.run;
    let line = match (&submission.error, &run.compiler_output, deciding_case(run)) {
        (Some(error), ..) => return printable(error),
        (_, Some(log), _) => words::first_error(log).into(),
        (.., Some(case)) => {
            format!("{}: {}", case.name, case.message.lines().next().unwrap_or_default())
        }
        _ => String::new(),
    };
    clip(&printable(&line), 200)
}

/// Why it was not accepted, in full.
pub fn explanation(submission: &Submission) -> String {
    let error = submission.error.as_deref().map(|error| defuse(&printable(error)));
    let case = deciding_case(&submission.run).map(case_in_full);
    join_filled(error.into_iter().chain(case).chain([build_log(&submission.run)]), "\n")
}

/// The most time and memory of any case; dashes if none ran.
pub fn cost(run: &RunReport) -> [String; 2] {
    match run.has_run() {
        true => [milliseconds(run.slowest_ms()), kibibytes(run.peak_memory_kib())],
        false => ["–".into(), "–".into()],
    }
}

/// `12 of 30 submissions accepted`
pub fn outcome(report: &GradeReport) -> String {
    let all = &report.submissions;
    let accepted = all.iter().filter(|submission| submission.is_accepted()).count();
    format!("{accepted} of {} accepted", plural(all.len(), "submission"))
}

/// What a reader must know about how the grading was done.
pub fn conditions(report: &GradeReport) -> Vec<String> {
    let reused: usize = report.submissions.iter().map(Submission::reused).sum();
    let fresh = |seed| format!("{}, seed {seed}", plural(report.fresh, "fresh case"));
    let conditions = [
        report.shard.map(|shard| format!("shard {shard}")),
        report.seed.map(fresh),
        (report.time_factor != 1.0).then(|| format!("time limits × {}", report.time_factor)),
        (!report.sandbox.is_complete()).then(|| "unconfined".into()),
        (reused > 0).then(|| format!("{} reused", plural(reused, "result"))),
    ];
    conditions.into_iter().flatten().collect()
}
