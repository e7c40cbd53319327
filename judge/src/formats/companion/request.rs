//! The one HTTP request that the listener takes: a POST of JSON, of a stated and bounded length.

use std::io::{BufRead, BufReader, Read};

use crate::model::{MIB, show_bytes};

pub const MAX_BODY_BYTES: u64 = 16 * MIB;
const MAX_HEAD_BYTES: u64 = 16 << 10;
const EXTENSIONS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

pub struct Refusal {
    pub status: &'static str,
    pub why: String,
}

pub fn read_body(connection: impl Read) -> Result<Vec<u8>, Refusal> {
    let refusal = |status, why: &str| Refusal { status, why: why.into() };
    let broken =
        || refusal("400 Bad Request", "it was cut short, too slow, or had too long a head");
    let mut connection = BufReader::new(connection).take(MAX_HEAD_BYTES);
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        connection.read_line(&mut head).ok().filter(|&count| count > 0).ok_or_else(broken)?;
    }
    head.make_ascii_lowercase();
    let header = |name: &str| {
        head.lines().find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim()))
    };

    // A page cannot hide its origin, nor post JSON without asking first. One that has pointed its own
    // name at this machine still sends that name as the host.
    let host = header("host").and_then(|host| host.split(':').next());
    let is_extension = |origin: &str| EXTENSIONS.iter().any(|scheme| origin.starts_with(scheme));
    let is_local = matches!(host, Some("localhost" | "127.0.0.1"));
    if !is_local || !header("origin").is_none_or(is_extension) {
        return Err(refusal("403 Forbidden", "it came from a web page, not from the extension"));
    }
    if !head.starts_with("post ") {
        return Err(refusal("405 Method Not Allowed", "it is no POST"));
    }
    if !header("content-type").is_some_and(|kind| kind.starts_with("application/json")) {
        return Err(refusal("415 Unsupported Media Type", "it is not JSON"));
    }
    let length = header("content-length").and_then(|length| length.parse::<u64>().ok());
    let length = length.ok_or_else(|| refusal("411 Length Required", "it states no length"))?;
    if length > MAX_BODY_BYTES {
        let why = format!("it is larger than {}", show_bytes(MAX_BODY_BYTES));
        return Err(refusal("413 Content Too Large", &why));
    }
    let mut body = vec![0; length as usize];
    connection.into_inner().read_exact(&mut body).map_err(|_| broken())?;
    Ok(body)
}
