//! Reads a package of Polygon, where Codeforces' problems are made. `problem.xml` lists its parts.

mod cases;
mod groups;
mod judging;
mod package;
mod programs;
mod statement;
mod xml;

pub use package::{DESCRIPTOR, read};
