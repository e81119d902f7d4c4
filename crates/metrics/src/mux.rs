//! Tells when a set was recorded with the mux writes of another chip.
//!
//! The kernel accepts them, and the B and C counters then count other signals than the equations assume. The A counters
//! do not pass through the mux.

use crate::errata::stand_in;
use crate::{Bank, Catalog, Device, MetricSet, Platform, RawCounter, Register, RegisterType};

/// A set's mux writes do not fit the chip that got them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongMux {
    written_for: &'static Platform,
    chip: &'static Platform,
}

impl WrongMux {
    pub fn of(set: &MetricSet, device: &Device) -> Option<WrongMux> {
        // By the PCI id, since a stored capture may name the stand-in as its platform.
        let chip = Platform::by_pci_id(device.pci_id).ok()?;
        let written_for = stand_in(chip).filter(|other| other.name == set.chipset)?;
        let own = Catalog::built_in().load(chip, &set.symbol);
        let fits = own.is_ok_and(|own| mux_writes(&own).eq(mux_writes(set)));
        (!fits && mux_writes(set).next().is_some()).then_some(WrongMux { written_for, chip })
    }

    pub fn spoils(self, raw: RawCounter) -> bool {
        matches!(raw.bank, Bank::B | Bank::C)
    }

    pub fn message(self, set: &MetricSet) -> String {
        format!(
            "{} was recorded with the mux registers of {}, which select other signals on {}. The counters that read B and C are unknown, and the rest are right. Record again with oascope's sets for {}",
            set.symbol, self.written_for.title, self.chip.title, self.chip.name
        )
    }
}

fn mux_writes(set: &MetricSet) -> impl Iterator<Item = &Register> {
    let writes = set.register_blocks.iter().flat_map(|block| &block.registers);
    writes.filter(|write| write.kind == RegisterType::Noa)
}
