//! Starter code in Java.

use super::dialect::{Dialect, USUAL, braced};
use super::read::{Loop, Read, Type, Variable};

const RESERVED: &str = "abstract assert boolean break byte case catch char class const continue default do double else enum \
    extends false final finally float for goto if implements import instanceof int interface long native new null \
    package private protected public record return short static strictfp super switch synchronized this throw throws \
    transient true try var void volatile while yield args java";

pub(super) const JAVA: Dialect = Dialect {
    id: "java",
    program: include_str!("programs/Main.java"),
    open_output: |file| format!(r#"System.setOut(new PrintStream({file}, "UTF-8"));"#),
    reserved: RESERVED,
    depth: 2,
    length: Some(|text| format!("{text}.length()")),
    read: |line| line.iter().map(read).collect(),
    read_rest,
    finish_line: Some("readLine();"),
    branch: |variable, literal| format!("if ({variable}.equals({literal})) {{"),
    placeholder: r#"System.out.println("TODO");"#,
    sum: "System.out.println(a + b);",
    ..USUAL
};

fn read(read: &Read) -> String {
    let (of, value) = spelling(read, "readWord()");
    if read.dims.is_empty() {
        return format!("{of} {} = {value};", read.name);
    }
    let length = |Loop { count, .. }: &Loop| match count.any(Variable::is_wide) {
        true => format!("[Math.toIntExact({count})]"),
        false => format!("[{count}]"),
    };
    let lengths: String = read.dims.iter().map(length).collect();
    let brackets = "[]".repeat(read.dims.len());
    let fill = JAVA.over_cells(&read.dims, format!("{} = {value};", read.cell()));
    format!("{of}{brackets} {} = new {of}{lengths};\n{fill}", read.name)
}

fn read_rest(read: &Read) -> String {
    let (name, (of, value)) = (&read.name, spelling(read, "_words.nextToken()"));
    let fill = format!("for (int _at = 0; _at < {name}.length; _at++) {name}[_at] = {value};");
    let body = format!(
        "java.util.StringTokenizer _words = new java.util.StringTokenizer(readLine());\n\
        {name} = new {of}[_words.countTokens()];\n{fill}"
    );
    format!("{of}[] {name};\n{}", braced("{", &body, None))
}

/// Its type, and the value of the word that `word` gives.
fn spelling(read: &Read, word: &str) -> (&'static str, String) {
    match read.of {
        _ if read.is_big => ("java.math.BigInteger", format!("new java.math.BigInteger({word})")),
        Type::Int => ("int", format!("Integer.parseInt({word})")),
        Type::Long | Type::Huge => ("long", format!("Long.parseLong({word})")),
        Type::Float => ("double", format!("Double.parseDouble({word})")),
        Type::Word => ("String", word.into()),
        Type::Line => ("String", "readLine()".into()),
    }
}
