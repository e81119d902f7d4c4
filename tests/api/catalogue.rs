use oascope_testkit::{Home, assert_says, each, items};
use serde_json::{Value, json};

use crate::server::Serving;

#[test]
fn a_search_tells_which_sets_have_a_counter() {
    let home = Home::new();
    let server = home.serve(&[]);
    let has = |set: &&Value| {
        let counters = home.json(&format!("counters {} --platform ptl", set.as_str().unwrap()));
        items(&each(&counters, "symbol")).contains(&json!("XVE_STALL"))
    };
    let holders: Value = items(&each(&home.json("sets --platform ptl"), "symbol"))
        .iter()
        .filter(has)
        .cloned()
        .collect();
    let best = server.call("search_catalogue", json!({ "platform": "ptl", "query": "stall xve" }))
        ["counters"][0]
        .take();
    assert_eq!([&best["symbol"], &best["sets"]], [&json!("XVE_STALL"), &holders]);
    assert_eq!(
        server.call("sets_with_counter", json!({ "platform": "ptl", "counter": "XVE_STALL" })),
        holders
    );

    let cover = server.call(
        "fewest_sets",
        json!({ "platform": "ptl", "counters": ["XVE_STALL", "XVE_STALL_BARRIER"] }),
    );
    assert_eq!(cover, json!(["VectorEngineStalls"]));
}

#[test]
fn every_platform_can_be_browsed() {
    let home = Home::new();
    let server = home.serve(&[]);
    let platforms = each(&server.get("platforms"), "name");
    assert!(items(&platforms).contains(&json!("metal-amd")));
    for platform in items(&platforms) {
        let set =
            server.call("search_catalogue", json!({ "platform": platform, "query": "" }))["sets"]
                [0]
            .take();
        let details =
            server.call("set_details", json!({ "platform": platform, "set": set["symbol"] }));
        assert_eq!(items(&details["counters"]).len(), set["counters"]);
    }
}

/// Two NOA alternatives, a write that no allow-list has, and a counter of a slice that GT2 lacks.
const CUSTOM: &str = r#"<metrics><set symbol_name="Custom" name="Custom" chipset="SKLGT2" hw_config_guid="00000000-0000-0000-0000-000000000001">
  <counter symbol_name="Third" name="Third" description="" data_type="uint64" units="events" semantic_type="event"
           equation="B 0 READ" availability="$SliceMask 0x4 AND" mdapi_group="GPU"/>
  <register_config type="NOA" availability="$SliceMask 0x4 AND" priority="0"><register type="NOA" address="0x9888" value="0x1"/></register_config>
  <register_config type="NOA" availability="$SliceMask 0x1 AND" priority="1"><register type="NOA" address="0x1234" value="0x2"/></register_config>
  <register_config type="OA"><register type="OA" address="0x2744" value="0x00800000"/></register_config>
</set></metrics>"#;

#[test]
fn what_a_chip_lacks_and_what_a_driver_refuses_is_explained() {
    let home = Home::new();
    std::fs::write(home.path("data/oascope/metrics/oa-sklgt2.xml"), CUSTOM).unwrap();
    home.output(
        "record --device sim:sklgt2 --set Custom --duration 20ms --unpaced -o custom.oascope",
    );
    let server = home.serve(&[&home.path("custom.oascope")]);

    let details = server.call(
        "set_details",
        json!({ "platform": "sklgt2", "set": "Custom", "device": "sim:sklgt2" }),
    );
    assert_says(
        details["counters"][0]["unavailable"].as_str().unwrap(),
        &["this chip has $SliceMask = 0x1"],
    );

    let registers =
        server.call("registers", json!({ "platform": "sklgt2", "set": "Custom", "capture": 1 }));
    assert_eq!(each(&registers["blocks"], "used"), json!([false, true, true]));
    assert_says(registers["blocks"][0]["reason"].as_str().unwrap(), &["$SliceMask = 0x1"]);
    assert_eq!(each(&registers["writes"], "name"), json!([null, "OAREPORTTRIG2"]));
    assert_eq!(registers["drivers"], json!([{ "driver": "i915", "refused": 1 }]));
}

#[test]
fn registers_are_exported_as_the_command_line_prints_them() {
    let home = Home::new();
    let server = home.serve(&[]);
    let export = |name: &str| {
        let destination = server.call("choose_destination", json!({ "name": name, "filters": [] }));
        let source = json!({ "platform": "ptl", "set": "RenderBasic" });
        server.call(
            "export_registers",
            json!({ "source": source, "file": destination["file"]["id"] }),
        );
        server.download(&destination)
    };
    let exported: Value = serde_json::from_slice(&export("a.json")).unwrap();
    let printed = home.json("registers RenderBasic --platform ptl");
    for key in ["type", "address", "value"] {
        assert_eq!(each(&exported, key), each(&printed, key));
    }
    assert_eq!(
        String::from_utf8(export("a.csv")).unwrap().lines().count(),
        1 + items(&printed).len()
    );
}

#[test]
fn a_recording_whose_set_is_missing_opens_once_the_set_is_installed() {
    let (home, sender) = (Home::new(), Home::new());
    sender.write("data/oascope/metrics/oa-sklgt2.xml", CUSTOM);
    sender.output("record --device sim:sklgt2 --set Custom --duration 20ms --unpaced -o a.oascope");
    sender.output("export a.oascope -o a.record");
    let server = home.serve(&[]);
    let recording = std::fs::read(sender.path("a.record")).unwrap();
    let recording = json!({ "file": server.upload("name=a.record", &recording) });
    assert_says(&server.failure("open_file", recording.clone()), &["missing_metrics: "]);

    let file = server.upload("name=oa-sklgt2.xml", CUSTOM.as_bytes());
    assert_eq!(
        server.call("install_metrics", json!({ "file": file }))["platforms"],
        json!(["sklgt2"])
    );
    assert_eq!(server.call("open_file", recording)["captures"][0]["sets"], json!(["Custom"]));
}
