//! A problem's tests: each an input beside its output, or a dialogue.

use unicode_width::UnicodeWidthStr;

use super::text::{escape, escape_data};
use crate::model::{Preview, Problem, Sample, Samples};

/// So many characters fit in half the width of a page.
const HALF_WIDTH: usize = 36;
/// A sample with more lines may be split between printed pages.
const FEW_LINES: usize = 25;

pub fn render(problem: &Problem, samples: &Samples, notes: &mut Vec<String>) -> String {
    if samples.tests.is_empty() {
        return String::new();
    }
    if let Some(why) = &samples.no_dialogue {
        notes.push(format!("there is no sample dialogue, as {why}; put one in the statement"));
        return String::new();
    }
    let mut html = format!("<h2>Sample{}</h2>\n", if samples.tests.len() == 1 { "" } else { "s" });
    for sample in &samples.tests {
        let mut body = if problem.is_interactive() { dialogue(sample) } else { sides(sample) };
        if sample.is_transcript_cut || sample.input.truncated || sample.output.truncated {
            notes.push(format!("the test `{}` is too long to be shown whole", sample.name));
            body += "<p class=\"cut\">This sample is too long to be shown whole.</p>";
        }
        let lines = [&sample.input, &sample.output].map(|side| side.text.lines().count());
        let class = if lines.iter().all(|it| *it <= FEW_LINES) { "sample short" } else { "sample" };
        let name = escape(&sample.name);
        html += &format!("<section class=\"{class}\"><h3>{name}</h3>\n{body}</section>\n");
    }
    html
}

fn sides(Sample { input, output, .. }: &Sample) -> String {
    let side = |title, Preview { text, truncated }: &Preview| {
        let (data, end) = (escape_data(text), if *truncated { "…" } else { "" });
        // A browser drops the first line end of a `pre`.
        format!("<div><h4>{title}</h4><pre>\n{data}{end}</pre></div>")
    };
    let is_wide = input.text.lines().chain(output.text.lines()).any(|it| it.width() > HALF_WIDTH);
    let class = if is_wide { "sides wide" } else { "sides" };
    format!("<div class=\"{class}\">{}{}</div>", side("Input", input), side("Output", output))
}

fn dialogue(sample: &Sample) -> String {
    let row = |line: &String| {
        let (class, said) = match line.split_at_checked(2) {
            Some(("< ", said)) => ("read", said),
            Some(("> ", said)) => ("written", said),
            _ => ("gap", line.as_str()),
        };
        format!("<pre class=\"{class}\">\n{}</pre>", escape_data(&format!("{said}\n")))
    };
    let rows: String = sample.transcript.iter().map(row).collect();
    format!("<div class=\"dialogue\"><h4>You read</h4><h4>You write</h4>{rows}</div>")
}
