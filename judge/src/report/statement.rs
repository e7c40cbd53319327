//! The Markdown of a statement, read in one way for a terminal, a page and a package.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

/// Each event with its place. Comments are left out, as they are the setter's notes. A block of
/// HTML comes as one `Html` event.
pub fn parse_statement(markdown: &str) -> Vec<(Event<'_>, Range<usize>)> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH;
    let mut parser = Parser::new_ext(markdown, options).into_offset_iter();
    let mut events = Vec::new();
    while let Some((event, span)) = parser.next() {
        let is_before_digit = markdown[span.end..].starts_with(|next: char| next.is_ascii_digit());
        let event = match event {
            // As in Pandoc, `$5-$6` is two prices.
            Event::InlineMath(prices) if is_before_digit => {
                Event::Text(format!("${prices}$").into())
            }
            Event::InlineHtml(html) if html.starts_with("<!--") => continue,
            Event::Start(Tag::HtmlBlock) => {
                let lines = parser.by_ref().map_while(|(event, _)| match event {
                    Event::Html(line) | Event::Text(line) => Some(line.into_string()),
                    _ => None,
                });
                match without_comments(&lines.collect::<String>()).trim() {
                    "" => continue,
                    html => Event::Html(html.to_owned().into()),
                }
            }
            other => other,
        };
        events.push((event, span));
    }
    events
}

fn without_comments(mut html: &str) -> String {
    let mut kept = String::new();
    while let Some((before, comment)) = html.split_once("<!--") {
        kept += before;
        html = comment.split_once("-->").map_or("", |(_, after)| after);
    }
    kept + html
}
