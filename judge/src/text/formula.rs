//! A formula in TeX's notation: its pieces, and how it reads as plain text.

use super::words::is_among;

const DEEPEST: usize = 32;
/// Each command's name, and then its sign. The first name of a sign is its usual one.
const SIGNS: &str = "le ≤ leq ≤ ge ≥ geq ≥ leqslant ⩽ geqslant ⩾ ne ≠ neq ≠ lt < gt > approx ≈ \
    equiv ≡ cdot · cdot ⋅ times × pm ± oplus ⊕ bullet • circ ° surd √ sqrt √ sum ∑ prod ∏ infty ∞ \
    ldots … dots … cdots … vdots ⋮ to → rightarrow → leftarrow ← uparrow ↑ downarrow ↓ \
    leftrightarrow ↔ Rightarrow ⇒ in ∈ notin ∉ cup ∪ cap ∩ subseteq ⊆ wedge ∧ vee ∨ vert | mid | \
    lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ langle ⟨ rangle ⟩ ell ℓ alpha α beta β gamma γ delta δ \
    varepsilon ε theta θ lambda λ mu μ pi π sigma σ varphi φ omega ω Delta Δ Sigma Σ Omega Ω";
const WORDS: &str = "min max gcd log ln exp sin cos tan deg mod";
/// Commands that change only how the rest looks.
const LOOKS: &str = "left right displaystyle limits text textrm textit textbf texttt mbox mathrm \
    mathit mathbf mathtt mathcal operatorname";

/// The names of commands, each with the sign that it prints.
pub fn signs() -> impl Iterator<Item = (&'static str, &'static str)> {
    SIGNS.split(' ').step_by(2).zip(SIGNS.split(' ').skip(1).step_by(2))
}

/// Takes the character or the command at the start. `\begin` and `\end` come with their `{name}`.
pub fn take_tex_piece<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let mut characters = rest.chars();
    let length = match (characters.next()?, characters.next()) {
        ('\\', Some(next)) if next.is_ascii_alphabetic() => {
            let word = 1 + rest[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
            let name = rest[word..].bytes().take(40).position(|byte| byte == b'}');
            match (&rest[..word], name) {
                ("\\begin" | "\\end", Some(brace)) => word + brace + 1,
                _ => word,
            }
        }
        ('\\', Some(next)) => 1 + next.len_utf8(),
        (first, _) => first.len_utf8(),
    };
    let piece;
    (piece, *rest) = rest.split_at(length);
    Some(piece)
}

/// `1 ≤ n` for `1 \le n`. Absent if the formula has something that plain text cannot say.
pub fn formula_as_text(mut formula: &str) -> Option<String> {
    let mut text = String::new();
    while !formula.is_empty() {
        text += &term(&mut formula, 0)?;
    }
    Some(text)
}

fn term(rest: &mut &str, depth: usize) -> Option<String> {
    let piece = take_tex_piece(rest).filter(|_| depth < DEEPEST)?;
    Some(match piece {
        "{" => {
            let mut group = String::new();
            while !rest.starts_with('}') {
                group += &term(rest, depth + 1)?;
            }
            *rest = &rest[1..];
            group
        }
        "^" | "_" => format!("{piece}{}", operand(rest, depth)?),
        "\\sqrt" if rest.starts_with('[') => return None,
        "\\sqrt" => format!("√{}", operand(rest, depth)?),
        "\\frac" | "\\dfrac" | "\\tfrac" => {
            format!("({}/{})", operand(rest, depth)?, operand(rest, depth)?)
        }
        "\\bmod" => "mod".into(),
        "~" | "\\ " | "\\," | "\\:" | "\\;" | "\\quad" | "\\qquad" => " ".into(),
        "\\!" => String::new(),
        "\\{" | "\\}" | "\\%" | "\\#" | "\\&" | "\\_" | "\\$" => piece[1..].into(),
        _ => match piece.strip_prefix('\\') {
            None => piece.into(),
            Some(name) if is_among(WORDS, name) => name.into(),
            Some(name) if is_among(LOOKS, name) => String::new(),
            Some(name) => signs().find(|(known, _)| *known == name)?.1.into(),
        },
    })
}

/// In brackets, unless it is one word or one number.
fn operand(rest: &mut &str, depth: usize) -> Option<String> {
    *rest = rest.trim_start();
    let text = term(rest, depth + 1)?;
    let is_simple = text.chars().count() == 1
        || text.chars().all(char::is_alphabetic)
        || text.chars().all(char::is_numeric);
    Some(if is_simple { text } else { format!("({text})") })
}
