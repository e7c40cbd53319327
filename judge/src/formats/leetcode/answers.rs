//! Which answers a statement accepts besides those of its examples.

use super::examples::answer_type;
use super::pattern::Pattern;
use super::statement::{Statement, sentences};
use super::types::depth;
use crate::model::{Interface, Tolerance, Type, Unordered, ValueRules};

/// The site prints five decimals.
const USUAL_DECIMALS: i32 = 5;

static ANY_ORDER: Pattern = Pattern::new(
    r"(?i)\b(any|arbitrary) order|\border\b.{0,60}(does(n.t| not) matter|not important)|regardless of (the )?order",
);
static ABOUT_ANSWER: Pattern =
    Pattern::new(r"(?i)\b(return(ed|s)?|answers?|output|result(ing)?)\b");
/// The site takes a set in any order, even where the statement does not say so.
static ASKS_FOR_ALL: Pattern = Pattern::new(
    r"(?i)\b(return|find|generate|(list|array) (of|containing|with)) (all|every)\b|\breturn a (2D )?list of .*coordinates",
);
static FIXES_ORDER: Pattern = Pattern::new(
    r"(?i)\b(sorted|order|ordered|ordering|lexicographic\w*|quer(y|ies)|ans(wer)?\[\w\]|res(ult)?\[\w\])",
);
static HOLDS_SETS: Pattern = Pattern::new(
    r"(?i)\b(subsets|combinations|triplets|quadruplets|anagrams|connections|groups?|two lists|list answer of size 2|indices of all)\b",
);
static HOLDS_SEQUENCES: Pattern = Pattern::new(r"(?i)\b(permutations|coordinates?)\b");
static ANY_ANSWER: Pattern = Pattern::new(
    r"(?ix) \b(return|output|print)s?\ (any\b|the\ [\w\ ]{1,20}\ (of|to)\ any\ (of|one|such)\b)
    | \bany\ (\w+\ ){0,4}(is|are|will\ be|would\ be)\ (considered\ )?(accepted|acceptable|correct)
    | \b(multiple|several|many|more\ than\ one)\ (\w+\ )?(answers?|solutions?|results?)\b.*\bany\b",
);
/// Of a number, these words tell how it was reached.
static OTHER_ANSWER: Pattern = Pattern::new(
    r"(?ix) \balso\ (be\ )?(considered\ )?(accepted|correct|(an?\ )?(valid|correct|possible|accepted)\ (answer|solution|output))
    | \b(another|other|one)\ (valid|possible|accepted|correct|acceptable)\ (answer|output|solution)
    | \bbe\ accepted\ (too|as\ well)",
);
static ONE_OF_MANY: Pattern =
    Pattern::new(r"(?i)any order that|\breturn\b.{0,50}\ba (valid|possible) ");
static STATED_ERROR: Pattern = Pattern::new(r"(?:10\^|1e)-(\d\d?)\b");
static MANY_DECIMALS: Pattern = Pattern::new(r"^[^\n]*\.\d{6}");

pub fn value_rules(statement: &Statement, interface: &Interface) -> ValueRules {
    let kinds: Vec<_> = match interface {
        Interface::Single { signature, changes } => {
            Vec::from_iter(answer_type(signature, *changes))
        }
        Interface::Class(class) => class.methods.iter().flat_map(|method| &method.result).collect(),
        Interface::Calls(_) => Vec::new(),
    };
    let mut rules = ValueRules::default();
    if kinds.iter().any(|kind| *kind.innermost() == Type::Float) {
        rules.tolerance = tolerance(statement);
    }
    let list = kinds.iter().find(|kind| matches!(kind, Type::List(_)));
    let unordered = list.and_then(|list| unordered(statement, list));
    rules.several_answers = kinds.iter().any(|kind| has_several(statement, kind, unordered));
    match interface {
        // The outer list is that of the calls, whose order matters.
        Interface::Class(_) => rules.several_answers |= unordered.is_some(),
        _ => rules.unordered = unordered,
    }
    rules
}

fn unordered(statement: &Statement, list: &Type) -> Option<Unordered> {
    let frees_order =
        |sentence: &String| ANY_ORDER.is_match(sentence) && ABOUT_ANSWER.is_match(sentence);
    let is_set = statement.story_has(&ASKS_FOR_ALL) && !statement.story_has(&FIXES_ORDER);
    if !is_set && !sentences(&statement.text).iter().any(frees_order) {
        return None;
    }
    let has_rows = depth(list) > 1 && !matches!(list.innermost(), Type::ListNode | Type::TreeNode);
    let holds_sets = statement.story_has(&HOLDS_SETS) && !statement.story_has(&HOLDS_SEQUENCES);
    Some(if has_rows && holds_sets { Unordered::All } else { Unordered::Outer })
}

fn has_several(statement: &Statement, kind: &Type, unordered: Option<Unordered>) -> bool {
    let allows_any = |sentence: &String| ANY_ANSWER.is_match(&ANY_ORDER.replace_all(sentence, ""));
    let is_told = statement.story.iter().chain(&statement.constraints).any(allows_any);
    match kind {
        Type::Bool | Type::Float => false,
        Type::Int | Type::Long => is_told,
        _ => {
            let shows_another = unordered.is_none() && OTHER_ANSWER.is_match(&statement.text);
            is_told || shows_another || statement.story_has(&ONE_OF_MANY)
        }
    }
}

/// No finer than the examples are rounded, or an exact answer would be wrong.
fn tolerance(statement: &Statement) -> Tolerance {
    let stated = STATED_ERROR.group(&statement.text).and_then(|digits| digits.parse().ok());
    let mut decimals = stated.unwrap_or(USUAL_DECIMALS);
    if !statement.examples.iter().any(|example| MANY_DECIMALS.is_match(&example.output)) {
        decimals = decimals.min(USUAL_DECIMALS);
    }
    let bound = format!("1e-{decimals}").parse().ok();
    Tolerance { absolute: bound, relative: bound }
}
