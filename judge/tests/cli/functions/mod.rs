//! Problems that ask for a function or a class.

mod cases;
mod fixtures;
mod java;
mod javascript;
mod python;
