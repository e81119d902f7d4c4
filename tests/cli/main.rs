//! The command line, as a user or a script meets it.

mod catalogue;
mod compare;
mod copies;
mod frames;
mod headline;
mod igt_differential;
mod install;
mod limits;
mod own_csv;
mod own_sets;
mod recordings;
mod report;
mod snapshots;
mod tables;
mod terminal;
mod traces;
mod usage;
mod zones;
