//! Stock phrases about numbers.

use super::chains;
use super::expr::Expr;
use super::facts::{Facts, Property};
use super::names::Names;
use super::syntax::read_term;
use crate::formats::leetcode::pattern::Pattern;
use crate::model::Type;

/// Of a choice, the most values between its ends that it may leave out.
const MOST_GAPS: i64 = 4;

static NODE_COUNT: Pattern = Pattern::new(
    r"(?i)^(?:the )?(?:total )?number of (?:the )?nodes(?: (?:in|of) ([\w ]+?))? (is|will|are) ",
);
static NODE_VALUE: Pattern =
    Pattern::new(r"(?i)\b(?:Tree|List)?node\.val(?:ue)?\b|^each node's value");
static RANGE: Pattern = Pattern::new(
    r"^(.+?) (?:is|are|will be) (?:an integer )?(?:(?:in )?(?:the )?range|between) \[(.+), ?(.+)\]$",
);
static BETWEEN: Pattern = Pattern::new(r"^(.+?) (?:is|are|will be) between (.+) and ([^ ]+)$");
static AT_MOST: Pattern =
    Pattern::new(r"^(.+?) (?:is at most|(?:will|does) not exceed|is less than or equal to) (.+)$");
static GLUED_FACTOR: Pattern = Pattern::new(r"== (\d)n$");
static SUM_OF: Pattern = Pattern::new(r"(?i)^(?:the )?sum of (?:all )?(\S+) ");
static LENGTH_OF: Pattern = Pattern::new(r"(?i)^(?:the )?length of (\S+) ");
static PERMUTATION: Pattern = Pattern::new(
    r"^(\w+) is a permutation of (?:all |the |integers |numbers |from |in |range )*\[?(\d)(?:, (?:\d, )*\.\.\.,? |, | to |\.\.)([\w. +-]+)\]?$",
);
static PARITY: Pattern = Pattern::new(
    r"^(?:Both )?(\S+)(?: and (\S+))? (?:is|are) (?:an? )?(even|odd)(?: integers?| numbers?)?$",
);
static MULTIPLE: Pattern = Pattern::new(r"^(\S+) is (?:a multiple of|divisible by) (\d+)$");
static LENGTH_IS: Pattern = Pattern::new(r"^(\S+\.length) is (\w+)$");
static CHOICE: Pattern = Pattern::new(
    r"^(.+?) (?:is|are|will be|(?:only )?(?:consists of|contains)) (?:either |only )?(-?\d+(?:(?:,? or |,? and |, )-?\d+)+)(?: only)?$",
);
static INTEGER: Pattern = Pattern::new(r"-?\d+");
static CALLS: Pattern = Pattern::new(
    r"(?i)^(?:there will be )?at most ([\d^* ]+) (?:total )?calls\b[\w ,()]*$|^\w+ will be called at most ([\d^* ]+) times$",
);
static NO_CONSTRAINT: Pattern = Pattern::new(
    r"(?i)^answers within|^\S+ is an integer$|^all \w+ are integers$|^(could|can) you|^what if|^at least one call will|may (contain|have|be) (duplicate|self-|multiple|repeated)[\w -]*$",
);
static ROW: Pattern = Pattern::new(r"^\w+\[\w\] ==? \[[\w, ]+\]$");

/// The line as a chain, if it is a phrase that says what one could.
pub fn as_chain(line: &str, names: &Names) -> String {
    let line = with_paths(line, names);
    let line = GLUED_FACTOR.replace(&line, "== $1 * n");
    let line = SUM_OF.replace(&line, "sum($1) ");
    let line = LENGTH_OF.replace(&line, "$1.length ");
    if let Some(found) = RANGE.captures(&line).or_else(|| BETWEEN.captures(&line)) {
        format!("{} <= {} <= {}", &found[2], found[1].replace(" and ", ", "), &found[3])
    } else if let Some(found) = AT_MOST.captures(&line) {
        format!("{} <= {}", &found[1], &found[2])
    } else if let Some(found) = PARITY.captures(&line) {
        let second = found.get(2).map(|second| format!(", {} % 2", second.as_str()));
        format!(
            "{} % 2{} == {}",
            &found[1],
            second.unwrap_or_default(),
            u8::from(&found[3] == "odd")
        )
    } else if let Some(found) = MULTIPLE.captures(&line) {
        format!("{} % {} == 0", &found[1], &found[2])
    } else {
        LENGTH_IS.replace(&line, "$1 == $2").into()
    }
}

/// Writes the nodes of linked lists and trees as the items of lists.
fn with_paths(line: &str, names: &Names) -> String {
    let linked = names.those(|argument| names.has_nodes(argument));
    let paths = |arguments: &[usize], ending: &str| {
        let path = |argument: &usize| {
            let rows = if names.depth(*argument) > 1 { "[j]" } else { "" };
            format!("{}{rows}{ending}", names.arguments[*argument].name)
        };
        arguments.iter().map(path).collect::<Vec<_>>().join(", ")
    };
    if linked.is_empty() {
        return line.into();
    }
    let Some(found) = NODE_COUNT.captures(line) else {
        return NODE_VALUE.replace_all(line, paths(&linked, "[i]")).into();
    };
    let owner = found.get(1).map_or("", |owner| owner.as_str());
    let mut owners: Vec<_> = owner.split(' ').filter_map(|word| names.argument(word)).collect();
    owners.retain(|argument| linked.contains(argument));
    let is_about_all =
        linked.len() == 1 || ["each", "both"].iter().any(|word| owner.contains(word));
    if owners.is_empty() && is_about_all {
        owners = linked;
    }
    format!("{} {} {}", paths(&owners, ".length"), &found[2], &line[found[0].len()..])
}

pub fn read(line: &str, constraint: usize, facts: &mut Facts) -> bool {
    let names_columns =
        ROW.is_match(line) && line.split('[').next().is_some_and(|name| facts.names.is_known(name));
    NO_CONSTRAINT.is_match(line)
        || names_columns
        || choice(line, constraint, facts).unwrap_or(false)
        || permutation(line, constraint, facts).unwrap_or(false)
        || calls(line, facts).unwrap_or(false)
}

/// `nums[i] is either -1 or 1`
fn choice(line: &str, constraint: usize, facts: &mut Facts) -> Option<bool> {
    let line = with_paths(line, &facts.names);
    let found = CHOICE.captures(&line)?;
    let item = |subject: &str| match facts.names.argument(subject) {
        Some(argument) if *facts.names.item(argument) != Type::String => {
            format!("{subject}{}", ["", "[i]", "[i][j]"][facts.names.depth(argument)])
        }
        _ => subject.into(),
    };
    let subjects = found[1].split(" and ").map(item).collect::<Vec<_>>().join(", ");
    let values: Vec<i32> =
        INTEGER.all(&found[2]).iter().map(|value| value.parse().ok()).collect::<Option<_>>()?;
    let (least, most) = (*values.iter().min()?, *values.iter().max()?);
    let mut is_whole = chains::read(&format!("{least} <= {subjects} <= {most}"), constraint, facts);
    if i64::from(most) - i64::from(least) >= values.len() as i64 + MOST_GAPS {
        return None;
    }
    for gap in (least..most).filter(|value| !values.contains(value)) {
        is_whole &= chains::read(&format!("{subjects} != {gap}"), constraint, facts);
    }
    Some(is_whole)
}

/// `nums is a permutation of the integers from 1 to n`
fn permutation(line: &str, constraint: usize, facts: &mut Facts) -> Option<bool> {
    let found = PERMUTATION.captures(line)?;
    let items = facts.names.number(&format!("{}[i]", &found[1]))?.places();
    facts.add_rule(Property::Distinct, &items);
    Some(chains::read(
        &format!("{} <= {}[i] <= {}", &found[2], &found[1], &found[3]),
        constraint,
        facts,
    ))
}

/// The first limit is taken for all the methods together, which keeps any later one that is as high.
fn calls(line: &str, facts: &mut Facts) -> Option<bool> {
    let found = CALLS.captures(line)?;
    let Expr::Number(limit) = read_term(found.get(1).or(found.get(2))?.as_str(), &facts.names)?
    else {
        return None;
    };
    Some(*facts.most_calls.get_or_insert(limit) <= limit)
}
