//! One run of one program on one input.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

use super::Judge;
use crate::build::Program;
use crate::model::{
    Cancelled, Cause, Data, Detail, Error, Failure, Hint, Limits, MIB, NEVER, NamedFiles, Problem,
    Result, ValidationLimits, show_bytes,
};
use crate::sandbox::{Execution, Job, NAMED_FILE_BYTES, Stdin, Stop};
use crate::text::{self, read_at_most};

/// Cases slow each other down, so a program may run this far past its limit. If it ends by then, it
/// is run again alone.
const BORDERLINE: f64 = 1.3;

pub struct Task<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    pub arguments: Vec<OsString>,
    /// A folder that it may read, and one that it may write.
    pub(super) folders: Option<(PathBuf, PathBuf)>,
    pub cancelled: Cancelled<'a>,
    pub(super) files: NamedFiles,
    pub(super) own_files: bool,
}

/// A run with all its output.
pub struct Answer {
    pub output: Vec<u8>,
    pub stderr: String,
    pub failure: Option<Failure>,
}

/// One try at a case.
pub(super) struct Attempt {
    pub execution: Execution,
    pub cause: Cause,
    pub detail: Detail,
    pub hints: Vec<Hint>,
    /// Whether it may have run out of time through no fault of its own.
    pub is_borderline: bool,
}

impl<'a> Task<'a> {
    /// Sanitizers cost time and memory, so a debug build gets more of both.
    pub(super) fn new(program: &'a Program, limits: Limits, cancelled: Cancelled<'a>) -> Self {
        let limits = match program.debug {
            true => Limits { time: limits.time * 4, memory: limits.memory * 4, ..limits },
            false => limits,
        };
        Self {
            program,
            limits,
            arguments: Vec::new(),
            folders: None,
            cancelled,
            files: NamedFiles::default(),
            own_files: false,
        }
    }

    /// For a solution of `problem`, which may have to use named files.
    pub(super) fn solving(mut self, problem: &Problem) -> Self {
        if problem.files.output.is_some() {
            self.limits.output = self.limits.output.min(NAMED_FILE_BYTES);
        }
        Self { files: problem.files.clone(), own_files: problem.own_files, ..self }
    }

    /// A checker, an interactor, an input validator or a generator gets far more than a candidate's `limits`.
    pub fn for_setter(
        judge: &Judge,
        problem: &Problem,
        program: &'a Program,
        limits: Limits,
    ) -> Self {
        let ValidationLimits { time, memory } = problem.validation_limits;
        let promised = judge.scaled(Limits { time, memory, output: 1024 * MIB });
        let time = (limits.time * 10).max(Duration::from_secs(5)).max(promised.time);
        let memory = limits.memory.max(2048 * MIB).max(promised.memory);
        let task = Self::new(program, Limits { time, memory, ..promised }, NEVER);
        Self { own_files: problem.own_files, ..task }
    }

    /// Runs it on `input`, and keeps its output.
    pub fn answer(&self, judge: &Judge, input: &Data) -> Result<Answer> {
        let once = |_| self.execute(judge, input, |output| read_at_most(output, u64::MAX));
        let in_doubt = |(it, _): &(Execution, _)| {
            self.is_borderline(it) || !it.succeeded() && judge.is_crowded()
        };
        let (execution, output) = judge.confirmed(once, in_doubt)?;
        let failure = self.failure(&execution);
        failure.iter().try_for_each(|_| self.program.files.check())?;
        Ok(Answer { output, failure, stderr: self.program.localise(&execution.stderr) })
    }

    /// Runs it on `input`, and hands its output to `read` as it comes. `read` may stop early.
    pub(super) fn execute<T>(
        &self,
        judge: &Judge,
        input: &Data,
        read: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<(Execution, T)> {
        let stdin = Stdin::sealed(text::open(input)?)?;
        if let Some(name) = &self.files.input
            && stdin.bytes()? > NAMED_FILE_BYTES
        {
            let message = format!(
                "an input that is given as the file `{name}` holds at most {}",
                show_bytes(NAMED_FILE_BYTES)
            );
            return Err(Error::new(message).help("split the case, or remove `input` from [files]"));
        }
        let mut running = judge.builder.sandbox.start(&self.job(), stdin, self.cancelled)?;
        if let Some(mut output) = running.take_output_file() {
            return Ok((running.finish()?, read(&mut output)?));
        }
        let value = read(&mut running)?;
        Ok((running.finish()?, value))
    }

    pub(super) fn attempt(&self, execution: Execution, cause: Cause, detail: Detail) -> Attempt {
        let is_borderline = self.is_borderline(&execution);
        let unwritten = self
            .files
            .output
            .clone()
            .filter(|_| execution.lacks_output_file && execution.succeeded());
        let hints = Vec::from_iter(unwritten.map(Hint::NoOutputFile));
        Attempt { execution, cause, detail, hints, is_borderline }
    }

    pub(super) fn job(&self) -> Job {
        let mut job = self.program.job(self.limits);
        job.cutoff = self.limits.time.mul_f64(BORDERLINE);
        job.files = self.files.clone();
        job.own_files = self.own_files.then(|| self.program.own_folder()).flatten().map(Into::into);
        job.arguments.extend_from_slice(&self.arguments);
        if let Some((reads, writes)) = &self.folders {
            job.readable.push(reads.into());
            job.writable.push(writes.into());
        }
        job
    }

    /// The limit that it was measured to pass.
    pub(super) fn passed_limit(&self, execution: &Execution) -> Option<Failure> {
        let large = (execution.memory > self.limits.memory).then_some(Stop::Memory);
        let slow = (execution.cpu > self.limits.time).then_some(Stop::Cpu);
        execution.stop.or(large).or(slow).map(|stop| self.job().failure(stop))
    }

    /// A limit that was hit outranks the crash that it caused.
    pub(super) fn failure(&self, execution: &Execution) -> Option<Failure> {
        let said = |sign: &str| memchr::memmem::find(&execution.stderr, sign.as_bytes()).is_some();
        self.passed_limit(execution).or_else(|| match execution.exit {
            _ if execution.succeeded() => None,
            _ if self.program.ran_out_of_memory(&execution.stderr) => {
                Some(Failure::Memory(self.limits.memory))
            }
            _ if self.program.debug && (said("AddressSanitizer") || said(": runtime error: ")) => {
                Some(Failure::Sanitizer)
            }
            exit => Some(Failure::Exit(exit)),
        })
    }

    /// Whether the program may have passed a time limit only because of what else was going on.
    fn is_borderline(&self, execution: &Execution) -> bool {
        let time = self.limits.time;
        match execution.stop {
            None => execution.cpu > time && execution.cpu <= time.mul_f64(BORDERLINE),
            Some(Stop::Wall) => execution.may_have_blocked,
            Some(_) => false,
        }
    }
}
