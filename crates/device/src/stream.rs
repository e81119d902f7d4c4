use crate::Problem;

/// A running source of reports, under one of the sets that it was opened with. Dropping it stops it.
pub trait Stream: Send {
    /// Hands over what is ready, without waiting.
    fn read(&mut self, sink: &mut dyn FnMut(Event)) -> Result<(), Problem>;

    /// Hands over every report taken so far, which can mean a wait of some milliseconds. A driver
    /// withholds the newest, since only its successor proves that it has reached memory whole.
    fn drain(&mut self, sink: &mut dyn FnMut(Event)) -> Result<(), Problem> {
        self.read(sink)
    }

    /// Every report read after this returns was taken under the new set. Unread ones are dropped.
    fn switch_set(&mut self, index: usize) -> Result<(), Problem>;

    /// Lets go of the OA unit, so that the GPU can sleep. Only [`Stream::reopen`] may follow.
    fn close(&mut self);

    /// Has the unit programmed anew, under one of the sets. No delta may be taken across this.
    fn reopen(&mut self, index: usize) -> Result<(), Problem>;

    fn correlate(&mut self) -> Result<Correlation, Problem>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event<'a> {
    /// Whole reports, back to back.
    Reports(&'a [u8]),
    /// The hardware skipped reports, but its counters kept running.
    ReportsLost,
    /// The kernel's buffer overflowed. No delta may be taken across this.
    BufferLost,
}

/// One moment on two clocks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Correlation {
    pub cpu_ns: u64,
    /// The command streamer's timestamp, which on some platforms ticks slower than a report's.
    pub gpu_ticks: u64,
}

/// The CPU clock that a capture is tied to. Match it to the trace that will be shown beside it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CpuClock {
    #[default]
    Monotonic,
    MonotonicRaw,
    Boottime,
}

impl CpuClock {
    /// As IGT and captures spell it.
    pub fn name(self) -> &'static str {
        match self {
            CpuClock::Monotonic => "mono",
            CpuClock::MonotonicRaw => "mono_raw",
            CpuClock::Boottime => "boot",
        }
    }

    #[cfg(target_os = "linux")]
    pub fn id(self) -> nix::time::ClockId {
        match self {
            CpuClock::Monotonic => nix::time::ClockId::CLOCK_MONOTONIC,
            CpuClock::MonotonicRaw => nix::time::ClockId::CLOCK_MONOTONIC_RAW,
            CpuClock::Boottime => nix::time::ClockId::CLOCK_BOOTTIME,
        }
    }

    #[cfg(target_os = "linux")]
    pub fn now_ns(self) -> u64 {
        let now = self.id().now().expect("Linux has had these clocks since 2.6.39");
        std::time::Duration::from(now).as_nanos() as u64
    }

    /// Without Linux's clocks, time counts from the first call.
    #[cfg(not(target_os = "linux"))]
    pub fn now_ns(self) -> u64 {
        static START: std::sync::LazyLock<std::time::Instant> =
            std::sync::LazyLock::new(std::time::Instant::now);
        START.elapsed().as_nanos() as u64
    }
}
