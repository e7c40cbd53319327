//! Copies a class's programs to `DIR/<problem>/<author>/`, which copy detectors read.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Component, Path, PathBuf};

use crate::disk::{hash_file, lies_in, write_new};
use crate::model::{AtPath, Error, Event, Events, Problem, Result};
use crate::submissions::{Class, FoundSubmission};
use crate::text::{lossy, safe_name};

/// Lists the hash and the path of each copy in a problem's folder. Nothing else is ever removed.
const LIST: &str = crate::build::COLLECTED_LIST;
const ELSEWHERE: &str = "give --collect another folder";

/// `paths` are the class's, as the user gave them.
pub fn collect(class: &Class, paths: &[PathBuf], into: &Path, events: Events) -> Result<()> {
    let (top, mut taken, mut plan) = (resolved(into)?, BTreeSet::new(), Vec::new());
    for submissions in class.submissions.chunk_by(|a, b| a.problem == b.problem) {
        let problem = class.matcher.load(&submissions[0].problem)?;
        let folder = top.join(safe_name(&problem.slug, "", &mut taken));
        for path in paths.iter().chain([&problem.folder]) {
            let real = path.canonicalize().at_path("read", path)?;
            // A class may be kept in its problem's folder, and so may the copies.
            let is_inside = *path != problem.folder && folder.starts_with(&real);
            if is_inside || real.starts_with(&folder) {
                let (into, path) = (into.display(), path.display());
                let message =
                    format!("the copies in {into} would be mixed with the files of {path}");
                return Err(Error::new(message).help(format!("{ELSEWHERE}, outside {path}")));
            }
        }
        plan.push((problem, submissions, folder));
    }
    let copy = |(problem, submissions, folder): &(Problem, &[FoundSubmission], PathBuf)| {
        copy_all(problem, submissions, folder, events)
    };
    plan.iter().map(copy).fold(Ok(()), Result::and)
}

/// Writes all that can be written, even if something cannot.
fn copy_all(
    problem: &Problem,
    submissions: &[FoundSubmission],
    folder: &Path,
    events: Events,
) -> Result<()> {
    let (list_path, secrets) = (&folder.join(LIST), &problem.secrets);
    refuse_links(list_path)?;
    fs::create_dir_all(folder).at_path("create", folder)?;
    remove_earlier(folder)?;
    let mut list = File::create(list_path).at_path("write", list_path)?;
    let (mut taken, mut result) = (BTreeSet::new(), Ok(()));
    for own in submissions.chunk_by(|a, b| a.author() == b.author()) {
        let author = PathBuf::from(safe_name(own[0].author(), "", &mut taken));
        let mut own = Vec::from_iter(own);
        own.sort_by_key(|it| it.attempt);
        for (number, found) in (1..).zip(own) {
            // In one folder, nobody is compared with themselves.
            let home =
                if found.duplicate { author.join(format!("{number}")) } else { author.clone() };
            let files = refuse_secret(found, problem)
                .and_then(|()| found.sources(found.candidate(secrets)?, secrets));
            let files = files.map(|it| it.files).unwrap_or_else(|error| {
                let why = found.localise(&error.message);
                events(Event::Warning(&format!(
                    "{} is not collected: {why}",
                    found.shown().display()
                )));
                Default::default()
            });
            for (name, content) in files {
                let name = home.join(lossy(name.as_os_str().as_encoded_bytes()));
                result = result.and(copy_one(folder, &name, &content, &mut list));
            }
        }
    }
    result
}

fn copy_one(folder: &Path, name: &Path, content: &[u8], list: &mut File) -> Result<()> {
    let path = folder.join(name);
    refuse_links(&path)?;
    if path.exists() {
        let message =
            format!("{} is in the way, and is not a copy as the judge left it", path.display());
        return Err(Error::new(message).help(format!("move it, or {ELSEWHERE}")));
    }
    // Listed first, so that the next run knows it even if this one is killed.
    let entry = serde_json::to_string(&(blake3::hash(content).to_string(), name));
    writeln!(list, "{}", entry.at_path("list", &path)?).at_path("write", &folder.join(LIST))?;
    write_new(&path, content)
}

/// Removes the copies that nobody has changed since, and the folders that this empties.
fn remove_earlier(folder: &Path) -> Result<()> {
    let Ok(list) = File::open(folder.join(LIST)) else { return Ok(()) };
    let lines = BufReader::new(list).lines().map_while(Result::ok);
    for (hash, name) in lines.flat_map(|it| serde_json::from_str::<(String, PathBuf)>(&it)) {
        let path = folder.join(name);
        let is_own = path.starts_with(folder) && refuse_links(&path).is_ok() && path.is_file();
        if is_own && hash_file(&path).is_ok_and(|it| it.to_string() == hash) {
            fs::remove_file(&path).at_path("remove", &path)?;
            let mut above = path.ancestors().skip(1).take_while(|it| *it != folder);
            let _ = above.try_for_each(fs::remove_dir);
        }
    }
    Ok(())
}

/// The problem's own solutions can be graded too. The secrets above its folder may hold a class.
fn refuse_secret(found: &FoundSubmission, problem: &Problem) -> Result<()> {
    let mut secrets = problem.secrets.iter().filter(|it| !problem.folder.starts_with(it));
    match secrets.any(|secret| found.path().is_some_and(|it| lies_in(it, secret))) {
        true => Err(Error::new(format!("it is one of the files of {}", problem.slug))),
        false => Ok(()),
    }
}

fn refuse_links(path: &Path) -> Result<()> {
    if resolved(path)? == path && !path.ancestors().any(Path::is_symlink) {
        return Ok(());
    }
    let link = path.ancestors().find(|it| it.is_symlink()).unwrap_or(path);
    Err(Error::new(format!("{} may lead out of the folder of copies", link.display()))
        .help(format!("remove it, or {ELSEWHERE}")))
}

/// Where a path leads, though its end may not exist yet.
fn resolved(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for step in std::path::absolute(path).at_path("find", path)?.components() {
        match step {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(step),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    Ok(real)
}
