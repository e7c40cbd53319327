//! What `judge doctor` found.

use super::style::{BOLD, DIM, GREEN, RED, Screen, clip, pad, paint, width, wrap};
use crate::model::Health;
use crate::text::printable;

pub fn render_health(health: &Health, screen: Screen) -> String {
    let mark = |works| if works { paint(GREEN, "✔") } else { paint(RED, "✘") };
    let explain = |trouble: &Option<String>| {
        let lines = trouble
            .iter()
            .flat_map(|trouble| wrap(&printable(trouble), screen.width.saturating_sub(6).max(20)));
        lines.map(|line| format!("      {line}")).collect::<Vec<_>>()
    };

    let mut lines = vec![paint(BOLD, "Languages")];
    let name_width =
        health.languages.iter().map(|language| width(&language.name)).max().unwrap_or(0);
    for language in &health.languages {
        let extensions: Vec<_> =
            language.extensions.iter().map(|extension| format!(".{extension}")).collect();
        let (name, extensions) = (
            pad(&printable(&language.name), name_width),
            pad(&printable(&extensions.join(" ")), 18),
        );
        let program = language.programs.first().map(|path| {
            clip(&printable(path), screen.width.saturating_sub(name_width + 26).max(20))
        });
        lines.push(format!(
            "  {} {name}  {extensions} {}",
            mark(language.available),
            paint(DIM, program.unwrap_or_default())
        ));
        lines.extend(explain(&language.trouble));
    }
    lines.push(paint(
        DIM,
        format_args!("  Add or change one in {}", printable(&health.languages_file)),
    ));

    lines.extend([String::new(), paint(BOLD, "Sandbox")]);
    let promises = [
        (health.sandbox.files, "files      reads only its own, writes only to its scratch folder"),
        (health.sandbox.network, "network    none"),
        (health.sandbox.processes, "processes  cannot reach others, and leaves none behind"),
    ];
    lines.extend(promises.map(|(kept, promise)| {
        format!(
            "  {} {}",
            mark(kept),
            if kept { promise.into() } else { format!("{}not enforced", &promise[..11]) }
        )
    }));
    for mechanism in &health.mechanisms {
        lines.push(format!("  {} {}", mark(mechanism.available), paint(DIM, &mechanism.name)));
        lines.extend(explain(&mechanism.trouble));
    }
    lines.extend([String::new(), paint(BOLD, "Limits")]);
    let all_given = health.limits.is_empty();
    let given = if all_given {
        "a program can have all that the judge promises it"
    } else {
        "lower than the judge promises"
    };
    lines.push(format!("  {} {given}", mark(all_given)));
    lines.extend(health.limits.iter().flat_map(|limit| explain(&Some(limit.clone()))));
    lines.extend([String::new(), format!("{} {}", paint(BOLD, "Cache"), printable(&health.cache))]);
    lines.join("\n") + "\n"
}
