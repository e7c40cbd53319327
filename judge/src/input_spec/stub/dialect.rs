//! What each language must be able to spell.

use super::literal;
use super::read::{Ending, Loop, Read};

/// Code may span lines. It is indented with tabs, which the outline replaces with `indent`.
pub struct Dialect {
    /// That of its row in the table of languages.
    pub id: &'static str,
    /// A file in `programs/`, with the marks that `template` explains.
    pub(super) program: &'static str,
    /// Sends the output to the file that this literal names.
    pub(super) open_output: fn(file: &str) -> String,
    /// Words that a variable must not be called: keywords, and names that the stub itself needs.
    pub(super) reserved: &'static str,
    /// Whether a variable clashes with those of inner blocks that come before it.
    pub(super) has_whole_block_scope: bool,
    pub(super) camel_case: bool,
    pub(super) indent: &'static str,
    /// The depth of the statements of `main`.
    pub(super) depth: usize,
    pub(super) comment: &'static str,
    pub(super) close: Option<&'static str>,
    pub(super) empty_block: Option<&'static str>,
    pub(super) literal: fn(&str) -> String,
    /// The length of a text. None if that is slow to find, so that `read` keeps it in a variable.
    pub(super) length: Option<fn(&str) -> String>,
    /// Reads the values of one line, or a whole grid.
    pub(super) read: fn(&[Read]) -> Vec<String>,
    /// Reads a list with no count, and steps to the next line.
    pub(super) read_rest: fn(&Read) -> String,
    /// Gives back what `read` took.
    pub(super) release: fn(&Read) -> Vec<String>,
    /// Steps to the next line, in a language that reads word by word.
    pub(super) finish_line: Option<&'static str>,
    /// Splits the next line into words, in a language that reads line by line.
    pub(super) split_line: Option<fn(keeps_spaces: bool) -> String>,
    /// The helpers that tell whether the input is over, and that step over a line if it is the one given.
    pub(super) lookahead: [&'static str; 2],
    /// These three open a loop.
    pub(super) repeat: fn(&Loop) -> String,
    pub(super) until: fn(&Ending) -> String,
    pub(super) counted_until: fn(index: &str, &Ending) -> String,
    /// Opens a branch, for when a variable holds this literal.
    pub(super) branch: fn(variable: &str, literal: &str) -> String,
    /// What comes before each branch but the first.
    pub(super) otherwise: &'static str,
    pub(super) placeholder: &'static str,
    /// For a language that cannot redirect its standard output. It writes to the variable `output`.
    pub(super) file_placeholder: Option<&'static str>,
    /// Prints the sum of `a` and `b`.
    pub(super) sum: &'static str,
}

/// What most languages share.
pub(super) const USUAL: Dialect = Dialect {
    id: "",
    program: "",
    open_output: |_| String::new(),
    reserved: "",
    has_whole_block_scope: false,
    camel_case: true,
    indent: "    ",
    depth: 1,
    comment: "//",
    close: Some("}"),
    empty_block: None,
    literal: literal::utf16,
    length: Some(|text| format!("{text}.length")),
    read: |_| Vec::new(),
    read_rest: |_| String::new(),
    release: |_| Vec::new(),
    finish_line: None,
    split_line: None,
    lookahead: ["atEnd", "skipLine"],
    repeat: |Loop { index, count, .. }| {
        format!("for (int {index} = 0; {index} < {count}; {index}++) {{")
    },
    until: |ending| format!("while ({}) {{", ending.is_ahead()),
    counted_until: |index, ending| {
        format!("for (int {index} = 0; {}; {index}++) {{", ending.is_ahead())
    },
    branch: |variable, literal| format!("if ({variable} == {literal}) {{"),
    otherwise: "} else ",
    placeholder: "",
    file_placeholder: None,
    sum: "",
};

impl Dialect {
    /// Loops that run `code` for every cell of a variable.
    pub(super) fn over_cells(&self, dims: &[Loop], code: String) -> String {
        dims.iter().rfold(code, |body, dim| braced(&(self.repeat)(dim), &body, dim.row_end))
    }
}

/// A block that `head` opens, with `last` as its last statement.
pub(super) fn braced(head: &str, body: &str, last: Option<&str>) -> String {
    let lines: String = body.lines().chain(last).map(|line| format!("\t{line}\n")).collect();
    format!("{head}\n{lines}}}")
}
