//! A fast, sandboxed local judge for programming puzzles. `docs/architecture.md` describes the layers.

#![deny(unsafe_code)]

mod archive;
mod author;
mod build;
mod cache;
mod cli;
mod compare;
mod grade;
mod import;
mod input_spec;
mod inputs;
mod model;
mod problem;
mod report;
mod run;
mod sandbox;
mod stress;
mod text;
mod verify;

fn main() -> std::process::ExitCode {
    sandbox::serve_if_keeper();
    cli::main()
}
