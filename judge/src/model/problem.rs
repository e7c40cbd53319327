//! A problem, whichever format it came from.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::{
    Comparison, Description, Error, Function, Group, Helper, Label, Limits, Result,
    ValidationLimits, round_points,
};

#[derive(Debug, Clone, Default)]
pub struct Problem {
    pub slug: String,
    /// Other names by which a file may name it.
    pub aliases: Vec<String>,
    pub title: String,
    pub difficulty: Option<Difficulty>,
    pub tags: Vec<String>,
    pub source: Option<String>,
    /// How reports name the set that it is in, or the path that it was given by.
    pub set: String,
    /// Whether it belongs to the read-only set inside the binary.
    pub bundled: bool,
    /// Absolute, with symlinks resolved. Every path below lies inside it, or else inside `origin`.
    pub folder: PathBuf,
    /// The TOML file, for a problem in our own format.
    pub file: Option<PathBuf>,
    /// The folder or file, in another tool's format, that it was read from in place.
    pub origin: Option<PathBuf>,
    /// The ids of the languages that a candidate may be in. Empty for any.
    pub languages: Vec<String>,
    pub function: Function,
    pub limits: Limits,
    /// By a language's id: how many times `limits.time` its programs get. Each is 1 or more.
    pub time_factors: BTreeMap<String, f64>,
    pub validation_limits: ValidationLimits,
    pub comparison: Comparison,
    pub interactor: Option<Helper>,
    /// Whether it is interactive, and names no interactor yet.
    pub lacks_interactor: bool,
    /// What looks like a checker, beside cases that no settings come with.
    pub unnamed_checker: Option<PathBuf>,
    pub files: NamedFiles,
    /// Whether each program's working folder starts with a copy of that program's files.
    pub own_files: bool,
    /// Every program that may answer a new input, the preferred first.
    pub references: Vec<Solution>,
    /// The programs in `submissions/`, sorted.
    pub solutions: Vec<Solution>,
    /// What no program may read, even inside its own folder or a toolchain's. Symlinks are resolved.
    pub secrets: Vec<PathBuf>,
    pub input: InputRules,
    /// The programs that cases name in `generated_by`, as far as they exist.
    pub case_generators: Vec<PathBuf>,
    /// Whether data files are used byte for byte.
    pub raw: bool,
    pub groups: Vec<Group>,
    /// Tests first, then validators.
    pub cases: Vec<Case>,
}

/// Files in a program's working folder that take the place of its standard streams.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NamedFiles {
    /// Holds the input, which is standard input as well.
    pub input: Option<String>,
    /// Is judged instead of standard output.
    pub output: Option<String>,
}

/// A program that comes with the problem, and whose verdict is known.
#[derive(Debug, Clone)]
pub struct Solution {
    pub path: PathBuf,
    /// Its path from the problem's folder, or from the folder that holds the set.
    pub name: String,
    /// What its folder in `submissions/` promises; or that folder's name, if it is no label.
    pub label: Result<Label, String>,
    /// Whether it is a symlink out of the problem's folder, and so is never run.
    pub links_out: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Display, EnumString, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

/// What makes an input valid, and how to make new ones.
#[derive(Debug, Clone, Default)]
pub struct InputRules {
    pub description: Option<Description>,
    /// All of them must accept a new input, and that of each case that has none of its own.
    pub validators: Vec<InputValidator>,
    pub generator: Option<PathBuf>,
}

/// A program of the setter's that says whether an input is valid.
#[derive(Debug, Clone, PartialEq)]
pub struct InputValidator {
    pub program: PathBuf,
    pub args: Vec<String>,
    /// Whether only the exit code 42 accepts, as at Kattis, and not 0 as well.
    pub follows_kattis: bool,
}

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    pub kind: CaseKind,
    pub input: Data,
    pub output: Data,
    /// What solvers see in place of `output`, which may be meant for the checker.
    pub shown_output: Option<Data>,
    /// Replaces the problem's comparison.
    pub comparison: Option<Comparison>,
    /// Replace the problem's.
    pub input_validators: Option<Vec<InputValidator>>,
    pub generated_by: Option<GeneratedBy>,
    /// The groups that it names. Those that have a rule are added by `Cases::all`.
    pub groups: Vec<String>,
}

/// Where a case's input came from.
#[derive(Debug, Clone, PartialEq)]
pub enum GeneratedBy {
    /// A program in the problem's folder and its arguments, as a shell would split them.
    Command(String),
    /// `judge harden`, which cannot be asked for one case again.
    Harden,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CaseKind {
    Test,
    /// What problem files and reports call a validator.
    #[serde(rename = "validator")]
    Hidden,
    /// Generated for one grading, and hidden as a validator is.
    Fresh,
    /// The solver's own input.
    Input,
}

/// One side of a case.
#[derive(Debug, Clone)]
pub enum Data {
    /// Used as it is.
    Bytes(Arc<[u8]>),
    /// Read as clean text, however it was saved.
    TextFile(PathBuf),
    RawFile(PathBuf),
}

impl Problem {
    pub fn comparison_for<'a>(&'a self, case: &'a Case) -> &'a Comparison {
        case.comparison.as_ref().unwrap_or(&self.comparison)
    }

    pub fn input_validators_for<'a>(&'a self, case: &'a Case) -> &'a [InputValidator] {
        case.input_validators.as_ref().unwrap_or(&self.input.validators)
    }

    /// Has every case compared in this way, whatever the problem says.
    pub fn replace_comparison(&mut self, comparison: Comparison) {
        self.cases.iter_mut().for_each(|case| case.comparison = None);
        self.secrets.extend(comparison.checker().map(|checker| checker.program.clone()));
        (self.comparison, self.unnamed_checker) = (comparison, None);
    }

    pub fn largest_time_factor(&self) -> f64 {
        self.time_factors.values().copied().fold(1.0, f64::max)
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some() || self.lacks_interactor
    }

    /// An error if it could not be judged: with no case, every program would pass.
    pub fn require_cases(&self) -> Result<()> {
        let slug = &self.slug;
        let help = format!("add one with `judge add {slug} --input FILE --expected FILE`");
        let none = || Error::new(format!("{slug} has no cases yet")).help(help);
        self.cases.first().map(drop).ok_or_else(none)
    }

    pub fn require_named_checker(&self) -> Result<()> {
        let Some(checker) = self.unnamed_checker.as_ref().map(|file| file.display()) else {
            return Ok(());
        };
        Err(Error::new(format!("{checker} may be the checker of these cases"))
            .help(format!("use `judge run --checker {checker}`; if it is no checker, rename it")))
    }

    /// An error if it lacks a checker or an interactor.
    pub fn require_helpers(&self) -> Result<()> {
        self.require_named_checker()?;
        let Some(file) =
            self.file.as_ref().or(self.origin.as_ref()).filter(|_| self.lacks_interactor)
        else {
            return Ok(());
        };
        let help = "sites keep theirs: write one, and add `interactor = \"interactor.py\"` under [interactive]";
        Err(Error::new(format!(
            "{} is interactive, and needs an interactor, but {} names none",
            self.slug,
            file.display()
        ))
        .help(help))
    }

    /// None if it gives no points.
    pub fn max_points(&self) -> Option<f64> {
        Some(round_points(self.groups.iter().map(|group| group.points).sum()))
            .filter(|&it| it > 0.0)
    }

    pub fn count(&self, kind: CaseKind) -> usize {
        self.cases.iter().filter(|case| case.kind == kind).count()
    }

    /// Every checker and the interactor. One program may come more than once.
    pub fn helpers(&self) -> impl Iterator<Item = &Helper> {
        let of_cases = self.cases.iter().filter_map(|case| case.comparison.as_ref());
        of_cases.chain([&self.comparison]).filter_map(Comparison::checker).chain(&self.interactor)
    }

    /// Those of the problem and of its cases. One program may come more than once.
    pub fn input_validators(&self) -> impl Iterator<Item = &InputValidator> {
        let of_cases = self.cases.iter().filter_map(|case| case.input_validators.as_ref());
        self.input.validators.iter().chain(of_cases.flatten())
    }

    /// Every program of the setter's.
    pub fn programs(&self) -> impl Iterator<Item = &PathBuf> {
        let solutions = self.references.iter().chain(&self.solutions).map(|it| &it.path);
        let validators = self.input_validators().map(|validator| &validator.program);
        let of_input = validators.chain(&self.input.generator).chain(&self.case_generators);
        solutions.chain(of_input).chain(self.helpers().map(|helper| &helper.program))
    }

    /// The files that hold the cases' inputs and outputs.
    pub fn data_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.cases.iter().flat_map(Case::data_files)
    }
}

impl NamedFiles {
    /// Whether `name` can be that of a file in the working folder.
    pub fn allows(name: &str) -> bool {
        let is_odd = |it: char| it.is_control() || "/\\".contains(it);
        (1..=255).contains(&name.len()) && !name.contains(is_odd) && name != "." && name != ".."
    }
}

impl Solution {
    /// Its path from `submissions/`, if it lies there.
    pub fn submission_name(&self) -> Option<&str> {
        self.name.strip_prefix("submissions/")
    }
}

impl Case {
    /// A case whose expected output is still empty.
    pub fn new(name: impl Into<String>, kind: CaseKind, input: Data) -> Self {
        Self {
            name: name.into(),
            kind,
            input,
            output: Data::bytes(""),
            shown_output: None,
            comparison: None,
            input_validators: None,
            generated_by: None,
            groups: Vec::new(),
        }
    }

    pub fn output_to_show(&self) -> &Data {
        self.shown_output.as_ref().unwrap_or(&self.output)
    }

    pub fn data_files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.input, &self.output].into_iter().chain(&self.shown_output).filter_map(Data::path)
    }
}

impl GeneratedBy {
    const HARDEN: &str = "judge harden";

    pub fn new(written: &str) -> Self {
        if written == Self::HARDEN { Self::Harden } else { Self::Command(written.into()) }
    }

    pub fn written(&self) -> &str {
        match self {
            Self::Command(command) => command,
            Self::Harden => Self::HARDEN,
        }
    }
}

impl CaseKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Test => "test",
            Self::Hidden => "validator",
            Self::Fresh => "fresh",
            Self::Input => "input",
        }
    }

    /// For the case at this place among those of its kind, from 1.
    pub fn default_name(self, number: usize) -> String {
        format!("{} {number}", self.name())
    }

    /// Whether the case's data stays out of reports unless it is revealed.
    pub fn is_hidden(self) -> bool {
        !matches!(self, Self::Test | Self::Input)
    }
}

impl Data {
    pub fn bytes(bytes: impl AsRef<[u8]>) -> Self {
        Self::Bytes(bytes.as_ref().into())
    }

    pub fn path(&self) -> Option<&PathBuf> {
        match self {
            Self::Bytes(_) => None,
            Self::TextFile(path) | Self::RawFile(path) => Some(path),
        }
    }
}
