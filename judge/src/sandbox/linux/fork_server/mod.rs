//! Starts a Python program by forking an interpreter that has already started.
//!
//! A fork server is a child of a keeper. It runs no candidate's code and sees no case's data. Each fork
//! becomes the keeper's child, gets its job's streams, limits and Landlock domain, and is then watched
//! as any program is. `docs/sandbox.md` lists the guards.

mod server;
mod servers;

pub use server::Surroundings;
pub use servers::ForkServers;
