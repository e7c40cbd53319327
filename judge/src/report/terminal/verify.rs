//! The report of `verify`.

use super::diff;
use super::points::{out_of, show_points};
use super::style::{
    BOLD, CYAN, DIM, GREEN, RED, Screen, YELLOW, badge, clip, headed, labelled, milliseconds, pad,
    paint, widest,
};
use crate::model::{
    Check, GroupReport, Points, SolutionResult, TimeLimitAdvice, Verdict, Verification,
};
use crate::text::{plural, printable};

const INDENT: &str = "  ";
/// Findings of one kind that are shown, unless all are asked for.
const FEW: usize = 5;

/// With `verbose`, every finding and every case that catches a program.
pub fn render_verification(report: &Verification, screen: Screen, verbose: bool) -> String {
    let columns = screen.width.saturating_sub(INDENT.len()).max(40);
    let mut body = Vec::new();
    for update in &report.updated {
        let legend = match update.diff {
            Some(_) => format!("{} {}", paint(GREEN, "- old"), paint(RED, "+ new")),
            None if update.new_input => String::new(),
            None => paint(DIM, "--reveal would have shown how"),
        };
        let input = if update.new_input { "has a new input from its command  " } else { "" };
        let line =
            format!("{} {}  {input}{legend}", paint(CYAN, "updated"), printable(&update.case));
        body.push(line.trim_end().into());
        let rows = update.diff.iter().flat_map(|found| diff::render(found, 1));
        body.extend(rows.map(|line| format!("{INDENT}{line}")));
    }
    let names = report.programs.iter().map(|trial| printable(&trial.name));
    let name_width = widest(names).min(columns * 3 / 5);
    for trial in &report.programs {
        body.extend(program(trial, report, name_width, columns, verbose));
    }
    let mut advice = report.time_limit_advice.as_ref().and_then(time_limit);
    if let Some(advice) = &mut advice
        && report.programs.iter().any(|program| program.time_factor > 1.0)
    {
        advice.push_str("; each time is divided by its language's factor");
    }
    body.extend(advice.iter().flat_map(|advice| labelled("time:", CYAN, advice, columns)));
    let kinds = [("fault:", RED, &report.faults), ("warning:", YELLOW, &report.warnings)];
    for (label, style, findings) in kinds {
        let margin = " ".repeat(label.len());
        for alike in findings.chunk_by(|a, b| a.check == b.check) {
            let shown = if verbose || alike.len() <= FEW + 1 { alike.len() } else { FEW };
            for same_help in alike[..shown].chunk_by(|a, b| a.help == b.help) {
                let messages = same_help.iter().map(|finding| finding.message.replace('\n', " "));
                body.extend(messages.flat_map(|it| labelled(label, style.bold(), &it, columns)));
                body.push(format!("{margin} {}", paint(DIM, printable(&same_help[0].help))));
            }
            body.extend((shown < alike.len()).then(|| {
                paint(DIM, format_args!("… and {} more like it; -v lists all", alike.len() - shown))
            }));
        }
    }
    let body: String = body.iter().map(|line| format!("{INDENT}{line}\n")).collect();
    format!("{}\n{body}\n", header(report))
}

/// None if the limit suits the right solutions, and no slow one says more.
fn time_limit(advice: &TimeLimitAdvice) -> Option<String> {
    let right = format!("right solutions take up to {}", milliseconds(advice.slowest_right_ms));
    let more = if advice.slow_was_stopped { "more than " } else { "" };
    let times = match advice.quickest_slow_ms.map(milliseconds) {
        Some(slow) => format!("{right}, and slow ones {more}{slow}"),
        None if advice.is_present => return None,
        None => right,
    };
    Some(match advice.suggested_ms.map(milliseconds) {
        Some(limit) if advice.is_present => format!("keep the limit of {limit}: {times}"),
        Some(limit) => format!("a limit of {limit} is suggested: {times}"),
        None => format!("no limit is safe, so add larger cases: {times}"),
    })
}

fn header(report: &Verification) -> String {
    let mark =
        if report.is_clean() { paint(GREEN.bold(), "✔") } else { paint(RED.bold(), "✘") };
    let cases = plural(report.cases, "case");
    let about = match report.inputs_checked {
        _ if report.error.is_some() => "could not be checked".into(),
        true if report.faults.iter().any(|fault| fault.check == Check::Input) => cases,
        true => format!("{cases} · every input is valid"),
        false => format!("{cases} · no input description to check them against"),
    };
    let set = match report.set.as_str() {
        "" => String::new(),
        set => format!("({}) · ", printable(set)),
    };
    format!("{mark} {} {}", paint(BOLD, printable(&report.problem)), paint(DIM, set + &about))
}

fn program(
    trial: &SolutionResult,
    report: &Verification,
    name_width: usize,
    columns: usize,
    verbose: bool,
) -> Vec<String> {
    let catchers: Vec<_> = trial.caught_by.iter().map(|name| printable(name)).collect();
    let note = match (&trial.skipped, trial.verdict) {
        (Some(why), _) => printable(why),
        (None, Verdict::Accepted) => {
            let limit = report.time_limit_ms * trial.time_factor;
            format!("{} of {}", milliseconds(trial.slowest_ms), milliseconds(limit))
        }
        (None, Verdict::CompileError) => trial.verdict.meaning().into(),
        _ if trial.as_labelled == Some(false) && !verbose => {
            format!("fails {}: {}", catchers.len(), catchers.join(" · "))
        }
        _ if verbose => format!("caught by {}", catchers.len()),
        _ => format!("caught by {}: {}", catchers.len(), catchers.join(" · ")),
    };
    let note = trial.points.iter().map(earned).collect::<String>() + &note;
    let (mark, verdict) = match trial.as_labelled {
        // A failure that is meant to happen must not catch the eye.
        Some(true) => (paint(GREEN, "✔"), format!("{:<4}", trial.verdict)),
        Some(false) => (paint(RED.bold(), "✘"), badge(trial.verdict)),
        None => (paint(DIM, "•"), badge(trial.verdict)),
    };
    let note =
        if verbose { note } else { clip(&note, columns.saturating_sub(name_width + 9).max(14)) };
    let name = pad(&printable(&trial.name), name_width);
    let listed =
        catchers.iter().filter(|_| verbose).map(|name| paint(DIM, format_args!("         {name}")));
    headed(format!("{mark} {verdict} {name}  {}", paint(DIM, note)), listed)
}

/// `30 of 100 points: small 30 · `. The groups are named only for a part of the points.
fn earned(Points { points, max_points, groups }: &Points) -> String {
    let paying = groups.iter().filter(|group| group.points > 0.0 && points < max_points);
    let row =
        |group: &GroupReport| format!("{} {}", printable(&group.name), show_points(group.points));
    let rows = paying.map(row).collect::<Vec<_>>().join(", ");
    let colon = if rows.is_empty() { "" } else { ": " };
    format!("{} points{colon}{rows} · ", out_of(*points, *max_points))
}

pub fn render_verify_summary(reports: &[Verification]) -> String {
    let total = |count: fn(&Verification) -> usize| reports.iter().map(count).sum::<usize>();
    let faults = total(|report| report.faults.len());
    let unclean = reports.iter().filter(|report| !report.is_clean()).count();
    let problems = plural(reports.len(), "problem");
    let (style, title) = match (unclean, faults) {
        (0, _) => (GREEN, format!("✔ No faults in {problems}")),
        (_, 0) => (RED, format!("✘ {} could not be checked", plural(unclean, "problem"))),
        _ => (RED, format!("✘ {} in {unclean} of {problems}", plural(faults, "fault"))),
    };
    let skipped = total(|report| report.programs.iter().filter(|it| it.skipped.is_some()).count());
    let new_inputs = total(|report| report.updated.iter().filter(|it| it.new_input).count());
    let counts = [
        (total(|report| report.cases), "case", ""),
        (total(|report| report.programs.len()) - skipped, "program", ""),
        (skipped, "program", " skipped"),
        (new_inputs, "input", " updated"),
        (total(|report| report.updated.len()) - new_inputs, "output", " updated"),
        (total(|report| report.warnings.len()), "warning", ""),
    ];
    let counts = counts.into_iter().filter(|&(count, ..)| count > 0);
    let counts = counts.map(|(count, noun, state)| format!(" · {}{state}", plural(count, noun)));
    format!("{}{}\n", paint(style.bold(), title), paint(DIM, counts.collect::<String>()))
}
