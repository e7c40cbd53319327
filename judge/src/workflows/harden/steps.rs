//! All the steps, in order.

use super::probe::Probe;
use super::search::{Present, Search};
use super::solvers::Solvers;
use super::{HardenOptions, pool, suspect};
use crate::evaluate::{Evaluator, Reference};
use crate::generate::{GroupRule, Inputs};
use crate::model::{Cancelled, Error, Event, GeneratedBy, HardenReport, Result};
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
    inputs.can_make()?;
    let reference =
        &Reference::trusted(evaluator, None)?.ok_or_else(|| Reference::missing(problem))?;
    let solvers = &Solvers::new(evaluator, inputs, reference, options.events)?;
    let present = present(solvers, options)?;

    let pool = pool::make(solvers, options)?;
    for (place, GroupRule { name, .. }) in inputs.groups.iter().enumerate() {
        let meets = |probe: &Probe| probe.in_groups.iter().any(|&(rule, _)| rule == place);
        if !pool.probes.iter().any(meets) {
            (options.events)(Event::Warning(&format!(
                "no input was found for the group `{name}`; check that its rule can be met"
            )));
        }
    }
    let small = pool.probes[..pool.searched].iter().filter(|it| !it.is_large);
    let small = Vec::from_iter(small.take(CROSS_CHECKED));
    options.each(evaluator, "comparing the right solutions", &small, |it| {
        solvers.agree(it).map(Some)
    })?;

    let options = &HardenOptions { cancelled: catch_interrupt()?, ..*options };
    let suspects = suspect::gather(solvers, options)?;
    let mut search = Search { solvers, options, present, pool, dossiers: Vec::new() };
    search.try_present(&suspects)?;
    let likely = search.plan(0)?;
    search.hunt(&likely)?;
    let mut plan = search.plan(solvers.known.len())?;
    search.try_plan(&plan)?;
    search.add_stalls(&mut plan)?;

    let (mut report, cases) = search.summary(&plan);
    if !options.dry_run && !cases.is_empty() {
        report.files = add::save(problem, &cases)?;
    }
    Ok(report)
}

/// Every right solution must pass them: else nobody knows which of them to believe.
fn present(solvers: &Solvers, options: &HardenOptions) -> Result<Present> {
    let Evaluator { judge, problem, .. } = solvers.evaluator;
    let probes = judge
        .map(&problem.cases, |case| Probe::of_case(solvers.inputs, case, solvers.known.len()))?;
    let runs = Vec::from_iter(
        solvers.right().flat_map(|known| (0..probes.len()).map(move |case| (known, case))),
    );
    options.each(solvers.evaluator, "timing the right solutions", &runs, |&(known, case)| {
        let Some(_) = solvers.time(known, &probes[case])? else {
            let (name, case) = (solvers.known[known].name(), &problem.cases[case].name);
            let message = format!("{name} should be accepted, but fails `{case}`");
            return Err(
                Error::new(message).help(format!("see why with `judge verify {}`", problem.slug))
            );
        };
        Ok(None::<()>)
    })?;
    let is_earlier = |it: &Probe| {
        it.answer().is_some_and(|it| it.case.generated_by == Some(GeneratedBy::Harden))
    };
    let (earlier, own) = probes.into_iter().partition(is_earlier);
    Ok(Present { own, earlier })
}
