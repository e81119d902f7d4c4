//! Rows of zones against a plain loop over every zone and interval.

use std::ops::Range;

use oascope_capture::{
    Capture, Context, Grouping, OpenOptions, Process, Query, RecordedZone, Row, Window, Within,
    ZoneGrouping, ZoneKind, ZoneLabel,
};
use rand::RngExt;

use crate::made::{CPU_START_NS, Maker, ns};

#[derive(Clone)]
struct Zone {
    label: ZoneLabel,
    time_ns: Range<u64>,
}

impl Zone {
    fn encloses(&self, other: &Zone) -> bool {
        let (own, its) = (&self.label, &other.label);
        own.process == its.process
            && (own.queue == its.queue || own.queue.is_none() || its.queue.is_none())
            && self.time_ns.start <= other.time_ns.start
            && other.time_ns.end <= self.time_ns.end
    }

    fn overlap_ns(&self, time_ns: &Range<u64>) -> u64 {
        self.time_ns.end.min(time_ns.end).saturating_sub(self.time_ns.start.max(time_ns.start))
    }
}

/// Frames of labels around passes, with kernels of a second queue and of another process strewn over them.
fn made(seed: u64) -> (Maker, Vec<Zone>) {
    let mut maker = Maker::of_raw_counters("ptl", "576B_PEC64LL", seed);
    // Edges are multiples of 625 ns, and so no overlap is a mere rounding error.
    (0..4000).for_each(|_| maker.report(1200, 16, None));
    let (end_ns, random, mut zones) = (ns(maker.ticks), &mut maker.random, Vec::new());
    let mut add = |kind, name: &str, pid, queue: Option<&str>, time_ns| {
        let process = Some(Process { pid, name: format!("p{pid}") });
        zones.push(Zone {
            label: ZoneLabel { kind, name: name.into(), process, queue: queue.map(Into::into) },
            time_ns,
        });
    };
    let mut step = |most: u64| 625 * random.random_range(1..most);
    let mut now_ns = 0;
    while now_ns < end_ns - 5_000_000 {
        let frame_ns = now_ns;
        for label in ["scene", "post"] {
            let label_ns = now_ns;
            for pass in ["depth", "colour", "colour"] {
                let pass_ns = now_ns + step(20);
                now_ns = pass_ns + step(600);
                add(ZoneKind::Pass, pass, 1, Some("main"), pass_ns..now_ns);
            }
            now_ns += step(5);
            add(ZoneKind::Label, label, 1, Some("main"), label_ns..now_ns);
        }
        now_ns += step(400);
        for (pid, queue) in [(1, "async"), (2, "main")] {
            let start_ns = frame_ns + step(2000);
            add(ZoneKind::Kernel, "cull", pid, Some(queue), start_ns..start_ns + step(300));
        }
        add(ZoneKind::Frame, "Frame", 1, None, frame_ns..now_ns);
    }
    (maker, zones)
}

fn write(maker: &mut Maker, zones: &[Zone]) {
    let recorded = zones.iter().map(|Zone { label, time_ns }| RecordedZone {
        label: label.clone().into(),
        cpu_ns: CPU_START_NS + time_ns.start..CPU_START_NS + time_ns.end,
    });
    maker.writer.zones(&Vec::from_iter(recorded)).unwrap();
}

/// The number of own intervals, the sum of one slot over them, the zones' time, and the part of it that is their own.
fn plain(maker: &Maker, zones: &[Zone], is_member: impl Fn(&Zone) -> bool) -> [u64; 4] {
    let members: Vec<&Zone> = zones.iter().filter(|zone| is_member(zone)).collect();
    let is_nested = |zone: &Zone| {
        members.iter().any(|other| !std::ptr::eq(*other, zone) && other.encloses(zone))
    };
    let outermost: Vec<&Zone> = members.iter().copied().filter(|zone| !is_nested(zone)).collect();
    let mut sums =
        [0, 0, outermost.iter().map(|zone| zone.time_ns.end - zone.time_ns.start).sum(), 0];
    for interval in &maker.intervals {
        let time_ns = ns(interval.start)..ns(interval.end);
        let present: Vec<_> = members.iter().filter(|zone| zone.overlap_ns(&time_ns) > 0).collect();
        let is_other_work = |other: &Zone| {
            let is_work = other.label.kind != ZoneKind::Frame
                || present.iter().any(|zone| zone.label.kind == ZoneKind::Frame);
            other.overlap_ns(&time_ns) > 0
                && is_work
                && !present.iter().any(|zone| zone.encloses(other) || other.encloses(zone))
        };
        if !present.is_empty() && !zones.iter().any(is_other_work) {
            sums[0] += 1;
            sums[1] += interval.deltas[5];
            sums[3] += outermost.iter().map(|zone| zone.overlap_ns(&time_ns)).sum::<u64>();
        }
    }
    sums
}

fn rows(capture: &Capture, window: &Window, grouping: Grouping) -> Vec<Row> {
    let (selection, mut rows) = (capture.select(&["Slot5"]).unwrap(), Vec::new());
    let visit = |row: &Row| {
        rows.push(row.clone());
        Ok(())
    };
    capture.rows(&Query::new(&selection, window, grouping), visit).unwrap();
    rows
}

fn figures(row: &Row) -> [u64; 4] {
    assert_eq!(row.values[0].as_f64().is_none(), row.intervals == 0);
    let (time_ns, share) =
        row.zones.as_ref().map_or((0, 0.0), |zones| (zones.time_ns.unwrap(), zones.own_share));
    [
        row.intervals,
        row.values[0].as_f64().unwrap_or(0.0) as u64,
        time_ns,
        (share * time_ns as f64).round() as u64,
    ]
}

#[test]
fn every_grouping_equals_a_plain_loop() {
    let (mut maker, zones) = made(1);
    write(&mut maker, &zones);
    let (capture, all) = (maker.save().open(), Window::default());
    let each = rows(&capture, &all, Grouping::Zones(ZoneGrouping::Zone));
    assert!(each.len() == zones.len() && each.is_sorted_by_key(|row| row.start_ns));
    assert!(each.iter().any(|row| row.intervals == 0) && each.iter().any(|row| row.intervals > 10));
    for row in each.iter().step_by(7) {
        let name = row.zones.as_ref().unwrap().name.as_ref();
        let is_it = |zone: &Zone| {
            zone.time_ns == (row.start_ns..row.end_ns) && Some(&zone.label.name) == name
        };
        assert_eq!(figures(row), plain(&maker, &zones, is_it), "{row:?}");
    }
    for (by, count) in [(ZoneGrouping::Name, 7), (ZoneGrouping::Process, 2)] {
        let found = rows(&capture, &all, Grouping::Zones(by));
        assert_eq!(found.len(), count);
        for row in &found {
            let summary = row.zones.as_ref().unwrap();
            let is_member = |zone: &Zone| {
                zone.label.process == summary.process
                    && summary.name.as_ref().is_none_or(|name| *name == zone.label.name)
            };
            assert_eq!(figures(row), plain(&maker, &zones, is_member), "{summary:?}");
            assert_eq!(summary.count, zones.iter().filter(|zone| is_member(zone)).count() as u64);
        }
    }
    for text in ["COL", "o"] {
        let window = Window { within: Some(Within::Holding(text.into())), ..Window::default() };
        let expected = plain(&maker, &zones, |zone| zone.label.name.contains(&text.to_lowercase()));
        let total = &rows(&capture, &window, Grouping::Total)[0];
        assert_eq!(figures(total)[..2], expected[..2]);
        assert_eq!(total.measured_ns, expected[0] * ns(1200));
        assert_eq!(capture.time_within_ns(&window).unwrap(), Some(expected[2]));
    }
}

#[test]
fn a_live_capture_takes_in_zones_as_they_come() {
    let (mut maker, zones) = made(2);
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut written = 0;
    let mut append = |maker: &mut Maker| {
        std::io::Write::write_all(&mut file.as_file(), &maker.writer.get_mut()[written..]).unwrap();
        written = maker.writer.get_mut().len();
    };
    append(&mut maker);
    let mut live =
        Capture::open(file.path(), &OpenOptions { growing: true, ..OpenOptions::default() })
            .unwrap();
    assert_eq!(live.zone_tracks().unwrap().len(), 1);
    for batch in zones.chunks(50) {
        write(&mut maker, batch);
        append(&mut maker);
        assert!(live.refresh().unwrap());
    }
    let whole = maker.save().open();
    let tracks = whole.zone_tracks().unwrap();
    assert_eq!(
        Vec::from_iter(tracks.iter().map(|track| &*track.name)),
        ["Contexts", "p1: Frames", "p1: main", "p1: async", "p2: main"]
    );
    assert_eq!(live.zone_tracks().unwrap(), tracks);
    for track in tracks {
        let [live, whole] = [&live, &whole]
            .map(|capture| capture.zones(&track.id, &Window::default(), None).unwrap());
        assert_eq!(live, whole);
    }
}

#[test]
fn zones_name_their_context_and_a_context_that_preempts_them_is_other_work() {
    let (mut maker, mut zones) = (Maker::of_raw_counters("ptl", "576B_PEC64LL", 3), Vec::new());
    let label = ZoneLabel {
        process: Some(Process { pid: 1, name: "game".into() }),
        ..ZoneLabel::new(ZoneKind::Pass, "draw")
    };
    for _ in 0..10 {
        let start_ns = ns(maker.ticks);
        // The game, a compositor with no zones, the game again, and the compositor after the pass has ended.
        for (ticks, next) in [(12_000, 256), (6000, 128), (12_000, 256), (6000, 128)] {
            maker.report(ticks, 16, Some(Context::Id(next)));
        }
        // The clocks disagree by 5 µs, so the pass seems to reach into the compositor's time.
        zones.push(Zone {
            label: label.clone(),
            time_ns: start_ns + 5000..start_ns + ns(30_000) + 5000,
        });
    }
    write(&mut maker, &zones);
    let capture = maker.save().open();
    let titles = [128, 256].map(|id| capture.context_title(Context::Id(id)).unwrap());
    assert_eq!(titles, ["game (128)", "Context 256"]);
    let own = Window { context: Some(Context::Id(128)), ..Window::default() };
    let within = Window { within: Some(Within::Holding("draw".into())), ..Window::default() };
    let by_name = &rows(&capture, &Window::default(), Grouping::Zones(ZoneGrouping::Name))[0];
    assert_eq!(by_name.values, rows(&capture, &own, Grouping::Total)[0].values);
    assert_eq!(by_name.values, rows(&capture, &within, Grouping::Total)[0].values);
    assert_eq!(figures(by_name)[3], 10 * (ns(24_000) - 5000));
}
