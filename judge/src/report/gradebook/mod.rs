//! A row for each student: a course site's roster with the grades filled in, or else a table of points.

mod cells;
mod site;
mod table;

pub use cells::Upload;
pub use site::upload;
