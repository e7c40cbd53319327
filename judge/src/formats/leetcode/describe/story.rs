//! What the sentences before the examples say of the input.

use super::chains::equate;
use super::expr::{Expr, Part, Place};
use super::facts::{Facts, Property};
use super::names::Names;
use super::properties::{edge_list, is_plain_list, only_list};
use crate::formats::leetcode::pattern::Pattern;
use crate::formats::leetcode::statement::Statement;
use crate::model::Type;

static ROW: Pattern = Pattern::new(r"\b(\w+)\[\w\] ==? [\[(]([A-Za-z]\w*(?:, ?[A-Za-z]\w*)+)[\])]");
static GRID_SIZE: Pattern = Pattern::new(r"\b([a-z]\w*) [x×*] ([a-z]\w*)\b");
static LIST_SIZE: Pattern =
    Pattern::new(r"\b(\w+),? (?:of|with) (?:length|size) ([a-z])\b(?:[,.]|$| [a-z])");
static TWO_SIZES: Pattern = Pattern::new(
    r"\b(\w+) and (\w+),? (?:both |each )?(?:of|with) (?:the same |equal )?(?:length|size)s? ([a-z])\b(?: and ([a-z])\b)?",
);
static WORD: Pattern = Pattern::new(r"\w+");
static MATRIX: Pattern = Pattern::new(r"(?i)\b(matrix|grid)\b");

static PROMISE: Pattern = Pattern::new(
    r"(?i)\bguarantee|\b(may|can) (safely )?assume|\b(are|is|be) generated (such|so|in (such )?a way)|\bexactly one (solution|answer)|\bthere (is|will) always|\balways exists?",
);
/// These say how to play or to count, and not which inputs there are.
static RULE_OF_GAME: Pattern = Pattern::new(r"(?i)\boptimally\b|\binfinite\b|surrounded by water");
static GRAPH_PROMISE: Pattern = Pattern::new(
    r"(?i)at most one (\w+ )?(edge|road|flight)|edge to itself|\bno (self|cycles|repeated|duplicate|multiple)|reach (any|every)|(only|exactly) one (way|path)",
);
static BINARY_STRING: Pattern = Pattern::new(r"\bbinary strings? (\w+)(?: and (\w+))?");
static GIVEN: Pattern = Pattern::new(
    r"(?i)^given\b|\b(are|also|is) given\b|, given\b|^there (is|are|exists?) |^you have ",
);
static TASK: Pattern = Pattern::new(
    r"(?i)\b(return|find|sort|rearrange|reorder|merge|build|construct|compute|calculate|split|remove|delete|convert|reconstruct|determine|write|check|count|your task|you (need|have|want) to)\b",
);
static SORTED: Pattern =
    Pattern::new(r"(?i)\b(sorted|non-decreasing|ascending|strictly increasing)\b");
static SORTED_OTHERWISE: Pattern = Pattern::new(
    r"(?i)\b(rotated|non-increasing|descending| decreasing order|strictly|sorted by)\b",
);
static DISTINCT: Pattern = Pattern::new(r"(?i)\b(distinct|unique|permutation)\b");
static DISTINCT_ITEMS: Pattern = Pattern::new(
    r"(?i)\b(array|list)( \w+)? of (distinct|unique) (positive )?(integers|strings|numbers|elements)",
);
static SEARCH_TREE: Pattern = Pattern::new(r"(?i)\bbinary search tree|\bBST\b");
static SPOILT: Pattern = Pattern::new(r"(?i)\b(duplicates|swapped|or equal|preorder)\b");
static TREE: Pattern = Pattern::new(r"(?i)\btree\b");
static UNDIRECTED: Pattern = Pattern::new(r"(?i)\b(undirected|bi-?directional|unrooted)\b");
static CONNECTED: Pattern = Pattern::new(r"(?i)\bconnected,? (\w+,? ){0,2}graph");
static ACYCLIC: Pattern = Pattern::new(r"(?i)\bacyclic\b|\bDAG\b");
/// Shapes that no description can hold.
static SPECIAL: Pattern = Pattern::new(
    r"(?i)\bnon-overlapping\b|\bdisjoint\b|\b(complete|perfect|full|balanced|special) binary tree|\b(valid|balanced) (\w+ )?(parenthes|string|expression|IP)|\badjacency\b|\bmountain array|\bleading zero|\bformat\b|\bexactly (once|twice)|\brotated\b",
);

/// `edges[i] = [u, v]`
pub fn name_columns(statement: &Statement, names: &mut Names) {
    for sentence in statement.story.iter().chain(&statement.constraints) {
        for found in ROW.captures_iter(sentence) {
            let Some(argument) = names.argument(&found[1]).filter(|own| names.depth(*own) == 2)
            else {
                continue;
            };
            let columns = WORD.all(&found[2]);
            if !names.define(
                Place { argument, part: Part::Length(1) },
                &Expr::Number(columns.len() as i64),
            ) {
                continue;
            }
            for (column, name) in columns.into_iter().enumerate() {
                if !names.is_known(name) {
                    names.aliases.insert(
                        name.into(),
                        Expr::Of(Place { argument, part: Part::Column(column) }),
                    );
                }
            }
        }
    }
}

/// "An `m x n` matrix `grid`", and "`nums` of length `n`".
pub fn name_sizes(statement: &Statement, names: &mut Names) {
    let is_open = |argument: usize, level: usize, names: &Names| {
        let place = Place { argument, part: Part::Length(level) };
        names.length(argument, level) == Expr::Of(place) && !names.uniform.contains(&place)
    };
    for sentence in statement.story.iter().map(|sentence| about_input(sentence)) {
        for (list, size) in list_sizes(sentence) {
            if names.argument(&list).is_some_and(|list| is_open(list, 0, names)) {
                equate(&size, &format!("{list}.length"), names);
            }
        }
        let is_grid = |word: &&str| {
            names.argument(word).is_some_and(|own| names.depth(own) == 2 && is_open(own, 1, names))
        };
        let Some(grid) = WORD.all(sentence).into_iter().find(is_grid) else { continue };
        if let Some(found) = GRID_SIZE.captures(sentence) {
            equate(&found[1], &format!("{grid}.length"), names);
            equate(&found[2], &format!("{grid}[i].length"), names);
        } else if MATRIX.is_match(sentence) {
            names.uniform.extend(
                names.argument(grid).map(|argument| Place { argument, part: Part::Length(1) }),
            );
        }
    }
}

/// The part of a sentence that says what is given, and not what to do with it.
fn about_input(sentence: &str) -> &str {
    if GIVEN.is_match(sentence) { TASK.before(sentence) } else { "" }
}

/// Each list's name, with that of its length.
fn list_sizes(sentence: &str) -> Vec<(String, String)> {
    if let Some(found) = TWO_SIZES.captures(sentence) {
        let second_size = found.get(4).map_or(&found[3], |size| size.as_str());
        return vec![(found[1].into(), found[3].into()), (found[2].into(), second_size.into())];
    }
    LIST_SIZE.captures_iter(sentence).map(|found| (found[1].into(), found[2].into())).collect()
}

/// Adds the rules that the story states, and returns the sentences that promise more.
pub fn promises(statement: &Statement, facts: &mut Facts) -> Vec<String> {
    let mut unread = Vec::new();
    for sentence in &statement.story {
        let given = about_input(sentence);
        add_rules(given, statement, facts);
        add_binary_strings(given, facts);
        let is_promise = PROMISE.is_match(sentence) && !RULE_OF_GAME.is_match(sentence);
        let has_graph_rule = facts.has(Property::Tree) || facts.has(Property::Simple);
        let is_about_graph = edge_list(&facts.names).is_some() && GRAPH_PROMISE.is_match(sentence);
        if is_promise || is_about_graph && !has_graph_rule || promises_more(given, facts) {
            unread.push(sentence.clone());
        }
    }
    unread
}

/// Only where it is plain which argument is meant.
fn add_rules(given: &str, statement: &Statement, facts: &mut Facts) {
    let names = &facts.names;
    let list = only_list(names).filter(|list| is_plain_list(*list, Property::Sorted, names));
    let is_tree = list.is_some_and(|list| *names.item(list) == Type::TreeNode);
    let items = Vec::from_iter(list.map(|argument| Place { argument, part: Part::Value }));
    let edges = edge_list(names);
    let ends = edges.map(|edges| names.columns(edges)[..2].to_vec()).unwrap_or_default();
    let has_tree_size = edges.is_some_and(|edges| is_one_fewer(&names.length(edges, 0)));

    if is_tree && SEARCH_TREE.is_match(given) && !statement.story_has(&SPOILT) {
        facts.add_rule(Property::Sorted, &items);
        facts.add_rule(Property::Distinct, &items);
    }
    if !is_tree && SORTED.is_match(given) && !statement.story_has(&SORTED_OTHERWISE) {
        facts.add_rule(Property::Sorted, &items);
    }
    if DISTINCT_ITEMS.is_match(given) {
        facts.add_rule(Property::Distinct, &items);
    }
    if has_tree_size && TREE.is_match(given) && statement.story_has(&UNDIRECTED) {
        facts.add_rule(Property::Tree, &ends);
    }
}

fn add_binary_strings(given: &str, facts: &mut Facts) {
    let Some(found) = BINARY_STRING.captures(given) else { return };
    for argument in
        found.iter().skip(1).flatten().filter_map(|name| facts.names.argument(name.as_str()))
    {
        facts.alphabets.entry(argument).or_insert(['0', '1'].into());
    }
}

fn is_one_fewer(count: &Expr) -> bool {
    matches!(count.plus(1), Expr::Of(_))
}

fn promises_more(given: &str, facts: &Facts) -> bool {
    let names = &facts.names;
    let has_tree_type = !names.those(|argument| *names.item(argument) == Type::TreeNode).is_empty();
    let has_lists = !names.those(|argument| names.depth(argument) > 0).is_empty();
    let lacks =
        |pattern: &Pattern, property: Property| pattern.is_match(given) && !facts.has(property);
    let lacks_rule = lacks(&SORTED, Property::Sorted)
        || lacks(&SEARCH_TREE, Property::Sorted)
        || lacks(&DISTINCT, Property::Distinct)
        || lacks(&TREE, Property::Tree) && !has_tree_type
        || !facts.has(Property::Tree)
            && (lacks(&CONNECTED, Property::Connected) || lacks(&ACYCLIC, Property::Acyclic));
    SPECIAL.is_match(given) || has_lists && lacks_rule
}
