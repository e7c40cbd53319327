//! Problems that ask for a function or a class.

mod cases;
mod compiled;
mod cpp;
mod fixtures;
mod go;
mod java;
mod javascript;
mod python;
mod rust;
