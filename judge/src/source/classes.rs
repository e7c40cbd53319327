//! The classes of a Java source, and those of them that have a `main`.

use super::scan::{Source, join};

const TYPE_WORDS: [&str; 4] = ["class", "interface", "enum", "record"];

#[derive(Debug, Default)]
pub struct Classes {
    /// With a dot after it, unless it is empty.
    pub package: String,
    pub public: Option<String>,
    pub all: Vec<String>,
    pub mains: Vec<MainMethod>,
}

#[derive(Debug)]
pub struct MainMethod {
    /// The classes around it, the outermost first. There is none in a file without classes.
    pub classes: Vec<String>,
    pub takes_arguments: bool,
}

impl Source<'_> {
    pub fn classes(&self) -> Classes {
        let mut found = Classes::default();
        // One entry for each open brace: the type that it opens, if any.
        let mut open: Vec<Option<String>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        for (at, token) in self.tokens.iter().enumerate() {
            let rest = &self.tokens[at + 1..];
            let next = |distance: usize| rest.get(distance).map_or("", |token| token.text);
            let after_dot = at > 0 && self.tokens[at - 1].text == ".";
            match token.text {
                "package" if at == 0 => {
                    let length = rest.iter().take_while(|token| token.text != ";").count();
                    found.package = join(&rest[..length]).replace(' ', "") + ".";
                }
                "public" if open.is_empty() => is_public = true,
                "{" => open.push(declared.take()),
                "}" => _ = open.pop(),
                ";" => declared = None,
                "void" if next(0) == "main" && next(1) == "(" => {
                    let takes_arguments = ["String", "final", "java"].contains(&next(2));
                    // A method of a local or nameless class cannot start a program.
                    if let Some(classes) = open.iter().cloned().collect()
                        && (takes_arguments || next(2) == ")")
                    {
                        found.mains.push(MainMethod { classes, takes_arguments });
                    }
                }
                word if TYPE_WORDS.contains(&word) && !after_dot => {
                    // A name may have a `$` in it.
                    let piece = rest.chunk_by(|a, b| a.touches(b)).next().unwrap_or_default();
                    let parts = piece.iter().take_while(|part| part.is_word() || part.text == "$");
                    let name: String = parts.map(|part| part.text).collect();
                    if name.is_empty() {
                        continue;
                    }
                    if open.is_empty() && std::mem::take(&mut is_public) {
                        found.public = Some(name.clone());
                    }
                    found.all.push(name.clone());
                    declared = Some(name);
                }
                _ => {}
            }
        }
        found
    }
}
