//! `sets`, `counters` and `registers`.

use oascope_testkit::{Home, Outcome, assert_says, each, items};
use serde_json::{Value, json};

/// A file of one Panther Lake set.
fn own_set(symbol: &str, name: &str, writes: &[(u32, u32)]) -> String {
    let write = |(address, value): &(u32, u32)| {
        format!(r#"<register type="NOA" address="{address:#x}" value="{value:#x}"/>"#)
    };
    format!(
        r#"<metrics><set name="{name}" symbol_name="{symbol}" chipset="PTL" hw_config_guid="1" oa_format="576B_PEC64LL">
        <counter symbol_name="Ticks" name="Ticks" data_type="uint64" units="events" equation="GPU_TIME 0 READ"/>
        <register_config type="NOA">{}</register_config></set></metrics>"#,
        writes.iter().map(write).collect::<String>()
    )
}

#[test]
fn panther_lake_has_its_sets_counters_and_registers() {
    let home = Home::new();
    let sets = home.json("sets --platform PTL");
    let count = |command: &str| -> usize {
        let of_set =
            |set: &Value| home.json(&format!("{command} {} --platform ptl", set["symbol"]));
        items(&sets).iter().map(|set| items(&of_set(set)).len()).sum()
    };
    assert_eq!((items(&sets).len(), count("counters"), count("registers")), (14, 524, 1726));
    assert_eq!(sets[0]["guid"].as_str().unwrap().len(), 36);

    let time = &home.json("counters renderbasic --platform ptl")[0];
    assert_eq!([&time["symbol"], &time["units"]], ["GpuTime", "ns"]);
    assert_eq!(time["equation"], "GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV");
}

#[test]
fn a_corrected_counter_says_from_what_and_why() {
    let home = Home::new();
    let symbol = "XVE_INST_EXECUTED_ALU2_ALL_UTILIZATION";
    let counters = home.json("counters ComputeBasic --platform ptl");
    let corrected: Vec<_> =
        items(&counters).iter().filter(|it| it.get("published_equation").is_some()).collect();
    home.simulate("a.oascope", "--set ComputeBasic --duration 50ms");
    let explained = home.json(&format!("explain a.oascope {symbol}"));
    assert_eq!(corrected.len(), 1);
    for shown in [corrected[0], &explained] {
        assert_eq!(shown["symbol"], symbol);
        let rest = "$EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV";
        assert_eq!(shown["equation"], format!("PEC 25 READ 2 UMUL {rest}"));
        assert_eq!(shown["published_equation"], format!("PEC 25 READ {rest}"));
    }
    for command in ["counters ComputeBasic --platform ptl", &format!("explain a.oascope {symbol}")]
    {
        assert_says(&home.output(command), &["Corrected: A saturated", "PEC 25 READ $Eu"]);
    }
}

#[test]
fn a_name_in_a_metric_file_cannot_steer_a_terminal() {
    let home = Home::new();
    home.write("own/oa-ptl.xml", own_set("Own", "a&#27;[2J", &[]));
    assert_eq!(home.json("sets --platform ptl --metrics own")[0]["name"], "a [2J");
}

#[test]
fn every_listed_set_can_be_opened_by_its_name() {
    let home = Home::new();
    let sets = home.json("sets");
    for platform in ["metal-intel", "metal-amd", "sklgt2"] {
        assert!(items(&each(&sets, "platform")).contains(&json!(platform)));
    }
    for set in items(&sets) {
        let counters =
            home.json(&format!("counters {} --platform {}", set["symbol"], set["platform"]));
        for key in ["symbol", "name", "description", "units", "equation"] {
            assert!(!counters[0][key].as_str().unwrap().is_empty(), "{key} of {set}");
        }
    }
}

#[test]
fn sources_are_searched_in_the_contracts_order() {
    let home = Home::new();
    let name = |options: &str, variable: &str| {
        let mut command = home.command(&format!("sets --platform ptl --format json {options}"));
        let sets: Value =
            serde_json::from_str(&Outcome::of(command.env("OASCOPE_METRICS", variable)).success())
                .unwrap();
        items(&sets).iter().find(|set| set["symbol"] == "TestOa").unwrap()["name"].clone()
    };
    for (folder, name) in
        [("a", "first"), ("b", "second"), ("c", "variable"), ("data/oascope/metrics", "installed")]
    {
        home.write(&format!("{folder}/oa-ptl.xml"), own_set("TestOa", name, &[]));
    }
    assert_eq!(name("--metrics a --metrics b/oa-ptl.xml", "c"), "first");
    assert_eq!(name("", "c"), "variable");
    assert_eq!(name("", ""), "installed");
}

#[test]
fn registers_keep_their_order_and_repeats_and_a_diff_lines_them_up() {
    let home = Home::new();
    home.write("old.xml", own_set("Old", "", &[(0x20, 1), (0x10, 0xab), (0x20, 1), (0x30, 5)]));
    home.write("new.xml", own_set("New", "", &[(0x20, 1), (0x10, 0xac), (0x20, 1), (0x40, 5)]));
    let command = "registers old --platform ptl --metrics old.xml --metrics new.xml";
    let listed = home.json(command);
    assert_eq!(listed[1], json!({"type": "NOA", "address": "0x00000010", "value": "0x000000AB"}));
    assert_eq!(
        each(&listed, "address"),
        json!(["0x00000020", "0x00000010", "0x00000020", "0x00000030"])
    );
    assert_eq!(
        home.output(&format!("{command} --versus new --format csv")),
        "change,type,address,left,right,name,slots,left_counters,right_counters\n\
         changed,NOA,0x00000010,0x000000AB,0x000000AC,,,,\n\
         removed,NOA,0x00000030,0x00000005,,,,,\n\
         added,NOA,0x00000040,,0x00000005,,,,\n"
    );
    let across = home.output("registers AsyncCompute --platform sklgt2 --versus-platform icl");
    assert_says(&across, &["AsyncCompute on sklgt2", "AsyncCompute on icl", "differences"]);
}

#[test]
fn a_files_text_is_no_formula_in_a_spreadsheet() {
    let home = Home::new();
    home.write("own.xml", own_set("Own", "=SUM(1,2)", &[]));
    assert_says(
        &home.output("sets --platform ptl --metrics own.xml --format csv"),
        &["ptl,Own,\"'=SUM(1,2)\",1,\n"],
    );
}

#[test]
fn wrong_names_get_the_nearest_and_broken_files_their_line() {
    let home = Home::new();
    home.write("broken/oa-ptl.xml", "<metrics>\n\n<set name=\"a\" symbol_name=\"A\"\n");
    for (command, parts) in [
        ("counters RendrBasic --platform ptl", &["Did you mean RenderBasic"][..]),
        ("sets --platform metal-intl", &["Did you mean metal-intel"]),
        ("counters Nothing --platform metal-amd", &["DerivedCounters"]),
        ("registers DerivedCounters --platform metal-amd", &["no registers"]),
        ("sets --metrics absent", &["absent"]),
        ("sets --metrics broken", &["oa-ptl.xml:3"]),
    ] {
        assert_says(&home.failure(command, 1), parts);
    }
}
