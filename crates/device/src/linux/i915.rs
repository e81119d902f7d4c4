#![allow(unsafe_code)]

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;

use nix::errno::Errno;
use oascope_metrics::{
    Device, Generation, Platform, Register, RegisterType, ReportFormat, Topology,
};

use super::backend::{Backend, Unit, filled, pairs};
use super::refusal::{self, Call};
use super::uapi::i915::*;
use super::uapi::{address, ioctl, ioctl_for_fd, take};
use crate::allow_list::has_media_tile;
use crate::{Adapter, Correlation, CpuClock, Driver, Event, Problem};

const RENDER_TIMESTAMP_REGISTER: u64 = 0x2358;
const REVISION_WITH_SSEU: u32 = 4;
const REVISION_WITH_MEDIA: u32 = 7;

pub(super) struct I915 {
    node: OwnedFd,
    device: Device,
    card: PathBuf,
    perf_revision: u32,
    command_streamer_hz: u64,
}

impl I915 {
    pub fn new(
        node: OwnedFd,
        adapter: &Adapter,
        platform: &'static Platform,
    ) -> Result<Self, Problem> {
        let refused = |errno| refusal::explain(adapter, Driver::I915, Call::Query, errno);
        let parameter = |id| parameter(node.as_fd(), id);
        let topology = Topology::from_i915_query(
            &query(node.as_fd(), DRM_I915_QUERY_TOPOLOGY_INFO).map_err(refused)?,
        )?;
        let command_streamer_hz = parameter(I915_PARAM_CS_TIMESTAMP_FREQUENCY).map_err(refused)?;
        let timestamp_hz =
            parameter(I915_PARAM_OA_TIMESTAMP_FREQUENCY).unwrap_or(command_streamer_hz);
        let mut device =
            Device::new(platform, adapter.pci_id.into(), timestamp_hz.into(), topology);
        device.revision = Some(adapter.revision.into());
        Ok(Self {
            perf_revision: parameter(I915_PARAM_PERF_REVISION).unwrap_or(1),
            node,
            device,
            card: adapter.drm_node("card").unwrap_or_else(|| adapter.sysfs()),
            command_streamer_hz: command_streamer_hz.into(),
        })
    }

    /// While a stream is open, Gen11 runs on half of its subslices unless the stream asks for all.
    fn halves_subslices(&self) -> bool {
        self.device.platform.generation == Generation::Gen11
    }

    /// i915 refuses an odd number of subslices above four, even if that is all the chip has.
    fn refuses_subslice_count(&self) -> bool {
        let subslices = self.device.variable("EuSubslicesTotalCount").unwrap_or(0);
        subslices > 4 && !subslices.is_multiple_of(2)
    }

    fn may_ask_for_all_subslices(&self) -> bool {
        self.perf_revision >= REVISION_WITH_SSEU && !self.refuses_subslice_count()
    }

    fn default_sseu(&self) -> nix::Result<drm_i915_gem_context_param_sseu> {
        let mut sseu = drm_i915_gem_context_param_sseu::default();
        let mut request = drm_i915_gem_context_param {
            ctx_id: 0,
            size: size_of_val(&sseu) as u32,
            param: I915_CONTEXT_PARAM_SSEU,
            value: address(&raw mut sseu),
        };
        // SAFETY: `value` points to `size` writable bytes.
        unsafe { ioctl(self.node.as_fd(), DRM_IOCTL_I915_GEM_CONTEXT_GETPARAM, &mut request) }?;
        Ok(sseu)
    }
}

/// Each parameter that we ask for is positive; the kernel gives 0 for one that it does not know.
fn parameter(node: BorrowedFd, param: i32) -> nix::Result<u32> {
    let mut value = 0u32;
    let mut request =
        drm_i915_getparam { param, value: address(&raw mut value), ..Default::default() };
    // SAFETY: `value` points to a writable int.
    unsafe { ioctl(node, DRM_IOCTL_I915_GETPARAM, &mut request) }?;
    if value == 0 { Err(Errno::ENODATA) } else { Ok(value) }
}

pub(super) fn memory_in_use(node: BorrowedFd) -> nix::Result<Vec<(bool, u64)>> {
    let reply = &mut &query(node, DRM_I915_QUERY_MEMORY_REGIONS)?[..];
    let count = take::<drm_i915_query_memory_regions>(reply)?.num_regions;
    let region = |_| {
        let info: drm_i915_memory_region_info = take(reply)?;
        let is_on_card = info.region.memory_class == I915_MEMORY_CLASS_DEVICE;
        Ok((is_on_card, info.probed_size.saturating_sub(info.unallocated_size)))
    };
    (0..count).map(region).collect()
}

fn query(node: BorrowedFd, query_id: u64) -> nix::Result<Vec<u8>> {
    // With an empty buffer the kernel only tells the length.
    let ask = |reply: &mut [u8]| {
        let mut item = drm_i915_query_item {
            query_id,
            length: reply.len() as i32,
            flags: 0,
            data_ptr: address(reply.as_mut_ptr()),
        };
        let mut query =
            drm_i915_query { num_items: 1, flags: 0, items_ptr: address(&raw mut item) };
        // SAFETY: there is one writable item, whose `data_ptr` points to `length` writable bytes.
        unsafe { ioctl(node, DRM_IOCTL_I915_QUERY, &mut query) }?;
        usize::try_from(item.length).map_err(|_| Errno::from_raw(-item.length))
    };
    let mut reply = vec![0; ask(&mut [])?];
    ask(&mut reply)?;
    Ok(reply)
}

impl Backend for I915 {
    fn device(&self) -> &Device {
        &self.device
    }

    fn correlation_hz(&self, _: ReportFormat) -> u64 {
        self.command_streamer_hz
    }

    fn caveat(&self) -> Option<(&'static str, &'static str)> {
        let caveat = "i915 runs this GPU on half of its subslices while it is sampled, so percentages per EU stay near 50 at most";
        let cure = if self.refuses_subslice_count() {
            "Recording works, but i915 cannot be asked for all of five or seven subslices. Compare captures of this GPU only with each other."
        } else {
            "Use a newer kernel."
        };
        (self.halves_subslices() && !self.may_ask_for_all_subslices()).then_some((caveat, cure))
    }

    /// Execlists recycle them and the GuC does not. Only the GuC maps priorities to a few fixed levels.
    fn recycles_context_ids(&self) -> Option<bool> {
        let scheduler = parameter(self.node.as_fd(), I915_PARAM_HAS_SCHEDULER).ok()?;
        Some(scheduler & I915_SCHEDULER_CAP_STATIC_PRIORITY_MAP == 0)
    }

    fn node(&self) -> BorrowedFd<'_> {
        self.node.as_fd()
    }

    fn unit_for(&self, format: ReportFormat, _: &[Register]) -> Option<Unit> {
        let media = format.is_media();
        if media
            && !(has_media_tile(self.device.platform) && self.perf_revision >= REVISION_WITH_MEDIA)
        {
            return None;
        }
        let stem = if media { "gt/gt1/rps" } else { "gt" };
        Some(Unit {
            index: media.into(),
            format,
            format_number: format.i915_number()?.into(),
            timestamp_hz: self.device.timestamp_hz,
            frequency_files: ["RPn", "RP0"]
                .map(|limit| self.card.join(format!("{stem}_{limit}_freq_mhz"))),
        })
    }

    fn add_config(&self, uuid: [u8; 36], registers: &[Register]) -> nix::Result<u64> {
        let [mux, boolean, flex] = [RegisterType::Noa, RegisterType::Oa, RegisterType::Flex]
            .map(|kind| pairs(registers.iter().filter(|register| register.kind == kind)));
        let mut config = drm_i915_perf_oa_config {
            uuid,
            n_mux_regs: mux.len() as u32,
            n_boolean_regs: boolean.len() as u32,
            n_flex_regs: flex.len() as u32,
            mux_regs_ptr: address(mux.as_ptr()),
            boolean_regs_ptr: address(boolean.as_ptr()),
            flex_regs_ptr: address(flex.as_ptr()),
        };
        // SAFETY: each pointer leads to as many pairs as its count says.
        unsafe { ioctl(self.node.as_fd(), DRM_IOCTL_I915_PERF_ADD_CONFIG, &mut config) }
            .map(|id| id as u64)
    }

    fn remove_config(&self, mut id: u64) -> nix::Result<()> {
        // SAFETY: the request takes a u64.
        unsafe { ioctl(self.node.as_fd(), DRM_IOCTL_I915_PERF_REMOVE_CONFIG, &mut id) }.map(drop)
    }

    fn open_stream(&self, unit: &Unit, config: u64, exponent: u32) -> nix::Result<OwnedFd> {
        let mut properties = vec![
            [DRM_I915_PERF_PROP_SAMPLE_OA, 1],
            [DRM_I915_PERF_PROP_OA_METRICS_SET, config],
            [DRM_I915_PERF_PROP_OA_FORMAT, unit.format_number],
            [DRM_I915_PERF_PROP_OA_EXPONENT, exponent.into()],
        ];
        let sseu;
        if self.halves_subslices() && self.may_ask_for_all_subslices() {
            sseu = self.default_sseu()?;
            properties.push([DRM_I915_PERF_PROP_GLOBAL_SSEU, address(&sseu)]);
        }
        if unit.format.is_media() {
            properties.push([DRM_I915_PERF_PROP_OA_ENGINE_CLASS, I915_ENGINE_CLASS_VIDEO]);
            properties.push([DRM_I915_PERF_PROP_OA_ENGINE_INSTANCE, 0]);
        }
        let mut request = drm_i915_perf_open_param {
            flags: I915_PERF_FLAG_FD_CLOEXEC | I915_PERF_FLAG_FD_NONBLOCK,
            num_properties: properties.len() as u32,
            properties_ptr: address(properties.as_ptr()),
        };
        // SAFETY: the properties, and the SSEU that one may point to, outlive the call.
        unsafe { ioctl_for_fd(self.node.as_fd(), DRM_IOCTL_I915_PERF_OPEN, &mut request) }
    }

    /// i915 has an ioctl for this, but it queues the writes at low priority and returns, so on a busy
    /// GPU reports go on counting the old events for an unknown time. Only opening waits for them.
    fn reconfigure(&self, _: BorrowedFd, _: u64) -> nix::Result<bool> {
        Ok(false)
    }

    fn read(
        &self,
        stream: BorrowedFd,
        buffer: &mut [u8],
        sink: &mut dyn FnMut(Event),
    ) -> nix::Result<bool> {
        let length = nix::unistd::read(stream, buffer)?;
        unwrap_records(&mut buffer[..length], sink)?;
        Ok(filled(length, buffer))
    }

    fn correlate(&self, _: &Unit, clock: CpuClock) -> nix::Result<(Correlation, u64)> {
        let mut register =
            drm_i915_reg_read { offset: RENDER_TIMESTAMP_REGISTER | I915_REG_READ_8B_WA, val: 0 };
        let before_ns = clock.now_ns();
        // SAFETY: the request takes this struct, which holds no address.
        unsafe { ioctl(self.node.as_fd(), DRM_IOCTL_I915_REG_READ, &mut register) }?;
        let took_ns = clock.now_ns() - before_ns;
        Ok((Correlation { cpu_ns: before_ns + took_ns / 2, gpu_ticks: register.val }, took_ns))
    }
}

/// Moves the reports together over their headers, and hands them over in runs.
fn unwrap_records(records: &mut [u8], sink: &mut dyn FnMut(Event)) -> nix::Result<()> {
    let (mut offset, mut packed) = (0, 0);
    while offset < records.len() {
        let header: drm_i915_perf_record_header = take(&mut &records[offset..])?;
        let payload = offset + size_of_val(&header)..offset + usize::from(header.size);
        records.get(payload.clone()).ok_or(Errno::EPROTO)?;
        offset = payload.end;
        let loss = match header.r#type {
            DRM_I915_PERF_RECORD_SAMPLE => {
                records.copy_within(payload.clone(), packed);
                packed += payload.len();
                None
            }
            DRM_I915_PERF_RECORD_OA_REPORT_LOST => Some(Event::ReportsLost),
            DRM_I915_PERF_RECORD_OA_BUFFER_LOST => Some(Event::BufferLost),
            _ => None,
        };
        if packed > 0 && (loss.is_some() || offset == records.len()) {
            sink(Event::Reports(&records[..std::mem::take(&mut packed)]));
        }
        loss.into_iter().for_each(&mut *sink);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn events(records: &[(u8, u8, &[u8])]) -> nix::Result<Vec<String>> {
        let record = |&(kind, size, payload): &(u8, u8, &[u8])| {
            [&[kind, 0, 0, 0, 0, 0, size, 0], payload].concat()
        };
        let mut bytes: Vec<u8> = records.iter().flat_map(record).collect();
        let mut events = Vec::new();
        unwrap_records(&mut bytes, &mut |event| events.push(format!("{event:?}")))?;
        Ok(events)
    }

    #[test]
    fn losses_keep_their_place_among_the_reports() {
        let records =
            [(1, 9, &[5][..]), (1, 9, &[6]), (2, 8, &[]), (3, 8, &[]), (1, 9, &[7]), (99, 9, &[0])];
        assert_eq!(
            events(&records).unwrap(),
            ["Reports([5, 6])", "ReportsLost", "BufferLost", "Reports([7])"]
        );
    }

    #[test]
    fn a_record_of_impossible_size_is_an_error() {
        assert_eq!(events(&[(1, 0, &[])]), Err(Errno::EPROTO));
        assert_eq!(events(&[(1, 10, &[5])]), Err(Errno::EPROTO));
    }
}
