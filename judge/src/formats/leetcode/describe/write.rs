//! Writes the facts in the description's language.

use std::collections::BTreeSet;

use super::alphabet;
use super::bounds::{Limits, Scope};
use super::expr::{Expr, Extent, Operator, Part, Place};
use super::facts::{Facts, Rule};
use crate::model::{Interface, Signature, Type};

const UNREAD: &str = "# unread: ";
const LONGEST_COMMENT: usize = 240;
const MOST_COMMENTS: usize = 80;
/// Stands in for a length or a number of calls that the statement does not limit.
const UNLIMITED: i64 = 100_000;
const INT: Extent = Extent { least: i32::MIN as i64, most: i32::MAX as i64 };

pub struct Draft {
    pub text: String,
    pub unread: usize,
    /// The arguments whose bounds need 64 bits.
    pub long: BTreeSet<String>,
}

struct Writer<'a> {
    facts: &'a Facts,
    scope: Scope<'a>,
    may_widen: bool,
    long: BTreeSet<String>,
    /// What the statement leaves open.
    gaps: Vec<String>,
}

/// A value's type with its bounds, and the relations that those leave to a `require`.
struct Typed {
    text: String,
    others: Vec<usize>,
}

impl Typed {
    /// Whether a list of these cannot be declared as `name[count]`.
    fn needs_rounds(&self) -> bool {
        !self.others.is_empty() || self.text.starts_with("line")
    }
}

pub fn write(
    facts: Facts,
    interface: &Interface,
    constraints: &[String],
    promises: Vec<String>,
    may_widen: bool,
) -> Option<Draft> {
    let scope = Scope::new(&facts.names, &facts.relations);
    let mut writer =
        Writer { facts: &facts, scope, may_widen, long: BTreeSet::new(), gaps: Vec::new() };
    let lines = match interface {
        Interface::Single { signature, .. } => writer.arguments(signature),
        Interface::Class(class) => {
            [writer.arguments(&class.constructor), writer.calls(&class.methods)].concat()
        }
        Interface::Calls(_) => return None,
    };
    let unwritten = writer.scope.unwritten();
    let is_unread =
        |number: &usize| !facts.understood.contains(number) || unwritten.contains(number);
    let listed = (0..constraints.len()).filter(is_unread).map(|number| &constraints[number]);
    let unread: Vec<_> = promises
        .iter()
        .filter(|promise| !constraints.contains(promise))
        .chain(listed)
        .chain(&writer.gaps)
        .take(MOST_COMMENTS)
        .collect();
    let comments = unread.iter().map(|text| format!("{UNREAD}{text:.LONGEST_COMMENT$}"));
    let text = lines.into_iter().chain(comments).map(|line| line + "\n").collect();
    Some(Draft { text, unread: unread.len(), long: writer.long })
}

fn block(head: &str, lines: Vec<String>) -> Vec<String> {
    let inner = lines.into_iter().map(|line| format!("  {line}"));
    [format!("{head} {{")].into_iter().chain(inner).chain(["}".into()]).collect()
}

impl Writer<'_> {
    /// The single values and the lengths come first, as the lists depend on them.
    fn arguments(&mut self, signature: &Signature) -> Vec<String> {
        let names = &self.facts.names;
        let arguments: Vec<_> =
            signature.parameters.iter().filter_map(|own| names.argument(&own.name)).collect();
        let mut waiting = self.singles(&arguments);
        let mut lines = Vec::new();
        while !waiting.is_empty() {
            let ready = waiting.iter().position(|place| self.is_bounded(*place));
            lines.extend(self.single(waiting.remove(ready.unwrap_or(0))));
        }
        for &argument in &arguments {
            let length = Place { argument, part: Part::Length(0) };
            if names.depth(argument) > 0 {
                lines.extend(self.list(argument));
            } else if *names.item(argument) == Type::String
                && names.length(argument, 0) != Expr::Of(length)
            {
                lines.push(format!(
                    "{}: {}",
                    names.arguments[argument].name,
                    self.item(argument).text
                ));
            }
            let rules = self.facts.rules.iter().filter(|rule| rule.places[0].argument == argument);
            lines.extend(rules.map(|rule| self.rule(rule)));
            let about_whole = self.scope.limits(length.whole()).others;
            self.scope.declared.insert(length.whole(), Extent::ANY);
            lines.extend(self.scope.require(&about_whole));
        }
        lines
    }

    fn singles(&self, arguments: &[usize]) -> Vec<Place> {
        let names = &self.facts.names;
        let mut places = Vec::new();
        for &argument in arguments {
            let is_string = *names.item(argument) == Type::String;
            let lengths = (0..names.depth(argument) + usize::from(is_string)).map(Part::Length);
            let factor = Expr::Of(Place { argument, part: Part::Factor });
            let has_factor = names.aliases.values().any(|meaning| *meaning == factor);
            let parts = lengths
                .chain(has_factor.then_some(Part::Factor))
                .chain((!is_string).then_some(Part::Value));
            places.extend(parts.map(|part| Place { argument, part }));
        }
        places.retain(|place| {
            names.is_single(*place) && names.resolve(&Expr::Of(*place)) == Expr::Of(*place)
        });
        places.sort_by_key(|place| place.part == Part::Value);
        places
    }

    fn is_bounded(&self, place: Place) -> bool {
        let limits = self.scope.limits(place);
        !limits.highs.is_empty() && (!limits.lows.is_empty() || place.part != Part::Value)
    }

    fn single(&mut self, place: Place) -> Vec<String> {
        let names = &self.facts.names;
        let (name, typed) = match names.depth(place.argument) {
            0 => (names.arguments[place.argument].name.clone(), self.item(place.argument)),
            _ => (names.spell(place), self.number(place)),
        };
        [vec![format!("{name}: {}", typed.text)], self.scope.require(&typed.others)].concat()
    }

    fn list(&mut self, argument: usize) -> Vec<String> {
        let names = &self.facts.names;
        let name = &names.arguments[argument].name;
        let count = self.scope.spell(&names.length(argument, 0));
        let outer = self.scope.declared.clone();
        let lines = if !names.columns(argument).is_empty() {
            block(&format!("{name}[{count}]"), self.row(argument))
        } else if names.depth(argument) == 2 {
            self.grid(argument, &count)
        } else {
            let item = self.item(argument);
            if *names.item(argument) == Type::TreeNode {
                vec![format!("{name}: tree {count} of {}", item.text)]
            } else if !item.needs_rounds() && !self.sums_lengths(argument) {
                vec![format!("{name}[{count}]: {}", item.text)]
            } else {
                self.rounds(name, &count, &item)
            }
        };
        self.scope.declared = outer;
        lines
    }

    /// A list with a round for each value.
    fn rounds(&mut self, name: &str, count: &str, item: &Typed) -> Vec<String> {
        let round = [vec![format!("{name}: {}", item.text)], self.scope.require(&item.others)];
        block(&format!("repeat {count}"), round.concat())
    }

    fn sums_lengths(&self, argument: usize) -> bool {
        let sum = Expr::Sum(Place { argument, part: Part::Length(1) });
        self.facts.relations.iter().any(|relation| relation.left == sum || relation.right == sum)
    }

    fn row(&mut self, argument: usize) -> Vec<String> {
        let (mut values, mut others) = (Vec::new(), Vec::new());
        for column in self.facts.names.columns(argument) {
            let typed = self.number(column);
            values.push(format!("{}: {}", self.facts.names.spell(column), typed.text));
            others.extend(typed.others);
        }
        [vec![values.join(", ")], self.scope.require(&others)].concat()
    }

    fn grid(&mut self, argument: usize, count: &str) -> Vec<String> {
        let names = &self.facts.names;
        let name = &names.arguments[argument].name;
        let (width, row_length) =
            (names.length(argument, 1), Place { argument, part: Part::Length(1) });
        let is_ragged = width == Expr::Of(row_length) && !names.is_single(row_length);
        let width = self.scope.spell(&width);
        let mut round = if is_ragged { self.single(row_length) } else { Vec::new() };
        let item = self.item(argument);
        if item.needs_rounds() {
            round.extend(self.rounds(name, &width, &item));
        } else if is_ragged {
            round.push(format!("{name}[{width}]: {}", item.text));
        } else {
            return vec![format!("{name}[{count}][{width}]: {}", item.text)];
        }
        block(&format!("repeat {count}"), round)
    }

    /// The type of the argument, or of what its innermost lists hold.
    fn item(&mut self, argument: usize) -> Typed {
        let plain = |text: String| Typed { text, others: Vec::new() };
        match self.facts.names.item(argument) {
            Type::Bool => plain("bool".into()),
            Type::Char => plain(format!("char{}", self.alphabet(argument))),
            Type::String => self.string(argument),
            _ => self.number(Place { argument, part: Part::Value }),
        }
    }

    fn string(&mut self, argument: usize) -> Typed {
        let names = &self.facts.names;
        let place = Place { argument, part: Part::Length(names.depth(argument)) };
        let length = names.resolve(&Expr::Of(place));
        let mut typed = Typed { text: self.scope.spell(&length), others: Vec::new() };
        if length == Expr::Of(place) && !self.scope.declared.contains_key(&place) {
            typed = self.range(place);
        }
        // Only a string by itself has a name for its length.
        if names.depth(argument) > 0 {
            typed.others.clear();
        }
        let has_no_spaces =
            self.facts.alphabets.get(&argument).is_some_and(|own| !own.contains(&' '));
        let kind =
            if has_no_spaces && self.scope.extent(&length).least > 0 { "word" } else { "line" };
        Typed { text: format!("{kind} {}{}", typed.text, self.alphabet(argument)), ..typed }
    }

    fn alphabet(&mut self, argument: usize) -> String {
        let known = self.facts.alphabets.get(&argument);
        if known.is_none() {
            let name = &self.facts.names.arguments[argument].name;
            self.note_gap(format!("the characters of `{name}` are not known"));
        }
        known.map(|known| format!(" of {}", alphabet::spell(known))).unwrap_or_default()
    }

    fn number(&mut self, place: Place) -> Typed {
        let is_length = matches!(place.part, Part::Length(_) | Part::Factor);
        let is_float = !is_length && *self.facts.names.item(place.argument) == Type::Float;
        let range = self.range(place);
        Typed {
            text: format!("{} {}", if is_float { "float" } else { "int" }, range.text),
            ..range
        }
    }

    /// Declares the place.
    fn range(&mut self, place: Place) -> Typed {
        let names = &self.facts.names;
        let Limits { mut lows, mut highs, bounding, others } = self.scope.limits(place);
        let (is_length, item) =
            (matches!(place.part, Part::Length(_) | Part::Factor), names.item(place.argument));
        if highs.is_empty() || lows.is_empty() && !is_length {
            self.note_gap(format!("`{}` has no bounds", names.spell(place)));
        }
        let room = match item {
            _ if is_length => {
                Extent { least: 0, most: if highs.is_empty() { UNLIMITED } else { INT.most } }
            }
            Type::Long => Extent { least: -i64::MAX, most: i64::MAX },
            Type::Int if self.may_widen && self.needs_long(&lows, &highs) => {
                self.long.insert(names.arguments[place.argument].name.clone());
                Extent { least: -i64::MAX, most: i64::MAX }
            }
            _ => INT,
        };
        lows.push(Expr::Number(room.least));
        highs.push(Expr::Number(room.most));
        let low = self.scope.tightest(&lows, Operator::Max).unwrap_or(Expr::Number(room.least));
        let high = self.scope.tightest(&highs, Operator::Min).unwrap_or(Expr::Number(room.most));
        let extent =
            Extent { least: self.scope.extent(&low).least, most: self.scope.extent(&high).most };
        self.scope.declared.insert(place, extent);
        self.scope.mark_written(&bounding);
        Typed { text: format!("{}..={}", self.scope.spell(&low), self.scope.spell(&high)), others }
    }

    /// Statements write 2^31 for the greatest `int` too.
    fn needs_long(&self, lows: &[Expr], highs: &[Expr]) -> bool {
        let least = lows.iter().map(|low| self.scope.extent(low).least).max();
        let most = highs.iter().map(|high| self.scope.extent(high).most).min();
        least.is_some_and(|least| least < INT.least) || most.is_some_and(|most| most > INT.most + 1)
    }

    fn rule(&self, Rule { property, places }: &Rule) -> String {
        let names: Vec<_> = places.iter().map(|place| self.facts.names.spell(*place)).collect();
        format!("require {property}({})", names.join(", "))
    }

    fn calls(&mut self, methods: &[Signature]) -> Vec<String> {
        let mut alternatives = Vec::new();
        for method in methods {
            let outer = self.scope.declared.clone();
            let (rules, values): (Vec<_>, Vec<_>) =
                self.arguments(method).into_iter().partition(|line| line.starts_with("require "));
            alternatives.push([vec![format!("\"{}\"", method.name)], values].concat().join(", "));
            alternatives.extend(rules);
            self.scope.declared = outer;
        }
        if self.facts.most_calls.is_none() {
            self.note_gap("the number of calls has no bounds".into());
        }
        let most = self.scope.spell(&Expr::Number(self.facts.most_calls.unwrap_or(UNLIMITED)));
        block(&format!("repeat 1..={most} until end"), block("one of", alternatives))
    }

    fn note_gap(&mut self, gap: String) {
        if !self.gaps.contains(&gap) {
            self.gaps.push(gap);
        }
    }
}
