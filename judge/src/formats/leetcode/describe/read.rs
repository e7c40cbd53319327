//! Offers each constraint to the readers in turn.

use super::facts::Facts;
use super::names::Names;
use super::write::{self, Draft};
use super::{alphabet, chains, phrases, properties, story};
use crate::formats::leetcode::statement::Statement;
use crate::model::Interface;

const MOST_CONSTRAINTS: usize = 60;
/// Also bounds how deep an expression is nested.
const LONGEST_CONSTRAINT: usize = 300;

/// `None` if an argument's type cannot be described. With `may_widen`, an `int` whose bounds need
/// 64 bits keeps them.
pub fn describe(statement: &Statement, interface: &Interface, may_widen: bool) -> Option<Draft> {
    let constraints = &statement.constraints;
    if constraints.len() > MOST_CONSTRAINTS {
        return None;
    }
    let mut facts = Facts::new(Names::of(interface)?);
    story::name_columns(statement, &mut facts.names);
    let readable =
        || constraints.iter().enumerate().filter(|(_, line)| line.len() <= LONGEST_CONSTRAINT);
    // A name may be used above the line that says what it means.
    for (_, line) in readable() {
        chains::learn_names(&phrases::as_chain(line, &facts.names), &mut facts.names);
    }
    story::name_sizes(statement, &mut facts.names);
    for (number, line) in readable() {
        let is_read = chains::read(&phrases::as_chain(line, &facts.names), number, &mut facts)
            || phrases::read(line, number, &mut facts)
            || alphabet::read(line, &mut facts)
            || properties::read(line, statement, &mut facts);
        facts.understood.extend(is_read.then_some(number));
    }
    let promises = story::promises(statement, &mut facts);
    write::write(facts, interface, constraints, promises, may_widen)
}
