//! What holds for every command.

use oascope_testkit::{Home, Outcome, assert_says};

#[test]
fn wrong_usage_is_status_2() {
    let home = Home::new();
    for command in ["", "frobnicate", "sets --format yaml", "counters RenderBasic", "metrics"] {
        assert!(!home.failure(command, 2).is_empty());
    }
}

#[test]
fn a_reader_that_left_ends_the_program_quietly() {
    let home = crate::recordings::home();
    let mut commands = vec!["completions bash".to_owned()];
    for command in [
        "sets",
        "counters RenderBasic --platform ptl",
        "registers TestOa --platform ptl",
        "report a.record",
        "report a.record --by report",
        "explain a.record GpuBusy",
        "info a.record",
    ] {
        commands
            .extend(["table", "csv", "json"].map(|format| format!("{command} --format {format}")));
    }
    for command in commands {
        let (_, closed) = std::io::pipe().unwrap();
        let outcome = Outcome::of(home.command(&command).stdout(closed));
        assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""), "{command}");
    }
}

#[test]
fn completions_and_man_pages_know_the_options() {
    let home = Home::new();
    for shell in ["bash", "fish", "zsh"] {
        assert_says(&home.output(&format!("completions {shell}")), &["versus-platform"]);
    }
    home.output("man-pages man");
    let page = std::fs::read_to_string(home.path("man/oascope-metrics-install.1")).unwrap();
    assert_says(&page, &["FOLDER_OR_TARBALL"]);
}

#[test]
fn record_fills_an_empty_file_without_force() {
    let home = Home::new();
    home.write("made-by-mktemp", "");
    home.simulate("made-by-mktemp", "--duration 10ms");
    assert_eq!(home.json("report made-by-mktemp")["set"], "RenderBasic");
}

#[test]
fn compressed_input_is_named_as_such() {
    let home = Home::new();
    home.simulate("a.oascope", "--duration 20ms");
    home.write("a.csv", "Kernel,SQ_WAVES\nfill,64\n");
    for name in ["a.oascope", "a.csv"] {
        assert!(home.program("gzip").arg(name).status().unwrap().success());
        let message = home.failure(&format!("report {name}.gz"), 1);
        oascope_testkit::assert_says(&message, &["compressed with gzip", "gunzip"]);
    }
}
