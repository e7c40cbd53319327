//! One author's program for one problem, not yet judged.

use std::path::{Path, PathBuf};

use super::choice::{Chosen, Rule};
use super::item::{Item, Kind};
use super::upload::{Form, Owner, Upload};
use crate::disk::lies_in;
use crate::model::{AtPath, Result};
use crate::source::cargo::{self, CopyError, Target};
use crate::source::{Candidate, Role, Sources};

pub struct FoundSubmission {
    pub problem: String,
    pub chosen_by: Rule,
    pub is_outranked: bool,
    /// Whether it reads no input, and was taken only for want of another file in its upload.
    pub(super) is_makeshift: bool,
    /// Whether the files beside it are other people's.
    pub among_strangers: bool,
    /// Whether the author has another for this problem.
    pub duplicate: bool,
    /// Its place among them, from 1, if that is known.
    pub attempt: Option<usize>,
    pub owner: Owner,
    /// As its upload's.
    pub(super) class: Option<usize>,
    /// The file or the folder that stands for it in reports.
    pub(super) item: Item,
    main: Item,
    /// `main` is among them.
    pub(super) files: Vec<Item>,
}

impl FoundSubmission {
    /// `folder` is the one that goes with it whole, if any does.
    pub(super) fn new(
        upload: &Upload,
        chosen: &Chosen,
        folder: Option<&Path>,
        files: Vec<&Item>,
    ) -> Self {
        let main = &upload.files[chosen.entry.main()];
        // The top folder of a course site's upload stands for none of its programs.
        let folder = folder.filter(|folder| upload.form != Form::Site || *folder != Path::new(""));
        Self {
            problem: chosen.entry.slug.into(),
            chosen_by: chosen.rule,
            is_outranked: chosen.is_outranked,
            is_makeshift: chosen.rule == Rule::Only && !chosen.entry.program.is_complete(),
            among_strangers: matches!(
                upload.form,
                Form::File { among_strangers: true } | Form::Site
            ),
            duplicate: false,
            attempt: None,
            owner: upload.owner.clone(),
            class: upload.class,
            item: folder.and_then(|folder| upload.folders.get(folder)).unwrap_or(main).clone(),
            main: main.clone(),
            files: files.into_iter().cloned().collect(),
        }
    }

    pub fn author(&self) -> &str {
        &self.owner.name
    }

    /// Known only where the course site tells.
    pub fn late(&self) -> Option<bool> {
        self.files.iter().map(|file| file.sent.late).max()?
    }

    /// As reports name it.
    pub fn shown(&self) -> &Path {
        &self.item.shown
    }

    /// Where its main file lies, unless that is a symlink which must not be followed.
    pub fn path(&self) -> Option<&Path> {
        (self.main.kind != Kind::Link).then_some(&self.main.real)
    }

    /// Puts the names that the user knows in the place of temporary ones.
    pub fn localise(&self, message: &str) -> String {
        self.files
            .iter()
            .chain([&self.item])
            .fold(message.into(), |text, file| file.localise(&text))
    }

    /// A single file, or a part of a Cargo package, stays where it is. Any other program is gathered
    /// in memory, less the problem's `secrets`.
    pub fn candidate(&self, secrets: &[PathBuf]) -> Result<Candidate> {
        if let Some(link) = self.files.iter().find(|file| file.kind == Kind::Link) {
            return Err(link.link_out());
        }
        if self.main.kind == Kind::Special {
            return Err("it is not a plain file").at_path("read", &self.main.shown);
        }
        let main = &self.main;
        let real = main.real.canonicalize().at_path("read", &main.shown)?;
        let is_secret = |file: &Item| {
            secrets.iter().any(|secret| !real.starts_with(secret) && lies_in(&file.real, secret))
        };
        if self.files.len() == 1 || Target::at(&main.real).is_some() {
            return Ok(Candidate::Path(main.real.clone()));
        }
        let files: Vec<_> =
            self.files.iter().filter(|file| file.kind == Kind::File && !is_secret(file)).collect();
        let holds_all = |folder: &&Path| files.iter().all(|file| file.path.starts_with(folder));
        let top = main.path.ancestors().skip(1).find(holds_all).unwrap_or(Path::new(""));
        let name = |file: &Item| PathBuf::from(file.path.strip_prefix(top).unwrap_or(&file.path));
        let mut sources = Sources::default();
        (sources.main, sources.origin) = (name(main), self.item.real.clone());
        files.iter().try_for_each(|file| sources.add_file(&file.real, name(file)))?;
        Ok(Candidate::Sources(sources))
    }

    /// The files that the build of its `candidate` gets, under the names that its author gave them.
    pub fn sources(&self, candidate: Candidate, secrets: &[PathBuf]) -> Result<Sources> {
        if let Candidate::Sources(sources) = candidate {
            return Ok(sources);
        }
        if let Some(target) = Target::at(&self.main.real) {
            return Ok(cargo::copy(&target, secrets, false).map_err(CopyError::into_error)?.0);
        }
        let mut sources = Sources::read(&self.main.real, Role::Candidate, secrets)?;
        sources.rename_main(self.main.name.as_str().into());
        Ok(sources)
    }
}
