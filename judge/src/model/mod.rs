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
mod problem;
mod reason;
mod report;
mod roster;
mod setting;
mod verdict;

pub use comparison::{Comparison, Helper, MISREAD_ARGS_SIGNS, Protocol, TokenRules, Tolerance};
pub use description::Description;
pub use error::{AtPath, Error, Result};
pub use event::{Cancelled, Event, Events, NEVER, SILENT};
pub use grade::*;
pub use group::*;
pub use harden::{
    Caught, ChangedVerdict, Disagreement, Edit, HardenReport, HardenedCase, Mutation, Survivor,
};
pub use health::{Health, LanguageHealth, Mechanism};
pub use label::{ACCEPTED, LABELS, Label, PARTIALLY_ACCEPTED};
pub use limits::{
    HostLimit, KATTIS_VALIDATION_TIME, KIB, Limits, MIB, ValidationLimits, in_milliseconds,
    show_bytes, show_time,
};
pub use outcome::*;
pub use problem::{
    Case, CaseKind, Data, Difficulty, GeneratedBy, InputRules, InputValidator, NamedFiles, Problem,
    Solution,
};
pub use reason::Reason;
pub use report::*;
pub use roster::{GradeColumn, Roster, Site, Student, Work};
pub use setting::*;
pub use verdict::Verdict;
