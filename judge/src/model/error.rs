//! The judge's own failures. A candidate's failure is a `Verdict`, never an `Error`.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, where, and what to do about it.
#[derive(Debug, Clone)]
pub struct Error {
    pub message: String,
    pub help: Option<String>,
    pub place: Option<Box<Place>>,
    /// Its message and help with the name of a hidden case or of its file, which solvers must not see.
    pub with_names: Option<Box<Error>>,
}

/// A stretch of a file to show with the error.
#[derive(Debug, Clone)]
pub struct Place {
    pub file: PathBuf,
    pub text: String,
    pub span: Range<usize>,
    /// Whether the line may hold a hidden case's data, so that only its number is shown.
    pub hidden: bool,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, place: None, with_names: None }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Points at the bytes `span` of `text`, the contents of `file`.
    pub fn at(mut self, file: &Path, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let span = start..text.ceil_char_boundary(span.end.max(start));
        self.place =
            Some(Box::new(Place { file: file.into(), text: text.into(), span, hidden: false }));
        self
    }

    /// Says `message` instead, and has no help, until `for_setter` is called.
    pub fn concealed_as(mut self, message: impl Into<String>) -> Self {
        Self { place: self.place.take(), with_names: Some(self.into()), ..Self::new(message) }
    }

    /// With the names of hidden cases and of their files.
    pub fn for_setter(self) -> Self {
        match self.with_names {
            Some(named) => Self { place: self.place, ..*named },
            None => self,
        }
    }

    /// With those names, and with the place even if it is hidden.
    pub fn revealed_if(mut self, reveal: bool) -> Self {
        self.place.iter_mut().for_each(|place| place.hidden &= !reveal);
        if reveal { self.for_setter() } else { self }
    }
}

impl Place {
    /// An error at the end of the file is shown on its last line.
    pub fn start(&self) -> usize {
        if self.span.start == self.text.len() {
            self.text.trim_end().len()
        } else {
            self.span.start
        }
    }

    pub fn line(&self) -> usize {
        self.text[..self.start()].matches('\n').count() + 1
    }
}

/// The whole error on one line, for reports.
impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(out, "{}:{}: ", place.file.display(), place.line())?;
        }
        out.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(out, "; {help}"))
    }
}

impl std::error::Error for Error {}

/// For streams whose errors name their file already. Others need `AtPath`.
impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::new(cause.to_string())
    }
}

/// Names the file in an I/O error: `fs::read(path).at_path("read", path)?`.
pub trait AtPath<T> {
    fn at_path(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: fmt::Display> AtPath<T> for Result<T, E> {
    fn at_path(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| {
            let cause = cause.to_string();
            let cause = cause.split(" (os error").next().unwrap_or_default();
            Error::new(format!("cannot {verb} {}: {cause}", path.display()))
        })
    }
}
