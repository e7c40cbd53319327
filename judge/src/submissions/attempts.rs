//! In which order an author handed in their programs for one problem.

use std::os::unix::fs::MetadataExt;

use super::found::FoundSubmission;
use crate::text::{file_stem, split_copy_number};

/// A zip keeps times to two seconds, and files that were copied together differ by less.
const LEAST_GAP: u64 = 2;
/// Tools write 1970, or 1980 in a zip, for a time that they do not know.
const EARLIEST: u64 = 11 * 365 * 24 * 60 * 60;

/// A number for each program that is greater for a later one, if that is known of them all.
type Clue = Option<Vec<u64>>;

/// The first clue that tells two attempts apart decides. Nothing is numbered unless one program is the last.
pub fn number(rivals: &mut [FoundSubmission]) {
    if let [only] = rivals {
        only.attempt = Some(1);
        return;
    }
    let clues = [by_site(rivals), by_copy_number(rivals), by_time(rivals)];
    let key = |index: usize| clues.iter().flatten().map(|clue| clue[index]).collect::<Vec<_>>();
    let mut keys: Vec<_> = (0..rivals.len()).map(key).collect();
    keys.sort();
    let has_last = matches!(&keys[..], [.., second, last] if second != last);
    keys.dedup();
    let has_whole = rivals.iter().any(|found| !found.is_makeshift);
    for (index, found) in rivals.iter_mut().enumerate() {
        found.duplicate = true;
        // A module that was handed in on its own is no attempt.
        found.is_outranked |= found.is_makeshift && has_whole;
        found.attempt =
            keys.binary_search(&key(index)).ok().filter(|_| has_last).map(|place| place + 1);
    }
}

fn by_site(rivals: &[FoundSubmission]) -> Clue {
    rivals.iter().map(|found| found.files.iter().map(|file| file.sent.order).max()?).collect()
}

/// Only copies of one name can be compared.
fn by_copy_number(rivals: &[FoundSubmission]) -> Clue {
    let split = |found: &FoundSubmission| {
        let stems: Vec<_> = found.shown().ancestors().map(file_stem).collect();
        let (plain, numbers): (Vec<_>, Vec<_>) =
            stems.iter().map(|stem| split_copy_number(stem)).unzip();
        (plain.join("/"), numbers.iter().sum::<u64>())
    };
    let (names, numbers): (Vec<_>, _) = rivals.iter().map(split).unzip();
    names.iter().all(|name| *name == names[0]).then_some(numbers)
}

fn by_time(rivals: &[FoundSubmission]) -> Clue {
    // A zip's times are in a zone that it does not name.
    let is_zipped =
        |found: &FoundSubmission| found.files.iter().any(|file| file.real != file.shown);
    if rivals.iter().any(|found| is_zipped(found) != is_zipped(&rivals[0])) {
        return None;
    }
    let newest = |found: &FoundSubmission| {
        let files = found.files.iter().flat_map(|file| file.real.metadata());
        files.flat_map(|file| u64::try_from(file.mtime())).max().filter(|&time| time > EARLIEST)
    };
    let times: Vec<_> = rivals.iter().map(newest).collect::<Option<_>>()?;
    let mut sorted = times.clone();
    sorted.sort();
    let starts: Vec<_> =
        sorted.chunk_by(|a, b| b - a <= LEAST_GAP).map(|together| together[0]).collect();
    Some(times.iter().map(|time| starts.partition_point(|start| start <= time) as u64).collect())
}
