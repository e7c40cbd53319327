mod checkers;
mod codingame;
mod companion;
mod export;
mod folders;
mod interaction;
mod kattis;
pub mod package;
mod refusals;
