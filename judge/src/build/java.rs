//! Java wants a file named after its public class, and the name of the class to start.

use crate::language::Language;
use crate::model::Hint;
use crate::submissions::Sources;
use crate::text::extension;

pub const NO_MAIN: &str = "no class has a `public static void main(String[] args)`";

const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];

#[derive(Debug, Default, PartialEq)]
struct Outline {
    package: String,
    public_type: Option<String>,
    /// As the JVM names it: `Outer$Inner`.
    main_type: Option<String>,
    /// Whether any type is called `Main`.
    declares_main: bool,
}

/// javac refuses even a comment that is not UTF-8, so such bytes are replaced. Gives a hint for each
/// file that had any, as a string may have changed too.
pub fn force_utf8(sources: &mut Sources) -> Vec<Hint> {
    let java = sources.files.iter_mut().filter(|(name, _)| extension(name) == "java");
    let files = java.filter(|(_, content)| str::from_utf8(content).is_err());
    let replace = |(name, content): (&std::path::PathBuf, &mut Vec<u8>)| {
        *content = String::from_utf8_lossy(content).into_owned().into_bytes();
        Hint::NotUtf8(name.display().to_string())
    };
    files.map(replace).collect()
}

/// Renames the main file as `javac` wants it, and gives the class to start.
pub fn main_class(sources: &mut Sources, language: &Language) -> Option<String> {
    let outline = outline(sources.files.get(&sources.main)?, language);
    // A file with a `main` outside any class becomes a class named after the file.
    let classless = outline.main_type.as_deref() == Some("");
    let own_name = if outline.declares_main { "Main$" } else { "Main" };
    if let Some(name) = if classless { Some(own_name) } else { outline.public_type.as_deref() } {
        sources.rename_main(sources.main.with_file_name(format!("{name}.java")));
    }
    outline
        .main_type
        .map(|class| if classless { own_name.into() } else { outline.package + &class })
}

fn outline(source: &[u8], language: &Language) -> Outline {
    let code = String::from_utf8_lossy(&language.code(source).bare).into_owned();
    let words = words(&code);
    let mut outline = Outline::default();
    // One entry for each open brace: the type that it opens, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public, mut main_depth) = (None, false, usize::MAX);
    for (index, &word) in words.iter().enumerate() {
        let next = |distance: usize| words.get(index + distance).copied().unwrap_or_default();
        let after_dot = index > 0 && words[index - 1] == ".";
        match word {
            "package" if open.is_empty() => {
                let parts = words[index + 1..].iter().copied().take_while(|&word| word != ";");
                outline.package = parts.chain(["."]).collect();
            }
            "public" if open.is_empty() => is_public = true,
            "{" => open.push(declared.take()),
            "}" => _ = open.pop(),
            ";" => declared = None,
            "void" if next(1) == "main" && next(2) == "(" => {
                // One with arguments wins; then the public type's; then the outermost.
                let in_public = open.first().copied().flatten() == outline.public_type.as_deref();
                let depth = open.len()
                    + 1000 * usize::from(!in_public)
                    + 2000 * usize::from(next(3) == ")");
                let takes_strings = ["String", "final", "java", ")"].contains(&next(3));
                let path: Option<Vec<_>> = open.iter().copied().collect();
                if let Some(path) = path.filter(|_| takes_strings && depth < main_depth) {
                    (outline.main_type, main_depth) = (Some(path.join("$")), depth);
                }
            }
            _ if TYPE_KEYWORDS.contains(&word) && !after_dot && next(1).starts_with(is_name) => {
                declared = Some(next(1));
                outline.declares_main |= next(1) == "Main";
                if open.is_empty() && std::mem::take(&mut is_public) {
                    outline.public_type = Some(next(1).into());
                }
            }
            _ => {}
        }
    }
    outline
}

fn is_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Names and single marks.
fn words(code: &str) -> Vec<&str> {
    let pieces = code.split_inclusive(|it| !is_name(it));
    let halves = pieces.map(|it| it.split_at(it.trim_end_matches(|it| !is_name(it)).len()));
    halves.flat_map(<[_; 2]>::from).filter(|word| !word.trim().is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_strings_and_helper_classes_do_not_mislead() {
        let source = r#"
            /* public class Old { static void main(String[] a) {} } */
            package a.b; // class C {
            class Reader { char brace = '{'; String s = "\" class X {"; static void main(String[] a) {} }
            public final class Answer {
                Class<?> type = Answer.class;
                void main(int n) {}
                static class Start { public static void main(final String... a) {} }
            }"#;
        let (package, public_type, main_type) =
            ("a.b.".into(), Some("Answer".into()), Some("Answer$Start".into()));
        let languages = crate::language::Languages::load().unwrap();
        let found = outline(source.as_bytes(), languages.by_id("java").unwrap());
        assert_eq!(found, Outline { package, public_type, main_type, declares_main: false });
    }
}
