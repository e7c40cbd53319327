//! The `[[group]]` tables of `problem.toml`, and the keys that name them.

use strum::VariantArray;

use super::fields::{Field, Table};
use super::units;
use crate::model::{Group, MAX_GROUPS, Members, Result, Scoring};
use crate::text::{printable, suggest};

pub const GROUP_KEYS: &[&str] = &["name", "points", "require", "scoring", "needs"];

pub fn groups(top: &Table, is_described: bool) -> Result<Vec<Group>> {
    let (fields, mut groups) = (top.items("group"), Vec::<Group>::new());
    if let Some(extra) = fields.get(MAX_GROUPS) {
        let message = format!("a problem has at most {MAX_GROUPS} groups");
        return Err(extra.error(message, "for points case by case, use `scoring = \"each\"`"));
    }
    let tables = fields.iter().map(|it| it.table(GROUP_KEYS)).collect::<Result<Vec<_>>>()?;
    for table in &tables {
        groups.push(group(table, &groups, is_described)?);
    }
    for (index, table) in tables.iter().enumerate() {
        for field in table.items("needs") {
            let needed = named(field, &groups)?.name.clone();
            groups[index].needs.push(needed);
        }
    }
    Ok(groups)
}

fn group(table: &Table, earlier: &[Group], is_described: bool) -> Result<Group> {
    let name = |field: Field| match field.text()?.trim() {
        name if name.is_empty() || printable(name) != name => {
            Err(field.error("this cannot be the name of a group", "write `name = \"small\"`"))
        }
        name if earlier.iter().any(|group| group.name == name) => {
            let message = format!("two groups are named `{name}`");
            Err(field.error(message, "give each a name of its own"))
        }
        name => Ok(name.to_owned()),
    };
    let members = |field: Field| match field.text()?.trim() {
        "true" => Ok(Members::All),
        _ if is_described => field.description().map(Members::Meeting),
        _ => Err(field.error(
            "a rule names values of the input, and this problem does not describe its input",
            "add a `description` under [input], or give cases `groups = […]` instead",
        )),
    };
    let missing = |key, example| {
        table.error(format!("this group has no {key}"), format!("add `{key} = {example}`"))
    };
    Ok(Group {
        name: table.read("name", name)?.ok_or_else(|| missing("name", "\"small\""))?,
        points: table.read("points", units::points)?.ok_or_else(|| missing("points", "30"))?,
        members: table.read("require", members)?.unwrap_or_default(),
        scoring: table
            .read("scoring", |field| field.choice(Scoring::VARIANTS))?
            .unwrap_or_default(),
        needs: Vec::new(),
    })
}

/// A case's `groups`.
pub fn listed(case: &Table, groups: &[Group]) -> Result<Vec<String>> {
    let name = |field: Field| match named(field, groups)? {
        Group { name, members: Members::Listed, .. } => Ok(name.clone()),
        Group { name, .. } => Err(field.error(
            format!("the group `{name}` has a rule, which decides its cases"),
            "remove the name here, or the group's `require`",
        )),
    };
    case.items("groups").into_iter().map(name).collect()
}

fn named<'g>(field: Field, groups: &'g [Group]) -> Result<&'g Group> {
    let name = field.text()?.trim();
    groups.iter().find(|group| group.name == name).ok_or_else(|| {
        let help = match groups {
            [] => "add a `[[group]]` with a `name` and `points`".into(),
            _ => suggest(name, groups.iter().map(|it| it.name.as_str()), "the groups are"),
        };
        field.error(format!("there is no group `{name}`"), help)
    })
}
