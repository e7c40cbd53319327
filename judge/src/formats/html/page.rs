//! Puts the page together: a list of contents, and a sheet for each problem.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::text::escape;
use super::{prose, samples};
use crate::formats::public::{Secrets, check_tests_and_statement};
use crate::model::{Interface, Problem, Result, Samples, show_bytes};
use crate::problem::STATEMENT_FILE;
use crate::report::words;

/// Every page starts so. Keep it, or earlier pages can no longer be replaced.
const MARK: &str = "<!doctype html>\n<!-- Statements, written by judge export. -->\n";
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const STYLES: &str = include_str!("page.css");

/// One problem's part of the page.
pub struct Sheet {
    title: String,
    html: String,
    /// What the setter should know.
    pub notes: Vec<String>,
}

impl Sheet {
    pub fn of(problem: &Problem, samples: &Samples, secrets: &Secrets) -> Result<Self> {
        check_tests_and_statement(problem, secrets)?;
        let (title, mut notes) = (escape(&problem.title), Vec::new());
        let prose = prose::render(problem, secrets, &mut notes)?;
        if !problem.folder.join(STATEMENT_FILE).exists() {
            notes.push("it has no statement.md".into());
        }
        let samples = samples::render(problem, samples, &mut notes);
        let fact = |(name, value): (_, String)| {
            format!("<div><dt>{name}</dt><dd>{}</dd></div>\n", escape(&value))
        };
        let facts: String = rules(problem).map(fact).collect();
        let function = problem.function.interface.as_ref().map(function).unwrap_or_default();
        let html = format!(
            "<header><h1>{title}</h1>\n<dl>\n{facts}</dl>{function}</header>\n{prose}{samples}"
        );
        let notes = notes.iter().map(|note| format!("{}: {note}", problem.slug)).collect();
        Ok(Self { title, html, notes })
    }
}

/// `name` is the title of a page with several problems.
pub fn page(name: &str, sheets: &[Sheet]) -> String {
    let (mut entries, mut articles) = (String::new(), String::new());
    for (number, Sheet { title, html, .. }) in (1..).zip(sheets) {
        entries += &format!("<li><a href=\"#problem-{number}\">{title}</a></li>\n");
        articles += &format!("<article id=\"problem-{number}\">\n{html}</article>\n");
    }
    let (title, contents) = match sheets {
        [only] => (only.title.clone(), String::new()),
        _ => (escape(name), format!("<nav><h2>Problems</h2><ol>\n{entries}</ol></nav>\n")),
    };
    format!(
        include_str!("page.html"),
        mark = MARK,
        policy = POLICY,
        title = title,
        styles = STYLES,
        contents = contents,
        articles = articles
    )
}

/// Whether `file` is a page that the judge wrote.
pub fn is_page(file: &Path) -> bool {
    let mut start = [0; MARK.len()];
    file.is_file()
        && File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == MARK.as_bytes()
}

/// What a program must keep to.
fn rules(problem: &Problem) -> impl Iterator<Item = (&'static str, String)> {
    let rules = [
        ("Time limit", Some(words::time_limits(problem))),
        ("Memory limit", Some(show_bytes(problem.limits.memory))),
        ("Input file", problem.files.input.clone()),
        ("Output file", problem.files.output.clone()),
        ("Kind", problem.is_interactive().then(|| "interactive".into())),
        ("Languages", Some(problem.languages.join(", ")).filter(|list| !list.is_empty())),
    ];
    rules.into_iter().filter_map(|(name, value)| Some((name, value?)))
}

fn function(interface: &Interface) -> String {
    let task = match interface {
        Interface::Single { signature, changes: Some(place) } => {
            format!("Write this function, which changes {}:", signature.parameters[*place].name)
        }
        Interface::Single { .. } => "Write this function:".into(),
        Interface::Class(_) => "Write a class with this constructor and these methods:".into(),
        Interface::Calls(_) => "Write a whole program, or only a function:".into(),
    };
    format!("<p>{}</p><pre>{}</pre>", escape(&task), escape(&interface.signatures().join("\n")))
}
