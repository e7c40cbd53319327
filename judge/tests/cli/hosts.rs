//! The kinds of machine on which the sandbox must hold, made here with real users and real filters.

use std::collections::BTreeMap;
use std::os::unix::fs::lchown;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::support::{JUDGE, Lab, Ran, common_folder, say_skipped, skip};

const NOBODY: u32 = 65534;

/// A copy of the judge that every user can reach.
static PUBLIC_JUDGE: LazyLock<PathBuf> = LazyLock::new(|| {
    let copy = common_folder().join("judge");
    // `install`, because a file that this process has written may stay busy in another test's child.
    assert!(Command::new("install").arg(JUDGE).arg(&copy).status().unwrap().success());
    copy
});

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

fn newest_abi() -> u32 {
    // SAFETY: asked for its version, the kernel reads no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, 1) }.max(0) as u32
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kernel {
    AsItIs,
    /// As in Docker, which refuses to create namespaces.
    NoNamespaces,
    /// As on Ubuntu 24.04, which creates them and refuses their use.
    UselessNamespaces,
    /// As before Linux 5.13.
    NoLandlock,
    /// As under WSL with mirrored networking, where another process holds the seccomp listener.
    NoListener,
}

#[derive(Debug, Clone, Copy)]
pub struct Host {
    /// Whether to change from root to an ordinary user.
    pub demoted: bool,
    pub kernel: Kernel,
    /// An older Landlock ABI than the kernel's.
    pub abi: Option<u32>,
}

impl Host {
    /// Root and an ordinary user, each with and without namespaces. What cannot be had here is named.
    pub fn all() -> Vec<Self> {
        static HAVE_NAMESPACES: LazyLock<bool> = LazyLock::new(|| {
            [Host::own_user(Kernel::AsItIs), Host::ordinary_user(Kernel::AsItIs)]
                .into_iter()
                .all(Host::has_namespaces)
        });
        if !*HAVE_NAMESPACES {
            skip("the hosts with namespaces, which this machine refuses");
        }
        let mut hosts = vec![
            Self::own_user(Kernel::NoNamespaces),
            Self::ordinary_user(Kernel::AsItIs),
            Self::ordinary_user(Kernel::UselessNamespaces),
        ];
        if is_root() {
            hosts.insert(0, Self::own_user(Kernel::AsItIs));
        } else {
            say_skipped("root as a host, as an ordinary user runs the tests");
        }
        hosts
    }

    /// `all`, and each older Landlock ABI with and without namespaces.
    pub fn all_with_each_abi() -> Vec<Self> {
        let pair = [Self::ordinary_user(Kernel::AsItIs), Self::own_user(Kernel::NoNamespaces)];
        let older = (1..newest_abi()).flat_map(|abi| pair.map(|host| host.with_abi(abi)));
        Self::all().into_iter().chain(older).collect()
    }

    pub fn own_user(kernel: Kernel) -> Self {
        Self { demoted: false, kernel, abi: None }
    }

    pub fn ordinary_user(kernel: Kernel) -> Self {
        Self { demoted: is_root(), kernel, abi: None }
    }

    pub fn with_abi(self, abi: u32) -> Self {
        Self { abi: Some(abi), ..self }
    }

    pub fn has_namespaces(self) -> bool {
        let lab = Lab::with_sum("");
        lab.write("sum.sh", "echo $((PPID + 2))");
        let report = self.judge(&lab, "run sum.sh --case small --format json").json();
        // Any other verdict would be a fault of the judge, and must not pass for a lack of namespaces.
        assert!(report["verdict"] == "AC" || report["verdict"] == "WA", "{self:?}: {report:#}");
        report["verdict"] == "AC"
    }

    pub fn judge(self, lab: &Lab, arguments: &str) -> Ran {
        Ran::from(self.command(lab, arguments).output().unwrap())
    }

    pub fn command(self, lab: &Lab, arguments: &str) -> Command {
        self.command_as(NOBODY, lab, arguments)
    }

    /// A demoted host becomes `user`, who is given the lab and the system's toolchains.
    pub fn command_as(self, user: u32, lab: &Lab, arguments: &str) -> Command {
        let mut command = lab.command(arguments);
        if self.demoted {
            for entry in walkdir::WalkDir::new(lab.path("../")) {
                // A keeper of the last command may still be removing its folder.
                let _ = entry.map(|entry| lchown(entry.path(), Some(user), Some(user)));
            }
            command = lab.program(&*PUBLIC_JUDGE);
            command.args(shlex::split(arguments).unwrap()).uid(user).gid(user);
            command.env("HOME", lab.path("../home")).env("PATH", "/usr/local/bin:/usr/bin:/bin");
        }
        self.imitate(&mut command);
        command
    }

    /// Makes `command` meet this host's kernel.
    pub fn imitate(self, command: &mut Command) {
        command.envs(self.abi.map(|abi| ("JUDGE_LANDLOCK_ABI", abi.to_string())));
        if let Some(filter) = self.filter() {
            // SAFETY: installing a filter that is already compiled only makes system calls.
            unsafe {
                command.pre_exec(move || {
                    seccompiler::apply_filter(&filter).map_err(|_| std::io::Error::last_os_error())
                })
            };
        }
    }

    fn filter(self) -> Option<BpfProgram> {
        let with_flag = |argument, flag| {
            let (length, test) = (SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(flag));
            let condition = SeccompCondition::new(argument, length, test, flag).unwrap();
            vec![SeccompRule::new(vec![condition]).unwrap()]
        };
        let (call, rules, error) = match self.kernel {
            Kernel::AsItIs => return None,
            Kernel::NoNamespaces => {
                (libc::SYS_clone, with_flag(0, libc::CLONE_NEWPID as u64), libc::EPERM)
            }
            Kernel::UselessNamespaces => (libc::SYS_mount, Vec::new(), libc::EACCES),
            Kernel::NoLandlock => (libc::SYS_landlock_create_ruleset, Vec::new(), libc::ENOSYS),
            Kernel::NoListener => (
                libc::SYS_seccomp,
                with_flag(1, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER),
                libc::EBUSY,
            ),
        };
        let architecture = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(
            BTreeMap::from([(call, rules)]),
            SeccompAction::Allow,
            SeccompAction::Errno(error as u32),
            architecture,
        );
        Some(filter.unwrap().try_into().unwrap())
    }
}

#[test]
fn an_imitated_kernel_does_refuse_namespaces() {
    for host in Host::all().into_iter().filter(|host| host.kernel != Kernel::AsItIs) {
        assert!(!host.has_namespaces(), "{host:?}");
    }
}
