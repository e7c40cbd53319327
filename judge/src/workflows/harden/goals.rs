//! What a case can be good for, what that is worth, and what to call a case for it.

use std::collections::{BTreeMap, BTreeSet};

use super::probe::Probe;
use super::suspect::{Kind, Suspect};
use crate::evaluate::GroupRule;
use crate::generate::Inputs;
use crate::input_spec::{Description, Feature};
use crate::report::words;
use crate::text::{file_name, printable};

/// A measure counts as reached from this share of the most that any input has, if that is so much
/// and others have far less.
const NEARLY: f64 = 0.9;
const MUCH: f64 = 50.0;
/// With more words than this in all, answers are no choice among a few.
const FEW_WORDS: usize = 8;
/// For instances of 1, 4, 16… values. Beyond these they are large rather than ordinary.
const CLASSES: [&str; 5] = ["smallest", "tiny", "small", "medium", "larger"];
const WORD_BYTES: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Goal {
    /// To catch the suspect at this place.
    Catch(usize),
    Most(Measure),
    Has(Feature),
    /// The smallest input, where no description tells bounds apart.
    Smallest,
    Answer(String),
    /// A bound of the group's rule at this place. A case outside a group says nothing of its points.
    GroupBound(usize, Feature),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Measure {
    Length(Feature),
    Input,
    /// How often the answer changes, among instances of about `4^n` values. Ordinary random
    /// instances catch the wrong ideas that no mutant stands for.
    Variety(usize),
    HighAnswer,
    LowAnswer,
    /// `Input` and `Variety`, among the inputs that meet the group's rule at this place.
    GroupInput(usize),
    GroupVariety(usize),
}

pub(super) struct Goals<'a> {
    description: Option<&'a Description>,
    rules: &'a [GroupRule],
    suspects: &'a [Suspect],
    /// The least and the most of each measure.
    ranges: BTreeMap<Measure, (f64, f64)>,
    fewest_bytes: usize,
    has_few_words: bool,
}

impl<'a> Goals<'a> {
    /// `probes` show how much an input can have.
    pub fn new<'p>(
        inputs: &'a Inputs,
        suspects: &'a [Suspect],
        probes: impl Iterator<Item = &'p Probe>,
    ) -> Self {
        let mut goals = Self {
            description: inputs.description.as_ref(),
            rules: &inputs.groups,
            suspects,
            ranges: BTreeMap::new(),
            fewest_bytes: usize::MAX,
            has_few_words: true,
        };
        let mut words = BTreeSet::new();
        for probe in probes.filter(|it| !it.is_rejected()) {
            for (measure, amount) in goals.measures(probe) {
                let range = goals.ranges.entry(measure).or_insert((amount, amount));
                *range = (amount.min(range.0), amount.max(range.1));
            }
            words.extend(probe.answer().iter().flat_map(|it| &it.words));
            goals.fewest_bytes = goals.fewest_bytes.min(probe.bytes);
        }
        Self { has_few_words: words.len() <= FEW_WORDS, ..goals }
    }

    fn measures(&self, probe: &Probe) -> Vec<(Measure, f64)> {
        let lengths = probe.profile.features.iter().filter(|(feature, _)| feature.scales());
        let size = if self.description.is_some() { probe.profile.values } else { probe.bytes };
        let mut measures = vec![(Measure::Input, size as f64)];
        measures
            .extend(lengths.map(|(&feature, &length)| (Measure::Length(feature), length as f64)));
        let rules = || probe.in_groups.iter().map(|&(rule, _)| rule);
        measures.extend(rules().map(|rule| (Measure::GroupInput(rule), size as f64)));
        let Some(answer) = probe.answer() else { return measures };
        let changes = answer.changes as f64;
        let class = (size / answer.lines.max(1)).max(1).ilog(4) as usize;
        measures.extend((class < CLASSES.len()).then_some((Measure::Variety(class), changes)));
        measures.extend(rules().map(|rule| (Measure::GroupVariety(rule), changes)));
        if let Some((low, high)) = answer.numbers {
            measures.extend([(Measure::LowAnswer, -low), (Measure::HighAnswer, high)]);
        }
        measures
    }

    /// All but the programs that it catches.
    pub fn shown_by(&self, probe: &Probe) -> BTreeSet<Goal> {
        let mut goals = BTreeSet::from_iter(probe.profile.features.keys().copied().map(Goal::Has));
        for (measure, amount) in self.measures(probe) {
            goals.extend(self.is_reached(measure, amount).then_some(Goal::Most(measure)));
        }
        for (rule, profile) in &probe.in_groups {
            let bounds =
                profile.features.keys().filter(|feature| matches!(feature, Feature::Bound(..)));
            goals.extend(bounds.map(|&bound| Goal::GroupBound(*rule, bound)));
        }
        if let Some(answer) = probe.answer().filter(|_| self.has_few_words) {
            let words = answer.words.iter().filter(|word| word.len() <= WORD_BYTES);
            goals.extend(words.cloned().map(Goal::Answer));
        }
        if self.description.is_none() && probe.bytes <= self.fewest_bytes {
            goals.insert(Goal::Smallest);
        }
        goals
    }

    fn is_reached(&self, measure: Measure, amount: f64) -> bool {
        let Some(&(least, most)) = self.ranges.get(&measure) else { return false };
        match measure {
            Measure::GroupInput(_) => amount >= most * NEARLY,
            Measure::Variety(_) | Measure::GroupVariety(_) => {
                amount >= (most * NEARLY).min(MUCH / 2.0)
            }
            _ => most >= MUCH.max(2.0 * least) && amount >= most * NEARLY,
        }
    }

    /// Those of the probe at `place` in the pool.
    pub fn met_by(&self, place: usize, probe: &Probe) -> BTreeSet<Goal> {
        let caught =
            (0..self.suspects.len()).filter(|&suspect| self.suspects[suspect].fails(place));
        self.shown_by(probe).into_iter().chain(caught.map(Goal::Catch)).collect()
    }

    pub fn worth(&self, goal: &Goal) -> u32 {
        match goal {
            Goal::Catch(place) if matches!(self.suspects[*place].kind, Kind::Mutant(..)) => 20,
            Goal::Catch(_) => 500,
            Goal::Most(Measure::Input | Measure::GroupInput(_)) => 60,
            Goal::GroupBound(..) => 10,
            Goal::Most(Measure::Variety(_) | Measure::GroupVariety(_)) => 15,
            Goal::Most(_) | Goal::Smallest | Goal::Answer(_) => 30,
            Goal::Has(feature) => feature.worth(),
        }
    }

    /// For a case that alone meets these. The name quotes no source and names no author.
    pub fn name<'g>(&self, probe: &Probe, goals: impl Iterator<Item = &'g Goal>) -> String {
        let features = probe.profile.features.keys().copied();
        let orderings = self.description.and_then(|it| it.name_orderings(features));
        let rank = |goal: &Goal| match goal {
            Goal::Catch(place) if matches!(self.suspects[*place].kind, Kind::Against(_)) => 0,
            Goal::Catch(place) if matches!(self.suspects[*place].kind, Kind::Mutant(..)) => 4,
            Goal::Most(Measure::Length(_)) => 100,
            Goal::Has(Feature::Bound(..)) => self.worth(goal) + 1,
            Goal::Has(Feature::Order(..) | Feature::Winners(..)) if orderings.is_some() => 3,
            Goal::Has(Feature::Order(_, ranks)) => 5 + ranks.iter().flatten().count() as u32,
            _ => self.worth(goal),
        };
        let feature = |feature| self.description.map(|it| it.name(feature)).unwrap_or_default();
        let Some(goal) = goals.min_by_key(|goal| std::cmp::Reverse(rank(goal))) else {
            return "random".into();
        };
        let has_instances = self.description.and_then(Description::instance_count).is_some();
        printable(&match *goal {
            Goal::Has(order @ (Feature::Order(..) | Feature::Winners(..))) => {
                orderings.clone().unwrap_or_else(|| feature(order))
            }
            Goal::Has(other) => feature(other),
            Goal::Most(Measure::Length(of)) => format!("largest, {}", feature(of)),
            Goal::Most(Measure::Input) => "largest".into(),
            Goal::Most(Measure::GroupInput(rule)) => format!("{}: largest", self.rules[rule].name),
            Goal::Most(Measure::GroupVariety(rule)) => format!("{}: random", self.rules[rule].name),
            Goal::GroupBound(rule, bound) => {
                format!("{}: {}", self.rules[rule].name, self.rules[rule].description.name(bound))
            }
            Goal::Most(Measure::HighAnswer) => "a high answer".into(),
            Goal::Most(Measure::LowAnswer) => "a low answer".into(),
            // Elsewhere the lines of an answer are no instances, and say nothing of the size.
            Goal::Most(Measure::Variety(class)) if has_instances => {
                format!("random, {}", CLASSES[class])
            }
            Goal::Most(Measure::Variety(_)) => "random".into(),
            Goal::Smallest => "smallest".into(),
            Goal::Answer(ref word) => format!("the answer {word}"),
            Goal::Catch(place) => match &self.suspects[place].kind {
                Kind::Mutant(_, edit) => format!("catches {}", words::mutation(edit.mutation)),
                Kind::Wrong(_) => {
                    format!("catches {}", file_name(self.suspects[place].name.as_ref()))
                }
                Kind::Against(_) => "catches a solver's mistake".into(),
            },
        })
    }
}
