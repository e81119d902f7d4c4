//! The present session: what the open captures mean to the user.

mod changes;
mod draft;
pub mod markers;
pub mod opening;
pub mod packing;
pub mod present;
pub mod saving;
