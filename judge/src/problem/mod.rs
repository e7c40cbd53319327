//! Loads and writes problems in our own format.

mod aliases;
mod bundled;
mod command;
mod complete;
mod data_files;
mod edit;
mod fields;
mod function;
mod groups;
mod load;
mod matcher;
mod rules;
mod schema;
mod set;
mod syntax;
mod units;
mod write;

pub use bundled::{BUNDLE_DIGEST, bundled_slugs, unpack_bundle};
pub use command::InputCommand;
pub use complete::complete;
pub use edit::{Editor, Side};
pub use load::{MAX_DATA_BYTES, PROBLEM_FILE, load};
pub use matcher::{
    Matcher, NameMatch, NamedBy, PathMatch, folder_name, has_main_name, is_label, own_name,
    split_title,
};
pub use schema::SCHEMA;
pub use set::{HANDOUT_RECORD, ProblemSet, STATEMENT_FILE, statement};
pub use syntax::MAX_CASES;
pub use units::{LEAST_MEMORY, MAX_BYTES, MAX_SECONDS, parse_time};
pub use write::{create, function_starter, starter};
