//! Plain data that the other layers hand to each other. Nothing here touches a file or a process.

mod comparison;
mod description;
mod error;
mod event;
mod grade;
mod group;
mod harden;
mod health;
mod label;
mod limits;
mod outcome;
mod portfolio;
mod problem;
mod reason;
mod report;
mod roster;
mod setting;
mod verdict;

pub use comparison::*;
pub use description::*;
pub use error::*;
pub use event::*;
pub use grade::*;
pub use group::*;
pub use harden::*;
pub use health::*;
pub use label::*;
pub use limits::*;
pub use outcome::*;
pub use portfolio::*;
pub use problem::*;
pub use reason::*;
pub use report::*;
pub use roster::*;
pub use setting::*;
pub use verdict::*;
