//! `stress`, `run --input`, `show` and `stub` on an interactive problem.

use serde_json::json;

use super::fixtures::STUB_LANGUAGES;
use crate::support::{Lab, assert_verdict, have};

const REFERENCE: &str = "problems/parity/submissions/accepted/right.sh";
const RIGHT: &str = "echo ask; read digit; echo $((digit % 2))";

/// The interactor tells the last digit of its secret, and wants to hear whether that is odd.
fn parity() -> Lab {
    let lab = Lab::new();
    let settings =
        "interactive.interactor = 'talk.sh'\ninput.description = 'secret: int 0..=999999'";
    lab.problem(
        "parity",
        &format!("{settings}\n[[test]]\nname = 'odd'\ninput = 654327\noutput = 654327"),
    );
    let talk = "read secret < $1; read word; echo $((secret % 10)); [ \"$word\" = ask ] && read bit
        [ \"$bit\" = $((secret % 2)) ] && exit 42; echo \"it was $secret\" >&2; exit 43";
    lab.write("problems/parity/talk.sh", talk);
    lab
}

#[test]
fn the_interactor_alone_decides() {
    let lab = parity();
    lab.write("parity.sh", RIGHT);
    lab.judge("stress parity.sh --runs 20").exits(0).says("against the interactor");
    lab.judge_with_input("run parity.sh --input -", "12")
        .exits(0)
        .says("Accepted by the interactor")
        .never_says("reference");
    lab.write("parity.sh", "echo ask; read digit; echo 0");
    let report = lab.judge("stress parity.sh --seed 1 --format json").exits(1).json();
    assert_eq!(
        json!([report["reference"], report["counterexample"]["input"]]),
        json!([null, "1\n"])
    );
    lab.write("problems/parity/talk.sh", "exit 1");
    lab.judge("stress parity.sh").exits(2).says("the interactor exited with code 1");
}

#[test]
fn show_gives_the_references_dialogue_and_never_the_secret() {
    let lab = parity();
    let show =
        |flags: &str| lab.judge(&format!("show parity {flags}")).exits(0).never_says("65432");
    show("").says("No sample dialogue can be shown: the problem has no reference solver");
    lab.write(REFERENCE, "echo ask; read digit; echo 0");
    show("").says("gets WA on `odd`");
    assert!(show("--format json").json()["no_dialogue"].is_string());
    lab.write(REFERENCE, RIGHT);
    show("").says("test odd").says("│ > ask\n│ < 7\n│ > 1\n");
    let case = json!({ "name": "odd", "input": "", "output": "", "truncated": false, "transcript": ["> ask", "< 7", "> 1"] });
    assert_eq!(show("--format json").json()["cases"], json!([case]));
}

#[test]
fn the_stub_holds_a_dialogue_in_every_language() {
    let lab = parity().sharing_builds();
    // It passes only a program that flushes, and that ends while its input is still open.
    let talk = "read word; echo pong; cat > /dev/null; [ \"$word\" = TODO ] && exit 42; exit 43";
    lab.write("problems/parity/talk.sh", talk);
    for (language, file, tool) in STUB_LANGUAGES {
        if have(&[tool]) {
            let stub =
                lab.judge(&format!("stub parity --lang {language}")).exits(0).never_says("secret");
            let report = lab.report(file, stub.stdout, "--problem parity --time-factor 5 -v");
            assert_verdict(&report, "AC");
            assert_eq!(report["cases"][0]["detail"]["stderr"], "pong", "{language}");
        }
    }
}
