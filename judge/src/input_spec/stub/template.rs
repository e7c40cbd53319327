//! Fills in a dialect's program, and leaves out the parts that an input does not need.
//!
//! The program is a valid file in its language, because its marks are comments:
//!
//! | Mark | Means |
//! |---|---|
//! | `@if int or not line` | This line is kept only if the condition holds |
//! | `@else CODE` | The code takes the place of the line above, if that is left out |
//! | `@section file`, `@always` | The condition rules every line up to the next such mark |
//! | `@insert body`, `@insert output` | The statements of `main`, or those that open the output file |

use super::dialect::Dialect;
use super::read::Type;

/// What the conditions ask about.
#[derive(Default)]
pub(super) struct Needs {
    pub types: Vec<Type>,
    /// Those of the lists that have no count.
    pub rests: Vec<Type>,
    pub at_end: bool,
    pub skip_line: bool,
    /// The rest of a line is read after a value.
    pub skip_space: bool,
    /// Texts are compared or measured.
    pub strings: bool,
    /// The program has a placeholder, and so leaves its variables unused.
    pub placeholder: bool,
    /// The code that opens the output file, if there is one.
    pub open_output: Option<String>,
}

impl Needs {
    pub fn fill(&self, dialect: &Dialect, body: &str) -> String {
        let opener = format!("{} @", dialect.comment);
        let mut lines: Vec<String> = Vec::new();
        let (mut section_holds, mut line_held) = (true, true);
        for line in dialect.program.lines() {
            let (code, mark) = line.split_once(&opener).unwrap_or((line, ""));
            match mark.split_once(' ').unwrap_or((mark, "")) {
                ("section", condition) => section_holds = self.holds(condition),
                ("always", _) => section_holds = true,
                _ if !section_holds => {}
                ("if", condition) => {
                    line_held = self.holds(condition);
                    lines.extend(line_held.then(|| code.trim_end().into()));
                }
                ("else", other) => lines.extend((!line_held).then(|| format!("{code}{other}"))),
                ("insert", "body") => lines.push(body.into()),
                ("insert", _) => {
                    lines.extend(self.open_output.iter().map(|open| format!("{code}{open}")));
                }
                _ => lines.push(line.into()),
            }
        }
        lines.join("\n") + "\n"
    }

    fn holds(&self, condition: &str) -> bool {
        condition.split(" or ").any(|need| match need {
            "int" => self.types.iter().any(|of| of.is_integer()),
            "float" => self.types.contains(&Type::Float),
            "word" => self.types.contains(&Type::Word),
            "line" => self.types.contains(&Type::Line),
            "rest" => !self.rests.is_empty(),
            "rest_of_words" => self.rests.contains(&Type::Word),
            "at_end" => self.at_end,
            "skip_line" => self.skip_line,
            "skip_space" => self.skip_space,
            "strings" => self.strings,
            "placeholder" => self.placeholder,
            "file" => self.open_output.is_some(),
            _ => need.strip_prefix("not ").is_some_and(|need| !self.holds(need)),
        })
    }
}
