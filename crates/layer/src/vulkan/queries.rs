//! Hands out timestamp queries in chunks, each of which comes back when its last user drops it.

use std::sync::{Arc, Mutex};

use super::api::{Driver, Handle, Head, QueryPoolCreate, kind, made};
use crate::process::lock;

const CHUNK_QUERIES: u32 = 64;
const POOL_QUERIES: u32 = 4096;
const MAX_POOLS: usize = 256;
const TIMESTAMP: u32 = 2;

#[derive(Clone, Default)]
pub struct Queries(Arc<Mutex<Stock>>);

#[derive(Default)]
struct Stock {
    pools: Vec<Handle>,
    /// The pool and first query of each.
    free_chunks: Vec<(Handle, u32)>,
}

pub struct Chunk {
    pub pool: Handle,
    first: u32,
    home: Queries,
}

/// Timestamps in queries that follow each other.
#[derive(Clone)]
pub struct Run {
    pub chunk: Arc<Chunk>,
    pub first: u32,
    pub timestamps: u32,
    /// More than `timestamps` if the last was written under multiview, where it takes a query for each view.
    pub queries: u32,
}

impl Queries {
    /// Adds a timestamp to `runs`, and gives its pool and query.
    pub fn take(&self, driver: &Driver, runs: &mut Vec<Run>, views: u32) -> Option<(Handle, u32)> {
        let end = |run: &Run| run.first + run.queries;
        let has_room = |run: &&mut Run| end(run) + views <= run.chunk.first + CHUNK_QUERIES;
        let (chunk, first) = match runs.last_mut().filter(has_room) {
            Some(run) if run.timestamps == run.queries => {
                let query = end(run);
                (run.timestamps, run.queries) = (run.timestamps + 1, run.queries + views);
                return Some((run.chunk.pool, query));
            }
            Some(run) => (run.chunk.clone(), end(run)),
            None => {
                let chunk = Arc::new(self.chunk(driver)?);
                (chunk.clone(), chunk.first)
            }
        };
        let pool = chunk.pool;
        runs.push(Run { chunk, first, timestamps: 1, queries: views });
        Some((pool, first))
    }

    fn chunk(&self, driver: &Driver) -> Option<Chunk> {
        let mut stock = lock(&self.0);
        if stock.free_chunks.is_empty() && stock.pools.len() < MAX_POOLS {
            let info = QueryPoolCreate {
                head: Head::new(kind::QUERY_POOL_CREATE),
                flags: 0,
                query_type: TIMESTAMP,
                count: POOL_QUERIES,
                statistics: 0,
            };
            // SAFETY: the device lives, and the structure is complete.
            let pool = made(|pool| unsafe {
                (driver.calls.CreateQueryPool)(driver.device, &info, 0, pool)
            })?;
            stock.pools.push(pool);
            let firsts = (0..POOL_QUERIES).step_by(CHUNK_QUERIES as usize);
            stock.free_chunks.extend(firsts.map(|first| (pool, first)));
        }
        stock.free_chunks.pop().map(|(pool, first)| Chunk { pool, first, home: self.clone() })
    }

    pub fn destroy(&self, driver: &Driver) {
        for pool in std::mem::take(&mut *lock(&self.0)).pools {
            // SAFETY: the device is about to go, so its work is done.
            unsafe { (driver.calls.DestroyQueryPool)(driver.device, pool, 0) };
        }
    }
}

impl Drop for Chunk {
    fn drop(&mut self) {
        lock(&self.home.0).free_chunks.push((self.pool, self.first));
    }
}
