//! Programs in the forms that HackerRank, Codeforces and AtCoder give them.

use crate::support::{Lab, assert_verdict, have};

/// Each writes 3 to the file that `OUTPUT_PATH` names.
const WRITERS: [(&str, &str, &str); 13] = [
    ("python3", "sum.py", "import os\nout = open(os.environ['OUTPUT_PATH'], 'w')\nout.write('3\\n')\nout.close()"),
    ("g++", "sum.cpp", "#include <fstream>\nint main() { std::ofstream out(getenv(\"OUTPUT_PATH\")); out << 3; out.close(); }"),
    ("gcc", "sum.c", "#include <stdio.h>\n#include <stdlib.h>\nint main() { FILE *out = fopen(getenv(\"OUTPUT_PATH\"), \"w\"); fputs(\"3\", out); fclose(out); }"),
    ("javac", "sum.java", "import java.io.*; class A { public static void main(String[] a) throws IOException { Writer out = new BufferedWriter(new FileWriter(System.getenv(\"OUTPUT_PATH\"))); out.write(\"3\"); out.close(); } }"),
    ("node", "sum.js", "let input = ''; process.stdin.resume(); process.stdin.setEncoding('utf-8');
        process.stdin.on('data', (part) => { input += part; });
        process.stdin.on('end', () => { const out = require('fs').createWriteStream(process.env.OUTPUT_PATH);
            out.write(input.split(' ').map(Number).reduce((a, b) => a + b) + '\\n'); out.end(); });"),
    ("go", "sum.go", "package main\nimport \"os\"\nfunc main() { out, err := os.Create(os.Getenv(\"OUTPUT_PATH\")); if err != nil { panic(err) }; defer out.Close(); out.WriteString(\"3\") }"),
    ("rustc", "sum.rs", "use std::io::Write; fn main() { let mut out = std::fs::File::create(std::env::var(\"OUTPUT_PATH\").unwrap()).unwrap(); writeln!(out, \"3\").ok(); }"),
    ("dotnet", "sum.cs", "TextWriter output = new StreamWriter(Environment.GetEnvironmentVariable(\"OUTPUT_PATH\"), true); output.WriteLine(3); output.Flush(); output.Close();"),
    ("php", "sum.php", "<?php $out = fopen(getenv('OUTPUT_PATH'), 'w'); fwrite($out, '3'); fclose($out);"),
    ("ruby", "sum.rb", "out = File.open(ENV['OUTPUT_PATH'], 'w'); out.write 3; out.close"),
    ("perl", "sum.pl", "open(my $out, '>', $ENV{'OUTPUT_PATH'}); print $out 3; close $out;"),
    ("lua", "sum.lua", "local out = io.open(os.getenv('OUTPUT_PATH'), 'w'); out:write(3); out:close()"),
    ("ghc", "sum.hs", "import System.Environment\nimport System.IO\nmain = do { path <- getEnv \"OUTPUT_PATH\"; out <- openFile path WriteMode; hPrint out 3; hClose out }"),
];

#[test]
fn the_file_that_output_path_names_is_judged() {
    let lab = Lab::with_sum("limits.time = 20").sharing_builds();
    for (tool, name, source) in WRITERS {
        if have(&[tool]) {
            for flags in ["--case small", "--case small --no-sandbox"] {
                assert_verdict(&lab.report(name, source, flags), "AC");
            }
        }
    }
}

#[test]
fn python_has_output_path_in_every_case_and_as_a_command() {
    if have(&["python3"]) {
        let lab = Lab::new();
        let cases = (0..12).map(|n| format!("[[test]]\ninput = '{n}'\noutput = '{n}'\n"));
        lab.problem("echo", &cases.collect::<String>());
        lab.write(
            "echo.py",
            "import os\nwith open(os.environ['OUTPUT_PATH'], 'w') as out: out.write(input())",
        );
        lab.judge("run echo.py").exits(0);
        lab.judge("run -p echo -- python3 echo.py").exits(0);
    }
}

#[test]
fn javascript_has_write_unless_it_defines_its_own() {
    if have(&["node"]) {
        let lab = Lab::new();
        lab.problem("line", "[[test]]\ninput = '1'\noutput = \"0\\n12 34\\n5\"");
        for source in [
            "print(0); write(readline()); write(2, 3); print(4); write('5\\n');",
            "const write = console.log; write('0\\n12 34\\n5');",
        ] {
            assert_verdict(&lab.report("line.js", source, ""), "AC");
        }
    }
}

#[test]
fn a_rust_file_that_uses_a_crate_is_led_to_cargo() {
    if have(&["rustc"]) {
        let lab = Lab::with_sum("").sharing_builds();
        for source in [
            "use proconio::input;\nfn main() { input! { a: i32 } }",
            "#[proconio::fastout]\nfn main() {}",
            "extern crate proconio;\nfn main() {}",
        ] {
            lab.write("sum.rs", source);
            lab.judge("run sum.rs").exits(1).says("if `proconio` is one").says("Cargo package");
        }
        lab.write(
            "sum.rs",
            "use std::colections::HashMap;\nfn main() { Vce::new(); io::stdin(); }",
        );
        lab.judge("run sum.rs").exits(1).never_says("Cargo package");
    }
}
