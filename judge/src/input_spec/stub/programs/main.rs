// @section placeholder
#![allow(unused_variables)]

// @section file
use std::fs::File;
use std::io::{BufWriter, Write};

// @always
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    let mut input = Input(&text);
    // @insert output

    // @insert body
}

/// What is left of the input.
struct Input<'a>(&'a str);

impl Input<'_> {
// @section int or float or word
    fn read<T: std::str::FromStr>(&mut self) -> T {
        let text = self.0.trim_start();
        let (word, rest) = text.split_at(text.find([' ', '\n']).unwrap_or(text.len()));
        self.0 = rest.strip_prefix(' ').unwrap_or(rest);
        word.parse().unwrap_or_else(|_| panic!("cannot read {word:?}"))
    }
// @if line
// @section line
    /// The rest of the current line.
    fn line(&mut self) -> String {
        let (line, rest) = self.0.split_once('\n').unwrap_or((self.0, ""));
        self.0 = rest;
        line.to_owned()
    }
// @section at_end

    fn at_end(&mut self) -> bool {
        self.0 = self.0.trim_start(); // @if not line
        self.0.is_empty()
    }
// @section skip_line

    /// Steps over the next line if it is `wanted`.
    fn skip_line(&mut self, wanted: &str) -> bool {
        let (line, rest) = self.0.split_once('\n').unwrap_or((self.0, ""));
        if line == wanted {
            self.0 = rest;
        }
        line == wanted
    }
// @always
}
