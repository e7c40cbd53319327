//! The table of time and memory by size, and the growth that fits it.

use super::style::{BOLD, DIM, badge, headed, kibibytes, milliseconds, pad, paint, widest};
use crate::model::{FullSize, Growth, Measurement, show_bytes};
use crate::text::printable;

/// Where there is only one size, or no input is longer than `SHORT_BYTES`, so quick a time is no news.
const QUICK_MS: f64 = 100.0;
const SHORT_BYTES: usize = 64;

/// Empty if there is nothing to tell.
pub fn sizes(report: &FullSize) -> Vec<String> {
    let Some(largest) = report.sizes.last() else { return Vec::new() };
    let is_quick = |row: &Measurement| row.time_ms < QUICK_MS && !row.verdict.is_failure();
    let has_one_size = report.sizes.len() == 1 || largest.input_bytes <= SHORT_BYTES;
    if has_one_size && report.growth.is_none() && report.sizes.iter().all(is_quick) {
        return Vec::new();
    }
    let names = largest.counts.iter().map(|count| printable(&count.name));
    let heading = Vec::from_iter(names.chain(["input", "time", "memory"].map(String::from)));
    let cells = |row: &Measurement| {
        let counts = (0..largest.counts.len())
            .map(|place| row.counts.get(place).map_or(String::new(), |count| number(count.value)));
        let bytes = show_bytes(row.input_bytes as u64);
        Vec::from_iter(counts.chain([bytes, milliseconds(row.time_ms), kibibytes(row.memory_kib)]))
    };
    let table = headed_rows(heading, report.sizes.iter().map(cells).collect());
    let marked = table[1..].iter().zip(&report.sizes).map(|(line, row)| {
        if row.verdict.is_failure() {
            format!("{line}  {}", badge(row.verdict))
        } else {
            line.clone()
        }
    });
    let growth = report.growth.iter().map(|growth| format!("  {}", paint(BOLD, sentence(growth))));
    headed(paint(DIM, &table[0]), marked.chain(growth))
}

/// Each column is set to the right.
fn headed_rows(heading: Vec<String>, rows: Vec<Vec<String>>) -> Vec<String> {
    let all = [vec![heading], rows].concat();
    let line = |row: &Vec<String>| {
        let cell = |(column, text): (usize, &String)| {
            let spare = widest(all.iter().map(|row| &row[column])) - widest([text]);
            pad("", spare + 2) + text
        };
        row.iter().enumerate().map(cell).collect()
    };
    all.iter().map(line).collect()
}

/// `about n², so 40 s at n = 200,000`
fn sentence(growth: &Growth) -> String {
    let name = printable(growth.of.first().map_or("n", String::as_str));
    let mut text = match (growth.power * 2.0) as u32 {
        1 => format!("about √{name}"),
        2 => format!("about {name}, or {name} log {name}"),
        3 => format!("about {name}√{name}"),
        4 => format!("about {name}²"),
        _ => format!("about {name}³"),
    };
    let full_size = match &growth.of[..] {
        [] => {
            text += " in the input's length";
            show_bytes(growth.full_size as u64)
        }
        [_, others @ ..] => {
            if !others.is_empty() {
                text += &format!(" as it grows with {}", printable(&others.join(" and ")));
            }
            format!("{name} = {}", number(growth.full_size))
        }
    };
    let estimate = growth.estimated_ms.map(|ms| format!(", so {} at {full_size}", roughly(ms)));
    text + &estimate.unwrap_or_default()
}

/// To two digits, in the largest unit of which it has at least two.
fn roughly(ms: f64) -> String {
    let units = [("years", 31_557_600e3), ("days", 86_400e3), ("hours", 3_600e3), ("min", 60e3)];
    let (unit, size) = units.into_iter().find(|(_, size)| ms >= 2.0 * size).unwrap_or(("s", 1e3));
    match ms / size {
        amount if amount < 9.95 => format!("{amount:.1} {unit}"),
        amount if amount < 1e3 => format!("{amount:.0} {unit}"),
        _ => "more than 1,000 years".into(),
    }
}

/// `200,000`
fn number(value: i128) -> String {
    let digits = value.unsigned_abs().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    format!("{}{}", if value < 0 { "-" } else { "" }, Vec::from_iter(groups).join(","))
}
