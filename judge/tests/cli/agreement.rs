//! Every command gives a program the same verdict, on a Kattis package in place and once imported.

use serde_json::Value;

use crate::grading::fixtures::{list, text, unplaced};
use crate::support::{Lab, have};

pub const IN_PLACE: &str = "kattis/double";
pub const IMPORTED: &str = "double";
pub const DOUBLE_SH: &str = "read n; echo $((2 * n))\n";
pub const DOUBLE_PY: &str = "print(2 * int(input()))\n";

/// What one author hands in for the problem `double`, and the verdict that it must get.
pub struct Program {
    author: &'static str,
    verdict: &'static str,
    files: Vec<(&'static str, Vec<u8>)>,
    strays: Vec<&'static str>,
}

impl Program {
    pub fn new(author: &'static str, verdict: &'static str) -> Self {
        Self { author, verdict, files: Vec::new(), strays: Vec::new() }
    }

    pub fn file(mut self, name: &'static str, content: impl AsRef<[u8]>) -> Self {
        self.files.push((name, content.as_ref().into()));
        self
    }

    /// A file that the program does not need, which `grade` may therefore list as not graded.
    pub fn stray(mut self, name: &'static str, content: &str) -> Self {
        self.strays.push(name);
        self.file(name, content)
    }
}

/// A lab with the Kattis package `kattis/double`, whose one case wants 42 for 21.
pub fn double_package() -> Lab {
    let lab = Lab::new();
    for (name, content) in [
        ("problem.yaml", "name: Double\n"),
        (".timelimit", "10\n"),
        ("data/sample/1.in", "21\n"),
        ("data/sample/1.ans", "42\n"),
        // It sorts first, and so is the reference.
        ("submissions/accepted/0.sh", DOUBLE_SH),
    ] {
        lab.write(&format!("kattis/double/{name}"), content);
    }
    lab
}

/// Imports the package as `problems/double`, with the description that `stress` needs.
pub fn import_double(lab: &Lab) {
    lab.judge("import kattis/double --into problems").exits(0);
    let file = "problems/double/problem.toml";
    lab.write(file, lab.read(file) + "\n[input]\ndescription = 'n: int 1..=99'\n");
}

/// Asks every command about every program, and fails with all the answers that are wrong.
#[track_caller]
pub fn assert_agreement(programs: &[Program]) {
    let lab = double_package().sharing_builds();
    for Program { author, verdict, files, .. } in programs {
        let label = if *verdict == "AC" { "accepted" } else { "rejected" };
        for (name, content) in files {
            lab.write(&format!("class/{author}/{name}"), content);
            lab.write(&format!("kattis/double/submissions/{label}/{author}/{name}"), content);
        }
    }
    import_double(&lab);
    let faults = [IN_PLACE, IMPORTED].map(|it| disagreements(&lab, it, programs)).concat();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

fn disagreements(lab: &Lab, problem: &str, programs: &[Program]) -> Vec<String> {
    let ask = |command: String| {
        let ran = lab.judge(&format!("{command} --format json"));
        (command, serde_json::from_str(&ran.stdout).unwrap_or(Value::from(ran.stderr)))
    };
    // A package in place belongs to no set, and describes no inputs to generate.
    let is_imported = problem == IMPORTED;
    let mut grades = vec![ask(format!("grade class --no-reuse -p {problem}"))];
    grades.extend(is_imported.then(|| ask("grade class --no-reuse".into())));
    let (verify, verified) = ask(format!("verify {problem}"));

    let mut faults = Vec::new();
    for Program { author, verdict, strays, .. } in programs {
        let alone = |command| ask(format!("{command} class/{author} -p {problem}"));
        let runs = [Some(alone("run")), is_imported.then(|| alone("stress --runs 2 --seed 1"))];
        let mut answers: Vec<_> =
            runs.iter().flatten().map(|(command, it)| (command, vec![it])).collect();
        let trials = list(&verified["problems"][0]["programs"]).iter();
        let own = trials.filter(|it| text(&it["name"]).ends_with(&format!("/{author}")));
        answers.push((&verify, own.collect()));
        for (command, report) in &grades {
            let own = list(&report["submissions"]).iter().filter(|it| it["author"] == *author);
            answers.push((command, own.collect()));
            let folder = format!("class/{author}/");
            let left = unplaced(report).into_iter().filter_map(|path| path.strip_prefix(&folder));
            let needed = left.filter(|path| !strays.iter().any(|stray| stray.starts_with(path)));
            faults.extend(needed.map(|path| format!("{command}: {author}'s {path} is left out")));
        }
        for (command, reports) in answers {
            let got: Vec<_> =
                reports.iter().map(|it| text(it.get("verdict").unwrap_or(it))).collect();
            if got != [*verdict] {
                faults.push(format!("{command}: {author} gets {got:?}, not {verdict}"));
            }
        }
    }
    faults
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_command_gives_an_awkward_program_the_same_verdict() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let c = "#include <stdio.h>\n#include \"util.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }";
    assert_agreement(&[
        Program::new("windows", "AC").file("Double.SH", "\u{feff}read n\r\necho $((2 * n))\r\n"),
        Program::new("utf16", "AC").file("double.py", utf16(DOUBLE_PY)),
        Program::new("no-newline", "AC").file("double.sh", "read n; printf %d $((2 * n))"),
        Program::new("notes", "AC").file("double.sh", DOUBLE_SH).stray("notes.txt", "exit 1"),
        Program::new("imports", "AC")
            .file("double.py", "import helper")
            .file("helper.py", "import deep")
            .file("deep.py", DOUBLE_PY),
        Program::new("project", "AC")
            .file("double/main.c", c)
            .file("double/util.c", "int twice(int n) { return 2 * n; }")
            .file("double/util.h", "int twice(int);"),
        Program::new("wrong", "WA").file("double.sh", "read n; echo $((2 * n + 1))"),
        Program::new("silent", "WA").file("double.sh", ""),
        Program::new("right-then-fails", "RE").file("double.sh", format!("{DOUBLE_SH}exit 3")),
        Program::new("broken", "CE").file("double.c", "int main( {"),
    ]);
}
