//! Writes values as lines of text.

use super::token;
use crate::input_spec::description::{Block, Field, Form, Item};
use crate::input_spec::value::Value;

/// The most bytes in an input that is generated.
pub const MAX_BYTES: usize = 64 << 20;

/// The text of a block's values, or None if it is longer than `MAX_BYTES`.
pub fn text_of(block: &Block, fields: &[Field], record: &Value) -> Option<String> {
    let mut text = String::new();
    write_block(block, fields, record, &mut text)?;
    Some(text)
}

fn write_block(block: &Block, fields: &[Field], record: &Value, text: &mut String) -> Option<()> {
    for (item, value) in block.items.iter().zip(record.items()) {
        match item {
            Item::Field(id) if !fields[*id].is_written() => {}
            Item::Field(id) => {
                let field = &fields[*id];
                for row in value.items_if(field.dims.len() == 2) {
                    write_row(field, row, text)?;
                    if field.ends_line {
                        text.push('\n');
                    }
                }
            }
            Item::Repeat(repeat) => {
                for round in value.items() {
                    write_block(&repeat.body, fields, round, text)?;
                }
                match &repeat.form {
                    Form::Alternative { .. } if value.items().is_empty() => {}
                    Form::Until { sentinel: Some(line), .. } => text.extend([line, "\n"]),
                    _ => text.extend(repeat.open_line().map(|_| '\n')),
                }
            }
            Item::Require(_) => {}
        }
    }
    Some(())
}

fn write_row(field: &Field, row: &Value, text: &mut String) -> Option<()> {
    for (index, cell) in row.cells(field.dims.len().min(1)).enumerate() {
        let joined = field.is_packed() && index > 0 || *cell == Value::NOTHING;
        if !joined && !text.is_empty() && !text.ends_with('\n') {
            text.push(' ');
        }
        token::write(cell, &field.kind, text);
        if text.len() > MAX_BYTES {
            return None;
        }
    }
    Some(())
}
