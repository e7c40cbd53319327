//! Tar archives, which have the limits and the guards that zips have.

use std::io::Write;

use tar::{Builder, EntryType, Header};
use zip::write::SimpleFileOptions;

use super::fixtures::{course, grade, list, scores, tar, text};
use crate::support::{Ran, SUM_SH, have};

/// An archive of one entry, whose header is not checked as it is written.
fn with_entry(name: &str, kind: EntryType, size: u64, link: &str) -> Vec<u8> {
    let mut header = Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_link_name_literal(link).unwrap();
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_cksum();
    let mut archive = Builder::new(Vec::new());
    archive.append(&header, std::io::empty()).unwrap();
    archive.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn what_tar_itself_makes_is_graded() {
    if !have(&["tar", "gzip"]) {
        return;
    }
    let lab = course();
    lab.write(&format!("own/{}/sum.sh", "long ".repeat(30)), SUM_SH);
    lab.write("main/main.sh", SUM_SH);
    let script = "mkdir -p class/ana class/eve
        tar czf class/ana/sum.tar.gz -C main .
        tar cf class/bob.TAR --format=pax own
        tar czf class/cho.tgz own
        tar czf class/dee.tar own
        ln main/main.sh main/sum.sh; tar cf class/eve/work.tar.gz main/main.sh main/sum.sh
        tar czf class.tar.gz class";
    Ran::from(lab.program("sh").args(["-ec", script]).output().unwrap()).exits(0);
    let expected = ["ana", "bob", "cho", "dee", "eve"].map(|name| format!("{name} sum AC 100"));
    for path in ["class", "class.tar.gz"] {
        let report = lab.judge(&format!("grade {path} -p sum --format json")).json();
        assert_eq!(scores(&report), expected, "{path}");
    }
}

#[test]
fn bzip2_is_read_in_a_tar_and_in_a_zip() {
    let lab = course();
    let mut packed = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    packed.write_all(&tar(&[("sum.sh", SUM_SH)])).unwrap();
    lab.write("class/ana_1_2_hw-1.tar.bz2", packed.finish().unwrap());
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Bzip2);
    zip.start_file("sum.sh", options).unwrap();
    zip.write_all(SUM_SH.as_bytes()).unwrap();
    lab.write("class/bob_2_3_hw.zip", zip.finish().unwrap().into_inner());
    assert_eq!(scores(&grade(&lab, "class", 0)), ["ana sum AC 100", "bob sum AC 100"]);
}

#[test]
fn a_tar_that_escapes_is_too_large_or_is_damaged_is_listed_and_harms_nobody_else() {
    let lab = course();
    let sound = gzip(&tar(&[("sum.sh", SUM_SH)]));
    let mut damaged = sound.clone();
    damaged[sound.windows(4).position(|bytes| bytes == b"echo").unwrap()] ^= 1;
    let long_name = [with_entry("x", EntryType::GNULongName, 1 << 30, ""), vec![b'a'; 2 << 20]];
    let archives = [
        (with_entry("../sum.sh", EntryType::Regular, 0, ""), "`../sum.sh` leads out"),
        (with_entry("/sum.sh", EntryType::Regular, 0, ""), "`/sum.sh` leads out"),
        (with_entry("sum.sh", EntryType::Link, 0, "../other"), "`../other` leads out"),
        (with_entry("sum.sh", EntryType::Regular, 257 << 20, ""), "256 MiB"),
        (with_entry("sum.sh", EntryType::Fifo, 257 << 20, ""), "256 MiB"),
        (long_name.concat(), "a header is too long"),
        (sound[..530].to_vec(), "cannot unpack"),
        (damaged, "cannot unpack"),
        (SUM_SH.into(), "cannot unpack"),
    ];
    for (number, (bytes, _)) in archives.iter().enumerate() {
        lab.write(&format!("class/s{number}.tar.gz"), bytes);
    }
    lab.write("class/ana.tar.gz", sound);
    let report = grade(&lab, "class", 1);
    assert_eq!(scores(&report), ["ana sum AC 100"]);
    assert_eq!(list(&report["unplaced"]).len(), archives.len());
    for (file, (_, reason)) in list(&report["unplaced"]).iter().zip(&archives) {
        assert!(text(&file["reason"]).contains(reason), "{reason}: {file}");
    }
    assert_eq!(lab.path("../tmp").read_dir().unwrap().count(), 0);

    let reference = lab.path("problems/sum/submissions/accepted/right.sh");
    lab.write("bob.tar", with_entry("sum.sh", EntryType::Symlink, 0, reference.to_str().unwrap()));
    assert_eq!(scores(&grade(&lab, "bob.tar", 2)), ["bob sum JE 0"]);
}
