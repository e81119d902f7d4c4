//! Charts, reports, tables and traces from a capture.
