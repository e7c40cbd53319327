//! Finds what a problem asks for in an author's source.

use std::collections::{BTreeMap, HashSet};

use super::routine::Routine;
use crate::language::Language;
use crate::model::{Call, Interface, Type};
use crate::source::{Definition, Outline, Source};
use crate::text::is_among;

/// What a driver calls.
#[derive(Debug, Clone, Default)]
pub struct Binding {
    /// The problem's class, if it asks for one.
    pub class: Option<String>,
    /// The one function, or those of the class's methods that the source has. By the problem's names.
    pub functions: BTreeMap<String, Definition>,
    /// The place of the one that is used among the problem's `call`s.
    pub call: usize,
    /// The types that the source declares, such as `Solution` or a `ListNode` of its own.
    pub declared: HashSet<String>,
    /// The one function, or the class's constructor and then its methods.
    pub routines: Vec<Routine>,
    /// What a driver shows to a function that does not fit: the starter code, or else the call.
    pub wanted: String,
}

pub enum Found {
    Function(Binding),
    WholeProgram,
    /// The name that the source lacks.
    Lacks(String),
}

impl Binding {
    pub fn find(text: &str, language: &Language, interface: &Interface) -> Found {
        let source = Source::scan(text, language);
        let mut binding = Self { declared: source.declared(), ..Self::default() };
        let wanted = match interface {
            Interface::Single { signature, .. } => std::slice::from_ref(signature),
            Interface::Class(class) => {
                let name = &class.constructor.name;
                if !binding.declared.contains(name) && source.definitions(name).is_empty() {
                    return Found::Lacks(name.clone());
                }
                binding.class = Some(name.clone());
                &class.methods
            }
            Interface::Calls(calls) => return binding.among(calls, &source, text),
        };
        for signature in wanted {
            let definitions = source.definitions(&signature.name);
            let fitting =
                definitions.iter().find(|own| own.parameters == signature.parameters.len());
            let Some(definition) = fitting.or(definitions.first()) else {
                return Found::Lacks(signature.name.clone());
            };
            binding.functions.insert(signature.name.clone(), definition.clone());
        }
        Found::Function(binding)
    }

    /// A source that reads the input is a whole program, whatever it defines.
    fn among(mut self, calls: &[Call], source: &Source, text: &str) -> Found {
        let defined = calls.iter().enumerate().flat_map(|(place, call)| {
            source
                .definitions(&call.name)
                .into_iter()
                .map(move |definition| (place, call, definition))
        });
        let best = defined.min_by_key(|(_, call, own)| own.parameters != call.arguments.len());
        let is_program = match source.language.main_marker.is_empty() {
            true => reads_input(source),
            false => source.has_main() && Outline::of(text.as_bytes(), source.language).reads_input,
        };
        match best {
            Some((place, call, definition)) if !is_program => {
                self.call = place;
                self.wanted = call.to_string();
                self.functions.insert(call.name.clone(), definition);
                Found::Function(self)
            }
            _ => Found::WholeProgram,
        }
    }

    /// The name that the source has for one of the problem's.
    pub fn spelled<'a>(&'a self, name: &'a str) -> &'a str {
        self.functions.get(name).map_or(name, |definition| &definition.name)
    }

    pub fn is_method(&self, routine: &Routine) -> bool {
        self.functions.get(&routine.name).is_some_and(|definition| definition.is_method)
    }

    /// Whether any of its arguments or results has this type, alone or in lists.
    pub fn has(&self, plain: &Type) -> bool {
        self.routines.iter().any(|routine| routine.has(plain))
    }

    /// What a report calls it.
    pub fn name(&self) -> String {
        let function = self.functions.values().next().map(|definition| &definition.name);
        self.class.as_ref().or(function).cloned().unwrap_or_default()
    }
}

/// For a language without a `main`. The outline's test would take a name such as `targets` for reading.
fn reads_input(source: &Source) -> bool {
    source.tokens.windows(2).any(|pair| match [pair[0].text, pair[1].text] {
        ["input" | "read" | "open", "("] | ["=", "input"] => true,
        [_, word] => is_among("stdin STDIN fileinput readline readFileSync gets", word),
    })
}
