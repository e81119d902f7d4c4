//! Plays a workload as an endless run of draws, each a short stretch of constant load.
//!
//! The scene knows nothing of sets or sampling, so one seed gives the same frames whatever is
//! measured. All noise forgets its past within a few frames: long captures of one workload agree.

use std::collections::VecDeque;
use std::ops::Range;

use oascope_capture::ZoneKind;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::passes::{TEXTURE_UPLOAD, Work};
use crate::quantity::Quantity::*;
use crate::quantity::{FIRST_WORK, Mix};
use crate::workload::{Process, Script};

const DRAW_MS: Range<f64> = 0.08..0.5;
const FIRST_HITCH_MS: Range<f64> = 1200.0..1800.0;
const BETWEEN_HITCHES_MS: Range<f64> = 2600.0..3400.0;
const HITCH_MS: Range<f64> = 34.0..46.0;
/// Even a saturated GPU rests this long between two submissions.
const SUBMISSION_MS: f64 = 0.02;
/// No unit is ever fully used, which also leaves room for the jitter of single reports.
const CEILING: f64 = 0.975;
const THROTTLED_MS_A_SECOND: f64 = 800.0;
/// Of the requested frequency.
const THROTTLED_SHARE: f64 = 0.55;

pub(crate) struct Draw {
    pub end_ms: f64,
    /// `None` while the GPU is idle.
    pub process: Option<Process>,
    pub load: Mix,
    /// From 0 at the part's lowest frequency to 1 at its highest.
    pub frequency: f64,
    /// The same for what the driver asks for, which is more while the GPU is throttled.
    pub requested_frequency: f64,
}

struct Stretch {
    end_ms: f64,
    work: Option<(Process, &'static Work)>,
}

/// A frame or one of its passes.
pub(crate) struct PlannedZone {
    pub kind: ZoneKind,
    pub name: &'static str,
    pub process: Process,
    pub time_ms: Range<f64>,
}

/// First-order autoregressive noise with mean 0 and deviation 1.
#[derive(Clone, Copy)]
struct Drift {
    value: f64,
    memory: f64,
    innovation: f64,
}

impl Drift {
    /// `memory` is the correlation between one step and the next.
    fn new(memory: f64) -> Self {
        // A uniform variable over a width of 1 has a variance of 1/12.
        Self { value: 0.0, memory, innovation: (12.0 * (1.0 - memory * memory)).sqrt() }
    }

    fn step(&mut self, rng: &mut Pcg64Mcg) -> f64 {
        self.value = self.memory * self.value + self.innovation * (rng.random::<f64>() - 0.5);
        self.value
    }
}

pub(crate) struct Scene {
    script: Script,
    /// For the length of each of its passes.
    factors: Vec<f64>,
    intensity: f64,
    has_compute_engine: bool,
    rng: Pcg64Mcg,
    now_ms: f64,
    frame: u64,
    frame_due_ms: f64,
    next_hitch_ms: f64,
    stretches: VecDeque<Stretch>,
    frequency: f64,
    requested_frequency: f64,
    complexity: Drift,
    power: Drift,
    /// For shading, geometry, pixels and memory.
    unit_noise: [Drift; 4],
    /// In order of start, up to the end of the present frame.
    pub zones: VecDeque<PlannedZone>,
}

impl Scene {
    pub fn new(
        script: Script,
        factors: Vec<f64>,
        seed: u64,
        intensity: f64,
        has_compute_engine: bool,
    ) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        Self {
            intensity,
            has_compute_engine,
            now_ms: 0.0,
            frame: 0,
            frame_due_ms: 0.0,
            next_hitch_ms: rng.random_range(FIRST_HITCH_MS),
            stretches: VecDeque::new(),
            frequency: script.frequency,
            requested_frequency: script.frequency,
            complexity: Drift::new(0.75),
            power: Drift::new(0.75),
            unit_noise: [Drift::new(0.6); 4],
            zones: VecDeque::new(),
            script,
            factors,
            rng,
        }
    }

    pub fn next_draw(&mut self) -> Draw {
        self.stretches.pop_front_if(|stretch| stretch.end_ms <= self.now_ms);
        if self.stretches.is_empty() {
            self.plan_frame();
        }
        let Stretch { end_ms, work } = self.stretches[0];
        let load = match work {
            Some((_, work)) => {
                self.now_ms = end_ms.min(self.now_ms + self.rng.random_range(DRAW_MS));
                self.vary(work.load)
            }
            None => {
                self.now_ms = end_ms;
                Mix::from(Clock)
            }
        };
        let process = work.map(|(process, _)| process);
        let Self { frequency, requested_frequency, .. } = *self;
        Draw { end_ms: self.now_ms, process, load, frequency, requested_frequency }
    }

    fn plan_frame(&mut self) {
        let Self { script, rng, stretches, .. } = self;
        self.requested_frequency =
            (script.frequency + 0.018 * self.power.step(rng)).clamp(0.0, 1.0);
        let is_throttled = script.overheats && self.now_ms % 1000.0 < THROTTLED_MS_A_SECOND;
        self.frequency =
            self.requested_frequency * if is_throttled { THROTTLED_SHARE } else { 1.0 };
        let complexity = 1.0 + 0.3 * script.roughness * self.complexity.step(rng);
        // The same work takes longer at a lower frequency.
        let slowdown = 1.0 + 0.6 * (script.frequency - self.frequency);
        let mut end_ms = self.now_ms;

        if script.has_hitches && self.now_ms >= self.next_hitch_ms {
            let factor = self.factors[script.passes.len()];
            end_ms += factor * self.intensity * rng.random_range(HITCH_MS);
            let work = Some((Process::Application, &TEXTURE_UPLOAD));
            stretches.push_back(Stretch { end_ms, work });
            self.next_hitch_ms = end_ms + rng.random_range(BETWEEN_HITCHES_MS);
            self.frame_due_ms = end_ms;
        }
        let passes = script.passes.iter().zip(&self.factors);
        for (pass, factor) in
            passes.filter(|(pass, _)| self.frame.is_multiple_of(pass.every_frames))
        {
            let own = 1.0 + script.roughness * rng.random_range(-0.7..0.7);
            end_ms += pass.length_ms * factor * self.intensity * complexity * slowdown * own;
            stretches.push_back(Stretch { end_ms, work: Some((pass.process, pass.work)) });
        }
        // A late frame is made up for by the next ones, so the frame rate holds while it can.
        self.frame_due_ms += script.frame_ms;
        let end_ms = self.frame_due_ms.max(end_ms + SUBMISSION_MS);
        stretches.push_back(Stretch { end_ms, work: None });
        self.frame += 1;
        self.plan_zones(end_ms);
    }

    /// The frames are those of the first process that draws in each.
    fn plan_zones(&mut self, frame_end_ms: f64) {
        let presenter = self.script.passes.iter().find(|pass| pass.every_frames == 1);
        self.zones.extend(presenter.filter(|_| self.script.presents).map(|pass| PlannedZone {
            kind: ZoneKind::Frame,
            name: "Frame",
            process: pass.process,
            time_ms: self.now_ms..frame_end_ms,
        }));
        let mut start_ms = self.now_ms;
        for &Stretch { end_ms, work } in &self.stretches {
            let time_ms = std::mem::replace(&mut start_ms, end_ms)..end_ms;
            self.zones.extend(work.map(|(process, &Work { kind, name, .. })| PlannedZone {
                kind,
                name,
                process,
                time_ms,
            }));
        }
    }

    /// One draw's load: the pass's average with noise, kept within what hardware can do.
    fn vary(&mut self, mut load: Mix) -> Mix {
        let Self { rng, script, .. } = self;
        let [shading, geometry, pixels, memory] =
            self.unit_noise.each_mut().map(|noise| script.roughness * noise.step(rng));
        scale(load.range(VertexShading, Rays), 1.0 + 0.6 * shading);
        scale(load.range(MemoryStall, BarrierStall), 1.0 + 0.5 * (memory - shading));
        scale(load.range(Vertices, HiddenPixels), 1.0 + geometry);
        scale(load.range(OpaquePixels, SamplerStall), 1.0 + 0.7 * pixels + 0.3 * shading);
        scale(load.range(CacheHits, MemoryWrites), 1.0 + 0.6 * memory + 0.2 * pixels);
        load[Occupancy] *= 1.0 + 0.2 * (shading + pixels);

        let executing: f64 = load.range(VertexShading, AsyncShading).iter().sum();
        let stalled: f64 = load.range(MemoryStall, BarrierStall).iter().sum();
        if executing + stalled > CEILING {
            scale(load.range(VertexShading, BarrierStall), CEILING / (executing + stalled));
        }
        // An EU that holds a thread is either executing or stalled.
        load[Occupancy] = load[Occupancy].min(executing + stalled);
        limit_sum(load.range(OpaquePixels, BlendedPixels));
        limit_sum(load.range(MemoryReads, MemoryWrites));
        limit_sum(load.range(Slm, SlmConflicts));
        load.0[FIRST_WORK..].iter_mut().for_each(|share| *share = share.min(CEILING));

        if !self.has_compute_engine {
            load[RenderEngine] = load[RenderEngine].max(load[ComputeEngine]);
            load[ComputeEngine] = 0.0;
        }
        load[Overlap] = load[RenderEngine].min(load[ComputeEngine]);
        load[Busy] = 1.0;
        load[Clock] = 1.0;
        load
    }
}

fn scale(shares: &mut [f64], factor: f64) {
    shares.iter_mut().for_each(|share| *share *= factor);
}

fn limit_sum(shares: &mut [f64]) {
    let sum: f64 = shares.iter().sum();
    if sum > CEILING {
        scale(shares, CEILING / sum);
    }
}
