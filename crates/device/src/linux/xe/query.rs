//! The device queries of xe, and their replies.

use std::collections::HashMap;
use std::os::fd::BorrowedFd;

use nix::errno::Errno;

use crate::CpuClock;
use crate::linux::uapi::xe::*;
use crate::linux::uapi::{address, ioctl, take};

pub struct OaUnit {
    pub header: drm_xe_oa_unit,
    pub engines: Vec<drm_xe_engine_class_instance>,
}

/// Returns the size of the reply. The kernel fills `reply` if it has exactly that size.
fn ask(node: BorrowedFd, query: u32, reply: &mut [u8]) -> nix::Result<usize> {
    let mut request = drm_xe_device_query {
        query,
        size: reply.len() as u32,
        data: address(reply.as_mut_ptr()),
        ..Default::default()
    };
    // SAFETY: `data` points to `size` writable bytes.
    unsafe { ioctl(node, DRM_IOCTL_XE_DEVICE_QUERY, &mut request) }?;
    Ok(request.size as usize)
}

fn fetch(node: BorrowedFd, query: u32) -> nix::Result<Vec<u8>> {
    let mut reply = vec![0; ask(node, query, &mut [])?];
    ask(node, query, &mut reply)?;
    Ok(reply)
}

pub fn gts(node: BorrowedFd) -> nix::Result<Vec<drm_xe_gt>> {
    let reply = &mut &fetch(node, DRM_XE_DEVICE_QUERY_GT_LIST)?[..];
    (0..take::<drm_xe_query_gt_list>(reply)?.num_gt).map(|_| take(reply)).collect()
}

pub fn cycles_hz(node: BorrowedFd) -> Option<u64> {
    let main = gts(node).ok()?.into_iter().find(|gt| gt.r#type == DRM_XE_QUERY_GT_TYPE_MAIN)?;
    Some(main.reference_clock.into())
}

pub fn memory_in_use(node: BorrowedFd) -> nix::Result<Vec<(bool, u64)>> {
    let reply = &mut &fetch(node, DRM_XE_DEVICE_QUERY_MEM_REGIONS)?[..];
    let count = take::<drm_xe_query_mem_regions>(reply)?.num_mem_regions;
    let in_use = |it: drm_xe_mem_region| (it.mem_class == DRM_XE_MEM_REGION_CLASS_VRAM, it.used);
    (0..count).map(|_| take(reply).map(in_use)).collect()
}

pub fn engines(node: BorrowedFd) -> nix::Result<Vec<drm_xe_engine_class_instance>> {
    let reply = &mut &fetch(node, DRM_XE_DEVICE_QUERY_ENGINES)?[..];
    let count = take::<drm_xe_query_engines>(reply)?.num_engines;
    (0..count).map(|_| Ok(take::<drm_xe_engine>(reply)?.instance)).collect()
}

pub fn oa_units(node: BorrowedFd) -> nix::Result<Vec<OaUnit>> {
    let reply = &mut &fetch(node, DRM_XE_DEVICE_QUERY_OA_UNITS)?[..];
    let count = take::<drm_xe_query_oa_units>(reply)?.num_oa_units;
    let unit = |_| {
        let header: drm_xe_oa_unit = take(reply)?;
        let engines = (0..header.num_engines).map(|_| take(reply)).collect::<nix::Result<_>>()?;
        Ok(OaUnit { header, engines })
    };
    (0..count).map(unit).collect()
}

/// The masks of one GT, by type.
pub fn topology(node: BorrowedFd, gt_id: u16) -> nix::Result<HashMap<u16, u128>> {
    let reply = &mut &fetch(node, DRM_XE_DEVICE_QUERY_GT_TOPOLOGY)?[..];
    let mut masks = HashMap::new();
    while !reply.is_empty() {
        let header: drm_xe_query_topology_mask = take(reply)?;
        let bytes = reply.split_off(..header.num_bytes as usize).ok_or(Errno::EPROTO)?;
        if header.gt_id == gt_id {
            masks.insert(
                header.r#type,
                bytes.iter().rfold(0, |mask, &byte| mask << 8 | u128::from(byte)),
            );
        }
    }
    Ok(masks)
}

pub fn engine_cycles(
    node: BorrowedFd,
    eci: drm_xe_engine_class_instance,
    clock: CpuClock,
) -> nix::Result<drm_xe_query_engine_cycles> {
    let mut cycles =
        drm_xe_query_engine_cycles { eci, clockid: clock.id().as_raw(), ..Default::default() };
    ask(node, DRM_XE_DEVICE_QUERY_ENGINE_CYCLES, bytemuck::bytes_of_mut(&mut cycles))?;
    Ok(cycles)
}
