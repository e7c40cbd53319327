//! The text of a statement, with its formulas and pictures.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use pulldown_cmark::{Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::maths::mathml;
use super::text::escape;
use crate::formats::public::{
    Picture, Piece, Secrets, find_picture, linked_file, note_on_link, prose,
};
use crate::model::{AtPath, Error, MIB, Problem, Result, show_bytes};
use crate::text::extension;

/// Of one statement. A picture counts each time that it is shown.
const MOST_PICTURE_BYTES: u64 = 64 * MIB;

struct Writer<'a> {
    problem: &'a Problem,
    secrets: &'a Secrets,
    notes: &'a mut Vec<String>,
    picture_bytes: u64,
}

pub fn render(problem: &Problem, secrets: &Secrets, notes: &mut Vec<String>) -> Result<String> {
    Writer { problem, secrets, notes, picture_bytes: 0 }.html(&prose(problem)?)
}

impl Writer<'_> {
    fn html(&mut self, pieces: &[Piece]) -> Result<String> {
        let raw = |html: String| Event::InlineHtml(html.into());
        // What ends each open link.
        let (mut events, mut closers) = (Vec::new(), Vec::new());
        for piece in pieces {
            events.push(match piece {
                Piece::Picture(picture) => raw(self.picture(picture)?),
                Piece::Formula(formula) => mathml(formula).map(raw).unwrap_or_else(|advice| {
                    self.notes.push(formula.note(&advice));
                    Event::Code(formula.as_written().into())
                }),
                Piece::Markup(Event::Start(Tag::Link { link_type, dest_url, .. })) => {
                    let opener = self.link(*link_type, dest_url);
                    closers.push(if opener.is_some() { "</a>" } else { "" });
                    raw(opener.unwrap_or_default())
                }
                Piece::Markup(Event::End(TagEnd::Link)) => {
                    raw(closers.pop().unwrap_or_default().into())
                }
                Piece::Markup(event) => below_title(event.clone()),
            });
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events.into_iter());
        Ok(html)
    }

    /// Only an address on the web is a link.
    fn link(&mut self, kind: LinkType, address: &str) -> Option<String> {
        if let Some(file) = linked_file(address) {
            self.notes.push(note_on_link(&file, "the page holds only the pictures that it shows"));
        }
        let class = if kind == LinkType::Autolink { "" } else { " class=\"named\"" };
        is_on_web(address).then(|| format!("<a{class} href=\"{}\">", escape(address)))
    }

    fn picture(&mut self, picture: &Picture) -> Result<String> {
        let words = self.html(&picture.words)?;
        let Some(link) = linked_file(&picture.address) else {
            self.notes.push(picture.note_on_address());
            let words = if words.is_empty() { "Picture".into() } else { words };
            let opener = self.link(LinkType::Inline, &picture.address);
            return Ok(opener.map_or(words.clone(), |opener| format!("{opener}{words}</a>")));
        };
        let source = match find_picture(self.problem, &link, self.secrets) {
            Ok(file) => self.data_address(&file)?,
            Err(why) => {
                self.notes.push(note_on_link(&link, why));
                return Ok(words);
            }
        };
        // In an `img`, an SVG file can neither run nor load anything.
        let image = format!("<img alt=\"{}\" src=\"{source}\">", escape(&plain(&picture.words)));
        // A `figure` may not lie in a paragraph.
        Ok(match picture.is_figure {
            true => format!("<span class=\"figure\">{image}<small>{words}</small></span>"),
            false => image,
        })
    }

    fn data_address(&mut self, file: &Path) -> Result<String> {
        self.picture_bytes += file.metadata().at_path("read", file)?.len();
        if self.picture_bytes > MOST_PICTURE_BYTES {
            let (slug, limit) = (&self.problem.slug, show_bytes(MOST_PICTURE_BYTES));
            return Err(Error::new(format!("the pictures of {slug} take more than {limit}"))
                .help("save them in a smaller size"));
        }
        let ending = extension(file);
        let kind = match ending.as_str() {
            "jpg" => "jpeg",
            "svg" => "svg+xml",
            other => other,
        };
        let content = BASE64_STANDARD.encode(fs::read(file).at_path("read", file)?);
        Ok(format!("data:image/{kind};base64,{content}"))
    }
}

fn is_on_web(address: &str) -> bool {
    let scheme = address.split_once("://").map(|(scheme, _)| scheme.to_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https"))
}

/// Only the problem's title is of the first level.
fn below_title(mut event: Event) -> Event {
    if let Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) =
        &mut event
    {
        *level = HeadingLevel::H2.max(*level);
    }
    event
}

fn plain(words: &[Piece]) -> String {
    let text = words.iter().map(|piece| match piece {
        Piece::Markup(Event::Text(text) | Event::Code(text)) => &**text,
        Piece::Markup(Event::SoftBreak | Event::HardBreak) => " ",
        Piece::Formula(formula) => formula.source.as_str(),
        _ => "",
    });
    text.collect()
}
