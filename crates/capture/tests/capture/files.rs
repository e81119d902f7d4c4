//! Writing, growing, cutting and damaging files.

use std::io::Write;

use oascope_capture::{
    Capture, Context, Flavour, Grouping, Process, Query, Sample, SampledCounter, Window,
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
    assert_eq!((&grown.contexts, &grown.warnings), (&whole.contexts, &whole.warnings));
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
        capture.gaps(&Window::default()).as_slice(),
        std::slice::from_ref(&(ns(500 * HZ)..ns(1200 * HZ + 5)))
    );
    assert_eq!(markers(&capture)[0].0, 400_000_000_000);
    for time_ns in [0, 250_000_000_123, 1_200_500_000_000] {
        assert_eq!(capture.cpu_ns(time_ns), Some(CPU_START_NS + time_ns));
    }
}

#[test]
fn a_cut_gives_the_rows_and_cpu_times_of_its_window() {
    let mut maker = Maker::new("ptl", &["RenderBasic", "ComputeBasic"], 2).run(6000, 900, 16);
    let capture = maker.save().open();
    let rows = |capture: &Capture, window: &Window| {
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
    for window in [
        Window::default(),
        middle.clone(),
        Window { context: Some(Context::Id(128)), ..Window::default() },
    ] {
        let mut bytes = Vec::new();
        capture.cut(&window, Flavour::Native, &mut bytes).unwrap();
        let (cut, expected) =
            (rows(&Saved::new(&bytes).open(), &Window::default()), rows(&capture, &window));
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
    let window = Window { context: Some(Context::Id(128)), ..Window::default() };
    maker.save().open().cut(&window, Flavour::Native, &mut bytes).unwrap();
    let cut = Saved::new(&bytes).open();
    let (info, gaps) = (cut.info().clone(), cut.gaps(&Window::default()));
    assert_eq!((info.intervals, gaps.len(), info.contexts), (21, 1, vec![Context::Id(128)]));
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

fn markers(capture: &Capture) -> Vec<(u64, String)> {
    let markers = capture.zones("markers", &Window::default(), None).unwrap();
    markers.iter().map(|(zone, name)| (zone.start_ns, name.name.clone())).collect()
}

#[test]
fn a_client_that_is_not_listed_is_idle_and_a_bystander_is_not_sent() {
    let mut maker = Maker::new("ptl", &["TestOa"], 1);
    for second in 1..=8 {
        maker.report(HZ, 16, None);
        let client = |pid| {
            (SampledCounter::of_client(Process { pid, name: "game".into() }, "render").into(), 40.0)
        };
        let values = if second == 4 { (0..5000).map(client).collect() } else { Vec::new() };
        let end_ns = CPU_START_NS + ns(maker.ticks);
        maker
            .writer
            .sample(&Sample { source: 0, cpu_ns: end_ns - ns(HZ)..end_ns, values })
            .unwrap();
    }
    let capture = maker.save().open();
    let selection = capture.select(&["Client_game_render", "Client_game_render_5000"]).unwrap();
    let row = capture.total(&selection, &Window::default(), true).unwrap().unwrap();
    assert_eq!(
        [row.values[0], row.values[1], row.min[1], row.max[1]].map(|value| value.or_nan()),
        [5.0, 5.0, 0.0, 40.0]
    );
    assert!(capture.without_bystanders(&selection).counters().is_empty());
}

#[test]
fn the_first_releases_records_leave_a_client_unknown_where_it_was_found() {
    let mut maker = Maker::new("ptl", &["TestOa"], 1);
    for second in 1..=4 {
        maker.report(HZ, 16, None);
        let client =
            serde_json::json!({ "pid": 7, "name": "game", "engine": "render", "busy_percent": 90 });
        let clients = Vec::from_iter((second >= 3).then_some(client));
        let json = format!(
            "{:<128}",
            serde_json::json!({ "cpu_ns": CPU_START_NS + ns(maker.ticks), "clients": clients })
                .to_string()
        );
        maker
            .writer
            .get_mut()
            .extend([4, 0, 0x41, 0x4f, 0, 0, 136, 0].iter().chain(json.as_bytes()));
    }
    let capture = maker.save().open();
    let selection = capture.select(&["Client_game_render"]).unwrap();
    let busy = [0, 1, 2, 3].map(|second| {
        let window = Window::between(second * ns(HZ), (second + 1) * ns(HZ));
        capture.total(&selection, &window, false).unwrap().unwrap().values[0].as_f64()
    });
    assert_eq!(busy, [Some(0.0), None, Some(90.0), Some(90.0)]);
}

#[test]
fn an_interval_in_which_a_counter_could_wrap_unseen_is_a_gap() {
    let mut maker = steady("sklgt2", "AsyncCompute", 5);
    let start_ns = ns(maker.ticks);
    maker.report(6 * HZ, 16, None);
    let end_ns = ns(maker.ticks);
    maker.report(1024, 16, None);
    let capture = maker.save().open();
    assert_eq!(capture.gaps(&Window::default()), std::slice::from_ref(&(start_ns..end_ns)));
    assert_eq!((capture.info().intervals, warning_kinds(&capture)), (6, vec!["interval-too-long"]));
}

#[test]
fn recycled_context_ids_keep_their_spans_and_make_no_totals() {
    let made = |ids: [u32; 2]| {
        let mut maker = Maker::new("sklgt2", &["AsyncCompute"], 1);
        for context in [Context::Id(ids[0]), Context::Idle, Context::Id(ids[1]), Context::Idle] {
            maker.report(1024, 16, Some(context));
        }
        maker.save().open()
    };
    let contexts = |capture: &Capture, grouping| {
        let (selection, mut contexts) = (capture.select_none(), Vec::new());
        let query = Query::new(&selection, &Window::default(), grouping);
        let visit = |row: &oascope_capture::Row| {
            contexts.push(row.context);
            Ok(())
        };
        capture.rows(&query, visit).unwrap();
        contexts
    };
    let (recycled, stable) = (made([0x20, 0x40]), made([0x20, 0x21]));
    assert_eq!(warning_kinds(&recycled), ["recycled-contexts"]);
    assert_eq!(
        contexts(&recycled, Grouping::Span),
        [Context::Id(128), Context::Id(0x20), Context::Idle, Context::Id(0x40)]
    );
    assert_eq!(contexts(&recycled, Grouping::Context), [Context::Unknown, Context::Idle]);
    assert!(recycled.parse_context("32").is_err() && recycled.parse_context("idle").is_ok());
    assert_eq!(contexts(&stable, Grouping::Context).len(), 4);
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
    assert_eq!(
        capture.gaps(&Window::default()).as_slice(),
        std::slice::from_ref(&(2_000_000..3_000_000))
    );
    assert_eq!(info.contexts, [Context::Id(128), Context::Idle, Context::Unknown]);
    assert_eq!(markers(&capture), [(1_500_000, "a note".to_owned())]);
    assert_eq!(info.ending.as_ref().unwrap().exit_status, Some(3));
    assert_eq!(info.provenance.as_ref().unwrap().command, ["./game", "--fast"]);
    assert_eq!(info.device.as_ref().unwrap().variable("L3BankTotalCount"), Some(8));
    assert_eq!(capture.unix_ns(0), Some(1_700_000_000_000_000_000));
    let client = capture.narrow(&capture.select_measured(), |_, counter| counter.process.is_some());
    let row = capture.total(&client, &Window::default(), false).unwrap().unwrap();
    assert_eq!(Vec::from_iter(row.values.iter().map(|value| value.or_nan())), [62.5]);
    let selection = capture.select(&["GpuTime", "GpuCoreClocks", "XVE_ACTIVE"]).unwrap();
    let total = capture.total(&selection, &Window::default(), false).unwrap().unwrap();
    assert_eq!(
        total.values.iter().map(|value| value.or_nan()).collect::<Vec<_>>(),
        [5e6, 1e7, 50.0]
    );
    assert_eq!(total.sampled_ns, [5_000_000, 5_000_000, 2_000_000]);
}
