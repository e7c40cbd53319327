//! What the names in a statement mean: the arguments, their lengths and their columns.

use std::collections::{BTreeMap, BTreeSet};

use super::expr::{Expr, Part, Place};
use crate::formats::leetcode::pattern::Pattern;
use crate::formats::leetcode::types::depth;
use crate::model::{Interface, Parameter, Type};

/// Longer rows of a fixed length are a grid's.
const MOST_COLUMNS: i64 = 6;

static PATH: Pattern = Pattern::new(r"^(\w+)((?:\[\w+\])*)(\.length(?:\(\))?|\.size\(\))?$");
static INDEX: Pattern = Pattern::new(r"\w+");

#[derive(Default)]
pub struct Names {
    /// Of all the methods. The constraints treat those of one name as one.
    pub arguments: Vec<Parameter>,
    /// The statement's own, such as the `n` of `n == nums.length`.
    pub aliases: BTreeMap<String, Expr>,
    /// The lengths that follow from something else.
    lengths: BTreeMap<Place, Expr>,
    /// The lengths of rows or of words that are all equally long.
    pub uniform: BTreeSet<Place>,
}

impl Names {
    /// `None` if a type is beyond descriptions, or one name has two types.
    pub fn of(interface: &Interface) -> Option<Self> {
        let signatures = match interface {
            Interface::Single { signature, .. } => vec![signature],
            Interface::Class(class) => {
                [&class.constructor].into_iter().chain(&class.methods).collect()
            }
            Interface::Calls(_) => return None,
        };
        let mut names = Self::default();
        for parameter in signatures.into_iter().flat_map(|signature| &signature.parameters) {
            let is_forest =
                depth(&parameter.kind) > 1 && *parameter.kind.innermost() == Type::TreeNode;
            match names.argument(&parameter.name) {
                _ if is_forest || depth(&parameter.kind) > 2 => return None,
                Some(earlier) if names.arguments[earlier] != *parameter => return None,
                Some(_) => {}
                None => names.arguments.push(parameter.clone()),
            }
        }
        Some(names)
    }

    pub fn argument(&self, name: &str) -> Option<usize> {
        self.arguments.iter().position(|argument| argument.name == name)
    }

    pub fn is_known(&self, name: &str) -> bool {
        self.argument(name).is_some() || self.aliases.contains_key(name)
    }

    pub fn depth(&self, argument: usize) -> usize {
        depth(&self.arguments[argument].kind)
    }

    pub fn item(&self, argument: usize) -> &Type {
        self.arguments[argument].kind.innermost()
    }

    pub fn is_text(&self, argument: usize) -> bool {
        matches!(self.item(argument), Type::String | Type::Char)
    }

    pub fn has_nodes(&self, argument: usize) -> bool {
        matches!(self.item(argument), Type::ListNode | Type::TreeNode)
    }

    pub fn those(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.arguments.len()).filter(|argument| is_wanted(*argument)).collect()
    }

    /// The number that a path such as `n`, `nums[i]` or `grid[0].length` means.
    pub fn number(&self, path: &str) -> Option<Expr> {
        if let Some(meaning) = self.aliases.get(path) {
            let is_text = |place: &Place| {
                matches!(place.part, Part::Column(_)) && self.is_text(place.argument)
            };
            return (!meaning.places().iter().any(is_text)).then(|| meaning.clone());
        }
        let found = PATH.captures(path)?;
        let (argument, indices) = (self.argument(&found[1])?, INDEX.all(found.get(2)?.as_str()));
        let (depth, is_length) = (self.depth(argument), found.get(3).is_some());
        let is_any = |index: &&str| index.parse::<usize>().is_err() && !self.is_known(index);
        let levels = depth + usize::from(*self.item(argument) == Type::String);
        let part = match indices[..] {
            ["0"] if is_length && levels > 1 => Part::Length(1),
            [first, second] if first == second => return None,
            _ if is_length && indices.len() < levels && indices.iter().all(is_any) => {
                Part::Length(indices.len())
            }
            _ if is_length || indices.len() != depth || self.is_text(argument) => return None,
            _ if indices.iter().all(is_any) => Part::Value,
            [row, column] if is_any(&row) => Part::Column(column.parse().ok()?),
            _ => return None,
        };
        Some(Expr::Of(Place { argument, part }))
    }

    /// Whether the argument is a list or a grid of integers, whose cells a rule may name.
    pub fn has_cells(&self, argument: usize) -> bool {
        let holds_integers = matches!(self.item(argument), Type::Int | Type::Long);
        holds_integers && self.depth(argument) > 0 && self.columns(argument).is_empty()
    }

    /// The argument that a path such as `s` or `words[i]` is about, as a whole.
    pub fn subject(&self, path: &str) -> Option<usize> {
        let found = PATH.captures(path).filter(|found| found.get(3).is_none())?;
        let is_one_item = found[2].contains(|next: char| next.is_ascii_digit());
        self.argument(&found[1]).filter(|_| !is_one_item)
    }

    /// Whether an input has just one of it.
    pub fn is_single(&self, place: Place) -> bool {
        match place.part {
            Part::Length(level) => level == 0 || self.uniform.contains(&place),
            Part::Factor => true,
            Part::Value => self.depth(place.argument) == 0,
            Part::Column(_) | Part::Whole => false,
        }
    }

    /// Has a length follow from `value`, unless one of the two is spoken for.
    pub fn define(&mut self, length: Place, value: &Expr) -> bool {
        let value = self.resolve(value);
        let is_free =
            |place: &Place| matches!(place.part, Part::Length(_)) || self.is_single(*place);
        // A formula holds no length that follows from another, so resolving one stays cheap.
        let is_in_formula =
            |known: &Expr| !matches!(known, Expr::Of(_)) && known.places().contains(&length);
        let may_define = matches!(length.part, Part::Length(_))
            && !self.lengths.contains_key(&length)
            && !self.lengths.values().any(is_in_formula)
            && value.places().len() <= 3
            && value.places().iter().all(|place| *place != length && is_free(place));
        if may_define {
            self.uniform.extend(value.places());
            self.lengths.insert(length, value);
        }
        may_define
    }

    /// In terms of what follows from nothing else.
    pub fn resolve(&self, expr: &Expr) -> Expr {
        expr.replace(&|place| {
            self.lengths.get(&place).map_or(Expr::Of(place), |value| self.resolve(value))
        })
    }

    pub fn length(&self, argument: usize, level: usize) -> Expr {
        self.resolve(&Expr::Of(Place { argument, part: Part::Length(level) }))
    }

    /// The columns, if each row is a few numbers with meanings of their own.
    pub fn columns(&self, argument: usize) -> Vec<Place> {
        let has_rows =
            self.depth(argument) == 2 && !self.is_text(argument) && !self.has_nodes(argument);
        let count = match self.length(argument, 1) {
            Expr::Number(count @ 1..=MOST_COLUMNS) if has_rows => count as usize,
            _ => 0,
        };
        (0..count).map(|column| Place { argument, part: Part::Column(column) }).collect()
    }

    /// What the description calls it.
    pub fn spell(&self, place: Place) -> String {
        let own = &self.arguments[place.argument].name;
        let is_its_alias =
            |(_, meaning): &(&String, &Expr)| self.resolve(meaning) == Expr::Of(place);
        let alias = self.aliases.iter().find(is_its_alias).map(|(name, _)| name.clone());
        let is_shared = self.depth(place.argument) > 0 && self.uniform.contains(&place);
        match place.part {
            Part::Value | Part::Whole => own.clone(),
            Part::Length(level) if level == self.depth(place.argument) && !is_shared => {
                format!("len({own})")
            }
            Part::Factor => alias.unwrap_or_default(),
            Part::Length(0) => alias.unwrap_or_else(|| format!("{own}_length")),
            Part::Length(1) => alias.unwrap_or_else(|| format!("{own}_width")),
            Part::Length(_) => alias.unwrap_or_else(|| format!("{own}_letters")),
            Part::Column(column) => alias.unwrap_or_else(|| format!("{own}_{column}")),
        }
    }
}
