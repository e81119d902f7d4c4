//! Metric sets, equations and report formats of Intel GPUs.
