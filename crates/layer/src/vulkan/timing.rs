//! All that is kept to time one device's work: its queues, command buffers and the names of its objects.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, RwLock, Weak};

use oascope_channel::{Kind, Name};

use super::api::{
    CommandBufferBegin, Driver, Handle, InheritanceRendering, QueueFamily, Rendering, kind,
};
use super::clock::Clock;
use super::commands::{Commands, Place};
use super::frames::{self, FrameEnd};
use super::queries::Queries;
use super::queue::{Description, Queue};
use super::replay::Edge;
use crate::process::{Recorder, lock};

const GRAPHICS: u32 = 1;
const COMPUTE: u32 = 2;
const POOL_PROTECTED: u32 = 4;
const CONTINUES_PASS: u32 = 2;
const SIMULTANEOUS_USE: u32 = 4;
const RENDERING_IN_SECONDARIES: u32 = 1;
const SUSPENDING: u32 = 2;
const RESUMING: u32 = 4;
pub const CONTENTS_IN_SECONDARIES: u32 = 1;

/// Queues are numbered across devices, so that no two of a process share a track.
static QUEUE_COUNT: AtomicU32 = AtomicU32::new(0);

pub struct Hardware {
    pub ns_per_tick: f32,
    pub families: Vec<QueueFamily>,
    /// The flags of each.
    pub memory_types: Vec<u32>,
}

pub struct Timing {
    pub driver: Driver,
    pub recorder: &'static Recorder,
    pub queries: Queries,
    hardware: Hardware,
    queues: RwLock<HashMap<Handle, Arc<QueueSlot>>>,
    /// The buffers of each pool whose work can be timed.
    pools: Mutex<HashMap<Handle, HashSet<Handle>>>,
    buffers: RwLock<HashMap<Handle, Mutex<Commands>>>,
    objects: Mutex<Objects>,
    /// Held while times are read, so that a program that has waited cannot end with that half done.
    collecting: Mutex<()>,
}

/// A queue takes memory only from its first use.
pub struct QueueSlot {
    description: Description,
    draws: bool,
    queue: Mutex<Option<Queue>>,
    /// Left here, since another thread may hold the queue for as long as its submit takes.
    presents: Mutex<Vec<FrameEnd>>,
}

impl QueueSlot {
    fn deliver_presents(&self, queue: &mut Option<Queue>) {
        for end in lock(&self.presents).drain(..) {
            if let Some(queue) = queue {
                queue.present(end);
            }
        }
    }
}

#[derive(Default)]
struct Objects {
    /// Of render passes and pipelines.
    names: HashMap<Handle, Name>,
    /// The most in any subpass of a render pass with multiview.
    views: HashMap<Handle, u32>,
    passes_by_size: HashMap<[u32; 2], Name>,
    unnamed_pipelines: u32,
}

impl Timing {
    pub fn new(driver: Driver, hardware: Hardware, recorder: &'static Recorder) -> Timing {
        let (queries, queues, pools, buffers, objects, collecting) = Default::default();
        Timing { driver, recorder, queries, hardware, queues, pools, buffers, objects, collecting }
    }

    /// A queue that only transfers can neither reset nor copy queries.
    fn timed_family(&self, family: u32) -> Option<&QueueFamily> {
        let family = self.hardware.families.get(family as usize)?;
        (family.timestamp_bits > 0 && family.flags & (GRAPHICS | COMPUTE) != 0).then_some(family)
    }

    pub fn add_queue(&self, handle: Handle, family: u32) -> Option<()> {
        let properties = self.timed_family(family)?;
        self.queues.write().ok()?.entry(handle).or_insert_with(|| {
            let draws = properties.flags & GRAPHICS != 0;
            let role = if draws { "Graphics" } else { "Compute" };
            let name = format!("{role} queue {}", QUEUE_COUNT.fetch_add(1, Relaxed) + 1);
            let name = self.recorder.ring.name(name.as_bytes());
            let clock = Clock::new(self.hardware.ns_per_tick, properties.timestamp_bits);
            let description = Description { handle, family, name, clock };
            Arc::new(QueueSlot {
                description,
                draws,
                queue: Mutex::default(),
                presents: Mutex::default(),
            })
        });
        Some(())
    }

    pub fn with_queue<T>(&self, handle: Handle, work: impl FnOnce(&mut Queue) -> T) -> Option<T> {
        let Some(slot) = self.queues.read().ok()?.get(&handle).cloned() else {
            self.recorder.ring.note("used a queue that cannot be timed, such as one for transfers, so its work there has no zones");
            return None;
        };
        let mut queue = lock(&slot.queue);
        slot.deliver_presents(&mut queue);
        if queue.is_none() {
            *queue = Queue::new(
                slot.description,
                &self.driver,
                &self.hardware.memory_types,
                self.recorder,
            );
        }
        queue.as_mut().map(work)
    }

    /// A frame waits for the queues that draw and the one that presents. Others may hold jobs that outlast many frames.
    pub fn hand_out(&self, end: &FrameEnd, presenting: Handle) -> Option<()> {
        for (&handle, slot) in self.queues.read().ok()?.iter() {
            if slot.draws || handle == presenting {
                lock(&slot.presents).push(end.clone());
            }
        }
        Some(())
    }

    /// Passes over a queue that another thread is submitting to, which collects for itself.
    pub fn collect(&self) -> Option<()> {
        let _collecting = lock(&self.collecting);
        for slot in self.queues.read().ok()?.values() {
            if let Ok(mut queue) = slot.queue.try_lock() {
                slot.deliver_presents(&mut queue);
                queue.iter_mut().for_each(Queue::collect);
            }
        }
        frames::send_ended()
    }

    pub fn destroy(&self) -> Option<()> {
        let slots = std::mem::take(&mut *self.queues.write().ok()?);
        for slot in slots.values() {
            let mut queue = lock(&slot.queue).take();
            slot.deliver_presents(&mut queue);
            queue.into_iter().for_each(|queue| queue.destroy(&self.driver));
        }
        frames::send_ended();
        *self.buffers.write().ok()? = HashMap::new();
        (*lock(&self.pools), *lock(&self.objects)) = Default::default();
        self.queries.destroy(&self.driver);
        Some(())
    }

    pub fn add_pool(&self, pool: Handle, flags: u32, family: u32) -> Option<()> {
        self.timed_family(family).filter(|_| flags & POOL_PROTECTED == 0)?;
        lock(&self.pools).insert(pool, HashSet::new());
        Some(())
    }

    pub fn remove_pool(&self, pool: Handle) -> Option<()> {
        let handles = lock(&self.pools).remove(&pool)?;
        self.remove_buffers(pool, &Vec::from_iter(handles))
    }

    pub fn add_buffers(&self, pool: Handle, handles: &[Handle], are_secondary: bool) -> Option<()> {
        lock(&self.pools).get_mut(&pool)?.extend(handles);
        let new = |&handle| (handle, Mutex::new(Commands::new(handle, are_secondary)));
        self.buffers.write().ok()?.extend(handles.iter().map(new));
        Some(())
    }

    pub fn remove_buffers(&self, pool: Handle, handles: &[Handle]) -> Option<()> {
        let (mut pools, mut buffers) = (lock(&self.pools), self.buffers.write().ok()?);
        for handle in handles {
            pools.get_mut(&pool).map(|pool| pool.remove(handle));
            buffers.remove(handle);
        }
        Some(())
    }

    pub fn with_commands<T>(
        &self,
        buffer: Handle,
        work: impl FnOnce(&mut Commands) -> T,
    ) -> Option<T> {
        Some(work(&mut lock(self.buffers.read().ok()?.get(&buffer)?)))
    }

    pub fn name_object(&self, object: Handle, name: &[u8]) -> Option<()> {
        let names = &mut lock(&self.objects).names;
        match name {
            [] => names.remove(&object),
            _ => names.insert(object, self.recorder.ring.name(name)),
        };
        Some(())
    }

    pub fn add_render_pass(
        &self,
        pass: Handle,
        view_masks: impl Iterator<Item = u32>,
    ) -> Option<()> {
        let views = view_masks.map(u32::count_ones).max().filter(|&views| views > 1)?;
        lock(&self.objects).views.insert(pass, views);
        Some(())
    }

    pub fn forget(&self, object: Handle) -> Option<()> {
        let mut objects = lock(&self.objects);
        objects.names.remove(&object);
        objects.views.remove(&object).map(drop)
    }

    /// `info` must be as `vkBeginCommandBuffer` wants it.
    pub unsafe fn begin(&self, buffer: Handle, info: &CommandBufferBegin) -> Option<()> {
        self.with_commands(buffer, |commands| {
            let has = |flag| commands.is_secondary && info.flags & flag != 0;
            let mut place = Place::Start;
            if has(CONTINUES_PASS) {
                // SAFETY: a secondary buffer must say what it inherits.
                let views = unsafe {
                    let inherited = &*info.inheritance;
                    let mut rendering =
                        inherited.head.chained::<InheritanceRendering>(kind::INHERITANCE_RENDERING);
                    match inherited.render_pass {
                        0 => rendering.next().map_or(1, |one| (*one).view_mask.count_ones().max(1)),
                        pass => lock(&self.objects).views.get(&pass).copied().unwrap_or(1),
                    }
                };
                place = Place::Pass { views, only_secondaries: false, will_suspend: false };
            }
            // Such a buffer can run twice in one primary buffer, with no place between for a reset.
            let may_repeat = has(SIMULTANEOUS_USE);
            commands.begin(place, !may_repeat && self.recorder.ring.is_heard());
            commands.in_flight = (info.flags & SIMULTANEOUS_USE != 0).then(Weak::new);
        })
    }

    fn add_mark(&self, commands: &mut Commands, edge: Edge) {
        commands.mark(edge, &self.driver, &self.queries);
    }

    pub fn mark(&self, buffer: Handle, edge: Edge) -> Option<()> {
        self.with_commands(buffer, |commands| self.add_mark(commands, edge))
    }

    pub fn before_work(&self, buffer: Handle) -> Option<()> {
        self.with_commands(buffer, |commands| commands.before_work(&self.driver, &self.queries))
    }

    pub fn begin_pass(
        &self,
        buffer: Handle,
        pass: Handle,
        size: [u32; 2],
        contents: u32,
    ) -> Option<()> {
        let (name, views) = self.describe_pass(pass, size);
        let only_secondaries = contents == CONTENTS_IN_SECONDARIES;
        self.with_commands(buffer, |commands| {
            self.add_mark(commands, Edge::Begin(Kind::Pass, name));
            commands.place = Place::Pass { views, only_secondaries, will_suspend: false };
        })
    }

    pub fn begin_rendering(&self, buffer: Handle, info: &Rendering) -> Option<()> {
        let (has, (name, _)) = (|flag| info.flags & flag != 0, self.describe_pass(0, info.size));
        self.with_commands(buffer, |commands| {
            if has(RESUMING) {
                commands.before_resuming();
            } else {
                self.add_mark(commands, Edge::Begin(Kind::Pass, name));
            }
            commands.place = Place::Pass {
                views: info.view_mask.count_ones().max(1),
                only_secondaries: has(RENDERING_IN_SECONDARIES),
                will_suspend: has(SUSPENDING),
            };
        })
    }

    fn describe_pass(&self, pass: Handle, size: [u32; 2]) -> (Name, u32) {
        let Objects { names, views, passes_by_size, .. } = &mut *lock(&self.objects);
        let name = names.get(&pass).copied().unwrap_or_else(|| {
            let text = || format!("Pass {}x{}", size[0], size[1]);
            *passes_by_size
                .entry(size)
                .or_insert_with(|| self.recorder.ring.name(text().as_bytes()))
        });
        (name, views.get(&pass).copied().unwrap_or(1))
    }

    pub fn next_subpass(&self, buffer: Handle, contents: u32) -> Option<()> {
        self.with_commands(buffer, |commands| {
            if let Place::Pass { only_secondaries, .. } = &mut commands.place {
                *only_secondaries = contents == CONTENTS_IN_SECONDARIES;
            }
        })
    }

    pub fn end_pass(&self, buffer: Handle) -> Option<()> {
        self.with_commands(buffer, |commands| match commands.place {
            Place::Pass { will_suspend: true, .. } => commands.place = Place::Suspended,
            _ => {
                commands.place = Place::Outside;
                self.add_mark(commands, Edge::End);
            }
        })
    }

    pub fn bind_compute(&self, buffer: Handle, pipeline: Handle) -> Option<()> {
        let name = {
            let Objects { names, unnamed_pipelines, .. } = &mut *lock(&self.objects);
            *names.entry(pipeline).or_insert_with(|| {
                *unnamed_pipelines += 1;
                self.recorder.ring.name(format!("Compute pipeline {unnamed_pipelines}").as_bytes())
            })
        };
        self.with_commands(buffer, |commands| commands.compute_pipeline = Some(name))
    }

    pub fn begin_dispatch(&self, buffer: Handle) -> Option<()> {
        self.with_commands(buffer, |commands| {
            let name =
                commands.compute_pipeline.unwrap_or_else(|| self.recorder.ring.name(b"Dispatch"));
            self.add_mark(commands, Edge::Begin(Kind::Kernel, name));
        })
    }

    pub fn begin_copy(&self, buffer: Handle, name: &str) -> Option<()> {
        self.mark(buffer, Edge::Begin(Kind::Copy, self.recorder.ring.name(name.as_bytes())))
    }

    pub fn execute(&self, primary: Handle, secondaries: &[Handle]) -> Option<()> {
        let buffers = self.buffers.read().ok()?;
        let mut commands = lock(buffers.get(&primary)?);
        let others = secondaries.iter().filter(|&&handle| handle != primary);
        commands.execute(
            others.filter_map(|handle| buffers.get(handle)).map(lock),
            &self.driver,
            &self.queries,
        );
        Some(())
    }
}
