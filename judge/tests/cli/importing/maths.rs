//! Formulas in a statement reach the reader as they were written.

use super::package::*;
use crate::support::Lab;

#[test]
fn show_prints_a_formula_as_text_or_else_as_it_is_written() {
    let lab = Lab::with_sum("");
    let formulas = [
        (r"$a*b*c \in \{1, 2\}$", "a*b*c ∈ {1, 2}"),
        (r"$x_{i+1} \le 10^{18} + 2^{2n}$", "x_(i+1) ≤ 10^18 + 2^(2n)"),
        (r"$1/\frac{a+b}2 - \sqrt{n}$", "1/((a+b)/2) - √n"),
        (r"$\binom{n}{k} \sqrt[3]{n}$", r"$\binom{n}{k} \sqrt[3]{n}$"),
        (r"$$\sum_i a_i \\ b*c*d$$", r"$$\sum_i a_i \\ b*c*d$$"),
        ("It costs $5 or *even* $6, or $7-$8.", "It costs $5 or even $6, or $7-$8."),
        ("| a | b |\n|-|-|\n| $x^2$ | y |", "a    b\nx^2  y"),
    ];
    lab.write("problems/sum/statement.md", formulas.map(|(written, _)| written).join("\n\n"));
    lab.judge("show sum").exits(0).says(&formulas.map(|(_, shown)| shown).join("\n\n"));
}

/// The Markdown after the title.
fn imported(lab: &Lab, latex: &str) -> String {
    let _ = std::fs::remove_dir_all(lab.path("problems/sum"));
    lab.write("sum/problem_statement/problem.tex", latex);
    lab.judge("import sum").exits(0);
    lab.read("problems/sum/statement.md").split_once("\n\n").unwrap().1.trim_end().into()
}

#[test]
fn latex_becomes_markdown() {
    let lab = package("");
    let pairs = [
        ("$ a %\n\\le b $, \\(c\\)2 \\[d\\] $$e$$", "$a \\le b$, $c{2}$ $$d$$ $$e$$"),
        ("\\newcommand{\\maxn}{10^5}\n$n \\le \\maxn$", "$n \\le {10^5}$"),
        (r"\begin{align*}a &= b\end{align*}", r"$$\begin{aligned}a &= b\end{aligned}$$"),
        (r#"{\bf a} <<\t{? $i$}>>~--- G\"odel"#, "**a** «`? i`» — Gödel"),
        (r"a\iffalse b\ifx c\fi $d \iff e$\else f\fi", "a f"),
        (r"a\begin{comment}b\end{comment}", "a"),
        ("a\n\\newline\nb \\\\ > c \\t{-1}", "a  \nb  \n\\> c `-1`"),
        ("a\\\\\n  b\n- c % d\n\ne", "a  \nb\n\\- c\n\ne"),
        (
            "\\begin{enumerate}\n \\item a\n \\begin{itemize}\\item b\\end{itemize}\n \\item c\n\\end{enumerate}",
            "1. a\n\n   - b\n2. c",
        ),
        (
            r"\begin{tabular}{|l|p{3cm}|l|}\hline \multicolumn{2}{c}{a} & \bf{b} \\ \hline
              $|s|$ & \t{|} & c \\ \hline\end{tabular}",
            "| a |  | **b** |\n|---|---|---|\n| $\\vert s\\vert$ | `\\|` | c |",
        ),
        (
            "\\begin{lstlisting}[language=C]\na % b\n\n\n  $c\n\\end{lstlisting}",
            "```\na % b\n\n\n  $c\n```",
        ),
        (
            "\\begin{problem}{T}{in}{out}{1 second}{64 megabytes}\na\n\\InputFile\nb\n\\Examples\n\
             \\begin{example}\\exmpfile{1}{1.a}%\n\\end{example}\n\\Note\nc\n\\end{problem}",
            "a\n\n## Input\n\nb\n\n## Note\n\nc",
        ),
    ];
    let latex = pairs.map(|(latex, _)| latex).join("\n\n");
    let markdown = pairs.map(|(_, markdown)| markdown).join("\n\n");
    assert_eq!(imported(&lab, &latex), markdown);
    assert_eq!(imported(&lab, &latex.replace('\n', "\r\n")), markdown);
    for opener in ["{", "\\bf ", "\\emph{", "\\begin{itemize}\\item", "\\begin{tabular}{l}"] {
        assert!(imported(&lab, &(opener.repeat(5000) + " end")).contains("end"), "{opener}");
    }
}

#[test]
fn the_pictures_of_a_statement_are_imported() {
    let lab = package("");
    for name in ["img/a map.png", "b.jpg", "c.pdf", "../outside.png"] {
        lab.write(&format!("sum/problem_statement/{name}"), name);
    }
    let latex = r"\illustration{0.3}{img/a map.png}{By \href{https://b.example}{B}}
        \begin{figure}[h]\centering\includegraphics[width=2cm]{b}\caption{Of $n$}\end{figure}
        \includegraphics{c.pdf} \includegraphics{../outside.png}";
    assert_eq!(
        imported(&lab, latex),
        "![By [B](https://b.example)](img/a%20map.png)\n\n![Of $n$](b.jpg)\n\n\
         *(The picture c.pdf is left out.)* *(The picture ../outside.png is left out.)*"
    );
    assert_eq!(lab.read("problems/sum/img/a map.png"), "img/a map.png");

    lab.write("sum/problem_statement/problem.md", "![](b.jpg) ![](./b.jpg) ![](../outside.png)");
    imported(&lab, "");
    assert_eq!(lab.read("problems/sum/b.jpg"), "b.jpg");
    assert!(!lab.path("problems/outside.png").exists());
}

#[test]
fn brackets_in_a_formula_are_no_link() {
    let lab = Lab::with_sum("");
    lab.write("problems/sum/statement.md", "Print $f[i](x)$.");
    lab.judge("show sum").exits(0).says("Print f[i](x).");
    lab.judge("export sum --to handout week").exits(0).never_says("links");
    lab.judge("export sum --to kattis back").exits(0).never_says("links");
}

#[test]
fn an_imported_statement_keeps_its_signs() {
    let lab = package("");
    let latex = r"Take $\alpha*b*c$, $f''$, \(a--b\) and $\{1, 2\}$ for \$a*b\$.";
    lab.write("sum/problem_statement/problem.tex", latex);
    lab.judge("show ./sum").exits(0).says("Take α*b*c, f'', a--b and {1, 2} for $a*b$.");

    let case = r#"{"testIn": "1", "testOut": "1"}"#;
    lab.write("game.json", format!(r#"{{"statement": "Print $a*b_c$.", "testCases": [{case}]}}"#));
    lab.judge("show game.json").exits(0).says("Print $a*b_c$.");
}
