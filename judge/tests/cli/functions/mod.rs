//! Problems that ask for a function or a class.

mod calls;
mod cases;
mod commands;
mod compiled;
mod cpp;
mod fixtures;
mod go;
mod java;
mod javascript;
mod python;
mod rust;
