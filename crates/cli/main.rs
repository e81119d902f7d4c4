//! The `oascope` program.

fn main() {}
