//! Which of a starter's declarations a question asks for.

use std::cmp::Reverse;
use std::path::Path;

use super::declarations::{self, Declaration};
use super::examples::{argument_names, called_names};
use super::pattern::Pattern;
use super::refusals::{custom_driver, lacking_type};
use super::statement::Statement;
use super::types::read_type;
use crate::language::Languages;
use crate::model::{Class, Error, Interface, Parameter, Result, Signature};
use crate::source::{Source, Token};
use crate::text::plural;

/// Those whose types tell the most come first.
pub const STARTER_LANGUAGES: [&str; 3] = ["java", "cpp", "python"];

static CALLED: Pattern = Pattern::new(r"\w+\(");

pub struct Starter<'a> {
    /// For messages.
    pub name: &'a str,
    pub text: &'a str,
    /// One of `STARTER_LANGUAGES`.
    pub language: &'a str,
}

/// The one of `STARTER_LANGUAGES` that the file is in.
pub fn can_be_starter(file: &Path, languages: &Languages) -> Option<&'static str> {
    let owns = |id: &&str| languages.by_id(id).is_some_and(|language| language.owns(file));
    STARTER_LANGUAGES.into_iter().find(owns)
}

impl Starter<'_> {
    pub fn interface(&self, statement: &Statement) -> Result<Interface> {
        let languages = Languages::load()?;
        let tokens = Source::scan(self.text, languages.named(self.language)?).tokens;
        let declared = match self.language {
            "python" => declarations::in_python(self.text, &tokens),
            _ => declarations::in_braces(&tokens),
        };
        let input = statement.examples.first().map_or("", |example| &example.input);
        let called = called_names(input);
        let is_declared =
            |class: &String| declared.iter().any(|own| own.class.as_ref() == Some(class));
        if called.first().is_some_and(is_declared) {
            return self.class(&declared, &called, statement).map(Interface::Class);
        }
        let signature = self.signature(self.function(&declared, &tokens, input)?)?;
        Ok(Interface::Single { signature, changes: None })
    }

    /// A solution has functions of its own too. The question's takes the example's arguments, and
    /// no other calls it.
    fn function<'a>(
        &self,
        declared: &'a [Declaration],
        tokens: &[Token],
        input: &str,
    ) -> Result<&'a Declaration> {
        let has_class = declared.iter().any(|own| own.class.as_deref() == Some("Solution"));
        let home = has_class.then_some("Solution");
        let names = argument_names(input);
        let rank = |index: usize| {
            let own = &declared[index];
            let end = declared.get(index + 1).map_or(tokens.len(), |next| next.place);
            let mut outside = tokens[..own.place].iter().chain(&tokens[end..]);
            let is_called = outside.any(|token| token.text == own.name);
            let has_names = own.parameters.iter().map(|parameter| &parameter.name).eq(&names);
            let has_count = own.parameters.len() == names.len();
            (has_count && !is_called, has_names, !is_called, Reverse(index))
        };
        let may_be_asked = |index: &usize| {
            let own = &declared[*index];
            own.class.as_deref() == home && !matches!(own.name.as_str(), "main" | "Solution")
        };
        let best = (0..declared.len()).filter(may_be_asked).max_by_key(|index| rank(*index));
        match best {
            Some(index) => Ok(&declared[index]),
            None if declared.is_empty() => Err(self.lacks("function")),
            None => Err(custom_driver("its examples do not call the starter's class")),
        }
    }

    /// Its methods are those that the statement names, as a solution has others too.
    fn class(
        &self,
        declared: &[Declaration],
        called: &[String],
        statement: &Statement,
    ) -> Result<Class> {
        let name = &called[0];
        let mentioned = CALLED.all(&statement.text);
        let mut constructor =
            Signature { name: name.clone(), parameters: Vec::new(), result: None };
        let mut methods = Vec::<Signature>::new();
        for own in declared.iter().filter(|own| own.class.as_ref() == Some(name)) {
            if own.name == *name {
                constructor.parameters = self.parameters(own)?;
            } else if methods.iter().any(|earlier| earlier.name == own.name) {
                continue;
            } else if called.contains(&own.name) {
                methods.push(self.signature(own)?);
            } else if mentioned.contains(&format!("{}(", own.name).as_str()) {
                methods.extend(self.signature(own).ok());
            }
        }
        let is_missing = |call: &&String| methods.iter().all(|method| method.name != **call);
        match called[1..].iter().find(is_missing) {
            Some(missing) => Err(self.lacks(&format!("method `{missing}`"))),
            None => Ok(Class { constructor, methods }),
        }
    }

    fn signature(&self, declared: &Declaration) -> Result<Signature> {
        let parameters = self.parameters(declared)?;
        let result = match &declared.result {
            Some(written) => read_type(written).map_err(lacking_type)?,
            None if declared.class.as_deref().is_some_and(|class| class != "Solution") => None,
            None => return Err(self.lacks(&format!("type for the result of `{}`", declared.name))),
        };
        Ok(Signature { name: declared.name.clone(), parameters, result })
    }

    fn parameters(&self, declared: &Declaration) -> Result<Vec<Parameter>> {
        let mut parameters = Vec::new();
        for written in &declared.parameters {
            let kind = read_type(&written.kind).map_err(lacking_type)?;
            let count = plural(declared.parameters.len(), "argument");
            let kind = kind.ok_or_else(|| {
                self.lacks(&format!("types for the {count} of `{}`", declared.name))
            })?;
            parameters.push(Parameter { name: written.name.clone(), kind });
        }
        Ok(parameters)
    }

    fn lacks(&self, what: &str) -> Error {
        Error::new(format!("{} declares no {what}", self.name))
            .help("keep the declarations of the site's starter code, with their types")
    }
}
