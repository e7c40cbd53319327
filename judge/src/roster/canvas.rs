//! The export of a Canvas gradebook.

use super::names::{rotations, squeeze};
use super::plain;
use super::table::Table;
use crate::model::{Error, GradeColumn, Result, Roster, Site, Student};
use crate::text::{is_number, list_names, suggest};

const POINTS_ROW: &str = "    Points Possible";
const EXPORT_AGAIN: &str = "export the gradebook again, and leave its columns as they are";
/// Canvas takes the columns about a student by their places, so only these orders will do.
const NAMES: [&[&str]; 2] = [&["Student", "ID"], &["LastName", "FirstName", "ID"]];
const LOGINS: [&[&str]; 6] = [
    &["Section"],
    &["SIS Login ID", "Section"],
    &["SIS User ID", "SIS Login ID", "Section"],
    &["SIS User ID", "SIS Login ID", "Integration ID", "Section"],
    &["SIS User ID", "SIS Login ID", "Root Account", "Section"],
    &["SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"],
];

pub fn is_export(table: &Table) -> bool {
    let has = |title| table.column(title).is_some();
    has("ID") && (points_row(table).is_some() || has("SIS Login ID") && has("Section"))
}

fn points_row(table: &Table) -> Option<usize> {
    let is_label = |cell: &String| squeeze(cell) == squeeze(POINTS_ROW);
    table.rows.iter().position(|row| row.iter().any(is_label))
}

pub fn read(table: &mut Table) -> Result<(Site, Vec<Student>)> {
    let mut orders = NAMES.iter().flat_map(|names| LOGINS.map(|logins| [*names, logins].concat()));
    let fits = |order: &Vec<&str>| {
        order.iter().enumerate().all(|(place, title)| table.column(title) == Some(place))
    };
    let Some(order) = orders.find(fits) else {
        let (file, order) = (table.file.display(), list_names([NAMES[0], LOGINS[2]].concat()));
        let message = format!("{file} is from Canvas, but its first columns are not {order}");
        return Err(Error::new(message).help(EXPORT_AGAIN));
    };
    table.respell(&order);
    // New assignments need this row.
    let points_row = points_row(table).unwrap_or_else(|| {
        table.rows.insert(0, vec![String::new(); table.titles.len()]);
        table.lines.insert(0, 0);
        0
    });
    table.rows[points_row][0] = POINTS_ROW.into();

    let mut assignments = Vec::new();
    for (column, title) in table.titles.iter().enumerate().skip(order.len()) {
        // Totals and locked notes say `(read only)`, in the teacher's language.
        if table.cell(points_row, Some(column)).starts_with('(') {
            continue;
        }
        let name = without_number(title).to_owned();
        match table.points(points_row, column) {
            Ok(maximum) => assignments.push(GradeColumn { column, name, maximum }),
            // Without a number in its title, it may be a column of notes.
            Err(_) if name == *title => {}
            Err(error) => return Err(error),
        }
    }
    // The row that says how grades are posted has no name and no id, and so gives no student.
    let mut students =
        plain::students(table, (0..table.rows.len()).filter(|&it| it != points_row))?;
    let (id, login) = (table.column("ID"), table.column("SIS Login ID"));
    for student in &mut students {
        let (id, login) = (table.cell(student.row, id), table.cell(student.row, login));
        if !is_number(id) {
            let message = format!("`ID` must be a whole number, not `{id}`");
            return Err(table.fault(student.row, &message).help(EXPORT_AGAIN));
        }
        // Its name may be translated, but its login is always a hash.
        student.is_test = rotations(&student.name).contains(&"teststudent".into())
            || login.len() == 40 && login.bytes().all(|byte| byte.is_ascii_hexdigit());
    }
    Ok((Site::Canvas { identity: order.len(), points_row, assignments, chosen: None }, students))
}

/// `Homework 1` for `Homework 1 (5012)`.
fn without_number(title: &str) -> &str {
    let cut = title.strip_suffix([')', '）']).and_then(|rest| rest.rsplit_once(['(', '（']));
    cut.filter(|(_, number)| is_number(number)).map_or(title, |(name, _)| name).trim()
}

/// Has the total go to the assignment with this title, with or without its number.
pub fn choose_assignment(roster: &mut Roster, title: &str) -> Result<()> {
    let Site::Canvas { assignments, chosen, .. } = &mut roster.site else {
        return Err(Error::new("--assignment needs a roster that is a Canvas gradebook")
            .help("leave it out; other gradebooks hold the total anyway"));
    };
    let in_full = |it: &GradeColumn| roster.titles[it.column].as_str();
    let is = |name: &str| name.to_lowercase() == title.trim().to_lowercase();
    let named = assignments.iter().enumerate().filter(|(_, it)| is(&it.name) || is(in_full(it)));
    match &named.collect::<Vec<_>>()[..] {
        [(place, _)] => *chosen = Some(*place),
        [] => {
            let names = assignments.iter().map(|it| it.name.as_str());
            let help = match assignments.is_empty() {
                true => "publish it in Canvas, and export the gradebook again".into(),
                false => suggest(title, names, "it has"),
            };
            return Err(Error::new(format!("the roster has no assignment `{title}`")).help(help));
        }
        several => {
            let titles = list_names(several.iter().map(|(_, it)| in_full(it)));
            return Err(Error::new(format!("the roster has several assignments `{title}`"))
                .help(format!("give one of {titles}")));
        }
    }
    Ok(())
}
