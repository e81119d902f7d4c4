//! The manual is true: its `sh` blocks run, its links lead somewhere, and it names every command.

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

/// Runs a page's blocks in order, in an empty folder. Gives their number.
fn run_page(page: &str) -> usize {
    let text = read(page);
    let blocks: Vec<_> = between(&text, "```sh\n", "```").collect();
    let mut path = Home::binary().parent().unwrap().as_os_str().to_owned();
    path.extend([":".into(), std::env::var_os("PATH").unwrap()]);
    let home = Home::new();
    let mut shell = home.program("timeout");
    shell.args(["120", "bash", "-euxo", "pipefail", "-c", &blocks.concat()]).env("PATH", path);
    let outcome = Outcome::of(&mut shell);
    assert_eq!(outcome.status, Some(0), "{page}:\n{}", outcome.stderr);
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
