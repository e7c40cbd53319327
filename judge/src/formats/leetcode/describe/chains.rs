//! Constraints such as `1 <= a, b < n <= 10^5` and `n == nums.length`.

use super::expr::{Expr, Operator, Part, Place};
use super::facts::{Facts, Relation, Sign};
use super::names::Names;
use super::syntax::{read_term, split_terms};
use crate::formats::leetcode::pattern::Pattern;

const MOST_TERMS: usize = 24;

static SIGN: Pattern = Pattern::new(r"<=|>=|==|!=|<|>|=");
static NAME_AND_OFFSET: Pattern = Pattern::new(r"^([A-Za-z]\w*)(?: ?([+-] ?\d))?$");
static MULTIPLE_OF_NAME: Pattern = Pattern::new(r"^([2-9]) ?\* ?([a-z])$");
static FIRST_ROW: Pattern = Pattern::new(r"\w+\[0\]\.length");
static THOUSANDS: Pattern = Pattern::new(r"\d,\d{3}");

/// Takes from an equation what its new name means, or which length follows from which.
pub fn learn_names(line: &str, names: &mut Names) {
    // To speak of the first row's length is to say that all rows have it.
    for path in FIRST_ROW.all(line) {
        names.uniform.extend(names.number(path).iter().flat_map(Expr::places));
    }
    let signs = SIGN.all(line);
    let sides: Vec<_> = SIGN.split(line).map(str::trim).collect();
    for (sign, pair) in signs.iter().zip(sides.windows(2)) {
        if matches!(*sign, "==" | "=") {
            equate(pair[0], pair[1], names);
        }
    }
}

pub fn equate(left: &str, right: &str, names: &mut Names) {
    match (read_term(left, names), read_term(right, names)) {
        (Some(left), Some(right)) => {
            let (left, right) = (names.resolve(&left), names.resolve(&right));
            if left == right {
                names.uniform.extend(left.places());
            }
            let solutions = [right.solve(&left), left.solve(&right)];
            let _ =
                solutions.into_iter().flatten().any(|(place, value)| names.define(place, &value));
        }
        (Some(known), None) => name_length(right, known, names),
        (None, Some(known)) => name_length(left, known, names),
        (None, None) => {}
    }
}

/// `written` is a new name, such as `n` or `n - 1`.
fn name_length(written: &str, known: Expr, names: &mut Names) {
    let Some(found) = NAME_AND_OFFSET.captures(written) else {
        return name_factor(written, &known, names);
    };
    let offset =
        found.get(2).and_then(|offset| offset.as_str().replace(' ', "").parse::<i64>().ok());
    let (name, meaning) = (&found[1], known.plus(-offset.unwrap_or(0)));
    let places = meaning.places();
    let is_length =
        |place: &Place| matches!(place.part, Part::Length(_)) || names.is_single(*place);
    if !names.is_known(name) && places.len() == 1 && places.iter().all(is_length) {
        names.uniform.extend(places);
        names.aliases.insert(name.into(), meaning);
    }
}

/// `written` is a multiple of a new name, such as `2 * n`.
fn name_factor(written: &str, known: &Expr, names: &mut Names) {
    let Some(found) = MULTIPLE_OF_NAME.captures(written) else { return };
    let Expr::Of(length @ Place { part: Part::Length(0), .. }) = *known else { return };
    let factor = Expr::Of(Place { part: Part::Factor, ..length });
    let times = Expr::Number(found[1].parse().unwrap_or(1));
    let value = Expr::Operation(Operator::Multiply, times.into(), factor.clone().into());
    if !names.is_known(&found[2])
        && names.depth(length.argument) > 0
        && names.define(length, &value)
    {
        names.aliases.insert(found[2].into(), factor);
    }
}

/// Adds the relations between the terms that it can read. True if those are all.
pub fn read(line: &str, constraint: usize, facts: &mut Facts) -> bool {
    let mut written = SIGN.all(line);
    let mut sides: Vec<_> = SIGN.split(line).map(split_terms).collect();
    if written.iter().all(|sign| sign.starts_with('>')) {
        written.reverse();
        sides.reverse();
    } else if written.iter().any(|sign| sign.starts_with('>')) {
        return false;
    }
    // With words around it, a chain may hold only in some cases.
    let is_prose = |term: &&str| {
        term.split(' ').any(|word| ["if", "for", "or", "where", "when"].contains(&word))
    };
    let terms = sides.concat();
    if written.is_empty()
        || terms.len() > MOST_TERMS
        || terms.iter().any(is_prose)
        || THOUSANDS.is_match(line)
    {
        return false;
    }
    let signs: Vec<_> = written.into_iter().map(sign).collect();
    let read_side = |side: &Vec<&str>| -> Vec<Expr> {
        side.iter().filter_map(|term| read_term(term, &facts.names)).collect()
    };
    let sides: Vec<_> = sides.iter().map(read_side).collect();
    let mut is_whole = sides.concat().len() == terms.len();
    for (first, lefts) in sides.iter().enumerate() {
        for (last, rights) in sides.iter().enumerate().skip(first + 1) {
            let Some(sign) = combined(&signs[first..last]) else { continue };
            let constraint = (last == first + 1).then_some(constraint);
            for (left, right) in
                lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right)))
            {
                let relation =
                    Relation { left: left.clone(), sign, right: right.clone(), constraint };
                is_whole &= add(relation, facts) || constraint.is_none();
            }
        }
    }
    is_whole
}

/// False if it is about two items of one list, as `a[i] != a[j]` is.
fn add(relation: Relation, facts: &mut Facts) -> bool {
    let names = &facts.names;
    let relation = relation.replace(&|place| names.resolve(&Expr::Of(place)));
    let is_on_both_sides = |place: &Place| {
        place.part != Part::Whole
            && !names.is_single(*place)
            && relation.right.places().contains(place)
    };
    if relation.left.places().iter().any(is_on_both_sides) {
        return false;
    }
    let is_trivial =
        relation.left == relation.right && matches!(relation.sign, Sign::Equal | Sign::AtMost);
    if !is_trivial && !relation.places().is_empty() {
        facts.relations.extend(for_each_length(&relation));
        facts.relations.push(relation);
    }
    true
}

/// Lengths are never negative, so a limit on `m * n` or on `m + n` bounds each of them.
fn for_each_length(relation: &Relation) -> Vec<Relation> {
    let lengths = |side: &Expr, operators: &[Operator]| match side {
        Expr::Operation(operator, left, right) if operators.contains(operator) => {
            let is_length =
                |own: &Expr| matches!(own, Expr::Of(Place { part: Part::Length(_), .. }));
            if is_length(left) && is_length(right) {
                vec![*left.clone(), *right.clone()]
            } else {
                Vec::new()
            }
        }
        Expr::Sum(length @ Place { part: Part::Length(_), .. })
            if operators.contains(&Operator::Add) =>
        {
            vec![Expr::Of(*length)]
        }
        _ => Vec::new(),
    };
    let implied = |left, right| Relation { left, sign: Sign::AtMost, right, constraint: None };
    match (&relation.left, relation.sign, &relation.right) {
        (total, Sign::AtMost, limit @ Expr::Number(_)) => {
            let parts = lengths(total, &[Operator::Add, Operator::Multiply]);
            parts.into_iter().map(|length| implied(length, limit.clone())).collect()
        }
        (Expr::Number(1..), Sign::AtMost, product) => {
            let factors = lengths(product, &[Operator::Multiply]);
            factors.into_iter().map(|length| implied(Expr::Number(1), length)).collect()
        }
        _ => Vec::new(),
    }
}

fn sign(written: &str) -> Sign {
    match written {
        "<" | ">" => Sign::Less,
        "<=" | ">=" => Sign::AtMost,
        "!=" => Sign::Unequal,
        _ => Sign::Equal,
    }
}

/// What these signs in a row say of the terms at their ends.
fn combined(signs: &[Sign]) -> Option<Sign> {
    match signs {
        [only] => Some(*only),
        _ if signs.contains(&Sign::Unequal) => None,
        _ => [Sign::Less, Sign::AtMost, Sign::Equal].into_iter().find(|sign| signs.contains(sign)),
    }
}
