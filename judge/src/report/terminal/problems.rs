//! A problem set, and one problem with its statement.

use super::case::{Room, beside};
use super::markdown;
use super::style::{BOLD, DIM, Screen, clip, pad, paint, width};
use crate::model::{CaseKind, Comparison, Preview, Problem, show_bytes, show_time};
use crate::text::{plural, printable};

const READING_WIDTH: usize = 90;
const TEST_LINES: usize = 16;

pub fn render_list(set: &str, problems: &[Problem], screen: Screen) -> String {
    let cells = |problem: &Problem| {
        let difficulty = problem.difficulty.map_or("", |difficulty| difficulty.name());
        let cases =
            format!("{} + {}", problem.count(CaseKind::Test), problem.count(CaseKind::Hidden));
        [&problem.slug, &problem.title, difficulty, &cases, &problem.tags.join(", ")].map(printable)
    };
    let heading = ["problem", "title", "difficulty", "cases", "tags"].map(String::from);
    let rows: Vec<_> = [heading].into_iter().chain(problems.iter().map(cells)).collect();
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
    let widths = [widest(0), widest(1).min(40), widest(2), widest(3)];
    let tag_width = screen.width.saturating_sub(widths.iter().sum::<usize>() + 8).max(8);

    let lines = rows.iter().enumerate().map(|(index, row)| {
        let [slug, title, difficulty, cases] =
            std::array::from_fn(|column| pad(&row[column], widths[column]));
        let tags = clip(&row[4], tag_width);
        match index {
            0 => paint(DIM, [slug, title, difficulty, cases, tags].join("  ")),
            _ => format!(
                "{}  {title}  {difficulty}  {cases}  {}",
                paint(BOLD, slug),
                paint(DIM, tags)
            ),
        }
    });
    let footer = format!(
        "{} in {}; cases are tests + validators",
        plural(problems.len(), "problem"),
        printable(set)
    );
    lines.chain([String::new(), paint(DIM, footer)]).map(|line| line + "\n").collect()
}

/// `tests` holds each test's name, input and output.
pub fn render_problem(
    problem: &Problem,
    statement: Option<&str>,
    tests: &[(&str, Preview, Preview)],
    screen: Screen,
) -> String {
    let limits = problem.limits;
    let comparison = match (&problem.interactor, &problem.comparison) {
        (Some(_), _) => "interactive".into(),
        (None, Comparison::Checker(_)) => "judged by a checker".into(),
        (None, comparison) => format!("compare: {}", comparison.mode()),
    };
    let about = [problem.slug.as_str()]
        .into_iter()
        .chain(problem.difficulty.map(|it| it.name()))
        .chain(problem.tags.iter().map(String::as_str));
    let mut lines = vec![
        paint(BOLD, printable(&problem.title)),
        paint(DIM, printable(&about.collect::<Vec<_>>().join(" · "))),
        format!(
            "time {} · memory {} · output {} · {comparison}",
            show_time(limits.time),
            show_bytes(limits.memory),
            show_bytes(limits.output)
        ),
    ];
    lines.extend(
        problem
            .source
            .iter()
            .map(|source| paint(DIM, format_args!("source: {}", printable(source)))),
    );
    if let Some(statement) = statement {
        // The title is already shown.
        let body = statement
            .trim_start()
            .strip_prefix("# ")
            .and_then(|rest| rest.split_once('\n'))
            .map_or(statement, |(_, body)| body);
        lines.push(String::new());
        lines.extend(markdown::render(body, screen.width.min(READING_WIDTH)));
    }
    for (name, input, output) in tests {
        lines.extend([
            String::new(),
            format!("{} {}", paint(DIM, "test"), paint(BOLD, printable(name))),
        ]);
        lines.extend(beside(
            [("input", input), ("output", output)],
            None,
            Room { width: screen.width, lines: TEST_LINES },
        ));
    }
    lines.extend([
        String::new(),
        paint(DIM, plural(problem.count(CaseKind::Hidden), "hidden validator")),
    ]);
    lines.join("\n") + "\n"
}
