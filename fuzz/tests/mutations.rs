//! Seeded mutations of valid input give no panic, no hang and no runaway memory.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use oascope_fuzz::seeds;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// One input takes about a millisecond.
const HANG: Duration = Duration::from_secs(30);
/// Address space, so that a huge allocation counts even if it is never touched.
const MAX_MEMORY_GROWTH_KIB: u64 = 1 << 20;

fn mutate(seeds: &[Vec<u8>], number: u64) -> Vec<u8> {
    let mut random = Pcg64::seed_from_u64(number);
    let mut bytes = seeds.choose(&mut random).unwrap().clone();
    for _ in 0..random.random_range(1..=3) {
        // Headers lie near the start and the end, and reports between.
        let near = random.random_range(0..=bytes.len().min(600));
        let at = *[near, bytes.len() - near, random.random_range(0..=bytes.len())]
            .choose(&mut random)
            .unwrap();
        let end = |length: usize| bytes.len().min(at + length);
        let (range, new) = match random.random_range(0..10) {
            0..=2 => (at..end(1), vec![random.random()]),
            3..=6 => {
                let extreme =
                    *[0, 1, 0x7fff_ffff, 1 << 31, 1 << 63, u64::MAX].choose(&mut random).unwrap();
                let width = 1 << random.random_range(0..4);
                let at = at / width * width;
                (at..bytes.len().min(at + width), extreme.to_le_bytes()[..width].to_vec())
            }
            7 => (at..end(*[1, 8, 264, 584, 1 << 30].choose(&mut random).unwrap()), Vec::new()),
            _ => {
                let other = seeds.choose(&mut random).unwrap();
                let from = random.random_range(0..other.len());
                (at..at, other[from..other.len().min(from + random.random_range(1..600))].to_vec())
            }
        };
        bytes.splice(range, new);
    }
    bytes
}

/// The most address space that the process has had. Zero where the system does not tell.
fn peak_memory_kib() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmPeak:"));
    peak.map_or(0, |peak| peak.trim_end_matches("kB").trim().parse().unwrap())
}

fn survives(count: u64, seeds: Vec<Vec<u8>>, target: fn(&[u8]) -> bool) {
    for (index, seed) in seeds.iter().enumerate() {
        assert!(target(seed), "seed {index} is not valid");
    }
    let (sender, results) = mpsc::channel();
    thread::spawn(move || {
        (0..count).try_for_each(|number| sender.send(target(&mutate(&seeds, number))))
    });
    let (mut accepted, mut peak_kib) = (0, peak_memory_kib());
    for number in 0..count {
        let outcome = results.recv_timeout(HANG);
        accepted +=
            u64::from(outcome.unwrap_or_else(|_| panic!("mutation {number} panicked or hung")));
        let before = std::mem::replace(&mut peak_kib, peak_memory_kib());
        assert!(
            peak_kib - before < MAX_MEMORY_GROWTH_KIB,
            "memory ran away at about mutation {number}"
        );
    }
    // Otherwise the mutations would test only the first check, or none.
    assert!(accepted > count / 200 && accepted < count, "{accepted} of {count} were accepted");
}

#[test]
fn ten_thousand_recordings() {
    survives(10_000, seeds::recordings(), oascope_fuzz::capture);
}

#[test]
fn tables() {
    survives(500, seeds::tables(), oascope_fuzz::capture);
}

#[test]
fn traces() {
    survives(2_000, seeds::traces(), oascope_fuzz::capture);
}

#[test]
fn equations() {
    survives(5_000, seeds::equations(), oascope_fuzz::rpn);
}

#[test]
fn formulas() {
    survives(5_000, seeds::formulas(), oascope_fuzz::infix);
}
