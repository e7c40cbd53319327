//! Times commands side by side.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A command, and what shows that it did its work.
pub struct Contender {
    pub words: Vec<String>,
    pub folder: String,
    /// Any will do if there is none.
    pub exit: Option<i32>,
    pub says: String,
    /// Done before each run, and not timed.
    pub before: Box<dyn Fn()>,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub time: Duration,
    /// The peak of its largest process.
    pub mib: f64,
}

impl Contender {
    pub fn new(folder: &str, line: &str, says: &str) -> Self {
        let words = shlex::split(line).expect("a command with closed quotes");
        Self {
            words,
            folder: folder.into(),
            exit: Some(0),
            says: says.into(),
            before: Box::new(|| {}),
        }
    }

    pub fn shell(line: &str, says: &str) -> Self {
        Self::new("", &format!("sh -c {}", shlex::try_quote(line).unwrap()), says)
    }

    pub fn after(self, before: impl Fn() + 'static) -> Self {
        Self { before: Box::new(before), ..self }
    }

    pub fn failing(self) -> Self {
        Self { exit: Some(1), ..self }
    }

    pub fn command(&self, root: &Path) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(root.join(&self.folder)).stdin(Stdio::null());
        command.env("XDG_CACHE_HOME", root.join("cache")).env("TMPDIR", root);
        // Cargo sets this for benchmarks, and it slows the start of every program that inherits it.
        command.env_remove("LD_LIBRARY_PATH");
        // With this, Node loads certificates at each start. The judge passes on no variable.
        command.env_remove("NODE_EXTRA_CA_CERTS");
        command
    }

    #[expect(clippy::zombie_processes, reason = "`wait4` reaps it, and gives its peak memory")]
    pub fn run(&self, root: &Path) -> Sample {
        (self.before)();
        let (mut command, log) = (self.command(root), File::create(root.join("log")).unwrap());
        command.stdout(log.try_clone().unwrap()).stderr(log);

        // The last contender's processes may still be winding down.
        std::thread::sleep(Duration::from_millis(10));
        let began = Instant::now();
        let child = command.spawn().unwrap();
        let mut status = 0;
        // SAFETY: all zeroes is a valid `rusage`, and both pointers are to locals.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
            usage
        };
        let time = began.elapsed();

        let said = String::from_utf8_lossy(&fs::read(root.join("log")).unwrap()).into_owned();
        let did_its_work = libc::WIFEXITED(status)
            && self.exit.is_none_or(|code| code == libc::WEXITSTATUS(status))
            && said.contains(&self.says);
        assert!(
            did_its_work,
            "{:?} went wrong:\n{}",
            self.words,
            &said[said.floor_char_boundary(said.len().saturating_sub(2000))..]
        );
        Sample {
            time,
            mib: usage.ru_maxrss as f64
                / if cfg!(target_os = "macos") { 1048576.0 } else { 1024.0 },
        }
    }
}

/// After a round to warm the caches, takes turns for `rounds`, so that all meet the same noise.
pub fn race<const N: usize>(
    root: &Path,
    contenders: [&Contender; N],
    rounds: usize,
) -> [Sample; N] {
    contenders.iter().for_each(|contender| _ = contender.run(root));
    let rounds: Vec<_> =
        (0..rounds).map(|_| contenders.map(|contender| contender.run(root))).collect();
    std::array::from_fn(|index| median(rounds.iter().map(|round| round[index]).collect()))
}

/// The median time, and the highest memory.
pub fn median(mut samples: Vec<Sample>) -> Sample {
    samples.sort_by_key(|sample| sample.time);
    let mib = samples.iter().map(|sample| sample.mib).fold(0.0, f64::max);
    Sample { time: samples[samples.len() / 2].time, mib }
}

pub fn output_of(line: &str) -> String {
    let words = shlex::split(line).unwrap();
    let output = Command::new(&words[0]).args(&words[1..]).output();
    let output = output.unwrap_or_else(|cause| panic!("the benchmark needs {}: {cause}", words[0]));
    String::from_utf8_lossy(&output.stdout).trim().into()
}
