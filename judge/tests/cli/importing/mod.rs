//! `judge import`, and other tools' problems used in place.

mod codingame;
mod companion;
mod contest;
mod data;
mod folders;
mod input_validators;
mod kattis;
mod leetcode;
mod maths;
pub mod package;
mod polygon;
mod refusals;
mod resources;
mod shown_output;
mod unread_rules;
