//! Decides whether a solution gets a driver, and which.

use std::path::{Path, PathBuf};

use super::binding::{Binding, Found};
use super::driver::Start;
use super::errors::Errors;
use super::go::make_up_for_old_go;
use super::routine::Routine;
use super::table::{driver_of, starter};
use crate::language::Language;
use crate::model::{AtPath, BuildFailure, Error, Function, Interface, Problem, Result};
use crate::report::words;
use crate::source::{Outline, Sources};
use crate::text::{file_name, lossy};

/// What became of the sources.
#[derive(Default)]
pub struct Attached {
    /// Absent for a whole program, and with the setter's own driver, which speaks as a whole program does.
    pub binding: Option<Binding>,
    /// What is run in the place of the main file.
    pub script: Option<PathBuf>,
    /// Present with a binding.
    pub errors: Option<Errors>,
}

/// `toolchain` holds the folders of the language's compiler.
pub fn attach(
    sources: &mut Sources,
    language: &Language,
    toolchain: &[PathBuf],
    problem: &Problem,
) -> Result<Result<Attached, BuildFailure>> {
    let Function { interface, drivers } = &problem.function;
    if let Some(own) = drivers.get(&language.id) {
        let is_program = |outline: Outline| outline.has_main && outline.reads_input;
        let takes_programs = interface.is_some() && !problem.function.has_values();
        if !(takes_programs && is_program(Outline::of(sources.main_content(), language))) {
            add_setters(sources, own, language)?;
        }
        return Ok(Ok(Attached::default()));
    }
    let Some(interface) = interface else { return Ok(Ok(Attached::default())) };
    let driver = || driver_of(language).ok_or_else(|| no_driver(problem, language));
    let wanted = starter(language, interface);
    let binding = match find(sources, language, interface) {
        Found::WholeProgram => return Ok(Ok(Attached::default())),
        Found::Lacks(name) => {
            driver()?;
            let log = words::missing_function(&sources.main, &name, &wanted.unwrap_or_default());
            let language = language.id.clone();
            return Ok(Err(BuildFailure { language, log, ..BuildFailure::default() }));
        }
        Found::Function(binding) => {
            let routines = Routine::all(interface, binding.call);
            Binding { routines, wanted: wanted.unwrap_or(binding.wanted), ..binding }
        }
    };
    let errors = Some(errors(&sources.main, &binding));
    let script = match (driver()?.attach)(sources, &binding, language) {
        Start::Script(script) => Some(script),
        Start::AsBuilt => None,
    };
    make_up_for_old_go(sources, language, toolchain);
    Ok(Ok(Attached { binding: Some(binding), script, errors }))
}

fn errors(main: &Path, binding: &Binding) -> Errors {
    let wanted = format!("{}\n", binding.wanted.trim_end());
    let wrong_signature = words::wrong_signature(main, &binding.name(), &wanted);
    Errors { main: main.into(), wrong_signature }
}

/// If the main file is only a self-test, the one that has the function takes its place.
fn find(sources: &mut Sources, language: &Language, interface: &Interface) -> Found {
    let find_in = |content: &[u8]| Binding::find(&lossy(content), language, interface);
    let in_main = find_in(sources.main_content());
    if !matches!(in_main, Found::Lacks(_)) {
        return in_main;
    }
    let mut others = sources.files.iter().filter(|(file, _)| language.owns(file));
    let found = others.find_map(|(file, content)| match find_in(content) {
        Found::Lacks(_) => None,
        found => Some((file.clone(), found)),
    });
    let Some((file, found)) = found else { return in_main };
    let self_test = std::mem::replace(&mut sources.main, file);
    sources.files.remove(&self_test);
    found
}

/// The author's file is called `solution` beside a driver that has to import it.
fn add_setters(sources: &mut Sources, driver: &Path, language: &Language) -> Result<()> {
    if !language.links() {
        sources.rename_main(
            Path::new("solution").with_extension(sources.main.extension().unwrap_or_default()),
        );
    }
    let name = PathBuf::from(file_name(driver));
    if sources.main == name {
        sources.rename_main(format!("own_{}", name.display()).into());
    }
    sources.files.insert(name.clone(), std::fs::read(driver).at_path("read", driver)?);
    sources.main = name;
    sources.clean(language);
    Ok(())
}

fn no_driver(problem: &Problem, language: &Language) -> Error {
    let (slug, Language { id, name, .. }) = (&problem.slug, language);
    Error::new(format!("{slug} asks for a function, and the judge cannot call one in {name}")).help(format!(
        "use Python, C++, Java, JavaScript, TypeScript, Go or Rust; or give a driver of your own as `{id}` under [function.drivers]"
    ))
}
