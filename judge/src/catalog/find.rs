//! From the words on a command line to a problem set and a problem.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::beside::{Neighbourhood, home_of, offer_loose_pairs};
use super::prepare::prepare;
use super::question::{page_beside, starters};
use crate::cache::Key;
use crate::disk::{entries, identity, lies_in, spelled_out};
use crate::evaluate::Judge;
use crate::formats;
use crate::model::{AtPath, Error, Event, Events, Problem, Result};
use crate::problem::{self, BUNDLE_DIGEST, Matcher, PROBLEM_FILE, ProblemSet, is_label, own_name};
use crate::text::{file_name, fold_name};

pub struct Catalog<'a> {
    judge: &'a Judge,
    /// The set that the user named.
    chosen: Option<&'a Path>,
    /// A candidate, above which the set is looked for too.
    near: Option<&'a Path>,
    events: Events<'a>,
    set: OnceCell<Result<ProblemSet>>,
}

pub enum Found {
    Problem(Box<Problem>),
    /// With the error for a command that needs one.
    Nothing(Error),
}

impl<'a> Catalog<'a> {
    pub fn new(
        judge: &'a Judge,
        chosen: Option<&'a Path>,
        near: Option<&'a Path>,
        events: Events<'a>,
    ) -> Self {
        Self { judge, chosen, near, events, set: OnceCell::new() }
    }

    /// The set that was named; else the nearest; else the bundled set.
    pub fn set(&self) -> Result<&ProblemSet> {
        let open = || match self.chosen {
            Some(folder) => open_chosen(folder),
            None => self.nearest_set().map_or_else(|| self.bundled(), Ok),
        };
        self.set.get_or_init(open).as_ref().map_err(Error::clone)
    }

    /// The problem that the current folder lies in, unless that is one of the set's.
    pub fn current(&self) -> Option<PathBuf> {
        let folder = self.problem_around(Path::new("."));
        folder.filter(|folder| !self.set().is_ok_and(|set| lies_in_set(folder, set)))
    }

    /// What a command means if it is given no problem: the current one, or else all those nearest.
    pub fn all(&self) -> Result<Vec<PathBuf>> {
        if let Some(current) = self.current() {
            return Ok(vec![current]);
        }
        let set = self.set()?;
        let mut packages = entries(Path::new(".")).unwrap_or_default();
        packages.retain(|folder| formats::is_problem(folder));
        let is_nearer = self.chosen.is_none() && !lies_in(&set.folder, &std::env::current_dir()?);
        if is_nearer && !packages.is_empty() {
            return Ok(packages);
        }
        if set.slugs.is_empty() {
            return Err(Error::new(format!("{} holds no problem", set.name))
                .help("start one with `judge new`"));
        }
        Ok(set.slugs.iter().map(PathBuf::from).collect())
    }

    /// A problem of the set; else a problem's folder or file, in any format that `import` reads.
    pub fn named(&self, name: &Path) -> Result<Problem> {
        let text = name.to_string_lossy();
        if text.contains('/') {
            return self.at_path(name);
        }
        let is_called = |slug: &str| fold_name(slug) == fold_name(&text);
        if let Some(current) = self.current().filter(|folder| is_called(&file_name(folder))) {
            return self.at_path(&current);
        }
        let set = self.set()?;
        let matcher = Matcher { set, chosen: &[] };
        match matcher.exactly(&text)? {
            Some(slug) if is_called(slug) || !name.exists() => set.load(slug),
            _ if name.exists() => self.at_path(name),
            _ => set.load(matcher.labelled(&text)?.ok_or_else(|| {
                Error::new(format!("there is no problem `{text}` in {}", set.name))
                    .help(set.suggest(&text))
            })?),
        }
    }

    /// The nearest that fits: the problem that the candidate lies in, the cases or the question
    /// beside it, the problem that the current folder lies in, or the one of the set that its path names.
    pub fn for_candidate(&self, candidate: &Path) -> Result<Found> {
        let (set, place) = (self.set()?, spelled_out(candidate)?);
        let found = |problem| Ok(Found::Problem(Box::new(problem)));
        match self.problem_around(&place) {
            Some(folder) if lies_in_set(&folder, set) => {
                return found(set.load(&file_name(&folder))?);
            }
            Some(folder) => return found(self.at_path(&folder)?),
            None => {}
        }
        // Every contest has an A, so `../other/a.cpp` is the other contest's from anywhere.
        let beside = home_of(candidate).join("problems");
        if self.chosen.is_none()
            && is_label(&own_name(&place))
            && identity(&beside) != identity(&set.folder)
            && let Ok(own) = ProblemSet::open(&beside)
            && let Some(slug) = (Matcher { set: &own, chosen: &[] }).of_place(&place)?
        {
            return found(own.load(slug)?);
        }
        let matcher = Matcher { set, chosen: &[] };
        let named = matcher.of_place(&place);
        let home = home_of(candidate).canonicalize().at_path("read", candidate)?;
        let is_set_beside = self.chosen.is_some() || lies_in(&set.folder, &home) && !set.bundled;
        if is_set_beside && let Ok(Some(slug)) = named {
            return found(set.load(slug)?);
        }
        if let Some(problem) = self.cases_beside(candidate, &place, matches!(named, Ok(None)))? {
            return found(problem);
        }
        // A README may be about a whole program, so one that is refused hides no other problem.
        let refusal = match page_beside(candidate).map(|page| self.at_path(&page)) {
            Some(Ok(problem)) => return found(problem),
            other => other.and_then(Result::err),
        };
        if let Some(folder) = self.current() {
            return found(self.at_path(&folder)?);
        }
        match named? {
            Some(slug) => found(set.load(slug)?),
            None => Ok(Found::Nothing(
                refusal
                    .unwrap_or_else(|| offer_loose_pairs(matcher.unmatched(candidate), candidate)),
            )),
        }
    }

    fn cases_beside(
        &self,
        candidate: &Path,
        place: &Path,
        any_name: bool,
    ) -> Result<Option<Problem>> {
        let name = if place.is_dir() { file_name(place) } else { own_name(place) };
        let beside = Neighbourhood::of(candidate, &name, &self.judge.builder.languages);
        let Some(folder) = beside.folder_of_cases(any_name)? else { return Ok(None) };
        let mut problem = self.at_path(&folder)?;
        beside.keep_own(&mut problem.cases);
        Ok(Some(problem).filter(|problem| !problem.cases.is_empty()))
    }

    /// That of the current folder, unless the candidate has one further in.
    fn nearest_set(&self) -> Option<ProblemSet> {
        let Some(outer) = ProblemSet::at_or_above(Path::new(".")) else {
            return ProblemSet::at_or_above(self.near?);
        };
        let top = outer.folder.join("..").canonicalize().unwrap_or_default();
        let inner = self.near.and_then(ProblemSet::at_or_above);
        inner.filter(|inner| lies_in(&inner.folder, &top)).or(Some(outer))
    }

    /// The folder of the problem that `place` lies in, unless the user named a set or one is nearer.
    fn problem_around(&self, place: &Path) -> Option<PathBuf> {
        let place = place.canonicalize().ok().filter(|_| self.chosen.is_none())?;
        let folder = place.ancestors().find(|folder| formats::is_problem(folder))?;
        let has_set = self.set().is_ok_and(|set| lies_in(&set.folder, folder));
        (!has_set).then(|| folder.into())
    }

    /// Another tool's problem is read anew on every use, so that no edit is missed.
    fn at_path(&self, path: &Path) -> Result<Problem> {
        let set = path.display().to_string();
        let starters = starters(self.near, path, &self.judge.builder.languages);
        let Some(mut foreign) = formats::read(path, &starters, &self.judge.builder.cache)? else {
            return Ok(Problem { set, ..problem::load(path)? });
        };
        prepare(self.judge, &mut foreign, self.events)?;
        let news = foreign.notes.iter().filter(|_| foreign.is_new);
        foreign.caveat.iter().chain(news).for_each(|note| (self.events)(Event::Warning(note)));
        Ok(Problem { set, ..foreign.problem })
    }

    fn bundled(&self) -> Result<ProblemSet> {
        let unpack = |folder: &Path| problem::unpack_bundle(&folder.join("problems"));
        let folder =
            self.judge.builder.cache.keep(&Key::new("bundle").with(BUNDLE_DIGEST), unpack)?;
        let mut set = ProblemSet::open(&folder.join("problems"))?;
        (set.name, set.bundled) = ("the bundled set".into(), true);
        Ok(set)
    }
}

/// People also give the folder above `problems/`, or a problem's own.
fn open_chosen(folder: &Path) -> Result<ProblemSet> {
    let set = ProblemSet::open(folder)?;
    if set.slugs.is_empty() && folder.join(PROBLEM_FILE).is_file() {
        return Err(Error::new(format!("{} is one problem, not a set", folder.display()))
            .help("give it as --problem, or its parent as --set"));
    }
    let inner = set.slugs.is_empty().then(|| ProblemSet::open(&folder.join("problems")).ok());
    Ok(inner.flatten().unwrap_or(set))
}

fn lies_in_set(problem: &Path, set: &ProblemSet) -> bool {
    set.folder.join(file_name(problem)).canonicalize().is_ok_and(|own| own == problem)
}
