//! The kinds of work that frames are made of, each as its average load on the GPU.

use oascope_capture::ZoneKind;

use crate::quantity::Quantity::*;
use crate::quantity::{Mix, Quantity};

pub(crate) struct Work {
    pub kind: ZoneKind,
    pub name: &'static str,
    pub load: Mix,
}

const fn work(kind: ZoneKind, name: &'static str, load: &[(Quantity, f64)]) -> Work {
    Work { kind, name, load: Mix::of(load) }
}

/// Depth only: a flood of triangles and no colour.
#[rustfmt::skip]
pub(crate) const SHADOW_MAPS: Work = work(ZoneKind::Pass, "Shadow maps", &[
    (RenderEngine, 1.0), (VertexShading, 0.34), (PixelShading, 0.02),
    (MemoryStall, 0.17), (DependencyStall, 0.06), (Occupancy, 0.42),
    (Vertices, 0.84), (HiddenPixels, 0.22), (OpaquePixels, 0.02), (Sampling, 0.02),
    (CacheHits, 0.16), (MemoryReads, 0.2), (MemoryWrites, 0.08),
]);

/// Textured meshes into several render targets.
#[rustfmt::skip]
pub(crate) const G_BUFFER: Work = work(ZoneKind::Pass, "G-buffer", &[
    (RenderEngine, 1.0), (VertexShading, 0.11), (PixelShading, 0.37),
    (MemoryStall, 0.29), (DependencyStall, 0.07), (Occupancy, 0.76),
    (Vertices, 0.24), (HiddenPixels, 0.3), (OpaquePixels, 0.32), (BackendStall, 0.06),
    (Sampling, 0.55), (SamplerStall, 0.025),
    (CacheHits, 0.4), (MemoryReads, 0.25), (MemoryWrites, 0.17), (MemoryQueueFull, 0.05),
]);

/// Light culling on a compute engine, filling the EUs that geometry leaves free.
#[rustfmt::skip]
pub(crate) const ASYNC_CULLING: Work = work(ZoneKind::Pass, "Light culling", &[
    (RenderEngine, 1.0), (ComputeEngine, 1.0),
    (VertexShading, 0.1), (PixelShading, 0.14), (AsyncShading, 0.3),
    (Slm, 0.2), (SlmConflicts, 0.006),
    (MemoryStall, 0.22), (DependencyStall, 0.05), (BarrierStall, 0.06), (Occupancy, 0.84),
    (Vertices, 0.18), (HiddenPixels, 0.12), (OpaquePixels, 0.12),
    (Sampling, 0.25), (SamplerStall, 0.01),
    (CacheHits, 0.35), (MemoryReads, 0.23), (MemoryWrites, 0.1), (MemoryQueueFull, 0.02),
]);

/// A long fragment shader over the whole screen.
#[rustfmt::skip]
pub(crate) const LIGHTING: Work = work(ZoneKind::Pass, "Lighting", &[
    (RenderEngine, 1.0), (VertexShading, 0.002), (PixelShading, 0.87),
    (MemoryStall, 0.04), (DependencyStall, 0.05), (Occupancy, 0.93),
    (Vertices, 0.001), (OpaquePixels, 0.03), (Sampling, 0.3), (SamplerStall, 0.005),
    (CacheHits, 0.3), (MemoryReads, 0.15), (MemoryWrites, 0.04),
]);

#[rustfmt::skip]
pub(crate) const REFLECTIONS: Work = work(ZoneKind::Pass, "Reflections", &[
    (RenderEngine, 1.0), (ComputeShading, 0.36), (Rays, 0.7), (Slm, 0.03),
    (MemoryStall, 0.42), (DependencyStall, 0.08), (BarrierStall, 0.02), (Occupancy, 0.83),
    (Sampling, 0.18), (SamplerStall, 0.02),
    (CacheHits, 0.5), (MemoryReads, 0.33), (MemoryWrites, 0.04), (MemoryQueueFull, 0.04),
]);

/// Layer upon layer of blended quads with a trivial shader.
#[rustfmt::skip]
pub(crate) const PARTICLES: Work = work(ZoneKind::Pass, "Particles", &[
    (RenderEngine, 1.0), (VertexShading, 0.01), (PixelShading, 0.3),
    (MemoryStall, 0.36), (DependencyStall, 0.04), (Occupancy, 0.62),
    (Vertices, 0.02), (HiddenPixels, 0.05), (OpaquePixels, 0.04), (BlendedPixels, 0.85),
    (BackendStall, 0.6), (Sampling, 0.4), (SamplerStall, 0.01),
    (CacheHits, 0.6), (MemoryReads, 0.17), (MemoryWrites, 0.2), (MemoryQueueFull, 0.06),
]);

/// A neural upscaler.
#[rustfmt::skip]
pub(crate) const UPSCALING: Work = work(ZoneKind::Pass, "Upscaling", &[
    (RenderEngine, 1.0), (ComputeShading, 0.66), (Matrix, 0.45),
    (Slm, 0.35), (SlmConflicts, 0.01),
    (MemoryStall, 0.12), (DependencyStall, 0.05), (BarrierStall, 0.08), (Occupancy, 0.87),
    (Sampling, 0.06), (CacheHits, 0.3), (MemoryReads, 0.2), (MemoryWrites, 0.1),
]);

/// Bloom and tone mapping: whole images read and written for little arithmetic.
#[rustfmt::skip]
pub(crate) const POST_PROCESSING: Work = work(ZoneKind::Pass, "Post-processing", &[
    (RenderEngine, 1.0), (PixelShading, 0.1), (ComputeShading, 0.09), (Slm, 0.04),
    (MemoryStall, 0.7), (DependencyStall, 0.03), (BarrierStall, 0.02), (Occupancy, 0.91),
    (Vertices, 0.001), (OpaquePixels, 0.12), (BackendStall, 0.1),
    (Sampling, 0.35), (SamplerStall, 0.04),
    (CacheHits, 0.14), (MemoryReads, 0.58), (MemoryWrites, 0.28), (MemoryQueueFull, 0.92),
]);

/// Windows copied and blended onto the screen.
#[rustfmt::skip]
pub(crate) const COMPOSITING: Work = work(ZoneKind::Pass, "Compositing", &[
    (RenderEngine, 1.0), (VertexShading, 0.003), (PixelShading, 0.18),
    (MemoryStall, 0.4), (DependencyStall, 0.03), (Occupancy, 0.55),
    (Vertices, 0.003), (OpaquePixels, 0.2), (BlendedPixels, 0.1), (BackendStall, 0.08),
    (Sampling, 0.35), (SamplerStall, 0.02),
    (CacheHits, 0.12), (MemoryReads, 0.22), (MemoryWrites, 0.2), (MemoryQueueFull, 0.1),
]);

/// A frame's constants and vertices, copied in before it is drawn.
#[rustfmt::skip]
pub(crate) const SMALL_UPLOAD: Work = work(ZoneKind::Copy, "Constants upload", &[
    (CopyEngine, 1.0), (CacheHits, 0.02), (MemoryReads, 0.2), (MemoryWrites, 0.2),
]);

/// Textures streamed in while rendering waits for them: the hitch.
#[rustfmt::skip]
pub(crate) const TEXTURE_UPLOAD: Work = work(ZoneKind::Copy, "Texture upload", &[
    (CopyEngine, 1.0),
    (CacheHits, 0.02), (MemoryReads, 0.43), (MemoryWrites, 0.49), (MemoryQueueFull, 0.96),
]);

/// A kernel that runs through arrays far larger than the caches.
#[rustfmt::skip]
pub(crate) const STREAMING_KERNEL: Work = work(ZoneKind::Kernel, "stream_triad", &[
    (ComputeEngine, 1.0), (ComputeShading, 0.12),
    (MemoryStall, 0.8), (DependencyStall, 0.03), (Occupancy, 0.92),
    (CacheHits, 0.05), (MemoryReads, 0.61), (MemoryWrites, 0.29), (MemoryQueueFull, 0.95),
]);

/// A tiled matrix product that keeps the matrix engines fed.
#[rustfmt::skip]
pub(crate) const MATRIX_PRODUCT: Work = work(ZoneKind::Kernel, "gemm", &[
    (ComputeEngine, 1.0), (ComputeShading, 0.82), (Matrix, 0.74), (Slm, 0.3), (SlmConflicts, 0.004),
    (MemoryStall, 0.08), (DependencyStall, 0.03), (BarrierStall, 0.04), (Occupancy, 0.9),
    (CacheHits, 0.55), (MemoryReads, 0.2), (MemoryWrites, 0.06),
]);

/// An optimiser's step, which reads and writes every weight for a few operations each.
pub(crate) const WEIGHT_UPDATE: Work = Work { name: "adam_update", ..STREAMING_KERNEL };

/// Wide anisotropic filtering of textures that fit in the caches.
#[rustfmt::skip]
pub(crate) const HEAVY_FILTERING: Work = work(ZoneKind::Pass, "Texture filtering", &[
    (RenderEngine, 1.0), (VertexShading, 0.01), (PixelShading, 0.2),
    (MemoryStall, 0.7), (DependencyStall, 0.03), (Occupancy, 0.92),
    (Vertices, 0.02), (HiddenPixels, 0.02), (OpaquePixels, 0.05),
    (Sampling, 0.95), (SamplerStall, 0.4),
    (CacheHits, 0.6), (MemoryReads, 0.2), (MemoryWrites, 0.03),
]);

/// Too few workgroups to fill the GPU.
#[rustfmt::skip]
pub(crate) const TINY_KERNELS: Work = work(ZoneKind::Kernel, "small_reduction", &[
    (ComputeEngine, 1.0), (ComputeShading, 0.13), (Slm, 0.01),
    (MemoryStall, 0.15), (DependencyStall, 0.08), (BarrierStall, 0.01), (Occupancy, 0.14),
    (CacheHits, 0.06), (MemoryReads, 0.04), (MemoryWrites, 0.02),
]);

/// A transpose through shared local memory, with a stride that keeps hitting one bank.
#[rustfmt::skip]
pub(crate) const STRIDED_TRANSPOSE: Work = work(ZoneKind::Kernel, "transpose", &[
    (ComputeEngine, 1.0), (ComputeShading, 0.22), (Slm, 0.3), (SlmConflicts, 0.55),
    (MemoryStall, 0.5), (DependencyStall, 0.03), (BarrierStall, 0.19), (Occupancy, 0.9),
    (CacheHits, 0.2), (MemoryReads, 0.12), (MemoryWrites, 0.12),
]);
