//! The little LaTeX that statements use, as Markdown to read in a terminal.

use super::metadata::Metadata;
use crate::formats::markdown::{code, code_block, emphasise, escape};
use crate::text::is_among;

const DEEPEST: usize = 32;
/// Each command's name, and then what it stands for.
pub const SYMBOLS: &str = "le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ lt < gt > cdot · times × ldots … dots … \
    cdots … pm ± infty ∞ to → rightarrow → leftarrow ← in ∈ ell ℓ pi π alpha α beta β sum Σ \
    lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ approx ≈ equiv ≡ oplus ⊕ sqrt √ bmod mod circ °";
/// Commands that only shape the page.
const LAYOUT: &str = "noindent centering left right bf it tt em small large Large hline medskip \
    bigskip smallskip newpage nextsample remainingsamples text mathrm mathbf textsc underline url \
    mbox leavevmode";

struct Converter<'a> {
    rest: &'a str,
    metadata: &'a Metadata,
    title: Option<String>,
    in_math: bool,
    /// Whether the text needs no escapes, as in code.
    is_plain: bool,
    depth: usize,
}

pub fn convert(text: &str, metadata: &Metadata) -> Statement {
    let (title, in_math, is_plain) = (None, false, false);
    let mut converter = Converter { rest: text, metadata, title, in_math, is_plain, depth: 0 };
    let mut markdown = String::new();
    while !converter.rest.is_empty() {
        markdown += &converter.group();
    }
    let paragraphs =
        markdown.split("\n\n").map(|it| it.trim_matches('\n')).filter(|it| !it.is_empty());
    let plain = text.lines().find_map(|line| line.strip_prefix("%% plainproblemname:"));
    Statement {
        title: plain.map(str::to_owned).or(converter.title),
        markdown: paragraphs.collect::<Vec<_>>().join("\n\n"),
    }
}

impl<'a> Converter<'a> {
    /// Up to the `}` that closes it.
    fn group(&mut self) -> String {
        let mut text = String::new();
        self.depth += 1;
        while let Some(character) = self.next().filter(|&character| character != '}') {
            match character {
                '%' => _ = self.until("\n"),
                '{' if self.depth < DEEPEST => {
                    let inner = self.group();
                    let is_script = self.in_math && text.ends_with(['^', '_']);
                    let is_compound = is_script && inner.contains(['+', '-', ',']);
                    text += &if is_compound { format!("({inner})") } else { inner };
                }
                '$' => {
                    self.eat("$");
                    self.in_math = !self.in_math;
                }
                '\\' => text += &self.command(),
                '~' => text.push(' '),
                // Indentation would start a block of code.
                '\n' => {
                    self.rest = self.rest.trim_start_matches([' ', '\t']);
                    text.push('\n');
                }
                '`' if self.eat("`") => text.push('“'),
                '\'' if !self.in_math && self.eat("'") => text.push('”'),
                '`' => text.push('\''),
                '-' if !self.in_math && !self.is_plain && self.eat("-") => {
                    text.push(if self.eat("-") { '—' } else { '–' });
                }
                _ => text += &self.literal(&character.to_string()),
            }
        }
        self.depth -= 1;
        text
    }

    fn command(&mut self) -> String {
        let length = self.rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(self.rest.len());
        let name;
        (name, self.rest) = self.rest.split_at(length);
        // In a formula, a star after a command is a product.
        if !self.in_math && !name.is_empty() {
            self.eat("*");
        }
        match name {
            "" => match self.next() {
                Some('\\') => "  \n".into(),
                Some(',' | ';' | ' ') => " ".into(),
                Some(bracket @ ('(' | '[' | ')' | ']')) => {
                    self.in_math = matches!(bracket, '(' | '[');
                    String::new()
                }
                Some('!' | '-') | None => String::new(),
                Some(other) => self.literal(&other.to_string()),
            },
            "problemname" => {
                self.title = Some(self.plain_argument());
                String::new()
            }
            "section" | "subsection" => format!("\n\n## {}\n\n", self.argument()),
            "emph" | "textit" => emphasise("*", &self.argument()),
            "textbf" => emphasise("**", &self.argument()),
            "texttt" => code(&self.plain_argument()),
            "verb" => self.next().map_or(String::new(), |end| code(self.until(&end.to_string()))),
            "textbackslash" => self.literal("\\"),
            "item" => "\n-".into(),
            "frac" => format!("({})/({})", self.argument(), self.argument()),
            "constant" => self.metadata.constant(&self.plain_argument()).unwrap_or_default(),
            "begin" => self.environment(),
            "end" => self.skip(1) + "\n\n",
            "illustration" => self.skip(3),
            "includegraphics" | "label" | "vspace" | "hspace" | "href" => self.skip(1),
            _ if is_among(LAYOUT, name) => String::new(),
            _ => {
                let symbols: Vec<_> = SYMBOLS.split(' ').collect();
                symbols.chunks(2).find(|pair| pair[0] == name).map_or(name, |pair| pair[1]).into()
            }
        }
    }

    fn environment(&mut self) -> String {
        let name = self.plain_argument();
        match name.as_str() {
            "Input" | "Output" | "Interaction" => format!("\n\n## {name}\n\n"),
            "verbatim" | "lstlisting" => {
                format!("\n\n{}\n\n", code_block(self.until(&format!("\\end{{{name}}}"))))
            }
            "tabular" => self.skip(1) + "\n\n",
            "wrapfigure" => self.skip(2) + "\n\n",
            _ => self.skip(0) + "\n\n",
        }
    }

    /// Passes over an `[option]` and some arguments.
    fn skip(&mut self, arguments: usize) -> String {
        if self.eat("[") {
            self.until("]");
        }
        (0..arguments).for_each(|_| _ = self.argument());
        String::new()
    }

    fn argument(&mut self) -> String {
        if self.depth < DEEPEST && self.eat("{") { self.group() } else { String::new() }
    }

    fn plain_argument(&mut self) -> String {
        let was_plain = std::mem::replace(&mut self.is_plain, true);
        let argument = self.argument();
        self.is_plain = was_plain;
        argument
    }

    fn literal(&self, text: &str) -> String {
        if self.is_plain { text.into() } else { escape(text) }
    }

    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: &str) -> &'a str {
        let before;
        (before, self.rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        before
    }
}

#[derive(Default)]
pub struct Statement {
    pub title: Option<String>,
    pub markdown: String,
}
