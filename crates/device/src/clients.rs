//! Which processes use a GPU and for how long, from the DRM fields of `/proc/PID/fdinfo`.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use crate::Adapter;
use crate::adapter::entries;
use crate::linux::Node;
use crate::sensors::Rest;

/// Looking through a process's descriptors is the costly part. A new process is searched at every
/// sample and then ever more rarely, down to once in this many samples.
const MAX_SEARCH_INTERVAL: u64 = 64;

/// Our names for the engine classes, with xe's. i915 uses ours.
const ENGINES: [(&str, &str); 5] = [
    ("render", "rcs"),
    ("compute", "ccs"),
    ("copy", "bcs"),
    ("video", "vcs"),
    ("video-enhance", "vecs"),
];

/// One open connection to the GPU. A process can have several.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Client {
    pub id: u64,
    pub pid: u32,
    pub process: String,
    pub engines: Vec<EngineTime>,
    /// The sample before would have found it too, had it been open then.
    pub is_found_promptly: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EngineTime {
    pub class: &'static str,
    /// Since the client connected, summed over the engines of the class.
    pub busy_ns: u64,
    pub engine_count: u32,
}

/// Sees the processes that we may inspect: the user's own, or all of them for root.
pub struct ClientSampler {
    adapter: Adapter,
    rest: Rest,
    /// Asked for when the GPU is first awake. 0 where it is unknown.
    cycles_hz: Option<u64>,
    samples_taken: u64,
    processes: BTreeMap<u32, Process>,
}

struct Process {
    drm_fds: Vec<String>,
    search_interval: u64,
    /// The numbers of the samples at which it was searched last but one, and last.
    searched_at: [u64; 2],
}

impl ClientSampler {
    pub fn new(adapter: &Adapter) -> Self {
        Self {
            adapter: adapter.clone(),
            rest: Rest::new(adapter),
            cycles_hz: None,
            samples_taken: 0,
            processes: BTreeMap::new(),
        }
    }

    /// `None` while the GPU sleeps, if asking would wake it.
    pub fn sample(&mut self) -> Option<Vec<Client>> {
        if self.rest.goes_on() {
            return None;
        }
        let ask_node = || Node::open(&self.adapter).and_then(|node| node.cycles_hz()).unwrap_or(0);
        let cycles_hz = *self.cycles_hz.get_or_insert_with(ask_node);
        self.find_descriptors();
        // A descriptor that was duplicated or inherited is still one client. The oldest holder gets it.
        let mut clients = BTreeMap::new();
        for (&pid, process) in &self.processes {
            for fd in &process.drm_fds {
                let fdinfo =
                    fs::read_to_string(format!("/proc/{pid}/fdinfo/{fd}")).unwrap_or_default();
                if let Some((id, engines)) = parse_fdinfo(&fdinfo, &self.adapter.address, cycles_hz)
                {
                    clients.entry(id).or_insert_with(|| Client {
                        id,
                        pid,
                        process: process_name(pid),
                        engines,
                        is_found_promptly: process.searched_at[0] + 1 >= process.searched_at[1],
                    });
                }
            }
        }
        Some(clients.into_values().collect())
    }

    fn find_descriptors(&mut self) {
        let mut known = std::mem::take(&mut self.processes);
        let pids = entries("/proc").into_iter().filter_map(|name| name.parse::<u32>().ok());
        for pid in pids.filter(|&pid| pid != std::process::id()) {
            let process = match known.remove(&pid) {
                // Adding the pid spreads the searches over the samples.
                Some(old)
                    if !(self.samples_taken + u64::from(pid))
                        .is_multiple_of(old.search_interval) =>
                {
                    old
                }
                old => {
                    let first = if self.samples_taken == 0 { MAX_SEARCH_INTERVAL } else { 1 };
                    let before = old.as_ref().map_or(self.samples_taken, |old| old.searched_at[1]);
                    let search_interval =
                        old.map_or(first, |old| (old.search_interval + 1).min(MAX_SEARCH_INTERVAL));
                    Process {
                        drm_fds: drm_fds(pid),
                        search_interval,
                        searched_at: [before, self.samples_taken],
                    }
                }
            };
            self.processes.insert(pid, process);
        }
        self.samples_taken += 1;
    }
}

fn drm_fds(pid: u32) -> Vec<String> {
    let mut fds = entries(format!("/proc/{pid}/fd"));
    fds.retain(|fd| {
        fs::read_link(format!("/proc/{pid}/fd/{fd}"))
            .is_ok_and(|target| target.starts_with("/dev/dri"))
    });
    fds
}

fn process_name(pid: u32) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{pid}/comm")).unwrap_or_default())
        .trim_end()
        .to_owned()
}

/// i915 gives nanoseconds, and xe ticks of the command streamer's clock.
fn parse_fdinfo(text: &str, address: &str, cycles_hz: u64) -> Option<(u64, Vec<EngineTime>)> {
    let fields: HashMap<&str, &str> = text
        .lines()
        .filter_map(|line| line.strip_prefix("drm-")?.split_once(':'))
        .filter_map(|(key, value)| Some((key, value.split_whitespace().next()?)))
        .collect();
    let number = |key: &str| fields.get(key)?.parse::<u64>().ok();
    let engine = |(class, xe_name): (&'static str, &str)| {
        let from_cycles = || {
            let cycles = u128::from(number(&format!("cycles-{xe_name}"))?);
            u64::try_from((cycles * 1_000_000_000).checked_div(cycles_hz.into())?).ok()
        };
        let capacity =
            [class, xe_name].iter().find_map(|name| number(&format!("engine-capacity-{name}")));
        Some(EngineTime {
            class,
            busy_ns: number(&format!("engine-{class}")).or_else(from_cycles)?,
            engine_count: capacity.unwrap_or(1).try_into().ok()?,
        })
    };
    let id = number("client-id").filter(|_| fields.get("pdev") == Some(&address))?;
    Some((id, ENGINES.into_iter().filter_map(engine).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADDRESS: &str = "0000:00:02.0";

    fn times(fields: &str) -> Vec<(&'static str, u64, u32)> {
        let text = format!("pos:\t0\ndrm-client-id:\t7\ndrm-pdev:\t{ADDRESS}\n{fields}");
        assert_eq!(parse_fdinfo(&text, "0000:03:00.0", 1), None);
        let (id, engines) = parse_fdinfo(&text, ADDRESS, 19_200_000).unwrap();
        assert_eq!(id, 7);
        engines.iter().map(|engine| (engine.class, engine.busy_ns, engine.engine_count)).collect()
    }

    #[test]
    fn i915_counts_nanoseconds() {
        let fields = "drm-engine-render:\t1500 ns\ndrm-engine-video:\t20 ns\ndrm-engine-capacity-video:\t2\n";
        assert_eq!(times(fields), [("render", 1500, 1), ("video", 20, 2)]);
    }

    #[test]
    fn xe_counts_ticks() {
        let fields =
            "drm-cycles-ccs:\t19200\ndrm-total-cycles-ccs:\t99999\ndrm-engine-capacity-ccs:\t4\n";
        assert_eq!(times(fields), [("compute", 1_000_000, 4)]);
    }
}
