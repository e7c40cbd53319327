//! The reports of `add`, `new`, `import` and `export`.

use super::style::{BOLD, DIM, GREEN, Screen, YELLOW, labelled, paint};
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
    let rows: String =
        rows.iter().map(|(label, text)| format!("  {} {text}\n", paint(DIM, label))).collect();
    format!(
        "{title} {} to {}\n{rows}",
        paint(BOLD, printable(&report.name)),
        printable(&report.problem)
    )
}

/// `flags` are those that later commands need to find the problem.
pub fn render_new(report: &NewReport, flags: &str) -> String {
    let [slug, file, statement, solver] =
        [&report.problem, &report.file, &report.statement, &report.solver]
            .map(|text| printable(text));
    let wired = report
        .manifest
        .iter()
        .map(|manifest| paint(DIM, format_args!(" (listed in {})", printable(manifest))))
        .collect::<String>();
    let steps = [
        format!("Write the statement in {statement}"),
        format!("Describe the input, and give an example, in {file}"),
        format!("Write the solver in {solver}{wired}"),
        format!(
            "Add cases: {}",
            paint(
                BOLD,
                format_args!(
                    "judge add {slug}{flags} --validator --name largest --generate largest"
                )
            )
        ),
        format!("Check it all: {}", paint(BOLD, format_args!("judge verify {slug}{flags}"))),
    ];
    let steps: String = steps
        .iter()
        .zip(1..)
        .map(|(step, number)| format!("  {} {step}\n", paint(DIM, format_args!("{number}."))))
        .collect();
    format!(
        "{} For now it asks for the sum of two numbers.\n\n{steps}",
        paint(GREEN.bold(), format_args!("✔ Started {slug}."))
    )
}

pub fn render_imported(report: &ImportReport, screen: Screen) -> String {
    let (tests, validators) =
        (plural(report.tests, "test"), plural(report.validators, "validator"));
    let news = format!("{} into {}: {tests}, {validators}", report.title, report.folder);
    with_notes("imported", &news, &report.notes, screen)
}

pub fn render_exported(report: &ExportReport, screen: Screen) -> String {
    with_notes(
        "exported",
        &format!("{} to {}", report.problem, report.folder),
        &report.notes,
        screen,
    )
}

fn with_notes(done: &str, news: &str, notes: &[String], screen: Screen) -> String {
    let headline = format!("{} {}", paint(GREEN.bold(), done), printable(news));
    let notes = notes.iter().flat_map(|note| labelled("note:", YELLOW, note, screen.width));
    [headline].into_iter().chain(notes).map(|line| line + "\n").collect()
}
