//! What DOMjudge and BAPCtools add to a package: `domjudge-problem.ini` and `.timelimit`.

use crate::formats::foreign::refuse;
use crate::formats::tree::Tree;
use crate::model::{Error, Problem, Result};

const SETTINGS: &str = "domjudge-problem.ini";

pub fn time_limit(tree: &Tree) -> Result<Option<f64>> {
    let settings = tree.text(SETTINGS)?.unwrap_or_default();
    let (file, written) = match (tree.text(".timelimit")?, value(&settings, "timelimit")) {
        (Some(text), _) => (".timelimit", text),
        (None, Some(text)) => (SETTINGS, text.into()),
        (None, None) => return Ok(None),
    };
    match unquoted(&written).parse() {
        Ok(seconds @ 0.001..=3600.0) => Ok(Some(seconds)),
        _ => {
            Err(Error::new(format!("the time limit in {} is no time", tree.shown(file).display()))
                .help("write a number of seconds from 0.001 to 3600"))
        }
    }
}

/// The `special_` programs lie on a DOMjudge server. A package's own output validator replaces them.
pub fn refuse_unread(tree: &Tree, problem: &Problem) -> Result<()> {
    let settings = tree.text(SETTINGS)?.unwrap_or_default();
    let keys = [
        ("special_compare", problem.helpers().next().is_some()),
        ("special_run", problem.is_interactive()),
        ("combined_run_compare", problem.is_interactive()),
        ("special_compare_args", false),
        ("memlimit", false),
        ("outputlimit", false),
    ];
    for (key, is_replaced) in keys {
        if !is_replaced && value(&settings, key).is_some_and(|value| value != "0") {
            let at = settings.find(key).unwrap_or(0);
            let help =
                "say the same in problem.yaml or with an output validator, and remove this line";
            let error = refuse(format!("`{key}` is not read")).help(help);
            return Err(error.at(&tree.shown(SETTINGS), &settings, at..at + key.len()));
        }
    }
    Ok(())
}

/// An empty value counts as none.
fn value<'a>(settings: &'a str, key: &str) -> Option<&'a str> {
    let mut lines = settings.lines().filter_map(|line| line.split_once('='));
    let (_, value) = lines.rfind(|(name, _)| name.trim() == key)?;
    Some(unquoted(value)).filter(|value| !value.is_empty())
}

fn unquoted(value: &str) -> &str {
    value.trim().trim_matches(['\'', '"'])
}
