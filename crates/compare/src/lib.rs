//! Compares captures, with honest uncertainty.
