//! What drawing and shrinking need to know in advance: which values are sizes, and which rules can
//! be met by construction. It follows from the checked description, and changes no verdict.

mod graphs;
mod planner;
mod rules;
mod table;

pub use table::{GraphPart, Plan};
