//! Gives one case its outcome.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::PathBuf;

use super::Task;
use super::dialogue::converse;
use super::helper::{CheckerFiles, HelperTask, LOG, OUTPUT};
use super::judge::{Judge, Try};
use super::stderr::worth_keeping;
use crate::build::Program;
use crate::compare::compare;
use crate::model::{
    Cancelled, Case, CaseKind, Cause, Comparison, Data, Detail, Failure, Helper, HelperRole, Hint,
    Limits, Outcome, Problem, Protocol, Result, Verdict,
};
use crate::sandbox::Execution;
use crate::text::{self, read_at_most};

const PREVIEW_BYTES: usize = 1 << 10;
/// The solver asked to see the output of their own input, so more of it is kept.
const OWN_PREVIEW_BYTES: usize = 1 << 20;

/// One case, and all that decides it but the candidate.
pub(super) struct CaseRun<'a> {
    pub judge: &'a Judge,
    pub problem: &'a Problem,
    pub helpers: &'a BTreeMap<PathBuf, Program>,
    pub case: &'a Case,
    pub limits: Limits,
    pub cancelled: Cancelled<'a>,
}

/// One try at a case.
struct Attempt {
    execution: Execution,
    cause: Cause,
    detail: Detail,
    hints: Vec<Hint>,
    is_borderline: bool,
}

impl Attempt {
    fn new(task: &Task, execution: Execution, cause: Cause, detail: Detail) -> Self {
        Self {
            is_borderline: task.is_borderline(&execution),
            execution,
            cause,
            detail,
            hints: Vec::new(),
        }
    }
}

impl CaseRun<'_> {
    pub fn outcome(&self, program: &Program) -> Result<Outcome> {
        let task = Task::new(program, self.limits, self.cancelled);
        let once =
            |attempt| match (&self.problem.interactor, self.problem.comparison_for(self.case)) {
                (Some(interactor), _) => self.interact(&task, interactor, attempt),
                (None, Comparison::Checker(checker)) => self.run_and_check(&task, checker),
                (None, _) => self.run_and_compare(&task),
            };
        // Any failure but a slow program's may come from a process that another program denied it.
        let in_doubt = |it: &Attempt| {
            let is_slow = matches!(it.cause, Cause::Failed(Failure::CpuTime(_)));
            it.is_borderline
                || it.cause.verdict().is_failure() && !is_slow && self.judge.is_crowded()
        };
        let Attempt { execution, cause, mut detail, mut hints, .. } =
            self.judge.confirmed(once, in_doubt)?;
        let Execution { cpu, wall, memory, .. } = execution;
        let failed = cause.verdict().is_failure();
        if !failed && self.case.kind != CaseKind::Input {
            return Ok(Outcome { cpu, wall, memory, ..Outcome::new(cause) });
        }
        let printed = program.localise(&execution.stderr);
        if failed {
            self.helpers.values().chain([program]).try_for_each(|it| it.files.check())?;
            hints.extend(program.case_hints(&printed, self.judge.settings.confine));
        }
        (detail.input, detail.stderr) =
            (text::preview(&self.case.input, PREVIEW_BYTES)?, worth_keeping(&printed));
        Ok(Outcome { cpu, wall, memory, detail: Some(detail.into()), hints, ..Outcome::new(cause) })
    }

    /// What a program would get for printing `output`.
    pub fn judge_output(&self, output: &Data) -> Result<Cause> {
        let Comparison::Checker(checker) = self.problem.comparison_for(self.case) else {
            return Ok(self.compare(&mut text::open(output)?, &mut Detail::default())?);
        };
        let files = CheckerFiles::new(self.judge, self.case)?;
        files.save(OUTPUT, &mut text::open(output)?)?;
        self.judge.confirmed(
            |_| self.helper(HelperRole::Checker, checker, &files).check(self.judge),
            |_| false,
        )
    }

    fn compare(&self, output: &mut dyn Read, detail: &mut Detail) -> io::Result<Cause> {
        let mut expected = text::open(&self.case.output).map_err(io::Error::other)?;
        let found = compare(self.problem.comparison_for(self.case).into(), &mut expected, output)?;
        let Some((mismatch, diff)) = found else { return Ok(Cause::Passed(String::new())) };
        (detail.diff, detail.near_miss) = (Some(diff), mismatch.near_miss);
        Ok(Cause::Mismatch(mismatch))
    }

    fn run_and_compare(&self, task: &Task) -> Result<Attempt> {
        let (is_own, mut detail) = (self.case.kind == CaseKind::Input, Detail::default());
        let (execution, (start, compared)) =
            task.execute(self.judge, &self.case.input, |output| {
                let start = read_at_most(
                    &mut *output,
                    if is_own { OWN_PREVIEW_BYTES as u64 + 1 } else { 0 },
                )?;
                self.compare(&mut start.as_slice().chain(output), &mut detail).map(|it| (start, it))
            })?;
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
        if is_own {
            self.show_outputs(&mut detail, &Data::bytes(start))?;
        }
        Ok(Attempt::new(task, execution, cause, detail))
    }

    fn run_and_check(&self, task: &Task, checker: &Helper) -> Result<Attempt> {
        let files = CheckerFiles::new(self.judge, self.case)?;
        let (execution, ()) =
            task.execute(self.judge, &self.case.input, |output| files.save(OUTPUT, output))?;
        let cause = match task.failure(&execution) {
            Some(failure) => Cause::Failed(failure),
            None => self.helper(HelperRole::Checker, checker, &files).check(self.judge)?,
        };
        let mut detail = Detail::default();
        if self.case.kind == CaseKind::Input
            || matches!(cause, Cause::Rejected { .. } | Cause::HelperFailed { .. })
        {
            self.show_outputs(&mut detail, &Data::RawFile(files.path(OUTPUT)))?;
        }
        Ok(Attempt::new(task, execution, cause, detail))
    }

    fn interact(&self, task: &Task, interactor: &Helper, attempt: Try) -> Result<Attempt> {
        let files = CheckerFiles::new(self.judge, self.case)?;
        let mut talk = converse(
            self.judge,
            task,
            &self.helper(HelperRole::Interactor, interactor, &files),
            attempt,
        )?;
        if let (Cause::Passed(_), Protocol::Testlib, Comparison::Checker(checker)) =
            (&talk.cause, interactor.protocol, self.problem.comparison_for(self.case))
        {
            match files.written(LOG) {
                Some(mut log) => files.save(OUTPUT, &mut log)?,
                None => files.save(OUTPUT, &mut io::empty())?,
            }
            talk.cause = self.helper(HelperRole::Checker, checker, &files).check(self.judge)?;
        }
        let detail = Detail { transcript: talk.transcript, ..Detail::default() };
        Ok(Attempt {
            execution: talk.candidate,
            cause: talk.cause,
            detail,
            hints: talk.hints,
            is_borderline: talk.is_borderline,
        })
    }

    fn helper<'a>(
        &'a self,
        role: HelperRole,
        helper: &Helper,
        files: &'a CheckerFiles,
    ) -> HelperTask<'a> {
        let task = Task::generous(&self.helpers[&helper.program], self.limits);
        HelperTask::new(role, helper, Task { cancelled: self.cancelled, ..task }, files)
    }

    fn show_outputs(&self, detail: &mut Detail, output: &Data) -> Result<()> {
        let bytes =
            if self.case.kind == CaseKind::Input { OWN_PREVIEW_BYTES } else { PREVIEW_BYTES };
        detail.output = Some(text::preview(output, bytes)?);
        detail.expected = Some(text::preview(&self.case.output, bytes)?);
        Ok(())
    }
}
