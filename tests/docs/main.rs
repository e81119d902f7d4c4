//! The manual is true: its `sh` blocks and its guides run, its links lead somewhere, and it names every command.

use std::fs;
use std::path::{Path, PathBuf};

use oascope_testkit::{Home, Outcome};

fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &str) -> String {
    fs::read_to_string(checkout(path)).unwrap()
}

/// The README and the pages of `docs/`, as paths in the checkout.
fn pages() -> Vec<String> {
    let paths = ["docs", "docs/guides"].into_iter().flat_map(|folder| {
        let entries = checkout(folder).read_dir().unwrap();
        entries.map(move |entry| format!("{folder}/{}", entry.unwrap().file_name().display()))
    });
    paths.filter(|path| path.ends_with(".md")).chain(["README.md".into()]).collect()
}

/// What lies between each `opening` and the next `closing`.
fn between<'a>(text: &'a str, opening: &'a str, closing: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(opening).skip(1).map(move |rest| rest.split_once(closing).unwrap().0)
}

/// Runs a script in the home's folder, with the program on the path.
fn run(home: &Home, page: &str, script: &str) {
    let mut path = Home::binary().parent().unwrap().as_os_str().to_owned();
    path.extend([":".into(), std::env::var_os("PATH").unwrap()]);
    let mut shell = home.program("timeout");
    shell.args(["240", "bash", "-euxo", "pipefail", "-c", script]).env("PATH", path);
    let outcome = Outcome::of(shell.env("PYTHONPATH", checkout("target/consumers")));
    assert_eq!(outcome.status, Some(0), "{page}:\n{}", outcome.stderr);
}

/// Runs a page's blocks in order, in an empty folder. Gives their number.
fn run_page(page: &str) -> usize {
    let text = read(page);
    let blocks: Vec<_> = between(&text, "```sh\n", "```").collect();
    run(&Home::new(), page, &blocks.concat());
    blocks.len()
}

#[test]
fn the_shell_blocks_run() {
    let pages = pages();
    let blocks: usize = std::thread::scope(|scope| {
        let runs: Vec<_> = pages.iter().map(|page| scope.spawn(|| run_page(page))).collect();
        runs.into_iter().map(|run| run.join().unwrap()).sum()
    });
    assert!(blocks > 5);
}

/// The fake kernel stands in for the GPU, scripts for the user's programs, and a tenth of a second for an hour.
#[cfg(target_os = "linux")]
#[test]
fn the_guides_commands_for_a_real_gpu_run() {
    const TRAIN: &str = r#"
import json, time
start_ns = time.time_ns()
time.sleep(0.1)
kernel = {"ph": "X", "cat": "kernel", "name": "gemm", "pid": 0, "tid": 0, "ts": 0, "dur": 100000}
json.dump({"traceEvents": [kernel], "baseTimeNanoseconds": start_ns}, open("trace.json", "w"))
"#;
    let set_up = format!(
        "'{}' machine bmg
        export FAKE_KERNEL=$PWD/machine LD_PRELOAD=$PWD/machine/kernel.so
        printf '#!/bin/sh\nsleep 0.1' | tee game timedemo && chmod +x game timedemo\n",
        checkout("tests/fake-kernel/boot").display()
    );
    for page in pages().iter().filter(|page| page.starts_with("docs/guides/")) {
        let commands = String::from_iter(between(&read(page), "```console\n", "```"));
        assert!(commands.contains("oascope record"), "{page}");
        let commands = commands.replace("4h", "400ms").replace("5h", "500ms");
        let home = Home::new();
        home.write("train.py", TRAIN);
        run(&home, page, &(set_up.clone() + &commands.replace("--period 1s", "--period 10ms")));
    }
}

#[test]
fn links_lead_to_files_and_headings() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        kept.to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for page in pages() {
        for link in between(&read(&page), "](", ")").filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                checkout(&page)
            } else {
                checkout(&page).with_file_name(file)
            };
            let has_heading = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            if !target.exists()
                || !heading.is_empty() && !fs::read_to_string(target).is_ok_and(has_heading)
            {
                broken.push(format!("{page}: {link}"));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_readme_lists_every_page_and_the_reference_every_command() {
    let (readme, reference) = (read("README.md"), read("docs/cli.md"));
    for page in pages().iter().filter(|page| page.starts_with("docs/")) {
        assert!(readme.contains(&format!("]({page})")), "the README does not list {page}");
    }
    let help = Home::new().output("--help");
    let listed = between(&help, "Commands:\n", "\n\n")
        .flat_map(str::lines)
        .filter(|line| !line.starts_with("   "));
    for command in
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help")
    {
        assert!(
            reference.contains(&format!("| `{command}")),
            "docs/cli.md does not list {command}"
        );
    }
}
