//! From `include/uapi/drm/i915_drm.h`, at perf revision 7. A field that starts with `_` is unused here.

use super::{exchanges, writes};

uapi! {
    struct drm_i915_getparam { param: i32, _pad: u32, value: u64 }
    struct drm_i915_query { num_items: u32, flags: u32, items_ptr: u64 }
    struct drm_i915_query_item { query_id: u64, length: i32, flags: u32, data_ptr: u64 }
    struct drm_i915_query_memory_regions { num_regions: u32, _reserved: [u32; 3] }
    struct drm_i915_gem_memory_class_instance { memory_class: u16, _instance: u16 }
    struct drm_i915_memory_region_info {
        region: drm_i915_gem_memory_class_instance,
        _pad: u32,
        probed_size: u64,
        unallocated_size: u64,
        _rest: [u64; 8],
    }
    struct drm_i915_reg_read { offset: u64, val: u64 }
    struct drm_i915_gem_context_param { ctx_id: u32, size: u32, param: u64, value: u64 }
    struct drm_i915_gem_context_param_sseu {
        _engine: u32,
        flags: u32,
        slice_mask: u64,
        subslice_mask: u64,
        min_eus_per_subslice: u16,
        max_eus_per_subslice: u16,
        _reserved: u32,
    }
    struct drm_i915_perf_open_param { flags: u32, num_properties: u32, properties_ptr: u64 }
    struct drm_i915_perf_oa_config {
        uuid: [u8; 36],
        n_mux_regs: u32,
        n_boolean_regs: u32,
        n_flex_regs: u32,
        mux_regs_ptr: u64,
        boolean_regs_ptr: u64,
        flex_regs_ptr: u64,
    }
    struct drm_i915_perf_record_header { r#type: u32, _pad: u16, size: u16 }

    const DRM_IOCTL_I915_GETPARAM: u32 = exchanges::<drm_i915_getparam>(0x06);
    const DRM_IOCTL_I915_REG_READ: u32 = exchanges::<drm_i915_reg_read>(0x31);
    const DRM_IOCTL_I915_GEM_CONTEXT_GETPARAM: u32 = exchanges::<drm_i915_gem_context_param>(0x34);
    const DRM_IOCTL_I915_PERF_OPEN: u32 = writes::<drm_i915_perf_open_param>(0x36);
    const DRM_IOCTL_I915_PERF_ADD_CONFIG: u32 = writes::<drm_i915_perf_oa_config>(0x37);
    const DRM_IOCTL_I915_PERF_REMOVE_CONFIG: u32 = writes::<u64>(0x38);
    const DRM_IOCTL_I915_QUERY: u32 = exchanges::<drm_i915_query>(0x39);

    const I915_PARAM_HAS_SCHEDULER: i32 = 41;
    const I915_SCHEDULER_CAP_STATIC_PRIORITY_MAP: u32 = 32;
    const I915_PARAM_CS_TIMESTAMP_FREQUENCY: i32 = 51;
    const I915_PARAM_PERF_REVISION: i32 = 54;
    const I915_PARAM_OA_TIMESTAMP_FREQUENCY: i32 = 57;
    const DRM_I915_QUERY_TOPOLOGY_INFO: u64 = 1;
    const DRM_I915_QUERY_MEMORY_REGIONS: u64 = 4;
    const I915_MEMORY_CLASS_DEVICE: u16 = 1;
    const I915_CONTEXT_PARAM_SSEU: u64 = 7;
    const I915_REG_READ_8B_WA: u64 = 1;
    const I915_ENGINE_CLASS_VIDEO: u64 = 2;

    const I915_PERF_FLAG_FD_CLOEXEC: u32 = 1;
    const I915_PERF_FLAG_FD_NONBLOCK: u32 = 2;
    const DRM_I915_PERF_PROP_SAMPLE_OA: u64 = 2;
    const DRM_I915_PERF_PROP_OA_METRICS_SET: u64 = 3;
    const DRM_I915_PERF_PROP_OA_FORMAT: u64 = 4;
    const DRM_I915_PERF_PROP_OA_EXPONENT: u64 = 5;
    const DRM_I915_PERF_PROP_GLOBAL_SSEU: u64 = 7;
    const DRM_I915_PERF_PROP_OA_ENGINE_CLASS: u64 = 9;
    const DRM_I915_PERF_PROP_OA_ENGINE_INSTANCE: u64 = 10;

    const DRM_I915_PERF_RECORD_SAMPLE: u32 = 1;
    const DRM_I915_PERF_RECORD_OA_REPORT_LOST: u32 = 2;
    const DRM_I915_PERF_RECORD_OA_BUFFER_LOST: u32 = 3;
}
