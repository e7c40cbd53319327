//! An input as JSON: the arguments of a function, or the calls of a class.
//!
//! A `layout` says which values make up each argument, and is all that `write` needs. A `binding`
//! turns that round, and tells `read` where each value is found or how it is worked out.

mod binding;
mod interface;
mod layout;
mod read;
mod types;
mod write;

pub use binding::Binding;
pub use interface::Interface;
pub use layout::Layout;
pub use read::JsonReader;
