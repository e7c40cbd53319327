//! Runs a test's Python half.

use std::io::{Seek, Write};
use std::process::Command;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// What `program` prints when it reads `input`, both as JSON. None, with a word, if there is no Python.
pub fn ask_python<T: DeserializeOwned>(program: &str, input: impl Serialize) -> Option<T> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&serde_json::to_vec(&input).unwrap()).and_then(|()| file.rewind()).unwrap();
    let Ok(output) = Command::new("python3").args(["-c", program]).stdin(file).output() else {
        assert!(std::env::var_os("CI").is_none(), "under CI no test may skip");
        // Written directly, as the test harness would swallow `eprintln!`.
        writeln!(std::io::stderr(), "skipped a test: no `python3`").unwrap();
        return None;
    };
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(serde_json::from_slice(&output.stdout).unwrap())
}
