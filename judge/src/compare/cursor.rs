//! A position in a stream that can look a little ahead and a little back.

use std::io::{self, Read};

use crate::text::count_lines;

/// How far back the text before the position is kept.
pub const HISTORY: usize = 2 << 10;
/// Most outputs are tiny, so the buffer starts small and grows with the stream.
const FIRST_CAPACITY: usize = 1 << 10;
const LAST_CAPACITY: usize = 128 << 10;

pub struct Cursor<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    position: usize,
    filled: usize,
    /// Line ends in the text that has left the buffer.
    dropped_lines: u64,
    ended: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        let buffer = vec![0; FIRST_CAPACITY];
        Self { source, buffer, position: 0, filled: 0, dropped_lines: 0, ended: false }
    }

    /// What lies ahead: at least `wanted` bytes, unless the stream ends first.
    #[inline]
    pub fn ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.filled - self.position < wanted && !self.ended {
            self.refill()?;
        }
        Ok(&self.buffer[self.position..self.filled])
    }

    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead(1)?.first().copied())
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.position += count;
    }

    /// Passes over the bytes that fit, and says whether there were any.
    #[inline]
    pub fn skip(&mut self, fits: impl Fn(u8) -> bool) -> io::Result<bool> {
        let mut skipped = false;
        loop {
            let ahead = self.ahead(1)?;
            let count = ahead.iter().take_while(|&&byte| fits(byte)).count();
            let done = count < ahead.len() || ahead.is_empty();
            self.advance(count);
            skipped |= count > 0;
            if done {
                return Ok(skipped);
            }
        }
    }

    /// The last `HISTORY` bytes before the position, or all if there are fewer.
    pub fn behind(&self) -> &[u8] {
        &self.buffer[self.position.saturating_sub(HISTORY)..self.position]
    }

    /// The line of the position, from 1.
    pub fn line(&self) -> u64 {
        self.dropped_lines + count_lines(&self.buffer[..self.position]) + 1
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        if self.filled == self.buffer.len() {
            let dropped = self.position.saturating_sub(HISTORY);
            self.dropped_lines += count_lines(&self.buffer[..dropped]);
            self.buffer.copy_within(dropped..self.filled, 0);
            self.position -= dropped;
            self.filled -= dropped;
            self.buffer.resize((self.buffer.len() * 4).min(LAST_CAPACITY), 0);
        }
        let count = self.source.read(&mut self.buffer[self.filled..])?;
        self.filled += count;
        self.ended = count == 0;
        Ok(())
    }
}

/// The length of the start that both share.
#[inline]
pub fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    const BLOCK: usize = 64;
    let blocks = left.as_chunks::<BLOCK>().0.iter().zip(right.as_chunks::<BLOCK>().0);
    let equal = blocks.take_while(|(left, right)| left == right).count() * BLOCK;
    let rest = left[equal..].iter().zip(&right[equal..]);
    equal + rest.take_while(|(left, right)| left == right).count()
}

/// Whitespace as C's `isspace` has it.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
