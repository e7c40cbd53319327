//! The table that the benchmark prints, and the contenders that its rows share.

use std::path::Path;

use crate::measure::{Contender, Sample};
use crate::work;

const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

pub struct Bench<'a> {
    pub root: &'a Path,
    runs_peers: bool,
    pub missed: usize,
}

pub fn judge(arguments: &str, says: &str) -> Contender {
    Contender::new("", &format!("'{JUDGE}' {}", arguments.replacen(' ', " -j 2 ", 1)), says)
}

pub fn ratio(sample: Sample, floor: Sample) -> f64 {
    sample.time.as_secs_f64() / floor.time.as_secs_f64()
}

fn time(sample: Sample) -> String {
    match sample.time.as_secs_f64() {
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

impl<'a> Bench<'a> {
    pub fn start(root: &'a Path, runs_peers: bool) -> Self {
        println!("| Work | Baseline | judge | Ratio | Memory | oj | bt | Bound |");
        println!("|---|---|---|---|---|---|---|---|");
        Self { root, runs_peers, missed: 0 }
    }

    /// `oj test`, after the shell command `compile`.
    pub fn oj(&self, compile: &str, run: &str, problem: &str, is_wrong: bool) -> Contender {
        let cases = work::for_oj(self.root, problem);
        let line = format!("{compile} && exec oj test -j 2 -c '{run}' -d {cases} --silent");
        Contender::shell(&line, if is_wrong { "test failed" } else { "test success" })
    }

    /// `bt run` on `submission`, or on all if it is empty.
    pub fn bt(problem: &str, submission: &str, says: &str) -> Contender {
        let line = format!("bt run -j 2 --no-generate --no-bar submissions/accepted/{submission}");
        Contender::new(problem, &line, says)
    }

    /// Peers are slow enough that one run tells. One before it may fill their caches.
    pub fn peer(&self, peer: Contender, warms_up: bool, floor: Sample) -> String {
        if !self.runs_peers || ["oj", "bt"].iter().any(|tool| which::which(tool).is_err()) {
            return "not run".into();
        }
        // `bt` also exits with 1 after a warning.
        let peer = Contender { exit: None, ..peer };
        if warms_up {
            peer.run(self.root);
        }
        let sample = peer.run(self.root);
        let digits = usize::from(ratio(sample, floor) < 10.0);
        format!("{:.digits$}×, {:.0} MiB", ratio(sample, floor), sample.mib)
    }

    /// A row whose only bound is on the ratio.
    pub fn ratio_row(&mut self, title: &str, samples: [Sample; 2], peers: [String; 2], bound: f64) {
        let met = ratio(samples[1], samples[0]) <= bound;
        self.row(title, samples, peers, &format!("{bound}×"), met);
    }

    pub fn row(
        &mut self,
        title: &str,
        [floor, ours]: [Sample; 2],
        [oj, bt]: [String; 2],
        bound: &str,
        met: bool,
    ) {
        self.missed += usize::from(!met);
        let (ratio, mark) = (ratio(ours, floor), if met { "" } else { " MISSED" });
        // Memory is not measured of a judge that is killed.
        let memory = if ours.mib > 0.0 { format!("{:.0} MiB", ours.mib) } else { String::new() };
        let [floor, ours] = [floor, ours].map(time);
        println!(
            "| {title} | {floor} | {ours} | {ratio:.2}× | {memory} | {oj} | {bt} | {bound}{mark} |"
        );
    }
}
