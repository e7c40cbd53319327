//! Starts a process in its Landlock domain.

use std::ffi::c_void;
use std::io;
use std::mem::MaybeUninit;

use rustix::process::{Signal, set_parent_process_death_signal};

use super::super::plan::Plan;
use super::super::process::wait_for;
use super::files::{self, Rules};
use super::filter::trusted_call;

const CHILD_STACK_BYTES: usize = 64 << 10;

/// The process group that it is in.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Own,
    Keepers,
}

/// As `vfork`: the child borrows the keeper's memory until it has become the program.
pub fn spawn(plan: &Plan, rules: Option<&Rules>, group: Group) -> io::Result<i32> {
    struct Shared<'a> {
        plan: &'a Plan,
        rules: Option<&'a Rules>,
        group: Group,
        failure: Option<io::Error>,
    }

    extern "C" fn child(shared: *mut c_void) -> i32 {
        // SAFETY: the pointer is to the parent's `Shared`, and the parent is suspended.
        let shared = unsafe { &mut *shared.cast::<Shared>() };
        let enter = || -> io::Result<()> {
            if shared.group == Group::Own {
                // SAFETY: no pointers are involved.
                unsafe { trusted_call(libc::SYS_setpgid, [0; 5]) }?;
            }
            set_parent_process_death_signal(Some(Signal::KILL))?;
            shared.rules.map_or(Ok(()), files::restrict)
        };
        shared.failure = Some(enter().err().unwrap_or_else(|| shared.plan.become_program()));
        127
    }

    let mut shared = Shared { plan, rules, group, failure: None };
    let mut stack = [MaybeUninit::<u128>::uninit(); CHILD_STACK_BYTES / size_of::<u128>()];
    let stack_top = stack.as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the child runs on a stack of its own and allocates nothing, and this process waits
    // until the child has called `execve` or ended.
    let program = unsafe { libc::clone(child, stack_top.cast(), flags, (&raw mut shared).cast()) };
    match shared.failure {
        _ if program < 0 => Err(io::Error::last_os_error()),
        Some(failure) => wait_for(program).and(Err(failure)),
        None => Ok(program),
    }
}
