//! `metrics check`, and the links between writes and counters.

use oascope_testkit::{Home, assert_says, each, items};
use serde_json::{Value, json};

const SOUND: &str = r#"<metrics>
<set symbol_name="Own" chipset="PTL" hw_config_guid="00000001-0000-0000-0000-000000000000">
<counter symbol_name="All" data_type="uint64" equation="PEC 0 READ"/>
<counter symbol_name="Pixel" data_type="uint64" equation="PEC 8 READ"/>
<counter symbol_name="Share" data_type="float" equation="$Pixel $All FDIV" max_equation="1"/>
<counter symbol_name="Busy" data_type="uint64" equation="PEC 33 READ $XeCoreTotalCount UDIV" availability="$GtXeCore0"/>
<register_config type="OA">
<register address="0x13000" value="0x60F"/>
<register address="0x13040" value="0x60F"/>
<register address="0x13308" value="0x5A00"/>
</register_config>
<register_config type="FLEX">
<register address="0xE458" value="0x50000"/>
</register_config>
</set>
</metrics>"#;

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(SOUND.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

/// Each finding as `LINE SEVERITY MESSAGE`. Only an error fails the command.
fn check(home: &Home, text: impl AsRef<[u8]>) -> Vec<String> {
    home.write("own.xml", text);
    let outcome = home.run("metrics check own.xml --format json");
    let checked: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let has_error = items(&checked["findings"]).iter().any(|it| it["severity"] == "error");
    assert_eq!(outcome.status, Some(has_error.into()));
    let line = |it: &Value| {
        format!("{} {} {}", it["line"], it["severity"], it["message"]).replace('"', "")
    };
    items(&checked["findings"]).iter().map(line).collect()
}

#[test]
fn a_sound_set_passes_however_it_was_saved() {
    let home = Home::new();
    let wide: Vec<_> =
        format!("\u{feff}{SOUND}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [SOUND.into(), SOUND.replace('\n', "\r\n").into(), wide] {
        assert_eq!(check(&home, saved), [""; 0]);
    }
    assert_eq!(
        home.output("metrics check own.xml"),
        "own.xml: no errors and no warnings in 1 set for ptl, with 4 counters and 4 writes\n"
    );
}

#[test]
fn each_mistake_is_told_once_with_its_line() {
    let home = Home::new();
    let flex = r#"<register address="0xE458" value="0x50000"/>"#;
    let busy = r#"<register address="0x13308" value="0x5A00"/>"#;
    let also = |more: &str| format!("{busy}<register {more}/>");
    let twice = SOUND.replace("<metrics>", "").replace("00000001", "00000002");
    for (old, new, told) in [
        ("PEC 0 READ", "PEC 0 READ UADD", &["3 error", "counter All", "UADD lacks an operand"][..]),
        ("$All FDIV", "$Al FDIV", &["5 error", "$Al is no counter", "Did you mean All"]),
        ("$XeCoreTotalCount", "$XeCoresTotalCount", &["6 error", "Did you mean XeCoreTotalCount"]),
        ("$All FDIV", "$All FDIV $Busy FADD", &["5 error", "defined later, on line 6"]),
        ("$All FDIV", "$Share FDIV", &["5 error", "the counter itself"]),
        ("max_equation=\"1", "max_equation=\"PEC 64 READ", &["5 error", "PEC 0 to 63"]),
        ("$GtXeCore0", "$All", &["6 error", "availability", "no device variable"]),
        ("$All FDIV", "PEC 2 READ FDIV", &["5 error", "reads PEC 2", "Write one to 0x13010"]),
        ("max_equation", "max_equaton", &["5 warning", "Did you mean max_equation"]),
        ("0x13000", "13000", &["8 error", "like 0x9888"]),
        ("type=\"OA\"", "type=\"MUX\"", &["7 error", "not NOA, OA or FLEX"]),
        ("0xE458", "0xE468", &["13 error", "xe refuses the address 0xe468"]),
        (flex, &flex.replace("address", "type=\"OA\" address"), &["13 warning", "type FLEX"]),
        (flex, &flex.replace("register", "regster"), &["13 warning", "Did you mean register"]),
        (busy, &also(r#"address="0x13302" value="0x1""#), &["10 error", "no multiple of 4"]),
        (
            busy,
            &also(r#"address="0x13310" value="0x1""#),
            &["10 warning", "PEC 34, which no counter"],
        ),
        (
            busy,
            &also(r#"address="0x13000" value="0x1""#),
            &["10 warning", "line 8 selects for PEC 0"],
        ),
        ("chipset", "oa_format=\"576B\" chipset", &["2 error", "576B is unknown"]),
        ("00000001-", "1-", &["2 warning", "no UUID"]),
        ("</metrics>", &twice, &["17 error", "line 2 has this symbol_name"]),
        ("\"PTL\"", "\"PTX\"", &["1 error", "known platform"]),
        ("</register_config>\n</set>", "</set>", &["14 error", "broken XML"]),
        (SOUND, "<metrics/>", &["1 error"]),
    ] {
        let found = check(&home, edited(&[(old, new)]));
        assert_eq!(found.len(), 1, "{new}: {found:?}");
        assert_says(&found[0], told);
    }
    let several = edited(&[("PEC 0 READ", "PEC READ"), ("FDIV", "DIV"), ("0xE458", "0x9888")]);
    assert_eq!(check(&home, several).len(), 3);
    assert_says(&home.failure("metrics check absent.xml", 1), &["cannot read absent.xml"]);
}

#[test]
fn a_register_that_one_of_two_drivers_refuses_is_a_warning() {
    let set = r#"<metrics><set symbol_name="Own" chipset="TGLGT2" hw_config_guid="00000001-0000-0000-0000-000000000000">
        <counter symbol_name="First" data_type="uint64" equation="B 0 READ"/>
        <register_config type="OA"><register address="0xdc48" value="0x1"/></register_config></set></metrics>"#;
    assert_says(&check(&Home::new(), set).concat(), &["3 warning i915 refuses"]);
}

#[test]
fn writes_and_counters_name_each_other() {
    let home = Home::new();
    home.write("own.xml", SOUND);
    let writes = home.json("registers Own --platform ptl --metrics own.xml");
    assert_eq!(
        each(&writes, "slots"),
        json!([["PEC 0"], ["PEC 8"], ["PEC 33"], ["PEC 7", "PEC 8"]])
    );
    assert_eq!(
        each(&writes, "counters"),
        json!([["All", "Share"], ["Pixel", "Share"], ["Busy"], ["Pixel", "Share"]])
    );
    assert_eq!(
        home.json("registers Own --platform ptl --metrics own.xml --by counter")[1],
        json!({"symbol": "Pixel", "slots": ["PEC 8"], "writes": ["0x00013040=0x0000060F", "0x0000E458=0x00050000"]})
    );
    assert_eq!(home.json("registers MediaSet2 --platform lnl")[2]["slots"], json!(["A 1"]));
    let older = home.json("registers RenderBasic --platform tglgt2");
    assert!(items(&older).iter().all(|write| write.get("slots").is_none()));
}

#[test]
fn a_diff_says_what_became_of_each_counter() {
    let home = Home::new();
    home.write("old.xml", SOUND);
    let changes = |edits: &[(&str, &str)]| {
        home.write("new.xml", edited(edits).replace("\"Own\"", "\"New\""));
        let command = "registers Own --platform ptl --metrics old.xml --metrics new.xml --versus New --by counter";
        let line = |it: &Value| format!("{} {}", it["symbol"], it["change"]).replace('"', "");
        items(&home.json(command)).iter().map(line).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(changes(&[]), "");
    assert_eq!(changes(&[("0x5A00", "0x5A01")]), "Busy reprogrammed");
    assert_eq!(changes(&[("0x50000", "0x10000")]), "Pixel reprogrammed, Share reprogrammed");
    // That half of the filter is another slot's.
    assert_eq!(changes(&[("0x50000", "0x50010")]), "");
    let moved = [("PEC 8", "PEC 9"), ("0x13040", "0x13048")];
    assert_eq!(changes(&moved), "Pixel reprogrammed, Share reprogrammed");
    let with_its_filter = [moved[0], moved[1], ("0xE458", "0xE558"), ("0x50000", "0x50")];
    assert_eq!(changes(&with_its_filter), "Pixel moved, Share moved");
    assert_eq!(changes(&[("PEC 0 READ", "PEC 0 READ 2 UMUL")]), "All redefined, Share redefined");
    assert_eq!(changes(&[("Busy", "Idle")]), "Busy removed, Idle added");

    let older =
        home.run("registers RenderBasic --platform tglgt2 --versus ComputeBasic --by counter");
    assert_says(&older.stderr, &["no known slot"]);
}
