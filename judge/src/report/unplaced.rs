//! Says why a file is not graded, and what would settle it.

use std::borrow::Borrow;
use std::path::Path;

use crate::model::{Reason, show_bytes};
use crate::text::{extension, file_name, file_stem, list_names, nearest, shell_quote};

/// `slugs` are those of the problems that are graded.
pub fn for_teacher(reason: &Reason, file: &Path, slugs: &[String]) -> String {
    match reason {
        Reason::NoProgram => "it is not a program in a known language".into(),
        Reason::Empty => "it is empty, or holds only litter".into(),
        Reason::Unused => "no program that is graded uses it".into(),
        Reason::TooLarge(limit) => {
            format!("a program names it, but gets no file of more than {}", show_bytes(*limit))
        }
        Reason::UnitTest => "it is named as a unit test is; rename it if it is an answer".into(),
        Reason::OtherProblem { named, .. } => other_problem(named, slugs),
        Reason::PassedOver { winner, problem, rule, .. } => {
            format!("`{}` is graded for {problem}, by the rule `{rule}`", winner.display())
        }
        Reason::Trouble(error) => error.to_string(),
        Reason::NoProblem => {
            let slug = nearest_slug(file, slugs).unwrap_or("SLUG");
            format!(
                "its name matches no problem; rename it, or use --problem {slug} if there is no other"
            )
        }
        Reason::NoAuthor => "its name does not say whose it is; name it after its author".into(),
        Reason::FlatFolder => {
            "it lies in no author's folder; a flat folder needs --problem with one problem, or an \
             author and a problem in each name"
                .into()
        }
        Reason::SeveralPrograms(mains) => {
            let names = list_names(mains.iter().map(|main| main.to_string_lossy()));
            format!(
                "any of {names} could be the answer; if they are several people's, give their folder \
                 as a path, or else name one of them after the problem"
            )
        }
        Reason::AuthorOrClass(member) => format!(
            "it may be a class with only `{member}` in it, or one author's folder; give --roster, \
             grade it alone as a class, or grade the folder above it"
        ),
        Reason::Namesakes(name) => format!(
            "two of the paths have work under the name `{name}`; give --roster, grade them apart, or \
             grade the folder above them"
        ),
        Reason::SeveralPeople { names, place, is_zipped } => {
            let (unpack, path) = match is_zipped {
                true => ("unpack the zip and ", file_name(place)),
                false => ("", place.display().to_string()),
            };
            let (names, path) = (list_names(names.iter().take(3)), shell_quote(&path));
            format!(
                "it may hold the work of several people: {names}. If so, give --roster; or {unpack}run \
                 `judge grade {path}`, with an author in the name of every program. If not, put the \
                 versions in folders `v1` and `v2`"
            )
        }
    }
}

pub fn other_problem(named: &str, graded: &[impl Borrow<str>]) -> String {
    let verb = if graded.len() == 1 { "is" } else { "are" };
    format!("it is for {named}, and only {} {verb} graded", graded.join(", "))
}

/// Where the teacher's fix is not the author's.
pub fn for_author(reason: &Reason, file: &Path, slugs: &[String]) -> Option<String> {
    let Reason::NoProblem = reason else { return None };
    let slug = nearest_slug(file, slugs).or(slugs.first().map(String::as_str))?;
    let (ending, all) = (extension(file), list_names(slugs));
    Some(format!(
        "its name matches no problem. Name the file after its problem, such as {slug}.{ending}. \
         The problems are {all}."
    ))
}

fn nearest_slug<'a>(file: &Path, slugs: &'a [String]) -> Option<&'a str> {
    nearest(&file_stem(file), slugs.iter().map(String::as_str)).first().copied()
}
