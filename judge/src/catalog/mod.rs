//! Which problem a name or a path means, in our format or another tool's.

mod beside;
mod find;
mod prepare;
mod question;
mod script;
mod timing;

pub use find::{Catalog, Found};
pub use prepare::prepare;
