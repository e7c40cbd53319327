//! Where the cache lies, and its keys.

use std::collections::HashMap;
use std::fs::{DirBuilder, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;

use parking_lot::Mutex;
use tempfile::TempDir;

use crate::disk::{stamp, user_folder};
use crate::model::{AtPath, Result};

pub struct Cache {
    /// With symlinks resolved.
    pub(super) root: PathBuf,
    /// What this process has put in.
    pub(super) added_bytes: AtomicU64,
    /// The locks of the folders that stay in place until the judge ends.
    pub(super) kept: Mutex<HashMap<PathBuf, File>>,
    /// Stands in for a cache folder that cannot be written, and why it cannot.
    stand_in: Option<(TempDir, String)>,
}

/// A hash of everything that a stored thing depends on.
#[derive(Clone)]
pub struct Key(blake3::Hasher);

impl Key {
    /// `kind` keeps different things apart. Another version of the judge shares nothing.
    pub fn new(kind: &str) -> Self {
        Self(blake3::Hasher::new()).with(kind).with(env!("CARGO_PKG_VERSION"))
    }

    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update(&(part.as_ref().len() as u64).to_le_bytes()).update(part.as_ref());
        self
    }

    pub fn with_path(self, path: &Path) -> Self {
        self.with(path.as_os_str().as_encoded_bytes())
    }

    /// Changes whenever the file is edited or replaced.
    pub fn with_stamp(self, file: &Path) -> Self {
        self.with_path(file).with(format!("{:?}", stamp(file)))
    }

    pub fn with_stamps(self, files: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        files.into_iter().fold(self, |key, file| key.with_stamp(file.as_ref()))
    }

    pub fn name(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}

impl Cache {
    /// The user's cache; or, if that cannot be written, one that lasts as long as this value.
    pub fn open() -> Result<Self> {
        let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
        let location = user_folder("XDG_CACHE_HOME", usual).unwrap_or_default();
        let prepare = || {
            DirBuilder::new().recursive(true).mode(0o700).create(&location)?;
            rustix::fs::access(&location, rustix::fs::Access::WRITE_OK)?;
            location.canonicalize()
        };
        let (root, stand_in) = match prepare().at_path("write to the cache", &location) {
            Ok(root) => (root, None),
            Err(why) => {
                let refusal = |_| why.clone().help("set XDG_CACHE_HOME to a writable folder");
                let temporary = TempDir::with_prefix("judge-cache-").map_err(refusal)?;
                (temporary.path().canonicalize()?, Some((temporary, why.message)))
            }
        };
        Ok(Self { root, kept: Mutex::default(), added_bytes: AtomicU64::new(0), stand_in })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Why nothing will be kept, if that is so.
    pub fn trouble(&self) -> Option<&str> {
        self.stand_in.as_ref().map(|(_, why)| why.as_str())
    }
}
