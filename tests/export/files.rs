//! An export appears whole or not at all, and never in place of its input.

use std::fs;
use std::process::Stdio;

use oascope_testkit::{Home, Outcome, assert_says};

use crate::{KERNELS, text_of};

fn names_in(home: &Home, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(home.path(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_bad_destination_is_named_with_its_cure() {
    let home = Home::new();
    home.write("in.csv", KERNELS);
    std::os::unix::fs::symlink("in.csv", home.path("link.csv")).unwrap();
    fs::create_dir(home.path("folder.csv")).unwrap();
    for (options, status, words) in [
        ("-o out.xlsx", 2, [".xlsx", ".parquet"]),
        ("-o out", 2, ["no extension", ".svg"]),
        ("-o out.csv --theme dark", 2, ["--theme", ".svg"]),
        ("-o missing/out.csv", 1, ["missing/out.csv", "folder does not exist"]),
        ("-o folder.csv", 1, ["folder.csv", "not a plain file"]),
        ("-o in.csv", 1, ["in.csv", "it is the input"]),
        ("-o link.csv", 1, ["link.csv", "it is the input"]),
        ("-o out.record", 1, ["no raw reports", "CSV"]),
    ] {
        assert_says(&home.failure(&format!("export in.csv {options}"), status), &words);
    }
    assert_eq!(text_of(&home, "in.csv"), KERNELS);
}

#[test]
fn a_failed_export_of_any_format_keeps_the_earlier_file() {
    let home = Home::new();
    home.simulate("run.oascope", "--duration 20ms");
    for extension in
        ["svg", "PNG", "html", "csv", "json", "parquet", "pftrace", "record", "oascope"]
    {
        let name = format!("{extension}/out.{extension}");
        home.write(&name, "earlier");
        assert_says(
            &home.failure(&format!("export run.oascope --from 5s -o {name}"), 1),
            &["no interval"],
        );
        assert_eq!(
            (text_of(&home, &name).as_str(), names_in(&home, extension).len()),
            ("earlier", 1)
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_or_killed_export_leaves_nothing() {
    let home = Home::new();
    home.simulate("long.oascope", "--duration 1s --period 10us");
    home.path("out/rows.json");
    for (signal, status, words) in [("INT", Some(1), "cancelled"), ("KILL", None, "")] {
        let mut export = home.command("export long.oascope --stats -o out/rows.json");
        let mut export = export.stderr(Stdio::piped()).spawn().unwrap();
        let (handles, folder) = (format!("/proc/{}/fd", export.id()), home.path("out"));
        let open_files =
            || fs::read_dir(&handles).unwrap().flatten().flat_map(|it| it.path().read_link());
        let Some(draft) = std::iter::repeat(())
            .take_while(|()| export.try_wait().unwrap().is_none())
            .find_map(|()| open_files().find(|file| file.parent() == Some(&folder)))
        else {
            panic!("it ended without writing");
        };
        let kill = format!("kill -{signal} {}", export.id());
        Outcome::of(home.program("sh").args(["-c", &kill])).success();
        let output = export.wait_with_output().unwrap();
        assert_says(&String::from_utf8_lossy(&output.stderr), &[words]);
        assert_eq!((output.status.code(), names_in(&home, "out")), (status, vec![]), "{draft:?}");
    }
}

#[test]
fn what_was_measured_is_replaced_only_by_force() {
    let home = Home::new();
    home.simulate("a.oascope", "--duration 20ms");
    home.output("export a.oascope -o b.record");
    fs::copy(home.simulate("b.oascope", "--duration 30ms"), home.path("misnamed.json")).unwrap();
    home.write("kernels.csv", KERNELS);
    for name in ["b.oascope", "b.record", "misnamed.json", "kernels.csv"] {
        let before = fs::read(home.path(name)).unwrap();
        let export = format!("export a.oascope --to 5ms -o {name}");
        assert_says(&home.failure(&export, 1), &[name, "--force"]);
        assert!(fs::read(home.path(name)).unwrap() == before);
        home.output(&format!("{export} --force"));
        assert!(fs::read(home.path(name)).unwrap() != before);
    }
    home.output("export a.oascope -o kernels.csv");
    assert_says(&home.failure("export a.oascope -o a.oascope --force", 1), &["it is the input"]);
}

#[test]
fn a_limit_on_file_size_is_an_error_that_leaves_nothing() {
    let home = Home::new();
    home.simulate("a.oascope", "--duration 1s");
    home.path("out/rows.csv");
    let script = "ulimit -f 10 && exec \"$0\" export a.oascope -o out/rows.csv";
    let outcome = Outcome::of(home.program("sh").args(["-c", script]).arg(Home::binary()));
    assert_says(&outcome.stderr, &["rows.csv"]);
    assert_eq!((outcome.status, names_in(&home, "out")), (Some(1), vec![]));
}
