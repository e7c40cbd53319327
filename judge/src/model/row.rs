//! One line of a gradebook: a student or an author, with their work.

use std::collections::HashMap;

use super::{Doubt, Enrolled, GradeReport, Portfolio, Standing};

#[derive(Default)]
pub struct Row<'a> {
    /// No other row has it.
    pub name: String,
    pub id: &'a str,
    pub student: Option<&'a Enrolled>,
    pub author: Option<&'a str>,
    pub work: Portfolio<'a>,
    /// One for each of the gradebook's problems.
    pub standings: Vec<Standing>,
}

impl GradeReport {
    /// They have no standings yet.
    pub(super) fn rows(&self) -> Vec<Row<'_>> {
        let (mut authors, mut rows) = (self.by_author(), Vec::new());
        for student in &self.students {
            let author = student.author.as_deref();
            let work = author.and_then(|author| authors.get(author)).cloned().unwrap_or_default();
            let name = author.filter(|_| !student.in_team).unwrap_or(&student.name).into();
            let (id, student) = (&student.id, Some(student));
            rows.push(Row { name, id, student, author, work, ..Row::default() });
        }
        for author in rows.iter().filter_map(|row| row.author) {
            authors.remove(author);
        }
        for (author, work) in authors {
            let (name, id) = (author.into(), work.ids().next().unwrap_or_default());
            rows.push(Row { name, id, author: Some(author), work, ..Row::default() });
        }
        // A saved report may know only these of its roster.
        if self.students.is_empty() {
            rows.extend(
                self.absent.iter().map(|name| Row { name: name.clone(), ..Row::default() }),
            );
        }
        tell_apart(&mut rows);
        rows
    }
}

impl Row<'_> {
    pub fn doubts(&self) -> impl Iterator<Item = &Doubt> {
        self.standings.iter().filter_map(Standing::doubt)
    }

    pub fn needs_person(&self) -> bool {
        self.doubts().any(|doubt| !doubt.is_about_scope())
    }

    pub fn is_draft(&self) -> bool {
        self.author.is_some() && self.student.is_some_and(|student| student.draft)
    }

    /// Whether the student is known to have handed in nothing at all.
    pub fn is_absent(&self) -> bool {
        self.author.is_none()
            && self.student.is_none_or(|student| student.doubt.is_none())
            && !self.needs_person()
    }
}

/// Adds the id to the name of a student who has a namesake, even one with no work here.
fn tell_apart(rows: &mut [Row]) {
    let (mut of_rows, mut of_students) = (HashMap::<String, usize>::new(), HashMap::new());
    for row in rows.iter() {
        *of_rows.entry(row.name.clone()).or_default() += 1;
        *of_students.entry(row.student.map(|student| &student.name)).or_insert(0) += 1;
    }
    for row in rows.iter_mut() {
        let Some(student) = row.student else { continue };
        let has_namesake = of_students[&Some(&student.name)] > 1;
        let is_shared = match row.author == Some(&row.name) {
            // A course site's name for an author is their own, and a login is nobody else's.
            true => has_namesake && row.work.ids().any(|id| id == row.id),
            false => has_namesake || of_rows[&row.name] > 1,
        };
        let mark = match row.id {
            "" => format!(" (row {})", student.row + 1),
            id => format!(" ({id})"),
        };
        if row.name.is_empty() {
            row.name = row.id.into();
        } else if is_shared && !row.name.ends_with(&mark) {
            row.name += &mark;
        }
    }
}
