//! The table of output formats.

use super::terminal::style::Screen;
use super::{csv, github, gradebook, gradescope, html, json, junit, markdown, plain, scores};
use crate::model::{GradeReport, Result, Roster};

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
    pub fn render(
        self,
        report: &GradeReport,
        roster: Option<&Roster>,
        verbose: bool,
    ) -> Result<String> {
        Ok(match self {
            Self::Human => plain::strip(&scores::render(report, Screen::default(), verbose)),
            Self::Json => json::render_grade(report)?,
            Self::Csv => csv::render(report)?,
            Self::Gradebook => gradebook::render(report, roster)?,
            Self::Junit => junit::render_grade(report)?,
            Self::Markdown => markdown::render(report),
            Self::Html => html::render(report),
            Self::Gradescope => gradescope::render(report),
            Self::Github => github::render(report),
        })
    }
}
