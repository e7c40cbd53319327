//! The names that Moodle, Canvas, Brightspace and Blackboard give to what they hand a teacher.

use crate::text::is_number;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// Blackboard's time, with a `0` for any digit.
const STAMP: &str = "0000-00-00-00-00-00";

/// What the name of a downloaded file or folder says.
#[derive(Debug, Default)]
pub struct SiteName<'a> {
    pub site: Site,
    /// On Blackboard it starts with the assignment's title.
    pub author: &'a str,
    /// Tells two people of one name apart.
    pub id: &'a str,
    /// Tells one person's attempts apart, on a site that hands out several.
    pub attempt: &'a str,
    /// The file's own name; empty for a folder, and for Blackboard's receipt.
    pub file: &'a str,
    pub sent: Sent,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub enum Site {
    #[default]
    Moodle,
    Canvas,
    Brightspace,
    Blackboard,
}

/// What a course site tells of when a file was handed in.
#[derive(Debug, Default, Clone, Copy)]
pub struct Sent {
    /// Greater for a later one.
    pub order: Option<u64>,
    pub late: Option<bool>,
}

/// Canvas comes last, as its pattern fits some of the others' names too.
pub fn site_name(name: &str, is_folder: bool) -> Option<SiteName<'_>> {
    let of_file = || blackboard(name).or_else(|| canvas(name)).filter(|_| !is_folder);
    let found = moodle(name).or_else(|| brightspace(name)).or_else(of_file);
    found.filter(|found| !found.author.is_empty())
}

/// `Ana Ruiz_1234_assignsubmission_file_knight.py`, or a folder named so up to `file`.
/// A team has its own name and number there. The team of those who have none has no number.
pub fn moodle(name: &str) -> Option<SiteName<'_>> {
    let (person, rest) = name.split_once("_assignsubmission_")?;
    let (author, id) =
        person.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((person, ""));
    let file = rest.split_once('_').map_or("", |(_plugin, file)| file);
    Some(SiteName { site: Site::Moodle, author, id, file, ..SiteName::default() })
}

/// `ruizana_LATE_1234_56789_knight.py`; or `LATE_anon_aB3dE_56789_knight.py` in anonymous grading.
fn canvas<'a>(name: &'a str) -> Option<SiteName<'a>> {
    let upload = |author, id, late, rest: &'a str| {
        let (order, file) = match rest.split_once('_') {
            Some((number, file)) if is_number(number) && !file.is_empty() => {
                (number.parse().ok(), file)
            }
            _ if ["text.html", "link.html"].contains(&rest) => (None, rest),
            _ => return None,
        };
        let sent = Sent { order, late: Some(late) };
        Some(SiteName { site: Site::Canvas, author, id, attempt: "", file, sent })
    };
    let anonymous = || {
        let unmarked = name.strip_prefix("LATE_").unwrap_or(name);
        let (code, rest) = unmarked.strip_prefix("anon_")?.split_once('_')?;
        let id = &unmarked[..unmarked.len() - rest.len() - 1];
        upload(id, id, unmarked != name, rest).filter(|_| code.len() == 5)
    };
    let named = |(at, _): (usize, _)| {
        let (id, rest) = name[at + 1..].split_once('_').filter(|(id, _)| is_number(id))?;
        let author = &name[..at];
        let unmarked = ["_LATE", "_late"].iter().find_map(|mark| author.strip_suffix(mark));
        upload(unmarked.unwrap_or(author), id, unmarked.is_some(), rest)
    };
    anonymous().or_else(|| name.match_indices('_').find_map(named))
}

/// `1234-567 - Ana Ruiz - Oct 5, 2025 926 PM - knight.py`, or a folder named so up to the time.
fn brightspace(name: &str) -> Option<SiteName<'_>> {
    let (numbers, rest) = name.split_once(" - ")?;
    let (id, _) = numbers.split_once('-').filter(|(id, task)| is_number(id) && is_number(task))?;
    rest.match_indices(" - ").find_map(|(at, gap)| {
        let (author, rest) = (&rest[..at], &rest[at + gap.len()..]);
        let (attempt, file) = rest.split_once(gap).unwrap_or((rest, ""));
        let is_time = numbers_in(attempt).count() > 2 && numbers_in(attempt).any(is_year);
        let sent = Sent { order: spelled_time(attempt), late: None };
        is_time.then_some(SiteName { site: Site::Brightspace, author, id, attempt, file, sent })
    })
}

/// `Oct 5, 2025 926 PM`, `5 October 2025 2126` or `2025-10-05 2126`, as the teacher's settings have it.
fn spelled_time(text: &str) -> Option<u64> {
    let text = text.to_lowercase().replace('.', "");
    let month = (1..).zip(MONTHS).find(|(_, name)| text.contains(name)).map(|it| it.0);
    let (year, month, day, clock) = match (month, &numbers_in(&text).collect::<Vec<_>>()[..]) {
        (Some(month), &[day, year, clock]) if is_year(year) => (year, month, day, clock),
        (None, &[year, month, day, clock]) if is_year(year) => (year, month, day, clock),
        _ => return None,
    };
    let clock = match clock {
        _ if text.ends_with("am") => clock % 1200,
        _ if text.ends_with("pm") => clock % 1200 + 1200,
        _ => clock,
    };
    Some(((year * 100 + month) * 100 + day) * 10_000 + clock)
}

/// `Week 1_aruiz_attempt_2025-10-05-21-26-00_knight.py`. The receipt has `.txt` after the time.
fn blackboard(name: &str) -> Option<SiteName<'_>> {
    name.match_indices('_').find_map(|(at, _)| {
        let (attempt, rest) = name[at + 1..].split_at_checked(STAMP.len())?;
        let shape = attempt.chars().map(|it| if it.is_ascii_digit() { '0' } else { it });
        // The word `attempt` is in the teacher's language.
        let (author, word) = name[..at].rsplit_once('_')?;
        let file = rest.strip_prefix('_').or(Some("").filter(|_| rest == ".txt"))?;
        let sent = Sent { order: stamped_time(attempt), late: None };
        (shape.eq(STAMP.chars()) && author.contains('_') && word.chars().all(char::is_alphabetic))
            .then_some(SiteName { site: Site::Blackboard, author, id: "", attempt, file, sent })
    })
}

/// A time that runs from the year to the second, whatever stands between its numbers.
pub fn stamped_time(text: &str) -> Option<u64> {
    text.chars().filter(char::is_ascii_digit).take(14).collect::<String>().parse().ok()
}

fn numbers_in(text: &str) -> impl Iterator<Item = u64> {
    text.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse::<u32>).map(u64::from)
}

fn is_year(number: u64) -> bool {
    (2000..2100).contains(&number)
}
