use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, poll};
use oascope_metrics::MetricSet;
use oascope_problem::ErrorCode;

use super::Gpu;
use super::backend::Unit;
use super::configs::Config;
use super::refusal::Call;
use crate::{Correlation, CpuClock, Event, Problem, Stream, mixed_units, no_sets};

/// Small enough to stay in the CPU's cache between the kernel's copy and ours.
const READ_BYTES: usize = 256 << 10;
/// Gives the caller its turn even if reports come faster than we read them.
const READS_AT_ONCE: usize = 512;
/// Twice the period of the timer with which both drivers look for new reports.
const KERNEL_TIMER_WAIT_MS: u8 = 10;
const CORRELATION_TRIES: usize = 3;
const BUSY_PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct OaStream {
    /// Declared before the configurations, so that it closes first. `None` while closed, and after a failed switch.
    fd: Option<OwnedFd>,
    configs: Vec<Config>,
    gpu: Gpu,
    unit: Unit,
    exponent: u32,
    clock: CpuClock,
    buffer: Vec<u8>,
}

impl Gpu {
    /// Starts sampling the first of `sets` every 2^(`exponent` + 1) ticks. All must share one OA unit.
    pub fn open_stream(
        &self,
        sets: &[Arc<MetricSet>],
        exponent: u32,
        clock: CpuClock,
    ) -> Result<Box<dyn Stream>, Problem> {
        Ok(Box::new(OaStream::open(self, sets, exponent, clock)?))
    }
}

impl OaStream {
    pub fn open(
        gpu: &Gpu,
        sets: &[Arc<MetricSet>],
        exponent: u32,
        clock: CpuClock,
    ) -> Result<Self, Problem> {
        let first = sets.first().ok_or_else(|| no_sets(gpu.platform().name))?;
        let (unit, _) = gpu.programme(first)?;
        let load = |set: &Arc<MetricSet>| match gpu.programme(set)? {
            (own, registers) if own == unit => Config::load(gpu, set, &registers),
            _ => Err(mixed_units(first, set)),
        };
        let configs = sets.iter().map(load).collect::<Result<_, _>>()?;
        let mut stream = Self {
            fd: None,
            configs,
            gpu: gpu.clone(),
            unit,
            exponent,
            clock,
            buffer: vec![0; READ_BYTES],
        };
        stream.open_unit(0)?;
        // We hold the unit, so no other recorder needs what we found in the kernel.
        stream.configs.iter_mut().for_each(|config| config.owned = true);
        Ok(stream)
    }

    fn open_unit(&mut self, set: usize) -> Result<(), Problem> {
        self.fd = None;
        let call = Call::OpenStream { rate_hz: self.unit.timestamp_hz >> (self.exponent + 1) };
        let opened = self.gpu.backend.open_stream(&self.unit, self.configs[set].id, self.exponent);
        self.fd = Some(opened.map_err(|errno| self.gpu.refused(call, errno))?);
        Ok(())
    }
}

fn borrow(fd: &Option<OwnedFd>) -> nix::Result<BorrowedFd<'_>> {
    fd.as_ref().map(AsFd::as_fd).ok_or(Errno::EBADF)
}

impl Stream for OaStream {
    fn read(&mut self, sink: &mut dyn FnMut(Event)) -> Result<(), Problem> {
        for _ in 0..READS_AT_ONCE {
            match borrow(&self.fd).and_then(|fd| self.gpu.backend.read(fd, &mut self.buffer, sink))
            {
                Ok(true) | Err(Errno::EINTR) => {}
                Ok(false) | Err(Errno::EAGAIN) => break,
                Err(errno) => return Err(self.gpu.refused(Call::Read, errno)),
            }
        }
        Ok(())
    }

    /// A read sees only what the kernel's timer has found, so this waits for the timer's next turn.
    fn drain(&mut self, sink: &mut dyn FnMut(Event)) -> Result<(), Problem> {
        self.read(sink)?;
        match borrow(&self.fd)
            .and_then(|fd| poll(&mut [PollFd::new(fd, PollFlags::POLLIN)], KERNEL_TIMER_WAIT_MS))
        {
            Ok(_) | Err(Errno::EINTR) => self.read(sink),
            Err(errno) => Err(self.gpu.refused(Call::Read, errno)),
        }
    }

    fn switch_set(&mut self, index: usize) -> Result<(), Problem> {
        match borrow(&self.fd)
            .and_then(|fd| self.gpu.backend.reconfigure(fd, self.configs[index].id))
        {
            Ok(true) => Ok(()),
            Ok(false) => self.reopen(index),
            Err(errno) => Err(self.gpu.refused(Call::SwitchSet, errno)),
        }
    }

    fn close(&mut self) {
        self.fd = None;
    }

    /// A child of ours holds the old stream open from its fork to its exec.
    fn reopen(&mut self, set: usize) -> Result<(), Problem> {
        let started = Instant::now();
        loop {
            match self.open_unit(set) {
                Err(problem)
                    if problem.code == ErrorCode::Busy && started.elapsed() < BUSY_PATIENCE =>
                {
                    std::thread::sleep(Duration::from_millis(1));
                }
                result => return result,
            }
        }
    }

    /// The quickest try leaves the least doubt about when the GPU's clock was read.
    fn correlate(&mut self) -> Result<Correlation, Problem> {
        let attempt = || {
            self.gpu
                .backend
                .correlate(&self.unit, self.clock)
                .map_err(|errno| self.gpu.refused(Call::Correlate, errno))
        };
        let mut best = attempt()?;
        for _ in 1..CORRELATION_TRIES {
            best = std::cmp::min_by_key(best, attempt()?, |(_, took_ns)| *took_ns);
        }
        Ok(best.0)
    }
}
