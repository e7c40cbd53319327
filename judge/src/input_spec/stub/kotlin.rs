//! Starter code in Kotlin.

use super::dialect::{Dialect, USUAL};
use super::literal;
use super::read::{Count, Loop, Read, Type, Variable};
use crate::input_spec::expr::Expr;

const RESERVED: &str = "as break class continue do else false for fun if in interface is null object package return super \
    this throw true try typealias typeof val var when while it output readRestOfLine readWord repeat atEnd skipLine";

/// It has no `readLine` of its own, as the standard library has one.
const PROGRAM: &str = r#"import java.io.PrintWriter

private val input = String(System.`in`.readBytes())
private var position = 0
private val output = PrintWriter(System.out.bufferedWriter()) @not file
private val output = PrintWriter($file, "UTF-8") @file

fun main() = output.use { solve() }

private fun solve() {
$body
}
@int or float or word

private fun readWord(): String {
	while (peek() == '\n' || peek() == ' ') position++
	val start = position
	while (peek() > ' ') position++
	val word = input.substring(start, position)
	if (peek() == ' ') position++
	return word
}

private fun peek() = if (position < input.length) input[position] else '\u0000'
@line

private fun readRestOfLine(): String {
	val start = position
	while (position < input.length && input[position] != '\n') position++
	val line = input.substring(start, position)
	if (position < input.length) position++
	return line
}
@at_end

private fun atEnd(): Boolean {
	while (input.getOrNull(position) == '\n') position++ @not line
	return position >= input.length
}
@skip_line

// Steps over the next line if it is the wanted one.
private fun skipLine(wanted: String): Boolean {
	val end = position + wanted.length
	val found = input.startsWith(wanted, position) && (end == input.length || input[end] == '\n')
	if (found) position = end + 1
	return found
}"#;

pub(super) const KOTLIN: Dialect = Dialect {
    id: "kotlin",
    program: PROGRAM,
    reserved: RESERVED,
    literal: |text| literal::utf16(text).replace('$', "\\$"),
    read: |line| line.iter().map(read).collect(),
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
    let (mut array, value) = match read.of {
        Type::Int => ("IntArray", "readWord().toInt()"),
        Type::Long | Type::Huge => ("LongArray", "readWord().toLong()"),
        Type::Float => ("DoubleArray", "readWord().toDouble()"),
        Type::Word => ("Array", "readWord()"),
        Type::Line => ("Array", "readRestOfLine()"),
    };
    let mut value = value.to_owned();
    for dim in read.dims.iter().rev() {
        if let Some(row_end) = dim.row_end {
            value = format!("{value}.also {{ {row_end} }}");
        }
        value = format!("{array}({}) {{ {value} }}", as_int(&dim.count));
        array = "Array";
    }
    format!("val {} = {value}", read.name)
}

/// Kotlin never narrows to an `Int` by itself.
fn as_int(count: &Count) -> String {
    match count.expr {
        _ if !count.any(Variable::is_wide) => count.to_string(),
        Expr::Field(_) => format!("{count}.toInt()"),
        _ => format!("({count}).toInt()"),
    }
}
