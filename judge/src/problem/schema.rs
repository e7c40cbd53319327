//! `problem.toml` as a JSON Schema, for editors.

pub const SCHEMA: &str = include_str!("schema.json");

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::function::FUNCTION_KEYS;
    use super::super::groups::GROUP_KEYS;
    use super::super::load::{CASE_KEYS, PROBLEM_KEYS};
    use super::super::rules::{
        COMPARE_KEYS, FILES_KEYS, INPUT_KEYS, INPUT_VALIDATOR_KEYS, INTERACTOR_KEYS, LIMIT_KEYS,
    };

    #[test]
    fn it_has_the_loaders_keys() {
        let schema: serde_json::Value = serde_json::from_str(super::SCHEMA).unwrap();
        for (table, keys) in [
            ("", PROBLEM_KEYS),
            ("/properties/function", FUNCTION_KEYS),
            ("/properties/limits", LIMIT_KEYS),
            ("/properties/interactive", INTERACTOR_KEYS),
            ("/properties/files", FILES_KEYS),
            ("/properties/input", INPUT_KEYS),
            ("/properties/group/items", GROUP_KEYS),
            ("/definitions/compare", COMPARE_KEYS),
            ("/definitions/input_validator/anyOf/1", INPUT_VALIDATOR_KEYS),
            ("/definitions/case", CASE_KEYS),
        ] {
            let described =
                schema.pointer(table).unwrap()["properties"].as_object().unwrap().keys();
            assert_eq!(
                described.map(String::as_str).collect::<BTreeSet<_>>(),
                keys.iter().copied().collect()
            );
        }
    }
}
