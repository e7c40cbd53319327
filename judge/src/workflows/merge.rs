//! Joins the saved shards of one grading into the report that it would have given whole.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::model::{Error, GradeReport, Keep, MIB, REPORT_FORMAT, Result, Shard};
use crate::text::{file_name, fold_name, list_names, plural, read_text, too_large};

const MOST_BYTES: u64 = 1024 * MIB;
const SAME_COMMAND: &str = "run every shard with the same command, problems and submissions";

/// A report that is no shard stands for the whole, so it can be turned into another format.
/// Without a `keep` or an `assignment`, that of the reports holds. Nothing is set aside yet.
pub fn merge(files: &[PathBuf], keep: Option<Keep>, assignment: &[PathBuf]) -> Result<GradeReport> {
    let mut shards: BTreeMap<usize, (&Path, GradeReport)> = BTreeMap::new();
    for file in files {
        let mut report = open(file)?;
        report.keep = keep.or(report.keep);
        if !assignment.is_empty() {
            report.assignment = slugs_in(&report, file, assignment)?;
        }
        let shard = report.shard.unwrap_or(Shard::WHOLE);
        if let Some((other, first)) = shards.values().next()
            && let Some(what) = difference(first, &report)
        {
            let message = format!("{} and {} {what}", other.display(), file.display());
            return Err(Error::new(message).help(SAME_COMMAND));
        }
        if let Some((other, _)) = shards.insert(shard.index, (file, report)) {
            let (first, second) = (other.display(), file.display());
            return Err(Error::new(format!("shard {shard} is repeated: {first} and {second}"))
                .help("give each shard of one grading once"));
        }
    }
    let present: Vec<_> = shards.keys().copied().collect();
    let mut reports = shards.into_values().map(|(_, report)| report);
    let mut whole = reports.next().ok_or_else(|| Error::new("there is no report to merge"))?;
    check_complete(&present, whole.shard.take().unwrap_or(Shard::WHOLE).count)?;
    for part in reports {
        whole.sandbox.files &= part.sandbox.files;
        whole.sandbox.network &= part.sandbox.network;
        whole.sandbox.processes &= part.sandbox.processes;
        for (problem, theirs) in whole.problems.iter_mut().zip(part.problems) {
            problem.reference = problem.reference.take().or(theirs.reference);
        }
        whole.submissions.extend(part.submissions);
    }
    let (held, wanted) = (whole.submissions.len(), whole.roster.submissions);
    if held != wanted {
        let held = plural(held, "submission");
        return Err(Error::new(format!("the reports hold {held}, but the class had {wanted}"))
            .help("a report was edited; grade its shard again"));
    }
    whole.sort();
    Ok(whole)
}

/// The problems that `names` mean, sorted. A saved report knows no alias.
fn slugs_in(report: &GradeReport, file: &Path, names: &[PathBuf]) -> Result<Vec<String>> {
    let known = report.problems.iter().map(|problem| problem.slug.as_str());
    let mut slugs = BTreeSet::new();
    for name in names.iter().map(|name| file_name(name)) {
        let slug = known.clone().find(|slug| fold_name(slug) == fold_name(&name));
        slugs.insert(slug.map(String::from).ok_or_else(|| {
            let (file, known) = (file.display(), list_names(known.clone()));
            Error::new(format!("{file} has no problem `{name}`; it has {known}"))
                .help("give a slug. If nobody handed that problem in, give -p to `judge grade`.")
        })?);
    }
    Ok(Vec::from_iter(slugs))
}

fn check_complete(present: &[usize], count: usize) -> Result<()> {
    const LISTED: usize = 12;
    let missing = (1..=count).filter(|index| present.binary_search(index).is_err());
    let mut names: Vec<_> = missing.take(LISTED).map(|it| format!("{it}/{count}")).collect();
    let total = count - present.len();
    names.extend((total > LISTED).then(|| format!("and {} more", total - LISTED)));
    match total {
        0 => return Ok(()),
        1 => Err(Error::new(format!("shard {} is missing", names[0]))),
        _ => Err(Error::new(format!("shards {} are missing", names.join(", ")))),
    }
    .map_err(|error| error.help("grade what is missing, and give all the reports"))
}

/// How two reports cannot be of one grading.
fn difference(a: &GradeReport, b: &GradeReport) -> Option<String> {
    let both = |what: &str, show: &dyn Fn(&GradeReport) -> String| {
        (show(a) != show(b)).then(|| format!("have different {what}: {} and {}", show(a), show(b)))
    };
    let slugs = |report: &GradeReport| {
        format!("{:?}", report.problems.iter().map(|it| &it.slug).collect::<Vec<_>>())
    };
    let changed = a.problems.iter().zip(&b.problems).find(|(a, b)| a.digest != b.digest);
    both("numbers of shards", &|it| it.shard.unwrap_or(Shard::WHOLE).count.to_string())
        .or_else(|| both("numbers of fresh cases", &|it| it.fresh.to_string()))
        .or_else(|| both("seeds", &|it| it.seed.map_or("none".into(), |it| it.to_string())))
        .or_else(|| both("time factors", &|it| it.time_factor.to_string()))
        .or_else(|| both("values of --keep", &|it| it.keep.map_or("none", Into::into).into()))
        .or_else(|| both("problems", &slugs))
        .or_else(|| both("values of -p", &|it| format!("{:?}", it.assignment)))
        .or_else(|| {
            changed.map(|it| format!("are from different versions of the problem {}", it.0.slug))
        })
        .or_else(|| (a.roster != b.roster).then(|| "are from different submissions".into()))
}

fn open(file: &Path) -> Result<GradeReport> {
    #[derive(Deserialize)]
    struct Envelope {
        format: u64,
        report: String,
    }
    if file.metadata().is_ok_and(|file| file.len() > MOST_BYTES) {
        return Err(too_large(file, MOST_BYTES));
    }
    let text = read_text(file, MOST_BYTES)?;
    let refuse = |why: String| {
        Error::new(format!("{} is not a whole grade report: {why}", file.display()))
            .help("write one with `judge grade … --format json=FILE`")
    };
    let envelope: Envelope = serde_json::from_str(&text).map_err(|it| refuse(it.to_string()))?;
    if envelope.format > REPORT_FORMAT.into() {
        let message = format!("{} is a report of format {}", file.display(), envelope.format);
        return Err(Error::new(message).help("upgrade judge"));
    }
    if envelope.report != "grade" {
        return Err(refuse(format!("it is a `{}` report", envelope.report)));
    }
    let mut report: GradeReport =
        serde_json::from_str(&text).map_err(|it| refuse(it.to_string()))?;
    // A shard sees only some of an author's submissions, so the choice is made again.
    report.submissions.append(&mut report.set_aside);
    report.submissions.iter_mut().for_each(|it| it.run.migrate());
    let is_listed = |slug: &String| report.problems.iter().any(|problem| problem.slug == *slug);
    let mut slugs = report.submissions.iter().map(|it| &it.run.problem).chain(&report.assignment);
    if let Some(stray) = slugs.find(|slug| !is_listed(slug)) {
        return Err(refuse(format!("`{stray}` is not among its problems")));
    }
    match report.shard {
        Some(shard) if !(1..=shard.count).contains(&shard.index) => {
            Err(refuse(format!("there is no shard {shard}")))
        }
        _ => Ok(report),
    }
}
