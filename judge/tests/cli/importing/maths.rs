//! Formulas in a statement reach the reader as they were written.

use super::package::*;
use crate::support::Lab;

#[test]
fn show_keeps_a_formula() {
    let lab = Lab::with_sum("");
    let formulas = [r"$a*b*c$", r"$\{1, 2\}$", r"$x_1 + y_{2}_$", r"$$\sum_i a_i \\ b*c*d$$"];
    let prices = "It costs $5 or *even* $6.";
    lab.write("problems/sum/statement.md", format!("{}\n\n{prices}", formulas.join("\n\n")));
    let ran = lab.judge("show sum").exits(0).says("It costs $5 or even $6.");
    formulas.into_iter().fold(ran, |ran, formula| ran.says(formula));
}

#[test]
fn brackets_in_a_formula_are_no_link() {
    let lab = Lab::with_sum("");
    lab.write("problems/sum/statement.md", "Print $f[i](x)$.");
    lab.judge("show sum").exits(0).says("Print $f[i](x)$.");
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
