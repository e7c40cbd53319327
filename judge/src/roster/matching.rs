//! Finds each author among the students, by id and then by name. A doubt is listed, never settled.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::names::{rotations, spelling, squeeze};
use crate::model::{GradeReport, Roster, Site, Student, Unmatched, Work};
use crate::text::{is_number, list_names, plural};

/// Places in `Roster::students`.
type Students = BTreeSet<usize>;

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Id(String),
    OtherId(String),
    /// Without the leading zeros, which a spreadsheet drops.
    Number(String),
    Spelling(String),
    Squeezed(String),
}

/// Finds students by their ids and names.
pub struct Index(HashMap<Key, Students>);

struct Claim {
    author: String,
    students: Students,
    by_id: bool,
    doubt: Option<Doubt>,
}

#[derive(Clone, Copy)]
enum Doubt {
    NoStudent,
    SeveralStudents,
    SeveralAuthors,
    OtherId,
}

/// Fills in each student's `work`; and the report's `absent`, `unmatched` and `late`.
pub fn match_authors(roster: &mut Roster, report: &mut GradeReport) {
    let claims = claims(roster, report);
    report.unmatched.clear();
    for Claim { author, students, doubt, .. } in claims {
        for &place in &students {
            let work = &mut roster.students[place].work;
            match doubt {
                None => *work = Work::Of(author.clone()),
                Some(_) if *work == Work::Nothing => *work = Work::InDoubt,
                Some(_) => {}
            }
        }
        if let Some(doubt) = doubt {
            let students: Vec<_> =
                students.iter().map(|&it| roster.students[it].in_full()).collect();
            report.unmatched.push(Unmatched { author, reason: doubt.reason(&students), students });
        }
    }
    // With the wrong roster, or with work that may be anyone's, a zero would do harm.
    let is_foreign = !roster.students.iter().any(|it| matches!(it.work, Work::Of(_)));
    if is_foreign || report.ownerless().next().is_some() {
        let idle = roster.students.iter_mut().filter(|it| it.work == Work::Nothing);
        idle.for_each(|it| it.work = Work::InDoubt);
    }
    report.absent = absent(&roster.students);

    let late = roster.students.iter().filter_map(|student| match &student.work {
        Work::Of(author) if student.has_submitted || student.is_late => Some((author, student)),
        _ => None,
    });
    let late: HashMap<_, _> = late.collect();
    for submission in report.submissions.iter_mut().chain(&mut report.set_aside) {
        // Work under another id is from another assignment, of which the status says nothing.
        let is_meant = |it: &&&Student| submission.id.as_ref().is_none_or(|id| *id == it.id);
        let told = late.get(&submission.author).filter(is_meant).map(|it| it.is_late);
        submission.late = told.or(submission.late);
    }
}

fn claims(roster: &Roster, report: &GradeReport) -> Vec<Claim> {
    let graded = report.submissions.iter().chain(&report.set_aside).map(|it| (&it.author, &it.id));
    let others = report.unplaced.iter().filter_map(|it| Some((it.author.as_ref()?, &it.id)));
    let mut authors: BTreeMap<_, BTreeSet<&String>> = BTreeMap::new();
    graded.chain(others).for_each(|(author, id)| authors.entry(author).or_default().extend(id));

    let index = Index::new(&roster.students);
    // A table's ids may be of another kind than those in the files' names, and equal by chance.
    let trusts_ids = !matches!(roster.site, Site::None);
    // A Canvas user has one id for good. A Moodle participant has one for each assignment.
    let ids_are_final = matches!(roster.site, Site::Canvas { .. })
        && authors.values().flatten().any(|id| !index.with_id(id).is_empty());
    let claim = |(author, ids): (&String, BTreeSet<&String>)| {
        let name = ids.iter().find_map(|id| author.strip_suffix(&format!(" ({id})")));
        let named = index.with_name(name.unwrap_or(author));
        let mut students: Students = ids.iter().flat_map(|id| index.with_id(id)).collect();
        if students.is_empty() {
            students = index.with_id(author);
        }
        let by_id = !students.is_empty();
        if !by_id || !trusts_ids && students.is_disjoint(&named) {
            students.extend(named);
        }
        let doubt = match students.len() {
            0 => Some(Doubt::NoStudent),
            1 if !by_id && ids_are_final && ids.iter().any(|id| is_number(id)) => {
                Some(Doubt::OtherId)
            }
            1 => None,
            _ => Some(Doubt::SeveralStudents),
        };
        Claim { author: author.clone(), students, by_id: by_id && trusts_ids, doubt }
    };
    let mut claims: Vec<_> = authors.into_iter().map(claim).collect();

    let mut rivals: HashMap<usize, Vec<&mut Claim>> = HashMap::new();
    for claim in claims.iter_mut().filter(|it| it.doubt.is_none()) {
        rivals.entry(claim.students.first().copied().unwrap_or_default()).or_default().push(claim);
    }
    for rivals in rivals.into_values().filter(|rivals| rivals.len() > 1) {
        let has_winner = rivals.iter().filter(|it| it.by_id).count() == 1;
        for claim in rivals.into_iter().filter(|it| !(has_winner && it.by_id)) {
            claim.doubt = Some(Doubt::SeveralAuthors);
        }
    }
    claims
}

fn absent(students: &[Student]) -> Vec<String> {
    let mut namesakes: HashMap<&str, usize> = HashMap::new();
    students.iter().for_each(|it| *namesakes.entry(&it.name).or_default() += 1);
    let absent = students.iter().filter(|it| it.work == Work::Nothing && !it.is_test);
    let is_plain = |name: &str| !name.is_empty() && namesakes.get(name) == Some(&1);
    absent.map(|it| if is_plain(&it.name) { it.name.clone() } else { it.in_full() }).collect()
}

impl Doubt {
    fn reason(self, students: &[String]) -> String {
        let names = list_names(students);
        match self {
            Self::NoStudent => "no student has this id or name".into(),
            Self::SeveralStudents => {
                format!("it fits {}: {names}", plural(students.len(), "student"))
            }
            Self::SeveralAuthors => format!("another author's work fits {names} too"),
            Self::OtherId => format!("it has the name of {names}, but another id"),
        }
    }
}

impl Index {
    pub fn new(students: &[Student]) -> Self {
        let mut index: HashMap<_, Students> = HashMap::new();
        for (place, Student { id, name, other_ids, .. }) in students.iter().enumerate() {
            let mut keys = vec![Key::Id(fold_id(id)), Key::Spelling(spelling(name))];
            keys.extend(rotations(name).into_iter().map(Key::Squeezed));
            for id in other_ids.iter().chain([id]).map(|id| fold_id(id)) {
                keys.extend(id.split_once('@').map(|(login, _)| Key::OtherId(login.into())));
                keys.extend(number(&id));
                keys.push(Key::OtherId(id));
            }
            keys.into_iter().for_each(|key| _ = index.entry(key).or_default().insert(place));
        }
        for kind in [Key::Id, Key::OtherId, Key::Spelling, Key::Squeezed] {
            index.remove(&kind(String::new()));
        }
        Self(index)
    }

    pub fn knows(&self, name: &str) -> bool {
        let has_students = !self.0.is_empty();
        has_students && (!self.with_id(name).is_empty() || !self.with_name(name).is_empty())
    }

    fn with_id(&self, id: &str) -> Students {
        let id = fold_id(id);
        self.first_of(
            [Key::Id(id.clone()), Key::OtherId(id.clone())].into_iter().chain(number(&id)),
        )
    }

    fn with_name(&self, name: &str) -> Students {
        self.first_of([Key::Spelling(spelling(name)), Key::Squeezed(squeeze(name))])
    }

    /// A looser key is tried only where the stricter ones find nobody.
    fn first_of(&self, keys: impl IntoIterator<Item = Key>) -> Students {
        keys.into_iter().find_map(|key| self.0.get(&key)).cloned().unwrap_or_default()
    }
}

/// Brightspace puts a `#` before an id, and people an apostrophe, to keep it text.
fn fold_id(id: &str) -> String {
    id.trim_start_matches(['#', '\'']).to_lowercase()
}

fn number(id: &str) -> Option<Key> {
    is_number(id).then(|| Key::Number(id.trim_start_matches('0').into()))
}
