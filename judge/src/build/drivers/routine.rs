//! The types of what a driver calls, for languages that check them before the program runs.

use crate::model::{Call, Interface, Signature, Type};

/// A function, a constructor or a method.
#[derive(Debug, Clone)]
pub struct Routine {
    /// As the problem spells it.
    pub name: String,
    /// Their types are not known if the cases are ordinary text.
    pub arguments: Vec<Option<Type>>,
    pub result: Option<Type>,
    /// The place of the argument that is the answer after the call.
    pub changes: Option<usize>,
}

impl Routine {
    /// The one function, or a constructor and then its methods. `call` is the place of the one in use.
    pub fn all(interface: &Interface, call: usize) -> Vec<Self> {
        match interface {
            Interface::Single { signature, changes } => {
                vec![Self { changes: *changes, ..Self::declared(signature) }]
            }
            Interface::Class(class) => {
                [&class.constructor].into_iter().chain(&class.methods).map(Self::declared).collect()
            }
            Interface::Calls(calls) => calls.get(call).map(Self::called).into_iter().collect(),
        }
    }

    fn declared(Signature { name, parameters, result }: &Signature) -> Self {
        let arguments = parameters.iter().map(|parameter| Some(parameter.kind.clone())).collect();
        Self { name: name.clone(), arguments, result: result.clone(), changes: None }
    }

    fn called(Call { name, arguments, result }: &Call) -> Self {
        let arguments = vec![None; arguments.len()];
        Self { name: name.clone(), arguments, result: Some(result.clone()), changes: None }
    }

    /// Whether it takes or gives `plain`, alone or in lists.
    pub fn has(&self, plain: &Type) -> bool {
        self.arguments.iter().chain([&self.result]).flatten().any(|kind| kind.innermost() == plain)
    }
}

/// For starter code. `keywords` has spaces between them.
pub fn unreserved(name: &str, keywords: &str) -> String {
    let is_reserved = keywords.split_whitespace().any(|keyword| keyword == name);
    if is_reserved { format!("{name}_") } else { name.into() }
}
