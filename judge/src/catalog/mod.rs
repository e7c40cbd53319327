//! Which problem a name or a path means, in our format or another tool's.

mod beside;
mod find;
mod question;
mod timing;

pub use find::{Catalog, Found};
pub use timing::measure_time_limit;
