//! The languages that have starter code.

use super::dialect::Dialect;
use super::{c, cpp, go, java, javascript, python, rust};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StubLanguage {
    Rust,
    C,
    Cpp,
    Python,
    JavaScript,
    Java,
    Go,
}

impl StubLanguage {
    pub const ALL: [Self; 7] =
        [Self::Rust, Self::C, Self::Cpp, Self::Python, Self::JavaScript, Self::Java, Self::Go];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Python => "python",
            Self::JavaScript => "javascript",
            Self::Java => "java",
            Self::Go => "go",
        }
    }

    pub(super) fn dialect(self) -> &'static dyn Dialect {
        match self {
            Self::Rust => &rust::Rust,
            Self::C => &c::C,
            Self::Cpp => &cpp::Cpp,
            Self::Python => &python::Python,
            Self::JavaScript => &javascript::JavaScript,
            Self::Java => &java::Java,
            Self::Go => &go::Go,
        }
    }
}
