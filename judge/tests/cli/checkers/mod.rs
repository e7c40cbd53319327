//! Checkers and interactors.

mod dialogues;
mod quotes;
