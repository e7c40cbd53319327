//! `problem.xml`, with errors that point into it.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use roxmltree::{Document, Node};

use crate::formats::foreign::refuse;
use crate::model::{Error, Result};

const DEEPEST: usize = 32;
const MOST_ATTRIBUTES: usize = 200;

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    /// As the user knows it.
    file: &'a Path,
}

/// A DTD is refused, so no entity can grow or name another file.
pub fn parse<'a>(text: &'a str, file: &Path) -> Result<Document<'a>> {
    // The parser compares each attribute with all those before it.
    if text.split('<').any(|tag| tag.matches('=').count() > MOST_ATTRIBUTES) {
        let file = file.display();
        return Err(Error::new(format!("{file} has a tag with over {MOST_ATTRIBUTES} attributes")));
    }
    let document = Document::parse(text).map_err(|cause| {
        let lines_before = text.split_inclusive('\n').take(cause.pos().row as usize - 1);
        let line_start = lines_before.map(str::len).sum();
        Error::new(format!("this XML cannot be read: {cause}"))
            .help("download the package from Polygon again")
            .at(file, text, line_start..line_start)
    })?;
    match document.descendants().find(|node| node.ancestors().nth(DEEPEST).is_some()) {
        Some(deep) => Err(Error::new(format!("this XML is nested more than {DEEPEST} deep")).at(
            file,
            text,
            deep.range().start..deep.range().start,
        )),
        None => Ok(document),
    }
}

impl<'a> Element<'a> {
    pub fn root(document: &'a Document<'a>, file: &'a Path) -> Self {
        Self { node: document.root_element(), file }
    }

    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// Those at a path such as `tests/test`.
    pub fn all(self, path: &str) -> Vec<Self> {
        path.split('/').fold(vec![self], |parents, name| {
            let children = parents.into_iter().flat_map(Self::children);
            children.filter(|child| child.name() == name).collect()
        })
    }

    pub fn first(self, path: &str) -> Option<Self> {
        self.all(path).into_iter().next()
    }

    pub fn required(self, path: &str) -> Result<Self> {
        self.first(path).ok_or_else(|| self.error(format!("<{}> has no <{path}>", self.name())))
    }

    /// None if it is empty, as Polygon writes what is not set.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).map(str::trim).filter(|value| !value.is_empty())
    }

    pub fn required_attribute(self, name: &str) -> Result<&'a str> {
        self.attribute(name).ok_or_else(|| self.error(format!("<{}> has no `{name}`", self.name())))
    }

    pub fn is_set(self, name: &str) -> bool {
        self.attribute(name).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    pub fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    /// `written` is its text, or one of its attributes.
    pub fn number<T>(self, written: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        written.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            self.error(format!(
                "`{written}` is no number from {} to {}",
                range.start(),
                range.end()
            ))
        })
    }

    /// Its attribute `path`.
    pub fn path(self) -> Result<PathBuf> {
        self.inside_package(self.required_attribute("path")?)
    }

    pub fn inside_package(self, written: &str) -> Result<PathBuf> {
        let path = PathBuf::from(written);
        if path.components().all(|part| matches!(part, Component::Normal(_))) {
            return Ok(path);
        }
        Err(self
            .error(format!("`{written}` is no plain path inside the package"))
            .help("put the file in the package, and name it from the package's top"))
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        self.locate(Error::new(message).help("correct it, or download the package again"))
    }

    /// For what would change a verdict if it were left out.
    pub fn refuse(self, what: impl Display) -> Error {
        self.locate(refuse(what))
    }

    pub fn locate(self, error: Error) -> Error {
        let name_start = self.node.range().start + 1;
        let text = self.node.document().input_text();
        error.at(self.file, text, name_start..name_start + self.name().len())
    }
}
