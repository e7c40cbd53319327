//! What each command does, as calls to the layers above.

pub mod add;
pub mod bundle;
pub mod collect;
pub mod doctor;
pub mod export;
pub mod feedback;
pub mod grade;
pub mod handout;
pub mod harden;
pub mod import;
pub mod merge;
pub mod new;
pub mod run;
pub mod save;
pub mod show;
pub mod stress;
pub mod stub;
pub mod template;
pub mod verify;
