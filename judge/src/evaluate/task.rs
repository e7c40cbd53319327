//! One run of one program on one input.

use std::io::{self, Read};
use std::time::Duration;

use super::function::{Caller, RESULT_FILE};
use super::{Evaluator, Judge, Options};
use crate::build::Program;
use crate::function::{request, write_results};
use crate::model::{
    Cancelled, Cause, Data, Detail, Error, Failure, Hint, Limits, MIB, NamedFiles, Result,
    ValidationLimits, show_bytes,
};
use crate::sandbox::{Execution, Job, NAMED_FILE_BYTES, Stdin, Stop};
use crate::text::{self, read_at_most};

/// Cases slow each other down, so a program may run this far past its limit. If it ends by then, it
/// is run again alone.
const BORDERLINE: f64 = 1.3;

pub struct Task<'a> {
    pub(super) judge: &'a Judge,
    pub(super) program: &'a Program,
    pub(super) cancelled: Cancelled<'a>,
    /// Absent for a whole program.
    pub(super) caller: Option<&'a Caller<'a>>,
    pub job: Job,
}

/// A run with all its output.
pub struct Answer {
    pub output: Vec<u8>,
    pub stderr: String,
    pub failure: Option<Failure>,
    pub cpu: Duration,
    pub lacks_output_file: bool,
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

impl Evaluator<'_> {
    /// For a solution, which may have to use named files.
    pub fn task<'a>(&'a self, program: &'a Program, options: &Options<'a>) -> Task<'a> {
        let mut limits = self.limits_of(program, options);
        // Sanitizers cost time and memory, so a debug build gets more of both.
        if program.debug {
            limits = Limits { time: limits.time * 4, memory: limits.memory * 4, ..limits };
        }
        let caller = self.caller.as_ref().filter(|_| program.binding.is_some());
        let files = match caller {
            Some(_) => NamedFiles { input: None, output: Some(RESULT_FILE.into()) },
            None => self.problem.files.clone(),
        };
        if files.output.is_some() {
            limits.output = limits.output.min(NAMED_FILE_BYTES);
        }
        let job = Job { files, merge_stdout: caller.is_some(), ..self.job(program, limits) };
        Task { judge: self.judge, program, cancelled: options.cancelled, caller, job }
    }

    /// A checker, an interactor, an input validator or a generator gets far more than a candidate does.
    pub fn setter_task<'a>(&'a self, program: &'a Program, options: &Options<'a>) -> Task<'a> {
        let ValidationLimits { time, memory } = self.problem.validation_limits;
        let promised = self.judge.scaled(Limits { time, memory, output: 1024 * MIB });
        // An interactor must outlast a candidate in any language.
        let limits = self.limits(options).with_time_factor(self.problem.largest_time_factor());
        let time = (limits.time * 10).max(Duration::from_secs(5)).max(promised.time);
        let memory = limits.memory.max(2048 * MIB).max(promised.memory);
        let job = self.job(program, Limits { time, memory, ..promised });
        Task { judge: self.judge, program, cancelled: options.cancelled, caller: None, job }
    }

    fn job(&self, program: &Program, limits: Limits) -> Job {
        let own_files = program.own_folder().filter(|_| self.problem.own_files).map(Into::into);
        Job { cutoff: limits.time.mul_f64(BORDERLINE), own_files, ..program.job(limits) }
    }
}

impl Task<'_> {
    pub fn allow_at_least(&mut self, time: Duration) {
        self.job.limits.time = self.job.limits.time.max(time);
        self.job.cutoff = self.job.limits.time.mul_f64(BORDERLINE);
    }

    /// Runs it on `input`, and keeps its output.
    pub fn answer(&self, input: &Data) -> Result<Answer> {
        let once = |_| self.execute(input, |output| read_at_most(output, u64::MAX));
        let in_doubt = |(execution, _): &(Execution, _)| {
            self.is_borderline(execution) || !execution.succeeded() && self.judge.is_crowded()
        };
        let (execution, output) = self.judge.confirmed(once, in_doubt)?;
        let failure = self.failure(&execution);
        failure.iter().try_for_each(|_| self.program.files.check())?;
        let stderr = self.program.localise(&execution.stderr);
        let Execution { cpu, lacks_output_file, .. } = execution;
        Ok(Answer { output, failure, stderr, cpu, lacks_output_file })
    }

    /// Runs it on `input`, and hands its output to `read` as it comes. `read` may stop early.
    /// A function's output is its results.
    pub(super) fn execute<T>(
        &self,
        input: &Data,
        read: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<(Execution, T)> {
        let Some((caller, binding)) = self.caller.zip(self.program.binding.as_ref()) else {
            return self.start(input, read);
        };
        let calls = caller.calls(input, binding)?;
        let request = Data::bytes(request(&calls, |name| binding.spelled(name)));
        let (mut execution, reply) = self.start(&request, |reply| read_at_most(reply, u64::MAX))?;
        let results = write_results(&reply, &calls, caller.notation());
        (execution.bad_result, execution.lacks_output_file) = (results.fault, false);
        Ok((execution, read(&mut results.text.as_bytes())?))
    }

    fn start<T>(
        &self,
        input: &Data,
        read: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<(Execution, T)> {
        let stdin = Stdin::sealed(text::open(input)?)?;
        if let Some(name) = &self.job.files.input
            && stdin.bytes()? > NAMED_FILE_BYTES
        {
            let message = format!(
                "an input that is given as the file `{name}` holds at most {}",
                show_bytes(NAMED_FILE_BYTES)
            );
            return Err(Error::new(message).help("split the case, or remove `input` from [files]"));
        }
        let mut running = self.judge.builder.sandbox.start(&self.job, stdin, self.cancelled)?;
        if let Some(mut output) = running.take_output_file() {
            return Ok((running.finish()?, read(&mut output)?));
        }
        let value = read(&mut running)?;
        Ok((running.finish()?, value))
    }

    pub(super) fn attempt(&self, execution: Execution, cause: Cause, detail: Detail) -> Attempt {
        let is_borderline = self.is_borderline(&execution);
        let is_unwritten = execution.lacks_output_file && execution.succeeded();
        let unwritten = self.job.files.output.clone().filter(|_| is_unwritten);
        let hints = Vec::from_iter(unwritten.map(Hint::NoOutputFile));
        Attempt { execution, cause, detail, hints, is_borderline }
    }

    /// The limit that it was measured to pass.
    pub(super) fn passed_limit(&self, execution: &Execution) -> Option<Failure> {
        let large = (execution.memory > self.job.limits.memory).then_some(Stop::Memory);
        let slow = (execution.cpu > self.job.limits.time).then_some(Stop::Cpu);
        execution.stop.or(large).or(slow).map(|stop| self.job.failure(stop))
    }

    /// A limit that was hit outranks the crash that it caused.
    pub(super) fn failure(&self, execution: &Execution) -> Option<Failure> {
        let said = |sign: &str| memchr::memmem::find(&execution.stderr, sign.as_bytes()).is_some();
        self.passed_limit(execution).or_else(|| match execution.exit {
            _ if execution.succeeded() => execution.bad_result.map(Failure::Result),
            _ if self.program.ran_out_of_memory(&execution.stderr) => {
                Some(Failure::Memory(self.job.limits.memory))
            }
            _ if self.program.debug && (said("AddressSanitizer") || said(": runtime error: ")) => {
                Some(Failure::Sanitizer)
            }
            exit => Some(Failure::Exit(exit)),
        })
    }

    /// Whether the program may have passed a time limit only because of what else was going on.
    fn is_borderline(&self, execution: &Execution) -> bool {
        let time = self.job.limits.time;
        match execution.stop {
            None => execution.cpu > time && execution.cpu <= time.mul_f64(BORDERLINE),
            Some(Stop::Wall) => execution.may_have_blocked,
            Some(_) => false,
        }
    }
}
