//! Starter code in Python, which reads line by line.

use super::dialect::{Dialect, USUAL};
use super::literal;
use super::read::{Ending, Loop, Read, Type, Variable};

const RESERVED: &str = "and as assert async await break class continue def del elif else except finally for from global if \
    import in is lambda nonlocal not or pass raise return try while with yield \
    abs all any dict float id input int iter len list main map max min next print range set sorted str sum sys type zip \
    l read_line words at_end skip_line";

pub(super) const PYTHON: Dialect = Dialect {
    id: "python",
    program: include_str!("programs/main.py"),
    open_output: |file| format!(r#"sys.stdout = open({file}, "w")"#),
    reserved: RESERVED,
    camel_case: false,
    comment: "#",
    close: None,
    empty_block: Some("pass"),
    literal: literal::code_points,
    length: Some(|text| format!("len({text})")),
    read,
    read_rest: |read| format!("{} = [{} for word in words]", read.name, convert(read, "word")),
    split_line: Some(split),
    lookahead: ["at_end", "skip_line"],
    repeat: |rounds| format!("for {} in {}:", rounds.name.unwrap_or("_"), range(rounds)),
    until: |Ending(calls)| format!("while not {}:", calls.join(" and not ")),
    counted_until: |index, Ending(calls)| {
        format!("for {index} in range(sys.maxsize):\n\tif {}:\n\t\tbreak", calls.join(" or "))
    },
    branch: |variable, literal| format!("if {variable} == {literal}:"),
    otherwise: "el",
    placeholder: r#"print("TODO")"#,
    sum: "print(a + b)",
    ..USUAL
};

fn read(line: &[Read]) -> Vec<String> {
    let is_split = line.iter().any(|read| read.inline);
    if !is_split && let Some(statement) = at_once(line) {
        return vec![statement];
    }
    let split = (!is_split).then(|| split(line.iter().any(|read| read.of == Type::Line)));
    let statement = |read: &Read| {
        let value = match read.of {
            Type::Line => "\" \".join(words)".into(),
            _ => convert(read, "next(words)"),
        };
        match read.dims.first() {
            Some(dim) => format!("{} = [{value} for _ in {}]", read.name, range(dim)),
            None => format!("{} = {value}", read.name),
        }
    };
    split.into_iter().chain(line.iter().map(statement)).collect()
}

/// Splitting at each space lets the rest of a line be joined up as it was.
fn split(keeps_spaces: bool) -> String {
    format!("words = iter(read_line().split({}))", if keeps_spaces { "\" \"" } else { "" })
}

/// One statement for the whole line, where its values are all of one type.
fn at_once(line: &[Read]) -> Option<String> {
    let (last, others) = line.split_last()?;
    if others.iter().any(|read| {
        !read.dims.is_empty() || converter(read) != converter(last) || last.of == Type::Line
    }) {
        return None;
    }
    let words = converter(last).map_or("read_line().split()".into(), |converter| {
        format!("map({converter}, read_line().split())")
    });
    let is_list = last.dims.len() > usize::from(last.is_grid);
    if !others.is_empty() {
        let names: String = others.iter().map(|read| format!("{}, ", read.name)).collect();
        return Some(format!("{names}{}{} = {words}", if is_list { "*" } else { "" }, last.name));
    }
    let row = match converter(last) {
        _ if !is_list => convert(last, "read_line()"),
        Some(_) => format!("list({words})"),
        None => words,
    };
    Some(if last.is_grid {
        format!("{} = [{row} for _ in {}]", last.name, range(&last.dims[0]))
    } else {
        format!("{} = {row}", last.name)
    })
}

fn converter(read: &Read) -> Option<&'static str> {
    match read.of {
        Type::Float => Some("float"),
        of => (of.is_integer() || read.is_big).then_some("int"),
    }
}

fn convert(read: &Read, text: &str) -> String {
    converter(read).map_or(text.into(), |converter| format!("{converter}({text})"))
}

fn range(Loop { count, .. }: &Loop) -> String {
    format!(
        "range({})",
        count.spell(&Variable::amount, &|left, right| format!("{left} // {right}"))
    )
}
