//! The command line, as a user or a script meets it.

mod catalogue;
mod install;
mod usage;
