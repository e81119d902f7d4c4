//! A process's frames, from present to present.

use std::sync::Mutex;

use oascope_channel::Kind;

use super::api::Handle;
use crate::process::{lock, recorder};

static FRAME: Mutex<Frame> = Mutex::new(Frame { start_ns: None, presented: Vec::new() });

struct Frame {
    start_ns: Option<u64>,
    /// A program with several windows presents to each once a frame, so a frame ends when one of these comes again.
    presented: Vec<Handle>,
}

/// The first frame starts when it asks for an image, so that loading does not count as a hitch.
pub fn acquire() -> Option<()> {
    let recorder = recorder()?;
    lock(&FRAME).start_ns.get_or_insert_with(|| recorder.now_ns());
    Some(())
}

/// A window that was resized has a new swapchain, but is no new window.
pub fn new_swapchain() -> Option<()> {
    lock(&FRAME).presented.clear();
    Some(())
}

pub fn present(swapchains: &[Handle]) -> Option<()> {
    let (recorder, mut frame) = (recorder()?, lock(&FRAME));
    if frame.presented.is_empty() || swapchains.iter().any(|one| frame.presented.contains(one)) {
        let (now_ns, name) = (recorder.now_ns(), recorder.ring.name(b"Frame"));
        if let Some(start_ns) = frame.start_ns.replace(now_ns) {
            recorder.ring.zone(Kind::Frame, name, name, start_ns..now_ns);
        }
        frame.presented.clear();
    }
    frame.presented.extend(swapchains);
    Some(())
}
