//! Asks a checker or an interactor for a verdict, by the Kattis or the testlib protocol.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;

use tempfile::TempDir;

use super::stderr::{LAST_LINES, worth_keeping};
use super::task::Task;
use super::{Evaluator, Judge, Options, score};
use crate::model::{
    AtPath, CRASH_SIGNS, Case, Cause, Data, Exit, Failure, Helper, HelperRole, MISREAD_ARGS_SIGNS,
    Protocol, Result, Score,
};
use crate::sandbox::Execution;
use crate::text::{self, lossy, read_at_most};

const MESSAGE_BYTES: u64 = 2 << 10;
/// The candidate's output.
pub(super) const OUTPUT: &str = "output";
/// Where a testlib interactor writes what a checker is to see.
pub(super) const LOG: &str = "feedback/output";

/// Unless a testlib program has one of these, its exit code tells its verdict.
const SCORING_WORDS: [&str; 4] = ["_pc", "quitp", "_points", "_partially"];

/// The files that a helper is given for one case.
pub(super) struct CheckerFiles(TempDir);

/// A helper, ready to run on one case.
pub(super) struct HelperTask<'a> {
    pub task: Task<'a>,
    pub protocol: Protocol,
    pub files: &'a CheckerFiles,
    role: HelperRole,
    /// Whether the problem has groups, and so a use for a score.
    is_scored: bool,
    has_args: bool,
}

impl CheckerFiles {
    pub fn new(judge: &Judge, case: &Case) -> Result<Self> {
        let files = Self(judge.builder.sandbox.temporary_folder()?);
        for (name, data) in [("input", &case.input), ("answer", &case.output)] {
            files.save(name, &mut text::open(data)?).at_path("write", &files.path(name))?;
        }
        fs::create_dir(files.path("feedback")).at_path("create", &files.path("feedback"))?;
        Ok(files)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn save(&self, name: &str, source: &mut dyn Read) -> io::Result<()> {
        io::copy(source, &mut File::create(self.path(name))?).map(drop)
    }

    /// A file that a helper wrote, unless it is a link to something that the helper may not read.
    pub fn written(&self, name: &str) -> Option<File> {
        self.path(name).symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        File::open(self.path(name)).ok()
    }
}

impl<'a> HelperTask<'a> {
    pub fn new(
        evaluator: &'a Evaluator,
        role: HelperRole,
        helper: &Helper,
        files: &'a CheckerFiles,
        options: &Options<'a>,
    ) -> Self {
        let names = match (helper.protocol, role) {
            (Protocol::Kattis, _) => ["input", "answer", "feedback/"],
            (Protocol::Testlib, HelperRole::Checker) => ["input", OUTPUT, "answer"],
            (Protocol::Testlib, HelperRole::Interactor) => ["input", LOG, "answer"],
        };
        let mut task = evaluator.setter_task(&evaluator.helpers[&helper.program], options);
        task.job.arguments.extend(names.map(|name| files.path(name).into()));
        task.job.arguments.extend(helper.args.iter().map(Into::into));
        task.job.readable.push(files.0.path().into());
        task.job.writable.push(files.path("feedback").into());
        if let Some(server) = &mut task.job.fork_server {
            server.shared_folders.extend(files.0.path().parent().map(Into::into));
        }
        let (is_scored, has_args) = (!evaluator.problem.groups.is_empty(), !helper.args.is_empty());
        Self { task, protocol: helper.protocol, files, role, is_scored, has_args }
    }

    /// Runs a checker on the file `OUTPUT`.
    pub fn check(&self) -> Result<Cause> {
        let stdin = match self.protocol {
            Protocol::Kattis => Data::RawFile(self.files.path(OUTPUT)),
            Protocol::Testlib => Data::bytes(""),
        };
        Ok(self.cause(&self.task.execute(&stdin, |_| Ok(()))?.0))
    }

    /// What the helper's ending means for the case.
    pub fn cause(&self, execution: &Execution) -> Cause {
        let (role, stderr) = (self.role, self.task.program.localise(&execution.stderr));
        let feedback = ["judgemessage", "teammessage", "judgeerror"]
            .iter()
            .find_map(|name| self.feedback(name).filter(|it| !it.is_empty()));
        let said = feedback.unwrap_or_else(|| worth_keeping(&stderr, LAST_LINES)).trim().to_owned();
        let limit = self.task.passed_limit(execution);
        if let Some(cause) = self.misread_args(&stderr).filter(|_| limit.is_none()) {
            return cause;
        }
        let score = match (limit, self.protocol, execution.exit) {
            (None, Protocol::Kattis, Exit::Code(42)) if self.is_scored => {
                score::kattis(self.feedback("score"), self.feedback("score_multiplier"))
            }
            (None, Protocol::Testlib, Exit::Code(code)) => score::testlib(code, &stderr),
            _ => None,
        };
        if let Some(score) = score {
            return self.scored(score, said);
        }
        match (limit, self.protocol, execution.exit) {
            (Some(Failure::Cancelled), ..) => Cause::NotRun,
            (None, Protocol::Kattis, Exit::Code(42)) | (None, Protocol::Testlib, Exit::Code(0)) => {
                Cause::Passed(said)
            }
            (None, Protocol::Kattis, Exit::Code(43)) => Cause::Rejected { by: role, said },
            (None, Protocol::Testlib, Exit::Code(1 | 2 | 4 | 8)) if !self.has_crashed(&stderr) => {
                Cause::Rejected { by: role, said }
            }
            (.., exit) => {
                let failure = self.task.failure(execution).unwrap_or(Failure::Exit(exit));
                Cause::HelperFailed { role, failure, said }
            }
        }
    }

    fn misread_args(&self, stderr: &str) -> Option<Cause> {
        let [reported_elsewhere, refusals @ ..] = MISREAD_ARGS_SIGNS;
        let is_sign = |line: &str| {
            refusals.iter().any(|sign| line.starts_with(sign))
                || line == reported_elsewhere && self.task.program.mentions(&SCORING_WORDS)
        };
        let register = match self.role {
            HelperRole::Checker => "registerTestlibCmd",
            HelperRole::Interactor => "registerInteraction",
        };
        (self.protocol == Protocol::Testlib && self.has_args && stderr.lines().any(is_sign)).then(|| {
            Cause::ProblemError(format!(
                "testlib.h takes the {}'s `args` for its report file; remove them, or call {register}(4, argv)",
                self.role
            ))
        })
    }

    fn feedback(&self, name: &str) -> Option<String> {
        let file = self.files.written(&format!("feedback/{name}.txt"))?;
        Some(lossy(&read_at_most(file, MESSAGE_BYTES).ok()?))
    }

    fn scored(&self, score: Result<Score, String>, said: String) -> Cause {
        let by = self.role;
        match score {
            Err(what) => Cause::ProblemError(format!("the {by} gave {what}")),
            // That is testlib's way to reject, in a checker that gives scores.
            Ok(Score::Points(0.0) | Score::Share(0.0)) if self.protocol == Protocol::Testlib => {
                Cause::Rejected { by, said }
            }
            Ok(score) if self.is_scored => Cause::Scored { score, said },
            Ok(Score::Share(1.0)) => Cause::Passed(said),
            Ok(Score::Share(_)) => Cause::Rejected { by, said },
            Ok(Score::Points(_)) => Cause::ProblemError(format!(
                "the {by} gave points, but the problem has no [[group]]"
            )),
        }
    }

    fn has_crashed(&self, stderr: &str) -> bool {
        CRASH_SIGNS.iter().filter(|(sign, _)| stderr.contains(sign)).any(|(_, word)| {
            let mut output = fs::read(self.files.path(OUTPUT)).unwrap_or_default();
            output.make_ascii_lowercase();
            memchr::memmem::find(&output, word.as_bytes()).is_none()
        })
    }
}
