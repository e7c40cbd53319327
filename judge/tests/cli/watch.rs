//! `judge run --watch`

use std::fs::{self, File};
use std::process::Child;

use serde_json::Value;

use crate::support::{Lab, SUM_SH, eventually, have};

struct Watching<'a>(&'a Lab, Child);

impl<'a> Watching<'a> {
    fn start(lab: &'a Lab, arguments: &str) -> Self {
        let mut command = lab.command(&format!("run --watch --format json {arguments}"));
        command
            .stdout(File::create(lab.path("../reports")).unwrap())
            .stderr(File::create(lab.path("../errors")).unwrap());
        Self(lab, command.spawn().unwrap())
    }

    fn verdicts(&self) -> Vec<String> {
        let text = self.0.read("../reports");
        let reports =
            serde_json::Deserializer::from_str(&text).into_iter::<Value>().map_while(Result::ok);
        reports.map(|report| report["verdict"].as_str().unwrap().to_owned()).collect()
    }

    fn reaches(&self, verdict: &str) {
        eventually(&format!("the last report is {verdict}"), || {
            self.verdicts().last().is_some_and(|last| last == verdict)
        });
    }

    /// As many editors do.
    fn save_by_rename(&self, name: &str, content: &str) {
        fs::rename(self.0.write("../saving", content), self.0.path(name)).unwrap();
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        let _ = (self.1.kill(), self.1.wait());
    }
}

#[test]
fn a_saved_checker_is_watched_in_the_problem() {
    let lab = Lab::with_sum("");
    lab.write("sum.sh", "echo 0");
    lab.write("check.sh", "exit 42");
    let watching = Watching::start(&lab, "sum.sh --checker check.sh --save");
    watching.reaches("AC");
    watching.save_by_rename("problems/sum/check.sh", "exit 43");
    watching.reaches("WA");
}

#[test]
fn every_kind_of_save_leads_to_a_run() {
    let lab = Lab::with_sum("");
    lab.write("sum/main.sh", "echo 0");
    let watching = Watching::start(&lab, "sum");
    watching.reaches("WA");
    lab.write("sum/main.sh", ". \"${0%/*}/more.bash\"");
    watching.reaches("RE");
    watching.save_by_rename("sum/more.bash", SUM_SH);
    watching.reaches("AC");
    watching.save_by_rename("sum/main.sh", "(");
    watching.reaches("CE");

    lab.problem("sum", "oops");
    eventually("the broken problem is shown", || lab.read("../errors").contains("problem.toml:2"));
    lab.problem("sum", "[[test]]\ninput = ''\noutput = 0");
    lab.write("sum/main.sh", "echo 0");
    watching.reaches("AC");
}

#[test]
fn a_newer_save_drops_the_run_and_failed_cases_come_first() {
    let lab = Lab::with_sum("limits.time = 1000");
    let log = lab.write("../log", "");
    let program = |rest: &str| format!("read a b; echo $a >> {log:?}; {rest}");
    lab.write("sum.sh", program("sleep 1000"));
    let watching = Watching::start(&lab, "sum.sh --no-sandbox -j 1");
    eventually("the first run starts", || lab.read("../log") == "1\n");

    watching.save_by_rename("sum.sh", &program("echo $(((a + b) % 1000))"));
    watching.reaches("WA");
    watching.save_by_rename("sum.sh", &program("echo $((a + b))"));
    watching.reaches("AC");
    assert_eq!(watching.verdicts(), ["WA", "AC"]);
    assert_eq!(
        lab.read("../log").lines().collect::<Vec<_>>(),
        ["1", "1", "-5", "700001", "700001", "1", "-5"]
    );
}

#[test]
fn a_command_can_read_its_script_after_a_save_by_rename() {
    let lab = Lab::with_sum("");
    lab.write("sol.sh", "echo 0");
    let watching = Watching::start(&lab, "-j 1 -p sum -- bash sol.sh");
    watching.reaches("WA");
    watching.save_by_rename("sol.sh", SUM_SH);
    eventually("the save is judged", || watching.verdicts().last().unwrap() != "WA");
    assert_eq!(watching.verdicts().last().unwrap(), "AC");
}

#[test]
fn the_maker_of_a_shared_part_leaves_no_zombie() {
    if !have(&["g++", "pgrep"]) {
        return;
    }
    let lab = Lab::with_sum("");
    // The real header would take seconds to precompile.
    lab.write("../headers/bits/stdc++.h", "#include <cstdio>\n");
    let headers = lab.path("../headers");
    let row = format!("[cpp]\nflags = ['-isystem', {headers:?}]\nread = [{headers:?}]");
    lab.write("../config/judge/languages.toml", row);
    let program = |body: &str| format!("#include <bits/stdc++.h>\nint main() {{ {body} }}");
    lab.write("sum.cpp", program(""));
    let watching = Watching::start(&lab, "sum.cpp");
    watching.reaches("WA");
    watching.save_by_rename("sum.cpp", &program("return 1;"));
    watching.reaches("RE");
    eventually("the header is made", || !lab.cached("stdc++.h.gch").is_empty());
    lab.settle();
    let mut zombies = lab.program("pgrep");
    zombies.args(["--runstates", "Z", "--parent", &watching.1.id().to_string()]);
    eventually("no child is a zombie", || zombies.output().unwrap().status.code() == Some(1));
}

#[test]
fn an_edit_in_a_library_leads_to_a_run() {
    let lab = Lab::with_sum("");
    lab.write("../config/judge/languages.toml", "[bash]\ninclude = ['.']");
    lab.write("mine/sum.sh", ". ${0%/*}/near.sh");
    lab.write("mine/near.sh", "echo 0");
    lab.write("lib/far.sh", "exit 1");
    // Its own reports land in the library.
    std::os::unix::fs::symlink(lab.path("lib/reports"), lab.path("../reports")).unwrap();
    let watching = Watching::start(&lab, "mine/sum.sh -I lib");
    watching.reaches("WA");
    watching.save_by_rename("mine/near.sh", ". ${0%/*}/far.sh");
    watching.reaches("RE");
    watching.save_by_rename("lib/far.sh", SUM_SH);
    watching.reaches("AC");
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(watching.verdicts(), ["WA", "RE", "AC"]);
}
