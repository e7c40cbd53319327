//! Limits on memory, CPU time, processes and disk.

use crate::hosts::Host;
use crate::support::{Lab, assert_verdict, have};

const ONE_CASE: &str = "--problem sum --case small";

/// Burns CPU time until the process has used `ms`.
const BURN: &str = "#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
void burn(long ms) { while (clock() < ms * (CLOCKS_PER_SEC / 1000)) for (volatile int i = 0; i < 20000; i++); }
";

#[test]
fn a_hog_gets_mle_in_every_language() {
    let lab = Lab::with_sum("[limits]\nmemory = 96\ntime = 20").sharing_builds();
    for (tool, name, source) in [
        (
            "gcc",
            "a.c",
            "#include <stdlib.h>\n#include <string.h>\nvoid *volatile p; int main() { for (;;) p = memset(malloc(1 << 20), 1, 1 << 20); }",
        ),
        (
            "g++",
            "a.cpp",
            "#include <vector>\nint main() { std::vector<long> v; for (;;) v.push_back(1); }",
        ),
        (
            "g++",
            "b.cpp",
            "#include <vector>\nint main(int n, char **) { std::vector<char> v(n * (1L << 50)); return v[n]; }",
        ),
        (
            "rustc",
            "a.rs",
            "fn main() { let mut v = vec![]; loop { v.push(1u64); std::hint::black_box(&v); } }",
        ),
        ("python3", "a.py", "v = []\nwhile True: v.append('x' * 100000 + str(len(v)))"),
        ("python3", "b.py", "v = [0] * 10**14"),
        ("node", "a.js", "const v = []; for (;;) v.push(new Array(10000).fill(1));"),
        ("node", "b.js", "const v = []; for (;;) v.push(Buffer.alloc(1 << 20, 1));"),
        (
            "javac",
            "A.java",
            "class A { public static void main(String[] a) { var v = new java.util.ArrayList<long[]>(); for (;;) v.add(new long[10000]); } }",
        ),
        ("go", "a.go", "package main\nfunc main() { v := []int{}; for { v = append(v, 1) } }"),
        ("ruby", "a.rb", "v = []; loop { v << 'x' * 100000 }"),
        ("perl", "a.pl", "my @v; push @v, 'x' x 100000 while 1;"),
        ("bash", "a.sh", "v=x; while :; do v=$v$v; done"),
        ("pypy3", "c.py", "#!/usr/bin/env pypy3\nv = []\nwhile True: v.append([len(v)] * 10000)"),
        ("python2", "a.py2", "v = [0] * 10**14"),
        ("esbuild", "a.ts", "const v: number[][] = []; for (;;) v.push(new Array(10000).fill(1));"),
        ("dotnet", "a.cs", "var v = new List<long[]>(); for (;;) v.Add(new long[1000]);"),
        ("dotnet", "b.cs", "var v = new long[100_000_000]; Console.WriteLine(v[5]);"),
        (
            "kotlinc",
            "a.kt",
            "fun main() { val v = ArrayList<LongArray>(); while (true) v.add(LongArray(10000)) }",
        ),
        ("php", "a.php", "<?php $v = []; for (;;) $v[] = str_repeat('x', 100000 + count($v));"),
        ("php", "b.php", "<?php echo strlen(str_repeat('x', 1 << 50));"),
        ("ghc", "a.hs", "main = let v = [1 ..] :: [Integer] in print (length v) >> print (head v)"),
        ("lua", "a.lua", "local v = {} while true do v[#v + 1] = {#v} end"),
        (
            "fpc",
            "a.pas",
            "var p: pointer; begin while true do begin getmem(p, 100000); fillchar(p^, 100000, 1) end end.",
        ),
        ("fpc", "b.pas", "var v: array of byte; begin setlength(v, int64(1) shl 50) end."),
    ] {
        if have(&[tool]) {
            let report = lab.report(name, source, ONE_CASE);
            assert_verdict(&report, "MLE");
            assert!(report["cases"][0]["memory_kib"].as_u64().unwrap() < 1 << 20, "{report:#}");
        }
    }
}

/// The binary under test is not optimised, and is itself larger than this limit.
#[test]
fn the_judges_own_size_gives_no_mle_under_the_least_limit() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("limits.memory = '8MiB'");
    for (mib, verdict) in [(1, "AC"), (100, "MLE")] {
        let source = format!(
            "#include <stdio.h>\nvolatile char cells[{mib} << 20];\nint main() {{ int a, b;\n\
             for (int at = 0; at < sizeof cells; at += 4096) cells[at] = 1;\n\
             scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }}"
        );
        assert_verdict(&lab.report("sum.c", source, ""), verdict);
    }
}

#[test]
fn garbage_and_untouched_memory_do_not_count() {
    let lab = Lab::with_sum("[limits]\nmemory = 128\ntime = 20").sharing_builds();
    for (tool, name, source) in [
        (
            "gcc",
            "a.c",
            "#include <stdio.h>\nvolatile char v[1 << 30]; int main() { v[1 << 29] = 3; printf(\"%d\\n\", v[1 << 29]); }",
        ),
        (
            "node",
            "a.js",
            "const v = []; for (let i = 0; i < 400000; i++) v[i % 10000] = new Array(250).fill(i); console.log(3);",
        ),
        ("node", "b.js", "const v = new Int32Array(1 << 28); v[5] = 3; console.log(v[5]);"),
        (
            "javac",
            "A.java",
            "class A { public static void main(String[] a) { var v = new long[10000][]; for (int i = 0; i < 1000000; i++) v[i % 10000] = new long[250]; System.out.println(3); } }",
        ),
        (
            "javac",
            "C.java",
            "class C { public static void main(String[] a) { var v = new int[20_000_000]; System.out.println(3 + v[9]); } }",
        ),
        (
            "javac",
            "B.java",
            "class B { public static void main(String[] a) { var v = new byte[64 << 20]; System.out.println(3 + v[9]); } }",
        ),
        (
            "pypy3",
            "a.py",
            "#!/usr/bin/env pypy3\nv = [0] * 15000\nfor i in range(600000): v[i % 15000] = [i] * 250\nprint(3)",
        ),
        (
            "dotnet",
            "a.cs",
            "var v = new long[20000][]; for (int i = 0; i < 1000000; i++) v[i % 20000] = new long[250]; Console.WriteLine(3);",
        ),
        (
            "dotnet",
            "b.cs",
            "var v = new int[20_000_000]; Array.Fill(v, 3); Console.WriteLine(v[9]);",
        ),
        (
            "dotnet",
            "c.cs",
            "for (int i = 0; i < 100; i++) Array.Fill(new int[5_000_000], i); Console.WriteLine(3);",
        ),
        (
            "kotlinc",
            "a.kt",
            "fun main() { val v = arrayOfNulls<LongArray>(10000); for (i in 0..999999) v[i % 10000] = LongArray(250); println(3) }",
        ),
        (
            "ghc",
            "a.hs",
            "import Data.List\nmain = let v = [1 .. 1500000] :: [Int] in print (signum (foldl' (+) 0 v + length v) + 2)",
        ),
        (
            "ghc",
            "b.hs",
            "import Data.Array.Unboxed\nmain = print ((listArray (0, 9000000) [0 ..] :: UArray Int Int) ! 3)",
        ),
        (
            "lua",
            "a.lua",
            "local v = {} for i = 1, 200000 do v[i % 10000] = string.rep('x', 4000) .. i end print(3)",
        ),
        ("php", "a.php", "<?php $v = range(0, 4000000); echo $v[3];"),
    ] {
        if have(&[tool]) {
            assert_verdict(&lab.report(name, source, ONE_CASE), "AC");
        }
    }
}

#[test]
fn recursion_may_use_the_memory_limit() {
    let lab = Lab::with_sum("limits.time = 20").sharing_builds();
    for (tool, name, source) in [
        (
            "gcc",
            "a.c",
            "#include <stdio.h>\nint f(int n) { volatile char pad[100]; pad[0] = 0; return n ? f(n - 1) + pad[0] : 3; }\nint main() { printf(\"%d\\n\", f(1000000)); }",
        ),
        (
            "rustc",
            "a.rs",
            "use std::hint::black_box as b; fn f(n: u32) -> u8 { let p = [0u8; 100]; if n == 0 { 3 } else { f(n - 1) + b(&p)[0] } } fn main() { println!(\"{}\", f(1000000)); }",
        ),
        ("node", "a.js", "const f = n => n ? f(n - 1) + 0 : 3; console.log(f(1000000));"),
        (
            "javac",
            "A.java",
            "class A { static int f(int n) { return n == 0 ? 3 : f(n - 1); } public static void main(String[] a) { System.out.println(f(1000000)); } }",
        ),
        (
            "python3",
            "a.py",
            "import sys\nsys.setrecursionlimit(10**6)\ndef f(n): return f(n - 1) if n else 3\nprint(f(200000))",
        ),
        ("ruby", "a.rb", "def f(n) = n.zero? ? 3 : f(n - 1)\nputs f(100000)"),
        (
            "pypy3",
            "b.py",
            "#!/usr/bin/env pypy3\nimport sys\nsys.setrecursionlimit(10**6)\ndef f(n): return f(n - 1) if n else 3\nprint(f(100000))",
        ),
        (
            "python2",
            "a.py2",
            "import sys\nsys.setrecursionlimit(10**6)\ndef f(n): return f(n - 1) if n else 3\nprint f(100000)",
        ),
        (
            "esbuild",
            "a.ts",
            "const f = (n: number): number => n ? f(n - 1) + 0 : 3; console.log(f(1000000));",
        ),
        (
            "dotnet",
            "a.cs",
            "int F(int n) => n == 0 ? 3 : Math.Abs(F(n - 1)); Console.WriteLine(F(1000000));",
        ),
        (
            "kotlinc",
            "a.kt",
            "fun f(n: Int): Int = if (n == 0) 3 else f(n - 1)\nfun main() = println(f(1000000))",
        ),
        (
            "php",
            "a.php",
            "<?php function f($n) { return $n ? f($n - 1) + 0 : 3; } echo f(1000000);",
        ),
        (
            "ghc",
            "a.hs",
            "f :: Int -> Integer\nf 0 = 3\nf n = abs (f (n - 1))\nmain = print (f 1000000)",
        ),
        (
            "lua",
            "a.lua",
            "local function f(n) if n == 0 then return 3 end return f(n - 1) + 0 end print(f(150000))",
        ),
        (
            "fpc",
            "a.pas",
            "function f(n: integer): integer; begin if n = 0 then f := 3 else f := abs(f(n - 1)) end; begin writeln(f(1000000)) end.",
        ),
    ] {
        if have(&[tool]) {
            assert_verdict(&lab.report(name, source, ONE_CASE), "AC");
        }
    }
    let endless = "int f(int n) { volatile char pad[100]; pad[0] = 0; return f(n + 1) + pad[0]; } int main() { return f(0); }";
    assert!(!have(&["gcc"]) || lab.report("b.c", endless, ONE_CASE)["verdict"] == "MLE");
}

#[test]
fn memory_is_the_peak_of_all_processes_with_shared_pages_counted_once() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("limits.memory = 128");
    let program = |before: &str, after: &str| {
        format!("{BURN} char *volatile p; void take() {{ p = memset(malloc(60 << 20), 1, 60 << 20); }}
            int main() {{ {before}; for (int i = 0; i < 4; i++) if (!fork()) {{ {after}; sleep(2); _exit(0); }} while (wait(0) > 0); puts(\"3\"); }}")
    };
    assert_verdict(&lab.report("own.c", program("", "take()"), ONE_CASE), "MLE");
    let shared = lab.report("shared.c", program("take()", ""), ONE_CASE);
    assert_verdict(&shared, "AC");
    let kib = shared["cases"][0]["memory_kib"].as_u64().unwrap();
    assert!((60 << 10..72 << 10).contains(&kib), "{kib}");
}

#[test]
fn cpu_time_covers_threads_children_and_orphans() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("limits.time = '300ms'");
    for work in [
        "pthread_t t; pthread_create(&t, 0, spin, 0); pthread_join(t, 0);",
        "for (int i = 0; i < 4; i++) { if (!fork()) { burn(150); _exit(0); } wait(0); }",
        "int p[2]; pipe(p); if (!fork()) { if (!fork()) burn(600); _exit(0); } close(p[1]); read(p[0], p, 1);",
        "signal(SIGCHLD, SIG_IGN); if (!fork()) { burn(600); _exit(0); } wait(0);",
    ] {
        let source = format!(
            "{BURN} void *spin(void *p) {{ burn(600); return p; }} int main() {{ {work} puts(\"3\"); }}"
        );
        let report = lab.report("a.c", source, ONE_CASE);
        assert_eq!(report["cases"][0]["message"], "used more than 300 ms of CPU time", "{work}");
    }
}

#[test]
fn a_near_miss_is_confirmed_alone_and_an_endless_loop_is_not_run_twice() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("limits.time = '400ms'");
    // Each start notes its beginning and end in a log; `ms` may depend on whether it is the case's first.
    let run = |ms: &str| {
        let log = lab.write("log", "");
        let source = format!(
            "{BURN} void note(char *s) {{ FILE *f = fopen({log:?}, \"a\"); fputs(s, f); fclose(f); }}
            int main() {{ long a, b; char path[999]; scanf(\"%ld %ld\", &a, &b); note(\"(\");
              sprintf(path, \"%s%ld\", {log:?}, a); int first = access(path, F_OK); fclose(fopen(path, \"w\"));
              burn({ms}); note(\")\"); printf(\"%ld\\n\", a + b); }}"
        );
        (lab.report("sum.c", source, "--no-sandbox -j 3"), lab.read("log"))
    };
    let (report, log) = run("first ? 450 : 50");
    assert_verdict(&report, "AC");
    assert!(log.len() == 12 && log.ends_with("()()()"), "{log}");
    let (report, log) = run("450");
    assert_eq!((report["verdict"].as_str(), log.len()), (Some("TLE"), 12));
    let (report, log) = run("1000000");
    assert_eq!((report["verdict"].as_str(), log.as_str()), (Some("TLE"), "((("));
}

#[test]
fn waiting_for_a_core_is_not_held_against_a_program() {
    if !have(&["gcc"]) {
        return;
    }
    let (lab, cases) =
        (Lab::new(), std::thread::available_parallelism().unwrap().get().min(8) * 10);
    lab.problem(
        "busy",
        &format!("limits.time = '100ms'\n{}", "[[test]]\ninput = ''\noutput = '3'\n".repeat(cases)),
    );
    let report = lab.report(
        "busy.c",
        format!("{BURN} int main() {{ burn(50); puts(\"3\"); }}"),
        &format!("-j {cases}"),
    );
    assert_verdict(&report, "AC");
}

#[test]
fn processes_and_scratch_space_are_bounded_on_every_host() {
    if !have(&["gcc"]) {
        return;
    }
    for host in Host::all() {
        let lab = Lab::with_sum("[limits]\ntime = 10\nmemory = 1024");
        let verdict = |work: &str| {
            lab.write(
                "sum.c",
                format!(
                    "{BURN} char block[1 << 20]; int main() {{ {work} sleep(5); puts(\"3\"); }}"
                ),
            );
            host.judge(&lab, "run sum.c --case small --format json").json()["cases"][0].clone()
        };
        let crowd = verdict("for (int i = 0; i < 400; i++) if (!fork()) { sleep(20); _exit(0); }");
        assert_eq!(crowd["message"], "had more than 256 processes and threads", "{host:?}");
        for open in [
            "char name[9]; sprintf(name, \"%d\", i); FILE *f = fopen(name, \"w\");",
            "FILE *f = tmpfile();",
        ] {
            let flood = verdict(&format!(
                "for (int i = 0; i < 300; i++) {{ {open} if (!fwrite(block, sizeof block, 1, f)) return 9; }}"
            ));
            let expected = if host.has_namespaces() {
                "exited with code 9"
            } else {
                "wrote more than 256 MiB of files"
            };
            assert_eq!(flood["message"], expected, "{host:?}");
        }
    }
}

#[test]
fn a_build_is_bounded_in_time_and_memory() {
    if !have(&["gcc"]) {
        return;
    }
    let lab = Lab::with_sum("");
    lab.write(
        "../config/judge/languages.toml",
        "[c]\nbuild_memory_mib = 128\n[bash]\nbuild = 'bash {main}'\nbuild_seconds = 1",
    );
    for (name, source, limit) in [
        ("a.c", "#include \"/dev/zero\"", "128 MiB of memory"),
        ("a.sh", "while :; do :; done", "1 s of time"),
    ] {
        let report = lab.report(name, source, ONE_CASE);
        assert_verdict(&report, "CE");
        assert!(report["compiler_output"].as_str().unwrap().contains(limit), "{report:#}");
    }
}
