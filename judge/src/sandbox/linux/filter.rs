//! seccomp: closes what Landlock leaves open.
//!
//! A keeper installs the filter on itself, and its programs inherit it; installing it for each
//! would cost half as much again as starting them. The keeper's own calls pass by carrying a secret
//! in the sixth argument, which none of them uses.
//!
//! The filter is assembled here because seccompiler has no notify action, and only one error a filter.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};
use std::sync::atomic::{AtomicU64, Ordering};

use libc::*;

static SECRET: AtomicU64 = AtomicU64::new(0);

const SYS_FCHMODAT2: c_long = 452;
/// Later calls are unknown here, and fail as on an older kernel. So do x32's, numbered from 2³⁰.
const LAST_KNOWN_CALL: u32 = 462;
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };

#[rustfmt::skip]
const FORBIDDEN: &[c_long] = &[
    // Other processes.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_getfd, SYS_kcmp,
    SYS_process_madvise, SYS_process_mrelease, SYS_migrate_pages, SYS_move_pages, SYS_ioprio_set,
    // Namespaces and mounts.
    SYS_unshare, SYS_setns, SYS_mount, SYS_umount2, SYS_pivot_root, SYS_chroot, SYS_open_tree,
    SYS_move_mount, SYS_fsopen, SYS_fspick, SYS_mount_setattr,
    // Stores that are shared, or that outlive a process.
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_semget,
    SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink, SYS_keyctl, SYS_add_key,
    SYS_request_key,
    // Ways to files that Landlock does not see.
    SYS_open_by_handle_at, SYS_inotify_add_watch, SYS_fanotify_init, SYS_fchown, SYS_fchownat,
    // The kernel's insides.
    SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog,
];

/// Runtimes fall back on an older call, which the filter can see into or the keeper can measure.
#[rustfmt::skip]
const ABSENT: &[c_long] = &[
    SYS_clone3, SYS_openat2, SYS_io_uring_setup, SYS_io_uring_enter, SYS_io_uring_register,
    SYS_memfd_create, SYS_memfd_secret, SYS_pidfd_send_signal, SYS_FCHMODAT2,
];

#[rustfmt::skip]
const UNSUPPORTED: &[c_long] = &[
    SYS_fallocate, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr,
    SYS_fremovexattr,
];

const NETWORK: &[c_long] = &[SYS_socket, SYS_connect, SYS_bind];

/// The first argument of each of these is a process.
const SIGNALS: &[c_long] =
    &[SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];
const ADJUSTMENTS: &[c_long] = &[
    SYS_prlimit64,
    SYS_sched_setaffinity,
    SYS_sched_setscheduler,
    SYS_sched_setparam,
    SYS_sched_setattr,
];

/// Makes a call that the filter lets through.
///
/// # Safety
/// As for the call itself.
pub unsafe fn trusted_call(call: c_long, [a, b, c, d, e]: [c_long; 5]) -> io::Result<c_long> {
    // SAFETY: the caller's promise; the kernel ignores arguments that a call does not take.
    match unsafe { syscall(call, a, b, c, d, e, SECRET.load(Ordering::Relaxed)) } {
        -1 => Err(io::Error::last_os_error()),
        result => Ok(result),
    }
}

/// Installs the filter, and gives the broker's listener if the kernel grants one.
pub fn install(namespaces: bool, landlock: u32) -> io::Result<Option<OwnedFd>> {
    let mut secret = [0; 8];
    rustix::rand::getrandom(&mut secret, rustix::rand::GetRandomFlags::empty())?;
    SECRET.store(u64::from_ne_bytes(secret), Ordering::Relaxed);

    let load = |broker: bool| {
        let mut program = assemble(&rules(namespaces, landlock, broker));
        let program = sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr() };
        // Without SPEC_ALLOW, older kernels slow the program with a mitigation that it does not need.
        let flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW
            | if broker { SECCOMP_FILTER_FLAG_NEW_LISTENER } else { 0 };
        // SAFETY: the kernel copies the program, which lives until then.
        match unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program) } {
            -1 => Err(io::Error::last_os_error()),
            // SAFETY: the result is a new file descriptor when a listener was asked for.
            listener => Ok(broker.then(|| unsafe { OwnedFd::from_raw_fd(listener as i32) })),
        }
    };
    // There is one listener at most, and some containers have taken it.
    load(true).or_else(|_| load(false))
}

/// Holds when `argument & mask == value`, in the low 32 bits.
struct Test {
    argument: u32,
    mask: u32,
    value: u32,
    action: u32,
}

struct Rule {
    calls: Vec<c_long>,
    /// The first that holds decides.
    tests: Vec<Test>,
    otherwise: u32,
}

const ALLOW: u32 = SECCOMP_RET_ALLOW;

const fn fail(error: c_int) -> u32 {
    SECCOMP_RET_ERRNO | error as u32
}

fn rules(namespaces: bool, landlock: u32, broker: bool) -> Vec<Rule> {
    let ask = if broker { SECCOMP_RET_USER_NOTIF } else { fail(EPERM) };
    // With no broker, a mode or a time stays as it is. An error would end many a build script.
    let ask_or_pass_over = if broker { ask } else { fail(0) };
    let rule =
        |calls: &[c_long], tests, otherwise| Rule { calls: calls.to_vec(), tests, otherwise };
    let masked = |argument, mask: c_int, value: c_int, action| Test {
        argument,
        mask: mask as u32,
        value: value as u32,
        action,
    };
    let equal = |argument, value, action| masked(argument, -1, value, action);

    let any_namespace = CLONE_NEWUSER
        | CLONE_NEWNS
        | CLONE_NEWPID
        | CLONE_NEWNET
        | CLONE_NEWIPC
        | CLONE_NEWUTS
        | CLONE_NEWCGROUP;
    const F_SETOWN_EX: c_int = 15;
    let open = |flags| {
        let mut tests = vec![masked(flags, O_TMPFILE, O_TMPFILE, if broker { ask } else { ALLOW })];
        if landlock < 3 {
            // These empty a file without opening it for writing.
            tests.extend(
                [O_RDONLY, O_ACCMODE]
                    .map(|mode| masked(flags, O_TRUNC | O_ACCMODE, O_TRUNC | mode, fail(EACCES))),
            );
        }
        tests
    };

    let mut rules = vec![
        rule(&[SYS_openat], open(2), ALLOW),
        // Only the terminal and pipe requests: others can change the flags of a file that is only readable.
        rule(
            &[SYS_ioctl],
            vec![equal(1, TIOCSTI as c_int, fail(EPERM)), masked(1, 0xFF00, 0x5400, ALLOW)],
            fail(ENOTTY),
        ),
        // An owner gets signals, and a lease holds up other readers.
        rule(
            &[SYS_fcntl],
            [F_SETOWN, F_SETOWN_EX, F_SETLEASE]
                .map(|command| equal(1, command, fail(EPERM)))
                .into(),
            ALLOW,
        ),
        rule(&[SYS_clone], vec![masked(0, any_namespace, 0, ALLOW)], fail(EPERM)),
        // One of a datagram pair could still send to any address.
        rule(
            &[SYS_socketpair],
            [SOCK_STREAM, SOCK_SEQPACKET].map(|kind| masked(1, 0xF, kind, ALLOW)).into(),
            fail(EACCES),
        ),
        rule(ADJUSTMENTS, vec![equal(0, 0, ALLOW)], ask),
        rule(
            &[SYS_setpriority],
            vec![equal(0, PRIO_USER as c_int, fail(EPERM)), equal(1, 0, ALLOW)],
            fail(EPERM),
        ),
        rule(&[SYS_fchmod, SYS_fchmodat, SYS_utimensat], vec![], ask_or_pass_over),
        rule(NETWORK, vec![], fail(EACCES)),
        rule(FORBIDDEN, vec![], fail(EPERM)),
        rule(ABSENT, vec![], fail(ENOSYS)),
        rule(UNSUPPORTED, vec![], fail(EOPNOTSUPP)),
    ];
    #[cfg(target_arch = "x86_64")]
    rules.extend([
        rule(&[SYS_open], open(1), ALLOW),
        rule(&[SYS_chmod], vec![], ask_or_pass_over),
        rule(&[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat], vec![], fail(EPERM)),
    ]);
    if broker {
        // Any new action for SIGCHLD. Runtimes set others by the dozen, so this rule comes early.
        let tests = vec![equal(1, 0, ALLOW), equal(0, SIGCHLD, ask)];
        rules.insert(1, rule(&[SYS_rt_sigaction], tests, ALLOW));
    }
    if landlock < 3 {
        rules.push(rule(&[SYS_truncate], vec![], fail(EACCES)));
    }
    if landlock == 1 && broker {
        rules.push(rule(&[SYS_renameat, SYS_renameat2, SYS_linkat], vec![], ask));
        #[cfg(target_arch = "x86_64")]
        rules.push(rule(&[SYS_rename, SYS_link], vec![], ask));
    }
    if !namespaces {
        // The process group is then all that holds a program's processes together.
        rules.push(rule(&[SYS_setsid, SYS_setpgid], vec![], fail(EPERM)));
    }
    // In a namespace, only the keeper and its fork servers are not the program's own. From ABI 6,
    // Landlock keeps signals from them.
    if broker && !(namespaces && landlock >= 6) {
        rules.push(rule(SIGNALS, vec![], ask));
    } else if namespaces {
        rules.push(rule(SIGNALS, vec![equal(0, 1, fail(EPERM))], ALLOW));
    }
    rules
}

fn assemble(rules: &[Rule]) -> Vec<sock_filter> {
    let step = |code: u32, k: u32, jt: usize, jf: usize| sock_filter {
        code: code as u16,
        jt: jt as u8,
        jf: jf as u8,
        k,
    };
    let load = |offset| step(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
    let skip_if_equal = |value, yes, no| step(BPF_JMP | BPF_JEQ | BPF_K, value, yes, no);
    let give = |action| step(BPF_RET | BPF_K, action, 0, 0);
    // Offsets in the kernel's `seccomp_data`.
    let (call, architecture, argument) = (0, 4, |index: u32| 16 + 8 * index);

    let mut program = vec![
        load(architecture),
        skip_if_equal(ARCHITECTURE, 1, 0),
        give(fail(ENOSYS)),
        load(call),
        step(BPF_JMP | BPF_JGT | BPF_K, LAST_KNOWN_CALL, 0, 1),
        give(fail(ENOSYS)),
    ];
    let secret = SECRET.load(Ordering::Relaxed);
    for rule in rules {
        let mut body = Vec::new();
        for test in &rule.tests {
            let mask = step(BPF_ALU | BPF_AND | BPF_K, test.mask, 0, 0);
            body.extend([
                load(argument(test.argument)),
                mask,
                skip_if_equal(test.value, 0, 1),
                give(test.action),
            ]);
        }
        if rule.otherwise == SECCOMP_RET_USER_NOTIF
            || [SYS_setpgid, SYS_ioctl, SYS_prlimit64].iter().any(|call| rule.calls.contains(call))
        {
            body.extend([load(argument(5)), skip_if_equal(secret as u32, 0, 3)]);
            body.extend([
                load(argument(5) + 4),
                skip_if_equal((secret >> 32) as u32, 0, 1),
                give(ALLOW),
            ]);
        }
        body.push(give(rule.otherwise));
        for (index, &call) in rule.calls.iter().enumerate() {
            let later = rule.calls.len() - 1 - index;
            program.push(skip_if_equal(
                call as u32,
                later,
                if later == 0 { body.len() } else { 0 },
            ));
        }
        program.extend(body);
    }
    program.push(give(ALLOW));
    program
}
