//! What `judge doctor` found.

use super::style::{BOLD, DIM, GREEN, RED, Screen, clip, join_lines, pad, paint, widest, wrap};
use crate::model::Health;
use crate::text::printable;

pub fn render_health(health: &Health, screen: Screen) -> String {
    let mark = |works| if works { paint(GREEN, "✔") } else { paint(RED, "✘") };
    let explain = |trouble: &String| {
        let lines = wrap(&printable(trouble), screen.width.saturating_sub(6).max(20));
        lines.into_iter().map(|line| format!("      {line}"))
    };

    let mut lines = vec![paint(BOLD, "Languages")];
    let name_width = widest(health.languages.iter().map(|language| &language.name));
    let program_width = screen.width.saturating_sub(name_width + 26).max(20);
    for language in &health.languages {
        let name = pad(&printable(&language.name), name_width);
        let extensions: Vec<_> = language.extensions.iter().map(|it| format!(".{it}")).collect();
        let extensions = pad(&printable(&extensions.join(" ")), 18);
        let program = language.programs.first().map_or("", String::as_str);
        let program = paint(DIM, clip(&printable(program), program_width));
        lines.push(format!("  {} {name}  {extensions} {program}", mark(language.available)));
        lines.extend(language.trouble.iter().flat_map(explain));
    }
    let file = printable(&health.languages_file);
    lines.push(paint(DIM, format_args!("  Add or change one in {file}")));

    lines.extend([String::new(), paint(BOLD, "Sandbox")]);
    let promises = [
        (health.sandbox.files, "files", "reads only its own, writes only to its scratch folder"),
        (health.sandbox.network, "network", "none"),
        (health.sandbox.processes, "processes", "cannot reach others, and leaves none behind"),
    ];
    lines.extend(promises.map(|(kept, about, promise)| {
        format!("  {} {about:<11}{}", mark(kept), if kept { promise } else { "not enforced" })
    }));
    for mechanism in &health.mechanisms {
        lines.push(format!("  {} {}", mark(mechanism.available), paint(DIM, &mechanism.name)));
        lines.extend(mechanism.trouble.iter().flat_map(explain));
    }
    lines.extend([String::new(), paint(BOLD, "Limits")]);
    lines.push(match health.limits.is_empty() {
        true => format!("  {} a program can have all that the judge promises it", mark(true)),
        false => format!("  {} lower than the judge promises", mark(false)),
    });
    lines.extend(health.limits.iter().flat_map(explain));
    lines.extend([String::new(), format!("{} {}", paint(BOLD, "Cache"), printable(&health.cache))]);
    join_lines(lines)
}
