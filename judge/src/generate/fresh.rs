//! Hidden cases that nobody can have memorised.

use std::collections::HashSet;

use tempfile::TempDir;

use super::{Draw, IfHard, Inputs};
use crate::disk::copy_new;
use crate::evaluate::{Evaluator, Reference};
use crate::input_spec::Size;
use crate::model::{Case, CaseKind, Data, Error, Result};
use crate::report::words;
use crate::text::{self, read_all};

/// Their data lies in a temporary folder, as all of it may not fit in memory.
pub struct FreshCases {
    pub cases: Vec<Case>,
    /// Why some are smaller than they were meant to be.
    pub shortfall: Option<Error>,
    _folder: TempDir,
}

impl FreshCases {
    /// `count` cases named `fresh 1` and so on, answered by `reference`. They run from small to large,
    /// and the last of several is the largest. Groups that have a rule take turns, and each has its own
    /// largest. The same seed and count give the same cases.
    pub fn new(
        evaluator: &Evaluator,
        reference: &Reference,
        seed: u64,
        count: u32,
    ) -> Result<Self> {
        let Evaluator { judge, problem, .. } = evaluator;
        let inputs = Inputs::new(evaluator)?;
        inputs.can_make_valid()?;
        let stored = problem.cases.iter().map(|case| Ok(blake3::hash(&read_all(&case.input)?)));
        let stored = stored.collect::<Result<HashSet<_>>>()?;
        let folder = judge.builder.sandbox.temporary_folder()?;
        let case = |&index: &u32| {
            let turns = inputs.groups.len() as u32 + 1;
            let size = size(index / turns, (count - index % turns).div_ceil(turns));
            let draw = Draw::new(seed, index, size, IfHard::Resize);
            let draw = Draw { rule: inputs.turn(index), ..draw };
            let drawn = inputs.draw_new(draw, |hash| stored.contains(hash))?;
            let shortfall = drawn.shortfall();
            let (name, input) = (format!("fresh {}", index + 1), Data::bytes(drawn.input()?));
            let output = reference.answer(&input)?.map_err(|why| {
                let (slug, why) = (&problem.slug, words::cause(&why));
                Error::new(format!("cannot make `{name}` for {slug}: {why}"))
                    .help("correct the reference, or narrow the input description")
            })?;
            let save = |data: &Data, extension| {
                let file = folder.path().join(format!("{name}.{extension}"));
                let saved = copy_new(&file, text::open(data)?).map(|()| Data::RawFile(file));
                saved.map_err(|error| {
                    error.help("set TMPDIR to a folder with more space, or lower --fresh")
                })
            };
            let case = Case::new(&name, CaseKind::Fresh, save(&input, "in")?);
            Ok((Case { output: save(&output, "out")?, ..case }, shortfall))
        };
        let (cases, shortfalls): (_, Vec<_>) =
            judge.map(&Vec::from_iter(0..count), case)?.into_iter().unzip();
        Ok(Self { cases, shortfall: shortfalls.into_iter().flatten().next(), _folder: folder })
    }
}

/// Never the very smallest: there are so few of those that they could be memorised.
fn size(index: u32, count: u32) -> Size {
    match u64::from(index) * 100 / u64::from(count) {
        _ if index + 1 == count && count > 1 => Size::Largest,
        ..40 => Size::Within(10),
        40..80 => Size::Within(60),
        _ => Size::ANY,
    }
}
