//! Fingerprints of all that decides a verdict, but the candidate.

use std::collections::BTreeMap;
use std::path::PathBuf;

use blake3::Hasher;

use super::Judge;
use crate::build::Program;
use crate::cache::Key;
use crate::disk::{Stamp, stamp};
use crate::model::{Case, NamedFiles, Problem, Result};
use crate::submissions::{Role, Sources};
use crate::text;

pub struct CaseDigests {
    /// What depends on this machine.
    pub(super) conditions: Key,
    /// Each covers a case's data, the limits and the comparison, and is the same on every machine.
    pub(super) cases: Vec<String>,
    /// How points follow from the cases' outcomes. No outcome depends on it.
    groups: String,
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
            sources.insert(
                path,
                Vec::from_iter(files.flat_map(|it| *blake3::hash(&text::decode(&it)).as_bytes())),
            );
        }
        let digest = |case: &Case| {
            let (mut hasher, comparison) = (Hasher::new(), problem.comparison_for(case));
            serde_json::to_writer(&mut hasher, &(problem.limits, comparison, &problem.interactor))
                .map_err(std::io::Error::from)?;
            if problem.files != NamedFiles::default() {
                hasher.update(format!("{:?}", problem.files).as_bytes());
            }
            // Only where they are set, so that other problems keep the digests of saved reports.
            let added = (problem.own_files, problem.validation_limits);
            if added != Default::default() {
                hasher.update(format!("{added:?}").as_bytes());
            }
            // Only then is a helper's score read.
            if !problem.groups.is_empty()
                && (comparison.checker().is_some() || problem.interactor.is_some())
            {
                hasher.update(b"scored");
            }
            for data in [&case.input, &case.output] {
                let hash = Hasher::new().update_reader(text::open(data)?)?.finalize();
                hasher.update(hash.as_bytes());
            }
            for helper in comparison.checker().into_iter().chain(&problem.interactor) {
                hasher.update(&sources[&helper.program]);
            }
            Ok(hasher.finalize().to_string())
        };
        let stamps = cases.iter().map(stamps).collect();
        let groups = problem
            .groups
            .iter()
            .map(|it| format!("{:?}", (&it.name, it.points, it.scoring, &it.needs)));
        Ok(Self {
            conditions,
            stamps,
            groups: groups.collect(),
            cases: cases.iter().map(digest).collect::<Result<_>>()?,
        })
    }

    /// Covers all of `cases`, with their names, their order and their groups.
    pub fn whole(&self, cases: &[Case]) -> String {
        let mut hasher = Hasher::new();
        for (case, digest) in cases.iter().zip(&self.cases) {
            hasher.update(format!("{}\0{}\0{digest}", case.name, case.kind.name()).as_bytes());
            case.groups.iter().for_each(|name| _ = hasher.update(format!("{name}\0").as_bytes()));
        }
        hasher.update(self.groups.as_bytes());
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
