//! The reports of `add`, `new`, `import` and `export`.

use super::style::{BOLD, DIM, GREEN, Screen, YELLOW, headed, join_lines, labelled, paint};
use crate::model::{AddReport, ExportReport, ImportReport, NewReport, show_bytes};
use crate::text::{plural, printable};

/// `output_given` is whether the user gave the expected output.
pub fn render_added(report: &AddReport, output_given: bool) -> String {
    let title = paint(GREEN.bold(), format_args!("✔ Added the {}", report.kind.name()));
    let made =
        report.seed.map(|seed| format!(", generated with --seed {seed}")).unwrap_or_default();
    let checked = if report.input_checked {
        "valid".into()
    } else {
        paint(YELLOW, "unchecked, as the problem does not describe its input")
    };
    let answer = match &report.reference {
        Some(name) if output_given => format!("agrees with {}", printable(name)),
        Some(name) => format!("from {}", printable(name)),
        None => paint(YELLOW, "unchecked, as the problem has no reference solver"),
    };
    let rows = [
        ("input ", format!("{}{made}, {checked}", show_bytes(report.input_bytes as u64))),
        ("output", answer),
        ("wrote ", printable(&report.files.join(", "))),
    ];
    let (name, problem) = (paint(BOLD, printable(&report.name)), printable(&report.problem));
    let rows = rows.map(|(label, text)| format!("  {} {text}", paint(DIM, label)));
    join_lines(headed(format!("{title} {name} to {problem}"), rows))
}

/// `flags` are those that later commands need to find the problem.
pub fn render_new(report: &NewReport, flags: &str) -> String {
    let names = [&report.problem, &report.file, &report.statement, &report.solver];
    let [slug, file, statement, solver] = names.map(|text| printable(text));
    let manifest = report.manifest.as_deref().map(printable);
    let wired = manifest.map(|manifest| paint(DIM, format_args!(" (listed in {manifest})")));
    let add = format!("judge add {slug}{flags} --validator --name largest --generate largest");
    let steps = [
        format!("Write the statement in {statement}"),
        format!("Describe the input, and give an example, in {file}"),
        format!("Write the solver in {solver}{}", wired.unwrap_or_default()),
        format!("Add cases: {}", paint(BOLD, add)),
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
    with_notes("imported", &news, &report.notes, screen)
}

pub fn render_exported(report: &ExportReport, screen: Screen) -> String {
    let news = format!("{} to {}", report.problem, report.folder);
    with_notes("exported", &news, &report.notes, screen)
}

fn with_notes(done: &str, news: &str, notes: &[String], screen: Screen) -> String {
    let headline = format!("{} {}", paint(GREEN.bold(), done), printable(news));
    let notes = notes.iter().flat_map(|note| labelled("note:", YELLOW, note, screen.width));
    join_lines(headed(headline, notes))
}
