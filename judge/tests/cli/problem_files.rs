//! Problem files as people save them, broken ones, and finding the right one.

use std::fs;

use crate::support::{Lab, SUM_CASES, SUM_SH, assert_verdict, repository};

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_problem_means_the_same_however_it_was_saved() {
    let toml =
        "title = 'É'\n\n[limits]\ntime = '1.5 S'\nmemory = '256 mb'\n[compare]\nmode = 'Exact'\n\
        [[test]]\ninput = \"\"\"\né 1\n2\"\"\"\noutput = 7.50\n"
            .to_owned()
            + "[[validator]]\ninput_file = 'dätä\\a b.in'\noutput_file = 'dätä/a b.out'\n";
    let forms: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.trim_end().into(),
        |text| utf16(&text.replace('\n', "\r\n")),
    ];
    for save in forms {
        let lab = Lab::new();
        for (name, text) in [
            ("problem.toml", toml.as_str()),
            ("dätä/a b.in", "é 1\n2\n"),
            ("dätä/a b.out", "7.50\n"),
            ("statement.md", "# É\n\nAdd *up*.\n"),
        ] {
            lab.write(&format!("problems/Mon problème/{name}"), save(text));
        }
        let report =
            lab.report("mon_problème.sh", save("cmp - <(printf 'é 1\\n2\\n') &&\necho 7.50\n"), "");
        assert_verdict(&report, "AC");
        assert_eq!(
            (report["time_limit_ms"].as_f64(), report["memory_limit_kib"].as_u64()),
            (Some(1500.0), Some(256 << 10))
        );
        lab.judge("show mon-problème").exits(0).says("\nAdd up.\n");
    }
}

#[test]
fn raw_files_are_used_byte_for_byte_and_others_must_be_text() {
    let lab = Lab::new();
    let cases = "compare.mode = 'exact'\n[[test]]\ninput_file = 'a.in'\noutput = 6";
    lab.write("problems/size/a.in", b"1\r\n\xe9\r\n");
    lab.write("size.sh", "wc -c | tr -d ' '");
    lab.problem("size", &format!("raw = true\n{cases}"));
    lab.judge("run size.sh").exits(0);
    lab.problem("size", cases);
    lab.judge("run size.sh")
        .exits(2)
        .complains("line 2 of")
        .complains("a.in is not UTF-8 (byte 0xE9); save it as UTF-8");
}

#[test]
fn a_mistake_is_shown_at_its_line_with_the_fix() {
    let lab = Lab::new();
    lab.write("problems/outside.in", "");
    lab.write("problems/sum/data/one.in", "");
    std::os::unix::fs::symlink("../outside.in", lab.path("problems/sum/link.in")).unwrap();
    for (text, line, fix) in [
        ("titel = 'x'", 2, "did you mean `title`?"),
        ("[limits]\nmemroy = 5", 3, "did you mean `memory`?"),
        ("[[tests]]", 2, "did you mean `test`?"),
        ("format = 2\nfuture = true", 2, "upgrade judge"),
        ("difficulty = 'meduim'", 2, "did you mean `medium`?"),
        ("limits.time = '2 weeks'", 2, "write \"2s\""),
        ("limits.time = '1,5s'", 2, "\"1.5s\""),
        ("limits.time = 0", 2, "between 1 ms and an hour"),
        ("limits.time = nan", 2, "write \"2s\""),
        ("limits.memory = 268435456", 2, "a bare number is MiB"),
        ("limits.memory = 2", 2, "at least 8 MiB"),
        ("source = “x”", 2, "straight quotes"),
        ("source\u{a0}= 'x'", 2, "no-break space"),
        ("```", 2, "Markdown fence"),
        ("time_limit = 1", 2, "limits.time = "),
        ("limits = 5", 2, "must be a table"),
        ("[compare]\nmode = 'fuzzy'", 3, "use one of `lines`, `tokens`"),
        ("[compare]\nabsolute_tolerance = 0.1", 3, "set `mode = \"float\"`"),
        ("[compare]\nmode = 'float'\nabsolute_tolerance = -1", 4, "zero or more"),
        ("[compare]\nmode = 'checker'", 2, "add `checker = "),
        ("source = no quotes", 2, "text goes in quotes"),
        ("source = \"C:\\dir\"", 2, "backslash"),
        ("[[test]]\ninput = ''", 2, "add `output = "),
        ("[[test]]\ninput = ''\ninput_file = 'data/one.in'", 4, "keep one of them"),
        ("[[test]]\ninput_file = 'data/One.in '", 3, "did you mean `one.in`?"),
        ("[[test]]\ninput_file = '../outside.in'", 3, "outside the problem's folder"),
        ("[[test]]\ninput_file = 'link.in'", 3, "outside the problem's folder"),
        ("[[test]]\ninput_file = 'data'", 3, "is not a file"),
        ("[[test]]\nname = 'small'\ninput = ''\noutput = ''", 8, "a name of its own"),
    ] {
        lab.problem("sum", &format!("{text}\n{SUM_CASES}"));
        lab.judge("show sum")
            .exits(2)
            .complains(&format!("problems/sum/problem.toml:{line}:"))
            .complains("^")
            .complains(fix);
    }
    lab.problem("sum", "");
    lab.judge("show sum").exits(2).complains("has no cases");
    lab.write("problems/sum/problem.toml", "title = ' '");
    lab.judge("show sum").exits(2).complains("has no title");
}

#[test]
fn what_is_too_large_or_too_deep_is_refused() {
    let lab = Lab::with_sum("");
    let sparse = |name: &str, bytes: u64| {
        fs::File::create(lab.write(name, "")).unwrap().set_len(bytes).unwrap()
    };
    sparse("sum.sh", 65 << 20);
    lab.judge("run sum.sh").exits(2).complains("more than 64 MiB");
    sparse("problems/sum/huge.in", 2 << 30);
    lab.judge("run sum.sh --input problems/sum/huge.in").exits(2).complains("limit of 1 GiB");
    for (body, refusal) in [
        ("[[test]]\ninput_file = 'huge.in'".into(), "at most 1 GiB"),
        (format!("tags = {}", "[".repeat(100_000)), "problem.toml:2"),
        (format!("# {}", "x".repeat(33 << 20)), "limit of 32 MiB"),
        ("[[test]]\ninput=1\noutput=1\n".repeat(100_001), "at most 100000 cases"),
    ] {
        lab.problem("sum", &body);
        lab.judge("show sum").exits(2).complains(refusal);
    }
}

#[test]
fn the_problem_comes_from_the_file_name_and_then_the_folders() {
    let lab = Lab::with_sum("");
    lab.problem("magic-grid", SUM_CASES);
    for (name, slug) in [
        ("MagicGrid.sh", "magic-grid"),
        ("ana/magic_grid/main.sh", "magic-grid"),
        ("magic grid/sum.sh", "sum"),
        ("sum/magic-grid/x/a.sh", "magic-grid"),
    ] {
        assert_eq!(lab.report(name, SUM_SH, "")["problem"], slug);
    }
    lab.write("magic.sh", SUM_SH);
    lab.judge("run magic.sh")
        .exits(2)
        .complains("--problem")
        .complains("did you mean `magic-grid`?");
    lab.judge("run magic.sh --problem smu")
        .exits(2)
        .complains("no problem `smu`")
        .complains("did you mean `sum`?");
    lab.judge("run nothing.sh --problem sum")
        .exits(2)
        .complains("cannot read nothing.sh: No such file");
    lab.judge("run magic.sh --problem problems/sum").exits(0);
    lab.write("elsewhere/adding.toml", format!("title = 'x'{SUM_CASES}"));
    assert_eq!(
        lab.report("magic.sh", SUM_SH, "--problem elsewhere/adding.toml")["problem"],
        "adding"
    );
}

#[test]
fn the_set_is_the_one_named_else_above_here_else_above_the_candidate_else_bundled() {
    let lab = Lab::new();
    for set in ["course/problems", "other/problems"] {
        lab.write(&format!("{set}/knight/problem.toml"), format!("title = 'x'{SUM_CASES}"));
    }
    lab.write(
        "course/deep/problems/README",
        "a folder of that name without a problem is passed over",
    );
    let set_used = |folder: &str, candidate: &str, flags: &str| {
        let mut command = lab.command(&format!(
            "run {:?} --tests --format json {flags}",
            lab.write(candidate, SUM_SH)
        ));
        crate::support::Ran::from(command.current_dir(lab.path(folder)).output().unwrap()).json()["set"].as_str().unwrap().to_owned()
    };
    assert_eq!(set_used("course", "knight.sh", "--set ../other/problems"), "../other/problems");
    assert!(set_used("course/deep", "other/knight.sh", "").ends_with("course/problems"));
    assert_eq!(set_used("", "other/knight.sh", ""), "other/problems");
    assert_eq!(set_used("", "knight.sh", ""), "the bundled set");
    lab.judge("list --set nowhere").exits(2).complains("cannot open the problem set nowhere");
}

#[test]
fn list_and_show_give_the_problems_and_hide_the_validators() {
    let lab = Lab::with_sum("difficulty = 'Easy'\ntags = ['adding']\nlimits.time = '500ms'");
    lab.write(
        "problems/sum/statement.md",
        "# Sum\n\nAdd `a` and **b**.\x1b[31m\n\n- one\n- two\n\n```\n1  2\n```\n",
    );
    lab.judge("list").exits(0).says("sum      sum    easy        2 + 1  adding");
    assert_eq!(lab.judge("list --format json").json()["problems"][0]["time_limit_ms"], 500.0);
    lab.judge("show sum")
        .exits(0)
        .says("time 500 ms")
        .says("Add a and b.␛[31m\n\n• one\n• two\n\n    1  2\n")
        .says("│ -5 1")
        .never_says("700001");
    assert_eq!(
        lab.judge("show sum --format json").never_says("700001").json()["cases"][1]["output"],
        "-4\n"
    );
    lab.problem("broken", "oops");
    lab.judge("list").exits(2).says("adding").complains("problems/broken/problem.toml:2");
}

#[test]
fn the_frozen_format_1_problems_open_whole() {
    let (lab, frozen) = (Lab::new(), repository().join("judge/tests/frozen/format-1"));
    let shown = lab
        .judge(&format!("show everything --set {:?} --format json", frozen.join("problems")))
        .exits(0)
        .json();
    let expected: serde_json::Value =
        serde_json::from_slice(&fs::read(frozen.join("everything.json")).unwrap()).unwrap();
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&shown[key], value, "{key}");
    }
    for (slug, cases) in [("everything", 8), ("least", 1), ("raw", 1), ("dialogue", 1)] {
        let problem = frozen.join("problems").join(slug);
        let report = lab
            .judge(&format!("run {:?} --problem {problem:?} --format json", frozen.join("echo.sh")))
            .exits(0)
            .json();
        assert_eq!(report["passed"], cases);
    }
    lab.judge(&format!(
        "stress {:?} --problem {:?} --runs 5",
        frozen.join("echo.sh"),
        frozen.join("problems/everything")
    ))
    .exits(0);
}

#[test]
fn a_large_input_reaches_the_program_whole_or_names_its_fault() {
    let lab = Lab::new();
    lab.problem("echo", "[[test]]\ninput_file = 'in'\noutput_file = 'out'");
    // The judge copies it in steps of 256 KiB.
    for lines in [32 << 10, (32 << 10) + 1, 64 << 10, 500_000] {
        let text: String = (0..lines).map(|line| format!("{line:07}\n")).collect();
        lab.write("problems/echo/in", text.replace('\n', "\r\n"));
        lab.write("problems/echo/out", &text);
        lab.judge("run --problem echo -- cat /dev/stdin").exits(0);

        lab.write("problems/echo/in", [text.as_bytes(), b"caf\xe9\n"].concat());
        lab.judge("run --problem echo -- cat")
            .exits(2)
            .complains(&format!("line {} of", lines + 1));
    }
}
