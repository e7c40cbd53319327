//! A question as the API of leetcode.com or leetcode.cn gives it.

use std::path::Path;

use serde_json::Value;

use super::html;
use super::question::{Question, in_file};
use super::refusals::{Kind, custom_driver, lacking_type};
use super::starter::{STARTER_LANGUAGES, Starter};
use super::statement::Statement;
use super::types::{depth, read_type};
use crate::formats::foreign::{ForeignProblem, one_line, slug};
use crate::model::{Class, Error, Interface, Parameter, Result, Signature};

pub fn is_question(json: &Value) -> bool {
    question_in(json).is_some()
}

fn question_in(json: &Value) -> Option<&Value> {
    let places = [&json["data"]["question"], &json["question"], json];
    places.into_iter().find(|place| place.get("metaData").or(place.get("titleSlug")).is_some())
}

pub fn read_json(json: &Value, file: &Path) -> Result<ForeignProblem> {
    read(question_in(json).unwrap_or(json)).map_err(|error| in_file(error, file))
}

fn read(question: &Value) -> Result<ForeignProblem> {
    let meta = match &question["metaData"] {
        Value::String(text) => serde_json::from_str(text).unwrap_or_default(),
        other => other.clone(),
    };
    if let Some(kind) = Kind::of_category(category(question, &meta)) {
        return Err(kind.refusal());
    }
    if !meta.is_object() {
        return Err(incomplete("`metaData`"));
    }
    let content = question["content"].as_str().filter(|content| !content.trim().is_empty());
    let statement = &Statement::read(content.ok_or_else(|| incomplete("English `content`"))?)?;
    let starter = starter(question).filter(|_| meta["manual"] == true);
    let interface = match &starter {
        // With a driver written by hand, `metaData` describes the input and not the function.
        Some(starter) => starter.interface(statement)?,
        None if meta["manual"] == true => {
            return Err(custom_driver("its `metaData` says `manual`"));
        }
        None => interface(&meta)?,
    };
    let has_python_types = starter.is_some_and(|starter| starter.language == "python");
    let title = text(&question["title"]);
    let mut foreign = Question { title, statement, interface, has_python_types }.into_foreign()?;
    if let Some(translated) = question["translatedContent"].as_str().filter(|own| !own.is_empty()) {
        foreign.add_statement(&html::render(translated)?.markdown);
    }
    let problem = &mut foreign.problem;
    problem.slug = question["titleSlug"].as_str().map_or(problem.slug.clone(), slug);
    problem.difficulty = text(&question["difficulty"]).to_lowercase().parse().ok();
    problem.source = Some(one_line(&format!("LeetCode {}", text(&question["questionFrontendId"]))));
    let tags =
        items(&question["topicTags"]).iter().map(|tag| one_line(text(&tag["name"])).to_lowercase());
    problem.tags = tags.filter(|tag| !tag.is_empty()).collect();
    Ok(foreign)
}

/// A query need not ask for `categoryTitle`.
fn category<'a>(question: &'a Value, meta: &Value) -> &'a str {
    let is_script = |language: &Value| matches!(text(language), "javascript" | "typescript");
    let languages = items(&meta["languages"]);
    match question["categoryTitle"].as_str() {
        Some(title) if Kind::of_category(title).is_some() => title,
        _ if meta["database"] == true => "Database",
        _ if meta["shell"] == true => "Shell",
        _ if !languages.is_empty() && languages.iter().all(is_script) => "JavaScript",
        _ => "",
    }
}

fn starter(question: &Value) -> Option<Starter<'_>> {
    STARTER_LANGUAGES.into_iter().find_map(|language| {
        let slug = if language == "python" { "python3" } else { language };
        let snippet =
            items(&question["codeSnippets"]).iter().find(|own| own["langSlug"] == slug)?;
        Some(Starter { name: "its starter code", text: text(&snippet["code"]), language })
    })
}

fn interface(meta: &Value) -> Result<Interface> {
    if let Some(name) = meta["classname"].as_str() {
        let constructor = Signature { result: None, ..signature(name, &meta["constructor"])? };
        let mut methods = Vec::<Signature>::new();
        for method in items(&meta["methods"]) {
            let method = signature(text(&method["name"]), method)?;
            methods.retain(|earlier| earlier.name != method.name);
            methods.push(method);
        }
        return Ok(Interface::Class(Class { constructor, methods }));
    }
    let signature = signature(text(&meta["name"]), meta)?;
    let is_list =
        |place: &usize| signature.parameters.get(*place).is_some_and(|own| depth(&own.kind) > 0);
    let changes = meta["output"]["paramindex"].as_u64().map(|place| place as usize);
    let changes = changes.filter(|place| signature.result.is_none() && is_list(place));
    Ok(Interface::Single { signature, changes })
}

fn signature(name: &str, declared: &Value) -> Result<Signature> {
    let kind = |typed: &Value| read_type(text(&typed["type"])).map_err(lacking_type);
    let mut parameters = Vec::new();
    // Those with a `lang` are the lengths that only C passes.
    for parameter in items(&declared["params"]).iter().filter(|own| own["lang"].is_null()) {
        let kind = kind(parameter)?.ok_or_else(|| incomplete("type for an argument"))?;
        parameters.push(Parameter { name: text(&parameter["name"]).trim().into(), kind });
    }
    Ok(Signature { name: name.trim().into(), parameters, result: kind(&declared["return"])? })
}

fn incomplete(what: &str) -> Error {
    Error::new(format!("it has no {what}"))
        .help("save the question again with its `content` and `metaData`; a paid one needs a login")
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
