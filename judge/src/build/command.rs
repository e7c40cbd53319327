//! Candidates that need no build: a command, or an executable file.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::program::Start;
use super::toolchain::{Toolchain, on_path};
use super::{BuildOptions, Builder, Program};
use crate::cache::Key;
use crate::disk::Snapshot;
use crate::language::Language;
use crate::model::{AtPath, Error, Result};
use crate::sandbox::readable;
use crate::text::{decode, extension, read_at_most, shell_quote};

const BINARY_MAGIC: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// The most of a `#!` line that Linux reads.
const LINE_BYTES: usize = 256;

impl Builder {
    /// A file that is in none of the known languages.
    pub(super) fn executable(&self, file: &Path, options: &BuildOptions) -> Result<Program> {
        if !is_program(&first_bytes(file)?) {
            let name = file.display();
            let message = match extension(file).as_str() {
                "" => format!("cannot tell the language of {name}, as it has no extension"),
                other => format!("no language has the extension `.{other}` of {name}"),
            };
            return Err(Error::new(message)
                .help("`judge doctor` lists the languages, and the file where you can add one"));
        }
        let words = [std::path::absolute(file).at_path("find", file)?.into()];
        let program = self.start_in_place(&words, false, options)?;
        Ok(Program { language: "executable".into(), ..program })
    }

    /// Only what the user typed, or has on the `PATH`, is trusted to be a toolchain. A stranger
    /// chooses an executable's name and its `#!` line, so neither may open any door.
    pub(super) fn start_in_place(
        &self,
        words: &[OsString],
        typed: bool,
        options: &BuildOptions,
    ) -> Result<Program> {
        let (file, is_installed) =
            (find_program(&words[0])?, !words[0].as_encoded_bytes().contains(&b'/'));
        let script_line =
            if is_installed { Vec::new() } else { interpreter_line(&first_bytes(&file)?) };
        let (program, mut arguments) = match script_line.split_first() {
            Some((name, flags)) => (
                interpreter(name, &file)?,
                flags.iter().map(OsString::from).chain([file.clone().into()]).collect(),
            ),
            None if is_executable(&file) => (file.clone(), Vec::new()),
            None => {
                let name = file.to_string_lossy();
                return Err(Error::new(format!("{name} is not executable"))
                    .help(format!("run `chmod +x {}`", shell_quote(&name))));
            }
        };
        let is_trusted = is_installed || !script_line.is_empty();
        let language = self.languages.for_command(&program).filter(|_| is_trusted || typed);
        let mut toolchain = match language {
            Some(language) if is_trusted || lies_on_path(&program) => {
                Toolchain::find(language, &[&program.to_string_lossy()], &self.cache)?
            }
            Some(language) => Toolchain::find(language, &[], &self.cache)?,
            None => Toolchain::default(),
        };
        if toolchain.program(&program.to_string_lossy()).is_none()
            && (is_trusted || language.is_some())
        {
            toolchain.add_program(&program, &self.cache);
        }
        let mut trees = toolchain.readable.clone();

        // The program runs in another folder, so arguments that name files are made absolute.
        let (mut own, secrets) = (vec![file], self.secrets(&options.problem.secrets, None));
        for word in &words[1..] {
            let path = std::path::absolute(word).ok();
            let path = path.filter(|path| path.exists() && !path.starts_with("/dev"));
            arguments.push(path.clone().map_or_else(|| word.clone(), OsString::from));
            match path {
                Some(folder) if folder.is_dir() => {
                    if self.sandbox.is_confining()
                        && folder.canonicalize().is_ok_and(|real| secrets.contains(&real))
                    {
                        return Err(Error::new(format!("the command names `{}`, which is your home folder or holds the problem", word.display()))
                            .help("put the program's files in a folder of their own"));
                    }
                    trees.push(folder);
                }
                file => own.extend(file),
            }
        }
        arguments.insert(0, program.into());
        let variables = |language: &Language| {
            [language.command_env.clone(), language.environment(options.debug)].concat()
        };
        let environment = language.map(variables).unwrap_or_default();
        let words = arguments.iter().map(|word| word.as_encoded_bytes());
        let key = words.fold(Key::new("command"), Key::with);
        let signs = self.languages.all().iter().flat_map(|language| language.out_of_memory.clone());
        let mut row = language.cloned().unwrap_or_default();
        (row.env, row.out_of_memory) = (environment, signs.collect());
        let library = match options.is_solution {
            true => self.library(&row, None, &options.problem.secrets)?,
            false => Default::default(),
        };
        let key = toolchain.fingerprint(key).with(&library.stamp);
        let program = Program::new(&row, false, key, Start::Words(arguments));
        Ok(Program {
            language: "command".into(),
            files: Snapshot::of(own.iter().chain(&toolchain.prelude).cloned()),
            values: toolchain.values(),
            readable: readable(&[&*own, &library.readable].concat(), &trees, &secrets),
            library,
            toolchain,
            in_place: own,
            ..program
        })
    }
}

pub(super) fn can_be_started(file: &Path) -> bool {
    first_bytes(file).is_ok_and(|start| is_program(&start))
}

fn is_program(start: &[u8]) -> bool {
    start.starts_with(b"#!") || BINARY_MAGIC.iter().any(|magic| start.starts_with(magic))
}

fn find_program(word: &OsStr) -> Result<PathBuf> {
    let name = word.to_string_lossy();
    let program = match name.contains('/') {
        true => std::path::absolute(word).ok().filter(|path| path.is_file()),
        false => on_path(&name),
    };
    program.ok_or_else(|| {
        Error::new(format!("cannot find the program `{name}`"))
            .help("give a program on the PATH, or a path such as ./a.out")
    })
}

fn is_executable(file: &Path) -> bool {
    file.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

/// Whether the user could have started it by name.
fn lies_on_path(program: &Path) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let mut folders =
        std::env::split_paths(&folders).chain(["/bin", "/usr/bin"].map(PathBuf::from));
    program.is_absolute()
        && program.is_file()
        && folders.any(|folder| program.parent() == Some(&folder))
}

/// The words of a script's `#!` line, after any `env`. None for a binary.
pub(super) fn interpreter_line(script: &[u8]) -> Vec<String> {
    let start =
        String::from_utf8_lossy(&decode(&script[..script.len().min(LINE_BYTES)])).into_owned();
    let line = start.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default();
    let words = line.split_whitespace().skip_while(|word| word.ends_with("/env") || *word == "-S");
    words.map(String::from).collect()
}

fn interpreter(name: &str, script: &Path) -> Result<PathBuf> {
    let program = match name.contains('/') {
        true => Some(PathBuf::from(name)).filter(|path| lies_on_path(path)),
        false => on_path(name),
    };
    program.ok_or_else(|| {
        Error::new(format!("{} starts with `#!{name}`, which is not on the PATH", script.display()))
            .help("install it, or give the interpreter and the script as a command after --")
    })
}

fn first_bytes(file: &Path) -> Result<Vec<u8>> {
    let opened = std::fs::File::open(file).at_path("read", file)?;
    read_at_most(opened, LINE_BYTES as u64).at_path("read", file)
}
