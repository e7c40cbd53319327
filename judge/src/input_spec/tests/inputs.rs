//! Makes, checks and shrinks inputs for the tests.

use super::samples::parsed;
use crate::input_spec::{Description, Shape, Shrinker, Size};

/// Shrinks the first failing input of a middling size, with several sizes of batch.
pub fn smallest(description: &Description, fails: impl Fn(&str) -> bool) -> String {
    let mut inputs =
        (0..1000).map(|index| description.generate(3, index, Size::Within(20)).unwrap());
    let failing = inputs.find(|input| fails(input)).expect("some input fails");
    let results = [1, 5].map(|batch| {
        let mut shrinker = Shrinker::new(description, &failing).unwrap();
        loop {
            let proposals = shrinker.proposals(batch);
            if proposals.is_empty() {
                return shrinker.smallest().to_owned();
            }
            let first = proposals.into_iter().position(&fails);
            shrinker.report(first);
        }
    });
    assert_eq!(results[0], results[1]);
    results[0].clone()
}

pub fn rows(input: &str) -> Vec<Vec<i64>> {
    input
        .lines()
        .map(|line| line.split_whitespace().map(|word| word.parse().unwrap()).collect())
        .collect()
}

/// Shrinks as if about one input in three failed, and checks every proposal.
pub fn check(description: &Description, input: &str, source: &str) {
    assert_eq!(description.validate(input), Ok(()), "generated for\n{source}\n{input}");
    let values = description.read(input, true).unwrap();
    assert_eq!(description.render(&values).as_deref(), Some(input), "{source}");
    let mut shrinker = Shrinker::new(description, input).unwrap();
    for _ in 0..6 {
        let proposals = shrinker.proposals(3);
        for proposal in &proposals {
            assert_eq!(description.validate(proposal), Ok(()), "shrunk for\n{source}\n{proposal}");
        }
        let failing = proposals
            .iter()
            .position(|text| blake3::hash(text.as_bytes()).as_bytes()[0].is_multiple_of(3));
        shrinker.report(failing);
    }
}

/// Inputs of every size and shape, which are valid and shrink to valid ones.
pub fn every_input(text: &str) -> Vec<String> {
    every_input_of(&parsed(text), text)
}

/// `text` is that of the description.
pub fn every_input_of(description: &Description, text: &str) -> Vec<String> {
    let mut inputs = Vec::new();
    let bounds = description.bound_shapes().into_iter().map(|(_, shape)| shape);
    let shapes = [
        vec![Shape::default(); 3],
        vec![Shape::mixed(); 3],
        description.shapes(),
        bounds.collect(),
    ];
    for (index, shape) in (0..).zip(shapes.concat()) {
        for size in
            [Size::Within(0), Size::Within(4), Size::Medium, Size::Large, Size::ANY, Size::Largest]
        {
            let input = description.generate_as(5, index, size, &shape);
            let input = input.unwrap_or_else(|it| panic!("{it} at {size:?}, {shape:?} in\n{text}"));
            assert_eq!(description.validate(&input), Ok(()), "{text}\n{input}");
            if size == Size::Within(4) && index < 6 {
                check(description, &input, text);
            }
            inputs.push(input);
        }
    }
    inputs
}

/// The largest input, which is valid.
pub fn largest(text: &str) -> String {
    let description = parsed(text);
    let input =
        description.generate(1, 0, Size::Largest).unwrap_or_else(|it| panic!("{it} in\n{text}"));
    assert_eq!(description.validate(&input), Ok(()), "{text}");
    input
}
