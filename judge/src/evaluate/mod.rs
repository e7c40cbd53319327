//! What a program gets on some cases. Every workflow asks the `Evaluator`.

mod case;
mod deadline;
mod described_calls;
mod description;
mod dialogue;
mod digest;
mod evaluator;
mod function;
mod groups;
mod helper;
mod judge;
mod newline;
mod points;
mod reference;
mod reuse;
mod schedule;
mod score;
mod stderr;
mod task;
mod transcript;

pub use deadline::{Deadline, Turn};
pub use description::{GroupRule, description, group_rules, located, undescribed};
pub use digest::CaseDigests;
pub use evaluator::{Evaluator, Options, Until};
pub use groups::Cases;
pub use judge::{Judge, Settings};
pub use reference::Reference;
pub use reuse::Reuse;
pub use stderr::KeepStderr;
