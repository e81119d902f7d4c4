//! From `include/uapi/drm/xe_drm.h`. A field that starts with `_` is unused here.

use super::{exchanges, writes};

/// Newer than the headers that the layout is tested against.
pub const DRM_XE_OA_UNIT_TYPE_OAM_SAG: u32 = 2;

uapi! {
    struct drm_xe_device_query { extensions: u64, query: u32, size: u32, data: u64, _reserved: [u64; 2] }
    struct drm_xe_engine_class_instance { engine_class: u16, engine_instance: u16, gt_id: u16, _pad: u16 }
    struct drm_xe_query_engines { num_engines: u32, _pad: u32 }
    struct drm_xe_engine { instance: drm_xe_engine_class_instance, _reserved: [u64; 3] }
    struct drm_xe_query_mem_regions { num_mem_regions: u32, _pad: u32 }
    struct drm_xe_mem_region { mem_class: u16, _head: [u16; 3], _total_size: u64, used: u64, _rest: [u64; 8] }
    struct drm_xe_query_gt_list { num_gt: u32, _pad: u32 }
    struct drm_xe_gt { r#type: u16, tile_id: u16, gt_id: u16, _pad: [u16; 3], reference_clock: u32, _rest: [u64; 10] }
    struct drm_xe_query_topology_mask { gt_id: u16, r#type: u16, num_bytes: u32 }
    struct drm_xe_query_engine_cycles {
        eci: drm_xe_engine_class_instance,
        clockid: i32,
        width: u32,
        engine_cycles: u64,
        cpu_timestamp: u64,
        cpu_delta: u64,
    }
    struct drm_xe_query_oa_units { extensions: u64, num_oa_units: u32, _pad: u32 }
    struct drm_xe_oa_unit {
        extensions: u64,
        oa_unit_id: u32,
        oa_unit_type: u32,
        capabilities: u64,
        oa_timestamp_freq: u64,
        _reserved: [u64; 4],
        num_engines: u64,
    }
    struct drm_xe_observation_param { extensions: u64, observation_type: u64, observation_op: u64, param: u64 }
    struct drm_xe_oa_config { extensions: u64, uuid: [u8; 36], n_regs: u32, regs_ptr: u64 }
    struct drm_xe_user_extension { next_extension: u64, name: u32, _pad: u32 }
    struct drm_xe_ext_set_property {
        base: drm_xe_user_extension,
        property: u32,
        _pad: u32,
        value: u64,
        _reserved: [u64; 2],
    }
    struct drm_xe_oa_stream_status { extensions: u64, oa_status: u64, _reserved: [u64; 3] }

    const DRM_IOCTL_XE_DEVICE_QUERY: u32 = exchanges::<drm_xe_device_query>(0x00);
    const DRM_IOCTL_XE_OBSERVATION: u32 = writes::<drm_xe_observation_param>(0x0b);
    const DRM_XE_OBSERVATION_IOCTL_ENABLE: u32 = 0x6900;
    const DRM_XE_OBSERVATION_IOCTL_DISABLE: u32 = 0x6901;
    const DRM_XE_OBSERVATION_IOCTL_CONFIG: u32 = 0x6902;
    const DRM_XE_OBSERVATION_IOCTL_STATUS: u32 = 0x6903;

    const DRM_XE_DEVICE_QUERY_ENGINES: u32 = 0;
    const DRM_XE_DEVICE_QUERY_MEM_REGIONS: u32 = 1;
    const DRM_XE_MEM_REGION_CLASS_VRAM: u16 = 1;
    const DRM_XE_DEVICE_QUERY_GT_LIST: u32 = 3;
    const DRM_XE_DEVICE_QUERY_GT_TOPOLOGY: u32 = 5;
    const DRM_XE_DEVICE_QUERY_ENGINE_CYCLES: u32 = 6;
    const DRM_XE_DEVICE_QUERY_OA_UNITS: u32 = 8;
    const DRM_XE_QUERY_GT_TYPE_MAIN: u16 = 0;
    const DRM_XE_QUERY_GT_TYPE_MEDIA: u16 = 1;
    const DRM_XE_ENGINE_CLASS_COMPUTE: u16 = 4;
    const DRM_XE_TOPO_DSS_GEOMETRY: u16 = 1;
    const DRM_XE_TOPO_DSS_COMPUTE: u16 = 2;
    const DRM_XE_TOPO_L3_BANK: u16 = 3;
    const DRM_XE_TOPO_EU_PER_DSS: u16 = 4;
    const DRM_XE_TOPO_SIMD16_EU_PER_DSS: u16 = 5;
    const DRM_XE_OA_UNIT_TYPE_OAG: u32 = 0;
    const DRM_XE_OA_UNIT_TYPE_OAM: u32 = 1;
    const DRM_XE_OA_CAPS_OA_BUFFER_SIZE: u64 = 4;

    const DRM_XE_OBSERVATION_TYPE_OA: u64 = 0;
    const DRM_XE_OBSERVATION_OP_STREAM_OPEN: u64 = 0;
    const DRM_XE_OBSERVATION_OP_ADD_CONFIG: u64 = 1;
    const DRM_XE_OBSERVATION_OP_REMOVE_CONFIG: u64 = 2;
    const DRM_XE_OA_EXTENSION_SET_PROPERTY: u32 = 0;
    const DRM_XE_OA_PROPERTY_OA_UNIT_ID: u32 = 1;
    const DRM_XE_OA_PROPERTY_SAMPLE_OA: u32 = 2;
    const DRM_XE_OA_PROPERTY_OA_METRIC_SET: u32 = 3;
    const DRM_XE_OA_PROPERTY_OA_FORMAT: u32 = 4;
    const DRM_XE_OA_PROPERTY_OA_PERIOD_EXPONENT: u32 = 5;
    const DRM_XE_OA_PROPERTY_OA_BUFFER_SIZE: u32 = 12;
    const DRM_XE_OASTATUS_REPORT_LOST: u64 = 1;
    const DRM_XE_OASTATUS_BUFFER_OVERFLOW: u64 = 2;
}
