//! Puts a package together, and says what it lacks.

use std::path::Path;

use serde_json::{Value, json};

use super::data::{Entry, numbered};
use super::draft::{Draft, Version};
use super::programs::{self, write_yaml};
use super::wrapper::{C, CPP, PYTHON};
use super::{current, input_validators, interaction, legacy, statement, validator};
use crate::archive::{pack, without_ending};
use crate::disk::{create_file, create_folder, write_new};
use crate::formats::public::Secrets;
use crate::input_spec::Description;
use crate::model::{
    AtPath, Case, CaseKind, Comparison, Error, ExportReport, Function, MIB, Problem, Result,
    Samples,
};
use crate::text;

pub struct KattisExport<'a> {
    pub problem: &'a Problem,
    pub version: Version,
    /// The problem's, each with all its groups.
    pub cases: &'a [Case],
    /// Of an interactive problem.
    pub dialogues: Option<Samples>,
    pub description: Option<Description>,
    pub secrets: Secrets,
}

impl KattisExport<'_> {
    /// `target` becomes the package: a new zip if it is named so, or else a new or empty folder.
    pub fn write(&self, target: &Path) -> Result<ExportReport> {
        let problem = self.problem;
        problem.require_helpers()?;
        if problem.files.output.is_some() || problem.files.input.is_some() {
            let message =
                format!("{} has [files], which a Kattis package cannot have", problem.slug);
            return Err(Error::new(message)
                .help("remove [files], and have its programs use the standard streams"));
        }
        let Function { interface, drivers } = &problem.function;
        let compares_values = problem
            .cases
            .iter()
            .any(|case| matches!(problem.comparison_for(case), Comparison::Values(_)));
        if problem.function.has_values()
            || interface.is_none() && !drivers.is_empty()
            || compares_values
        {
            let message = format!(
                "a Kattis package cannot have the function or the values of {}",
                problem.slug
            );
            return Err(Error::new(message).help("export it with --to handout"));
        }
        let is_zip = matches!(text::extension(target).as_str(), "zip" | "kpp");
        if !is_zip && without_ending(&text::file_name(target)).is_some() {
            return Err(Error::new(format!("{} cannot be written", target.display()))
                .help("a package is a folder or a .zip file"));
        }
        let is_empty = target.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        if target.symlink_metadata().is_ok() && (is_zip || !is_empty) {
            return Err(Error::new(format!("{} exists, and is left as it is", target.display()))
                .help("name a new folder or zip, which becomes the package"));
        }
        let (mut notes, name) = match is_zip {
            true => (self.write_zip(target)?, text::file_stem(target)),
            false => (create_folder(target, |it| self.fill(it))?, text::file_name(target)),
        };
        notes.extend(self.remarks(&name).into_iter().map(String::from));
        let folder = target.display().to_string();
        Ok(ExportReport { problem: problem.slug.clone(), folder, notes })
    }

    fn write_zip(&self, zip: &Path) -> Result<Vec<String>> {
        create_file(zip, |draft| {
            let folder = draft.with_file_name("package");
            let notes = self.fill(&folder)?;
            pack(&folder, draft).at_path("write", zip).map(|()| notes)
        })
    }

    /// Gives notes on what is missing.
    fn fill(&self, folder: &Path) -> Result<Vec<String>> {
        let Self { problem, version, cases, .. } = *self;
        let mut draft = Draft { problem, version, folder, notes: Vec::new() };
        programs::write_submissions(&mut draft)?;
        let output = validator::write(&draft)?;
        let input = input_validators::write(&mut draft, self.description.as_ref())?;
        let mut entries = Vec::new();
        for ((case, output_arguments), input_arguments) in cases.iter().zip(output).zip(input) {
            let name = numbered(entries.len(), cases.len(), &case.name);
            entries.push(Entry { case, name, output_arguments, input_arguments });
        }
        let (data, mut metadata) = (folder.join("data"), metadata(problem));
        match version {
            Version::Current => {
                current::add_metadata(problem, &mut metadata);
                current::write_data(problem, &entries, &data)?;
            }
            Version::Legacy => {
                legacy::add_metadata(&draft, &mut metadata);
                legacy::write_data(problem, &entries, &data)?;
                let seconds = problem.limits.time.as_secs_f64();
                write_new(&folder.join(".timelimit"), format!("{seconds}\n").as_bytes())?;
                draft.notes.push(format!(
                    "the time limit is only in .timelimit, and problemtools sets its own; \
                     run `verifyproblem -t {seconds}`"
                ));
            }
        }
        write_yaml(&folder.join("problem.yaml"), &metadata)?;
        if let Some(dialogues) = &self.dialogues {
            interaction::write(&mut draft, dialogues, &entries)?;
        }
        statement::write(&mut draft, &self.secrets)?;
        Ok(draft.notes)
    }

    fn remarks(&self, name: &str) -> Vec<&'static str> {
        let (problem, is_current) = (self.problem, self.version == Version::Current);
        let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
        let is_portable = |program: &Path| {
            program.is_dir() || [C, CPP, PYTHON].concat().contains(&&*text::extension(program))
        };
        let has_needs = problem.groups.iter().any(|group| !group.needs.is_empty());
        let mut remarks = Vec::new();
        if !problem.helpers().all(|helper| is_portable(&helper.program)) {
            remarks
                .push("the format promises only Python, C and C++ for a checker or an interactor");
        }
        if is_current && has_needs && problem.helpers().next().is_some() {
            remarks.push("a group that another needs can only pass or fail at Kattis, so a checker must give no score in it");
        }
        if is_current && problem.max_points().is_some() {
            remarks.push("BAPCtools loads no problem with points; for problemtools, use `--to kattis-legacy`");
        }
        if is_current && problem.title.contains('%') {
            remarks.push("BAPCtools builds no PDF if the title has a `%`");
        }
        if !is_current && problem.cases.iter().any(|case| case.shown_output.is_some()) {
            remarks.push("`shown_output` is left out, so solvers see the `output` of those tests");
        }
        if problem.function.interface.is_some() {
            remarks.push("[function] is left out, so the package takes only whole programs");
        }
        if !is_current && !problem.languages.is_empty() {
            remarks.push("`languages` is left out, as a legacy package has no such key");
        }
        if !problem.time_factors.is_empty() {
            remarks
                .push("`time_factor` is left out, as Kattis has one time limit for all languages");
        }
        if problem.input.generator.is_some() {
            remarks.push("the generator is left out");
        }
        if problem.count(CaseKind::Hidden) == 0 {
            remarks.push("there is no validator; Kattis wants a secret case");
        }
        if !is_plain {
            remarks.push("Kattis wants only a-z and 0-9 in the package's name");
        }
        remarks
    }
}

/// What both versions have in `problem.yaml`.
fn metadata(problem: &Problem) -> Value {
    // Every export of one problem has the same id.
    let mut id = [0; 16];
    let name = format!("{}\n{}", problem.slug, problem.title);
    blake3::Hasher::new().update(name.as_bytes()).finalize_xof().fill(&mut id);
    let promised = problem.validation_limits;
    let mut limits = json!({
        "memory": problem.limits.memory.div_ceil(MIB),
        "output": problem.limits.output.div_ceil(MIB),
    });
    if !promised.time.is_zero() {
        limits["validation_time"] = json!(promised.time.as_secs_f64().ceil() as u64);
    }
    if promised.memory > 0 {
        limits["validation_memory"] = json!(promised.memory.div_ceil(MIB));
    }
    json!({
        "name": problem.title,
        "uuid": uuid::Builder::from_random_bytes(id).into_uuid().to_string(),
        "source": problem.source,
        "limits": limits,
    })
}
