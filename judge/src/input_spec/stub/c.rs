//! Starter code in C.

use super::dialect::{Dialect, USUAL, braced};
use super::literal;
use super::read::{Loop, Read, Type};

const RESERVED: &str = "alignas alignof asm auto bool break case char const constexpr continue default do double else enum \
    extern false float for goto if inline int long nullptr register restrict return short signed sizeof static \
    static_assert struct switch thread_local true typedef typeof typeof_unqual union unsigned void volatile while \
    linux unix i386 errno stdin stdout stderr at_line_end calloc free realloc puts scanf read_line read_word skip_space \
    at_end skip_line strcmp strlen";

pub(super) const C: Dialect = Dialect {
    id: "c",
    program: include_str!("programs/main.c"),
    open_output: |file| format!(r#"if (!freopen({file}, "w", stdout)) return 1;"#),
    reserved: RESERVED,
    camel_case: false,
    literal: literal::without_trigraphs,
    length: None,
    read,
    read_rest,
    release,
    finish_line: Some("free(read_line());"),
    lookahead: ["at_end", "skip_line"],
    branch: |variable, literal| format!("if (strcmp({variable}, {literal}) == 0) {{"),
    placeholder: r#"puts("TODO");"#,
    sum: r#"printf("%d\n", a + b);"#,
    ..USUAL
};

fn read(line: &[Read]) -> Vec<String> {
    let is_single_number = |read: &Read| read.dims.is_empty() && !read.of.is_text();
    let mut statements = Vec::new();
    for group in line
        .chunk_by(|a, b| is_single_number(a) && is_single_number(b) && spelling(a) == spelling(b))
    {
        let read = &group[0];
        let (name, (of, format)) = (&read.name, spelling(read));
        if read.of == Type::Line && !read.starts_line {
            statements.push("skip_space();".into());
        }
        match &read.dims[..] {
            [] if read.of.is_text() => {
                statements.push(format!("{of}{name} = {format};"));
                let measure = |length| format!("int {length} = (int)strlen({name});");
                statements.extend(read.length.as_ref().map(measure));
            }
            [] => {
                let names: Vec<&str> = group.iter().map(|read| read.name.as_str()).collect();
                statements.push(format!("{of}{};", names.join(", ")));
                statements.push(scan(format, &names));
            }
            [Loop { count, .. }, inner @ ..] => {
                let pointer = match inner {
                    [] => format!("*{name}"),
                    // An array's length must not be 0.
                    [row, ..] if read.may_be_empty => format!("(*{name})[{} + 1]", row.count),
                    [row, ..] => format!("(*{name})[{}]", row.count),
                };
                statements.push(format!("{of}{pointer} = calloc({count}, sizeof *{name});"));
                let fill = match read.of.is_text() {
                    true => format!("{} = {format};", read.cell()),
                    false => scan(format, &[&read.cell()]),
                };
                statements.push(C.over_cells(&read.dims, fill));
            }
        }
    }
    statements
}

fn read_rest(read: &Read) -> String {
    let (name, length, (of, format)) = (&read.name, read.dims[0].count, spelling(read));
    let cell = format!("{name}[{length}]");
    let fill =
        if read.of.is_text() { format!("{cell} = {format};") } else { scan(format, &[&cell]) };
    let grow = format!("{name} = realloc({name}, ({length} + 1) * sizeof *{name});");
    let each = braced(&format!("for (; !at_line_end(); {length}++) {{"), &grow, Some(&fill));
    format!("int {length} = 0;\n{of}*{name} = NULL;\n{each}\nfree(read_line());")
}

fn release(read: &Read) -> Vec<String> {
    let dims: Vec<Loop> = read.dims.iter().map(|&dim| Loop { row_end: None, ..dim }).collect();
    let texts = read.of.is_text().then(|| C.over_cells(&dims, format!("free({});", read.cell())));
    let array = (!dims.is_empty()).then(|| format!("free({});", read.name));
    texts.into_iter().chain(array).collect()
}

/// The start of a declaration, and a `scanf` format or a call that reads one value.
fn spelling(read: &Read) -> (&'static str, &'static str) {
    match read.of {
        Type::Int => ("int ", "%d"),
        Type::Long | Type::Huge => ("long long ", "%lld"),
        Type::Float => ("double ", "%lf"),
        Type::Word => ("char *", "read_word()"),
        Type::Line => ("char *", "read_line()"),
    }
}

fn scan(format: &str, targets: &[&str]) -> String {
    let formats = vec![format; targets.len()].join(" ");
    format!("if (scanf(\"{formats}\", &{}) != {}) return 1;", targets.join(", &"), targets.len())
}
