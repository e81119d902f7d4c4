//! Which counter plays which role, and how counters are first shown. The data is in `metrics/roles.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

/// How many colours a theme has for series.
pub const SERIES_COLORS: usize = 7;

pub static ROLES: LazyLock<Roles> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../metrics/roles.toml")).expect("the tests load the roles")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roles {
    key_roles: Vec<String>,
    pub usual_tracks: Vec<RoleTrack>,
    bookkeeping: Vec<String>,
    colors: BTreeMap<String, usize>,
    /// By vendor, then by role.
    pub symbols: BTreeMap<String, BTreeMap<String, Vec<String>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoleTrack {
    pub roles: Vec<String>,
    #[serde(default)]
    pub stacked: bool,
}

impl Roles {
    /// In alphabetical order.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<_> =
            self.symbols.values().flat_map(BTreeMap::keys).map(String::as_str).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Those of every vendor, each one's best first.
    pub fn symbols_of(&self, role: &str) -> impl Iterator<Item = &str> {
        self.symbols.values().filter_map(move |roles| roles.get(role)).flatten().map(String::as_str)
    }

    /// Whether a counter describes the GPU as a whole.
    pub fn is_key(&self, symbol: &str) -> bool {
        self.key_roles.iter().any(|role| self.symbols_of(role).any(|known| known == symbol))
    }

    /// Whether a counter only restates the passing of time, or describes the measurement.
    pub fn is_bookkeeping(&self, symbol: &str) -> bool {
        self.bookkeeping.iter().any(|start| symbol.starts_with(start))
    }

    /// The series colour of a group's counters, which is that of its unit. It is the same at every launch.
    pub fn color_of_group(&self, group: &str) -> usize {
        let unit = unit_of_group(group);
        let fnv1a = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let by_name = || unit.bytes().fold(0x811c_9dc5, fnv1a) as usize % SERIES_COLORS;
        self.colors.get(unit).copied().unwrap_or_else(by_name)
    }
}

/// The GPU unit that a group such as `EU Array/Pipes` belongs to.
pub fn unit_of_group(group: &str) -> &str {
    group.split('/').next().filter(|unit| !unit.is_empty()).unwrap_or("Other")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_role_that_is_named_has_symbols() {
        for role in ROLES.usual_tracks.iter().flat_map(|track| &track.roles).chain(&ROLES.key_roles)
        {
            assert!(ROLES.symbols_of(role).next().is_some(), "{role}");
        }
    }

    #[test]
    fn a_group_has_the_colour_of_its_unit() {
        assert_eq!(ROLES.color_of_group("EU Array/Pipes"), 2);
        assert_eq!(ROLES.color_of_group("Sampler/Cache"), ROLES.color_of_group("Sampler"));
    }
}
