//! A statement as a page or a package shows it: without its title, and with its table of points.

use std::iter::Peekable;
use std::path::Path;

use pulldown_cmark::{Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::links::html_attribute;
use crate::formats::foreign::one_line;
use crate::model::{Problem, Result};
use crate::problem::statement;
use crate::report::{groups_table, parse_statement};

pub enum Piece {
    /// Never HTML, which has become text.
    Markup(Event<'static>),
    Formula(Formula),
    Picture(Picture),
}

pub struct Formula {
    pub source: String,
    /// Whether it has a line of its own.
    pub is_display: bool,
    line: usize,
}

pub struct Picture {
    pub address: String,
    /// Its title, or else its description. They hold no picture.
    pub words: Vec<Piece>,
    /// A figure is set apart, with its words as a caption.
    pub is_figure: bool,
}

/// Each event with the number of its line.
type Events = Peekable<std::vec::IntoIter<(Event<'static>, usize)>>;

pub fn prose(problem: &Problem) -> Result<Vec<Piece>> {
    let markdown = statement(problem)?.unwrap_or_default();
    // Read apart, so that a block of code which was left open does not swallow the table.
    Ok([markdown, groups_table(problem)].iter().flat_map(|text| pieces(text)).collect())
}

fn pieces(markdown: &str) -> Vec<Piece> {
    let mut events = events(markdown);
    let is_title = |(event, _): &(Event, _)| {
        matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }))
    };
    if events.next_if(is_title).is_some() {
        events.find(|(event, _)| matches!(event, Event::End(TagEnd::Heading(_))));
    }
    let (mut pieces, mut has_room) = (Vec::new(), true);
    while let Some((event, line)) = events.next() {
        match event {
            Event::Start(Tag::Table(_) | Tag::Heading { .. }) => has_room = false,
            Event::End(TagEnd::Table | TagEnd::Heading(_)) => has_room = true,
            _ => {}
        }
        let Event::Start(Tag::Image { dest_url, title, .. }) = event else {
            pieces.push(piece(event, line));
            continue;
        };
        let description = description(&mut events);
        let is_alone = matches!(pieces.last(), Some(Piece::Markup(before)) if is_line_edge(before))
            && events.peek().is_some_and(|(after, _)| is_line_edge(after));
        pieces.push(Piece::Picture(Picture {
            address: dest_url.into_string(),
            is_figure: has_room && (is_alone || !title.is_empty()),
            words: if title.is_empty() {
                description
            } else {
                vec![piece(Event::Text(title), line)]
            },
        }));
    }
    pieces
}

fn piece(event: Event<'static>, line: usize) -> Piece {
    let is_display = matches!(event, Event::DisplayMath(_));
    match event {
        Event::InlineMath(source) | Event::DisplayMath(source) => {
            Piece::Formula(Formula { source: source.into_string(), is_display, line })
        }
        other => Piece::Markup(other),
    }
}

/// Takes the events up to the end of the picture.
fn description(events: &mut Events) -> Vec<Piece> {
    let (mut words, mut inner_pictures) = (Vec::new(), 0);
    for (event, line) in events {
        match event {
            Event::Start(Tag::Image { .. }) => inner_pictures += 1,
            Event::End(TagEnd::Image) if inner_pictures == 0 => break,
            Event::End(TagEnd::Image) => inner_pictures -= 1,
            _ => words.push(piece(event, line)),
        }
    }
    words
}

fn is_line_edge(event: &Event) -> bool {
    matches!(
        event,
        Event::Start(Tag::Paragraph | Tag::Item)
            | Event::End(TagEnd::Paragraph | TagEnd::Item)
            | Event::SoftBreak
            | Event::HardBreak
    )
}

fn events(markdown: &str) -> Events {
    let line_ends: Vec<_> = markdown.match_indices('\n').map(|(at, _)| at).collect();
    let mut all = Vec::new();
    for (event, span) in parse_statement(markdown) {
        let line = line_ends.partition_point(|end| *end < span.start) + 1;
        let events = match event {
            Event::InlineHtml(html) => as_typed(&html),
            Event::Html(html) => {
                let [start, end] = [Event::Start(Tag::Paragraph), Event::End(TagEnd::Paragraph)];
                [vec![start], as_typed(&html), vec![end]].concat()
            }
            other => vec![other.into_static()],
        };
        all.extend(events.into_iter().map(|event| (event, line)));
    }
    all.into_iter().peekable()
}

/// HTML is shown as it was typed, except for its pictures.
fn as_typed(html: &str) -> Vec<Event<'static>> {
    let text = |text: &str| Event::Text(text.to_owned().into());
    let mut events = Vec::new();
    for part in html.split_inclusive('>') {
        let (before, tag) = part.split_at(part.find("<img").unwrap_or(part.len()));
        let Some(address) = html_attribute(tag, "src=").next() else {
            events.push(text(part));
            continue;
        };
        let (dest_url, title, id) = (address.to_owned().into(), "".into(), "".into());
        events.extend((!before.is_empty()).then(|| text(before)));
        events.push(Event::Start(Tag::Image { link_type: LinkType::Inline, dest_url, title, id }));
        events.extend(html_attribute(tag, "alt=").next().map(text));
        events.push(Event::End(TagEnd::Image));
    }
    events
}

impl Formula {
    pub fn as_written(&self) -> String {
        let dollars = if self.is_display { "$$" } else { "$" };
        [dollars, &self.source, dollars].concat()
    }

    /// The note for one that cannot be set.
    pub fn note(&self, advice: &str) -> String {
        let (line, advice) = (self.line, one_line(advice));
        format!("the formula in line {line} of statement.md is written as text; {advice}")
    }
}

impl Picture {
    /// The note for one that is not a file.
    pub fn note_on_address(&self) -> String {
        let address = one_line(&self.address);
        format!("the picture {address} is left out; save it in the problem's folder")
    }
}

/// The note for a linked file that does not go with the statement.
pub fn note_on_link(link: &Path, why: impl std::fmt::Display) -> String {
    format!("the statement links {}, which is left out: {why}", link.display())
}
