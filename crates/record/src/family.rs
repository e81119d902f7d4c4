//! The command's process and those that it has started. A launcher's children must end with it.

#[cfg(target_os = "linux")]
pub(crate) use linux::Family;

#[cfg(not(target_os = "linux"))]
pub(crate) struct Family;

#[cfg(not(target_os = "linux"))]
impl Family {
    pub fn terminate(_: u32) -> Family {
        Family
    }

    pub fn has_ended(&self) -> bool {
        true
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;

    use nix::sys::signal::{SIGTERM, kill, killpg};
    use nix::unistd::Pid;

    pub struct Family(Vec<Member>);

    struct Member {
        pid: i32,
        parent: i32,
        group: i32,
        /// Tells it from a later process with its id.
        start_ticks: u64,
    }

    impl Family {
        /// Sends SIGTERM, once each, to a process, to the group that it leads if any, and to all their descendants.
        pub fn terminate(head: u32) -> Family {
            let head = head as i32;
            let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
            let all =
                entries.filter_map(|entry| Member::read(entry.file_name().to_str()?.parse().ok()?));
            let (mut members, mut others): (Vec<_>, Vec<_>) =
                all.partition(|one| one.pid == head || one.group == head);
            let mut next = 0;
            while let Some(&Member { pid, .. }) = members.get(next) {
                members.extend(others.extract_if(.., |other| other.parent == pid));
                next += 1;
            }
            // The head needs no /proc, and the group's signal reaches even a child that was forked just now.
            if killpg(Pid::from_raw(head), SIGTERM).is_err() {
                let _ = kill(Pid::from_raw(head), SIGTERM);
            }
            for member in members.iter().filter(|one| one.pid != head && one.group != head) {
                let _ = kill(Pid::from_raw(member.pid), SIGTERM);
            }
            Family(members)
        }

        pub fn has_ended(&self) -> bool {
            let lives = |one: &Member| {
                Member::read(one.pid).is_some_and(|now| now.start_ticks == one.start_ticks)
            };
            !self.0.iter().any(lives)
        }
    }

    impl Member {
        /// `None` once it has ended, even if nobody has waited for it.
        fn read(pid: i32) -> Option<Member> {
            let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
            let &[state, parent, group, ..] = &fields[..] else { return None };
            (state != "Z").then_some(Member {
                pid,
                parent: parent.parse().ok()?,
                group: group.parse().ok()?,
                start_ticks: fields.get(19)?.parse().ok()?,
            })
        }
    }
}
