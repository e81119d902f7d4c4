//! Builds the layers' shared library, to be embedded, since `cargo install` installs only programs.
//!
//! Its two crates depend on nothing else, so rustc alone builds them, and no second Cargo has to run inside the first.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

fn main() {
    let variable = |name| env::var(name).unwrap_or_default();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let can_load = variable("CARGO_CFG_TARGET_OS") == "linux"
        && variable("CARGO_CFG_TARGET_POINTER_WIDTH") == "64"
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    println!("cargo::rerun-if-changed=../channel/src");
    println!("cargo::rerun-if-changed=../layer/src");
    if !can_load {
        return fs::write(out.join("liboascope_layer.so"), [])
            .expect("the build folder is writable");
    }

    let compile = |name: &str, options: &str| {
        let mut rustc = Command::new(variable("RUSTC"));
        rustc.arg(format!("../{name}/src/lib.rs")).arg(format!("--crate-name=oascope_{name}"));
        // Optimised in every profile, as it runs inside the program that is being measured.
        rustc.args(["--edition=2024", "-Copt-level=2", "--target", &variable("TARGET")]);
        rustc.args(options.split(' ')).arg("--out-dir").arg(&out).arg("-L").arg(&out);
        rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
        assert!(rustc.status().is_ok_and(|status| status.success()), "{rustc:?} failed");
    };
    compile("channel", "--crate-type=rlib");
    // Vulkan's loader unloads a layer with each instance. With `nodelete` the process keeps its one ring.
    compile(
        "layer",
        "--crate-type=cdylib --extern=oascope_channel -Cstrip=symbols -Clink-arg=-Wl,-z,nodelete",
    );
}
