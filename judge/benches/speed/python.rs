//! The rows for Python, whose cases are forks of a running interpreter. The time goes here:
//!
//! - For each case, over half is the kernel's: two forks, and copying the pages that Python then writes.
//!   The second fork lets the keeper wait for the case. It is about a sixth of the time, and doing
//!   without it would bypass the C library's `fork`.
//! - After an edit, about half is the syntax check and the start of the servers, one after the other.
//! - Imports happen in every case. Only a function's usual modules are imported beforehand.
//! - A program that calls `sys.exit`, or leaves a file open, goes through CPython's own ending. That can
//!   take as long again as a tiny case.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::measure::{output_of, race};
use crate::saves::{CASES, Edited};
use crate::table::{Bench, judge};
use crate::work::{self, edit, write};

const SUM: &str = "print(sum(map(int, input().split())))\n";
const NUMPY_SUM: &str = "import numpy\nprint(numpy.array(input().split(), int).sum())\n";
const AUTHORS: usize = 100;

/// Its path, as a version manager's shim would slow the baseline.
fn interpreter(name: &str) -> String {
    output_of(&format!("{name} -c 'import sys; print(sys.executable)'"))
}

impl Bench<'_> {
    pub fn python(&mut self) {
        let (python, pypy) = (interpreter("python3"), interpreter("pypy3"));
        let script = self.root.join("plain.py");
        write(&script, format!("#!{python}\n{SUM}"));
        fs::set_permissions(script, Permissions::from_mode(0o755)).unwrap();
        self.python_cases(&python);

        let pypy_sum = format!("#!/usr/bin/env pypy3\n{SUM}");
        for (title, tool, file, source, bound) in [
            ("Python after an edit", &python, "sum.py", SUM, 0.5),
            ("PyPy after an edit", &pypy, "pypy_sum.py", &pypy_sum, 0.5),
            ("Python with NumPy after an edit", &python, "numpy_sum.py", NUMPY_SUM, 1.0),
        ] {
            let run = &format!("{tool} {file}");
            let edited = Edited { file, source, comment: "#", compile: "true", run };
            self.beside_plain_runs(title, &edited, bound);
        }
        self.python_stress();
        self.python_class();
    }

    fn python_cases(&mut self, python: &str) {
        let problem = work::tiny_cases(self.root, 200);
        write(&self.root.join("sum.py"), SUM);
        let ours = judge(&format!("run sum.py --problem ./{problem}"), "200/200 passed");
        let samples = race(self.root, [&self.floor("./plain.py", &problem, 200, 200), &ours], 7);
        let oj = self.oj("true", &format!("{python} sum.py"), &problem, false);
        let peers = [self.peer(oj, false, samples[0]), String::new()];
        self.ratio_row("200 tiny cases in Python", samples, peers, 0.25);
    }

    /// The baseline is the judge with a row whose command is changed, so that every case starts plainly.
    fn python_stress(&mut self) {
        let problem = "title = 'Sum'\ninput.description = 'a, b: int -1e9..=1e9'\n\
            [[test]]\ninput = '1 2'\noutput = '3'\n";
        write(&self.root.join("described/problem.toml"), problem);
        write(&self.root.join("slow.py"), "a, b = input().split()\nprint(int(a) + int(b))\n");
        let row = "[python]\nrun = 'python3 -B {src}/{main}'\n";
        write(&self.root.join("plain/judge/languages.toml"), row);
        let stress = "stress sum.py --reference slow.py --problem ./described --seed 1";
        let (mut plain, ours) = (judge(stress, "300 inputs"), judge(stress, "300 inputs"));
        let settings = format!("XDG_CONFIG_HOME={}/plain", self.root.display());
        plain.words.splice(..0, ["env".into(), settings]);
        let samples = race(self.root, [&plain, &ours], 3);
        self.ratio_row("`stress`, 300 inputs, both in Python", samples, Default::default(), 0.25);
    }

    /// Every submission is new in each round, so its syntax is checked too.
    fn python_class(&mut self) {
        let problem = work::tiny_cases(self.root, CASES);
        let save = |author| edit(self.root.join(format!("pupils/author{author}.py")), SUM, "#");
        let saves: Vec<_> = (0..AUTHORS).map(save).collect();
        let ours = judge(&format!("grade pupils --problem ./{problem}"), "author99");
        let ours = ours.after(move || saves.iter().for_each(|save| save()));
        let floor = self.floor("./plain.py", &problem, CASES, CASES * AUTHORS);
        let samples = race(self.root, [&floor, &ours], 3);
        self.ratio_row("100 Python submissions of 20 cases", samples, Default::default(), 0.3);
    }
}
