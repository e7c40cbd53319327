//! What all evaluations of one command share: the builder, the sandbox, the workers and the machine.

use std::collections::BTreeSet;

use parking_lot::{Mutex, RwLock};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::build::Builder;
use crate::model::{Enforcement, Error, HostLimit, Limits, Problem, Result};
use crate::sandbox::{CASE_TASKS, Job, OomKills, most_programs, task_ceiling};

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub workers: usize,
    pub confine: bool,
    pub time_factor: f64,
    /// Whether programs are sure to be run, so that the sandbox may get ready at once.
    pub eager: bool,
}

pub struct Judge {
    pub builder: Builder,
    pub settings: Settings,
    pub(super) workers: ThreadPool,
    /// Shared by every build and run, and held exclusively to confirm one.
    machine: RwLock<()>,
    /// Those that have been too low for some problem.
    host_limits: Mutex<BTreeSet<HostLimit>>,
    /// The slugs of problems, each with a language that has a time factor there and no row here.
    unknown_languages: Mutex<BTreeSet<(String, String)>>,
    /// As the command started.
    pub(super) oom_kills: OomKills,
}

/// Which of at most two tries this is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Try {
    First,
    /// With nothing else running.
    Alone,
}

impl Judge {
    pub fn new(mut settings: Settings) -> Result<Self> {
        if settings.eager {
            settings.workers = settings.workers.min(most_programs()?);
        }
        let builder = Builder::new(settings.confine)?;
        if settings.eager {
            builder.sandbox.warm_up(settings.workers.min(2));
        }
        let workers = ThreadPoolBuilder::new().num_threads(settings.workers).build();
        let workers = workers.map_err(|cause| {
            Error::new(format!("cannot start the workers: {cause}")).help("lower -j")
        })?;
        let (machine, host_limits, unknown_languages) = Default::default();
        let oom_kills = OomKills::so_far();
        Ok(Self { builder, settings, workers, machine, host_limits, unknown_languages, oom_kills })
    }

    /// What has really been enforced for every program so far; before the first, what would be.
    pub fn enforcement(&self) -> Result<Enforcement> {
        match self.settings.confine {
            true => Ok(self.builder.sandbox.features()?.enforcement()),
            false => Ok(Enforcement::default()),
        }
    }

    /// `limits` with the time factor applied.
    pub fn scaled(&self, limits: Limits) -> Limits {
        limits.with_time_factor(self.settings.time_factor)
    }

    /// Notes what this machine lacks for `problem`, and gives those of its limits that are too low.
    pub fn check_host(&self, problem: &Problem) -> Vec<HostLimit> {
        for id in problem.time_factors.keys() {
            if self.builder.languages.by_id(id).is_none() {
                self.unknown_languages.lock().insert((problem.slug.clone(), id.clone()));
            }
        }
        let longest = problem.limits.with_time_factor(problem.largest_time_factor());
        self.host_limits_below(self.scaled(longest))
    }

    /// All that `check_host` has found: a problem's slug, and the language's id.
    pub fn unknown_languages_met(&self) -> BTreeSet<(String, String)> {
        self.unknown_languages.lock().clone()
    }

    /// The machine's limits that keep a program from having `limits`.
    pub fn host_limits_below(&self, limits: Limits) -> Vec<HostLimit> {
        let found = Job::new(Vec::new(), limits).host_limits();
        self.host_limits.lock().extend(&found);
        found
    }

    /// All that `host_limits_below` has given.
    pub fn host_limits_met(&self) -> BTreeSet<HostLimit> {
        self.host_limits.lock().clone()
    }

    /// Whether one program could take the processes that another needs.
    pub(super) fn is_crowded(&self) -> bool {
        static CEILING: std::sync::LazyLock<u64> = std::sync::LazyLock::new(task_ceiling);
        self.settings.workers > 1 && *CEILING < 2 * CASE_TASKS * (self.settings.workers as u64 + 1)
    }

    /// Does `work`; and again, alone, if its result may be due to whatever else was running.
    /// `work` must not call this itself.
    pub(super) fn confirmed<T>(
        &self,
        mut work: impl FnMut(Try) -> Result<T>,
        in_doubt: impl Fn(&T) -> bool,
    ) -> Result<T> {
        let shared = self.machine.read();
        let first = work(Try::First);
        drop(shared);
        if !first.as_ref().map_or_else(|_| self.is_crowded(), in_doubt) {
            return first;
        }
        drop(first);
        let _alone = self.machine.write();
        work(Try::Alone)
    }
}
