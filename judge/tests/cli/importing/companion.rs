//! The listener, over real loopback connections to a port of the test's own.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::package::verdicts;
use crate::support::{Lab, SUM_SH, eventually};

const HEADERS: &str = "Host: localhost:1\r\nContent-Type: application/json\r\n";

struct Listening {
    child: Child,
    address: String,
}

impl Listening {
    fn start(lab: &Lab) -> Self {
        Self::with_flags(lab, "")
    }

    fn with_flags(lab: &Lab, flags: &str) -> Self {
        let log = std::fs::File::create(lab.path("log")).unwrap();
        let mut command = lab.command(&format!("import --listen --port 0 {flags}"));
        let child = command.stdout(Stdio::null()).stderr(log).spawn().unwrap();
        let mut listening = Self { child, address: String::new() };
        eventually("it listens", || lab.read("log").ends_with('\n'));
        listening.address = lab.read("log").split(' ').nth(2).unwrap().into();
        assert!(listening.address.starts_with("127.0.0.1:"), "{}", lab.read("log"));
        listening
    }

    /// The answer's status.
    fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).into()
    }

    fn post(&self, headers: &str, body: &Value) -> String {
        let body = body.to_string();
        self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub fn task(name: &str) -> Value {
    json!({
        "name": name, "group": "A round", "timeLimit": 1500, "memoryLimit": 64, "interactive": false,
        "input": { "type": "stdin" }, "tests": [{ "input": "1 2\n", "output": "3\n" }],
    })
}

#[test]
fn each_problem_that_is_sent_is_saved_once() {
    let lab = Lab::new();
    lab.write("template.sh", SUM_SH);
    let listening = Listening::with_flags(&lab, "--template template.sh");
    let from_extension = format!("{HEADERS}Origin: moz-extension://abc\r\n");
    assert_eq!(listening.post(&from_extension, &task("A. Sum")), "200");
    assert_eq!(listening.post(HEADERS, &task("A. Sum")), "422");
    assert_eq!(listening.post(HEADERS, &task("../B")), "200");
    lab.judge("run a.sh").exits(0).says("a-sum");
    lab.judge("show b").says("1.5 s").says("64 MiB");
}

#[test]
fn other_requests_are_refused_and_it_goes_on() {
    let lab = Lab::new();
    let listening = Listening::start(&lab);
    let headers = [
        (format!("{HEADERS}Origin: https://page.example\r\n"), "403"),
        (format!("{HEADERS}Origin: null\r\n"), "403"),
        (HEADERS.replace("localhost", "page.example"), "403"),
        (HEADERS.replace("application/json", "text/plain"), "415"),
        (format!("{HEADERS}Cookie: {}\r\n", "x".repeat(20_000)), "400"),
    ];
    for (headers, status) in headers {
        assert_eq!(listening.post(&headers, &task("A")), status);
    }
    let requests = [
        ("OPTIONS", "", "405"),
        ("POST", "", "411"),
        ("POST", "Content-Length: 999999999999999\r\n", "413"),
        ("POST", "Content-Length: 5\r\n", "400"),
    ];
    for (method, length, status) in requests {
        assert_eq!(
            listening.send(&format!("{method} / HTTP/1.1\r\n{HEADERS}{length}\r\n")),
            status
        );
    }
    let changes = [
        ("output", json!({ "type": "file", "fileName": "../a.out" })),
        ("input", json!({ "type": "file" })),
        ("timeLimit", json!("soon")),
    ];
    for (key, value) in changes {
        let mut task = task("A");
        task[key] = value;
        assert_eq!(listening.post(HEADERS, &task), "422");
    }
    assert!(!lab.path("problems").exists());

    let _silent = TcpStream::connect(&listening.address).unwrap();
    assert_eq!(listening.post(HEADERS, &task("A")), "200");
}

#[test]
fn the_same_json_works_as_a_file() {
    let lab = Lab::new();
    lab.write("a.json", task("A").to_string());
    assert_eq!(verdicts(&lab, "a.json", SUM_SH), "AC");
}

#[test]
fn it_keeps_what_it_can() {
    let lab = Lab::new();
    let listening = Listening::start(&lab);
    let file = |name| json!({ "type": "file", "fileName": name });
    for (name, changes) in [
        ("A. Files", json!({ "input": file("a.in"), "output": file("a.out") })),
        ("B. None", json!({ "tests": [] })),
        ("C. Small", json!({ "memoryLimit": 4 })),
        ("C. Small", json!({ "group": "Another round" })),
        (
            "D. Talk",
            json!({ "interactive": true, "tests": [{ "input": "<\n```", "output": "? 5" }] }),
        ),
        ("E. Any file", json!({ "input": { "type": "regex", "pattern": ".*[.]txt" } })),
    ] {
        let mut task = task(name);
        task.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        assert_eq!(listening.post(HEADERS, &task), "200");
        assert_eq!(listening.post(HEADERS, &task), "422");
    }
    lab.judge("list").exits(0).says("6 problems");
    assert_eq!(verdicts(&lab, "a", "read a b <a.in; echo $((a + b)) >a.out"), "AC");
    assert_eq!(verdicts(&lab, "c-small-another-round", SUM_SH), "AC");
    lab.judge("show c-small").says("memory 256 MiB");

    lab.write("b.sh", SUM_SH);
    for command in ["run b.sh", "grade b.sh", "verify b", "export b --to kattis out"] {
        lab.judge(command).exits(2).complains("b-none has no cases yet");
    }
    lab.judge_with_input("run b.sh --input -", "20 22").exits(0).says("42");
    lab.write("three", "3");
    lab.judge_with_input("add b --name mine --expected three", "1 2").exits(0);
    lab.judge("run b.sh").exits(0);

    lab.judge("show d")
        .exits(0)
        .says("interactive")
        .says("```")
        .says("? 5")
        .never_says("No sample");
    lab.judge("run b.sh -p d").exits(2).complains("needs an interactor");
    lab.write("problems/d-talk/ask.sh", "cat $1; read sum; [ $sum = 3 ] && exit 42; exit 43");
    let named = lab
        .read("problems/d-talk/problem.toml")
        .replace("[interactive]", "[interactive]\ninteractor = 'ask.sh'");
    lab.write("problems/d-talk/problem.toml", named);
    lab.judge("run b.sh -p d").exits(2).complains("d-talk has no cases yet");
    lab.judge_with_input("add d", "1 2").exits(0);
    lab.judge("run b.sh -p d").exits(0).says("1/1 passed");
}
