//! How values are written down. No other part knows what an input's text looks like.

pub mod json;
mod read_text;
mod source;
mod token;
mod write_text;

pub use read_text::TextReader;
pub use source::{InputError, Source};
pub use token::{decimal, quote};
pub use write_text::{MAX_BYTES, text_of};
