//! Inputs that are nothing but a number of instances.

use super::description::{Item, Role};
use super::stages::Description;
use super::value::Value;

impl Description {
    /// How many instances a valid input holds, if it is nothing but instances and their count or end.
    /// Where there is a count, the start of the input is enough.
    pub fn count_instances(&self, input: &str) -> Option<usize> {
        let count = &self.fields[self.instance_count()?];
        if count.role == Role::Rounds {
            return self.read(input, false).ok()?.items()[count.slot].number().try_into().ok();
        }
        input.lines().next()?.parse().ok()
    }

    /// A valid input with the instances of both, if an input is a list of instances and has the room.
    pub fn join(&self, first: &str, second: &str) -> Option<String> {
        let count = &self.fields[self.instance_count()?];
        let slot = self.root.items.iter().position(|item| matches!(item, Item::Repeat(_)))?;
        let (mut joined, second) = (self.read(first, true).ok()?, self.read(second, true).ok()?);
        let rounds = [&joined, &second].map(|input| input.items()[slot].items()).concat();
        joined.items_mut()[count.slot] = Value::Number(rounds.len() as i128);
        joined.items_mut()[slot] = Value::List(rounds);
        self.render(&joined).filter(|text| self.validate(text).is_ok())
    }
}
