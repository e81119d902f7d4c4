//! The profiled command's own zones: from the layers that we put under it, and from the lines that it writes.

#[cfg(target_os = "linux")]
mod folders;
#[cfg(target_os = "linux")]
mod held_folder;
#[cfg(target_os = "linux")]
mod lines;
#[cfg(target_os = "linux")]
mod listener;
#[cfg(target_os = "linux")]
mod rings;

#[cfg(target_os = "linux")]
pub(crate) use listener::Listener;

#[cfg(not(target_os = "linux"))]
pub(crate) struct Listener;

#[cfg(not(target_os = "linux"))]
impl Listener {
    pub fn start(_: &crate::Plan, _: Option<u32>) -> (Listener, Option<Box<dyn crate::Sampler>>) {
        (Listener, None)
    }

    pub fn variables(&self) -> &[(&'static str, std::ffi::OsString)] {
        &[]
    }

    pub fn catch_up(&self) {}

    pub fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}
