//! The kernel's structs and numbers, under the kernel's names, and the one call that passes them.
#![allow(non_camel_case_types, unsafe_code)]

use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use nix::errno::Errno;
use nix::libc;

/// Declares structs, constants and ioctl numbers, and for the tests the C assertions that compare
/// each with the kernel's header.
macro_rules! uapi {
    (
        $(struct $name:ident { $($field:ident: $type:ty),* $(,)? })*
        $(const $constant:ident: $constant_type:ty = $value:expr;)*
    ) => {
        $(
            #[repr(C)]
            #[derive(Clone, Copy)]
            pub struct $name { $(pub $field: $type),* }

            const _: () = assert!(size_of::<$name>() == 0 $(+ size_of::<$type>())*, "padding");
            // SAFETY: every field is an integer or made of integers, so zero is a value.
            unsafe impl bytemuck::Zeroable for $name {}
            // SAFETY: so is any other bit pattern, and the assertion above rules out padding.
            unsafe impl bytemuck::Pod for $name {}

            impl Default for $name {
                fn default() -> Self {
                    bytemuck::Zeroable::zeroed()
                }
            }
        )*
        $(pub const $constant: $constant_type = $value;)*

        #[cfg(test)]
        pub fn layout() -> Vec<(String, u64)> {
            let mut facts = vec![$((stringify!($constant).to_owned(), $constant as u64)),*];
            $(
                let name = stringify!($name);
                facts.push((format!("sizeof(struct {name})"), size_of::<$name>() as u64));
                $(
                    let field = stringify!($field).trim_start_matches("r#");
                    if !field.starts_with('_') {
                        let offset = std::mem::offset_of!($name, $field) as u64;
                        facts.push((format!("offsetof(struct {name}, {field})"), offset));
                        facts.push((format!("sizeof(((struct {name} *)0)->{field})"), size_of::<$type>() as u64));
                    }
                )*
            )*
            facts
        }
    };
}

pub mod i915;
pub mod xe;

/// The number of a DRM driver's ioctl that the kernel only reads a `T` from.
const fn writes<T>(command: u32) -> u32 {
    1 << 30 | (size_of::<T>() as u32) << 16 | (b'd' as u32) << 8 | (0x40 + command)
}

/// The number of a DRM driver's ioctl that the kernel also answers in a `T`.
const fn exchanges<T>(command: u32) -> u32 {
    2 << 30 | writes::<T>(command)
}

/// Calls the driver, again if a signal or a GPU reset cut the call short.
///
/// # Safety
///
/// `request` must take a `T`, and every address in it must be valid for what the kernel does there.
pub unsafe fn ioctl<T>(fd: BorrowedFd, request: u32, argument: &mut T) -> nix::Result<i32> {
    loop {
        // SAFETY: the caller's promise.
        match Errno::result(unsafe {
            libc::ioctl(fd.as_raw_fd(), request as _, &raw mut *argument)
        }) {
            Err(Errno::EINTR | Errno::EAGAIN) => {}
            result => return result,
        }
    }
}

/// [`ioctl`] for the requests that open a stream.
///
/// # Safety
///
/// As for [`ioctl`], and `request` must return a new descriptor.
pub unsafe fn ioctl_for_fd<T>(
    fd: BorrowedFd,
    request: u32,
    argument: &mut T,
) -> nix::Result<OwnedFd> {
    // SAFETY: the caller's promise; nothing else knows the new descriptor.
    unsafe { ioctl(fd, request, argument).map(|stream| OwnedFd::from_raw_fd(stream)) }
}

/// How a pointer travels inside an ioctl's argument.
pub fn address<T: ?Sized>(pointer: *const T) -> u64 {
    pointer.expose_provenance() as u64
}

/// Takes a `T` off the front of a reply.
pub fn take<T: bytemuck::Pod>(reply: &mut &[u8]) -> nix::Result<T> {
    reply.split_off(..size_of::<T>()).map(bytemuck::pod_read_unaligned).ok_or(Errno::EPROTO)
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::process::{Command, Stdio};

    fn compare_with_header(header: &str, facts: Vec<(String, u64)>) {
        let mut source = format!("#include <stddef.h>\n#include <{header}>\n");
        for (expression, ours) in facts {
            source += &format!("_Static_assert(({expression}) == {ours}, \"we have {ours}\");\n");
        }
        let mut compiler = Command::new("cc")
            .args(["-fsyntax-only", "-xc", "-"])
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        compiler.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
        let output = compiler.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    #[test]
    #[ignore = "needs recent kernel headers: run scripts/check-uapi"]
    fn i915_matches_the_kernels_header() {
        compare_with_header("drm/i915_drm.h", super::i915::layout());
    }

    #[test]
    #[ignore = "needs recent kernel headers: run scripts/check-uapi"]
    fn xe_matches_the_kernels_header() {
        compare_with_header("drm/xe_drm.h", super::xe::layout());
    }
}
