//! Serves the UI and its commands over HTTP.
