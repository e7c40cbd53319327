//! Tells which format a folder, a zip or a file is in, and reads it.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::foreign::ForeignProblem;
use super::tree::Tree;
use super::{codingame, companion, kattis, leetcode, pairs, polygon, unread};
use crate::archive::{self, Link};
use crate::cache::{Cache, Key};
use crate::disk::hash_file;
use crate::model::{AtPath, Error, MIB, Result};
use crate::problem::PROBLEM_FILE;
use crate::text::{extension, file_name, read_text};

const MAX_TEXT_BYTES: u64 = 32 * MIB;
const MAX_UNPACKED_BYTES: u64 = 4096 * MIB;
const LONGEST_LINK_CHAIN: usize = 8;
const FORMATS: &str = "judge reads a Kattis or Polygon package, a folder of inputs and answers, a zip of those, \
    a CodinGame contribution as JSON or pasted text, a LeetCode question as JSON or HTML, \
    and Competitive Companion's JSON";

/// Whether this folder says that it holds one problem, in our format or another tool's.
pub fn is_problem(folder: &Path) -> bool {
    let marks = [
        PROBLEM_FILE,
        "problem.yaml",
        polygon::DESCRIPTOR,
        "domjudge-problem.ini",
        "submissions/accepted",
    ];
    marks.iter().any(|mark| folder.join(mark).exists())
}

/// `None` if it is in our own format. A question's page takes its signature from one of `starters`.
pub fn read(source: &Path, starters: &[PathBuf], cache: &Cache) -> Result<Option<ForeignProblem>> {
    let kind = source.metadata().at_path("find the problem", source)?;
    // A pipe can be read only once.
    if !kind.is_file() && !kind.is_dir() {
        return Ok(None);
    }
    let real = source.canonicalize().at_path("find the problem", source)?;
    let mut foreign = if kind.is_dir() {
        if real.join(PROBLEM_FILE).exists() {
            return Ok(None);
        }
        read_folder(&Tree::new(&real, source)?, &real, &real)?
    } else if matches!(extension(source).as_str(), "zip" | "kpp") {
        read_zip(source, &real, cache)?
    } else {
        let Some(foreign) = read_file(source, starters)? else { return Ok(None) };
        foreign
    };
    foreign.problem.origin = Some(real);
    foreign.finish(cache).map(Some)
}

/// `origin` is the folder or the zip. `place` is the folder; for a zip, as if it were unpacked where it lies.
fn read_folder(tree: &Tree, place: &Path, origin: &Path) -> Result<ForeignProblem> {
    let unknown = || {
        let folder = tree.shown("");
        Error::new(format!(
            "{} has no {PROBLEM_FILE}, problem.yaml, problem.xml or .in file",
            folder.display()
        ))
    };
    let mut foreign = if kattis::is_package(tree) {
        kattis::read(tree, &file_name(place))?
    } else if tree.has(polygon::DESCRIPTOR) {
        polygon::read(tree, &file_name(place))?
    } else if tree.has("contest.xml") {
        let contest = tree.shown("");
        return Err(Error::new(format!(
            "{} holds a whole contest of Polygon's",
            contest.display()
        ))
        .help("give one of the folders in its problems/, after unzipping it"));
    } else {
        unread::refuse_settings(tree, origin)?;
        pairs::read(tree, place)?.ok_or_else(|| unknown().help(FORMATS))?
    };
    if !tree.has("problem.yaml") && foreign.problem.helpers().next().is_none() {
        foreign.problem.unnamed_checker = unread::find_checker(tree, origin)?;
    }
    Ok(foreign)
}

fn read_file(file: &Path, starters: &[PathBuf]) -> Result<Option<ForeignProblem>> {
    if extension(file) == "toml" {
        return Ok(None);
    }
    let text = read_text(file, MAX_TEXT_BYTES)?;
    let unknown = || Error::new(format!("{} is in no known format", file.display())).help(FORMATS);
    if extension(file) == "json" || text.trim_start().starts_with('{') {
        let json = parse_json(&text, file)?;
        if leetcode::is_question(&json) {
            return leetcode::read_json(&json, file).map(Some);
        }
        let read = if json.get("tests").is_some() { companion::read } else { codingame::read_json };
        return read(&json)?.ok_or_else(unknown).map(Some);
    }
    // A problem file of ours may have any name, and the loader explains a mistake in one best.
    let is_ours = text.lines().any(|line| {
        line.split_once('=').is_some_and(|(key, _)| key.trim() == "title") || line == "[[test]]"
    });
    match codingame::is_page(&text) {
        true if text.parse::<toml::Table>().is_err() => codingame::read_page(&text, file).map(Some),
        _ if leetcode::is_page(&text) && text.parse::<toml::Table>().is_err() => {
            leetcode::read_page(file, starters).map(Some)
        }
        _ if is_ours => Ok(None),
        _ => Err(unknown()),
    }
}

fn parse_json(text: &str, file: &Path) -> Result<Value> {
    serde_json::from_str(text).map_err(|cause| {
        let before = text.split_inclusive('\n').take(cause.line().saturating_sub(1));
        let at = before.map(str::len).sum::<usize>() + cause.column().saturating_sub(1);
        let error = Error::new(format!("this is not JSON: {cause}"));
        error.help("save the whole of it again").at(file, text, at..at)
    })
}

fn read_zip(zip: &Path, real: &Path, cache: &Cache) -> Result<ForeignProblem> {
    let unpacked = cache.keep(&Key::new("zip").with(hash_file(zip)?.as_bytes()), |into| {
        follow_links(archive::unpack(zip, into, MAX_UNPACKED_BYTES)?, into, zip)
    })?;

    // A zip holds a package's folder, or only what is in it.
    let mut tree = Tree::new(&unpacked, zip)?;
    let mut place = real.with_file_name(zip.file_stem().unwrap_or_default());
    if let [only] = &tree.entries("")?[..]
        && tree.is_folder(only)
        && !kattis::is_package(&tree)
        && !pairs::is_general_name(&only.to_string_lossy())
    {
        place.push(only);
        tree = Tree::new(&unpacked.join(only), &zip.join(only))?;
    }
    if tree.has(PROBLEM_FILE) {
        return Err(Error::new(format!("{} holds a problem in our own format", zip.display()))
            .help("unzip it into a problem set"));
    }
    read_folder(&tree, &place, real)
}

/// Makes each symlink of a zip a second name of the file that it means.
fn follow_links(mut links: Vec<Link>, top: &Path, zip: &Path) -> Result<()> {
    let follow = |link: &Link| {
        let name = top.join(&link.name);
        fs::create_dir_all(name.parent()?).ok()?;
        let target = name.parent()?.join(&link.target).canonicalize().ok()?;
        fs::hard_link(Some(target).filter(|it| it.starts_with(top) && it.is_file())?, name).ok()
    };
    for _ in 0..LONGEST_LINK_CHAIN {
        links.retain(|link| follow(link).is_none());
    }
    links.first().map_or(Ok(()), |link| {
        let name = zip.join(&link.name);
        Err(Error::new(format!("the symlink {} leads to no file of the zip", name.display()))
            .help("unzip it, and give the folder"))
    })
}
