//! Keeps the cache within its size, by removing what was used longest ago.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, SystemTime};

use super::Cache;
use crate::disk::remove;
use crate::model::MIB;

const DEFAULT_LIMIT_MIB: u64 = 2048;
/// Measuring the cache takes a while, so small additions lead to it only this often.
const TRIM_INTERVAL: Duration = Duration::from_secs(600);
/// What a file takes on disk at least.
const BLOCK: u64 = 4096;

struct Stored {
    path: PathBuf,
    used: SystemTime,
    bytes: u64,
}

impl Cache {
    pub fn limit() -> u64 {
        let chosen =
            std::env::var("JUDGE_CACHE_MIB").ok().and_then(|mib| mib.trim().parse::<u64>().ok());
        chosen.unwrap_or(DEFAULT_LIMIT_MIB).saturating_mul(MIB)
    }

    pub fn size(&self) -> u64 {
        self.stored().iter().map(|stored| stored.bytes).sum()
    }

    /// Removes the oldest things until at most `bytes` are left, sparing those in use.
    pub fn trim_to(&self, bytes: u64) {
        let mut stored = self.stored();
        let mut total: u64 = stored.iter().map(|stored| stored.bytes).sum();
        stored.sort_by_key(|stored| stored.used);
        for stored in stored {
            if total > bytes
                && let Ok(held) = File::open(&stored.path)
                && (stored.path.is_file() || held.try_lock().is_ok())
                && remove(&stored.path).is_ok()
            {
                total -= stored.bytes;
            }
        }
    }

    /// Trims to the limit, if enough may have been added since the last time.
    pub fn tidy(&self) {
        let (added, stamp) =
            (self.added_bytes.swap(0, Ordering::Relaxed), self.root.join("trimmed"));
        let age = || stamp.metadata().ok()?.modified().ok()?.elapsed().ok();
        if added > Self::limit() / 100 || added > 0 && age().is_none_or(|age| age > TRIM_INTERVAL) {
            let _ = File::create(&stamp);
            self.trim_to(Self::limit());
        }
    }

    pub(super) fn count_added(&self, bytes: u64) {
        self.added_bytes.fetch_add(bytes.max(BLOCK), Ordering::Relaxed);
    }

    fn stored(&self) -> Vec<Stored> {
        let shelves = ["folders", "notes"].map(|shelf| self.root.join(shelf).read_dir());
        let measure = |entry: fs::DirEntry| {
            let (path, metadata) = (entry.path(), entry.metadata().ok()?);
            let inside = files_under(&path).unwrap_or_default();
            let own = if metadata.is_dir() { metadata.len().max(BLOCK) } else { 0 };
            let bytes = own + inside.iter().map(|(_, file)| file.len().max(BLOCK)).sum::<u64>();
            Some(Stored { path, used: metadata.modified().ok()?, bytes })
        };
        shelves.into_iter().flatten().flatten().flatten().filter_map(measure).collect()
    }
}

/// The plain files, sorted. Links are not followed.
pub(super) fn files_under(folder: &Path) -> io::Result<Vec<(PathBuf, Metadata)>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push((entry.path().to_path_buf(), entry.path().symlink_metadata()?));
        }
    }
    Ok(files)
}
