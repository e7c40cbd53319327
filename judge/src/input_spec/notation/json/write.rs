//! Writes values as JSON.

use serde_json::Value as Json;

use super::binding::Binding;
use super::layout::{Layout, Rounds, Spelling};
use crate::input_spec::binary_tree::BinaryTree;
use crate::input_spec::description::{Field, Kind};
use crate::input_spec::notation::token;
use crate::input_spec::notation::write_text::MAX_BYTES;
use crate::input_spec::value::Value;

impl Binding {
    /// Compact JSON, one value a line; or None if that is longer than `MAX_BYTES`.
    pub fn text_of(&self, input: &Value, fields: &[Field]) -> Option<String> {
        let values = self.layouts.iter().map(|layout| layout.json(input, fields));
        Some(self.interface.write(values.collect())).filter(|text| text.len() <= MAX_BYTES)
    }
}

impl Layout {
    /// `record` holds the values of the block that the layout starts in.
    pub fn json(&self, record: &Value, fields: &[Field]) -> Json {
        let rounds = |rounds: &Rounds| record.items()[rounds.slot].items();
        match self {
            Self::Field(id, spelling) => {
                let field = &fields[*id];
                let value = &record.items()[field.slot];
                match field.depths {
                    Some(depths) => tree(value, &record.items()[fields[depths].slot], &field.kind),
                    None => cells(value, field.dims.len(), &field.kind, *spelling),
                }
            }
            Self::Rounds(all) => {
                rounds(all).iter().map(|round| all.each.json(round, fields)).collect()
            }
            Self::Row(columns) => {
                columns.iter().map(|column| column.json(record, fields)).collect()
            }
            Self::Chosen(alternatives) => {
                let chosen = |one: &Rounds| Some(one.each.json(rounds(one).first()?, fields));
                alternatives.iter().find_map(chosen).unwrap_or_default()
            }
        }
    }
}

fn tree(values: &Value, depths: &Value, kind: &Kind) -> Json {
    let order = BinaryTree::of_depths(&depths.numbers()).level_order();
    let node = |node: usize| cells(&values.items()[node], 0, kind, Spelling::Plain);
    order.into_iter().map(|place| place.map_or(Json::Null, node)).collect()
}

fn cells(value: &Value, dims: usize, kind: &Kind, spelling: Spelling) -> Json {
    let text = |parts: &[Value]| {
        let mut text = String::new();
        parts.iter().for_each(|part| token::write(part, kind, &mut text));
        text
    };
    match (dims, spelling, kind) {
        (1, Spelling::Joined, _) => text(value.items()).into(),
        (1.., ..) => {
            value.items().iter().map(|item| cells(item, dims - 1, kind, spelling)).collect()
        }
        (_, Spelling::Bool, _) => (value.number() != 0).into(),
        (.., Kind::Int { .. }) => (value.number() as i64).into(),
        (.., Kind::Float { .. }) => text(std::slice::from_ref(value)).parse::<f64>().ok().into(),
        _ => text(std::slice::from_ref(value)).into(),
    }
}
