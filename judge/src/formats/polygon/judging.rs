//! A package's checker, interactor and input validators.

use super::groups::has_shared_points;
use super::programs::{Programs, Tool};
use super::xml::Element;
use crate::formats::foreign::ForeignProblem;
use crate::model::{Comparison, Helper, InputValidator, NamedFiles, Protocol, Result};

const GROUP_QUESTIONS: [&str; 4] =
    ["checker . group (", "checker . testset (", "getGroup ( )", "getTestset ( )"];

pub struct Judging<'a> {
    pub root: Element<'a>,
    pub settings: Element<'a>,
    pub testset: Element<'a>,
    pub programs: &'a Programs<'a>,
}

impl Judging<'_> {
    /// `groups` has the name of each case's group in Polygon, which programs may be told.
    pub fn add(&self, groups: &[Option<&str>], foreign: &mut ForeignProblem) -> Result<()> {
        self.add_interactor(foreign)?;
        // An old `testlib.h` would refuse the arguments, so only a checker that uses them gets them.
        let checker = self.add_helper(self.root.required("assets/checker")?, foreign)?;
        let is_told = asks_for_group(&checker);
        let comparison = |group| {
            let args = if is_told { self.arguments(group) } else { Vec::new() };
            Comparison::Checker(helper(&checker, args))
        };

        let mut tools = Vec::new();
        for place in ["assets/validators/validator", "assets/validator"] {
            for element in self.root.all(place) {
                tools.push(self.programs.add_tool(element, foreign)?);
            }
        }
        let validators = |group| {
            let validator = |tool: &Tool| InputValidator {
                program: tool.path.clone(),
                args: self.arguments(group),
                follows_kattis: false,
            };
            Vec::from_iter(tools.iter().map(validator))
        };

        let problem = &mut foreign.problem;
        (problem.comparison, problem.input.validators) = (comparison(None), validators(None));
        for (case, &group) in problem.cases.iter_mut().zip(groups) {
            case.comparison = Some(comparison(group)).filter(|own| *own != problem.comparison);
            case.input_validators =
                Some(validators(group)).filter(|own| *own != problem.input.validators);
        }
        Ok(())
    }

    fn add_interactor(&self, foreign: &mut ForeignProblem) -> Result<()> {
        let Some(element) = self.root.first("assets/interactor") else { return Ok(()) };
        let interactor = self.add_helper(element, foreign)?;
        if asks_for_group(&interactor) {
            return Err(element.refuse("its interactor asks for the test's group or testset"));
        }
        if foreign.problem.files != NamedFiles::default() {
            return Err(self.settings.refuse("its solutions talk to the interactor through files"));
        }
        foreign.problem.interactor = Some(helper(&interactor, Vec::new()));
        Ok(())
    }

    /// A checker or an interactor, unless it gives scores that would be misread here.
    fn add_helper(&self, element: Element, foreign: &mut ForeignProblem) -> Result<Tool> {
        let tool = self.programs.add_tool(element, foreign)?;
        let has_points = foreign.problem.max_points().is_some();
        let gives_points = tool.mentions("quitp (");
        let fault = if element.attribute("type").is_some_and(|kind| kind != "testlib") {
            "does not follow testlib's protocol"
        } else if tool.mentions("ru . ifmo . testlib") {
            "needs the library testlib4j"
        } else if tool.mentions("quitpi (") {
            "calls `quitpi`, whose scores only a scorer can read"
        } else if has_points && tool.mentions("_pc (") {
            "gives scores with `_pc`, whose scale the package does not state"
        } else if gives_points && !has_points {
            "gives points, and no test says how many it is worth"
        } else if gives_points && self.settings.is_set("treat-points-from-checker-as-percent") {
            "gives points as percentages"
        } else if gives_points && has_shared_points(self.testset)? {
            "gives points, which may be meant for one test or for its whole group"
        } else {
            return Ok(tool);
        };
        Err(element.refuse(format!("its {} {fault}", element.name())))
    }

    fn arguments(&self, group: Option<&str>) -> Vec<String> {
        let named = [("--testset", self.testset.attribute("name")), ("--group", group)];
        let given = named.into_iter().filter_map(|(flag, name)| Some([flag, name?]));
        given.flatten().map(String::from).collect()
    }
}

fn asks_for_group(tool: &Tool) -> bool {
    GROUP_QUESTIONS.iter().any(|call| tool.mentions(call))
}

fn helper(tool: &Tool, args: Vec<String>) -> Helper {
    Helper { program: tool.path.clone(), args, protocol: Protocol::Testlib }
}
