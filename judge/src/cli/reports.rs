//! The flags that `grade` and `merge` share: which reports to write, and where.

use std::fs;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use strum::{VariantArray, VariantNames};

use super::output::{self, Exit};
use crate::disk::{identity, replace};
use crate::model::{AtPath, Error, GradeReport, Keep, Result, Roster, Shard};
use crate::report::gradebook::{self, Upload};
use crate::report::{Format, scores};
use crate::roster;
use crate::text::list_names;
use crate::workflows::feedback;

#[derive(Args)]
pub struct ReportOptions {
    #[arg(long = "format", value_name = "FORMAT[=FILE]", value_parser = destination, help = format_help())]
    formats: Vec<Destination>,
    /// Write one file for each author here, with nothing of the others or of hidden cases
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// The class list: a Canvas gradebook, a Moodle grading worksheet, or a table of ids or names
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The assignment of a Canvas roster that takes the total [default: one for each problem]
    #[arg(long, value_name = "TITLE", requires = "roster")]
    assignment: Option<String>,
    /// Let the gradebook lower a grade that the roster already holds
    #[arg(long, requires = "roster")]
    replace_grades: bool,
    /// Which of an author's several submissions for a problem counts [default: a person decides]
    #[arg(long, value_name = "WHICH", ignore_case = true)]
    pub keep: Option<Keep>,
    /// Show the names of validators, and the data of hidden cases that fail
    #[arg(long)]
    pub reveal: bool,
    /// Show the first failure of every submission in full
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Clone)]
struct Destination {
    format: Format,
    /// Standard output, if none.
    file: Option<PathBuf>,
}

impl ReportOptions {
    /// Finds what would keep a report from being written, before the work is done.
    /// `inputs` are the files that the command reads.
    pub fn prepare(&self, shard: Option<Shard>, inputs: &[PathBuf]) -> Result<Option<Roster>> {
        if shard.is_some() && (self.roster.is_some() || self.wants(Format::Gradebook)) {
            return Err(Error::new("a shard holds only a part of the class, so it takes no roster and gives no gradebook")
                .help("give --roster and --format gradebook to `judge merge`"));
        }
        if let Some(file) = &self.roster {
            self.protect(file, "the roster")?;
        }
        for file in inputs {
            self.protect(file, "its own input")?;
        }
        let roster = self.roster.as_deref().map(|file| self.read_roster(file)).transpose()?;
        self.check_places().map(|()| roster)
    }

    /// Refuses to write a report over `file`.
    fn protect(&self, file: &Path, role: &str) -> Result<()> {
        let mut written = self.formats.iter().filter_map(|it| identity(it.file.as_ref()?));
        if file.is_file() && written.any(|it| Some(it) == identity(file)) {
            let message = format!("a report would replace {role} {}", file.display());
            let help = "give the report another name, as in --format gradebook=upload.csv";
            return Err(Error::new(message).help(help));
        }
        Ok(())
    }

    fn read_roster(&self, file: &Path) -> Result<Roster> {
        let mut roster = roster::read(file)?;
        if let Some(title) = &self.assignment {
            roster::choose_assignment(&mut roster, title)?;
        }
        Ok(roster)
    }

    /// If it does not, what the summary would warn of has to go to standard error.
    fn prints_summary(&self) -> bool {
        self.formats.iter().all(|it| it.file.is_some() || it.format == Format::Human)
    }

    pub fn wants(&self, format: Format) -> bool {
        self.formats.iter().any(|it| it.format == format)
    }

    fn check_places(&self) -> Result<()> {
        for (index, Destination { file, .. }) in self.formats.iter().enumerate() {
            if self.formats[..index].iter().any(|earlier| place_of(&earlier.file) == place_of(file))
            {
                let place = file.as_deref().unwrap_or(Path::new("standard output")).display();
                return Err(Error::new(format!("two formats would both go to {place}"))
                    .help("give each a file of its own, as in --format html=report.html"));
            }
            match file {
                Some(file) if file.is_dir() => Err("it is a folder").at_path("write", file)?,
                Some(file) if file.exists() => check_writable(file)?,
                Some(file) => make_folder(&file.with_file_name(""))?,
                None => {}
            }
        }
        self.feedback.iter().try_for_each(|folder| make_folder(folder))
    }

    pub fn check_authors(&self, authors: usize) -> Result<()> {
        if authors > 1 && self.wants(Format::Gradescope) {
            let message = format!("a Gradescope file holds one author's results, not {authors}");
            return Err(Error::new(message).help("grade one author's folder; for a class, use csv"));
        }
        Ok(())
    }

    /// Writes all that can be written, even if something cannot.
    pub fn deliver(&self, mut report: GradeReport, roster: Option<Roster>) -> Result<Exit> {
        // Where the class was not found, nobody is absent, and nobody gets a 0.
        let is_empty = report.roster.submissions == 0;
        let roster = roster.filter(|_| !is_empty);
        report.keep = self.keep.or(report.keep);
        if let Some(roster) = &roster {
            roster::match_authors(roster, &mut report);
        }
        report.choose();
        let (report, roster) = (&report, roster.as_ref());
        let upload = (self.wants(Format::Gradebook) && !is_empty)
            .then(|| gradebook::upload(report, roster, self.replace_grades))
            .transpose();
        let made = upload.as_ref().ok().and_then(Option::as_ref);
        if !self.prints_summary() {
            output::note(&scores::render_warnings(report, made, output::screen()));
        }
        let mut destinations = self.formats.clone();
        if destinations.iter().all(|place| place.file.is_some()) {
            destinations.push(Destination { format: Format::Human, file: None });
        }
        if made.is_none() {
            destinations.retain(|place| place.format != Format::Gradebook);
        }
        let written = destinations.iter().map(|place| self.write(report, made, place));
        let feedback = self.feedback.iter().map(|folder| write_feedback(folder, report, roster));
        written.chain(feedback).fold(Ok(()), Result::and)?;
        upload?;
        if is_empty {
            return Err(Error::new("there is no submission to grade").help(
                "a class is DIR/<author>/<problem>.<ext>, a flat folder with --problem, \
                 or a zip from Moodle or Canvas",
            ));
        }
        Ok(report.verdict().into())
    }

    fn write(
        &self,
        report: &GradeReport,
        upload: Option<&Upload>,
        Destination { format, file }: &Destination,
    ) -> Result<()> {
        match file {
            Some(file) => replace(file, format.render(report, upload, self.verbose)?.as_bytes()),
            None if *format == Format::Human => {
                output::print(&scores::render(report, upload, output::screen(), self.verbose))
            }
            None => output::print_data(&format.render(report, upload, self.verbose)?),
        }
    }
}

impl ValueEnum for Keep {
    fn value_variants<'a>() -> &'a [Self] {
        Self::VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(<&str>::from(self)))
    }
}

fn write_feedback(folder: &Path, report: &GradeReport, roster: Option<&Roster>) -> Result<()> {
    let beside = feedback::write(folder, report, roster)?;
    if !beside.is_empty() {
        let (folder, names) = (folder.display(), list_names(beside));
        output::warn(&format!(
            "the files that you wrote or edited in {folder} are kept, and the new feedback is beside them: {names}"
        ));
    }
    Ok(())
}

/// The same for two spellings of one path, though the file may not exist yet.
fn place_of(file: &Option<PathBuf>) -> Option<PathBuf> {
    let file = file.as_ref()?;
    let in_folder = || Some(file.with_file_name(".").canonicalize().ok()?.join(file.file_name()?));
    in_folder().or(Some(file.clone()))
}

fn format_help() -> String {
    format!("One of {}; may be repeated, with files", Format::VARIANTS.join(", "))
}

fn destination(text: &str) -> Result<Destination, String> {
    let (name, file) = text.split_once('=').map_or((text, None), |it| (it.0, Some(it.1)));
    let format = name.parse().map_err(|_| {
        let names = list_names(Format::VARIANTS);
        format!("the formats are {names}; repeat --format for more than one")
    })?;
    // A shell leaves `~` alone after `=`.
    let in_home = |file: &str| Some(std::env::home_dir()?.join(file.strip_prefix("~/")?));
    match file {
        Some("") => Err("name a file after the `=`".into()),
        Some("-") | None => Ok(Destination { format, file: None }),
        Some(file) => Ok(Destination { format, file: in_home(file).or(Some(file.into())) }),
    }
}

fn make_folder(folder: &Path) -> Result<()> {
    let folder = if folder == Path::new("") { Path::new(".") } else { folder };
    fs::create_dir_all(folder).at_path("create", folder)?;
    check_writable(folder)
}

fn check_writable(path: &Path) -> Result<()> {
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK).at_path("write to", path)
}
