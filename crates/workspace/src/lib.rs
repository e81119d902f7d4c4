//! The user's files: sessions, packs, views, settings, the recent files and their own counters.
//!
//! Each carries a version, and is replaced whole or not at all. Nothing here opens a capture.

mod capture_files;
pub mod comparison;
mod counters_text;
mod draft;
mod edit;
mod error;
mod folders;
pub mod pack;
mod recent;
pub mod session;
mod settings;
mod stored;
mod user_counters;
mod views;
mod whole_file;
mod work;

pub use capture_files::{
    RECORDING_EXTENSIONS, SYSINFO, companions, file_name, fingerprint, unused_path,
};
pub use edit::apply_edit;
pub use error::WorkspaceError;
pub use folders::{Folders, create_private_folder};
pub use recent::{Recent, RecentEntry};
pub use settings::Settings;
pub use stored::{Store, lock_beside};
pub use user_counters::{UserCounters, users_of};
pub use views::Views;
pub use whole_file::write_file;
pub use work::Work;
