//! Starter code that reads an input. `outline` does what all languages share, and each language
//! has a file that spells it.

mod c;
mod cpp;
mod csharp;
mod dialect;
mod go;
mod java;
mod javascript;
mod kotlin;
mod literal;
mod names;
mod outline;
mod python;
mod read;
mod rust;
mod table;
mod template;
mod variables;

pub use dialect::Dialect;
pub use outline::Answers;
pub use table::DIALECTS;
