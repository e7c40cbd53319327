//! The rows that time a function's driver.

use std::fmt::Write as _;
use std::time::Duration;

use serde_json::Value;

use crate::measure::{Contender, Sample, median, race};
use crate::saves::{CASES, CPP, GXX};
use crate::table::{Bench, judge};
use crate::work::{edit, write};

const NUMBERS: i64 = 1_000_000;

/// A language, its file, a function that gives its last number, and a program that reads them all to do so.
const LAST_NUMBER: [(&str, &str, &str, &str); 6] = [
    (
        "C++",
        "last.cpp",
        "int last(vector<int>& nums) { return nums.back(); }",
        "#include <cstdio>\n#include <vector>
        int number() {
            int n = 0, c = getchar_unlocked();
            for (; c >= '0'; c = getchar_unlocked()) n = n * 10 + c - '0';
            return n;
        }
        int main() {
            std::vector<int> nums(number());
            for (int& n : nums) n = number();
            printf(\"%d\\n\", nums.back());
        }",
    ),
    (
        "Rust",
        "last.rs",
        "fn last(nums: Vec<i32>) -> i32 { nums[nums.len() - 1] }",
        "fn main() {
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let nums: Vec<i32> = text.split_ascii_whitespace().map(|n| n.parse().unwrap()).collect();
            println!(\"{}\", nums[nums.len() - 1]);
        }",
    ),
    (
        "Go",
        "last.go",
        "func last(nums []int) int { return nums[len(nums)-1] }",
        "package main\nimport (\"bufio\"; \"fmt\"; \"os\")
        var in = bufio.NewReaderSize(os.Stdin, 1<<16)
        func number() (n int) {
            for c, _ := in.ReadByte(); c >= '0'; c, _ = in.ReadByte() { n = n*10 + int(c-'0') }
            return
        }
        func main() {
            nums := make([]int, number())
            for i := range nums { nums[i] = number() }
            fmt.Println(nums[len(nums)-1])
        }",
    ),
    (
        "Java",
        "Last.java",
        "class Solution { int last(int[] nums) { return nums[nums.length - 1]; } }",
        "import java.io.*;
        public class Last { public static void main(String[] none) throws IOException {
            StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
            in.nextToken();
            int[] nums = new int[(int) in.nval];
            for (int i = 0; i < nums.length; i++) { in.nextToken(); nums[i] = (int) in.nval; }
            System.out.println(nums[nums.length - 1]);
        } }",
    ),
    (
        "Python",
        "last.py",
        "def last(nums): return nums[-1]",
        "import sys\nprint(list(map(int, sys.stdin.buffer.read().split()))[-1])",
    ),
    (
        "JavaScript",
        "last.js",
        "function last(nums) { return nums.at(-1); }",
        "console.log(require('fs').readFileSync(0, 'latin1').trim().split(' ').map(Number).at(-1));",
    ),
];

impl Bench<'_> {
    pub fn cpp_function(&mut self) {
        let mut toml =
            "title = 'Add'\nfunction.signature = 'add(a: int, b: int) -> int'\n".to_owned();
        for case in 0..CASES {
            write!(toml, "[[test]]\ninput = '{case}, 7'\noutput = '{}'\n", case + 7).unwrap();
        }
        write(&self.root.join("add/problem.toml"), toml);
        write(&self.root.join("whole.cpp"), CPP);
        let source = "class Solution { public: int add(int a, int b) { return a + b; } };\n";
        let save = edit(self.root.join("add.cpp"), source, "//");
        let ours = judge("run add.cpp --problem ./add", "Accepted").after(save);
        let floor = Contender::new("", &format!("{GXX} -o whole whole.cpp"), "");
        self.make_shared_part(&ours);
        let samples = race(self.root, [&floor, &ours], 11);
        self.ratio_row("A C++ function after an edit", samples, Default::default(), 0.4);
    }

    pub fn million_numbers(&mut self) {
        let numbers = Vec::from_iter((1..=NUMBERS).map(|n| (n * 7919 % 999_999_937).to_string()));
        let case = format!("[[test]]\ninput_file = 'in'\noutput = '{}'", numbers.last().unwrap());
        let signature = "function.signature = 'last(nums: int[]) -> int'";
        for (folder, function, input) in [
            ("read", "", format!("{NUMBERS} {}\n", numbers.join(" "))),
            ("passed", signature, format!("[{}]\n", numbers.join(","))),
        ] {
            write(&self.root.join(folder).join("in"), input);
            let toml = format!("title = 'Last'\n{function}\n{case}");
            write(&self.root.join(folder).join("problem.toml"), toml);
        }
        for (language, file, function, program) in LAST_NUMBER {
            let contenders = [("read", program), ("passed", function)].map(|(problem, source)| {
                let file = format!("{problem}-by/{file}");
                write(&self.root.join(&file), source);
                judge(&format!("run {file} --problem ./{problem} --format json"), "")
            });
            let rounds =
                Vec::from_iter((0..11).map(|_| contenders.each_ref().map(|it| self.charged(it))));
            let samples =
                [0, 1].map(|side| median(rounds.iter().map(|round| round[side]).collect()));
            self.ratio_row(
                &format!("A million numbers in {language}"),
                samples,
                Default::default(),
                1.5,
            );
        }
    }

    /// The CPU time that counts against the time limit.
    fn charged(&self, contender: &Contender) -> Sample {
        let sample = contender.run(self.root);
        let report: Value =
            serde_json::from_slice(&std::fs::read(self.root.join("log")).unwrap()).unwrap();
        let milliseconds = report["cases"][0]["cpu_ms"].as_f64().unwrap();
        Sample { time: Duration::from_secs_f64(milliseconds / 1000.0), ..sample }
    }
}
