//! The report of `harden`.

use super::case::{Room, input_block};
use super::style::{
    BOLD, DIM, GREEN, RED, Screen, YELLOW, badge, clip, headed, hints, join_lines, notes, pad,
    paint, section, spaced, widest,
};
use crate::model::{ACCEPTED, Caught, Disagreement, Edit, HardenReport, HardenedCase, show_bytes};
use crate::text::{plural, printable};

const INPUT_LINES: usize = 12;
/// So much of a line is kept before its change, where all of it does not fit.
const CONTEXT: usize = 20;

pub fn render_hardened(report: &HardenReport, screen: Screen) -> String {
    let (set, cases) = (printable(&report.set), plural(report.cases, "case"));
    let about = format!("({set}) · {cases} · --seed {}", report.seed);
    let header = format!("{} {}", paint(BOLD, printable(&report.problem)), paint(DIM, about));
    let width = screen.width.saturating_sub(2).max(40);
    let mut sections = vec![
        vec![header],
        added(report, width),
        tallies(report),
        changed(report, width),
        survivors(report, width),
    ];
    sections.extend(report.disagreements.iter().map(|it| disagreement(it, width)));
    sections.push(closing(report, screen.width));
    join_lines(spaced(sections))
}

fn added(report: &HardenReport, width: usize) -> Vec<String> {
    let size = |case: &HardenedCase| {
        let counts = case.counts.iter().filter(|&it| *it != case.name).cloned();
        headed(show_bytes(case.input_bytes as u64), counts).join(", ")
    };
    let names = widest(report.added.iter().map(|it| printable(&it.name))).min(width / 2);
    let sizes = widest(report.added.iter().map(size)).min(width - names - 4);
    let row = |case: &HardenedCase| {
        let mutants = (case.mutants > 0).then(|| plural(case.mutants, "mutant"));
        let programs = match &case.programs[..] {
            [] => None,
            [only] => Some(printable(only)),
            several => Some(plural(several.len(), "program")),
        };
        let caught = Vec::from_iter(mutants.into_iter().chain(programs)).join(", ");
        let room = width.saturating_sub(names + sizes + 6);
        let name = format!("{} {}", paint(GREEN, "+"), pad(&printable(&case.name), names));
        if caught.is_empty() || room < 12 {
            return format!("{name}  {}", paint(DIM, clip(&size(case), sizes)));
        }
        let catches = clip(&format!("catches {caught}"), room);
        format!("{name}  {}  {catches}", paint(DIM, pad(&size(case), sizes)))
    };
    report.added.iter().map(row).collect()
}

fn tallies(report: &HardenReport) -> Vec<String> {
    let rows = [
        ("mutants caught", report.mutants),
        ("wrong submissions caught", report.wrong_submissions),
        ("--against programs that fail", report.against),
        ("bounds and choices reached", report.bounds),
    ];
    let rows: Vec<_> = rows.into_iter().filter(|(_, caught)| caught.total > 0).collect();
    let labels = widest(rows.iter().map(|(label, _)| label));
    let row = |(label, Caught { total, before, after }): &(&str, Caught)| {
        let style = if after > before { GREEN.bold() } else { BOLD };
        let (label, after) = (pad(label, labels), paint(style, format_args!("{after:>6}")));
        format!("{label}  {before:>6} {after} {}", paint(DIM, format_args!("of {total}")))
    };
    let heading = paint(DIM, format_args!("{}  before  after", pad("", labels)));
    if rows.is_empty() { Vec::new() } else { headed(heading, rows.iter().map(row)) }
}

fn changed(report: &HardenReport, width: usize) -> Vec<String> {
    let names = widest(report.changed.iter().map(|it| printable(&it.candidate))).min(width * 3 / 5);
    let room = width.saturating_sub(names + 12).max(10);
    let rows = report.changed.iter().map(|change| {
        let name = pad(&printable(&change.candidate), names);
        let case = paint(DIM, clip(&format!("on {}", printable(&change.case)), room));
        format!("{} → {} {name}  {case}", change.before, badge(change.after))
    });
    section(paint(BOLD, "Verdicts that change"), rows)
}

fn survivors(report: &HardenReport, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for alike in report.survivors.chunk_by(|a, b| a.program == b.program) {
        lines.push(printable(&alike[0].program));
        for edit in alike.iter().map(|mutant| &mutant.edit) {
            let number = paint(DIM, format_args!("{:>5}", edit.line));
            lines.push(format!("{number} {}", one_line_diff(edit, width - 6)));
        }
    }
    let advice = paint(DIM, "· each is harmless, or needs a case of yours");
    section(format!("{} {advice}", paint(BOLD, "Surviving mutants")), lines)
}

/// `if a [-<-]{+<=+} b`, as git shows a change of words.
fn one_line_diff(edit: &Edit, width: usize) -> String {
    let [before, after] = [&edit.before, &edit.after].map(|line| printable(line));
    let [before, after] = [&before, &after].map(|line| words(line));
    let start = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
    let from_the_end = before[start..].iter().rev().zip(after[start..].iter().rev());
    let end = from_the_end.take_while(|(a, b)| a == b).count();
    let [old, new] =
        [&before, &after].map(|line| clip(&line[start..line.len() - end].concat(), width * 2 / 3));
    let (mut head, tail) = (before[..start].concat(), before[before.len() - end..].concat());
    let note = if edit.everywhere { "  and below" } else { "" };
    let room = width.saturating_sub(old.chars().count() + new.chars().count() + 8 + note.len());
    if head.chars().count() > room {
        head = format!("…{}", &head[head.ceil_char_boundary(head.len().saturating_sub(CONTEXT))..]);
    }
    let tail = clip(&tail, room.saturating_sub(head.chars().count()).max(1));
    let old = if old.is_empty() { old } else { paint(RED, format_args!("[-{old}-]")) };
    let new = if new.is_empty() { new } else { paint(GREEN, format_args!("{{+{new}+}}")) };
    format!("{head}{old}{new}{tail}{}", paint(DIM, note))
}

/// Names, numbers and operators, and each other character alone.
fn words(line: &str) -> Vec<String> {
    let is_name = |character: &char| character.is_alphanumeric() || *character == '_';
    let is_operator = |character: &char| "<>=!&|+-.".contains(*character);
    let are_one = |a: &char, b: &char| is_name(a) && is_name(b) || is_operator(a) && is_operator(b);
    Vec::from_iter(line.chars()).chunk_by(are_one).map(String::from_iter).collect()
}

fn disagreement(found: &Disagreement, width: usize) -> Vec<String> {
    let Disagreement { program, label, reference, verdict, message, input } = found;
    let (title, advice) = match *label == ACCEPTED.folder {
        true if program == reference => (
            format!("The reference {program} gets {verdict} on a valid input"),
            "correct it, or narrow the rules under [input]".into(),
        ),
        true if verdict.is_over_budget() => (
            format!("{program} gets {verdict} on a valid input"),
            "raise the limit, or take it out of submissions/accepted/".into(),
        ),
        true => (
            format!("{program} disagrees with {reference}"),
            "one of them is wrong, or the rules under [input] allow too much".into(),
        ),
        false => (
            format!("{program} gets {verdict}, which `verify` does not allow in {label}/"),
            String::from("submissions/rejected/ allows any failure"),
        ),
    };
    let mut body = vec![clip(&printable(message), width)];
    body.extend(input_block(input, Room { width, lines: INPUT_LINES }));
    body.extend(hints([format!("no such input was added; {advice}")], width));
    section(paint(YELLOW.bold(), format_args!("! {}", printable(&title))), body)
}

fn closing(report: &HardenReport, width: usize) -> Vec<String> {
    let uncaught = report.uncaught.iter().filter(|_| !report.interrupted);
    let uncaught = uncaught.map(|name| format!("no input was found that catches {name}"));
    let mut lines = notes(uncaught, width);
    lines
        .extend(notes(report.limited.then_some("more cases would catch more; raise --max"), width));
    if report.mutated.is_empty() && !report.interrupted {
        let why = "the reference has no source, or nothing in it to change";
        lines.extend(notes([format!("no mutant could be made: {why}")], width));
    }
    let (count, problem) = (plural(report.added.len(), "validator"), printable(&report.problem));
    let title = match (report.added.is_empty(), report.dry_run) {
        (true, _) if report.interrupted => "Nothing was added".into(),
        (true, _) => format!("Nothing to add to {problem}"),
        (false, true) => format!("Would add {count} to {problem}"),
        (false, false) => format!("Added {count} to {problem}"),
    };
    let wrote = match &report.files[..] {
        [] => String::new(),
        [file] => format!(" · wrote {}", printable(file)),
        [file, data @ ..] => {
            format!(" · wrote {} and {} in data/", printable(file), plural(data.len(), "file"))
        }
    };
    let (style, start, advice) = match report.interrupted {
        true => (YELLOW, "Stopped early.", " · run it again for the rest"),
        false => (GREEN, "✔", ""),
    };
    lines.push(paint(style.bold(), format_args!("{start} {title}")) + &paint(DIM, wrote + advice));
    lines
}
