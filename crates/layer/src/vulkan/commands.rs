//! Follows one command buffer as the program records it, and knows where a timestamp may go.

use std::mem;
use std::ops::Deref;
use std::sync::{Arc, Weak};

use oascope_channel::Name;

use super::api::{Driver, Handle, STAGE_BOTTOM};
use super::in_flight::InFlight;
use super::queries::{Queries, Run};
use super::replay::{Edge, Mark};

/// What must be reset before some commands run, and copied after.
#[derive(Clone, Default)]
pub struct Timestamps {
    pub marks: Vec<Mark>,
    pub runs: Vec<Run>,
    /// Of the buffers that may be on another queue too.
    pub flights: Vec<Arc<InFlight>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Before the first command that does work. The buffer may yet turn out to resume a pass.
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
    /// The edges of the labels at `Place::Start`, which wait until it is known whether a timestamp may go there.
    pub held_back: Vec<Edge>,
    /// `None` unless it may be submitted again before it is done.
    pub in_flight: Option<Weak<InFlight>>,
    starts_by_resuming: bool,
    /// The last run is that of a secondary buffer, whose chunk is not ours to fill.
    borrows_last_run: bool,
}

impl Timestamps {
    pub fn append(&mut self, other: &Timestamps) {
        self.marks.extend(&other.marks);
        self.runs.extend_from_slice(&other.runs);
    }

    pub fn add_untimed(&mut self, edges: &[Edge]) {
        self.marks.extend(edges.iter().map(|&edge| Mark { edge, is_timed: false }));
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
            held_back: Vec::new(),
            in_flight: None,
            starts_by_resuming: false,
            borrows_last_run: false,
        }
    }

    pub fn begin(&mut self, place: Place, may_be_timed: bool) {
        self.timestamps.marks.clear();
        self.timestamps.runs.clear();
        self.held_back.clear();
        self.starts_by_resuming = false;
        (self.place, self.may_be_timed) = (place, may_be_timed);
        (self.compute_pipeline, self.borrows_last_run) = (None, false);
    }

    /// Call before a command that may not come between the parts of a pass.
    pub fn before_work(&mut self, driver: &Driver, queries: &Queries) {
        if self.place == Place::Start {
            self.place = Place::Outside;
            for edge in mem::take(&mut self.held_back) {
                self.mark(edge, driver, queries);
            }
        }
    }

    pub fn before_resuming(&mut self) {
        if self.place == Place::Start {
            (self.place, self.starts_by_resuming) = (Place::Suspended, true);
            self.timestamps.add_untimed(&mem::take(&mut self.held_back));
        }
    }

    pub fn mark(&mut self, edge: Edge, driver: &Driver, queries: &Queries) {
        if matches!(edge, Edge::Begin(..)) {
            self.before_work(driver, queries);
        }
        let views = match self.place {
            Place::Start => return self.held_back.push(edge),
            _ if !self.may_be_timed => None,
            Place::Outside => Some(1),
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

    /// Call before the command that executes them.
    pub fn execute(
        &mut self,
        secondaries: impl Iterator<Item = impl Deref<Target = Commands>>,
        driver: &Driver,
        queries: &Queries,
    ) {
        let mut has_worked = false;
        for secondary in secondaries {
            match secondary.place {
                // It holds only labels. A timestamp of ours comes before all these buffers.
                Place::Start if has_worked => self.timestamps.add_untimed(&secondary.held_back),
                Place::Start => {
                    secondary.held_back.iter().for_each(|&edge| self.mark(edge, driver, queries))
                }
                _ if secondary.starts_by_resuming => self.before_resuming(),
                _ => self.before_work(driver, queries),
            }
            has_worked |= secondary.place != Place::Start;
            self.timestamps.append(&secondary.timestamps);
            self.borrows_last_run |= !secondary.timestamps.runs.is_empty();
            if matches!(secondary.place, Place::Outside | Place::Suspended) {
                self.place = secondary.place;
            }
        }
    }
}
