//! One case in full: what went in, what came out, and what to make of it.

use super::diff;
use super::style::{
    BOLD, DIM, GREEN, RED, Screen, badge, clip, clip_middle, headed, hints, kibibytes,
    milliseconds, pad, paint, widest, wrap,
};
use crate::model::{CaseKind, CaseReport, Detail, Preview, Verdict};
use crate::text::{printable, printable_lines, visible};

pub const INDENT: &str = "     ";
/// The most of a large input that is looked at.
const SHOWN_BYTES: usize = 64 << 10;

/// How much of each part to show.
#[derive(Debug, Clone, Copy)]
pub struct Room {
    pub width: usize,
    /// Of the input, and of each other block.
    pub lines: usize,
}

impl Room {
    /// What `indented` leaves of the screen.
    pub fn indented(screen: Screen, lines: usize) -> Self {
        Self { width: screen.width.saturating_sub(INDENT.len()).max(20), lines }
    }
}

/// A headline, with a body that starts under the end of its badge.
pub fn indented(headline: String, body: impl IntoIterator<Item = String>) -> Vec<String> {
    headed(headline, body.into_iter().map(|line| format!("{INDENT}{line}")))
}

pub fn headline(case: &CaseReport) -> String {
    let mut facts = format!("{} · {}", milliseconds(case.cpu_ms), kibibytes(case.memory_kib));
    if case.kind != CaseKind::Input {
        facts = format!("{} · {facts}", case.kind.name());
    }
    let name = paint(BOLD, clip(&printable(&case.name), 60));
    format!("{} {name}  {}", badge(case.verdict), paint(DIM, facts))
}

pub fn message(case: &CaseReport, room: Room) -> Vec<String> {
    let lines = printable_lines(&case.message).flat_map(|line| wrap(&line, room.width));
    lines.take(room.lines.max(4)).collect()
}

/// The message, and all the detail that the report has. The lines are not indented.
pub fn failure(case: &CaseReport, room: Room) -> Vec<String> {
    let details = case.detail.iter().flat_map(|detail| details(case, detail, room));
    message(case, room).into_iter().chain(details).collect()
}

pub fn details(case: &CaseReport, detail: &Detail, room: Room) -> Vec<String> {
    let is_own = case.kind == CaseKind::Input;
    let mut lines = if is_own { Vec::new() } else { block("input", &detail.input, room) };
    lines.extend(outputs(case, detail, room));
    if !detail.transcript.is_empty() {
        lines.extend(dialogue(&detail.transcript, room));
    }
    lines.extend(standard_error(case, detail, room));
    lines.extend(hints(&detail.hints, room.width));
    lines
}

pub fn dialogue(transcript: &[String], room: Room) -> Vec<String> {
    let said = last_lines(transcript, room.lines + 2).map(visible);
    quote("dialogue  < interactor  > program", said, room)
}

pub fn standard_error(case: &CaseReport, detail: &Detail, room: Room) -> Vec<String> {
    let all: Vec<_> = printable_lines(&detail.stderr).collect();
    // A crash's own report is short already, and its first line matters.
    let least = if case.verdict == Verdict::RuntimeError { 8 } else { 0 };
    let shown = last_lines(&all, room.lines.max(least));
    let rows = shown.flat_map(|line| fold(line, room.width.saturating_sub(2)));
    if all.is_empty() { Vec::new() } else { quote("standard error", rows, room) }
}

fn outputs(case: &CaseReport, detail: &Detail, room: Room) -> Vec<String> {
    let is_own = case.kind == CaseKind::Input;
    let whole = if is_own { Room { lines: usize::MAX, ..room } } else { room };
    // The answer may follow a long prompt.
    let shorten = |line| clip_middle(line, room.width.saturating_sub(2));
    let output = detail.output.as_ref().map(|output| match is_own || output.truncated {
        true => output.clone(),
        false => {
            Preview { text: output.text.split_inclusive('\n').map(shorten).collect(), ..*output }
        }
    });
    let mut lines = match (&output, &detail.expected) {
        (Some(output), Some(expected)) => {
            let marked = detail.diff.as_ref().map(|diff| diff.actual.line);
            let title = if is_own { "reference" } else { "an expected output" };
            beside([("output", output), (title, expected)], marked, whole)
        }
        (Some(output), None) => block("output", output, whole),
        (None, Some(expected)) => block("an expected output", expected, whole),
        (None, None) => Vec::new(),
    };
    let needs_diff = lines.is_empty() || lines.len() > room.lines;
    if let Some(found) = detail.diff.as_ref().filter(|_| needs_diff) {
        let legend = [paint(DIM, "output"), paint(GREEN, "- expected"), paint(RED, "+ got")];
        lines.push(legend.join("  "));
        lines.extend(diff::render(found, (room.lines / 4).min(3)));
    }
    lines
}

/// A titled text, with a bar down its side.
fn block(title: &str, text: &Preview, room: Room) -> Vec<String> {
    quote(title, data_lines(text, room.lines), room)
}

/// An input that was made, of any size.
pub fn input_block(input: &str, room: Room) -> Vec<String> {
    let start = &input[..input.floor_char_boundary(SHOWN_BYTES)];
    block("input", &Preview { text: start.into(), truncated: input.len() > SHOWN_BYTES }, room)
}

/// Two titled texts side by side, or one after the other if they are too wide. `marked` is a line to stress.
pub fn beside(sides: [(&str, &Preview); 2], marked: Option<u64>, room: Room) -> Vec<String> {
    let [left, right] = sides.map(|(_, text)| data_lines(text, room.lines));
    let column = widest(&left).max(sides[0].0.len());
    if column + widest(&right) + 6 > room.width {
        let width = if room.lines == usize::MAX { usize::MAX } else { room.width };
        let whole = Room { width, ..room };
        return sides.map(|(title, text)| block(title, text, whole)).concat();
    }
    let rows = (0..left.len().max(right.len())).map(|index| {
        let [mine, theirs] =
            [&left, &right].map(|lines| lines.get(index).map_or("", String::as_str));
        let (mine, bar) = (pad(mine, column), paint(DIM, "│"));
        if marked != Some(index as u64 + 1) {
            return format!("{bar} {mine}  {bar} {theirs}").trim_end().to_owned();
        }
        let (mine, theirs) = (paint(RED.bold(), mine), paint(GREEN.bold(), theirs));
        format!("{} {mine}  {bar} {theirs}", paint(RED, "▶"))
    });
    headed(paint(DIM, pad(sides[0].0, column + 4) + sides[1].0), rows)
}

fn data_lines(text: &Preview, most: usize) -> Vec<String> {
    let mut all = text.text.split_terminator('\n');
    let mut lines: Vec<_> = all.by_ref().take(most).map(visible).collect();
    match (all.next(), all.next()) {
        // The mark of a cut would take the same room.
        (Some(last), None) if !text.truncated => lines.push(visible(last)),
        (None, _) if !text.truncated => lines.extend(lines.is_empty().then(|| "(empty)".into())),
        _ => lines.push("…".into()),
    }
    lines
}

/// Whether some of `text` is left out in this room.
pub fn is_cut(text: &Preview, room: Room) -> bool {
    let lines = data_lines(text, usize::MAX);
    text.truncated || lines.len() > room.lines + 1 || widest(&lines) + 2 > room.width
}

/// At most `most` lines, after a mark if there were more.
fn last_lines(lines: &[String], most: usize) -> impl Iterator<Item = &str> {
    let skipped = lines.len().saturating_sub(most);
    (skipped > 0).then_some("…").into_iter().chain(lines[skipped..].iter().map(String::as_str))
}

fn quote(title: &str, lines: impl IntoIterator<Item = String>, room: Room) -> Vec<String> {
    let (bar, columns) = (paint(DIM, "│"), room.width.saturating_sub(2).max(10));
    let row = |line: String| format!("{bar} {}", clip(&line, columns)).trim_end().to_owned();
    headed(paint(DIM, title), lines.into_iter().map(row))
}

/// A long line of a log goes on in a second row, as its end often names the place.
fn fold(line: &str, columns: usize) -> Vec<String> {
    let first = clip(line, columns.max(10));
    match first.strip_suffix('…').filter(|_| first != line) {
        Some(kept) => vec![kept.into(), format!("  {}", &line[kept.len()..])],
        None => vec![line.into()],
    }
}
