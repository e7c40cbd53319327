//! Habits of real solvers that a judge could easily get wrong.

use crate::support::{Lab, assert_verdict, have};

#[test]
fn node_loses_no_output_however_it_ends() {
    if !have(&["node"]) {
        return;
    }
    let lab = Lab::new();
    lab.write("problems/many/all.out", "1234567\n".repeat(400_000));
    lab.problem("many", "limits.time = 20\n[[test]]\ninput = ''\noutput_file = 'all.out'");
    for source in [
        "process.stdout.write('1234567\\n'.repeat(400000)); process.exit();",
        "process.stdout; if (require.main === module) require('fs').writeSync(1, '1234567\\n'.repeat(400000));",
    ] {
        assert_verdict(&lab.report("many.js", source, ""), "AC");
        lab.judge("run --problem many -- node many.js").exits(0);
    }
    lab.write("../package.json", r#"{ "type": "module" }"#);
    lab.judge("run many.js --no-sandbox").exits(0);
}

#[test]
fn java_templates_run() {
    if !have(&["javac"]) {
        return;
    }
    let lab = Lab::with_sum("limits.time = 20").sharing_builds();
    let source = b"// Jos\xe9\nclass Solver { void main() {} }\nclass Start { public static void main(String[] a) {
        var v = new long[1000][]; for (int i = 0; i < 500000; i++) v[i % 1000] = new long[250];
        System.out.println(System.getProperty(\"ONLINE_JUDGE\") == null ? 0 : 3); } }";
    assert_verdict(&lab.report("Sum.java", source, "--case small"), "AC");
    assert!(
        lab.program("javac")
            .args(["-encoding", "ISO-8859-1", "-d", "classes", "Sum.java"])
            .status()
            .unwrap()
            .success()
    );
    lab.judge("run --problem sum --case small -- java -cp classes Start").exits(0);
}

#[test]
fn folders_as_people_keep_them_run_the_right_program() {
    let c = |number| format!("#include <stdio.h>\nint main () {{ printf(\"%d\", {number}); }}");
    let folders: [(&str, &[(&str, &str)]); 4] = [
        (
            "python3",
            &[
                ("sum.py", "import util\nprint(3)"),
                ("util.py", "if __name__ == '__main__': print(0)"),
                ("venv/pyvenv.cfg", ""),
                ("venv/main.py", ""),
            ],
        ),
        ("gcc", &[("main.c", &c("3")), ("brute.c", &c("0")), ("build/CMakeFiles/id.c", "oops")]),
        (
            "gcc",
            &[
                (
                    "answer.c",
                    &format!("#include \"src/a.h\"\n// #include \"two.c\"\n{}", c("one() + two()")),
                ),
                ("src/a.h", "#include \"one.c\"\nint two();"),
                ("src/one.c", "int one() { return 1; }"),
                (
                    "two.c",
                    "int domain() { return 2; }\nint two() { return domain(); } // as main() wants",
                ),
            ],
        ),
        (
            "go",
            &[
                ("go.mod", "module sum\n"),
                (
                    "main.go",
                    "package main\nimport (\"fmt\"; \"sum/add\")\nfunc main() { fmt.Println(add.N) }",
                ),
                ("add/add.go", "package add\nconst N = 3"),
            ],
        ),
    ];
    for (_, files) in folders.iter().filter(|(tool, _)| have(&[tool])) {
        let lab = Lab::with_sum("").sharing_builds();
        files.iter().for_each(|(name, content)| _ = lab.write(&format!("sum/{name}"), content));
        lab.judge("run sum --case small").exits(0);
    }
}

#[test]
fn talk_of_memory_is_not_running_out_of_it() {
    if have(&["python3"]) {
        let source = "import sys\nprint('no MemoryError yet', file=sys.stderr)\n1 / 0";
        assert_verdict(&Lab::with_sum("").report("sum.py", source, "--case small"), "RE");
    }
}

#[test]
fn console_log_and_nodes_own_stream_work_together() {
    if !have(&["node"]) {
        return;
    }
    let lab = Lab::new();
    lab.write("problems/long/out", format!("{}\nb\nc\n", "é".repeat(200_000)));
    lab.problem("long", "[[test]]\ninput = ''\noutput_file = 'out'");
    let worker = "const { Worker } = require('worker_threads'), code = 'console.log(`c`)';
        console.log('b'); new Worker(code, { eval: true, stdout: true }).stdout.pipe(process.stdout);";
    for rest in [
        "console.log('b\\nc'); process.exit();",
        "process.stdout.setEncoding('utf8')._handle.setBlocking(true); console.log('b\\nc');",
        "process.stdout.cork(); process.stdout.write('b\\n'); console.log('c'); process.stdout.uncork();",
        "process.stdout.write = () => require('fs').writeSync(1, 'b\\nc'); console.log('x');",
        "process.stdout.end('b\\nc'); console.log('lost');",
        worker,
    ] {
        let source = format!("console.log('é'.repeat(200000));\n{rest}");
        assert_verdict(&lab.report("long.js", source, ""), "AC");
    }
}

#[test]
fn codingames_functions_are_there_unless_a_program_has_its_own() {
    if !have(&["node", "esbuild"]) {
        return;
    }
    let lab = Lab::new();
    // The long line's letters lie across the ends of the pieces that are read.
    lab.write("problems/lines/in", format!("a\n\n{}\n b", "€".repeat(100_000)));
    lab.problem("lines", "[[test]]\ninput_file = 'in'\noutput = '1 0 100000 2'");
    let lengths = "const all = []; for (let line; (line = readline()) !== null;) all.push(line.length); printErr(all); print(...all);";
    let own = "const rest = require('fs').readFileSync(0, 'utf8').split('\\n').slice(0, -1);";
    let module = "const all = []; readline.createInterface(process.stdin).on('line', it => all.push(it.length)).on('close', () => console.log(...all));";
    for (name, source) in [
        ("lines.js", lengths.into()),
        ("lines.mjs", lengths.into()),
        ("lines.ts", format!("declare function readline(): string;\n{lengths}")),
        (
            "lines.js",
            format!("{own} function readline() {{ return rest.shift() ?? null; }} {lengths}"),
        ),
        ("lines.js", format!("const readline = require('readline'); {module}")),
    ] {
        assert_verdict(&lab.report(name, source, ""), "AC");
    }
    lab.judge(&format!("run -p lines -- node -e {module:?}")).exits(0);

    lab.write(
        "problems/talk/ask.sh",
        "echo 1; read a; echo 2; read b; [ $a$b = 24 ] && exit 42; exit 43",
    );
    lab.problem("talk", "interactive.interactor = 'ask.sh'\n[[test]]\ninput = ''");
    assert_verdict(
        &lab.report("talk.js", "print(2 * readline()); print(2 * readline());", ""),
        "AC",
    );
}
