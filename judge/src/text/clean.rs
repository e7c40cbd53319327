//! Reads text as UTF-8 with LF line ends and a final newline, however it was saved.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use super::lossy;
use crate::model::{AtPath, Data, Error, Preview, Result, show_bytes};

const CHUNK: usize = 64 << 10;

/// Streams one side of a case. Errors from reading name the file.
pub fn open(data: &Data) -> Result<Box<dyn Read + Send>> {
    let open = |path: &Path| File::open(path).at_path("read", path);
    Ok(match data {
        Data::Bytes(bytes) => Box::new(Cursor::new(bytes.clone())),
        Data::RawFile(path) => Box::new(open(path)?),
        Data::TextFile(path) => Box::new(Cleaner::new(open(path)?, path)),
    })
}

/// All of one side of a case.
pub fn read_all(data: &Data) -> Result<Vec<u8>> {
    Ok(read_at_most(open(data)?, u64::MAX)?)
}

/// At most the first `bytes` of one side of a case.
pub fn preview(data: &Data, bytes: usize) -> Result<Preview> {
    let start = read_at_most(open(data)?, bytes as u64 + 1)?;
    Ok(Preview { text: lossy(&start[..start.len().min(bytes)]), truncated: start.len() > bytes })
}

/// Reads a whole text file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    clean_text(File::open(path).at_path("read", path)?, path, limit)
}

/// Reads all of `source` as text of at most `limit` bytes. `name` stands for it in errors.
pub fn clean_text(source: impl Read, name: &Path, limit: u64) -> Result<String> {
    let bytes = read_at_most(Cleaner::new(source, name), limit.saturating_add(1))?;
    if bytes.len() as u64 > limit {
        return Err(too_large(name, limit));
    }
    String::from_utf8(bytes).at_path("read", name)
}

pub fn too_large(name: &Path, limit: u64) -> Error {
    Error::new(format!("{} is larger than the limit of {}", name.display(), show_bytes(limit)))
}

/// Gives text LF line ends and a final newline. Empty stays empty.
pub fn tidy(text: &str) -> String {
    let mut text = match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.to_owned(),
    };
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// Whether `data` ends without a newline as it is stored, before any cleaning. False if it is empty.
pub fn lacks_final_newline(data: &Data) -> bool {
    let last_of_file = |path| {
        let (mut file, mut byte) = (File::open(path).ok()?, [0]);
        file.seek(SeekFrom::End(-1)).ok()?;
        file.read_exact(&mut byte).ok().map(|()| byte[0])
    };
    let last = match data {
        Data::Bytes(bytes) => bytes.last().copied(),
        Data::TextFile(path) | Data::RawFile(path) => last_of_file(path),
    };
    last.is_some_and(|byte| byte != b'\n')
}

/// An empty last line keeps its newline, as it would be gone without.
pub fn without_final_newline(text: &str) -> &str {
    let rest = text.strip_suffix("\r\n").or(text.strip_suffix('\n'));
    rest.filter(|rest| !rest.is_empty() && !rest.ends_with('\n')).unwrap_or(text)
}

/// Cleans a source file where that is possible, and leaves any other to its compiler.
pub fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    match clean_text(bytes, Path::new(""), u64::MAX) {
        Ok(text) => Cow::Owned(text.into_bytes()),
        Err(_) => Cow::Borrowed(bytes),
    }
}

/// `text` with the encoding, byte order mark and line ends of the file whose contents are `old`.
pub fn saved_like(old: &[u8], text: &str) -> Vec<u8> {
    let first_break = old.iter().find(|byte| matches!(byte, b'\r' | b'\n'));
    let text = if first_break == Some(&b'\r') { text.replace('\n', "\r\n") } else { text.into() };
    let marked = || format!("\u{feff}{text}");
    match old {
        [0xff, 0xfe, ..] => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => marked().into_bytes(),
        _ => text.into_bytes(),
    }
}

/// All of `source`, or its first `limit` bytes.
pub fn read_at_most(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit).read_to_end(&mut bytes).map(|_| bytes)
}

/// The line ends in `text`.
pub fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

struct Cleaner<R> {
    source: R,
    name: PathBuf,
    decoder: Decoder,
    /// Both buffers are used again for each chunk, and never cleared.
    saved: Vec<u8>,
    decoded: Vec<u8>,
    /// The part of `decoded` that is clean and not yet read.
    ready: Range<usize>,
    after_cr: bool,
    at_line_start: bool,
    lines: u64,
    ended: bool,
}

impl<R: Read> Cleaner<R> {
    fn new(source: R, name: &Path) -> Self {
        Self {
            source,
            name: name.into(),
            decoder: UTF_8.new_decoder(),
            saved: Vec::with_capacity(CHUNK),
            decoded: Vec::new(),
            ready: 0..0,
            after_cr: false,
            at_line_start: true,
            lines: 0,
            ended: false,
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        let Self { source, saved, decoded, decoder, .. } = self;
        saved.clear();
        let read = source.take(CHUNK as u64).read_to_end(saved);
        self.ended = read.at_path("read", &self.name).map_err(io::Error::other)? < CHUNK;
        // One more byte is for a final newline.
        let room = decoder.max_utf8_buffer_length(saved.len()).unwrap_or_default() + 1;
        decoded.resize(room.max(decoded.len()), 0);
        let (result, read, written) =
            decoder.decode_to_utf8_without_replacement(saved, decoded, self.ended);
        if let DecoderResult::Malformed(length, after) = result {
            let what = match saved.get(read.wrapping_sub(usize::from(length + after))) {
                _ if decoder.encoding() != UTF_8 => "is damaged UTF-16".into(),
                Some(byte) => format!("is not UTF-8 (byte 0x{byte:02X})"),
                None => "is not UTF-8".into(),
            };
            return Err(self.fault(written, &what));
        }
        let is_plain = !self.after_cr && memchr::memchr2(0, b'\r', &decoded[..written]).is_none();
        let mut length = if is_plain { written } else { self.unify_line_ends(written)? };
        let chunk = &self.decoded[..length];
        self.lines += count_lines(chunk);
        if let Some(&last) = chunk.last() {
            self.at_line_start = last == b'\n';
        }
        if self.ended && !self.at_line_start {
            self.decoded[length] = b'\n';
            length += 1;
        }
        self.ready = 0..length;
        Ok(())
    }

    /// Gives the length that is left of the first `length` decoded bytes.
    fn unify_line_ends(&mut self, length: usize) -> io::Result<usize> {
        let mut kept = 0;
        for at in 0..length {
            let byte = self.decoded[at];
            if byte == 0 {
                return Err(self.fault(kept, "holds a zero byte, so it is binary or UTF-16"));
            }
            self.decoded[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!self.after_cr || byte != b'\n');
            self.after_cr = byte == b'\r';
        }
        Ok(kept)
    }

    /// It lies after so many decoded bytes.
    fn fault(&self, at: usize, what: &str) -> io::Error {
        let line = self.lines + count_lines(&self.decoded[..at]) + 1;
        io::Error::other(format!("line {line} of {} {what}; save it as UTF-8", self.name.display()))
    }
}

impl<R: Read> Read for Cleaner<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = (&self.decoded[self.ready.clone()]).read(buffer)?;
            self.ready.start += count;
            if count > 0 || self.ended || buffer.is_empty() {
                return Ok(count);
            }
            self.refill()?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

    fn clean(bytes: &[u8]) -> Result<String> {
        clean_text(bytes, Path::new("a.in"), 1 << 20)
    }

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_saved_form_gives_the_same_text_wherever_a_chunk_ends() {
        for padding in [0].into_iter().chain(CHUNK / 2 - 8..CHUNK / 2).chain(CHUNK - 12..CHUNK) {
            let text = format!("{}é\n😀\n\nend\n", "x".repeat(padding));
            let windows = text.replace('\n', "\r\n");
            let forms = [
                windows.clone().into_bytes(),
                text.replace('\n', "\r").into_bytes(),
                format!("\u{feff}{}", text.trim_end()).into_bytes(),
                utf16(&windows, u16::to_le_bytes),
                utf16(&text, u16::to_be_bytes),
            ];
            for form in forms {
                assert!(clean(&form).unwrap() == text, "padding {padding}");
            }
        }
    }

    #[test]
    fn empty_stays_empty() {
        assert_eq!(clean(b"").unwrap(), "");
        assert_eq!(clean(UTF8_BOM).unwrap(), "");
    }

    #[test]
    fn other_encodings_are_refused_with_their_line() {
        let message = |bytes| clean(bytes).unwrap_err().message;
        assert_eq!(
            message(b"a\ncaf\xe9\n"),
            "line 2 of a.in is not UTF-8 (byte 0xE9); save it as UTF-8"
        );
        assert!(message(b"1\x002\x00").contains("binary or UTF-16"));
        assert!(message(b"\xff\xfe1").contains("damaged UTF-16"));
    }
}
