//! Who handed in a file on Blackboard. Its name starts with a title and a login, and both may hold `_`.

use std::fs::File;

use super::item::Item;
use super::lms::{Site, SiteName};
use super::upload::Owner;
use crate::text::{decode, file_name, first_line, lossy, read_at_most};

const RECEIPT_BYTES: u64 = 4096;

/// The assignment's title, with the `_` after it: what all the names start with.
pub fn shared_title(items: &[Item]) -> &str {
    let uploads = items.iter().filter_map(Item::site_name).filter(|it| it.site == Site::Blackboard);
    let heads: Vec<_> = uploads.map(|it| it.author).collect();
    let Some(first) = heads.first() else { return "" };
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    titles.find(|title| heads.iter().all(|it| it.starts_with(title))).unwrap_or_default()
}

/// The login is the id. Without the attempt's receipt, it is the name too.
pub fn student(item: &Item, upload: &SiteName, title: &str) -> Owner {
    let login = upload.author.strip_prefix(title).unwrap_or(upload.author);
    let (name, id) = from_receipt(item, upload).unwrap_or_else(|| (login.into(), login.into()));
    Owner { name, id: Some(id) }
}

/// Its first line is `Name: Ana Ruiz (aruiz)`.
fn from_receipt(item: &Item, upload: &SiteName) -> Option<(String, String)> {
    let own = file_name(&item.real);
    let (start, _) = own.split_once(upload.attempt)?;
    let path = item.real.with_file_name(format!("{start}{}.txt", upload.attempt));
    path.symlink_metadata().ok().filter(|it| it.is_file())?;
    let text = lossy(&decode(&read_at_most(File::open(path).ok()?, RECEIPT_BYTES).ok()?));
    let (_, who) = first_line(&text)?.split_once(':')?;
    let (name, login) = who.trim().strip_suffix(')')?.rsplit_once(" (")?;
    upload.author.ends_with(&format!("_{login}")).then(|| (name.into(), login.into()))
}
