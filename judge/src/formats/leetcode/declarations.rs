//! The functions that a Python, Java or C++ file declares, with their types as they are written.

use crate::source::Token;

const MOST_DECLARATIONS: usize = 500;
const MOST_TOKENS_IN_HEAD: usize = 400;
const BODY_STARTS: [&str; 5] = ["{", ":", "const", "noexcept", "throws"];

pub struct Declaration {
    pub class: Option<String>,
    /// A constructor has its class's.
    pub name: String,
    pub parameters: Vec<Written>,
    /// `None` if Python's annotation is left out.
    pub result: Option<String>,
    /// Of its name, among the tokens.
    pub place: usize,
}

pub struct Written {
    pub name: String,
    /// Empty if Python's annotation is left out.
    pub kind: String,
}

/// What a declaration lies in.
enum Scope<'a> {
    Class(&'a str),
    Body,
}

pub fn in_python(text: &str, tokens: &[Token]) -> Vec<Declaration> {
    let (mut found, mut scopes) = (Vec::new(), Vec::<(usize, Scope)>::new());
    for (place, pair) in tokens.windows(2).enumerate() {
        let (keyword, name) = (&pair[0], pair[1].text);
        if !matches!(keyword.text, "class" | "def") || found.len() == MOST_DECLARATIONS {
            continue;
        }
        let before = &text[..keyword.span.start];
        let indent = before.len() - before.trim_end_matches([' ', '\t']).len();
        while scopes.pop_if(|(outer, _)| *outer >= indent).is_some() {}
        match (keyword.text, scopes.last()) {
            ("class", _) | (_, Some((_, Scope::Body))) => {}
            (_, Some((_, Scope::Class(class)))) => {
                found.extend(python_function(tokens, place + 1, Some(class)))
            }
            (_, None) => found.extend(python_function(tokens, place + 1, None)),
        }
        scopes
            .push((indent, if keyword.text == "class" { Scope::Class(name) } else { Scope::Body }));
    }
    found
}

fn python_function(tokens: &[Token], place: usize, class: Option<&str>) -> Option<Declaration> {
    let (parameters, after) = parameters(&tokens[place + 1..])?;
    let written = |parameter: &[Token]| Written {
        name: parameter[0].text.into(),
        kind: spell(parameter.get(2..).unwrap_or_default()),
    };
    let head =
        &after[..after.iter().take(MOST_TOKENS_IN_HEAD).position(|token| token.text == ":")?];
    let name = class.filter(|_| tokens[place].text == "__init__").unwrap_or(tokens[place].text);
    let parameters = parameters.into_iter().filter(|parameter| parameter[0].text != "self");
    Some(Declaration {
        class: class.map(String::from),
        name: name.into(),
        parameters: parameters.map(written).collect(),
        result: head.get(1..).map(spell),
        place,
    })
}

/// For Java and C++.
pub fn in_braces(tokens: &[Token]) -> Vec<Declaration> {
    let (mut found, mut scopes, mut next_class) = (Vec::new(), Vec::new(), None);
    for (place, token) in tokens.iter().enumerate() {
        match token.text {
            "class" | "struct" => next_class = tokens.get(place + 1).map(|name| name.text),
            ";" | "(" => next_class = None,
            "{" => scopes.push(next_class.take().map_or(Scope::Body, Scope::Class)),
            "}" => drop(scopes.pop()),
            _ if !token.is_word() || found.len() == MOST_DECLARATIONS => {}
            _ => match scopes.last() {
                Some(Scope::Body) => {}
                Some(Scope::Class(class)) => {
                    found.extend(typed_function(tokens, place, Some(class)))
                }
                None => found.extend(typed_function(tokens, place, None)),
            },
        }
    }
    found
}

fn typed_function(tokens: &[Token], place: usize, class: Option<&str>) -> Option<Declaration> {
    let name = &tokens[place];
    let (parameters, after) = parameters(&tokens[place + 1..])?;
    if !BODY_STARTS.contains(&after.first()?.text) {
        return None;
    }
    let is_in_result =
        |token: &&Token| token.line == name.line && !matches!(token.text, ";" | "{" | "}" | ":");
    let before = tokens[..place].iter().rev().take(MOST_TOKENS_IN_HEAD);
    let start = place - before.take_while(is_in_result).count();
    let written = |parameter: &[Token]| {
        // Java also allows `int nums[]`.
        let at = parameter.iter().rposition(Token::is_word)?;
        let kind = spell(&parameter[..at]) + &spell(&parameter[at + 1..]);
        Some(Written { name: parameter[at].text.into(), kind })
    };
    Some(Declaration {
        class: class.map(String::from),
        name: name.text.into(),
        parameters: parameters.into_iter().map(written).collect::<Option<_>>()?,
        result: Some(spell(&tokens[start..place])),
        place,
    })
}

type Tokens<'a> = &'a [Token<'a>];

/// Those in the brackets that `tokens` start with, without their defaults; and what follows.
fn parameters(tokens: Tokens<'_>) -> Option<(Vec<Tokens<'_>>, Tokens<'_>)> {
    tokens.first().filter(|open| open.text == "(")?;
    let (mut found, mut start, mut depth) = (Vec::new(), 1, 0);
    for (place, token) in tokens.iter().enumerate().take(MOST_TOKENS_IN_HEAD) {
        depth += match token.text {
            "<" => 1,
            ">" => -1,
            ">>" => -2,
            _ => token.nesting(),
        };
        if depth <= 0 || depth == 1 && token.text == "," {
            let declared = tokens[start..place].split(|token| token.text == "=").next();
            found.extend(declared.filter(|declared| !declared.is_empty()));
            start = place + 1;
        }
        if depth <= 0 {
            return Some((found, &tokens[start..]));
        }
    }
    None
}

fn spell(tokens: &[Token]) -> String {
    let runs = tokens.chunk_by(|left, right| !left.is_word() || !right.is_word());
    let spell_run = |run: &[Token]| -> String {
        run.iter().map(|token| token.string().unwrap_or(token.text)).collect()
    };
    runs.map(spell_run).collect::<Vec<_>>().join(" ")
}
