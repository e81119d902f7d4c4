//! Writes each target's seeds to `corpus/TARGET`, where cargo-fuzz looks for them.

use std::fs;
use std::path::Path;

use oascope_fuzz::seeds;

fn main() -> std::io::Result<()> {
    for (target, seeds) in [
        ("recording", seeds::recordings()),
        ("rpn", seeds::equations()),
        ("infix", seeds::formulas()),
        ("table", seeds::tables()),
        ("trace", seeds::traces()),
        ("session", seeds::sessions()),
    ] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        for (index, seed) in seeds.iter().enumerate() {
            fs::write(folder.join(format!("seed-{index}")), seed)?;
        }
    }
    Ok(())
}
