//! A statement as LaTeX, the one kind that every tool for packages takes.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};

pub fn from_markdown(markdown: &str) -> String {
    // With no argument, the name comes from `problem.yaml`.
    let mut latex = String::from("\\problemname{}\n\n");
    let (mut closers, mut in_code) = (Vec::new(), false);
    let body = markdown.strip_prefix("# ").and_then(|text| text.split_once('\n'));
    for event in Parser::new_ext(body.map_or(markdown, |it| it.1), Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => {
                let (opener, closer) = brackets(&tag);
                latex += &opener;
                closers.push(closer);
                in_code = matches!(tag, Tag::CodeBlock(_));
            }
            Event::End(_) => {
                latex += closers.pop().unwrap_or_default();
                in_code = false;
            }
            // Nothing can be escaped here, and only this could end the block.
            Event::Text(text) if in_code => latex += &text.replace("\\end{", "\\end {"),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                latex += &escape(&text)
            }
            Event::Code(text) => latex += &format!("\\texttt{{{}}}", escape(&text)),
            Event::SoftBreak => latex += "\n",
            Event::HardBreak => latex += "\\\\{}\n",
            _ => {}
        }
    }
    latex
}

fn brackets(tag: &Tag) -> (String, &'static str) {
    let (opener, closer) = match tag {
        Tag::Table(columns) => {
            // Each cell ends in `&`, which makes one more column.
            let opener = format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len() + 1));
            return (opener, "\\end{tabular}\n\n");
        }
        Tag::TableHead | Tag::TableRow => ("", "\\\\\n"),
        Tag::TableCell => ("", " & "),
        Tag::Paragraph => ("", "\n\n"),
        Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => ("\\section*{", "}\n\n"),
        Tag::Heading { .. } => ("\\subsection*{", "}\n\n"),
        Tag::CodeBlock(_) => ("\\begin{verbatim}\n", "\\end{verbatim}\n\n"),
        Tag::List(None) => ("\\begin{itemize}\n", "\\end{itemize}\n\n"),
        Tag::List(_) => ("\\begin{enumerate}\n", "\\end{enumerate}\n\n"),
        Tag::Item => ("\\item{} ", "\n"),
        Tag::Emphasis => ("\\emph{", "}"),
        Tag::Strong => ("\\textbf{", "}"),
        _ => ("", ""),
    };
    (opener.into(), closer)
}

fn escape(text: &str) -> String {
    let escape = |character| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".into(),
        '^' | '~' => format!("\\{character}{{}}"),
        '≤' => "$\\le$".into(),
        '≥' => "$\\ge$".into(),
        '≠' => "$\\ne$".into(),
        '−' => "-".into(),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}
