//! Checkers and interactors.

mod dialogues;
mod interactors;
mod protocols;
mod quotes;
