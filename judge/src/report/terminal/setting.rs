//! The reports of `add`, `new`, `import` and `export`.

use super::style::{
    BOLD, DIM, GREEN, Screen, YELLOW, headed, join_lines, notes, pad, paint, widest,
};
use crate::model::{
    AddFolderReport, AddReport, ExportReport, ImportReport, NewReport, SavedComparison, show_bytes,
};
use crate::text::{plural, printable};

/// `output_given` is whether the user gave the expected output.
pub fn render_added(report: &AddReport, output_given: bool) -> String {
    // A default name says its kind itself.
    let kind =
        Some(report.kind.name()).filter(|kind| !report.name.starts_with(&format!("{kind} ")));
    let title =
        paint(GREEN.bold(), kind.map_or("✔ Added".into(), |it| format!("✔ Added the {it}")));
    let seeded = report.seed.map(|seed| format!(", generated with --seed {seed}"));
    let printed = report.generated_by.as_ref().map(|it| format!(", printed by {}", printable(it)));
    let size = headed(show_bytes(report.input_bytes as u64), report.counts.clone()).join(", ");
    let made = size + &seeded.or(printed).unwrap_or_default();
    let input = format!("{made}, {}", validity(report.input_checked));
    let (name, problem) = (paint(BOLD, printable(&report.name)), printable(&report.problem));
    let rows = added_rows(input, report.reference.as_deref(), output_given, &report.files);
    join_lines(headed(format!("{title} {name} to {problem}"), rows))
}

pub fn render_added_folder(report: &AddFolderReport, screen: Screen) -> String {
    let AddFolderReport { added, skipped, files, .. } = report;
    let (count, problem) = (plural(added.len(), report.kind.name()), printable(&report.problem));
    let title = match added.len() {
        0 => paint(BOLD, "• Nothing new to add"),
        _ => paint(GREEN.bold(), format_args!("✔ Added {count}")),
    };
    let width = widest(added.iter().map(|it| printable(&it.name)));
    let mut rows = Vec::from_iter(added.iter().map(|it| {
        let answer = it.answer_file.as_ref().map(|file| format!(" and {file}")).unwrap_or_default();
        let from = format!("{} from {}{answer}", show_bytes(it.input_bytes as u64), it.file);
        format!("  {}  {}", pad(&printable(&it.name), width), paint(DIM, printable(&from)))
    }));
    if !added.is_empty() {
        let (input, given) =
            (validity(report.input_checked), added.iter().all(|it| it.answer_file.is_some()));
        rows.extend(added_rows(input, report.reference.as_deref(), given, files));
    }
    let skipped = skipped.iter().map(|input| format!("skipped {}: {}", input.file, input.reason));
    rows.extend(notes(skipped, screen.width));
    join_lines(headed(format!("{title} to {problem}"), rows))
}

fn validity(is_checked: bool) -> String {
    match is_checked {
        true => "valid".into(),
        false => paint(YELLOW, "unchecked, as the problem does not describe its input"),
    }
}

fn added_rows(
    input: String,
    reference: Option<&str>,
    output_given: bool,
    files: &[String],
) -> [String; 3] {
    let answer = match reference {
        Some(name) if output_given => format!("agrees with {}", printable(name)),
        Some(name) => format!("from {}", printable(name)),
        None => paint(YELLOW, "unchecked, as the problem has no reference solver"),
    };
    let wrote = match files {
        [first, data @ ..] if data.len() > 2 => format!("{first}, {} files in data/", data.len()),
        _ => files.join(", "),
    };
    let rows = [("input ", input), ("output", answer), ("wrote ", printable(&wrote))];
    rows.map(|(label, text)| format!("  {} {text}", paint(DIM, label)))
}

/// `flags` are those that later commands need to find the problem.
pub fn render_new(report: &NewReport, flags: &str) -> String {
    let names = [&report.problem, &report.file, &report.statement, &report.solver];
    let [slug, file, statement, solver] = names.map(|text| printable(text));
    let manifest = report.manifest.as_deref().map(printable);
    let wired = manifest.map(|manifest| paint(DIM, format_args!(" (listed in {manifest})")));

    let steps = [
        format!("Write the statement in {statement}"),
        format!("Describe the input, and give an example, in {file}"),
        format!("Write the solver in {solver}{}", wired.unwrap_or_default()),
        format!("Add cases: {}", paint(BOLD, format_args!("judge harden {slug}{flags}"))),
        format!("Check it all: {}", paint(BOLD, format_args!("judge verify {slug}{flags}"))),
    ];
    let numbered = |(step, number)| format!("  {} {step}", paint(DIM, format_args!("{number}.")));
    let steps = join_lines(steps.iter().zip(1..).map(numbered));
    let title = paint(GREEN.bold(), format_args!("✔ Started {slug}."));
    format!("{title} For now it asks for the sum of two numbers.\n\n{steps}")
}

pub fn render_imported(report: &ImportReport, screen: Screen) -> String {
    let (tests, validators) =
        (plural(report.tests, "test"), plural(report.validators, "validator"));
    let news = format!("{} into {}: {tests}, {validators}", report.title, report.folder);
    let started = report.started.iter().map(|file| format!("; started {file}"));
    with_notes("imported", &(news + &started.collect::<String>()), &report.notes, screen)
}

pub fn render_saved(flags: &[String], saved: &SavedComparison, screen: Screen) -> String {
    let news = format!("{} in {}", flags.join(" "), saved.problem);
    let copy = saved.copy.iter().map(|copy| format!("from now on, the checker is its copy {copy}"));
    with_notes("saved", &news, &Vec::from_iter(copy), screen)
}

pub fn render_exported(report: &ExportReport, screen: Screen) -> String {
    let news = format!("{} to {}", report.problem, report.folder);
    with_notes("exported", &news, &report.notes, screen)
}

fn with_notes(done: &str, news: &str, remarks: &[String], screen: Screen) -> String {
    let headline = format!("{} {}", paint(GREEN.bold(), done), printable(news));
    join_lines(headed(headline, notes(remarks, screen.width)))
}
