//! What both sides of a dialogue said: its first and its last lines.

use std::collections::VecDeque;
use std::time::Instant;

use crate::text::lossy;

const FIRST_LINES: usize = 4;
const LAST_LINES: usize = 16;
const LINE_BYTES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Interactor,
    Candidate,
}

#[derive(Default)]
pub struct Transcript {
    first: Vec<(Side, Vec<u8>)>,
    last: VecDeque<(Side, Vec<u8>)>,
    dropped: usize,
    has_cut_line: bool,
    pub spoken_at: Option<Instant>,
}

impl Transcript {
    pub fn add(&mut self, side: Side, said: &[u8]) {
        self.spoken_at = Some(Instant::now());
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            let last = self.last.back();
            if last.is_none_or(|(speaker, line)| *speaker != side || line.ends_with(b"\n")) {
                self.last.push_back((side, Vec::new()));
            }
            if let Some((_, line)) = self.last.back_mut() {
                let room = LINE_BYTES.saturating_sub(line.len());
                self.has_cut_line |= piece.strip_suffix(b"\n").unwrap_or(piece).len() > room;
                line.extend(piece.iter().take(room));
                line.extend((piece.len() > room && piece.ends_with(b"\n")).then_some(b'\n'));
            }
            if self.last.len() > LAST_LINES {
                let oldest = self.last.pop_front();
                if self.first.len() < FIRST_LINES {
                    self.first.extend(oldest)
                } else {
                    self.dropped += 1
                }
            }
        }
    }

    pub fn is_cut(&self) -> bool {
        self.dropped > 0 || self.has_cut_line
    }

    pub fn lines(&self) -> Vec<String> {
        let show = |(side, line): &(Side, Vec<u8>)| {
            let mark = if *side == Side::Interactor { '<' } else { '>' };
            format!("{mark} {}", lossy(line.strip_suffix(b"\n").unwrap_or(line)))
        };
        let gap = (self.dropped > 0).then(|| format!("… {} more lines", self.dropped));
        self.first.iter().map(show).chain(gap).chain(self.last.iter().map(show)).collect()
    }
}
