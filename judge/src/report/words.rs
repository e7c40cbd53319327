//! The words for causes, failures and hints. No other layer composes them, or reads them.

use std::path::Path;

use crate::model::{
    BadResult, BuildFailure, CaseKind, Cause, Difference, Exit, Failure, Hint, HostLimit, Mismatch,
    Mutation, NearMiss, Problem, Quote, RunReport, Verdict, show_bytes, show_time,
};
use crate::text::{plural, printable_lines, shell_quote};

/// Empty for a plain pass. That of an AC, a WA or a helper's failure may quote the case's data.
pub fn cause(cause: &Cause) -> String {
    match cause {
        Cause::NotRun => String::new(),
        Cause::OutOfTime => "the time for grading ran out before this case was done".into(),
        Cause::Mismatch(found) => mismatch(found),
        Cause::Rejected { by, said } if said.is_empty() => format!("the {by} rejected the output"),
        Cause::Passed(said) | Cause::Scored { said, .. } | Cause::Rejected { said, .. } => {
            said.clone()
        }
        Cause::Failed(how) => failure(*how),
        Cause::FailedAtEnd(how) => format!("{}, after the right output", failure(*how)),
        Cause::HelperFailed { role, failure: how, said } => {
            let has_no_verdict = *how == Failure::Exit(Exit::Code(0));
            let codes = if has_no_verdict { ", not 42 (accepted) or 43 (wrong)" } else { "" };
            format!("the {role} {}{codes}\n{said}", failure(*how)).trim_end().into()
        }
        Cause::ReferenceFailed(name, how) => {
            let was = if matches!(how, Failure::Exit(Exit::Signal(_))) { "was " } else { "" };
            format!("the reference {name} {was}{} on this input", failure(*how))
        }
        Cause::ReferenceRejected(name, why) => match &**why {
            Cause::Mismatch(_) => format!("the reference {name} gives another answer each time"),
            why => {
                format!("the reference {name} itself gets {}: {}", why.verdict(), self::cause(why))
            }
        },
        Cause::Unchecked => {
            "it is not the expected answer, but several are right, and the problem has no \
            checker to tell; write one, and name it under [compare]"
                .into()
        }
        Cause::NoReference => "there is no other solver to compare with".into(),
        Cause::ProblemError(error) | Cause::HostError(error) => error.clone(),
    }
}

/// What a program did, without its subject. It holds none of a case's data.
pub fn failure(failure: Failure) -> String {
    match failure {
        Failure::CpuTime(time) => format!("used more than {} of CPU time", show_time(time)),
        Failure::WallTime(time) => format!("was still asleep or waiting after {}", show_time(time)),
        Failure::EndlessDialogue(time) => {
            format!("kept the interactor busy for more than {}", show_time(time))
        }
        Failure::Memory(bytes) => format!("needed more than {} of memory", show_bytes(bytes)),
        Failure::Output(bytes) => format!("wrote more than {} of output", show_bytes(bytes)),
        Failure::Tasks(count) => format!("had more than {count} processes and threads"),
        Failure::Disk(bytes) => format!("wrote more than {} of files", show_bytes(bytes)),
        Failure::Sanitizer => "was stopped by a sanitizer".into(),
        Failure::Exit(Exit::Code(code)) => format!("exited with code {code}"),
        Failure::Exit(Exit::Signal(number)) => signal(number),
        Failure::Cancelled => String::new(),
        Failure::Result(fault) => match fault {
            BadResult::Missing => "ended the program before it returned",
            BadResult::Null => "returned null, or nothing, where a value is wanted",
            BadResult::Type => "returned a value of the wrong type",
            BadResult::Cycle => "returned a list or a tree with a cycle",
            BadResult::Length => "returned no length of a part of the list that it changes",
        }
        .into(),
    }
}

/// `2 s`, or `2 s, python 6 s`.
pub fn time_limits(problem: &Problem) -> String {
    let longer = problem.time_factors.iter().map(|(id, &factor)| {
        format!(", {id} {}", show_time(problem.limits.with_time_factor(factor).time))
    });
    show_time(problem.limits.time) + &longer.collect::<String>()
}

/// Follows the failure of a program whose language has a time factor.
pub fn extra_time(language: &str, factor: f64) -> String {
    format!(", though {language} gets {factor} times the usual limit")
}

fn signal(number: i32) -> String {
    let meaning = match number {
        libc::SIGSEGV => " (invalid memory access)",
        libc::SIGBUS => " (bad memory access)",
        libc::SIGFPE => " (arithmetic error, such as division by zero)",
        libc::SIGABRT => " (aborted)",
        libc::SIGILL | libc::SIGTRAP => " (trap, often from undefined behaviour)",
        libc::SIGPIPE => " (wrote to a closed pipe)",
        _ => "",
    };
    match signal_hook::low_level::signal_name(number) {
        Some(name) => format!("killed by {name}{meaning}"),
        None => format!("killed by signal {number}"),
    }
}

pub fn mismatch(Mismatch { line, difference, near_miss: note }: &Mismatch) -> String {
    let quote = |quote: &Quote| match quote {
        Quote::Text(text) => text.clone(),
        Quote::EmptyLine => "an empty line".into(),
        Quote::LineEnd => "the end of the line".into(),
        Quote::ListEnd => "the end of the list".into(),
    };
    let place = match difference {
        Difference::NoOutput { expected } => format!("expected {}, got no output", quote(expected)),
        Difference::EndsEarly { expected } => {
            format!("line {line}: expected {}, but the output ends", quote(expected))
        }
        Difference::Extra { got } => {
            format!("line {line}: expected no more output, got {}", quote(got))
        }
        Difference::Unequal { expected, got } => {
            format!("line {line}: expected {}, got {}", quote(expected), quote(got))
        }
        Difference::NoFinalNewline => format!("line {line}: the final newline is missing"),
        Difference::GoesOn => format!("line {line}: the output goes on past its end"),
        Difference::Value { place, expected, got, is_sorted } => {
            let place = match (place.as_str(), is_sorted) {
                ("", _) => String::new(),
                (_, false) => format!("at {place}: "),
                (_, true) => format!("with both sorted, at {place}: "),
            };
            format!("{place}expected {}, got {}", quote(expected), quote(got))
        }
        Difference::Unseen => format!("line {line} differs"),
    };
    note.map_or(place.clone(), |note| format!("{}; {place}", near_miss(note)))
}

pub fn near_miss(note: NearMiss) -> &'static str {
    match note {
        NearMiss::Whitespace => "only whitespace differs",
        NearMiss::LetterCase => "only letter case differs",
    }
}

/// What the compiler printed, and how it ended.
pub fn build_log(BuildFailure { log, ending, .. }: &BuildFailure) -> String {
    let limit = match *ending {
        None => return log.clone(),
        Some(Failure::CpuTime(time) | Failure::WallTime(time)) => {
            format!("{} of time", show_time(time))
        }
        Some(Failure::Memory(bytes)) => format!("{} of memory", show_bytes(bytes)),
        Some(Failure::Output(bytes)) => format!("{} of messages", show_bytes(bytes)),
        Some(Failure::Disk(bytes)) => format!("{} of disk", show_bytes(bytes)),
        Some(Failure::Tasks(count)) => format!("{count} processes"),
        Some(other) => return format!("{log}the compiler {}", failure(other)),
    };
    format!("the build was stopped at its limit of {limit}\n{log}")
}

/// Stands in for a compiler's output. `wanted` is the starter code.
pub fn missing_function(file: &Path, name: &str, wanted: &str) -> String {
    format!("{}: error: `{name}` is not defined. The problem asks for:\n\n{wanted}", file.display())
}

/// Stands in for a compiler's errors in a driver.
pub fn wrong_signature(file: &Path, name: &str, wanted: &str) -> String {
    let fault = format!("`{name}` cannot be called as it is declared");
    format!("{}: error: {fault}. The problem asks for:\n\n{wanted}", file.display())
}

/// Stands in for a compiler's output. `used` is None for a program that is no known source.
pub fn wrong_language(used: Option<&str>, allowed: &[&str]) -> String {
    let rule = format!("error: this problem must be solved in {}", allowed.join(" or "));
    match used {
        Some(used) => format!("{rule}, not in {used}"),
        None => format!("{rule}, and only a source file with its usual extension shows that"),
    }
}

/// The line of a compiler's output that says the most.
pub fn first_error(log: &str) -> &str {
    let error = log.lines().find(|line| line.to_lowercase().contains("error"));
    error.or(log.lines().next()).unwrap_or_default().trim()
}

/// For a program of the setter's, which `role` names.
pub fn uncompiled(role: &str, path: &Path, failure: &BuildFailure) -> String {
    let mut log: Vec<_> = printable_lines(&build_log(failure)).take(20).collect();
    log.extend(failure.hints.iter().map(hint));
    format!("the {role} {} does not compile:\n{}", path.display(), log.join("\n"))
}

/// For whoever runs the judge, and so can give it flags or change the problem.
pub fn hint(hint: &Hint) -> String {
    let advice = hint_for_author(hint);
    match hint {
        Hint::Sandbox => format!("{advice}; if you trust it, use --no-sandbox"),
        Hint::JudgedAlone(name) => format!(
            "a single file is judged alone, without `{name}` beside it; add `-I .` \
            for that file's folder, or put the program's files in a folder of their own and give that"
        ),
        Hint::Library { file, folder } => format!(
            "a program reads only its own files and its libraries; if `{file}` \
            is in a library, add `-I {}`",
            folder.as_deref().map_or("FOLDER".into(), shell_quote)
        ),
        Hint::OpensFile(_) => format!(
            "{advice}. A problem that uses files names them under [files] in its problem.toml"
        ),
        Hint::Tolerance => {
            format!(
                "{advice}, or run with --tolerance 1e-6 if the statement allows an error; {SAVE}"
            )
        }
        Hint::LetterCase => {
            format!("{advice}, or run with --ignore-case if the statement allows either; {SAVE}")
        }
        Hint::HostLimit(limit) => host_limit(*limit),
        Hint::FixedStandard(_) => format!("{advice}, as your languages.toml names it"),
        Hint::Crate(name) => format!(
            "a single file has no crates; if `{name}` is one, make a Cargo package with `cargo new`, \
            add it with `cargo add`, put the program in its src/bin/, and run that file"
        ),
        _ => advice,
    }
}

/// For someone whose work is graded, and who can change nothing but that work.
pub fn hint_for_author(hint: &Hint) -> String {
    match hint {
        Hint::Sandbox => "the sandbox may have refused this: a program reads only its own files, writes only in its \
            current folder, and has no network".into(),
        Hint::JudgedAlone(name) => format!("the program was judged without `{name}`; hand in all its files in one \
            folder, or put all its code in one file"),
        Hint::Library { file, .. } => format!("`{file}` is not there when the program is graded; hand it in with the \
            program, or do without it"),
        Hint::OpensFile(name) => format!("the program names the file `{}{name}`, but it runs in an empty folder and \
            cannot read other files; read standard input, and write standard output", if name.starts_with('.') { "…" } else { "" }),
        Hint::NoOutputFile(name) => format!("this problem's answer is read from a regular file `{name}`, which the \
            program did not write; standard output is not judged"),
        Hint::Warning(line) => format!("the compiler warns: {line}"),
        Hint::NoMain => "a class or a function is not enough: the program must start by itself, read standard input \
            and print its answer; `judge stub` starts one".into(),
        Hint::NeverCalled(name) => format!("the function `{name}` is never called, so it does not run; call it at the \
            end of the file, outside any function"),
        Hint::MisspeltGuard => "the test of `__name__` is never true; write `if __name__ == \"__main__\":`".into(),
        Hint::VoidMain => "a program must end with exit code 0, which `void main` does not promise; write `int main`, \
            and end it with `return 0;`".into(),
        Hint::ExitCode => "any exit code but 0 counts as a crash; end with `return 0` or `exit(0)`".into(),
        Hint::WaitsForKey => "nobody is there to press a key; remove what asks or waits for one, such as a last \
            `input()`".into(),
        Hint::CppInCFile => "this is C++, but a .c file is compiled as C; rename it to .cpp".into(),
        Hint::Prompt => "the right answer follows a prompt; print nothing but the answer, or send the rest to \
            standard error".into(),
        Hint::Tolerance => "the numbers agree to within 1e-6, but are compared as text; print as many digits after \
            the point as the expected output has".into(),
        Hint::LetterCase => "letter case counts; print capital and small letters as the expected output has them".into(),
        Hint::NotUtf8(name) => format!("{name} is not UTF-8, so its accented letters were lost; save it as UTF-8"),
        Hint::FewInputs(count) => format!("the generator made only {}; seed it from its first argument", plural(*count, "different input")),
        Hint::MissingFlush => "both sides were waiting for the other: flush the output after each line, with \
            print(…, flush=True), fflush(stdout), std::endl or System.out.flush()".into(),
        Hint::EarlyEnd => "the candidate had ended before that; an interactor must take the end of its input for a \
            wrong answer".into(),
        Hint::HostLimit(_) => "the machine that graded this allows less than the problem does, so a right program may \
            fail; tell whoever grades it".into(),
        Hint::OutOfTime(count) => format!("the time for grading ran out, so {} earned nothing; a slow build, or cases \
            that are slow or never end, use up that time", plural(*count, "unfinished case")),
        Hint::FixedStandard(flag) => format!("no standard but that of `{flag}` was tried"),
        Hint::Crate(name) => format!("a single file has no crates; if `{name}` is one, hand in a Cargo package that \
            lists it in Cargo.toml, or do without it"),
    }
}

/// What to try, if the tests pass and hidden cases fail.
pub fn hidden_failure(run: &RunReport) -> Option<&'static str> {
    let is_hidden = run.failures().next().is_some_and(|case| case.kind.is_hidden());
    let has_tests = run.cases.iter().any(|case| case.kind == CaseKind::Test);
    (is_hidden && has_tests && run.verdict != Verdict::JudgeError).then_some(
        "the tests pass, but validators fail: think of edge cases and of the largest input",
    )
}

pub fn host_limit(limit: HostLimit) -> String {
    let (what, setting) = match limit {
        HostLimit::Stack(bytes) => (format!("{} of stack", show_bytes(bytes)), "`ulimit -s`"),
        HostLimit::AddressSpace(bytes) => {
            (format!("{} of address space", show_bytes(bytes)), "`ulimit -v`")
        }
        HostLimit::Data(bytes) => (format!("{} of data", show_bytes(bytes)), "`ulimit -d`"),
        HostLimit::FileSize(bytes) => (format!("{} in a file", show_bytes(bytes)), "`ulimit -f`"),
        HostLimit::CpuSeconds(count) => (format!("{count} s of CPU time"), "`ulimit -t`"),
        HostLimit::OpenFiles(count) => (format!("{count} open files"), "`ulimit -n`"),
        HostLimit::Tasks(count) => {
            (format!("{count} processes and threads"), "`ulimit -u` or the cgroup's pids.max")
        }
    };
    format!("this machine allows only {what}, so a right program may fail; raise {setting}")
}

pub fn mutation(mutation: Mutation) -> &'static str {
    match mutation {
        Mutation::Comparison => "a wrong comparison",
        Mutation::OffByOne => "an off-by-one",
        Mutation::Constant => "a wrong constant",
        Mutation::Extreme => "min for max",
        Mutation::Operator => "a wrong operator",
        Mutation::NarrowerType => "a narrow type",
        Mutation::DroppedCase => "a missed special case",
        Mutation::DroppedStep => "a missed step",
    }
}

const SAVE: &str = "--save remembers it";

pub const KILLED_FOR_MEMORY: &str = "the machine ran out of memory, and killed the program below its \
    limit; give the machine or the job more memory, or lower -j";

/// Why a right program may fail, and what to do about it.
pub const ADDED_NEWLINE: &str = "the judge adds a newline to an input that ends without one";
pub const USE_RAW: &str = "set `raw = true` in problem.toml, and keep such inputs in files";

/// Why the sandbox has no broker, and what to do about it.
pub const NO_BROKER: &str = "another program holds the only seccomp listener; under WSL, remove \
    `networkingMode=mirrored` from .wslconfig, or else run outside the container";
