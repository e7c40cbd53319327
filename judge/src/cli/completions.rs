//! `judge completions`, and the answers that its script asks for at each Tab.

use std::ffi::OsStr;
use std::path::Path;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, CommandFactory};
use clap_complete::engine::{
    ArgValueCompleter, CompletionCandidate, PathCompleter, ValueCompleter,
};
use clap_complete::env::{CompleteEnv, Shells};

use super::app::App;
use super::output;
use crate::model::{Error, Result};
use crate::problem::{ProblemSet, bundled_slugs};

/// The script sets this when it calls the judge.
const VARIABLE: &str = "JUDGE_COMPLETE";

/// Print a script that makes a shell complete commands, flags and problems
#[derive(Args)]
#[command(after_help = "Examples:
  echo 'source <(judge completions bash)' >> ~/.bashrc
  echo 'source <(judge completions zsh)' >> ~/.zshrc
  echo 'judge completions fish | source' >> ~/.config/fish/config.fish")]
pub struct Arguments {
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(Shells::builtins().names()))]
    shell: String,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (shells, mut script) = (Shells::builtins(), Vec::new());
        let shell = shells.completer(&self.shell.to_lowercase());
        let shell = shell.ok_or_else(|| Error::new("unknown shell"))?;
        shell.write_registration(VARIABLE, "judge", "judge", "judge", &mut script)?;
        output::print_data(&String::from_utf8_lossy(&script))
    }
}

/// Never returns if a shell is asking.
pub fn answer_shell() {
    let know_slugs = |argument: Arg| match argument.get_id().as_str() {
        "problem" | "problems" => argument.add(ArgValueCompleter::new(problems)),
        _ => argument,
    };
    let command = || App::command().mut_subcommands(|command| command.mut_args(know_slugs));
    CompleteEnv::with_factory(command).var(VARIABLE).complete();
}

/// The slugs of the set that the command would use; else paths.
fn problems(typed: &OsStr) -> Vec<CompletionCandidate> {
    let words: Vec<_> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let mut after_flag = words.iter().map(String::as_str).skip_while(|it| *it != "--set").skip(1);
    let after_flag = after_flag.find(|word| *word != "=");
    let chosen = after_flag.or_else(|| words.iter().find_map(|word| word.strip_prefix("--set=")));
    let set = chosen.map_or_else(
        || ProblemSet::at_or_above(Path::new(".")),
        |folder| ProblemSet::open(Path::new(folder)).ok(),
    );
    let slugs = set.map_or_else(bundled_slugs, |set| set.slugs).into_iter();
    let fitting = slugs.filter(|slug| slug.starts_with(&*typed.to_string_lossy()));
    let fitting: Vec<_> = fitting.map(CompletionCandidate::new).collect();
    if fitting.is_empty() { PathCompleter::any().complete(typed) } else { fitting }
}
