//! Random recordings, with the intervals that they must give.

use std::path::PathBuf;
use std::sync::Arc;

use oascope_capture::{Capture, Context, Ending, Flavour, Header, OpenOptions, Provenance, Writer};
use oascope_metrics::{Catalog, Device, Generation, MetricSet, Platform, ReportHeader, Topology};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub const HZ: u64 = 19_200_000;
pub const CPU_START_NS: u64 = 5_000_000_000_000;

pub struct Interval {
    pub start: u64,
    pub end: u64,
    pub context: Context,
    pub set: usize,
    /// It does not follow on from the one before.
    pub after_break: bool,
    pub deltas: Vec<u64>,
}

pub struct Maker {
    pub header: Header,
    pub writer: Writer<Vec<u8>>,
    pub intervals: Vec<Interval>,
    pub random: Pcg64,
    pub ticks: u64,
    counters: Vec<u64>,
    first_timestamp: u64,
    report: Vec<u8>,
    context: Context,
    set: usize,
    broken: bool,
    after_break: bool,
}

pub fn ns(ticks: u64) -> u64 {
    (u128::from(ticks) * 1_000_000_000 / u128::from(HZ)) as u64
}

impl Maker {
    pub fn new(platform: &str, sets: &[&str], seed: u64) -> Maker {
        let platform = Platform::named(platform).unwrap();
        let load = |name: &&str| Catalog::built_in().load(platform, name).unwrap();
        Maker::of_sets(sets.iter().map(load).collect(), seed)
    }

    /// With a counter for each raw one. `format` is as metric XML names it.
    pub fn of_raw_counters(platform: &str, format: &str, seed: u64) -> Maker {
        let platform = Platform::named(platform).unwrap();
        let set = |body: &str| {
            let names = r#"name="Raw" symbol_name="Raw" hw_config_guid="1""#;
            let xml = format!(r#"<set {names} oa_format="{format}">{body}</set>"#);
            MetricSet::from_xml(platform, &xml, "raw").unwrap()
        };
        let counter = |(slot, raw)| {
            let kind = r#"data_type="uint64" units="events""#;
            format!(r#"<counter symbol_name="Slot{slot}" equation="{raw} READ" {kind}/>"#)
        };
        let counters: String = set("").format.slots().enumerate().map(counter).collect();
        Maker::of_sets(vec![Arc::new(set(&counters))], seed)
    }

    fn of_sets(sets: Vec<Arc<MetricSet>>, seed: u64) -> Maker {
        let platform = sets[0].platform;
        let (pci_id, cores) = if platform.name == "ptl" { (0xb080, 0xfff) } else { (0x1912, 0x7) };
        let mut device = Device::new(platform, pci_id, HZ, Topology::from_masks(cores, 8));
        (device.min_frequency_hz, device.max_frequency_hz) =
            (Some(300_000_000), Some(2_000_000_000));
        (device.l3_bank_mask, device.compute_engines) = (Some(0xff), Some(1));
        let header = Header::new(device, sets, Provenance::default());
        let counters: Vec<u64> =
            header.format.slot_bits().map(|bits| (u64::MAX >> (64 - bits)) - 50_000).collect();
        let mut maker = Maker {
            writer: Writer::new(Vec::new(), &header, Flavour::Native).unwrap(),
            report: vec![0; header.format.size()],
            header,
            intervals: Vec::new(),
            random: Pcg64::seed_from_u64(seed),
            ticks: 0,
            first_timestamp: counters[0],
            counters,
            context: Context::Unknown,
            set: 0,
            broken: true,
            after_break: true,
        };
        maker.correlate();
        maker.report(0, 1, Some(Context::Id(128)));
        maker
    }

    /// A report `ticks` after the last, with deltas of up to `bits` bits.
    pub fn report(&mut self, ticks: u64, bits: u32, switch_to: Option<Context>) {
        let format = self.header.format;
        let draw = |width: u32| self.random.random::<u64>() >> (64 - width.min(bits));
        let mut deltas: Vec<u64> = format.slot_bits().map(draw).collect();
        deltas[0] = ticks;
        self.counters
            .iter_mut()
            .zip(&deltas)
            .for_each(|(counter, delta)| *counter = counter.wrapping_add(*delta));
        let (start, end) = (self.ticks, self.ticks + ticks);
        if !self.broken {
            let (context, set, after_break) = (self.context, self.set, self.after_break);
            self.intervals.push(Interval { start, end, context, set, after_break, deltas });
        }
        (self.ticks, self.after_break, self.broken) = (end, self.broken, false);

        let generation = self.header.device.platform.generation;
        let names_context = switch_to.is_some() || generation < Generation::XeHp;
        self.context = match switch_to {
            _ if generation == Generation::Gen7 => Context::Unknown,
            None if names_context && self.context == Context::Unknown => Context::Idle,
            _ => switch_to.unwrap_or(self.context),
        };
        let id = if let (Context::Id(id), true) = (self.context, names_context) {
            Some(id)
        } else {
            None
        };
        let reason = if switch_to.is_some() {
            ReportHeader::REASON_CONTEXT_SWITCH
        } else {
            ReportHeader::REASON_TIMER
        };
        let report_id = ReportHeader::id_for(generation, reason, id.is_some());
        format.encode(report_id, id.unwrap_or(0), &self.counters, &mut self.report);
        self.repeat();
    }

    pub fn repeat(&mut self) {
        self.writer.reports(&self.report).unwrap();
    }

    pub fn lose_buffer(&mut self) {
        self.writer.buffer_lost().unwrap();
        (self.broken, self.context) = (true, Context::Unknown);
    }

    pub fn switch_set(&mut self, set: usize) {
        self.writer.switch_set(set).unwrap();
        (self.broken, self.set) = (true, set);
        if self.header.device.platform.generation >= Generation::XeHp {
            self.context = Context::Unknown;
        }
    }

    pub fn correlate(&mut self) {
        self.correlate_at(self.ticks);
    }

    pub fn correlate_at(&mut self, ticks: u64) {
        let cs_ticks = (self.first_timestamp + ticks) & ((1 << 36) - 1);
        self.writer.correlation(CPU_START_NS + ns(ticks), cs_ticks).unwrap();
    }

    /// Reports with everything that can come between them. One in `switch_every` changes the context.
    pub fn run(mut self, reports: usize, switch_every: u32, widest_bits: u32) -> Maker {
        for _ in 0..reports {
            match self.random.random_range(0..3000) {
                0 => self.lose_buffer(),
                1..4 => self.repeat(),
                4 => self.writer.reports_lost().unwrap(),
                5..9 => self.correlate(),
                9 => self.writer.marker(CPU_START_NS, &"long ".repeat(12_000)).unwrap(),
                10..14 if self.header.sets.len() > 1 => {
                    self.switch_set((self.set + 1) % self.header.sets.len())
                }
                _ => {}
            }
            let contexts = [Context::Idle, Context::Id(128), Context::Id(256)];
            let switch_to = self
                .random
                .random_ratio(1, switch_every)
                .then(|| contexts[self.random.random_range(0..3)]);
            let ticks = if switch_to.is_some() { self.random.random_range(1..1024) } else { 1024 };
            let bits = if self.random.random_ratio(1, 1500) { widest_bits } else { 16 };
            self.report(ticks, bits, switch_to);
        }
        self
    }

    pub fn save(&mut self) -> Saved {
        self.correlate_at(self.ticks + 100);
        self.writer.end(&Ending::default()).unwrap();
        Saved::new(self.writer.get_mut())
    }
}

pub struct Saved {
    pub folder: tempfile::TempDir,
    pub path: PathBuf,
}

impl Saved {
    pub fn new(bytes: &[u8]) -> Saved {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("made.oascope");
        std::fs::write(&path, bytes).unwrap();
        Saved { folder, path }
    }

    pub fn options(&self) -> OpenOptions {
        OpenOptions {
            catalog: Some(Arc::new(Catalog::built_in())),
            cache_folder: Some(self.folder.path().join("cache")),
            ..OpenOptions::default()
        }
    }

    pub fn open(&self) -> Capture {
        Capture::open(&self.path, &self.options()).unwrap()
    }

    pub fn error(&self) -> String {
        Capture::open(&self.path, &self.options()).unwrap_err().to_string()
    }
}

pub fn warning_kinds(capture: &Capture) -> Vec<&str> {
    capture.info().warnings.iter().map(|warning| warning.kind.as_str()).collect()
}

/// Everything about the whole capture, extremes included, as text to compare.
pub fn digest(capture: &Capture) -> String {
    let row =
        capture.total(&capture.select_measured(), &Default::default(), true).unwrap().unwrap();
    format!("{:?}", (row.intervals, row.end_ns, row.values, row.min, row.max))
}
