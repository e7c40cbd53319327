//! A program's files, and what each imports, declares and starts with.
//!
//! One scanner serves every language. It knows comments and strings, and parses no grammar: what
//! differs between languages comes from their rows in `languages.toml`.

mod bundle;
mod candidate;
pub mod cargo;
mod classes;
mod declarations;
mod definitions;
mod directives;
mod files;
mod habits;
mod header_search;
mod imports;
mod outline;
mod phrases;
mod project;
mod scan;

pub use bundle::Bundle;
pub use candidate::Candidate;
pub use classes::{Classes, MainMethod};
pub use definitions::Definition;
pub use files::{Files, Role, Sources};
pub use header_search::HeaderSearch;
pub use outline::{Outline, SCANNED_BYTES};
pub use project::{Project, reachable};
pub use scan::{Source, Token};
