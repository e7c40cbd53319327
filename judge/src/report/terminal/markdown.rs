//! A statement, for reading in a terminal.

use anstyle::Style;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::style::{BOLD, CYAN, DIM, paint, wrap};
use crate::text::{printable, printable_lines};

#[derive(Default)]
struct Page {
    lines: Vec<String>,
    /// The paragraph being gathered.
    text: String,
    styles: Vec<Style>,
    /// For each open list, the next item's number if it has numbers.
    lists: Vec<Option<u64>>,
    bullet: String,
    link: Option<String>,
    in_code: bool,
}

pub fn render(markdown: &str, columns: usize) -> Vec<String> {
    let mut page = Page::default();
    for event in Parser::new_ext(markdown, Options::ENABLE_MATH) {
        page.take(event, columns);
    }
    while page.lines.pop_if(|line| line.is_empty()).is_some() {}
    page.lines
}

impl Page {
    fn take(&mut self, event: Event, columns: usize) {
        let style = self.styles.last().copied().unwrap_or_default();
        match event {
            Event::Start(Tag::Heading { .. } | Tag::Strong) => self.styles.push(BOLD),
            Event::Start(Tag::Emphasis) => self.styles.push(Style::new().italic()),
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => _ = self.styles.pop(),
            Event::End(TagEnd::Heading(_)) => {
                self.styles.pop();
                self.flush(columns);
            }
            Event::Start(Tag::List(first)) => {
                self.flush(columns);
                self.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => {
                self.lists.pop();
                self.end_block(columns);
            }
            Event::Start(Tag::Item) => {
                let next = self.lists.last_mut().and_then(Option::as_mut);
                let number = next.map(|next| std::mem::replace(next, *next + 1));
                self.bullet = number.map_or("• ".into(), |number| format!("{number}. "));
            }
            Event::End(TagEnd::Item) | Event::HardBreak => self.flush(columns),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                self.link = Some(printable(&dest_url))
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                if let Some(address) = self.link.take() {
                    self.text += &format!(" {}", paint(DIM, format_args!("({address})")));
                }
            }
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) => {
                self.flush(columns);
                self.in_code = true;
            }
            Event::End(TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::HtmlBlock) | Event::Rule => {
                self.in_code = false;
                self.end_block(columns);
            }
            Event::Text(code) | Event::Html(code) if self.in_code => {
                let row = |line| format!("    {}", paint(CYAN, line));
                self.lines.extend(printable_lines(&code).map(row));
            }
            Event::Text(text) | Event::InlineHtml(text) => self.add(&text, style),
            Event::InlineMath(formula) => self.add(&format!("${formula}$"), style),
            Event::DisplayMath(formula) => self.add(&format!("$${formula}$$"), style),
            Event::Code(code) => self.add(&code, CYAN),
            Event::SoftBreak => self.text.push(' '),
            _ => {}
        }
    }

    /// Each word is painted alone, so that a line may break after any.
    fn add(&mut self, text: &str, style: Style) {
        let text = printable(&text.replace(['\t', '\n', '\u{a0}'], " "));
        let painted = |word: &str| if word.is_empty() { String::new() } else { paint(style, word) };
        self.text += &text.split(' ').map(painted).collect::<Vec<_>>().join(" ");
    }

    fn flush(&mut self, columns: usize) {
        if self.text.is_empty() {
            return;
        }
        let indent = "  ".repeat(self.lists.len().min(8));
        let (bullet, text) = (std::mem::take(&mut self.bullet), std::mem::take(&mut self.text));
        let mut lead = format!("{}{bullet}", indent.get(2..).unwrap_or_default());
        for line in wrap(&text, columns.saturating_sub(indent.len() + 1).max(20)) {
            self.lines.push(std::mem::replace(&mut lead, indent.clone()) + &line);
        }
    }

    fn end_block(&mut self, columns: usize) {
        self.flush(columns);
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }
}
