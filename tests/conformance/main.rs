//! Checks against the reference data.
