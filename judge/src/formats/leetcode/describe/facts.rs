//! What has been understood of a statement.

use std::collections::{BTreeMap, BTreeSet};

use super::expr::{Expr, Place};
use super::names::Names;

#[derive(Default)]
pub struct Facts {
    pub names: Names,
    pub relations: Vec<Relation>,
    /// By argument.
    pub alphabets: BTreeMap<usize, BTreeSet<char>>,
    pub rules: Vec<Rule>,
    /// For a class.
    pub most_calls: Option<i64>,
    /// The numbers of the constraints that these facts hold in full.
    pub understood: BTreeSet<usize>,
}

#[derive(Clone)]
pub struct Relation {
    pub left: Expr,
    pub sign: Sign,
    pub right: Expr,
    /// The number of its constraint. `None` if it only follows from other relations.
    pub constraint: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum Sign {
    #[strum(to_string = "<")]
    Less,
    #[strum(to_string = "<=")]
    AtMost,
    #[strum(to_string = "==")]
    Equal,
    #[strum(to_string = "!=")]
    Unequal,
}

/// A property of all the values of one argument.
#[derive(PartialEq)]
pub struct Rule {
    pub property: Property,
    /// At least one.
    pub places: Vec<Place>,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Property {
    Distinct,
    Sorted,
    Tree,
    Connected,
    Simple,
    Acyclic,
}

impl Facts {
    pub fn new(names: Names) -> Self {
        Self { names, ..Self::default() }
    }

    pub fn add_rule(&mut self, property: Property, places: &[Place]) {
        let rule = Rule { property, places: places.into() };
        if !places.is_empty() && !self.rules.contains(&rule) {
            self.rules.push(rule);
        }
    }

    pub fn has(&self, property: Property) -> bool {
        self.rules.iter().any(|rule| rule.property == property)
    }
}

impl Relation {
    pub fn places(&self) -> Vec<Place> {
        [self.left.places(), self.right.places()].concat()
    }

    pub fn replace(&self, new: &dyn Fn(Place) -> Expr) -> Self {
        Self { left: self.left.replace(new), right: self.right.replace(new), ..*self }
    }
}
