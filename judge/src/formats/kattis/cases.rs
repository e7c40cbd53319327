//! `data/`: the cases, the programs that check them, and the settings that each group hands down.

use std::path::{Path, PathBuf};

use super::flags::from_flags;
use super::input_validators::InputValidators;
use super::metadata::Metadata;
use super::programs::output_validator;
use super::scoring::{Folder, add_groups};
use super::yaml::Yaml;
use crate::formats::foreign::{ForeignProblem, one_line, refuse};
use crate::formats::tree::Tree;
use crate::model::{
    Case, CaseKind, Comparison, Data, Error, Helper, InputValidator, Problem, Protocol, Result,
};
use crate::text::extension;

const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
const CHECKER_KEYS: [&str; 3] =
    ["output_validator_flags/flags", "output_validator_flags", "output_validator_args"];
const DECISIVE_KEYS: &str = "output_validator_flags output_validator_args grader_flags grading \
    on_reject accept_score reject_score range max_score score_aggregation require_pass";
const OTHER_KEYS: &str = "input_validator_flags input_validator_args input_visualizer_args \
    output_visualizer_args args scoring full_feedback hint description";
const LENIENT_GRADING: [&str; 3] = ["always_accept", "accept_if_any_accepted", "ignore_sample"];

struct Reader<'a> {
    tree: &'a Tree,
    metadata: &'a Metadata,
    checker: Option<PathBuf>,
    /// Those of `problem.yaml`, which come before a group's.
    flags: Vec<String>,
    validators: InputValidators,
    /// Those of the latest case that has its folder's.
    usual_validators: Option<Vec<InputValidator>>,
    left_out: LeftOut,
    foreign: &'a mut ForeignProblem,
}

#[derive(Default)]
struct LeftOut {
    misnamed: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    shown_inputs: Vec<PathBuf>,
}

/// What a folder hands down to its cases and folders.
#[derive(Clone)]
struct Rules {
    comparison: Comparison,
    validators: Vec<InputValidator>,
}

pub fn read(tree: &Tree, metadata: &Metadata, foreign: &mut ForeignProblem) -> Result<()> {
    let checker = output_validator(tree, metadata, foreign)?;
    let validators = InputValidators::read(tree, metadata, foreign)?;
    let flags = metadata.yaml.words("validator_flags")?;
    let (usual_validators, left_out) = Default::default();
    let mut reader =
        Reader { tree, metadata, checker, flags, validators, usual_validators, left_out, foreign };
    let at_top = |error| metadata.yaml.locate("validator_flags", error);
    let comparison = reader.comparison(&[]).map_err(at_top)?;
    let mut top = Rules { comparison, validators: reader.validators.with(|_| Vec::new()) };
    let settings = reader.apply_group_settings(Path::new("data"), &mut top)?;
    let sample = reader.group(Path::new("data/sample"), CaseKind::Test, top.clone())?;
    let secret = reader.group(Path::new("data/secret"), CaseKind::Hidden, top)?;

    let Reader { usual_validators, left_out, .. } = reader;
    foreign.note_all("ignored for their names, as the format says", &left_out.misnamed);
    foreign.note_all("left out, as solvers are shown the real input", &left_out.shown_inputs);
    foreign.leave_out_cases("for want of an input", &left_out.answers, "");
    let cases = 0..foreign.problem.cases.len();
    if metadata.scoring && !cases.is_empty() {
        let folders = sample.into_iter().chain(secret).collect();
        let data = Folder { path: "data".into(), settings, cases, folders };
        add_groups(&mut foreign.problem, &data, metadata)?;
    }
    share_validators(&mut foreign.problem, usual_validators);
    share_comparison(&mut foreign.problem, metadata.interactive)
}

impl Reader<'_> {
    /// None if it has no case.
    fn group(&mut self, folder: &Path, kind: CaseKind, mut rules: Rules) -> Result<Option<Folder>> {
        let settings = self.apply_group_settings(folder, &mut rules)?;
        let (first, mut folders) = (self.foreign.problem.cases.len(), Vec::new());
        let mut entries = self.tree.entries(folder)?;
        let answers = entries.iter().filter(|entry| extension(entry) == "ans");
        let has_input = |answer: &Path| self.tree.has(answer.with_extension("in"));
        self.left_out.answers.extend(answers.filter(|answer| !has_input(answer)).cloned());
        entries.retain(|entry| extension(entry) == "in" || self.tree.is_folder(entry));
        entries.sort_by_cached_key(|entry| match extension(entry).as_str() {
            "in" => entry.with_extension("").into_os_string(),
            _ => entry.clone().into_os_string(),
        });
        for entry in entries {
            if !has_legal_name(&entry) {
                self.left_out.misnamed.push(entry);
            } else if !self.tree.is_folder(&entry) {
                self.case(&entry, kind, &rules)?;
            } else if extension(&entry) == "files" {
                let folder = self.tree.shown(&entry);
                return Err(refuse(format!("a case gives files to read, in {}", folder.display())));
            } else {
                folders.extend(self.group(&entry, kind, rules.clone())?);
            }
        }
        let cases = first..self.foreign.problem.cases.len();
        Ok((!cases.is_empty()).then(|| Folder { path: folder.into(), settings, cases, folders }))
    }

    fn case(&mut self, input: &Path, kind: CaseKind, inherited: &Rules) -> Result<()> {
        let mut rules = inherited.clone();
        if !self.metadata.legacy {
            self.apply_settings(&input.with_extension("yaml"), &mut rules)?;
        }
        if rules.validators == inherited.validators {
            self.usual_validators = Some(rules.validators.clone());
        }
        let data = |file: &Path| self.tree.file(file).map(Data::RawFile);
        let answer = input.with_extension("ans");
        let output = match self.tree.has(&answer) {
            true => data(&answer)?,
            false if self.metadata.interactive => Data::bytes(""),
            false => {
                let message = format!("{} has no answer", self.tree.shown(input).display());
                return Err(Error::new(message).help(format!("add {}", answer.display())));
            }
        };
        let name = input.strip_prefix("data").unwrap_or(input).with_extension("");
        let name = one_line(&name.to_string_lossy());
        let mut case = Case { output, ..Case::new(name, kind, data(input)?) };
        (case.comparison, case.input_validators) = (Some(rules.comparison), Some(rules.validators));
        if kind == CaseKind::Test && !self.metadata.interactive {
            let beside =
                |ending| Some(input.with_extension(ending)).filter(|file| self.tree.has(file));
            let shown = beside("ans.statement").or_else(|| beside("out"));
            case.shown_output = shown.as_deref().map(data).transpose()?;
            self.left_out.shown_inputs.extend(beside("in.statement"));
        }
        self.foreign.problem.cases.push(case);
        Ok(())
    }

    fn apply_group_settings(&mut self, folder: &Path, rules: &mut Rules) -> Result<Option<Yaml>> {
        let [old, new] = GROUP_FILES.map(|name| folder.join(name));
        if self.tree.has(&old) && self.tree.has(&new) {
            let [old, new] = [old, new].map(|file| self.tree.shown(file).display().to_string());
            return Err(refuse(format!("it has both {old} and {new}")).help("keep one of them"));
        }
        self.apply_settings(if self.tree.has(&old) { &old } else { &new }, rules)
    }

    /// Changes `rules` as `file` says, and gives that file if it exists.
    fn apply_settings(&mut self, file: &Path, rules: &mut Rules) -> Result<Option<Yaml>> {
        let Some(text) = self.tree.text(file)? else { return Ok(None) };
        let yaml = Yaml::parse(self.metadata.with_constants(text), &self.tree.shown(file))?;
        let unknown = yaml.unknown(&yaml.root, DECISIVE_KEYS, OTHER_KEYS)?;
        self.foreign.note_all(&format!("no effect here, in {}", file.display()), &unknown);
        let grader_flags = yaml.words("grader_flags")?;
        let forgives = grader_flags.iter().any(|flag| LENIENT_GRADING.contains(&flag.as_str()));
        let is_custom = yaml.text("grading").is_some_and(|grader| grader != "default");
        let refusals = [
            ("args", !yaml.words("args")?.is_empty(), "it gives the submission arguments"),
            ("grading", is_custom, "it has a grader of its own"),
            ("grader_flags", forgives && !self.metadata.scoring, "it forgives cases that fail"),
        ];
        if let Some((key, _, what)) = refusals.into_iter().find(|(_, applies, _)| *applies) {
            return Err(yaml.locate(key, refuse(what)));
        }
        if let Some(own) = self.validators.as_set_in(&yaml, self.foreign)? {
            rules.validators = own;
        }
        if let Some(key) = CHECKER_KEYS.into_iter().find(|key| yaml.get(key).is_some()) {
            rules.comparison =
                self.comparison(&yaml.words(key)?).map_err(|why| yaml.locate(key, why))?;
        }
        Ok(Some(yaml))
    }

    fn comparison(&self, of_group: &[String]) -> Result<Comparison> {
        let args = [&self.flags, of_group].concat();
        let Some(program) = self.checker.clone() else {
            return from_flags(&args).map(Comparison::Tokens);
        };
        Ok(Comparison::Checker(Helper { program, args, protocol: Protocol::Kattis }))
    }
}

/// A new input gets the arguments of the last folder, which by custom has the widest bounds. With none
/// at all, a validator might fail, or accept what no group allows.
fn share_validators(problem: &mut Problem, usual: Option<Vec<InputValidator>>) {
    let of_last = || problem.cases.last()?.input_validators.clone();
    problem.input.validators = usual.or_else(of_last).unwrap_or_default();
    for case in &mut problem.cases {
        case.input_validators.take_if(|own| *own == problem.input.validators);
    }
}

/// Makes the last case's comparison the problem's, so that only the cases that differ have their own.
fn share_comparison(problem: &mut Problem, interactive: bool) -> Result<()> {
    let shared = problem.cases.last().and_then(|case| case.comparison.clone()).unwrap_or_default();
    for case in &mut problem.cases {
        case.comparison.take_if(|own| *own == shared);
        if interactive && case.comparison.is_some() {
            return Err(refuse(format!("the interactor gets other arguments for {}", case.name)));
        }
    }
    match shared {
        Comparison::Checker(interactor) if interactive => problem.interactor = Some(interactor),
        _ => problem.comparison = shared,
    }
    Ok(())
}

fn has_legal_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    !name.starts_with(b"-")
        && name.iter().all(|it| it.is_ascii_alphanumeric() || b"_.-".contains(it))
}
