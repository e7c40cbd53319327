//! The flags of Kattis' default comparison.

use crate::model::{Error, Result, TokenRules, Tolerance};

pub fn from_flags(flags: &[String]) -> Result<TokenRules> {
    let mut rules = TokenRules { ignore_case: true, ..TokenRules::default() };
    let (mut absolute, mut relative) = (None, None);
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut number = || {
            let number = flags.next().and_then(|word| word.parse::<f64>().ok());
            let number = number.filter(|number| number.is_finite() && *number >= 0.0);
            number.map(Some).ok_or_else(|| Error::new(format!("`{flag}` needs a number after it")))
        };
        match flag.to_lowercase().as_str() {
            "case_sensitive" => rules.ignore_case = false,
            "space_change_sensitive" => rules.exact_spacing = true,
            "float_absolute_tolerance" => absolute = number()?,
            "float_relative_tolerance" => relative = number()?,
            "float_tolerance" => [absolute, relative] = [number()?; 2],
            _ => return Err(Error::new(format!("`{flag}` is no flag of the default comparison"))),
        }
    }
    let tolerance = absolute.or(relative).map(|_| Tolerance { absolute, relative });
    Ok(TokenRules { tolerance, ..rules })
}

pub fn to_flags(rules: TokenRules) -> Vec<String> {
    let switches =
        [("case_sensitive", !rules.ignore_case), ("space_change_sensitive", rules.exact_spacing)];
    let mut flags: Vec<_> = switches.iter().filter(|it| it.1).map(|it| it.0.to_owned()).collect();
    let Some(Tolerance { absolute, relative }) = rules.tolerance else { return flags };
    for (kind, bound) in [("absolute", absolute), ("relative", relative)] {
        if let Some(bound) = bound {
            flags.extend([format!("float_{kind}_tolerance"), format!("{bound:e}")]);
        }
    }
    flags
}
