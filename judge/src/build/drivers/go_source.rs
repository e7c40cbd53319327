//! Makes a Go solution from a site into a file of the driver's package. No line moves.

use crate::source::{Source, Token};

/// The packages that need no import, each with something that is in it.
const USUAL: [(&str, &str); 23] = [
    ("bufio", "NewReader"),
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("container/ring", "New"),
    ("errors", "New"),
    ("fmt", "Sprint"),
    ("index/suffixarray", "New"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("reflect", "DeepEqual"),
    ("regexp", "Compile"),
    ("slices", "Max[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("time", "Now"),
    ("unicode", "IsDigit"),
    ("unicode/utf8", "RuneLen"),
];

/// `text` in `package main`, with the imports that it lacks, and with no `main` of its own.
pub fn complete(text: &str, source: &Source) -> String {
    let (imported, declared) = (source.imports(), source.declared());
    let (mut head, mut tail) = (String::from("package main"), String::new());
    for (path, member) in USUAL {
        let name = last_step(path);
        let is_taken = declared.contains(name) || imported.iter().any(|own| last_step(own) == name);
        if !is_taken && source.tokens.windows(4).any(|tokens| is_use_of(name, tokens)) {
            head += &format!("; import \"{path}\"");
            // What looked like the package may be a variable, and Go refuses an unused import.
            tail += &format!("\nvar _ = {name}.{member}");
        }
    }
    let mut text = text.to_owned();
    if let Some(own_main) = source.name_at_top("func", "main") {
        text.replace_range(own_main, "_   ");
    }
    match &source.tokens[..] {
        [keyword, name, ..] if keyword.text == "package" => {
            text.replace_range(keyword.span.start..name.span.end, &head)
        }
        // The comment makes Go count columns from there.
        _ => text.insert_str(0, &format!("{head}; /*line :1:1*/")),
    }
    // After a bracket that is not closed, the tail would get the blame.
    let is_balanced = source.tokens.iter().map(Token::nesting).sum::<i32>() == 0;
    if is_balanced { text + &tail } else { text }
}

fn last_step(path: &str) -> &str {
    let path = path.trim_end_matches("/v2");
    path.rsplit('/').next().unwrap_or(path)
}

fn is_use_of(package: &str, tokens: &[Token]) -> bool {
    let [before, name, dot, member] = tokens else { return false };
    let is_exported = member.text.starts_with(char::is_uppercase);
    name.text == package && dot.text == "." && is_exported && before.text != "."
}
