//! Polygon gives points to tests, and we give them to groups.

use super::xml::Element;
use crate::formats::foreign::one_line;
use crate::model::{Group, MAX_GROUPS, MAX_POINTS, Problem, Result, Scoring, round_points};

/// For the tests that have points and no group.
const UNGROUPED: &str = "tests";

/// What the package says of one test.
pub struct Worth<'a> {
    pub group: Option<&'a str>,
    points: f64,
}

/// One of our groups: a group of Polygon's, or those of its tests that are worth the same.
struct TestGroup<'a> {
    of: Option<&'a str>,
    scoring: Scoring,
    /// Of each test, where each counts by itself.
    each: f64,
    tests: Vec<usize>,
}

impl<'a> Worth<'a> {
    pub fn of(test: Element<'a>) -> Result<Self> {
        Ok(Self { group: test.attribute("group"), points: points(test)? })
    }
}

/// `worths` has an entry for each of the problem's cases. Without points, groups mean nothing.
pub fn add(testset: Element, worths: &[Worth], problem: &mut Problem) -> Result<()> {
    let declared = testset.all("groups/group");
    let too_many = || testset.refuse(format!("its points need more than {MAX_GROUPS} groups"));
    if declared.len() > MAX_GROUPS {
        return Err(too_many());
    }
    let stated = declared.iter().map(|group| points(*group)).sum::<Result<f64>>()?;
    if stated == 0.0 && worths.iter().all(|worth| worth.points == 0.0) {
        return Ok(());
    }
    let declaration =
        |name: Option<&str>| declared.iter().copied().find(|group| group.attribute("name") == name);

    let mut parts: Vec<TestGroup> = Vec::new();
    for (index, &Worth { group, points }) in worths.iter().enumerate() {
        if group.is_none() && points == 0.0 {
            continue;
        }
        let scoring = declaration(group).map_or(Ok(Scoring::Each), scoring)?;
        let each = if scoring == Scoring::Each { points } else { 0.0 };
        match parts.iter().position(|part| (part.of, part.each) == (group, each)) {
            Some(known) => parts[known].tests.push(index),
            None if parts.len() == MAX_GROUPS => return Err(too_many()),
            None => parts.push(TestGroup { of: group, scoring, each, tests: vec![index] }),
        }
    }

    for group in &declared {
        let has_tests = parts.iter().any(|part| part.of == group.attribute("name"));
        if !has_tests && (points(*group)? > 0.0 || group.first("dependencies/dependency").is_some())
        {
            return Err(group.refuse("this group has points or dependencies, but no test"));
        }
    }

    let names: Vec<_> = parts.iter().map(|part| name(part, &parts)).collect();
    for (place, (part, name)) in parts.iter().zip(&names).enumerate() {
        if names[..place].contains(name) {
            return Err(testset.refuse(format!("two of its groups would be called `{name}`")));
        }
        let declaration = declaration(part.of);
        let mut needs = Vec::new();
        for dependency in declaration.iter().flat_map(|it| it.all("dependencies/dependency")) {
            let needed = Some(dependency.required_attribute("group")?);
            if !declared.iter().any(|group| group.attribute("name") == needed)
                && !parts.iter().any(|other| other.of == needed)
            {
                return Err(dependency.error("the package has no such group"));
            }
            let its_parts = parts.iter().zip(&names).filter(|(other, _)| other.of == needed);
            needs.extend(its_parts.map(|(_, name)| name.clone()));
        }
        let points = total(part, worths, declaration)?;
        let (name, scoring) = (name.clone(), part.scoring);
        part.tests.iter().for_each(|&test| problem.cases[test].groups.push(name.clone()));
        problem.groups.push(Group { name, points, scoring, needs, ..Group::default() });
    }
    Ok(())
}

/// Whether a group that counts as a whole has several tests with points.
pub fn has_shared_points(testset: Element) -> Result<bool> {
    let worths =
        testset.all("tests/test").into_iter().map(Worth::of).collect::<Result<Vec<_>>>()?;
    let is_shared = |group: Element| {
        let own = worths.iter().filter(|worth| worth.group == group.attribute("name"));
        matches!(scoring(group), Ok(Scoring::All))
            && own.filter(|test| test.points > 0.0).count() > 1
    };
    Ok(testset.all("groups/group").into_iter().any(is_shared))
}

fn points(element: Element) -> Result<f64> {
    element.attribute("points").map_or(Ok(0.0), |it| element.number(it, 0.0..=MAX_POINTS))
}

fn scoring(group: Element) -> Result<Scoring> {
    match group.attribute("points-policy") {
        Some("complete-group") => Ok(Scoring::All),
        Some("each-test") | None => Ok(Scoring::Each),
        Some(other) => Err(group.refuse(format!("it has the points policy `{other}`"))),
    }
}

fn name(part: &TestGroup, parts: &[TestGroup]) -> String {
    let name = one_line(part.of.unwrap_or(UNGROUPED));
    match parts.iter().filter(|other| other.of == part.of).count() {
        1 => name,
        _ => format!("{name} ({} each)", part.each),
    }
}

/// A group may state its points too, or alone.
fn total(part: &TestGroup, worths: &[Worth], declaration: Option<Element>) -> Result<f64> {
    let own = round_points(part.tests.iter().map(|&test| worths[test].points).sum());
    let Some(group) = declaration else { return Ok(own) };
    let of_tests = worths.iter().filter(|worth| worth.group == part.of).map(|worth| worth.points);
    match (round_points(points(group)?), round_points(of_tests.sum())) {
        (stated, 0.0) => Ok(stated),
        (stated, of_tests) if stated == 0.0 || stated == of_tests => Ok(own),
        (stated, of_tests) => {
            Err(group.refuse(format!("this group has {stated} points, and its tests {of_tests}")))
        }
    }
}
