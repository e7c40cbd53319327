//! A live line on standard error, for a terminal only, and only once there is a wait to speak of.

use std::io::IsTerminal;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use parking_lot::Mutex;

use crate::model::{Event, show_bytes};
use crate::report::plain;
use crate::text::printable;

const TICK: Duration = Duration::from_millis(100);
const COUNTING: &str = "{spinner:.cyan} {bar:24.cyan/dim} {pos}/{len} {wide_msg}";

static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| std::io::stderr().is_terminal());
static LINE: Mutex<Option<Line>> = Mutex::new(None);

struct Line {
    bar: ProgressBar,
    /// Dropping it ends the thread that draws.
    alive: Sender<()>,
    drawing: JoinHandle<()>,
    graded: usize,
    failed: usize,
}

/// Shows `message` until an event has more to say, or the line is cleared.
pub fn say(message: &str) {
    with_line(|line| line.bar.set_message(printable(message)));
}

/// Shows these lines above the count of cases, until the line is cleared.
pub fn show_above(lines: &str) {
    let is_plain = anstream::AutoStream::choice(&std::io::stderr()) == anstream::ColorChoice::Never;
    let lines = if is_plain { plain::strip(lines) } else { lines.into() };
    with_line(|Line { bar, .. }| {
        bar.set_prefix(lines);
        bar.set_style(style(&format!("{{prefix}}\n{COUNTING}")));
        bar.force_draw();
    });
}

pub fn follow(event: Event) {
    with_line(|Line { bar, graded, failed, .. }| {
        let message = match event {
            Event::Step => return bar.inc(1),
            Event::Warning(_) => return,
            Event::Started { steps } => {
                bar.set_style(style(COUNTING));
                bar.set_position(0);
                bar.set_length(steps as u64);
                String::new()
            }
            Event::Failed { .. } if std::mem::replace(failed, 1) > 0 => return,
            Event::Failed { case, outcome, .. } => {
                format!("{} on {}", outcome.verdict(), case.name)
            }
            Event::Graded(verdict) => {
                (*graded, *failed) = (*graded + 1, *failed + usize::from(verdict.is_failure()));
                format!("cases · {graded} graded, {failed} not accepted")
            }
            Event::Compiling => "building".into(),
            Event::Generating(problem) => format!("making fresh cases for {problem}"),
            Event::Checking { problem, part } => format!("{problem}: {part}"),
            Event::Timing(name) => {
                format!("timing {name} for the time limit; a .timelimit file would save this")
            }
            Event::MakingTests(problem) => format!("making the tests of {problem}, once"),
            Event::AtFullSize(step) => format!("full size: {step}"),
            Event::Searching => "random inputs".into(),
            Event::Shrinking { bytes } => {
                format!("found one; shrinking it, now {}", show_bytes(bytes as u64))
            }
        };
        bar.set_message(printable(&message));
    });
}

/// Makes room for something else to be printed.
pub fn clear() {
    if let Some(line) = LINE.lock().take() {
        drop(line.alive);
        let _ = line.drawing.join();
        line.bar.finish_and_clear();
    }
}

fn with_line(change: impl FnOnce(&mut Line)) {
    if *IS_TERMINAL {
        let mut line = LINE.lock();
        *line = line.take().or_else(start);
        line.as_mut().map(change);
    }
}

fn start() -> Option<Line> {
    let bar = ProgressBar::hidden().with_style(style("{spinner:.cyan} {wide_msg}"));
    let ((alive, ended), drawn) = (mpsc::channel(), bar.clone());
    let draw = move || {
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if drawn.is_hidden() {
                drawn.set_draw_target(ProgressDrawTarget::stderr());
            }
            drawn.tick();
        }
    };
    let drawing = std::thread::Builder::new().spawn(draw).ok()?;
    Some(Line { bar, alive, drawing, graded: 0, failed: 0 })
}

fn style(template: &str) -> ProgressStyle {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    style.progress_chars("━╸─").tick_chars("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏ ")
}
