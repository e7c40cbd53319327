//! `judge export`.

mod handout;
mod legacy;
mod page;
mod programs;
mod round_trip;
mod statement;
mod zip;
