//! Gives one case its outcome.

use std::io::{self, Read};

use super::dialogue::converse;
use super::helper::{CheckerFiles, HelperTask, LOG, OUTPUT};
use super::judge::Try;
use super::stderr::{KeepStderr, worth_keeping};
use super::task::{Answer, Attempt, Task};
use super::{Evaluator, Options, Until};
use crate::build::Program;
use crate::compare::{compare, likely_cause};
use crate::model::{
    Case, CaseKind, Cause, Comparison, Data, Detail, Exit, Failure, Helper, HelperRole, HostLimit,
    Outcome, Protocol, Result, Verdict,
};
use crate::report::words;
use crate::sandbox::Execution;
use crate::text::{self, read_at_most};

const PREVIEW_BYTES: usize = 1 << 10;
/// So much of a wrong output is searched for the reason.
const SEARCHED_BYTES: usize = 16 << 10;
/// The solver asked to see the output of their own input, so more of it is kept.
const OWN_PREVIEW_BYTES: usize = 1 << 20;

/// One case, and all that decides it but the candidate.
struct CaseRun<'a> {
    evaluator: &'a Evaluator<'a>,
    case: &'a Case,
    options: &'a Options<'a>,
}

impl Evaluator<'_> {
    pub fn run_case(&self, program: &Program, case: &Case, options: &Options) -> Result<Outcome> {
        let run = CaseRun { evaluator: self, case, options };
        match run.outcome(program).map_err(|error| self.problem.conceal_files(case, error)) {
            Err(error) if options.until == Until::End => {
                Ok(Outcome::new(Cause::HostError(error.to_string())))
            }
            result => result,
        }
    }

    /// What a program would get for printing `output`.
    pub fn judge_output(&self, case: &Case, output: &Data) -> Result<Cause> {
        let run = CaseRun { evaluator: self, case, options: &Options::default() };
        let Some(checker) = run.comparison().checker() else {
            return Ok(run.compare(&mut text::open(output)?, &mut Detail::default())?);
        };
        let files = CheckerFiles::new(self.judge, case)?;
        files.save(OUTPUT, &mut text::open(output)?)?;
        self.judge.confirmed(|_| run.check(checker, &files), |_| false)
    }

    /// What a checker would be given of `program`: its output, or the log of the interactor that
    /// accepted it. Else why there is none.
    pub fn output_to_check(
        &self,
        program: &Program,
        case: &Case,
        options: &Options,
    ) -> Result<Result<Vec<u8>, Cause>> {
        let task = self.task(program, options);
        let Some(interactor) = &self.problem.interactor else {
            let Answer { output, failure, lacks_output_file, .. } = task.answer(&case.input)?;
            return Ok(match failure {
                Some(failure) => Err(Cause::Failed(failure)),
                None if lacks_output_file => {
                    Err(Cause::ProblemError("it wrote no output file".into()))
                }
                None => Ok(output),
            });
        };
        let once = |attempt| {
            let files = CheckerFiles::new(self.judge, case)?;
            let helper = HelperTask::new(self, HelperRole::Interactor, interactor, &files, options);
            let cause = converse(&task, &helper, attempt)?.cause;
            if cause.verdict() != Verdict::Accepted {
                return Ok(Err(cause));
            }
            let log = files.written(LOG).map(|log| read_at_most(log, u64::MAX)).transpose()?;
            Ok(Ok(log.unwrap_or_default()))
        };
        self.judge.confirmed(once, Result::is_err)
    }
}

impl CaseRun<'_> {
    fn comparison(&self) -> &Comparison {
        self.evaluator.problem.comparison_for(self.case)
    }

    fn outcome(&self, program: &Program) -> Result<Outcome> {
        let Evaluator { judge, problem, helpers, host_limits, .. } = self.evaluator;
        let task = self.evaluator.task(program, self.options);
        let once = |attempt| match (&problem.interactor, self.comparison().checker()) {
            (Some(interactor), _) => self.interact(&task, interactor, attempt),
            (None, Some(checker)) => self.run_and_check(&task, checker),
            (None, None) => self.run_and_compare(&task),
        };
        // Any failure but a slow program's may come from a process that another program denied it.
        let in_doubt = |first: &Attempt| {
            let is_slow = matches!(first.cause, Cause::Failed(Failure::CpuTime(_)));
            let may_be_starved = first.cause.verdict().is_failure() && !is_slow;
            first.is_borderline || may_be_starved && judge.is_crowded()
        };
        let Attempt { execution, cause, mut detail, mut hints, .. } =
            judge.confirmed(once, in_doubt)?;
        let Execution { cpu, wall, memory, .. } = execution;
        let mut outcome = Outcome { cpu, wall, memory, ..Outcome::new(cause) };
        let failed = outcome.verdict().is_failure();
        let has_said = self.options.keep_stderr != KeepStderr::OfFailures
            && !worth_keeping(&text::lossy(&execution.stderr), 1).is_empty();
        if !failed && !has_said && self.case.kind != CaseKind::Input {
            return Ok(outcome);
        }
        let printed = program.localise(&execution.stderr);
        if failed {
            helpers.values().chain([program]).try_for_each(|used| used.files.check())?;
            hints.extend(program.case_hints(&printed, judge.settings.confine));
            (outcome.hints, outcome.host_limits) = (hints, host_limits.clone());
        }
        if let Cause::Failed(failure) | Cause::FailedAtEnd(failure) = outcome.cause {
            if matches!(failure, Failure::Exit(exit) if judge.oom_kills.may_explain(exit)) {
                outcome.cause = Cause::HostError(words::KILLED_FOR_MEMORY.into());
            } else if let Some(limit) = self.blame_host(&task, failure, memory)? {
                outcome.cause = Cause::HostError(words::host_limit(limit));
            }
        }
        let line = match &outcome.cause {
            Cause::Mismatch(mismatch) => Some(mismatch.line as usize),
            _ => None,
        };
        let call = task.caller.zip(program.binding.as_ref());
        let call = call
            .map(|(caller, binding)| caller.shown(&self.case.input, binding, line))
            .transpose()?;
        detail.input = match call.flatten() {
            Some(arguments) => arguments,
            None => text::preview(&self.case.input, PREVIEW_BYTES)?,
        };
        detail.stderr = worth_keeping(&printed, self.options.keep_stderr.lines());
        Ok(Outcome { detail: Some(detail.into()), ..outcome })
    }

    /// The machine's limit that may have caused `failure`, in a run that `used` this much memory.
    /// An error if the toolchain can run nothing.
    fn blame_host(&self, task: &Task, failure: Failure, used: u64) -> Result<Option<HostLimit>> {
        let Evaluator { judge, problem, host_limits, .. } = self.evaluator;
        let memory = task.job.limits.memory;
        let has_crashed = matches!(failure, Failure::Exit(_) | Failure::Sanitizer);
        // A runtime that the machine starves may hang too, or say that it is out of memory.
        if has_crashed || failure != Failure::Cancelled && !host_limits.is_empty() {
            let try_runtime =
                |_| judge.builder.try_runtime_of(task.program, failure, memory, problem);
            judge.confirmed(try_runtime, |()| false)?;
        }
        let was_refused = matches!(failure, Failure::Memory(_)) && used <= memory;
        Ok(host_limits.iter().copied().find(|&limit| match (limit, failure) {
            (HostLimit::Stack(bytes), Failure::Exit(Exit::Signal(_))) => used >= bytes,
            (HostLimit::CpuSeconds(_), Failure::Exit(Exit::Signal(libc::SIGKILL))) => true,
            // A list that grows reserves twice what it uses.
            (HostLimit::AddressSpace(bytes) | HostLimit::Data(bytes), _) => {
                bytes < 2 * memory && (has_crashed || was_refused)
            }
            _ => false,
        }))
    }

    fn compare(&self, output: &mut dyn Read, detail: &mut Detail) -> io::Result<Cause> {
        let mut expected = text::open(&self.case.output).map_err(io::Error::other)?;
        let found = compare(self.comparison(), &mut expected, output)?;
        let Some((mismatch, diff)) = found else { return Ok(Cause::Passed(String::new())) };
        (detail.diff, detail.near_miss) = (Some(diff), mismatch.near_miss);
        Ok(match self.comparison() {
            Comparison::Values(rules) if rules.several_answers => Cause::Unchecked,
            _ => Cause::Mismatch(mismatch),
        })
    }

    fn run_and_compare(&self, task: &Task) -> Result<Attempt> {
        let (is_own, mut detail) = (self.case.kind == CaseKind::Input, Detail::default());
        let kept = if is_own { OWN_PREVIEW_BYTES } else { SEARCHED_BYTES } as u64 + 1;
        let read = |output: &mut dyn Read| {
            let start = read_at_most(&mut *output, kept)?;
            self.compare(&mut start.as_slice().chain(output), &mut detail).map(|it| (start, it))
        };
        let (execution, (start, compared)) = task.execute(&self.case.input, read)?;
        let cause = match (task.failure(&execution), compared) {
            (None, compared) => compared,
            (Some(failure), Cause::Passed(_)) if failure.verdict() == Verdict::RuntimeError => {
                Cause::FailedAtEnd(failure)
            }
            (Some(failure), _) => {
                detail = Detail::default();
                Cause::Failed(failure)
            }
        };
        if !is_own && matches!(cause, Cause::Passed(_)) {
            return Ok(task.attempt(execution, cause, detail));
        }
        let (output, mut likely) = (Data::bytes(start), None);
        self.show_outputs(&cause, &mut detail, &output)?;
        if let Cause::Mismatch(mismatch) = &cause {
            let expected = text::preview(&self.case.output, SEARCHED_BYTES)?;
            let output = text::preview(&output, SEARCHED_BYTES)?;
            likely = likely_cause(self.comparison(), mismatch, &expected, &output);
        }
        let mut attempt = task.attempt(execution, cause, detail);
        attempt.hints.extend(likely);
        Ok(attempt)
    }

    fn run_and_check(&self, task: &Task, checker: &Helper) -> Result<Attempt> {
        let files = CheckerFiles::new(task.judge, self.case)?;
        let (execution, ()) =
            task.execute(&self.case.input, |output| files.save(OUTPUT, output))?;
        let cause = match task.failure(&execution) {
            Some(failure) => Cause::Failed(failure),
            None => self.check(checker, &files)?,
        };
        let mut detail = Detail::default();
        self.show_outputs(&cause, &mut detail, &Data::RawFile(files.path(OUTPUT)))?;
        Ok(task.attempt(execution, cause, detail))
    }

    fn interact(&self, task: &Task, interactor: &Helper, attempt: Try) -> Result<Attempt> {
        let files = CheckerFiles::new(task.judge, self.case)?;
        let helper = HelperTask::new(
            self.evaluator,
            HelperRole::Interactor,
            interactor,
            &files,
            self.options,
        );
        let mut talk = converse(task, &helper, attempt)?;
        let goes_on =
            talk.cause.verdict() == Verdict::Accepted && interactor.protocol == Protocol::Testlib;
        if let Some(checker) = self.comparison().checker().filter(|_| goes_on) {
            match files.written(LOG) {
                Some(mut log) => files.save(OUTPUT, &mut log)?,
                None => files.save(OUTPUT, &mut io::empty())?,
            }
            talk.cause = match self.check(checker, &files)? {
                // The interactor's score stands, unless the checker has one.
                Cause::Passed(_) if matches!(talk.cause, Cause::Scored { .. }) => talk.cause,
                cause => cause,
            };
        }
        Ok(talk)
    }

    fn check(&self, checker: &Helper, files: &CheckerFiles) -> Result<Cause> {
        HelperTask::new(self.evaluator, HelperRole::Checker, checker, files, self.options).check()
    }

    /// Adds the outputs that no diff shows.
    fn show_outputs(&self, cause: &Cause, detail: &mut Detail, output: &Data) -> Result<()> {
        let is_own = self.case.kind == CaseKind::Input;
        let preview =
            |data| text::preview(data, if is_own { OWN_PREVIEW_BYTES } else { PREVIEW_BYTES });
        let are_values = self.evaluator.problem.function.has_values()
            && matches!(cause, Cause::Mismatch(_) | Cause::Unchecked);
        if is_own
            || are_values
            || matches!(cause, Cause::Rejected { .. } | Cause::HelperFailed { .. })
        {
            (detail.output, detail.expected) =
                (Some(preview(output)?), Some(preview(self.case.output_to_show())?));
        } else if matches!(cause, Cause::Failed(_) | Cause::FailedAtEnd(_)) {
            detail.output = Some(preview(output)?).filter(|it| !it.text.is_empty());
            if matches!(cause, Cause::Failed(_)) {
                detail.expected = Some(preview(self.case.output_to_show())?);
            }
        }
        Ok(())
    }
}
