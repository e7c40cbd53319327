//! The lines around a first difference, with the changed words stressed.

use similar::algorithms::{Capture, lcs};
use similar::{ChangeTag, DiffableStr};

use super::style::{DIM, GREEN, RED, paint};
use crate::model::Diff;
use crate::text::visible;

const MOST_WORDS: usize = 500;

/// Shows `context` lines before the difference, and as many after it.
pub fn render(diff: &Diff, context: usize) -> Vec<String> {
    let (expected, actual) = (&diff.expected, &diff.actual);
    let digits = (expected.line.max(actual.line).saturating_add(context as u64)).to_string().len();
    let row = |number: u64, mark: String, text: String| {
        format!("{} {mark} {text}", paint(DIM, format_args!("{number:>digits$}")))
    };
    let same =
        |number, line: &str| row(number, paint(DIM, "│"), paint(DIM, visible(line.trim_end())));

    let before = actual.before.iter().rev().take(context).zip(1..);
    let mut rows: Vec<_> =
        before.map(|(line, back)| same(actual.line.saturating_sub(back), line)).collect();
    rows.reverse();
    for index in 0..=context {
        let (wanted, given) = (expected.lines.get(index), actual.lines.get(index));
        let number = |first: u64| first.saturating_add(index as u64);
        if let Some(given) = given.filter(|_| diff.alike.get(index) == Some(&true)) {
            rows.push(same(number(actual.line), given));
            continue;
        }
        let shown = [wanted, given].map(|line| line.map(|line| visible(line)));
        let [old, new] = stress(shown.each_ref().map(|line| line.as_deref().unwrap_or_default()));
        let sides = [(expected, wanted, old, GREEN, "-"), (actual, given, new, RED, "+")];
        for (side, line, stressed, style, mark) in sides {
            let ended = || (index == 0).then(|| paint(style.dimmed(), "(end of output)"));
            let text = line.map(|_| stressed).or_else(ended);
            rows.extend(text.map(|text| row(number(side.line), paint(style, mark), text)));
        }
    }
    rows
}

/// An excerpt's lines are short. The bound is for a saved report that has been edited.
fn words(line: &str) -> Vec<&str> {
    line.tokenize_words().into_iter().take(MOST_WORDS).collect()
}

fn stress([wanted, given]: [&str; 2]) -> [String; 2] {
    let (mut old, mut new) = (String::new(), String::new());
    let (wanted, given, mut diff) = (words(wanted), words(given), Capture::new());
    // `TextDiff` would compile in every algorithm of the crate, which is slow to build.
    let Ok(()) = lcs::diff(&mut diff, &wanted, 0..wanted.len(), &given, 0..given.len());
    for change in diff.ops().iter().flat_map(|op| op.iter_changes(&wanted, &given)) {
        let word = change.value();
        match change.tag() {
            ChangeTag::Equal => {
                old += &paint(GREEN, word);
                new += &paint(RED, word);
            }
            ChangeTag::Delete => old += &paint(GREEN.bold().invert(), word),
            ChangeTag::Insert => new += &paint(RED.bold().invert(), word),
        }
    }
    [old, new]
}
