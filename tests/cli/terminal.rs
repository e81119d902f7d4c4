//! What a file or its name holds never steers a terminal.
#![cfg(target_os = "linux")]

use oascope_testkit::{Home, Outcome};

#[test]
fn control_characters_in_names_do_not_reach_it() {
    let home = Home::new();
    let name = "evil\u{1b}]0;title\u{7}\u{9b}2J";
    let rows = format!("{name},1000,3000,10,1\n{name},4000,9000,20,1\n");
    let table = format!(
        "KernelName,BeginNs,EndNs,SQ_WAVES,\"{name}\"\n{}",
        rows.replace(name, &format!("\"{name}\""))
    );
    home.write(&format!("{name}.csv"), table);
    for command in [
        r#"report "$NAME.csv" --by name"#,
        r#"report "$NAME.csv" --by report --format csv"#,
        r#"report "$NAME.csv" --by report --format json"#,
        r#"info "$NAME.csv" --counters --format csv"#,
        r#"compare "$NAME.csv" "$NAME.csv""#,
        r#"compare "$NAME.csv" "$NAME.csv" --format markdown"#,
        r#"report "$NAME.missing""#,
        r#"record --device sim:ptl --duration 20ms --unpaced -o "$NAME.oascope""#,
    ] {
        let mut script = home.program("script");
        script.args(["-qc", &format!("\"$PROGRAM\" {command}"), "/dev/null"]);
        script.env("SHELL", "/bin/sh").env("PROGRAM", Home::binary()).env("NAME", name);
        let shown = Outcome::of(&mut script).stdout;
        assert!(shown.contains("evil"), "{command}: {shown:?}");
        assert!(
            !shown.contains("\u{1b}]") && !shown.contains(['\u{7}', '\u{9b}']),
            "{command}: {shown:?}"
        );
    }
    let piped = home.command("report --by report --format csv").arg(format!("{name}.csv")).output();
    assert!(String::from_utf8(piped.unwrap().stdout).unwrap().contains(name));
}
