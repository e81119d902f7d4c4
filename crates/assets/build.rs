//! Builds the UI, so that `cargo build` and `cargo install` need no step before them.

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, exit};

/// Names a folder that holds the UI already built, for packagers and for work on the Rust side alone.
const PREBUILT: &str = "OASCOPE_UI_DIST";

fn main() {
    println!("cargo::rerun-if-env-changed={PREBUILT}");
    let dist = match env::var_os(PREBUILT).map(PathBuf::from) {
        Some(dist) if dist.is_absolute() && dist.join("index.html").is_file() => {
            watch(&dist);
            dist
        }
        Some(dist) => fail(&format!(
            "{PREBUILT} must be the absolute path of a built UI, but is {}",
            dist.display()
        )),
        None => build(),
    };
    println!("cargo::rustc-env=UI_FOLDER={}", dist.display());
}

fn build() -> PathBuf {
    let folder = |name| PathBuf::from(env::var_os(name).expect("cargo sets it"));
    let ui = folder("CARGO_MANIFEST_DIR").join("../../ui");
    let dist = folder("OUT_DIR").join("ui");
    for source in ["src", "public", "index.html", "package-lock.json", "vite.config.ts"] {
        watch(&ui.join(source));
    }

    // Builds for two targets or profiles run side by side, which neither npm nor Vite allows. They do not read this file.
    let _turn = File::open(ui.join("README.md"))
        .and_then(|file| file.lock().map(|()| file))
        .inspect_err(|error| eprintln!("cannot wait for other builds of the UI: {error}"));

    let modified = |path: &str| ui.join(path).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        npm(&ui, Command::new("npm").args(["ci", "--include=dev", "--no-audit", "--no-fund"]));
    }
    npm(
        &ui,
        Command::new("npm").args(["run", "build", "--", "--emptyOutDir", "--outDir"]).arg(&dist),
    );
    dist
}

fn watch(path: &Path) {
    // Cargo takes a missing path to have changed on every build.
    if path.exists() {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}

fn npm(ui: &Path, command: &mut Command) {
    match command.current_dir(ui).stdout(std::io::stderr()).status() {
        Ok(status) if status.success() => {}
        Ok(status) => {
            fail(&format!("{command:?} failed ({status}); the UI needs Node.js 20.19 or newer"))
        }
        Err(error) => fail(&format!(
            "cannot run npm ({error}); install Node.js 20.19 or newer, or run scripts/setup"
        )),
    }
}

fn fail(message: &str) -> ! {
    eprintln!("{message}");
    exit(1)
}
