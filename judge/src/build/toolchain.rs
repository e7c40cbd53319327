//! Finds a language's real programs, and the folders that they need.
//!
//! Version managers put slow shims on the path, which also obey files in the current folder. So each
//! is asked once, from `/`, where its program lies, and the answer is cached.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use walkdir::WalkDir;

use super::dependencies::Dependencies;
use super::installation::{base_python, expand, installation};
use crate::cache::{Cache, Key};
use crate::language::{Language, Languages, Values};
use crate::model::{AtPath, Error, Result};
use crate::text::first_line;

const PRELUDE: &str = "prelude";
const MOST_LIBRARY_FILES: usize = 5000;
/// Files that tell a shim which version to run, under the home folder.
const SELECTORS: [&str; 8] = [
    ".rustup/settings.toml",
    ".pyenv/version",
    ".rbenv/version",
    ".nodenv/version",
    ".jenv/version",
    ".tool-versions",
    ".config/mise/config.toml",
    ".volta/tools/user/platform.json",
];

#[derive(Debug, Clone, Default)]
pub struct Toolchain {
    programs: BTreeMap<String, PathBuf>,
    pub readable: Vec<PathBuf>,
    environment: Vec<OsString>,
    /// Files that are no part of an installation, and may change at any time.
    libraries: Vec<PathBuf>,
    pub prelude: Option<PathBuf>,
    /// The last path that `locate` printed.
    home: Option<PathBuf>,
}

impl Toolchain {
    /// `tools` are names on the path, or absolute paths. The first is the one that `locate` asks.
    pub fn find(language: &Language, tools: &[&str], cache: &Cache) -> Result<Self> {
        let mut toolchain = Self::default();
        toolchain.add_programs(language, tools, cache)?;
        let read: Vec<_> = language.read.iter().flat_map(|pattern| expand(pattern)).collect();
        if language.reads_own_files {
            let walk = |path| WalkDir::new(path).follow_links(true).sort_by_file_name();
            let files = read.iter().flat_map(walk).flatten().map(|entry| entry.into_path());
            toolchain.libraries = files.take(MOST_LIBRARY_FILES).collect();
        }
        toolchain.readable.extend(read);
        if !language.prelude.is_empty() {
            let folder = cache.keep_file(PRELUDE, &language.prelude)?;
            toolchain.prelude = Some(folder.join(PRELUDE));
            toolchain.readable.push(folder);
        }
        toolchain.readable.sort();
        toolchain.readable.dedup_by(|inner, outer| {
            inner == outer || inner.starts_with(outer) && !inner.is_symlink()
        });
        Ok(toolchain)
    }

    fn add_programs(&mut self, language: &Language, tools: &[&str], cache: &Cache) -> Result<()> {
        let Some(&first) = tools.first() else { return Ok(()) };
        let shim = on_path(first).ok_or_else(|| missing(language, first))?;
        let lines = locate(language, &shim, cache)?.into_iter();
        let (paths, variables): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with('/'));
        let located: Vec<_> = paths.into_iter().map(PathBuf::from).collect();
        self.environment.extend(variables.into_iter().map(OsString::from));
        for tool in tools.iter().copied().chain(language.needs.iter().map(String::as_str)) {
            let itself = located.first().filter(|_| tool == first).cloned();
            let name = Path::new(tool).file_name().unwrap_or_default();
            let inside = located.iter().map(|folder| folder.join("bin").join(name));
            let program = itself.into_iter().chain(inside).find(|path| path.is_file());
            let program =
                program.or_else(|| on_path(tool)).ok_or_else(|| missing(language, tool))?;
            self.readable.extend(installation(&program));
            self.programs.insert(tool.into(), program);
        }
        for helper in located.iter().skip(1).filter(|it| it.is_file()) {
            self.readable.extend(installation(helper));
            self.programs.insert(helper.display().to_string(), helper.clone());
        }
        self.home = located.last().cloned();
        self.readable.extend(located.iter().cloned());
        self.add_dependencies(self.programs.values().cloned().chain(located).collect(), cache);
        Ok(())
    }

    /// Allows a program that is started by its path.
    pub fn add_program(&mut self, program: &Path, cache: &Cache) {
        let programs: Vec<_> = [program.into()].into_iter().chain(base_python(program)).collect();
        self.readable.extend(programs.iter().flat_map(|it| installation(it)));
        self.add_dependencies(programs, cache);
    }

    fn add_dependencies(&mut self, located: Vec<PathBuf>, cache: &Cache) {
        let dependencies = Dependencies::of(&located, cache);
        self.environment.extend(dependencies.variable());
        self.readable.extend(dependencies.paths);
    }

    pub fn program(&self, tool: &str) -> Option<&Path> {
        self.programs.get(tool).map(PathBuf::as_path)
    }

    pub fn values(&self) -> Values {
        let paths = [(PRELUDE, &self.prelude), ("home", &self.home)].into_iter();
        let paths = paths.filter_map(|(name, path)| Some((name, path.as_ref()?)));
        paths.fold(Values::default(), |values, (name, path)| values.with(name, path))
    }

    /// Puts the real program in the place of a command's first word.
    pub fn resolve(&self, mut command: Vec<OsString>) -> Vec<OsString> {
        if let Some(first) = command.first_mut()
            && let Some(program) = first.to_str().and_then(|tool| self.program(tool))
        {
            *first = program.into();
        }
        command
    }

    /// All that a program sees of an environment. `lines` are its language's own variables.
    pub fn environment(
        &self,
        lines: impl IntoIterator<Item: AsRef<str>>,
        values: &Values,
    ) -> Vec<OsString> {
        let system = ["/usr/bin", "/bin"].map(Path::new);
        let own = self.programs.values().filter_map(|program| program.parent());
        let path = env::join_paths(own.filter(|it| !system.contains(it)).chain(system));
        let path = path.unwrap_or_default();
        let path = [OsString::from("PATH="), path].into_iter().collect();
        let lines = lines.into_iter().map(|line| values.fill(line.as_ref()));
        lines.chain(self.environment.clone()).chain([path, "LANG=C.UTF-8".into()]).collect()
    }

    /// Makes `key` change when a program is replaced, or a library of the user's is edited.
    pub fn fingerprint(&self, key: Key) -> Key {
        let key = self.environment.iter().fold(key, |key, line| key.with(line.as_encoded_bytes()));
        let key = self.home.iter().fold(key, |key, home| key.with_path(home));
        key.with_stamps(self.programs.values()).with_stamps(&self.libraries)
    }
}

/// A relative entry of `PATH` could find a candidate's own file, and is passed over.
pub fn on_path(tool: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
    which::which_in(tool, env::join_paths(folders).ok(), "/").ok()
}

fn missing(language: &Language, tool: &str) -> Error {
    let (name, id) = (&language.name, &language.id);
    let file = Languages::user_file();
    Error::new(format!("{name} needs `{tool}`, which is not on the PATH"))
        .help(format!("install it, or name another program under [{id}] in {}", file.display()))
}

/// The lines that the language's `locate` command prints.
fn locate(language: &Language, shim: &Path, cache: &Cache) -> Result<Vec<String>> {
    if language.locate.is_empty() {
        return Ok(Vec::new());
    }
    let key = Key::new("toolchain").with(language.locate.words().concat()).with_stamp(shim);
    let key = selection(key).with_stamps(language.needs.iter().filter_map(|tool| on_path(tool)));
    let still_there =
        |lines: &Vec<String>| lines.first().is_none_or(|first| Path::new(first).exists());
    if let Some(lines) = cache.notes(&key).pop().filter(still_there) {
        return Ok(lines);
    }
    let words = language.locate.fill(&Values::default().with("tool", shim));
    // A row may name another compiler than its `locate` does, and then there is nothing to ask.
    let Some(program) = on_path(&words[0].to_string_lossy()) else { return Ok(Vec::new()) };
    let mut command = Command::new(program);
    command.args(&words[1..]).current_dir("/").stdin(Stdio::null());
    let output = command.output().at_path("run", shim)?;
    if !output.status.success() {
        if let Some(tool) = language.needs.iter().find(|tool| on_path(tool).is_none()) {
            return Err(missing(language, tool));
        }
        let said = String::from_utf8_lossy(&output.stderr);
        let said = first_line(&said).unwrap_or("it printed nothing");
        return Err(Error::new(format!("{} does not work: {said}", shim.display()))
            .help("make it work outside any project's folder, by choosing a default version"));
    }
    let lines = String::from_utf8_lossy(&output.stdout).lines().map(str::to_owned).collect();
    cache.add_note(&key, &lines);
    Ok(lines)
}

/// Adds whatever makes a shim choose a version.
fn selection(mut key: Key) -> Key {
    let endings = ["PATH", "_VERSION", "_TOOLCHAIN", "_HOME", "ROOT", "VIRTUAL_ENV", "USERBASE"];
    let variables = env::vars_os().filter(|(name, _)| {
        endings.iter().any(|end| name.as_encoded_bytes().ends_with(end.as_bytes()))
    });
    for (name, value) in variables.collect::<BTreeMap<_, _>>() {
        key = key.with(name.as_encoded_bytes()).with(value.as_encoded_bytes());
    }
    let home = env::home_dir().unwrap_or_default();
    let moved =
        [("RUSTUP_HOME", "settings.toml"), ("PYENV_ROOT", "version"), ("RBENV_ROOT", "version")];
    let moved = moved.map(|(name, file)| Some(PathBuf::from(env::var_os(name)?).join(file)));
    key.with_stamps(SELECTORS.map(|file| home.join(file))).with_stamps(moved.into_iter().flatten())
}
