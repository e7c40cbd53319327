//! The commands, and the way from a result to an exit code.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use super::output::{self, Exit};
use super::{
    add, bundle, cache, completions, doctor, export, grade, harden, import, interrupt, list, man,
    merge, new, progress, run, schema, show, stress, stub, verify,
};
use crate::model::Error;

/// A fast, sandboxed local judge for programming puzzles
#[derive(Parser)]
#[command(
    name = "judge",
    version,
    after_help = "Example:\n  judge show knight\n  judge run knight.py"
)]
pub struct App {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Arguments),
    List(list::Arguments),
    Show(show::Arguments),
    Stub(stub::Arguments),
    Stress(stress::Arguments),
    Bundle(bundle::Arguments),
    Grade(grade::Arguments),
    Merge(merge::Arguments),
    New(new::Arguments),
    Add(add::Arguments),
    Harden(harden::Arguments),
    Verify(verify::Arguments),
    Import(import::Arguments),
    Export(export::Arguments),
    Doctor(doctor::Arguments),
    Cache(cache::Arguments),
    Completions(completions::Arguments),
    Man(man::Arguments),
    Schema(schema::Arguments),
}

pub fn main() -> ExitCode {
    completions::answer_shell();
    // Most commands have no verdict to give.
    let done = |()| Exit::Success;
    let result = match App::parse().command {
        Command::Run(arguments) => arguments.run(),
        Command::List(arguments) => arguments.run(),
        Command::Show(arguments) => arguments.run().map(done),
        Command::Stub(arguments) => arguments.run().map(done),
        Command::Stress(arguments) => arguments.run(),
        Command::Bundle(arguments) => arguments.run().map(done),
        Command::Grade(arguments) => arguments.run(),
        Command::Merge(arguments) => arguments.run(),
        Command::New(arguments) => arguments.run().map(done),
        Command::Add(arguments) => arguments.run().map(done).map_err(Error::for_setter),
        Command::Harden(arguments) => arguments.run().map(done).map_err(Error::for_setter),
        Command::Verify(arguments) => arguments.run(),
        Command::Import(arguments) => arguments.run().map(done).map_err(Error::for_setter),
        Command::Export(arguments) => arguments.run().map(done).map_err(Error::for_setter),
        Command::Doctor(arguments) => arguments.run().map(done),
        Command::Cache(arguments) => arguments.run().map(done),
        Command::Completions(arguments) => arguments.run().map(done),
        Command::Man(arguments) => arguments.run().map(done),
        Command::Schema(arguments) => arguments.run().map(done),
    };
    progress::clear();
    let exit = result.unwrap_or_else(|error| {
        output::error(&error);
        Exit::Trouble
    });
    interrupt::pass_on();
    ExitCode::from(exit as u8)
}
