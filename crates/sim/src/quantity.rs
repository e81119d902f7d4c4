//! The physical quantities that a workload sets and every counter is made of.

use std::ops::{Add, Index, IndexMut, Mul};

/// What the GPU does in a clock, each as a share of what the part could do.
///
/// The quantities do not overlap, so a whole (all stalls, all pixels) is a sum of them and can
/// never be smaller than one of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Clock,
    Busy,
    RenderEngine,
    ComputeEngine,
    CopyEngine,
    /// The render and compute engines at once.
    Overlap,

    VertexShading,
    PixelShading,
    ComputeShading,
    AsyncShading,
    /// The part of shading that is matrix arithmetic.
    Matrix,
    Slm,
    SlmConflicts,
    Rays,

    MemoryStall,
    DependencyStall,
    BarrierStall,
    Occupancy,

    Vertices,
    /// Samples that fail the depth test.
    HiddenPixels,

    OpaquePixels,
    BlendedPixels,
    BackendStall,
    Sampling,
    SamplerStall,

    CacheHits,
    MemoryReads,
    MemoryWrites,
    MemoryQueueFull,
}

pub(crate) const COUNT: usize = Quantity::MemoryQueueFull as usize + 1;

/// The quantities from here on measure work; those before it measure time.
pub(crate) const FIRST_WORK: usize = Quantity::VertexShading as usize;

/// A number for each quantity: a state of the GPU, a total over time, or a counter's weights.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mix(pub [f64; COUNT]);

impl Mix {
    pub const fn of(parts: &[(Quantity, f64)]) -> Self {
        let mut amounts = [0.0; COUNT];
        let mut i = 0;
        while i < parts.len() {
            amounts[parts[i].0 as usize] = parts[i].1;
            i += 1;
        }
        Self(amounts)
    }

    /// The quantities from `first` to `last`, both included.
    pub fn range(&mut self, first: Quantity, last: Quantity) -> &mut [f64] {
        &mut self.0[first as usize..=last as usize]
    }
}

impl Index<Quantity> for Mix {
    type Output = f64;

    fn index(&self, quantity: Quantity) -> &f64 {
        &self.0[quantity as usize]
    }
}

impl IndexMut<Quantity> for Mix {
    fn index_mut(&mut self, quantity: Quantity) -> &mut f64 {
        &mut self.0[quantity as usize]
    }
}

impl From<Quantity> for Mix {
    fn from(quantity: Quantity) -> Self {
        Self::of(&[(quantity, 1.0)])
    }
}

impl<T: Into<Mix>> Add<T> for Mix {
    type Output = Mix;

    fn add(mut self, other: T) -> Mix {
        for (sum, amount) in self.0.iter_mut().zip(other.into().0) {
            *sum += amount;
        }
        self
    }
}

impl<T: Into<Mix>> Add<T> for Quantity {
    type Output = Mix;

    fn add(self, other: T) -> Mix {
        Mix::from(self) + other
    }
}

impl Mul<f64> for Mix {
    type Output = Mix;

    fn mul(self, factor: f64) -> Mix {
        Mix(self.0.map(|amount| amount * factor))
    }
}

impl Mul<f64> for Quantity {
    type Output = Mix;

    fn mul(self, factor: f64) -> Mix {
        Mix::of(&[(self, factor)])
    }
}
