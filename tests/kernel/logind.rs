//! A system bus for a fake machine, with as much of logind on it as sleep takes.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use dbus::Message;
use dbus::blocking::Connection;
use dbus::channel::Channel;

use crate::machine::{Background, Machine, wait_until};

const SOCKET: &str = "run/dbus/system_bus_socket";

/// Runs until it is dropped.
pub fn start_bus(machine: &Machine) -> Background {
    let configuration = format!(
        r#"<busconfig><listen>unix:path={}</listen><auth>EXTERNAL</auth><policy context="default">
        <allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
        </policy></busconfig>"#,
        machine.path(SOCKET).display()
    );
    machine.write("run/dbus/bus.conf", &configuration);
    let mut daemon = machine.program("dbus-daemon", "--nofork --config-file=run/dbus/bus.conf");
    let daemon = Background::of(daemon.env_remove("LD_PRELOAD"));
    wait_until("the bus listens", || UnixStream::connect(machine.path(SOCKET)).is_ok());
    daemon
}

pub struct Logind(Connection);

/// Our end of a lock. It is held while any copy of the other end is open.
pub struct Lock(UnixStream);

impl Logind {
    pub fn join_bus(machine: &Machine) -> Logind {
        let address = format!("unix:path={}", machine.path(SOCKET).display());
        let mut channel = Channel::open_private(&address).unwrap();
        channel.register().unwrap();
        let connection = Connection::from(channel);
        connection.request_name("org.freedesktop.login1", false, false, true).unwrap();
        Logind(connection)
    }

    /// Waits for a program to ask for a lock.
    pub fn grant_lock(&self) -> Lock {
        let (ours, theirs) = UnixStream::pair().unwrap();
        self.send(self.request().method_return().append1(File::from(OwnedFd::from(theirs))));
        ours.set_nonblocking(true).unwrap();
        Lock(ours)
    }

    pub fn refuse_lock(&self, error: &str) {
        self.send(self.request().error(&error.into(), c"refused"));
    }

    pub fn announce_sleep(&self, begins: bool) {
        let signal = Message::new_signal(
            "/org/freedesktop/login1",
            "org.freedesktop.login1.Manager",
            "PrepareForSleep",
        );
        self.send(signal.unwrap().append1(begins));
    }

    fn request(&self) -> Message {
        let mut call = None;
        wait_until("a lock is asked for", || {
            let message = self.0.channel().blocking_pop_message(Duration::ZERO).unwrap();
            call = message.filter(|message| message.member().as_deref() == Some("Inhibit"));
            call.is_some()
        });
        let call = call.unwrap();
        assert_eq!(call.path().as_deref(), Some("/org/freedesktop/login1"));
        assert_eq!(call.interface().as_deref(), Some("org.freedesktop.login1.Manager"));
        let (what, who, _why, mode): (&str, &str, &str, &str) = call.read4().unwrap();
        assert_eq!([what, who, mode], ["sleep", "oascope", "delay"]);
        call
    }

    fn send(&self, message: Message) {
        self.0.channel().send(message).unwrap();
        self.0.channel().flush();
    }
}

impl Lock {
    pub fn is_held(&self) -> bool {
        (&self.0).read(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }
}
