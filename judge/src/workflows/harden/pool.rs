//! Makes the inputs to choose from.

use std::collections::HashSet;

use super::probe::Probe;
use super::solvers::Solvers;
use crate::evaluate::GroupRule;
use crate::generate::{Draw, IfHard};
use crate::input_spec::{Description, Shape, Size};
use crate::model::{NEVER, Result};

/// Random small inputs, on which programs are tried, and the sizes that they have in turn.
const SEARCHED: usize = 140;
const REACHES: [u32; 10] = [4, 8, 2, 5, 12, 3, 6, 25, 1, 60];
/// Tiny inputs that are only looked through for features, which takes no process.
const LOOKED_THROUGH: usize = 1500;
/// A largest input of so few bytes is cheap enough to answer just to see its answer.
const SHORT_BYTES: usize = 16 << 10;

/// An input to make.
struct Aim<'a> {
    size: Size,
    /// Without one, it is drawn as `stress` draws it.
    shape: Option<Shape>,
    is_searched: bool,
    is_large: bool,
    rule: Option<&'a GroupRule>,
}

/// Those that are searched come first, and have been answered.
pub(super) fn make(solvers: &Solvers) -> Result<Vec<Probe>> {
    let Solvers { inputs, options, .. } = solvers;
    let seed = options.seed;
    let rules = &solvers.evaluator.problem.input;
    // A generator may keep to rules that the description does not know.
    let description = inputs.description.as_ref().filter(|_| rules.generator.is_none());
    let mut aims = aims(description);
    for rule in &inputs.groups {
        let sizes = REACHES.map(Size::Within).into_iter();
        let sizes = sizes.chain([Size::Medium, Size::Largest, Size::Largest]);
        let bounds = description.into_iter().flat_map(|_| bounds(&rule.description));
        aims.extend(sizes.map(random).chain(bounds).map(|aim| Aim { rule: Some(rule), ..aim }));
    }
    aims.sort_by_key(|aim| !aim.is_searched);
    let aims: Vec<_> = (0..).zip(aims).collect();
    let made = solvers.each("making inputs", &aims, NEVER, |&(index, ref aim)| {
        let Aim { size, rule, is_large, is_searched, .. } = *aim;
        let narrowed = rule.map(|rule| &rule.description);
        let draw = Draw { rule, ..Draw::new(seed, index, size, IfHard::GiveUp) };
        let input = match narrowed.or(description).zip(aim.shape.as_ref()) {
            Some((description, shape)) => {
                description.generate_as(seed, index.into(), size, shape).ok()
            }
            // If not even the first can be made, that is an error.
            None if index == 0 => {
                Some(inputs.draw(Draw { if_hard: IfHard::Insist, ..draw })?.input()?)
            }
            None => inputs.draw(draw)?.input().ok(),
        };
        let is_in_group = |input: &String| narrowed.is_none_or(|rule| rule.validate(input).is_ok());
        let Some(input) = input.filter(is_in_group) else { return Ok(None) };
        let is_valid = aim.shape.is_none() || rules.validators.is_empty();
        let probe = Probe { is_valid, is_large, is_searched, ..solvers.probe(&input)? };
        if is_searched || size == Size::Largest && probe.bytes <= SHORT_BYTES {
            solvers.answer(&probe)?;
        }
        Ok((!probe.is_rejected()).then_some(probe))
    })?;
    let mut seen = HashSet::new();
    Ok(made.into_iter().flatten().filter(|probe| seen.insert(probe.hash)).collect())
}

/// One that is searched.
fn random<'a>(size: Size) -> Aim<'a> {
    let is_large = !matches!(size, Size::Within(_));
    Aim { size, shape: None, is_searched: true, is_large, rule: None }
}

/// One that is only looked through.
fn shaped<'a>(size: Size, shape: Shape) -> Aim<'a> {
    Aim { shape: Some(shape), is_searched: false, ..random(size) }
}

fn bounds<'a>(description: &Description) -> impl Iterator<Item = Aim<'a>> {
    let shapes = description.bound_shapes().into_iter();
    shapes.map(|shape| Aim { is_large: true, ..shaped(Size::Within(3), shape) })
}

fn aims<'a>(description: Option<&Description>) -> Vec<Aim<'a>> {
    let small = REACHES.iter().cycle().take(SEARCHED).map(|&reach| Size::Within(reach));
    let sizes = small.chain([Size::Within(0), Size::Medium, Size::Medium, Size::Largest]);
    let mut aims: Vec<_> = sizes.map(random).collect();
    let Some(description) = description else {
        aims.extend([Size::Large, Size::Largest, Size::Largest].map(random));
        return aims;
    };
    let shapes = description.shapes();
    for size in [Size::Within(4), Size::Within(10)] {
        aims.extend(shapes.iter().map(|shape| Aim { shape: Some(shape.clone()), ..random(size) }));
    }
    for shape in &shapes {
        aims.push(shaped(Size::Largest, shape.clone()));
        aims.push(shaped(Size::Largest, description.alone(shape)));
    }
    aims.extend(bounds(description));
    let in_turn = shapes.iter().cycle().flat_map(|shape| [shape.clone(), Shape::default()]);
    let tiny = (2..7).cycle().zip(in_turn).take(LOOKED_THROUGH);
    aims.extend(tiny.map(|(reach, shape)| shaped(Size::Within(reach), shape)));
    aims
}
