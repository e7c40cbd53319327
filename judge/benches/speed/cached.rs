//! The rows in which the build is already cached. Beyond the baseline's work, the time goes here:
//!
//! - Once a run, about 10 ms: 2 ms to load the judge, and the rest to read the problem, check the cached
//!   build and start two keepers.
//! - For each case, about 0.1 ms of wall time. A keeper starts the program, which costs two more wake-ups
//!   between processes; the cores idle for up to a fifth of the time while those are delivered. The input
//!   is also cleaned and copied, and the expected output read.
//! - For each graded submission, 2 to 3 ms, to hash its source and build, make its Landlock rules and
//!   note its results.
//! - On 100 MB, almost nothing: the program sets the pace, and comparing runs beside it.

use crate::measure::{Contender, Sample, race};
use crate::table::{Bench, judge, ratio};
use crate::work;

impl Bench<'_> {
    pub fn floor(&self, program: &str, problem: &str, cases: usize, starts: usize) -> Contender {
        let root = self.root.display();
        Contender::new(
            "",
            &format!("'{root}/floor' {program} {problem}/data/secret {cases} {starts}"),
            "",
        )
    }

    pub fn tiny(&mut self, cases: usize, bound: f64, rounds: usize) {
        let problem = work::tiny_cases(self.root, cases);
        let ours =
            judge(&format!("run sum.c --problem ./{problem}"), &format!("{cases}/{cases} passed"));
        let [floor, ours] =
            race(self.root, [&self.floor("./sum", &problem, cases, cases), &ours], rounds);
        let peers =
            if cases <= 1_000 { self.peers(&problem, "sum", floor) } else { Default::default() };
        self.ratio_row(&format!("{cases} tiny cases"), [floor, ours], peers, bound);
    }

    pub fn large(&mut self) {
        let problem = work::large_output(self.root);
        let line = format!("line {}", work::WRONG_LINE);
        for (title, program, says) in [
            ("100 MB of right output", "count", "Accepted"),
            ("The same, one late line wrong", "miscount", &line),
        ] {
            let data = "large/data/secret/0";
            let floor = Contender::new(
                "",
                &format!("sh -c './{program} < {data}.in | cmp - {data}.ans'"),
                "",
            );
            let ours = judge(&format!("run {program}.c --problem ./{problem}"), says);
            let (floor, ours) =
                if program == "count" { (floor, ours) } else { (floor.failing(), ours.failing()) };
            let [floor, ours] = race(self.root, [&floor, &ours], 11);
            let peers = self.peers(&problem, program, floor);
            self.row(
                title,
                [floor, ours],
                peers,
                "1.5×, 64 MiB",
                ratio(ours, floor) <= 1.5 && ours.mib <= 64.0,
            );
        }
    }

    /// The floor here is the judge itself, given the binary.
    pub fn source(&mut self) {
        let problem = work::tiny_cases(self.root, 10);
        let [binary, source] = ["./sum", "sum.c"]
            .map(|candidate| judge(&format!("run {candidate} --problem ./{problem}"), "Accepted"));
        let [binary, source] = race(self.root, [&binary, &source], 101);
        let met = source.time.saturating_sub(binary.time).as_millis() < 5;
        self.row(
            "An unchanged source, against its binary",
            [binary, source],
            Default::default(),
            "within 5 ms",
            met,
        );
    }

    pub fn grade(&mut self) {
        let problem = work::tiny_cases(self.root, 20);
        for authors in [100, 1_000] {
            let ours = judge(
                &format!(
                    "grade {} --problem ./{problem} --no-reuse",
                    work::class(self.root, authors)
                ),
                "",
            );
            let [floor, ours] =
                race(self.root, [&self.floor("./sum", &problem, 20, 20 * authors), &ours], 3);
            let met = ratio(ours, floor) <= 1.5 && ours.mib <= 200.0;
            self.row(
                &format!("Grading {authors} submissions of 20 cases"),
                [floor, ours],
                Default::default(),
                "1.5×, 200 MiB",
                met,
            );
        }
    }

    fn peers(&self, problem: &str, program: &str, floor: Sample) -> [String; 2] {
        let is_wrong = program == "miscount";
        let oj = self.oj("true", &format!("./{program}"), problem, is_wrong);
        let bt =
            Bench::bt(problem, &format!("{program}.c"), if is_wrong { " WA " } else { " AC " });
        [self.peer(oj, !is_wrong, floor), self.peer(bt, true, floor)]
    }
}
