//! Competitive Companion, the browser extension that sends the problem on a contest site's page.

mod aliases;
mod listener;
mod request;
mod task;

pub use listener::Listener;
pub use task::read;
