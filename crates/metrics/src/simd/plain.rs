//! The portable twins of the hand-written loops, which also finish what is left past the last whole vector.

use crate::Deltas;

/// The slots that become columns in one step.
pub(crate) const TILE: usize = 4;

/// Its mantissa holds a smaller integer as it is, which converts either way with no 64-bit instruction.
pub(crate) const TWO_TO_52: f64 = (1u64 << 52) as f64;

/// The least and greatest of some numbers. With none, `min` lies above `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: f64,
    pub max: f64,
}

#[inline(always)]
pub fn transpose(deltas: &[Deltas], tile: usize, columns: [&mut [f64]; TILE]) -> [u64; TILE] {
    let mut bits_seen = [0; TILE];
    for (lane, column) in columns.into_iter().enumerate() {
        for (cell, row) in column.iter_mut().zip(deltas) {
            let whole = row[tile * TILE + lane];
            bits_seen[lane] |= whole;
            *cell = f64::from_bits(whole | TWO_TO_52.to_bits()) - TWO_TO_52;
        }
    }
    bits_seen
}

#[inline(always)]
pub fn bounds(values: &[f64], factors: Option<&[f64]>) -> [Bounds; 2] {
    let own = bounds_of(values.iter().copied());
    let products = |factors: &[f64]| bounds_of(values.iter().zip(factors).map(|(a, b)| a * b));
    [own, factors.map_or(own, products)]
}

/// Unlike `f64::min`, each comparison is a single instruction.
#[inline(always)]
fn bounds_of(values: impl Iterator<Item = f64>) -> Bounds {
    values.fold(Bounds { min: f64::INFINITY, max: f64::NEG_INFINITY }, |known, value| Bounds {
        min: if value < known.min { value } else { known.min },
        max: if value > known.max { value } else { known.max },
    })
}
