//! All the steps, in order.

use super::probe::Probe;
use super::search::Search;
use super::solvers::{HardenOptions, Solvers};
use super::{pool, suspect};
use crate::evaluate::{Evaluator, GroupRule, Reference};
use crate::generate::Inputs;
use crate::model::{Cancelled, Error, Event, HardenReport, NEVER, Result};
use crate::problem::Editor;
use crate::workflows::add;

/// So many random inputs are put to every right solution, only to see whether they agree.
const CROSS_CHECKED: usize = 50;

/// `catch_interrupt` is called as the search starts. Until then Ctrl-C has nothing to lose.
pub fn harden(
    evaluator: &Evaluator,
    options: &HardenOptions,
    catch_interrupt: fn() -> Result<Cancelled<'static>>,
) -> Result<HardenReport> {
    let problem = evaluator.problem;
    if !options.dry_run {
        Editor::file_of(problem)?;
    }
    let inputs = &Inputs::new(evaluator)?;
    inputs.can_make_valid()?;
    let reference =
        &Reference::trusted(evaluator, None)?.ok_or_else(|| Reference::missing(problem))?;
    let solvers = &Solvers::new(inputs, reference, options)?;
    let cases = present_cases(solvers)?;

    let pool = pool::make(solvers)?;
    for (place, GroupRule { name, .. }) in inputs.groups.iter().enumerate() {
        let meets = |probe: &Probe| probe.in_groups.iter().any(|&(rule, _)| rule == place);
        if !pool.iter().any(meets) {
            (options.events)(Event::Warning(&format!(
                "no input was found for the group `{name}`; check that its rule can be met"
            )));
        }
    }
    let small = pool.iter().filter(|probe| probe.is_searched && !probe.is_large);
    let small = Vec::from_iter(small.take(CROSS_CHECKED));
    let agree = |probe: &&Probe| solvers.agree(probe).map(Some);
    solvers.each("comparing the right solutions", &small, NEVER, agree)?;

    let cancelled = catch_interrupt()?;
    let mut search = Search { solvers, cancelled, cases, pool, suspects: Vec::new() };
    search.try_present(suspect::gather(solvers)?)?;
    let likely = search.plan(0)?;
    search.hunt(&likely)?;
    let mut plan = search.plan(solvers.known.len())?;
    search.try_plan(&plan)?;
    search.add_stalls(&mut plan)?;

    let (mut report, mut new) = search.summary(&plan);
    if !options.dry_run && !new.is_empty() {
        report.files = add::save(problem, &mut new)?;
    }
    Ok(report)
}

/// Every right solution must pass them: else nobody knows which of them to believe.
fn present_cases(solvers: &Solvers) -> Result<Vec<Probe>> {
    let Evaluator { judge, problem, .. } = solvers.evaluator;
    let probes = judge
        .map(&problem.cases, |case| Probe::of_case(solvers.inputs, case, solvers.known.len()))?;
    let runs = Vec::from_iter(
        solvers.right().flat_map(|known| (0..probes.len()).map(move |case| (known, case))),
    );
    solvers.each("timing the right solutions", &runs, NEVER, |&(known, case)| {
        solvers.time(known, &probes[case])?.map(Some).ok_or_else(|| {
            let (name, case) = (solvers.known[known].name(), &problem.cases[case].name);
            Error::new(format!("{name} should be accepted, but fails `{case}`"))
                .help(format!("see why with `judge verify {}`", problem.slug))
        })
    })?;
    Ok(probes)
}
