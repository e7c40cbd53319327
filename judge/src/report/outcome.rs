//! Turns an evaluation into the report that is saved and drawn, and hides what must stay hidden.

use super::words;
use crate::model::{
    Case, CaseReport, Cause, Evaluation, Failure, GradeReport, Hint, NearMiss, Outcome, Problem,
    PublicNames, RunReport, Verdict, in_milliseconds,
};

/// Words a hint for one kind of reader.
type Wording = fn(&Hint) -> String;

impl RunReport {
    /// The report hides nothing until `conceal` is called.
    pub fn new(
        problem: &Problem,
        candidate: String,
        cases: &[Case],
        evaluation: Evaluation,
    ) -> Self {
        Self::worded(problem, candidate, cases, evaluation, words::hint)
    }

    /// As `new`, with only such advice as an author can follow who does not run the judge.
    pub fn for_author(
        problem: &Problem,
        candidate: String,
        cases: &[Case],
        evaluation: Evaluation,
    ) -> Self {
        Self::worded(problem, candidate, cases, evaluation, words::hint_for_author)
    }

    fn worded(
        problem: &Problem,
        candidate: String,
        cases: &[Case],
        evaluation: Evaluation,
        wording: Wording,
    ) -> Self {
        let mut outcomes = evaluation.outcomes;
        outcomes.resize_with(cases.len(), Outcome::default);
        let unbuilt = evaluation.build_failure.as_ref().map(|_| Verdict::CompileError);
        let cases: Vec<_> = cases
            .iter()
            .zip(outcomes)
            .map(|(case, own)| {
                let is_slow = matches!(own.cause, Cause::Failed(Failure::CpuTime(_)));
                let mut report = CaseReport::worded(case, own, wording);
                if let Some(factor) = evaluation.language_time_factor.filter(|_| is_slow) {
                    report.message += &words::extra_time(&evaluation.language, factor);
                }
                report
            })
            .collect();
        Self {
            problem: problem.slug.clone(),
            set: problem.set.clone(),
            candidate,
            language: evaluation.language,
            function: evaluation.function,
            verdict: unbuilt.unwrap_or(Verdict::overall(cases.iter().map(|case| case.verdict))),
            passed: cases.iter().filter(|case| case.verdict == Verdict::Accepted).count(),
            total: cases.len(),
            time_limit_ms: in_milliseconds(evaluation.limits.time),
            language_time_factor: evaluation.language_time_factor,
            memory_limit_kib: evaluation.limits.memory >> 10,
            sandbox: evaluation.sandbox,
            compiler_output: evaluation.build_failure.as_ref().map(words::build_log),
            hints: evaluation.hints.iter().map(wording).collect(),
            points: evaluation.points,
            cases,
        }
    }

    /// A saved report may lack `near_miss`. Its messages are then all that tells one.
    pub fn migrate(&mut self) {
        for CaseReport { message, detail, .. } in &mut self.cases {
            let is_said = |it: &NearMiss| message.starts_with(words::near_miss(*it));
            let said = [NearMiss::Whitespace, NearMiss::LetterCase].into_iter().find(is_said);
            detail.iter_mut().for_each(|detail| detail.near_miss = detail.near_miss.or(said));
        }
    }

    /// Removes the hidden cases' data and names. It must have all the cases of its problem.
    pub fn conceal(&mut self) {
        let mut names = PublicNames::default();
        for case in &mut self.cases {
            case.name = names.next(case.kind, &case.name);
        }
        self.conceal_data();
    }

    /// Removes all that could show a hidden case's data, but leaves its name.
    pub fn conceal_data(&mut self) {
        self.cases.iter_mut().for_each(CaseReport::conceal_data);
    }

    /// For a reader who gets all the cases but those that show hidden data.
    pub fn cases_with_public_names(&self) -> Vec<CaseReport> {
        let (mut cases, mut names) = (self.cases.clone(), PublicNames::default());
        for case in &mut cases {
            let public = names.next(case.kind, &case.name);
            if !case.shows_hidden_data() {
                case.name = public;
            }
        }
        cases
    }
}

impl GradeReport {
    /// Removes the hidden cases' data and names. A disputed case keeps the name that the runs give it.
    pub fn conceal(&mut self) {
        for problem in &mut self.problems {
            let runs = self.submissions.iter().chain(&self.set_aside).map(|own| &own.run);
            let runs: Vec<_> = runs.filter(|run| run.problem == problem.slug).collect();
            for name in &mut problem.disputed {
                // Only a run tells whether a case is hidden.
                let public = runs.iter().find_map(|run| public_name(run, name));
                *name = public.unwrap_or_else(|| "a case".into());
            }
        }
        for submission in self.submissions.iter_mut().chain(&mut self.set_aside) {
            submission.run.conceal();
        }
    }
}

/// Of the case that `run` calls `name`.
fn public_name(run: &RunReport, name: &str) -> Option<String> {
    let mut names = PublicNames::default();
    for case in &run.cases {
        let public = names.next(case.kind, &case.name);
        if case.name == name {
            return Some(public);
        }
    }
    None
}

impl CaseReport {
    pub fn new(case: &Case, outcome: Outcome) -> Self {
        Self::worded(case, outcome, words::hint)
    }

    fn worded(case: &Case, outcome: Outcome, wording: Wording) -> Self {
        let (verdict, mut detail) = (outcome.verdict(), outcome.detail);
        // The hints of a hidden case are not shown, so its message has to ask.
        let question = match outcome.cause {
            Cause::Failed(_) if outcome.hints.contains(&Hint::MissingFlush) => {
                "; is a flush missing?"
            }
            Cause::ReferenceFailed(..) if detail.as_ref().is_some_and(|it| it.output.is_some()) => {
                "; does the input follow the statement?"
            }
            _ => "",
        };
        detail.iter_mut().for_each(|it| it.hints = outcome.hints.iter().map(wording).collect());
        Self {
            name: case.name.clone(),
            kind: case.kind,
            verdict,
            cpu_ms: in_milliseconds(outcome.cpu),
            wall_ms: in_milliseconds(outcome.wall),
            memory_kib: outcome.memory >> 10,
            message: words::cause(&outcome.cause) + question,
            groups: case.groups.clone(),
            reused: outcome.reused,
            detail,
        }
    }

    /// A checker's word on an accepted output may quote the data too.
    pub fn shows_hidden_data(&self) -> bool {
        let has_remark = self.verdict == Verdict::Accepted && !self.message.is_empty();
        self.kind.is_hidden() && (self.detail.is_some() || has_remark)
    }

    /// Removes all that could show its data, if the case is hidden.
    pub fn conceal_data(&mut self) {
        if !self.kind.is_hidden() {
            return;
        }
        self.message = match (self.verdict, self.detail.take()) {
            (Verdict::Accepted, _) => String::new(),
            (Verdict::WrongAnswer, Some(detail)) => {
                detail.near_miss.map_or(self.verdict.meaning(), words::near_miss).into()
            }
            (Verdict::JudgeError, Some(_)) => {
                "the judge failed; the setter can see why with --reveal".into()
            }
            _ => return,
        };
    }
}
