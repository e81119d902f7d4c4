//! Records a real or simulated GPU into a capture.
