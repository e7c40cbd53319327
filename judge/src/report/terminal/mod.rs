//! Reports for people. They carry colour codes, which the command line strips where none are wanted.

mod case;
mod diff;
mod error;
mod growth;
mod harden;
mod health;
mod markdown;
mod points;
mod problems;
mod run;
mod setting;
mod stress;
pub mod style;
mod verify;

pub use case::{Room, failure, headline, is_cut};
pub use error::{render_error, render_warning};
pub use harden::render_hardened;
pub use health::render_health;
pub use points::{group_rows, out_of, show_points, show_result, show_score};
pub use problems::{render_list, render_problem};
pub use run::{RunView, render_early_failure, render_run, tallies};
pub use setting::{
    render_added, render_added_folder, render_exported, render_imported, render_new, render_saved,
};
pub use stress::{StressView, render_stress};
pub use verify::{render_verification, render_verify_summary};
