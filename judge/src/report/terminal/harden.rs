//! The report of `harden`.

use super::case::{Room, block};
use super::style::{
    BOLD, CYAN, DIM, GREEN, RED, Screen, YELLOW, badge, clip, headed, join_lines, labelled, pad,
    paint, widest,
};
use crate::model::{
    ACCEPTED, Caught, Disagreement, Edit, HardenReport, HardenedCase, Preview, Survivor, show_bytes,
};
use crate::text::{plural, printable};

const INPUT_LINES: usize = 12;
const INPUT_BYTES: usize = 4 << 10;
/// So much of a line is kept before its change, where all of it does not fit.
const CONTEXT: usize = 20;

pub fn render_hardened(report: &HardenReport, screen: Screen) -> String {
    let about = format!(
        "({}) · {} · --seed {}",
        printable(&report.set),
        plural(report.cases, "case"),
        report.seed
    );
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
    sections.retain(|lines| !lines.is_empty());
    join_lines(sections.join(&String::new()))
}

fn section(title: String, body: impl IntoIterator<Item = String>) -> Vec<String> {
    let lines = headed(title, body.into_iter().map(|line| format!("  {line}")));
    if lines.len() == 1 { Vec::new() } else { lines }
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
        match caught.is_empty() || room < 12 {
            true => format!("{name}  {}", paint(DIM, clip(&size(case), sizes))),
            false => format!(
                "{name}  {}  {}",
                paint(DIM, pad(&size(case), sizes)),
                clip(&format!("catches {caught}"), room)
            ),
        }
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
        let after =
            paint(if after > before { GREEN.bold() } else { BOLD }, format_args!("{after:>6}"));
        format!(
            "{}  {before:>6} {after} {}",
            pad(label, labels),
            paint(DIM, format_args!("of {total}"))
        )
    };
    let heading = paint(DIM, format_args!("{}  before  after", pad("", labels)));
    if rows.is_empty() { Vec::new() } else { headed(heading, rows.iter().map(row)) }
}

fn changed(report: &HardenReport, width: usize) -> Vec<String> {
    let candidates = report.changed.iter().map(|change| printable(&change.candidate));
    let names = widest(candidates).min(width * 3 / 5);
    let room = width.saturating_sub(names + 12).max(10);
    let rows = report.changed.iter().map(|change| {
        let candidate = pad(&printable(&change.candidate), names);
        let case = paint(DIM, clip(&format!("on {}", printable(&change.case)), room));
        format!("{} → {} {candidate}  {case}", change.before, badge(change.after))
    });
    section(paint(BOLD, "Verdicts that change"), rows)
}

fn survivors(report: &HardenReport, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for alike in report.survivors.chunk_by(|a, b| a.program == b.program) {
        lines.push(printable(&alike[0].program));
        for Survivor { edit, .. } in alike {
            let number = paint(DIM, format_args!("{:>5}", edit.line));
            lines.push(format!("{number} {}", one_line_diff(edit, width - 6)));
        }
    }
    let advice = paint(DIM, "· each is harmless, or needs a case of yours");
    section(format!("{} {advice}", paint(BOLD, "Surviving mutants")), lines)
}

/// `if a [-<-]{+<=+} b`, as git shows a change of words.
fn one_line_diff(edit: &Edit, width: usize) -> String {
    let [before, after] = [&edit.before, &edit.after].map(|line| words(&printable(line)));
    let is_same = |(a, b): &(&String, &String)| a == b;
    let start = before.iter().zip(&after).take_while(is_same).count();
    let from_end = before[start..].iter().rev().zip(after[start..].iter().rev());
    let end = from_end.take_while(is_same).count();
    let [old, new] =
        [&before, &after].map(|line| clip(&line[start..line.len() - end].concat(), width * 2 / 3));
    let (mut head, tail) = (before[..start].concat(), before[before.len() - end..].concat());
    let note = if edit.everywhere { "  and below" } else { "" };
    let room = width.saturating_sub(old.chars().count() + new.chars().count() + 8 + note.len());
    if head.chars().count() > room {
        head = format!("…{}", &head[head.ceil_char_boundary(head.len().saturating_sub(CONTEXT))..]);
    }
    let mark = |style, open, text: &str, close| match text {
        "" => String::new(),
        _ => paint(style, format_args!("{open}{text}{close}")),
    };
    let tail = clip(&tail, room.saturating_sub(head.chars().count()).max(1));
    let (old, new) = (mark(RED, "[-", &old, "-]"), mark(GREEN, "{+", &new, "+}"));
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
    let shown = Preview::of(input, INPUT_BYTES);
    let message = clip(&printable(message), width);
    let advice = labelled("hint:", CYAN, &format!("no such input was added; {advice}"), width);
    let body = headed(message, block("input", &shown, Room { width, lines: INPUT_LINES }));
    section(
        paint(YELLOW.bold(), format_args!("! {}", printable(&title))),
        body.into_iter().chain(advice),
    )
}

fn closing(report: &HardenReport, width: usize) -> Vec<String> {
    let uncaught =
        report.uncaught.iter().map(|name| format!("no input was found that catches {name}"));
    let notes = (uncaught.filter(|_| !report.interrupted))
        .chain(report.limited.then(|| "more cases would catch more; raise --max".into()))
        .chain((report.mutated.is_empty() && !report.interrupted).then(|| {
            "no mutant could be made: the reference has no source, or nothing in it to change"
                .into()
        }));
    let mut lines: Vec<_> =
        notes.flat_map(|note| labelled("note:", YELLOW, &note, width)).collect();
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
    lines.push(match report.interrupted {
        true => {
            paint(YELLOW.bold(), format_args!("Stopped early. {title}"))
                + &paint(DIM, wrote + " · run it again for the rest")
        }
        false => paint(GREEN.bold(), format_args!("✔ {title}")) + &paint(DIM, wrote),
    });
    lines
}
