//! Removes what a program or a build has written.

use std::path::Path;
use std::{fs, io};

use rustix::fs::{AtFlags, CWD, Dir, Mode, OFlags, chmodat, openat, unlinkat};
use rustix::io::Errno;

/// Removes a file or a folder, if it is there.
pub fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Err(_) => Ok(()),
        Ok(metadata) if metadata.is_dir() => remove_tree(path),
        Ok(_) => fs::remove_file(path),
    }
}

/// Removes a folder whose writer has ended, however deep it is and whatever its permissions.
fn remove_tree(folder: &Path) -> io::Result<()> {
    if fs::remove_dir(folder).is_ok() {
        return Ok(());
    }
    let flags = OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    chmodat(CWD, folder, Mode::RWXU, AtFlags::empty())?;
    let mut current = openat(CWD, folder, flags, Mode::empty())?;
    let mut depth = 0;
    'descend: loop {
        for entry in Dir::read_from(&current)? {
            let entry = entry?;
            let name = entry.file_name();
            if name == c"." || name == c".." || unlinkat(&current, name, AtFlags::empty()).is_ok() {
                continue;
            }
            match unlinkat(&current, name, AtFlags::REMOVEDIR) {
                Ok(()) | Err(Errno::NOENT) => {}
                Err(Errno::NOTEMPTY | Errno::EXIST) => {
                    chmodat(&current, name, Mode::RWXU, AtFlags::empty())?;
                    current = openat(&current, name, flags, Mode::empty())?;
                    depth += 1;
                    continue 'descend;
                }
                Err(cause) => return Err(cause.into()),
            }
        }
        if depth == 0 {
            return fs::remove_dir(folder);
        }
        current = openat(&current, c"..", flags, Mode::empty())?;
        depth -= 1;
    }
}
