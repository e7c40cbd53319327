//! The ids and names in any table, known by the titles of its columns.

use super::names::squeeze;
use super::table::Table;
use crate::model::{Result, Student};

/// What a column holds. Of several ids, the one that comes first here is the student's own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Id,
    Number,
    Login,
    GitHub,
    Email,
    FullName,
    /// A whole name, or one part of it if another column has the other.
    Name,
    First,
    Last,
}

/// `title` is squeezed.
fn role(title: &str) -> Option<Role> {
    Some(match title.strip_prefix("student").unwrap_or(title) {
        "id" | "identifier" | "rosteridentifier" => Role::Id,
        "number" | "no" | "nr" if title.starts_with("student") => Role::Number,
        "idnumber" | "sid" | "uid" | "userid" | "sisuserid" | "orgdefinedid" => Role::Number,
        "matriculationnumber" | "rollnumber" | "rollno" => Role::Number,
        "login" | "loginid" | "sisloginid" | "user" | "username" | "netid" => Role::Login,
        "githubusername" | "githublogin" | "github" => Role::GitHub,
        "email" | "emailaddress" | "mail" => Role::Email,
        "fullname" | "author" => Role::FullName,
        "name" | "names" => Role::Name,
        "" if !title.is_empty() => Role::Name,
        "first" | "firstname" | "givenname" | "forename" => Role::First,
        "last" | "lastname" | "familyname" | "surname" => Role::Last,
        _ => return None,
    })
}

pub fn is_known(title: &str) -> bool {
    role(title).is_some()
}

/// A student for each of `rows` that has an id or a name.
pub fn students(table: &Table, rows: impl Iterator<Item = usize>) -> Result<Vec<Student>> {
    let roles = table.titles.iter().map(|title| role(&squeeze(title))).enumerate();
    let mut roles: Vec<_> = roles.filter_map(|(column, role)| Some((role?, column))).collect();
    roles.sort();
    let column = |role| roles.iter().find(|it| it.0 == role).map(|it| it.1);
    let parts = match [Role::FullName, Role::Name, Role::First, Role::Last].map(column) {
        [Some(whole), ..] | [_, Some(whole), Some(_), Some(_)] => [Some(whole), None],
        [_, name, None, last] => [name, last],
        [_, name, first, last] => [first, last.or(name)],
    };
    let id_columns: Vec<_> = roles.iter().filter(|it| it.0 <= Role::Email).map(|it| it.1).collect();
    let mut students = Vec::new();
    for row in rows {
        let ids: Vec<_> = id_columns.iter().map(|&it| table.cell(row, Some(it))).collect();
        let name = parts.map(|part| table.cell(row, part)).join(" ");
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let id = ids.iter().find(|id| !id.is_empty()).copied().unwrap_or_default();
        if id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok() {
            return Err(table
                .fault(row, &format!("a spreadsheet has rounded an id to `{id}`"))
                .help("download the roster again, or format that column as text"));
        }
        if !(id.is_empty() && name.is_empty()) {
            let others = ids.iter().filter(|&&other| !other.is_empty() && other != id);
            let other_ids = others.map(|&it| it.into()).collect();
            let (id, github_login) = (id.into(), table.cell(row, column(Role::GitHub)).into());
            students.push(Student { row, id, name, other_ids, github_login, ..Student::default() });
        }
    }
    Ok(students)
}
