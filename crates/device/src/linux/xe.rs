#![allow(unsafe_code)]

mod query;

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, FdFlag, OFlag, fcntl};
use oascope_metrics::{Device, Generation, Platform, Register, ReportFormat, Topology};

use super::backend::{Backend, Unit, filled, pairs};
use super::refusal::{self, Call};
use super::uapi::xe::*;
use super::uapi::{address, ioctl, ioctl_for_fd};
use crate::{Adapter, Correlation, CpuClock, Driver, Event, Problem};
use query::OaUnit;
pub(super) use query::{cycles_hz, memory_in_use};

const DEFAULT_BUFFER_BYTES: u64 = 16 << 20;
const MAX_BUFFER_BYTES: u64 = 128 << 20;

/// A metric file does not name a media set's unit, but the pages of its registers do.
const SCMI_REGISTER_PAGES: [u32; 2] = [0x3942, 0x394a];

pub(super) struct Xe {
    node: OwnedFd,
    device: Device,
    sysfs: PathBuf,
    main_gt: drm_xe_gt,
    media_gt: Option<drm_xe_gt>,
    engines: Vec<drm_xe_engine_class_instance>,
    units: Vec<OaUnit>,
}

impl Xe {
    pub fn new(
        node: OwnedFd,
        adapter: &Adapter,
        platform: &'static Platform,
    ) -> Result<Self, Problem> {
        let refused = |errno| refusal::explain(adapter, Driver::Xe, Call::Query, errno);
        let gts = query::gts(node.as_fd()).map_err(refused)?;
        let gt = |kind| gts.iter().find(|gt| gt.r#type == kind).copied();
        let main_gt = gt(DRM_XE_QUERY_GT_TYPE_MAIN).ok_or_else(|| refused(Errno::ENODATA))?;
        let units = query::oa_units(node.as_fd()).map_err(|errno| match errno {
            Errno::EINVAL => refusal::xe_before_observation(adapter),
            _ => refused(errno),
        })?;
        let first_unit = units.first().ok_or_else(|| refusal::no_counters(adapter, Driver::Xe))?;
        let engines = query::engines(node.as_fd()).map_err(refused)?;

        let masks = query::topology(node.as_fd(), main_gt.gt_id).map_err(refused)?;
        let mask = |kind| masks.get(&kind).copied().unwrap_or(0);
        let cores = mask(DRM_XE_TOPO_DSS_GEOMETRY) | mask(DRM_XE_TOPO_DSS_COMPUTE);
        let eus = mask(DRM_XE_TOPO_EU_PER_DSS) | mask(DRM_XE_TOPO_SIMD16_EU_PER_DSS);
        if cores == 0 || eus == 0 || units.iter().any(|unit| unit.header.oa_timestamp_freq == 0) {
            return Err(refused(Errno::ENODATA));
        }
        let topology = Topology::from_masks(cores, eus.count_ones());
        let mut device = Device::new(
            platform,
            adapter.pci_id.into(),
            first_unit.header.oa_timestamp_freq,
            topology,
        );
        device.revision = Some(adapter.revision.into());
        device.l3_bank_mask =
            u64::try_from(mask(DRM_XE_TOPO_L3_BANK)).ok().filter(|&banks| banks != 0);
        let computes = |engine: &&drm_xe_engine_class_instance| {
            engine.engine_class == DRM_XE_ENGINE_CLASS_COMPUTE && engine.gt_id == main_gt.gt_id
        };
        device.compute_engines = Some(engines.iter().filter(computes).count() as u32);
        Ok(Self {
            node,
            device,
            sysfs: adapter.sysfs(),
            main_gt,
            media_gt: gt(DRM_XE_QUERY_GT_TYPE_MEDIA),
            engines,
            units,
        })
    }

    fn nth_unit(&self, kind: u32, nth: usize) -> Option<usize> {
        (0..self.units.len())
            .filter(|&index| self.units[index].header.oa_unit_type == kind)
            .nth(nth)
    }

    fn media_unit(&self, registers: &[Register]) -> Option<usize> {
        if self.device.platform.generation < Generation::Xe2 {
            return self.nth_unit(DRM_XE_OA_UNIT_TYPE_OAM, 0);
        }
        // A kernel that lacks this unit does not tell the media units apart at all.
        let sag = self.nth_unit(DRM_XE_OA_UNIT_TYPE_OAM_SAG, 0)?;
        let written = |page: &u32| registers.iter().any(|register| register.address >> 8 == *page);
        match SCMI_REGISTER_PAGES.iter().position(written) {
            Some(nth) => self.nth_unit(DRM_XE_OA_UNIT_TYPE_OAM, nth),
            None => Some(sag),
        }
    }

    fn gt_for(&self, format: ReportFormat) -> drm_xe_gt {
        self.media_gt.filter(|_| format.is_media()).unwrap_or(self.main_gt)
    }
}

fn observation<T>(operation: u64, parameter: *const T) -> drm_xe_observation_param {
    drm_xe_observation_param {
        extensions: 0,
        observation_type: DRM_XE_OBSERVATION_TYPE_OA,
        observation_op: operation,
        param: address(parameter),
    }
}

/// Each link holds the address of the next, so the result must stay where it is on the heap.
fn property_chain(properties: &[(u32, u64)]) -> Vec<drm_xe_ext_set_property> {
    let base =
        drm_xe_user_extension { name: DRM_XE_OA_EXTENSION_SET_PROPERTY, ..Default::default() };
    let link = |&(property, value)| drm_xe_ext_set_property {
        base,
        property,
        value,
        ..Default::default()
    };
    let mut links: Vec<_> = properties.iter().map(link).collect();
    for next in 1..links.len() {
        links[next - 1].base.next_extension = address(&links[next]);
    }
    links
}

/// Runs `change` while the unit is stopped. Starting it again empties its buffer.
fn restart(stream: BorrowedFd, change: impl FnOnce() -> nix::Result<()>) -> nix::Result<()> {
    // SAFETY: the request takes no argument.
    unsafe { ioctl(stream, DRM_XE_OBSERVATION_IOCTL_DISABLE, &mut ()) }?;
    change()?;
    // SAFETY: nor does this one.
    unsafe { ioctl(stream, DRM_XE_OBSERVATION_IOCTL_ENABLE, &mut ()) }.map(drop)
}

/// EIO from a read means that the unit raised a status, which the next read would overwrite.
fn handle_status(stream: BorrowedFd, sink: &mut dyn FnMut(Event)) -> nix::Result<()> {
    let mut status = drm_xe_oa_stream_status::default();
    // SAFETY: the request fills this struct.
    unsafe { ioctl(stream, DRM_XE_OBSERVATION_IOCTL_STATUS, &mut status) }?;
    if status.oa_status & DRM_XE_OASTATUS_BUFFER_OVERFLOW != 0 {
        // Unlike i915, xe leaves the lapped buffer as it is, with old and new reports mixed.
        sink(Event::BufferLost);
        restart(stream, || Ok(()))?;
    } else if status.oa_status & DRM_XE_OASTATUS_REPORT_LOST != 0 {
        sink(Event::ReportsLost);
    }
    // The other bits, for a counter's wrap and for triggers that we never send, cost no data.
    if status.oa_status == 0 { Err(Errno::EIO) } else { Ok(()) }
}

impl Backend for Xe {
    fn device(&self) -> &Device {
        &self.device
    }

    fn correlation_hz(&self, format: ReportFormat) -> u64 {
        self.gt_for(format).reference_clock.into()
    }

    /// xe has counters only with GuC submission.
    fn recycles_context_ids(&self) -> Option<bool> {
        Some(false)
    }

    fn node(&self) -> BorrowedFd<'_> {
        self.node.as_fd()
    }

    fn unit_for(&self, format: ReportFormat, registers: &[Register]) -> Option<Unit> {
        let index = match format.is_media() {
            true => self.media_unit(registers)?,
            false => self.nth_unit(DRM_XE_OA_UNIT_TYPE_OAG, 0)?,
        };
        let drm_xe_gt { tile_id, gt_id, .. } = self.gt_for(format);
        Some(Unit {
            index,
            format,
            format_number: format.xe_property()?,
            timestamp_hz: self.units[index].header.oa_timestamp_freq,
            frequency_files: ["rpn", "rp0"].map(|limit| {
                self.sysfs.join(format!("tile{tile_id}/gt{gt_id}/freq0/{limit}_freq"))
            }),
        })
    }

    fn add_config(&self, uuid: [u8; 36], registers: &[Register]) -> nix::Result<u64> {
        let pairs = pairs(registers);
        let config = drm_xe_oa_config {
            extensions: 0,
            uuid,
            n_regs: pairs.len() as u32,
            regs_ptr: address(pairs.as_ptr()),
        };
        let mut request = observation(DRM_XE_OBSERVATION_OP_ADD_CONFIG, &config);
        // SAFETY: the operation reads a configuration, whose pointer leads to `n_regs` pairs.
        unsafe { ioctl(self.node.as_fd(), DRM_IOCTL_XE_OBSERVATION, &mut request) }
            .map(|id| id as u64)
    }

    fn remove_config(&self, id: u64) -> nix::Result<()> {
        let mut request = observation(DRM_XE_OBSERVATION_OP_REMOVE_CONFIG, &id);
        // SAFETY: the operation reads a u64.
        unsafe { ioctl(self.node.as_fd(), DRM_IOCTL_XE_OBSERVATION, &mut request) }.map(drop)
    }

    fn open_stream(&self, unit: &Unit, config: u64, exponent: u32) -> nix::Result<OwnedFd> {
        let header = &self.units[unit.index].header;
        let mut properties = vec![
            (DRM_XE_OA_PROPERTY_OA_UNIT_ID, header.oa_unit_id.into()),
            (DRM_XE_OA_PROPERTY_SAMPLE_OA, 1),
            (DRM_XE_OA_PROPERTY_OA_METRIC_SET, config),
            (DRM_XE_OA_PROPERTY_OA_FORMAT, unit.format_number),
            (DRM_XE_OA_PROPERTY_OA_PERIOD_EXPONENT, exponent.into()),
        ];
        // Room for a second of reports, so that a stall of ours loses none.
        let second_bytes = (unit.timestamp_hz >> (exponent + 1)) * unit.format.size() as u64;
        // xe accepts a larger buffer on Gen12 too, but the unit can address one only from XeHP on.
        if second_bytes > DEFAULT_BUFFER_BYTES
            && self.device.platform.generation >= Generation::XeHp
            && header.capabilities & DRM_XE_OA_CAPS_OA_BUFFER_SIZE != 0
        {
            properties.push((
                DRM_XE_OA_PROPERTY_OA_BUFFER_SIZE,
                second_bytes.next_power_of_two().min(MAX_BUFFER_BYTES),
            ));
        }
        let chain = property_chain(&properties);
        let mut request = observation(DRM_XE_OBSERVATION_OP_STREAM_OPEN, chain.as_ptr());
        // SAFETY: the operation reads the chain, which outlives the call, and returns a descriptor.
        let stream =
            unsafe { ioctl_for_fd(self.node.as_fd(), DRM_IOCTL_XE_OBSERVATION, &mut request) }?;
        // A command that inherited the stream would keep the unit busy after we are gone.
        fcntl(&stream, FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC))?;
        fcntl(&stream, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        Ok(stream)
    }

    /// Given no syncs, xe returns only once the registers are in place.
    fn reconfigure(&self, stream: BorrowedFd, config: u64) -> nix::Result<bool> {
        let mut chain = property_chain(&[(DRM_XE_OA_PROPERTY_OA_METRIC_SET, config)]);
        restart(stream, || {
            // SAFETY: the request reads a chain, here of one link.
            unsafe { ioctl(stream, DRM_XE_OBSERVATION_IOCTL_CONFIG, &mut chain[0]) }.map(drop)
        })?;
        Ok(true)
    }

    fn read(
        &self,
        stream: BorrowedFd,
        buffer: &mut [u8],
        sink: &mut dyn FnMut(Event),
    ) -> nix::Result<bool> {
        match nix::unistd::read(stream, buffer) {
            Ok(length) => {
                sink(Event::Reports(&buffer[..length]));
                Ok(filled(length, buffer))
            }
            Err(Errno::EIO) => handle_status(stream, sink).map(|()| true),
            Err(errno) => Err(errno),
        }
    }

    fn correlate(&self, unit: &Unit, clock: CpuClock) -> nix::Result<(Correlation, u64)> {
        // The SAG unit has no engine of its own, but all engines of a GT share one clock.
        let gt_id = self.gt_for(unit.format).gt_id;
        let of_the_gt = self.engines.iter().find(|engine| engine.gt_id == gt_id);
        let engine = self.units[unit.index].engines.first().or(of_the_gt).ok_or(Errno::ENODEV)?;
        let reply = query::engine_cycles(self.node.as_fd(), *engine, clock)?;
        let cpu_ns = reply.cpu_timestamp + reply.cpu_delta / 2;
        Ok((Correlation { cpu_ns, gpu_ticks: reply.engine_cycles }, reply.cpu_delta))
    }
}
