//! Another tool's problem in our terms. Nothing is ever written beside its source.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::script::TestScript;
use super::tree::list_paths;
use crate::cache::{Cache, Key};
use crate::disk::write_new;
use crate::model::{AtPath, Case, CaseKind, Comparison, Data, Error, Problem, Result};
use crate::problem::{LEAST_MEMORY, MAX_CASES, STATEMENT_FILE, complete};
use crate::text::hyphenate;

const LONGEST_SLUG: usize = 48;
const LONGEST_NAME: usize = 200;
pub const TIME_LIMIT_ADVICE: &str =
    "write the limit, in seconds, into a file .timelimit in the package";

#[derive(Default)]
pub struct ForeignProblem {
    /// The name of the format that it was read from.
    pub format: &'static str,
    /// Until `finish`, its programs are named by their keys in `files`. Its data stays in the source.
    pub problem: Problem,

    /// The statement and the programs, by their paths in the problem's folder.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The key in `files` of the solution that answers new inputs, if the package names one.
    pub reference: Option<PathBuf>,
    /// The cases that it names have empty data until it is run.
    pub script: TestScript,
    /// They are matched to the tests once those have their data.
    pub examples: Vec<Example>,
    /// Set if the time limit has still to be measured.
    pub timing: Option<Timing>,
    /// What was not carried over.
    pub notes: Vec<String>,
    /// A note that bears on what a verdict means, and so is repeated on every use in place.
    pub caveat: Option<String>,
    /// Whether it is worth keeping without a case, which its solver will add.
    pub may_be_empty: bool,
    /// The contest that it is from, which tells it from another of the same title.
    pub contest: Option<String>,
    /// Whether this is the first use of the source as it now is.
    pub is_new: bool,
}

/// A sample as the statement shows it, which the setter may have written for the statement alone.
pub struct Example {
    pub input: String,
    pub output: String,
}

/// How a time limit follows from the time of the slowest submission.
pub struct Timing {
    /// The folders of `submissions/` whose programs must not be too slow.
    pub labels: &'static [&'static str],
    pub multiplier: f64,
    /// The limit is a multiple of this many seconds.
    pub resolution: f64,
}

impl ForeignProblem {
    pub fn new(format: &'static str, title: &str) -> Self {
        let title = Some(one_line(title)).filter(|it| !it.is_empty()).unwrap_or("Problem".into());
        let problem = Problem { slug: slug(&title), title, ..Problem::default() };
        Self { format, problem, ..Self::default() }
    }

    pub fn add_case(&mut self, name: &str, kind: CaseKind, input: Data, output: Data) {
        self.problem.cases.push(Case { output, ..Case::new(one_line(name), kind, input) });
    }

    pub fn add_statement(&mut self, markdown: &str) {
        let title = super::markdown::escape(&self.problem.title);
        let text = format!("# {title}\n\n{}\n", markdown.trim());
        self.files.insert(STATEMENT_FILE.into(), text.into_bytes());
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Notes `what` of these names, if there are any.
    pub fn note_all(&mut self, what: &str, names: &[impl AsRef<Path>]) {
        if !names.is_empty() {
            self.note(format!("{what}: {}", list_paths(names)));
        }
    }

    /// Adds to the caveat, if there are such files.
    pub fn leave_out_cases(&mut self, why: &str, files: &[PathBuf], advice: &str) {
        if !files.is_empty() {
            let earlier = self.caveat.take().map(|text| text + "; ").unwrap_or_default();
            self.caveat = Some(format!("{earlier}left out, {why}: {}{advice}", list_paths(files)));
        }
    }

    /// Makes `problem` complete. Its statement and programs go into the cache, under a hash of them all.
    pub fn finish(mut self, cache: &Cache) -> Result<Self> {
        self.order_cases()?;
        let Self { problem, files, is_new, notes, reference, .. } = &mut self;
        if problem.limits.memory < LEAST_MEMORY {
            return Err(refuse(format!("`{}` has a memory limit under 8 MiB", problem.title)));
        }
        let key = Key::new("foreign problem").with(&problem.slug).with(notes.concat());
        let key = files.iter().fold(key, |key, (name, file)| key.with_path(name).with(file));
        // Laid out as a set, so that nothing that is looked for beside a set lies outside the entry.
        let inside = Path::new("problems").join(&problem.slug);
        let entry = cache.keep(&key, |entry| {
            *is_new = true;
            let folder = entry.join(&inside);
            std::fs::create_dir_all(&folder).at_path("write to", entry)?;
            files.iter().try_for_each(|(name, file)| write_new(&folder.join(name), file))
        })?;
        problem.folder = entry.join(inside);
        let comparisons = problem.cases.iter_mut().flat_map(|case| &mut case.comparison);
        let checkers = comparisons.chain([&mut problem.comparison]).filter_map(|it| match it {
            Comparison::Checker(checker) => Some(checker),
            _ => None,
        });
        let helpers = checkers.chain(&mut problem.interactor).map(|helper| &mut helper.program);
        let programs = helpers.chain(problem.function.drivers.values_mut());
        programs.for_each(|it| *it = problem.folder.join(&it));
        let of_cases = problem.cases.iter_mut().flat_map(|case| &mut case.input_validators);
        for validator in of_cases.flatten().chain(&mut problem.input.validators) {
            validator.program = problem.folder.join(&validator.program);
        }
        complete(problem, reference.as_ref().map(|name| problem.folder.join(name)));
        Ok(self)
    }

    /// Puts the tests first, and gives each case a name of its own.
    fn order_cases(&mut self) -> Result<()> {
        let (title, cases) = (&self.problem.title, &mut self.problem.cases);
        if cases.is_empty() && !self.may_be_empty {
            return Err(Error::new(format!("`{title}` has no cases, so nothing could be judged")));
        }
        if cases.len() > MAX_CASES {
            return Err(Error::new(format!("`{title}` has more than {MAX_CASES} cases")));
        }
        cases.sort_by_key(|case| case.kind != CaseKind::Test);
        let mut taken = HashSet::new();
        for (index, case) in cases.iter_mut().enumerate() {
            if case.name.is_empty() {
                case.name = case.kind.default_name(index + 1);
            }
            while !taken.insert(case.name.clone()) {
                case.name = format!("{} ({})", case.name, index + 1);
            }
        }
        Ok(())
    }
}

/// A name for a file or a folder, whatever the title says.
pub fn slug(title: &str) -> String {
    let slug = hyphenate(&title.replace(['\'', '’'], ""), |it| it.is_alphanumeric(), LONGEST_SLUG);
    if slug.is_empty() { "problem".into() } else { slug }
}

pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line[..line.floor_char_boundary(LONGEST_NAME)].trim_end().into()
}

/// For what cannot be carried over and could change a verdict.
pub fn refuse(what: impl std::fmt::Display) -> Error {
    Error::new(format!("this problem cannot be judged here: {what}"))
        .help("without that, a verdict could differ from the original's")
}
