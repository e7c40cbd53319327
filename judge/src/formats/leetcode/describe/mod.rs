//! Writes an input description from a statement's constraints.
//!
//! ```text
//! constraints ─► chains, phrases ─┐
//!                                 ├─► facts ─► bounds ─► write
//! story ─────────► story ─────────┘
//! ```
//!
//! What is not understood becomes an `# unread: ` line, so a description never claims too much.

mod alphabet;
mod bounds;
mod chains;
mod expr;
mod facts;
mod names;
mod phrases;
mod properties;
mod read;
mod story;
mod syntax;
mod write;

pub use read::describe;
