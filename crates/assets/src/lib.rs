//! The built UI, embedded for the desktop app and the server.

use include_dir::{Dir, include_dir};

static UI: Dir<'_> = include_dir!("$UI_FOLDER");

/// The file at a URL path such as `/index.html`.
pub fn file(path: &str) -> Option<&'static [u8]> {
    UI.get_file(path.trim_start_matches('/')).map(|file| file.contents())
}
