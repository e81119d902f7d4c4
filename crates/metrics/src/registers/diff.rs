//! Lines up two sequences of register writes.

use std::ops::Range;
use std::time::{Duration, Instant};

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use crate::Register;

/// Past this the alignment is still right, but may show more changes than it must. Published sets take milliseconds.
const MAX_DIFF_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
pub enum RegisterChange {
    Same,
    /// The same address at the same place in the order, with another value.
    Changed,
    Removed,
    Added,
}

/// One line of a side-by-side diff, with the position of its write on each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
pub struct RegisterPair {
    pub change: RegisterChange,
    pub left: Option<usize>,
    pub right: Option<usize>,
}

/// Every write of both sides once, each side in its own order.
pub fn diff_registers(left: &[Register], right: &[Register]) -> Vec<RegisterPair> {
    let deadline = Some(Instant::now() + MAX_DIFF_TIME);
    let addresses = |writes: &[Register]| {
        writes.iter().map(|write| (write.kind, write.address)).collect::<Vec<_>>()
    };
    let both = |(l, r): (usize, usize)| {
        let change =
            if left[l] == right[r] { RegisterChange::Same } else { RegisterChange::Changed };
        RegisterPair { change, left: Some(l), right: Some(r) }
    };
    let removed = |l| RegisterPair { change: RegisterChange::Removed, left: Some(l), right: None };
    let added = |r| RegisterPair { change: RegisterChange::Added, left: None, right: Some(r) };
    let within =
        |part: Range<usize>, whole: &Range<usize>| whole.start + part.start..whole.start + part.end;

    // Equal writes are matched first. A port such as NOA_WRITE is written hundreds of times, so matching by address
    // alone would turn one insertion into hundreds of changes.
    let mut pairs = Vec::new();
    for stretch in capture_diff_slices_deadline(Algorithm::Myers, left, right, deadline) {
        let (_, old, new) = stretch.as_tag_tuple();
        let sides = (addresses(&left[old.clone()]), addresses(&right[new.clone()]));
        for part in capture_diff_slices_deadline(Algorithm::Myers, &sides.0, &sides.1, deadline) {
            let (lefts, rights) = (within(part.old_range(), &old), within(part.new_range(), &new));
            match part.tag() {
                DiffTag::Equal => pairs.extend(lefts.zip(rights).map(both)),
                _ => pairs.extend(lefts.map(removed).chain(rights.map(added))),
            }
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::RegisterChange::*;
    use super::*;
    use crate::{Catalog, RegisterType};

    fn changes(left: &[(u32, u32)], right: &[(u32, u32)]) -> Vec<RegisterChange> {
        let writes = |pairs: &[(u32, u32)]| -> Vec<_> {
            pairs
                .iter()
                .map(|&(address, value)| Register { kind: RegisterType::Noa, address, value })
                .collect()
        };
        diff_registers(&writes(left), &writes(right)).iter().map(|pair| pair.change).collect()
    }

    #[test]
    fn one_more_write_to_a_port_is_one_addition() {
        let (left, right) = ([(0x9888, 1), (0x9888, 2)], [(0x9888, 7), (0x9888, 1), (0x9888, 2)]);
        assert_eq!(changes(&left, &right), [Added, Same, Same]);
    }

    #[test]
    fn another_value_is_a_change_and_another_address_is_not() {
        assert_eq!(
            changes(&[(4, 1), (8, 1), (12, 1)], &[(4, 2), (8, 1), (16, 1)]),
            [Changed, Same, Removed, Added]
        );
    }

    #[test]
    fn order_counts() {
        assert_ne!(changes(&[(4, 1), (8, 2)], &[(8, 2), (4, 1)]), [Same, Same]);
    }

    #[test]
    fn both_sides_of_any_two_sets_come_out_whole_and_in_order() {
        let catalog = Catalog::built_in();
        let sets = catalog
            .platforms()
            .into_iter()
            .flat_map(|platform| catalog.load_all(platform).unwrap());
        let all: Vec<_> = sets.map(|set| set.registers(None).unwrap()).collect();
        for (left, right) in all.iter().zip(all.iter().skip(1)) {
            let pairs = diff_registers(left, right);
            assert!(pairs.iter().filter_map(|pair| pair.left).eq(0..left.len()));
            assert!(pairs.iter().filter_map(|pair| pair.right).eq(0..right.len()));
        }
    }
}
