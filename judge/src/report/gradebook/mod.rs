//! A row for each student: a course site's roster with the grades filled in, or else a table of points.

mod cell;
mod site;
mod table;

pub use site::{Upload, upload};
pub use table::table;
