//! Translates the site's stub language into an input description. A stub has no bounds to carry over.

use std::collections::{HashMap, HashSet};

use crate::formats::foreign::one_line;

const MOST_BYTES: usize = 32 << 10;
const DEEPEST: usize = 8;
const COMMENT_BLOCKS: [&str; 3] = ["STATEMENT", "INPUT", "OUTPUT"];

/// Why there is no description.
type Translated<T> = Result<T, String>;

#[derive(Default)]
struct Translator<'a> {
    lines: Vec<String>,
    /// The counts of the loops that wait for their command.
    loops: Vec<String>,
    /// Our name for the latest variable of each of the stub's names. Ours are never used twice.
    names: HashMap<&'a str, String>,
    taken: HashSet<String>,
    /// For each variable, the index of its line.
    places: Vec<(&'a str, usize)>,
}

pub fn translate(stub: &str) -> Translated<String> {
    if stub.len() > MOST_BYTES {
        return Err(format!("the stub has more than {MOST_BYTES} bytes"));
    }
    let (mut translator, mut comments) = (Translator::default(), HashMap::new());
    let mut lines = stub.lines().map(str::trim);
    while let Some(line) = lines.next() {
        let is_block = COMMENT_BLOCKS.contains(&line);
        // The text of a `write` or of a comment goes on up to a blank line.
        if is_block || translator.command(line)? == Some("write") {
            let text = lines.by_ref().take_while(|line| !line.is_empty());
            let described =
                text.filter_map(|text| text.split_once(':').filter(|_| line == "INPUT"));
            comments.extend(described.map(|(name, comment)| (name.trim(), comment.trim())));
        }
    }
    if translator.lines.is_empty() {
        return Err("there is no stub that reads anything".into());
    }
    for (name, line) in translator.places {
        if let Some(comment) = comments.get(name).filter(|comment| !comment.is_empty()) {
            let line = &mut translator.lines[line];
            let lead = if line.contains('#') { "; " } else { "  # " };
            line.extend([lead, &one_line(comment)]);
        }
    }
    Ok(translator.lines.join("\n") + "\n")
}

impl<'a> Translator<'a> {
    /// Gives the line's last command.
    fn command(&mut self, line: &'a str) -> Translated<Option<&'a str>> {
        let mut words = line.split_whitespace();
        while let Some(command) = words.next() {
            let mut count = || self.count(words.next().unwrap_or_default());
            match command {
                "loop" if self.loops.len() == DEEPEST => {
                    return Err(format!("the stub nests more than {DEEPEST} loops"));
                }
                "loop" => {
                    // A loop that only writes may count anything.
                    let count = count().unwrap_or_else(|_| "?".into());
                    self.loops.push(count);
                    continue;
                }
                "loopline" => {
                    let count = count()?;
                    self.read(&words.collect::<Vec<_>>(), Some(&count))?;
                }
                "read" => self.read(&words.collect::<Vec<_>>(), None)?,
                "write" => self.loops.clear(),
                "gameloop" => return Err("the stub has a game loop".into()),
                _ => return Err(unreadable(command)),
            }
            return Ok(Some(command));
        }
        Ok(None)
    }

    /// One line of input, inside the waiting loops. `times` repeats its variables along the line.
    fn read(&mut self, variables: &[&'a str], times: Option<&str>) -> Translated<()> {
        let loops = std::mem::take(&mut self.loops);
        if variables.is_empty() || loops.iter().any(|count| count == "?") {
            return Err("the stub has a `read` of nothing, or a loop of unknown length".into());
        }
        let mut fields = Vec::new();
        for (index, variable) in variables.iter().enumerate() {
            let (name, kind) = variable.split_once(':').ok_or_else(|| unreadable(variable))?;
            let ends_line = times.is_none() && index + 1 == variables.len();
            let kind = match kind.split('(').next().unwrap_or_default() {
                kind @ ("int" | "long" | "float" | "bool" | "word") => kind,
                "string" if ends_line => "line",
                "string" => "word",
                _ => return Err(unreadable(variable)),
            };
            self.places.push((name, self.lines.len() + loops.len()));
            fields.push((self.declare(name), kind));
        }
        let listed: Vec<_> = fields.iter().map(|(name, kind)| format!("{name}: {kind}")).collect();
        let line = match (times, &fields[..]) {
            (None, _) => listed.join(", "),
            (Some(times), [(name, kind)]) => format!("{name}[{times}]: {kind}"),
            (Some(times), _) => format!("repeat {times} inline {{ {} }}", listed.join(", ")),
        };
        let indent = |depth| "  ".repeat(depth);
        let open = |(depth, count)| format!("{}repeat {count} {{", indent(depth));
        self.lines.extend(loops.iter().enumerate().map(open));
        self.lines.push(indent(loops.len()) + &line);
        self.lines.extend((0..loops.len()).rev().map(|depth| indent(depth) + "}"));
        Ok(())
    }

    fn declare(&mut self, name: &'a str) -> String {
        let mut ours = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if !ours.starts_with(|c: char| c.is_ascii_alphabetic()) {
            ours.insert(0, 'v');
        }
        while !self.taken.insert(ours.clone()) {
            ours = format!("{ours}_{}", self.taken.len() + 1);
        }
        self.names.insert(name, ours.clone());
        ours
    }

    /// A number, a variable, or arithmetic on them, in our names.
    fn count(&self, written: &str) -> Translated<String> {
        let mut count = String::new();
        for piece in written.split_inclusive(is_operator) {
            let operand = piece.trim_end_matches(is_operator);
            let ours = match operand.bytes().all(|byte| byte.is_ascii_digit()) {
                true => operand,
                false => self.names.get(operand).ok_or_else(|| unreadable(written))?,
            };
            count.extend([ours, &piece[operand.len()..]]);
        }
        Ok(count)
    }
}

fn is_operator(character: char) -> bool {
    "+-*/()".contains(character)
}

fn unreadable(word: &str) -> String {
    format!("`{}` in the stub is not understood", one_line(word))
}
