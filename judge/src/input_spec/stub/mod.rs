//! Starter code that reads an input. `outline` does what all languages share, and each language
//! has a file that spells it.

mod c;
mod cpp;
mod dialect;
mod go;
mod java;
mod javascript;
mod language;
mod names;
mod outline;
mod python;
mod read;
mod rust;

pub use language::StubLanguage;
pub use outline::Answers;
