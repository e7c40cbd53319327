//! `judge grade`

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::candidate::IncludeOption;
use super::options::{JudgeOptions, SetOption, require_sandbox, warn_about_host};
use super::output::{self, Exit};
use super::progress;
use super::reports::ReportOptions;
use crate::build::Includes;
use crate::catalog::Catalog;
use crate::evaluate::Deadline;
use crate::generate::random_seed;
use crate::model::{Error, Problem, Result, Shard};
use crate::problem::{Matcher, parse_time};
use crate::report::Format;
use crate::roster::Index;
use crate::submissions::{Class, Context};
use crate::workflows::collect::collect;
use crate::workflows::grade::{Fresh, GradeOptions, grade};

/// The largest whole number that every JSON reader keeps exactly.
const LARGEST_SEED: u64 = (1 << 53) - 1;
/// Gradescope stops an autograder after ten minutes, unless it is set otherwise.
const GRADESCOPE_DEADLINE: Duration = Duration::from_secs(9 * 60);

/// Score one contribution or a whole class
#[derive(Args)]
#[command(after_help = "Examples:
  judge grade knight.py --fresh 50
  judge grade class/ --format html=report.html --format csv=scores.csv --feedback feedback/
  judge grade moodle.zip -p knight -p rooms --roster worksheet.csv --format gradebook=upload.csv
  judge grade class/ --shard 2/8 --format json=shard-2.json")]
pub struct Arguments {
    /// A submission; or a class, as a folder or a zip
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A problem of the assignment: a slug, its folder or its file; may be repeated [default: from each submission's name]
    #[arg(short, long = "problem", value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    #[command(flatten)]
    set: SetOption,
    #[command(flatten)]
    include: IncludeOption,
    /// Add N new hidden cases to each problem, answered by its reference
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=10_000))]
    fresh: Option<u16>,
    /// The seed of the fresh cases [default: a random one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=LARGEST_SEED))]
    seed: Option<u64>,
    /// Grade only part I of N, for `judge merge` to join
    #[arg(long, value_name = "I/N", value_parser = shard, conflicts_with = "feedback")]
    shard: Option<Shard>,
    /// Judge every case and retry every failed build, whatever an earlier grading found
    #[arg(long)]
    no_reuse: bool,
    /// End within this time; unfinished cases earn nothing [default: 9min with --format gradescope]
    #[arg(long, value_name = "DURATION", value_parser = parse_time)]
    deadline: Option<Duration>,
    /// Copy each program to DIR/<problem>/<author>/, for a copy detector
    #[arg(long, value_name = "DIR", conflicts_with = "shard")]
    collect: Option<PathBuf>,
    #[command(flatten)]
    reports: ReportOptions,
    #[command(flatten)]
    judge: JudgeOptions,
}

impl Arguments {
    pub fn run(self) -> Result<Exit> {
        self.grade().map_err(|error| error.revealed_if(self.reports.reveal))
    }

    fn grade(&self) -> Result<Exit> {
        let usual = self.reports.wants(Format::Gradescope).then_some(GRADESCOPE_DEADLINE);
        let deadline = self.deadline.or(usual).map(Deadline::after);
        let fresh = self.fresh()?;
        let roster = self.reports.prepare(self.shard, &self.paths)?;
        let mut judge = self.judge.judge()?;
        judge.builder.includes =
            Includes { submissions: self.paths.clone(), ..self.include.includes()? };
        require_sandbox(&judge)?;
        let catalog = self.set.catalog(&judge);
        let chosen = self.assignment(&catalog)?;
        let students = Index::new(roster.as_ref().map_or(&[], |roster| &roster.students));
        let context = Context {
            matcher: Matcher { set: catalog.set()?, chosen: &chosen },
            languages: &judge.builder.languages,
            is_student: &|name| students.knows(name),
        };

        progress::say("looking for submissions");
        let class = Class::find(&self.paths, context, &judge.builder.sandbox)?;
        self.reports.check_authors(class.authors().len())?;
        if let Some(folder) = &self.collect {
            collect(&class, &self.paths, folder, &output::follow)?;
        }
        let (shard, afresh, reveal) = (self.shard, self.no_reuse, self.reports.reveal);
        let options =
            GradeOptions { fresh, shard, afresh, reveal, deadline, events: &output::follow };
        let report = grade(&judge, &class, &options)?;
        warn_about_host(&judge)?;
        self.reports.deliver(report, roster)
    }

    /// The problems that were named, sorted; or else the one that the current folder lies in.
    fn assignment(&self, catalog: &Catalog) -> Result<Vec<Problem>> {
        let current = catalog.current().filter(|_| self.problems.is_empty());
        let mut problems = BTreeMap::<String, Problem>::new();
        for name in self.problems.iter().chain(&current) {
            let problem = catalog.named(name)?;
            if problems.get(&problem.slug).is_some_and(|other| other.folder != problem.folder) {
                return Err(Error::new(format!("two of the problems are called {}", problem.slug))
                    .help("rename one of their folders"));
            }
            problems.insert(problem.slug.clone(), problem);
        }
        Ok(problems.into_values().collect())
    }

    fn fresh(&self) -> Result<Option<Fresh>> {
        let Some(count) = self.fresh.filter(|&count| count > 0) else { return Ok(None) };
        if self.seed.is_none() && self.shard.is_some() {
            return Err(Error::new("with --shard, --fresh needs a seed that all shards share")
                .help("add the same --seed N to each"));
        }
        Ok(Some(Fresh { count, seed: self.seed.unwrap_or_else(random_seed) }))
    }
}

fn shard(text: &str) -> Result<Shard, String> {
    let numbers = text.split_once('/').and_then(|(index, count)| {
        Some(Shard { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
    });
    let shard = numbers.filter(|shard| (1..=shard.count).contains(&shard.index));
    shard.ok_or_else(|| "give I/N with I from 1 to N, such as 2/8".into())
}
