//! Copies a package's programs into the problem.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::xml::Element;
use crate::formats::foreign::ForeignProblem;
use crate::formats::tree::Tree;
use crate::language::Languages;
use crate::model::Result;
use crate::source::{Files, Source};
use crate::text::{decode, extension, file_name, file_stem, is_header, lossy};

/// Each tag, and its folder in `submissions/`. Any other tag is its own folder, with `_` for `-`.
const FOLDERS: [(&str, &str); 7] = [
    ("main", "accepted"),
    ("presentation-error", "wrong_answer"),
    ("memory-limit-exceeded", "run_time_error"),
    ("runtime-error", "run_time_error"),
    ("time-limit-exceeded-or-memory-limit-exceeded", "brute_force"),
    ("time-limit-exceeded-or-accepted", "accepted_or_slow"),
    ("", "untagged"),
];
const KNOWN_ASSETS: [&str; 5] = ["checker", "interactor", "validator", "validators", "solutions"];
const TOOLS_FOLDER: &str = "files";

pub struct Programs<'a> {
    tree: &'a Tree,
    root: Element<'a>,
    languages: Languages,
    /// What Polygon puts beside each program of the setter's, by file name.
    resources: Files,
    /// By the name that commands use.
    generators: BTreeMap<String, PathBuf>,
}

/// A program of the setter's, once it is among the problem's files.
pub struct Tool {
    pub path: PathBuf,
    /// Its source without comments, and with a space on either side of each word and sign.
    code: String,
}

impl<'a> Programs<'a> {
    pub fn new(tree: &'a Tree, root: Element<'a>) -> Result<Self> {
        let assets = root.all("assets").into_iter().flat_map(Element::children);
        let mut in_use = assets.filter(|asset| asset.children().next().is_some());
        if let Some(asset) = in_use.find(|asset| !KNOWN_ASSETS.contains(&asset.name())) {
            return Err(asset.refuse(format!("it has a <{}>", asset.name())));
        }
        let mut resources = Files::new();
        for resource in root.all("files/resources/file") {
            let path = resource.path()?;
            let users = resource.all("assets/asset");
            if users.iter().any(|user| user.attribute("name") == Some("solution")) {
                let grader = format!("every solution is built with its grader {}", path.display());
                return Err(resource.refuse(grader));
            }
            // A program that needs a missing one says so when it is built.
            if tree.has(&path) {
                resources.insert(file_name(&path).into(), tree.bytes(&path)?);
            }
        }
        let languages = Languages::load()?;
        Ok(Self { tree, root, languages, resources, generators: BTreeMap::new() })
    }

    pub fn generator(&self, name: &str) -> Option<PathBuf> {
        self.generators.get(name).or(self.generators.get(&file_stem(name.as_ref()))).cloned()
    }

    pub fn add_generators(&mut self, foreign: &mut ForeignProblem) -> Result<()> {
        let headers = self.resources.iter().filter(|(name, _)| is_header(name));
        let folder = Path::new(TOOLS_FOLDER);
        foreign.files.extend(headers.map(|(name, text)| (folder.join(name), text.clone())));
        for executable in self.root.all("files/executables/executable") {
            let name = file_stem(&executable.required("source")?.path()?);
            let generator = self.add_tool(executable, foreign)?.path;
            self.generators.insert(name, generator);
        }
        Ok(())
    }

    pub fn add_solutions(&self, foreign: &mut ForeignProblem) -> Result<()> {
        for solution in self.root.all("assets/solutions/solution") {
            let tag = solution.attribute("tag").unwrap_or_default();
            let folder = match FOLDERS.iter().find(|(known, _)| *known == tag) {
                Some((_, folder)) => (*folder).into(),
                None => tag.replace(|sign: char| !sign.is_ascii_alphanumeric(), "_"),
            };
            let (name, content) = self.source(solution)?;
            let path = Path::new("submissions").join(folder).join(name);
            if tag == "main" {
                foreign.reference = Some(path.clone());
            }
            add_file(solution, path, content, foreign)?;
        }
        Ok(())
    }

    /// A file among the headers; or a folder, if it names other resources.
    pub fn add_tool(&self, element: Element, foreign: &mut ForeignProblem) -> Result<Tool> {
        let (name, content) = self.source(element)?;
        let text = lossy(&content);
        let tokens = self.languages.for_file(&name).map(|row| Source::scan(&text, row).tokens);
        let words: Vec<_> = tokens.into_iter().flatten().map(|token| token.text).collect();
        let code = format!(" {} ", words.join(" "));
        let is_named = |resource: &Path| {
            let is_module = extension(resource) == extension(&name);
            !is_header(resource) && code.contains(&file_name(resource))
                || is_module && words.contains(&&*file_stem(resource))
        };
        let mut path = Path::new(TOOLS_FOLDER).join(&name);
        if !self.resources.keys().any(|resource| *resource != name && is_named(resource)) {
            add_file(element, path.clone(), content, foreign)?;
            return Ok(Tool { path, code });
        }
        path.set_extension("");
        let needed = self.resources.iter().filter(|(file, _)| is_header(file) || is_named(file));
        foreign.files.extend(needed.map(|(file, text)| (path.join(file), text.clone())));
        foreign.files.insert(path.join(&name), content);
        foreign.problem.own_files = true;
        Ok(Tool { path, code })
    }

    /// The name and the text under which the program is in the language that the package says.
    fn source(&self, program: Element) -> Result<(PathBuf, Vec<u8>)> {
        let source = program.required("source")?;
        let path = source.path()?;
        let name = PathBuf::from(file_name(&path));
        let content = self.tree.bytes(&path).map_err(|error| source.locate(error))?;
        Ok(match source.attribute("type").unwrap_or_default() {
            "python.2" | "python.pypy2" => (name.with_added_extension("py2"), content),
            kind if kind.starts_with("python.pypy3") => {
                (name, [b"#!/usr/bin/env pypy3\n", &*decode(&content)].concat())
            }
            _ => (name, content),
        })
    }
}

impl Tool {
    /// Whether its code has these words and signs, written with spaces between them.
    pub fn mentions(&self, words: &str) -> bool {
        self.code.contains(&format!(" {words} "))
    }
}

fn add_file(
    program: Element,
    path: PathBuf,
    content: Vec<u8>,
    foreign: &mut ForeignProblem,
) -> Result<()> {
    if foreign.files.get(&path).is_some_and(|known| *known != content) {
        return Err(program.error(format!("two programs are called {}", file_name(&path))));
    }
    foreign.files.insert(path, content);
    Ok(())
}
