//! The author's solution, as an accepted submission.

use crate::formats::foreign::{ForeignProblem, one_line};
use crate::text::tidy;

/// The site's name for each language, and then its extension. `Python` is Python 2.
const EXTENSIONS: &str = "Bash sh C c C# cs C++ cpp Clojure clj D d Dart dart F# fs Go go \
    Groovy groovy Haskell hs Java java Javascript js Kotlin kt Lua lua ObjectiveC m OCaml ml \
    Pascal pas Perl pl PHP php Python py2 Python3 py Ruby rb Rust rs Scala scala Swift swift \
    Swift3 swift TypeScript ts VB.NET vb";

pub fn add(foreign: &mut ForeignProblem, language: &str, source: &str) {
    if source.trim().is_empty() {
        return;
    }
    let (table, wanted) = (EXTENSIONS.split(' ').collect::<Vec<_>>(), language.replace(' ', ""));
    let Some(&[_, extension]) = table.chunks(2).find(|row| row[0].eq_ignore_ascii_case(&wanted))
    else {
        let why = format!("`{}` is no known language", one_line(language));
        return foreign.note(format!("the solution is left out, as {why}"));
    };
    let file = format!("submissions/accepted/solution.{extension}");
    foreign.files.insert(file.into(), tidy(source).into_bytes());
}
