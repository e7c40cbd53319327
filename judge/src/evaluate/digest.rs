//! Fingerprints of all that decides a verdict, but the candidate.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use blake3::Hasher;

use super::Judge;
use crate::build::Program;
use crate::cache::Key;
use crate::disk::{Stamp, stamp};
use crate::model::{Case, Group, Problem, Result};
use crate::source::{Role, Sources};
use crate::text;

pub struct CaseDigests {
    /// What depends on this machine.
    pub(super) conditions: Key,
    /// Each covers a case's data, the limits and the comparison, and is the same on every machine.
    pub(super) cases: Vec<String>,
    /// How points follow from the cases' outcomes. No outcome depends on it.
    groups: String,
    /// Those that the problem allows, sorted. They decide what is built, and so no outcome either.
    languages: BTreeSet<String>,
    /// Of each case's two files, from before they were read.
    stamps: Vec<[Stamp; 2]>,
}

impl CaseDigests {
    pub(super) fn new(
        judge: &Judge,
        problem: &Problem,
        helpers: &BTreeMap<PathBuf, Program>,
        cases: &[Case],
    ) -> Result<Self> {
        let settings = format!("{:?}", (judge.settings.confine, judge.enforcement()?));
        let mut conditions = Key::new("outcomes").with(&problem.slug).with(settings);
        let mut sources = BTreeMap::new();
        for (path, program) in helpers {
            conditions = conditions.with(program.digest()?);
            let files = Sources::read(path, Role::Setter, &[])?.files.into_values();
            let hashes = files.flat_map(|file| *blake3::hash(&text::decode(&file)).as_bytes());
            sources.insert(path, Vec::from_iter(hashes));
        }
        let Problem { limits, validation_limits, interactor, files, own_files, .. } = problem;
        // A helper's score is read only if there are groups.
        let reads_scores = !helpers.is_empty() && !problem.groups.is_empty();
        let rules = (limits, validation_limits, interactor, files, own_files, reads_scores);
        let digest = |case: &Case| {
            let (mut hasher, comparison) = (Hasher::new(), problem.comparison_for(case));
            serde_json::to_writer(&mut hasher, &(rules, comparison)).map_err(io::Error::from)?;
            if let Some(interface) = &problem.function.interface {
                serde_json::to_writer(&mut hasher, interface).map_err(io::Error::from)?;
            }
            for (id, factor) in &problem.time_factors {
                hasher.update(format!("{id}\0{factor}\0").as_bytes());
            }
            for data in [&case.input, &case.output].into_iter().chain(&case.shown_output) {
                let hash = Hasher::new().update_reader(text::open(data)?)?.finalize();
                hasher.update(hash.as_bytes());
            }
            for helper in comparison.checker().into_iter().chain(&problem.interactor) {
                hasher.update(&sources[&helper.program]);
            }
            Ok(hasher.finalize().to_string())
        };
        let stamps = cases.iter().map(stamps).collect();
        let concealing = |case| digest(case).map_err(|error| problem.conceal_files(case, error));
        let cases = cases.iter().map(concealing).collect::<Result<_>>()?;
        let groups = problem.groups.iter().map(|Group { name, points, scoring, needs, .. }| {
            format!("{:?}", (name, points, scoring, needs))
        });
        let languages = problem.languages.iter().cloned().collect();
        Ok(Self { conditions, cases, groups: groups.collect(), languages, stamps })
    }

    /// Covers all of `cases`, with their names, their order and their groups; and the languages.
    pub fn whole(&self, cases: &[Case]) -> String {
        let mut hasher = Hasher::new();
        for (case, digest) in cases.iter().zip(&self.cases) {
            hasher.update(format!("{}\0{}\0{digest}", case.name, case.kind.name()).as_bytes());
            case.groups.iter().for_each(|name| _ = hasher.update(format!("{name}\0").as_bytes()));
        }
        hasher.update(self.groups.as_bytes());
        for id in &self.languages {
            hasher.update(format!("\0{id}").as_bytes());
        }
        hasher.finalize().to_string()
    }

    /// Whether the files of the case at `index` are still those that its digest stands for.
    pub(super) fn is_current(&self, index: usize, case: &Case) -> bool {
        stamps(case) == self.stamps[index]
    }
}

fn stamps(case: &Case) -> [Stamp; 2] {
    [&case.input, &case.output].map(|data| stamp(data.path()?))
}
