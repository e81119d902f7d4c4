//! The root package exists so that `cargo install --path .` installs the program.

fn main() -> std::process::ExitCode {
    oascope_cli::main()
}
