//! What a program got on a case, and why. Only `report` puts it into words.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Detail, Enforcement, HostLimit, Limits, NearMiss, Points, Score, Verdict};

/// What one candidate got on some cases.
#[derive(Debug, Clone, Default)]
pub struct Evaluation {
    /// The function or the class that was called, if it is no whole program.
    pub function: Option<String>,
    pub language: String,
    /// As the candidate had them, with the time factors applied.
    pub limits: Limits,
    /// The problem's time factor for its language, if there is one.
    pub language_time_factor: Option<f64>,
    pub sandbox: Enforcement,
    pub build_failure: Option<BuildFailure>,
    /// About the program as a whole.
    pub hints: Vec<Hint>,
    /// One for each case, in their order; none if the program was not built.
    pub outcomes: Vec<Outcome>,
    /// None if the problem gives none, or if some of its cases were left out.
    pub points: Option<Points>,
    /// From 0 to 100: the share of the points, or else of the cases passed.
    pub score: f64,
}

/// A build that failed through the program's own fault.
#[derive(Debug, Clone, Default)]
pub struct BuildFailure {
    pub language: String,
    /// What the compiler printed.
    pub log: String,
    /// How the compiler ended, where its log does not tell.
    pub ending: Option<Failure>,
    pub hints: Vec<Hint>,
}

/// The result of one case. It hides nothing.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub cause: Cause,
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// Absent for a stored case that passed, unless its standard error was asked for.
    pub detail: Option<Box<Detail>>,
    pub hints: Vec<Hint>,
    /// The machine's limits that may have caused a failure.
    pub host_limits: Vec<HostLimit>,
    /// Whether it comes from an earlier evaluation.
    pub reused: bool,
}

/// Why a case has its verdict.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub enum Cause {
    #[default]
    NotRun,
    /// The grading's deadline did not leave it its full limits.
    OutOfTime,
    /// With what the checker or the interactor said, if anything.
    Passed(String),
    /// It passed, and the checker or the interactor gave it a score.
    Scored {
        score: Score,
        said: String,
    },
    Mismatch(Mismatch),
    Rejected {
        by: HelperRole,
        said: String,
    },
    Failed(Failure),
    /// It crashed, though all its output was right.
    FailedAtEnd(Failure),
    HelperFailed {
        role: HelperRole,
        failure: Failure,
        said: String,
    },
    /// The reference, named here, gave no answer to compare with.
    ReferenceFailed(String, Failure),
    /// The reference, named here, does not pass the case that it answered.
    ReferenceRejected(String, Box<Cause>),
    NoReference,
    /// It differs from the expected output, but other answers are right too.
    Unchecked,
    ProblemError(String),
    HostError(String),
}

/// How a run went wrong, whatever its output. A variant holds the limit that was passed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    CpuTime(Duration),
    WallTime(Duration),
    /// It kept the interactor busy for all the time that an interactor gets.
    EndlessDialogue(Duration),
    Memory(u64),
    Output(u64),
    /// Processes and threads.
    Tasks(u64),
    Disk(u64),
    Sanitizer,
    Exit(Exit),
    Cancelled,
    Result(BadResult),
}

/// Why what a function gave cannot be its answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum BadResult {
    /// The program ended within the call.
    Missing,
    Null,
    Type,
    Cycle,
    /// It should have been the length of a part of the changed argument.
    Length,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum HelperRole {
    Checker,
    Interactor,
}

/// The first difference between two outputs.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mismatch {
    /// Of the candidate's output, from 1.
    pub line: u64,
    pub difference: Difference,
    pub near_miss: Option<NearMiss>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Difference {
    NoOutput {
        expected: Quote,
    },
    EndsEarly {
        expected: Quote,
    },
    Extra {
        got: Quote,
    },
    Unequal {
        expected: Quote,
        got: Quote,
    },
    NoFinalNewline,
    /// These two show in neither side's quote.
    GoesOn,
    Unseen,
    /// `place` is such as `[2][0]`, or empty for the whole value.
    Value {
        place: String,
        expected: Quote,
        got: Quote,
        is_sorted: bool,
    },
}

/// What one output has at a difference.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Quote {
    Text(String),
    EmptyLine,
    LineEnd,
    ListEnd,
}

/// A likely reason for a failure.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hint {
    Sandbox,
    /// A single file was judged without this file beside it.
    JudgedAlone(String),
    /// The program asks for a library's file, in this folder if that is known.
    Library {
        file: String,
        folder: Option<String>,
    },
    /// The source names this file, as if to open it.
    OpensFile(String),
    /// The problem's output file, which the program did not leave as a regular file.
    NoOutputFile(String),
    /// A line of the compiler's that points at a bug.
    Warning(String),
    /// The source is only a class or a function, as some sites want it.
    NoMain,
    /// The source defines this function, and never calls it.
    NeverCalled(String),
    /// Python's `__name__` is compared with another text than `__main__`.
    MisspeltGuard,
    VoidMain,
    /// The program chose another exit code than 0 after the right output.
    ExitCode,
    /// The source waits for a key, as if to keep a window open.
    WaitsForKey,
    CppInCFile,
    /// The right answer is there, after text that asks for input.
    Prompt,
    /// Only the last digits of some decimals differ, or how many of them are printed.
    Tolerance,
    /// It would pass if letter case were ignored.
    LetterCase,
    /// This source is not UTF-8, and its compiler takes nothing else.
    NotUtf8(String),
    /// A generator made only so many different inputs.
    FewInputs(usize),
    MissingFlush,
    /// The interactor failed at the end of its input.
    EarlyEnd,
    HostLimit(HostLimit),
    /// The grading's deadline cut so many cases short.
    OutOfTime(usize),
    /// The settings hold the build to one standard, by this flag.
    FixedStandard(String),
    /// A single Rust file uses this crate.
    Crate(String),
}

impl Outcome {
    /// For a case that had no true expected output: only how the program ended still counts.
    pub fn forget_expected(&mut self) {
        if let Some(detail) = &mut self.detail {
            (detail.expected, detail.diff, detail.near_miss) = (None, None, None);
        }
        self.hints
            .retain(|hint| !matches!(hint, Hint::Prompt | Hint::Tolerance | Hint::LetterCase));
        match self.cause {
            Cause::FailedAtEnd(failure) => self.cause = Cause::Failed(failure),
            Cause::Mismatch(_) => self.cause = Cause::Passed(String::new()),
            _ => {}
        }
    }

    pub fn new(cause: Cause) -> Self {
        Self { cause, ..Self::default() }
    }

    pub fn verdict(&self) -> Verdict {
        self.cause.verdict()
    }

    /// Whether nobody wanted its result. One that the deadline cut short still counts, as not passed.
    pub fn was_left_out(&self) -> bool {
        self.verdict() == Verdict::Skipped && !matches!(self.cause, Cause::OutOfTime)
    }

    /// Whether it is the program's own doing, and not the problem's or the machine's.
    pub fn is_authors(&self) -> bool {
        let is_judged = !matches!(self.verdict(), Verdict::JudgeError | Verdict::Skipped);
        is_judged && self.host_limits.is_empty()
    }

    /// A quieter machine may change a TLE. A crash, or a complaint on standard error, may be for
    /// want of something that is installed later.
    pub fn is_reusable(&self) -> bool {
        let has_complained = self.detail.as_ref().is_some_and(|detail| !detail.stderr.is_empty());
        let may_change = matches!(self.verdict(), Verdict::TimeLimit | Verdict::RuntimeError);
        self.is_authors() && !may_change && !has_complained
    }
}

impl Cause {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::NotRun | Self::OutOfTime | Self::NoReference => Verdict::Skipped,
            Self::Passed(_) | Self::Scored { .. } => Verdict::Accepted,
            Self::Mismatch(_) | Self::Rejected { .. } => Verdict::WrongAnswer,
            Self::Failed(failure) | Self::FailedAtEnd(failure) => failure.verdict(),
            _ => Verdict::JudgeError,
        }
    }
}

impl Failure {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::CpuTime(_) | Self::WallTime(_) | Self::EndlessDialogue(_) => Verdict::TimeLimit,
            Self::Memory(_) => Verdict::MemoryLimit,
            Self::Output(_) => Verdict::OutputLimit,
            Self::Tasks(_) | Self::Disk(_) | Self::Sanitizer | Self::Exit(_) => {
                Verdict::RuntimeError
            }
            Self::Result(BadResult::Missing) => Verdict::RuntimeError,
            Self::Result(_) => Verdict::WrongAnswer,
            Self::Cancelled => Verdict::Skipped,
        }
    }
}
