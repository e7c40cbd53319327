//! `judge export`.

mod handout;
mod legacy;
mod programs;
mod round_trip;
mod statement;
