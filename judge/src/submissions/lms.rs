//! The names that Moodle and Canvas give to what they hand a teacher.

#[derive(Debug, PartialEq)]
pub struct Upload<'a> {
    pub author: &'a str,
    /// Tells two people of one name apart.
    pub id: &'a str,
    /// The file's own name; empty for Moodle's folders.
    pub file: &'a str,
}

/// `Ana Ruiz_1234_assignsubmission_file_knight.py`, or a folder named so up to `file`.
pub fn moodle(name: &str) -> Option<Upload<'_>> {
    let (person, rest) = name.split_once("_assignsubmission_")?;
    let (author, id) = person.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    Some(Upload { author, id, file: rest.split_once('_').map_or("", |(_plugin, file)| file) })
}

/// `ruizana_1234_56789_knight.py`, with `_LATE` after the name if it was.
pub fn canvas(name: &str) -> Option<Upload<'_>> {
    name.match_indices('_').find_map(|(at, _)| {
        let (id, rest) = name[at + 1..].split_once('_').filter(|(id, _)| is_number(id))?;
        let file = match rest.split_once('_') {
            Some((upload, file)) if is_number(upload) && !file.is_empty() => file,
            _ if ["text.html", "link.html"].contains(&rest) => rest,
            _ => return None,
        };
        let author = &name[..at];
        let on_time = ["_LATE", "_late"].iter().find_map(|mark| author.strip_suffix(mark));
        Some(Upload { author: on_time.unwrap_or(author), id, file })
    })
}

/// Without the `-1` that Canvas, or the ` (1)` that a browser, adds to a name that was used before.
pub fn without_copy_number(stem: &str) -> &str {
    let bracketed = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let cut = bracketed.or_else(|| stem.rsplit_once('-')).filter(|(_, number)| is_number(number));
    cut.map_or(stem, |(name, _)| name.trim_end())
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
