//! Makes the tests that a package holds only as commands, and keeps them in the cache.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::build::Program;
use crate::cache::Key;
use crate::disk::{copy_new, lies_in, write_new};
use crate::evaluate::{Evaluator, Judge, Options};
use crate::formats::{ForeignProblem, GeneratorCall, TestScript};
use crate::generate::{Inputs, NoInput};
use crate::model::{
    AtPath, Case, Data, Error, Event, Events, GeneratedBy, Limits, MIB, Problem, Result, Verdict,
};
use crate::problem::InputCommand;
use crate::report::words;
use crate::source::Candidate;
use crate::text::{clean_text, file_name};

const MOST_WRITTEN_BYTES: u64 = 4096 * MIB;
const USE_FULL_PACKAGE: &str = "download the full package, which holds every test";
/// The endings of a case's files. An empty file with the last says that the command prints the input as it is.
const INPUT: &str = "in";
const ANSWER: &str = "ans";
const VERBATIM: &str = "verbatim";

/// Fills an entry of the cache.
struct Maker<'a> {
    inputs: Inputs<'a>,
    generators: BTreeMap<PathBuf, Program>,
    main: Program,
    script: &'a TestScript,
    folder: &'a Path,
    events: Events<'a>,
}

/// Does nothing if the problem has all its data.
pub fn run_script(judge: &Judge, foreign: &mut ForeignProblem, events: Events) -> Result<()> {
    let ForeignProblem { problem, script, .. } = foreign;
    if script.missing.is_empty() {
        return Ok(());
    }
    // The problem's folder is named for a hash of the programs.
    let settings = (&script, &problem.files, &problem.interactor, judge.settings.confine);
    let main = problem.references.first().map(|main| &main.name);
    let key = Key::new("tests").with_path(&problem.folder).with(format!("{settings:?} {main:?}"));
    let key = key.with_stamps(problem.data_files());
    let folder = judge.builder.cache.keep(&key, |folder| {
        events(Event::MakingTests(&problem.slug));
        let evaluator = &Evaluator::new(judge, problem)?;
        let programs =
            || judge.join(|| build_generators(evaluator, script), || build_main(evaluator));
        let (inputs, (generators, main)) = judge.join(|| Inputs::new(evaluator), programs);
        let (inputs, generators, main) = (inputs?, generators?, main?);
        Maker { inputs, generators, main, script, folder, events }.make_all()
    })?;

    for case in &mut problem.cases {
        let Some(missing) = script.missing.get(&case.name) else { continue };
        case.output = Data::TextFile(file_of(case, ANSWER, &folder));
        if let Some(call) = &missing.generator {
            case.input = Data::TextFile(file_of(case, INPUT, &folder));
            let is_verbatim = file_of(case, VERBATIM, &folder).exists();
            case.generated_by = is_verbatim.then(|| recorded(call));
            problem.case_generators.push(problem.folder.join(&call.program));
        }
    }
    problem.case_generators.sort();
    problem.case_generators.dedup();
    Ok(())
}

fn build_generators(
    evaluator: &Evaluator,
    script: &TestScript,
) -> Result<BTreeMap<PathBuf, Program>> {
    let calls = script.missing.values().flat_map(|missing| &missing.generator);
    let paths = Vec::from_iter(BTreeSet::from_iter(calls.map(|call| call.program.clone())));
    let build =
        |path: &PathBuf| evaluator.build_setters("generator", &evaluator.problem.folder.join(path));
    let programs =
        evaluator.judge.map(&paths, build).map_err(|error| error.help(USE_FULL_PACKAGE))?;
    Ok(paths.into_iter().zip(programs).collect())
}

fn build_main(evaluator: &Evaluator) -> Result<Program> {
    let main = &evaluator.problem.references[0].path;
    let build = evaluator.build(&Candidate::Path(main.clone()), &Options::default())?;
    build.map_err(|failure| {
        Error::new(words::uncompiled("main solution", main, &failure)).help(USE_FULL_PACKAGE)
    })
}

impl Maker<'_> {
    fn make_all(&self) -> Result<()> {
        let Inputs { evaluator, problem, .. } = &self.inputs;
        // A generator that writes several tests is run once for them all.
        let (mut batches, mut shared) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for case in &problem.cases {
            let Some(missing) = self.script.missing.get(&case.name) else { continue };
            match missing.generator.as_ref() {
                Some(call) if call.file.is_some() => {
                    let command = (&call.program, &call.arguments);
                    shared.entry(command).or_default().push((case, Some(call)));
                }
                call => batches.push(vec![(case, call)]),
            }
        }
        batches.extend(shared.into_values());
        (self.events)(Event::Started { steps: self.script.missing.len() });
        (self.events)(Event::MakingTests(&problem.slug));
        evaluator.judge.map(&batches, |batch| self.make_batch(batch)).map(drop)
    }

    fn make_batch(&self, batch: &[(&Case, Option<&GeneratorCall>)]) -> Result<()> {
        let sandbox = &self.inputs.evaluator.judge.builder.sandbox;
        let (workplace, mut printed) = (sandbox.temporary_folder()?, Vec::new());
        if let [(first, Some(call)), ..] = batch {
            printed = self.generate(first, call, workplace.path())?;
        }
        for &(case, call) in batch {
            let input = match call {
                Some(call) => self.keep_input(case, call, &printed, workplace.path())?,
                None => case.input.clone(),
            };
            self.keep_answer(&Case { input, ..case.clone() })?;
            (self.events)(Event::Step);
        }
        Ok(())
    }

    /// Gives what it printed. One that writes files starts in `workplace`.
    fn generate(&self, case: &Case, call: &GeneratorCall, workplace: &Path) -> Result<Vec<u8>> {
        let mut task =
            self.inputs.evaluator.setter_task(&self.generators[&call.program], &Options::default());
        task.job.arguments.extend(call.arguments.iter().map(Into::into));
        if call.file.is_some() {
            (task.job.folder, task.job.fork_server) = (Some(workplace.into()), None);
            task.job.writable.push(workplace.into());
            task.job.writable_bytes = MOST_WRITTEN_BYTES;
        }
        let answer = task.answer(&Data::bytes(""))?;
        match answer.failure {
            Some(failure) => {
                let why = NoInput::failed(failure, &answer.stderr);
                Err(concealed(case, unmade(case, call, &why), unmade(case, call, why.concealed())))
            }
            None => Ok(answer.output),
        }
    }

    fn keep_input(
        &self,
        case: &Case,
        call: &GeneratorCall,
        printed: &[u8],
        workplace: &Path,
    ) -> Result<Data> {
        let written = call.file.as_ref().map(|name| {
            let missing = || unmade(case, call, format!("wrote no file `{}`", name.display()));
            let file = written_file(workplace, name).ok_or_else(missing)?;
            fs::read(&file).at_path("read", &file)
        });
        let written = written.transpose()?;
        let text = clean_text(written.as_deref().unwrap_or(printed), Path::new(""), u64::MAX)
            .map_err(|_| unmade(case, call, NoInput::NotUtf8))?;
        let trimmed = self.script.trims_spaces.then(|| trim_spaces(&text));
        if written.is_none() && trimmed.as_ref().is_none_or(|trimmed| *trimmed == text) {
            write_new(&file_of(case, VERBATIM, self.folder), b"")?;
        }
        let file = file_of(case, INPUT, self.folder);
        copy_new(&file, trimmed.unwrap_or(text).as_bytes())?;
        // A generator may behave otherwise here than on Polygon's Windows.
        let input = Data::TextFile(file);
        let Some(why) = self.inputs.check_for(case, &input)? else { return Ok(input) };
        let invalid = |why| unmade(case, call, format!("made an input that is not valid: {why}"));
        Err(concealed(case, invalid(why.to_string()), invalid(why.concealed())))
    }

    fn keep_answer(&self, case: &Case) -> Result<()> {
        let Inputs { evaluator, problem, .. } = &self.inputs;
        let options = Options { limits: Some(generous(problem)), ..Options::default() };
        let cause = match evaluator.output_to_check(&self.main, case, &options)? {
            Ok(answer) => {
                let file = file_of(case, ANSWER, self.folder);
                copy_new(&file, answer.as_slice())?;
                // As on Polygon, the checker must accept the answer itself.
                let output = Data::TextFile(file);
                evaluator.judge_output(&Case { output: output.clone(), ..case.clone() }, &output)?
            }
            Err(cause) => cause,
        };
        if cause.verdict() == Verdict::Accepted {
            return Ok(());
        }
        let main = file_name(&problem.references[0].path);
        let failed = |why: &str| {
            let message = format!("the main solution {main} fails {}: {why}", case.name);
            Error::new(message).help(USE_FULL_PACKAGE)
        };
        Err(concealed(case, failed(&words::cause(&cause)), failed(cause.verdict().meaning())))
    }
}

/// `whole` may quote the case's data, so for a hidden case only a setter's command shows it.
fn concealed(case: &Case, whole: Error, without_data: Error) -> Error {
    match case.kind.is_hidden() {
        true => Error { with_names: Some(whole.into()), ..without_data },
        false => whole,
    }
}

/// The limits were set for another machine, and an answer is wanted all the same.
fn generous(problem: &Problem) -> Limits {
    let Limits { time, memory, output } = problem.limits;
    Limits { time: time * 10, memory: memory.max(2048 * MIB), output }
}

/// Generators write test 7 as `7`, `07` or `007`. A link could lead to any file of the user's.
fn written_file(workplace: &Path, name: &Path) -> Option<PathBuf> {
    let top = workplace.canonicalize().ok()?;
    let mut files =
        ["", "0", "00"].iter().map(|zeros| top.join(format!("{zeros}{}", name.display())));
    files.find(|file| file.is_file() && lies_in(file, &top))
}

/// What Polygon calls making a test well-formed.
fn trim_spaces(text: &str) -> String {
    let mut trimmed = String::with_capacity(text.len());
    for line in text.trim_matches([' ', '\n']).lines() {
        let words: Vec<_> = line.split(' ').filter(|word| !word.is_empty()).collect();
        trimmed.extend([&words.join(" "), "\n"]);
    }
    trimmed
}

fn file_of(case: &Case, ending: &str, folder: &Path) -> PathBuf {
    folder.join(format!("{}.{ending}", case.name))
}

fn recorded(call: &GeneratorCall) -> GeneratedBy {
    let GeneratorCall { program, arguments, .. } = call;
    let name = program.to_string_lossy().into();
    let command = InputCommand { program: program.clone(), name, arguments: arguments.clone() };
    GeneratedBy::Command(command.written())
}

fn unmade(case: &Case, call: &GeneratorCall, what: impl std::fmt::Display) -> Error {
    let generator = file_name(&call.program);
    Error::new(format!("for {}, the generator {generator} {what}", case.name))
        .help(USE_FULL_PACKAGE)
}
