//! Starter code in Go.

use super::dialect::{Dialect, USUAL, braced};
use super::literal;
use super::read::{Count, Loop, Read, Type};

const RESERVED: &str = "break case chan const continue default defer else fallthrough for func go goto if import interface map \
    package range return select struct switch type var append false float64 int len make nil string true \
    fmt strings writer readFloat readInt readLine readWord atEnd skipLine";

pub(super) const GO: Dialect = Dialect {
    id: "go",
    program: include_str!("programs/main.go"),
    open_output: |file| format!("os.Stdout, _ = os.Create({file})"),
    reserved: RESERVED,
    indent: "\t",
    literal: literal::code_points,
    length: Some(|text| format!("len({text})")),
    read,
    read_rest,
    finish_line: Some("readLine()"),
    repeat: |Loop { index, count, .. }| {
        format!("for {index} := 0; {index} < {}; {index}++ {{", compact(count))
    },
    until: |ending| format!("for {} {{", ending.is_ahead()),
    counted_until: |index, ending| format!("for {index} := 0; {}; {index}++ {{", ending.is_ahead()),
    branch: |variable, literal| format!("if {variable} == {literal} {{"),
    placeholder: r#"fmt.Fprintln(writer, "TODO")"#,
    sum: "fmt.Fprintln(writer, a+b)",
    ..USUAL
};

fn read(line: &[Read]) -> Vec<String> {
    let mut statements: Vec<String> = line.iter().map(|read| fill(read, &read.name, 0)).collect();
    // Go refuses a variable that is never used.
    let unused = line.iter().filter(|read| read.dims.is_empty() && !read.is_used);
    let unused: Vec<&str> = unused.map(|read| read.name.as_str()).collect();
    if !unused.is_empty() {
        let blanks = vec!["_"; unused.len()];
        statements.push(format!("{} = {}", blanks.join(", "), unused.join(", ")));
    }
    statements
}

/// Reads into `target`, which is the variable indexed `depth` times.
fn fill(read: &Read, target: &str, depth: usize) -> String {
    let (of, value) = spelling(read);
    let assign = if depth == 0 { ":=" } else { "=" };
    let Some(Loop { count, index, row_end, .. }) = read.dims.get(depth) else {
        return format!("{target} {assign} {value}");
    };
    let slices = "[]".repeat(read.dims.len() - depth);
    let each = fill(read, &format!("{target}[{index}]"), depth + 1);
    let all = braced(&format!("for {index} := range {target} {{"), &each, *row_end);
    format!("{target} {assign} make({slices}{of}, {})\n{all}", compact(count))
}

fn read_rest(read: &Read) -> String {
    let (name, (of, _)) = (&read.name, spelling(read));
    let each = format!("var _next {of}\nfmt.Sscan(_word, &_next)\n{name} = append({name}, _next)");
    let all = braced("for _, _word := range strings.Fields(readLine()) {", &each, None);
    format!("var {name} []{of}\n{all}")
}

/// Its type, and the call that reads one value.
fn spelling(read: &Read) -> (&'static str, &'static str) {
    match read.of {
        Type::Int | Type::Long | Type::Huge => ("int", "readInt()"),
        Type::Float => ("float64", "readFloat()"),
        Type::Word => ("string", "readWord()"),
        Type::Line => ("string", "readLine()"),
    }
}

/// As `gofmt` writes arithmetic inside a call or a comparison.
fn compact(count: &Count) -> String {
    count.to_string().replace(' ', "")
}
