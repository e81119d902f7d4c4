//! Sets a command up to tell its zones, takes them in as a sampler, and says what was amiss.

use std::ffi::OsString;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::folders::Folders;
use super::lines::Lines;
use super::rings::Rings;
use crate::plan::Plan;
use crate::privilege;
use crate::sampler::{Sampled, Sampler};

const NO_LAYER: &str = "the command has no frames or kernels, as no Vulkan or OpenCL program reported in. Native OpenGL, \
    Level Zero, 32-bit programs, Flatpak, programs with a file capability, and one that was running already get no layer";

#[derive(Default)]
pub struct Listener {
    variables: Vec<(&'static str, OsString)>,
    /// `None` where there is no command.
    inlets: Option<io::Result<Shared>>,
}

#[derive(Clone)]
struct Shared(Arc<Mutex<Inlets>>);

struct Inlets {
    lines: Lines,
    rings: Rings,
    /// Until it is dropped.
    folders: Option<Folders>,
}

impl Listener {
    /// `pci_id` is that of a real GPU. If this fails, the command runs all the same, and the counters are recorded.
    pub fn start(plan: &Plan, pci_id: Option<u32>) -> (Listener, Option<Box<dyn Sampler>>) {
        if plan.command.is_empty() {
            return (Listener::default(), None);
        }
        let mut variables = Vec::new();
        let inlets = plan.with_command_rights(|| {
            let folders = Folders::create(plan.layers)?;
            let lines = Lines::follow(&folders.lines(), plan.cpu_clock)?;
            variables = folders.variables(plan, pci_id);
            Ok(Shared(Arc::new(Mutex::new(Inlets {
                lines,
                rings: Rings::default(),
                folders: Some(folders),
            }))))
        });
        let inlets = inlets.flatten();
        let sampler = inlets.as_ref().ok().map(|inlets| Box::new(inlets.clone()) as _);
        (Listener { variables, inlets: Some(inlets) }, sampler)
    }

    /// To add to the command's environment.
    pub fn variables(&self) -> &[(&'static str, OsString)] {
        &self.variables
    }

    /// A line without a time has that of its reading, so the command's last lines must be read before the reports end.
    pub fn catch_up(&self) {
        if let Some(Ok(inlets)) = &self.inlets {
            inlets.lock().lines.catch_up();
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        let inlets = match &self.inlets {
            None => return Vec::new(),
            Some(Err(cause)) => {
                return vec![format!(
                    "the command has no zones, as their files could not be made: {cause}"
                )];
            }
            Some(Ok(inlets)) => inlets.lock(),
        };
        let has_layers = inlets.folders.as_ref().and_then(Folders::rings).is_some();
        let is_silent = has_layers && !inlets.rings.any_came() && !inlets.lines.any_came();
        [
            Vec::from_iter(is_silent.then(|| NO_LAYER.to_owned())),
            inlets.rings.warnings(),
            inlets.lines.warnings(),
        ]
        .concat()
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Inlets> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sampler for Shared {
    fn sample(&mut self, _: u64) -> Sampled {
        let Inlets { lines, rings, folders } = &mut *self.lock();
        let mut zones = lines.take_zones();
        if let Some(folder) = folders.as_ref().and_then(Folders::rings) {
            zones.extend(rings.take_zones(folder));
        }
        Sampled { zones, ..Sampled::default() }
    }
}

impl Drop for Inlets {
    fn drop(&mut self) {
        let folders = self.folders.take();
        let _ = privilege::run(true, || drop(folders));
    }
}
