//! Times and sizes as people write them.

use std::time::Duration;

use super::fields::Field;
use crate::model::{Error, KIB, MAX_POINTS, MIB, Result};

pub const MAX_SECONDS: f64 = 3600.0;
const MAX_TIME_FACTOR: f64 = 100.0;
pub const MAX_BYTES: f64 = (1u64 << 40) as f64;

/// A process's peak starts from its parent's, so a smaller limit could not be measured.
pub const LEAST_MEMORY: u64 = 8 * MIB;

pub fn time(field: Field) -> Result<Duration> {
    parse_time(field.text()?)
        .map_err(|Error { message, help, .. }| field.error(message, help.unwrap_or_default()))
}

pub fn parse_time(text: &str) -> Result<Duration> {
    let no_time = || Error::new("this is not a time").help("write \"2s\", \"1.5s\" or \"500ms\"");
    let (amount, unit) = split(text).ok_or_else(no_time)?;
    let seconds = match unit.as_str() {
        "" | "s" | "sec" | "secs" | "second" | "seconds" => amount,
        "ms" | "msec" | "millisecond" | "milliseconds" => amount / 1e3,
        "min" | "minute" | "minutes" => amount * 60.0,
        _ => return Err(no_time()),
    };
    if !(0.001..=MAX_SECONDS).contains(&seconds) {
        let help = "a bare number is seconds; write \"500ms\" for milliseconds";
        return Err(Error::new("the time limit must lie between 1 ms and an hour").help(help));
    }
    Ok(Duration::from_secs_f64(seconds))
}

/// MB means MiB, as it does on judging sites.
pub fn size(field: Field) -> Result<u64> {
    let no_size =
        || field.error("this is not a size", "write \"256MiB\", \"512KiB\" or \"1.5GiB\"");
    let (amount, unit) = split(field.text()?).ok_or_else(no_size)?;
    let unit = match unit.as_str() {
        "b" | "byte" | "bytes" => 1,
        "k" | "kb" | "kib" | "kilobytes" => KIB,
        "" | "m" | "mb" | "mib" | "megabytes" => MIB,
        "g" | "gb" | "gib" | "gigabytes" => 1024 * MIB,
        _ => return Err(no_size()),
    };
    let bytes = amount * unit as f64;
    if !(1.0..=MAX_BYTES).contains(&bytes) {
        let help = "a bare number is MiB; write \"512KiB\" or \"1GiB\" for other units";
        return Err(field.error(format!("`{}` must lie between 1 byte and 1 TiB", field.key), help));
    }
    Ok(bytes as u64)
}

pub fn memory(field: Field) -> Result<u64> {
    let too_small =
        || field.error("the memory limit must be at least 8 MiB", "write \"8MiB\" or more");
    Some(size(field)?).filter(|&bytes| bytes >= LEAST_MEMORY).ok_or_else(too_small)
}

pub fn tolerance(field: Field) -> Result<f64> {
    let wrong = || field.error("a tolerance is a number, zero or more", "write 1e-6 or 0.001");
    bare_number(field.text()?, f64::MAX).ok_or_else(wrong)
}

pub fn points(field: Field) -> Result<f64> {
    let message = format!("points are a number from 0 to {MAX_POINTS}");
    bare_number(field.text()?, MAX_POINTS).ok_or_else(|| field.error(message, "write 30 or 12.5"))
}

pub fn time_factor(field: Field) -> Result<f64> {
    let factor = bare_number(field.text()?, MAX_TIME_FACTOR).filter(|&factor| factor >= 1.0);
    let message = format!("a time factor is a number from 1 to {MAX_TIME_FACTOR}");
    factor.ok_or_else(|| field.error(message, "write 3 or 1.5; `time` is the shortest limit"))
}

fn bare_number(text: &str, most: f64) -> Option<f64> {
    let (number, unit) = split(text)?;
    (unit.is_empty() && (0.0..=most).contains(&number)).then_some(number)
}

/// The number, and the unit in lower case.
fn split(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let number = text.trim_end_matches(char::is_alphabetic);
    Some((number.trim_end().replace('_', "").parse().ok()?, text[number.len()..].to_lowercase()))
}
