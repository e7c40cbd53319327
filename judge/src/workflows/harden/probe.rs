//! An input that may become a case, and all that has been learnt about it.

use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::time::Duration;

use crate::generate::Inputs;
use crate::input_spec::Profile;
use crate::model::{Case, Data, GeneratedBy, Result};
use crate::text::{lossy, preview, read_all};

/// So much of an expected output tells what kind of answer it is.
const ANSWER_BYTES: usize = 16 << 10;

pub(super) struct Probe {
    pub input: Data,
    pub bytes: usize,
    pub hash: blake3::Hash,
    /// Whether it was made to reach a bound, and so may take a solver long.
    pub is_large: bool,
    /// Whether every missed program is tried on it.
    pub is_searched: bool,
    /// Whether it is known to be valid.
    pub is_valid: bool,
    /// Empty without a description.
    pub profile: Profile,
    /// Under each group's rule that it meets, by the rule's place.
    pub in_groups: Vec<(usize, Profile)>,
    /// None inside if it is not valid, or the reference fails on it.
    pub answered: OnceLock<Result<Option<Answered>>>,
    /// For each known solution, the time that it takes; None inside if it breaks its label's promise.
    pub times: Vec<OnceLock<Result<Option<Duration>>>>,
}

pub(super) struct Answered {
    pub case: Case,
    /// The least and the greatest number in the expected output.
    pub numbers: Option<(f64, f64)>,
    /// Its words, and the numbers that often mean "none".
    pub words: BTreeSet<String>,
    /// Its lines, and how many of them differ from the one before.
    pub lines: usize,
    pub changes: usize,
}

impl Probe {
    /// `known` is how many known solutions there are.
    pub fn new(inputs: &Inputs, input: Data, known: usize) -> Result<Self> {
        let bytes = read_all(&input)?;
        let text = lossy(&bytes);
        let profile = inputs.description.as_ref().and_then(|it| it.profile(&text));
        let rules = inputs.groups.iter().enumerate();
        let in_groups =
            rules.filter_map(|(place, it)| Some((place, it.description.profile(&text)?))).collect();
        Ok(Self {
            input,
            bytes: bytes.len(),
            hash: blake3::hash(&bytes),
            is_large: false,
            is_searched: false,
            is_valid: false,
            profile: profile.unwrap_or_default(),
            in_groups,
            answered: OnceLock::new(),
            times: (0..known).map(|_| OnceLock::new()).collect(),
        })
    }

    pub fn of_case(inputs: &Inputs, case: &Case, known: usize) -> Result<Self> {
        let answered = OnceLock::from(Answered::new(inputs, case.clone()).map(Some));
        Ok(Self { answered, ..Self::new(inputs, case.input.clone(), known)? })
    }

    /// None until the reference has been asked.
    pub fn answer(&self) -> Option<&Answered> {
        self.answered.get()?.as_ref().ok()?.as_ref()
    }

    /// Whether it has turned out to be no fit case.
    pub fn is_rejected(&self) -> bool {
        matches!(self.answered.get(), Some(Ok(None)))
            || self.times.iter().any(|it| matches!(it.get(), Some(Ok(None))))
    }

    /// Whether it is a case that an earlier run added.
    pub fn is_hardened(&self) -> bool {
        self.answer().is_some_and(|answer| answer.case.generated_by == Some(GeneratedBy::Harden))
    }
}

impl Answered {
    pub fn new(inputs: &Inputs, case: Case) -> Result<Self> {
        let is_value = inputs.problem.function.has_values();
        let (mut numbers, mut words) = (None, BTreeSet::new());
        let output = preview(&case.output, ANSWER_BYTES)?.text;
        // A function's answer is JSON, whose lists have no spaces.
        let is_gap = |next: char| next.is_whitespace() || is_value && "[],".contains(next);
        for word in output.split(is_gap).filter(|word| !word.is_empty()) {
            // A number may carry a unit.
            let number = word.trim_end_matches(|it: char| !it.is_ascii_digit()).parse::<f64>().ok();
            if let Some(number) = number.filter(|it| it.is_finite()) {
                let (low, high) = numbers.unwrap_or((number, number));
                numbers = Some((number.min(low), number.max(high)));
            }
            if number.is_none() || ["0", "-1"].contains(&word) {
                words.insert(word.to_owned());
            }
        }
        let lines = Vec::from_iter(output.lines());
        let changes = lines.chunk_by(|a, b| a == b).count();
        Ok(Self { case, numbers, words, lines: lines.len(), changes })
    }
}
