//! Runs loops with the widest vectors that this CPU has.

mod plain;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use plain::Bounds;
pub(crate) use plain::{TILE, TWO_TO_52};

use crate::Deltas;

/// An instruction set that this CPU is known to have: only detection makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Simd {
    /// Every level that this CPU can run, narrowest first.
    pub fn available() -> impl Iterator<Item = Simd> {
        #[cfg(target_arch = "x86_64")]
        let vector = {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("fma");
            let avx512 =
                avx2 && has!("avx512f") && has!("avx512dq") && has!("avx512vl") && has!("avx512bw");
            [avx2.then_some(Level::Avx2), avx512.then_some(Level::Avx512)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let vector = [None];
        std::iter::once(Level::Portable).chain(vector.into_iter().flatten()).map(Simd)
    }

    pub fn best() -> Simd {
        Simd::available().last().unwrap_or(Simd(Level::Portable))
    }

    /// Calls `work`, which must be `#[inline(always)]` all the way down to gain from the wider vectors.
    #[allow(unsafe_code)]
    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            Level::Portable => work(),
            // SAFETY: this level is made only after its features were detected.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(work) },
        }
    }

    /// Of `values`, and of their products with as many `factors`, which are 1 unless given. NaN is passed over.
    #[allow(unsafe_code)]
    #[inline]
    pub fn bounds(self, values: &[f64], factors: Option<&[f64]>) -> [Bounds; 2] {
        match self.0 {
            Level::Portable => plain::bounds(values, factors),
            // SAFETY: this level is made only after its features were detected.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::bounds_256(values, factors) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::bounds_512(values, factors) },
        }
    }

    /// Writes the slots of one tile to columns of floats, which is exact below 2^52. Gives the bits seen in each slot.
    #[allow(unsafe_code)]
    #[inline]
    pub(crate) fn transpose(
        self,
        deltas: &[Deltas],
        tile: usize,
        columns: [&mut [f64]; TILE],
    ) -> [u64; TILE] {
        match self.0 {
            Level::Portable => plain::transpose(deltas, tile, columns),
            // SAFETY: both levels are made only after AVX2 was detected.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 | Level::Avx512 => unsafe { x86::transpose(deltas, tile, columns) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,avx512f,avx512dq,avx512vl,avx512bw")]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;
    use crate::MAX_SLOTS;

    #[test]
    fn bounds_equal_a_plain_loop_at_every_level() {
        let mut random = Pcg64::seed_from_u64(1);
        for length in 0..=128 {
            let mut column = || -> Vec<f64> {
                let value = |_| Some(random.random_range(-9.0..9.0)).filter(|value| *value < 6.0);
                (0..length).map(value).map(|value| value.unwrap_or(f64::NAN)).collect()
            };
            let (values, factors) = (column(), column());
            let products: Vec<f64> = values.iter().zip(&factors).map(|(a, b)| a * b).collect();
            let expected = |numbers: &[f64]| Bounds {
                min: numbers.iter().copied().fold(f64::INFINITY, f64::min),
                max: numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            };
            for simd in Simd::available() {
                assert_eq!(simd.bounds(&values, None), [expected(&values); 2], "{simd:?}");
                assert_eq!(
                    simd.bounds(&values, Some(&factors)),
                    [expected(&values), expected(&products)],
                    "{simd:?}"
                );
            }
        }
    }

    #[test]
    fn each_slot_lands_in_its_column_at_every_level() {
        let mut random = Pcg64::seed_from_u64(2);
        for (length, tile) in (0..MAX_SLOTS / TILE).enumerate() {
            let mut draw = || random.random::<u64>() >> random.random_range(12..64);
            let rows: Vec<Deltas> = (0..length).map(|_| std::array::from_fn(|_| draw())).collect();
            for simd in Simd::available() {
                let mut columns = [(); TILE].map(|()| vec![f64::NAN; length]);
                let bits_seen =
                    simd.transpose(&rows, tile, columns.each_mut().map(Vec::as_mut_slice));
                for lane in 0..TILE {
                    let slot = || rows.iter().map(|row| row[tile * TILE + lane]);
                    assert_eq!(columns[lane], slot().map(|whole| whole as f64).collect::<Vec<_>>());
                    assert_eq!(bits_seen[lane], slot().fold(0, |bits, whole| bits | whole));
                }
            }
        }
    }
}
