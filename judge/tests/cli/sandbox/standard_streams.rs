//! Every language can open its standard streams by their paths, as it can after `< in.txt > out.txt`.

use crate::support::{Lab, assert_verdict, have};

/// Each prints its input, read anew by each of the paths that stand for `@`, to `/dev/stdout`.
const ECHOES: [(&str, &str, &str); 14] = [
    (
        "php",
        "a.php",
        "<?php foreach ([@] as $p) file_put_contents('/dev/stdout', file_get_contents($p));",
    ),
    ("python3", "a.py", "for p in [@]: open('/dev/stdout', 'w').write(open(p).read())"),
    (
        "node",
        "a.js",
        "const fs = require('fs'); for (const p of [@]) fs.writeFileSync('/dev/stdout', fs.readFileSync(p));",
    ),
    ("ruby", "a.rb", "[@].each { |p| File.write('/dev/stdout', File.read(p)) }"),
    (
        "perl",
        "a.pl",
        "for (@) { open I, '<', $_; open O, '>', '/dev/stdout'; print O <I>; close O }",
    ),
    ("bash", "a.sh", "for p in $(echo @ | tr -d ,); do cat $p > /dev/stdout; done"),
    (
        "lua",
        "a.lua",
        "for _, p in ipairs({@}) do io.open('/dev/stdout', 'w'):write(io.open(p):read('*a')):close() end",
    ),
    (
        "gcc",
        "a.c",
        "#include <stdio.h>\nint main() { char *p[] = {@}, s[9]; freopen(\"/dev/stdout\", \"w\", stdout); for (int i = 0; i < 3; i++) fputs(fgets(s, 9, fopen(p[i], \"r\")), stdout); }",
    ),
    (
        "rustc",
        "a.rs",
        "fn main() { for p in [@] { std::fs::write(\"/dev/stdout\", std::fs::read(p).unwrap()).unwrap() } }",
    ),
    (
        "go",
        "a.go",
        "package main\nimport \"os\"\nfunc main() { for _, p := range []string{@} { s, _ := os.ReadFile(p); os.WriteFile(\"/dev/stdout\", s, 0) } }",
    ),
    (
        "javac",
        "A.java",
        "import java.nio.file.*; class A { public static void main(String[] a) throws Exception { for (String p : new String[] {@}) Files.write(Paths.get(\"/dev/stdout\"), Files.readAllBytes(Paths.get(p))); } }",
    ),
    (
        "dotnet",
        "a.cs",
        "foreach (var p in new[] {@}) File.WriteAllText(\"/dev/stdout\", File.ReadAllText(p));",
    ),
    ("ghc", "a.hs", "main = mapM readFile [@] >>= writeFile \"/dev/stdout\" . concat"),
    (
        "fpc",
        "a.pas",
        "const ps: array[1..3] of string = (@); var i, o: text; p, s: string; begin assign(o, '/dev/stdout'); rewrite(o); for p in ps do begin assign(i, p); reset(i); readln(i, s); writeln(o, s) end; close(o) end.",
    ),
];

#[cfg(target_os = "linux")]
#[test]
fn each_language_opens_its_streams_by_their_paths() {
    let lab = Lab::new().sharing_builds();
    lab.problem("echo", "limits.time = 20\n[[test]]\ninput = 'ab'\noutput = \"ab\\nab\\nab\"");
    for (tool, name, source) in ECHOES {
        let paths = r#""/dev/stdin", "/dev/fd/0", "/proc/self/fd/0""#;
        let paths = if tool == "fpc" { paths.replace('"', "'") } else { paths.into() };
        if have(&[tool]) {
            assert_verdict(&lab.report(name, source.replace('@', &paths), "-p echo"), "AC");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn php_has_its_streams_on_every_host_and_cannot_change_its_input() {
    if !have(&["php"]) {
        return;
    }
    for host in crate::hosts::Host::all() {
        let lab = Lab::with_sum("limits.time = 20");
        lab.write(
            "sum.php",
            "<?php if (@fopen('/dev/stdin', 'a')) exit(1);
            file_put_contents('/dev/stderr', 'a remark');
            echo array_sum(explode(' ', trim(file_get_contents('/dev/stdin'))));",
        );
        host.judge(&lab, "run sum.php -v").exits(0).says("a remark");
        host.judge(&lab, "run -p sum -- php sum.php").exits(0);
    }
}

#[test]
fn php_reads_its_input_by_path_without_the_sandbox() {
    if have(&["php"]) {
        let source = "<?php echo array_sum(explode(' ', trim(file('/dev/stdin')[0])));";
        assert_verdict(&Lab::with_sum("").report("sum.php", source, "--no-sandbox"), "AC");
    }
}
