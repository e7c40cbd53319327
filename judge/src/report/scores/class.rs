//! A class: who got what, why, and which cases were hardest.

use unicode_width::UnicodeWidthStr;

use crate::model::{GradeReport, Gradebook, Row, Standing, Submission, Verdict};
use crate::report::plain;
use crate::report::terminal::style::{
    BOLD, DIM, GREEN, RED, YELLOW, badge, clip, headed, kibibytes, milliseconds, pad, paint,
    section, verdict_style, widest,
};
use crate::report::terminal::{show_points, show_result, show_score};
use crate::text::{plural, printable};

const WIDEST_NAME: usize = 32;
/// Room for `TLE 87.5↺`.
const CELL: usize = 9;
const SCORE: usize = 4;
const HARDEST_CASES: usize = 5;
const REUSED: &str = "↺";

pub fn sections(
    report: &GradeReport,
    book: &Gradebook,
    columns: usize,
    verbose: bool,
) -> Vec<Vec<String>> {
    let authors = book.by_author().len();
    let counts =
        format!("{} · {}", plural(authors, "author"), plural(book.problems.len(), "problem"));
    let set = paint(DIM, format_args!("({})", printable(&report.set)));
    let grid = grid(report, book, columns);
    // A grid says all there is to say about what was accepted.
    let is_listed = |own: &&Submission| grid.is_empty() || !own.is_accepted();
    let listed = rows(report, report.submissions.iter().filter(is_listed), columns, verbose);
    let title = vec![format!("{} {set}", paint(BOLD, counts))];
    vec![title, grid, listed, problems(report), hardest(report)]
}

pub fn summary(report: &GradeReport, book: &Gradebook) -> Vec<String> {
    let (style, mark) =
        if report.verdict() == Verdict::Accepted { (GREEN, "✔") } else { (RED, "✘") };
    let count = |number: usize, what: &str| (number > 0).then(|| format!("{number} {what}"));
    let errors = report.submissions.iter().filter(|it| it.run.verdict == Verdict::JudgeError);
    let withheld = book.rows.iter().filter(|row| row.needs_person());
    let facts = [
        count(withheld.count(), "without a grade"),
        count(errors.count(), "not judged"),
        count(report.unplaced.len(), "not graded"),
        count(report.unmatched.len(), "not matched"),
        count(report.set_aside.len(), "set aside"),
    ];
    let facts = facts.into_iter().flatten().chain(plain::conditions(report));
    let reused = format!("reused {REUSED}");
    let facts: String =
        facts.map(|fact| format!(" · {}", fact.replace("reused", &reused))).collect();
    let outcome = paint(style.bold(), format_args!("{mark} {}", plain::outcome(report)));
    vec![outcome + &paint(DIM, facts)]
}

/// Authors by problems; nothing, if that would not help or not fit.
fn grid(report: &GradeReport, book: &Gradebook, columns: usize) -> Vec<String> {
    let authors = book.by_author();
    let first = name_width(authors.keys().copied());
    let slugs = book.slugs();
    let least = CELL + result_width(report) - SCORE;
    let fitted = |slug: &str, room: usize| (slug.width() + 1).clamp(least, room);
    let fits = |&room: &usize| {
        first + slugs.iter().map(|it| fitted(it, room) + 1).sum::<usize>() < columns
    };
    let is_grid = authors.len() > 1 && slugs.len() > 1;
    let Some(room) = (least..=WIDEST_NAME).rfind(fits).filter(|_| is_grid) else {
        return Vec::new();
    };
    let size = |slug: &str| fitted(slug, room);
    let titles = slugs.iter().map(|slug| format!(" {}", pad(&printable(slug), size(slug))));
    let titles = format!("{:first$} {}", "", titles.collect::<String>());
    let cell = |style, text: &str, size: usize| {
        format!(" {}{}", paint(style, text), " ".repeat(size.saturating_sub(text.width())))
    };
    let row = |(author, row): (&&str, &&Row)| {
        let cells = slugs.iter().zip(&row.standings).map(|(slug, standing)| {
            match (standing, row.work.lowest(slug)) {
                (Standing::Known(_), Some(it)) => {
                    let text = format!("{:<3} {}{}", it.run.verdict, show_result(it), mark(it));
                    cell(verdict_style(it.run.verdict), &text, size(slug))
                }
                (Standing::NeedsPerson(doubt), work)
                    if work.is_some() || !doubt.is_about_scope() =>
                {
                    cell(YELLOW, "?", size(slug))
                }
                _ => cell(DIM, "–", size(slug)),
            }
        });
        format!("{} {}", pad(&printable(author), first), cells.collect::<String>().trim_end())
    };
    headed(paint(DIM, titles.trim_end()), authors.iter().map(row))
}

fn rows<'a>(
    report: &GradeReport,
    listed: impl Iterator<Item = &'a Submission>,
    columns: usize,
    verbose: bool,
) -> Vec<String> {
    let first = name_width(report.submissions.iter().map(|it| it.author.as_str()));
    let second = name_width(report.problems.iter().map(|it| it.slug.as_str()));
    let third = result_width(report);
    let mut lines = Vec::new();
    for submission in listed {
        let (run, score) = (&submission.run, show_result(submission));
        let (author, problem) = (printable(&submission.author), printable(&run.problem));
        let names = format!("{}  {}", pad(&author, first), pad(&problem, second));
        let room = columns.saturating_sub(first + second + third + 12).max(20);
        let note = match run.verdict {
            Verdict::Accepted => paint(DIM, plain::cost(run).join(" · ")),
            _ if verbose => paint(DIM, printable(&run.candidate)),
            // The teacher has to act on this one, so none of it is cut.
            Verdict::JudgeError => plain::reason(submission),
            _ => clip(&plain::reason(submission), room),
        };
        let (verdict, reused) = (badge(run.verdict), mark(submission));
        lines.push(format!("{verdict} {names}  {score:>third$}{reused:1} {note}"));
        if verbose && !submission.is_accepted() {
            lines.extend(plain::explanation(submission).lines().map(|line| format!("     {line}")));
        }
    }
    lines
}

fn problems(report: &GradeReport) -> Vec<String> {
    let first = name_width(report.problems.iter().map(|it| it.slug.as_str()));
    let rows = report.problems.iter().filter_map(|problem| {
        let own = report.submissions.iter().filter(|it| it.run.problem == problem.slug);
        let own: Vec<_> = own.collect();
        let accepted = own.iter().filter(|submission| submission.is_accepted()).count();
        let judged = own.iter().filter(|submission| submission.run.verdict != Verdict::JudgeError);
        let mean =
            judged.clone().map(|it| it.earned()).reduce(|a, b| a + b)? / judged.count() as f64;
        let mean = match problem.max_points {
            Some(most) => format!("{}/{} points", show_points(mean), show_points(most)),
            None => format!("score {}", show_score(mean)),
        };
        let reference = problem.reference.as_ref().map(|cost| {
            format!(" · reference {} · {}", milliseconds(cost.cpu_ms), kibibytes(cost.memory_kib))
        });
        let facts = paint(DIM, format_args!("· mean {mean}{}", reference.unwrap_or_default()));
        let name = pad(&printable(&problem.slug), first);
        Some(format!("{name}  {accepted} of {} accepted {facts}", own.len()))
    });
    section(paint(BOLD, "Problems"), rows)
}

fn hardest(report: &GradeReport) -> Vec<String> {
    let mut cases = report.most_failed();
    cases.retain(|case| case.failed > 1);
    let rest = cases.split_off(HARDEST_CASES.min(cases.len()));
    let ties = rest.iter().filter(|case| Some(case.failed) == cases.last().map(|last| last.failed));
    let more = Some(ties.count()).filter(|&count| count > 0);
    let more = more.map(|count| paint(DIM, format_args!("and {count} more, failed as often")));
    let rows = cases.iter().map(|case| {
        let name = printable(&format!("{}: {}", case.problem, case.name));
        format!("{} of {}  {name}", case.failed, case.ran)
    });
    section(paint(BOLD, "Most often failed"), rows.chain(more))
}

fn mark(submission: &Submission) -> &'static str {
    if submission.reused() > 0 { REUSED } else { "" }
}

fn result_width(report: &GradeReport) -> usize {
    widest(report.submissions.iter().map(show_result)).max(SCORE)
}

fn name_width<'a>(names: impl Iterator<Item = &'a str>) -> usize {
    widest(names.map(printable)).min(WIDEST_NAME)
}
