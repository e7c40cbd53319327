//! `judge bundle`: the one file builds by itself, and does what its sources do.

use crate::support::{Lab, Ran, have};

const MAIN: &str = "#include <cstdio>\nint main() { printf(\"%d\", ANSWER); }\n";

fn lab_with(files: &[(&str, &str)]) -> Lab {
    let lab = Lab::with_sum("");
    for (name, content) in files {
        lab.write(name, content);
    }
    lab
}

/// What `code` prints, when it is built with no other file in reach.
#[track_caller]
fn on_site(code: impl AsRef<[u8]>, flags: &str) -> String {
    let site = Lab::new();
    site.write("a.cpp", code);
    let script = format!("g++ -Werror {flags} a.cpp && ./a.out");
    Ran::from(site.program("sh").args(["-c", &script]).output().unwrap()).exits(0).stdout
}

#[track_caller]
fn bundled(lab: &Lab, arguments: &str) -> String {
    let ran = lab.judge(&format!("bundle {arguments}")).exits(0);
    assert_eq!(ran.stderr, "");
    ran.stdout
}

#[test]
fn each_header_comes_once_by_whatever_path() {
    let lab = lab_with(&[
        ("lib/kit/all", "#include \"kit/one\"\n#include <kit/deep/two.h>\n"),
        ("lib/kit/one", "#include \"kit/one.hpp\"\n"),
        (
            "lib/kit/one.hpp",
            "// One\n#ifndef ONE\n#define ONE 1\n#include <vector>\nint one = 1;\n#endif\n",
        ),
        ("lib/kit/deep/two.h", "#pragma once\n#include \"../one.hpp\"\nint two = one + one;\n"),
        (
            "sum.cpp",
            &format!(
                "#include <kit/all>\n # include \"lib/kit/deep/two.h\" // again\n#define ANSWER one + two\n{MAIN}"
            ),
        ),
    ]);
    let code = bundled(&lab, "sum.cpp -I lib");
    let headers = "// One\n#ifndef ONE\n#define ONE 1\n#include <vector>\nint one = 1;\n#endif\nint two = one + one;\n";
    assert_eq!(code, format!("{headers}  // again\n#define ANSWER one + two\n{MAIN}"));
    lab.write("../config/judge/languages.toml", "[cpp]\ninclude = ['lib']");
    assert_eq!(bundled(&lab, "sum.cpp"), code);
    if have(&["g++"]) {
        assert_eq!(on_site(code, ""), "3");
    }
}

#[test]
fn headers_are_found_as_a_run_finds_them() {
    if !have(&["g++"]) {
        return;
    }
    let lab = lab_with(&[
        ("first/n.h", "#define N 1"),
        ("second/n.h", "#define N 10"),
        ("n.h", "#define N 100"),
        ("second/kit/m.h", "#include \"k.h\""),
        ("second/kit/k.h", "int twice(int);"),
        ("second/kit/k.cpp", "#include \"k.h\"\nint twice(int n) { return 2 * n; }"),
        ("first/k.h", "#error not the nearest"),
        ("first/math.h", "#error not the system's"),
        (
            "sum.cpp",
            &format!(
                "#include <math.h>\n#include \"n.h\"\n#include <kit/m.h>\n#define ANSWER N + twice(1)\n{MAIN}"
            ),
        ),
    ]);
    let ran =
        lab.judge("bundle sum.cpp -I first -I second").exits(0).complains("not the one beside");
    assert_eq!(on_site(ran.stdout, ""), "3");
    lab.write("second/kit/k.h", "int twice(int n) { return 2 * n; }");
    lab.judge("run sum.cpp -I first -I second --case small").exits(0);
}

#[test]
fn a_headers_implementation_comes_once_and_before_the_programs_macros() {
    if !have(&["g++"]) {
        return;
    }
    let lab = lab_with(&[
        ("lib/inc/d.h", "#pragma once\nint size();"),
        ("lib/src/d.cpp", "#include \"../inc/d.h\"\nint size() { return sizeof(int); }"),
    ]);
    for start in [
        "#include <inc/d.h>\n#define int long long",
        "#ifndef NEVER\n#include <inc/d.h>\n#endif",
        "#ifdef LOCAL\n#include <inc/d.h>\n#endif\n#include <inc/d.h>",
        "#include <inc/d.h>\n#include <src/d.cpp>",
        // The blank line ends the macro.
        "#define UNUSED 1 \\\n\n#ifdef LOCAL\n#include <inc/d.h>\n#endif\n#include <inc/d.h>",
        "#include <inc/d.h> __has_include(<inc/d.h>)",
    ] {
        let main = "signed main() { printf(\"%d\", size()); }";
        lab.write("sum.cpp", format!("#include <cstdio>\n{start}\n{main}"));
        let code = bundled(&lab, "sum.cpp -I lib");
        assert_eq!(["", "-DLOCAL"].map(|flags| on_site(&code, flags)), ["4", "4"], "{start}");
    }
}

#[test]
fn the_bundle_is_right_on_both_sides_of_a_condition() {
    if !have(&["g++"]) {
        return;
    }
    let local = "#ifdef LOCAL\n#include \"debug.h\"\n#define ANSWER three + shown\n#else\n#define ANSWER three\n#endif\n";
    let absent = "#ifdef ELSEWHERE\n#include \"absent.h\"\n#endif\n";
    for three in
        ["#pragma once\nint three = 3;", "#if !defined(T)\n#define T\nint three = 3;\n#endif"]
    {
        let lab = lab_with(&[
            ("three.h", three),
            ("debug.h", "#pragma once\n#include \"three.h\"\nint shown = three;"),
            (
                "sum.cpp",
                &format!("{local}{absent}#include \"three.h\"\n#include \"three.h\"\n{MAIN}"),
            ),
        ]);
        let code = bundled(&lab, "sum.cpp");
        assert!(code.starts_with("#ifdef LOCAL\n") && code.contains(absent), "{code}");
        assert_eq!([on_site(&code, ""), on_site(&code, "-DLOCAL")], ["3", "6"]);

        let branches = "#if A\n#include \"three.h\"\n#elif B\n#include \"three.h\"\n#else\n#include \"three.h\"\n#endif\n";
        lab.write("sum.cpp", format!("{branches}#define ANSWER three\n{MAIN}"));
        assert_eq!(on_site(bundled(&lab, "sum.cpp"), ""), "3");
        lab.write("sum.cpp", format!("#include \"three.h\"\n{local}{MAIN}"));
        assert_eq!(bundled(&lab, "sum.cpp").matches("int three").count(), 1);
    }
}

#[test]
fn a_test_for_a_header_gives_what_it_does_here() {
    let source = "#if __has_include(<kit/all>) && !__has_include(\"absent.h\")\n#include <kit/all>\n#endif\n";
    let lab =
        lab_with(&[("lib/kit/all", "#define ANSWER 3"), ("sum.cpp", &[source, MAIN].concat())]);
    if have(&["g++"]) {
        assert_eq!(on_site(bundled(&lab, "sum.cpp -I lib"), ""), "3");
    }
}

#[test]
fn guards_work_as_they_do_for_the_compiler() {
    let lab = lab_with(&[
        ("a.h", "#pragma once\nstruct A;\n#include \"b.h\"\nint a = 1;"),
        ("b.h", "#ifndef B\n#define B\n#include \"a.h\"\nA *b;\n#endif"),
        ("more.h", "+ 1"),
        ("off.h", "#ifndef OFF\n#define OFF\n#include \"a.h\"\n#endif"),
        (
            "sum.cpp",
            &format!(
                "#define OFF\n#include \"off.h\"\n#include \"a.h\"\nint n = a\n#include \"more.h\"\n#include \"more.h\"\n;\n#define ANSWER n\n{MAIN}"
            ),
        ),
    ]);
    if have(&["g++"]) {
        assert_eq!(on_site(bundled(&lab, "sum.cpp"), ""), "3");
    }
}

#[test]
fn what_is_no_include_of_the_users_stays() {
    let source = "#include \"bits/stdc++.h\"\n#include \"stdio.h\"\n#include <ext/rope>\n\
        // #include \"x.h\"\n// a backslash \\\n#include \"x.h\"\n\
        int n = 1'000; /* it's\n#include \"x.h\"\n*/\n\
        auto text = R\"end(\" )\"\n#include \"x.h\"\n#pragma once\n)end\";\n\
        #define QUOTE(include) \\\n#include\n";
    let lab = lab_with(&[("sum.cpp", source), ("bits/stdc++.h", "a copy")]);
    assert_eq!(bundled(&lab, "sum.cpp"), source);
    lab.write("sum.c", "#include <kit/all>\n#include HEADER\n");
    lab.judge("bundle sum.c")
        .exits(0)
        .says("<kit/all>")
        .complains("sum.c:1: <kit/all> is in no library")
        .complains("sum.c:2: ");
}

#[test]
fn files_are_taken_however_they_were_saved() {
    let lab = lab_with(&[
        ("my lib/a b.h", "\u{feff}#pragma once\r\nint a; // no newline"),
        (
            "My Sum.CPP",
            "\u{feff}#include \\\r\n <a b.h>\r\n#include \"old.h\"\r\n#include \"a b.h\"",
        ),
    ]);
    lab.write("old.h", b"char s[] = \"caf\xE9\";");
    let output = lab.command("bundle 'My Sum.CPP' -I 'my lib'").output().unwrap();
    assert_eq!(output.stdout, b"int a; // no newline\nchar s[] = \"caf\xE9\";\n");
}

#[test]
fn a_fault_is_shown_in_its_place_and_nothing_is_printed() {
    let lab = lab_with(&[
        ("missing.cpp", "#include \"a.h\"\n"),
        ("a.h", "#ifndef A\n#define A\n#include \"absent.h\"\n#endif"),
        ("circle.cpp", "#include \"b.h\"\n"),
        ("b.h", "#include \"c.h\""),
        ("c.h", "\n#include \"b.h\""),
        ("huge.cpp", "#include \"0.h\""),
        ("40.h", ""),
        ("empty.cpp", ""),
        ("sum.py", "print(3)"),
    ]);
    for n in 0..40 {
        lab.write(&format!("{n}.h"), format!("#include \"{}.h\"\n", n + 1).repeat(2));
    }
    for (file, place, fault) in [
        ("missing.cpp", "a.h:3:1", "cannot find the header `absent.h`"),
        ("circle.cpp", "c.h:2:1", "b.h → c.h → b.h"),
        ("huge.cpp", ".h:", "20000 headers"),
        ("empty.cpp", "empty.cpp", "is empty"),
        ("sum.py", "sum.py", "no C or C++ source"),
        ("absent.cpp", "absent.cpp", "cannot read"),
    ] {
        let ran = lab.judge(&format!("bundle {file}")).exits(2).complains(place).complains(fault);
        assert_eq!(ran.stdout, "");
    }
}
