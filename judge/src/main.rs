//! A fast, sandboxed local judge for programming puzzles. `docs/architecture.md` describes the layers.

#![deny(unsafe_code)]

mod archive;
mod build;
mod cache;
mod catalog;
mod cli;
mod compare;
mod disk;
mod evaluate;
mod formats;
mod function;
mod generate;
mod input_spec;
mod language;
mod model;
mod mutate;
mod problem;
mod report;
mod roster;
mod sandbox;
mod source;
mod submissions;
mod text;
mod workflows;

fn main() -> std::process::ExitCode {
    sandbox::serve_if_keeper();
    sandbox::reset_inherited();
    build::make_part_if_asked();
    cli::main()
}
