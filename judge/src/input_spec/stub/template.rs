//! Fills in a dialect's program, and leaves out the parts that an input does not need.
//!
//! A line that ends in a condition, such as `@file` or `@int or not line`, is kept only if that
//! holds. A condition on a line of its own rules every line up to the next such one.
//! `$body` stands for the statements of `main`, and `$file` for the name of the output file.

use super::read::Type;

/// What the conditions ask about.
#[derive(Default)]
pub(super) struct Needs {
    pub language: &'static str,
    pub types: Vec<Type>,
    pub at_end: bool,
    pub skip_line: bool,
    /// The rest of a line is read after a value.
    pub skip_space: bool,
    /// Texts are compared or measured.
    pub strings: bool,
    /// The program has a placeholder, and so leaves its variables unused.
    pub placeholder: bool,
    /// The output file's name, as a literal.
    pub file: Option<String>,
}

impl Needs {
    pub fn fill(&self, template: &str, body: &str) -> String {
        let mut program = String::new();
        let mut is_kept = true;
        for line in template.lines() {
            let (code, condition) = line.split_once('@').unwrap_or((line, "always"));
            if line.starts_with('@') {
                is_kept = self.holds(condition);
            } else if is_kept && self.holds(condition) {
                program += &match code.trim_end() {
                    "$body" => body.to_owned(),
                    code => code.replace("$file", self.file.as_deref().unwrap_or_default()),
                };
                program.push('\n');
            }
        }
        program
    }

    fn holds(&self, condition: &str) -> bool {
        condition.split(" or ").any(|need| match need {
            "always" => true,
            "int" => self.types.iter().any(|of| of.is_integer()),
            "float" => self.types.contains(&Type::Float),
            "word" => self.types.contains(&Type::Word),
            "line" => self.types.contains(&Type::Line),
            "at_end" => self.at_end,
            "skip_line" => self.skip_line,
            "skip_space" => self.skip_space,
            "strings" => self.strings,
            "placeholder" => self.placeholder,
            "file" => self.file.is_some(),
            _ => need.strip_prefix("not ").map_or(need == self.language, |need| !self.holds(need)),
        })
    }
}
