//! Sorts the files that a course site has named by their authors and attempts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use memchr::memmem;

use super::item::{Item, Kind, read_sources};
use super::lms::{Sent, Site};
use super::people::Context;
use super::upload::{Left, Owner};
use super::{blackboard, gradescope};
use crate::model::{Error, Reason, Result};
use crate::text::split_copy_number;

#[derive(Default)]
pub struct Download {
    /// Each attempt's files and folders, under the names that their author gave them.
    pub attempts: Vec<(Owner, Vec<Item>)>,
    pub left: Vec<Left>,
    /// What no site has named.
    pub others: Vec<Item>,
}

/// The ids that go with each name.
#[derive(Default)]
pub struct Namesakes(BTreeMap<String, BTreeSet<String>>);

pub fn is_download(items: &[Item]) -> bool {
    let authors: BTreeSet<_> =
        items.iter().filter_map(|item| Some(item.site_name()?.author)).collect();
    authors.len() > 1 || gradescope::metadata(items).is_some()
}

impl Download {
    pub fn read(mut items: Vec<Item>, context: Context, namesakes: &mut Namesakes) -> Result<Self> {
        let metadata = gradescope::metadata(&items).map(|place| items.remove(place));
        let listed = metadata.as_ref().map(gradescope::read).transpose()?.unwrap_or_default();
        let title = blackboard::shared_title(&items);
        let mut attempts: BTreeMap<(Owner, &str), Vec<Item>> = BTreeMap::new();
        let (mut download, mut in_moodle) = (Self::default(), Namesakes::default());
        for item in &items {
            let renamed = |name: &str, sent| Item {
                name: name.into(),
                path: name.into(),
                sent,
                ..item.clone()
            };
            if let Some(name) = item.site_name() {
                let owner = match name.site {
                    Site::Blackboard => blackboard::student(item, &name, title),
                    _ => Owner {
                        name: name.author.into(),
                        id: (!name.id.is_empty()).then(|| name.id.into()),
                    },
                };
                if name.site == Site::Moodle {
                    in_moodle.add(&owner)
                } else {
                    namesakes.add(&owner)
                }
                attempts
                    .entry((owner, name.attempt))
                    .or_default()
                    .push(renamed(name.file, name.sent));
            } else if let Some(entry) =
                listed.get(&item.name).filter(|entry| !entry.owners.is_empty())
            {
                for owner in &entry.owners {
                    namesakes.add(owner);
                    let folder = renamed("", Sent { order: entry.order, late: None });
                    attempts.insert((owner.clone(), &item.name), vec![folder]);
                }
            } else {
                download.others.push(item.clone());
            }
        }
        // Moodle numbers its people anew for each assignment, so only one download can show namesakes.
        for (name, ids) in in_moodle.0.into_iter().filter(|(_, ids)| ids.len() > 1) {
            namesakes.0.entry(name).or_default().extend(ids);
        }
        for ((owner, _), mut items) in attempts {
            // Blackboard's receipt is listed only if it is all that there is.
            let is_receipt = |item: &Item| item.kind == Kind::File && item.name.is_empty();
            if !items.iter().all(is_receipt) {
                items.retain(|item| !is_receipt(item));
            }
            download.add_attempt(owner, items, context);
        }
        Ok(download)
    }

    /// Canvas calls `util.py` `util-1.py` when it is handed in again, and the program does not know.
    fn add_attempt(&mut self, owner: Owner, items: Vec<Item>, context: Context) {
        let slug_of = |name: &str| context.named(name).map(|named| named.slug);
        let is_wanted = |slug: &str| context.matcher.is_wanted(slug);
        let has_copies = items.iter().any(|item| split_copy_number(item.stem()).1 > 0);
        let sources = read_sources(items.iter().filter(|_| has_copies), context.languages);
        let mut taken: BTreeSet<_> = items.iter().map(|item| item.path.clone()).collect();
        let mut renamed = Vec::new();
        for mut item in items {
            let (stem, plain) = (item.stem(), split_copy_number(item.stem()).0);
            let is_copy = match (slug_of(stem), slug_of(plain)) {
                (Some(whole), Some(first)) if whole == first => true,
                (Some(whole), Some(first)) if is_wanted(whole) && is_wanted(first) => {
                    let error = Error::new(format!(
                        "it may be for {whole}, or a second upload for {first}"
                    ));
                    let reason = Reason::Trouble(error.help("choose one with --problem"));
                    self.left.push(Left { item, owner: Some(owner.clone()), reason });
                    continue;
                }
                (whole, first) => whole.is_none() || first.is_some_and(is_wanted),
            };
            let is_in_use =
                sources.values().any(|text| memmem::find(text, stem.as_bytes()).is_some());
            let path = PathBuf::from(item.name.replacen(stem, plain, 1));
            if is_copy && !is_in_use && taken.insert(path.clone()) {
                item.path = path;
            }
            renamed.push(item);
        }
        self.attempts.push((owner, renamed));
    }
}

impl Namesakes {
    fn add(&mut self, owner: &Owner) {
        self.0.entry(owner.name.clone()).or_default().extend(owner.id.clone());
    }

    /// Two people who share a name become `Ana (17)` and `Ana (23)`.
    pub fn tell_apart(&self, Owner { name, id }: &mut Owner) {
        if let (Some(id), Some(ids)) = (id, self.0.get(name))
            && ids.len() > 1
            && ids.contains(id)
        {
            *name = format!("{name} ({id})");
        }
    }
}
