//! Waits on the loopback interface for what the extension sends.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use super::request::{MAX_BODY_BYTES, Refusal, read_body};
use crate::formats::foreign::ForeignProblem;
use crate::model::{Error, Result};

/// The extension posts to all of these, so any that no editor has taken will do.
const PORTS: [u16; 7] = [10043, 10042, 10045, 6174, 4244, 1327, 27121];
/// For a whole request. They are served in turn, so a silent one must not hold up the rest for long.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Listener {
    socket: TcpListener,
    pub address: SocketAddr,
}

/// A connection whose reads all end by one deadline.
struct Hurried<'a>(&'a TcpStream, Instant);

impl Listener {
    pub fn open(port: Option<u16>) -> Result<Self> {
        let ports = port.as_ref().map_or(&PORTS[..], std::slice::from_ref);
        let addresses: Vec<_> =
            ports.iter().map(|&port| (Ipv4Addr::LOCALHOST, port).into()).collect();
        let open = || {
            let socket = TcpListener::bind(&addresses[..])?;
            Ok(Self { address: socket.local_addr()?, socket })
        };
        open().map_err(|cause: io::Error| {
            Error::new(format!("cannot listen on port {}: {}", ports[0], cause.kind()))
                .help("choose another with --port, and add it to the extension's custom ports")
        })
    }

    /// Waits for one request, and hands its problem to `keep`. The inner error concerns only that request.
    pub fn receive<T>(&self, keep: impl FnOnce(ForeignProblem) -> Result<T>) -> Result<Result<T>> {
        let (mut stream, _) =
            self.socket.accept().map_err(|cause| Error::new(format!("cannot listen: {cause}")))?;
        let mut request = Hurried(&stream, Instant::now() + PATIENCE);
        let (status, outcome) = match read_body(&mut request) {
            Err(Refusal { status, why }) => {
                (status, Err(Error::new(format!("a request was refused: {why}"))))
            }
            Ok(body) => match foreign(&body).and_then(keep) {
                Ok(kept) => ("200 OK", Ok(kept)),
                failed => ("422 Unprocessable Content", failed),
            },
        };
        let _ =
            write!(stream, "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        // Closing with a body unread would reset the connection before the answer is seen.
        let _ = stream.shutdown(Shutdown::Write);
        let rest = Hurried(&stream, Instant::now() + PATIENCE / 20);
        let _ = io::copy(&mut rest.take(MAX_BODY_BYTES), &mut io::sink());
        Ok(outcome)
    }
}

fn foreign(body: &[u8]) -> Result<ForeignProblem> {
    let json = serde_json::from_slice(body).unwrap_or_default();
    let unknown = || Error::new("a request held something else than Competitive Companion's JSON");
    super::task::read(&json)?.ok_or_else(unknown)
}

impl Read for Hurried<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // No time left is an error too.
        self.0.set_read_timeout(Some(self.1.saturating_duration_since(Instant::now())))?;
        self.0.read(buffer)
    }
}
