//! Tells a source's code from its comments and strings, without parsing any language.

use memchr::memmem;

use super::Language;

/// A source with parts blanked out. Every other byte, and every line end, keeps its place.
pub struct Code {
    pub without_comments: Vec<u8>,
    /// Without strings either.
    pub bare: Vec<u8>,
}

impl Language {
    pub fn code(&self, source: &[u8]) -> Code {
        let mut code = Code { without_comments: source.into(), bare: source.into() };
        let blank =
            |text: &mut [u8]| text.split_mut(|&it| it == b'\n').for_each(|it| it.fill(b' '));
        let mut at = 0;
        while at < source.len() {
            let comment = self.comment_length(source, at);
            let Some(length) = comment.or_else(|| string_length(&source[at..])) else {
                at += if source[at] == b'\\' { 2 } else { 1 };
                continue;
            };
            blank(&mut code.bare[at..at + length]);
            blank(&mut code.without_comments[at..at + comment.unwrap_or(0)]);
            at += length;
        }
        code
    }

    fn comment_length(&self, source: &[u8], at: usize) -> Option<usize> {
        let rest = &source[at..];
        let marks = self.comments.iter().filter(|it| it.as_bytes().first() == rest.first());
        let mut marks = marks.map(|it| it.split_once(' ').unwrap_or((it, "\n")));
        let (open, close) = marks.find(|(open, _)| rest.starts_with(open.as_bytes()))?;
        let end = memmem::find(&rest[open.len()..], close.as_bytes());
        // In Perl and the shells, `$#` is a length.
        let is_length = source[..at].ends_with(b"$") || source[..at].ends_with(b"${");
        (!is_length).then(|| end.map_or(rest.len(), |end| open.len() + end + close.len()))
    }
}

/// A quote that its line does not close, such as that of a Rust lifetime, starts no string.
fn string_length(text: &[u8]) -> Option<usize> {
    let quote = *text.first().filter(|first| b"\"'`".contains(first))?;
    let closing = &[quote; 3][..if text.starts_with(&[quote; 3]) { 3 } else { 1 }];
    let mut at = closing.len();
    while !text.get(at..)?.starts_with(closing) {
        match text.get(at)? {
            b'\n' if closing.len() == 1 => return None,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    Some(at + closing.len())
}
