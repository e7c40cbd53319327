//! A candidate in dialogue with an interactor. The judge passes the words along, and so can quote them.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use parking_lot::Mutex;

use super::helper::{HelperTask, OUTPUT};
use super::judge::Try;
use super::task::{Attempt, Task};
use super::transcript::{Side, Transcript};
use crate::model::Failure::{CpuTime, EndlessDialogue, WallTime};
use crate::model::{Cause, Detail, Error, Hint, Protocol, Result, Verdict};
use crate::sandbox::{Execution, Job, Running, Stdin, Stop, core_for, stay_on};

/// How one side ended.
struct Ending {
    execution: Execution,
    /// For how long nobody had spoken by then.
    silence: Duration,
}

pub(super) fn converse(task: &Task, interactor: &HelperTask, attempt: Try) -> Result<Attempt> {
    let core = core_for(rayon::current_thread_index().unwrap_or(0));
    let mut job = Job { core, ..task.job.clone() };
    if attempt == Try::Alone {
        // This moves only the wall limit, to just under the interactor's own, which leaves room
        // for a busy machine. `cutoff` bounds the CPU time.
        job.limits.time += interactor.task.job.limits.time.mul_f64(0.8);
    }
    let ((own_input, mut to_candidate), (other_input, mut to_interactor)) =
        (Stdin::piped()?, Stdin::piped()?);
    let [decided, interactor_closed, saw_end] = [false; 3].map(AtomicBool::new);
    let cancelled = || decided.load(SeqCst) || (task.cancelled)();
    let sandbox = &task.judge.builder.sandbox;
    let mut other =
        sandbox.start(&Job { core, ..interactor.task.job.clone() }, other_input, task.cancelled)?;
    let mut own = sandbox.start(&job, own_input, &cancelled)?;
    let (transcript, output) = (Mutex::default(), interactor.files.path(OUTPUT));
    // Only testlib's verdicts depend on what the candidate said; see `CRASH_SIGNS`.
    let mut copy: Box<dyn Write + Send> = match interactor.protocol {
        Protocol::Testlib => Box::new(BufWriter::new(File::create(output)?)),
        Protocol::Kattis => Box::new(io::sink()),
    };

    let hear_interactor = || {
        let (pipe, copy) = (&mut to_candidate.pipe, &mut io::sink());
        let silence = relay(&mut other, Side::Interactor, pipe, copy, &transcript)?;
        // Noted before the candidate can find out, so that a cause always comes before its effect.
        interactor_closed.store(true, SeqCst);
        drop(to_candidate);
        let execution = other.finish()?;
        let passed = interactor.cause(&execution).verdict() == Verdict::Accepted;
        decided.store(!passed && !saw_end.load(SeqCst), SeqCst);
        Ok(Ending { execution, silence })
    };
    let hear_candidate = || {
        let silence =
            relay(&mut own, Side::Candidate, &mut to_interactor.pipe, &mut copy, &transcript)?;
        // An interactor that rejects what was said outranks a crash, and one that rejects the end of
        // its input does not. So it learns of that end only when it asks for more.
        let is_well = own.ending()?.is_some_and(|it| task.failure(it).is_none());
        let is_open = || !interactor_closed.load(SeqCst);
        let waits =
            is_open() && (is_well && to_interactor.is_read() || to_interactor.wants_more()?);
        saw_end.store(waits && is_open(), SeqCst);
        drop(to_interactor);
        Ok(Ending { execution: own.finish()?, silence })
    };
    let (other, own) = thread::scope(|scope| {
        let [other, own] =
            [start(scope, core, hear_interactor), start(scope, core, hear_candidate)];
        Ok::<_, Error>((join(other)?, join(own)?))
    })?;

    let (saw_end, is_silent) = (saw_end.into_inner(), own.silence > task.job.limits.time);
    let is_asleep = own.execution.stop == Some(Stop::Wall);
    // On a busy machine, the candidate's wall limit may come before the interactor's limit, and the
    // interactor may then take any time to end.
    let was_still_talking = is_asleep && !is_silent;
    let talked_most_of_the_time = other.silence < other.execution.wall / 2;
    let was_kept_busy = was_still_talking || (!saw_end || is_asleep) && talked_most_of_the_time;
    let cause = match interactor.cause(&other.execution) {
        Cause::HelperFailed { failure: CpuTime(time) | WallTime(time), .. } if was_kept_busy => {
            Cause::Failed(EndlessDialogue(time))
        }
        failed @ (Cause::HelperFailed { .. } | Cause::ProblemError(_)) => failed,
        rejected @ Cause::Rejected { .. } if !saw_end => rejected,
        decision => task.failure(&own.execution).map_or(decision, Cause::Failed),
    };

    let hints = [
        (is_asleep && is_silent, Hint::MissingFlush),
        (cause.verdict() == Verdict::JudgeError, Hint::EarlyEnd),
    ];
    // Waiting for an interactor that thinks, or is kept off the cores, is not the candidate's fault.
    let was_kept_waiting = !is_silent || other.execution.cpu > task.job.limits.time;
    let said = transcript.into_inner();
    let detail =
        Detail { transcript: said.lines(), is_transcript_cut: said.is_cut(), ..Detail::default() };
    let mut attempt = task.attempt(own.execution, cause, detail);
    attempt.hints.extend(hints.into_iter().filter(|it| saw_end && it.0).map(|it| it.1));
    attempt.is_borderline = if is_asleep { was_kept_waiting } else { attempt.is_borderline };
    Ok(attempt)
}

type Listener<'a> = io::Result<ScopedJoinHandle<'a, Result<Ending>>>;

fn start<'a>(
    scope: &'a Scope<'a, '_>,
    core: Option<usize>,
    hear: impl FnOnce() -> Result<Ending> + Send + 'a,
) -> Listener<'a> {
    thread::Builder::new().spawn_scoped(scope, move || {
        core.into_iter().for_each(stay_on);
        hear()
    })
}

fn join(listener: Listener) -> Result<Ending> {
    listener?.join().unwrap_or_else(|_| Err(Error::new("the judge lost a side of the dialogue")))
}

/// Passes on all that one side says. Gives for how long nobody had spoken when it ended.
fn relay(
    speaker: &mut Running,
    side: Side,
    listener: &mut dyn Write,
    copy: &mut dyn Write,
    transcript: &Mutex<Transcript>,
) -> io::Result<Duration> {
    let mut buffer = vec![0; 64 << 10];
    speaker.listen_at_once();
    while let count @ 1.. = speaker.read(&mut buffer)? {
        transcript.lock().add(side, &buffer[..count]);
        copy.write_all(&buffer[..count])?;
        // A side that has stopped listening must not crash the other.
        let _ = listener.write_all(&buffer[..count]);
    }
    copy.flush()?;
    Ok(transcript.lock().spoken_at.map_or(Duration::MAX, |spoken| spoken.elapsed()))
}
