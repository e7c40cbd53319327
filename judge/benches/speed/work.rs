//! Lays out the same work for the judge, the floor and the peers.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

/// So many lines of counting are 100 MB.
pub const LINES: u32 = 12_345_678;
pub const WRONG_LINE: u32 = 12_000_000;

const SUM: &str = include_str!("sum.c");

pub fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// Gives what saves `source` as `file`, with a last line that is new each time.
pub fn edit(file: PathBuf, source: &str, comment: &'static str) -> impl Fn() + use<> {
    static EDITS: AtomicUsize = AtomicUsize::new(0);
    let source = source.to_owned();
    move || write(&file, format!("{source}{comment} {}\n", EDITS.fetch_add(1, Ordering::Relaxed)))
}

/// Each program as a source file and as a binary, built with the judge's own optimisation.
pub fn programs(root: &Path) {
    let count = include_str!("count.c");
    let miscount = format!("#define WRONG {WRONG_LINE}\n{count}");
    for (name, source) in [
        ("floor", include_str!("floor.c")),
        ("sum", SUM),
        ("count", count),
        ("miscount", &miscount),
    ] {
        write(&root.join(format!("{name}.c")), source);
        let arguments = ["-O2", "-pthread", "-o", name, &format!("{name}.c")];
        assert!(Command::new("gcc").args(arguments).current_dir(root).status().unwrap().success());
    }
}

/// A folder that is a problem for the judge and a package for `bt`. The floor uses its data folder.
fn problem(root: &Path, name: &str, cases: usize, programs: &[&str]) {
    let mut toml = "title = \"Benchmark\"\n[limits]\ntime = 10\noutput = 256\n".to_owned();
    for case in 0..cases {
        let file = format!("data/secret/{case}");
        write!(toml, "[[test]]\nname = \"{case}\"\ninput_file = \"{file}.in\"\noutput_file = \"{file}.ans\"\n").unwrap();
    }
    write(&root.join(name).join("problem.toml"), toml);
    let yaml = format!(
        "problem_format_version: 2025-09\nname: Benchmark\nuuid: 00000000-0000-4000-8000-{cases:012}\n\
                limits:\n  time_limit: 10\n  output: 256\n"
    );
    write(&root.join(name).join("problem.yaml"), yaml);
    write(&root.join(name).join("statement/problem.en.tex"), "\\problemname{Benchmark}\n");
    for program in programs {
        let source = fs::read(root.join(format!("{program}.c"))).unwrap();
        write(&root.join(format!("{name}/submissions/accepted/{program}.c")), source);
    }
}

pub fn tiny_cases(root: &Path, cases: usize) -> String {
    sums(root, format!("tiny{cases}"), cases, &["sum"])
}

pub fn sums(root: &Path, name: String, cases: usize, programs: &[&str]) -> String {
    problem(root, &name, cases, programs);
    for case in 0..cases {
        write(&root.join(format!("{name}/data/secret/{case}.in")), format!("{case} 7\n"));
        write(&root.join(format!("{name}/data/secret/{case}.ans")), format!("{}\n", case + 7));
    }
    name
}

pub fn large_output(root: &Path) -> String {
    problem(root, "large", 1, &["count", "miscount"]);
    write(&root.join("large/data/secret/0.in"), format!("{LINES}\n"));
    count_into(&root.join("large/data/secret/0.ans"));
    "large".into()
}

pub fn large_echo(root: &Path) -> String {
    problem(root, "echo", 1, &[]);
    write(&root.join("echo/submissions/accepted/cat.sh"), "#!/bin/sh\nexec cat\n");
    for file in ["0.in", "0.ans"] {
        count_into(&root.join("echo/data/secret").join(file));
    }
    "echo".into()
}

fn count_into(file: &Path) {
    write(file, "");
    let mut file = BufWriter::new(File::create(file).unwrap());
    (1..=LINES).for_each(|line| writeln!(file, "{line}").unwrap());
    file.into_inner().unwrap().sync_all().unwrap();
}

/// The reference solvers, in their workspace.
pub fn solutions(root: &Path) {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let solvers = walkdir::WalkDir::new(repository.join("solutions")).into_iter().flatten();
    let files = solvers.map(|entry| entry.into_path()).filter(|path| path.is_file());
    for file in files.chain(["Cargo.toml", "Cargo.lock"].map(|name| repository.join(name))) {
        write(&root.join(file.strip_prefix(repository).unwrap()), fs::read(&file).unwrap());
    }
}

/// The same cases, under the names that `oj` wants.
pub fn for_oj(root: &Path, problem: &str) -> String {
    let folder = format!("{problem}-oj");
    if fs::create_dir(root.join(&folder)).is_ok() {
        for file in root.join(problem).join("data/secret").read_dir().unwrap().flatten() {
            let name = file.file_name().to_string_lossy().replace(".ans", ".out");
            fs::hard_link(file.path(), root.join(&folder).join(name)).unwrap();
        }
    }
    folder
}

/// Every author's source differs, so each has a build of its own.
pub fn class(root: &Path, authors: usize) -> String {
    for author in 0..authors {
        write(
            &root.join(format!("class{authors}/author{author}.c")),
            format!("{SUM}int author = {author};\n"),
        );
    }
    format!("class{authors}")
}
