//! The table of output formats.

use super::gradebook::Upload;
use super::terminal::style::Screen;
use super::{csv, github, gradescope, html, json, junit, markdown, plain, scores};
use crate::model::{GradeReport, Result};

#[derive(Debug, Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    Human,
    Json,
    Csv,
    Gradebook,
    Junit,
    Markdown,
    Html,
    Gradescope,
    Github,
}

impl Format {
    /// A grading as the text of a file.
    /// `upload` is the gradebook, if one is written.
    pub fn render(
        self,
        report: &GradeReport,
        upload: Option<&Upload>,
        verbose: bool,
    ) -> Result<String> {
        Ok(match self {
            Self::Human => {
                plain::strip(&scores::render(report, upload, Screen::default(), verbose))
            }
            Self::Json => json::render_grade(report)?,
            Self::Csv => csv::render(report)?,
            Self::Gradebook => upload.map(|upload| upload.text.clone()).unwrap_or_default(),
            Self::Junit => junit::render_grade(report)?,
            Self::Markdown => markdown::render(report),
            Self::Html => html::render(report),
            Self::Gradescope => gradescope::render(report),
            Self::Github => github::render(report),
        })
    }
}
