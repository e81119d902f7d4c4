//! The signals that a program which records must outlive, so that it can clean up.

use std::io;
use std::task::Poll;
use std::time::Duration;

use oascope_record::Recording;
use tokio::runtime::{Builder, Runtime};

#[derive(Clone, Copy, PartialEq)]
pub enum Signal {
    Stop,
    #[cfg_attr(windows, allow(dead_code))]
    Dump,
}

pub struct Signals {
    runtime: Runtime,
    listeners: Vec<(system::Listener, Signal)>,
}

impl Signals {
    pub fn listen() -> io::Result<Signals> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let listeners = runtime.block_on(async { system::listen() })?;
        Ok(Signals { runtime, listeners })
    }

    /// The next signal, unless the time passes or the recording finishes first.
    pub fn wait(&mut self, longest: Duration, recording: Option<&Recording>) -> Option<Signal> {
        let next = std::future::poll_fn(|context| {
            let mut listeners = self.listeners.iter_mut();
            let arrived = listeners.find_map(|(listener, signal)| {
                listener.poll_recv(context).is_ready().then_some(*signal)
            });
            arrived.map_or(Poll::Pending, Poll::Ready)
        });
        let finished = async {
            match recording {
                Some(recording) => recording.finished().await,
                None => std::future::pending().await,
            }
        };
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                signal = next => Some(signal),
                () = finished => None,
                () = tokio::time::sleep(longest) => None,
            }
        })
    }
}

pub use system::survive_size_limit;

#[cfg(unix)]
mod system {
    pub use tokio::signal::unix::Signal as Listener;
    use tokio::signal::unix::{SignalKind, signal};

    use super::Signal;

    /// Makes a write past `ulimit -f` fail as on a full disk. It needs a runtime.
    pub fn survive_size_limit() -> std::io::Result<()> {
        signal(SignalKind::from_raw(nix::libc::SIGXFSZ)).map(drop)
    }

    pub fn listen() -> std::io::Result<Vec<(Listener, Signal)>> {
        survive_size_limit()?;
        let mut listeners = vec![(signal(SignalKind::user_defined1())?, Signal::Dump)];
        let hangup = (!ignores_hangup()).then(SignalKind::hangup);
        for kind in [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::quit()]
            .into_iter()
            .chain(hangup)
        {
            listeners.push((signal(kind)?, Signal::Stop));
        }
        Ok(listeners)
    }

    /// As under `nohup`. Listening for the signal would undo that.
    fn ignores_hangup() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status
            .lines()
            .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        mask.is_some_and(|mask| mask & 1 == 1)
    }
}

#[cfg(windows)]
mod system {
    pub use tokio::signal::windows::CtrlC as Listener;

    pub fn survive_size_limit() -> std::io::Result<()> {
        Ok(())
    }

    pub fn listen() -> std::io::Result<Vec<(Listener, super::Signal)>> {
        Ok(vec![(tokio::signal::windows::ctrl_c()?, super::Signal::Stop)])
    }
}
