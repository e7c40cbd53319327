//! The input description: one text that says what a valid input is, and so gives a validator, a
//! generator, a shrinker and starter code. Knows nothing of files or processes.
//!
//! ```text
//! text ─► parse ─► Description ─┬─► validate ─► values ─► shrink, profile
//!                               ├─► generate
//!                               └─► stub
//! ```

mod description;
mod env;
mod expr;
mod feature;
mod generate;
mod graph;
mod instances;
mod parse;
mod patterns;
mod profile;
mod rules;
mod shrink;
mod stub;
mod token;
mod validate;
mod value;

#[cfg(test)]
mod tests;

pub use description::{Description, Mistake};
pub use feature::Feature;
pub use generate::{Shape, Size};
pub use profile::Profile;
pub use shrink::Shrinker;
pub use stub::{Answers, DIALECTS, Dialect};
pub use validate::InputError;
