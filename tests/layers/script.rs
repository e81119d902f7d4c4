use oascope_testkit::{Home, assert_says};

use crate::run::{RECORD, assert_nested, counts, expected, home_with, rows, run, run_quietly};

#[test]
fn a_script_gives_zones_of_cpu_time_and_markers_and_leaves_nothing_behind() {
    let home = home_with(&["scene"]);
    home.write(
        "phases",
        r#"zone() { echo "$EPOCHREALTIME $*" >>"$OASCOPE_ZONES"; }
        zone begin all of it; zone begin drawing; ./scene >&2; zone end
        echo "mark half <way>" >>"$OASCOPE_ZONES"; zone end; echo "${OASCOPE_LAYER##*,}""#,
    );
    let rings = run_quietly(&home, &format!("{RECORD} --period 50us -- bash phases"));
    assert!(rings.starts_with("/dev/shm/") && !std::fs::exists(rings.trim()).unwrap());
    let mut cached = home.path("cache/oascope").read_dir().unwrap();
    assert!(cached.all(|entry| entry.unwrap().file_name() == "index"));

    let zones = rows(&home, "zone");
    assert_nested(&zones, "drawing", "all of it");
    assert_nested(&zones, "scramble", "drawing");
    let names = rows(&home, "name");
    let row = |name| names.iter().find(|row| row["name"] == name).unwrap();
    assert_eq!(
        [&row("drawing")["kind"], &row("drawing")["process"]],
        [&"cpu".into(), &serde_json::Value::Null]
    );
    assert_eq!([&row("drawing")["own_share"], &row("all of it")["own_share"]], [1.0; 2]);
    assert!(row("round")["own_share"].as_f64().unwrap() > 0.0);
    home.output("export run.oascope -o run.pftrace");
    let trace = std::fs::read(home.path("run.pftrace")).unwrap();
    assert_says(&String::from_utf8_lossy(&trace), &["half <way>", "CPU time"]);
}

#[test]
fn lines_that_are_wrong_are_named_and_the_rest_kept() {
    let home = Home::new();
    home.write("phases", "printf 'begin a\\nend\\nstop\\nbegin b\\n' >>$OASCOPE_ZONES");
    let said = run(&home, &format!("{RECORD} -- sh phases")).stderr;
    assert_says(&said, &["`stop` in $OASCOPE_ZONES is not `begin NAME`", "`begin b`"]);
    assert!(!said.contains("reported in"), "{said}");
    assert_eq!(counts(&home), expected(&[("cpu a", 1)]));
}
