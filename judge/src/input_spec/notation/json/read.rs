//! Reads values from JSON, and works out those that are not passed.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::binding::{Binding, Measure, Route, Step};
use super::interface::Place;
use crate::input_spec::binary_tree::BinaryTree;
use crate::input_spec::description::{Field, Form, Kind, Repeat, RepeatId, Role};
use crate::input_spec::env::Env;
use crate::input_spec::expr::FieldId;
use crate::input_spec::interval::Interval;
use crate::input_spec::notation::source::{InputError, Source};
use crate::input_spec::notation::token::{parse, quote};
use crate::input_spec::value::Value;
use crate::text::plural;

pub struct JsonReader<'a> {
    binding: &'a Binding,
    values: Vec<Json>,
    /// The current round of each repeat that is open.
    rounds: BTreeMap<RepeatId, usize>,
    latest: Place,
}

impl Source for JsonReader<'_> {
    type Place = Place;

    fn here(&self) -> Place {
        self.latest.clone()
    }

    fn start_of(&self, id: FieldId) -> Place {
        let measured = || Some(&self.binding.measures[id].first()?.route);
        let route = self.binding.passed.get(&id).or_else(measured);
        route.map_or_else(|| self.here(), |route| self.place(route))
    }

    fn error(&self, at: Place, expected: String, found: String) -> InputError {
        self.binding.interface.error(&at, expected, found)
    }

    fn field(&mut self, id: FieldId, lengths: &[i128], env: &Env) -> Result<Value, InputError> {
        self.latest = self.start_of(id);
        let Some(route) = self.binding.passed.get(&id) else { return self.work_out(id, env) };
        let (field, json) = (&env.fields[id], self.find(route).unwrap_or(&Json::Null));
        let mut cells = Cells { field, env, at: self.here() };
        let value = match *lengths {
            [nodes] if field.depths.is_some() || field.role == Role::Depths => {
                cells.tree(json, nodes)
            }
            _ => cells.read(json, lengths, None),
        };
        value.map_err(|Unfit { expected, found }| self.error(cells.at, expected, found))
    }

    fn has_round(
        &mut self,
        repeat: &Repeat,
        done: i128,
        count: Option<i128>,
        env: &Env,
    ) -> Result<bool, InputError> {
        let lists = self.binding.lists.get(&repeat.id).map_or(&[][..], Vec::as_slice);
        let Some(first) = lists.first() else { return Ok(Some(done) < count) };
        let rounds = count.unwrap_or_else(|| {
            self.find(first).and_then(Json::as_array).map_or(0, Vec::len) as i128
        });
        if done == 0 {
            self.latest = self.place(first);
            if let Form::Until { rounds: id, .. } = repeat.form {
                self.check_length(first, env.fields[id].kind.range(env))?;
            }
            lists.iter().try_for_each(|list| self.check_length(list, Interval::only(rounds)))?;
        }
        if done == rounds {
            self.rounds.remove(&repeat.id);
            return Ok(false);
        }
        self.rounds.insert(repeat.id, done as usize);
        if let Some((row, columns)) = self.binding.rows.get(&repeat.id) {
            self.check_length(row, Interval::only(*columns as i128))?;
        }
        Ok(true)
    }

    /// Every list has had its length checked.
    fn finish(&self) -> Result<(), InputError> {
        Ok(())
    }
}

impl<'a> JsonReader<'a> {
    pub fn new(binding: &'a Binding, text: &str) -> Result<Self, InputError> {
        let values = binding.interface.read(text)?;
        Ok(Self { binding, values, rounds: BTreeMap::new(), latest: Place::default() })
    }

    /// None if any element will do.
    fn index(&self, step: Step) -> Option<usize> {
        match step {
            Step::Column(column) => Some(column),
            Step::Round(repeat) => self.rounds.get(&repeat).copied(),
            Step::Any => None,
        }
    }

    fn place(&self, route: &Route) -> Place {
        let indexes = route.steps.iter().map_while(|&step| self.index(step)).collect();
        Place { value: route.value, indexes }
    }

    fn find(&self, route: &Route) -> Option<&Json> {
        self.follow(self.values.get(route.value)?, &route.steps)
    }

    fn follow<'j>(&self, json: &'j Json, steps: &[Step]) -> Option<&'j Json> {
        let Some((&step, rest)) = steps.split_first() else { return Some(json) };
        match self.index(step) {
            Some(index) => self.follow(json.get(index)?, rest),
            None => json.as_array()?.iter().find_map(|element| self.follow(element, rest)),
        }
    }

    fn check_length(&self, list: &Route, allowed: Interval) -> Result<(), InputError> {
        let checked = check_length(self.find(list).map_or(0, length), allowed, "element");
        checked.map_err(|Unfit { expected, found }| self.error(self.place(list), expected, found))
    }

    /// Where nothing shows it, as with the columns of a grid that has no rows, it is the simplest.
    fn work_out(&self, id: FieldId, env: &Env) -> Result<Value, InputError> {
        let field = &env.fields[id];
        let solve = |Measure { route, count, factor }: &Measure| {
            let rest = env.eval(count).saturating_sub(factor.saturating_mul(env.values[id]));
            length(self.find(route)?).saturating_sub(rest).checked_div(*factor)
        };
        let number = self.binding.measures[id].iter().find_map(solve);
        let number = number.unwrap_or_else(|| field.kind.range(env).simplest());
        parse(&number.to_string(), &field.kind, env).map_err(|(_, found)| {
            self.error(
                self.here(),
                format!("a length that gives {}", field.expectation(None)),
                found,
            )
        })
    }
}

struct Unfit {
    expected: String,
    found: String,
}

/// Reads the value of one field. After an error, `at` is the element to blame.
struct Cells<'a> {
    field: &'a Field,
    env: &'a Env<'a>,
    at: Place,
}

impl Cells<'_> {
    /// `index` is that of `json` in its list.
    fn read(
        &mut self,
        json: &Json,
        lengths: &[i128],
        index: Option<usize>,
    ) -> Result<Value, Unfit> {
        let Some((&wanted, inner)) = lengths.split_first() else {
            return self.cell(&token(json, &self.field.kind), index);
        };
        let noun = if json.is_string() { "character" } else { "element" };
        check_length(length(json), Interval::only(wanted), noun)?;
        let values: Result<_, _> = match json {
            Json::String(text) => {
                let characters = text.matches(|_| true).enumerate();
                characters.map(|(index, character)| self.cell(character, Some(index))).collect()
            }
            _ => (0..wanted as usize).map(|index| self.element(json, index, inner)).collect(),
        };
        values.map(Value::List)
    }

    fn element(&mut self, list: &Json, index: usize, lengths: &[i128]) -> Result<Value, Unfit> {
        self.at.indexes.push(index);
        let value = self.read(&list[index], lengths, Some(index))?;
        self.at.indexes.pop();
        Ok(value)
    }

    /// The values or the depths of a tree's nodes, whichever the field holds.
    fn tree(&mut self, json: &Json, nodes: i128) -> Result<Value, Unfit> {
        check_length(length(json), Interval::only(nodes), "node")?;
        let places = json.as_array().into_iter().flatten().map(|place| !place.is_null());
        let visits = BinaryTree::of_level_order(&Vec::from_iter(places)).in_order().into_iter();
        if self.field.role == Role::Depths {
            return Ok(Value::List(visits.map(|visit| Value::Number(visit.depth)).collect()));
        }
        let values = visits.map(|visit| self.element(json, visit.node, &[]));
        values.collect::<Result<_, _>>().map(Value::List)
    }

    fn cell(&self, token: &str, index: Option<usize>) -> Result<Value, Unfit> {
        let kind = &self.field.kind;
        let value = if kind.is_text() && !kind.is_line() && token.contains([' ', '\t', '\r', '\n'])
        {
            Err(format!("{}, which is not one word", quote(token)))
        } else {
            parse(token, kind, self.env).map_err(|(_, found)| found)
        };
        let index = index.map(|index| index as i128);
        value.map_err(|found| Unfit { expected: self.field.expectation(index), found })
    }
}

/// A single value, as a line of text would hold it.
fn token(json: &Json, kind: &Kind) -> String {
    match (json, kind) {
        (Json::String(text), _) => text.clone(),
        (Json::Bool(is_true), _) => u8::from(*is_true).to_string(),
        (Json::Number(number), Kind::Float { scale, .. }) => {
            // Adding zero takes the sign from a negative zero.
            let float = number.as_f64().unwrap_or_default() + 0.0;
            // Reading a long decimal may have changed its last bit, which is no further decimal.
            let rounded = format!("{float:.0$}", *scale as usize);
            let is_same = |near: f64| (near - float).abs() <= 2.0 * f64::EPSILON * float.abs();
            if rounded.parse().is_ok_and(is_same) { rounded } else { float.to_string() }
        }
        _ => json.to_string(),
    }
}

/// Of a string or a list. The `null`s of a tree do not count.
fn length(json: &Json) -> i128 {
    match json {
        Json::String(text) => text.chars().count() as i128,
        Json::Array(elements) => {
            elements.iter().filter(|element| !element.is_null()).count() as i128
        }
        _ => 0,
    }
}

fn check_length(length: i128, allowed: Interval, noun: &str) -> Result<(), Unfit> {
    if allowed.contains(length) {
        return Ok(());
    }
    let least = if allowed.width() == 0 { String::new() } else { format!("{} to ", allowed.low) };
    let expected = least + &plural(allowed.high.max(0) as usize, noun);
    Err(Unfit { expected, found: length.to_string() })
}
