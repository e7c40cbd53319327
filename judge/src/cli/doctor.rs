//! `judge doctor`

use clap::Args;

use super::options::{FormatOption, JudgeOptions};
use super::progress;
use crate::model::Result;
use crate::report::terminal::render_health;
use crate::workflows::doctor::health;

/// Show which languages work here, and what the sandbox enforces
#[derive(Args)]
#[command(after_help = "Example:\n  judge doctor")]
pub struct Arguments {
    #[command(flatten)]
    judge: JudgeOptions,
    #[command(flatten)]
    output: FormatOption,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        progress::say("trying each language");
        let health = health(&self.judge.judge()?)?;
        self.output.print("doctor", &health, |screen| render_health(&health, screen))
    }
}
