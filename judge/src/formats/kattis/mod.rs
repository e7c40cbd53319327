//! Kattis and ICPC problem packages, legacy and 2025-09.

mod cases;
mod domjudge;
mod drivers;
mod flags;
mod input_validators;
mod metadata;
mod package;
mod programs;
mod scoring;
mod statement;
mod yaml;

pub use flags::to_flags;
pub use package::{is_package, read};
