//! Statements as one page.

use std::os::unix::fs::symlink;

use serde_json::json;

use super::statement::PNG;
use crate::grading::browser::Browser;
use crate::support::{Lab, Ran, have};

const SVG: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='30' height='20'>\
    <script>alert(1)</script></svg>";

/// The report, and the page's body.
fn export(lab: &Lab, markdown: &str) -> (Ran, String) {
    lab.write("problems/sum/statement.md", markdown);
    let ran = lab.judge("export sum --to html out.html --format json").exits(0);
    (ran, lab.read("out.html").split_once("<body>").unwrap().1.into())
}

#[test]
fn a_contest_reads_and_prints() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = Lab::with_sum(
        "limits = { time = 1.5, memory = 64, time_factor.java = 2 }\nfiles.input = 'sum.in'\n\
         [[group]]\nname = 'a|b'\npoints = 40\nrequire = true",
    );
    lab.write("problems/sum/a.svg", SVG);
    lab.write(
        "problems/sum/statement.md",
        "# Sum\n\nFor $5 and $6, or $5-$6: $a<b$\n\n![A *map*](a.svg)",
    );
    let long = "1234567 ".repeat(50) + "\n";
    lab.problem(
        "twice",
        &format!(
            "[[test]]\ninput = \"\\n\\t{}\"\noutput = '1'\nshown_output = '2'",
            long.escape_default()
        ),
    );
    let ran = lab.judge("export sum twice --to html out/week.html --format json").exits(0);
    assert_eq!(ran.json()["file"], "out/week.html");
    assert_eq!(ran.json()["notes"], json!(["twice: it has no statement.md"]));

    let mut page = Browser::open(&lab, "out/week.html");
    assert_eq!(page.texts("nav a"), page.texts("h1"));
    assert_eq!(page.texts("#problem-1 dd"), ["1.5 s, java 3 s", "64 MiB", "sum.in"]);
    assert_eq!(page.texts("#problem-1 > p")[0], "For $5 and $6, or $5-$6: a<b");
    assert_eq!(page.texts("math"), ["a<b"]);
    assert_eq!(page.texts(".figure em"), ["map"]);
    assert_eq!(page.ask("document.images[0].naturalWidth"), 30);
    assert_eq!(page.texts("td"), ["a|b", "40", "all"]);
    assert_eq!(page.texts("#problem-2 pre"), [format!("\n\t{long}"), "2\n".into()]);

    page.resize(360, 640);
    let overflows = "[...document.querySelectorAll('html, article, pre')]\
        .some(it => it.scrollWidth > it.clientWidth)";
    assert_eq!(page.ask(overflows), false);
    page.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    assert_eq!(page.ask("document.querySelector('nav').offsetHeight"), 0);
    assert_eq!(
        page.ask("getComputedStyle(document.querySelector('#problem-2')).breakBefore"),
        "page"
    );
}

#[test]
fn text_stays_text() {
    if !have(&["chromium"]) {
        return;
    }
    let (lab, markup) = (Lab::new(), "</title></pre>\"><b id=mine>");
    lab.write(
        "problems/sum/problem.toml",
        format!(
            "title = '{markup}'\n[[group]]\nname = '{markup}'\npoints = 1\nrequire = true\n\
             [[test]]\nname = '{markup}'\ninput = '{markup}'\noutput = '{markup}'\n\
             [[validator]]\ninput = ''\noutput = ''"
        ),
    );
    lab.write("problems/sum/a.svg", SVG);
    let (ran, _) = export(
        &lab,
        &format!(
            "<script>alert(1)</script>\n\na {markup} [a](javascript:alert(1)) <javascript:alert(1)>\n\n\
             <img src=a.svg onload=alert(1) alt='\" id=\"mine'>\n\n![far](https://b.example/a.png)\n\n\
             [b](<https://b.example/\" id=\"mine>) $\\text{{<b>}}$ $\\operatorname{{<b>}}$\n\n\
             ```\" id=\"mine\n{markup}\n```"
        ),
    );
    ran.says("a.png is left out").says("line 9 of statement.md");
    let mut page = Browser::open(&lab, "out.html");
    assert_eq!(page.texts("script, b, #mine, [onload], svg"), [""; 0]);
    assert_eq!(page.texts("a"), ["far", "b"]);
    assert_eq!(page.texts("title, h1, td:first-child, h3"), [markup; 4]);
    assert_eq!(page.texts("article > p")[0], "<script>alert(1)</script>");
    assert!(lab.read("out.html").contains("content=\"default-src 'none';"));
}

#[test]
fn a_formula_that_cannot_be_set_stays_as_text() {
    let lab = Lab::with_sum("");
    for formula in [r"\nosuch{a}", "a_b_c", &(r"\hat".repeat(5000) + " a")] {
        let (ran, page) = export(&lab, &format!("# Sum\n\n${formula}$"));
        ran.says("sum: the formula in line 3 of statement.md is written as text");
        assert!(page.contains(&format!("<code>${formula}$</code>")), "{page}");
    }
    let deepest = format!("${}a{}$", "{".repeat(200), "}".repeat(200));
    let (ran, page) = export(&lab, &format!(r"$\mbox{{a}} 5% b$ {deepest}"));
    assert_eq!(ran.json()["notes"], json!([]));
    assert!(page.contains("<mi>b</mi>"), "{page}");
}

#[test]
fn it_holds_nothing_hidden() {
    let lab = Lab::with_sum("reference = 'ref.sh'");
    for name in ["ref.sh", "copy.png"] {
        lab.write(&format!("problems/sum/{name}"), "echo 3\n");
    }
    lab.write("problems/outside.png", PNG);
    lab.write("problems/sum/draft.png", PNG);
    let (ran, page) = export(
        &lab,
        "<!-- hush\n\n<img src=draft.png> -->\n\nAdd<!-- hush -->.\n\n<div>\n<!-- hush -->\n</div>\n\n\
         ![](copy.png) ![](../outside.png) [code](ref.sh)",
    );
    ran.says("it is the solution ref.sh").says("it lies outside").says("links ref.sh");
    for hidden in ["hush", "<img", "700001", "echo", "ref.sh"] {
        assert!(!page.contains(hidden), "{hidden}: {page}");
    }
    std::fs::remove_file(lab.path("problems/sum/statement.md")).unwrap();
    symlink("ref.sh", lab.path("problems/sum/statement.md")).unwrap();
    lab.judge("export sum --to html out.html").exits(2).complains("the solution ref.sh");
}

#[test]
fn a_sample_is_never_cut_in_silence() {
    let lab = Lab::new();
    lab.problem("sum", "[[test]]\nname = 'big'\ninput_file = 'big.in'\noutput = '1'");
    lab.write("problems/sum/big.in", "1\n".repeat(600_000));
    let (ran, page) = export(&lab, "");
    ran.says("`big` is too long");
    assert!(page.contains("too long to be shown whole"));
}

#[test]
fn an_interactive_problem_shows_the_dialogue_and_not_its_data() {
    let lab = Lab::new();
    let tests = "[interactive]\ninteractor = 'talk.sh'\n\
        [[test]]\ninput = '1 hush'\n[[test]]\nname = 'long'\ninput = '30 hush'";
    lab.problem("sum", tests);
    lab.write("problems/sum/talk.sh", "read n rest <\"$1\"; seq $n; echo go; read it; exit 42\n");
    let (ran, page) = export(&lab, "");
    ran.says("no sample dialogue");
    assert!(!page.contains("hush"));

    lab.problem("sum", &format!("reference = 'ref.sh'\n{tests}"));
    lab.write("problems/sum/ref.sh", "until [ \"$it\" = go ]; do read it; done; echo yes\n");
    let (ran, page) = export(&lab, "");
    ran.says("`long` is too long");
    assert!(page.contains("<pre class=\"read\">\ngo\n</pre><pre class=\"written\">\nyes\n"));
    assert!(page.contains("more lines") && !page.contains("hush"), "{page}");
}

#[test]
fn it_replaces_only_an_earlier_page() {
    let lab = Lab::with_sum("");
    export(&lab, "Old");
    assert!(export(&lab, "New").1.contains("New"));
    for forgetful in ["sum", "sum sum", "sum problems/sum/problem.toml", "out.html"] {
        lab.judge(&format!("export {forgetful} --to html")).exits(2).complains("name it last");
    }
    lab.write("mine.html", "<!doctype html>\nMine");
    lab.judge("export sum --to html mine.html").exits(2).complains("left as it is");
    assert_eq!(lab.read("mine.html"), "<!doctype html>\nMine");

    let earlier = lab.read("out.html");
    lab.write("problems/web/a.html", &earlier);
    lab.problem("web", "[[test]]\ninput = ''\noutput_file = 'a.html'");
    lab.judge("export web --to html problems/web/a.html").exits(2).complains("a case's data");
    lab.judge("export sum nosuch --to html out.html").exits(2);
    assert_eq!(lab.read("out.html"), earlier);
}
