//! A statement as LaTeX, the one kind that every tool for packages takes.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pulldown_cmark::{Alignment, Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::maths::{formula, symbol};
use crate::formats::foreign::one_line;
use crate::formats::public::{Formula, Picture, Piece, linked_file};

/// About so many characters fill a line.
const LINE_LENGTH: usize = 80;
/// A table's column is never wrapped if its cells are no longer.
const SHORT_CELL: usize = 16;

/// For each linked file that the package has, the command that shows it.
type Pictures = BTreeMap<PathBuf, String>;

struct Converter<'a> {
    pictures: &'a Pictures,
    notes: &'a mut Vec<String>,
    text: String,
    /// What ends each open tag.
    closers: Vec<(TagEnd, String)>,
    /// For each open list, the next number, if LaTeX would not count so by itself.
    numbers: Vec<Option<u64>>,
}

pub fn from_prose(
    title: &str,
    prose: &[Piece],
    pictures: &Pictures,
    notes: &mut Vec<String>,
) -> String {
    // BAPCtools would take the name in `problem.yaml` for LaTeX.
    let title = one_line(title);
    let text = format!("\\problemname{{{}}}\n%% plainproblemname: {title}\n\n", escape(&title));
    let mut converter =
        Converter { pictures, notes, text, closers: Vec::new(), numbers: Vec::new() };
    converter.write(prose);
    converter.text
}

impl Converter<'_> {
    fn write(&mut self, pieces: &[Piece]) {
        let mut rest = pieces.iter();
        while let Some(piece) = rest.next() {
            let latex = match piece {
                Piece::Formula(formula) => self.maths(formula),
                Piece::Picture(picture) => {
                    self.write_picture(picture);
                    continue;
                }
                Piece::Markup(Event::Start(Tag::CodeBlock(_))) => {
                    // This takes the end of the block too.
                    let lines = rest.by_ref().map_while(|piece| match piece {
                        Piece::Markup(Event::Text(line)) => Some(&**line),
                        _ => None,
                    });
                    code_block(&lines.collect::<String>())
                }
                Piece::Markup(Event::Start(tag)) => self.open(tag, rest.as_slice()),
                Piece::Markup(Event::End(_)) => self.close(),
                Piece::Markup(Event::Text(text)) => escape(text),
                Piece::Markup(Event::Code(text)) => code(text),
                Piece::Markup(Event::SoftBreak) => "\n".into(),
                // LaTeX cannot break a line that is still empty.
                Piece::Markup(Event::HardBreak) => "{\\leavevmode}\\\\{}\n".into(),
                Piece::Markup(Event::Rule) => "\\bigskip\n\n".into(),
                Piece::Markup(_) => continue,
            };
            self.text += &latex;
        }
    }

    /// `rest` is all that follows the tag.
    fn open(&mut self, tag: &Tag, rest: &[Piece]) -> String {
        let environment = |name| (format!("\\begin{{{name}}}\n"), format!("\\end{{{name}}}\n\n"));
        let around = |opener: &str, closer: &str| (opener.to_owned(), closer.to_owned());
        let (opener, closer) = match tag {
            Tag::Table(alignments) => {
                let columns = columns(alignments, rest);
                around(&format!("\\begin{{tabular}}{{{columns}}}\n"), "\\end{tabular}\n\n")
            }
            Tag::TableHead => around("", " \\\\\n\\hline\n"),
            // The braces keep a first `[` or `*` from the `\\` above.
            Tag::TableRow => around("{}", " \\\\\n"),
            Tag::TableCell => around("", " & "),
            Tag::Paragraph => around("", "\n\n"),
            Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => {
                around("\\section*{", "}\n\n")
            }
            Tag::Heading { .. } => around("\\subsection*{", "}\n\n"),
            Tag::BlockQuote(_) => environment("quote"),
            Tag::List(first) => {
                self.numbers.push(first.filter(|it| *it != 1));
                environment(if first.is_some() { "enumerate" } else { "itemize" })
            }
            Tag::Item => match self.numbers.last_mut() {
                Some(Some(next)) => {
                    *next += 1;
                    around(&format!("\\item[{}.] ", *next - 1), "\n")
                }
                _ => around("\\item{} ", "\n"),
            },
            Tag::Emphasis => around("\\emph{", "}"),
            Tag::Strong => around("\\textbf{", "}"),
            Tag::Link { link_type: LinkType::Autolink, .. } => around("", ""),
            Tag::Link { dest_url, .. } if dest_url.contains("://") => {
                around("", &format!(" ({})", code(dest_url)))
            }
            _ => around("", ""),
        };
        self.closers.push((tag.to_end(), closer));
        opener
    }

    fn close(&mut self) -> String {
        let Some((tag, closer)) = self.closers.pop() else { return String::new() };
        match tag {
            TagEnd::List(_) => _ = self.numbers.pop(),
            TagEnd::TableHead | TagEnd::TableRow => {
                let cells = self.text.strip_suffix(" & ").unwrap_or(&self.text);
                self.text.truncate(cells.len());
            }
            _ => {}
        }
        closer
    }

    fn maths(&mut self, written: &Formula) -> String {
        let is_one_line =
            |(tag, _): &(TagEnd, _)| matches!(tag, TagEnd::TableCell | TagEnd::Heading(_));
        let is_display = written.is_display && !self.closers.iter().any(is_one_line);
        match formula(&written.source) {
            Ok(latex) if latex.trim().is_empty() => escape(&written.as_written()),
            Ok(latex) if is_display => format!("$${latex}$$"),
            Ok(latex) => format!("${latex}$"),
            Err(piece) => {
                self.notes.push(written.note(&format!("rewrite it without `{piece}`")));
                escape(&written.as_written())
            }
        }
    }

    fn write_picture(&mut self, picture: &Picture) {
        let file = linked_file(&picture.address);
        self.notes.extend(file.is_none().then(|| picture.note_on_address()));
        match file.and_then(|file| self.pictures.get(&file)) {
            None => self.write(&picture.words),
            Some(command) if !picture.is_figure => self.text += command,
            Some(command) => {
                // The star keeps the caption on the picture's page.
                self.text += &format!("\\begin{{center}}\n{command}\\\\*\n{{\\small ");
                self.write(&picture.words);
                self.text += "}\n\\end{center}";
            }
        }
    }
}

/// If a table is wider than the page, its long columns share the room that is left, and wrap.
fn columns(alignments: &[Alignment], table: &[Piece]) -> String {
    let longest = longest_cells(alignments.len(), table);
    let long: usize = longest.iter().filter(|length| **length > SHORT_CELL).sum();
    let others = longest.iter().sum::<usize>() - long + 3 * longest.len();
    let room = LINE_LENGTH.saturating_sub(others).max(SHORT_CELL);
    let column = |(alignment, &length): (&Alignment, &usize)| match alignment {
        _ if length > SHORT_CELL && long > room => {
            let share = (room * length) as f64 / (long * LINE_LENGTH) as f64;
            format!("p{{{share:.2}\\textwidth}}")
        }
        Alignment::Center => "c".into(),
        Alignment::Right => "r".into(),
        _ => "l".to_owned(),
    };
    alignments.iter().zip(&longest).map(column).collect()
}

/// In characters, for each column of the table that `pieces` start in.
fn longest_cells(columns: usize, pieces: &[Piece]) -> Vec<usize> {
    let (mut longest, mut column, mut length) = (vec![0; columns], 0, 0);
    for piece in pieces {
        match piece {
            Piece::Markup(Event::End(TagEnd::Table)) => break,
            Piece::Markup(Event::End(TagEnd::TableCell)) => {
                longest[column] = longest[column].max(length);
                (column, length) = ((column + 1) % columns, 0);
            }
            Piece::Markup(Event::Text(text) | Event::Code(text)) => length += text.chars().count(),
            Piece::Formula(formula) => length += formula.source.len(),
            _ => {}
        }
    }
    longest
}

fn code(text: &str) -> String {
    format!("\\texttt{{{}}}", escape(text))
}

fn code_block(text: &str) -> String {
    let text = text.trim_end_matches('\n').replace('\t', "    ");
    // Nothing can be escaped in `verbatim`, and the tools differ on which `\end` closes it.
    let is_plain = |it: char| it == '\n' || (' '..='~').contains(&it);
    if text.chars().all(is_plain) && !text.contains("\\end") {
        return format!("\\begin{{verbatim}}\n{text}\n\\end{{verbatim}}\n\n");
    }
    // LaTeX drops the spaces at the start of a line, unless a box is before them.
    let line = |line: &str| format!("\\texttt{{\\mbox{{}}{}}}", escape(line).replace(' ', "~"));
    format!("\n\n\\noindent {}\n\n", text.lines().map(line).collect::<Vec<_>>().join("\\\\\n"))
}

fn escape(text: &str) -> String {
    let (mut latex, mut characters) = (String::new(), text.chars().peekable());
    while let Some(character) = characters.next() {
        latex += &match (character, symbol(character)) {
            ('#' | '$' | '%' | '&' | '_' | '{' | '}', _) => format!("\\{character}"),
            ('\\', _) => "\\textbackslash{}".into(),
            ('^' | '~', _) => format!("\\{character}{{}}"),
            ('−', _) => "-".into(),
            // Two of these would be joined into a dash or a quotation mark.
            ('-' | '<' | '>' | ',' | '\'', _)
                if characters.peek().is_none_or(|it| *it == character) =>
            {
                format!("{character}{{}}")
            }
            (_, Some(command)) => format!("${command}$"),
            _ if character.is_control() && character != '\n' => " ".into(),
            _ => character.into(),
        };
    }
    latex
}
