//! Notices a command buffer that is on two queues at once. Both write its queries, so neither's times are known.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Weak};

use super::api::Handle;

/// Each submit of the buffer holds this until its times are read.
pub struct InFlight {
    queue: Handle,
    is_shared: AtomicBool,
}

impl InFlight {
    /// `latest` is the buffer's own.
    pub fn join(latest: &mut Weak<InFlight>, queue: Handle) -> Arc<InFlight> {
        let new = || Arc::new(InFlight { queue, is_shared: AtomicBool::new(false) });
        let flight = latest.upgrade().unwrap_or_else(new);
        flight.is_shared.fetch_or(flight.queue != queue, SeqCst);
        *latest = Arc::downgrade(&flight);
        flight
    }

    pub fn is_shared(&self) -> bool {
        self.is_shared.load(SeqCst)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_queue_spoils_the_submits_that_are_unread_and_no_later_ones() {
        let mut buffer = Weak::new();
        let early = [1, 1].map(|queue| InFlight::join(&mut buffer, queue));
        assert!(!early.iter().any(|flight| flight.is_shared()));
        let elsewhere = InFlight::join(&mut buffer, 2);
        assert!(elsewhere.is_shared() && early.iter().all(|flight| flight.is_shared()));
        drop((early, elsewhere));
        assert!(!InFlight::join(&mut buffer, 2).is_shared());
    }
}
