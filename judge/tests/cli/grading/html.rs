//! The HTML report, in Chromium.

use serde_json::{Value, json};

use super::browser::Browser;
use super::fixtures::{NO_SIGNS, SECRETS, SMALL_ONLY, grade, list, mixed_class};
use crate::support::{Lab, SUM_CASES, SUM_SH, eventually, have};

const AUTHORS: &str = "#grid tbody th bdi";
const TITLE: &str = "dialog[open] h2";
const IMAGE: &str = "<img src=x onerror=alert(1)>";

fn graded(lab: &Lab, flags: &str) -> Browser {
    lab.judge(&format!("grade class -p sum -p add-up {flags} --format html=report.html")).exits(1);
    Browser::open(lab, "report.html")
}

/// The page of a report that was saved as JSON.
fn merged(lab: &Lab, report: &Value, flags: &str) -> Browser {
    lab.write("saved.json", report.to_string());
    lab.judge(&format!("merge saved.json {flags} --format html=report.html")).exits(1);
    Browser::open(lab, "report.html")
}

#[test]
fn a_teacher_sorts_searches_and_drills_down_by_mouse_and_by_keyboard() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = mixed_class();
    lab.write(
        &format!("class/{IMAGE}/sum.sh"),
        format!("echo '</script><!--{IMAGE}' | tee /dev/stderr"),
    );
    let mut page = graded(&lab, "");
    assert_eq!(page.texts("#warnings p"), [""; 0]);
    assert_eq!(page.texts(AUTHORS), [IMAGE, "ana", "bob", "cho", "dee"]);
    assert_eq!(page.texts("#grid tbody tr:nth-child(3) td"), ["0 WA", "66.67 WA", "66.67"]);
    assert_eq!(page.texts("#histogram b"), ["3", "", "", "1", "", "", "", "", "", "", "1"]);
    assert_eq!(page.texts("#hardest button > *")[..3], ["negative", "2 of 4", "sum · test"]);
    assert!(page.texts("#attention li")[0].contains("class/cho/notes.pdf"));

    page.click("#grid tbody .score");
    assert!(page.texts("dialog[open] .actual")[0].contains(&format!("</script><!--{IMAGE}")));
    assert_eq!(page.ask("document.images.length"), 0);
    page.click("#close");
    page.click("#grid thead th:nth-child(3)");
    assert_eq!(page.texts(AUTHORS), [IMAGE, "cho", "dee", "bob", "ana"]);
    page.press("Enter");
    assert_eq!(page.texts(AUTHORS)[..2], ["ana", "bob"]);
    assert_eq!(page.texts("[aria-sort=descending]"), ["sum of 100"]);

    page.press("ArrowDown ArrowDown Enter");
    assert_eq!(page.texts(TITLE), ["bob · sum"]);
    assert_eq!(page.texts("details[open] .diff td"), ["-4", "6"]);
    assert_eq!(page.texts("details[open] pre"), ["-5 1"]);
    page.press("Escape ArrowLeft Enter");
    assert_eq!(page.texts(TITLE), ["bob · add-up"]);
    assert!(page.texts("details[open] .body")[0].contains("--reveal"));
    page.press("Escape / C H Ö");
    assert_eq!(page.texts(AUTHORS), ["cho"]);
    page.press("Tab ArrowDown End ArrowLeft Enter");
    assert!(page.texts("dialog[open] pre")[0].contains("syntax error"));
    page.press("Escape / Escape");

    page.click("#hardest button");
    assert_eq!(page.texts(AUTHORS), ["bob", IMAGE]);
    page.press("Enter");
    page.click("#histogram button:last-child");
    assert_eq!(page.texts(AUTHORS), ["ana"]);
}

#[test]
fn two_thousand_authors_in_light_and_in_dark_with_validators_revealed() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = mixed_class();
    let mut report = grade(&lab, "class -p sum -p add-up --reveal", 1);
    let originals = list(&report["submissions"]).to_vec();
    let copies = originals.iter().cycle().take(2000).zip(1..).map(|(original, number)| {
        let mut copy = original.clone();
        copy["author"] = format!("student {number}").into();
        copy
    });
    report["submissions"] = copies.collect();
    (report["roster"]["submissions"], report["unplaced"]) = (2000.into(), json!([]));
    let mut page = merged(&lab, &report, "--reveal");
    assert!(page.texts("#warnings p")[0].starts_with("This page holds hidden data."));
    let authors = page.texts(AUTHORS);
    assert_eq!((authors.len(), &*authors[9]), (100, "student 10"));
    eventually("scrolling has reached everyone", || {
        page.find("#grid tbody tr:last-child");
        page.texts("#grid tbody tr:last-child bdi") == ["student 2000"]
    });
    page.press("/ 1 9 9 5 Enter Enter");
    assert_eq!(page.texts("#count"), ["1 of 2000"]);
    assert_eq!(page.texts("dialog[open] .diff td"), SECRETS[1..]);
    page.press("Escape / Escape");

    page.press(&format!("Enter{} Enter", " PageDown".repeat(12)));
    assert_eq!(page.texts(TITLE), ["student 121 · add-up"]);
    page.press("Escape");
    page.click("#grid thead th:nth-child(2)");
    let top_row = "{ const box = document.querySelector('#grid tbody th').getBoundingClientRect();
        document.elementFromPoint(box.x + 9, box.y + 9)?.closest('tr').rowIndex }";
    assert_eq!(page.ask(top_row), 1);

    // The lowest ratio of contrast in any colour of the heat map, and the page's own brightness.
    let measure = "{
        const light = (colour) => colour.match(/\\d+/g).slice(0, 3).map((it) => ((it / 255 + 0.055) / 1.055) ** 2.4)
            .reduce((sum, it, index) => sum + it * [0.2126, 0.7152, 0.0722][index], 0.05);
        const ratio = (style) => light(style.color) / light(style.backgroundColor);
        const ratios = [...document.querySelectorAll('#scale i')].map((it) => ratio(getComputedStyle(it)));
        [Math.min(...ratios.map((it) => Math.max(it, 1 / it))), light(getComputedStyle(document.body).backgroundColor)] }";
    for (scheme, is_bright) in [("light", true), ("dark", false)] {
        let features = json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] });
        page.call("Emulation.setEmulatedMedia", features);
        let [contrast, brightness]: [f64; 2] = serde_json::from_value(page.ask(measure)).unwrap();
        assert!(
            contrast >= 4.5 && (brightness > 0.5) == is_bright,
            "{scheme}: {contrast}, {brightness}"
        );
    }
}

#[test]
fn the_address_holds_the_view_for_links_and_for_back_and_forward() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = mixed_class();
    lab.write("class/b&o #1%/sum.sh", NO_SIGNS);
    let mut page = graded(&lab, "");
    let view = |page: &mut Browser| {
        let controls =
            page.ask("['search', 'problem', 'show'].map(id => document.getElementById(id).value)");
        let parts = [AUTHORS, TITLE, "#histogram b", "#filter:not([hidden])", "th[aria-sort$=ing]"];
        json!([controls, parts.map(|part| page.texts(part).join(",").replace(",,", ""))])
    };
    let mut views = vec![view(&mut page)];
    for step in ["#ranking [value=sum]", "#hardest button", "/ b o", "#grid .score", "Escape"] {
        if step.starts_with('#') {
            page.click(step)
        } else {
            page.press(step)
        }
        views.push(view(&mut page));
    }
    assert_eq!(views[0][1][0], "ana,b&o #1%,bob,cho,dee");
    assert_eq!(views[1][1][0], "cho,dee,b&o #1%,bob,ana");
    assert_eq!(views[4][0], json!(["bo", "sum", ""]));
    assert_eq!(json!(list(&views[4][1])[..2]), json!(["bob", "bob · add-up"]));
    assert_eq!(views[4][1][3], "Failed “negative” ✕");
    for earlier in views.iter().rev().skip(1) {
        page.travel(-1);
        assert_eq!(view(&mut page), *earlier);
    }
    for later in &views[1..5] {
        page.travel(1);
        assert_eq!(view(&mut page), *later);
    }
    let link = page.address();
    page.visit(&link);
    assert_eq!(view(&mut page), views[4]);
    page.go("about:blank");
    page.travel(-1);
    assert_eq!(view(&mut page), views[4]);

    // A link may be to an earlier grading, or be cut short.
    let file = link.split('#').next().unwrap();
    page.visit(&format!("{file}#author=eve&sort=gone&chart=gone&case=99.sum&score=x&show=%"));
    assert_eq!(view(&mut page), views[0]);
    assert_eq!(page.texts("#unknown:not([hidden])"), ["This report has nobody called “eve”."]);
    page.click("#grid tbody tr:nth-child(2) th");
    let link = page.address();
    page.visit(&link);
    assert_eq!(page.texts(TITLE), ["b&o #1% · all results"]);
    assert_eq!(page.texts("#unknown:not([hidden])"), [""; 0]);
}

#[test]
fn a_teacher_finds_the_hardest_problem_the_next_failure_and_what_was_not_graded() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = mixed_class();
    lab.write("class/eve/mystery.sh", SUM_SH);
    let mut page = graded(&lab, "");
    assert_eq!(page.texts("#grid .total"), ["200", "66.67", "0", "0", "?"]);
    assert_eq!(page.texts("#figures strong"), ["5", "2", "66.7", "33.3"]);
    assert_eq!(page.texts("#ranking :is(bdi, .share)"), ["add-up", "25", "sum", "41.7"]);
    assert_eq!(page.texts("#grid tbody tr:nth-child(n+4) td:nth-child(2)"), ["–", "?"]);
    page.click("#grid .missed");
    let said = page.texts("#detail-body").concat();
    assert!(said.contains("class/eve/mystery.sh") && !said.contains("nothing handed in"), "{said}");
    assert_ne!(page.texts(".files p"), [""]);

    // A click outside closes the panel. One that began inside, or that opened it, does not.
    let (inside, outside) = (page.find(".files code"), [20.0, 300.0]);
    page.drag(inside, outside, 1);
    assert_eq!(page.texts(TITLE), ["eve · add-up"]);
    page.drag(outside, outside, 1);
    assert_eq!(page.texts(TITLE), [""; 0]);
    let cell = page.find("#grid tbody th");
    page.drag(cell, cell, 1);
    page.drag(cell, cell, 2);
    assert_eq!(page.texts(TITLE), ["ana · all results"]);

    page.click("#next");
    assert_eq!(page.texts(".results b"), ["0 of 100", "66.67 of 100"]);
    page.click(".results button:last-child");
    for (key, title) in
        [("n", "cho · sum"), ("n", "dee · sum"), ("n", "dee · sum"), ("p", "cho · sum")]
    {
        page.press(key);
        assert_eq!(page.texts(TITLE), [title]);
    }
    page.press("Escape ArrowUp Enter a");
    assert_eq!(page.texts(TITLE), ["bob · all results"]);
}

#[test]
fn names_are_found_however_they_are_typed() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = mixed_class();
    for name in ["Łukasz", "O'Neil", "Ana Müller", "Søren-Åge"] {
        lab.write(&format!("class/{name}/sum.sh"), SUM_SH);
    }
    let mut page = graded(&lab, "");
    for (typed, found) in [
        ("lukasz", "Łukasz"),
        ("oneil", "O'Neil"),
        ("O’Neil", "O'Neil"),
        ("Müller, Ana", "Ana Müller"),
        ("mueller", "Ana Müller"),
        ("soren age", "Søren-Åge"),
    ] {
        page.press("/");
        page.call("Input.insertText", json!({ "text": typed }));
        assert_eq!(page.texts(AUTHORS), [found], "{typed}");
        page.press("Enter");
    }
}

#[test]
fn nothing_is_cut_off_in_a_window_390_px_wide() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = mixed_class();
    lab.problem(
        "sum",
        &SUM_CASES.replace("negative", "a negative number, and then a positive one"),
    );
    let mut page = graded(&lab, "");
    page.resize(390, 800);
    let too_wide = "[...document.querySelectorAll('html, .card, dialog, dialog *:not(pre)')]
        .filter(it => it.scrollWidth > it.clientWidth + 1 && it.clientWidth || it.getBoundingClientRect().right > 390)
        .map(it => it.outerHTML.slice(0, 80))";
    assert_eq!(page.ask(too_wide), json!([]));
    page.click("#grid tbody tr:nth-child(2) td:nth-child(3)");
    assert_eq!(page.texts("details[open] bdi"), ["a negative number, and then a positive one"]);
    assert_eq!(page.ask(too_wide), json!([]));
    assert_eq!(page.ask("document.querySelector('details[open] bdi').offsetWidth > 200"), true);
    page.click("#all");
    assert_eq!(page.ask(too_wide), json!([]));
}

#[test]
fn points_are_shown_by_problem_by_group_and_in_total() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = mixed_class();
    let groups = "input.description = 'a, b: int -1000000..=1000000'
        [[group]]\nname = 'small'\npoints = 12.5\nrequire = 'a <= 100'
        [[group]]\nname = 'all'\npoints = 37.5\nrequire = 'a <= 1000000'
        [[validator]]\ninput = '7 8'\noutput = 15";
    lab.problem("sum", &format!("{groups}\n{SUM_CASES}"));
    let mut page = graded(&lab, "");
    assert_eq!(page.texts("#grid thead th")[1..], ["add-up of 100", "sum of 50", "Total of 150"]);
    assert_eq!(page.texts("#grid .total"), ["150", "0", "0", "12.5"]);
    assert_eq!(page.texts("#figures dd")[2], "40.6of 150");
    page.click("#grid tbody tr:last-child .score");
    assert_eq!(page.texts(".figures strong")[0], "12.5 of 50");
    assert_eq!(
        page.texts(".groups tbody tr"),
        ["ACsmall3 of 312.5 of 12.5", "WAall3 of 40 of 37.5"]
    );
}

#[test]
fn doubts_about_a_problem_and_about_whose_work_it_is_are_shown() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = mixed_class();
    lab.write("class/dee/sum.bash", format!("{SUM_SH}# again"));
    lab.write("class/eve/add-up.sh", SMALL_ONLY);
    let mut report = grade(&lab, "class -p sum -p add-up --keep best", 1);
    report["problems"][1]["disputed"] = json!(["validator 1"]);
    for (key, value) in [("id", json!("00417")), ("late", json!(true))] {
        report["submissions"][2][key] = value;
    }
    for copy in [2, 6] {
        report["submissions"][copy]["source_digest"] = json!("the same");
    }
    report["absent"] = json!(["flo"]);
    report["unmatched"] = json!([{ "author": "eve", "students": [], "reason": "no such student" }]);
    let mut page = merged(&lab, &report, "");
    let warning = page.texts("#warnings p").concat();
    assert!(
        warning.contains("fails validator 1") && warning.contains("judge verify sum"),
        "{warning}"
    );
    assert_eq!(
        page.texts("#attention li")[1..],
        ["eve no such student", "flo", "bob, eve in add-up", "class/dee/sum.sh has score 0"]
    );
    assert_eq!(page.texts(AUTHORS), ["ana", "bob", "cho", "dee", "eve", "flo"]);
    page.click("#grid tbody tr:nth-child(4) .score");
    assert_eq!(page.texts(".verdict .tag"), ["counts, as the best", "set aside"]);
    page.press("Escape / 0 0 4 1 7");
    assert_eq!(page.texts("#grid tbody :is(th, .score)")[..2], ["bob 00417", "0 WA late ≡"]);
    page.press("Enter Enter");
    page.click(".notice button");
    assert_eq!(page.texts(TITLE), ["eve · add-up"]);
}
