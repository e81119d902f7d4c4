#[derive(Clone, Copy, Debug)]
pub enum Stage {
    Downloading { bytes: u64 },
    Unpacking { fraction: f64 },
}
