//! The HTML report says what the gradebook says, on screen and on paper.

use serde_json::{Value, json};

use super::browser::Browser;
use super::fixtures::{NO_SIGNS, book, course};
use super::saved::{report, work};
use crate::support::{Lab, SUM_CASES, SUM_SH, have};

const COMMAND: &str = "grade class -p sum -p add-up --roster list.csv --format html=report.html";

/// A class with every state that a cell can have.
fn odd_class() -> Lab {
    let lab = course();
    lab.write("list.csv", "name\nana\nbob\ncho\ndee\neve\nflo\ngus\nhal\n");
    for (file, source) in [
        ("ana_1_1_sum.sh", SUM_SH),
        ("ana_1_2_add-up.sh", SUM_SH),
        ("ana_1_3_report.pdf", ""),
        ("bob_LATE_2_4_sum.sh", NO_SIGNS),
        ("cho_3_5_sum.ipynb", "{}"),
        ("dee_4_6_sum.sh", "echo 0"),
        ("dee_4_7_sum-1.sh", "read a b; expr $a + $b"),
        ("eve_5_8_sum.sh", "read a b; echo $((b + a))"),
        ("eve_5_9_sum_old.sh", "read a b; echo 1"),
        ("flo_6_10_work.rar", ""),
        ("hal_7_11_add-up.sh", "echo 2"),
    ] {
        lab.write(&format!("class/{file}"), source);
    }
    lab
}

fn cells(page: &mut Browser) -> Vec<String> {
    let rows = "[...document.querySelectorAll('#grid tbody tr')].map(row =>
        [row.querySelector('bdi'), ...row.querySelectorAll('td')].map(it => it.textContent).join('|'))";
    serde_json::from_value(page.ask(rows)).unwrap()
}

#[test]
fn the_charts_and_the_means_agree_with_the_gradebook() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = odd_class();
    let rows = book(&lab, COMMAND, 2);
    let mut page = Browser::open(&lab, "report.html");
    let address = page.address();
    for (column, chart, worth) in [(1, "add-up", 100.0), (2, "sum", 100.0), (3, "", 200.0)] {
        let grade = |row: &String| {
            let cells: Vec<_> = row.split([':', ' ']).filter(|cell| !cell.is_empty()).collect();
            Some((cells[0].to_owned(), cells[column].parse::<f64>().ok()?))
        };
        let grades: Vec<_> = rows.iter().filter_map(grade).collect();
        page.visit(&format!("{address}#chart={chart}"));
        let left_out = format!("Without {} student", rows.len() - grades.len());
        assert!(page.texts("#uncharted")[0].starts_with(&left_out), "{chart}");
        for (bin, count) in page.texts("#histogram b").into_iter().enumerate() {
            let inside =
                grades.iter().filter(|(_, points)| (points / worth * 10.0) as usize == bin);
            let names: Vec<_> = inside.map(|(name, _)| name.as_str()).collect();
            assert_eq!(count.parse().unwrap_or(0), names.len(), "{chart}, bar {bin}");
            if !names.is_empty() {
                page.click(&format!("#histogram button:nth-child({})", bin + 1));
                assert_eq!(page.texts("#grid tbody th bdi"), names, "{chart}, bar {bin}");
            }
        }
        let mean = grades.iter().map(|(_, points)| points).sum::<f64>() / grades.len() as f64;
        let shown = match chart {
            "" => page.texts("#figures strong").remove(2),
            slug => page.texts(&format!("#ranking [value={slug}] .share")).remove(0),
        };
        assert!((shown.parse::<f64>().unwrap() - mean).abs() <= 0.05, "{chart}: {shown}, {mean}");
    }
}

#[test]
fn what_needs_a_person_stands_first_and_every_state_has_its_mark() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = odd_class();
    lab.write("class/zed_8_12_sum.sh", "echo 3");
    lab.judge(COMMAND).exits(2);
    let mut page = Browser::open(&lab, "report.html");
    let expected = [
        "ana|100|100|200",
        "bob|–|66.67 WA late|66.67",
        "cho|–|? JE|?",
        "dee|–|? WA ×2|?",
        "eve|–|100 ×2|100",
        "flo|?|?|?",
        "gus|?|?|?",
        "hal|0 WA|–|0",
        "zed|–|0 WA|0",
    ];
    let without_reuse =
        |rows: Vec<String>| Vec::from_iter(rows.iter().map(|row| row.replace(" ↺", "")));
    assert_eq!(
        without_reuse(cells(&mut page)).iter().map(|row| row.replace(" ≡", "")).collect::<Vec<_>>(),
        expected
    );
    assert_eq!(page.texts("#grid .flag + bdi"), ["ana", "flo"]);
    assert_eq!(page.texts("#grid tbody tr:last-child th small"), [" 8 · not on the roster"]);
    assert_eq!(page.texts("#figures strong")[0], "8");

    let concerns = [
        "cho sum",
        "dee sum",
        "flo add-up, sum (class/flo_6_10_work.rar)",
        "gus add-up, sum (zed)",
    ];
    assert_eq!(page.texts("#concerns li"), concerns);
    assert!(page.texts("#concerns h3")[1].contains("--keep best"));
    assert!(page.find("#concerns")[1] < page.find("#histogram")[1]);
    page.click("#concerns section:nth-child(2) button");
    assert_eq!(page.texts(".results b"), ["0 of 100", "not known"]);
    page.click(".results button:last-child");
    assert!(page.texts("dialog .notice")[0].contains("different points"));
    assert_eq!(page.texts(".verdict .tag"), [""; 0]);

    let address = page.address().split('#').next().unwrap().to_owned();
    page.visit(&format!("{address}#author=eve&problem=sum"));
    assert_eq!(page.texts(".verdict .tag"), ["counts, as the best named", "set aside"]);
    page.visit(&format!("{address}#author=cho&problem=sum"));
    assert_eq!(page.texts("dialog figcaption"), ["It could not be judged"]);
    assert_eq!(page.texts("dialog .figures dd"), [""; 0]);
    page.visit(&format!("{address}#show=late"));
    assert_eq!(page.texts("#grid tbody th bdi"), ["bob"]);
    page.visit(&format!("{address}#show=person"));
    assert_eq!(page.texts("#grid tbody th bdi"), ["cho", "dee", "flo", "gus"]);
}

#[test]
fn a_disputed_case_an_unknown_assignment_and_ties_among_the_hardest_cases_are_shown() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = course();
    let more =
        (1..=6).map(|number| format!("[[test]]\ninput = '{number} 9'\noutput = {}\n", number + 9));
    lab.problem("sum", &(SUM_CASES.replace("\"-4\"", "\"-5\"") + &more.collect::<String>()));
    lab.write("class/ana/sum.sh", "echo 0");
    lab.write("class/bob/sum.sh", "echo 1");
    lab.judge("grade class --format html=report.html").exits(1).says("and 4 more, failed as often");
    let mut page = Browser::open(&lab, "report.html");
    assert_eq!(
        page.texts("#warnings code"),
        ["negative", "judge verify sum", "-p sum", "-p add-up"]
    );
    assert_eq!(page.texts("#concerns li"), ["ana; bob sum (negative)"]);
    assert_eq!(cells(&mut page), ["ana|? WA", "bob|? WA"]);
    assert_eq!(page.texts("#figures strong")[2..], ["–", "–"]);
    assert_eq!(page.texts("#hardest .share"), ["2 of 2"; 9]);
}

#[test]
fn a_team_has_a_row_for_each_member() {
    if !have(&["chromium"]) {
        return;
    }
    let lab = Lab::with_sum("");
    let titles = "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)";
    let row = |id, name| format!("Participant {id},{name},Draft (not submitted),Red,,10,-");
    lab.write("list.csv", [titles.into(), row(1, "Ana"), row(2, "Bob")].join("\n"));
    lab.write("class/Red_2_assignsubmission_file/sum.sh", SUM_SH);
    lab.judge("grade class --roster list.csv --format html=report.html").exits(0);
    let mut page = Browser::open(&lab, "report.html");
    assert_eq!(cells(&mut page), ["Ana|100 draft", "Bob|100 draft"]);
    assert_eq!(page.texts("#grid tbody th small"), [" Red · 1", " Red · 2"]);
    assert_eq!(page.texts("#histogram b")[10], "2");
}

#[test]
fn no_number_or_name_is_cut_on_a4_and_no_total_runs_into_its_bar() {
    if !have(&["chromium"]) {
        return;
    }
    let slugs: Vec<_> = (10..22).map(|number| format!("shortest-paths-{number}")).collect();
    let mut submissions = Vec::new();
    for number in 0..120 {
        let author = format!("Maria Fernanda de los Santos-Wojciechowska {number}");
        let points = slugs.iter().zip([100.0, 16.67, 55.56].into_iter().cycle());
        submissions.extend(
            points.map(|(slug, points)| work(&author, slug, points, json!({ "late": true }))),
        );
    }
    let mut saved = report(&submissions);
    let problem = |slug| json!({ "slug": slug, "title": slug, "digest": "" });
    (saved["problems"], saved["assignment"]) =
        (slugs.iter().map(problem).collect::<Value>(), json!(slugs));
    let lab = Lab::new();
    lab.write("r.json", saved.to_string());
    lab.judge("merge r.json --format html=report.html").exits(1);
    let mut page = Browser::open(&lab, "report.html");
    let overlaps = "{ const cell = document.querySelector('#grid .total'), text = new Range();
        text.selectNode(cell.firstChild);
        const [number, bar] = [text, cell.lastChild].map(it => it.getBoundingClientRect());
        number.right > bar.left && number.bottom > bar.top + 1 }";
    assert_eq!(page.ask(overlaps), false);

    // A4, less the browser's margins.
    page.resize(718, 1047);
    page.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    page.ask("dispatchEvent(new Event('beforeprint'))");
    assert_eq!(cells(&mut page).len(), 120);
    assert_eq!(page.texts("#grid .total")[0], "688.92");
    let cut = "[...document.querySelectorAll('html, .card, #grid, #grid th, #grid td, .ranked, .ranked bdi')]
        .filter(it => it.clientWidth && (it.scrollWidth > it.clientWidth + 1 || it.getBoundingClientRect().right > 718
            || it.matches('.ranked') && it.scrollHeight > it.clientHeight + 1))
        .map(it => it.outerHTML.slice(0, 80))";
    assert_eq!(page.ask(cut), json!([]));
    let broken = "[...document.querySelectorAll('#grid td b')].filter(it => it.getClientRects().length > 1).length";
    assert_eq!(page.ask(broken), 0);
}
