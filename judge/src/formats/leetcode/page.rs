//! A statement's HTML, alone or inside Markdown, with a starter that gives the signature.

use std::path::{Path, PathBuf};

use super::pattern::Pattern;
use super::question::{Question, in_file, require_examples};
use super::refusals::Kind;
use super::starter::{Starter, can_be_starter};
use super::statement::Statement;
use crate::formats::foreign::ForeignProblem;
use crate::language::Languages;
use crate::model::{Error, MIB, Result};
use crate::text::{file_name, file_stem, read_text};

const MOST_BYTES: u64 = MIB;

static PARAGRAPH: Pattern = Pattern::new(r"<p>|<pre>");
static HEADING: Pattern = Pattern::new(r"(?m)^#{1,6} +(.+)$|<h[1-3][^>]*>(.*?)</h[1-3]>");
/// Or an example's block, in which a line may start as a heading does.
static LATER_HEADING: Pattern = Pattern::new(r"(?ms)<pre.*?</pre>|^(#{1,6} +\S)");
static MARKUP: Pattern = Pattern::new(r"<[^>]*>|\]\(.*\)|[\[\]🔒]");
static NUMBER: Pattern = Pattern::new(r"^\d+[.-] *");

pub fn is_page(text: &str) -> bool {
    let has_paragraph = text.contains("</p>") || text.contains("</pre>");
    has_paragraph && !text.contains("[[test]]")
}

/// Whether the file is a page whose examples can be found.
pub fn has_examples(file: &Path) -> bool {
    let text = read_text(file, MOST_BYTES).ok().filter(|text| is_page(text));
    let statement = text.and_then(|text| Statement::read(statement_in(&text)).ok());
    statement.is_some_and(|statement| !statement.examples.is_empty())
}

/// Takes the first of `starters` that fits. If none does, the error is the first one's.
pub fn read_page(file: &Path, starters: &[PathBuf]) -> Result<ForeignProblem> {
    let text = read_text(file, MOST_BYTES)?;
    let statement = Statement::read(statement_in(&text)).map_err(|error| in_file(error, file))?;
    let (title, mut first_error) = (title(&text, file), None);
    for starter in starters {
        match with_starter(&title, &statement, starter) {
            Ok(foreign) => return Ok(foreign),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    let error = Kind::suggested_by(&statement).map(Kind::refusal).or(first_error);
    Err(in_file(error.unwrap_or_else(no_starter), file))
}

fn no_starter() -> Error {
    Error::new("a statement does not give the function's signature")
        .help("import it with --starter FILE, or keep a Python, Java or C++ file that declares the function beside your program")
}

fn with_starter(title: &str, statement: &Statement, file: &Path) -> Result<ForeignProblem> {
    require_examples(statement)?;
    let name = &file.display().to_string();
    let language = can_be_starter(file, &Languages::load()?).ok_or_else(|| {
        Error::new(format!("{name} is not in Python, Java or C++"))
            .help("give the site's starter code in one of those")
    })?;
    let starter = Starter { name, text: &read_text(file, MOST_BYTES)?, language };
    let interface = starter.interface(statement)?;
    Question { title, statement, interface, has_python_types: language == "python" }.into_foreign()
}

/// From the heading before the first paragraph to the first heading after an example, under which
/// people keep their notes and solutions.
fn statement_in(page: &str) -> &str {
    let start = HEADING.find_iter(PARAGRAPH.before(page)).last().map_or(0, |heading| heading.end());
    let rest = &page[start..];
    let first_example = rest.find("Output").unwrap_or(0);
    let mut headings = LATER_HEADING.captures_iter(rest).filter_map(|found| found.get(1));
    headings
        .find(|heading| heading.start() > first_example)
        .map_or(rest, |end| &rest[..end.start()])
}

/// The first heading; else the file's name, or for a README its folder's.
fn title(page: &str, file: &Path) -> String {
    let heading =
        HEADING.captures(PARAGRAPH.before(page)).and_then(|found| found.get(1).or(found.get(2)));
    let title = match heading {
        Some(heading) => MARKUP.replace_all(heading.as_str(), "").into_owned(),
        None if file_stem(file).to_lowercase().starts_with("readme") => {
            let real = file.canonicalize().unwrap_or_default();
            real.parent().map(file_name).unwrap_or_default()
        }
        None => file_stem(file),
    };
    NUMBER.replace(title.trim(), "").into()
}
