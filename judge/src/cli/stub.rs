//! `judge stub`

use std::path::PathBuf;

use clap::Args;
use clap_complete::engine::{ArgValueCandidates, CompletionCandidate};
use serde_json::json;

use super::options::{FormatOption, SetOption, idle_judge};
use super::output;
use crate::input_spec::DIALECTS;
use crate::model::Result;
use crate::report::{Format, json};
use crate::workflows::stub::{choose_language, stub};

/// Print a starter program that reads a problem's input
#[derive(Args)]
#[command(after_help = "Example:\n  judge stub knight --lang python > knight.py")]
pub struct Arguments {
    /// A slug, a problem's folder or its file
    problem: PathBuf,
    #[arg(long, value_name = "L", add = language_ids(), help = format!("The language to write it in: {} [default: the first that the problem allows]", DIALECTS.map(|dialect| dialect.id).join(", ")))]
    lang: Option<String>,
    #[command(flatten)]
    set: SetOption,
    #[command(flatten)]
    output: FormatOption,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let judge = idle_judge()?;
        let languages = &judge.builder.languages;
        let asked = self.lang.as_deref().map(|name| languages.named(name)).transpose()?;
        let problem = self.set.catalog(&judge).named(&self.problem)?;
        let language = choose_language(&problem, asked, languages)?;
        let source = stub(&problem, language)?;
        let report = json!({ "problem": problem.slug, "language": language.id, "source": source });
        let is_json = self.output.format == Format::Json;
        output::print_data(&if is_json { json::render("stub", report)? } else { source })
    }
}

/// What a shell offers after `--lang`.
pub fn language_ids() -> ArgValueCandidates {
    ArgValueCandidates::new(|| DIALECTS.map(|dialect| CompletionCandidate::new(dialect.id)).into())
}
