//! `metrics install`, against a server on loopback and against local files.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use oascope_testkit::{Home, Outcome, assert_says, each};
use serde_json::json;
use sha2::{Digest, Sha256};

const INSTALLED: &str = "data/oascope/metrics";

fn metric_file(symbol: &str) -> String {
    format!(
        r#"<metrics><set name="{symbol}" symbol_name="{symbol}" chipset="GLK" hw_config_guid="1">
        <counter symbol_name="Clocks" name="Clocks" data_type="uint64" units="cycles" equation="GPU_CLOCK 0 READ"/>
        </set></metrics>"#
    )
}

fn tarball(files: &[(&str, &str)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (path, content) in files {
        let mut header = tar::Header::new_gnu();
        // Not `set_path`, which refuses the paths that the tests need.
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_size(content.len() as u64);
        header.set_cksum();
        builder.append(&header, content.as_bytes()).unwrap();
    }
    builder.into_inner().unwrap()
}

fn release() -> Vec<u8> {
    tarball(&[
        ("mesa/README", "not a metric file"),
        ("mesa/src/intel/perf/oa-glk.xml", &metric_file("Fresh")),
        ("mesa/src/intel/genxml/gen9.xml", "<genxml/>"),
    ])
}

fn compressed(home: &Home, program: &str, bytes: &[u8]) -> Vec<u8> {
    home.program(program).arg("-c").arg(home.write("plain", bytes)).output().unwrap().stdout
}

fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Installs from a server that answers once, and claims `length` whatever it sends.
fn download(home: &Home, status: &str, length: usize, body: &[u8], checksum: &str) -> Outcome {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mesa.tar.xz", listener.local_addr().unwrap());
    let answer =
        [format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n").as_bytes(), body]
            .concat();
    thread::spawn(move || {
        let (mut client, _) = listener.accept().unwrap();
        BufReader::new(&client).lines().find(|line| line.as_ref().unwrap().is_empty());
        client.write_all(&answer).unwrap();
    });
    let mut command = home.command(&format!("metrics install --url {url} --sha256 {checksum}"));
    Outcome::of(command.env("no_proxy", "*"))
}

fn files_in(home: &Home, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(home.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn installed_sets(home: &Home) -> serde_json::Value {
    each(&home.json("sets --platform glk"), "symbol")
}

#[test]
fn a_download_installs_only_the_metric_files_and_their_licence() {
    let home = Home::new();
    assert_says(&home.failure("counters Fresh --platform glk", 1), &["oascope metrics install"]);
    let body = compressed(&home, "xz", &release());
    download(&home, "200 OK", body.len(), &body, &sha256(&body)).success();

    assert_eq!(installed_sets(&home), json!(["Fresh"]));
    assert_eq!(files_in(&home, "data/oascope"), ["metrics"]);
    assert_eq!(files_in(&home, INSTALLED), ["LICENSE.txt", "oa-glk.xml"]);
    let licence = std::fs::read_to_string(home.path(INSTALLED).join("LICENSE.txt")).unwrap();
    assert_says(&licence, &["Intel Corporation", "Permission is hereby granted"]);
}

#[test]
fn a_failed_download_leaves_what_was_installed() {
    let home = Home::new();
    home.write(&format!("{INSTALLED}/oa-glk.xml"), metric_file("Old"));
    let body = release();
    let (whole, right) = (body.len(), sha256(&body));
    for (status, sent, checksum, cause) in [
        ("200 OK", whole, sha256(b"other").as_str(), "checksum"),
        ("200 OK", whole / 2, &right, "cannot download"),
        ("404 Not Found", whole, &right, "404"),
    ] {
        let outcome = download(&home, status, whole, &body[..sent], checksum);
        assert_eq!(outcome.status, Some(1));
        assert_says(&outcome.stderr, &[cause]);
        assert_eq!(installed_sets(&home), json!(["Old"]));
        assert_eq!(files_in(&home, "data/oascope"), ["metrics"]);
    }
}

#[test]
fn an_archive_with_a_path_that_leaves_its_folder_is_refused() {
    let home = Home::new();
    let absolute = home.path("oa-bdw.xml");
    for path in ["../../../oa-bdw.xml", "mesa/../../oa-bdw.xml", absolute.to_str().unwrap()] {
        let body = tarball(&[("oa-glk.xml", &metric_file("Fresh")), (path, &metric_file("Stray"))]);
        let outcome = download(&home, "200 OK", body.len(), &body, &sha256(&body));
        assert_eq!(outcome.status, Some(1));
        assert_says(&outcome.stderr, &[path, "leaves its folder"]);
        assert!(!absolute.exists() && files_in(&home, "data/oascope").is_empty());
    }
}

#[test]
fn a_folder_a_file_and_each_kind_of_tarball_install() {
    for source in ["tree", "tree/src/oa-glk.xml", "plain", "mesa.tgz", "mesa.txz"] {
        let home = Home::new();
        home.write("tree/src/oa-glk.xml", metric_file("Fresh"));
        home.write("tree/xe/oa-glk.xml", metric_file("Few"));
        home.write("mesa.tgz", compressed(&home, "gzip", &release()));
        home.write("mesa.txz", compressed(&home, "xz", &release()));
        assert_eq!(
            home.json(&format!("metrics install --from {source}"))["platforms"],
            json!(["glk"])
        );
        assert_eq!(installed_sets(&home), json!(["Fresh"]), "{source}");
    }
}

#[test]
fn a_later_install_comes_first_and_keeps_the_sets_that_it_lacks() {
    let home = Home::new();
    for symbol in ["First", "Second", "Second", "Third"] {
        home.write("oa-glk.xml", metric_file(symbol));
        home.output("metrics install --from oa-glk.xml");
    }
    assert_eq!(installed_sets(&home), json!(["Third", "Second", "First"]));
    assert_eq!(files_in(&home, INSTALLED).len(), 4);
    for symbol in ["Second", "Third", "Second", "Third"] {
        home.write("oa-glk.xml", metric_file(symbol));
        home.output("metrics install --from oa-glk.xml");
    }
    assert_eq!(files_in(&home, INSTALLED).len(), 5);
    std::fs::create_dir(home.path(&format!("{INSTALLED}/backup"))).unwrap();
    home.write(&format!("{INSTALLED}/backup/oa-glk.xml"), metric_file("Unused"));
    assert_eq!(installed_sets(&home), json!(["Third", "Second", "First"]));

    // A later edition of a set is no copy, though its GUID is the same.
    for file in [metric_file("First") + "\n", metric_file("Third")] {
        home.write("oa-glk.xml", file);
        home.output("metrics install --from oa-glk.xml");
    }
    assert!(home.path(&format!("{INSTALLED}/earlier-0004/oa-glk.xml")).exists());
}

#[test]
fn a_bad_source_names_its_fault_and_installs_nothing() {
    let home = Home::new();
    let whole = compressed(&home, "xz", &release());
    home.write("cut.txz", &whole[..whole.len() - 20]);
    home.write("prose.txt", "words ".repeat(200));
    home.write("empty/README", "");
    home.write("mine.xml", metric_file("Good"));
    home.write("broken/oa-bdw.xml", metric_file("Good"));
    home.write("broken/oa-glk.xml", "<metrics><set");
    home.write("broken.tar", tarball(&[("perf/oa-glk.xml", "<metrics>\n<set")]));
    for (source, cause) in [
        ("absent", "cannot read absent"),
        ("cut.txz", "not an intact tar archive"),
        ("prose.txt", "not an intact tar archive"),
        ("mine.xml", "not named after a platform"),
        ("empty", "no oa-PLATFORM.xml"),
        ("broken", "installed: broken/oa-glk.xml:1:"),
        ("broken/oa-glk.xml", "installed: broken/oa-glk.xml:1:"),
        ("broken.tar", "installed: broken.tar: perf/oa-glk.xml:2:"),
    ] {
        assert_says(&home.failure(&format!("metrics install --from {source}"), 1), &[cause]);
        assert!(files_in(&home, "data/oascope").is_empty(), "{source}");
    }
}
