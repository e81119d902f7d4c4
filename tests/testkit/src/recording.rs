//! Hand-made recordings in IGT's format, laid out byte by byte.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gpu {
    /// HD Graphics 620 on i915: 24 EUs, 12 MHz timestamps. Counters are A0-35, then B0-7 and C0-7.
    KabyLake,
    /// Arc B390 on xe: 96 EUs, 19.2 MHz timestamps. Counters are PEC0-63.
    PantherLake,
}

/// What happens between two reports.
#[derive(Clone, Copy, Default)]
pub struct Step<'a> {
    pub ticks: u64,
    pub clocks: u64,
    /// Pairs of a counter's position and how far it advances.
    pub counters: &'a [(usize, u64)],
}

/// Starts with one report, of an idle GPU whose counters are all about to wrap.
#[derive(Clone)]
pub struct Recording {
    gpu: Gpu,
    bytes: Vec<u8>,
    /// Where the newest report starts in `bytes`.
    newest: usize,
    ticks: u64,
    clocks: u64,
    counters: [u64; 64],
    context: Option<u32>,
}

const FIRST_TICK: u64 = 1_000_000;
const SAMPLE: u32 = 1;
const REPORTS_LOST: u32 = 2;
const BUFFER_LOST: u32 = 3;
const TIMER_REASON: u32 = 0x01 << 19;
const SWITCH_REASON: u32 = 0x08 << 19;
const CONTEXT_VALID: u32 = 1 << 16;

impl Gpu {
    pub fn timestamp_hz(self) -> u64 {
        self.pick(12_000_000, 19_200_000)
    }

    fn pick<T>(self, kaby_lake: T, panther_lake: T) -> T {
        if self == Gpu::KabyLake { kaby_lake } else { panther_lake }
    }

    /// The type of the version record. Device info, topology and correlation follow it.
    fn first_header_type(self) -> u32 {
        self.pick(0x10000, 4)
    }

    fn device_info(self, set: &str, guid: &str) -> Vec<u8> {
        let (pci_id, format) = self.pick((0x5916, 10), (0xb080, 11));
        let mut info = self.timestamp_hz().to_le_bytes().to_vec();
        info.extend(
            [pci_id, 0, 300_000_000, 2_000_000_000, 0, 0, format].map(u32::to_le_bytes).concat(),
        );
        for (text, end) in [(set, 292), (guid, 336)] {
            info.extend(text.bytes());
            info.resize(end, 0);
        }
        info
    }

    /// One slice of cores with 8 EUs each.
    fn topology(self) -> Vec<u8> {
        let cores = self.pick(3u16, 12);
        let mut topology = [0, 1, cores, 8, 1, 2, 3, 1].map(u16::to_le_bytes).concat();
        topology.push(1);
        topology.extend(((1u16 << cores) - 1).to_le_bytes());
        topology.extend((0..cores).map(|_| 0xff));
        topology.resize(topology.len().next_multiple_of(8), 0);
        topology
    }
}

impl Recording {
    /// Where the PCI id lies in the file.
    pub const PCI_ID_OFFSET: usize = 32;

    pub fn new(gpu: Gpu, set: &str, guid: &str) -> Recording {
        let near_wrap = u64::MAX - 1000;
        let mut recording = Recording {
            gpu,
            bytes: Vec::new(),
            newest: 0,
            ticks: FIRST_TICK,
            clocks: near_wrap,
            counters: [near_wrap; 64],
            context: None,
        };
        let first = gpu.first_header_type();
        recording.record(first, &1u64.to_le_bytes());
        recording.record(first + 1, &gpu.device_info(set, guid));
        recording.record(first + 2, &gpu.topology());
        recording.correlation(0);
        recording.report();
        recording
    }

    /// Makes the newest report a switch to this context, or to idle.
    pub fn switch_to(&mut self, context: Option<u32>) -> &mut Recording {
        self.context = context;
        self.write_header(SWITCH_REASON);
        self
    }

    /// Advances the counters and adds a report.
    pub fn step(&mut self, step: Step) -> &mut Recording {
        self.ticks += step.ticks;
        self.clocks = self.clocks.wrapping_add(step.clocks);
        for &(position, count) in step.counters {
            self.counters[position] = self.counters[position].wrapping_add(count);
        }
        self.report();
        self
    }

    pub fn lose_reports(&mut self) -> &mut Recording {
        self.record(REPORTS_LOST, &[]);
        self
    }

    pub fn lose_buffer(&mut self) -> &mut Recording {
        self.record(BUFFER_LOST, &[]);
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut ended = self.clone();
        ended.correlation(self.ticks + 1);
        ended.bytes
    }

    fn record(&mut self, kind: u32, payload: &[u8]) {
        self.bytes.extend(kind.to_le_bytes());
        self.bytes.extend([0, 8 + payload.len() as u16].map(u16::to_le_bytes).concat());
        self.bytes.extend(payload);
    }

    fn correlation(&mut self, ticks: u64) {
        let cpu_ns = 5_000_000_000 + ticks * 1_000_000_000 / self.gpu.timestamp_hz();
        self.record(
            self.gpu.first_header_type() + 3,
            &[cpu_ns, ticks].map(u64::to_le_bytes).concat(),
        );
    }

    fn report(&mut self) {
        let mut report = Vec::new();
        if self.gpu == Gpu::KabyLake {
            let low = |values: &[u64]| -> Vec<u8> {
                values.iter().flat_map(|&value| (value as u32).to_le_bytes()).collect()
            };
            report.extend(low(&[0, self.ticks, 0, self.clocks]));
            report.extend(low(&self.counters[..36]));
            report.extend(self.counters[..32].iter().map(|value| (value >> 32) as u8));
            report.extend(low(&self.counters[36..52]));
        } else {
            report.extend([0, self.ticks, 0, self.clocks].map(u64::to_le_bytes).concat());
            report.extend(self.counters.map(u64::to_le_bytes).concat());
            report.resize(576, 0);
        }
        self.newest = self.bytes.len() + 8;
        self.record(SAMPLE, &report);
        self.write_header(TIMER_REASON);
    }

    fn write_header(&mut self, reason: u32) {
        // Panther Lake names the context only when it switches.
        let context = self.context.filter(|_| self.gpu == Gpu::KabyLake || reason == SWITCH_REASON);
        let id = reason | context.map_or(0, |_| CONTEXT_VALID);
        let context_id = context.unwrap_or(self.gpu.pick(u32::MAX, 0));
        for (offset, value) in [(0, id), (self.gpu.pick(8, 16), context_id)] {
            self.bytes[self.newest + offset..][..4].copy_from_slice(&value.to_le_bytes());
        }
    }
}
