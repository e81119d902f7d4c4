//! Samples a scene as the OA unit would.

use std::ops::Range;
use std::sync::Arc;

use oascope_capture::{ZoneKind, ZoneLabel};
use oascope_metrics::{Device, Generation, MAX_SLOTS, MetricSet, ReportFormat, ReportHeader};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::part::Capacity;
use crate::quantity::{FIRST_WORK, Mix, Quantity};
use crate::scene::{Draw, Scene};
use crate::vitals::{VitalSums, Vitals};
use crate::wiring::Wiring;
use crate::workload::Process;
use crate::{Error, Variation, Workload, device};

/// How far the work in a single report strays from that of its draw.
const JITTER: f64 = 0.02;

/// What to simulate. The same settings always give the same bytes.
#[derive(Clone, Debug)]
pub struct Settings {
    /// All of one platform. The first is measured until [`Simulator::switch_set`].
    pub sets: Vec<Arc<MetricSet>>,
    pub workload: Workload,
    pub seed: u64,
    /// Between timer reports. Any length will do, not only those that hardware offers.
    pub period_ns: u64,
    /// Scales the work in every frame. Until the GPU is full, 1.1 raises every rate by 10 %.
    pub intensity: f64,
    pub variation: Variation,
    /// In a whole capture of several sets, how long each is measured at a stretch.
    pub turn_ns: u64,
}

impl Settings {
    /// The game, at seed 0, sampled every millisecond.
    pub fn new(sets: Vec<Arc<MetricSet>>) -> Self {
        Self {
            sets,
            workload: Workload::Game,
            seed: 0,
            period_ns: 1_000_000,
            intensity: 1.0,
            variation: Variation::default(),
            turn_ns: 100_000_000,
        }
    }

    /// The same for one built-in set, such as `("ptl", "RenderBasic")`.
    pub fn built_in(platform: &str, set: &str) -> Result<Self, Error> {
        let platform = oascope_metrics::Platform::named(platform)?;
        Ok(Self::new(vec![oascope_metrics::Catalog::built_in().load(platform, set)?]))
    }

    pub fn workload(self, workload: Workload) -> Self {
        Self { workload, ..self }
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn period_ns(self, period_ns: u64) -> Self {
        Self { period_ns, ..self }
    }

    pub fn intensity(self, intensity: f64) -> Self {
        Self { intensity, ..self }
    }

    pub fn variation(self, variation: Variation) -> Self {
        Self { variation, ..self }
    }

    pub fn turn_ns(self, turn_ns: u64) -> Self {
        Self { turn_ns, ..self }
    }
}

/// A simulated process and its time on each engine so far, as DRM fdinfo would give it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Client {
    pub pid: u32,
    pub name: &'static str,
    /// The id that its reports carry.
    pub context: u32,
    pub render_ns: u64,
    pub compute_ns: u64,
    pub copy_ns: u64,
}

/// A frame, pass or kernel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone {
    pub label: ZoneLabel,
    pub time_ns: Range<u64>,
}

/// A GPU under load with an open OA stream. Time starts at 0 and moves only when asked.
pub struct Simulator {
    settings: Settings,
    device: Device,
    capacity: Capacity,
    wirings: Vec<Wiring>,
    set: usize,
    scene: Scene,
    draw: Draw,
    draw_end: u64,
    period_ticks: u64,
    /// Times are timestamp ticks since the start.
    now: u64,
    next_timer: u64,
    first_timestamp: u64,
    /// Since the last report, in clocks.
    done: Mix,
    counters: [u64; MAX_SLOTS],
    rounding: Pcg64Mcg,
    /// By process: on the render, compute and copy engines.
    engine_ticks: [[u64; 3]; 3],
    vitals: VitalSums,
}

impl Simulator {
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let platform = settings.sets.first().ok_or(Error::NoSet)?.platform;
        if let Some(other) = settings.sets.iter().find(|set| set.platform != platform) {
            return Err(Error::MixedPlatforms(platform.name, other.platform.name));
        }
        if !(0.01..=100.0).contains(&settings.intensity) {
            return Err(Error::BadIntensity(settings.intensity));
        }
        let device = device(platform);
        let wirings = settings.sets.iter().map(|set| Wiring::new(set, &device));
        let has_compute_engine = platform.generation >= Generation::Gen12;
        let mut script = settings.workload.script();
        if settings.variation.uncapped {
            script.frame_ms = 0.0;
        }
        let factors = settings.variation.factors(&script, settings.seed)?;
        let mut scene =
            Scene::new(script, factors, settings.seed, settings.intensity, has_compute_engine);
        let mut rounding = Pcg64Mcg::seed_from_u64(!settings.seed);
        let mut simulator = Self {
            capacity: Capacity::of(platform),
            wirings: wirings.collect::<Result<_, _>>()?,
            set: 0,
            draw: scene.next_draw(),
            draw_end: 0,
            period_ticks: device.ns_to_ticks(settings.period_ns).max(2),
            now: 0,
            next_timer: 0,
            // Hardware counters are never at 0 when a stream opens.
            first_timestamp: rounding.random_range(1 << 28..1 << 31),
            done: Mix::default(),
            counters: std::array::from_fn(|_| rounding.random::<u32>().into()),
            engine_ticks: [[0; 3]; 3],
            vitals: VitalSums::default(),
            rounding,
            scene,
            device,
            settings,
        };
        simulator.draw_end = simulator.ms_to_ticks(simulator.draw.end_ms);
        Ok(simulator)
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The counters of a set that no model stands behind. They are valid, and merely follow how
    /// busy the GPU is. Empty for every built-in set.
    pub fn unmodelled_counters(&self, set: usize) -> &[String] {
        &self.wirings[set].unmodelled
    }

    /// Measures another of the settings' sets from now on. The workload runs on undisturbed.
    pub fn switch_set(&mut self, set: usize) {
        assert!(set < self.wirings.len(), "the settings have no set {set}");
        self.set = set;
    }

    /// The GPU's timestamp at a time, before it wraps: what a CPU correlation reads.
    pub fn timestamp_at(&self, time_ns: u64) -> u64 {
        self.first_timestamp + self.device.ns_to_ticks(time_ns)
    }

    /// Appends the raw reports up to and including `time_ns` that have not been given yet.
    pub fn advance_to(&mut self, time_ns: u64, reports: &mut Vec<u8>) {
        let end = self.device.ns_to_ticks(time_ns);
        loop {
            let next = self.next_timer.min(self.draw_end);
            if next > end {
                return;
            }
            self.run_until(next);
            let mut switched = next == 0;
            let process = self.draw.process;
            while self.draw_end <= next {
                self.draw = self.scene.next_draw();
                self.draw_end = self.ms_to_ticks(self.draw.end_ms);
            }
            switched |= self.draw.process != process;

            let mut reasons = 0;
            if switched && self.device.platform.generation > Generation::Gen7 {
                reasons |= ReportHeader::REASON_CONTEXT_SWITCH;
            }
            if next == self.next_timer {
                reasons |= ReportHeader::REASON_TIMER;
                self.next_timer += self.period_ticks;
            }
            if reasons != 0 {
                self.write_report(reasons, reports);
            }
        }
    }

    /// The processes that have the GPU open.
    pub fn clients(&self) -> Vec<Client> {
        let processes = [Process::Application, Process::Compositor, Process::Browser];
        let clients = processes.into_iter().map(|process| {
            let (pid, name) = self.pid_and_name(process);
            let ticks = self.engine_ticks[process as usize];
            let [render_ns, compute_ns, copy_ns] = ticks.map(|t| self.device.ticks_to_ns(t));
            let context = context_id(process);
            Client { pid, name, context, render_ns, compute_ns, copy_ns }
        });
        clients.collect()
    }

    /// Since the last call. `None` if no report or draw has ended in that time.
    pub fn take_vitals(&mut self) -> Option<Vitals> {
        let overheats = self.settings.workload.script().overheats;
        std::mem::take(&mut self.vitals).means(&self.capacity, overheats)
    }

    /// The zones that have begun since the last call, in order of start. The last may not have ended yet.
    pub fn take_zones(&mut self) -> Vec<Zone> {
        let mut zones = Vec::new();
        while let Some(zone) = self.scene.zones.front()
            && self.ms_to_ticks(zone.time_ms.start) <= self.now
        {
            let ((pid, name), ns) = (self.pid_and_name(zone.process), |ms| {
                self.device.ticks_to_ns(self.ms_to_ticks(ms))
            });
            let label = ZoneLabel {
                process: Some(oascope_capture::Process { pid, name: name.to_owned() }),
                queue: (zone.kind != ZoneKind::Frame).then(|| "Queue".to_owned()),
                ..ZoneLabel::new(zone.kind, zone.name)
            };
            zones.push(Zone { label, time_ns: ns(zone.time_ms.start)..ns(zone.time_ms.end) });
            self.scene.zones.pop_front();
        }
        zones
    }

    /// Like [`Simulator::advance_to`], and then writes a report at once, as a driver can for a query.
    pub fn report_at(&mut self, time_ns: u64, reports: &mut Vec<u8>) {
        self.advance_to(time_ns, reports);
        self.run_until(self.device.ns_to_ticks(time_ns).max(self.now));
        self.write_report(0, reports);
    }

    fn pid_and_name(&self, process: Process) -> (u32, &'static str) {
        match process {
            Process::Application if self.settings.workload == Workload::Game => (4242, "sim-game"),
            Process::Application => (4242, "sim-benchmark"),
            Process::Compositor => (1187, "sim-compositor"),
            Process::Browser => (2931, "sim-browser"),
        }
    }

    fn ms_to_ticks(&self, ms: f64) -> u64 {
        (ms * self.device.timestamp_hz as f64 * 1e-3) as u64
    }

    fn run_until(&mut self, time: u64) {
        let Draw { process, load, frequency, .. } = &self.draw;
        let Capacity { min_hz, max_hz, .. } = self.capacity;
        let ticks = time - self.now;
        let hz = min_hz + (max_hz - min_hz) * frequency;
        let clocks = ticks as f64 * hz / self.device.timestamp_hz as f64;
        for (done, share) in self.done.0.iter_mut().zip(&load.0) {
            *done += share * clocks;
        }
        if let Some(process) = *process {
            let engines = [Quantity::RenderEngine, Quantity::ComputeEngine, Quantity::CopyEngine];
            for (total, engine) in self.engine_ticks[process as usize].iter_mut().zip(engines) {
                *total += if load[engine] > 0.0 { ticks } else { 0 };
            }
        }
        self.vitals.add(&self.draw, ticks);
        self.now = time;
    }

    fn write_report(&mut self, reasons: u32, reports: &mut Vec<u8>) {
        let mut done = std::mem::take(&mut self.done);
        // Kept off 0 and 1, where a float's last bit could move a whole number.
        let dither = 0.001 + 0.998 * self.rounding.random::<f64>();
        let jitter = 1.0 + JITTER * (2.0 * self.rounding.random::<f64>() - 1.0);
        // Shares are of the clocks that the report will show, so none can pass 100 %.
        let clocks = done[Quantity::Clock];
        let to_whole_clocks = (clocks + dither) as u64 as f64 / clocks.max(1.0);
        let (time, work) = done.0.split_at_mut(FIRST_WORK);
        time.iter_mut().for_each(|amount| *amount *= to_whole_clocks);
        work.iter_mut().for_each(|amount| *amount *= to_whole_clocks * jitter);

        let wiring = &self.wirings[self.set];
        wiring.count(&done, dither, &mut self.counters);
        self.counters[ReportFormat::TIME_SLOT] = self.first_timestamp + self.now;

        let generation = self.device.platform.generation;
        // From XeHP on, only a context-switch report names a context.
        let names_context =
            generation < Generation::XeHp || reasons & ReportHeader::REASON_CONTEXT_SWITCH != 0;
        let context = self.draw.process.filter(|_| names_context).map(context_id);
        let id = ReportHeader::id_for(generation, reasons, context.is_some());
        // Before XeHP, i915 overwrites the id of an idle report.
        let no_context = if generation < Generation::XeHp { u32::MAX } else { 0 };
        let start = reports.len();
        reports.resize(start + wiring.format.size(), 0);
        let report = &mut reports[start..];
        wiring.format.encode(id, context.unwrap_or(no_context), &self.counters, report);
    }
}

/// Multiples of 0x80 survive the context mask of every generation.
fn context_id(process: Process) -> u32 {
    0x80 * (process as u32 + 1)
}
