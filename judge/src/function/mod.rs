//! Functions: their signatures, their cases as JSON, and what goes to and from a driver.
//!
//! ```text
//! a case ─► cases ─► invocations ─► wire ─► driver ─► wire ─► results ─► text to compare
//! ```

mod cases;
mod invocation;
mod results;
mod signature;
mod types;
mod wire;

pub use cases::*;
pub use invocation::*;
pub use results::{Notation, write_results};
pub use signature::{parse_call, parse_signature};
pub use wire::request;
