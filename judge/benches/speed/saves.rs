//! The rows that time the wait after a save. Beyond the baseline's work, the time goes here:
//!
//! - Rust: Cargo has to start and find what changed, and then the cases run.
//! - C++: `g++` instantiates the header's templates at the end of every compile, even when it is
//!   precompiled. That is about half of what remains, even for an empty `main`. The link is a sixth.
//! - A class in C++: one core spends about 5 s precompiling the header, and the builds that start
//!   before it is ready go without it.
//! - Java: `javac` is about a quarter, and the rest is a JVM's start for each case. The serial collector
//!   needs the least memory, but on JDK 17 starts a tenth slower than G1. An archive of the classes that
//!   programs use would save less than a tenth of each start, so there is none.
//! - JavaScript: the syntax check starts Node once more. The flags for the heap and the stack make Node
//!   compile its own modules anew, so a program that uses `process.stdout` or `readline` starts slower.
//! - `cat`: about half is copying the input into memory, so that the program cannot learn the case's
//!   path. Half of the baseline is counting lines: against `cmp -s`, the ratio is 1.6.
//! - An endless loop is allowed to run to 1.3 times its limit.

use std::fs;
use std::time::Duration;

use crate::measure::{Contender, Sample, median, output_of, race};
use crate::table::{Bench, judge};
use crate::terminal::until_it_says;
use crate::work::{self, edit, write};

pub const CPP: &str = include_str!("sum.cpp");
/// The standard and the optimisation are the judge's.
pub const GXX: &str = "g++ -std=gnu++20 -O2";
pub const CASES: usize = 20;

/// A source file that is edited before each run.
pub struct Edited<'a> {
    pub file: &'a str,
    pub source: &'a str,
    pub comment: &'static str,
    /// The shell commands of someone who has no judge.
    pub compile: &'a str,
    pub run: &'a str,
}

impl Bench<'_> {
    pub fn rust(&mut self) {
        work::solutions(self.root);
        let rustc = format!("{}/bin/rustc", output_of("rustc --print sysroot"));
        let rustc = format!("'{rustc}' --edition 2024 -C opt-level=3 -C strip=symbols");
        let library =
            format!("{rustc} --crate-type lib --crate-name solutions solutions/src/lib.rs");
        Contender::new("", &library, "").run(self.root);
        let compile =
            format!("{rustc} --extern solutions=libsolutions.rlib solutions/knight/main.rs");
        let file = self.root.join("solutions/knight/main.rs");
        let save = edit(file.clone(), &fs::read_to_string(&file).unwrap(), "//");
        let ours = judge("run solutions/knight", "Accepted").after(save);
        let samples = race(self.root, [&Contender::new("", &compile, ""), &ours], 21);
        self.ratio_row("`solutions/knight` after an edit", samples, Default::default(), 2.0);
    }

    pub fn cpp(&mut self) {
        let compile = &format!("{GXX} -o sum-cpp sum.cpp");
        let edited =
            Edited { file: "sum.cpp", source: CPP, comment: "//", compile, run: "./sum-cpp" };
        let (ours, floor) = (self.judged(&edited), Contender::new("", compile, ""));
        let (save, empty) = (self.save(&edited), self.cache_emptier());
        save();
        let first = self.judged(&edited).after(empty);
        let first = race(self.root, [&floor, &first], 5);
        self.make_shared_part(&ours);
        let samples = race(self.root, [&floor, &ours], 11);
        let peers = self.peers_after_edit(&edited, samples[0]);
        self.ratio_row("C++ with `bits/stdc++.h` after an edit", samples, peers, 0.4);
        self.ratio_row("The same, with an empty cache", first, Default::default(), 1.2);
    }

    pub fn cpp_class(&mut self) {
        let problem = work::sums(self.root, "course".into(), CASES, &[]);
        let class = format!("{problem}/submissions/accepted");
        for author in 0..40 {
            let file = self.root.join(format!("{class}/author{author}.cpp"));
            write(&file, format!("{CPP}int author = {author};\n"));
        }
        let floor = format!("ls {class}/*.cpp | xargs -P2 -I@ {GXX} -o /dev/null @");
        let floor = Contender::shell(&floor, "").run(self.root);
        fs::rename(self.root.join(&class), self.root.join("handed-in")).unwrap();
        let ours = judge(&format!("grade handed-in --problem ./{problem}"), "author39");
        let ours = ours.after(self.cache_emptier()).run(self.root);
        fs::rename(self.root.join("handed-in"), self.root.join(&class)).unwrap();
        let bt = self.peer(Bench::bt(&problem, "", " AC "), false, floor);
        let title = "40 C++ submissions, with an empty cache";
        self.ratio_row(title, [floor, ours], [String::new(), bt], 0.5);
    }

    pub fn go(&mut self) {
        let (source, compile) = (include_str!("sum.go"), "go build -o sum-go sum.go");
        let edited = Edited { file: "sum.go", source, comment: "//", compile, run: "./sum-go" };
        // The link leads to another path each time, so the judge takes the file for a new one.
        let root = self.root.to_owned();
        let save_anew = move || {
            let folder = tempfile::tempdir_in(&root).unwrap().keep();
            edit(folder.join("sum.go"), source, "//")();
            let _ = fs::remove_file(root.join("new"));
            std::os::unix::fs::symlink(folder, root.join("new")).unwrap();
        };
        let ours = self.judged(&Edited { file: "new/sum.go", ..edited }).after(save_anew);
        let floor = Contender::new("", compile, "").after(self.save(&edited));
        let samples = race(self.root, [&floor, &ours], 21);
        let title = format!("A new Go file ({})", output_of("go env GOVERSION"));
        let peers = self.peers_after_edit(&edited, samples[0]);
        self.ratio_row(&title, samples, peers, 2.0);
    }

    pub fn java(&mut self) {
        let (source, compile) = (include_str!("Sum.java"), "javac Sum.java");
        let edited = Edited { file: "Sum.java", source, comment: "//", compile, run: "java Sum" };
        self.make_shared_part(&self.judged(&edited));
        self.beside_plain_runs("Java after an edit", &edited, 0.8);
    }

    pub fn javascript(&mut self) {
        let source = "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ');\n\
                      console.log(+a + +b);\n";
        let edited =
            Edited { file: "sum.js", source, comment: "//", compile: "true", run: "node sum.js" };
        self.beside_plain_runs("JavaScript after an edit", &edited, 1.1);
    }

    pub fn cat(&mut self) {
        let problem = work::large_echo(self.root);
        let data = format!("{problem}/data/secret/0");
        let floor = Contender::shell(&format!("cat < {data}.in | cmp - {data}.ans"), "");
        let ours = judge(&format!("run --problem ./{problem} -- cat"), "Accepted");
        let samples = race(self.root, [&floor, &ours], 21);
        let peers =
            [self.oj("true", "cat", &problem, false), Bench::bt(&problem, "cat.sh", " AC ")];
        let peers = peers.map(|peer| self.peer(peer, true, samples[0]));
        self.ratio_row("`cat` on 100 MB, in and out", samples, peers, 1.25);
    }

    pub fn failed_build(&mut self) {
        let problem = work::tiny_cases(self.root, CASES);
        write(&self.root.join("broken.cpp"), format!("{CPP}int unfinished(\n"));
        let floor = Contender::new("", &format!("{GXX} broken.cpp"), "error").failing();
        let ours = judge(&format!("run broken.cpp --problem ./{problem}"), "error").failing();
        let samples = race(self.root, [&floor, &ours], 3);
        self.ratio_row("C++ that failed to build, unchanged", samples, Default::default(), 0.05);
    }

    pub fn endless_loop(&mut self) {
        let problem = work::tiny_cases(self.root, 30);
        write(&self.root.join("endless.c"), "int main(void) { for (;;) {} }\n");
        // The problem's limit is 10 s. Only the failure in full shows the input.
        let ours = judge(&format!("run endless.c --problem ./{problem} --time-factor 0.1"), "│");
        let limit = Sample { time: Duration::from_secs(1), mib: 0.0 };
        let ours = median((0..5).map(|_| until_it_says(&ours, self.root)).collect());
        let title = "An endless loop on 30 cases, until its first failure is shown";
        self.ratio_row(title, [limit, ours], Default::default(), 4.0);
    }

    /// The baseline compiles, and runs the program on two cases at a time.
    pub fn beside_plain_runs(&mut self, title: &str, edited: &Edited, bound: f64) {
        let Edited { compile, run, .. } = edited;
        let inputs = format!("{}/data/secret/*.in", work::tiny_cases(self.root, CASES));
        let floor = format!("{compile} && ls {inputs} | xargs -P2 -I@ sh -c 'exec {run} < @'");
        let floor = Contender::shell(&floor, "26").after(self.save(edited));
        let samples = race(self.root, [&floor, &self.judged(edited)], 11);
        let peers = self.peers_after_edit(edited, samples[0]);
        self.ratio_row(title, samples, peers, bound);
    }

    fn save(&self, edited: &Edited) -> impl Fn() + use<> {
        edit(self.root.join(edited.file), edited.source, edited.comment)
    }

    fn judged(&self, edited: &Edited) -> Contender {
        let arguments =
            format!("run {} --problem ./{}", edited.file, work::tiny_cases(self.root, CASES));
        judge(&arguments, "Accepted").after(self.save(edited))
    }

    fn peers_after_edit(&self, edited: &Edited, floor: Sample) -> [String; 2] {
        let problem = work::tiny_cases(self.root, CASES);
        let oj = self.oj(edited.compile, edited.run, &problem, false).after(self.save(edited));
        let oj = self.peer(oj, true, floor);
        // For the other languages, `bt` wants gccgo, PyPy and SpiderMonkey.
        if !edited.file.ends_with(".cpp") && !edited.file.ends_with(".java") {
            return [oj, String::new()];
        }
        let file = &format!("{problem}/submissions/accepted/{}", edited.file);
        let bt =
            Bench::bt(&problem, edited.file, " AC ").after(self.save(&Edited { file, ..*edited }));
        let peers = [oj, self.peer(bt, true, floor)];
        // It would be a known solution of the problem in later rows.
        let _ = fs::remove_file(self.root.join(file));
        peers
    }

    fn cache_emptier(&self) -> impl Fn() + use<> {
        let cache = self.root.join("cache");
        move || _ = fs::remove_dir_all(&cache)
    }

    /// Two edits, and the pause in which a solver thinks about the third.
    pub fn make_shared_part(&self, ours: &Contender) {
        (0..2).for_each(|_| _ = ours.run(self.root));
        let maker = format!(
            "pgrep -f 'make-shared-part .* {}'",
            self.root.canonicalize().unwrap().display()
        );
        while !output_of(&maker).is_empty() {
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}
