//! Seeded classes: adding or removing a classmate's files may withhold a grade, but never changes one.

use std::collections::BTreeMap;
use std::fs;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fixtures::{NO_SIGNS, tar, zip};
use crate::support::{Lab, SUM_CASES, SUM_SH};

const NAMES: [&str; 6] = ["ana", "bob", "cho", "dee", "eve", "flo"];
const PROBLEMS: [&str; 3] = ["sum", "dbl", "old"];
/// Each has a class of its own.
const FLAGS: [&str; 6] =
    ["", "", "--keep best", "-p sum", "-p sum -p dbl", "-p sum -p dbl --keep best"];
const CHANGES: usize = 4;

#[derive(Clone, Copy, Debug)]
enum Layout {
    Folders,
    Flat,
    Canvas,
    Moodle,
}

/// A file's name and its content.
type File = (String, Vec<u8>);
/// By the student's name and the column's title.
type Cells = BTreeMap<(String, String), String>;

fn draw_files(random: &mut ChaCha8Rng) -> Vec<File> {
    let mut files = BTreeMap::new();
    for slug in PROBLEMS {
        if random.random_bool(0.7) {
            files.insert(
                format!("{slug}.sh"),
                Vec::from(*[SUM_SH, NO_SIGNS].choose(random).unwrap()),
            );
        }
    }
    let odd: [(&str, Vec<u8>); 9] = [
        ("sum.rar", "Rar!".into()),
        ("dbl.sh.txt", SUM_SH.into()),
        ("homework.sh", SUM_SH.into()),
        ("main.sh", NO_SIGNS.into()),
        ("sum_final.sh", SUM_SH.into()),
        ("README.md", "notes".into()),
        ("dbl.ipynb", "{}".into()),
        ("work.tar", tar(&[("dbl.sh", SUM_SH)])),
        ("all.zip", zip(&[("ana/sum.sh", NO_SIGNS), ("bob/sum.sh", SUM_SH)])),
    ];
    if random.random_bool(0.4) {
        let (name, content) = odd.choose(random).unwrap().clone();
        files.insert(name.into(), content);
    }
    Vec::from_iter(files)
}

impl Layout {
    fn path(self, student: usize, number: usize, file: &str) -> String {
        let (name, id) = (NAMES[student], student + 11);
        match self {
            Self::Folders => format!("{name}/{file}"),
            Self::Flat => format!("{name}_{file}"),
            Self::Canvas => format!("{name}_{id}_{id}{number}_{file}"),
            Self::Moodle => format!("{name}_{id}_assignsubmission_file/{file}"),
        }
    }

    /// The roster, the flags that go with it, and the title of the column of names.
    fn roster(self) -> (String, &'static str, &'static str) {
        let rows = |row: fn(&str, usize) -> String| {
            NAMES.iter().zip(11..).map(|(name, id)| row(name, id)).collect::<String>()
        };
        match self {
            Self::Folders | Self::Flat => {
                ("name\n".to_owned() + &rows(|name, _| format!("{name}\n")), "", "name")
            }
            Self::Canvas => {
                let top = "Student,ID,Section,HW (1)\nPoints Possible,,,20\n".to_owned();
                (top + &rows(|name, id| format!("{name},{id},A,\n")), "--assignment HW", "Student")
            }
            Self::Moodle => {
                let top =
                    "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\n".to_owned();
                (
                    top + &rows(|name, id| format!("Participant {id},{name},,20,-\n")),
                    "",
                    "Full name",
                )
            }
        }
    }
}

/// The grades that are written.
fn written(lab: &Lab, layout: Layout, class: &[Vec<File>], flags: &str) -> Cells {
    let _ = (fs::remove_dir_all(lab.path("class")), fs::remove_file(lab.path("out.csv")));
    fs::create_dir(lab.path("class")).unwrap();
    for (student, files) in class.iter().enumerate() {
        for (number, (name, content)) in files.iter().enumerate() {
            lab.write(&format!("class/{}", layout.path(student, number, name)), content);
        }
    }
    let (roster, own_flags, names) = layout.roster();
    lab.write("list.csv", roster);
    lab.judge(&format!(
        "grade class {flags} {own_flags} --roster list.csv --format gradebook=out.csv"
    ));
    let mut cells = Cells::new();
    let Ok(reader) = csv::Reader::from_path(lab.path("out.csv")) else { return cells };
    for row in reader.into_deserialize::<BTreeMap<String, String>>() {
        let row = row.unwrap();
        for title in PROBLEMS.into_iter().chain(["total", "HW (1)", "Grade"]) {
            if let Some(cell) = row.get(title).filter(|cell| !cell.is_empty()) {
                cells.insert((row[names].clone(), title.into()), cell.clone());
            }
        }
    }
    cells
}

fn check(layout: Layout) {
    let lab = Lab::new();
    PROBLEMS.iter().for_each(|slug| lab.problem(slug, SUM_CASES));
    let mut compared = 0;
    for (seed, flags) in (0..).zip(FLAGS) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed * 10 + layout as u64);
        let class: Vec<_> = NAMES.iter().map(|_| draw_files(random)).collect();
        let mut first = written(&lab, layout, &class, flags);
        // After the random changes, each student is graded alone.
        for change in 0..CHANGES + NAMES.len() {
            let (stays, is_alone) = (change % NAMES.len(), change >= CHANGES);
            let mut changed = class.clone();
            for student in (0..NAMES.len()).filter(|&student| student != stays) {
                match random.random_range(0..4) {
                    choice if choice == 0 || is_alone => changed[student].clear(),
                    1 => changed[student] = draw_files(random),
                    _ => {}
                }
            }
            for (place, grade) in written(&lab, layout, &changed, flags) {
                let student = NAMES.iter().position(|name| *name == place.0);
                if student.is_some_and(|student| changed[student] == class[student]) {
                    compared += usize::from(first.contains_key(&place));
                    let earlier = first.entry(place.clone()).or_insert(grade.clone());
                    assert_eq!(
                        *earlier, grade,
                        "{layout:?}, seed {seed}, change {change}: {place:?}"
                    );
                }
            }
        }
    }
    assert!(compared > 30, "only {compared} grades were written twice");
}

#[test]
fn in_folders() {
    check(Layout::Folders);
}

#[test]
fn in_a_flat_folder() {
    check(Layout::Flat);
}

#[test]
fn on_canvas() {
    check(Layout::Canvas);
}

#[test]
fn on_moodle() {
    check(Layout::Moodle);
}
