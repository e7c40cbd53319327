//! `judge schema`

use clap::Args;

use super::output;
use crate::model::Result;
use crate::problem::SCHEMA;

/// Print a JSON Schema with which editors complete and check problem.toml
#[derive(Args)]
#[command(after_help = "Example:
  judge schema > problems/schema.json

Then start each problem.toml with the line `#:schema ../schema.json`.")]
pub struct Arguments {}

impl Arguments {
    pub fn run(self) -> Result<()> {
        output::print_data(SCHEMA)
    }
}
