//! A problem set, and one problem with its statement.

use super::case::{Room, beside, dialogue};
use super::markdown;
use super::style::{BOLD, DIM, Screen, clip, join_lines, pad, paint, widest};
use crate::model::{CaseKind, Comparison, Interface, Problem, Sample, Samples, show_bytes};
use crate::report::words;
use crate::text::{plural, printable};

const READING_WIDTH: usize = 90;
const TEST_LINES: usize = 16;

pub fn render_list(set: &str, problems: &[Problem], screen: Screen) -> String {
    let cells = |problem: &Problem| {
        let difficulty = problem.difficulty.map_or(String::new(), |level| level.to_string());
        let cases =
            format!("{} + {}", problem.count(CaseKind::Test), problem.count(CaseKind::Hidden));
        [&problem.slug, &problem.title, &difficulty, &cases, &problem.tags.join(", ")]
            .map(|cell| printable(cell))
    };
    let heading = ["problem", "title", "difficulty", "cases", "tags"].map(String::from);
    let rows: Vec<_> = [heading].into_iter().chain(problems.iter().map(cells)).collect();
    let width = |column: usize| widest(rows.iter().map(|row| &row[column]));
    let widths = [width(0), width(1).min(40), width(2), width(3)];
    let tag_width = screen.width.saturating_sub(widths.iter().sum::<usize>() + 8).max(8);

    let lines = rows.iter().enumerate().map(|(index, row)| {
        let [slug, title, difficulty, cases] =
            std::array::from_fn(|column| pad(&row[column], widths[column]));
        let tags = clip(&row[4], tag_width);
        match index {
            0 => paint(DIM, [slug, title, difficulty, cases, tags].join("  ")),
            _ => [paint(BOLD, slug), title, difficulty, cases, paint(DIM, tags)].join("  "),
        }
    });
    let count = plural(problems.len(), "problem");
    let footer = format!("{count} in {}; cases are tests + validators", printable(set));
    join_lines(lines.chain([String::new(), paint(DIM, footer)]))
}

pub fn render_problem(
    problem: &Problem,
    statement: Option<&str>,
    samples: &Samples,
    screen: Screen,
) -> String {
    let time = printable(&words::time_limits(problem));
    let [memory, output] = [problem.limits.memory, problem.limits.output].map(show_bytes);
    let comparison = match &problem.comparison {
        _ if problem.is_interactive() => "interactive".into(),
        Comparison::Checker(_) => "judged by a checker".into(),
        comparison => format!("compare: {}", comparison.mode()),
    };
    let mut about = vec![problem.slug.clone()];
    about.extend(problem.difficulty.map(|level| level.to_string()));
    about.extend_from_slice(&problem.tags);
    let mut lines = vec![
        paint(BOLD, printable(&problem.title)),
        paint(DIM, printable(&about.join(" · "))),
        format!("time {time} · memory {memory} · output {output} · {comparison}"),
    ];
    let files = [("reads", &problem.files.input), ("writes", &problem.files.output)].into_iter();
    let files = files
        .filter_map(|(verb, name)| Some(format!("{verb} the file {}", printable(name.as_ref()?))));
    lines.extend(files.reduce(|first, second| format!("{first} · {second}")));
    lines.extend(problem.function.interface.iter().flat_map(interface_lines));
    if !problem.languages.is_empty() {
        lines.push(format!("languages: {}", printable(&problem.languages.join(", "))));
    }
    if let Some(source) = &problem.source {
        lines.push(paint(DIM, format_args!("source: {}", printable(source))));
    }
    if let Some(statement) = statement {
        // The title is already shown.
        let titled = statement.trim_start().strip_prefix("# ");
        let body = titled.and_then(|rest| rest.split_once('\n')).map_or(statement, |it| it.1);
        lines.push(String::new());
        lines.extend(markdown::render(body, screen.width.min(READING_WIDTH)));
    }
    let room = Room { width: screen.width, lines: TEST_LINES };
    let tests = samples.tests.iter().filter(|_| samples.no_dialogue.is_none());
    for Sample { name, input, output, transcript, .. } in tests {
        lines.push(format!("\n{} {}", paint(DIM, "test"), paint(BOLD, printable(name))));
        lines.extend(match problem.is_interactive() {
            true => dialogue(transcript, Room { lines: transcript.len(), ..room }),
            false => beside([("input", input), ("output", output)], None, room),
        });
    }
    if let Some(why) = &samples.no_dialogue {
        lines.push(format!("\nNo sample dialogue can be shown: {}", printable(why)));
    }
    // A handout has none, and must not say that the grading has none.
    if let hidden @ 1.. = problem.count(CaseKind::Hidden) {
        lines.extend([String::new(), paint(DIM, plural(hidden, "hidden validator"))]);
    }
    join_lines(lines)
}

fn interface_lines(interface: &Interface) -> Vec<String> {
    let line = |(place, signature): (usize, &String)| {
        let signature = paint(BOLD, printable(signature));
        match (interface, place) {
            (Interface::Single { signature: own, changes: Some(place) }, _) => {
                format!("function: {signature}, which changes {}", own.parameters[*place].name)
            }
            (Interface::Single { .. }, _) => format!("function: {signature}"),
            (Interface::Class(_), 0) => format!("class: {signature}"),
            (Interface::Class(_), _) => format!("  method: {signature}"),
            (Interface::Calls(_), _) => format!("or as a function: {signature}"),
        }
    };
    interface.signatures().iter().enumerate().map(line).collect()
}
