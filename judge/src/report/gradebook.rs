//! A row for each student: the roster with the grades filled in, or else a table of points.

use std::collections::HashMap;

use csv::QuoteStyle;

use super::csv::{encode, for_spreadsheet, text};
use super::terminal::show_points;
use crate::model::{
    Authors, Error, GradeColumn, GradeReport, GradedProblem, Portfolio, Result, Roster, Site,
    Student, Work,
};
use crate::text::{fold_name, list_names};

/// What Canvas writes for a student who is excused, or was not given the assignment.
const EXEMPT: [&str; 2] = ["EX", "N/A"];

pub fn render(report: &GradeReport, roster: Option<&Roster>) -> Result<String> {
    let authors = report.by_author();
    let Some(roster) = roster else {
        return table(report, &authors, &without_roster(report, &authors));
    };
    let (mut titles, mut rows) = (roster.titles.clone(), roster.rows.clone());
    let mut columns = Vec::new();
    match &roster.site {
        Site::None => return table(report, &authors, &roster.students),
        Site::Moodle(grade) => columns.push((grade.clone(), &report.problems[..])),
        Site::Canvas { assignments, chosen: Some(chosen), .. } => {
            columns.push((assignments[*chosen].clone(), &report.problems[..]))
        }
        Site::Canvas { assignments, points_row, chosen: None } => {
            for (problem, column) in report.problems.iter().zip(existing(report, assignments)?) {
                let column = column.cloned().unwrap_or_else(|| {
                    let (column, name) = (titles.len(), text(&problem.slug));
                    titles.push(name.clone());
                    rows.iter_mut().for_each(|row| row.push(String::new()));
                    rows[*points_row][column] = show_points(problem.worth());
                    GradeColumn { column, name, maximum: None }
                });
                columns.push((column, std::slice::from_ref(problem)));
            }
        }
    }
    for student in &roster.students {
        let Some(own) = work(student, &authors) else { continue };
        for (grade, problems) in &columns {
            fill(&mut rows[student.row][grade.column], &own, problems, grade.maximum);
        }
    }
    // To Canvas a quoted empty cell is a value, and a byte order mark is part of the first title.
    encode([titles].into_iter().chain(rows), QuoteStyle::Necessary)
}

/// What a teacher must know before using the gradebook.
pub fn warnings(report: &GradeReport, roster: Option<&Roster>) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut warn = |before: &str, names: Vec<String>, after: &str| {
        let text = format!("the gradebook {before} {}{after}", list_names(&names));
        warnings.extend((!names.is_empty()).then_some(text));
    };
    let mut unjudged = report.by_author();
    unjudged.retain(|_, own| own.total(&report.problems).is_none());
    warn("lacks a grade for", unjudged.into_keys().map(String::from).collect(), ", who got JE");

    let students = roster.iter().flat_map(|roster| &roster.students);
    let lost = students.filter(|student| student.work == Work::Nothing && student.has_submitted);
    let why = ", whose work Moodle has but the class does not; download the submissions again";
    warn("lacks a grade for", lost.map(Student::in_full).collect(), why);

    let unmatched = report.unmatched.iter().map(|work| work.author.clone()).collect();
    let gives_zero = roster.is_some() && !report.absent.is_empty();
    let risk = if gives_zero { "; it may be that of a student who is given 0" } else { "" };
    warn("leaves out the unmatched work of", unmatched, risk);

    if let Some(roster) = roster {
        let files = report.ownerless().map(|file| file.path.clone()).collect();
        warn("gives nobody a 0 for handing in nothing, as nobody knows whose work is", files, "");
        if let Site::Canvas { assignments, chosen: None, .. } = &roster.site {
            let columns =
                report.problems.iter().zip(existing(report, assignments).unwrap_or_default());
            let new =
                columns.filter(|(_, column)| column.is_none()).map(|(new, _)| new.slug.clone());
            let advice = "; --assignment TITLE fills one of yours with the total";
            warn("adds an assignment for", new.collect(), advice);
        }
    }
    warnings
}

/// For each problem, the assignment that bears its slug or its title.
fn existing<'a>(
    report: &GradeReport,
    assignments: &'a [GradeColumn],
) -> Result<Vec<Option<&'a GradeColumn>>> {
    let mut owners = HashMap::new();
    let find = |GradedProblem { slug, title, .. }: &GradedProblem| {
        let names = [fold_name(slug), fold_name(title)];
        let mut named = assignments.iter().filter(|it| names.contains(&fold_name(&it.name)));
        let first = named.next();
        let message = match first.and_then(|it| owners.insert(it.column, slug.clone())) {
            Some(other) => format!("one assignment of the roster fits both {other} and {slug}"),
            None if named.next().is_some() => {
                format!("several assignments of the roster fit {slug}")
            }
            None => return Ok(first),
        };
        Err(Error::new(message).help("rename one, or choose with --assignment TITLE"))
    };
    report.problems.iter().map(find).collect()
}

/// Absent if the student is to get no grade, not even a 0.
fn work<'a>(student: &Student, authors: &Authors<'a>) -> Option<Portfolio<'a>> {
    match &student.work {
        Work::Of(author) => authors.get(author.as_str()).cloned(),
        Work::Nothing if !student.is_test && !student.has_submitted => Some(Portfolio::default()),
        Work::Nothing | Work::InDoubt => None,
    }
}

fn fill(cell: &mut String, own: &Portfolio, problems: &[GradedProblem], maximum: Option<f64>) {
    let has_work = problems.iter().any(|problem| own.counted(&problem.slug).is_some());
    let is_exempt = EXEMPT.iter().any(|mark| cell.trim().eq_ignore_ascii_case(mark));
    // A grade for no work was given by hand, and a 0 must not replace it.
    if is_exempt || !has_work && !matches!(cell.trim(), "" | "-") {
        return;
    }
    let worth: f64 = problems.iter().map(GradedProblem::worth).sum();
    *cell = match (own.total(problems), maximum.filter(|_| worth > 0.0)) {
        (None, _) => return,
        (Some(points), None) => show_points(points),
        // Moodle skips a grade above the maximum, where rounding could put it.
        (Some(points), Some(most)) => {
            show_points((points / worth * most).min((most * 100.0 + 1e-6).floor() / 100.0))
        }
    };
}

fn without_roster(report: &GradeReport, authors: &Authors) -> Vec<Student> {
    let present = authors.iter().map(|(&name, own)| {
        let of_files = own.unplaced.iter().filter_map(|file| file.id.clone());
        let of_graded = own.graded.iter().filter_map(|submission| submission.id.clone());
        let id = of_files.chain(of_graded).next_back().unwrap_or_default();
        Student { id, name: name.into(), work: Work::Of(name.into()), ..Student::default() }
    });
    let absent = report.absent.iter().map(|it| Student { name: it.clone(), ..Student::default() });
    present.chain(absent).collect()
}

fn table(report: &GradeReport, authors: &Authors, students: &[Student]) -> Result<String> {
    let slugs = report.problems.iter().map(|it| text(&it.slug));
    let titles = ["id", "name", "late"].map(String::from).into_iter().chain(slugs);
    let row = |student: &Student| {
        let own = work(student, authors);
        let late = own.iter().flat_map(|own| &own.graded).filter_map(|graded| graded.late).max();
        let late = late.map_or("", |late| if late { "yes" } else { "no" });
        let points = (report.problems.chunks(1).chain([&report.problems[..]])).map(|problems| {
            own.as_ref().and_then(|own| own.total(problems)).map_or(String::new(), show_points)
        });
        let who = [text(&student.id), text(&student.name), late.into()];
        who.into_iter().chain(points).collect::<Vec<_>>()
    };
    for_spreadsheet(titles.chain(["total".into()]), students.iter().map(row))
}
