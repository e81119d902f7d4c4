//! Sampling may take privilege, which neither the profiled command nor the capture should inherit.

#[cfg(target_os = "linux")]
pub(crate) use linux::{hand_over, shed_for};

#[cfg(not(target_os = "linux"))]
pub(crate) fn shed_for(_: &mut std::process::Command) -> std::io::Result<()> {
    Ok(())
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn hand_over(_: &std::fs::File) {}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::CString;
    use std::fs::File;
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use nix::errno::Errno;
    use nix::libc;
    use nix::unistd::{Gid, Uid, User, getgrouplist, setgid, setgroups, setuid};

    /// The user on whose behalf we run as root.
    fn sudo_user() -> Option<(Uid, Gid)> {
        let id = |variable| std::env::var(variable).ok()?.parse::<u32>().ok();
        let (uid, gid) = (Uid::from(id("SUDO_UID")?), Gid::from(id("SUDO_GID")?));
        (Uid::effective().is_root() && !uid.is_root()).then_some((uid, gid))
    }

    /// Makes the command run as if the user had started it.
    pub fn shed_for(command: &mut Command) -> io::Result<()> {
        let user = sudo_user();
        let mut groups = Vec::new();
        if let Some((uid, gid)) = user
            && let Some(account) = User::from_uid(uid)?
        {
            // Without the user's other groups, such as `render`, the command could not open the GPU.
            groups = getgrouplist(&CString::new(account.name.as_str())?, gid)?;
            command
                .env("HOME", &account.dir)
                .env("USER", &account.name)
                .env("LOGNAME", &account.name);
        }
        let shed = move || {
            let (clear_all, unused) =
                (libc::PR_CAP_AMBIENT_CLEAR_ALL as libc::c_ulong, 0 as libc::c_ulong);
            // SAFETY: the call takes only integers. Ambient capabilities are those that survive exec.
            #[allow(unsafe_code)]
            Errno::result(unsafe {
                libc::prctl(libc::PR_CAP_AMBIENT, clear_all, unused, unused, unused)
            })?;
            if let Some((uid, gid)) = user {
                setgroups(&groups)?;
                setgid(gid)?;
                setuid(uid)?;
            }
            Ok(())
        };
        // SAFETY: between fork and exec, `shed` makes system calls and neither allocates nor locks.
        #[allow(unsafe_code)]
        unsafe {
            command.pre_exec(shed)
        };
        Ok(())
    }

    /// Gives a file or folder that we made under sudo to the user.
    pub fn hand_over(file: &File) {
        if let Some((uid, gid)) = sudo_user() {
            // Some file systems have no owners, and the capture is no worse for it.
            let _ = std::os::unix::fs::fchown(file, Some(uid.into()), Some(gid.into()));
        }
    }
}
