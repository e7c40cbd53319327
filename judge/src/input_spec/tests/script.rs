//! The exported input validator accepts exactly the inputs that the description does.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::python::ask_python;
use super::samples::{parsed, random};
use crate::input_spec::{Description, Size};
use crate::text::decode;

/// What random descriptions lack. An input follows each, as not all can be generated.
const RARE: [(&str, &str); 16] = [
    ("a: int, b: long, c: float, d: float decimals 2", "7 -9 1e-3 0.25\n"),
    ("x[3]: float\nrequire sorted(x) and distinct(x)", "-1 0 1.5\n"),
    ("x[2]: float -1..=2\nrequire distinct(x)", "-0.9999 0.0001\n"),
    ("a, b: int -10^25..=10^22", "-10000000000000000000000000 10000000000000000000000\n"),
    ("a: int 10^20..=10^21", "100000000000000000000\n"),
    ("a, b: int -9..=9\nrequire a % b == 1 or a / 2 == -1", "-3 2\n"),
    ("a: int -9..=9, b: long\nrequire a^b < 0", "-2 201\n"),
    (
        "a, b: long\nrequire a * b * a * b - a * a * b * b * 2 == 0",
        "4000000000000 -4000000000000\n",
    ),
    ("a, b: int\nrequire abs(a - b) <= min(a, 3) + max(b, 0)", "2 1\n"),
    ("a[3]: int 0..=9, i: int\nrequire a[i] != 2 or i == 7", "1 2 3 0\n"),
    ("w: word, c: char\nl: line\nrow[2]: char", "añb c\n x  y\n#é\n"),
    ("w[3]: word of \"ba\"\nrequire distinct(w)", "a b ab\n"),
    ("n: int, row[0..=3]: word\ns[0..=2]: char", "1 a b\nxy\n"),
    ("n, m: int\ng[n][m]: int\nrepeat n { repeat m { x: int } }", "2 0\n\n\n"),
    ("n: int\nrepeat n inline { u, v: int 1..=3 }\nrequire simple(u, v)", "2\n1 2 2 3\n"),
    ("repeat 2 { k: int\nrepeat k { x: int } }\nrequire distinct(x)", "1\n1\n2\n2\n3\n"),
];
const ODD_WORDS: [&str; 33] = [
    "0",
    "1",
    "2",
    "-1",
    "-0",
    "00",
    "01",
    "+1",
    "1.",
    ".5",
    "1.0",
    "-0.0",
    "0.001",
    "-1.2501",
    "1e2",
    "1e999",
    "inf",
    "nan",
    "1_0",
    "٣",
    "2147483648",
    "-2147483649",
    "9223372036854775808",
    "99999999999999999999999999999999999999999999999999999",
    "a",
    "é",
    "x",
    "#",
    "S",
    "up",
    "b",
    "c",
    "",
];
const ODD_SIGNS: [&str; 13] =
    [" ", "\n", "\t", "\r", "\0", "\u{feff}", "\u{a0}", "\u{1c}", "\u{85}", "0", "-", ".", "a"];

/// `input` with one small slip, which often leaves it valid.
fn slipped(input: &str, rng: &mut ChaCha8Rng) -> String {
    let split = |ends: &[char]| Vec::from_iter(input.split_inclusive(ends).map(String::from));
    let mut parts = match rng.random_range(0..4) {
        0 => split(&['\n']),
        1 => input.chars().map(String::from).collect(),
        _ => split(&[' ', '\n']),
    };
    if parts.is_empty() {
        return (*ODD_SIGNS.choose(rng).unwrap()).into();
    }
    let [place, other] = [(); 2].map(|()| rng.random_range(0..parts.len()));
    let word_at = |place: usize| parts[place].trim_end_matches([' ', '\n']);
    let with_word = |word: &str| parts[place].replacen(word_at(place), word, 1);
    let plus = |step: i128| word_at(place).parse().map(|it: i128| (it + step).to_string());
    parts[place] = match rng.random_range(0..8) {
        0 => String::new(),
        1 => parts[place].repeat(2),
        2 => format!("{}{}", ODD_SIGNS.choose(rng).unwrap(), parts[place]),
        3 => with_word(ODD_WORDS.choose(rng).unwrap()),
        4 => with_word(&plus(1).unwrap_or_default()),
        5 => with_word(&plus(-1).unwrap_or_default()),
        _ => with_word(word_at(other)),
    };
    parts.concat()
}

struct Trial {
    source: String,
    description: Description,
    raw: bool,
    inputs: Vec<String>,
}

impl Trial {
    fn new(source: String, valid: String, slips: usize, seed: u64) -> Self {
        let (mut rng, mut inputs) = (ChaCha8Rng::seed_from_u64(seed), vec![valid]);
        inputs.extend(Vec::from_iter((0..slips).map(|_| slipped(&inputs[0], &mut rng))));
        Self { description: parsed(&source), source, raw: seed.is_multiple_of(2), inputs }
    }

    /// Whether `add` would store it as it is.
    fn is_valid(&self, input: &str) -> bool {
        let is_clean = !input.contains('\0') && decode(input.as_bytes()) == input.as_bytes();
        (self.raw || is_clean) && self.description.validate(input).is_ok()
    }
}

#[test]
fn the_script_and_the_description_agree_on_inputs_with_slips() {
    let mut trials = Vec::new();
    for seed in 0..400 {
        let source = random(seed);
        let valid = parsed(&source).generate(seed, 0, Size::Within(4));
        trials.extend(valid.map(|valid| Trial::new(source, valid, 40, seed)));
    }
    for (seed, (source, valid)) in (0..).zip(RARE.iter().flat_map(|rare| [rare; 2])) {
        trials.push(Trial::new((*source).into(), (*valid).into(), 300, seed));
    }
    let settings = |trial: &Trial| trial.description.settings(trial.raw).unwrap();
    let asked = Vec::from_iter(trials.iter().map(|trial| (settings(trial), &trial.inputs)));
    let request = (include_str!("../validate/script.py"), asked);
    let Some(answers) = ask_python::<Vec<Vec<bool>>>(include_str!("run_validator.py"), request)
    else {
        return;
    };
    for (trial, answers) in trials.iter().zip(&answers) {
        assert!(answers[0], "{}\n{:?}", trial.source, trial.inputs[0]);
        for (input, &accepts) in trial.inputs.iter().zip(answers) {
            assert_eq!(accepts, trial.is_valid(input), "{}\n{input:?}", trial.source);
        }
    }
    let accepted = answers.iter().flatten().filter(|&&accepts| accepts).count();
    let rejected = answers.concat().len() - accepted;
    assert!(accepted > 4000 && rejected > 4000, "{accepted} accepted, {rejected} rejected");
}
