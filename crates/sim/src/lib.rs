//! A simulated GPU that writes true OA reports.
