//! Copies a class's programs to `DIR/<problem>/<author>/`, which copy detectors read.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use crate::build::COLLECTED_LIST;
use crate::disk::{OwnedFolder, lies_in};
use crate::model::{AtPath, Error, Event, Events, Problem, Result};
use crate::submissions::{Class, FoundSubmission};
use crate::text::{lossy, safe_name};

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

/// Replaces the copies of these authors only. Writes all that can be written, even if something cannot.
fn copy_all(
    problem: &Problem,
    submissions: &[FoundSubmission],
    folder: &Path,
    events: Events,
) -> Result<()> {
    if folder.is_symlink() {
        return Err(Error::new(format!(
            "{} may lead out of the folder of copies",
            folder.display()
        ))
        .help(format!("remove it, or {ELSEWHERE}")));
    }
    let (mut copies, secrets) = (OwnedFolder::open(folder, COLLECTED_LIST)?, &problem.secrets);
    let (mut taken, mut result) = (BTreeSet::new(), Ok(()));
    for own in submissions.chunk_by(|a, b| a.author() == b.author()) {
        let author = PathBuf::from(safe_name(own[0].author(), "", &mut taken));
        for earlier in copies.names_in(&author) {
            result = result.and(copies.remove(&earlier));
        }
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
                let name = home.join(lossy(name.as_os_str().as_encoded_bytes()).replace('\n', "_"));
                result = result.and(copies.write(&name, &content));
            }
        }
    }
    result.and(copies.close())
}

/// The problem's own solutions can be graded too. The secrets above its folder may hold a class.
fn refuse_secret(found: &FoundSubmission, problem: &Problem) -> Result<()> {
    let mut secrets = problem.secrets.iter().filter(|it| !problem.folder.starts_with(it));
    match secrets.any(|secret| found.path().is_some_and(|it| lies_in(it, secret))) {
        true => Err(Error::new(format!("it is one of the files of {}", problem.slug))),
        false => Ok(()),
    }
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
