//! The files through which a command finds the layers and reaches us. They are made and removed with its rights.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use nix::sys::statvfs::{FsFlags, statvfs};
use nix::unistd::Uid;
use oascope_channel::{Settings, script};

use super::held_folder::HeldFolder;
use crate::plan::{Layers, Plan};

/// Empty in a build for which there can be none.
const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/liboascope_layer.so"));
const LIBRARY_NAME: &str = "liboascope_layer.so";
const MANIFEST: &str = r#"{
  "file_format_version": "1.2.1",
  "layer": {
    "name": "VK_LAYER_OASCOPE_zones",
    "description": "Times frames, passes and dispatches for oascope",
    "type": "GLOBAL",
    "library_path": "../../liboascope_layer.so",
    "library_arch": "64",
    "api_version": "1.4.0",
    "implementation_version": "1",
    "disable_environment": { "OASCOPE_NO_VULKAN_LAYER": "1" }
  }
}"#;
const USUAL_DATA_DIRS: &str = "/usr/local/share:/usr/share";

pub struct Folders {
    files: HeldFolder,
    /// In memory, where a write to a ring can neither wait for a disk nor find it full.
    rings: Option<HeldFolder>,
}

impl Folders {
    pub fn create(layers: Layers) -> io::Result<Folders> {
        let mut folders = Folders { files: folder_for_code()?, rings: None };
        fs::write(folders.lines(), [])?;
        if layers != Layers::Off && !LIBRARY.is_empty() {
            let manifests = folders.files.path().join("vulkan/implicit_layer.d");
            fs::create_dir_all(&manifests)?;
            fs::write(manifests.join("oascope.json"), MANIFEST)?;
            fs::write(folders.files.path().join(LIBRARY_NAME), LIBRARY)?;
            folders.rings = Some(HeldFolder::create(Path::new("/dev/shm"))?);
        }
        Ok(folders)
    }

    pub fn lines(&self) -> PathBuf {
        self.files.path().join("zones")
    }

    pub fn rings(&self) -> Option<&Path> {
        self.rings.as_ref().map(HeldFolder::path)
    }

    pub fn variables(&self, plan: &Plan, pci_id: Option<u32>) -> Vec<(&'static str, OsString)> {
        let mut variables = vec![(script::VARIABLE, self.lines().into())];
        let Some(folder) = self.rings().map(Path::to_owned) else { return variables };
        let frames_only = plan.layers == Layers::Frames;
        let settings =
            Settings { folder, clock_id: plan.cpu_clock.id().as_raw(), frames_only, pci_id };
        variables.push((Settings::VARIABLE, settings.to_value()));
        variables.push(prepended(plan, "XDG_DATA_DIRS", self.files.path(), Some(USUAL_DATA_DIRS)));
        if !frames_only {
            variables.push(prepended(
                plan,
                "OPENCL_LAYERS",
                &self.files.path().join(LIBRARY_NAME),
                None,
            ));
        }
        variables
    }
}

/// The user's own folders come first. A process that outlives us still has the library's path, and in a shared folder
/// another user could then put code there.
fn folder_for_code() -> io::Result<HeldFolder> {
    let cache = dirs::cache_dir().map(|cache| cache.join("oascope"));
    let cache = cache.filter(|cache| fs::create_dir_all(cache).is_ok());
    let others = [format!("/run/user/{}", Uid::current()).into(), env::temp_dir()];
    let fits_in_a_list = |parent: &PathBuf| !parent.as_os_str().as_encoded_bytes().contains(&b':');
    let runs_code = |parent: &PathBuf| {
        statvfs(parent).is_ok_and(|disk| !disk.flags().contains(FsFlags::ST_NOEXEC))
    };
    let mut parents = cache.into_iter().chain(others).filter(fits_in_a_list).filter(runs_code);
    let folder = parents.find_map(|parent| HeldFolder::create(&parent).ok());
    folder.ok_or_else(|| {
        io::Error::other("neither the cache nor the temporary folder can hold a library")
    })
}

fn prepended(
    plan: &Plan,
    variable: &'static str,
    first: &Path,
    usual: Option<&str>,
) -> (&'static str, OsString) {
    let mut list = OsString::from(first);
    if let Some(rest) = plan
        .surroundings
        .variable(variable)
        .filter(|rest| !rest.is_empty())
        .or(usual.map(Into::into))
    {
        list.extend([":".into(), rest]);
    }
    (variable, list)
}
