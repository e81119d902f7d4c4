//! Turns what the kernel refuses into a cause and a cure.

use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use nix::errno::Errno;
use nix::unistd::Group;
use oascope_metrics::{Generation, MetricSet, Platform, Register};
use oascope_problem::ErrorCode::*;
use oascope_problem::{Cure, Problem};

use crate::adapter::read_number;
use crate::{Adapter, Driver};

const LOOK_IN_DMESG: &str =
    "After `echo 2 > /sys/module/drm/parameters/debug`, `dmesg` shows the driver's own reason.";
const MAX_RATE_SETTING: &str = "dev.i915.oa_max_sample_rate";

#[derive(Clone, Copy)]
pub(super) enum Call<'a> {
    Query,
    AddConfig(&'a str),
    RemoveConfig,
    OpenStream { rate_hz: u64 },
    SwitchSet,
    Read,
    Correlate,
}

pub(super) fn explain(adapter: &Adapter, driver: Driver, call: Call, errno: Errno) -> Problem {
    use Call::*;

    let address = &adapter.address;
    let failed = |what: &str, cure: &str| {
        Problem::failed(format!("{driver} failed to {what} on {address} ({errno})")).advise(cure)
    };
    match (call, errno) {
        (OpenStream { rate_hz }, Errno::EACCES) if driver == Driver::I915 => {
            match sysctl(MAX_RATE_SETTING) {
                Some(limit_hz) if rate_hz > limit_hz => too_fast(rate_hz, limit_hz),
                _ => unprivileged(driver),
            }
        }
        (AddConfig(_) | RemoveConfig | OpenStream { .. }, Errno::EACCES) => unprivileged(driver),
        // i915 lets the kernel's internal ENOTSUPP out, for which user space has no name.
        (AddConfig(_) | RemoveConfig | OpenStream { .. }, Errno::ENODEV | Errno::UnknownErrno) => {
            no_counters(adapter, driver)
        }
        (OpenStream { .. }, Errno::EBUSY) => Problem::new(
            Busy,
            format!(
                "another program is using the OA unit of {address}, which serves one at a time")).advise(
            "Stop the other profiler: a second oascope, an IGT recorder, VTune, or a driver's performance queries.",
        ),
        (AddConfig(set), Errno::EINVAL) => failed(
            &format!("accept the registers of {set}"),
            "Check that the set has registers and is meant for this chip. An older kernel may allow fewer registers than the set writes.",
        ),
        (AddConfig(set), Errno::EADDRINUSE) => failed(
            &format!("add {set}, which is loaded but not listed in sysfs,"),
            "Mount /sys, or try again if another recording has only just ended.",
        ),
        (AddConfig(set), _) => failed(&format!("add the configuration of {set}"), LOOK_IN_DMESG),
        (OpenStream { .. }, Errno::EINVAL) => failed(
            "open the OA stream with this set and period",
            &format!(
                "Check that the set and the platform are right for this chip. {LOOK_IN_DMESG}"
            ),
        ),
        (OpenStream { .. }, _) => failed("open the OA stream", LOOK_IN_DMESG),
        (SwitchSet, Errno::ENODEV) => {
            failed("switch sets", "Another program removed our configuration. Record again.")
        }
        (SwitchSet, _) => failed("switch sets", LOOK_IN_DMESG),
        (RemoveConfig, _) => failed("remove a configuration", LOOK_IN_DMESG),
        (Read, _) => failed(
            "read the OA stream",
            "Look in `dmesg` for a GPU reset or a fault of the OA unit, and record again.",
        ),
        (Correlate, _) => failed("read the GPU's clock", LOOK_IN_DMESG),
        (Query, _) => failed(
            "describe the GPU",
            "oascope needs Linux 4.17 or newer with i915, and 6.11 or newer with xe.",
        ),
    }
}

fn sysctl(name: &str) -> Option<u64> {
    read_number(format!("/proc/sys/{}", name.replace('.', "/")))
}

fn paranoid_setting(driver: Driver) -> &'static str {
    match driver {
        Driver::I915 => "dev.i915.perf_stream_paranoid",
        Driver::Xe => "dev.xe.observation_paranoid",
    }
}

/// By the drivers' rule: with the setting on, sampling takes CAP_PERFMON or CAP_SYS_ADMIN.
pub(super) fn foreseen(driver: Driver) -> Option<Problem> {
    const PERFMON_OR_SYS_ADMIN: u64 = 1 << 38 | 1 << 21;
    let status = std::fs::read_to_string(format!("/proc/{}/status", std::process::id()));
    let effective = status.ok().and_then(|status| {
        let mask = status.lines().find_map(|line| line.strip_prefix("CapEff:"))?;
        u64::from_str_radix(mask.trim(), 16).ok()
    });
    let is_capable = effective.is_some_and(|mask| mask & PERFMON_OR_SYS_ADMIN != 0);
    (sysctl(paranoid_setting(driver))? != 0 && !is_capable).then(|| unprivileged(driver))
}

fn unprivileged(driver: Driver) -> Problem {
    let setting = paranoid_setting(driver);
    let value = sysctl(setting).map_or("unreadable".into(), |value| value.to_string());
    Problem::new(
        Permission,
        format!("{driver} keeps its counters for privileged programs: {setting} is {value}"),
    )
    .run("open them until the next boot", format!("sudo sysctl {setting}=0"))
    .cure(Cure::GrantPerfmon)
}

fn too_fast(rate_hz: u64, limit_hz: u64) -> Problem {
    Problem::new(
        Permission,
        format!(
            "this period means {rate_hz} reports a second, and {MAX_RATE_SETTING} is {limit_hz}"
        ),
    )
    .advise("Choose a longer period.")
    .run("raise the limit", format!("sudo sysctl {MAX_RATE_SETTING}={}", rate_hz + 1))
    .cure(Cure::GrantPerfmon)
}

pub(super) fn no_counters(adapter: &Adapter, driver: Driver) -> Problem {
    let (why, cure) = match driver {
        Driver::I915 => (
            "this kernel's i915 has no OA support for it",
            "Use a newer kernel; in a virtual machine, record on the host.",
        ),
        Driver::Xe => (
            "xe offers no OA unit on a virtual function, or when GuC submission is off",
            "Record on the host, and without the xe.force_execlist option.",
        ),
    };
    Problem::new(NoCounters, format!("{} has no counters here: {why}", adapter.address))
        .advise(cure)
}

pub(super) fn xe_before_observation(adapter: &Adapter) -> Problem {
    let reason =
        format!("{} has no counters here: this kernel's xe has no OA interface", adapter.address);
    Problem::new(NoCounters, reason).advise("Use Linux 6.11 or newer.")
}

pub(super) fn virtual_function(adapter: &Adapter) -> Problem {
    Problem::new(
        NoCounters,
        format!("{} has no counters here: it is an SR-IOV virtual function", adapter.address),
    )
    .advise("Record on its physical function, which sees the work of all.")
}

pub(super) fn foreign_platform(adapter: &Adapter, driver: Driver, platform: &Platform) -> Problem {
    Problem::new(
        UnknownChip,
        format!(
            "{} runs under {driver}, which has no OA support for {}",
            adapter.address, platform.title
        ),
    )
    .cure(Cure::NamePlatform)
}

pub(super) fn no_render_node(adapter: &Adapter) -> Problem {
    let reason = format!("the driver made no render node for {}", adapter.address);
    Problem::new(NoDriver, reason)
        .advise("Look in `dmesg` for why it did not start, such as missing firmware.")
}

pub(super) fn node(path: &Path, error: &io::Error) -> Problem {
    let node = path.display();
    let pass_in = format!("In a container, pass it in, as with `docker run --device {node}`.");
    match error.raw_os_error().map(Errno::from_raw) {
        Some(Errno::ENOENT) => {
            Problem::new(NoAccess, format!("the GPU's render node {node} is absent"))
                .advise(pass_in)
        }
        Some(Errno::EACCES) => closed_node(path),
        _ => Problem::new(NoAccess, format!("cannot open {node}: {error}")).advise(pass_in),
    }
}

/// Any other group, root above all, would give far more than the GPU.
const GPU_GROUPS: [&str; 2] = ["render", "video"];
const GROUP_READS_AND_WRITES: u32 = 0o060;

fn closed_node(path: &Path) -> Problem {
    let node = path.display();
    let problem = Problem::new(NoAccess, format!("you may not read and write {node}"));
    let gid = path.metadata().ok().and_then(|file| {
        let opens = file.mode() & GROUP_READS_AND_WRITES == GROUP_READS_AND_WRITES;
        (opens && file.gid() != 0).then_some(file.gid())
    });
    let group = gid.and_then(|gid| Group::from_gid(gid.into()).ok().flatten());
    if let Some(Group { name, .. }) = group.filter(|group| GPU_GROUPS.contains(&&*group.name)) {
        let join = format!("sudo usermod -aG {name} $USER");
        return problem.run("join its group from your next login on", join);
    }
    let in_container = gid.map(|gid| {
        format!("In a container, add its group, as with `docker run --group-add {gid}`.")
    });
    problem
        .run("open it to you until the next boot", format!("sudo setfacl -m u:$USER:rw {node}"))
        .advise(in_container.unwrap_or_default())
}

pub(super) fn no_engine_times(driver: Driver, platform: &Platform) -> Problem {
    Problem::failed(format!(
        "the list of clients stays empty, since this kernel's {driver} gives no engine times for this GPU"
    ))
    .advise(match platform.generation {
        Generation::Gen7 => "No kernel does for Haswell.",
        _ => "Use a newer kernel: 6.1 has none with GuC submission, and early kernels none at all.",
    })
}

pub(super) fn no_unit(adapter: &Adapter, set: &MetricSet) -> Problem {
    let cure = match set.format.is_media() {
        true => {
            "Media sets need a recent kernel, and on early Meteor Lake media C6 turned off in the firmware settings."
        }
        false => "Choose a set that was made for this chip.",
    };
    Problem::new(
        NoCounters,
        format!(
            "the kernel offers no OA unit on {} that can sample {}",
            adapter.address, set.symbol
        ),
    )
    .advise(cure)
}

pub(super) fn register(driver: Driver, set: &MetricSet, register: &Register) -> Problem {
    let Register { kind, address, .. } = register;
    Problem::failed(format!(
        "{} writes the {} register {address:#010x}, which {driver} does not allow on {}",
        set.symbol,
        kind.name(),
        set.platform.title
    ))
    .advise("Choose a set that was made for this chip, or take that write out of the metric file.")
}
