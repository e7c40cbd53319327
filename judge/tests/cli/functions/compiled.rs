//! What the tests of C++, Rust and Go ask alike.

use super::fixtures::{first_case, slugs};
use crate::support::{Lab, assert_verdict};

/// The compiler's output, which must not speak of the driver.
#[track_caller]
pub fn compile_error(lab: &Lab, file: &str, source: &str) -> String {
    let report = lab.report(file, source, "");
    assert_verdict(&report, "CE");
    let log = report["compiler_output"].as_str().unwrap();
    assert!(!log.contains("driver"), "{log}");
    log.into()
}

/// The author's own error, at `place`, is shown.
#[track_caller]
pub fn assert_error_at(lab: &Lab, file: &str, source: &str, place: &str) {
    let log = compile_error(lab, file, source);
    assert!(log.contains(place) && !log.contains("The problem asks for"), "{log}");
}

#[track_caller]
pub fn assert_wrong_signature(lab: &Lab, file: &str, source: &str, wanted: &str) {
    let log = compile_error(lab, file, source);
    let is_plain = log.starts_with(&format!("{file}: error: ")) && log.lines().count() < 20;
    assert!(is_plain && log.contains(wanted), "{source}: {log}");
}

#[track_caller]
pub fn assert_cycle(lab: &Lab, file: &str, source: &str) {
    let outcome = first_case(&lab.report(file, source, ""));
    assert!(outcome.starts_with("WA returned a list or a tree with a cycle"), "{outcome}");
}

pub fn assert_starters_compile(lab: &Lab, language: &str, extension: &str) {
    for slug in slugs() {
        let starter = lab.judge(&format!("stub {slug} --lang {language}")).exits(0).stdout;
        let report = lab.report(&format!("{slug}.{extension}"), &starter, "");
        assert_ne!(report["verdict"], "CE", "{starter}{}", report["compiler_output"]);
    }
}

/// Its lists may be taken as arrays or pairs. The answer is the sum of `values` and of both `ends`.
pub fn add_total(lab: &Lab) {
    let signature = "total(values: int[], n: int, ends: int[]) -> long";
    let test = "input = 'values = [1,2,3], n = 3, ends = [4,5]'\noutput = '15'";
    lab.problem("total", &format!("[function]\nsignature = '{signature}'\n[[test]]\n{test}\n"));
}
