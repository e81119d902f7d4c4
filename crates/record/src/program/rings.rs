//! Reads the ring of each process in which a layer runs.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use oascope_capture::{Process, RecordedZone, ZoneKind, ZoneLabel};
use oascope_channel::{Kind, Loss, Name, Reader, Zone};

use crate::privilege;

/// A program that runs on always has some work under way. Up to one zone in this many, that is no news.
const ZONES_PER_USUAL_PENDING: u64 = 100;

#[derive(Default)]
pub struct Rings {
    open: Vec<Ring>,
    /// By the name of the processes, so that a hundred runs of one program give one warning.
    reports: BTreeMap<String, Report>,
}

struct Ring {
    reader: Reader,
    labels: HashMap<(Kind, Name, Name), Arc<ZoneLabel>>,
    /// The losses that are in the report already.
    counted: [u64; 2],
    received: u64,
    /// As of the last reading.
    pending: u64,
}

#[derive(Default)]
struct Report {
    notes: Vec<String>,
    /// For lack of room, and of a time.
    lost: [u64; 2],
    /// What was pending when a process ended.
    abandoned: u64,
}

impl Rings {
    pub fn take_zones(&mut self, folder: &Path) -> Vec<RecordedZone> {
        if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            // The command could have left a link there.
            let readers = privilege::run(true, || Reader::adopt_all(folder)).unwrap_or_default();
            let ring = |reader| Ring {
                reader,
                labels: HashMap::new(),
                counted: [0; 2],
                received: 0,
                pending: 0,
            };
            self.open.extend(readers.into_iter().map(ring));
        }
        let mut zones = Vec::new();
        self.open.retain_mut(|ring| {
            let has_ended = ring.reader.has_ended();
            ring.pending = ring.reader.pending();
            let read = ring.reader.read();
            ring.received += read.as_ref().map_or(0, |zones| zones.len() as u64);
            if read.is_err() {
                ring.reader
                    .notes
                    .push("wrote over the layer's memory, so its later zones are missing".into());
            }
            let report = self.reports.entry(ring.reader.process_name().to_owned()).or_default();
            ring.add_to(report);
            if has_ended && read.is_ok() {
                report.abandoned = report.abandoned.saturating_add(ring.pending);
            }
            zones.extend(read.iter().flatten().map(|zone| ring.labelled(zone)));
            read.is_ok() && !has_ended
        });
        zones
    }

    pub fn any_came(&self) -> bool {
        !self.reports.is_empty()
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (name, Report { notes, lost: [no_room, untimed], abandoned }) in &self.reports {
            let running = self.open.iter().filter(|ring| ring.reader.process_name() == name);
            let behind =
                running.filter(|ring| ring.pending > ring.received / ZONES_PER_USUAL_PENDING);
            let pending = behind.map(|ring| ring.pending).fold(0, u64::saturating_add);
            warnings.extend(notes.iter().map(|note| format!("{name} {note}")));
            let causes = [
                (no_room, "came faster than they could be stored"),
                (untimed, "could not be timed"),
                (abandoned, "were still pending when it ended"),
                (&pending, "were still pending when the recording ended"),
            ];
            let causes = causes.into_iter().filter(|(count, _)| **count > 0);
            warnings.extend(causes.map(|(count, cause)| {
                format!("zones of {name} that {cause} are missing: {count}")
            }));
        }
        warnings
    }
}

impl Ring {
    fn add_to(&mut self, report: &mut Report) {
        for note in self.reader.notes.drain(..) {
            if !report.notes.contains(&note) {
                report.notes.push(note);
            }
        }
        for (at, loss) in [Loss::NoRoom, Loss::Untimed].into_iter().enumerate() {
            let count = self.reader.lost(loss);
            report.lost[at] =
                report.lost[at].saturating_add(count.saturating_sub(self.counted[at]));
            self.counted[at] = count;
        }
    }

    fn labelled(&mut self, Zone { kind, name, queue, time_ns }: &Zone) -> RecordedZone {
        let reader = &self.reader;
        let label = self.labels.entry((*kind, *name, *queue)).or_insert_with(|| {
            Arc::new(ZoneLabel {
                kind: match kind {
                    Kind::Frame => ZoneKind::Frame,
                    Kind::Submit => ZoneKind::Submit,
                    Kind::Pass => ZoneKind::Pass,
                    Kind::Label => ZoneKind::Label,
                    Kind::Kernel => ZoneKind::Kernel,
                    Kind::Copy => ZoneKind::Copy,
                },
                name: reader.text(*name).to_owned(),
                process: Some(Process { pid: reader.pid, name: reader.process_name().to_owned() }),
                queue: (*kind != Kind::Frame).then(|| reader.text(*queue).to_owned()),
            })
        });
        RecordedZone { label: label.clone(), cpu_ns: time_ns.clone() }
    }
}
