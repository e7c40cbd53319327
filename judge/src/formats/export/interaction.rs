//! The sample dialogues of an interactive problem.

use super::data::Entry;
use super::draft::{Draft, Version};
use crate::disk::copy_new;
use crate::model::{Result, Samples};

/// `entries` start with the tests of `samples`.
pub fn write(draft: &mut Draft, samples: &Samples, entries: &[Entry]) -> Result<()> {
    let mut note_lack = |why: &str, name: &str| {
        draft.notes.push(format!(
            "{why}; write data/sample/{name}.interaction, or solvers are shown the interactor's data"
        ));
    };
    if let Some(why) = samples.no_dialogue.as_ref().filter(|_| !samples.tests.is_empty()) {
        note_lack(&format!("there is no sample dialogue, as {why}"), "*");
        return Ok(());
    }
    let folder = draft.folder.join("data/sample");
    for (sample, entry) in samples.tests.iter().zip(entries) {
        if sample.is_transcript_cut {
            let why = format!("the dialogue of `{}` is too long to be recorded whole", sample.name);
            note_lack(&why, &entry.name);
            continue;
        }
        // A space after the mark would count as said.
        let lines = || sample.transcript.iter().filter_map(|line| line.split_once(' '));
        let write = |ending, text: String| copy_new(&entry.file(&folder, ending), text.as_bytes());
        write("interaction", lines().map(|(mark, said)| format!("{mark}{said}\n")).collect())?;
        // Without these, the download would be the interactor's data.
        if draft.version == Version::Current {
            for (ending, side) in [("in.download", "<"), ("ans.download", ">")] {
                let own = lines().filter(|(mark, _)| *mark == side);
                write(ending, own.map(|(_, said)| format!("{said}\n")).collect())?;
            }
        }
    }
    Ok(())
}
