//! `judge man`

use std::path::PathBuf;

use clap::{Args, CommandFactory};

use super::app::App;
use crate::model::{AtPath, Result};

/// Write a manual page for each command
#[derive(Args)]
#[command(after_help = "Example:\n  judge man ~/.local/share/man/man1 && man judge-run")]
pub struct Arguments {
    /// Where the pages go; it is created if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let written = std::fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(App::command(), &self.folder));
        written.at_path("write manual pages to", &self.folder)
    }
}
