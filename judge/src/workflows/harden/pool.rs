//! Makes the inputs to choose from.

use std::collections::HashSet;

use super::HardenOptions;
use super::probe::Probe;
use super::solvers::Solvers;
use crate::input_spec::{Description, Shape, Size};
use crate::model::Result;

/// Random small inputs, on which programs are tried, and the sizes that they have in turn.
const SEARCHED: usize = 140;
const REACHES: [u32; 10] = [4, 8, 2, 5, 12, 3, 6, 25, 1, 60];
/// Tiny inputs that are only looked through for features, which takes no process.
const LOOKED_THROUGH: usize = 1500;
/// A largest input of so few bytes is cheap enough to answer just to see its answer.
const SHORT_BYTES: usize = 16 << 10;

pub(super) struct Pool {
    pub probes: Vec<Probe>,
    /// So many, from the first on, are searched for one that catches a program.
    pub searched: usize,
}

struct Draw {
    size: Size,
    /// Without one, it is made as `stress` makes it.
    shape: Option<Shape>,
    is_searched: bool,
    is_large: bool,
    /// The place of the group's rule that it keeps to.
    rule: Option<usize>,
}

/// All that are searched have been answered.
pub(super) fn make(solvers: &Solvers, options: &HardenOptions) -> Result<Pool> {
    let (inputs, seed) = (solvers.inputs, options.seed);
    // A generator may keep to rules that the description does not know.
    let description =
        inputs.description.as_ref().filter(|_| solvers.evaluator.problem.input.generator.is_none());
    let mut draws = draws(description);
    for (place, rule) in inputs.groups.iter().enumerate() {
        draws.extend(group_draws(place, description.map(|_| &rule.description)));
    }
    draws.sort_by_key(|draw| !draw.is_searched);
    let draws: Vec<_> = (0..).zip(draws).collect();
    let made = options.each(solvers.evaluator, "making inputs", &draws, |(index, draw)| {
        let rule = draw.rule.map(|place| &inputs.groups[place]);
        let description = rule.map(|it| &it.description).or(description);
        let input = match (description.zip(draw.shape.as_ref()), rule) {
            (Some((description, shape)), _) => {
                description.generate_as(seed, (*index).into(), draw.size, shape).ok()
            }
            (None, Some(rule)) => {
                inputs.make_for(rule, seed, *index, draw.size, options.cancelled)?
            }
            _ if *index == 0 => Some(inputs.make(seed, *index, draw.size)?),
            _ => inputs.try_make(seed, *index, draw.size, options.cancelled)?.ok(),
        };
        let Some(input) = input else { return Ok(None) };
        let is_valid =
            draw.shape.is_none() || solvers.evaluator.problem.input.validators.is_empty();
        let probe = Probe { is_valid, ..solvers.probe(&input, draw.is_large)? };
        if draw.is_searched || draw.size == Size::Largest && probe.bytes <= SHORT_BYTES {
            solvers.answer(&probe)?;
        }
        Ok(Some((draw.is_searched, probe)).filter(|(_, probe)| !probe.is_rejected()))
    })?;
    let mut seen = HashSet::new();
    let made: Vec<_> = made.into_iter().filter(|(_, probe)| seen.insert(probe.hash)).collect();
    let searched = made.iter().filter(|(is_searched, _)| *is_searched).count();
    Ok(Pool { probes: made.into_iter().map(|(_, probe)| probe).collect(), searched })
}

fn draw(size: Size, shape: Option<Shape>, is_searched: bool) -> Draw {
    Draw { size, shape, is_searched, is_large: !matches!(size, Size::Within(_)), rule: None }
}

fn bound_draws(description: &Description) -> impl Iterator<Item = Draw> {
    let shapes = description.bound_shapes().into_iter();
    shapes.map(|shape| Draw { is_large: true, ..draw(Size::Within(3), Some(shape), false) })
}

/// For the rule at `place`. `narrowed` is its description, if inputs are made from that.
fn group_draws(place: usize, narrowed: Option<&Description>) -> impl Iterator<Item = Draw> {
    let sizes =
        REACHES.map(Size::Within).into_iter().chain([Size::Medium, Size::Largest, Size::Largest]);
    let draws =
        sizes.map(|size| draw(size, None, true)).chain(narrowed.into_iter().flat_map(bound_draws));
    draws.map(move |draw| Draw { rule: Some(place), ..draw })
}

fn draws(description: Option<&Description>) -> Vec<Draw> {
    let small = REACHES.iter().cycle().take(SEARCHED).map(|&reach| Size::Within(reach));
    let sizes = small.chain([Size::Within(0), Size::Medium, Size::Medium, Size::Largest]);
    let mut draws: Vec<_> = sizes.map(|size| draw(size, None, true)).collect();
    let Some(description) = description else {
        draws
            .extend([Size::Large, Size::Largest, Size::Largest].map(|size| draw(size, None, true)));
        return draws;
    };
    let shapes = description.shapes();
    for size in [Size::Within(4), Size::Within(10)] {
        draws.extend(shapes.iter().map(|shape| draw(size, Some(shape.clone()), true)));
    }
    for shape in &shapes {
        draws.extend(
            [shape.clone(), description.alone(shape)]
                .map(|shape| draw(Size::Largest, Some(shape), false)),
        );
    }
    draws.extend(bound_draws(description));
    let tiny =
        (2..7).cycle().zip(shapes.iter().cycle().flat_map(|it| [it.clone(), Shape::default()]));
    draws.extend(
        tiny.take(LOOKED_THROUGH)
            .map(|(reach, shape)| draw(Size::Within(reach), Some(shape), false)),
    );
    draws
}
