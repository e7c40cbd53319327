//! Follows the manual as a reader would.
//!
//! A block whose caption ends in a file's name and a colon is saved as that file. Each `$` command of a
//! `console` block is run, and must print what is shown, where `...` stands for anything and so does a
//! measurement. A command that is shown with no output must succeed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{JUDGE, Lab, Ran, first_case_only, have, repository, search_path};

/// These pages start in an empty folder, and the others in a checkout.
const FROM_NOTHING: [&str; 4] = ["contest.md", "interviews.md", "setting.md", "solving.md"];
/// Too small for a precompiled header, which no page has enough builds to use.
const SMALL_CACHE_MIB: &str = "500";

fn pages() -> Vec<PathBuf> {
    let docs = walkdir::WalkDir::new(repository().join("docs")).sort_by_file_name().into_iter();
    let docs = docs
        .map(|entry| entry.unwrap().path().to_path_buf())
        .filter(|path| path.extension().is_some_and(|it| it == "md"));
    docs.chain(["README.md", "CONTRIBUTING.md"].map(|name| repository().join(name))).collect()
}

/// Each fenced block's caption, kind and text.
fn blocks(page: &str) -> Vec<(&str, &str, &str)> {
    let parts: Vec<_> = page.split("\n```").collect();
    let blocks =
        parts.chunks_exact(2).map(|pair| (pair[0].trim_end(), pair[1].split_once('\n').unwrap()));
    blocks.map(|(caption, (kind, text))| (caption, kind, text)).collect()
}

/// Without blank lines, runs of spaces and measurements.
fn steady(text: &str) -> String {
    let line = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        let is_unit = |index: usize| {
            words.get(index).is_some_and(|word| ["ms", "s", "KiB", "MiB"].contains(word))
        };
        let kept = (0..words.len()).filter(|&index| !is_unit(index) && !is_unit(index + 1));
        kept.map(|index| words[index]).collect::<Vec<_>>().join(" ")
    };
    text.lines().map(line).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

fn matches(shown: &str, printed: &str) -> bool {
    let mut pieces: Vec<_> = shown.split("...").map(str::trim).collect();
    let Some(rest) = printed.strip_prefix(pieces.remove(0)) else { return false };
    let Some(last) = pieces.pop() else { return rest.is_empty() };
    pieces
        .iter()
        .try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))
        .is_some_and(|rest| rest.ends_with(last))
}

fn follow(page: &Path) -> usize {
    let (lab, text) = (Lab::new(), fs::read_to_string(page).unwrap());
    let copy = |from: PathBuf| {
        assert!(lab.program("cp").arg("-R").arg(from).arg(".").status().unwrap().success())
    };
    if !FROM_NOTHING.iter().any(|name| page.ends_with(name)) {
        ["Cargo.toml", "Cargo.lock", "problems", "solutions"]
            .into_iter()
            .for_each(|part| copy(repository().join(part)));
        // A reader may have followed the page, and committed the very case that it adds.
        if text.contains("judge add ") {
            for problem in lab.path("problems").read_dir().unwrap() {
                let file = problem.unwrap().path().join("problem.toml");
                fs::write(&file, first_case_only(&fs::read_to_string(&file).unwrap())).unwrap();
            }
        }
    }
    // The files that a page speaks of without showing them.
    let props = repository().join("judge/tests/docs").join(page.file_stem().unwrap());
    props.is_dir().then(|| copy(props.join(".")));
    let path =
        format!("{}:{}", Path::new(JUDGE).parent().unwrap().display(), search_path().display());

    let mut commands = 0;
    for (caption, kind, text) in blocks(&text) {
        if kind != "console" {
            let name = caption.strip_suffix("`:").and_then(|caption| caption.rsplit('`').next());
            let name = name.map(|it| it.replace("~/.config", "../config").replace("~/", ""));
            let text = text.replace("\"~/", &format!("\"{}", lab.path("").display()));
            name.filter(|name| !name.starts_with('/'))
                .map(|name| lab.write(&name, format!("{text}\n")));
            continue;
        }
        for step in format!("\n{}", text.replace("\\\n", " ")).split("\n$ ").skip(1) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let script = format!("exec 2>&1; {}", command.replace("~/", "./"));
            let mut shell = lab.program("bash");
            shell.args(["-c", &script]).env("PATH", &path).env("JUDGE_CACHE_MIB", SMALL_CACHE_MIB);
            let ran = Ran::from(shell.output().unwrap());
            let as_shown = if shown.trim().is_empty() {
                ran.code == Some(0)
            } else {
                matches(&steady(shown), &steady(&ran.stdout))
            };
            assert!(
                as_shown,
                "{}: $ {command}\nshown:\n{shown}\nprinted:\n{}",
                page.display(),
                ran.stdout
            );
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_commands_in_the_docs_print_what_is_shown() {
    if have(&["python3", "gcc", "g++"]) {
        assert!(pages().iter().map(|page| follow(page)).sum::<usize>() > 20);
    }
}

#[test]
fn every_flag_in_the_docs_exists_and_every_flag_is_in_the_docs() {
    let lab = Lab::new();
    let flags = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        words
            .filter(|word| word.starts_with("--") && word[2..].starts_with(char::is_alphabetic))
            .map(String::from)
            .collect()
    };
    let manual: String = pages().iter().map(|page| fs::read_to_string(page).unwrap()).collect();
    for command in crate::editors::commands(&lab) {
        let help = lab.judge(&format!("{command} --help")).stdout;
        let (known, documented) = (flags(help.split("\nExample").next().unwrap()), flags(&manual));
        let undocumented =
            known.iter().find(|flag| *flag != "--help" && !documented.contains(flag));
        assert_eq!(undocumented, None, "judge {command}");
        for usage in (manual.clone() + &help).split(&format!("judge {command} ")).skip(1) {
            let usage = usage
                .split(['\n', '`', '|', '&', ';'])
                .next()
                .unwrap()
                .split(" -- ")
                .next()
                .unwrap();
            assert!(
                flags(usage).iter().all(|flag| known.contains(flag)),
                "judge {command} {usage}"
            );
        }
    }
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    let anchor = |heading: &str| {
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String =
            text.split("\n```").step_by(2).flat_map(|part| part.split('`').step_by(2)).collect();
        for link in prose
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(
                target.exists() && (heading.is_empty() || has_heading()),
                "{}: {link}",
                page.display()
            );
        }
    }
}
