//! The report of `stress`.

use super::case::{Room, block, failure};
use super::run::header;
use super::style::{BOLD, DIM, Screen, badge, clip, paint, verdict_style};
use crate::model::{Counterexample, Preview, StressReport, Verdict, show_bytes};
use crate::text::{plural, printable, printable_lines};

const INDENT: &str = "     ";
/// The most of a large input that is looked at.
const SHOWN_BYTES: usize = 64 << 10;
const COMPILER_LINES: usize = 40;

pub struct StressView<'a> {
    pub screen: Screen,
    /// Labelled shell commands that use the counterexample.
    pub commands: &'a [(&'a str, String)],
}

pub fn render_stress(report: &StressReport, view: &StressView) -> String {
    let names = [&report.problem, &report.set, &report.candidate, &report.language];
    let mut sections = vec![vec![header(names, report.sandbox)]];
    let reference = printable(&report.reference);
    sections.extend(
        report
            .compiler_output
            .iter()
            .map(|log| printable_lines(log).take(COMPILER_LINES).collect()),
    );
    sections.extend(report.counterexample.iter().map(|found| counterexample(found, view)));

    let runs = plural(report.runs as usize, "input");
    let (title, rest) = match report.verdict {
        Verdict::Accepted => ("✔ No difference found", format!("in {runs}")),
        Verdict::CompileError => ("✘ Did not compile", String::new()),
        Verdict::JudgeError => {
            ("✘ The problem is at fault, not the candidate", format!("after {runs}"))
        }
        _ => ("✘ Found a failing input", format!("after {runs}")),
    };
    let details = paint(DIM, format_args!("· against {reference} · --seed {}", report.seed));
    let title = paint(verdict_style(report.verdict).bold(), title);
    sections.push(vec![if rest.is_empty() { title } else { format!("{title} {rest} {details}") }]);
    let lines = if report.verdict == Verdict::Accepted {
        sections.push(vec![paint(
            DIM,
            "Random inputs can miss a fault: try more --runs, or `judge run --reveal`.",
        )]);
        sections.concat()
    } else {
        sections.join(&String::new())
    };
    lines.join("\n") + "\n"
}

fn counterexample(found: &Counterexample, view: &StressView) -> Vec<String> {
    let room = Room {
        width: view.screen.width.saturating_sub(INDENT.len()).max(20),
        lines: (view.screen.height / 3).clamp(12, 30),
    };
    let start = |text: &str| Preview {
        text: text[..text.floor_char_boundary(SHOWN_BYTES)].into(),
        truncated: text.len() > SHOWN_BYTES,
    };

    // `failure` shows the whole of both outputs, as befits a solver's own input, so they are cut here.
    let mut case = found.case.clone();
    if let Some(detail) = &mut case.detail {
        for output in [&mut detail.output, &mut detail.expected].into_iter().flatten() {
            let kept: String = output
                .text
                .lines()
                .take(room.lines)
                .map(|line| clip(line, room.width - 2) + "\n")
                .collect();
            *output = Preview {
                truncated: output.truncated || output.text.lines().count() > room.lines,
                text: kept,
            };
        }
    }
    let message: Vec<_> = failure(&crate::model::CaseReport { detail: None, ..case.clone() }, room);
    let rest = failure(&case, room).split_off(message.len());
    let commands = view
        .commands
        .iter()
        .map(|(label, command)| format!("{} {command}", paint(DIM, format_args!("{label:<6}"))));
    let body = message
        .into_iter()
        .chain(block("input", &start(&found.input), room))
        .chain(rest)
        .chain(commands);

    let [now, before] =
        [found.input.len(), found.original_bytes].map(|bytes| show_bytes(bytes as u64));
    let size = if now == before { now } else { format!("{now}, shrunk from {before}") };
    let title = if found.verdict == Verdict::JudgeError {
        "generated input"
    } else {
        "smallest failing input found"
    };
    let headline = format!("{} {}  {}", badge(found.verdict), paint(BOLD, title), paint(DIM, size));
    [headline].into_iter().chain(body.map(|line| format!("{INDENT}{line}"))).collect()
}
