//! A library offers its source files to solutions, and changes nothing else.

use crate::grading::fixtures::{grade, scores};
use crate::support::{Lab, SUM_PY, SUM_SH, assert_verdict, have, was_confined};

const SETTINGS: &str = "../config/judge/languages.toml";

#[test]
fn a_class_file_does_not_stand_in_for_its_source() {
    if !have(&["javac"]) {
        return;
    }
    let lab = Lab::with_sum("limits.time = 20").sharing_builds();
    let write_library = |value: u32| {
        let body =
            format!("public static final int N = {value}; public static int n() {{ return N; }}");
        lab.write("lib/KK.java", format!("class KK {{ {body} }}"));
        lab.write("lib/pack/LL.java", format!("package pack; public class LL {{ {body} }}"));
    };
    write_library(9);
    let mut javac = lab.program("javac");
    assert!(javac.args(["lib/KK.java", "lib/pack/LL.java"]).status().unwrap().success());
    write_library(1);
    // javac takes the newer of a source and its class.
    for source in ["lib/KK.java", "lib/pack/LL.java"] {
        let file = std::fs::File::open(lab.path(source)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30)).unwrap();
    }
    let source = "class Sum { public static void main(String[] a) {
        System.out.println(KK.N + KK.n() + pack.LL.n()); } }";
    assert_verdict(&lab.report("Sum.java", source, "--case small -I lib"), "AC");
}

#[test]
fn a_library_hides_no_standard_module_of_python() {
    if !have(&["python3"]) {
        return;
    }
    let lab = Lab::with_sum("");
    for name in ["numbers.py", "math.py", "re/__init__.py"] {
        lab.write(&format!("lib/{name}"), "raise SystemExit('the library')");
    }
    lab.write("lib/own/zero.py", "ZERO = 0\ndef fail(): 1 / ZERO");
    lab.write("lib/own/README.md", "");
    let source = "import fractions, math\nfrom own.zero import *\nimport lib.own.zero";
    assert_verdict(&lab.report("sum.py", format!("{source}\n{SUM_PY}"), "-I lib"), "AC");
    lab.write("sum.py", format!("{source}\nfail()"));
    lab.judge("run sum.py -I lib").exits(1).says("File \"own/zero.py\", line 2");

    let path = format!("import sys\nsys.path.append({:?})", lab.path("lib"));
    lab.write("sum.py", format!("{path}\nimport own.zero\n{SUM_PY}"));
    lab.judge("run -p sum -I lib -- python3 sum.py").exits(0);
}

#[test]
fn only_solutions_get_the_library() {
    let lab = Lab::with_sum(
        "reference = 'sum.sh'\ninput.generator = 'make.sh'\ninput.validator = 'valid.sh'
        compare = { mode = 'checker', checker = 'check.sh', protocol = 'kattis' }",
    );
    let unless_changed = "[ -e ${0%/*}/course.sh ] && exit 9";
    for (name, work) in [
        ("make.sh", "echo $(($1 % 9)) 1"),
        ("valid.sh", "exit 42"),
        ("check.sh", "read a; read b < $2; [ $a = $b ] && exit 42; exit 43"),
    ] {
        lab.write(&format!("problems/sum/{name}"), format!("{unless_changed}\n{work}"));
    }
    lab.write("lib/course.sh", SUM_SH);
    for solution in ["problems/sum/sum.sh", "class/ana/sum.sh"] {
        lab.write(solution, ". ${0%/*}/course.sh");
    }
    assert_eq!(scores(&grade(&lab, "class -I lib --fresh 2", 0)), ["ana sum AC 100"]);
}

#[test]
fn a_python_checker_keeps_its_standard_modules() {
    if have(&["python3"]) {
        let lab = Lab::with_sum(
            "compare = { mode = 'checker', checker = 'check.py', protocol = 'kattis' }",
        );
        lab.write("problems/sum/check.py", "import fractions\nraise SystemExit(42)");
        lab.write("lib/numbers.py", "");
        assert_verdict(&lab.report("sum.sh", SUM_SH, "-I lib"), "AC");
    }
}

#[test]
fn what_the_judge_wrote_about_others_stays_unreadable() {
    let lab = Lab::with_sum("");
    if !was_confined(&lab.report("own.sh", SUM_SH, "-p sum")) {
        return;
    }
    lab.write("class/bob/sum.sh", SUM_SH);
    lab.write("lib/open.sh", "");
    lab.judge(
        "grade class --reveal --collect earlier --feedback lib/feedback --format json=lib/report.json \
        --format markdown=summary --format html=page.html --format csv=scores.csv",
    )
    .exits(0);
    let files = [
        "lib/open.sh",
        "programs/sum/bob/sum.sh",
        "earlier/sum/bob/sum.sh",
        "lib/feedback/bob.txt",
        "lib/report.json",
        "summary",
        "page.html",
        "scores.csv",
    ];
    for (number, file) in files.iter().enumerate() {
        let reads = format!("cat {:?} >/dev/null || exit 1\n{SUM_SH}", lab.path(file));
        lab.write(&format!("class/reader{number}/sum.sh"), reads);
    }
    let graded = scores(&grade(&lab, "class -I . --collect programs", 1));
    assert!(files.iter().all(|file| lab.path(file).is_file()));
    assert_eq!(graded[..2], ["bob sum AC 100", "reader0 sum AC 100"]);
    assert_eq!(
        graded[2..],
        Vec::from_iter((1..8).map(|number| format!("reader{number} sum RE 0")))
    );
    lab.judge("grade class -I earlier/sum/bob").exits(2).complains("cannot be a library");
}

#[test]
fn a_pattern_has_a_star_anywhere_and_no_other_special_sign() {
    let lab = Lab::with_sum("");
    lab.write("[mine]/lib-1/src/course.sh", SUM_SH);
    lab.write(SETTINGS, format!("[bash]\ninclude = [{:?}]", lab.path("[mine]/lib-*/src")));
    assert_verdict(&lab.report("sum.sh", ". ${0%/*}/course.sh", ""), "AC");
}

/// How often a folder of the library is opened, and how many links are made, to grade this many authors.
#[cfg(target_os = "linux")]
fn work_on_a_library(authors: u32) -> (usize, usize) {
    use rustix::fs::inotify::{self, CreateFlags, Reader, WatchFlags};

    let lab = Lab::new();
    lab.problem("sum", "limits.time = 20\n[[test]]\ninput = '1 2'\noutput = 3");
    for number in 0..50 {
        lab.write(&format!("lib/module{number}.py"), "");
    }
    lab.write("lib/deep/unused.py", "");
    for author in 0..authors {
        lab.write(&format!("class/s{author}/sum.py"), format!("import module{author}\n{SUM_PY}"));
    }
    let watcher = inotify::init(CreateFlags::NONBLOCK).unwrap();
    // Equal events in a row are merged, so closing is watched too.
    inotify::add_watch(
        &watcher,
        lab.path("lib/deep"),
        WatchFlags::OPEN | WatchFlags::CLOSE_NOWRITE,
    )
    .unwrap();
    lab.judge("grade class -I lib").exits(0);

    let mut buffer = [std::mem::MaybeUninit::uninit(); 4096];
    let mut events = Reader::new(&watcher, &mut buffer);
    let looks = std::iter::from_fn(|| events.next().ok().map(drop)).count();
    let cached = walkdir::WalkDir::new(lab.path("../cache")).into_iter().flatten();
    (looks, cached.filter(|entry| entry.path_is_symlink()).count())
}

#[cfg(target_os = "linux")]
#[test]
fn a_library_is_looked_at_once_however_many_authors_there_are() {
    if have(&["python3"]) {
        let [(few_looks, few_links), (looks, links)] = [2, 6].map(work_on_a_library);
        assert!(few_looks > 0 && looks == few_looks, "{few_looks} looks, and then {looks}");
        assert!(links <= few_links + 4, "{few_links} links, and then {links}");
    }
}

#[test]
fn of_a_large_library_a_build_gets_only_what_it_names() {
    let lab = Lab::with_sum("");
    (0..300).for_each(|number| _ = lab.write(&format!("lib/module{number}.sh"), ""));
    lab.write("lib/Adder.sh", ". ${0%/*}/input/read.sh; echo $((a + b))");
    lab.write("lib/input/read.sh", "read a b");
    for author in 0..5 {
        lab.write(&format!("class/s{author}/sum.sh"), format!(". ${{0%/*}}/Adder.sh # {author}"));
    }
    lab.judge("grade class -I lib").exits(0);
    let cached = walkdir::WalkDir::new(lab.path("../cache")).into_iter().flatten();
    let links = cached.filter(|entry| entry.path_is_symlink()).count();
    // The mirror has one for each module.
    assert!(links < 400, "{links}");
}
