//! A time limit from the submissions, for a package that states none.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::cache::Key;
use crate::evaluate::{Evaluator, Judge, Options, Until};
use crate::formats::{ForeignProblem, TIME_LIMIT_ADVICE, Timing};
use crate::model::{
    ACCEPTED, Error, Event, Events, Limits, Problem, Result, Solution, Verdict, show_time,
};
use crate::source::Candidate;
use crate::text::list_names;

/// A submission that needs longer for one case is not counted.
const LONGEST: Duration = Duration::from_secs(60);

#[derive(Default, Serialize, Deserialize)]
struct Measured {
    slowest: Duration,
    by: String,
    uncounted: Vec<String>,
}

/// Does nothing if the problem has a limit. The times are remembered until anything that decides them changes.
pub fn measure_time_limit(
    judge: &Judge,
    foreign: &mut ForeignProblem,
    events: Events,
) -> Result<()> {
    let Some(Timing { labels, multiplier, resolution }) = foreign.timing else { return Ok(()) };
    let (problem, builder) = (&foreign.problem, &judge.builder);
    let is_timed =
        |it: &&Solution| it.label.as_ref().is_ok_and(|label| labels.contains(&label.folder));
    let timed: Vec<_> = problem.solutions.iter().filter(is_timed).collect();

    // The folder is named for a hash of the programs.
    let comparisons = Vec::from_iter(problem.cases.iter().map(|case| problem.comparison_for(case)));
    let limits = (problem.limits, problem.validation_limits);
    let settings = format!("{:?}", (labels, limits, comparisons, &problem.interactor));
    let mut key = Key::new("timing").with_path(&problem.folder).with(settings);
    for language in builder.languages.all() {
        let tools =
            timed.iter().any(|it| language.owns(&it.path)).then(|| builder.tools(language).ok());
        key = key.with(format!("{language:?} {tools:?}"));
    }
    let key = problem.data_files().fold(key, |key, file| key.with_stamp(file));
    let Measured { slowest, by, uncounted } = match builder.cache.notes(&key).pop() {
        Some(measured) => measured,
        None => measure(judge, problem, &timed, events)
            .inspect(|it| builder.cache.add_note(&key, it))?,
    };

    let steps = (slowest.as_secs_f64() * multiplier / resolution).ceil().max(1.0);
    let limit = Duration::from_millis((steps * resolution * 1e3).round().clamp(1.0, 3.6e6) as u64);
    foreign.problem.limits.time = limit;
    let (limit, slowest) = (show_time(limit), show_time(slowest));
    foreign.note(format!("the time limit, {limit}, was measured here: {by} took {slowest}"));
    if !uncounted.is_empty() {
        foreign
            .note(format!("not timed, as they do not run or pass here: {}", list_names(uncounted)));
    }
    Ok(())
}

fn measure(
    judge: &Judge,
    problem: &Problem,
    timed: &[&Solution],
    events: Events,
) -> Result<Measured> {
    let evaluator = Evaluator::new(judge, problem)?;
    let (mut measured, mut has_accepted) = (Measured::default(), false);
    for solution in timed {
        let name = solution.submission_name().unwrap_or_default();
        events(Event::Timing(name));
        let Some(time) = slowest_case(&evaluator, solution)? else {
            measured.uncounted.push(name.into());
            continue;
        };
        if time >= measured.slowest {
            (measured.slowest, measured.by) = (time, name.into());
        }
        has_accepted |= solution.label == Ok(ACCEPTED);
    }
    let message = "the package has no time limit, and no accepted submission that passes here";
    if has_accepted { Ok(measured) } else { Err(Error::new(message).help(TIME_LIMIT_ADVICE)) }
}

/// `None` if it cannot be built here, or fails in a way that its label does not allow.
fn slowest_case(evaluator: &Evaluator, solution: &Solution) -> Result<Option<Duration>> {
    let (problem, must_pass) = (evaluator.problem, solution.label == Ok(ACCEPTED));
    let limits =
        Limits { time: LONGEST.div_f64(evaluator.judge.settings.time_factor), ..problem.limits };
    let until = if must_pass { Until::Failure } else { Until::Error };
    let options = Options { limits: Some(limits), until, ..Options::default() };
    let Ok(Ok(program)) = evaluator.build(&Candidate::Path(solution.path.clone()), &options) else {
        return Ok(None);
    };
    let outcomes = evaluator.run(&program, &problem.cases, &options)?;
    let is_allowed =
        |verdict| verdict == Verdict::Accepted || !must_pass && verdict != Verdict::TimeLimit;
    let counts = outcomes.iter().all(|it| is_allowed(it.verdict()));
    Ok(outcomes.iter().map(|it| it.cpu).max().filter(|_| counts))
}
