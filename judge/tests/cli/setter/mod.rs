//! `judge add`, `harden`, `stress`, `stub`, `new` and `verify`.

mod add;
mod add_folder;
mod bounds;
mod commands;
mod final_newline;
mod fixtures;
mod harden;
mod harden_kinds;
mod harden_unseen;
mod interactive;
mod junk;
mod new;
mod stress;
mod stress_full_size;
mod stress_limits;
mod stub;
mod stub_forms;
mod time_limit;
mod verify;
