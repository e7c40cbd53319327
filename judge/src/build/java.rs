//! Java wants a file named after its public class, and the name of the class to start.

use crate::language::Language;
use crate::model::Hint;
use crate::source::{MainMethod, Source, Sources};
use crate::text::{extension, file_stem, list_names};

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

/// Renames the main file as `javac` wants it. Gives the class to start, or why there is none.
pub fn main_class(sources: &mut Sources, language: &Language) -> Result<String, String> {
    let text = String::from_utf8_lossy(sources.main_content());
    let (classes, own_name) = (Source::scan(&text, language).classes(), file_stem(&sources.main));
    let rename = |sources: &mut Sources, class: &str| {
        sources.rename_main(sources.main.with_file_name(format!("{class}.java")))
    };
    classes.public.iter().for_each(|class| rename(sources, class));

    // Lower is better, and the first difference decides.
    let rank = |main: &MainMethod| {
        let is_in = |class: Option<&str>| main.classes.first().map(String::as_str) == class;
        let is_public = is_in(classes.public.as_deref());
        (
            !main.takes_arguments,
            !is_public,
            !is_in(Some(&own_name)),
            !is_in(Some("Main")),
            main.classes.len(),
        )
    };
    let best = classes.mains.iter().map(rank).min();
    let mains = classes.mains.iter().filter(|main| Some(rank(main)) == best);
    match &mains.map(|main| main.classes.join("$")).collect::<Vec<_>>()[..] {
        [] => Err("no class has a `public static void main(String[] args)`".into()),
        // A file with a `main` outside any class becomes a class named after the file.
        [outside] if outside.is_empty() => {
            let class =
                if classes.all.iter().any(|class| class == "Main") { "Main$" } else { "Main" };
            rename(sources, class);
            Ok(class.into())
        }
        [only] => Ok(format!("{}{only}", classes.package)),
        several => {
            Err(format!("{} each have a `main`; make the one to start public", list_names(several)))
        }
    }
}
