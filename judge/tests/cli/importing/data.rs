//! An import keeps a Kattis package's data byte for byte.

use crate::importing::package::{both_ways, package};

/// One case has `bytes` as its input, and one as its answer.
#[track_caller]
fn assert_kept(bytes: &[u8]) {
    let spelled = |lead| bytes.iter().map(|byte| format!("{lead}{byte:02x}")).collect::<String>();
    let lab = package("");
    lab.write("sum/data/sample/1.in", bytes);
    lab.write("sum/data/sample/1.ans", spelled(" ") + "\n");
    lab.write("sum/data/secret/big.in", "");
    lab.write("sum/data/secret/big.ans", bytes);
    let candidate = format!("od -An -tx1 | grep . || printf '{}'", spelled("\\x"));
    assert_eq!(both_ways(&lab, &candidate), "AC AC");
}

#[test]
fn a_byte_that_is_not_utf8_is_kept() {
    assert_kept(b"caf\xE9\n");
}

#[test]
fn a_nul_is_kept() {
    assert_kept(b"a\0b\0\n\0");
}

#[test]
fn a_byte_order_mark_is_kept() {
    assert_kept(b"\xEF\xBB\xBFa\n");
    assert_kept(b"\xFF\xFEa\0\n\0");
}

#[test]
fn a_carriage_return_is_kept() {
    assert_kept(b"a\rb\n");
    assert_kept(b"a\r\nb\r\n");
}

#[test]
fn the_lack_of_a_last_newline_is_kept() {
    assert_kept(b"a b");
}
