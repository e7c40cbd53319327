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
mod rounds;
mod samples;
mod shrink;
mod validate;
