//! Has the stream closed while the machine sleeps.
//!
//! i915 waits without end for an open stream before it suspends, and neither driver programs the OA unit again
//! afterwards. logind announces sleep, and holds it back for a few seconds for whoever has a delay lock.

use std::sync::mpsc::Sender;

use crate::reader::Request;

/// Tells the reader of sleep until it is dropped. With no system bus, or no logind, it does nothing.
pub(crate) struct SleepWatch {
    /// Closing it ends the thread, which has the other end.
    _alive: Option<std::io::PipeWriter>,
}

impl SleepWatch {
    #[cfg(not(target_os = "linux"))]
    pub fn start(_: Sender<Request>) -> Self {
        Self { _alive: None }
    }

    /// Returns once logind has answered, or has taken too long to wait for.
    #[cfg(target_os = "linux")]
    pub fn start(requests: Sender<Request>) -> Self {
        let Ok((ends, alive)) = std::io::pipe() else { return Self { _alive: None } };
        let (asking, answered) = std::sync::mpsc::channel();
        let _ = std::thread::Builder::new().name("oascope-sleep".into()).spawn(move || {
            let _ = logind::watch(&requests, &ends, asking);
            // Nobody else would tell the reader that sleep is over.
            let _ = requests.send(Request::Wake);
        });
        let _ = answered.recv_timeout(logind::MAX_FIRST_WAIT);
        Self { _alive: Some(alive) }
    }
}

#[cfg(target_os = "linux")]
mod logind {
    use std::error::Error;
    use std::io::PipeReader;
    use std::os::fd::{AsRawFd, RawFd};
    use std::sync::mpsc::{Sender, channel};
    use std::time::Duration;

    // The version of nix that rustbus uses, and the last to take the raw descriptors that rustbus gives.
    use nix_for_rustbus::errno::Errno;
    use nix_for_rustbus::fcntl::{FcntlArg, FdFlag, fcntl};
    use nix_for_rustbus::poll::{PollFd, PollFlags, poll};
    use rustbus::connection::Timeout;
    use rustbus::message_builder::MarshalledMessage;
    use rustbus::wire::UnixFd;
    use rustbus::{DuplexConn, MessageBuilder, MessageType, standard_messages};

    use crate::privilege;
    use crate::reader::Request;

    pub const MAX_FIRST_WAIT: Duration = Duration::from_millis(250);
    const ASK_AGAIN_AFTER_MS: i32 = 1000;

    const SERVICE: &str = "org.freedesktop.login1";
    const OBJECT: &str = "/org/freedesktop/login1";
    const INTERFACE: &str = "org.freedesktop.login1.Manager";
    const SIGNAL: &str = "PrepareForSleep";
    const SLEEP_HAS_BEGUN: &str = "org.freedesktop.login1.OperationInProgress";

    type Result<T> = std::result::Result<T, Box<dyn Error>>;

    enum Lock {
        /// The serial number of our call.
        Asked(u32),
        Held {
            _descriptor: UnixFd,
        },
        /// Refused because sleep has begun, so that getting it means that sleep is over.
        TooLate,
        Absent,
    }

    /// Runs until `ends` closes or the bus fails. Drops `asking` at logind's first answer.
    pub fn watch(requests: &Sender<Request>, ends: &PipeReader, asking: Sender<()>) -> Result<()> {
        let (mut bus, mut asking) = (connect()?, Some(asking));
        let mut lock = ask_for_lock(&mut bus)?;
        loop {
            let mut sources =
                [bus.as_raw_fd(), ends.as_raw_fd()].map(|fd| PollFd::new(fd, PollFlags::POLLIN));
            let timeout_ms = if matches!(lock, Lock::TooLate) { ASK_AGAIN_AFTER_MS } else { -1 };
            match poll(&mut sources, timeout_ms) {
                Ok(0) => {
                    lock = ask_for_lock(&mut bus)?;
                    continue;
                }
                Err(Errno::EINTR) => continue,
                polled => polled?,
            };
            if sources[1].any() == Some(true) {
                return Ok(());
            }
            let message = bus.recv.get_next_message(Timeout::Infinite)?;
            let answers = message.dynheader.response_serial;
            if matches!(lock, Lock::Asked(serial) if answers == Some(serial)) {
                lock = granted(&message)?;
                drop(asking.take());
                match lock {
                    Lock::TooLate => close_stream(requests),
                    _ => drop(requests.send(Request::Wake)),
                }
            } else if let Some(begins) = sleep_announced(&message) {
                if begins {
                    close_stream(requests);
                    lock = Lock::Absent;
                } else {
                    if !matches!(lock, Lock::Held { .. }) {
                        lock = ask_for_lock(&mut bus)?;
                    }
                    let _ = requests.send(Request::Wake);
                }
            }
        }
    }

    fn connect() -> Result<DuplexConn> {
        // rustbus leaves its socket inheritable while it signs in, and a command must never get one of root's.
        privilege::shed()?;
        let mut bus = DuplexConn::connect_to_bus(rustbus::get_system_bus_path()?, true)?;
        keep_from_commands(bus.as_raw_fd())?;
        bus.send_hello(Timeout::Infinite)?;
        let rule = format!("type='signal',sender='{SERVICE}',path='{OBJECT}',member='{SIGNAL}'");
        bus.send.send_message_write_all(&standard_messages::add_match(&rule))?;
        Ok(bus)
    }

    fn ask_for_lock(bus: &mut DuplexConn) -> Result<Lock> {
        let call = MessageBuilder::new().call("Inhibit").with_interface(INTERFACE);
        let mut call = call.on(OBJECT).at(SERVICE).build();
        call.body.push_param4("sleep", "oascope", "GPU counters are being recorded", "delay")?;
        Ok(Lock::Asked(bus.send.send_message_write_all(&call)?))
    }

    fn granted(answer: &MarshalledMessage) -> Result<Lock> {
        Ok(match answer.dynheader.error_name.as_deref() {
            Some(SLEEP_HAS_BEGUN) => Lock::TooLate,
            // The announcement still comes, and usually in time.
            Some(_) => Lock::Absent,
            None => {
                let descriptor: UnixFd = answer.body.parser().get()?;
                descriptor.get_raw_fd().map(keep_from_commands).transpose()?;
                Lock::Held { _descriptor: descriptor }
            }
        })
    }

    /// Whether sleep begins or is over. The bus checks the sender of a broadcast, but anyone can address us directly.
    fn sleep_announced(message: &MarshalledMessage) -> Option<bool> {
        let header = &message.dynheader;
        let is_broadcast =
            matches!(message.typ, MessageType::Signal) && header.destination.is_none();
        let is_announcement = is_broadcast && header.member.as_deref() == Some(SIGNAL);
        message.body.parser().get().ok().filter(|_| is_announcement)
    }

    /// Returns once it is closed.
    fn close_stream(requests: &Sender<Request>) {
        let (closing, closed) = channel();
        drop(requests.send(Request::Sleep(closing)));
        let _ = closed.recv();
    }

    fn keep_from_commands(fd: RawFd) -> Result<()> {
        fcntl(fd, FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC))?;
        Ok(())
    }
}
