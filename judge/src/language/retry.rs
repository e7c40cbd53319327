//! Another way to build sources that a row's own command rejects, such as another standard.

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::template::Template;
use crate::model::{Error, Result};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Retry {
    /// A regular expression for the compiler's output, from the line of its first error on.
    pub when: String,
    /// Each takes the place of the command's `-option=value`. Without any, no other try can help.
    pub flags: Template,
    /// Whether it takes all that the first try does, so that its errors are the real ones.
    pub superset: bool,
}

impl Retry {
    pub(super) fn check(&self) -> Result<()> {
        let fault = |cause| {
            Error::new(format!("`when` in `retries` is no regular expression: {cause}"))
                .help(format!("in `{}`, put a `\\` before each sign that means itself", self.when))
        };
        Regex::new(&self.when).map(drop).map_err(fault)
    }

    pub fn is_called_for(&self, errors: &str) -> bool {
        Regex::new(&self.when).is_ok_and(|when| when.is_match(errors))
    }

    /// Whether `flags` already give a value to one of its options.
    pub fn is_settled_by(&self, flags: &[String]) -> bool {
        flags.iter().any(|flag| self.flags.sets_option_of(flag))
    }
}
