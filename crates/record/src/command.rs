//! The program that is being profiled.

use std::ffi::OsString;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::channel;
use std::{io, thread};

use crate::{Error, Plan, environment, privilege};

pub(crate) struct Running {
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pid: u32,
}

impl Running {
    /// `ended` is called on another thread.
    pub fn start(
        plan: &Plan,
        variables: &[(&'static str, OsString)],
        ended: impl FnOnce(ExitStatus) + Send + 'static,
    ) -> Result<Running, Error> {
        let words = &plan.command;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        if plan.command_output_to_stderr {
            command.stdout(io::stderr());
        }
        let surroundings = plan.surroundings.clone();
        let (variables, (tell, started)) = (variables.to_vec(), channel());
        // The thread stays until the command ends, since a command can ask to die with the thread that started it.
        thread::spawn(move || {
            let prepared = environment::restore(&mut command)
                .and_then(|()| privilege::set_home(&mut command))
                .and_then(|()| surroundings.apply(&mut command))
                .and_then(|()| privilege::shed());
            match prepared.and_then(|()| command.envs(variables).spawn()) {
                Ok(mut child) => {
                    drop(tell.send(Ok(child.id())));
                    // Waiting fails only if our parent had us ignore SIGCHLD, and then the status is lost.
                    ended(child.wait().unwrap_or_default());
                }
                Err(cause) => drop(tell.send(Err(cause))),
            }
        });
        let pid = started.recv().map_err(io::Error::other).flatten();
        let pid =
            pid.map_err(|cause| Error::Command { program: words[0].display().to_string(), cause })?;
        Ok(Running { pid })
    }

    /// Asks it to end. It may have just done so.
    pub fn terminate(&self) {
        #[cfg(target_os = "linux")]
        let _ = nix::sys::signal::kill(
            nix::unistd::Pid::from_raw(self.pid as i32),
            nix::sys::signal::SIGTERM,
        );
    }
}
