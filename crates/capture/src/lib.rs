//! Capture files, their indexes and the queries on them.
