//! The questions that cannot be judged as calls with values.

use std::fmt::Display;

use super::pattern::Pattern;
use super::statement::Statement;
use super::types::Unknown;
use crate::model::{Error, Interface, Result};

/// A kind of question that is not about a function's values.
pub struct Kind {
    name: &'static str,
    /// The site's `categoryTitle`.
    category: &'static str,
    sign: Pattern,
}

static KINDS: [Kind; 5] = [
    Kind { name: "pandas", category: "pandas", sign: Pattern::new(r"DataFrame") },
    Kind { name: "SQL", category: "Database", sign: Pattern::new(r"(?i)\| *Column Name|\bSQL\b") },
    Kind { name: "shell", category: "Shell", sign: Pattern::new(r"(?i)bash script|\bfile\.txt") },
    Kind { name: "concurrency", category: "Concurrency", sign: Pattern::new(r"(?i)\bthreads\b") },
    Kind {
        name: "JavaScript-only",
        category: "JavaScript",
        sign: Pattern::new(r"JavaScript|\bJSON\b|\b[pP]romises?\b|\) =>|\bundefined\b|\bfn\b"),
    },
];

static RANDOM: Pattern = Pattern::new(r"(?i)\brandom(ly)?\b");
static RANDOM_RESULT: Pattern =
    Pattern::new(r"(?i)\b(generates?|returns?) an? (uniform(ly)? )?random");
static OWN_DRIVER: Pattern =
    Pattern::new(r"(?i)^custom (judge|testing)|circular (doubly.)?linked list");
static INTERACTIVE: Pattern = Pattern::new(r"(?i)interactive problem|(given an|pre-?defined) API");

pub fn refusal(why: impl Display) -> Error {
    Error::new(why.to_string())
        .help("only a function or a class of plain values, lists and binary trees can be judged")
}

pub fn lacking_type(Unknown(written): Unknown) -> Error {
    refusal(format!("it needs the type `{written:.60}`"))
}

pub fn custom_driver(sign: impl Display) -> Error {
    refusal(format!("it needs the site's own driver: {sign}"))
}

impl Kind {
    pub fn of_category(category: &str) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.category == category)
    }

    /// Only a guess, to explain a question that could not be read.
    pub fn suggested_by(statement: &Statement) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.sign.is_match(&statement.text))
    }

    pub fn refusal(&self) -> Error {
        refusal(format!("{} questions are not supported", self.name))
    }
}

/// Refuses a question whose examples may fit, although they do not tell what is right.
pub fn check_story(statement: &Statement, interface: &Interface) -> Result<()> {
    let is_class = matches!(interface, Interface::Class(_));
    let is_in_place = matches!(interface, Interface::Single { changes: Some(_), .. });
    if statement.story_has(if is_class { &RANDOM } else { &RANDOM_RESULT }) {
        Err(refusal("its answers are random"))
    } else if statement.story_has(&INTERACTIVE) {
        Err(refusal("it is interactive, and the site keeps its API"))
    } else if statement.story_has(&OWN_DRIVER) && !is_in_place {
        Err(custom_driver("its statement says how the site builds or checks the values"))
    } else {
        Ok(())
    }
}
