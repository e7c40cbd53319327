//! The report of one run.

use super::case::{INDENT, Room, failure, headline, indented, standard_error};
use super::points::{group_rows, out_of};
use super::style::{
    BOLD, DIM, Screen, YELLOW, badge, clip, hints, join_lines, kibibytes, milliseconds, pad, paint,
    spaced, verdict_style, widest,
};
use crate::model::{CaseKind, CaseReport, Enforcement, RunReport, Verdict};
use crate::report::words;
use crate::text::{plural, printable, printable_lines, shell_quote};

/// So few cases are listed even when they pass.
const FEW_CASES: usize = 3;
/// Lines of each block, and other failures to list: from the most generous to the least.
const LAYOUTS: [(usize, usize); 6] = [(14, 12), (12, 6), (10, 3), (6, 3), (4, 2), (3, 1)];
const VERBOSE_LINES: usize = 500;

#[derive(Default)]
pub struct RunView<'a> {
    pub screen: Screen,
    /// Lists every case.
    pub verbose: bool,
    /// The words that run this candidate again; `--case NAME` is put before any `--`. Empty for none.
    pub command: &'a [String],
    /// Whether an interactor judges the solver's own input, and no reference.
    pub is_interactive: bool,
}

/// Takes the most generous layout that fits the screen, so that the first failure stays in sight.
pub fn render_run(report: &RunReport, view: &RunView) -> String {
    if view.verbose {
        return join_lines(lay_out(report, view, Room::indented(view.screen, VERBOSE_LINES), 0));
    }
    let mut chosen = Vec::new();
    for (lines, others) in LAYOUTS {
        chosen = lay_out(report, view, Room::indented(view.screen, lines), others);
        if chosen.len() + 2 <= view.screen.height {
            break;
        }
    }
    join_lines(chosen)
}

/// One failure, to be shown above the progress line while other cases run.
pub fn render_early_failure(case: &CaseReport, screen: Screen) -> String {
    let most = screen.height.saturating_sub(3);
    let lay_out = |lines| indented(headline(case), failure(case, Room::indented(screen, lines)));
    let fitting = LAYOUTS.iter().map(|&(lines, _)| lay_out(lines)).find(|it| it.len() <= most);
    join_lines(fitting.unwrap_or_else(|| lay_out(1)).into_iter().take(most))
}

fn lay_out(report: &RunReport, view: &RunView, room: Room, most_others: usize) -> Vec<String> {
    let columns = view.screen.width;
    let mut form = report.language.clone();
    form.extend(report.function.iter().map(|name| format!(" · function {name}")));
    form.extend(report.language_time_factor.map(|factor| format!(" · time × {factor}")));
    let names = [&report.problem, &report.set, &report.candidate, &form];
    let mut sections = vec![vec![header(names, report.sandbox)]];
    if let Some(log) = &report.compiler_output {
        let all: Vec<_> = printable_lines(log).collect();
        let most = if view.verbose { usize::MAX } else { room.lines * 3 };
        let cut = (all.len() > most).then(|| {
            paint(DIM, format_args!("… {}; -v shows all", plural(all.len() - most, "more line")))
        });
        sections.push(all.into_iter().take(most).chain(cut).collect());
    }

    let own_input =
        report.cases.first().filter(|case| case.detail.is_some() && case.kind == CaseKind::Input);
    let judge_error = report.failures().find(|case| case.verdict == Verdict::JudgeError);
    let featured = own_input.or(judge_error).or(report.failures().next());
    let lists_all = report.compiler_output.is_none()
        && (view.verbose || featured.is_none() && report.total <= FEW_CASES);
    if lists_all && own_input.is_none() {
        sections.push(table(&report.cases.iter().collect::<Vec<_>>(), columns));
    }
    for case in &report.cases {
        let is_stored_pass = case.verdict == Verdict::Accepted && case.kind != CaseKind::Input;
        if let Some(detail) = case.detail.as_ref().filter(|_| is_stored_pass) {
            sections.push(indented(headline(case), standard_error(case, detail, room)));
        }
    }
    if let Some(case) = featured {
        let body = failure(case, room).into_iter().chain(rerun(case, view.command));
        sections.push(indented(headline(case), body));
    }
    if !lists_all {
        let is_other =
            |case: &&CaseReport| featured.is_none_or(|first| !std::ptr::eq(first, *case));
        let mut others: Vec<_> = report.failures().filter(is_other).collect();
        let unlisted =
            if others.len() > most_others + 1 { others.split_off(most_others).len() } else { 0 };
        let more = (unlisted > 0).then(|| {
            paint(DIM, format_args!("{INDENT}… and {unlisted} more; -v lists every case"))
        });
        sections.push(table(&others, columns).into_iter().chain(more).collect());
    }
    if let Some(points) = report.points.as_ref().filter(|_| report.compiler_output.is_none()) {
        let row = |(verdict, row)| format!("{} {} {row}", badge(verdict), paint(DIM, "group"));
        sections.push(group_rows(points).into_iter().map(row).collect());
    }
    let advice = hints(report.hints.iter().cloned().chain(hidden_failure_hint(report)), columns);
    sections.push([advice, vec![summary(report, view)]].concat());

    let has_detail = report.cases.iter().any(|case| case.detail.is_some());
    if report.verdict == Verdict::Accepted && !has_detail {
        sections.concat()
    } else {
        spaced(sections)
    }
}

/// The first line of a run: its problem, set, candidate and language.
pub fn header(names: [&String; 4], sandbox: Enforcement) -> String {
    let [problem, set, candidate, language] = names.map(|text| printable(text));
    let unconfined =
        if sandbox.is_complete() { String::new() } else { paint(YELLOW, " · unconfined") };
    let about = format!("({set}) · {} · {language}", clip(&candidate, 80));
    format!("{} {}{unconfined}", paint(BOLD, problem), paint(DIM, about))
}

fn table(cases: &[&CaseReport], columns: usize) -> Vec<String> {
    let names: Vec<_> = cases.iter().map(|case| printable(&case.name)).collect();
    let name_width = widest(&names).min(columns * 2 / 5);
    let row = |(case, name): (&&CaseReport, &String)| {
        if case.verdict == Verdict::Skipped {
            return format!("{} {}", badge(case.verdict), clip(name, name_width));
        }
        let used = format!("{:>7} {:>8}", milliseconds(case.cpu_ms), kibibytes(case.memory_kib));
        let row = format!("{} {} {}", badge(case.verdict), pad(name, name_width), paint(DIM, used));
        let message_width = columns.saturating_sub(name_width + 25).max(8);
        match printable_lines(&case.message).next().filter(|line| line != case.verdict.meaning()) {
            Some(message) => format!("{row}  {}", clip(&message, message_width)),
            None => row,
        }
    };
    cases.iter().zip(&names).map(row).collect()
}

fn rerun(case: &CaseReport, command: &[String]) -> Option<String> {
    if command.is_empty() || case.kind == CaseKind::Input {
        return None;
    }
    let (ours, candidate) =
        command.split_at(command.iter().position(|word| word == "--").unwrap_or(command.len()));
    let is_concealed = case.kind.is_hidden() && case.detail.is_none();
    let reveal = Some("--reveal".to_owned()).filter(|flag| is_concealed && !ours.contains(flag));
    let case = if case.name.starts_with('-') {
        vec![format!("--case={}", case.name)]
    } else {
        vec!["--case".into(), case.name.clone()]
    };
    let words = ours.iter().chain(&case).chain(&reveal).chain(candidate);
    let words: Vec<_> = words.map(|word| shell_quote(word)).collect();
    Some(format!("{} {}", paint(DIM, "rerun:"), words.join(" ")))
}

fn hidden_failure_hint(report: &RunReport) -> Option<String> {
    let first = report.failures().next().filter(|case| case.kind.is_hidden());
    let first = first.filter(|_| report.verdict != Verdict::JudgeError)?;
    let reveal = first.detail.is_none().then_some("--reveal shows a validator's data and errors");
    let parts: Vec<_> = words::hidden_failure(report).into_iter().chain(reveal).collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

fn summary(report: &RunReport, view: &RunView) -> String {
    let mark = match report.verdict {
        Verdict::Accepted => "✔",
        Verdict::Skipped => "•",
        _ => "✘",
    };
    let is_own = report.cases.iter().any(|case| case.kind == CaseKind::Input);
    let meaning = match report.verdict {
        Verdict::Accepted if is_own && view.is_interactive => "accepted by the interactor",
        Verdict::Accepted if is_own => "agrees with the reference",
        Verdict::JudgeError if is_own && !view.is_interactive => "no answer to compare with",
        Verdict::Skipped if is_own => "ran, with nothing to compare",
        verdict => verdict.meaning(),
    };
    let verdict = format!("{mark} {}{}", meaning[..1].to_uppercase(), &meaning[1..]);
    let verdict = paint(verdict_style(report.verdict).bold(), verdict);
    if is_own || report.verdict == Verdict::CompileError {
        return verdict;
    }
    let skipped = report.cases.iter().filter(|case| case.verdict == Verdict::Skipped).count();
    let rest = match report.verdict {
        Verdict::Accepted => {
            let time = [report.slowest_ms(), report.time_limit_ms].map(milliseconds);
            let memory = [report.peak_memory_kib(), report.memory_limit_kib].map(kibibytes);
            format!("· slowest {} · {}", time.join(" of "), memory.join(" of "))
        }
        _ if skipped > 0 => format!("· {} · {skipped} skipped", tallies(report)),
        _ => format!("· {}", tallies(report)),
    };
    let earned = report.points.iter().map(|own| out_of(own.points, own.max_points) + " points · ");
    let (earned, rest) = (earned.collect::<String>(), paint(DIM, rest));
    format!("{verdict}  {earned}{}/{} passed {rest}", report.passed, report.total)
}

/// `tests 3/3 · validators 4/5 · fresh 0/20`
pub fn tallies(run: &RunReport) -> String {
    let kinds =
        [("tests", CaseKind::Test), ("validators", CaseKind::Hidden), ("fresh", CaseKind::Fresh)];
    let tally = |(name, kind)| {
        let cases: Vec<_> = run.cases.iter().filter(|case| case.kind == kind).collect();
        let passed = cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
        (!cases.is_empty()).then(|| format!("{name} {passed}/{}", cases.len()))
    };
    kinds.into_iter().filter_map(tally).collect::<Vec<_>>().join(" · ")
}
