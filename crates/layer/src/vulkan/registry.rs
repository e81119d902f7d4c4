//! Finds the instance or device that a handle belongs to, with no lock.

use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire};
use std::{iter, ptr};

use super::api::Handle;

/// Entries are never freed, so no lookup can race with that. The newest of a key hides those that were destroyed.
pub struct Registry<T>(AtomicPtr<Entry<T>>);

struct Entry<T> {
    key: usize,
    value: T,
    older: *mut Entry<T>,
}

/// The loader starts each dispatchable object with a pointer that it shares with its instance or device.
pub unsafe fn key_of(handle: Handle) -> *mut usize {
    handle as *mut usize
}

impl<T: Sync + 'static> Registry<T> {
    pub const fn new() -> Self {
        Registry(AtomicPtr::new(ptr::null_mut()))
    }

    pub unsafe fn add(&self, handle: Handle, value: T) {
        // SAFETY: the caller vouches for the handle, and the entry is ours alone until the exchange succeeds.
        unsafe {
            let entry = Entry { key: *key_of(handle), value, older: ptr::null_mut() };
            let entry = Box::into_raw(Box::new(entry));
            while let Err(newest) = self.0.compare_exchange((*entry).older, entry, AcqRel, Acquire)
            {
                (*entry).older = newest;
            }
        }
    }

    pub unsafe fn of(&self, handle: Handle) -> Option<&'static T> {
        // SAFETY: the caller vouches for a dispatchable handle, or null.
        let key = unsafe { *key_of(handle).as_ref()? };
        self.entries().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    pub fn all(&self) -> impl Iterator<Item = &'static T> {
        self.entries().map(|entry| &entry.value)
    }

    fn entries(&self) -> impl Iterator<Item = &'static Entry<T>> {
        // SAFETY: an entry that was added neither changes nor goes.
        let follow = |entry: *mut Entry<T>| unsafe { entry.as_ref() };
        iter::successors(follow(self.0.load(Acquire)), move |entry| follow(entry.older))
    }
}
