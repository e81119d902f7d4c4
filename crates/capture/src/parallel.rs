//! Runs numbered jobs on all cores, and hands over their results in order.

use std::sync::LazyLock;
use std::sync::mpsc::sync_channel;
use std::thread;

use crate::error::{CaptureError, Result};

/// Past this, memory bandwidth is the limit and more threads only hold more buffers.
const MAX_THREADS: usize = 8;
const RESULTS_AHEAD: usize = 4;

pub fn worker_count(jobs: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    CORES.min(MAX_THREADS).min(jobs).max(1)
}

/// Worker `w` does jobs `w`, `w + workers.len()` and so on. `consume` runs on the calling thread.
pub fn in_order<W: Send, T: Send>(
    mut workers: Vec<W>,
    jobs: usize,
    work: impl Fn(&mut W, usize) -> Result<T> + Sync,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    if let [only] = workers.as_mut_slice() {
        return (0..jobs).try_for_each(|job| consume(work(only, job)?));
    }
    let (count, work) = (workers.len(), &work);
    thread::scope(|scope| {
        let start = |(first, mut worker): (usize, W)| {
            let (sender, receiver) = sync_channel(RESULTS_AHEAD);
            scope.spawn(move || {
                for job in (first..jobs).step_by(count) {
                    let result = work(&mut worker, job);
                    let failed = result.is_err();
                    if sender.send(result).is_err() || failed {
                        break;
                    }
                }
            });
            receiver
        };
        // Dropping these on an early return is what stops the workers.
        let results: Vec<_> = workers.into_iter().enumerate().map(start).collect();
        (0..jobs).try_for_each(|job| {
            consume(results[job % count].recv().map_err(|_| CaptureError::Cancelled)??)
        })
    })
}
