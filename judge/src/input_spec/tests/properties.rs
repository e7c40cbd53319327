//! Whatever is generated or shrunk is valid, and whatever is valid is read by the stub.

use super::inputs::check;
use super::python::ask_python;
use super::samples::{SLUGS, of_problem, parsed, random};
use crate::input_spec::{Answers, DIALECTS, Size};

#[test]
fn the_problem_set_gets_valid_inputs() {
    for slug in SLUGS {
        let description = of_problem(slug);
        for index in 0..40 {
            check(
                &description,
                &description.generate(7, index, Size::Within(index as u32 / 3)).unwrap(),
                slug,
            );
        }
        for size in [Size::ANY, Size::Largest] {
            assert_eq!(
                description.validate(&description.generate(7, 0, size).unwrap()),
                Ok(()),
                "{slug}"
            );
        }
    }
}

#[test]
fn random_descriptions_get_valid_inputs() {
    let (mut asked, mut made) = (0, 0);
    for seed in 0..250 {
        let source = random(seed);
        let description = parsed(&source);
        for size in [Size::Within(0), Size::Within(4), Size::Medium, Size::Largest] {
            asked += 1;
            let Ok(input) = description.generate(seed, 0, size) else { continue };
            made += 1;
            if input.len() < 2000 {
                check(&description, &input, &source);
            } else {
                assert_eq!(description.validate(&input), Ok(()), "{source}");
            }
        }
    }
    assert!(made * 100 >= asked * 97, "only {made} of {asked} inputs were made");
}

/// The names that `random` gives, such as `v12`, in the order in which each first appears.
fn names_in(text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for word in text.split(|letter: char| !letter.is_alphanumeric()) {
        let is_name = word.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
        if is_name && !names.contains(&word) {
            names.push(word);
        }
    }
    names
}

#[test]
fn every_stub_has_each_value_in_order_closes_its_blocks_and_answers_once() {
    for seed in 0..250 {
        let source = random(seed);
        let description = parsed(&source);
        for dialect in DIALECTS {
            let stub = description.stub(dialect, Answers::Once, None);
            assert_eq!(names_in(&stub), names_in(&source), "{source}\n{stub}");
            assert_eq!(stub.matches('{').count(), stub.matches('}').count(), "{stub}");
            assert_eq!(stub.matches("TODO").count(), 1, "{stub}");
        }
    }
}

/// Runs each pair of a Python stub and an input, and says how it went. None if there is no Python.
fn python_endings(runs: &[(String, String)]) -> Option<Vec<String>> {
    ask_python(include_str!("run_stubs.py"), runs)
}

#[test]
fn the_python_stub_reads_a_generated_input_to_its_end_and_no_further() {
    let python = DIALECTS.into_iter().find(|dialect| dialect.id == "python").unwrap();
    let stub_of = |source: &str| parsed(source).stub(python, Answers::Once, None);
    let mut runs = Vec::new();
    for seed in 0..250 {
        let source = random(seed);
        if let Ok(input) = parsed(&source).generate(seed, 0, Size::Within(4)) {
            runs.push((stub_of(&source), input));
        }
    }
    assert!(runs.len() > 200, "only {} inputs were made", runs.len());
    let Some(endings) = python_endings(&runs) else { return };
    assert_eq!(endings.len(), runs.len());
    for ((stub, input), ending) in runs.iter().zip(endings) {
        assert_eq!(ending, "TODO\n", "{stub}\n{input}");
    }

    // The controls: a line too many, and a line too few.
    let misfits = ["1\n2\n3\n", "1\n"].map(|input| (stub_of("a: int\nb: int"), input.into()));
    assert_eq!(python_endings(&misfits).unwrap(), ["input is left", "EOFError()"]);
}
