//! Says why a grade needs a person, and what to do about it.

use std::collections::BTreeMap;

use crate::model::{Doubt, DoubtKind, GradeReport, Gradebook, Row};
use crate::text::{plural, shell_quote};

/// Of a large set's problems, in a message.
const MOST_FLAGS: usize = 12;

/// All the grades that one kind of doubt withholds. Its texts are not yet safe to print.
pub struct Concern {
    pub advice: String,
    pub entries: Vec<Entry>,
}

/// Students who lack the same grades for the same cause.
pub struct Entry {
    pub names: Vec<String>,
    /// The problems, and the file or the case.
    pub detail: String,
}

/// Why the grade is not known, and what settles it.
pub fn advice(doubt: &Doubt) -> &'static str {
    match doubt {
        Doubt::NotJudged => "The submission could not be judged. Mend the cause, and grade again.",
        Doubt::OutOfTime => {
            "Time ran out before every case was run. Grade again with a later --deadline."
        }
        Doubt::Disputed(_) => {
            "The program and the reference both fail a case. Correct the problem, and grade again."
        }
        Doubt::Rivals => {
            "Several submissions have different points. \
             Choose with --keep best, --keep latest or --keep lowest."
        }
        Doubt::UnknownOrder => {
            "Several submissions have different points, and the files do not tell which is the latest. \
             Remove the earlier ones, or give --keep best."
        }
        Doubt::Ungraded(_) => {
            "A file that was not graded may be the answer. \
             Unpack, rename or remove it and grade again, or enter the grade yourself."
        }
        Doubt::Unused(_) => {
            "The program crashes on every case, and may need a file that it does not import by name. \
             Put both in a folder named after the problem, and grade again."
        }
        Doubt::NotDownloaded => {
            "The course site has work that is not among these files. Download the submissions again."
        }
        Doubt::Reopened => {
            "The course site has reopened the submission. Grade again once the new attempt is in."
        }
        Doubt::Contested(_) => {
            "The work of several authors fits one student. Put it in one folder, or correct the roster."
        }
        Doubt::Stray(_) => {
            "Some work is nobody's for sure, so these students get no 0. \
             Rename or remove it, or correct the roster."
        }
        Doubt::Team(_) => {
            "Some work has a student's id under another name, as a team's has, so nobody gets a 0. \
             Canvas passes a team's grade on to its members. Give 0 yourself to those who are left."
        }
        Doubt::Elsewhere => {
            "Only a part of the class has files here, so the others' grades are left as they are. \
             If they really handed in nothing, give them 0 yourself."
        }
        Doubt::OtherShard => "The rest of the work may be in another shard. Run `judge merge`.",
        Doubt::Assignment => "The assignment is not known. Name its problems with -p.",
    }
}

/// The advice, after the file or the case that it is about.
pub fn in_full(doubt: &Doubt) -> String {
    about(doubt).map_or(String::new(), |about| format!("{about}: ")) + advice(doubt)
}

fn about(doubt: &Doubt) -> Option<String> {
    match doubt {
        Doubt::Disputed(name)
        | Doubt::Ungraded(name)
        | Doubt::Unused(name)
        | Doubt::Contested(name)
        | Doubt::Stray(name) => Some(name.clone()),
        Doubt::Team(team) => Some(format!("a team such as {team}")),
        _ => None,
    }
}

/// `unknown_assignment` tells of the doubts that are left out here.
pub fn concerns(book: &Gradebook) -> Vec<Concern> {
    let mut kinds = BTreeMap::<DoubtKind, (&str, BTreeMap<String, Vec<String>>)>::new();
    for row in &book.rows {
        for (doubt, slugs) in by_doubt(book, row) {
            let (_, names) = kinds.entry(doubt.into()).or_insert((advice(doubt), BTreeMap::new()));
            let about = about(doubt).map_or(String::new(), |about| format!(" ({about})"));
            names.entry(slugs.join(", ") + &about).or_default().push(row.name.clone());
        }
    }
    kinds.retain(|kind, _| ![DoubtKind::Assignment, DoubtKind::OtherShard].contains(kind));
    let concern = |(kind, (advice, names)): (DoubtKind, (&str, BTreeMap<_, _>))| {
        let mut entries: Vec<_> =
            names.into_iter().map(|(detail, names)| Entry { names, detail }).collect();
        entries.sort_by(|a, b| a.names.cmp(&b.names));
        // That would be most of the roster, and none of it is news.
        if kind == DoubtKind::Elsewhere {
            entries.clear();
        }
        Concern { advice: advice.into(), entries }
    };
    kinds.into_iter().map(concern).collect()
}

/// Each doubt of a row, with the problems that it is about.
fn by_doubt<'a>(book: &Gradebook<'a>, row: &'a Row) -> Vec<(&'a Doubt, Vec<&'a str>)> {
    let mut doubts: Vec<(&Doubt, Vec<&str>)> = Vec::new();
    for (problem, standing) in book.problems.iter().zip(&row.standings) {
        let Some(doubt) = standing.doubt() else { continue };
        match doubts.iter_mut().find(|(known, _)| *known == doubt) {
            Some((_, slugs)) => slugs.push(&problem.slug),
            None => doubts.push((doubt, vec![&problem.slug])),
        }
    }
    doubts
}

impl Entry {
    /// A name may hold a comma.
    pub fn line(&self) -> String {
        format!("{}: {}", self.names.join("; "), self.detail)
    }
}

/// The flags to add, if no total is given for want of them.
pub fn unknown_assignment(report: &GradeReport, book: &Gradebook) -> Option<String> {
    if book.has_total || report.shard.is_some() || book.problems.is_empty() {
        return None;
    }
    let (usual, mut others): (Vec<_>, Vec<_>) =
        book.slugs().into_iter().partition(|slug| book.assigned.contains(slug));
    others.extend(report.unanswered.iter().map(String::as_str));
    let usual = match usual[..] {
        [] => "No problem was handed in by most authors.".into(),
        _ => format!("Most authors handed in {}.", flags(&usual)),
    };
    Some(format!(
        "add -p for each problem that was set. {usual} The set also has {}.",
        flags(&others)
    ))
}

fn flags(slugs: &[&str]) -> String {
    let shown = slugs.iter().take(MOST_FLAGS).map(|slug| format!("-p {}", shell_quote(slug)));
    let flags = format!("`{}`", shown.collect::<Vec<_>>().join(" "));
    match slugs.len().saturating_sub(MOST_FLAGS) {
        0 => flags,
        rest => format!("{flags} and {}", plural(rest, "more problem")),
    }
}
