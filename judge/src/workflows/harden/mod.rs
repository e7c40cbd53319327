//! Adds the cases that a problem lacks.
//!
//! ```text
//! pool ─► probes ──────┐
//!                      ├─► search ─► goals ─► select ─► plan ─► summary
//! solvers ─► suspects ─┘
//! ```
//!
//! Nobody knows the mistakes that solvers will make. But an input on which many mutants go wrong, or
//! whose answer is a rare one, is likely to show those mistakes too.
//!
//! The plan depends on the seed and on the cases that `harden` did not make. So a second run comes to
//! the same plan, and finds all of it there already.

mod answer;
mod chase;
mod goals;
mod names;
mod neighbours;
mod plan;
mod pool;
mod probe;
mod search;
mod select;
mod solvers;
mod steps;
mod summary;
mod suspect;

pub use solvers::HardenOptions;
pub use steps::harden;
