//! What each counter symbol means in terms of the physical quantities.

use crate::part::Capacity;
use crate::quantity::Mix;
use crate::quantity::Quantity::*;

const LINE_BYTES: f64 = 64.0;

/// The counter's events in a clock or, for a percentage, its share of clocks from 0 to 1.
pub(crate) fn meaning(symbol: &str, part: &Capacity) -> Option<Mix> {
    let units = [
        engines, execution, dispatch, geometry, pixels, sampler, l1, memory, rays, self_test, media,
    ];
    let exact = |symbol: &str| units.iter().find_map(|unit| unit(symbol, part));
    // A counter of one sampler or core has the meaning of its family.
    let find = |symbol: &str| {
        exact(symbol).or_else(|| exact(&symbol.replace(|c: char| c.is_ascii_digit(), "")))
    };
    let of_slots = || Some(find(symbol.strip_suffix("_UTILIZATION")?)? * part.eus.recip());
    match symbol {
        // Its slots have a capacity of their own.
        "XVE_INST_EXECUTED_ALU2_ALL_UTILIZATION" => Some(Matrix.into()),
        _ => find(symbol).or_else(of_slots).or_else(|| of_one_unit(symbol, part)),
    }
}

/// A counter of one bank, core or slice has an even share of the whole GPU's count. There is a bank for each core.
fn of_one_unit(symbol: &str, part: &Capacity) -> Option<Mix> {
    const CORES_IN_A_SLICE: f64 = 4.0;
    if let Some((whole, _)) =
        symbol.strip_suffix("_XVE0_THREAD0").and_then(|it| it.split_once("_XECORE"))
    {
        return meaning(whole, part);
    }
    let (whole, unit_count) = match symbol.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "L3_HIT_L3BANK" => ("L3_HIT", part.cores),
        "L3_MISS_L3BANK" => ("L3_MISS", part.cores),
        "SLM_BANK_CONFLICT_COUNT_XECORE" => ("SLM_BANK_CONFLICT_COUNT", part.cores),
        "CLIPPER_INPUT_VERTEX_SLICE" => ("CLIPPER_INPUT_VERTEX", part.cores / CORES_IN_A_SLICE),
        "GPU_MEMORY_REQUEST_QUEUE_FULL_SQIDI" => ("GPU_MEMORY_REQUEST_QUEUE_FULL", 1.0),
        _ => return None,
    };
    Some(meaning(whole, part)? * unit_count.recip())
}

fn shading() -> Mix {
    VertexShading + PixelShading + ComputeShading + AsyncShading
}

fn stall() -> Mix {
    MemoryStall + DependencyStall + BarrierStall
}

fn engines(symbol: &str, part: &Capacity) -> Option<Mix> {
    Some(match symbol {
        "GpuCoreClocks" => Clock.into(),
        "ComputeEngineBusy" | "PoshEngineBusy" => Mix::default(),
        "GPU_BUSY" | "GpuBusy" | "AnyEngineBusy" => Busy.into(),
        "COMMAND_PARSER_RENDER_ENGINE_BUSY" | "RenderBusy" => RenderEngine.into(),
        "COMMAND_PARSER_COMPUTE_ENGINE_BUSY" => ComputeEngine.into(),
        "ComputeBusy" | "AnyComputeEngineBusy" | "ComputeEngine0Busy" => ComputeEngine.into(),
        "RenderAndComputeBusy" | "RenderAndAnyComputeEngineBusy" => Overlap.into(),
        "COMMAND_PARSER_COPY_ENGINE_BUSY" | "BlitterBusy" => CopyEngine.into(),
        "COMMAND_PARSER_COMPUTE_ENGINE_DISPATCH_KERNEL_COUNT" => ComputeEngine * 2e-6,
        "COMMAND_PARSER_RENDER_ENGINE_DISPATCH_KERNEL_COUNT" => RenderEngine * 4e-7,
        "COMMAND_PARSER_RENDER_ENGINE_DRAW_COUNT" => Vertices * 2e-4 + PixelShading * 1e-5,
        "COMMAND_PARSER_FLUSH_COUNT" => Busy * 1.5e-6,
        "COPY_ENGINE_READ_REQUEST" | "COPY_ENGINE_WRITE_REQUEST" => {
            CopyEngine * (0.15 * part.memory_bytes / LINE_BYTES)
        }
        "COPY_ENGINE_REQUEST_STALL" => CopyEngine * 0.6,
        _ => return None,
    })
}

fn self_test(symbol: &str, _: &Capacity) -> Option<Mix> {
    let share_of_clocks = match symbol {
        "Counter0" | "Counter9" => 0.0,
        "Counter1" | "Counter2" | "Counter8" | "TEST_EVENT1" | "TEST_EVENT_CYCLES_XECORE" => 1.0,
        "Counter3" | "TEST_EVENT2" => 1.0 / 2.0,
        "Counter4" | "Counter5" => 1.0 / 3.0,
        "Counter6" => 1.0 / 6.0,
        "Counter7" => 2.0 / 3.0,
        _ => return None,
    };
    Some(Clock * share_of_clocks)
}

/// None of the workloads plays or encodes video.
fn media(symbol: &str, _: &Capacity) -> Option<Mix> {
    let marks = ["VIDEO_", "MEDIA_", "_SECURITY_CONTROLLER_", "Vdbox", "Vebox"];
    marks.iter().any(|mark| symbol.contains(mark)).then(Mix::default)
}

fn execution(symbol: &str, part: &Capacity) -> Option<Mix> {
    // The shares of executing clocks in which each pipe works. They overlap.
    const FIRST_PIPE: f64 = 0.86;
    let second_pipe = if part.has_twin_fpus { 0.74 } else { 0.36 };
    let compute = ComputeShading + AsyncShading;
    let slots = shading() * part.eus;
    let matrix_slots = Matrix * part.matrix_slots;
    Some(match symbol {
        "XVE_ACTIVE" | "XveActive" | "EuActive" => shading(),
        "XVE_STALL" | "XveStall" | "EuStall" => stall(),
        "XVE_THREADS_OCCUPANCY_ALL" | "XveThreadOccupancy" | "EuThreadOccupancy" => {
            Occupancy.into()
        }
        "Fpu0Active" | "FpuActive" => shading() * FIRST_PIPE,
        "Fpu1Active" | "EmActive" => shading() * second_pipe,
        "VsFpu0Active" | "VsFpuActive" => VertexShading * FIRST_PIPE,
        "PsFpu0Active" | "PsFpuActive" => PixelShading * FIRST_PIPE,
        "CsFpu0Active" | "CsFpuActive" => compute * FIRST_PIPE,
        "AsyncCsFpuActive" => AsyncShading * FIRST_PIPE,
        "VsFpu1Active" | "VsEmActive" => VertexShading * second_pipe,
        "PsFpu1Active" | "PsEmActive" => PixelShading * second_pipe,
        "CsFpu1Active" | "CsEmActive" => compute * second_pipe,
        "EuFpuBothActive"
        | "EuFpuEmActive"
        | "XveFpuEmActive"
        | "XVE_PIPE_ALU0_AND_ALU1_ACTIVE" => shading() * (second_pipe - 0.1),
        "PsEuBothFpuActive" => PixelShading * (second_pipe - 0.1),
        "XVE_PIPE_ALU0_AND_ALU2_ACTIVE" | "XveFpuXmxActive" => Matrix * 0.8,
        "XmxActive" => Matrix.into(),
        "XveFpuFlt16" => shading() * (FIRST_PIPE * 0.15),
        "XveFpuFlt32" => shading() * (FIRST_PIPE * 0.85),
        "XveFpuFlt64" => Mix::default(),
        "XVE_MULTIPLE_PIPE_ACTIVE" => shading() * (second_pipe - 0.1) + Matrix * 0.6,
        "EuSendActive" | "SendActive" => shading() * 0.09,
        "CsSendActive" => compute * 0.09,
        "VsSendActive" => VertexShading * 0.09,
        "PsSendActive" => PixelShading * 0.09,

        "XVE_INST_EXECUTED_ALU0_ALL" => slots * FIRST_PIPE,
        "XVE_INST_EXECUTED_ALU0_VS" => VertexShading * (part.eus * FIRST_PIPE),
        "XVE_INST_EXECUTED_ALU0_PS" => PixelShading * (part.eus * FIRST_PIPE),
        "XVE_INST_EXECUTED_ALU0_CS" => compute * (part.eus * FIRST_PIPE),
        "XVE_INST_EXECUTED_ALU1_ALL" => slots * second_pipe,
        "XVE_INST_EXECUTED_ALU1_VS" => VertexShading * (part.eus * second_pipe),
        "XVE_INST_EXECUTED_ALU1_PS" => PixelShading * (part.eus * second_pipe),
        "XVE_INST_EXECUTED_ALU1_CS" => compute * (part.eus * second_pipe),
        "XVE_INST_EXECUTED_ALU0_ASYNC_CS" => AsyncShading * (part.eus * FIRST_PIPE),
        "XVE_INST_EXECUTED_ALU1_ASYNC_CS" => AsyncShading * (part.eus * second_pipe),
        "XVE_INST_EXECUTED_ALU_MS" | "XVE_INST_EXECUTED_ALU_TS" => Mix::default(),
        "XVE_INST_EXECUTED_ALU2_ALL" | "XVE_INST_EXECUTED_XMX_ALL" => matrix_slots,
        "XVE_INST_EXECUTED_XMX_FP16" => matrix_slots * 0.3,
        "XVE_INST_EXECUTED_XMX_INT8" => matrix_slots * 0.7,
        "XVE_INST_EXECUTED_FP32" => slots * (FIRST_PIPE * 0.85),
        "XVE_INST_EXECUTED_FP16" => slots * (FIRST_PIPE * 0.15),
        "XVE_INST_EXECUTED_INT32" => slots * (second_pipe * 0.7),
        "XVE_INST_EXECUTED_INT16" | "XVE_INST_EXECUTED_INT64" => slots * (second_pipe * 0.05),
        "XVE_INST_EXECUTED_BITCONV" => slots * (second_pipe * 0.2),
        "XVE_INST_EXECUTED_MATH" => slots * 0.07,
        "XVE_INST_EXECUTED_SEND_ALL" => slots * 0.09,
        "XVE_INST_EXECUTED_CONTROL_ALL" => slots * 0.04,
        "XVE_INST_ISSUED_ALL" => slots * 1.05,
        "XVE_INST_EXECUTED_NONDIVERGENT" => slots * 0.9,
        "XVE_INST_EXECUTED_PREDICATION" => slots * 0.08,
        "XVE_INST_EXECUTED_BARRIER" | "ShaderBarriers" => BarrierStall * (part.eus * 0.02),
        "XVE_INST_EXECUTED_FP64"
        | "XVE_INST_EXECUTED_FP64_2ND"
        | "XVE_INST_EXECUTED_XMX_BF16"
        | "XVE_INST_EXECUTED_XMX_INT2"
        | "XVE_INST_EXECUTED_XMX_INT4" => Mix::default(),
        "ICACHE_HIT" => slots * 0.12,
        "ICACHE_MISS" | "ICACHE_L3_READ" => slots * 2e-4,
        "ICACHE_L3_HIT" => slots * 1.9e-4,

        "XVE_STALL_SBID" => MemoryStall * 0.95,
        "XVE_STALL_SENDWR" => MemoryStall * 0.12,
        "XVE_SHARED_FUNCTION_ACCESS_HOLD" => MemoryStall * 0.1 + SamplerStall * 0.4,
        "XVE_STALL_ALUWR" => DependencyStall * 0.75 + MemoryStall * 0.04,
        "XVE_STALL_CONTROL" => DependencyStall * 0.15,
        "XVE_STALL_PIPESTALL" => DependencyStall * 0.2,
        "XVE_STALL_INSTFETCH" => stall() * 0.02,
        "XVE_STALL_OTHER" => stall() * 0.01,
        "XVE_STALL_BARRIER" => BarrierStall.into(),
        "XVE_STALL_PS_DEPENDENCY" => BlendedPixels * 0.15,
        _ => return None,
    })
}

fn dispatch(symbol: &str, part: &Capacity) -> Option<Mix> {
    const THREADS_IN_GROUP: f64 = 8.0;
    let compute = ComputeShading + AsyncShading;
    let threads = part.eus / 900.0;
    Some(match symbol {
        "VsThreads" => Vertices * (part.vertices * SHADED_VERTICES / 8.0),
        "PsThreads" => (OpaquePixels + BlendedPixels) * (part.pixels / 16.0),
        "CsThreads" => compute * threads,
        "PSThreadReadyForDispatch" => PixelShading * 0.8,
        "NonPSThreadReadyForDispatch" => (VertexShading + compute) * 0.8,
        "ThreadHeaderReady" => shading() * 0.2,
        "ThreadHeaderReadyPort" => shading() * 0.05,
        "TASK_THREAD_EXIT_COUNT" | "TASK_THREADGROUP_COUNT" => Mix::default(),
        "GPGPU_THREADGROUP_COUNT" => ComputeShading * (threads / THREADS_IN_GROUP),
        "ASYNC_GPGPU_THREADGROUP_COUNT" => AsyncShading * (threads / THREADS_IN_GROUP),
        "ASYNC_GPGPU_THREAD_EXIT_COUNT" => AsyncShading * threads,
        "GPGPU_DISPATCH" => compute * 0.08,
        "THREAD_DISPATCH_INPUT_AVAILABLE" => Occupancy * 0.9,
        "THREAD_DISPATCH_PS_ACTIVE" => PixelShading * 0.8,
        "THREAD_DISPATCH_QUEUE0_ACTIVE" => (VertexShading + ComputeShading) * 0.8,
        "THREAD_DISPATCH_QUEUE0_STALL" => (VertexShading + ComputeShading) * 0.5,
        "THREAD_DISPATCH_QUEUE1_ACTIVE" => AsyncShading * 0.8,
        "THREAD_DISPATCH_QUEUE1_STALL" => AsyncShading * 0.5,
        "THREADGROUP_DISPATCH_QUEUE0_RESOURCE_STALL" => ComputeShading * 0.06,
        "THREADGROUP_DISPATCH_QUEUE1_RESOURCE_STALL" => AsyncShading * 0.06,
        _ => return None,
    })
}

/// Indexed meshes reuse vertices, so only this share of those submitted is shaded.
const SHADED_VERTICES: f64 = 1.0 / 3.0;

fn geometry(symbol: &str, part: &Capacity) -> Option<Mix> {
    let vertices = Vertices * part.vertices;
    let triangles = vertices * (1.0 / 3.0);
    Some(match symbol {
        "IA_VERTEX" | "CLIPPER_INPUT_VERTEX" => vertices,
        "IA_PRIMITIVE" => triangles,
        "CLIPPER_PRIMITIVE_CULL" => triangles * 0.22,
        "CLIPPER_PRIMITIVE_FAR_NEAR_CLIP" => triangles * 0.002,
        "CLIPPER_PRIMITIVE_OUTPUT" | "CLIPPER_TRANSACTION_OUTPUT" => triangles * 0.78,
        "STRIPSFAN_OBJECT_CULL" => triangles * 0.4,
        "STRIPSFAN_OBJECT_COUNT" => triangles * 0.38,
        "STREAMOUT_OUTPUT_VERTEX_COUNT"
        | "STREAMOUT_PRIMITIVE_WRITE_COUNT"
        | "STREAMOUT_PRIMITIVE_STORAGE_NEED" => Mix::default(),
        "URB_WRITE" => vertices * (2.0 * SHADED_VERTICES),
        "URB_READ" => vertices * 0.9,
        "URB_CROSS_SLICE_READ" => vertices * 0.1,
        "GtiVfThroughput" => MemoryReads * (part.memory_bytes * 0.05),
        "RASTERIZER_INPUT_AVAILABLE" | "RasterizerInputAvailable" => {
            Vertices * 0.5 + (OpaquePixels + BlendedPixels) * 0.45
        }
        "VERTEX_FETCH_INPUT_AVAILABLE" => Vertices * 0.95,
        "VERTEX_FETCH_OUTPUT_READY" | "VS_OUTPUT_READY" | "CLIPPER_INPUT_AVAILABLE" => {
            Vertices * 0.7
        }
        "CLIPPER_OUTPUT_READY" => Vertices * 0.55,
        "STRIPSFAN_OUTPUT_READY" | "PolyDataReady" => Vertices * 0.5,
        "VfBottleneck" | "VsBottleneck" => Vertices * 0.2,
        "ClBottleneck" | "SfBottleneck" | "ClStall" | "SfStall" => Vertices * 0.04,
        // None of the workloads tessellates, runs a geometry shader or streams vertices out.
        _ if ["Hs", "Ds", "Gs", "So"].iter().any(|stage| symbol.starts_with(stage)) => {
            Mix::default()
        }
        _ => return None,
    })
}

fn pixels(symbol: &str, part: &Capacity) -> Option<Mix> {
    let written = (OpaquePixels + BlendedPixels) * part.pixels;
    let blended = BlendedPixels * part.pixels;
    let hidden = HiddenPixels * part.pixels;
    let [written_quads, hidden_quads] = [written * 0.25, hidden * 0.25];
    Some(match symbol {
        "RASTERIZER_SAMPLE_OUTPUT" | "RasterizedPixels" => written + hidden,
        "RASTERIZER_TRANSACTION_OUTPUT" => (written + hidden) * (1.0 / 16.0),
        "RASTERIZER_OUTPUT_READY" | "RasterizerOutputReady" => {
            (OpaquePixels + BlendedPixels) * 0.7 + HiddenPixels * 0.25
        }
        "PIXEL_WRITE" | "SamplesWritten" => written,
        "PIXEL_BLEND" | "SamplesBlended" => blended,

        // The hidden pixels by where they end: these shares add up to 1.
        "HiDepthTestFails" => hidden * 0.7,
        "EarlyDepthTestFails" => hidden * 0.2,
        "SHADER_PIX_KILL" | "SamplesKilledInPs" => hidden * 0.06,
        "PixelsFailingPostPsTests" => hidden * 0.04,
        "HIZ_DEPTH_TEST_FAIL_P" => hidden_quads * 0.66,
        "HIZ_DEPTH_TEST_FAIL_NP" => hidden_quads * 0.04,
        "EARLY_DEPTH_STENCIL_TEST_FAIL_P" => hidden_quads * 0.18,
        "EARLY_DEPTH_STENCIL_TEST_FAIL_NP" => hidden_quads * 0.02,
        "POSTPS_DEPTH_STENCIL_TEST_FAIL" => hidden_quads * 0.03,
        "POSTPS_ALPHA_TEST_FAIL" => hidden_quads * 0.01,
        "HIZ_DEPTH_TEST_PASS_P" => written_quads * 0.7,
        "HIZ_DEPTH_TEST_AMBIG_P" => written_quads * 0.22 + hidden_quads * 0.18,
        "HIZ_DEPTH_TEST_AMBIG_NP" => written_quads * 0.08 + hidden_quads * 0.12,
        "PIXEL_2X2_LIT_POST_RASTERIZER_EARLY_DEPTH" => written_quads * 0.92 + hidden_quads * 0.84,
        "PIXEL_2X2_LIT_POST_RASTERIZER_LATE_DEPTH" => written_quads * 0.08 + hidden_quads * 0.16,

        "RENDER_CACHE_WRITE" => written * 0.125,
        "RENDER_CACHE_READ" => blended * 0.125,
        "RENDER_CACHE_HIT" => written * 0.1 + blended * 0.125,
        "RENDER_CACHE_ALLOC" => written * 0.025,
        "PS_OUTPUT_AVAILABLE"
        | "PSOutputAvailable"
        | "PIXEL_POST_PROCESS_INPUT_AVAILABLE"
        | "RENDER_CACHE_INPUT_AVAILABLE" => {
            (OpaquePixels + BlendedPixels) * 0.6 + BackendStall * 0.4
        }
        "PixelDataReady"
        | "PixelValuesReady"
        | "IZ_OUTPUT_READY"
        | "PIXEL_POST_PROCESS_OUTPUT_READY"
        | "RENDER_CACHE_OUTPUT_READY" => (OpaquePixels + BlendedPixels) * 0.6,
        "HiDepthBottleneck" | "HIZ_SUBSPAN_LATENCY_FIFOFULL" | "IZ_SUBSPAN_LATENCY_FIFOFULL" => {
            HiddenPixels * 0.04
        }
        "BcBottleneck" => (OpaquePixels + BlendedPixels) * 0.02,
        "COLOR_PIPE_CACHE_LATENCY1_STALL" => BackendStall * 0.05,
        "COLOR_PIPE_CACHE_LATENCY2_STALL" => BackendStall * 0.5,
        // None of the workloads shades in texture space.
        _ if symbol.starts_with("AMFS_") => Mix::default(),
        _ => return None,
    })
}

fn sampler(symbol: &str, part: &Capacity) -> Option<Mix> {
    let quads = Sampling * (part.cores * 0.8);
    Some(match symbol {
        "SAMPLER_ACTIVE" | "SamplerBusy" | "SamplersBusy" | "SamplerPipeBusy" => Sampling.into(),
        "SamplerBottleneck" | "SamplerPipeBottleneck" => SamplerStall.into(),
        "SAMPLER_MEMORY_LATENCY_STALL" => SamplerStall * 0.5,
        "SAMPLER_INPUT_AVAILABLE" | "SamplerInputAvailable" => Sampling * 0.6 + SamplerStall * 0.8,
        "SAMPLER_OUTPUT_READY" | "SamplerOutputReady" => Sampling * 0.6,
        "SAMPLER_2X2_READ" => quads,
        "SamplerTexels" => quads * 4.0,
        "SamplerTexelMisses" => quads * 0.2,
        "SAMPLER_TEXTURE_CACHE_ACCESS" => quads * 1.3,
        "SAMPLER_TEXTURE_CACHE_MISS" => quads * 0.05,
        _ => return None,
    })
}

/// The load/store cache and shared local memory.
fn l1(symbol: &str, part: &Capacity) -> Option<Mix> {
    let hits = shading() * (part.cores * 0.15);
    let misses = (shading() * 0.3 + MemoryStall * 0.7) * (part.memory_bytes / LINE_BYTES);
    let accesses = hits + misses;
    let slm = Slm * part.cores;
    Some(match symbol {
        "LOAD_STORE_CACHE_HIT" => hits,
        "LOAD_STORE_CACHE_ACCESS" => accesses,
        "LOAD_STORE_CACHE_BYTE_READ" => accesses * (0.75 * LINE_BYTES),
        "LOAD_STORE_CACHE_BYTE_WRITE" => accesses * (0.25 * LINE_BYTES),
        "LOAD_STORE_CACHE_PARTIAL_WRITE_COUNT" => accesses * 0.01,
        "LOAD_STORE_CACHE_NUMBER_OF_BANK_ACCESS_COUNT" => (accesses + slm) * 8.0,
        "LOAD_STORE_CACHE_OUTPUT_READY" => shading() * 0.2 + Slm * 0.4,
        "LOAD_STORE_CACHE_INPUT_AVAILABLE" => {
            shading() * 0.2 + MemoryStall * 0.3 + (Slm + SlmConflicts) * 0.6
        }
        "XVE_LOAD_STORE_CACHE_READ_MESSAGE_COUNT" => accesses * 0.375,
        "XVE_LOAD_STORE_CACHE_WRITE_MESSAGE_COUNT" => accesses * 0.125,
        "XVE_LOAD_STORE_CACHE_REGISTER_REQUEST_COUNT"
        | "XVE_LOAD_STORE_CACHE_REGISTER_RESPONSE_COUNT" => accesses * 0.75,
        "XVE_LOAD_STORE_CACHE_ATOMIC_MESSAGE_COUNT" | "L3_ATOMIC_ACCESS" | "ShaderAtomics" => {
            (ComputeShading + AsyncShading) * (part.cores * 2e-4)
        }
        "XVE_LOAD_STORE_CACHE_FENCE_MESSAGE_COUNT" => BarrierStall * (part.cores * 1e-3),

        "SLM_ACCESS_COUNT" => slm,
        "SLM_BANK_CONFLICT_COUNT" => SlmConflicts * (part.cores * 0.4),
        "SLM_BYTE_READ" | "SlmBytesRead" => slm * (0.6 * LINE_BYTES),
        "SLM_BYTE_WRITE" | "SlmBytesWritten" => slm * (0.4 * LINE_BYTES),
        "XVE_SLM_READ_MESSAGE_COUNT" | "SlmReads" => slm * 0.6,
        "XVE_SLM_WRITE_MESSAGE_COUNT" | "SlmWrites" => slm * 0.39,
        "XVE_SLM_ATOMIC_MESSAGE_COUNT" => slm * 0.01,
        "XVE_SLM_FENCE_MESSAGE_COUNT" => BarrierStall * (part.cores * 0.02),
        _ => return None,
    })
}

/// L3 and the memory behind it.
fn memory(symbol: &str, part: &Capacity) -> Option<Mix> {
    let lines = part.memory_bytes / LINE_BYTES;
    let [reads, writes] = [MemoryReads * lines, MemoryWrites * lines];
    let misses = reads + writes;
    let hits = CacheHits * (5.0 * lines);
    let lookups = hits + misses;
    Some(match symbol {
        "GPU_MEMORY_BYTE_READ" | "GtiReadThroughput" => reads * LINE_BYTES,
        "GPU_MEMORY_BYTE_WRITE" | "GtiWriteThroughput" => writes * LINE_BYTES,
        "GPU_MEMORY_64B_TRANSACTION_READ" => reads * 0.9,
        "GPU_MEMORY_32B_TRANSACTION_READ" => reads * 0.2,
        "GPU_MEMORY_READ" => reads * 1.1,
        "GPU_MEMORY_64B_TRANSACTION_WRITE" => writes * 0.9,
        "GPU_MEMORY_32B_TRANSACTION_WRITE" => writes * 0.2,
        "GPU_MEMORY_WRITE" => writes * 1.1,
        "GPU_MEMORY_L3_READ" => reads * 0.97,
        "GPU_MEMORY_L3_WRITE" => writes * 0.97,
        "GPU_MEMORY_REQUEST_QUEUE_FULL" | "GTRequestQueueFull" => MemoryQueueFull.into(),
        "GPU_MEMORY_ACTIVE" => MemoryReads + MemoryWrites,
        "SYSMEM_TRANSACTION_READ" => CopyEngine * (0.03 * lines),
        "SYSMEM_TRANSACTION_WRITE" | "HOST_TO_GPUMEM_TRANSACTION_READ" => Busy * (1e-5 * lines),
        "HOST_TO_GPUMEM_TRANSACTION_WRITE" => Busy * (1e-3 * lines),
        "GtiDepthThroughput" => misses * (0.08 * LINE_BYTES),
        "GtiRccThroughput" => misses * (0.15 * LINE_BYTES),
        "GtiHdcLookupsThroughput" => misses * (0.01 * LINE_BYTES),
        "COMPRESSOR_INPUT" => writes * 0.2,
        "COMPRESSOR_OUTPUT" => writes * 0.12,
        "TLB_MISS" => misses * 2e-3,

        "L3_HIT" => hits,
        "L3_MISS" => misses,
        "L3Misses" => misses * 0.7,
        "L3_BUSY" | "L3_INPUT_AVAILABLE" | "LBankInputAvailable" => {
            CacheHits * 0.5 + (MemoryReads + MemoryWrites) * 0.45
        }
        "L3_OUTPUT_READY" | "LBankOutputReady" => CacheHits * 0.4 + MemoryReads * 0.1,
        "L3_STALL" | "L3_SUPERQ_FULL" | "NonSamplerShaderAccessStalledOnL" => MemoryQueueFull * 0.5,
        "L3_READ" => hits * 0.75 + reads,
        "L3_WRITE" => hits * 0.25 + writes,

        // L3's lookups by client.
        "SAMPLER_L3_READ" | "SamplerL1Misses" => lookups * 0.35,
        "SAMPLER_L3_HIT" => hits * 0.35,
        "ShaderMemoryAccesses" => lookups * 0.4,
        "LOAD_STORE_CACHE_L3_READ" => lookups * 0.3,
        "LOAD_STORE_CACHE_L3_WRITE" => lookups * 0.1,
        "LOAD_STORE_CACHE_L3_HIT" => hits * 0.4,
        "COLOR_L3_ACCESS" => lookups * 0.15,
        "COLOR_L3_HIT" => hits * 0.15,
        "Z_L3_ACCESS" => lookups * 0.08,
        "Z_L3_HIT" => hits * 0.08,
        _ => return None,
    })
}

fn rays(symbol: &str, part: &Capacity) -> Option<Mix> {
    let rays = Rays * (part.cores * 0.02);
    Some(match symbol {
        "RT_INPUT_MESSAGE_RAY_COUNT"
        | "RT_TRAVERSAL_INPUT_RAY_COUNT"
        | "RT_TRAVERSAL_OUTPUT_RAY_COUNT" => rays,
        "RT_CLOSEST_HIT_THREAD_RAY_DISPATCH" => rays * 0.7,
        "RT_MISS_THREAD_RAY_DISPATCH" => rays * 0.3,
        "RT_ANY_HIT_THREAD_RAY_DISPATCH" => rays * 0.08,
        "RT_INTERNAL_NODE_RAY_COUNT" => rays * 21.0,
        "RT_INSTANCE_NODE_RAY_COUNT" | "RT_TRANSFORM_RAY_COUNT" => rays * 2.0,
        "RT_QUAD_LEAF_RAY_COUNT" | "RT_QUAD_TEST_RAY_COUNT" => rays * 4.0,
        "RT_TRAVERSAL_STEP_RAY_COUNT" => rays * 27.0,
        "RT_QUAD_LEAF_STOC_RAY_COUNT" => rays * 0.3,
        "RT_STOC_HIT_OPAQUE" | "RT_STOC_HIT_TRANSPARENT" => rays * 0.06,
        "RT_BVH_CACHE_MISS" | "RT_LOAD_STORE_CACHE_READ_MESSAGE_COUNT" => rays * 3.0,
        "RT_LOAD_STORE_CACHE_WRITE_FROM_MESSAGE_COUNT" => rays * 0.7,
        "RT_CALLABLE_THREAD_RAY_DISPATCH"
        | "RT_INPUT_MESSAGE_SPAWN_COUNT"
        | "RT_INTERSECTION_THREAD_RAY_DISPATCH"
        | "RT_PROCEDURAL_NODE_RAY_COUNT" => Mix::default(),
        "RT_TRAVERSAL_STALL" => Rays * 0.3,
        "RT_MESSAGE_STALL" | "RT_REQUEST_COLLISION" => Rays * 0.1,
        "XVE_INST_EXECUTED_ALU0_RT_CHS" => Rays * (part.eus * 0.2),
        "XVE_INST_EXECUTED_ALU1_RT_CHS" => Rays * (part.eus * 0.08),
        "XVE_INST_EXECUTED_ALU_RT_AHS" | "XVE_INST_EXECUTED_ALU_RT_MS" => Rays * (part.eus * 0.015),
        _ => return None,
    })
}
