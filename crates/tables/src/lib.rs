//! Counter tables written by other profilers.
