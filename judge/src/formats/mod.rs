//! How another tool's problem becomes a `Problem`, and back. Each format has a file or a folder
//! whose reader fills a `ForeignProblem`, and `source` tells which reader to call.

mod codingame;
mod companion;
mod export;
mod foreign;
pub mod html;
mod inputs;
mod kattis;
mod language_codes;
mod leetcode;
mod markdown;
mod pairs;
mod polygon;
pub mod public;
mod script;
mod source;
mod tex;
mod tree;
mod unread;

pub use companion::Listener;
pub use export::{KattisExport, Version};
pub use foreign::{ForeignProblem, TIME_LIMIT_ADVICE, Timing, slug};
pub use inputs::{InputFile, inputs_in};
pub use leetcode::{STARTER_LANGUAGES, can_be_starter, has_examples};
pub use pairs::{folders_with_pairs, has_pairs};
pub use script::{GeneratorCall, TestScript};
pub use source::{is_problem, read};
