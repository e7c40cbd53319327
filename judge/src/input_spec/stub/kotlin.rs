//! Starter code in Kotlin.

use super::dialect::{Dialect, USUAL};
use super::literal;
use super::read::{Count, Loop, Read, Type, Variable};
use crate::input_spec::expr::Expr;

const RESERVED: &str = "as break class continue do else false for fun if in interface is null object package return super \
    this throw true try typealias typeof val var when while it output readRestOfLine readWord repeat atEnd skipLine";

pub(super) const KOTLIN: Dialect = Dialect {
    id: "kotlin",
    program: include_str!("programs/Main.kt"),
    open_output: |file| format!(r#"private val output = PrintWriter({file}, "UTF-8")"#),
    reserved: RESERVED,
    literal: |text| literal::utf16(text).replace('$', "\\$"),
    read: |line| line.iter().map(read).collect(),
    read_rest: |read| {
        let words = "readRestOfLine().split(' ').filter { it.isNotEmpty() }";
        format!("val {} = {words}.map {{ it{} }}", read.name, spelling(read).1)
    },
    finish_line: Some("readRestOfLine()"),
    repeat: |Loop { name, count, .. }| match name {
        Some(index) => format!("for ({index} in 0 until {}) {{", as_int(count)),
        None => format!("repeat({}) {{", as_int(count)),
    },
    counted_until: |index, ending| {
        format!("for ({index} in 0..Int.MAX_VALUE) {{\n\tif ({}) break", ending.is_reached())
    },
    placeholder: r#"output.println("TODO")"#,
    sum: "output.println(a + b)",
    ..USUAL
};

fn read(read: &Read) -> String {
    let (mut array, convert) = spelling(read);
    let mut value = if read.of == Type::Line {
        "readRestOfLine()".into()
    } else {
        format!("readWord(){convert}")
    };
    for dim in read.dims.iter().rev() {
        if let Some(row_end) = dim.row_end {
            value = format!("{value}.also {{ {row_end} }}");
        }
        value = format!("{array}({}) {{ {value} }}", as_int(&dim.count));
        array = "Array";
    }
    format!("val {} = {value}", read.name)
}

/// Its kind of array, and what turns a word into one value.
fn spelling(read: &Read) -> (&'static str, &'static str) {
    match read.of {
        _ if read.is_big => ("Array", ".toBigInteger()"),
        Type::Int => ("IntArray", ".toInt()"),
        Type::Long | Type::Huge => ("LongArray", ".toLong()"),
        Type::Float => ("DoubleArray", ".toDouble()"),
        Type::Word | Type::Line => ("Array", ""),
    }
}

/// Kotlin never narrows to an `Int` by itself.
fn as_int(count: &Count) -> String {
    match count.expr {
        _ if !count.any(Variable::is_wide) => count.to_string(),
        Expr::Field(_) => format!("{count}.toInt()"),
        _ => format!("({count}).toInt()"),
    }
}
