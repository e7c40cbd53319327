//! The files to which a statement links.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Tag};

use super::secrets::Secrets;
use crate::disk::lies_in;
use crate::model::Problem;
use crate::report::parse_statement;
use crate::text::extension;

/// The endings of files that a browser shows. Those that LaTeX shows too are first.
pub const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "svg", "gif", "webp", "avif"];

/// Why a linked file does not go with the statement.
pub enum LeftOut<'a> {
    Secret(&'a str),
    Missing,
    Outside,
    NoPicture,
}

/// By Markdown or by HTML. Addresses on the web are left out.
pub fn linked_files(statement: &str) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    for (event, _) in parse_statement(statement) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                files.extend(linked_file(&dest_url));
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                let addresses = html_attribute(&html, "src=").chain(html_attribute(&html, "href="));
                files.extend(addresses.filter_map(linked_file));
            }
            _ => {}
        }
    }
    files
}

/// None for an address on the web, or a place in the statement itself.
pub fn linked_file(address: &str) -> Option<PathBuf> {
    let path = address.split(['#', '?']).next()?;
    let is_file = !path.is_empty() && !path.contains([':', '@']);
    is_file.then(|| percent_decode_str(path).decode_utf8_lossy().as_ref().into())
}

/// Each value that follows `key`, such as `src=`.
pub(super) fn html_attribute<'a>(html: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    html.split(key).skip(1).filter_map(attribute)
}

/// The file that `link` leads to, if it is a picture that solvers may see.
pub fn find_picture<'a>(
    problem: &Problem,
    link: &Path,
    secrets: &'a Secrets,
) -> Result<PathBuf, LeftOut<'a>> {
    let file = Some(problem.folder.join(link)).filter(|it| it.is_file()).ok_or(LeftOut::Missing)?;
    match secrets.same_content(&file) {
        Some(secret) => Err(LeftOut::Secret(secret)),
        None if !goes_down(link) || !lies_in(&file, &problem.folder) => Err(LeftOut::Outside),
        None if !is_picture(link) => Err(LeftOut::NoPicture),
        None => Ok(file),
    }
}

pub fn is_picture(file: &Path) -> bool {
    PICTURES.contains(&&*extension(file))
}

/// Whether `link` stays below the folder that it starts from, symlinks aside.
pub fn goes_down(link: &Path) -> bool {
    link.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

impl fmt::Display for LeftOut<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Secret(secret) => write!(out, "it is {secret}"),
            Self::Missing => out.write_str("there is no such file"),
            Self::Outside => out.write_str("it lies outside the problem's folder"),
            Self::NoPicture => out.write_str("it is not a picture"),
        }
    }
}

/// The value at the start of `rest`, with or without quotes.
fn attribute(rest: &str) -> Option<&str> {
    match rest.chars().next()? {
        quote @ ('"' | '\'') => rest.split(quote).nth(1),
        _ => rest.split([' ', '\n', '>']).next(),
    }
}
