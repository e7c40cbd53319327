//! A description as a program that needs only Python, for the tools that want an input validator.
//!
//! `script.py` walks the checked description, which it gets as JSON. It mirrors `walk`,
//! `notation`, `env` and `constraint`, and `tests/script.rs` holds the two to the same answers.

use serde::Serialize;

use crate::input_spec::description::{Block, Field};
use crate::input_spec::expr::Expr;
use crate::input_spec::stages::Description;

const PROGRAM: &str = include_str!("script.py");
const PLACEHOLDER: &str = "\"<description>\"";

#[derive(Serialize)]
struct Settings<'a> {
    root: &'a Block,
    fields: &'a [Field],
    sums: &'a [Expr],
    raw: bool,
}

impl Description {
    /// It exits with 42 on a valid input, and with 43 on any other. Unless `raw`, the input must also
    /// be text as the judge stores it.
    pub fn validator_script(&self, raw: bool) -> serde_json::Result<String> {
        // A JSON string is a Python string too.
        Ok(PROGRAM.replace(PLACEHOLDER, &serde_json::to_string(&self.settings(raw)?)?))
    }

    pub(in crate::input_spec) fn settings(&self, raw: bool) -> serde_json::Result<String> {
        let Self { root, fields, sums, .. } = self;
        serde_json::to_string(&Settings { root, fields, sums, raw })
    }
}
