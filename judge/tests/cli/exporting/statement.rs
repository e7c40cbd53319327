//! What a package's statement keeps, and what it must not do.

use crate::importing::package::listing;
use crate::support::{Lab, Ran};

/// The start of a PNG file of 320 by 200 pixels.
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x40\0\0\0\xc8";

/// The report, and the LaTeX after the title.
fn export(lab: &Lab, markdown: &str) -> (Ran, String) {
    let _ = std::fs::remove_dir_all(lab.path("out"));
    lab.write("problems/sum/statement.md", markdown);
    let ran = lab.judge("export sum --to kattis out --format json").exits(0);
    let latex = lab.read("out/statement/problem.en.tex");
    (ran, latex.split_once("\n\n").unwrap().1.trim().into())
}

#[test]
fn maths_is_kept_and_prices_are_text() {
    let lab = Lab::with_sum("");
    for kept in [
        r"$1 \le n_i \le 10^{9}$ and $a*b*c$",
        r"$$\begin{cases} \{x\} & \text{if } y \\ 0 \end{cases}$$",
    ] {
        assert_eq!(export(&lab, kept).1, kept);
    }
    for (markdown, latex) in [
        ("$5 and $6", r"\$5 and \$6"),
        ("$5-$6", r"\$5-\$6"),
        (r"\$n\$ `$n$`", r"\$n\$ \texttt{\$n\$}"),
        (r"$a \lt 5% ≤b$ → c", r"$a < 5\% \le b$ $\to$ c"),
    ] {
        assert_eq!(export(&lab, markdown).1, latex);
    }
}

#[test]
fn no_other_command_reaches_latex() {
    let lab = Lab::with_sum("");
    for (formula, piece) in [
        (r"\input{a}", r"\\input"),
        (r"\text{\write18{a}}", r"\\write"),
        (r"\csname input\endcsname a", r"\\csname"),
        (r"\begin{input}{a}\end{input}", r"\\begin{input}"),
        (r"\end{array}", r"\\end{array}"),
        (r"\begin{array}{c}", r"\\begin"),
        ("^^5cinput{a}", "^^"),
        ("a&b", "&"),
    ] {
        let (ran, latex) = export(&lab, &format!("# Title\n\n${formula}$"));
        ran.says("line 3 of statement.md is written as text").says(&format!("without `{piece}`"));
        let harmless = [r"\textbackslash{}", r"\{", r"\}", r"\$", r"\^{}", r"\&"];
        let rest = harmless.iter().fold(latex.clone(), |text, it| text.replace(it, ""));
        assert!(!rest.contains(['\\', '$', '^', '&']), "{latex}");
    }
    let latex = export(&lab, "```\n\\end{verbatim}\\input{a}\n```").1;
    assert!(latex.contains(r"\textbackslash{}input") && !latex.contains(r"\end"), "{latex}");
}

#[test]
fn tables_lists_and_links_keep_their_shape() {
    let lab = Lab::with_sum("");
    let table = "\\begin{tabular}{lr}\na & b \\\\\n\\hline\n{}[c] & $d$ \\\\\n\\end{tabular}";
    assert_eq!(export(&lab, "| a | b |\n|---|--:|\n| [c] | $$d$$ |").1, table);
    let list = "\\begin{enumerate}\n\\item[3.] a\n\\item[4.] b\n\\end{enumerate}";
    assert_eq!(export(&lab, "3. a\n4. b").1, list);
    assert_eq!(
        export(&lab, "[a](https://b.example/c_d)").1,
        r"a (\texttt{https://b.example/c\_d})"
    );
    export(&lab, "Ж é").0.says("look at its PDF: `Ж`\"");
}

#[test]
fn pictures_are_copied_unless_they_cannot_or_must_not_be_shown() {
    let lab = Lab::with_sum("reference = 'ref.sh'");
    for name in ["problems/sum/art/my map.PNG", "problems/sum/b.svg", "problems/outside.png"] {
        lab.write(name, PNG);
    }
    for name in ["ref.sh", "copy.png"] {
        lab.write(&format!("problems/sum/{name}"), "echo 3\n");
    }
    std::os::unix::fs::symlink("../outside.png", lab.path("problems/sum/link.png")).unwrap();
    let (ran, latex) = export(
        &lab,
        "![a](art/my%20map.PNG) <img src='art/my%20map.PNG'> ![b](b.svg) ![c](../outside.png) \
         ![d](link.png) ![e](copy.png) ![f](gone.png) ![g](https://b.example/g.png)",
    );
    let shown = r"\includegraphics[width=0.450\textwidth]{1-my-map.png}";
    assert_eq!(latex, format!("{shown} {shown} b c d e f g"));
    let files = ["", "/1-my-map.png", "/problem.en.tex"];
    assert_eq!(
        listing(&lab, "out/statement"),
        files.map(|it| lab.path(&format!("out/statement{it}")))
    );
    assert_eq!(std::fs::read(lab.path("out/statement/1-my-map.png")).unwrap(), PNG);
    ran.says("b.svg, which is left out: LaTeX cannot show it")
        .says("outside.png, which is left out: it lies outside")
        .says("link.png, which is left out: it lies outside")
        .says("copy.png, which is left out: it is the solution ref.sh")
        .says("gone.png, which is left out: there is no such file")
        .says("g.png is left out; save it");
}

#[test]
fn a_picture_on_its_own_line_or_with_a_title_has_a_caption() {
    let lab = Lab::with_sum("");
    lab.write("problems/sum/a.png", PNG);
    let picture = r"\includegraphics[width=0.450\textwidth]{1-a.png}";
    let figure = |caption: &str| {
        format!("\\begin{{center}}\n{picture}\\\\*\n{{\\small {caption}}}\n\\end{{center}}")
    };
    for (markdown, latex) in [
        ("![Of *all* $n$ & more](a.png)", figure(r"Of \emph{all} $n$ \& more")),
        ("a\n![Map](a.png)\nb", format!("a\n{}\nb", figure("Map"))),
        ("a ![Map](a.png 'Title')", format!("a {}", figure("Title"))),
        ("<img alt='Map' src='a.png'>", figure("Map")),
        ("a ![Map](a.png) b", format!("a {picture} b")),
    ] {
        assert_eq!(export(&lab, markdown).1, latex);
    }
}

#[test]
fn the_points_follow_the_statement_and_comments_stay_out() {
    let lab = Lab::with_sum(
        "input.description = 'a, b: int -1000000..=1000000'\n\
         [[group]]\nname = 'a & b'\npoints = 40\nrequire = 'a > 0'\n\
         [[group]]\nname = 'rest'\npoints = 60\nrequire = true\nneeds = ['a & b']",
    );
    let table = "\\section*{Points}\n\n\\begin{tabular}{lrll}\nGroup & Points & Inputs & Notes \\\\\n\
        \\hline\n{}a \\& b & 40 & \\texttt{a > 0} &  \\\\\n{}rest & 60 & all & needs a \\& b \\\\\n\
        \\end{tabular}";
    let latex = export(&lab, "<!-- Use\n\nDP. -->\n# Sum\n\nAdd<!-- or not -->.").1;
    assert_eq!(latex, format!("Add.\n\n{table}"));
    assert!(export(&lab, "```\nleft open").1.ends_with(table));
}

#[test]
fn a_table_that_is_wider_than_the_page_wraps() {
    let lab = Lab::with_sum("");
    let latex = export(&lab, &format!("| a | b |\n|--:|---|\n| 1 | {} |", "word ".repeat(30))).1;
    assert!(latex.starts_with(r"\begin{tabular}{rp{0.91\textwidth}}"), "{latex}");
}
