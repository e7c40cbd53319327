//! Starter code in JavaScript, for Node.js. That in TypeScript is a module, and has return types.

use super::dialect::{Dialect, USUAL};
use super::read::{Count, Loop, Read, Type, Variable};

const RESERVED: &str = "arguments await break case catch class const continue debugger default delete do else enum eval export \
    extends false finally for function if implements import in instanceof interface let new null package private \
    protected public return static super switch this throw true try typeof undefined var void while with yield \
    console readLine readWord atEnd skipLine";

pub(super) const JAVASCRIPT: Dialect = Dialect {
    id: "javascript",
    program: include_str!("programs/main.js"),
    open_output,
    reserved: RESERVED,
    indent: "  ",
    read: |line| line.iter().map(read).collect(),
    read_rest: |read| {
        let words = r#"readLine().split(" ").filter((word) => word)"#;
        let convert = converter(read).map(|converter| format!(".map({converter})"));
        format!("const {} = {words}{};", read.name, convert.unwrap_or_default())
    },
    finish_line: Some("readLine();"),
    repeat: |Loop { index, count, .. }| {
        format!("for (let {index} = 0; {index} < {}; {index}++) {{", number(count))
    },
    counted_until: |index, ending| {
        format!("for (let {index} = 0; {}; {index}++) {{", ending.is_ahead())
    },
    branch: |variable, literal| format!("if ({variable} === {literal}) {{"),
    placeholder: r#"console.log("TODO");"#,
    sum: "console.log(a + b);",
    ..USUAL
};

pub(super) const TYPESCRIPT: Dialect =
    Dialect { id: "typescript", program: include_str!("programs/main.ts"), ..JAVASCRIPT };

/// It writes to the file at once, because a stream would lose its queue on `process.exit()`.
fn open_output(file: &str) -> String {
    let log =
        r#"console.log = (...values) => fs.writeSync(output, util.format(...values) + "\n");"#;
    format!("const output = fs.openSync({file}, \"w\");\n{log}")
}

fn read(read: &Read) -> String {
    let mut value = match converter(read) {
        Some(converter) => format!("{converter}(readWord())"),
        None if read.of == Type::Line => "readLine()".into(),
        None => "readWord()".into(),
    };
    for dim in read.dims.iter().rev() {
        if let Some(row_end) = dim.row_end {
            value = format!("{{ const _row = {value}; {row_end} return _row; }}");
        }
        value = format!("Array.from({{ length: {} }}, () => {value})", number(&dim.count));
    }
    format!("const {} = {value};", read.name)
}

fn converter(read: &Read) -> Option<&'static str> {
    match read.of {
        Type::Int | Type::Long | Type::Float => Some("Number"),
        of => (of == Type::Huge || read.is_big).then_some("BigInt"),
    }
}

fn number(count: &Count) -> String {
    let name = |variable: &Variable| match variable.of {
        Type::Huge => format!("Number({})", variable.name),
        _ => variable.amount(),
    };
    count.spell(&name, &|left, right| format!("Math.trunc({left} / {right})"))
}
