//! Starter code in C#, where a brace has a line of its own.

use super::dialect::{Dialect, USUAL};
use super::read::{Loop, Read, Type};

const RESERVED: &str = "abstract as await base bool break byte case catch char checked class const continue decimal default \
    delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int \
    interface internal is lock long nameof namespace new null object operator out override params private protected \
    public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try \
    typeof uint ulong unchecked unsafe ushort using var virtual void volatile while output";

pub(super) const CSHARP: Dialect = Dialect {
    id: "csharp",
    program: include_str!("programs/Program.cs"),
    open_output: |file| format!("using var output = new StreamWriter({file});"),
    reserved: RESERVED,
    has_whole_block_scope: true,
    depth: 2,
    length: Some(|text| format!("{text}.Length")),
    read: |line| line.iter().map(read).collect(),
    read_rest: |read| {
        let words = "ReadLine().Split(' ', StringSplitOptions.RemoveEmptyEntries)";
        match spelling(read) {
            ("string", _) => format!("var {} = {words};", read.name),
            (of, _) => format!("var {} = Array.ConvertAll({words}, {of}.Parse);", read.name),
        }
    },
    finish_line: Some("ReadLine();"),
    lookahead: ["AtEnd", "SkipLine"],
    repeat: |Loop { index, count, .. }| {
        format!("for (int {index} = 0; {index} < {count}; {index}++)\n{{")
    },
    until: |ending| format!("while ({})\n{{", ending.is_ahead()),
    counted_until: |index, ending| {
        format!("for (int {index} = 0; {}; {index}++)\n{{", ending.is_ahead())
    },
    branch: |variable, literal| format!("if ({variable} == {literal})\n{{"),
    otherwise: "}\nelse ",
    placeholder: r#"Console.WriteLine("TODO");"#,
    sum: "Console.WriteLine(a + b);",
    ..USUAL
};

fn read(read: &Read) -> String {
    let (of, value) = spelling(read);
    let name = &read.name;
    if read.dims.is_empty() {
        return format!("{of} {name} = {value};");
    }
    let lengths: Vec<String> = read.dims.iter().map(|dim| dim.count.to_string()).collect();
    let indexes: Vec<&str> = read.dims.iter().map(|dim| dim.index).collect();
    let fill = CSHARP.over_cells(&read.dims, format!("{name}[{}] = {value};", indexes.join(", ")));
    format!("var {name} = new {of}[{}];\n{fill}", lengths.join(", "))
}

/// Its type, and the call that reads one value.
fn spelling(read: &Read) -> (&'static str, &'static str) {
    match read.of {
        Type::Int => ("int", "int.Parse(ReadWord())"),
        Type::Long | Type::Huge => ("long", "long.Parse(ReadWord())"),
        Type::Float => ("double", "double.Parse(ReadWord())"),
        Type::Word => ("string", "ReadWord().ToString()"),
        Type::Line => ("string", "ReadLine()"),
    }
}
