//! `judge cache`

use clap::Args;
use serde_json::json;

use super::options::FormatOption;
use crate::cache::Cache;
use crate::model::{Error, Result, show_bytes};
use crate::text::printable;

/// Show where builds are cached and how much room they take, or clear them
#[derive(Args)]
#[command(
    after_help = "Examples:\n  judge cache\n  judge cache --clear\n\nJUDGE_CACHE_MIB sets the bound, and XDG_CACHE_HOME the place."
)]
pub struct Arguments {
    /// Remove all that no running judge is using
    #[arg(long)]
    clear: bool,
    #[command(flatten)]
    output: FormatOption,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let cache = Cache::open()?;
        if let Some(trouble) = cache.trouble() {
            return Err(Error::new(trouble).help("set XDG_CACHE_HOME to a writable folder"));
        }
        if self.clear {
            cache.trim_to(0);
        }
        let (path, bytes, limit) = (cache.root().to_string_lossy(), cache.size(), Cache::limit());
        let report = json!({ "path": path, "bytes": bytes, "limit_bytes": limit });
        let line =
            format!("{}: {} of {}\n", printable(&path), show_bytes(bytes), show_bytes(limit));
        self.output.print("cache", report, |_| line)
    }
}
