//! A statement's HTML as Markdown to show, and as plain text to read.

use htmd::HtmlToMarkdown;
use htmd::element_handler::{Element, Handlers};
use htmd::node::Node;
use htmd::options::{BulletListMarker, NestingDepthLimit, Options};
use regex_lite::Captures;

use super::pattern::Pattern;
use crate::formats::markdown::code_block;
use crate::model::{Error, Result};

/// Starts each item of a list in the plain text.
pub const BULLET: &str = "• ";
const MOST_BYTES: usize = 256 << 10;
/// The parser's time grows with the square of the number of open tags.
const MOST_TAGS: usize = 10_000;
const MOST_DEPTH: usize = 64;
const BLOCKS: [&str; 11] = ["p", "div", "pre", "br", "li", "ul", "ol", "tr", "h2", "h3", "h4"];

static SCRIPT: Pattern = Pattern::new(r"(?s)<(su[pb])(?: [^>]*)?>(.*?)</su[pb]>");
static TAG_OR_SPACE: Pattern = Pattern::new(r"</?\w[^>]*>|&nbsp;|\s");
static SIMPLE: Pattern = Pattern::new(r"^-?\w+[.,]?$");

pub struct Rendered {
    pub markdown: String,
    pub text: String,
}

pub fn render(html: &str) -> Result<Rendered> {
    let too_large = || {
        Error::new("its statement is too large, or too deeply nested")
            .help("save the statement alone, without the page around it")
    };
    if html.len() > MOST_BYTES || html.matches('<').count() > MOST_TAGS {
        return Err(too_large());
    }
    let options = Options {
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        nesting_depth_limit: NestingDepthLimit::Error(MOST_DEPTH),
        ..Options::default()
    };
    let converter = HtmlToMarkdown::builder()
        .options(options)
        .skip_tags(vec!["script", "style"])
        .add_handler(vec!["pre"], |_: &dyn Handlers, element: &Element| {
            Some(format!("\n\n{}\n\n", code_block(&plain_text(element.node))).into())
        })
        .build();
    let html = SCRIPT.replace_all(html, spell_script).replace("&nbsp;", " ").replace('\u{a0}', " ");
    let tree = converter.html_to_tree(&html).map_err(|_| too_large())?;
    // This checks the depth, on which `plain_text` relies.
    let markdown = converter.convert(&tree).map_err(|_| too_large())?;
    Ok(Rendered { markdown, text: plain_text(&tree.root()) })
}

/// Without its tags, `10<sup>4</sup>` would read as 104.
fn spell_script(found: &Captures) -> String {
    let inner = TAG_OR_SPACE.replace_all(&found[2], "");
    let gap = if found[2].ends_with(' ') || found[2].ends_with("&nbsp;") { " " } else { "" };
    match (&found[1], SIMPLE.is_match(&inner)) {
        _ if inner.is_empty() => gap.into(),
        ("sup", true) => format!("^{inner}{gap}"),
        ("sup", false) => format!("^({inner}){gap}"),
        (_, true) => format!("{inner}{gap}"),
        (_, false) => format!("_{{{inner}}}{gap}"),
    }
}

fn plain_text(node: &Node) -> String {
    if let Some(text) = node.text() {
        return text.replace(['\u{200b}', '\u{feff}', '\r'], "");
    }
    let inner: String = node.children().iter().map(|child| plain_text(&child)).collect();
    match node.tag_name() {
        Some("script" | "style") => String::new(),
        Some("li") => format!("\n{BULLET}{}\n", inner.trim()),
        Some(tag) if BLOCKS.contains(&tag) => format!("\n{inner}\n"),
        _ => inner,
    }
}
