//! Runs the real binary in a folder of its own.

use std::ffi::OsString;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// Two tests and a validator of the problem "print a + b".
pub const SUM_CASES: &str = r#"
[[test]]
name = "small"
input = "1 2"
output = "3"

[[test]]
name = "negative"
input = "-5 1"
output = "-4"

[[validator]]
name = "large"
input = "700001 300002"
output = "1000003"
"#;
pub const SUM_PY: &str = "print(sum(map(int, input().split())))\n";
pub const SUM_SH: &str = "read a b; echo $((a + b))\n";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A shipped problem's file, cut off after its first test.
pub fn first_case_only(problem: &str) -> String {
    problem.split("[[test]]").take(2).collect::<Vec<_>>().join("[[test]]")
}

/// Whether every tool is on the path. If not, the test says that it skipped; under CI it fails.
/// A test that asks for Kotlin also waits for `kotlin_archives`.
pub fn have(tools: &[&str]) -> bool {
    // pyenv has a shim for every Python that it knows, whichever it would run.
    let is_shim = |tool| {
        tool == "python2"
            && !Command::new(tool).arg("-V").output().is_ok_and(|it| it.status.success())
    };
    let missing = tools.iter().find(|tool| which::which(tool).is_err() || is_shim(**tool));
    if let Some(missing) = missing {
        return skip(&format!("`{missing}` is not installed"));
    }
    if tools.contains(&"kotlinc") {
        kotlin_archives();
    }
    true
}

/// The class archives of Kotlin's compiler that its first two builds leave in the common cache. One
/// takes as long to make as three builds, and halves each later one, so no test starts without it.
pub fn kotlin_archives() -> &'static [PathBuf] {
    static ARCHIVES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let lab = Lab::with_sum("limits.time = 10").sharing_builds();
        for number in [1, 2] {
            let source = format!("fun main() = println({number})");
            assert_verdict(&lab.report("sum.kt", source, ""), "WA");
        }
        lab.settle();
        let is_kotlins = |archive: &PathBuf| archive.with_file_name("../src/main.kt").exists();
        lab.cached(".jsa").into_iter().filter(is_kotlins).collect()
    });
    &ARCHIVES
}

/// Always false.
pub fn skip(why: &str) -> bool {
    assert!(env::var_os("CI").is_none(), "{why}, and under CI no test may skip");
    say_skipped(why);
    false
}

/// For a part of a test that a sound machine may be unable to run, even under CI.
pub fn say_skipped(why: &str) {
    // Written directly, as the test harness would swallow `eprintln!`.
    let _ = writeln!(
        std::io::stderr(),
        "skipped {}: {why}",
        std::thread::current().name().unwrap_or("a test")
    );
}

/// Whether the run of this report had its files confined. If not, the test skips.
pub fn was_confined(report: &Value) -> bool {
    report["sandbox"]["files"] == true || skip("files are not confined here")
}

/// Waits for something that must happen. The deadline only turns a hang into a failure.
pub fn eventually(what: &str, happened: impl FnMut() -> bool) {
    within(Duration::from_secs(120), what, happened);
}

fn within(deadline: Duration, what: &str, mut happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !happened() {
        assert!(began.elapsed() < deadline, "gave up waiting until {what}");
        // A long wait must not take the core from what it waits for.
        let pause = began.elapsed() / 10;
        std::thread::sleep(pause.clamp(Duration::from_millis(10), Duration::from_millis(250)));
    }
}

/// Each process, and its command line.
#[cfg(target_os = "linux")]
fn processes() -> Vec<(Pid, String)> {
    // Every lab asks, and `ps` or `pgrep` would cost as much as a run of the judge.
    let describe = |entry: fs::DirEntry| {
        let process = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let words = fs::read_to_string(entry.path().join("cmdline")).ok()?;
        Some((process, words.replace('\0', " ")))
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(describe).collect()
}

#[cfg(not(target_os = "linux"))]
fn processes() -> Vec<(Pid, String)> {
    let describe = |line: &str| {
        let (process, command) = line.trim_start().split_once(' ')?;
        Some((Pid::from_raw(process.parse().ok()?)?, command.to_owned()))
    };
    let listed = Command::new("ps").args(["-Aww", "-o", "pid=", "-o", "args="]).output().unwrap();
    String::from_utf8_lossy(&listed.stdout).lines().filter_map(describe).collect()
}

pub fn is_running(text: &str) -> bool {
    processes().iter().any(|(_, command)| command.contains(text))
}

/// The judges that are making a shared part in the background, for the cache in `root`.
fn part_makers(root: &Path) -> Vec<Pid> {
    let cache = format!(" {}/cache/", root.display());
    let makers = processes().into_iter().filter(|(_, command)| {
        command.starts_with("judge --make-shared-part ") && command.contains(&cache)
    });
    makers.map(|(process, _)| process).collect()
}

/// Ends the making of parts that no test will use. Else it could write into a removed `root`.
fn stop_part_makers(root: &Path) {
    let makers = part_makers(root);
    if makers.is_empty() {
        return;
    }
    for maker in makers {
        let _ = kill_process(maker, Signal::KILL);
    }
    // A keeper ends its compiler once its judge has gone.
    let keeper = format!("--keeper {}/", root.display());
    eventually("the makers' keepers have ended", || !is_running(&keeper));
}

/// A folder for what the tests of this process share. It is removed when the process ends.
pub fn common_folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        extern "C" fn remove() {
            stop_part_makers(&FOLDER);
            let _ = fs::remove_dir_all(&*FOLDER);
        }
        let folder = TempDir::with_prefix("labs-").unwrap().keep().canonicalize().unwrap();
        // Tests that change to another user run the judge from here.
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
        fs::create_dir(folder.join("tmp")).unwrap();
        // SAFETY: `remove` takes nothing and never unwinds.
        unsafe { libc::atexit(remove) };
        folder
    });
    &FOLDER
}

/// The `PATH` of a lab: the user's, with pyenv last. Its shim takes longer to start than most tests
/// take to run, and each lab would search its Python for libraries anew.
pub fn search_path() -> &'static OsString {
    static PATH: LazyLock<OsString> = LazyLock::new(|| {
        let mut folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap()));
        folders.sort_by_key(|folder| folder.iter().any(|name| name == ".pyenv"));
        env::join_paths(folders).unwrap()
    });
    &PATH
}

/// A working folder, with a cache, settings and a temporary folder of its own beside it.
pub struct Lab {
    root: PathBuf,
    shares_builds: bool,
    _folder: TempDir,
}

impl Lab {
    pub fn new() -> Self {
        let folder = TempDir::with_prefix("lab-").unwrap();
        let root = folder.path().canonicalize().unwrap();
        let lab = Self { root, shares_builds: false, _folder: folder };
        for part in ["work", "tmp"] {
            fs::create_dir(lab.root.join(part)).unwrap();
        }
        lab
    }

    /// A lab with the problem `sum`. `settings` go between its title and its cases.
    pub fn with_sum(settings: &str) -> Self {
        let lab = Self::new();
        lab.problem("sum", &format!("{settings}\n{SUM_CASES}"));
        lab
    }

    /// Makes the judge use one cache with all other labs that ask for it, so that trial programs,
    /// class archives and Go's packages are built once. That is only for a test which cannot tell
    /// a warm cache from a cold one: it does not change users, look at the cache, or `grade` without
    /// `--no-reuse`.
    pub fn sharing_builds(mut self) -> Self {
        self.shares_builds = true;
        self
    }

    /// The folder that holds the judge's cache and its temporary folder.
    fn home(&self) -> &Path {
        if self.shares_builds { common_folder() } else { &self.root }
    }

    /// A path in the working folder. `../cache`, `../config` and `../tmp` are the judge's.
    pub fn path(&self, name: &str) -> PathBuf {
        match name.strip_prefix("../") {
            Some(beside) => self.root.join(beside),
            None => self.root.join("work").join(name),
        }
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn write_executable(&self, name: &str, content: &str) -> PathBuf {
        let path = self.write(name, content);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    /// Writes `problems/<slug>/problem.toml`: a title, and then `body`.
    pub fn problem(&self, slug: &str, body: &str) {
        self.write(&format!("problems/{slug}/problem.toml"), format!("title = \"{slug}\"\n{body}"));
    }

    /// Any program, in the working folder and with the lab's environment.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).stdin(Stdio::null());
        // A judge that makes a part for the common cache may outlive this lab.
        let home = self.home();
        command.env("XDG_CACHE_HOME", home.join("cache")).env("TMPDIR", home.join("tmp"));
        command.env("XDG_CONFIG_HOME", self.path("../config")).env("PATH", search_path());
        for name in
            ["NO_COLOR", "CLICOLOR_FORCE", "CLICOLOR", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"]
        {
            command.env_remove(name);
        }
        command
    }

    /// The judge with these arguments, which are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(JUDGE);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn judge(&self, arguments: &str) -> Ran {
        Ran::from(self.command(arguments).output().unwrap())
    }

    pub fn judge_in(&self, folder: &str, arguments: &str) -> Ran {
        Ran::from(self.command(arguments).current_dir(self.path(folder)).output().unwrap())
    }

    pub fn judge_with_input(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let file = fs::File::open(self.write("../stdin", input)).unwrap();
        Ran::from(self.command(arguments).stdin(file).output().unwrap())
    }

    /// Waits until no shared part is being made in the background.
    pub fn settle(&self) {
        // Its maker gives way to all other work, so on a busy machine it gets little of a core.
        let deadline = Duration::from_secs(3600);
        within(deadline, "the shared part is made", || part_makers(self.home()).is_empty());
    }

    /// The files in the cache whose path ends in this text.
    pub fn cached(&self, ending: &str) -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(self.home().join("cache")).into_iter().flatten();
        let files = entries.filter(|it| it.file_type().is_file()).map(|it| it.into_path());
        files.filter(|path| path.to_string_lossy().ends_with(ending)).collect()
    }

    /// Writes a candidate, and gives the JSON report of `judge run` on it.
    pub fn report(&self, name: &str, source: impl AsRef<[u8]>, flags: &str) -> Value {
        self.write(name, source);
        self.judge(&format!("run --format json {flags} './{name}'")).json()
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        stop_part_makers(&self.root);
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked at judge/"), "{stderr}");
        Self { code: output.status.code(), stdout, stderr }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Standard output has this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Standard error has this text.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}{}", self.stderr, self.stdout);
        self
    }

    /// Neither stream has this text.
    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(
            !self.stdout.contains(text) && !self.stderr.contains(text),
            "{text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|cause| panic!("{cause}:\n{}{}", self.stdout, self.stderr))
    }
}

#[track_caller]
pub fn assert_verdict(report: &Value, verdict: &str) {
    assert_eq!(report["verdict"], verdict, "{report:#}");
}
