use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::Duration;

use super::fixtures::{SUM_FILE, SUM_INPUT, listing, sum, total};
use crate::support::{JUDGE, Lab, Ran, SUM_SH};

#[test]
fn a_case_joins_its_kind_and_all_else_stays() {
    let lab = sum(&format!("# a note\n{SUM_INPUT}\n[limits]\ntime   =  '1s'  # tight\n"));
    fs::set_permissions(lab.path(SUM_FILE), fs::Permissions::from_mode(0o640)).unwrap();
    let before = lab.read(SUM_FILE);
    lab.judge_with_input("add sum --name 'say \"é\"'", "\u{feff}20 22 \r\n\r\n")
        .exits(0)
        .says("Added the test");
    let report = lab
        .judge_with_input("add sum --name hidden --validator --format json", "5 6")
        .exits(0)
        .json();
    assert_eq!((&report["kind"], &report["reference"]), (&"validator".into(), &"sum.sh".into()));

    let test = "[[test]]\nname = 'say \"é\"'\ninput = \"20 22\"\noutput = \"42\"\n\n[[validator]]";
    let validator = "\n[[validator]]\nname = \"hidden\"\ninput = \"5 6\"\noutput = \"11\"\n";
    assert_eq!(lab.read(SUM_FILE), before.replace("[[validator]]", test) + validator);
    assert_eq!(fs::metadata(lab.path(SUM_FILE)).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_keeps_the_way_it_was_saved() {
    let savers: [fn(&str) -> Vec<u8>; 2] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for save in savers {
        let lab = sum("");
        let before = lab.read(SUM_FILE);
        lab.write(SUM_FILE, save(&before));
        lab.judge_with_input("add sum --name n --validator", "5 6").exits(0).says("unchecked");
        let after = before + "\n[[validator]]\nname = \"n\"\ninput = \"5 6\"\noutput = \"11\"\n";
        assert_eq!(fs::read(lab.path(SUM_FILE)).unwrap(), save(&after));
    }
}

#[test]
fn cases_written_in_other_ways_can_be_added_to() {
    for cases in [
        "test = [{ input = '1 2', output = 3 }]",
        "test = { input = '1 2', output = 3 }",
        "[test]\ninput = '1 2'\noutput = 3",
    ] {
        let lab = Lab::new();
        lab.problem("sum", cases);
        lab.write("answer", "11");
        lab.judge_with_input("add sum --name n", "5 6").exits(2).complains("--expected");
        lab.judge_with_input("add sum --name n --expected answer", "5 6").exits(0);
        assert_eq!(lab.report("sum.sh", SUM_SH, "")["passed"], 2, "{cases}");
    }
}

#[test]
fn a_refused_case_changes_nothing() {
    let lab = sum(&format!("{SUM_INPUT}validator = \"valid.sh\""));
    lab.write(
        "problems/sum/valid.sh",
        "read a b; [ $a != $b ] && exit 42; echo 'twins' >&2; exit 43",
    );
    lab.write("problems/sum/sum.sh", "read a b; [ $a = 13 ] && exit 9; echo $((a + b))");
    lab.write("wrong", "12");
    let before = lab.read(SUM_FILE);
    for (flags, input, complaint) in [
        ("--name n", "5 x", "line 1, column 3: expected `b` (int -10^6..=10^6), found `x`"),
        ("--name n", "", "found the end of the input"),
        ("--name n", "5 5", "the input validator rejects standard input: twins"),
        ("--name small", "5 6", "already has a test named `small`"),
        ("--name ' '", "5 6", "cannot be the name"),
        ("--name n", "1 2\r\n", "already has this input, as the test `small`"),
        ("--name n --expected wrong", "5 6", "disagrees with --expected"),
        ("--name n --expected -", "5 6", "cannot both be standard input"),
        ("--name n", "13 1", "the reference sum.sh exited with code 9"),
    ] {
        lab.judge_with_input(&format!("add sum {flags}"), input).exits(2).complains(complaint);
    }
    lab.write("problems/sum/sum.sh", "echo 3");
    lab.judge_with_input("add sum --name n", "5 6").exits(2).complains("cannot answer new inputs");
    assert_eq!(lab.read(SUM_FILE), before);
    assert_eq!(listing(&lab, "problems/sum"), ["problem.toml", "sum.sh", "valid.sh"]);
    Lab::new().judge_with_input("add knight --name n", "1").exits(2).complains("read-only");
}

#[test]
fn a_mistake_in_the_description_is_shown_in_the_file() {
    let lab = sum("[input]\ndescription = \"\"\"\na: int 1..=9\\nb: itn\n\"\"\"");
    lab.judge_with_input("add sum --name n", "5 6")
        .exits(2)
        .complains("problem.toml:5:18")
        .complains("did you mean `int`?");
}

#[test]
fn long_data_goes_to_a_file_of_its_own() {
    let lab = total("");
    lab.write("problems/total/data/so-large.in", "someone's");
    let report = lab
        .judge("add total --name '../So large!' --generate largest --seed 4 --format json")
        .exits(0)
        .json();
    assert_eq!(report["files"], serde_json::json!(["problem.toml", "data/so-large-2.in"]));
    assert_eq!(lab.read("problems/total/data/so-large-2.in").lines().count(), 501);
    assert_eq!(lab.read("problems/total/data/so-large.in"), "someone's");
    // The same seed again gives another input rather than a repeat.
    lab.judge("add total --name again --generate largest --seed 4").exits(0);
    lab.judge("run problems/total/total.sh").exits(0).says("3/3");
}

#[test]
fn twelve_adds_at_once_lose_nothing() {
    let lab = total("");
    let start = |index: usize| {
        // The last two want names that the first two want too.
        let add =
            format!("add total --name 'case {}' --generate largest --seed {index}", index % 12);
        lab.command(&add).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let adds: Vec<_> = (0..14).map(start).collect();
    assert_eq!(
        adds.into_iter().filter_map(|mut add| add.wait().unwrap().success().then_some(())).count(),
        12
    );
    lab.judge("verify").exits(0).says("13 cases");
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_problem() {
    let lab = total("");
    let mut cases = 1;
    // Ever later, until some adds have got through.
    for (index, delay) in (0..200).map(|step| Duration::from_micros(500 * step * step)).enumerate()
    {
        let mut add = lab
            .command(&format!("add total --name n{index} --generate largest --seed {index}"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(delay);
        add.kill().unwrap();
        add.wait().unwrap();
        let now = lab.judge("show total --format json").exits(0).json()["tests"].as_u64().unwrap();
        assert!(now == cases || now == cases + 1);
        cases = now;
        if cases > 3 {
            break;
        }
    }
    lab.judge("add total --name last --generate small").exits(0);
    lab.judge("run problems/total/total.sh").exits(0);
    assert_eq!(listing(&lab, "problems/total"), ["data", "problem.toml", "total.sh"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_within_a_write_leaves_the_problem_as_it_was() {
    use std::os::unix::process::{CommandExt, ExitStatusExt};

    use rustix::process::{Resource, Rlimit, setrlimit};

    use crate::hosts::{Host, Kernel};

    // The new input has 4,000 bytes, and the problem's file over 20,000.
    let input = "1 2\n".repeat(1000);
    for (torn_at, torn_start) in [(2000, "1 2\n1 2\n"), (10_000, "title = \"sum\"\n")] {
        let lab = Lab::with_sum(&format!("# {}", "long ".repeat(4000)));
        let before = lab.read(SUM_FILE);
        lab.write("input", &input);
        lab.write("answer", "3");
        // Root could lift the limit.
        let user = Host::ordinary_user(Kernel::AsItIs);
        let arguments = "add sum --name long --input input --expected answer";

        // The kernel kills a process whose write reaches the limit on a file's size.
        let mut add = user.command(&lab, arguments);
        for (resource, bytes) in [(Resource::Fsize, torn_at), (Resource::Core, 0)] {
            let limit = Rlimit { current: Some(bytes), maximum: Some(bytes) };
            // SAFETY: it only makes a system call.
            unsafe { add.pre_exec(move || Ok(setrlimit(resource, limit)?)) };
        }
        let killed = add.output().unwrap();
        assert_eq!(killed.status.signal(), Some(libc::SIGXFSZ), "{killed:?}");
        let torn = lab.read("problems/sum/.judge-draft");
        assert!(torn.len() as u64 == torn_at && torn.starts_with(torn_start), "{torn}");
        assert_eq!(lab.read(SUM_FILE), before);

        user.judge(&lab, arguments).exits(0);
        assert_eq!(listing(&lab, "problems/sum"), ["data", "problem.toml"]);
        for file in listing(&lab, "problems/sum/data") {
            assert!(lab.read(&format!("problems/sum/data/{file}")) == input, "{file} is torn");
        }
        lab.write("sum.sh", SUM_SH);
        user.judge(&lab, "run sum.sh").exits(0).says("4/4");
    }
}

#[test]
fn a_write_that_fails_is_undone() {
    let lab = total(&format!("# {}", "long ".repeat(4000)));
    let before = lab.read("problems/total/problem.toml");
    // As on a full disk: there is room for the data file, but not for the new problem.toml.
    let script = "trap '' XFSZ; ulimit -f 12; exec \"$0\" add total --name n --generate largest";
    Ran::from(lab.program("bash").args(["-c", script, JUDGE]).output().unwrap())
        .exits(2)
        .complains("cannot write")
        .complains("problem.toml");
    assert_eq!(lab.read("problems/total/problem.toml"), before);
    assert_eq!(listing(&lab, "problems/total"), ["data", "problem.toml", "total.sh"]);
    assert!(listing(&lab, "problems/total/data").is_empty());
}

#[test]
fn a_case_without_a_name_gets_the_next_free_default() {
    let lab = sum("");
    let add = |flags: &str, input: &str| {
        lab.judge_with_input(&format!("add sum --format json {flags}"), input).exits(0).json()["name"].take()
    };
    assert_eq!([add("", "1 3"), add("--validator", "1 4")], ["test 3", "validator 2"]);
    add("--name 'test 5'", "1 5");
    assert_eq!(add("", "1 6"), "test 6");

    let lab = total("");
    let start = |seed| {
        let add = format!("add total --generate largest --seed {seed}");
        lab.command(&add).stdout(Stdio::null()).spawn().unwrap()
    };
    for mut add in Vec::from_iter((0..6).map(start)) {
        assert!(add.wait().unwrap().success());
    }
    lab.judge("show total").says("test 2").says("test 7");
}
