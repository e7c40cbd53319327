//! The files that an edit makes before the problem's file names them.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::write::file_stem;
use crate::disk::{Lock, OwnedFolder};
use crate::model::{AtPath, Data, Error, Problem, Result};
use crate::text::{file_name, folder_of, read_all};

/// Lists the new files while an edit lasts, so that the next edit can undo one that was killed. The
/// name of the problem's file follows, as several can share a folder.
const RECORD: &str = ".judge-adding-";

/// Dropping it removes the files, unless they are kept.
pub(super) struct DataFiles {
    folder: PathBuf,
    record: String,
    created: Vec<TempPath>,
    owned: OwnedFolder,
    pub lock: Lock,
}

impl DataFiles {
    /// `problem` must have been loaded from `file` under the `lock`.
    pub fn new(problem: &Problem, file: &Path, lock: Lock) -> Result<Self> {
        let (folder, record) = (problem.folder.clone(), format!("{RECORD}{}", file_name(file)));
        let mut owned = OwnedFolder::open_locked(&folder, &record)?;
        let used: HashSet<_> = problem.data_files().collect();
        for name in owned.names_in(Path::new("")) {
            if !used.contains(&folder.join(&name)) {
                owned.remove(&name)?;
            }
        }
        Ok(Self { folder, record, created: Vec::new(), owned, lock })
    }

    /// Saves one side of the case `name` in a new file, and gives its path from the problem's folder.
    pub fn store(&mut self, name: &str, extension: &str, data: &Data) -> Result<String> {
        let folder = self.folder.join("data");
        fs::create_dir_all(&folder).at_path("create", &folder)?;
        let real = folder.canonicalize().at_path("read", &folder)?;
        let Ok(inside) = real.strip_prefix(&self.folder) else {
            let message = format!("{} links out of the problem's folder", folder.display());
            return Err(Error::new(message).help("make it a plain folder"));
        };
        let stem = file_stem(name);
        let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
        let mut files = [format!("{stem}.{extension}")].into_iter().chain(numbered);
        let file =
            files.find(|file| folder.join(file).symlink_metadata().is_err()).unwrap_or_default();
        let content = read_all(data)?;
        self.owned.claim(&inside.join(&file), &content)?;
        self.lock.write(&folder.join(&file), &content)?;
        self.created.push(TempPath::try_from_path(folder.join(&file))?);
        Ok(format!("data/{file}"))
    }

    /// Makes a file of a program. No record lists it, as no case will name it.
    pub fn store_program(&mut self, file: &Path, content: &[u8]) -> Result<()> {
        fs::create_dir_all(folder_of(file)).at_path("create", folder_of(file))?;
        self.lock.write(file, content)?;
        self.created.push(TempPath::try_from_path(file)?);
        Ok(())
    }

    /// Gives their paths.
    pub fn keep(&mut self) -> Vec<PathBuf> {
        self.created.iter_mut().for_each(|file| file.disable_cleanup(true));
        self.created.iter().map(|file| file.to_path_buf()).collect()
    }
}

impl Drop for DataFiles {
    fn drop(&mut self) {
        // The record must outlast the files.
        self.created.clear();
        let _ = fs::remove_file(self.folder.join(&self.record));
    }
}
