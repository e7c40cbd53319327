//! What a problem asks for, if a solver may write a function or a class in place of a program.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::{Comparison, ValueRules};

#[derive(Debug, Clone, Default)]
pub struct Function {
    pub interface: Option<Interface>,
    /// The setter's own, by the id of their language. Each holds the `main`.
    pub drivers: BTreeMap<String, PathBuf>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Interface {
    /// A case holds its arguments. `changes` is the place of the one that is the answer after the call.
    Single { signature: Signature, changes: Option<usize> },
    /// A case holds a list of calls.
    Class(Class),
    /// The cases are ordinary text, and a whole program is taken too.
    Calls(Vec<Call>),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Class {
    /// It has the class's name.
    pub constructor: Signature,
    pub methods: Vec<Signature>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Type {
    Int,
    Long,
    Float,
    Bool,
    Char,
    String,
    ListNode,
    TreeNode,
    List(Box<Type>),
}

/// How one instance of a problem's input becomes a call.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Call {
    pub name: String,
    pub arguments: Vec<Argument>,
    pub result: Type,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Argument {
    /// A name of the input description.
    Name(String),
    List(Vec<Argument>),
}

impl Function {
    /// That of a problem that names none.
    pub fn usual_comparison(&self) -> Comparison {
        if self.has_values() {
            Comparison::Values(ValueRules::default())
        } else {
            Comparison::Lines
        }
    }

    /// Whether the cases hold JSON values.
    pub fn has_values(&self) -> bool {
        matches!(self.interface, Some(Interface::Single { .. } | Interface::Class(_)))
    }
}

impl Interface {
    /// As the problem writes them: the signature, the constructor and its methods, or the calls.
    pub fn signatures(&self) -> Vec<String> {
        match self {
            Self::Single { signature, .. } => vec![signature.to_string()],
            Self::Class(Class { constructor, methods }) => {
                [constructor].into_iter().chain(methods).map(ToString::to_string).collect()
            }
            Self::Calls(calls) => calls.iter().map(ToString::to_string).collect(),
        }
    }
}

impl Type {
    /// Those that are no list, with their names.
    pub const PLAIN: [(&str, Self); 8] = [
        ("int", Self::Int),
        ("long", Self::Long),
        ("float", Self::Float),
        ("bool", Self::Bool),
        ("char", Self::Char),
        ("string", Self::String),
        ("ListNode", Self::ListNode),
        ("TreeNode", Self::TreeNode),
    ];

    pub fn list_of(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    /// What the innermost lists hold, or the type itself.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::List(item) => item.innermost(),
            plain => plain,
        }
    }
}

impl Argument {
    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Name(name) => vec![name],
            Self::List(items) => items.iter().flat_map(Self::names).collect(),
        }
    }
}

fn joined(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::List(item) => write!(out, "{item}[]"),
            plain => {
                let mut names = Self::PLAIN.into_iter();
                out.write_str(names.find(|(_, kind)| kind == plain).map_or("", |(name, _)| name))
            }
        }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.name, self.kind)
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}({})", self.name, joined(&self.parameters))?;
        self.result.iter().try_for_each(|result| write!(out, " -> {result}"))
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(name) => out.write_str(name),
            Self::List(items) => write!(out, "[{}]", joined(items)),
        }
    }
}

impl fmt::Display for Call {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}({}) -> {}", self.name, joined(&self.arguments), self.result)
    }
}
