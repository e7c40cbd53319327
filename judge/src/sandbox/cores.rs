//! Keeps the sides of a dialogue on one core, as waking another core costs each of them more than
//! a short exchange does.

/// One of the cores that the judge may use. Workers, and most judges, get different ones.
#[cfg(target_os = "linux")]
pub fn core_for(worker: usize) -> Option<usize> {
    let allowed = rustix::thread::sched_getaffinity(None).ok()?;
    let cores = (0..rustix::thread::CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
    cores.cycle().nth((std::process::id() as usize + worker) % allowed.count() as usize)
}

/// Binds the calling thread, and whatever it starts.
#[cfg(target_os = "linux")]
pub fn stay_on(core: usize) {
    let mut only = rustix::thread::CpuSet::new();
    only.set(core);
    let _ = rustix::thread::sched_setaffinity(None, &only);
}

#[cfg(not(target_os = "linux"))]
pub fn core_for(_worker: usize) -> Option<usize> {
    None
}

#[cfg(not(target_os = "linux"))]
pub fn stay_on(_core: usize) {}
