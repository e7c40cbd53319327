//! Integers past 64 bits, and lists with no count.

use super::inputs::{every_input, every_input_of, largest, smallest};
use super::samples::parsed;
use crate::input_spec::Description;
use crate::model::{Parameter, Type};

#[test]
fn a_big_integer_is_held_to_its_bounds_exactly() {
    let description = parsed("x: int -2^70..=10^100");
    let googol = format!("1{}", "0".repeat(100));
    for valid in ["0", "-7", "-1180591620717411303424", &googol, &"9".repeat(100)] {
        assert_eq!(description.validate(&format!("{valid}\n")), Ok(()), "{valid}");
    }
    assert_eq!(parsed("x: int 0..=10^100 - 10^99").validate("7\n"), Ok(()));
    let past = format!("1{}1", "0".repeat(99));
    for invalid in ["-1180591620717411303425", &past, "007", "-0", "-", "1-2", "--1", "+1", "1.0"] {
        let error = description.validate(&format!("{invalid}\n")).expect_err(invalid);
        assert_eq!(error.expected, "`x` (int -2^70..=10^100)");
    }
}

#[test]
fn big_integers_are_drawn_at_every_size_and_at_both_bounds() {
    let inputs = every_input("x: int 1..=10^100");
    let lengths = Vec::from_iter(inputs.iter().map(|input| input.len() - 1));
    assert!(
        [1..2, 2..6, 10..30, 100..101].iter().all(|band| lengths.iter().any(|n| band.contains(n)))
    );
    assert!(inputs.contains(&"1\n".into()) && inputs.contains(&format!("1{}\n", "0".repeat(100))));
    assert!(every_input("a[3]: int -10^30..=10^30").iter().any(|input| input.contains('-')));
    every_input("x: int 10^19..=2^64, y: int -10^25..=-10^20");
    assert!(largest("x: int 0..=10^100000").len() > 100_000);
}

#[test]
fn a_big_integer_shrinks() {
    assert_eq!(smallest(&parsed("x: int 1..=10^100"), |input| input.len() > 5), "10000\n");
}

#[test]
fn a_list_with_no_count_runs_to_the_end_of_its_line() {
    let description = parsed("name: word, row[1..=3]: int 0..=9\nrest[0..=2]: char");
    for valid in ["a 1\n\n", "a 1 2 3\nxy\n"] {
        assert_eq!(description.validate(valid), Ok(()), "{valid}");
    }
    let error = |input| description.validate(input).unwrap_err().to_string();
    assert_eq!(error("a 1 2 3 4\n\n"), "line 1, column 3: expected 1..=3 values of `row`, found 4");
    assert_eq!(error("a\n\n"), "line 1, column 2: expected 1..=3 values of `row`, found 0");
    assert!(error("a 1  2\n\n").ends_with("an extra space"));
    assert!(error("a 1 2 \n\n").ends_with("a space at the end of the line"));
    assert!(error("a 1\nxyz\n").starts_with("line 2"));
}

#[test]
fn a_list_with_no_count_is_drawn_shrunk_and_ruled_like_any_other() {
    let text = "n: int 1..=4\nrepeat n { row[1..=9]: int 0..=9\nrequire distinct(row) }";
    let inputs = every_input(text);
    let lengths = inputs.iter().flat_map(|input| input.lines().map(|line| line.split(' ').count()));
    assert_eq!(lengths.max(), Some(9));
    assert_eq!(smallest(&parsed("row[1..=9]: int 0..=9"), |input| input.contains('7')), "7\n");

    let text = "nums[2..=5]: int 0..=9";
    let parameters = [Parameter { name: "nums".into(), kind: Type::List(Type::Int.into()) }];
    let description = Description::parse(text).unwrap().of_arguments(&parameters).unwrap();
    every_input_of(&description, text);
    assert!(description.validate("[1,2]\n").is_ok() && description.validate("[1]\n").is_err());
}
