//! Random classes in every layout. Each program prints its own number, so a report shows which one ran.

use std::collections::BTreeMap;
use std::path::Path;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng as Random;
use serde_json::Value;

use crate::grading::fixtures::{list, text, zip};
use crate::support::Lab;

const SEEDS: u64 = 4;
/// Each slug, and how else people spell it.
const PROBLEMS: [[&str; 3]; 7] = [
    ["sum", "Sum", "SUM"],
    ["add", "Add", "ADD"],
    ["add-up", "AddUp", "add_up"],
    ["ex1", "Ex1", "ex_1"],
    ["ex11", "EX11", "ex 11"],
    ["primality-test", "PrimalityTest", "primality_test"],
    ["knight", "Knight", "KNIGHT"],
];
const PEOPLE: [&str; 10] = [
    "ana",
    "Bob Ruiz",
    "o'neil",
    "dee-ann",
    "s123456",
    "José",
    "li_bo",
    "00417",
    "summer",
    "Ada Knight",
];
/// `@` stands for the problem's name.
const FILE_NAMES: [&str; 6] = ["@.sh", "@.sh", "@.SH", "@_final.sh", "@ (1).sh", "@-1.sh"];
const PATHS: [&str; 4] = ["@/main.sh", "@/src/work.sh", "week 1/@.sh", "src/@.sh"];
const STRAYS: [&str; 6] =
    ["notes.pdf", "README.md", "@.txt", "test_@.sh", "scratch.sh", "Screen Shot 1.png"];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Layout {
    Folders,
    Zips,
    OwnFolder,
    SectionsWithRoster,
    Flat,
    FlatSigned,
    MoodleFolders,
    MoodleFiles,
    Canvas,
    CanvasAnonymous,
    BrightspaceFolders,
    BrightspaceFiles,
    Blackboard,
    Gradescope,
}

struct File {
    /// From the lab's folder. A zip stands as a folder.
    path: String,
    /// None for a stray file.
    answer: Option<Answer>,
}

#[derive(Debug, PartialEq)]
struct Answer {
    author: String,
    problem: String,
}

struct Class {
    layout: Layout,
    files: Vec<File>,
    /// The only problem, if the teacher names it.
    chosen: Option<&'static str>,
    people: Vec<&'static str>,
}

impl Layout {
    fn has_folders(self) -> bool {
        use Layout::*;
        !matches!(
            self,
            OwnFolder
                | Flat
                | FlatSigned
                | MoodleFiles
                | Canvas
                | CanvasAnonymous
                | BrightspaceFiles
                | Blackboard
        )
    }

    fn author(self, person: &str, id: usize) -> String {
        if self == Self::CanvasAnonymous { format!("anon_aB{id}") } else { person.into() }
    }

    /// Where a person's file lies. `number` is unique in the class.
    fn path(self, person: &str, id: usize, number: usize, file: &str) -> String {
        let inside = match self {
            Self::Folders | Self::OwnFolder => format!("{person}/{file}"),
            Self::Zips => format!("{person}.zip/{file}"),
            Self::SectionsWithRoster => format!("section {}/{person}/{file}", id % 2),
            Self::Flat => format!("{person}.sh"),
            Self::FlatSigned => format!("{person}_{file}"),
            Self::MoodleFolders => format!("{person}_{id}_assignsubmission_file/{file}"),
            Self::MoodleFiles => format!("{person}_{id}_assignsubmission_file_{file}"),
            Self::Canvas => format!("{person}_{id}_{number}_{file}"),
            Self::CanvasAnonymous => format!("anon_aB{id}_{number}_{file}"),
            Self::BrightspaceFolders => format!("{id}-56 - {person} - Oct 5, 2025 926 PM/{file}"),
            Self::BrightspaceFiles => format!("{id}-56 - {person} - Oct 5, 2025 926 PM - {file}"),
            Self::Blackboard => format!("Week 1_{person}_attempt_2025-10-05-21-26-00_{file}"),
            Self::Gradescope => format!("submission_{id}/{file}"),
        };
        format!("class/{inside}")
    }
}

impl Class {
    fn random(layout: Layout, random: &mut Random) -> Self {
        let (mut people, mut problems) = (PEOPLE.to_vec(), PROBLEMS);
        people.shuffle(random);
        people.truncate(if layout == Layout::OwnFolder { 1 } else { 4 });
        problems.shuffle(random);
        let is_chosen = layout == Layout::Flat || random.random_bool(0.3);
        let chosen = is_chosen.then_some(problems[0][0]);
        let mut class = Self { layout, files: Vec::new(), chosen, people: people.clone() };
        for (id, person) in (100..).zip(people) {
            let solved = if is_chosen { 1 } else { random.random_range(1..=3) };
            for spellings in &problems[..solved] {
                let is_nested = layout.has_folders() && random.random_bool(0.4);
                let pattern = if is_nested { &PATHS[..] } else { &FILE_NAMES };
                let name =
                    pattern.choose(random).unwrap().replace('@', spellings.choose(random).unwrap());
                let answer =
                    Answer { author: layout.author(person, id), problem: spellings[0].into() };
                class.add(person, id, &name, Some(answer));
            }
            // With `--problem`, any program in a flat folder is an author's.
            let is_flat = matches!(layout, Layout::Flat | Layout::FlatSigned) && is_chosen;
            if !is_flat && random.random_bool(0.6) {
                class.add(
                    person,
                    id,
                    &STRAYS.choose(random).unwrap().replace('@', problems[0][0]),
                    None,
                );
            }
        }
        class.files.push(File { path: "class/instructions.pdf".into(), answer: None });
        class.files.retain(|file| file.path.starts_with(&class_folder(layout, &class.people)));
        class
    }

    fn add(&mut self, person: &str, id: usize, name: &str, answer: Option<Answer>) {
        let path = self.layout.path(person, id, 900 + self.files.len(), name);
        self.files.push(File { path, answer });
    }

    fn write(&self, lab: &Lab) {
        let mut zips: BTreeMap<&str, Vec<(&str, String)>> = BTreeMap::new();
        for (number, file) in self.files.iter().enumerate() {
            let reads = if file.answer.is_some() { "read line\n" } else { "" };
            let source = format!("{reads}echo {number}\n");
            match file.path.split_once(".zip/") {
                Some((zip, inside)) => zips.entry(zip).or_default().push((inside, source)),
                None => _ = lab.write(&file.path, source),
            }
        }
        zips.iter().for_each(|(name, files)| _ = lab.write(&format!("{name}.zip"), zip(files)));
        lab.write("class/.DS_Store", "");
        lab.write("roster.csv", format!("name\n{}\n", self.people.join("\n")));
        if self.layout == Layout::Gradescope {
            let entry =
                |(id, name)| format!("submission_{id}:\n  :submitters:\n  - :name: \"{name}\"\n");
            let entries: String = (100..).zip(&self.people).map(entry).collect();
            lab.write("class/submission_metadata.yml", entries);
        }
    }

    fn judge(&self, lab: &Lab, command: &str, path: &str) -> Value {
        let mut command = lab.command(&format!("{command} --format json"));
        command.arg(path).args(self.chosen.map(|slug| format!("--problem={slug}")));
        crate::support::Ran::from(command.output().unwrap()).json()
    }
}

fn class_folder(layout: Layout, people: &[&str]) -> String {
    if layout == Layout::OwnFolder { format!("class/{}", people[0]) } else { "class".into() }
}

/// The number of the file that a report is of.
fn printed(run: &Value) -> usize {
    let output = run["cases"][0]["detail"]["diff"]["actual"]["lines"][0].as_str();
    output.and_then(|output| output.trim().parse().ok()).unwrap_or_else(|| panic!("{run:#}"))
}

/// Gives how many answers were graded, and how many there are.
fn check(layout: Layout, seed: u64) -> (usize, usize) {
    let mut random = Random::seed_from_u64(seed * 100 + layout as u64);
    let (lab, class) = (Lab::new(), Class::random(layout, &mut random));
    for [slug, ..] in PROBLEMS {
        lab.problem(slug, "[[test]]\ninput = 'a'\noutput = 'no number'");
    }
    class.write(&lab);
    let command = match layout {
        Layout::SectionsWithRoster => "grade --roster roster.csv",
        // Only a roster can tell her own folder from Ada's work on `knight`.
        Layout::OwnFolder if class.people == ["Ada Knight"] => "grade --roster roster.csv",
        _ => "grade",
    };
    let report = class.judge(&lab, command, &class_folder(layout, &class.people));
    let paths: Vec<_> = class.files.iter().map(|file| &file.path).collect();
    let story = format!(
        "{layout:?}, seed {seed}, {:?}: {paths:#?}\n{:#}",
        class.chosen, report["unplaced"]
    );

    let mut graded = BTreeMap::new();
    for submission in list(&report["submissions"]) {
        let [author, problem] = ["author", "problem"].map(|key| text(&submission[key]).into());
        let file = &class.files[printed(submission)];
        assert_eq!(Some(Answer { author, problem }), file.answer, "{}\n{story}", file.path);
        assert!(graded.insert(&file.path, submission).is_none(), "{story}");
    }
    for file in class.files.iter().filter(|file| !graded.contains_key(&file.path)) {
        let covers = |left: &&Value| Path::new(&file.path).starts_with(text(&left["path"]));
        let left = list(&report["unplaced"]).iter().find(covers);
        let left = left.unwrap_or_else(|| panic!("{} is not mentioned\n{story}", file.path));
        assert!(
            file.answer.is_none() || left["missed"] == true,
            "{} is dropped\n{story}",
            file.path
        );
    }

    // A flat name has its author's too, and `run` knows of no authors.
    let is_plain = |path: &str| !path.contains(".zip/") && !path.contains("Ada Knight");
    let runnable: Vec<_> = graded.iter().filter(|(path, _)| is_plain(path)).collect();
    for (path, submission) in runnable.sample(&mut random, 2) {
        let run = class.judge(&lab, "run", text(&submission["candidate"]));
        assert_eq!(run["problem"], submission["problem"], "{path}\n{story}");
        assert_eq!(printed(&run), printed(submission), "{path}\n{story}");
    }
    (graded.len(), class.files.iter().filter(|file| file.answer.is_some()).count())
}

#[test]
fn each_program_reaches_its_author_and_problem_or_is_listed_as_unsure() {
    use Layout::*;
    for layout in [
        Folders,
        Zips,
        OwnFolder,
        SectionsWithRoster,
        Flat,
        FlatSigned,
        MoodleFolders,
        MoodleFiles,
        Canvas,
        CanvasAnonymous,
        BrightspaceFolders,
        BrightspaceFiles,
        Blackboard,
        Gradescope,
    ] {
        let (graded, all): (Vec<_>, Vec<_>) = (0..SEEDS).map(|seed| check(layout, seed)).unzip();
        let [graded, all] = [graded, all].map(|counts| counts.iter().sum::<usize>());
        // To be unsure of everything would be safe, but of no use.
        assert!(4 * graded >= 3 * all, "{layout:?}: only {graded} of {all} are graded");
    }
}
