//! Bottleneck rules and the roofline.
