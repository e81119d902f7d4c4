//! Which slices, subslices and EUs a chip has left after fusing.

use serde::{Deserialize, Serialize};

use crate::MetricsError;

const QUERY_HEADER_BYTES: usize = 16;
const MAX_SLICES: usize = 16;
const MAX_SUBSLICES: usize = 128;
const MAX_EUS_PER_SUBSLICE: usize = 32;

/// The units as the driver reports them. From Gen12 on, every Xe core is a subslice of slice 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "EuMasks", into = "EuMasks")]
pub struct Topology {
    eu_masks: EuMasks,
}

/// The EU mask of each subslice of each slice; `None` where the subslice is fused off.
type EuMasks = Vec<Vec<Option<u32>>>;

impl TryFrom<EuMasks> for Topology {
    type Error = MetricsError;

    fn try_from(eu_masks: EuMasks) -> Result<Self, MetricsError> {
        if eu_masks.len() > MAX_SLICES || eu_masks.iter().any(|slice| slice.len() > MAX_SUBSLICES) {
            return Err(MetricsError::BadTopology("it has more units than any GPU"));
        }
        let topology = Topology { eu_masks };
        if topology.eus_by_subslice().all(|eus| eus == 0) {
            return Err(MetricsError::BadTopology("it has no execution unit"));
        }
        Ok(topology)
    }
}

impl From<Topology> for EuMasks {
    fn from(topology: Topology) -> Self {
        topology.eu_masks
    }
}

impl Topology {
    /// One flat mask of Xe cores, as xe reports it.
    pub fn from_masks(core_mask: u128, eus_per_core: u32) -> Topology {
        Topology::from_slices(&[core_mask], eus_per_core)
    }

    /// A subslice mask for each slice.
    pub fn from_slices(subslice_masks: &[u128], eus_per_subslice: u32) -> Topology {
        let eu_mask = u32::MAX.unbounded_shr(32 - eus_per_subslice.min(32));
        let slice = |mask: &u128| {
            (0..128 - mask.leading_zeros())
                .map(|bit| (mask >> bit & 1 == 1).then_some(eu_mask))
                .collect()
        };
        Topology { eu_masks: subslice_masks.iter().take(MAX_SLICES).map(slice).collect() }
    }

    /// Reads the reply to i915's topology query, which is also the topology record of a recording.
    pub fn from_i915_query(reply: &[u8]) -> Result<Topology, MetricsError> {
        let short = || MetricsError::BadTopology("it is shorter than its header says");
        let (header, data) = reply.split_first_chunk::<QUERY_HEADER_BYTES>().ok_or_else(short)?;
        let [
            _flags,
            slices,
            subslices,
            eus,
            subslice_offset,
            subslice_stride,
            eu_offset,
            eu_stride,
        ] = std::array::from_fn(|i| {
            usize::from(u16::from_le_bytes([header[2 * i], header[2 * i + 1]]))
        });
        if slices > MAX_SLICES || subslices > MAX_SUBSLICES || eus > MAX_EUS_PER_SUBSLICE {
            return Err(MetricsError::BadTopology("it has more units than any GPU"));
        }
        let bit = |start: usize, index: usize| {
            data.get(start + index / 8).map(|byte| byte >> (index % 8) & 1 == 1).ok_or_else(short)
        };

        let mut eu_masks = vec![Vec::new(); slices];
        for (slice, masks) in eu_masks.iter_mut().enumerate() {
            // IGT's xe recorder declares slices for which it writes no data, so look only at enabled ones.
            if !bit(0, slice)? {
                continue;
            }
            masks.resize(subslices, None);
            for (subslice, mask) in masks.iter_mut().enumerate() {
                if bit(subslice_offset + slice * subslice_stride, subslice)? {
                    let start = eu_offset + (slice * subslices + subslice) * eu_stride;
                    let mask = mask.insert(0);
                    for eu in 0..eus {
                        *mask |= u32::from(bit(start, eu)?) << eu;
                    }
                }
            }
        }
        Topology::try_from(eu_masks)
    }

    /// The inverse of [`Topology::from_i915_query`].
    pub fn to_i915_query(&self) -> Vec<u8> {
        let slices = self.eu_masks.len();
        let subslices = self.eu_masks.iter().map(Vec::len).max().unwrap_or(0);
        let any_eu = self.eu_masks.iter().flatten().flatten().fold(0, |any, mask| any | mask);
        let eus = (32 - any_eu.leading_zeros()) as usize;
        let (subslice_offset, subslice_stride) = (slices.div_ceil(8), subslices.div_ceil(8));
        let (eu_offset, eu_stride) = (subslice_offset + slices * subslice_stride, eus.div_ceil(8));

        let mut data = vec![0; eu_offset + slices * subslices * eu_stride];
        for (slice, masks) in self.eu_masks.iter().enumerate() {
            for (subslice, mask) in masks.iter().enumerate() {
                let Some(mask) = mask else { continue };
                data[slice / 8] |= 1 << (slice % 8);
                data[subslice_offset + slice * subslice_stride + subslice / 8] |=
                    1 << (subslice % 8);
                let start = eu_offset + (slice * subslices + subslice) * eu_stride;
                data[start..start + eu_stride].copy_from_slice(&mask.to_le_bytes()[..eu_stride]);
            }
        }
        let header =
            [0, slices, subslices, eus, subslice_offset, subslice_stride, eu_offset, eu_stride];
        header.iter().flat_map(|&field| (field as u16).to_le_bytes()).chain(data).collect()
    }

    /// The mask of enabled subslices in each slice.
    pub(crate) fn subslice_masks(&self) -> impl Iterator<Item = u128> + '_ {
        self.eu_masks.iter().map(|slice| {
            slice.iter().rev().fold(0, |mask, eus| mask << 1 | u128::from(eus.is_some()))
        })
    }

    /// The number of EUs in each enabled subslice.
    pub(crate) fn eus_by_subslice(&self) -> impl Iterator<Item = u32> + '_ {
        self.eu_masks.iter().flatten().flatten().map(|mask| mask.count_ones())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_query_layout_round_trips_with_fused_units() {
        let topology = Topology::from_slices(&[0b101, 0, 0b110], 8);
        let read = Topology::from_i915_query(&topology.to_i915_query()).unwrap();
        assert_eq!(read.subslice_masks().collect::<Vec<_>>(), [0b101, 0, 0b110]);
        assert_eq!(read.eus_by_subslice().sum::<u32>(), 32);
    }

    #[test]
    fn every_cut_of_a_reply_is_refused() {
        let reply = Topology::from_masks(0xfff, 8).to_i915_query();
        for length in 0..reply.len() {
            assert!(Topology::from_i915_query(&reply[..length]).is_err(), "{length}");
        }
    }
}
