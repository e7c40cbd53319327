//! Tests of the layer as its callers use it. The starter code is compiled and run in `tests/cli`.

mod arguments;
mod classics;
mod generate;
mod graphs;
mod inputs;
mod instances;
mod open_ended;
mod parse;
mod profile;
mod properties;
mod python;
mod rounds;
mod samples;
mod script;
mod shapes;
mod shrink;
mod validate;

use super::{Description, Mistake, Shape, Size};

impl Description {
    pub(super) fn generate(&self, seed: u64, index: u64, size: Size) -> Result<String, Mistake> {
        self.generate_as(seed, index, size, &Shape::default())
    }
}
