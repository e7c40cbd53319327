//! What a source file imports, declares and starts with.
//!
//! One scanner serves every language. It knows comments and strings, and parses no grammar: what
//! differs between languages comes from their rows in `languages.toml`.

mod classes;
mod declarations;
mod imports;
mod outline;
mod project;
mod scan;

pub use classes::MainMethod;
pub use outline::{Outline, SCANNED_BYTES};
pub use project::{Files, Project};
pub use scan::{Source, Token};
