//! Seeded random inputs that fit a description.
//!
//! Ceilings (`sum(n) <= 10^5`) are planned for and rules about lists are met by construction. Any
//! other rule is met by drawing its block again, within a budget.

mod draw;
mod field;
mod maker;
mod plan;
mod size;
mod wants;

pub use size::Size;
pub(super) use wants::pinned_cells;
