//! The instances in an input: the rounds of its one repeat, or else the whole of it.

use serde_json::Value as Json;

use super::description::{Item, Kind, Repeat, Role};
use super::notation::InputError;
use super::notation::json::Layout;
use super::stages::Description;
use super::value::Value;
use crate::model::Type;

/// A named value, as one instance sees it.
enum Named {
    OfInstance(Layout),
    OfInput(Layout),
}

impl Description {
    /// For each instance, the values that have these names. A name inside an inner repeat is the
    /// list of its rounds. One for which `type_of` knows no value gives `null`.
    pub fn instances(&self, input: &str, names: &[&str]) -> Result<Vec<Vec<Json>>, InputError> {
        let exact = self.with_exact_floats();
        if exact.is_some() {
            self.validate(input)?;
        }
        let description = exact.as_ref().unwrap_or(self);
        let (whole, fields) = (description.read(input, true)?, &description.fields);
        let instances = match self.instance_repeat() {
            Some((slot, _)) => whole.items()[slot].items(),
            None => std::slice::from_ref(&whole),
        };
        let named: Vec<_> = names.iter().map(|name| self.named(name)).collect();
        let values_of = |instance: &Value| {
            let value = |named: &Option<Named>| match named {
                Some(Named::OfInstance(layout)) => layout.json(instance, fields),
                Some(Named::OfInput(layout)) => layout.json(&whole, fields),
                None => Json::Null,
            };
            named.iter().map(value).collect()
        };
        Ok(instances.iter().map(values_of).collect())
    }

    /// That of the value which `instances` gives for the name.
    pub fn type_of(&self, name: &str) -> Option<Type> {
        let (Named::OfInstance(layout) | Named::OfInput(layout)) = self.named(name)?;
        layout.plain_type(&self.fields)
    }

    fn named(&self, name: &str) -> Option<Named> {
        let among = |items| Layout::named(name, items, &self.fields);
        let own = self.instance_repeat().and_then(|(_, repeat)| among(&repeat.body.items));
        own.map(Named::OfInstance).or_else(|| among(&self.root.items).map(Named::OfInput))
    }

    /// The repeat whose rounds are the instances, and its slot.
    fn instance_repeat(&self) -> Option<(usize, &Repeat)> {
        self.instance_count()?;
        self.root.items.iter().enumerate().find_map(|(slot, item)| match item {
            Item::Repeat(repeat) => Some((slot, repeat)),
            _ => None,
        })
    }

    /// A float with bounds keeps only as many decimals as are drawn. In this copy it keeps all.
    fn with_exact_floats(&self) -> Option<Self> {
        let mut exact = None;
        for (id, field) in self.fields.iter().enumerate() {
            if let Kind::Float { bounds: Some(_), scale, fixed: false } = field.kind {
                let kind = Kind::Float { bounds: None, scale, fixed: false };
                exact.get_or_insert_with(|| self.clone()).fields[id].kind = kind;
            }
        }
        exact
    }

    /// How many instances a valid input holds, if it is nothing but instances and their count or end.
    /// Where there is a count, the start of the input is enough.
    pub fn count_instances(&self, input: &str) -> Option<usize> {
        let count = &self.fields[self.instance_count()?];
        if count.role == Role::Rounds {
            return self.read(input, false).ok()?.items()[count.slot].number().try_into().ok();
        }
        input.lines().next()?.parse().ok()
    }
}
