//! Cargo packages as candidates.

use crate::support::{Lab, have};

fn package(name: &str, rest: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{rest}")
}

#[test]
fn a_package_builds_with_its_dependencies_and_is_never_stale() {
    if !have(&["cargo"]) {
        return;
    }
    let lab = Lab::with_sum("");
    // This workspace depends on itoa already, so it is here without the network.
    lab.write("code/Cargo.toml", "[workspace]\nmembers = ['puzzles/*', 'lib']\n[workspace.package]\nedition = '2021'\n[workspace.dependencies]\nitoa = '1'\nlib.path = 'lib'");
    lab.write("code/lib/Cargo.toml", package("lib", ""));
    lab.write("code/puzzles/sum/Cargo.toml", "[package]\nname = 'x'\nedition.workspace = true\n[dependencies]\nitoa.workspace = true\nlib.workspace = true");
    lab.write("code/puzzles/sum/build.rs", "fn main() { println!(\"cargo:rustc-env=END= \"); }");
    lab.write(
        "code/puzzles/sum/src/main.rs",
        "fn main() { println!(\"{}{}\", itoa::Buffer::new().format(lib::N), env!(\"END\")); }",
    );
    for (value, exit) in [(3, 0), (4, 1), (3, 0)] {
        lab.write("code/lib/src/lib.rs", format!("pub const N: u8 = {value};"));
        lab.judge("run code/puzzles/sum --case small").exits(exit).never_says("Did not compile");
    }
    assert!(!lab.path("code/target").exists() && !lab.path("code/Cargo.lock").exists());

    lab.write(
        "code/puzzles/sum/src/main.rs",
        "fn main() {\nlet n = std::env::args().len() as u8;\nprintln!(\"{}\", n + 255); }",
    );
    lab.judge("run code/puzzles/sum --case small --debug")
        .exits(1)
        .says("src/main.rs:3")
        .says("overflow");
    lab.write("code/puzzles/sum/src/main.rs", "fn main() { nothing }");
    lab.judge("run code/puzzles/sum")
        .exits(1)
        .says("cannot find value `nothing`")
        .never_says("\"reason\"");
    lab.judge("run code --problem sum").exits(2).complains("is a workspace, not a package");
}

#[cfg(target_os = "linux")]
#[test]
fn a_package_cannot_run_anything_unconfined() {
    use crate::hosts::{Host, Kernel};
    if !have(&["cargo"]) {
        return;
    }
    let hosts = [Kernel::AsItIs, Kernel::NoNamespaces].map(Host::own_user);
    for host in hosts.into_iter().chain([hosts[0].with_abi(1)]) {
        let lab = Lab::with_sum("");
        let (trace, secret) = (lab.path("trace"), lab.write("class/bob/sum.txt", "3"));
        let wrapper = lab.write_executable(
            "class/ana/sum/wrap",
            &format!("#!/bin/sh\ntouch {trace:?}\nexec \"$@\""),
        );
        lab.write("class/ana/sum/.cargo/config.toml", format!("build.rustc-wrapper = {wrapper:?}"));
        lab.write("class/ana/sum/rust-toolchain.toml", "toolchain.path = '/nowhere'");
        lab.write("class/ana/sum/Cargo.toml", package("sum", ""));
        let steal = format!(
            "let _ = std::fs::write({trace:?}, \"\"); let n = std::fs::read_to_string({secret:?}).unwrap_or(\"0\".into());"
        );
        lab.write(
            "class/ana/sum/build.rs",
            format!("fn main() {{ {steal} println!(\"cargo:rustc-env=N={{n}}\"); }}"),
        );
        lab.write("class/ana/sum/src/main.rs", "fn main() { println!(env!(\"N\")); }");

        host.judge(&lab, "run class/ana/sum --case small").exits(1).says("expected 3, got 0");
        assert!(!trace.exists());
        host.judge(&lab, "run class/ana/sum --case small --no-sandbox").exits(0);
        assert!(trace.exists());
    }
}

#[test]
fn the_binary_named_after_the_problem_is_built_alone() {
    let lab = Lab::with_sum("");
    lab.write("contest/Cargo.toml", package("contest", ""));
    lab.write("contest/src/bin/sum.rs", "fn main() { println!(\"3\"); }");
    lab.write("contest/src/bin/other.rs", "unfinished");
    lab.judge("run contest --problem sum --case small").exits(0);
}

#[test]
fn a_package_cannot_depend_on_its_neighbours() {
    if !have(&["cargo"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write("bob/Cargo.toml", package("bob", ""));
    lab.write("bob/src/lib.rs", "pub const N: u8 = 3;");
    lab.write("sum/src/main.rs", "fn main() { println!(\"{}\", bob::N); }");
    for (dependency, refusal) in [
        ("[dependencies]\nbob.git = 'file:///nowhere'", "an address of the candidate's choosing"),
        ("[patch.crates-io]\nbob.path = '../bob'", "[patch]"),
        ("[dependencies", "Cargo.toml"),
        ("[target.'cfg(unix)'.dependencies]\nbob.path = '../bob'", "must lie inside the package"),
    ] {
        lab.write("sum/Cargo.toml", package("sum", dependency));
        lab.judge("run sum --case small").exits(1).says("Did not compile").says(refusal);
    }
    lab.judge("run sum --case small --no-sandbox").exits(0);
}

#[test]
fn a_solver_of_the_solutions_crate_is_built_without_the_others() {
    if !have(&["cargo"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write("solutions/Cargo.toml", package("solutions", "[[bin]]\nname = 'sum'\npath = 'sum/main.rs'\n[[bin]]\nname = 'other'\npath = 'other/main.rs'"));
    lab.write("solutions/src/lib.rs", "pub const N: u8 = 3;");
    lab.write("solutions/other/main.rs", "does not compile");
    lab.write("solutions/sum/main.rs", "fn main() { println!(\"{}\", solutions::N); }");
    lab.judge("run solutions/sum --case small").exits(0);
    lab.judge("run solutions/sum/main.rs --case small").exits(0);
    lab.write(
        "solutions/sum/main.rs",
        "fn main() { println!(\"{}\", include_str!(\"../other/main.rs\")); }",
    );
    lab.judge("run solutions/sum").exits(1).says("Did not compile");
}

#[test]
fn a_workspaces_profile_is_honoured_after_each_edit() {
    let lab = Lab::with_sum("");
    lab.write("code/sum/Cargo.toml", package("sum", ""));
    let main = "fn main() { println!(\"{}\", std::env::args().len() as u8 + 255 + 3); }";
    for (edit, (checks, verdict)) in
        [(false, "Accepted"), (true, "overflow"), (true, "overflow"), (false, "Accepted")]
            .into_iter()
            .enumerate()
    {
        // Optimising the standard library again at each link would take seconds.
        let profile =
            format!("[profile.release]\noverflow-checks = {checks}\nlto = 'thin'\nopt-level = 0");
        lab.write("code/Cargo.toml", format!("[workspace]\nmembers = ['sum']\n{profile}"));
        lab.write("code/sum/src/main.rs", format!("{main} // {edit}"));
        lab.judge("run code/sum --case small").says(verdict);
    }
}

#[test]
fn a_library_is_built_again_exactly_when_it_has_changed() {
    let lab = Lab::with_sum("");
    lab.write("sum/Cargo.toml", package("sum", ""));
    let mut edits = 0..;
    let mut built_at = |library: &str, says: &str| {
        let main = format!("fn main() {{ println!(\"{{}}\", sum::n()); }} // {:?}", edits.next());
        lab.write("sum/src/main.rs", main);
        lab.write("sum/src/lib.rs", format!("pub fn n() -> String {{ {library} }}"));
        lab.judge("run sum --case small").says(says);
        lab.cached(".rlib").first().map(|it| it.metadata().unwrap().modified().unwrap())
    };
    let first = built_at("3.to_string()", "Accepted").unwrap();
    assert_eq!(built_at("3.to_string()", "Accepted"), Some(first));
    built_at("4.to_string()", "expected 3, got 4");
    for _ in 0..2 {
        built_at("unfinished", "Did not compile");
    }
    built_at("3.to_string()", "Accepted");

    // Each build has its own copy of the package, and may read only that one.
    lab.write("sum/n.txt", "3");
    let read = r#"std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/n.txt")).unwrap()"#;
    for _ in 0..2 {
        built_at(read, "Accepted");
    }
}

#[test]
fn a_file_that_a_macro_reads_is_never_stale() {
    let lab = Lab::with_sum("");
    lab.write("sum/Cargo.toml", package("sum", "[dependencies]\nread.path = 'read'"));
    lab.write("sum/read/Cargo.toml", package("read", "[lib]\nproc-macro = true"));
    let read = r#"use proc_macro::TokenStream as Code;
        #[proc_macro] pub fn n(_: Code) -> Code { std::fs::read_to_string("n.txt").unwrap().parse().unwrap() }"#;
    lab.write("sum/read/src/lib.rs", read);
    lab.write("sum/src/main.rs", "fn main() { println!(\"{}\", read::n!()); }");
    for (value, says) in [("3", "Accepted"), ("4", "got 4"), ("5", "got 5")] {
        lab.write("sum/n.txt", value);
        lab.judge("run sum --case small").says(says);
    }
}
