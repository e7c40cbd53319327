//! What goes into the handout of one problem. Whatever is not named here stays out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::disk::write_new;
use crate::formats::public::{
    LeftOut, Secrets, check_tests_and_statement, files_of, find_picture, leak, linked_files,
    note_on_link, withhold,
};
use crate::language::Languages;
use crate::model::{AtPath, Case, CaseKind, Group, InputRules, Members, Problem, Protocol, Result};
use crate::problem::{STATEMENT_FILE, create, statement};
use crate::report::groups_table;
use crate::text::list_names;

pub struct Contents {
    pub problem: Problem,
    statement: Option<String>,
    /// Where each picture, and each file of a checker or an interactor, is copied from.
    files: BTreeMap<PathBuf, PathBuf>,
    /// What the teacher should know.
    pub notes: Vec<String>,
}

impl Contents {
    pub fn of(source: &Problem, languages: &Languages) -> Result<Self> {
        source.require_helpers()?;
        let (problem, statement) = (public_part(source), statement(source)?);
        let mut contents = Self { problem, statement, files: BTreeMap::new(), notes: Vec::new() };
        let secrets = Secrets::of(source, languages);
        check_tests_and_statement(source, &secrets)?;
        if contents.problem.cases.is_empty() {
            contents
                .note("it has no test, so solvers can run it only on cases of their own".into());
        }
        contents.add_pictures(source, &secrets)?;
        contents.add_helpers(&secrets, languages)?;
        contents.describe_groups(source);
        Ok(contents)
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        for (name, source) in &self.files {
            let copy = folder.join(name);
            fs::create_dir_all(copy.parent().unwrap_or(folder)).at_path("write", &copy)?;
            // This keeps a program executable.
            fs::copy(source, &copy).at_path("copy", source)?;
        }
        if let Some(statement) = &self.statement {
            write_new(&folder.join(STATEMENT_FILE), statement.as_bytes())?;
        }
        create(&self.problem, folder)
    }

    fn add_pictures(&mut self, source: &Problem, secrets: &Secrets) -> Result<()> {
        for link in linked_files(self.statement.as_deref().unwrap_or_default()) {
            match find_picture(source, &link, secrets) {
                Ok(file) => _ = self.files.insert(link, file),
                Err(LeftOut::Secret(secret)) => {
                    let error = leak(source, "its statement links", &link, secret);
                    return Err(error.help("remove that link from the statement"));
                }
                Err(why) => self.note(note_on_link(&link, why)),
            }
        }
        Ok(())
    }

    fn add_helpers(&mut self, secrets: &Secrets, languages: &Languages) -> Result<()> {
        let drivers = Vec::from_iter(self.problem.function.drivers.values().cloned());
        let helpers = self.problem.helpers().map(|helper| helper.program.clone());
        let programs: BTreeSet<_> = helpers.chain(drivers.clone()).collect();
        for program in programs {
            let talks = self.problem.interactor.as_ref().is_some_and(|it| it.program == program);
            let role = match (talks, drivers.contains(&program)) {
                (true, _) => "interactor",
                (_, true) => "driver",
                _ => "checker",
            };
            let help = format!(
                "solvers can read the {role}, so it must do without that; \
                 a case's `output` can tell it the answer"
            );
            let mut names = Vec::new();
            for file in files_of(&program, languages)? {
                if let Some(secret) = secrets.same_content(&file) {
                    let user = format!("its {role} needs");
                    return Err(leak(&self.problem, &user, &file, secret).help(help));
                }
                let name = file.strip_prefix(&self.problem.folder).unwrap_or(&file).to_owned();
                if let Some(secret) = secrets.imported_by(&file, languages) {
                    let what = format!("{} of its {role} imports {secret}", name.display());
                    return Err(withhold(&self.problem, &what).help(help));
                }
                names.push(name.display().to_string());
                self.files.insert(name, file);
            }
            let also = if talks { " and the tests' data" } else { "" };
            let names = list_names(names);
            self.note(format!("its {role} is included, so solvers can read {names}{also}"));
        }
        Ok(())
    }

    /// A group would have no cases here, so only its description goes in.
    fn describe_groups(&mut self, source: &Problem) {
        if source.groups.is_empty() {
            return;
        }
        let before = self.statement.take().map(|text| text + "\n").unwrap_or_default();
        self.statement = Some(before + &groups_table(source));
        // Without any group, testlib's scores would be no pass, as they are when it is graded.
        if self.problem.helpers().any(|helper| helper.protocol == Protocol::Testlib) {
            let (name, members) = ("tests".into(), Members::All);
            self.problem.groups.push(Group { name, members, ..Group::default() });
        }
    }

    fn note(&mut self, note: String) {
        self.notes.push(format!("{}: {note}", self.problem.slug));
    }
}

/// Field by field, so that one which the model gains stays out until it is listed here.
fn public_part(source: &Problem) -> Problem {
    let test = |case: &Case| Case {
        output: case.output.clone(),
        shown_output: case.shown_output.clone(),
        comparison: case.comparison.clone(),
        ..Case::new(&case.name, CaseKind::Test, case.input.clone())
    };
    Problem {
        slug: source.slug.clone(),
        aliases: source.aliases.clone(),
        title: source.title.clone(),
        folder: source.folder.clone(),
        languages: source.languages.clone(),
        function: source.function.clone(),
        limits: source.limits,
        time_factors: source.time_factors.clone(),
        validation_limits: source.validation_limits,
        comparison: source.comparison.clone(),
        interactor: source.interactor.clone(),
        files: source.files.clone(),
        own_files: source.own_files,
        input: InputRules { description: source.input.description.clone(), ..Default::default() },
        raw: source.raw,
        cases: source.cases.iter().filter(|it| it.kind == CaseKind::Test).map(test).collect(),
        ..Problem::default()
    }
}
