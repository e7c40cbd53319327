//! A statement, for reading in a terminal.

use anstyle::Style;
use pulldown_cmark::{Event, Tag, TagEnd};
use unicode_width::UnicodeWidthStr;

use super::style::{BOLD, CYAN, DIM, paint, wrap};
use crate::report::statement::parse_statement;
use crate::text::{formula_as_text, printable, printable_lines};

const NARROWEST_COLUMN: usize = 12;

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
    /// Of the table being gathered.
    rows: Vec<Vec<String>>,
}

pub fn render(markdown: &str, columns: usize) -> Vec<String> {
    let mut page = Page::default();
    for (event, _) in parse_statement(markdown) {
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
            Event::End(TagEnd::Strong | TagEnd::Emphasis | TagEnd::TableHead) => {
                _ = self.styles.pop()
            }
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
            Event::Start(Tag::CodeBlock(_)) => {
                self.flush(columns);
                self.in_code = true;
            }
            Event::End(TagEnd::Paragraph | TagEnd::CodeBlock) | Event::Rule => {
                self.in_code = false;
                self.end_block(columns);
            }
            Event::Text(code) if self.in_code => self.add_code(&code),
            Event::Html(html) => {
                self.flush(columns);
                self.add_code(&html);
                self.end_block(columns);
            }
            Event::Start(Tag::TableHead) => {
                self.flush(columns);
                self.styles.push(BOLD);
                self.rows.push(Vec::new());
            }
            Event::Start(Tag::TableRow) => self.rows.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(std::mem::take(&mut self.text));
                }
            }
            Event::End(TagEnd::Table) => {
                self.lines.extend(table(&std::mem::take(&mut self.rows), columns));
                self.end_block(columns);
            }
            Event::Text(text) | Event::InlineHtml(text) => self.add(&text, style),
            Event::InlineMath(formula) => self.add_formula("$", &formula, style),
            Event::DisplayMath(formula) => self.add_formula("$$", &formula, style),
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

    fn add_formula(&mut self, dollars: &str, formula: &str, style: Style) {
        let text = formula_as_text(formula).unwrap_or_else(|| [dollars, formula, dollars].concat());
        self.add(&text, style);
    }

    fn add_code(&mut self, code: &str) {
        self.lines.extend(printable_lines(code).map(|line| format!("    {}", paint(CYAN, line))));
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

/// The widest columns are wrapped until the table fits.
fn table(rows: &[Vec<String>], columns: usize) -> Vec<String> {
    let width = |cell: &str| anstream::adapter::strip_str(cell).map(str::width).sum::<usize>();
    let mut widths = vec![0; rows.first().map_or(0, Vec::len)];
    for row in rows {
        for (widest, cell) in widths.iter_mut().zip(row) {
            *widest = width(cell).max(*widest);
        }
    }
    let fits = |most: &usize| widths.iter().map(|it| it.min(most) + 2).sum::<usize>() <= columns;
    let most = (NARROWEST_COLUMN..columns).rev().find(fits).unwrap_or(NARROWEST_COLUMN);
    let mut lines = Vec::new();
    for row in rows {
        let cells: Vec<_> = row.iter().map(|cell| wrap(cell, most)).collect();
        for index in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = String::new();
            for (cell, widest) in cells.iter().zip(&widths) {
                let part = cell.get(index).map_or("", String::as_str);
                line.extend([part, &" ".repeat(most.min(*widest).saturating_sub(width(part)) + 2)]);
            }
            lines.push(line.trim_end().to_owned());
        }
    }
    lines
}
