//! Which write feeds which raw slot, and which counters read that slot, on Xe2 and Xe3.
//!
//! The kernel names the registers. Their slots are those that Intel's metrics-discovery gives them when it builds a
//! set, in `md_metric_prototype_manager.cpp`. Older GPUs route signals through a mux whose writes are undocumented.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use crate::{Bank, Expr, Generation, MetricSet, RawCounter, Register};

/// Each run has an event select of two registers for every slot, of which only these slots' are used.
const PEC_SELECTS: [(u32, Range<u8>); 4] =
    [(0x1_3000, 0..32), (0x1_3200, 32..64), (0x1_3400, 32..64), (0x1_3600, 32..64)];
/// One run for each media unit.
const MEDIA_SELECTS: [u32; 3] = [0x39_3200, 0x39_4200, 0x39_4a00];
const MEDIA_SLOTS: u8 = 8;
const SELECT_BYTES: u32 = 8;

/// EU_PERF_CNTL0 to 6. Each limits two slots to a shader stage.
const FILTERS: [u32; 7] = [0xe458, 0xe558, 0xe658, 0xe758, 0xe45c, 0xe55c, 0xe65c];
const FIRST_FILTERED_SLOT: u8 = 7;
const FILTER_BITS: u32 = 12;

/// What a set makes one slot count, whichever slot that is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Event {
    /// The last value of each select register, by its address less the slot's offset.
    selects: BTreeMap<u32, u32>,
    filter: u32,
}

/// The links between a set's writes, raw slots and counters.
pub struct Wiring {
    /// For each write, the slots that it feeds.
    slots_of_writes: Vec<Vec<RawCounter>>,
    /// For each counter, the programmable slots that it reads, itself or through other counters.
    slots_of_counters: Vec<BTreeSet<RawCounter>>,
    events: HashMap<RawCounter, Event>,
    /// `None` where no write can be tied to a slot.
    bank: Option<Bank>,
}

impl Wiring {
    pub fn new(set: &MetricSet, writes: &[Register]) -> Wiring {
        let bank = if set.format.is_media() { Bank::A } else { Bank::Pec };
        let bank = (set.platform.generation >= Generation::Xe2).then_some(bank);
        let mut wiring = Wiring {
            slots_of_writes: Vec::new(),
            slots_of_counters: Vec::new(),
            events: HashMap::new(),
            bank,
        };
        for write in writes {
            let slots = bank.map(|bank| wiring.program(bank, write)).unwrap_or_default();
            wiring.slots_of_writes.push(slots);
        }
        let mut positions: HashMap<&str, usize> = HashMap::new();
        for (position, counter) in set.counters.iter().enumerate() {
            let mut slots = BTreeSet::new();
            for leaf in counter.expression.leaves() {
                match leaf {
                    Expr::Raw(raw) if wiring.is_programmable(*raw) => drop(slots.insert(*raw)),
                    Expr::Counter(symbol) if let Some(&at) = positions.get(symbol.as_str()) => {
                        slots.extend(&wiring.slots_of_counters[at]);
                    }
                    _ => {}
                }
            }
            wiring.slots_of_counters.push(slots);
            positions.insert(&counter.symbol, position);
        }
        wiring
    }

    /// Notes what a write does, and gives the slots that it feeds.
    fn program(
        &mut self,
        bank: Bank,
        &Register { address, value, .. }: &Register,
    ) -> Vec<RawCounter> {
        if let Some(index) = selected_slot(bank, address) {
            let slot = RawCounter { bank, index };
            let register = address - u32::from(index) * SELECT_BYTES;
            self.events.entry(slot).or_default().selects.insert(register, value);
            return vec![slot];
        }
        let filter = (0..).zip(FILTERS).find(|filter| filter.1 == address && bank == Bank::Pec);
        let Some((number, _)) = filter else { return Vec::new() };
        let limit = |half: u8| {
            let slot = RawCounter { bank, index: FIRST_FILTERED_SLOT + 2 * number + half };
            let filter = value >> (FILTER_BITS * u32::from(half)) & ((1 << FILTER_BITS) - 1);
            self.events.entry(slot).or_default().filter = filter;
            slot
        };
        (0..2).map(limit).collect()
    }

    /// Whether this platform's writes can be tied to slots at all.
    pub fn is_known(&self) -> bool {
        self.bank.is_some()
    }

    /// Whether an event select decides what the slot counts.
    pub fn is_programmable(&self, slot: RawCounter) -> bool {
        self.bank == Some(slot.bank)
    }

    /// `None` if no write selects one.
    pub fn event(&self, slot: RawCounter) -> Option<&Event> {
        self.events.get(&slot).filter(|event| !event.selects.is_empty())
    }

    pub fn slots_of_write(&self, write: usize) -> &[RawCounter] {
        &self.slots_of_writes[write]
    }

    pub fn slots_of_counter(&self, counter: usize) -> &BTreeSet<RawCounter> {
        &self.slots_of_counters[counter]
    }

    /// Positions in the set's counters.
    pub fn counters_of_write(&self, write: usize) -> impl Iterator<Item = usize> {
        (0..self.slots_of_counters.len()).filter(move |&counter| self.feeds(write, counter))
    }

    /// Positions in the programming order.
    pub fn writes_of_counter(&self, counter: usize) -> impl Iterator<Item = usize> {
        (0..self.slots_of_writes.len()).filter(move |&write| self.feeds(write, counter))
    }

    fn feeds(&self, write: usize, counter: usize) -> bool {
        let read = &self.slots_of_counters[counter];
        self.slots_of_writes[write].iter().any(|slot| read.contains(slot))
    }
}

impl RawCounter {
    /// The lower register of each event select that Intel's sets write for this slot of a render unit.
    pub fn select_addresses(self) -> impl Iterator<Item = u32> {
        let runs = PEC_SELECTS.into_iter();
        runs.filter(move |(_, slots)| self.bank == Bank::Pec && slots.contains(&self.index))
            .map(move |(start, _)| start + u32::from(self.index) * SELECT_BYTES)
    }
}

fn selected_slot(bank: Bank, address: u32) -> Option<u8> {
    let in_run = |(start, slots): (u32, Range<u8>)| {
        let index = u8::try_from(address.checked_sub(start)? / SELECT_BYTES).ok()?;
        (address.is_multiple_of(4) && slots.contains(&index)).then_some(index)
    };
    match bank {
        Bank::Pec => PEC_SELECTS.into_iter().find_map(in_run),
        _ => MEDIA_SELECTS.into_iter().find_map(|start| in_run((start, 0..MEDIA_SLOTS))),
    }
}
