//! The languages that have starter code.

use super::dialect::Dialect;
use super::{c, cpp, csharp, go, java, javascript, kotlin, python, rust};

pub const DIALECTS: [&Dialect; 10] = [
    &rust::RUST,
    &c::C,
    &cpp::CPP,
    &python::PYTHON,
    &javascript::JAVASCRIPT,
    &java::JAVA,
    &go::GO,
    &csharp::CSHARP,
    &kotlin::KOTLIN,
    &javascript::TYPESCRIPT,
];
