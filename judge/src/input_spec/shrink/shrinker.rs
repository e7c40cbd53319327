//! The search, driven by a caller that can tell whether an input still fails.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::edit::Edit;
use super::repair::repair;
use super::survey::{edits, measure};
use crate::input_spec::notation::InputError;
use crate::input_spec::stages::Description;
use crate::input_spec::value::Value;

/// The work that one search may do, in values handled. Counting work rather than time makes the
/// result the same on every machine.
const BUDGET: i128 = 30_000_000;
/// What running a proposal counts as, which allows some 3,000 runs on small inputs.
const RUN_COST: i128 = 10_000;

/// Ask for `proposals`, test them in any order, `report` the first that fails, and repeat until
/// there are none. The outcome does not depend on how many are asked for at a time.
pub struct Shrinker<'a> {
    description: &'a Description,
    input: Value,
    text: String,
    edits: Vec<Edit>,
    /// The first edit that has not been ruled out.
    next: usize,
    /// Edits that did not help in this pass. The next pass gives them another chance.
    useless: HashSet<Edit>,
    /// Hashes of the inputs that did not fail.
    passed: HashSet<u64>,
    improved_in_pass: bool,
    work: i128,
    offered: Vec<Proposal>,
}

struct Proposal {
    edit: usize,
    input: Value,
    text: String,
    hash: u64,
    /// The work done up to and including this proposal.
    work: i128,
}

impl<'a> Shrinker<'a> {
    /// Values without bounds are not shrunk reliably, so check `can_generate` first.
    pub fn new(description: &'a Description, failing: &str) -> Result<Self, InputError> {
        let input = description.read(failing, true)?;
        let edits = edits(description, &input);
        let (useless, passed, offered) = Default::default();
        Ok(Self {
            description,
            input,
            text: failing.into(),
            edits,
            next: 0,
            useless,
            passed,
            improved_in_pass: false,
            work: 0,
            offered,
        })
    }

    /// The simplest failing input so far.
    pub fn smallest(&self) -> &str {
        &self.text
    }

    /// Up to `most` valid inputs, each simpler than `smallest`. None are left when the search is over.
    pub fn proposals(&mut self, most: usize) -> Vec<&str> {
        self.offered.clear();
        self.fill(most);
        if self.offered.is_empty() && std::mem::take(&mut self.improved_in_pass) {
            self.useless.clear();
            self.next = 0;
            self.fill(most);
        }
        self.offered.iter().map(|proposal| proposal.text.as_str()).collect()
    }

    /// Takes the index of the first of the latest proposals that fails, if any does.
    pub fn report(&mut self, first_failing: Option<usize>) {
        let mut offered = std::mem::take(&mut self.offered);
        // What lay beyond it is forgotten, as a caller with smaller batches never saw that.
        offered.truncate(first_failing.map_or(usize::MAX, |index| index + 1));
        let Some(last) = offered.last() else { return };
        (self.next, self.work) = (last.edit + 1, last.work);
        let failing = first_failing.and_then(|_| offered.pop());
        self.passed.extend(offered.iter().map(|proposal| proposal.hash));
        if let Some(failing) = failing {
            (self.input, self.text) = (failing.input, failing.text);
            let tried = std::mem::replace(&mut self.edits, edits(self.description, &self.input));
            self.useless.extend(tried.into_iter().take(failing.edit));
            (self.next, self.improved_in_pass) = (0, true);
        }
    }

    fn fill(&mut self, most: usize) {
        let current = measure(&self.input);
        let mut work = self.work;
        for (index, edit) in self.edits.iter().enumerate().skip(self.next) {
            if self.offered.len() == most || work > BUDGET {
                break;
            }
            if self.useless.contains(edit) {
                continue;
            }
            work += current.0;
            let mut input = self.input.clone();
            edit.apply(self.description, &mut input);
            let Some(input) = repair(self.description, input, current.0) else { continue };
            if measure(&input) >= current {
                continue;
            }
            let Some(text) = self.description.render(&input) else { continue };
            let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&text);
            let is_new = !self.passed.contains(&hash)
                && self.offered.iter().all(|offered| offered.hash != hash);
            if is_new && self.description.validate(&text).is_ok() {
                work += RUN_COST;
                self.offered.push(Proposal { edit: index, input, text, hash, work });
            }
        }
        if self.offered.is_empty() {
            self.work = work;
        }
    }
}
