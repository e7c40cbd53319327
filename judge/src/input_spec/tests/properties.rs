//! Whatever is generated or shrunk is valid.

use super::inputs::check;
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
        for dialect in DIALECTS {
            assert!(description.stub(dialect, Answers::Once, None).contains("TODO"));
        }
    }
    assert!(made * 100 >= asked * 97, "only {made} of {asked} inputs were made");
}
