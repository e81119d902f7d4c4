//! The environment that our user gave us, for the profiled command.
//!
//! For a program with a file capability, the loader drops variables such as `LD_LIBRARY_PATH` before `main`. That
//! protects the capability, which the command does not get. The kernel still has them as they were. They go to the
//! command alone, never back into this process.

#[cfg(not(target_os = "linux"))]
pub(crate) fn restore(_: &mut std::process::Command) -> std::io::Result<()> {
    Ok(())
}

#[cfg(target_os = "linux")]
pub(crate) use linux::restore;

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::{OsStr, OsString};
    use std::fs::File;
    use std::io::{self, ErrorKind, Read};
    use std::os::unix::ffi::OsStrExt;
    use std::process::Command;

    use nix::sys::prctl::set_dumpable;
    use nix::unistd::{getegid, geteuid, getgid, getuid};

    const AS_GIVEN: &str = "/proc/self/environ";

    pub fn restore(command: &mut Command) -> io::Result<()> {
        // A command would share the ids of a set-id program, and the loader's reason would hold for it too.
        if getuid() != geteuid() || getgid() != getegid() {
            return Ok(());
        }
        let mut file = match File::open(AS_GIVEN) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            Err(error) if error.kind() == ErrorKind::PermissionDenied => open_as_owner()?,
            opened => opened?,
        };
        let mut block = Vec::new();
        file.read_to_end(&mut block)?;
        command.envs(variables(&block));
        Ok(())
    }

    /// A capability makes a process undumpable, which gives its files in `/proc` to root. Undoing that for a moment lets
    /// nobody in: to trace a process or read its memory still takes every capability that it has.
    fn open_as_owner() -> io::Result<File> {
        set_dumpable(true)?;
        let file = File::open(AS_GIVEN);
        set_dumpable(false)?;
        file
    }

    fn variables(block: &[u8]) -> Vec<(&OsStr, OsString)> {
        let mut variables: Vec<(&OsStr, OsString)> = Vec::new();
        for entry in block.split(|&byte| byte == 0) {
            match (variables.last_mut(), entry.iter().position(|&byte| byte == b'=')) {
                // Some versions of glibc cut this one's value up where it stands.
                (Some((name, value)), _)
                    if *name == "GLIBC_TUNABLES" && entry.starts_with(b"glibc.") =>
                {
                    value.extend([OsStr::new(":"), OsStr::from_bytes(entry)]);
                }
                (_, Some(at)) => variables.push((
                    OsStr::from_bytes(&entry[..at]),
                    OsStr::from_bytes(&entry[at + 1..]).into(),
                )),
                _ => {}
            }
        }
        variables
    }
}
