//! Interview questions as LeetCode words them: its JSON, or a statement with a starter.
//!
//! ```text
//! json ──────────┐             ┌─► examples ─► tests
//!                ├─► question ─┼─► answers ──► comparison
//! page, starter ─┘             └─► describe ─► input description
//! ```

mod answers;
mod declarations;
mod describe;
mod examples;
mod html;
mod json;
mod page;
mod pattern;
mod question;
mod refusals;
mod starter;
mod statement;
mod types;

pub use json::{is_question, read_json};
pub use page::{has_examples, is_page, read_page};
pub use starter::{STARTER_LANGUAGES, can_be_starter};
