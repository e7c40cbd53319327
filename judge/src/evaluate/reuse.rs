//! Remembers one program's outcomes, so that a later evaluation runs only what has changed.

use std::collections::HashMap;

use super::CaseDigests;
use crate::build::Program;
use crate::cache::{Cache, Key};
use crate::model::{Case, Limits, Outcome, Result};

#[derive(Clone, Copy)]
pub struct Reuse<'a> {
    /// Of the cases that are run.
    pub digests: &'a CaseDigests,
    /// Whose program it is; none for the problem's own. Nobody gets another's outcomes.
    pub author: Option<&'a str>,
    /// Whether to run every case again, and only remember the outcomes.
    pub afresh: bool,
}

pub(super) struct ResultCache<'a> {
    cache: &'a Cache,
    digests: &'a CaseDigests,
    key: Key,
    /// By the digest of their case. They hide nothing, as a case can change its kind.
    earlier: HashMap<&'a str, Outcome>,
}

impl<'a> ResultCache<'a> {
    pub fn open(
        cache: &'a Cache,
        reuse: Reuse<'a>,
        program: &Program,
        limits: Limits,
    ) -> Result<Self> {
        let Reuse { digests, author, afresh } = reuse;
        let own = format!("{author:?} {limits:?} {}", program.digest()?);
        let key = digests.conditions.clone().with(own);
        let notes: Vec<(String, Outcome)> = if afresh { Vec::new() } else { cache.notes(&key) };
        let (count, mut stored) = (notes.len(), HashMap::<_, _>::from_iter(notes));
        let earlier: HashMap<_, _> =
            digests.cases.iter().filter_map(|it| Some((it.as_str(), stored.remove(it)?))).collect();
        // The outcomes of cases that are gone would pile up.
        if afresh || earlier.len() < count {
            cache.clear_notes(&key);
            earlier.iter().for_each(|note| cache.add_note(&key, &note));
        }
        Ok(Self { cache, digests, key, earlier })
    }

    /// The earlier outcome of the case at `index`; else that of `run`, which is stored at once.
    pub fn recall_or(
        &self,
        index: usize,
        case: &Case,
        run: impl FnOnce() -> Result<Outcome>,
    ) -> Result<Outcome> {
        let digest = self.digests.cases[index].as_str();
        if let Some(outcome) = self.earlier.get(digest) {
            return Ok(Outcome { reused: true, ..outcome.clone() });
        }
        let outcome = run()?;
        if outcome.is_reusable() && self.digests.is_current(index, case) {
            self.cache.add_note(&self.key, &(digest, &outcome));
        }
        Ok(outcome)
    }
}
