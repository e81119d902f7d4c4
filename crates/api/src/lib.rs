//! The commands behind the UI, free of any transport.
