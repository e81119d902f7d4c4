//! Writes a whole simulated capture, with no recorder and no waiting.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use oascope_capture::{ClientSample, ClientUse, Ending, Flavour, Header, Provenance, Writer};

use crate::{Client, Error, Settings, Simulator};

/// How often the CPU clock and the clients are read.
const SAMPLE_EVERY_NS: u64 = 100_000_000;
/// The simulated machine's CPU clock when the capture starts.
const FIRST_CPU_NS: u64 = 1_000_000_000_000;

impl Settings {
    /// Writes a native capture to a file.
    pub fn save_capture(self, duration_ns: u64, path: impl AsRef<Path>) -> Result<(), Error> {
        self.write_capture(duration_ns, Flavour::Native, BufWriter::new(File::create(path)?))
    }

    /// Several sets take turns of [`Settings::turn_ns`].
    pub fn write_capture(
        self,
        duration_ns: u64,
        flavour: Flavour,
        out: impl Write,
    ) -> Result<(), Error> {
        let (set_count, turn_ns) = (self.sets.len(), self.turn_ns.max(1));
        let mut simulator = Simulator::new(self)?;
        let mut writer = Writer::new(out, &header(&simulator), flavour)?;
        writer.correlation(FIRST_CPU_NS, simulator.timestamp_at(0))?;

        let (mut now_ns, mut sampled_ns) = (0, 0);
        let (mut reports, mut clients) = (Vec::new(), Vec::new());
        while now_ns < duration_ns {
            let next = |step_ns: u64| (now_ns / step_ns + 1).saturating_mul(step_ns);
            now_ns = next(SAMPLE_EVERY_NS).min(next(turn_ns)).min(duration_ns);
            reports.clear();
            simulator.advance_to(now_ns, &mut reports);
            writer.reports(&reports)?;

            if now_ns % SAMPLE_EVERY_NS == 0 || now_ns == duration_ns {
                let cpu_ns = FIRST_CPU_NS + now_ns;
                // IGT's reader needs a correlation strictly after the last report.
                writer.correlation(cpu_ns, simulator.timestamp_at(now_ns) + 1)?;
                let earlier = std::mem::replace(&mut clients, simulator.clients());
                let clients = engine_use(&earlier, &clients, now_ns - sampled_ns);
                writer.clients(&ClientSample::new(cpu_ns, clients))?;
                sampled_ns = now_ns;
            }
            if set_count > 1 && now_ns % turn_ns == 0 && now_ns < duration_ns {
                let set = (now_ns / turn_ns) as usize % set_count;
                simulator.switch_set(set);
                writer.switch_set(set)?;
            }
        }
        writer.end(&Ending::new("duration", None))?;
        Ok(writer.get_mut().flush()?)
    }
}

fn header(simulator: &Simulator) -> Header {
    let (settings, device) = (simulator.settings(), simulator.device());
    let provenance = Provenance {
        simulated: Some(format!("{}, seed {}", settings.workload, settings.seed)),
        period_ns: Some(settings.period_ns),
        cpu_clock: Some("mono".into()),
        cs_timestamp_hz: Some(device.timestamp_hz),
        ..Provenance::default()
    };
    Header::new(device.clone(), settings.sets.clone(), provenance)
}

fn engine_use(earlier: &[Client], later: &[Client], elapsed_ns: u64) -> Vec<ClientUse> {
    let times = |client: &Client| [client.render_ns, client.compute_ns, client.copy_ns];
    let mut uses = Vec::new();
    for client in later {
        let before = earlier.iter().find(|other| other.pid == client.pid).map_or([0; 3], times);
        let engines = ["render", "compute", "copy"].into_iter().zip(before).zip(times(client));
        for ((engine, before_ns), total_ns) in engines.filter(|(_, total_ns)| *total_ns > 0) {
            // A client's time is counted up to the last report, which can lag the sample by a period.
            let busy_percent =
                (100.0 * (total_ns - before_ns) as f64 / elapsed_ns as f64).min(100.0);
            uses.push(ClientUse::new(client.pid, client.name, engine, busy_percent));
        }
    }
    uses
}
