//! The other names that a solver may give the source of a site's problem.

use std::path::Path;

use crate::formats::foreign::slug;
use crate::model::Problem;
use crate::problem::{has_main_name, is_label, split_title};
use crate::text::{file_stem, fold_name, is_number};

/// A shorter label, such as `a` or `12`, is some problem's place in a contest.
const SHORTEST_ID: usize = 4;
/// Files and folders have these names whatever their problem is.
const GENERAL_NAMES: [&str; 3] = ["input", "output", "test"];

/// From its title, its named files and its address: `watermelon`, `paint` and `1900a`.
pub fn aliases(problem: &Problem, url: &str) -> Vec<String> {
    let path = url.split(['?', '#']).next().unwrap_or_default();
    let steps: Vec<_> = path.split('/').filter(|step| !step.is_empty()).collect();
    let title = split_title(&problem.title).map(|(_, title)| title.to_owned());
    let files = [&problem.files.input, &problem.files.output].into_iter().flatten();
    let names = title.into_iter().chain(files.map(|file| file_stem(file.as_ref())));
    let names = names.chain(site_name(&steps)).filter(|name| is_telling(name));

    let mut aliases: Vec<String> = Vec::new();
    for alias in names.chain(contest_and_label(&steps)).map(|name| slug(&name)) {
        let is_alike = |known: &String| fold_name(known) == fold_name(&alias);
        if !is_alike(&problem.slug) && !aliases.iter().any(is_alike) {
            aliases.push(alias);
        }
    }
    aliases
}

/// The end of `…/tasks/abc300_a` or of `…/problems/hello`.
fn site_name(steps: &[&str]) -> Option<String> {
    let [.., kind, name] = steps else { return None };
    let is_name = ["problem", "task"].iter().any(|word| kind.starts_with(word));
    (is_name && !name.contains(['.', '%'])).then(|| name.to_string())
}

/// `1900A`, for `…/1900/problem/A` and for `…/problem/1900/A`.
fn contest_and_label(steps: &[&str]) -> Option<String> {
    let ([.., contest, "problem", label] | [.., "problem", contest, label]) = steps else {
        return None;
    };
    (is_number(contest) && is_label(label) && !is_number(label)).then(|| [*contest, label].concat())
}

fn is_telling(name: &str) -> bool {
    let name = fold_name(name);
    let is_place = is_label(&name) && name.len() < SHORTEST_ID;
    let is_general = GENERAL_NAMES.contains(&&*name) || has_main_name(Path::new(&name));
    name.contains(char::is_alphanumeric) && !is_place && !is_general
}
