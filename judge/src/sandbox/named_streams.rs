//! Standard streams that have names. PHP follows `/dev/stdin` and `/dev/stdout` by itself, and finds
//! nothing behind an ordinary pipe or a file in memory.

use std::ffi::CString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::OwnedFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use super::{Job, Stdin};

/// Copies a sealed input to `path`. A dialogue's stays as it is.
pub fn input(stdin: Stdin, path: &Path, job: &mut Job) -> io::Result<Stdin> {
    if stdin.pulse.is_some() {
        return Ok(stdin);
    }
    io::copy(&mut File::from(stdin.file), &mut File::create_new(path)?)?;
    job.readable.push(path.into());
    Ok(Stdin { file: File::open(path)?.into(), pulse: None })
}

pub fn pipe(path: &Path, job: &mut Job) -> io::Result<(PipeReader, PipeWriter)> {
    let name = CString::new(path.as_os_str().as_encoded_bytes())?;
    // SAFETY: `name` is a C string.
    if unsafe { libc::mkfifo(name.as_ptr(), 0o600) } != 0 {
        return Err(io::Error::last_os_error());
    }
    let reader = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
    let writer = File::options().write(true).open(path)?;
    job.writable.push(path.into());
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}
