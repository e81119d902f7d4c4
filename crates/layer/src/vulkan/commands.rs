//! Follows one command buffer as the program records it, and knows where a timestamp may go.

use oascope_channel::Name;

use super::api::{Driver, Handle, STAGE_BOTTOM};
use super::queries::{Queries, Run};
use super::replay::{Edge, Mark};

/// What must be reset before some commands run, and copied after.
#[derive(Clone, Default)]
pub struct Timestamps {
    pub marks: Vec<Mark>,
    pub runs: Vec<Run>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Before the first pass, dispatch or copy. The buffer may yet turn out to resume a pass.
    Start,
    Outside,
    Pass {
        views: u32,
        only_secondaries: bool,
        will_suspend: bool,
    },
    /// Between two parts of a dynamic rendering, where no work may be done.
    Suspended,
}

pub struct Commands {
    handle: Handle,
    pub is_secondary: bool,
    pub may_be_timed: bool,
    pub place: Place,
    pub compute_pipeline: Option<Name>,
    pub timestamps: Timestamps,
    /// The last run is that of a secondary buffer, whose chunk is not ours to fill.
    borrows_last_run: bool,
}

impl Timestamps {
    pub fn append(&mut self, other: &Timestamps) {
        self.marks.extend(&other.marks);
        self.runs.extend_from_slice(&other.runs);
    }
}

impl Commands {
    pub fn new(handle: Handle, is_secondary: bool) -> Commands {
        Commands {
            handle,
            is_secondary,
            may_be_timed: false,
            place: Place::Start,
            compute_pipeline: None,
            timestamps: Timestamps::default(),
            borrows_last_run: false,
        }
    }

    pub fn begin(&mut self, place: Place, may_be_timed: bool) {
        self.timestamps.marks.clear();
        self.timestamps.runs.clear();
        (self.place, self.may_be_timed) = (place, may_be_timed);
        (self.compute_pipeline, self.borrows_last_run) = (None, false);
    }

    /// `may_resume` tells that the program is known to suspend passes.
    pub fn mark(&mut self, edge: Edge, driver: &Driver, queries: &Queries, may_resume: bool) {
        if matches!(edge, Edge::Begin(..)) && self.place == Place::Start {
            self.place = Place::Outside;
        }
        let views = match self.place {
            _ if !self.may_be_timed => None,
            Place::Start if may_resume => None,
            Place::Start | Place::Outside => Some(1),
            Place::Pass { views, only_secondaries, .. } => (!only_secondaries).then_some(views),
            Place::Suspended => None,
        };
        let query = views.and_then(|views| self.take_query(driver, queries, views));
        if let Some((pool, query)) = query {
            // At the bottom of the pipe for both edges, so that neighbours tile and do not overlap.
            // SAFETY: the program is recording this buffer on this thread, and the query is reset at each submit.
            unsafe { (driver.calls.CmdWriteTimestamp)(self.handle, STAGE_BOTTOM, pool, query) };
        }
        self.timestamps.marks.push(Mark { edge, is_timed: query.is_some() });
    }

    fn take_query(
        &mut self,
        driver: &Driver,
        queries: &Queries,
        views: u32,
    ) -> Option<(Handle, u32)> {
        if !self.borrows_last_run {
            return queries.take(driver, &mut self.timestamps.runs, views);
        }
        let mut fresh = Vec::new();
        let query = queries.take(driver, &mut fresh, views)?;
        self.timestamps.runs.append(&mut fresh);
        self.borrows_last_run = false;
        Some(query)
    }

    pub fn execute(&mut self, secondary: &Commands) {
        self.timestamps.append(&secondary.timestamps);
        self.borrows_last_run |= !secondary.timestamps.runs.is_empty();
        if matches!(secondary.place, Place::Outside | Place::Suspended) {
            self.place = secondary.place;
        }
    }
}
