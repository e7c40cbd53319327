//! Measures the judge beside a baseline and its peers, and fails if it misses a figure that it must reach.
//!
//! `cargo bench -p judge [-- PART…]`. `docs/speed.md` has the parts and the method.

mod cached;
mod functions;
mod measure;
mod python;
mod saves;
mod table;
mod terminal;
mod work;

use std::process::ExitCode;

use table::Bench;

type Part = (&'static str, fn(&mut Bench));

const PARTS: [Part; 16] = [
    ("rust", |bench| bench.rust()),
    ("cpp", |bench| bench.cpp()),
    ("class", |bench| bench.cpp_class()),
    ("function", |bench| bench.cpp_function()),
    ("go", |bench| bench.go()),
    ("java", |bench| bench.java()),
    ("python", |bench| bench.python()),
    ("javascript", |bench| bench.javascript()),
    ("cat", |bench| bench.cat()),
    ("failed", |bench| bench.failed_build()),
    ("loop", |bench| bench.endless_loop()),
    ("tiny", |bench| {
        bench.tiny(10, 3.0, 101);
        bench.tiny(1_000, 1.5, 11);
        bench.tiny(10_000, 1.5, 5);
    }),
    ("large", |bench| bench.large()),
    ("source", |bench| bench.source()),
    ("grade", |bench| bench.grade()),
    // Last, as the memory that it takes would count as the peak of every later command.
    ("million", |bench| bench.million_numbers()),
];

fn main() -> ExitCode {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let folder = tempfile::tempdir().unwrap();
    let runs_peers = !std::env::args().any(|word| word == "--no-peers");
    let mut bench = Bench::start(folder.path(), runs_peers);
    work::programs(bench.root);
    for (name, part) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part(&mut bench);
        }
    }
    if bench.missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
