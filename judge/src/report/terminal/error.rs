//! The judge's own errors and warnings.

use annotate_snippets::renderer::DecorStyle;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::style::{BOLD, CYAN, RED, Screen, YELLOW, join_lines, paint};
use crate::model::Error;
use crate::text::{printable, printable_lines};

pub fn render_error(error: &Error, screen: Screen) -> String {
    let mut lines = printable_lines(&error.message);
    let title = lines.next().unwrap_or_default();
    let help =
        error.help.as_deref().map(|help| printable_lines(help).collect::<Vec<_>>().join("\n"));
    let Some(place) = error.place.as_ref().filter(|place| !place.hidden) else {
        let first = format!("{} {}", paint(RED.bold(), "error:"), paint(BOLD, title));
        let lines = lines.chain(error.place.iter().map(|place| {
            let (file, line) = (printable(&place.file.to_string_lossy()), place.line());
            format!("   --> {file}:{line}: this line is a validator's, so only --reveal shows it")
        }));
        let help = help.map(|help| format!("{} {help}", paint(CYAN.bold(), " help:")));
        return join_lines([first].into_iter().chain(lines).chain(help));
    };

    // Only the first line of the place is shown: the lines after it may be a validator's data.
    let (text, span) = (&place.text, &place.span);
    let at = place.start();
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let end = text[at..].find('\n').map_or(text.len(), |length| at + length);
    let marked_end = span.end.clamp(at, end);
    let [before, marked, after] = [start..at, at..marked_end, marked_end..end]
        .map(|part| printable(&text[part].replace('\t', " ")));
    let line = format!("{before}{marked}{after}\n");

    let file = printable(&place.file.to_string_lossy());
    let snippet = Snippet::source(line.as_str()).line_start(place.line()).path(file.as_str());
    let snippet =
        snippet.annotation(AnnotationKind::Primary.span(before.len()..before.len() + marked.len()));
    let help = help.map(|help| Level::HELP.message(help));
    let group = Level::ERROR.primary_title(title).element(snippet).elements(help);
    let renderer = Renderer::styled().decor_style(DecorStyle::Ascii);
    renderer.term_width(screen.width.max(40)).render(&[group]) + "\n"
}

pub fn render_warning(message: &str) -> String {
    format!("{} {}\n", paint(YELLOW.bold(), "warning:"), printable(message))
}
