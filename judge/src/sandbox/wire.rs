//! Messages between the judge and a keeper: a length, a value, and perhaps open files.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::event::{PollFd, Timespec, poll};
use rustix::io::{Errno, FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Execution, Features};

/// The first argument of a keeper.
pub const KEEPER_FLAG: &str = "--keeper";
/// Holds a keeper to an older Landlock ABI. It is all that a keeper takes from the environment.
pub const ABI_VARIABLE: &str = "JUDGE_LANDLOCK_ABI";

/// The judge sends an `Option<Job>`, with the job's three standard streams and perhaps a pulse or a
/// file for its output. `None` stops the running one, if any. A keeper answers with these.
#[derive(serde::Serialize, serde::Deserialize)]
pub enum Reply {
    /// Sent once, first.
    Ready(Features),
    /// `reusable` is false if the keeper could not empty its scratch folder, and is leaving.
    Ended {
        execution: Execution,
        reusable: bool,
    },
    Failed(String),
}

const FILES_SPACE: usize = rustix::cmsg_space!(ScmRights(4));

pub fn send(socket: &UnixStream, value: &impl Serialize, files: &[BorrowedFd]) -> io::Result<()> {
    send_frame(socket, &postcard::to_extend(value, Vec::new()).map_err(io::Error::other)?, files)
}

pub fn send_frame(socket: &UnixStream, content: &[u8], files: &[BorrowedFd]) -> io::Result<()> {
    send_bytes(socket, &[&(content.len() as u32).to_le_bytes(), content].concat(), files)
}

pub fn send_bytes(mut socket: &UnixStream, bytes: &[u8], files: &[BorrowedFd]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); FILES_SPACE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !files.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(files));
    }
    let sent = retry_on_intr(|| {
        sendmsg(socket, &[IoSlice::new(bytes)], &mut control, SendFlags::empty())
    })?;
    socket.write_all(&bytes[sent..])
}

/// Fails with `UnexpectedEof` once the other side has gone.
pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; 4];
    let mut space = [MaybeUninit::uninit(); FILES_SPACE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let got = retry_on_intr(|| {
        recvmsg(socket, &mut [IoSliceMut::new(&mut length)], &mut control, RecvFlags::empty())
    })?;
    let mut files = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            files.extend(rights);
        }
    }
    files.iter().try_for_each(|file| fcntl_setfd(file, FdFlags::CLOEXEC))?;

    socket.read_exact(&mut length[got.bytes..])?;
    let mut frame = vec![0; u32::from_le_bytes(length) as usize];
    socket.read_exact(&mut frame)?;
    Ok((postcard::from_bytes(&frame).map_err(io::Error::other)?, files))
}

/// Waits for any of up to three files, and says which are ready. A signal ends the wait early.
pub fn poll_files(files: &mut [PollFd], patience: &Timespec) -> io::Result<[bool; 3]> {
    if let Err(cause) = poll(files, Some(patience))
        && cause != Errno::INTR
    {
        return Err(cause.into());
    }
    Ok([0, 1, 2].map(|index| files.get(index).is_some_and(|file| !file.revents().is_empty())))
}
