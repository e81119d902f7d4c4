//! The workloads: who submits which passes in each frame.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::passes::*;

/// What the simulated GPU is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Workload {
    #[default]
    Game,
    Idle,
    MemoryBound,
    ShaderBound,
    VertexBound,
    PixelBound,
    AsyncOverlap,
    SamplerBound,
    LowOccupancy,
    BankConflicts,
    Throttled,
    Training,
}

/// A process that uses the simulated GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Process {
    Application,
    Compositor,
    Browser,
}

/// One stretch of a frame.
pub(crate) struct Pass {
    pub process: Process,
    pub work: &'static Work,
    pub length_ms: f64,
    pub every_frames: u64,
}

/// All that a workload is.
pub(crate) struct Script {
    name: &'static str,
    description: &'static str,
    pub frame_ms: f64,
    pub passes: &'static [Pass],
    /// The usual frequency, from 0 at the part's lowest to 1 at its highest.
    pub frequency: f64,
    /// How much the load differs from one draw to the next.
    pub roughness: f64,
    pub has_hitches: bool,
    /// Whether its frames are shown, and so are zones.
    pub presents: bool,
    /// Its cooling cannot keep up, so that heat holds the frequency down for most of each second.
    pub overheats: bool,
}

const VSYNC_MS: f64 = 1000.0 / 60.0;

const fn pass(work: &'static Work, length_ms: f64) -> Pass {
    Pass { process: Process::Application, work, length_ms, every_frames: 1 }
}

const fn composite(process: Process, length_ms: f64, every_frames: u64) -> Pass {
    Pass { process, work: &COMPOSITING, length_ms, every_frames }
}

/// A benchmark that submits 9.8 ms of work every 10 ms.
const fn benchmark(
    name: &'static str,
    description: &'static str,
    passes: &'static [Pass],
) -> Script {
    Script {
        name,
        description,
        frame_ms: 10.0,
        passes,
        frequency: 0.95,
        roughness: 0.04,
        has_hitches: false,
        presents: true,
        overheats: false,
    }
}

const GAME: Script = Script {
    name: "game",
    description: "A deferred renderer at 60 frames a second, with a hitch every few seconds",
    frame_ms: VSYNC_MS,
    passes: &[
        pass(&SMALL_UPLOAD, 0.15),
        pass(&SHADOW_MAPS, 1.7),
        pass(&G_BUFFER, 2.0),
        pass(&ASYNC_CULLING, 0.9),
        pass(&LIGHTING, 4.6),
        pass(&REFLECTIONS, 0.8),
        pass(&PARTICLES, 1.2),
        pass(&UPSCALING, 0.7),
        pass(&POST_PROCESSING, 1.5),
        composite(Process::Browser, 0.4, 2),
        composite(Process::Compositor, 0.5, 1),
    ],
    frequency: 0.9,
    roughness: 0.12,
    has_hitches: true,
    presents: true,
    overheats: false,
};

const IDLE: Script = Script {
    name: "idle",
    description: "A desktop with little going on",
    frame_ms: VSYNC_MS,
    passes: &[composite(Process::Browser, 0.9, 6), composite(Process::Compositor, 0.6, 1)],
    frequency: 0.08,
    roughness: 0.1,
    has_hitches: false,
    presents: true,
    overheats: false,
};

const TRAINING: Script = Script {
    presents: false,
    ..benchmark(
        "training",
        "The steps of a training run, whose kernels each meet another limit",
        &[
            pass(&MATRIX_PRODUCT, 1.4),
            pass(&STRIDED_TRANSPOSE, 1.6),
            pass(&MATRIX_PRODUCT, 1.4),
            pass(&TINY_KERNELS, 0.9),
            pass(&WEIGHT_UPDATE, 4.5),
        ],
    )
};

impl Workload {
    pub const ALL: &[Workload] = &[
        Self::Game,
        Self::Idle,
        Self::MemoryBound,
        Self::ShaderBound,
        Self::VertexBound,
        Self::PixelBound,
        Self::AsyncOverlap,
        Self::SamplerBound,
        Self::LowOccupancy,
        Self::BankConflicts,
        Self::Throttled,
        Self::Training,
    ];

    pub fn name(self) -> &'static str {
        self.script().name
    }

    pub fn description(self) -> &'static str {
        self.script().description
    }

    pub(crate) fn script(self) -> Script {
        match self {
            Self::Game => GAME,
            Self::Idle => IDLE,
            Self::MemoryBound => benchmark(
                "memory-bound",
                "A kernel that streams through arrays far larger than the caches",
                const { &[pass(&STREAMING_KERNEL, 9.8)] },
            ),
            Self::ShaderBound => benchmark(
                "shader-bound",
                "A long fragment shader over the whole screen",
                const { &[pass(&LIGHTING, 9.5), pass(&G_BUFFER, 0.3)] },
            ),
            Self::VertexBound => benchmark(
                "vertex-bound",
                "Dense meshes that cover few pixels",
                const { &[pass(&SHADOW_MAPS, 9.4), pass(&G_BUFFER, 0.4)] },
            ),
            Self::PixelBound => benchmark(
                "pixel-bound",
                "Many layers of blended particles",
                const { &[pass(&G_BUFFER, 0.3), pass(&PARTICLES, 9.5)] },
            ),
            Self::AsyncOverlap => benchmark(
                "async-overlap",
                "Compute running beside rendering for most of each frame",
                const { &[pass(&G_BUFFER, 1.2), pass(&ASYNC_CULLING, 7.8), pass(&LIGHTING, 0.8)] },
            ),
            Self::SamplerBound => benchmark(
                "sampler-bound",
                "Wide anisotropic filtering of many textures",
                const { &[pass(&HEAVY_FILTERING, 9.8)] },
            ),
            Self::LowOccupancy => benchmark(
                "low-occupancy",
                "Kernels too small to fill the GPU",
                const { &[pass(&TINY_KERNELS, 9.8)] },
            ),
            Self::BankConflicts => benchmark(
                "bank-conflicts",
                "A transpose whose stride keeps hitting one bank of shared local memory",
                const { &[pass(&STRIDED_TRANSPOSE, 9.8)] },
            ),
            Self::Throttled => Script {
                name: "throttled",
                description: "The shader-bound benchmark on a laptop that overheats",
                overheats: true,
                ..Self::ShaderBound.script()
            },
            Self::Training => TRAINING,
        }
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Workload {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|workload| workload.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| Error::UnknownWorkload {
            name: name.to_owned(),
            known: Self::ALL.iter().map(|workload| workload.name()).collect::<Vec<_>>().join(", "),
        })
    }
}
