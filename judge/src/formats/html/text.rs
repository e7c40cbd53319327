//! Other people's text, in a page.

use crate::text::printable;

/// For an element's text or an attribute's value.
pub fn escape(text: &str) -> String {
    let mut html = String::new();
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(&mut html, text);
    html
}

/// Lines of data, in which a control character can be seen. Tabs stay, so that they can be copied.
pub fn escape_data(data: &str) -> String {
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t") + "\n";
    escape(&data.lines().map(line).collect::<String>())
}
