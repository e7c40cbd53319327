//! The sample dialogues of an interactive problem.

use std::path::Path;

use super::data::Entry;
use super::version::Version;
use crate::disk::copy_new;
use crate::model::{Result, Samples};

/// `entries` start with the tests of `samples`. Gives notes on what is missing.
pub fn write(
    samples: &Samples,
    entries: &[Entry],
    version: Version,
    folder: &Path,
) -> Result<Vec<String>> {
    let lack = |why: &str, name: &str| {
        format!(
            "{why}; write data/sample/{name}.interaction, or solvers are shown the interactor's data"
        )
    };
    if let Some(why) = samples.no_dialogue.as_ref().filter(|_| !samples.tests.is_empty()) {
        return Ok(vec![lack(&format!("there is no sample dialogue, as {why}"), "*")]);
    }
    let mut notes = Vec::new();
    for (sample, entry) in samples.tests.iter().zip(entries) {
        if sample.is_transcript_cut {
            let why = format!("the dialogue of `{}` is too long to be recorded whole", sample.name);
            notes.push(lack(&why, &entry.name));
            continue;
        }
        // A space after the mark would count as said.
        let lines = || sample.transcript.iter().filter_map(|line| line.split_once(' '));
        let write = |ending, text: String| copy_new(&entry.file(folder, ending), text.as_bytes());
        write("interaction", lines().map(|(mark, said)| format!("{mark}{said}\n")).collect())?;
        // Without these, the download would be the interactor's data.
        if version == Version::Current {
            for (ending, side) in [("in.download", "<"), ("ans.download", ">")] {
                let own = lines().filter(|(mark, _)| *mark == side);
                write(ending, own.map(|(_, said)| format!("{said}\n")).collect())?;
            }
        }
    }
    Ok(notes)
}
