//! Chooses between the view of one submission and that of a class.

use super::attention::{self, titled};
use super::class;
use crate::model::{GradeReport, Submission};
use crate::report::gradebook::Upload;
use crate::report::terminal::style::{
    BOLD, DIM, RED, Screen, YELLOW, badge, headed, join_lines, kibibytes, labelled, milliseconds,
    paint, section, spaced, wrap,
};
use crate::report::terminal::{RunView, render_run, show_score};
use crate::report::{notes, plain};
use crate::text::printable;

/// What the score and the costs take under a run's report.
const FOOTER_LINES: usize = 5;

pub fn render(
    report: &GradeReport,
    upload: Option<&Upload>,
    screen: Screen,
    verbose: bool,
) -> String {
    let book = report.gradebook();
    let mut sections = attention::sections(report, &book, screen.width);
    let mut notes: Vec<_> = notes::about_class(report, &book).iter().map(titled).collect();
    notes.push(unplaced(report, screen.width));
    notes.extend(upload.iter().flat_map(|upload| &upload.notes).map(titled));
    match &report.submissions[..] {
        [only] if report.roster.submissions == 1 => {
            sections.push(lone(report, only, screen, verbose));
            sections.extend(notes);
        }
        _ => {
            sections.extend(class::sections(report, &book, screen.width, verbose));
            sections.extend(notes);
            sections.push(class::summary(report, &book));
        }
    }
    plain::defuse(&join_lines(spaced(sections)))
}

/// The parts of the summary that nobody may miss, for when it is not printed.
pub fn render_warnings(report: &GradeReport, upload: Option<&Upload>, screen: Screen) -> String {
    let book = report.gradebook();
    let mut sections = attention::sections(report, &book, screen.width);
    sections.push(titled(&notes::drafts(&book)));
    sections.extend(upload.iter().flat_map(|upload| &upload.notes).map(titled));
    plain::defuse(&join_lines(spaced(sections)))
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
    section(paint(BOLD, "Not graded"), files)
}
