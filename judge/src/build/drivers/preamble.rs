//! Code that a driver needs at the start of the author's own file. It adds no line, so that every line
//! keeps its number.

use crate::source::Sources;

/// What the sites import.
pub const JAVA_IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.function.*; import java.util.regex.*; import java.util.stream.*; ";
/// Lets the driver see names that the file does not export, even if it fails before its end.
pub const JAVASCRIPT_HOOK: &str = ";judge_driver(name=>eval(name));";

/// Puts `preamble` into the main file, at the byte `offset`.
pub fn insert(sources: &mut Sources, offset: usize, preamble: &str) {
    if let Some(content) = sources.files.get_mut(&sources.main) {
        let offset = offset.min(content.len());
        content.splice(offset..offset, preamble.bytes());
    }
}

/// Takes any preamble out of the lines that a compiler quotes, and moves the mark below them to match.
pub fn without_preambles(log: &str) -> String {
    let (mut shown, mut gap) = (String::new(), String::new());
    for line in log.split_inclusive('\n') {
        let quoted = preamble_in(line);
        shown += &line.replacen(quoted.as_ref().unwrap_or(&gap), "", 1);
        gap = " ".repeat(quoted.map_or(0, |quoted| quoted.len()));
    }
    shown
}

fn preamble_in(line: &str) -> Option<String> {
    // esbuild puts dots in the place of a long line's start.
    let ends =
        (1..JAVASCRIPT_HOOK.len() - ");".len()).map(|at| format!("...{}", &JAVASCRIPT_HOOK[at..]));
    let mut forms = [JAVA_IMPORTS, JAVASCRIPT_HOOK].map(String::from).into_iter().chain(ends);
    forms.find(|form| line.contains(form))
}
