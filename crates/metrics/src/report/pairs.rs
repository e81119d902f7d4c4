//! Deltas of many pairs of reports at once. Each pair is two offsets in `bytes`.

use super::{
    A24U40, A32U40, A45, Deltas, HIGH_BYTES_OFFSET, MAX_SLOTS, MPEC8U32, MPEC8U64, PEC64U64,
    ReportFormat, Run, mask,
};
use crate::Simd;

const MAX_RUN: usize = 64;
/// The length of a report up to XeHP, media apart.
const NARROW_WORDS: usize = 64;

impl ReportFormat {
    /// [`ReportFormat::deltas`] of each pair.
    pub fn deltas_of_pairs(self, simd: Simd, bytes: &[u8], pairs: &[[u32; 2]], out: &mut [Deltas]) {
        // Spelling out each run lets the compiler see its length and offset.
        macro_rules! store {
            ($runs:ident: $($index:literal)*) => {
                simd.run(
                    #[inline(always)]
                    || for (&pair, deltas) in pairs.iter().zip(out) {
                        let (reports, mut slot) = (self.reports(bytes, pair), 0);
                        $(
                            let count = $runs[$index].count;
                            deltas[slot..][..count].copy_from_slice(&subtract($runs[$index], reports)[..count]);
                            slot += count;
                        )*
                        deltas[slot..].fill(0);
                    },
                )
            };
        }
        match self {
            Self::A45 => store!(A45: 0 1 2 3),
            Self::A32u40 => store!(A32U40: 0 1 2 3 4 5),
            Self::A24u40 => store!(A24U40: 0 1 2 3 4 5 6 7 8 9),
            Self::Mpec8u32 => store!(MPEC8U32: 0 1 2 3 4),
            Self::Mpec8u64 => store!(MPEC8U64: 0 1 2 3 4),
            Self::Pec64u64 => store!(PEC64U64: 0 1 2),
        }
    }

    /// Each slot's deltas added up. `None` where a sum might not fit: with 64-bit counters, or millions of pairs.
    pub fn sum_of_pairs(self, simd: Simd, bytes: &[u8], pairs: &[[u32; 2]]) -> Option<Deltas> {
        if self.size() != NARROW_WORDS * 4 || pairs.len() >= 1 << 24 {
            return None;
        }
        let mut sums = [0; MAX_SLOTS];
        for chain in pairs.chunk_by(|earlier, later| earlier[1] == later[0]) {
            simd.run(
                #[inline(always)]
                || self.add_chain(bytes, chain, &mut sums),
            );
        }
        Some(sums)
    }

    /// For the formats of 32-bit words, where each pair starts at the report that ended the one before. A word's deltas
    /// then add up to its last value less its first, plus its wraps, and only the wraps need every report.
    #[inline(always)]
    fn add_chain(self, bytes: &[u8], chain: &[[u32; 2]], sums: &mut Deltas) {
        /// `A 0`, the first of the 32 counters that can have a high byte.
        const FIRST_A_WORD: usize = 4;
        let report = |offset: u32| &bytes[offset as usize..][..NARROW_WORDS * 4];
        let word = |report: &[u8], at: usize| u32::from_le_bytes(report.as_chunks().0[at]);
        let (mut wraps, mut high_sums) = ([0u32; NARROW_WORDS], [0u32; 32]);
        let first = report(chain[0][0]);
        let mut earlier = first;
        for pair in chain {
            let later = report(pair[1]);
            let wrapped = |at: usize| u32::from(word(later, at) < word(earlier, at));
            for (at, wraps) in wraps.iter_mut().enumerate() {
                *wraps = wraps.wrapping_add(wrapped(at));
            }
            for (a, sum) in high_sums.iter_mut().enumerate() {
                let step =
                    later[HIGH_BYTES_OFFSET + a].wrapping_sub(earlier[HIGH_BYTES_OFFSET + a]);
                let high = u32::from(step).wrapping_sub(wrapped(FIRST_A_WORD + a)) & 0xff;
                *sum = sum.wrapping_add(high);
            }
            earlier = later;
        }
        let mut sums = sums.iter_mut();
        for run in self.runs() {
            for (i, sum) in (0..run.count).zip(&mut sums) {
                let at = run.offset / 4 + i;
                let high = if run.bits == 40 { high_sums[run.first + i] } else { 0 };
                let end =
                    u64::from(wraps[at].wrapping_add(high)) << 32 | u64::from(word(earlier, at));
                *sum = sum.wrapping_add(end.wrapping_sub(word(first, at).into()));
            }
        }
    }

    #[inline(always)]
    fn reports(self, bytes: &[u8], [earlier, later]: [u32; 2]) -> [&[u8]; 2] {
        [&bytes[earlier as usize..][..self.size()], &bytes[later as usize..][..self.size()]]
    }
}

/// Works in local arrays and in the counters' own widths, without which the compiler uses no vectors.
#[inline(always)]
fn subtract(run: Run, [earlier, later]: [&[u8]; 2]) -> [u64; MAX_RUN] {
    let length = run.count * run.stride();
    let (a, b) = (&earlier[run.offset..][..length], &later[run.offset..][..length]);
    let mut deltas = [0; MAX_RUN];
    if run.stride() == 8 {
        for ((delta, a), b) in deltas.iter_mut().zip(a.as_chunks().0).zip(b.as_chunks().0) {
            *delta = u64::from_le_bytes(*b).wrapping_sub(u64::from_le_bytes(*a)) & mask(run.bits);
        }
        return deltas;
    }
    let [mut low, mut borrow, mut high] = [[0u32; MAX_RUN]; 3];
    for (i, (a, b)) in a.as_chunks().0.iter().zip(b.as_chunks().0).enumerate() {
        let (a, b) = (u32::from_le_bytes(*a), u32::from_le_bytes(*b));
        (low[i], borrow[i]) = (b.wrapping_sub(a), (b < a).into());
    }
    if run.bits == 40 {
        let offset = HIGH_BYTES_OFFSET + run.first;
        let (a, b) = (&earlier[offset..][..run.count], &later[offset..][..run.count]);
        for i in 0..run.count {
            high[i] = u32::from(b[i].wrapping_sub(a[i])).wrapping_sub(borrow[i]) & 0xff;
        }
    }
    for i in 0..run.count {
        deltas[i] = u64::from(high[i]) << 32 | u64::from(low[i]);
    }
    deltas
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn pairs_decode_and_add_up_as_single_reports_do_at_every_simd_level() {
        let mut bytes = vec![0; 4000];
        rand_pcg::Pcg64::seed_from_u64(1).fill_bytes(&mut bytes);
        let pairs = [[0, 584], [584, 1168], [1168, 1800], [2401, 3000]];
        for format in ReportFormat::ALL {
            let expected = pairs
                .map(|[from, to]| format.deltas(&bytes[from as usize..], &bytes[to as usize..]));
            let fits = format.slot_bits().all(|bits| bits < 64);
            let sum = |slot: usize| expected.iter().map(|deltas| deltas[slot]).sum();
            let sums = fits.then(|| std::array::from_fn(sum));
            for simd in Simd::available() {
                let mut deltas = [[1; MAX_SLOTS]; 4];
                format.deltas_of_pairs(simd, &bytes, &pairs, &mut deltas);
                assert_eq!(deltas, expected, "{format:?} {simd:?}");
                assert_eq!(format.sum_of_pairs(simd, &bytes, &pairs), sums, "{format:?} {simd:?}");
            }
        }
    }
}
