//! Starter code in C++.

use super::dialect::{Dialect, USUAL};
use super::literal;
use super::read::{Loop, Read, Type};

const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t \
    class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype \
    default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int \
    long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register \
    reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this \
    thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while \
    xor xor_eq linux unix i386 errno stdin stdout stderr cin cout getline ios string vector \
    at_end input skip_line";

pub(super) const CPP: Dialect = Dialect {
    id: "cpp",
    program: include_str!("programs/main.cpp"),
    open_output: |file| format!(r#"if (!freopen({file}, "w", stdout)) return 1;"#),
    reserved: RESERVED,
    camel_case: false,
    literal: literal::without_trigraphs,
    length: Some(|text| format!("(int){text}.size()")),
    read,
    read_rest,
    finish_line: Some("cin.ignore();"),
    lookahead: ["at_end", "skip_line"],
    placeholder: r#"cout << "TODO" << '\n';"#,
    sum: r"cout << a + b << '\n';",
    ..USUAL
};

fn read(line: &[Read]) -> Vec<String> {
    let mut statements = Vec::new();
    for group in line.chunk_by(|a, b| a.dims.is_empty() && b.dims.is_empty() && a.of == b.of) {
        let read = &group[0];
        let of = type_name(read);
        let cells: Vec<String> = group.iter().map(Read::cell).collect();
        let (name, row) = (&read.name, format!("vector<{of}>"));
        statements.push(match &read.dims[..] {
            [] => format!("{of} {};", cells.join(", ")),
            [Loop { count, .. }] => format!("{row} {name}({count});"),
            [rows, columns, ..] => {
                format!("vector<{row}> {name}({}, {row}({}));", rows.count, columns.count)
            }
        });
        if read.of == Type::Line && !read.starts_line {
            statements.push("if (cin.peek() == ' ') cin.ignore();".into());
        }
        let fill = match read.of {
            Type::Line => format!("getline(cin, {});", read.cell()),
            _ => format!("cin >> {};", cells.join(" >> ")),
        };
        statements.push(CPP.over_cells(&read.dims, fill));
    }
    statements
}

fn read_rest(read: &Read) -> String {
    let (name, of) = (&read.name, type_name(read));
    let each =
        format!(r"for ({of} _next; cin.peek() != '\n' && cin >> _next;) {name}.push_back(_next);");
    format!("vector<{of}> {name};\n{each}\ncin.ignore();")
}

fn type_name(read: &Read) -> &'static str {
    match read.of {
        Type::Int => "int",
        Type::Long | Type::Huge => "long long",
        Type::Float => "double",
        Type::Word | Type::Line => "string",
    }
}
