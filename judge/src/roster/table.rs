//! A table of text, however a spreadsheet saved it.

use std::path::{Path, PathBuf};

use csv::{ReaderBuilder, StringRecord};

use super::names::squeeze;
use crate::model::{AtPath, Error, MIB, Result};
use crate::text::{extension, is_among, plural, read_points, read_text};

const MOST_BYTES: u64 = 64 * MIB;
/// On a tie the last wins, so that a lone column of `Ruiz, Ana` is not split.
const SEPARATORS: [u8; 4] = *b",;|\t";
/// The titles are looked for in so many rows.
const TOP_ROWS: usize = 30;
const SUMS: [&str; 3] = ["total", "totals", "grandtotal"];
const MOST_CELLS: usize = 20_000_000;

pub struct Table {
    pub file: PathBuf,
    pub titles: Vec<String>,
    /// None is empty, and each is as long as `titles`.
    pub rows: Vec<Vec<String>>,
    /// The line on which each row starts.
    pub lines: Vec<u64>,
}

impl Table {
    /// The titles are the row near the top with the most cells that are `known`.
    pub fn read(file: &Path, known: fn(&str) -> bool) -> Result<Option<Self>> {
        // Blackboard calls its text files `.xls`.
        let text = read_text(file, MOST_BYTES).map_err(|error| {
            match file.is_file() && is_among("xlsx xls ods numbers", &extension(file)) {
                true => Error::new(format!("{} is a workbook, not a text file", file.display()))
                    .help("save it as CSV UTF-8"),
                false => error,
            }
        })?;
        let merit = |&separator: &u8| {
            let top = records(&text, separator).take(TOP_ROWS).flatten().enumerate();
            let count =
                |row: &StringRecord| row.iter().filter(|cell| known(&squeeze(cell))).count();
            let best = top.map(|(at, row)| (count(&row), std::cmp::Reverse(at))).max()?;
            (best.0 > 0).then_some((best, separator))
        };
        let Some(((_, above), separator)) =
            SEPARATORS.iter().filter_map(merit).max_by_key(|it| it.0)
        else {
            return Ok(None);
        };
        let mut table = Self { file: file.into(), titles: vec![], rows: vec![], lines: vec![] };
        let mut records = records(&text, separator).skip(above.0).peekable();
        let mut margin = 0;
        while let Some(record) = records.next() {
            let record = record.at_path("read", file)?;
            let start =
                |record: &StringRecord| record.position().map_or(0, |it| it.byte() as usize);
            let end = records.peek().and_then(|next| next.as_ref().ok()).map_or(text.len(), start);
            let source = text.get(start(&record)..end).unwrap_or_default();
            // A record's position is that of the empty lines before it.
            let skipped = source.bytes().take_while(|&byte| byte == b'\n').count() as u64;
            let line = record.position().map_or(0, |it| it.line()) + skipped;
            let spans_lines = record.iter().any(|cell| cell.contains('\n'));
            if spans_lines && source.matches('"').count() % 2 == 1 {
                let error = table.fault_at(line, "a quote is not closed");
                return Err(error.help("close or remove it"));
            }
            if table.titles.is_empty() {
                margin = record.iter().take_while(|cell| cell.trim().is_empty()).count();
                table.titles = filled(&record, margin).iter().map(|it| it.trim().into()).collect();
            } else {
                table.add(filled(&record, margin), line)?;
            }
        }
        Ok(Some(table))
    }

    fn add(&mut self, mut row: Vec<String>, line: u64) -> Result<()> {
        let width = self.titles.len();
        if row.len() > width {
            let message =
                format!("it has {}, but only {width} have a title", plural(row.len(), "cell"));
            let help = "give each column a title, and quote a cell that holds a comma";
            return Err(self.fault_at(line, &message).help(help));
        }
        if self.rows.len() * width > MOST_CELLS {
            return Err(self.fault_at(line, "the table is too large").help("remove some columns"));
        }
        // A rule, a row of sums and the titles again are for the eye.
        let first = row.iter().map(|cell| squeeze(cell)).find(|cell| !cell.is_empty());
        let is_titles = row.iter().map(|cell| cell.trim()).eq(&self.titles);
        if first.is_some_and(|it| !SUMS.contains(&it.as_str())) && !is_titles {
            row.resize(width, String::new());
            self.rows.push(row);
            self.lines.push(line);
        }
        Ok(())
    }

    /// The first column with this title, whatever its letter case, spaces and punctuation.
    pub fn column(&self, title: &str) -> Option<usize> {
        let title = squeeze(title);
        self.titles.iter().position(|it| squeeze(it) == title)
    }

    /// Gives these columns the very titles that a site looks for.
    pub fn respell(&mut self, titles: &[&str]) {
        for title in titles {
            if let Some(column) = self.column(title) {
                self.titles[column] = (*title).into();
            }
        }
    }

    pub fn cell(&self, row: usize, column: Option<usize>) -> &str {
        column.map_or("", |column| self.rows[row][column].trim())
    }

    /// A number of points above 0, with a decimal point or comma. Absent if it is empty or 0.
    pub fn points(&self, row: usize, column: usize) -> Result<Option<f64>> {
        let cell = self.cell(row, Some(column));
        match read_points(cell) {
            Some(points) => Ok(Some(points).filter(|&points| points > 0.0)),
            None => {
                let title = &self.titles[column];
                let message = format!("`{cell}` under `{title}` is not a plain number of points");
                Err(self.fault(row, &message).help("write it as 1000 or 12.5"))
            }
        }
    }

    pub fn fault(&self, row: usize, message: &str) -> Error {
        self.fault_at(self.lines[row], message)
    }

    fn fault_at(&self, line: u64, message: &str) -> Error {
        Error::new(format!("line {line} of {}: {message}", self.file.display()))
    }
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    reader.from_reader(text.as_bytes()).into_records()
}

/// The cells from `margin` to the last one that is not blank.
fn filled(record: &StringRecord, margin: usize) -> Vec<String> {
    let mut cells: Vec<String> = record.iter().skip(margin).map(Into::into).collect();
    cells.truncate(cells.iter().rposition(|it| !it.trim().is_empty()).map_or(0, |last| last + 1));
    cells
}
