//! Constraints about a whole list: that it is distinct or sorted, or what graph its edges form.

use super::expr::{Expr, Part, Place};
use super::facts::{Facts, Property};
use super::names::Names;
use crate::formats::leetcode::pattern::Pattern;
use crate::formats::leetcode::statement::Statement;
use crate::model::Type;
use crate::text::is_among;

/// Words that leave the meaning as it is.
const FILLERS: &str = "a an the both all each every of in is are be to it that such there and given input \
    generated guaranteed will has have contains contain consists consist does by order pairwise \
    represents represent forms form valid array list graph linked node nodes val edges edge pairs pair \
    points point strings string words positions coordinates";
/// These speak of single values, and not of rows.
const ITEMS: &str = "values value integers integer elements element numbers number";

/// Each phrase, with what it says. A line may have several.
static PHRASES: [(Pattern, &[Property]); 8] = [
    (
        Pattern::new(r"(?i)\b(sorted )?(in a |in )?(strictly ascending|(strictly|in) increasing)"),
        &[Property::Sorted, Property::Distinct],
    ),
    (
        Pattern::new(r"(?i)\b(sorted )?(in )?(a )?(non-decreasing|ascending)|\bsorted\b"),
        &[Property::Sorted],
    ),
    (Pattern::new(r"(?i)\bbinary search tree|\bBST\b"), &[Property::Sorted, Property::Distinct]),
    (
        Pattern::new(
            r"(?i)\bno (repeated|duplicate|multiple|parallel) (edges|roads|connections)|at most one (edge|road) (between|connecting) (any|every) two \w+",
        ),
        &[Property::Simple],
    ),
    (
        Pattern::new(
            r"(?i)\b(unique|distinct|no (duplicates?|repeated)|not contain (any )?duplicates?)\b",
        ),
        &[Property::Distinct],
    ),
    (Pattern::new(r"(?i)\bdirected acyclic graph|\bDAG\b"), &[Property::Acyclic]),
    (Pattern::new(r"(?i)\b(represents?|forms?|is|be) a (valid )?tree"), &[Property::Tree]),
    (Pattern::new(r"(?i)\bis connected"), &[Property::Connected]),
];
static WORD: Pattern = Pattern::new(r"\w+(\[\w+\])*|[^\s\w,.()\[\]]");
static DIRECTED: Pattern = Pattern::new(r"(?i)\b(directed|uni-?directional|one-way)\b");

pub fn read(line: &str, statement: &Statement, facts: &mut Facts) -> bool {
    let (mut rest, mut properties) = (line.to_owned(), Vec::new());
    for (phrase, meaning) in &PHRASES {
        if phrase.is_match(&rest) {
            rest = phrase.replace_all(&rest, " ").into();
            properties.extend_from_slice(meaning);
        }
    }
    let Some(subjects) = Subjects::of(&rest, &facts.names).filter(|_| !properties.is_empty())
    else {
        return false;
    };
    let mut is_whole = true;
    for property in properties {
        let groups = subjects.places(property, &facts.names);
        is_whole &= groups.is_some();
        // A directed graph may have an edge each way.
        let is_directed = property == Property::Simple && statement.story_has(&DIRECTED);
        for places in groups.unwrap_or_default() {
            facts.add_rule(if is_directed { Property::Distinct } else { property }, &places);
        }
    }
    is_whole
}

/// What a line speaks of.
#[derive(Default)]
struct Subjects {
    arguments: Vec<usize>,
    columns: Vec<Place>,
    is_about_items: bool,
    says_tree: bool,
}

impl Subjects {
    /// `None` if any word is unknown, as it may be the one that matters.
    fn of(text: &str, names: &Names) -> Option<Self> {
        let mut subjects = Self::default();
        for word in WORD.all(text) {
            let lower = word.to_lowercase();
            if let Some(Expr::Of(column @ Place { part: Part::Column(_), .. })) = names.number(word)
            {
                subjects.columns.push(column);
            } else if let Some(argument) = names.subject(word).filter(|own| names.depth(*own) > 0) {
                subjects.is_about_items |= word.matches('[').count() > 1;
                subjects.arguments.push(argument);
            } else if is_among(ITEMS, &lower) {
                subjects.is_about_items = true;
            } else if lower == "tree" {
                subjects.says_tree = true;
            } else if !is_among(FILLERS, &lower) {
                return None;
            }
        }
        Some(subjects)
    }

    /// For each rule that the property takes, the places that it is about.
    fn places(&self, property: Property, names: &Names) -> Option<Vec<Vec<Place>>> {
        let is_about_graph = !matches!(property, Property::Distinct | Property::Sorted);
        if let [first, ..] = self.columns[..] {
            let is_of_row = |column: &Place| names.columns(first.argument).contains(column);
            let takes_them = property == Property::Distinct
                || self.columns.len() == 1 + usize::from(is_about_graph);
            return (takes_them && self.columns.iter().all(is_of_row))
                .then(|| vec![self.columns.clone()]);
        }
        let arguments = match self.arguments[..] {
            [] if is_about_graph => vec![edge_list(names)?],
            [] if self.says_tree => {
                vec![only(names.those(|own| *names.item(own) == Type::TreeNode))?]
            }
            [] => vec![only_list(names)?],
            _ => self.arguments.clone(),
        };
        let places = |argument: usize| {
            let columns = names.columns(argument);
            match property {
                _ if is_about_graph => columns.get(..2).map(Vec::from),
                _ if is_plain_list(argument, property, names) => {
                    Some(vec![Place { argument, part: Part::Value }])
                }
                Property::Distinct if !self.is_about_items && !columns.is_empty() => Some(columns),
                _ => None,
            }
        };
        arguments.into_iter().map(places).collect()
    }
}

pub fn is_plain_list(argument: usize, property: Property, names: &Names) -> bool {
    let has_order = !names.is_text(argument) && *names.item(argument) != Type::Float;
    names.depth(argument) == 1 && (has_order || property == Property::Distinct)
}

pub fn only_list(names: &Names) -> Option<usize> {
    only(names.those(|argument| names.depth(argument) > 0))
}

pub fn edge_list(names: &Names) -> Option<usize> {
    let has_ends = |argument: usize| names.columns(argument).len() >= 2;
    names.argument("edges").filter(|edges| has_ends(*edges)).or_else(|| only(names.those(has_ends)))
}

fn only(arguments: Vec<usize>) -> Option<usize> {
    arguments.first().copied().filter(|_| arguments.len() == 1)
}
