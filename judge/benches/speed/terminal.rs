//! Times a command until some text is on its terminal.

use std::fs::File;
use std::io::Read;
use std::os::fd::FromRawFd;
use std::path::Path;
use std::ptr::null_mut;
use std::time::Instant;

use crate::measure::{Contender, Sample};

/// The command is killed once it has said what it should.
pub fn until_it_says(contender: &Contender, root: &Path) -> Sample {
    let (mut screen, mut terminal) = (0, 0);
    let mut size = libc::winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: the pointers are to locals, and the two new files have no other owner.
    let (mut screen, terminal) = unsafe {
        assert_eq!(
            libc::openpty(&mut screen, &mut terminal, null_mut(), null_mut(), &raw mut size),
            0
        );
        (File::from_raw_fd(screen), File::from_raw_fd(terminal))
    };
    let mut command = contender.command(root);
    command.env("TERM", "xterm").stdout(terminal.try_clone().unwrap()).stderr(terminal);
    let (began, mut child) = (Instant::now(), command.spawn().unwrap());
    drop(command);

    let (mut shown, mut buffer) = (Vec::new(), [0; 4096]);
    while !String::from_utf8_lossy(&shown).contains(&contender.says) {
        let count = screen.read(&mut buffer).unwrap_or(0);
        assert!(count > 0, "{:?} showed:\n{}", contender.words, String::from_utf8_lossy(&shown));
        shown.extend(&buffer[..count]);
    }
    let time = began.elapsed();
    child.kill().and_then(|()| child.wait()).unwrap();
    Sample { time, mib: 0.0 }
}
