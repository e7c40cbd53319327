use super::fixtures::{STUB_LANGUAGES, listing};
use crate::support::{Lab, have};

#[test]
fn a_new_problem_verifies_in_every_language() {
    let lab = Lab::new().sharing_builds();
    for (language, _, tool) in STUB_LANGUAGES {
        if have(&[tool]) {
            lab.judge(&format!("new in-{language} --lang {language}"))
                .exits(0)
                .says("judge verify in-");
            lab.judge(&format!("verify in-{language} --time-factor 5"))
                .exits(0)
                .says("judge harden in-")
                .says("· 1 warning");
        }
    }
}

#[test]
fn the_solver_joins_a_solutions_crate() {
    let lab = Lab::new();
    let manifest = "[package]\nname = \"solutions\"  # ours\nedition = \"2024\"\n";
    lab.write("course/solutions/Cargo.toml", manifest);
    lab.judge("new build --set course/problems").exits(2).complains("choose another name");
    assert!(listing(&lab, "course/problems").is_empty());

    let report = lab.judge("new two-sum --set course --format json").exits(0).json();
    assert_eq!(report["solver"], "course/solutions/two-sum/main.rs");
    let binary = "\n[[bin]]\nname = \"two-sum\"\npath = \"two-sum/main.rs\"\n";
    assert_eq!(lab.read("course/solutions/Cargo.toml"), manifest.to_owned() + binary);
    if have(&["cargo"]) {
        lab.judge("verify --set course").exits(0).says("AC   solutions/two-sum");
    }
}

#[test]
fn nothing_is_overwritten_or_written_elsewhere() {
    let lab = Lab::with_sum("");
    lab.write("problems/notes/draft.md", "mine");
    for (slug, complaint) in [
        ("sum", "problems/sum already exists"),
        ("s-um", "problems/sum already exists"),
        ("notes", "problems/notes already exists"),
        ("'Two Sum'", "as in `two-sum`"),
        ("../up", "cannot be a problem's slug"),
        ("''", "cannot be a problem's slug"),
    ] {
        lab.judge(&format!("new {slug}")).exits(2).complains(complaint);
    }
    assert_eq!(listing(&lab, "problems"), ["notes", "sum"]);
    assert_eq!(lab.read("problems/notes/draft.md"), "mine");
}

#[test]
fn the_table_of_languages_names_the_language_and_its_file() {
    let lab = Lab::new();
    lab.judge("new sum --lang ruby").exits(2).complains("no starter code in Ruby");
    lab.judge("new sum --lang pyton").exits(2).complains("did you mean `python`");
    assert!(!lab.path("problems").exists());

    lab.write("../config/judge/languages.toml", "[cpp]\nextensions = ['cc', 'cpp']");
    let report = lab.judge("new sum --lang C++ --format json").exits(0).json();
    assert_eq!(report["solver"], "problems/sum/solution.cc");
    assert_eq!(lab.judge("stub sum --lang cc --format json").exits(0).json()["language"], "cpp");
}
