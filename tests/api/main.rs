//! The API as a client sees it, through `oascope serve`.

mod catalogue;
mod comparison;
mod files;
mod guards;
mod launch;
mod live;
mod queries;
mod server;
mod sessions;
mod stored;
mod user_counters;
