//! Chooses between the view of one submission and that of a class.

use std::collections::BTreeSet;

use super::class;
use crate::model::{GradeReport, Submission};
use crate::report::notes::{self, Note};
use crate::report::plain;
use crate::report::terminal::style::{
    BOLD, DIM, RED, Screen, YELLOW, badge, headed, kibibytes, labelled, milliseconds, paint,
    section, spaced, wrap,
};
use crate::report::terminal::{RunView, render_run, show_score};
use crate::text::printable;

/// What the score and the costs take under a run's report.
const FOOTER_LINES: usize = 5;

pub fn render(report: &GradeReport, screen: Screen, verbose: bool) -> String {
    let disputes =
        notes::disputes(report).flat_map(|it| labelled("warning:", YELLOW, &it, screen.width));
    let mut sections = vec![disputes.collect()];
    let titled =
        |note: Note| section(paint(BOLD, note.title), note.rows.iter().map(|row| printable(row)));
    let notes = notes::about_class(report).into_iter().map(titled);
    let notes = notes.chain([unplaced(report, screen.width)]);
    match &report.submissions[..] {
        [only] if report.roster.submissions == 1 => {
            sections.push(lone(report, only, screen, verbose));
            sections.extend(notes);
        }
        _ => {
            sections.extend(class::sections(report, screen.width, verbose));
            sections.extend(notes.chain([class::summary(report)]));
        }
    }
    plain::defuse(&(spaced(sections).join("\n") + "\n"))
}

fn lone(report: &GradeReport, only: &Submission, screen: Screen, verbose: bool) -> Vec<String> {
    let run = &only.run;
    if let Some(error) = &only.error {
        let (problem, file) = (printable(&run.problem), printable(&run.candidate));
        let title = format!("{} {} · {file}", badge(run.verdict), paint(BOLD, problem));
        return headed(title, labelled("not judged:", RED, error, screen.width));
    }
    let screen = Screen { height: screen.height.saturating_sub(FOOTER_LINES), ..screen };
    let mut lines = vec![render_run(run, &RunView { screen, verbose, ..RunView::default() })];
    let facts = plain::conditions(report);
    let row = |label: &str, value: &str, note: &str| match note {
        "" => format!("{label:<7} {}", paint(BOLD, value)),
        _ => format!("{label:<7} {} {}", paint(BOLD, format_args!("{value:<9}")), paint(DIM, note)),
    };
    lines.push(row("score", &show_score(only.score), &facts.join(" · ")));
    if run.compiler_output.is_some() {
        return lines;
    }
    let [time, memory] = plain::cost(run);
    let (mut their_time, mut their_memory) = ("no reference passes here".into(), String::new());
    if let Some(cost) = report.reference(&run.problem) {
        their_time = format!("reference {} ({})", milliseconds(cost.cpu_ms), printable(&cost.name));
        their_memory = format!("reference {}", kibibytes(cost.memory_kib));
    }
    lines.extend([row("time", &time, &their_time), row("memory", &memory, &their_memory)]);
    lines
}

fn unplaced(report: &GradeReport, columns: usize) -> Vec<String> {
    let files = report.unplaced.iter().flat_map(|file| {
        let style = if file.missed { YELLOW } else { DIM };
        let line = format!("{}  {}", paint(style, printable(&file.path)), printable(&file.reason));
        let lines = wrap(&line, columns.saturating_sub(4));
        headed(lines[0].clone(), lines[1..].iter().map(|rest| format!("  {rest}")))
    });
    let mut authors = report.by_author();
    authors.retain(|_, own| own.graded.is_empty() && own.unplaced.iter().any(|file| file.missed));
    let names: BTreeSet<_> = authors.into_keys().map(printable).collect();
    let names = Vec::from_iter(names).join(", ");
    // A shard does not know what the others have graded.
    let is_told = report.shard.is_none() && !names.is_empty();
    let absent = is_told.then(|| format!("Nothing was graded for {names}"));
    section(paint(BOLD, "Not graded"), files.chain(absent.map(|line| paint(YELLOW, line))))
}
