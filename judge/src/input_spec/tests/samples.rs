//! Descriptions to test with: those of the problem set, and random ones.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::input_spec::Description;

pub fn parsed(text: &str) -> Description {
    Description::parse(text)
        .and_then(Description::of_text)
        .unwrap_or_else(|mistake| panic!("{mistake} in\n{text}"))
}

pub const SLUGS: [&str; 7] = [
    "lost-child",
    "maze-exit",
    "knight",
    "magic-grid",
    "rooms",
    "friends-pairing",
    "meeting-point",
];

pub fn of_problem(slug: &str) -> Description {
    let file = format!("{}/problems/{slug}/problem.toml", env!("CARGO_MANIFEST_DIR"));
    let problem: toml::Table = std::fs::read_to_string(file).unwrap().parse().unwrap();
    parsed(problem["input"]["description"].as_str().unwrap())
}

/// A description that parses and has bounds. Its rules may well be impossible to meet.
pub fn random(seed: u64) -> String {
    let mut writer = Writer { rng: ChaCha8Rng::seed_from_u64(seed), names: 0, text: String::new() };
    writer.block(0, Vec::new());
    if seed.is_multiple_of(4) {
        writer.text += "repeat 1..=4 until end {\nlast: line 0..=2 of \"a \"\n";
        writer.block(2, Vec::new());
        writer.text += "}";
    }
    writer.text
}

struct Writer {
    rng: ChaCha8Rng,
    names: usize,
    text: String,
}

impl Writer {
    fn pick(&mut self, options: &[&str]) -> String {
        options[self.rng.random_range(0..options.len())].into()
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn count(&mut self, sizes: &[String]) -> String {
        if sizes.is_empty() || self.rng.random_ratio(1, 5) {
            return self.pick(&["1", "2", "3"]);
        }
        let [a, b] = [(); 2].map(|()| &sizes[self.rng.random_range(0..sizes.len())]);
        self.pick(&["A", "A", "A", "A + 1", "A - 1", "A * B", "(A + B) / 2"])
            .replace('A', a)
            .replace('B', b)
    }

    fn kind(&mut self, sizes: &[String]) -> String {
        let kinds = [
            "int -5..=5",
            "int 1..=N + 1",
            "int -(N)..=10^18",
            "long -2^63..=2^63 - 1",
            "bool",
            "float -1.25..=N + 1",
            "float 0..=10^9 decimals 9",
            "char of \"a-cé#\"",
            "word 1..=N + 2 of \"x-z\"",
            "\"up\" | \"down\"",
        ];
        self.pick(&kinds).replace('N', &self.count(sizes))
    }

    /// Gives the sizes that the block declares.
    fn block(&mut self, depth: usize, mut sizes: Vec<String>) -> Vec<String> {
        let outer = sizes.len();
        for _ in 0..self.rng.random_range(1..5) {
            let (a, b, n, m, kind) = (
                self.name(),
                self.name(),
                self.count(&sizes),
                self.count(&sizes),
                self.kind(&sizes),
            );
            let line = match self.rng.random_range(0..16) {
                0..=2 => {
                    sizes.extend([a.clone(), b.clone()]);
                    self.pick(&[
                        "A, B: int 0..=6",
                        "A: int 1..=8, B: int 1..=A",
                        "A, B: int 1..=9\nrequire A * B <= 20",
                        "A, B: int 1..=5\nrequire A != B",
                    ])
                }
                3 | 4 if depth < 3 => {
                    let head = self.pick(&[
                        "N {",
                        "N {",
                        "N as A {",
                        "0..=N + 1 until \"0\" as A {\nB: bool",
                    ]);
                    self.text += &format!("repeat {head}\n")
                        .replace('A', &a)
                        .replace('B', &b)
                        .replace('N', &n);
                    let index = head.contains('A').then(|| format!("({a} + 1)"));
                    let inner = self.block(depth + 1, sizes.iter().cloned().chain(index).collect());
                    inner.first().map_or("}".into(), |size| {
                        self.pick(&[
                            "}",
                            "}\nrequire sum(S) <= 60",
                            "}\nrequire sum(S^2 + 1) < 200",
                        ])
                        .replace('S', size)
                    })
                }
                5 => self.pick(&[
                    "repeat N inline { A: K, B: int 0..=9 }",
                    "A: K, B: line 0..=9 of \"a-c \"",
                ]),
                6 => self.pick(&["A[N][M]: K", "A[N][M]: char of \". #\""]),
                7 => format!(
                    "A[N + 2]: int 0..=9999\nrequire {}",
                    self.pick(&[
                        "distinct(A)",
                        "sorted(A)",
                        "sum(A) <= 500",
                        "A[0] == 7",
                        "A[0] < A[1]"
                    ])
                ),
                8 => format!(
                    "A[N + 2][M + 2]: char of \".#S\"\nrequire count(A, \"S\") {}",
                    self.pick(&["== 1", ">= 2", "< 3", "!= 0"])
                ),
                9 => format!(
                    "A: int 2..=7, B: int 0..=30\nrepeat B {{\n{}\n}}\nrequire {}",
                    self.pick(&[
                        "u, v: int 1..=A",
                        "u: int 0..=A, v: int u+1..=A, w: K",
                        "u, v: int 1..=A\nrequire u > v"
                    ]),
                    self.pick(&[
                        "tree(u, v)",
                        "connected(v, u) and simple(u, v)",
                        "acyclic(u, v)",
                        "distinct(u, v)"
                    ])
                ),
                10 => format!(
                    "repeat N + 1 {{ A: int 0..=99, x: K }}\nrequire {}",
                    self.pick(&[
                        "distinct(A)",
                        "distinct(x, A)",
                        "sorted(A)",
                        "count(A, 7) == 1",
                        "sum(A) == 50"
                    ])
                ),
                11 => {
                    "one of {\n\"a\", x: K\n\"b\"\n\"c\", x: int 0..=3, A[x]: K\nrequire x != 1\n}"
                        .into()
                }
                12 => self.pick(&[
                    "A: word 1..=6 of \"ab\"\nB[len(A) % 3]: K",
                    "A[N]: word 1..=9 of \"ab\"\nrequire sum(len(A)) <= 2e2",
                    "A, B: int -9..=9\nrequire abs(A - B) > 3 or A % 2 == 0 and B < 0",
                ]),
                _ => self.pick(&["A: K", "A, B: K", "A: bool, B[N]: K"]),
            };
            // Capitals stand for names and counts. No type has any, and rules only an `"S"`.
            self.text += &line
                .replace('A', &a)
                .replace('B', &b)
                .replace('N', &n)
                .replace('M', &m)
                .replace('K', &kind);
            self.text.push('\n');
        }
        sizes.split_off(outer)
    }
}
