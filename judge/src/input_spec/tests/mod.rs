//! Tests of the layer as its callers use it. The starter code is compiled and run in `tests/stub.rs`.

mod generate;
mod parse;
mod properties;
mod samples;
mod shrink;
mod validate;
