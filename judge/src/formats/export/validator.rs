//! The one output validator of a package, which must stand for all the problem's comparisons.

use std::path::Path;

use super::draft::{Draft, Version, refuse_legacy};
use super::legacy::has_scores;
use super::programs::{read, write_files};
use super::wrapper::{WRAPPABLE, wrap};
use crate::disk::write_new;
use crate::formats::kattis::to_flags;
use crate::model::{
    CRASH_SIGNS, Comparison, Error, Helper, MISREAD_ARGS_SIGNS, Problem, Protocol, Result,
    TokenRules,
};
use crate::text::{file_name, shell_quote};

const EXACT: TokenRules = TokenRules { ignore_case: false, exact_spacing: true, tolerance: None };

/// What the script makes of testlib's `quitp` and `_pc`, in a problem without groups, in one whose
/// groups give no points, and in one with points. Kattis forbids a score in the first two.
const UNSCORED: &str = "  'partially correct 100') exit 42 ;;
  partially*) exit 43 ;;
";
const WORTHLESS: &str = "  points* | partially*) exit 42 ;;
";
const SCORED: &str = r#"  points*) echo "$2" > "$feedback/score.txt"; exit 42 ;;
  partially*) echo "$3e-2" > "$feedback/score_multiplier.txt"; exit 42 ;;
"#;

/// Without an output validator, `bt validate` would fail for want of a program that the format does not have.
const BAPCTOOLS_SETTINGS: &str = "ignore_warning: ['No dedicated answer validators found.']\n";

/// Writes none if Kattis' default comparison will do. Gives the arguments for each case.
pub fn write(draft: &Draft) -> Result<Vec<Vec<String>>> {
    let problem = draft.problem;
    let folder = draft.folder.join(match draft.version {
        Version::Current => "output_validator",
        Version::Legacy => "output_validators/validator",
    });
    let comparisons = || problem.cases.iter().map(|case| problem.comparison_for(case));
    let checker = comparisons().find_map(Comparison::checker);
    if let Some(interactor) = &problem.interactor {
        if checker.is_some() && interactor.protocol == Protocol::Testlib {
            return Err(refuse("it has both an interactor and a checker")
                .help("if the interactor alone decides, remove [compare] from its problem.toml"));
        }
        write_helper(draft, interactor, &folder)?;
        return Ok(vec![interactor.args.clone(); problem.cases.len()]);
    }
    match checker {
        Some(checker) => write_helper(draft, checker, &folder)?,
        None if comparisons().any(|comparison| *comparison == Comparison::Lines) => {
            write_new(&folder.join("compare.py"), include_bytes!("compare.py"))?;
        }
        None if draft.version == Version::Current => {
            write_new(&draft.folder.join(".bapctools.yaml"), BAPCTOOLS_SETTINGS.as_bytes())?;
        }
        None => {}
    }
    let arguments = |comparison: &Comparison| match (comparison, checker) {
        (Comparison::Lines, None) => Ok(vec!["lines".into()]),
        (Comparison::Exact, None) => Ok(to_flags(EXACT)),
        (Comparison::Tokens(rules), None) => Ok(to_flags(*rules)),
        (Comparison::Checker(own), Some(first))
            if (&own.program, own.protocol) == (&first.program, first.protocol) =>
        {
            Ok(own.args.clone())
        }
        _ => Err(refuse("only some of its cases go to the same checker")),
    };
    comparisons().map(arguments).collect()
}

fn write_helper(draft: &Draft, helper: &Helper, folder: &Path) -> Result<()> {
    let (mut files, name) = (read(&helper.program)?, file_name(&helper.program));
    if helper.protocol == Protocol::Testlib {
        let why = || refuse(&format!("its testlib program {name} is not {WRAPPABLE}"));
        files = wrap(files, |start| testlib_script(draft.problem, start)).ok_or_else(why)?;
    }
    if draft.version == Version::Legacy && has_scores(draft.problem) {
        let why = format!("{name} needs a script that gives each case its score");
        files = wrap(files, score_script)
            .ok_or_else(|| refuse_legacy(&why, &format!("make it {WRAPPABLE}")))?;
    }
    write_files(&files, folder)
}

fn testlib_script(problem: &Problem, start: &str) -> String {
    let save_output =
        if problem.interactor.is_some() { "" } else { "cat > \"$feedback/output\"\n" };
    let scores = match problem.max_points() {
        Some(_) => SCORED,
        None if problem.groups.is_empty() => UNSCORED,
        None => WORTHLESS,
    };
    let misread = MISREAD_ARGS_SIGNS.join("|");
    let crash = |(sign, word): (&str, &str)| {
        format!(
            "crashed {} {} && exit 1\n",
            shell_quote(&sign.replace('\n', "^")),
            shell_quote(word)
        )
    };
    let crashes = CRASH_SIGNS.map(crash).concat();
    format!(
        r#"# Gives a testlib program the Kattis protocol.
input=$1 answer=$2 feedback=$3
shift 3
{save_output}{start} "$input" "$feedback/output" "$answer" "$@" 2> "$feedback/judgemessage.txt"
code=$?
# testlib.h took an argument for its report file, so its verdict is lost.
[ $# -gt 0 ] && grep -Eq '^({misread})' "$feedback/judgemessage.txt" && exit 1
set -- $(grep -E -m 1 '^(ok|wrong|FAIL|points|partially correct) ' "$feedback/judgemessage.txt" |
  head -c 40 | tr -c 'a-zA-Z0-9.' ' ')
[ "$1" = partially ] && [ "$3" -gt 100 ] && exit 1
case "$1 $2 $3" in
  'points points '*) exit 1 ;;
  'points 0 '* | 'points 0.0 '* | 'partially correct 0') exit 43 ;;
{scores}esac
case $code in
  0) exit 42 ;;
  1 | 2 | 4 | 8) ;;
  *) exit 1 ;;
esac
# An uncaught exception has one of those codes too. A trace that is only quoted from the output is none.
crashed() {{ grep -q "$1" "$feedback/judgemessage.txt" && ! grep -qsiF "$2" "$feedback/output"; }}
{crashes}exit 43
"#
    )
}

/// A legacy validator that may give scores must always give one, and has no multiplier.
fn score_script(start: &str) -> String {
    format!(
        r#"# Gives every accepted output a score. The first of the flags is what the case is worth.
input=$1 answer=$2 feedback=$3 worth=$4
shift 4
{start} "$input" "$answer" "$feedback" "$@"
code=$? score=$feedback/score.txt share=$feedback/score_multiplier.txt
[ $code = 42 ] || {{ rm -f "$score"; exit $code; }}
if [ -f "$share" ]; then
  [ -f "$score" ] && exit 1
  LC_ALL=C awk -v worth="$worth" '
    NF {{ words += NF; share = $1 }}
    END {{
      if (words != 1 || share != share + 0 || share < 0 || share > 1) exit 1
      printf "%.17g\n", share * worth
    }}' "$share" > "$score" || exit 1
  rm "$share"
fi
[ -f "$score" ] && [ "$worth" != 0 ] || echo "$worth" > "$score"
exit 42
"#
    )
}

fn refuse(why: &str) -> Error {
    Error::new(format!("no Kattis package would judge as this problem does: {why}"))
        .help("give it one checker or interactor, with the `kattis` protocol")
}
