//! Finds the shared part for a build, and has it made when that pays.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::super::demand::{Plan, Postponed};
use super::super::failures::would_recur;
use super::super::recipe::Recipe;
use super::go;
use super::part::Part;
use crate::cache::{Cache, Entry};
use crate::disk::Snapshot;
use crate::model::{MIB, Result};
use crate::sandbox::Job;
use crate::source::Sources;

/// A smaller cache would drop a part before it has paid.
const SMALLEST_CACHE: u64 = 512 * MIB;

/// A shared part, as one build sees it.
pub struct Offer {
    entry: Entry,
    /// The part's files. A build that loses one is no fault of its source.
    pub files: Snapshot,
    /// None for Go's, which needs no flag.
    part: Option<Part>,
    /// Takes the place of the candidate's `{keep}`.
    pub keep: Option<Entry>,
}

/// What is noted of a part that is not in the cache.
#[derive(PartialEq, Serialize, Deserialize)]
enum Missing {
    Wanted,
    /// This compiler cannot make it with these flags.
    Impossible,
}

impl Offer {
    fn new(entry: Entry, part: Option<Part>, keep: Option<Entry>) -> Self {
        // Go's part gets a new source, and a new output of it, whenever it grows.
        let is_used = |file: &&PathBuf| keep.is_none() || go::cache_name(&entry, file).is_some();
        let files = Snapshot::of(entry.contents.iter().filter(is_used).cloned());
        Self { files, entry, part, keep }
    }

    pub fn apply(&self, job: &mut Job) {
        self.part.iter().for_each(|part| part.apply(self.entry.path(), job));
        job.readable.push(self.entry.path().into());
    }
}

impl Recipe<'_> {
    /// The part for building `sources`. It only saves time, so whatever goes wrong gives none.
    pub(in crate::build) fn offer(&self, sources: &Sources) -> Option<Offer> {
        if go::is_used_by(self) {
            let shared = go::packages(self, sources)?;
            let keep = go::linked_cache(self, &shared).ok()?;
            return Some(Offer::new(shared, None, Some(keep)));
        }
        let part = Part::of(self).filter(|part| part.serves(self, sources))?;
        let entry = self.find_or_plan(part).ok()??;
        Some(Offer::new(entry, Some(part), None))
    }

    /// A part is made at once if this command has enough builds left. Otherwise the second build
    /// that wants it, in any command, has it made in the background afterwards.
    fn find_or_plan(&self, part: Part) -> Result<Option<Entry>> {
        let key = Part::key(self);
        if let Some(entry) = self.builder.cache.find(&key)? {
            return Ok(Some(entry));
        }
        let notes: Vec<Missing> = self.builder.cache.notes(&key);
        if notes.contains(&Missing::Impossible) || Cache::limit() < SMALLEST_CACHE {
            return Ok(None);
        }
        match self.builder.demand.want(&key) {
            Plan::MakeNow => return self.make_part(part),
            Plan::Wait if notes.is_empty() => self.builder.cache.add_note(&key, &Missing::Wanted),
            Plan::Wait => self.builder.demand.postpone(Postponed {
                language: self.language.id.clone(),
                debug: self.debug,
                retried: self.retried.clone(),
            }),
            Plan::GoWithout => {}
        }
        Ok(None)
    }

    pub(super) fn make_part(&self, part: Part) -> Result<Option<Entry>> {
        let key = Part::key(self);
        self.builder.cache.clear_notes(&key);
        let made = part.make(self)?;
        if made.as_ref().is_err_and(would_recur) {
            self.builder.cache.add_note(&key, &Missing::Impossible);
        }
        Ok(made.ok())
    }
}
