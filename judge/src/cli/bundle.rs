//! `judge bundle`

use std::io::{IsTerminal, stdout};
use std::path::PathBuf;

use clap::Args;

use super::candidate::IncludeOption;
use super::options::idle_judge;
use super::output;
use crate::build::Includes;
use crate::model::Result;
use crate::text::{lossy, printable_lines};
use crate::workflows::bundle::bundle;

/// Print a C or C++ program as one file to submit, with its headers in place
#[derive(Args)]
#[command(after_help = "Example:\n  judge bundle a.cpp -I ~/ac-library > submit.cpp")]
pub struct Arguments {
    /// The program's source file
    file: PathBuf,
    #[command(flatten)]
    include: IncludeOption,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut judge = idle_judge()?;
        judge.builder.includes = Includes { near_source: true, ..self.include.includes()? };
        let bundle = bundle(&judge.builder, &self.file)?;
        if stdout().is_terminal() {
            let lines =
                printable_lines(&lossy(&bundle.code)).map(|line| line + "\n").collect::<String>();
            output::print_data(&lines)?;
        } else {
            output::print_bytes(&bundle.code)?;
        }
        bundle.warnings.iter().for_each(|warning| output::warn(warning));
        Ok(())
    }
}
