//! A folder of inputs and their answers, under the names that tools and sites give them.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::foreign::ForeignProblem;
use super::tree::Tree;
use crate::model::{CaseKind, Data, Error, Result};
use crate::text::{extension, file_name, file_stem};

/// Folders that are named for what they hold, and not for their problem.
const GENERAL_NAMES: [&str; 8] =
    ["test", "tests", "testcases", "sample", "samples", "cases", "examples", "testdata"];
const INPUT_WORDS: [&str; 7] = ["in", "input", "inputs", "inp", "stdin", "dat", "i"];
/// Where several exist, the earlier is the answer: editors save their last run as `.out`.
const ANSWER_WORDS: [&str; 16] = [
    "ans", "answer", "answers", "expected", "exp", "correct", "sol", "ok", "a", "out", "output",
    "outputs", "stdout", "res", "result", "o",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Input,
    /// With its word's place in `ANSWER_WORDS`.
    Answer(usize),
}

/// An input, and its answer if it has one.
type Pair = (PathBuf, Option<PathBuf>);

pub fn is_general_name(name: &str) -> bool {
    GENERAL_NAMES.contains(&name.to_lowercase().as_str())
}

/// The last part of `place` that says more than what it holds.
fn problem_name(place: &Path) -> String {
    let is_telling = |name: &String| {
        let name = name.to_lowercase().replace(['-', '_', ' '], "");
        !name.is_empty() && name != "data" && !is_general_name(&name)
    };
    place.ancestors().map(file_name).find(is_telling).unwrap_or_else(|| file_name(place))
}

/// `None` if neither the folder nor a `test/` in it has an input. `place` gives the problem its name.
pub fn read(tree: &Tree, place: &Path) -> Result<Option<ForeignProblem>> {
    let mut files = files_of(tree, Path::new(""))?;
    for folder in tree.entries("")?.iter().filter(|it| is_general_name(&file_name(it))) {
        files.extend(files_of(tree, folder)?);
    }
    let (mut answered, unanswered): (Vec<_>, Vec<_>) =
        pair(&files).into_iter().partition(|it| it.1.is_some());
    let stray = answers_without_input(&files, &answered);
    // Beside `.in` files, an `input.txt` is someone's scratch file.
    let is_usual = |(input, answer): &Pair| answer.as_ref().is_some_and(|it| is_plain(input, it));
    let has_usual = answered.iter().any(is_usual);
    let unusual = answered.extract_if(.., |it| has_usual && !is_usual(it));
    let unusual: Vec<_> = unusual.map(|(input, _)| tree.shown(input)).collect();
    let unanswered: Vec<_> = unanswered.iter().map(|(input, _)| tree.shown(input)).collect();
    if answered.is_empty() {
        let Some(input) = unanswered.first() else { return Ok(None) };
        let help = match extension(input).as_str() {
            "in" => format!("add {}, or remove the input", file_name(&input.with_extension("out"))),
            _ => "add it under a name that fits, as `output1.txt` fits `input1.txt`".into(),
        };
        return Err(Error::new(format!("{} has no expected output", input.display())).help(help));
    }
    let mut foreign = ForeignProblem::new("in-out", &problem_name(place));
    for (input, output) in answered.iter().filter_map(|(input, it)| Some((input, it.as_ref()?))) {
        let data = |file: &PathBuf| tree.file(file).map(Data::TextFile);
        foreign.add_case(&case_name(input), CaseKind::Test, data(input)?, data(output)?);
        // The solver's own code may lie beside the cases, so only they are secret.
        let topmost = |file: &PathBuf| tree.top().join(file.iter().next().unwrap_or_default());
        foreign.problem.secrets.extend([input, output].map(topmost));
    }
    if is_general_name(&file_name(place)) {
        foreign.problem.secrets = vec![tree.top().into()];
    }
    let run_one = "; `judge run --input FILE` runs one";
    foreign.leave_out_cases("for want of an expected output", &unanswered, run_one);
    foreign.leave_out_cases("as only .in files count where there are some", &unusual, run_one);
    let stray = stray.iter().map(|answer| tree.shown(answer));
    foreign.leave_out_cases("for want of an input", &Vec::from_iter(stray), "");
    Ok(Some(foreign))
}

/// An `a.out` or an `output.txt` is no lost case, so only `.ans` files and numbered ones count.
fn answers_without_input<'a>(files: &'a [PathBuf], pairs: &[Pair]) -> Vec<&'a PathBuf> {
    let answers = pairs.iter().filter_map(|(_, answer)| case_of(answer.as_ref()?));
    let paired: HashSet<_> = answers.map(|(case, _)| case).collect();
    let is_lone = |(case, side)| side != Side::Input && !paired.contains(&case);
    let is_case =
        |file: &Path| extension(file) == "ans" || file_name(file).contains(char::is_numeric);
    files.iter().filter(|file| is_case(file) && case_of(file).is_some_and(is_lone)).collect()
}

/// Whether pairs lie in `folder` itself.
pub fn has_pairs(folder: &Path) -> bool {
    let files = Tree::new(folder, folder).and_then(|tree| files_of(&tree, Path::new("")));
    files.is_ok_and(|files| pair(&files).iter().any(|it| it.1.is_some()))
}

/// The folders in `home` that hold pairs, and are `wanted` or named as `test` is; `home` itself if
/// its `in/` and `out/` do.
pub fn folders_with_pairs(home: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let Ok(tree) = Tree::new(home, home) else { return Vec::new() };
    let mut folders = tree.entries("").unwrap_or_default();
    folders.retain(|folder| is_general_name(&file_name(folder)) || wanted(&file_name(folder)));
    folders.retain(|folder| tree.is_folder(folder) && has_pairs(&home.join(folder)));
    let mut split = files_of(&tree, Path::new("")).unwrap_or_default();
    split.retain(|file| file.iter().count() > 1);
    folders.extend(pair(&split).iter().any(|it| it.1.is_some()).then(PathBuf::new));
    folders.iter().map(|folder| home.join(folder).components().collect()).collect()
}

pub(super) fn case_name(input: &Path) -> String {
    let is_ending = side(&extension(input)).is_some() || extension(input) == "txt";
    if is_ending { file_stem(input) } else { file_name(input) }
}

/// Whether its name or its folder's marks it as an input or as an answer.
pub(super) fn names_a_side(file: &Path) -> bool {
    case_of(file).is_some()
}

/// The files in `folder`, and in its folders that are named for a side.
pub(super) fn files_of(tree: &Tree, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in tree.entries(folder)? {
        match tree.is_folder(&entry) {
            true if folder_side(&entry).is_some() => files.extend(tree.entries(&entry)?),
            true => {}
            false => files.push(entry),
        }
    }
    Ok(files)
}

/// In natural order.
pub(super) fn pair(files: &[PathBuf]) -> Vec<Pair> {
    let mut cases: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
    for ((case, side), file) in files.iter().filter_map(|file| Some((case_of(file)?, file))) {
        let (inputs, answers) = cases.entry(case).or_default();
        if side == Side::Input { inputs.push(file) } else { answers.push((side, file)) }
    }
    // Polygon has `01` and `01.a`.
    for file in files.iter().filter(|it| file_name(it).parse::<u32>().is_ok()) {
        let case = cases.get_mut(&(file.with_file_name(""), file_name(file), true));
        if let Some((inputs, _)) = case.filter(|it| it.1.iter().any(|it| extension(it.1) == "a")) {
            inputs.push(file);
        }
    }
    let mut pairs = Vec::new();
    for (inputs, answers) in cases.values() {
        for &input in inputs {
            // `in1.txt` has `out1.txt`, if there is an `input1.txt` too.
            let [is_long, fits_long] = ["input", "output"]
                .map(|word| move |file: &Path| file_name(file).to_lowercase().contains(word));
            let fitting =
                answers.iter().filter(|it| inputs.len() == 1 || is_long(input) == fits_long(it.1));
            let rank = |(side, answer): &&(Side, &PathBuf)| {
                (!is_plain(input, answer), answer.parent().and_then(folder_side), *side)
            };
            pairs.push((input.clone(), fitting.min_by_key(rank).map(|it| it.1.clone())));
        }
    }
    pairs.sort_by_cached_key(|(input, _)| natural_order(input));
    pairs
}

/// `1.in`, with `1.ans` or `1.out` beside it.
fn is_plain(input: &Path, answer: &Path) -> bool {
    extension(input) == "in"
        && ["ans", "out"].contains(&&*extension(answer))
        && input.parent() == answer.parent()
}

/// What the files of one case have in common: their folder, their name without its side, and
/// whether that side is their extension.
fn case_of(file: &Path) -> Option<((PathBuf, String, bool), Side)> {
    let (ending, folder) = (extension(file), file.parent()?);
    let of_folder = folder_side(folder);
    let home = if of_folder.is_some() { folder.with_file_name("") } else { folder.into() };
    if let Some(side) = side(&ending).filter(|_| !["i", "o"].contains(&&*ending)) {
        return Some(((home, file_stem(file), true), side));
    }
    let name = match &*ending {
        "txt" => file_stem(file),
        _ if ending.bytes().all(|it| it.is_ascii_digit()) => file_name(file),
        _ => return None,
    };
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
    let mut words: Vec<_> = runs.map(String::from_utf8_lossy).collect();
    // A single letter is a side only in USACO's `I.1` and `O.1`.
    let is_usaco = name.starts_with(['i', 'o']) && name[1..].starts_with('.');
    let sides = words.extract_if(.., |it| side(it).is_some() && (it.len() > 1 || is_usaco));
    let side = sides.filter_map(|it| side(&it)).min().or(of_folder)?;
    let rest = words.concat();
    let rest: Vec<_> = rest.split(['.', '_', '-', ' ']).filter(|it| !it.is_empty()).collect();
    Some(((home, rest.join("-"), false), side))
}

fn side(word: &str) -> Option<Side> {
    let answer = ANSWER_WORDS.iter().position(|it| *it == word).map(Side::Answer);
    answer.or(INPUT_WORDS.contains(&word).then_some(Side::Input))
}

fn folder_side(folder: &Path) -> Option<Side> {
    let name = file_name(folder).to_lowercase();
    let words = name.split(['_', '-', ' ']).map(|it| side(it).filter(|_| it.len() > 1));
    words.collect::<Option<Vec<_>>>()?.into_iter().min()
}

/// Puts `sample-2` before `sample-10`.
pub(super) fn natural_order(file: &Path) -> Vec<(usize, Vec<u8>)> {
    let name = file.as_os_str().as_encoded_bytes();
    let runs = name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.into()))
        .collect()
}
