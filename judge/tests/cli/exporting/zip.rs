//! A Kattis package as a zip.

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;

use crate::importing::package::{listing, verdicts};
use crate::support::{Lab, SUM_SH};

fn with_checker() -> Lab {
    let lab =
        Lab::with_sum("compare = { mode = 'checker', checker = 'c.sh', protocol = 'testlib' }");
    lab.write("problems/sum/c.sh", "[ \"$(cat \"$2\")\" = \"$(cat \"$3\")\" ]\n");
    lab.write("problems/sum/submissions/accepted/right.sh", SUM_SH);
    lab
}

#[test]
fn it_holds_what_the_folder_would_and_judges_the_same() {
    let lab = with_checker();
    for (target, name) in [("kattis", "new"), ("kattis-legacy", "old")] {
        lab.judge(&format!("export sum --to {target} folder{name}")).exits(0);
        lab.judge(&format!("export sum --to {target} out/{name}.ZIP")).exits(0).never_says("a-z");
        let zip = fs::File::open(lab.path(&format!("out/{name}.ZIP"))).unwrap();
        let mut zip = zip::ZipArchive::new(zip).unwrap();
        let all = listing(&lab, &format!("folder{name}"));
        assert_eq!(zip.len(), all.len() - 1);
        let mut scripts = 0;
        for file in all.iter().filter(|it| it.is_file()) {
            let inside = file.strip_prefix(&all[0]).unwrap().to_str().unwrap();
            let (mut entry, mut content) = (zip.by_name(inside).unwrap(), Vec::new());
            entry.read_to_end(&mut content).unwrap();
            assert_eq!(content, fs::read(file).unwrap(), "{inside}");
            assert_eq!(entry.last_modified().unwrap().year(), 1980);
            let is_script = file.metadata().unwrap().permissions().mode() & 0o100 != 0;
            assert_eq!(entry.unix_mode().unwrap() & 0o777, if is_script { 0o755 } else { 0o644 });
            scripts += usize::from(is_script);
        }
        assert!(scripts > 0);
        lab.judge(&format!("import out/{name}.ZIP")).exits(0);
        for problem in ["sum", name, &format!("out/{name}.ZIP")] {
            assert_eq!(verdicts(&lab, problem, "echo 3"), "AC WA WA", "{problem}");
        }
    }
    lab.judge("export sum --to kattis out/Once-more.zip").exits(0).says("a-z");
    let read = |name| fs::read(lab.path(name)).unwrap();
    assert_eq!(read("out/new.ZIP"), read("out/Once-more.zip"));
    assert_eq!(listing(&lab, "out").len(), 4);
}

#[test]
fn it_is_written_whole_and_over_nothing() {
    let lab = with_checker();
    lab.write("mine.zip", "mine");
    lab.judge("export sum --to kattis mine.zip").exits(2).complains("left as it is");
    assert_eq!(lab.read("mine.zip"), "mine");

    lab.judge("export sum --to kattis out/a.tar.gz").exits(2).complains("a folder or a .zip");
    lab.judge("export sum --to handout out/a.zip").exits(2).complains("a handout is a folder");
    // The statement is read last.
    lab.write("outside.md", "");
    std::os::unix::fs::symlink("../../outside.md", lab.path("problems/sum/statement.md")).unwrap();
    lab.judge("export sum --to kattis out/a.zip").exits(2).complains("links out");
    assert_eq!(listing(&lab, "out"), [lab.path("out")]);
}
