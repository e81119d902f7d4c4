//! Named stretches of time that nest and overlap.

mod contexts;
mod label;
mod own;
mod short;
mod store;
mod summary;
mod track;

pub(crate) use contexts::ContextOwners;
pub use label::{Process, ZoneKind, ZoneLabel};
pub(crate) use own::{Outermost, Sweep};
pub use short::short_names;
pub(crate) use store::{StoredZone, Zones};
pub(crate) use summary::ZoneRows;
pub use summary::{TimeRange, ZoneSummary};
pub use track::{TrackRole, Zone, ZoneList, ZoneName, ZoneTrack};
