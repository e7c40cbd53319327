//! A checked description, as plain data.

mod block;
mod field;
mod rule;

pub use block::{Block, Form, Item, Repeat, RepeatId};
pub use field::{Bounds, Field, Kind, Role};
pub use rule::{Across, EndOrder, Graph, Property, Rule, RuleId, Test};
