//! Other tools' traces of kernels, in Chrome's JSON.

mod align;
mod events;
mod repeats;
mod trace;

pub(crate) use align::align;
pub(crate) use trace::Trace;
