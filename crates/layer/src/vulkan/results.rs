//! A ring in mapped memory, into which a queue copies its timestamps.
//!
//! A submit's entries are one that is set when the rest are complete, then the ticks and availability of each timestamp.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::{ptr, slice};

use super::api::{
    BufferCreate, Driver, Handle, Head, MemoryAllocate, MemoryBarrier, MemoryRequirements,
    STAGE_ALL, STAGE_HOST, STAGE_TRANSFER, kind, made, succeeded,
};
use super::queries::Run;

const ENTRIES: u64 = 1 << 17;
const ENTRY_BYTES: u64 = 16;
const USAGE_TRANSFER_DESTINATION: u32 = 2;
const VISIBLE_AND_COHERENT: u32 = 2 | 4;
const CACHED: u32 = 8;
const AS_64_BITS_WITH_AVAILABILITY: u32 = 1 | 4;
const TRANSFER_WRITE: u32 = 0x1000;
const HOST_READ: u32 = 0x2000;

#[derive(Default)]
pub struct Results {
    buffer: Handle,
    memory: Handle,
    /// Empty if there was no memory for it.
    entries: &'static [[AtomicU64; 2]],
    /// Counted from the first entry ever.
    in_use: Range<u64>,
}

impl Results {
    /// `memory_types` has the flags of each.
    pub fn new(driver: &Driver, memory_types: &[u32]) -> Results {
        let mut results = Results::default();
        results.allocate(driver, memory_types);
        results
    }

    fn allocate(&mut self, Driver { device, calls }: &Driver, memory_types: &[u32]) -> Option<()> {
        let info = BufferCreate {
            head: Head::new(kind::BUFFER_CREATE),
            flags: 0,
            bytes: ENTRIES * ENTRY_BYTES,
            usage: USAGE_TRANSFER_DESTINATION,
            sharing: 0,
            family_count: 0,
            families: 0,
        };
        let (mut needs, mut mapped) = (MemoryRequirements::default(), ptr::null_mut());
        // SAFETY: each call gets what the one before made. The mapping lasts until `destroy`, which takes `self`.
        unsafe {
            self.buffer = made(|buffer| (calls.CreateBuffer)(*device, &info, 0, buffer))?;
            (calls.GetBufferMemoryRequirements)(*device, self.buffer, &mut needs);
            let with = |wanted: u32| {
                let mut types = (0..).zip(memory_types);
                types
                    .find(|(at, flags)| needs.type_bits >> at & 1 == 1 && *flags & wanted == wanted)
            };
            let (memory_type, _) =
                with(VISIBLE_AND_COHERENT | CACHED).or(with(VISIBLE_AND_COHERENT))?;
            let head = Head::new(kind::MEMORY_ALLOCATE);
            let info = MemoryAllocate { head, bytes: needs.bytes, memory_type };
            self.memory = made(|memory| (calls.AllocateMemory)(*device, &info, 0, memory))?;
            succeeded((calls.BindBufferMemory)(*device, self.buffer, self.memory, 0))?;
            succeeded((calls.MapMemory)(*device, self.memory, 0, needs.bytes, 0, &mut mapped))?;
            self.entries = slice::from_raw_parts(mapped.cast(), ENTRIES as usize);
        }
        Some(())
    }

    /// Finds room for `runs`, and gives its entries.
    pub fn reserve(&mut self, runs: &[Run]) -> Option<Range<u64>> {
        let count = 1 + runs.iter().map(|run| u64::from(run.timestamps)).sum::<u64>();
        let mut first = self.in_use.end;
        if first % ENTRIES + count > ENTRIES {
            first = first.next_multiple_of(ENTRIES);
        }
        if first + count - self.in_use.start > self.entries.len() as u64 {
            return None;
        }
        self.in_use.end = first + count;
        self.entry(first)[0].store(0, Relaxed);
        Some(first..first + count)
    }

    /// No copy waits for its query, since that could hang the GPU. The barrier sees to it that they are written.
    pub unsafe fn record_copy(&self, driver: &Driver, commands: Handle, runs: &[Run], first: u64) {
        let (calls, done_at) = (&driver.calls, first % ENTRIES * ENTRY_BYTES);
        // SAFETY: the caller vouches that `commands` is being recorded, and `reserve` that the buffer has the room.
        unsafe {
            let barrier = |from, source_access, to, destination_access| {
                let head = Head::new(kind::MEMORY_BARRIER);
                let barrier = MemoryBarrier { head, source_access, destination_access };
                (calls.CmdPipelineBarrier)(commands, from, to, 0, 1, &barrier, 0, 0, 0, 0);
            };
            barrier(STAGE_ALL, 0, STAGE_TRANSFER, 0);
            let mut at = done_at + ENTRY_BYTES;
            for Run { chunk, first, timestamps, .. } in runs {
                let (copy, flags) = (calls.CmdCopyQueryPoolResults, AS_64_BITS_WITH_AVAILABILITY);
                copy(
                    commands,
                    chunk.pool,
                    *first,
                    *timestamps,
                    self.buffer,
                    at,
                    ENTRY_BYTES,
                    flags,
                );
                at += u64::from(*timestamps) * ENTRY_BYTES;
            }
            barrier(
                STAGE_TRANSFER,
                TRANSFER_WRITE,
                STAGE_TRANSFER | STAGE_HOST,
                TRANSFER_WRITE | HOST_READ,
            );
            (calls.CmdFillBuffer)(commands, self.buffer, done_at, 4, 1);
            barrier(STAGE_TRANSFER, TRANSFER_WRITE, STAGE_HOST, HOST_READ);
        }
    }

    /// The ticks in the oldest entries, if the GPU is done with them. Their room is then free.
    pub fn take(&mut self, entries: &Range<u64>) -> Option<impl Iterator<Item = Option<u64>>> {
        if self.entry(entries.start)[0].load(Acquire) == 0 {
            return None;
        }
        self.in_use.start = entries.end;
        let entries = (entries.start + 1..entries.end).map(|at| self.entry(at));
        Some(
            entries.map(|[ticks, available]| {
                (available.load(Relaxed) != 0).then(|| ticks.load(Relaxed))
            }),
        )
    }

    fn entry(&self, at: u64) -> &[AtomicU64; 2] {
        &self.entries[(at % ENTRIES) as usize]
    }

    pub fn destroy(self, Driver { device, calls }: &Driver) {
        // SAFETY: the device is about to go, so its work is done. Null handles are allowed.
        unsafe {
            (calls.DestroyBuffer)(*device, self.buffer, 0);
            (calls.FreeMemory)(*device, self.memory, 0);
        }
    }
}
