//! As much of OpenCL's ABI as the layer touches, after Khronos's `cl.h` and `cl_icd.h`.

use std::sync::OnceLock;
use std::{mem, ptr};

pub type Handle = usize;
pub type Status = i32;

pub const SUCCESS: Status = 0;
pub const INVALID_VALUE: Status = -30;
pub const QUEUE_PROPERTIES: u32 = 0x1093;
pub const PROFILING: u64 = 2;

pub const TABLE_LENGTH: usize = 149;
/// The functions of the next layer.
pub static NEXT: OnceLock<[usize; TABLE_LENGTH]> = OnceLock::new();

/// The position of a `clGet...Info` function.
#[derive(Clone, Copy)]
pub enum Info {
    Device = 3,
    Queue = 12,
    Kernel = 39,
    Event = 42,
    Profiling = 45,
}

const RETAIN_EVENT: usize = 43;
const RELEASE_EVENT: usize = 44;

pub fn next(position: usize) -> Option<usize> {
    Some(NEXT.get()?[position]).filter(|&address| address != 0)
}

/// The collector calls these functions, also after a program has closed the library that holds them.
pub fn keep_next_loaded() {
    unsafe extern "C" {
        /// The first word of the answer is the file's name.
        fn dladdr(address: usize, answer: &mut [usize; 4]) -> i32;
        fn dlopen(name: usize, flags: i32) -> usize;
    }
    const LAZY_IF_LOADED: i32 = 1 | 4;
    for address in (0..TABLE_LENGTH).filter_map(next) {
        let mut library = [0; 4];
        // SAFETY: the name is that of a library that is loaded, and this only adds a reference to it.
        unsafe {
            if dladdr(address, &mut library) != 0 {
                dlopen(library[0], LAZY_IF_LOADED);
            }
        }
    }
}

impl Info {
    /// Gives the size of the answer.
    unsafe fn ask(self, of: Handle, what: u32, bytes: usize, answer: *mut u8) -> Option<usize> {
        type Ask = unsafe extern "system" fn(Handle, u32, usize, *mut u8, &mut usize) -> Status;
        let mut size = 0;
        // SAFETY: all these functions have this type, and the caller vouches for the object and the room.
        let status = unsafe {
            mem::transmute::<usize, Ask>(next(self as usize)?)(of, what, bytes, answer, &mut size)
        };
        (status == SUCCESS).then_some(size)
    }

    /// `T` must be an integer.
    pub unsafe fn number<T: Default>(self, of: Handle, what: u32) -> Option<T> {
        let mut number = T::default();
        // SAFETY: the caller vouches for the object.
        unsafe { self.ask(of, what, size_of::<T>(), (&raw mut number).cast()) }.map(|_| number)
    }

    pub unsafe fn text(self, of: Handle, what: u32) -> Option<Vec<u8>> {
        // SAFETY: the caller vouches for the object.
        unsafe {
            let mut text = vec![0; self.ask(of, what, 0, ptr::null_mut())?];
            self.ask(of, what, text.len(), text.as_mut_ptr())?;
            text.pop_if(|last| *last == 0);
            Some(text)
        }
    }
}

/// A reference to an event.
#[derive(Clone, Copy)]
pub struct Event(pub Handle);

impl Event {
    pub unsafe fn retain(self) -> Option<()> {
        // SAFETY: the caller vouches that it lives.
        unsafe { self.call(RETAIN_EVENT) }
    }

    pub unsafe fn release(self) {
        // SAFETY: the caller gives up its reference.
        unsafe { self.call(RELEASE_EVENT) };
    }

    unsafe fn call(self, position: usize) -> Option<()> {
        type Call = unsafe extern "system" fn(Handle) -> Status;
        // SAFETY: both functions have this type.
        (unsafe { mem::transmute::<usize, Call>(next(position)?)(self.0) } == SUCCESS).then_some(())
    }
}
