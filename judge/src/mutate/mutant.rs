//! Chooses among the changes that a source allows, and makes them.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::tokens::{Change, tokens};
use super::{slips, statements};
use crate::language::Language;
use crate::model::Edit;

pub struct Mutant {
    pub source: String,
    pub edit: Edit,
}

/// At most `most`, in the order of their lines. Each line gets its share, and then each kind of mutation.
pub fn mutants(source: &str, language: &Language, seed: u64, most: usize) -> Vec<Mutant> {
    let tokens = tokens(source, language);
    let mut changes: Vec<_> =
        slips::changes(&tokens).into_iter().chain(statements::changes(&tokens)).collect();
    changes.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    take_turns(&mut changes, |change| change.mutation);
    take_turns(&mut changes, |change| source[..change.spans[0].start].rfind('\n'));
    changes.truncate(most);
    changes.sort_by_key(|change| (change.spans[0].start, change.text.clone()));
    changes.iter().map(|change| apply(source, change)).collect()
}

/// Puts the first of each kind before the second of any, and so on.
fn take_turns<K: Ord>(changes: &mut [Change], kind: impl Fn(&Change) -> K) {
    let mut counts = BTreeMap::new();
    changes.sort_by_cached_key(|change| {
        *counts.entry(kind(change)).and_modify(|count| *count += 1).or_insert(0)
    });
}

fn apply(source: &str, change: &Change) -> Mutant {
    let mut changed = source.to_owned();
    change.spans.iter().rev().for_each(|span| changed.replace_range(span.clone(), &change.text));
    let line_of = |at: usize| source[..at].matches('\n').count();
    let line = line_of(change.spans[0].start);
    let text = |source: &str| source.split('\n').nth(line).unwrap_or_default().trim().to_owned();
    let everywhere = change.spans.last().is_some_and(|last| line_of(last.start) > line);
    let edit = Edit {
        mutation: change.mutation,
        line: line + 1,
        before: text(source),
        after: text(&changed),
        everywhere,
    };
    Mutant { source: changed, edit }
}
