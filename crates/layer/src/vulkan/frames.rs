//! A process's frames. Each ends at its present, or when the work before that is done, and the next starts there.
//!
//! Work that ran across the edge of a frame would nest in neither, and keep both from having counters.

use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use oascope_channel::Kind;

use super::api::Handle;
use crate::collector::Awaited;
use crate::process::{lock, recorder};

static FRAMES: Mutex<Frames> =
    Mutex::new(Frames { start_ns: None, presented: Vec::new(), unsent: VecDeque::new() });

struct Frames {
    /// Of the oldest that is not sent.
    start_ns: Option<u64>,
    /// A program with several windows presents to each once a frame, so a frame ends when one of these comes again.
    presented: Vec<Handle>,
    unsent: VecDeque<(FrameEnd, Option<Awaited>)>,
}

/// Each queue that a frame waits for holds a copy, until its work is done.
#[derive(Clone)]
pub struct FrameEnd(Arc<AtomicU64>);

impl FrameEnd {
    pub fn not_before(&self, ns: u64) {
        self.0.fetch_max(ns, Relaxed);
    }

    /// `None` while a queue holds a copy.
    fn final_ns(&mut self) -> Option<u64> {
        Arc::get_mut(&mut self.0).map(|ns| *ns.get_mut())
    }
}

/// The first frame starts when it asks for an image, so that loading does not count as a hitch.
pub fn acquire() -> Option<()> {
    let recorder = recorder()?;
    lock(&FRAMES).start_ns.get_or_insert_with(|| recorder.now_ns());
    Some(())
}

/// A window that was resized has a new swapchain, but is no new window.
pub fn new_swapchain() -> Option<()> {
    lock(&FRAMES).presented.clear();
    Some(())
}

/// If this ends a frame, `hand_out` gives its end to the queues, and tells whether any took it.
pub fn present(swapchains: &[Handle], hand_out: impl FnOnce(&FrameEnd) -> bool) -> Option<()> {
    let (recorder, mut frames) = (recorder()?, lock(&FRAMES));
    if frames.presented.is_empty() || swapchains.iter().any(|one| frames.presented.contains(one)) {
        let end = FrameEnd(Arc::new(recorder.now_ns().into()));
        let awaited = hand_out(&end).then(|| Awaited::new(&recorder.ring, 1));
        frames.unsent.push_back((end, awaited));
        frames.presented.clear();
    }
    frames.presented.extend(swapchains);
    drop(frames);
    send_ended()
}

pub fn send_ended() -> Option<()> {
    let (ring, mut frames) = (&recorder()?.ring, lock(&FRAMES));
    while let Some(end_ns) = frames.unsent.front_mut().and_then(|(end, _)| end.final_ns()) {
        let end_ns = end_ns.max(frames.start_ns.unwrap_or(0));
        if let Some(start_ns) = frames.start_ns.replace(end_ns) {
            let name = ring.name(b"Frame");
            ring.zone(Kind::Frame, name, name, start_ns..end_ns);
        }
        frames.unsent.pop_front();
    }
    Some(())
}
