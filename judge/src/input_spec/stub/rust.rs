//! Starter code in Rust.

use super::dialect::{Dialect, USUAL};
use super::read::{Count, Loop, Read, Type, Variable};
use crate::input_spec::expr::{Expr, Operator};

const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern false final \
    fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait \
    true try type typeof unsafe unsized use virtual where while yield input";

pub(super) const RUST: Dialect = Dialect {
    id: "rust",
    program: include_str!("programs/main.rs"),
    open_output: |file| {
        format!(
            r#"let mut output = BufWriter::new(File::create({file}).expect("the output file"));"#
        )
    },
    reserved: RESERVED,
    camel_case: false,
    literal: |text| format!("{text:?}"),
    length: Some(|text| format!("{text}.len()")),
    read: |line| line.iter().map(read).collect(),
    read_rest: |read| {
        let each = r#"|word| word.parse().expect("a value")"#;
        let (name, of) = (&read.name, type_name(read));
        format!("let {name}: Vec<{of}> = input.line().split_whitespace().map({each}).collect();")
    },
    finish_line: Some("input.line();"),
    lookahead: ["input.at_end", "input.skip_line"],
    repeat,
    until: |ending| format!("while {} {{", ending.is_ahead()),
    counted_until: |index, ending| {
        format!("for {index} in 0usize.. {{\n\tif {} {{\n\t\tbreak;\n\t}}", ending.is_reached())
    },
    branch: |variable, literal| format!("if {variable} == {literal} {{"),
    placeholder: r#"println!("TODO");"#,
    file_placeholder: Some(r#"writeln!(output, "TODO").expect("the output file");"#),
    sum: r#"println!("{}", a + b);"#,
    ..USUAL
};

fn read(read: &Read) -> String {
    let mut of = type_name(read).to_owned();
    let mut value = if read.of == Type::Line { "input.line()" } else { "input.read()" }.to_owned();
    for dim in read.dims.iter().rev() {
        if let Some(row_end) = dim.row_end {
            value = format!("{{ let row = {value}; {row_end} row }}");
        }
        of = format!("Vec<{of}>");
        value = format!("(0..{}).map(|_| {value}).collect()", count(&dim.count));
    }
    format!("let {}: {of} = {value};", read.name)
}

fn repeat(Loop { count: rounds, name, .. }: &Loop) -> String {
    let end = match rounds.expr {
        _ if name.is_none() || is_usize(rounds) => count(rounds),
        Expr::Field(_) => format!("{} as usize", count(rounds)),
        _ => format!("({}) as usize", count(rounds)),
    };
    format!("for {} in 0..{end} {{", name.unwrap_or("_"))
}

fn type_name(variable: &Variable) -> &'static str {
    match variable.of {
        Type::Int if variable.is_length => "usize",
        Type::Int => "i32",
        Type::Long | Type::Huge => "i64",
        Type::Float => "f64",
        Type::Word | Type::Line => "String",
    }
}

/// Whether it is made of lengths, and no step of it can go below zero.
fn is_usize(count: &Count) -> bool {
    let may_dip = |expr: &Expr| {
        expr.any(&|part| matches!(part, Expr::Binary(_, Operator::Subtract, _) | Expr::Number(..0)))
    };
    !count.any(|variable| !variable.is_length && variable.length.is_none())
        && !matches!(count.expr, Expr::Binary(left, _, right) if may_dip(left) || may_dip(right))
}

/// Computes in `i64` where `usize` will not do.
fn count(count: &Count) -> String {
    if is_usize(count) || !matches!(count.expr, Expr::Binary(..)) {
        return count.to_string();
    }
    let widen = |variable: &Variable| match type_name(variable) {
        "i64" => variable.amount(),
        _ => format!("{} as i64", variable.amount()),
    };
    count.spell(&widen, &|left, right| format!("{left} / {right}"))
}
