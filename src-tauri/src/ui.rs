//! Hands Tauri the same embedded UI that the server uses.

use std::borrow::Cow;

use tauri::utils::assets::{AssetKey, AssetsIter, CspHash};
use tauri::{Assets, Runtime};

pub struct Embedded;

impl<R: Runtime> Assets<R> for Embedded {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        oascope_assets::file(key.as_ref()).map(Cow::Borrowed)
    }

    /// Tauri lists assets only for apps that ask it to, and this one does not.
    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(std::iter::empty())
    }

    /// The page has no inline script or style to allow.
    fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(std::iter::empty())
    }
}
