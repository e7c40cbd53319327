//! The LaTeX of Kattis' and Polygon's statements, as Markdown with formulas and pictures.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use regex_lite::{Captures, Regex};
use unicode_normalization::char::compose;

use super::markdown::{
    address, code, code_block, emphasise, escape, file_address, list_item, table,
};
use super::public::{PICTURES, goes_down, is_picture};
use super::tree::Tree;
use crate::model::Result;
use crate::text::{formula_as_text, is_among, take_tex_piece};

const DEEPEST: usize = 32;
const LINE_BREAK: &str = "  \n";
const MOST_MACRO_BYTES: usize = 1 << 20;
/// Commands that only shape the page, or that stand for the samples.
const LAYOUT: &str = "noindent centering center small footnotesize normalsize large Large rm hline \
    toprule midrule bottomrule medskip bigskip smallskip newpage clearpage hfill leavevmode \
    nextsample remainingsamples problemyamlname Example Examples";
/// A macro's name and its body.
const DEFINITION: &str =
    r"(?m)^[ \t]*\\(?:(?:re)?newcommand\*?|def)\{?(\\[a-zA-Z]+)\}?\{((?:[^{}]|\{[^{}]*\})*)\}";
const ACCENTS: [(&str, char); 5] =
    [("`", '\u{300}'), ("'", '\u{301}'), ("^", '\u{302}'), ("~", '\u{303}'), ("\"", '\u{308}')];

#[derive(Default)]
pub struct Statement {
    pub title: Option<String>,
    pub markdown: String,
    /// By the paths that the Markdown gives them, which are their paths from the statement's folder.
    pub pictures: BTreeMap<PathBuf, Vec<u8>>,
}

/// `folder` is where the statement's pictures lie in `tree`.
pub fn convert(latex: &str, tree: &Tree, folder: &Path) -> Statement {
    let expanded = with_macros_expanded(latex);
    let mut converter = Converter {
        rest: &expanded,
        read: &|name| tree.bytes(&folder.join(name)),
        statement: Statement::default(),
        caption: None,
        spanned_cells: 0,
        in_table: false,
        is_plain: false,
        depth: 0,
    };
    let mut markdown = String::new();
    while !converter.rest.is_empty() {
        append(&mut markdown, &converter.group());
    }
    let Statement { title, pictures, .. } = converter.statement;
    let plain = latex.lines().find_map(|line| line.strip_prefix("%% plainproblemname:"));
    let title = plain.map(str::to_owned).or(title);
    Statement { title, markdown: markdown.trim().into(), pictures }
}

/// Only those without arguments, in which setters keep their bounds.
fn with_macros_expanded(latex: &str) -> String {
    let definition = Regex::new(DEFINITION).expect("the pattern is valid");
    let mut macros = HashMap::new();
    let latex = definition.replace_all(latex, |found: &Captures| {
        macros.insert(found[1].to_owned(), found[2].to_owned());
        ""
    });
    let (mut expanded, mut rest) = (String::new(), &*latex);
    while let Some(piece) = take_tex_piece(&mut rest) {
        match macros.get(piece).filter(|_| expanded.len() < latex.len() + MOST_MACRO_BYTES) {
            Some(body) => expanded.extend(["{", body, "}"]),
            None => expanded += piece,
        }
    }
    expanded
}

struct Converter<'a> {
    rest: &'a str,
    read: &'a dyn Fn(&Path) -> Result<Vec<u8>>,
    statement: Statement,
    /// It waits for the end of its figure.
    caption: Option<String>,
    /// How many further columns the current cell takes.
    spanned_cells: usize,
    in_table: bool,
    /// Whether the text needs no escapes, as in code.
    is_plain: bool,
    depth: usize,
}

/// What ends a stretch of text.
#[derive(PartialEq)]
enum Stop {
    /// `}`, `\end` or the end of the statement.
    End,
    Item,
    Cell,
    Line,
}

impl<'a> Converter<'a> {
    /// Up to the end of the group or the environment.
    fn group(&mut self) -> String {
        self.up_to(Stop::End).0
    }

    fn up_to(&mut self, wanted: Stop) -> (String, Stop) {
        let mut text = String::new();
        loop {
            let (stretch, stop) = self.stretch();
            append(&mut text, &stretch);
            match stop {
                _ if stop == wanted || stop == Stop::End => return (text, stop),
                Stop::Cell => text += &self.literal("&"),
                _ => append(&mut text, LINE_BREAK),
            }
        }
    }

    fn stretch(&mut self) -> (String, Stop) {
        let mut text = String::new();
        if self.depth == DEEPEST {
            return (text, Stop::End);
        }
        self.depth += 1;
        let stop = loop {
            let piece = match take_tex_piece(&mut self.rest) {
                None | Some("}") => break Stop::End,
                Some(end) if end.starts_with("\\end{") => break Stop::End,
                Some("\\item") => break Stop::Item,
                Some("&") => break Stop::Cell,
                Some("\\\\") => {
                    self.option();
                    break Stop::Line;
                }
                // These hold for all that follows.
                Some(font @ ("\\bf" | "\\bfseries" | "\\it" | "\\em" | "\\tt")) => {
                    self.rest = self.rest.trim_start_matches(' ');
                    let was_plain = self.is_plain;
                    self.is_plain |= font == "\\tt";
                    let (styled, stop) = self.stretch();
                    self.is_plain = was_plain;
                    append(&mut text, &self.styled(font, &styled));
                    break stop;
                }
                // At the start of a line, these would make a list, a quotation or a heading.
                Some(mark @ ("-" | "+" | ">" | "="))
                    if !self.is_plain
                        && is_at_line_start(&text)
                        && !self.rest.starts_with(mark) =>
                {
                    format!("\\{mark}")
                }
                Some(piece) => self.piece(piece),
            };
            append(&mut text, &piece);
        };
        self.depth -= 1;
        (text, stop)
    }

    fn piece(&mut self, piece: &str) -> String {
        match piece {
            "{" => self.group(),
            "%" => {
                self.until("\n");
                self.line_end("")
            }
            "\n" => self.line_end("\n"),
            "~" | "\t" | "\\," | "\\;" | "\\ " | "\\\n" => " ".into(),
            "\\!" | "\\-" | "\\/" => String::new(),
            "$" if self.eat("$") => self.formula("$$", "$$", ["", ""]),
            "$" => self.formula("$", "$", ["", ""]),
            "\\(" => self.formula("$", "\\)", ["", ""]),
            "\\[" => self.formula("$$", "\\]", ["", ""]),
            "`" if self.eat("`") => "“".into(),
            "'" if self.eat("'") => "”".into(),
            "`" => "'".into(),
            "<" if !self.is_plain && self.eat("<") => "«".into(),
            ">" if !self.is_plain && self.eat(">") => "»".into(),
            "-" if !self.is_plain && self.eat("--") => "—".into(),
            "-" if !self.is_plain && self.eat("-") => "–".into(),
            _ => match piece.strip_prefix('\\') {
                Some(name) if name.starts_with("begin{") => {
                    let block = self.environment(name["begin{".len()..].trim_end_matches('}'));
                    format!("\n\n{}\n\n", block.trim())
                }
                Some(name) if name.starts_with(char::is_alphabetic) => self.command(name),
                Some(sign) => self.accented(sign),
                None => self.literal(piece),
            },
        }
    }

    /// A blank line ends the paragraph.
    fn line_end(&mut self, otherwise: &str) -> String {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        if self.rest.starts_with('\n') { "\n\n" } else { otherwise }.into()
    }

    fn command(&mut self, name: &str) -> String {
        self.eat("*");
        let heading = |marks, words: &str| format!("\n\n{marks} {}\n\n", on_one_line(words));
        match name {
            "problemname" => {
                self.statement.title = Some(self.plain_argument());
                String::new()
            }
            "section" => heading("##", &self.argument()),
            "subsection" | "subsubsection" | "paragraph" => heading("###", &self.argument()),
            "InputFile" | "OutputFile" | "Interaction" | "Scoring" | "Note" | "Notes"
            | "Explanation" | "Explanations" => heading("##", name.trim_end_matches("File")),
            "emph" | "textit" | "textbf" => {
                let words = self.argument();
                self.styled(if name == "textbf" { "\\bf" } else { "\\it" }, &words)
            }
            "texttt" | "t" => {
                let words = self.plain_argument();
                self.styled("\\tt", &words)
            }
            "verb" => {
                let end = take_tex_piece(&mut self.rest).unwrap_or_default();
                let words = self.until(end);
                self.styled("\\tt", words)
            }
            "href" => {
                let target = self.raw_argument().replace('\\', "");
                format!("[{}]({})", self.argument().trim(), address(&target))
            }
            "url" => escape(self.raw_argument()),
            "footnote" => format!(" ({})", self.argument().trim()),
            "includegraphics" => self.skip(0) + &self.picture(),
            "illustration" => {
                let picture = self.skip(1) + &self.picture();
                format!("\n\n{}\n\n", captioned(&picture, &self.argument()))
            }
            "caption" => {
                self.caption = Some(self.skip(0) + &self.argument());
                String::new()
            }
            "multicolumn" => {
                let columns: u8 = self.raw_argument().parse().unwrap_or(1);
                self.spanned_cells = usize::from(columns).saturating_sub(1);
                self.skip(1)
            }
            "label" | "ref" | "vspace" | "hspace" | "cline" | "color" | "textcolor" | "tikzset" => {
                self.skip(1)
            }
            "multirow" | "setlength" => self.skip(2),
            "newcommand" | "renewcommand" => self.skip(1) + &self.skip(1),
            "iffalse" => self.skip_false_branch(),
            "fi" => String::new(),
            "newline" => LINE_BREAK.into(),
            "par" => "\n\n".into(),
            "textbackslash" => self.literal("\\"),
            "texttrademark" => "™".into(),
            _ if is_among(LAYOUT, name) => String::new(),
            // The argument of an unknown command is most often its text.
            _ if self.rest.starts_with('{') && !self.rest.starts_with("{}") => String::new(),
            _ => formula_as_text(&format!("\\{name}")).unwrap_or(name.into()),
        }
    }

    fn environment(&mut self, name: &str) -> String {
        let end = format!("\\end{{{name}}}");
        let arguments = match name.trim_end_matches('*') {
            "Input" | "Output" | "Interaction" => return format!("## {name}\n\n{}", self.group()),
            "verbatim" => return code_block(self.until(&end)),
            "lstlisting" => return self.skip(0) + &code_block(self.until(&end)),
            "equation" | "displaymath" => return self.formula("$$", &end, ["", ""]),
            "align" | "eqnarray" | "gather" => {
                return self.formula("$$", &end, ["\\begin{aligned}", "\\end{aligned}"]);
            }
            "itemize" | "description" | "enumerate" => return self.list(name == "enumerate"),
            "tabular" | "longtable" => return self.skip(1) + &self.table(),
            "tabularx" => return self.skip(2) + &self.table(),
            // The first is the samples, and the second is not meant to be read.
            "example" | "comment" => {
                self.until(&end);
                return String::new();
            }
            "tikzpicture" => {
                self.until(&end);
                return "*(A drawing is left out.)*".into();
            }
            // Polygon's title, which its files and limits follow.
            "problem" => {
                self.statement.title = Some(self.plain_argument());
                4
            }
            "wrapfigure" => 2,
            "minipage" | "subfigure" => 1,
            _ => 0,
        };
        let body = self.skip(arguments) + &self.group();
        match self.caption.take() {
            Some(caption) => captioned(&body, &caption),
            None => body,
        }
    }

    fn list(&mut self, is_numbered: bool) -> String {
        self.option();
        let (_, mut stop) = self.up_to(Stop::Item);
        let mut items = Vec::new();
        while stop == Stop::Item {
            let label = self.option().map(|label| escape(label) + " ").unwrap_or_default();
            let body;
            (body, stop) = self.up_to(Stop::Item);
            let number = is_numbered.then_some(items.len() + 1);
            items.push(list_item(number, &(label + body.trim())));
        }
        items.join("\n")
    }

    fn table(&mut self) -> String {
        let was_in_table = std::mem::replace(&mut self.in_table, true);
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        loop {
            let (cell, stop) = self.stretch();
            row.push(on_one_line(&cell));
            row.resize(row.len() + std::mem::take(&mut self.spanned_cells), String::new());
            if stop != Stop::Cell {
                rows.push(std::mem::take(&mut row));
            }
            if stop == Stop::End {
                break;
            }
        }
        self.in_table = was_in_table;
        rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        table(&rows)
    }

    /// Reads up to `end`, and gives the formula between `dollars`, and inside `around`.
    fn formula(&mut self, dollars: &str, end: &str, around: [&str; 2]) -> String {
        let (mut source, mut braces) = (String::new(), 0);
        // No formula goes on into the next paragraph.
        while !(self.rest.starts_with("\n\n") || braces <= 0 && self.eat(end)) {
            let Some(piece) = take_tex_piece(&mut self.rest) else { break };
            braces += i32::from(piece == "{") - i32::from(piece == "}");
            match piece {
                "%" => _ = self.until("\n"),
                "\\label" => _ = self.skip(1),
                "\\ " | "\\\n" => source += "\\;",
                "|" if self.in_table => source += "\\vert ",
                "\\|" if self.in_table => source += "\\Vert ",
                _ => source += piece,
            }
        }
        // Before a digit, the last `$` would be read as the start of a price.
        while self.rest.starts_with(|next: char| next.is_ascii_digit()) {
            source.extend(["{", take_tex_piece(&mut self.rest).unwrap_or_default(), "}"]);
        }
        match on_one_line(&source) {
            source if self.is_plain => formula_as_text(&source).unwrap_or(source),
            source if source.is_empty() => source,
            source => [dollars, around[0], &source, around[1], dollars].concat(),
        }
    }

    /// LaTeX needs no ending in a picture's name, and a PDF may have a twin that a browser shows.
    fn picture(&mut self) -> String {
        let written = self.raw_argument().trim();
        let name = Path::new(written.trim_start_matches("./"));
        let whole = is_picture(name).then(|| name.to_owned());
        let added = PICTURES.iter().map(|ending| name.with_added_extension(ending));
        let twins = PICTURES.iter().map(|ending| name.with_extension(ending));
        for name in whole.into_iter().chain(added).chain(twins) {
            let pictures = &mut self.statement.pictures;
            if !pictures.contains_key(&name)
                && goes_down(&name)
                && let Ok(content) = (self.read)(&name)
            {
                pictures.insert(name.clone(), content);
            }
            if pictures.contains_key(&name) {
                return format!("![]({})", file_address(&name));
            }
        }
        format!("*(The picture {} is left out.)*", escape(written))
    }

    /// `\"o` and `\"{o}` are `ö`; `\%` is `%`.
    fn accented(&mut self, sign: &str) -> String {
        let letter = self.rest.strip_prefix('{').unwrap_or(self.rest).chars().next();
        let accent = ACCENTS.iter().find(|(known, _)| *known == sign);
        match letter.zip(accent).and_then(|(letter, (_, accent))| compose(letter, *accent)) {
            Some(accented) => {
                self.raw_argument();
                accented.into()
            }
            None => self.literal(sign),
        }
    }

    fn styled(&self, font: &str, words: &str) -> String {
        match font {
            _ if self.is_plain => words.into(),
            "\\tt" if self.in_table => code(words).replace('|', "\\|"),
            "\\tt" => code(&words.replace('\n', " ")),
            // Markdown's emphasis ends with its paragraph.
            _ if words.trim().contains("\n\n") => words.into(),
            "\\it" | "\\em" => emphasise("*", words),
            _ => emphasise("**", words),
        }
    }

    /// Setters comment text out with `\iffalse`. Like `skip`, it gives no text.
    fn skip_false_branch(&mut self) -> String {
        let mut open_conditions = 1;
        while let Some(piece) = take_tex_piece(&mut self.rest) {
            match piece {
                "%" => _ = self.until("\n"),
                "\\else" | "\\fi" if open_conditions == 1 => break,
                "\\fi" => open_conditions -= 1,
                "\\iff" | "\\ifthenelse" => {}
                _ if piece.starts_with("\\if") => open_conditions += 1,
                _ => {}
            }
        }
        String::new()
    }

    /// Passes over an `[option]` and some arguments, and so gives no text.
    fn skip(&mut self, arguments: usize) -> String {
        self.option();
        for _ in 0..arguments {
            self.raw_argument();
        }
        String::new()
    }

    fn option(&mut self) -> Option<&'a str> {
        self.eat("[").then(|| self.until("]"))
    }

    fn argument(&mut self) -> String {
        self.rest = self.rest.trim_start();
        if self.eat("{") { self.group() } else { String::new() }
    }

    fn plain_argument(&mut self) -> String {
        let was_plain = std::mem::replace(&mut self.is_plain, true);
        let argument = self.argument();
        self.is_plain = was_plain;
        argument
    }

    /// As it is written, without its braces.
    fn raw_argument(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let (start, mut braces) = (self.rest, 0);
        while let Some(piece) = take_tex_piece(&mut self.rest) {
            braces += i32::from(piece == "{") - i32::from(piece == "}");
            if braces <= 0 {
                break;
            }
        }
        let argument = &start[..start.len() - self.rest.len()];
        argument.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(argument)
    }

    fn literal(&self, text: &str) -> String {
        if self.is_plain { text.into() } else { escape(text) }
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

/// Leaves one blank line between blocks, and no indentation, which would start a block of code.
fn append(text: &mut String, mut piece: &str) {
    if piece.starts_with("\n\n") || piece == LINE_BREAK && !text.ends_with("\n\n") {
        text.truncate(text.trim_end().len());
    } else if text.ends_with('\n') {
        piece = piece.trim_start();
    }
    *text += piece;
}

fn is_at_line_start(text: &str) -> bool {
    text.ends_with('\n') || text.trim_start().is_empty()
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The caption becomes the description of a lone picture. Anything else has it below.
fn captioned(figure: &str, caption: &str) -> String {
    let caption = on_one_line(caption);
    match figure.matches("![](").count() {
        1 => figure.replace("![](", &format!("![{caption}](")),
        _ => format!("{}\n\n{caption}", figure.trim_end()),
    }
}
