//! Writing, growing, cutting and damaging files.

use std::io::Write;

use oascope_capture::{
    Capture, ClientSample, ClientUse, Context, Flavour, Grouping, Query, Window,
};
use rand::RngExt;

use crate::made::{CPU_START_NS, HZ, Maker, Saved, digest, ns, warning_kinds};

fn steady(platform: &str, set: &str, reports: usize) -> Maker {
    let mut maker = Maker::new(platform, &[set], 1);
    (0..reports).for_each(|_| maker.report(1024, 16, None));
    maker
}

#[test]
fn a_growing_file_ends_as_the_whole_one_does() {
    let mut maker = Maker::new("ptl", &["RenderBasic"], 1);
    let header_bytes = maker.writer.get_mut().len() - 300;
    let mut maker = maker.run(5000, 100, 20);
    let whole = maker.save().open();
    let bytes = maker.writer.into_inner();
    let saved = Saved::new(&bytes[..header_bytes]);
    let mut options = saved.options();
    options.growing = true;
    let mut capture = Capture::open(&saved.path, &options).unwrap();
    assert_eq!((capture.info().reports, capture.refresh().unwrap()), (0, false));

    let mut file = std::fs::File::options().append(true).open(&saved.path).unwrap();
    let mut rest = &bytes[header_bytes..];
    while !rest.is_empty() {
        let length = 1 << maker.random.random_range(2..19);
        file.write_all(rest.split_off(..rest.len().min(length + 1)).unwrap()).unwrap();
        assert!(capture.refresh().unwrap());
    }
    assert_eq!(digest(&capture), digest(&whole));
    let [grown, whole] = [&capture, &whole].map(Capture::info);
    assert_eq!(
        (&grown.contexts, &grown.gaps, &grown.warnings),
        (&whole.contexts, &whole.gaps, &whole.warnings)
    );
}

#[test]
fn a_file_opens_up_to_any_cut() {
    let mut maker = steady("ptl", "TestOa", 300);
    let bytes = maker.writer.get_mut().clone();
    for missing in [0, 1, 7, 300, 584, 585, 50_000] {
        let capture = Saved::new(&bytes[..bytes.len() - missing]).open();
        assert_eq!(capture.info().intervals, 300 - missing.div_ceil(584) as u64);
        assert_eq!(warning_kinds(&capture), ["truncated"]);
    }
    let mut unwritten = bytes.clone();
    let from = (bytes.len() - 3000) / 512 * 512;
    unwritten[from..].fill(0);
    let capture = Saved::new(&unwritten).open();
    assert_eq!(digest(&capture), digest(&Saved::new(&bytes[..from]).open()));
    assert!(warning_kinds(&maker.save().open()).is_empty());
}

#[test]
fn damage_is_named_with_its_place() {
    let bytes = steady("ptl", "TestOa", 10).writer.into_inner();
    let last = bytes.len() - 584;
    let with_size =
        |size: u16| [&bytes[..last + 6], &size.to_le_bytes(), &bytes[last + 8..]].concat();
    let version = bytes.windows(11).position(|text| text == b"\"version\":1").unwrap();
    let newer = [&bytes[..version + 10], b"7", &bytes[version + 11..]].concat();
    for (content, expected) in [
        (with_size(264), format!("byte {last}: a report has 256 bytes")),
        (with_size(3), format!("byte {last}: a record claims a size of 3")),
        (bytes.repeat(2), format!("byte {}: a second recording", bytes.len())),
        (newer, "version 7".to_owned()),
        (bytes[..400].to_vec(), "no two consecutive reports".to_owned()),
        (Vec::new(), "is empty".to_owned()),
        (b"\x7fELF\x02\x01\x01\0\0\0\0\0".to_vec(), "not a file that oascope reads".to_owned()),
    ] {
        let error = Saved::new(&content).error();
        assert!(error.contains(&expected), "{error}");
    }
}

#[test]
fn cpu_time_survives_timestamp_wraps_even_inside_a_gap() {
    let mut maker = Maker::new("sklgt2", &["AsyncCompute"], 1);
    for _ in 0..500 {
        maker.report(HZ, 16, None);
        maker.correlate();
    }
    maker.lose_buffer();
    maker.correlate_at(maker.ticks + 700 * HZ);
    maker.report(700 * HZ + 5, 16, None);
    maker.report(HZ, 16, None);
    maker.writer.marker(CPU_START_NS + 400_000_000_000, "here").unwrap();
    let capture = maker.save().open();
    assert_eq!(capture.info().duration_ns, ns(maker.ticks));
    assert_eq!(
        capture.info().gaps.as_slice(),
        std::slice::from_ref(&(ns(500 * HZ)..ns(1200 * HZ + 5)))
    );
    assert_eq!(capture.info().markers[0].time_ns, 400_000_000_000);
    for time_ns in [0, 250_000_000_123, 1_200_500_000_000] {
        assert_eq!(capture.cpu_ns(time_ns), Some(CPU_START_NS + time_ns));
    }
}

#[test]
fn a_cut_gives_the_rows_and_cpu_times_of_its_window() {
    let mut maker = Maker::new("ptl", &["RenderBasic", "ComputeBasic"], 2).run(6000, 900, 16);
    let capture = maker.save().open();
    let rows = |capture: &Capture, window| {
        let (selection, mut rows) = (capture.select(&["GpuCoreClocks"]).unwrap(), Vec::new());
        let query = Query::new(&selection, window, Grouping::Report);
        let keep = |row: &oascope_capture::Row| {
            rows.push((row.context, row.values[0], capture.cpu_ns(row.start_ns).unwrap()));
            Ok(())
        };
        capture.rows(&query, keep).unwrap();
        rows
    };
    let middle = Window::between(ns(maker.ticks / 5), ns(maker.ticks / 5 * 4));
    for window in [Window::default(), middle, Window::new(0, None, Some(Context::Id(128)))] {
        let mut bytes = Vec::new();
        capture.cut(&window, Flavour::Native, &mut bytes).unwrap();
        let (cut, expected) =
            (rows(&Saved::new(&bytes).open(), Window::default()), rows(&capture, window));
        assert_eq!(cut.len(), expected.len());
        for (cut, expected) in cut.into_iter().zip(expected) {
            assert!(
                (cut.0, cut.1) == (expected.0, expected.1) && cut.2.abs_diff(expected.2) < 4,
                "{cut:?} {expected:?}"
            );
        }
    }
    assert!(
        capture.cut(&middle, Flavour::Igt, Vec::new()).unwrap_err().to_string().contains("several")
    );
}

#[test]
fn a_cut_by_context_has_gaps_only_where_data_was_lost() {
    let mut maker = Maker::new("ptl", &["RenderBasic"], 2);
    for turn in 0..10 {
        if turn == 5 {
            maker.lose_buffer();
        }
        for context in [128, 256] {
            maker.report(1024, 16, Some(Context::Id(context)));
            maker.report(1024, 16, None);
        }
    }
    let mut bytes = Vec::new();
    let window = Window::new(0, None, Some(Context::Id(128)));
    maker.save().open().cut(&window, Flavour::Native, &mut bytes).unwrap();
    let info = Saved::new(&bytes).open().info().clone();
    assert_eq!((info.intervals, info.gaps.len(), info.contexts), (21, 1, vec![Context::Id(128)]));
}

#[test]
fn a_whole_copy_of_a_truncated_capture_is_truncated() {
    let copy = |bytes: &[u8]| {
        let mut copied = Vec::new();
        Saved::new(bytes).open().cut(&Window::default(), Flavour::Native, &mut copied).unwrap();
        copied
    };
    let whole = std::fs::read(&steady("ptl", "RenderBasic", 20).save().path).unwrap();
    assert!(warning_kinds(&Saved::new(&copy(&whole)).open()).is_empty());
    let short = copy(&whole[..whole.len() - 2000]);
    assert_eq!(warning_kinds(&Saved::new(&short).open()), ["truncated"]);
}

#[test]
fn an_igt_copy_keeps_its_values_and_the_simulated_label() {
    let mut maker = steady("sklgt2", "AsyncCompute", 20);
    let plain_bytes = maker.writer.get_mut().len() - 21 * 264 - 24;
    maker.header.provenance.simulated = Some("random numbers".to_owned());
    let header = oascope_capture::Writer::new(Vec::new(), &maker.header, Flavour::Native).unwrap();
    let native =
        Saved::new(&[&header.into_inner(), &maker.writer.get_mut()[plain_bytes..]].concat()).open();
    let mut bytes = Vec::new();
    native.cut(&Window::default(), Flavour::Igt, &mut bytes).unwrap();
    let copy = Saved::new(&bytes).open();
    assert_eq!(digest(&copy), digest(&native));
    assert!(copy.info().simulated && warning_kinds(&copy).is_empty());
}

#[test]
fn a_client_that_is_not_listed_is_idle() {
    let mut maker = Maker::new("ptl", &["TestOa"], 1);
    for second in 1..=6 {
        maker.report(HZ, 16, None);
        let client = |pid| ClientUse::new(pid, "game", "render", 40.0);
        let clients = if second == 4 { (0..3000).map(client).collect() } else { Vec::new() };
        maker.writer.clients(&ClientSample::new(CPU_START_NS + ns(maker.ticks), clients)).unwrap();
    }
    let tracks = maker.save().open().clients(&Window::default()).unwrap();
    assert_eq!(tracks.len(), 3000);
    assert_eq!(tracks[2999].times_ns, [3, 4, 5].map(|second| second * 1_000_000_000));
    assert_eq!(tracks[2999].busy_percent, [0.0, 40.0, 0.0]);
}

#[test]
fn a_long_window_merges_the_samples_of_clients_and_skips_none() {
    let mut maker = Maker::new("ptl", &["TestOa"], 1);
    // The first process is busy for one second in five, and the second for one second in all.
    for step in 0..=9000 {
        let is_busy = step % 3 == 1;
        maker.report(if step % 3 == 2 { 3 * HZ } else { HZ }, 16, None);
        let client = |pid| ClientUse::new(pid, "game", "render", 100.0);
        let clients = [is_busy.then_some(1), (step == 3000).then_some(2)];
        let clients = clients.into_iter().flatten().map(client).collect();
        maker.writer.clients(&ClientSample::new(CPU_START_NS + ns(maker.ticks), clients)).unwrap();
    }
    let tracks = maker.save().open().clients(&Window::default()).unwrap();
    assert_eq!(tracks[0].times_ns.len(), 3001);
    assert_eq!(tracks[0].times_ns[3000] - tracks[0].times_ns[0], 15_000_000_000_000);
    assert_eq!(tracks[0].busy_percent[1..], [20.0; 3000]);
    assert_eq!(tracks[1].busy_percent, [0.0, 20.0, 0.0]);
}

/// Never regenerate this file: it stands for what users have stored.
#[test]
fn a_capture_of_format_version_1_opens_whole() {
    let capture = Saved::new(include_bytes!("../samples/version-1.oascope")).open();
    let info = capture.info();
    assert_eq!(
        (info.set_name().as_str(), info.reports, info.simulated),
        ("TestOa,RenderBasic", 8, true)
    );
    assert_eq!(warning_kinds(&capture), ["gap", "reports-lost"]);
    assert_eq!(info.gaps.as_slice(), std::slice::from_ref(&(2_000_000..3_000_000)));
    assert_eq!(info.contexts, [Context::Id(128), Context::Idle]);
    assert_eq!((info.markers[0].time_ns, info.markers[0].text.as_str()), (1_500_000, "a note"));
    assert_eq!(info.ending.as_ref().unwrap().exit_status, Some(3));
    assert_eq!(info.provenance.as_ref().unwrap().command, ["./game", "--fast"]);
    assert_eq!(info.device.as_ref().unwrap().variable("L3BankTotalCount"), Some(8));
    assert_eq!(capture.unix_ns(0), Some(1_700_000_000_000_000_000));
    assert_eq!(capture.clients(&Window::default()).unwrap()[0].busy_percent, [62.5]);
    let selection = capture.select(&["GpuTime", "GpuCoreClocks", "XVE_ACTIVE"]).unwrap();
    let total = capture.total(&selection, &Window::default(), false).unwrap().unwrap();
    assert_eq!(
        total.values.iter().map(|value| value.or_nan()).collect::<Vec<_>>(),
        [5e6, 1e7, 50.0]
    );
    assert_eq!(total.sampled_ns, [5_000_000, 5_000_000, 2_000_000]);
}
