//! A statement as LaTeX, the one kind that every tool for packages takes.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pulldown_cmark::{Alignment, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use super::maths::{formula, symbol};
use crate::formats::foreign::one_line;
use crate::formats::public::{html_addresses, linked_file};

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

pub fn from_markdown(
    title: &str,
    markdown: &str,
    pictures: &Pictures,
    notes: &mut Vec<String>,
) -> String {
    // BAPCtools would take the name in `problem.yaml` for LaTeX.
    let title = one_line(title);
    let text = format!("\\problemname{{{}}}\n%% plainproblemname: {title}\n\n", escape(&title));
    let mut converter =
        Converter { pictures, notes, text, closers: Vec::new(), numbers: Vec::new() };
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH;
    let is_titled = markdown.starts_with("# ");
    let mut events = Parser::new_ext(markdown, options).into_offset_iter();
    while let Some((event, span)) = events.next() {
        let before = &markdown[..span.start];
        let is_before_digit = markdown[span.end..].starts_with(|next: char| next.is_ascii_digit());
        // The parser gives a tag's start and its end the same span.
        let mut take_text = |tag: &Tag| {
            let end = (Event::End(tag.to_end()), span.clone());
            let inner = events.by_ref().take_while(|inner| *inner != end);
            let pieces = inner.filter_map(|(event, _)| match event {
                Event::Text(piece) | Event::Html(piece) => Some(piece.into_string()),
                _ => None,
            });
            pieces.collect::<String>()
        };
        let piece = match event {
            Event::Start(tag @ Tag::Heading { .. }) if before.is_empty() && is_titled => {
                take_text(&tag);
                continue;
            }
            Event::Start(tag @ Tag::CodeBlock(_)) => code_block(&take_text(&tag)),
            Event::Start(tag @ Tag::HtmlBlock) => converter.html(&take_text(&tag)) + "\n",
            Event::Start(ref tag @ Tag::Image { ref dest_url, .. }) => {
                let description = take_text(tag);
                converter.picture(dest_url).unwrap_or_else(|| escape(&description))
            }
            // As in Pandoc, `$5-$6` is two prices.
            Event::InlineMath(_) if is_before_digit => escape(&markdown[span]),
            Event::InlineMath(source) => converter.maths("$", &source, before),
            Event::DisplayMath(source) => converter.maths("$$", &source, before),
            Event::Start(tag) => converter.open(&tag),
            Event::End(_) => converter.close(),
            Event::Text(text) => escape(&text),
            Event::InlineHtml(html) => converter.html(&html),
            Event::Code(text) => code(&text),
            Event::SoftBreak => "\n".into(),
            // LaTeX cannot break a line that is still empty.
            Event::HardBreak => "{\\leavevmode}\\\\{}\n".into(),
            Event::Rule => "\\bigskip\n\n".into(),
            _ => continue,
        };
        converter.text += &piece;
    }
    converter.text
}

impl Converter<'_> {
    fn open(&mut self, tag: &Tag) -> String {
        let environment = |name| (format!("\\begin{{{name}}}\n"), format!("\\end{{{name}}}\n\n"));
        let around = |opener: &str, closer: &str| (opener.to_owned(), closer.to_owned());
        let (opener, closer) = match tag {
            Tag::Table(columns) => {
                let letter = |column: &Alignment| match column {
                    Alignment::Center => 'c',
                    Alignment::Right => 'r',
                    _ => 'l',
                };
                let columns: String = columns.iter().map(letter).collect();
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

    /// `before` is the statement up to the formula.
    fn maths(&mut self, dollars: &str, source: &str, before: &str) -> String {
        let is_one_line =
            |(tag, _): &(TagEnd, _)| matches!(tag, TagEnd::TableCell | TagEnd::Heading(_));
        match formula(source) {
            Ok(latex) if latex.trim().is_empty() => escape(&format!("{dollars}{source}{dollars}")),
            Ok(latex) if self.closers.iter().any(is_one_line) => format!("${latex}$"),
            Ok(latex) => format!("{dollars}{latex}{dollars}"),
            Err(piece) => {
                let line = before.matches('\n').count() + 1;
                self.notes.push(format!(
                    "the formula in line {line} of statement.md is written as text; rewrite it without `{}`",
                    one_line(&piece)
                ));
                escape(&format!("{dollars}{source}{dollars}"))
            }
        }
    }

    fn picture(&mut self, address: &str) -> Option<String> {
        if address.contains(':') {
            let picture = format!("the picture {}", one_line(address));
            self.notes.push(picture + " is left out; save it in the problem's folder");
        }
        self.pictures.get(&linked_file(address)?).cloned()
    }

    /// HTML is shown as it was typed, except for its pictures.
    fn html(&mut self, html: &str) -> String {
        let mut show = |piece: &str| {
            let (text, tag) = piece.split_at(piece.find("<img").unwrap_or(piece.len()));
            let picture = html_addresses(tag).next().and_then(|it| self.picture(it));
            picture.map_or_else(|| escape(piece), |it| escape(text) + &it)
        };
        html.split_inclusive('>').map(&mut show).collect()
    }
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
