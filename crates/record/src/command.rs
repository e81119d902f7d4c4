//! The program that is being profiled.

use std::ffi::OsString;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use oascope_capture::Score;

use crate::family::Family;
use crate::score::ScoreWatch;
use crate::{Error, Plan, environment, privilege};

const LOOK_FOR_FAMILY_EVERY: Duration = Duration::from_millis(10);

/// Those that were asked to end.
type Terminated = Mutex<Option<Family>>;

pub(crate) struct Running {
    pid: u32,
    terminated: Arc<Terminated>,
}

pub(crate) struct Exit {
    pub status: ExitStatus,
    pub length_ns: u64,
    /// Where the plan asks for one. The error is a warning.
    pub score: Option<Result<Score, String>>,
}

impl Running {
    /// `ended` is called on another thread, once the command and all that were asked to end with it have.
    pub fn start(
        plan: &Plan,
        variables: &[(&'static str, OsString)],
        ended: impl FnOnce(Exit) + Send + 'static,
    ) -> Result<Running, Error> {
        let words = &plan.command;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        let (score, all_to_stderr) = (plan.score.clone(), plan.command_output_to_stderr);
        if all_to_stderr {
            command.stdout(io::stderr());
        }
        // On a terminal it must stay in our group, to read from that and to get Ctrl-C.
        let leads_group = plan.surroundings.output.is_some();
        #[cfg(unix)]
        if leads_group {
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        let terminated = Arc::new(Terminated::default());
        let attended = Arc::downgrade(&terminated);
        let surroundings = plan.surroundings.clone();
        let (variables, (tell, started)) = (variables.to_vec(), channel());
        // The thread stays until the command ends, since a command can ask to die with the thread that started it.
        thread::spawn(move || {
            let prepared = environment::restore(&mut command)
                .and_then(|()| privilege::set_home(&mut command))
                .and_then(|()| surroundings.apply(&mut command))
                .and_then(|()| privilege::shed());
            if score.is_some() {
                command.stdout(Stdio::piped()).stderr(Stdio::piped());
            }
            let start = Instant::now();
            match prepared.and_then(|()| command.envs(variables).spawn()) {
                Ok(mut child) => {
                    drop(tell.send(Ok(child.id())));
                    let watch = score.map(|rule| rule.watch(&mut child, all_to_stderr));
                    // Waiting fails only if our parent had us ignore SIGCHLD, and then the status is lost.
                    let status = child.wait().unwrap_or_default();
                    let length_ns = start.elapsed().as_nanos() as u64;
                    if let Some(terminated) = attended.upgrade() {
                        wait_for_family(&terminated, leads_group.then(|| child.id()));
                    }
                    ended(Exit { status, length_ns, score: watch.map(ScoreWatch::finish) });
                }
                Err(cause) => drop(tell.send(Err(cause))),
            }
        });
        let pid = started.recv().map_err(io::Error::other).flatten();
        let pid =
            pid.map_err(|cause| Error::Command { program: words[0].display().to_string(), cause })?;
        Ok(Running { pid, terminated })
    }

    /// Asks it and all that it has started to end. It may have just done so.
    pub fn terminate(&self) {
        terminate_once(&self.terminated, self.pid);
    }
}

fn terminate_once(terminated: &Terminated, pid: u32) {
    lock(terminated).get_or_insert_with(|| Family::terminate(pid));
}

/// A command that leads a `group` takes that with it, even when it ends by itself.
fn wait_for_family(terminated: &Terminated, group: Option<u32>) {
    if let Some(group) = group {
        terminate_once(terminated, group);
    }
    while lock(terminated).as_ref().is_some_and(|family| !family.has_ended()) {
        thread::sleep(LOOK_FOR_FAMILY_EVERY);
    }
}

fn lock(terminated: &Terminated) -> MutexGuard<'_, Option<Family>> {
    terminated.lock().unwrap_or_else(PoisonError::into_inner)
}
