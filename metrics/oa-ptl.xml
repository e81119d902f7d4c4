<?xml version="1.0"?>
<metrics version="1748880315" merge_md5="">
  <set symbol_name="RenderBasic" name="RenderBasic" chipset="PTL" hw_config_guid="a78beb3a-98d1-48cc-86ee-29bb3cc3b5a7"
       underscore_name="render_basic" mdapi_supported_apis="VK OGL OCL IO" oa_format="576B_PEC64LL">
    <counter symbol_name="GpuTime" name="GPU Time Elapsed" units="ns" data_type="uint64" semantic_type="event"
      description="Length of the window by the GPU's own timestamp, busy or not."
      equation="GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV"
      underscore_name="gpu_time" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GpuCoreClocks" name="GPU Core Clocks" units="cycles" data_type="uint64" semantic_type="event"
      description="Clock ticks that the GPU core made in the window. Most percentages are taken over this."
      equation="GPU_CLOCK 0 READ"
      underscore_name="gpu_core_clocks" mdapi_group="GPU" mdapi_usage_flags="Tier1 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AvgGpuCoreFrequency" name="AVG GPU Core Frequency" units="hz" data_type="uint64" semantic_type="event"
      description="Core clock ticks divided by elapsed time. A drop under steady load points to a power or thermal limit."
      equation="$GpuCoreClocks 1000000000 UMUL $GpuTime UDIV" max_equation="$GpuMaxFrequency"
      underscore_name="avg_gpu_core_frequency" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_BUSY" name="GPU Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with work on at least one engine. Well under 100 % in a slow program means that the GPU is waiting, usually for the CPU or for vsync."
      equation="PEC 32 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="gpu_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="IA_VERTEX" name="IA Vertex" units="events" data_type="uint64" semantic_type="event"
      description="Vertices that draw calls fed to the input assembler. Many vertices for few pixels call for coarser levels of detail."
      equation="PEC 33 READ"
      underscore_name="ia_vertex" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPGPU_THREADGROUP_COUNT" name="GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Compute workgroups launched onto the Xe cores."
      equation="PEC 0 READ"
      underscore_name="gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ASYNC_GPGPU_THREADGROUP_COUNT" name="Async GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Workgroups launched as asynchronous compute, which can run beside rendering."
      equation="PEC 1 READ"
      underscore_name="async_gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_SAMPLE_OUTPUT" name="Rasterizer Sample Output" units="events" data_type="uint64" semantic_type="event"
      description="Samples that primitives covered. Several times the size of the render target in each frame means overdraw."
      equation="PEC 34 READ"
      underscore_name="rasterizer_sample_output" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="PIXEL_BLEND" name="Pixel Blend" units="events" data_type="uint64" semantic_type="event"
      description="Pixels mixed with what a render target already held. Each costs a read as well as a write."
      equation="PEC 35 READ"
      underscore_name="pixel_blend" mdapi_group="Color Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="PIXEL_WRITE" name="Pixel Write" units="events" data_type="uint64" semantic_type="event"
      description="Pixels stored, summed over every bound render target. This is the fill rate that the pixel backend sustains."
      equation="PEC 36 READ"
      underscore_name="pixel_write" mdapi_group="Color Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="POSTPS_ALPHA_TEST_FAIL" name="PostPS Alpha Test Fail" units="events" data_type="uint64" semantic_type="event"
      description="Quads (2x2 pixels) thrown away by the alpha test after they were shaded."
      equation="PEC 2 READ"
      underscore_name="postps_alpha_test_fail" mdapi_group="Color Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SHADER_PIX_KILL" name="Shader Pix Kill" units="events" data_type="uint64" semantic_type="event"
      description="Pixels that a fragment shader discarded. Shaders that discard can defeat early depth testing."
      equation="PEC 3 READ"
      underscore_name="shader_pix_kill" mdapi_group="Color Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_READ" name="L3 Read" units="events" data_type="uint64" semantic_type="event"
      description="Reads that reached the L3 (device) cache, one for each 64-byte line."
      equation="PEC 37 READ"
      underscore_name="l3_read" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_WRITE" name="L3 Write" units="events" data_type="uint64" semantic_type="event"
      description="Writes that reached the L3 (device) cache, one for each 64-byte line."
      equation="PEC 38 READ"
      underscore_name="l3_write" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_COMPUTE_ENGINE_BUSY" name="Command Parser Compute Engine Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a context running on a compute engine, averaged over the engines: one saturated engine of four reads 25 %."
      equation="PEC 39 READ $ComputeEngineTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="command_parser_compute_engine_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_RENDER_ENGINE_BUSY" name="Command Parser Render Engine Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a context running on the render engine."
      equation="PEC 40 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="command_parser_render_engine_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_COPY_ENGINE_BUSY" name="Command Parser Copy Engine Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a context running on the copy (blitter) engine. Bursts often mark uploads of textures or buffers."
      equation="PEC 41 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="command_parser_copy_engine_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="CLIPPER_INPUT_VERTEX" name="Clipper Input Vertex" units="events" data_type="uint64" semantic_type="event"
      description="Vertices that arrived at the clipper, after all geometry shading."
      equation="PEC 42 READ"
      underscore_name="clipper_input_vertex" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="CLIPPER_PRIMITIVE_CULL" name="Clipper Primitive Cull" units="events" data_type="uint64" semantic_type="event"
      description="Primitives that the clipper rejected outright. A large share is vertex work that culling before the draw could save."
      equation="PEC 43 READ"
      underscore_name="clipper_primitive_cull" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="CLIPPER_PRIMITIVE_FAR_NEAR_CLIP" name="Clipper Primitive Far Near Clip" units="events" data_type="uint64" semantic_type="event"
      description="Primitives that crossed the near or far plane and had to be cut."
      equation="PEC 44 READ"
      underscore_name="clipper_primitive_far_near_clip" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="CLIPPER_PRIMITIVE_OUTPUT" name="Clipper Primitive Output" units="events" data_type="uint64" semantic_type="event"
      description="Primitives that survived the clipper, whole or cut. One that is cut into pieces still counts once."
      equation="PEC 45 READ"
      underscore_name="clipper_primitive_output" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="IA_PRIMITIVE" name="IA Primitive" units="events" data_type="uint64" semantic_type="event"
      description="Triangles, lines and points that draw calls fed to the input assembler."
      equation="PEC 46 READ"
      underscore_name="ia_primitive" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="STREAMOUT_OUTPUT_VERTEX_COUNT" name="Streamout Output Vertex Count" units="events" data_type="uint64" semantic_type="event"
      description="Vertices saved to buffers by transform feedback (stream output)."
      equation="PEC 47 READ"
      underscore_name="streamout_output_vertex_count" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="STRIPSFAN_OBJECT_COUNT" name="Stripsfan Object Count" units="events" data_type="uint64" semantic_type="event"
      description="Primitives that triangle setup passed on to the rasterizer."
      equation="PEC 48 READ"
      underscore_name="stripsfan_object_count" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="STRIPSFAN_OBJECT_CULL" name="Stripsfan Object Cull" units="events" data_type="uint64" semantic_type="event"
      description="Primitives that triangle setup dropped, such as those that face away or cover no sample."
      equation="PEC 49 READ"
      underscore_name="stripsfan_object_cull" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="STREAMOUT_PRIMITIVE_WRITE_COUNT" name="Streamout Primitive Write Count" units="events" data_type="uint64" semantic_type="event"
      description="Primitives saved to buffers by transform feedback. Only the first geometry pipe is observed."
      equation="PEC 50 READ"
      underscore_name="streamout_primitive_write_count" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SLM_BANK_CONFLICT_COUNT" name="SLM Bank Conflict Count" units="events" data_type="uint64" semantic_type="event"
      description="Shared local memory accesses that collided on a bank and so took turns. Padding the array or changing the stride usually cures it."
      equation="PEC 4 READ"
      underscore_name="slm_bank_conflict_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMPRESSOR_INPUT" name="Compressor Input" units="events" data_type="uint64" semantic_type="event"
      description="256-byte blocks offered to lossless surface compression. The gap to the compressor's output is the write traffic saved."
      equation="PEC 51 READ"
      underscore_name="compressor_input" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMPRESSOR_OUTPUT" name="Compressor Output" units="events" data_type="uint64" semantic_type="event"
      description="256-byte blocks left after lossless surface compression. Close to the input means that the data hardly compresses."
      equation="PEC 52 READ"
      underscore_name="compressor_output" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TLB_MISS" name="TLB Miss" units="events" data_type="uint64" semantic_type="event"
      description="Address translations, from any engine, that no TLB held. Many suggest access scattered over a lot of pages."
      equation="PEC 53 READ"
      underscore_name="tlb_miss" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SAMPLER_2X2_READ" name="Sampler 2x2 Read" units="events" data_type="uint64" semantic_type="event"
      description="Texture lookups, one for each quad of 2x2 texels."
      equation="PEC 5 READ"
      underscore_name="sampler_2_x2_read" mdapi_group="Sampler" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SAMPLER_TEXTURE_CACHE_ACCESS" name="Sampler Texture Cache Access" units="events" data_type="uint64" semantic_type="event"
      description="Lookups in the samplers' own first-level cache. Wider filters make more of them for each sample."
      equation="PEC 6 READ"
      underscore_name="sampler_texture_cache_access" mdapi_group="Sampler" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SAMPLER_TEXTURE_CACHE_MISS" name="Sampler Texture Cache Miss" units="events" data_type="uint64" semantic_type="event"
      description="Lookups that the samplers' first-level cache could not serve. A high share suggests missing mipmaps, uncompressed textures or dependent reads."
      equation="PEC 21 READ"
      underscore_name="sampler_texture_cache_miss" mdapi_group="Sampler" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="URB_READ" name="URB Read" units="events" data_type="uint64" semantic_type="event"
      description="Loads from the unified return buffer, which carries vertex data between pipeline stages."
      equation="PEC 55 READ"
      underscore_name="urb_read" mdapi_group="URB" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="URB_WRITE" name="URB Write" units="events" data_type="uint64" semantic_type="event"
      description="Stores to the unified return buffer, which carries vertex data between pipeline stages. Grows with the attributes that each vertex exports."
      equation="PEC 56 READ"
      underscore_name="urb_write" mdapi_group="URB" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ICACHE_HIT" name="ICache Hit" units="events" data_type="uint64" semantic_type="event"
      description="Shader instruction fetches that the instruction cache served."
      equation="PEC 22 READ"
      underscore_name="icache_hit" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ICACHE_MISS" name="ICache Miss" units="events" data_type="uint64" semantic_type="event"
      description="Shader instruction fetches that went on to L3. Many suggest very long shaders or frequent changes of shader."
      equation="PEC 23 READ"
      underscore_name="icache_miss" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_ACTIVE" name="XVE Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a vector engine executed on any of its pipes, averaged over all engines. Near 100 %, shader arithmetic sets the pace."
      equation="PEC 24 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU0_ALL" name="XVE Inst Executed ALU0 All" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work on ALU0, the floating-point pipe, summed over vector engines and every kind of shader."
      equation="PEC 25 READ"
      underscore_name="xve_inst_executed_alu0_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU1_ALL" name="XVE Inst Executed ALU1 All" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work on ALU1, the integer pipe, summed over vector engines and every kind of shader. Extended math is counted apart."
      equation="PEC 26 READ"
      underscore_name="xve_inst_executed_alu1_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_SEND_ALL" name="XVE Inst Executed Send All" units="events" data_type="uint64" semantic_type="event"
      description="Register transfers on the send pipe, by which shaders reach memory, samplers and render targets."
      equation="PEC 7 READ"
      underscore_name="xve_inst_executed_send_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU0_CS" name="XVE Inst Executed ALU0 CS" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work that compute shaders put on ALU0, the floating-point pipe, summed over vector engines."
      equation="PEC 8 READ"
      underscore_name="xve_inst_executed_alu0_cs" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU0_PS" name="XVE Inst Executed ALU0 PS" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work that fragment shaders put on ALU0, the floating-point pipe, summed over vector engines."
      equation="PEC 9 READ"
      underscore_name="xve_inst_executed_alu0_ps" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU0_VS" name="XVE Inst Executed ALU0 VS" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work that vertex shaders put on ALU0, the floating-point pipe, summed over vector engines."
      equation="PEC 10 READ"
      underscore_name="xve_inst_executed_alu0_vs" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU1_CS" name="XVE Inst Executed ALU1 CS" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work that compute shaders put on ALU1, the integer pipe, summed over vector engines. Extended math is counted apart."
      equation="PEC 11 READ"
      underscore_name="xve_inst_executed_alu1_cs" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU1_PS" name="XVE Inst Executed ALU1 PS" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work that fragment shaders put on ALU1, the integer pipe, summed over vector engines. Extended math is counted apart."
      equation="PEC 12 READ"
      underscore_name="xve_inst_executed_alu1_ps" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU1_VS" name="XVE Inst Executed ALU1 VS" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work that vertex shaders put on ALU1, the integer pipe, summed over vector engines. Extended math is counted apart."
      equation="PEC 13 READ"
      underscore_name="xve_inst_executed_alu1_vs" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_SHARED_FUNCTION_ACCESS_HOLD" name="XVE Shared Function Access Hold" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a vector engine had a message to send and the unit it was for, such as a sampler or cache, would not take it."
      equation="PEC 27 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_shared_function_access_hold" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_BVH_CACHE_MISS" name="RT BVH Cache Miss" units="events" data_type="uint64" semantic_type="event"
      description="Acceleration structure nodes that the ray tracing unit did not have cached. Rays that scatter in all directions raise it."
      equation="PEC 28 READ"
      underscore_name="rt_bvh_cache_miss" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_INPUT_MESSAGE_RAY_COUNT" name="RT Input Message Ray Count" units="events" data_type="uint64" semantic_type="event"
      description="Rays that shaders asked to have traced, one for each live lane."
      equation="PEC 29 READ"
      underscore_name="rt_input_message_ray_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_HIT" name="Load Store Cache Hit" units="events" data_type="uint64" semantic_type="event"
      description="Shader loads and stores that the Xe core's L1 data cache served itself."
      equation="PEC 30 READ"
      underscore_name="load_store_cache_hit" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_ACCESS" name="Load Store Cache Access" units="events" data_type="uint64" semantic_type="event"
      description="Lookups in the Xe cores' L1 data caches, hits and misses together."
      equation="PEC 31 READ"
      underscore_name="load_store_cache_access" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_THREADS_OCCUPANCY_ALL" name="XVE Threads Occupancy All" units="percent" data_type="float" semantic_type="duration"
      description="How full the vector engines' hardware thread slots were. With few threads resident there is nothing to switch to while one waits."
      equation="PEC 14 READ $VectorEngineThreadsCount $VectorEngineTotalCount UMUL UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_threads_occupancy_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_ISSUED_ALL" name="XVE Inst Issued All" units="events" data_type="uint64" semantic_type="event"
      description="Instructions that the vector engines decoded and issued, leaving out the scalar pipe."
      equation="PEC 15 READ"
      underscore_name="xve_inst_issued_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_READ" name="GPU Memory Byte Read" units="bytes" data_type="uint64" semantic_type="event"
      description="Data fetched from the GPU's memory: system RAM on an integrated part, VRAM on a card."
      equation="PEC 57 READ"
      underscore_name="gpu_memory_byte_read" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_WRITE" name="GPU Memory Byte Write" units="bytes" data_type="uint64" semantic_type="event"
      description="Data stored to the GPU's memory: system RAM on an integrated part, VRAM on a card."
      equation="PEC 58 READ"
      underscore_name="gpu_memory_byte_write" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_BYTE_READ" name="Load Store Cache Byte Read" units="bytes" data_type="uint64" semantic_type="event"
      description="Data that shaders loaded through the L1 data cache. Shared local memory is counted apart."
      equation="PEC 16 READ"
      underscore_name="load_store_cache_byte_read" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_BYTE_WRITE" name="Load Store Cache Byte Write" units="bytes" data_type="uint64" semantic_type="event"
      description="Data that shaders stored through the L1 data cache. Shared local memory is counted apart."
      equation="PEC 17 READ"
      underscore_name="load_store_cache_byte_write" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SLM_BYTE_READ" name="SLM Byte Read" units="bytes" data_type="uint64" semantic_type="event"
      description="Data that workgroups loaded from shared local memory."
      equation="PEC 18 READ"
      underscore_name="slm_byte_read" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SLM_BYTE_WRITE" name="SLM Byte Write" units="bytes" data_type="uint64" semantic_type="event"
      description="Data that workgroups stored in shared local memory."
      equation="PEC 19 READ"
      underscore_name="slm_byte_write" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_READ_RATE" name="GPU Memory Byte Read Rate" units="gbps" data_type="float" semantic_type="throughput"
      description="How fast data came from the GPU's memory. Add the write rate and compare with the memory's peak."
      equation="PEC 57 READ $GpuTime FDIV"
      underscore_name="gpu_memory_byte_read_rate" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_WRITE_RATE" name="GPU Memory Byte Write Rate" units="gbps" data_type="float" semantic_type="throughput"
      description="How fast data went to the GPU's memory. Add the read rate and compare with the memory's peak."
      equation="PEC 58 READ $GpuTime FDIV"
      underscore_name="gpu_memory_byte_write_rate" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_STALL" name="XVE Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a vector engine held threads and none of them could execute, averaged over all engines. They are usually waiting for memory or a sampler."
      equation="PEC 20 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_stall" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU0_ALL_UTILIZATION" name="XVE Inst Executed ALU0 All Utilization" units="percent" data_type="float" semantic_type="duration"
      description="How much of the floating-point pipe's (ALU0) capacity was used. Near 100 %, only fewer or narrower operations will help."
      equation="PEC 25 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_inst_executed_alu0_all_utilization" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU1_ALL_UTILIZATION" name="XVE Inst Executed ALU1 All Utilization" units="percent" data_type="float" semantic_type="duration"
      description="How much of the integer pipe's (ALU1) capacity was used, extended math aside. Address arithmetic is a common cause of a high value."
      equation="PEC 26 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_inst_executed_alu1_all_utilization" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <register_config type="OA">
      <register type="OA" address="0x00013000" value="0x00001801"/>
      <register type="OA" address="0x00013004" value="0x00000000"/>
      <register type="OA" address="0x00013008" value="0x00001802"/>
      <register type="OA" address="0x0001300C" value="0x00000000"/>
      <register type="OA" address="0x00013010" value="0x00000402"/>
      <register type="OA" address="0x00013014" value="0x00000000"/>
      <register type="OA" address="0x00013018" value="0x00000400"/>
      <register type="OA" address="0x0001301C" value="0x00000000"/>
      <register type="OA" address="0x00013020" value="0x00000A0D"/>
      <register type="OA" address="0x00013024" value="0x00000000"/>
      <register type="OA" address="0x00013028" value="0x00000002"/>
      <register type="OA" address="0x0001302C" value="0x00000000"/>
      <register type="OA" address="0x00013030" value="0x00000006"/>
      <register type="OA" address="0x00013034" value="0x00000000"/>
      <register type="OA" address="0x00013038" value="0x00000601"/>
      <register type="OA" address="0x0001303C" value="0x00000000"/>
      <register type="OA" address="0x00013040" value="0x0000060F"/>
      <register type="OA" address="0x00013044" value="0x00000000"/>
      <register type="OA" address="0x00013048" value="0x0000060F"/>
      <register type="OA" address="0x0001304C" value="0x00000000"/>
      <register type="OA" address="0x00013050" value="0x0000060F"/>
      <register type="OA" address="0x00013054" value="0x00000000"/>
      <register type="OA" address="0x00013058" value="0x00000603"/>
      <register type="OA" address="0x0001305C" value="0x00000000"/>
      <register type="OA" address="0x00013060" value="0x00000603"/>
      <register type="OA" address="0x00013064" value="0x00000000"/>
      <register type="OA" address="0x00013068" value="0x00000603"/>
      <register type="OA" address="0x0001306C" value="0x00000000"/>
      <register type="OA" address="0x00013070" value="0x00000604"/>
      <register type="OA" address="0x00013074" value="0x00000000"/>
      <register type="OA" address="0x00013078" value="0x0000060B"/>
      <register type="OA" address="0x0001307C" value="0x00000000"/>
      <register type="OA" address="0x00013080" value="0x00000A13"/>
      <register type="OA" address="0x00013084" value="0x00000000"/>
      <register type="OA" address="0x00013088" value="0x00000A14"/>
      <register type="OA" address="0x0001308C" value="0x00000000"/>
      <register type="OA" address="0x00013090" value="0x00000A15"/>
      <register type="OA" address="0x00013094" value="0x00000000"/>
      <register type="OA" address="0x00013098" value="0x00000A16"/>
      <register type="OA" address="0x0001309C" value="0x00000000"/>
      <register type="OA" address="0x000130A0" value="0x00000606"/>
      <register type="OA" address="0x000130A4" value="0x00000000"/>
      <register type="OA" address="0x000130A8" value="0x00000005"/>
      <register type="OA" address="0x000130AC" value="0x00000000"/>
      <register type="OA" address="0x000130B0" value="0x00000622"/>
      <register type="OA" address="0x000130B4" value="0x00000000"/>
      <register type="OA" address="0x000130B8" value="0x00000623"/>
      <register type="OA" address="0x000130BC" value="0x00000000"/>
      <register type="OA" address="0x000130C0" value="0x00000605"/>
      <register type="OA" address="0x000130C4" value="0x00000000"/>
      <register type="OA" address="0x000130C8" value="0x0000060F"/>
      <register type="OA" address="0x000130CC" value="0x00000000"/>
      <register type="OA" address="0x000130D0" value="0x00000603"/>
      <register type="OA" address="0x000130D4" value="0x00000000"/>
      <register type="OA" address="0x000130D8" value="0x00000600"/>
      <register type="OA" address="0x000130DC" value="0x00000000"/>
      <register type="OA" address="0x000130E0" value="0x00000C10"/>
      <register type="OA" address="0x000130E4" value="0x00000000"/>
      <register type="OA" address="0x000130E8" value="0x00000C18"/>
      <register type="OA" address="0x000130EC" value="0x00000000"/>
      <register type="OA" address="0x000130F0" value="0x00000A0A"/>
      <register type="OA" address="0x000130F4" value="0x00000000"/>
      <register type="OA" address="0x000130F8" value="0x00000A0B"/>
      <register type="OA" address="0x000130FC" value="0x00000000"/>
      <register type="OA" address="0x00013300" value="0x00005A00"/>
      <register type="OA" address="0x00013304" value="0x00000000"/>
      <register type="OA" address="0x00013500" value="0x00005A00"/>
      <register type="OA" address="0x00013504" value="0x00000000"/>
      <register type="OA" address="0x00013700" value="0x00005A00"/>
      <register type="OA" address="0x00013704" value="0x00000000"/>
      <register type="OA" address="0x00013308" value="0x00004405"/>
      <register type="OA" address="0x0001330C" value="0x00000000"/>
      <register type="OA" address="0x00013508" value="0x00004405"/>
      <register type="OA" address="0x0001350C" value="0x00000000"/>
      <register type="OA" address="0x00013708" value="0x00004405"/>
      <register type="OA" address="0x0001370C" value="0x00000000"/>
      <register type="OA" address="0x00013310" value="0x00006805"/>
      <register type="OA" address="0x00013314" value="0x00000000"/>
      <register type="OA" address="0x00013510" value="0x00006805"/>
      <register type="OA" address="0x00013514" value="0x00000000"/>
      <register type="OA" address="0x00013710" value="0x00006805"/>
      <register type="OA" address="0x00013714" value="0x00000000"/>
      <register type="OA" address="0x00013318" value="0x00004001"/>
      <register type="OA" address="0x0001331C" value="0x00000000"/>
      <register type="OA" address="0x00013518" value="0x00004001"/>
      <register type="OA" address="0x0001351C" value="0x00000000"/>
      <register type="OA" address="0x00013718" value="0x00004001"/>
      <register type="OA" address="0x0001371C" value="0x00000000"/>
      <register type="OA" address="0x00013320" value="0x00004000"/>
      <register type="OA" address="0x00013324" value="0x00000000"/>
      <register type="OA" address="0x00013520" value="0x00004000"/>
      <register type="OA" address="0x00013524" value="0x00000000"/>
      <register type="OA" address="0x00013720" value="0x00004000"/>
      <register type="OA" address="0x00013724" value="0x00000000"/>
      <register type="OA" address="0x00013328" value="0x0000600F"/>
      <register type="OA" address="0x0001332C" value="0x00000000"/>
      <register type="OA" address="0x00013528" value="0x0000600F"/>
      <register type="OA" address="0x0001352C" value="0x00000000"/>
      <register type="OA" address="0x00013728" value="0x0000600F"/>
      <register type="OA" address="0x0001372C" value="0x00000000"/>
      <register type="OA" address="0x00013330" value="0x00006010"/>
      <register type="OA" address="0x00013334" value="0x00000000"/>
      <register type="OA" address="0x00013530" value="0x00006010"/>
      <register type="OA" address="0x00013534" value="0x00000000"/>
      <register type="OA" address="0x00013730" value="0x00006010"/>
      <register type="OA" address="0x00013734" value="0x00000000"/>
      <register type="OA" address="0x00013338" value="0x00005009"/>
      <register type="OA" address="0x0001333C" value="0x00000000"/>
      <register type="OA" address="0x00013538" value="0x00005009"/>
      <register type="OA" address="0x0001353C" value="0x00000000"/>
      <register type="OA" address="0x00013738" value="0x00005009"/>
      <register type="OA" address="0x0001373C" value="0x00000000"/>
      <register type="OA" address="0x00013340" value="0x00005013"/>
      <register type="OA" address="0x00013344" value="0x00000000"/>
      <register type="OA" address="0x00013540" value="0x00005013"/>
      <register type="OA" address="0x00013544" value="0x00000000"/>
      <register type="OA" address="0x00013740" value="0x00005013"/>
      <register type="OA" address="0x00013744" value="0x00000000"/>
      <register type="OA" address="0x00013348" value="0x00005000"/>
      <register type="OA" address="0x0001334C" value="0x00000000"/>
      <register type="OA" address="0x00013548" value="0x00005000"/>
      <register type="OA" address="0x0001354C" value="0x00000000"/>
      <register type="OA" address="0x00013748" value="0x00005000"/>
      <register type="OA" address="0x0001374C" value="0x00000000"/>
      <register type="OA" address="0x00013350" value="0x00006603"/>
      <register type="OA" address="0x00013354" value="0x00000000"/>
      <register type="OA" address="0x00013550" value="0x00006603"/>
      <register type="OA" address="0x00013554" value="0x00000000"/>
      <register type="OA" address="0x00013750" value="0x00006603"/>
      <register type="OA" address="0x00013754" value="0x00000000"/>
      <register type="OA" address="0x00013358" value="0x00006601"/>
      <register type="OA" address="0x0001335C" value="0x00000000"/>
      <register type="OA" address="0x00013558" value="0x00006601"/>
      <register type="OA" address="0x0001355C" value="0x00000000"/>
      <register type="OA" address="0x00013758" value="0x00006601"/>
      <register type="OA" address="0x0001375C" value="0x00000000"/>
      <register type="OA" address="0x00013360" value="0x00006606"/>
      <register type="OA" address="0x00013364" value="0x00000000"/>
      <register type="OA" address="0x00013560" value="0x00006606"/>
      <register type="OA" address="0x00013564" value="0x00000000"/>
      <register type="OA" address="0x00013760" value="0x00006606"/>
      <register type="OA" address="0x00013764" value="0x00000000"/>
      <register type="OA" address="0x00013368" value="0x00006605"/>
      <register type="OA" address="0x0001336C" value="0x00000000"/>
      <register type="OA" address="0x00013568" value="0x00006605"/>
      <register type="OA" address="0x0001356C" value="0x00000000"/>
      <register type="OA" address="0x00013768" value="0x00006605"/>
      <register type="OA" address="0x0001376C" value="0x00000000"/>
      <register type="OA" address="0x00013370" value="0x00004404"/>
      <register type="OA" address="0x00013374" value="0x00000000"/>
      <register type="OA" address="0x00013570" value="0x00004404"/>
      <register type="OA" address="0x00013574" value="0x00000000"/>
      <register type="OA" address="0x00013770" value="0x00004404"/>
      <register type="OA" address="0x00013774" value="0x00000000"/>
      <register type="OA" address="0x00013378" value="0x00004402"/>
      <register type="OA" address="0x0001337C" value="0x00000000"/>
      <register type="OA" address="0x00013578" value="0x00004402"/>
      <register type="OA" address="0x0001357C" value="0x00000000"/>
      <register type="OA" address="0x00013778" value="0x00004402"/>
      <register type="OA" address="0x0001377C" value="0x00000000"/>
      <register type="OA" address="0x00013380" value="0x00006611"/>
      <register type="OA" address="0x00013384" value="0x00000000"/>
      <register type="OA" address="0x00013580" value="0x00006611"/>
      <register type="OA" address="0x00013584" value="0x00000000"/>
      <register type="OA" address="0x00013780" value="0x00006611"/>
      <register type="OA" address="0x00013784" value="0x00000000"/>
      <register type="OA" address="0x00013388" value="0x00006612"/>
      <register type="OA" address="0x0001338C" value="0x00000000"/>
      <register type="OA" address="0x00013588" value="0x00006612"/>
      <register type="OA" address="0x0001358C" value="0x00000000"/>
      <register type="OA" address="0x00013788" value="0x00006612"/>
      <register type="OA" address="0x0001378C" value="0x00000000"/>
      <register type="OA" address="0x00013390" value="0x00004400"/>
      <register type="OA" address="0x00013394" value="0x00000000"/>
      <register type="OA" address="0x00013590" value="0x00004400"/>
      <register type="OA" address="0x00013594" value="0x00000000"/>
      <register type="OA" address="0x00013790" value="0x00004400"/>
      <register type="OA" address="0x00013794" value="0x00000000"/>
      <register type="OA" address="0x00013398" value="0x00004600"/>
      <register type="OA" address="0x0001339C" value="0x00000000"/>
      <register type="OA" address="0x00013598" value="0x00004600"/>
      <register type="OA" address="0x0001359C" value="0x00000000"/>
      <register type="OA" address="0x00013798" value="0x00004600"/>
      <register type="OA" address="0x0001379C" value="0x00000000"/>
      <register type="OA" address="0x000133A0" value="0x00004601"/>
      <register type="OA" address="0x000133A4" value="0x00000000"/>
      <register type="OA" address="0x000135A0" value="0x00004601"/>
      <register type="OA" address="0x000135A4" value="0x00000000"/>
      <register type="OA" address="0x000137A0" value="0x00004601"/>
      <register type="OA" address="0x000137A4" value="0x00000000"/>
      <register type="OA" address="0x000133A8" value="0x00005C00"/>
      <register type="OA" address="0x000133AC" value="0x00000000"/>
      <register type="OA" address="0x000135A8" value="0x00005C00"/>
      <register type="OA" address="0x000135AC" value="0x00000000"/>
      <register type="OA" address="0x000137A8" value="0x00005C00"/>
      <register type="OA" address="0x000137AC" value="0x00000000"/>
      <register type="OA" address="0x000133B0" value="0x00005E04"/>
      <register type="OA" address="0x000133B4" value="0x00000000"/>
      <register type="OA" address="0x000135B0" value="0x00005E04"/>
      <register type="OA" address="0x000135B4" value="0x00000000"/>
      <register type="OA" address="0x000137B0" value="0x00005E04"/>
      <register type="OA" address="0x000137B4" value="0x00000000"/>
      <register type="OA" address="0x000133B8" value="0x00004A00"/>
      <register type="OA" address="0x000133BC" value="0x00000000"/>
      <register type="OA" address="0x000135B8" value="0x00004A00"/>
      <register type="OA" address="0x000135BC" value="0x00000000"/>
      <register type="OA" address="0x000137B8" value="0x00004A00"/>
      <register type="OA" address="0x000137BC" value="0x00000000"/>
      <register type="OA" address="0x000133C0" value="0x00004A01"/>
      <register type="OA" address="0x000133C4" value="0x00000000"/>
      <register type="OA" address="0x000135C0" value="0x00004A01"/>
      <register type="OA" address="0x000135C4" value="0x00000000"/>
      <register type="OA" address="0x000137C0" value="0x00004A01"/>
      <register type="OA" address="0x000137C4" value="0x00000000"/>
      <register type="OA" address="0x000133C8" value="0x00005E0A"/>
      <register type="OA" address="0x000133CC" value="0x00000000"/>
      <register type="OA" address="0x000135C8" value="0x00005E0A"/>
      <register type="OA" address="0x000135CC" value="0x00000000"/>
      <register type="OA" address="0x000137C8" value="0x00005E0A"/>
      <register type="OA" address="0x000137CC" value="0x00000000"/>
      <register type="OA" address="0x000133D0" value="0x00005E0B"/>
      <register type="OA" address="0x000133D4" value="0x00000000"/>
      <register type="OA" address="0x000135D0" value="0x00005E0B"/>
      <register type="OA" address="0x000135D4" value="0x00000000"/>
      <register type="OA" address="0x000137D0" value="0x00005E0B"/>
      <register type="OA" address="0x000137D4" value="0x00000000"/>
    </register_config>
    <register_config type="FLEX">
      <register type="FLEX" address="0x0000E458" value="0x00060000"/>
      <register type="FLEX" address="0x0000E558" value="0x00010050"/>
      <register type="FLEX" address="0x0000E658" value="0x00050060"/>
      <register type="FLEX" address="0x0000E758" value="0x00000010"/>
      <register type="FLEX" address="0x0000E65C" value="0x00000000"/>
    </register_config>
  </set>
  <set symbol_name="ComputeBasic" name="ComputeBasic" chipset="PTL" hw_config_guid="751a8e91-f8cd-49ba-95ef-28f45fd4ded6"
       underscore_name="compute_basic" mdapi_supported_apis="VK OGL OCL IO" oa_format="576B_PEC64LL">
    <counter symbol_name="GpuTime" name="GPU Time Elapsed" units="ns" data_type="uint64" semantic_type="event"
      description="Length of the window by the GPU's own timestamp, busy or not."
      equation="GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV"
      underscore_name="gpu_time" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GpuCoreClocks" name="GPU Core Clocks" units="cycles" data_type="uint64" semantic_type="event"
      description="Clock ticks that the GPU core made in the window. Most percentages are taken over this."
      equation="GPU_CLOCK 0 READ"
      underscore_name="gpu_core_clocks" mdapi_group="GPU" mdapi_usage_flags="Tier1 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AvgGpuCoreFrequency" name="AVG GPU Core Frequency" units="hz" data_type="uint64" semantic_type="event"
      description="Core clock ticks divided by elapsed time. A drop under steady load points to a power or thermal limit."
      equation="$GpuCoreClocks 1000000000 UMUL $GpuTime UDIV" max_equation="$GpuMaxFrequency"
      underscore_name="avg_gpu_core_frequency" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_BUSY" name="GPU Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with work on at least one engine. Well under 100 % in a slow program means that the GPU is waiting, usually for the CPU or for vsync."
      equation="PEC 32 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="gpu_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="IA_VERTEX" name="IA Vertex" units="events" data_type="uint64" semantic_type="event"
      description="Vertices that draw calls fed to the input assembler. Many vertices for few pixels call for coarser levels of detail."
      equation="PEC 33 READ"
      underscore_name="ia_vertex" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPGPU_THREADGROUP_COUNT" name="GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Compute workgroups launched onto the Xe cores."
      equation="PEC 0 READ"
      underscore_name="gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ASYNC_GPGPU_THREADGROUP_COUNT" name="Async GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Workgroups launched as asynchronous compute, which can run beside rendering."
      equation="PEC 1 READ"
      underscore_name="async_gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_SAMPLE_OUTPUT" name="Rasterizer Sample Output" units="events" data_type="uint64" semantic_type="event"
      description="Samples that primitives covered. Several times the size of the render target in each frame means overdraw."
      equation="PEC 34 READ"
      underscore_name="rasterizer_sample_output" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ICACHE_HIT" name="ICache Hit" units="events" data_type="uint64" semantic_type="event"
      description="Shader instruction fetches that the instruction cache served."
      equation="PEC 2 READ"
      underscore_name="icache_hit" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ICACHE_MISS" name="ICache Miss" units="events" data_type="uint64" semantic_type="event"
      description="Shader instruction fetches that went on to L3. Many suggest very long shaders or frequent changes of shader."
      equation="PEC 3 READ"
      underscore_name="icache_miss" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_ACTIVE" name="XVE Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a vector engine executed on any of its pipes, averaged over all engines. Near 100 %, shader arithmetic sets the pace."
      equation="PEC 4 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU0_ALL" name="XVE Inst Executed ALU0 All" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work on ALU0, the floating-point pipe, summed over vector engines and every kind of shader."
      equation="PEC 5 READ"
      underscore_name="xve_inst_executed_alu0_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU1_ALL" name="XVE Inst Executed ALU1 All" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work on ALU1, the integer pipe, summed over vector engines and every kind of shader. Extended math is counted apart."
      equation="PEC 6 READ"
      underscore_name="xve_inst_executed_alu1_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_SEND_ALL" name="XVE Inst Executed Send All" units="events" data_type="uint64" semantic_type="event"
      description="Register transfers on the send pipe, by which shaders reach memory, samplers and render targets."
      equation="PEC 7 READ"
      underscore_name="xve_inst_executed_send_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_ISSUED_ALL" name="XVE Inst Issued All" units="events" data_type="uint64" semantic_type="event"
      description="Instructions that the vector engines decoded and issued, leaving out the scalar pipe."
      equation="PEC 21 READ"
      underscore_name="xve_inst_issued_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_SHARED_FUNCTION_ACCESS_HOLD" name="XVE Shared Function Access Hold" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a vector engine had a message to send and the unit it was for, such as a sampler or cache, would not take it."
      equation="PEC 22 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_shared_function_access_hold" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_STALL" name="XVE Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a vector engine held threads and none of them could execute, averaged over all engines. They are usually waiting for memory or a sampler."
      equation="PEC 23 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_stall" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_THREADS_OCCUPANCY_ALL" name="XVE Threads Occupancy All" units="percent" data_type="float" semantic_type="duration"
      description="How full the vector engines' hardware thread slots were. With few threads resident there is nothing to switch to while one waits."
      equation="PEC 24 READ $VectorEngineThreadsCount $VectorEngineTotalCount UMUL UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_threads_occupancy_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU2_ALL" name="XVE Inst Executed ALU2 All" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work on ALU2, the matrix (XMX) pipe, summed over vector engines."
      equation="PEC 25 READ"
      underscore_name="xve_inst_executed_alu2_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_MULTIPLE_PIPE_ACTIVE" name="XVE Multiple Pipe Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with two or all three ALU pipes working at once. Higher means a better mix of instructions."
      equation="PEC 26 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_multiple_pipe_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_PARTIAL_WRITE_COUNT" name="Load Store Cache Partial Write Count" units="events" data_type="uint64" semantic_type="event"
      description="L1 stores that covered only part of a subsector. Many suggest narrow or scattered writes."
      equation="PEC 27 READ"
      underscore_name="load_store_cache_partial_write_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SLM_BANK_CONFLICT_COUNT" name="SLM Bank Conflict Count" units="events" data_type="uint64" semantic_type="event"
      description="Shared local memory accesses that collided on a bank and so took turns. Padding the array or changing the stride usually cures it."
      equation="PEC 28 READ"
      underscore_name="slm_bank_conflict_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SLM_BYTE_READ" name="SLM Byte Read" units="bytes" data_type="uint64" semantic_type="event"
      description="Data that workgroups loaded from shared local memory."
      equation="PEC 29 READ"
      underscore_name="slm_byte_read" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SLM_BYTE_WRITE" name="SLM Byte Write" units="bytes" data_type="uint64" semantic_type="event"
      description="Data that workgroups stored in shared local memory."
      equation="PEC 30 READ"
      underscore_name="slm_byte_write" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_BYTE_READ" name="Load Store Cache Byte Read" units="bytes" data_type="uint64" semantic_type="event"
      description="Data that shaders loaded through the L1 data cache. Shared local memory is counted apart."
      equation="PEC 31 READ"
      underscore_name="load_store_cache_byte_read" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_BYTE_WRITE" name="Load Store Cache Byte Write" units="bytes" data_type="uint64" semantic_type="event"
      description="Data that shaders stored through the L1 data cache. Shared local memory is counted apart."
      equation="PEC 8 READ"
      underscore_name="load_store_cache_byte_write" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_ACCESS" name="Load Store Cache Access" units="events" data_type="uint64" semantic_type="event"
      description="Lookups in the Xe cores' L1 data caches, hits and misses together."
      equation="PEC 9 READ"
      underscore_name="load_store_cache_access" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_HIT" name="Load Store Cache Hit" units="events" data_type="uint64" semantic_type="event"
      description="Shader loads and stores that the Xe core's L1 data cache served itself."
      equation="PEC 10 READ"
      underscore_name="load_store_cache_hit" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_ATOMIC_ACCESS" name="L3 Atomic Access" units="events" data_type="uint64" semantic_type="event"
      description="Atomic operations carried out in the L3 banks. Those on one address queue behind each other."
      equation="PEC 35 READ"
      underscore_name="l3_atomic_access" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_HIT" name="L3 Hit" units="events" data_type="uint64" semantic_type="event"
      description="L3 lookups served without going to memory."
      equation="PEC 36 READ"
      underscore_name="l3_hit" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_MISS" name="L3 Miss" units="events" data_type="uint64" semantic_type="event"
      description="L3 lookups that had to go on to memory. Many misses for each hit mean a working set that does not fit, or scattered access."
      equation="PEC 37 READ"
      underscore_name="l3_miss" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_READ" name="L3 Read" units="events" data_type="uint64" semantic_type="event"
      description="Reads that reached the L3 (device) cache, one for each 64-byte line."
      equation="PEC 38 READ"
      underscore_name="l3_read" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_WRITE" name="L3 Write" units="events" data_type="uint64" semantic_type="event"
      description="Writes that reached the L3 (device) cache, one for each 64-byte line."
      equation="PEC 39 READ"
      underscore_name="l3_write" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMPRESSOR_INPUT" name="Compressor Input" units="events" data_type="uint64" semantic_type="event"
      description="256-byte blocks offered to lossless surface compression. The gap to the compressor's output is the write traffic saved."
      equation="PEC 41 READ"
      underscore_name="compressor_input" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMPRESSOR_OUTPUT" name="Compressor Output" units="events" data_type="uint64" semantic_type="event"
      description="256-byte blocks left after lossless surface compression. Close to the input means that the data hardly compresses."
      equation="PEC 42 READ"
      underscore_name="compressor_output" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_READ" name="GPU Memory Byte Read" units="bytes" data_type="uint64" semantic_type="event"
      description="Data fetched from the GPU's memory: system RAM on an integrated part, VRAM on a card."
      equation="PEC 43 READ"
      underscore_name="gpu_memory_byte_read" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_WRITE" name="GPU Memory Byte Write" units="bytes" data_type="uint64" semantic_type="event"
      description="Data stored to the GPU's memory: system RAM on an integrated part, VRAM on a card."
      equation="PEC 44 READ"
      underscore_name="gpu_memory_byte_write" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_READ_RATE" name="GPU Memory Byte Read Rate" units="gbps" data_type="float" semantic_type="throughput"
      description="How fast data came from the GPU's memory. Add the write rate and compare with the memory's peak."
      equation="PEC 43 READ $GpuTime FDIV"
      underscore_name="gpu_memory_byte_read_rate" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_WRITE_RATE" name="GPU Memory Byte Write Rate" units="gbps" data_type="float" semantic_type="throughput"
      description="How fast data went to the GPU's memory. Add the read rate and compare with the memory's peak."
      equation="PEC 44 READ $GpuTime FDIV"
      underscore_name="gpu_memory_byte_write_rate" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_L3_READ" name="GPU Memory L3 Read" units="events" data_type="uint64" semantic_type="event"
      description="Memory fetches made to fill L3 after a miss."
      equation="PEC 45 READ"
      underscore_name="gpu_memory_l3_read" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_L3_WRITE" name="GPU Memory L3 Write" units="events" data_type="uint64" semantic_type="event"
      description="Memory stores made as L3 gave up lines."
      equation="PEC 46 READ"
      underscore_name="gpu_memory_l3_write" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TLB_MISS" name="TLB Miss" units="events" data_type="uint64" semantic_type="event"
      description="Address translations, from any engine, that no TLB held. Many suggest access scattered over a lot of pages."
      equation="PEC 48 READ"
      underscore_name="tlb_miss" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ASYNC_GPGPU_THREAD_EXIT_COUNT" name="Async GpGpu Thread Exit Count" units="messages" data_type="uint64" semantic_type="event"
      description="Hardware threads of asynchronous compute that ran to their end."
      equation="PEC 11 READ"
      underscore_name="async_gpgpu_thread_exit_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPGPU_DISPATCH" name="GpGpu Dispatch" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks that went to launching compute threads, averaged over Xe cores. High when threads are so short that starting them dominates."
      equation="PEC 12 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="gpgpu_dispatch" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_COMPUTE_ENGINE_BUSY" name="Command Parser Compute Engine Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a context running on a compute engine, averaged over the engines: one saturated engine of four reads 25 %."
      equation="PEC 49 READ $ComputeEngineTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="command_parser_compute_engine_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_COMPUTE_ENGINE_DISPATCH_KERNEL_COUNT" name="Command Parser Compute Engine Dispatch Kernel Count" units="events" data_type="uint64" semantic_type="event"
      description="Kernel launches that came through a compute engine."
      equation="PEC 50 READ"
      underscore_name="command_parser_compute_engine_dispatch_kernel_count" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_COPY_ENGINE_BUSY" name="Command Parser Copy Engine Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a context running on the copy (blitter) engine. Bursts often mark uploads of textures or buffers."
      equation="PEC 51 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="command_parser_copy_engine_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_FLUSH_COUNT" name="Command Parser Flush Count" units="events" data_type="uint64" semantic_type="event"
      description="Flushes that held up the front end until earlier work had drained. Frequent ones suggest more barriers than are needed."
      equation="PEC 52 READ"
      underscore_name="command_parser_flush_count" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_RENDER_ENGINE_BUSY" name="Command Parser Render Engine Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a context running on the render engine."
      equation="PEC 53 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="command_parser_render_engine_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_RENDER_ENGINE_DISPATCH_KERNEL_COUNT" name="Command Parser Render Engine Dispatch Kernel Count" units="events" data_type="uint64" semantic_type="event"
      description="Kernel launches that came through the render engine, in line with its draws."
      equation="PEC 54 READ"
      underscore_name="command_parser_render_engine_dispatch_kernel_count" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_PIPE_ALU0_AND_ALU1_ACTIVE" name="XVE Pipe ALU0 And ALU1 Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which floating-point (ALU0) and integer (ALU1) work overlapped."
      equation="PEC 13 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_pipe_alu0_and_alu1_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_PIPE_ALU0_AND_ALU2_ACTIVE" name="XVE Pipe ALU0 And ALU2 Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which floating-point (ALU0) and matrix (ALU2) work overlapped."
      equation="PEC 14 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_pipe_alu0_and_alu2_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU0_ALL_UTILIZATION" name="XVE Inst Executed ALU0 All Utilization" units="percent" data_type="float" semantic_type="duration"
      description="How much of the floating-point pipe's (ALU0) capacity was used. Near 100 %, only fewer or narrower operations will help."
      equation="PEC 5 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_inst_executed_alu0_all_utilization" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU1_ALL_UTILIZATION" name="XVE Inst Executed ALU1 All Utilization" units="percent" data_type="float" semantic_type="duration"
      description="How much of the integer pipe's (ALU1) capacity was used, extended math aside. Address arithmetic is a common cause of a high value."
      equation="PEC 6 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_inst_executed_alu1_all_utilization" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU2_ALL_UTILIZATION" name="XVE Inst Executed ALU2 All Utilization" units="percent" data_type="float" semantic_type="duration"
      description="How much of the matrix pipe's (ALU2) capacity was used."
      equation="PEC 25 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_inst_executed_alu2_all_utilization" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <register_config type="OA">
      <register type="OA" address="0x00013000" value="0x00001801"/>
      <register type="OA" address="0x00013004" value="0x00000000"/>
      <register type="OA" address="0x00013008" value="0x00001802"/>
      <register type="OA" address="0x0001300C" value="0x00000000"/>
      <register type="OA" address="0x00013010" value="0x00000622"/>
      <register type="OA" address="0x00013014" value="0x00000000"/>
      <register type="OA" address="0x00013018" value="0x00000623"/>
      <register type="OA" address="0x0001301C" value="0x00000000"/>
      <register type="OA" address="0x00013020" value="0x00000605"/>
      <register type="OA" address="0x00013024" value="0x00000000"/>
      <register type="OA" address="0x00013028" value="0x0000060F"/>
      <register type="OA" address="0x0001302C" value="0x00000000"/>
      <register type="OA" address="0x00013030" value="0x00000603"/>
      <register type="OA" address="0x00013034" value="0x00000000"/>
      <register type="OA" address="0x00013038" value="0x00000601"/>
      <register type="OA" address="0x0001303C" value="0x00000000"/>
      <register type="OA" address="0x00013040" value="0x00000A14"/>
      <register type="OA" address="0x00013044" value="0x00000000"/>
      <register type="OA" address="0x00013048" value="0x00000A0B"/>
      <register type="OA" address="0x0001304C" value="0x00000000"/>
      <register type="OA" address="0x00013050" value="0x00000A0A"/>
      <register type="OA" address="0x00013054" value="0x00000000"/>
      <register type="OA" address="0x00013058" value="0x00001804"/>
      <register type="OA" address="0x0001305C" value="0x00000000"/>
      <register type="OA" address="0x00013060" value="0x00001600"/>
      <register type="OA" address="0x00013064" value="0x00000000"/>
      <register type="OA" address="0x00013068" value="0x00000625"/>
      <register type="OA" address="0x0001306C" value="0x00000000"/>
      <register type="OA" address="0x00013070" value="0x00000626"/>
      <register type="OA" address="0x00013074" value="0x00000000"/>
      <register type="OA" address="0x000130A8" value="0x0000060B"/>
      <register type="OA" address="0x000130AC" value="0x00000000"/>
      <register type="OA" address="0x000130B0" value="0x00000600"/>
      <register type="OA" address="0x000130B4" value="0x00000000"/>
      <register type="OA" address="0x000130B8" value="0x00000606"/>
      <register type="OA" address="0x000130BC" value="0x00000000"/>
      <register type="OA" address="0x000130C0" value="0x00000604"/>
      <register type="OA" address="0x000130C4" value="0x00000000"/>
      <register type="OA" address="0x000130C8" value="0x00000614"/>
      <register type="OA" address="0x000130CC" value="0x00000000"/>
      <register type="OA" address="0x000130D0" value="0x00000624"/>
      <register type="OA" address="0x000130D4" value="0x00000000"/>
      <register type="OA" address="0x000130D8" value="0x00000A0E"/>
      <register type="OA" address="0x000130DC" value="0x00000000"/>
      <register type="OA" address="0x000130E0" value="0x00000A0D"/>
      <register type="OA" address="0x000130E4" value="0x00000000"/>
      <register type="OA" address="0x000130E8" value="0x00000A15"/>
      <register type="OA" address="0x000130EC" value="0x00000000"/>
      <register type="OA" address="0x000130F0" value="0x00000A16"/>
      <register type="OA" address="0x000130F4" value="0x00000000"/>
      <register type="OA" address="0x000130F8" value="0x00000A13"/>
      <register type="OA" address="0x000130FC" value="0x00000000"/>
      <register type="OA" address="0x00013300" value="0x00005A00"/>
      <register type="OA" address="0x00013304" value="0x00000000"/>
      <register type="OA" address="0x00013500" value="0x00005A00"/>
      <register type="OA" address="0x00013504" value="0x00000000"/>
      <register type="OA" address="0x00013700" value="0x00005A00"/>
      <register type="OA" address="0x00013704" value="0x00000000"/>
      <register type="OA" address="0x00013308" value="0x00004405"/>
      <register type="OA" address="0x0001330C" value="0x00000000"/>
      <register type="OA" address="0x00013508" value="0x00004405"/>
      <register type="OA" address="0x0001350C" value="0x00000000"/>
      <register type="OA" address="0x00013708" value="0x00004405"/>
      <register type="OA" address="0x0001370C" value="0x00000000"/>
      <register type="OA" address="0x00013310" value="0x00006805"/>
      <register type="OA" address="0x00013314" value="0x00000000"/>
      <register type="OA" address="0x00013510" value="0x00006805"/>
      <register type="OA" address="0x00013514" value="0x00000000"/>
      <register type="OA" address="0x00013710" value="0x00006805"/>
      <register type="OA" address="0x00013714" value="0x00000000"/>
      <register type="OA" address="0x00013318" value="0x00006002"/>
      <register type="OA" address="0x0001331C" value="0x00000000"/>
      <register type="OA" address="0x00013518" value="0x00006002"/>
      <register type="OA" address="0x0001351C" value="0x00000000"/>
      <register type="OA" address="0x00013718" value="0x00006002"/>
      <register type="OA" address="0x0001371C" value="0x00000000"/>
      <register type="OA" address="0x00013320" value="0x00006012"/>
      <register type="OA" address="0x00013324" value="0x00000000"/>
      <register type="OA" address="0x00013520" value="0x00006012"/>
      <register type="OA" address="0x00013524" value="0x00000000"/>
      <register type="OA" address="0x00013720" value="0x00006012"/>
      <register type="OA" address="0x00013724" value="0x00000000"/>
      <register type="OA" address="0x00013328" value="0x00006011"/>
      <register type="OA" address="0x0001332C" value="0x00000000"/>
      <register type="OA" address="0x00013528" value="0x00006011"/>
      <register type="OA" address="0x0001352C" value="0x00000000"/>
      <register type="OA" address="0x00013728" value="0x00006011"/>
      <register type="OA" address="0x0001372C" value="0x00000000"/>
      <register type="OA" address="0x00013330" value="0x0000600F"/>
      <register type="OA" address="0x00013334" value="0x00000000"/>
      <register type="OA" address="0x00013530" value="0x0000600F"/>
      <register type="OA" address="0x00013534" value="0x00000000"/>
      <register type="OA" address="0x00013730" value="0x0000600F"/>
      <register type="OA" address="0x00013734" value="0x00000000"/>
      <register type="OA" address="0x00013338" value="0x00006010"/>
      <register type="OA" address="0x0001333C" value="0x00000000"/>
      <register type="OA" address="0x00013538" value="0x00006010"/>
      <register type="OA" address="0x0001353C" value="0x00000000"/>
      <register type="OA" address="0x00013738" value="0x00006010"/>
      <register type="OA" address="0x0001373C" value="0x00000000"/>
      <register type="OA" address="0x00013340" value="0x00006015"/>
      <register type="OA" address="0x00013344" value="0x00000000"/>
      <register type="OA" address="0x00013540" value="0x00006015"/>
      <register type="OA" address="0x00013544" value="0x00000000"/>
      <register type="OA" address="0x00013740" value="0x00006015"/>
      <register type="OA" address="0x00013744" value="0x00000000"/>
      <register type="OA" address="0x00013348" value="0x00004600"/>
      <register type="OA" address="0x0001334C" value="0x00000000"/>
      <register type="OA" address="0x00013548" value="0x00004600"/>
      <register type="OA" address="0x0001354C" value="0x00000000"/>
      <register type="OA" address="0x00013748" value="0x00004600"/>
      <register type="OA" address="0x0001374C" value="0x00000000"/>
      <register type="OA" address="0x00013350" value="0x00004601"/>
      <register type="OA" address="0x00013354" value="0x00000000"/>
      <register type="OA" address="0x00013550" value="0x00004601"/>
      <register type="OA" address="0x00013554" value="0x00000000"/>
      <register type="OA" address="0x00013750" value="0x00004601"/>
      <register type="OA" address="0x00013754" value="0x00000000"/>
      <register type="OA" address="0x00013358" value="0x00005E0A"/>
      <register type="OA" address="0x0001335C" value="0x00000000"/>
      <register type="OA" address="0x00013558" value="0x00005E0A"/>
      <register type="OA" address="0x0001355C" value="0x00000000"/>
      <register type="OA" address="0x00013758" value="0x00005E0A"/>
      <register type="OA" address="0x0001375C" value="0x00000000"/>
      <register type="OA" address="0x00013360" value="0x00005E0B"/>
      <register type="OA" address="0x00013364" value="0x00000000"/>
      <register type="OA" address="0x00013560" value="0x00005E0B"/>
      <register type="OA" address="0x00013564" value="0x00000000"/>
      <register type="OA" address="0x00013760" value="0x00005E0B"/>
      <register type="OA" address="0x00013764" value="0x00000000"/>
      <register type="OA" address="0x00013368" value="0x00005E00"/>
      <register type="OA" address="0x0001336C" value="0x00000000"/>
      <register type="OA" address="0x00013568" value="0x00005E00"/>
      <register type="OA" address="0x0001356C" value="0x00000000"/>
      <register type="OA" address="0x00013768" value="0x00005E00"/>
      <register type="OA" address="0x0001376C" value="0x00000000"/>
      <register type="OA" address="0x00013370" value="0x00005E01"/>
      <register type="OA" address="0x00013374" value="0x00000000"/>
      <register type="OA" address="0x00013570" value="0x00005E01"/>
      <register type="OA" address="0x00013574" value="0x00000000"/>
      <register type="OA" address="0x00013770" value="0x00005E01"/>
      <register type="OA" address="0x00013774" value="0x00000000"/>
      <register type="OA" address="0x00013378" value="0x00005E04"/>
      <register type="OA" address="0x0001337C" value="0x00000000"/>
      <register type="OA" address="0x00013578" value="0x00005E04"/>
      <register type="OA" address="0x0001357C" value="0x00000000"/>
      <register type="OA" address="0x00013778" value="0x00005E04"/>
      <register type="OA" address="0x0001377C" value="0x00000000"/>
      <register type="OA" address="0x00013380" value="0x00005C00"/>
      <register type="OA" address="0x00013384" value="0x00000000"/>
      <register type="OA" address="0x00013580" value="0x00005C00"/>
      <register type="OA" address="0x00013584" value="0x00000000"/>
      <register type="OA" address="0x00013780" value="0x00005C00"/>
      <register type="OA" address="0x00013784" value="0x00000000"/>
      <register type="OA" address="0x00013388" value="0x00005009"/>
      <register type="OA" address="0x0001338C" value="0x00000000"/>
      <register type="OA" address="0x00013588" value="0x00005009"/>
      <register type="OA" address="0x0001358C" value="0x00000000"/>
      <register type="OA" address="0x00013788" value="0x00005009"/>
      <register type="OA" address="0x0001378C" value="0x00000000"/>
      <register type="OA" address="0x00013390" value="0x00005008"/>
      <register type="OA" address="0x00013394" value="0x00000000"/>
      <register type="OA" address="0x00013590" value="0x00005008"/>
      <register type="OA" address="0x00013594" value="0x00000000"/>
      <register type="OA" address="0x00013790" value="0x00005008"/>
      <register type="OA" address="0x00013794" value="0x00000000"/>
      <register type="OA" address="0x00013398" value="0x00005000"/>
      <register type="OA" address="0x0001339C" value="0x00000000"/>
      <register type="OA" address="0x00013598" value="0x00005000"/>
      <register type="OA" address="0x0001359C" value="0x00000000"/>
      <register type="OA" address="0x00013798" value="0x00005000"/>
      <register type="OA" address="0x0001379C" value="0x00000000"/>
      <register type="OA" address="0x000133A0" value="0x00005010"/>
      <register type="OA" address="0x000133A4" value="0x00000000"/>
      <register type="OA" address="0x000135A0" value="0x00005010"/>
      <register type="OA" address="0x000135A4" value="0x00000000"/>
      <register type="OA" address="0x000137A0" value="0x00005010"/>
      <register type="OA" address="0x000137A4" value="0x00000000"/>
      <register type="OA" address="0x000133A8" value="0x00005013"/>
      <register type="OA" address="0x000133AC" value="0x00000000"/>
      <register type="OA" address="0x000135A8" value="0x00005013"/>
      <register type="OA" address="0x000135AC" value="0x00000000"/>
      <register type="OA" address="0x000137A8" value="0x00005013"/>
      <register type="OA" address="0x000137AC" value="0x00000000"/>
      <register type="OA" address="0x000133B0" value="0x00005012"/>
      <register type="OA" address="0x000133B4" value="0x00000000"/>
      <register type="OA" address="0x000135B0" value="0x00005012"/>
      <register type="OA" address="0x000135B4" value="0x00000000"/>
      <register type="OA" address="0x000137B0" value="0x00005012"/>
      <register type="OA" address="0x000137B4" value="0x00000000"/>
    </register_config>
    <register_config type="FLEX">
      <register type="FLEX" address="0x0000E458" value="0x00000000"/>
    </register_config>
  </set>
  <set symbol_name="DepthProfile" name="DepthProfile" chipset="PTL" hw_config_guid="b7f6cc1f-8092-44c2-8889-82ca13aa736a"
       underscore_name="depth_profile" mdapi_supported_apis="VK OGL OCL IO" oa_format="576B_PEC64LL">
    <counter symbol_name="GpuTime" name="GPU Time Elapsed" units="ns" data_type="uint64" semantic_type="event"
      description="Length of the window by the GPU's own timestamp, busy or not."
      equation="GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV"
      underscore_name="gpu_time" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GpuCoreClocks" name="GPU Core Clocks" units="cycles" data_type="uint64" semantic_type="event"
      description="Clock ticks that the GPU core made in the window. Most percentages are taken over this."
      equation="GPU_CLOCK 0 READ"
      underscore_name="gpu_core_clocks" mdapi_group="GPU" mdapi_usage_flags="Tier1 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AvgGpuCoreFrequency" name="AVG GPU Core Frequency" units="hz" data_type="uint64" semantic_type="event"
      description="Core clock ticks divided by elapsed time. A drop under steady load points to a power or thermal limit."
      equation="$GpuCoreClocks 1000000000 UMUL $GpuTime UDIV" max_equation="$GpuMaxFrequency"
      underscore_name="avg_gpu_core_frequency" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_BUSY" name="GPU Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with work on at least one engine. Well under 100 % in a slow program means that the GPU is waiting, usually for the CPU or for vsync."
      equation="PEC 32 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="gpu_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="IA_VERTEX" name="IA Vertex" units="events" data_type="uint64" semantic_type="event"
      description="Vertices that draw calls fed to the input assembler. Many vertices for few pixels call for coarser levels of detail."
      equation="PEC 33 READ"
      underscore_name="ia_vertex" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPGPU_THREADGROUP_COUNT" name="GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Compute workgroups launched onto the Xe cores."
      equation="PEC 0 READ"
      underscore_name="gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ASYNC_GPGPU_THREADGROUP_COUNT" name="Async GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Workgroups launched as asynchronous compute, which can run beside rendering."
      equation="PEC 1 READ"
      underscore_name="async_gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_SAMPLE_OUTPUT" name="Rasterizer Sample Output" units="events" data_type="uint64" semantic_type="event"
      description="Samples that primitives covered. Several times the size of the render target in each frame means overdraw."
      equation="PEC 34 READ"
      underscore_name="rasterizer_sample_output" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="EARLY_DEPTH_STENCIL_TEST_FAIL_NP" name="Early Depth Stencil Test Fail Np" units="events" data_type="uint64" semantic_type="event"
      description="Quads on the late-depth (non-promoted) path that hierarchical Z left undecided and the full depth or stencil test then rejected before shading."
      equation="PEC 35 READ"
      underscore_name="early_depth_stencil_test_fail_np" mdapi_group="Depth Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="EARLY_DEPTH_STENCIL_TEST_FAIL_P" name="Early Depth Stencil Test Fail P" units="events" data_type="uint64" semantic_type="event"
      description="Quads on the early-depth (promoted) path that hierarchical Z left undecided and the full depth or stencil test then rejected."
      equation="PEC 36 READ"
      underscore_name="early_depth_stencil_test_fail_p" mdapi_group="Depth Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="HIZ_DEPTH_TEST_AMBIG_NP" name="HiZ Depth Test Ambig Np" units="events" data_type="uint64" semantic_type="event"
      description="Quads on the late-depth (non-promoted) path that hierarchical Z could not decide, so each pixel is tested."
      equation="PEC 37 READ"
      underscore_name="hiz_depth_test_ambig_np" mdapi_group="Depth Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="HIZ_DEPTH_TEST_AMBIG_P" name="HiZ Depth Test Ambig P" units="events" data_type="uint64" semantic_type="event"
      description="Quads on the early-depth (promoted) path that hierarchical Z could not decide, so each pixel is tested."
      equation="PEC 38 READ"
      underscore_name="hiz_depth_test_ambig_p" mdapi_group="Depth Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="HIZ_DEPTH_TEST_FAIL_NP" name="HiZ Depth Test Fail Np" units="events" data_type="uint64" semantic_type="event"
      description="Quads on the late-depth (non-promoted) path that hierarchical Z found hidden."
      equation="PEC 39 READ"
      underscore_name="hiz_depth_test_fail_np" mdapi_group="Depth Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="HIZ_DEPTH_TEST_FAIL_P" name="HiZ Depth Test Fail P" units="events" data_type="uint64" semantic_type="event"
      description="Quads on the early-depth (promoted) path that hierarchical Z found hidden. This is the cheapest rejection; drawing front to back raises it."
      equation="PEC 40 READ"
      underscore_name="hiz_depth_test_fail_p" mdapi_group="Depth Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="HIZ_DEPTH_TEST_PASS_P" name="HiZ Depth Test Pass P" units="events" data_type="uint64" semantic_type="event"
      description="Quads on the early-depth (promoted) path that hierarchical Z found plainly visible."
      equation="PEC 41 READ"
      underscore_name="hiz_depth_test_pass_p" mdapi_group="Depth Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="POSTPS_DEPTH_STENCIL_TEST_FAIL" name="PostPS Depth Stencil Test Fail" units="events" data_type="uint64" semantic_type="event"
      description="Quads shaded and only then rejected by depth or stencil. That shading was wasted, often because the shader discards or writes depth."
      equation="PEC 45 READ"
      underscore_name="postps_depth_stencil_test_fail" mdapi_group="Depth Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RENDER_CACHE_ALLOC" name="Render Cache Alloc" units="events" data_type="uint64" semantic_type="event"
      description="Lines newly claimed in the render cache, which holds render target pixels."
      equation="PEC 46 READ"
      underscore_name="render_cache_alloc" mdapi_group="Color Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RENDER_CACHE_HIT" name="Render Cache Hit" units="events" data_type="uint64" semantic_type="event"
      description="Render target accesses that found their line already in the render cache."
      equation="PEC 47 READ"
      underscore_name="render_cache_hit" mdapi_group="Color Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RENDER_CACHE_READ" name="Render Cache Read" units="events" data_type="uint64" semantic_type="event"
      description="Loads of render target data from the render cache, as blending needs."
      equation="PEC 48 READ"
      underscore_name="render_cache_read" mdapi_group="Color Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RENDER_CACHE_WRITE" name="Render Cache Write" units="events" data_type="uint64" semantic_type="event"
      description="Stores of render target data into the render cache."
      equation="PEC 49 READ"
      underscore_name="render_cache_write" mdapi_group="Color Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="URB_CROSS_SLICE_READ" name="URB Cross Slice Read" units="events" data_type="uint64" semantic_type="event"
      description="Loads of vertex data held in another slice's unified return buffer."
      equation="PEC 50 READ"
      underscore_name="urb_cross_slice_read" mdapi_group="URB" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="PIXEL_2X2_LIT_POST_RASTERIZER_EARLY_DEPTH" name="Pixel 2x2 Lit Post Rasterizer Early Depth" units="events" data_type="uint64" semantic_type="event"
      description="Covered quads (2x2 pixels) whose depth can be settled before shading: the promoted path."
      equation="PEC 51 READ"
      underscore_name="pixel_2_x2_lit_post_rasterizer_early_depth" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="PIXEL_2X2_LIT_POST_RASTERIZER_LATE_DEPTH" name="Pixel 2x2 Lit Post Rasterizer Late Depth" units="events" data_type="uint64" semantic_type="event"
      description="Covered quads (2x2 pixels) whose depth is final only after shading: the non-promoted path."
      equation="PEC 52 READ"
      underscore_name="pixel_2_x2_lit_post_rasterizer_late_depth" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <register_config type="OA">
      <register type="OA" address="0x00013000" value="0x00001801"/>
      <register type="OA" address="0x00013004" value="0x00000000"/>
      <register type="OA" address="0x00013008" value="0x00001802"/>
      <register type="OA" address="0x0001300C" value="0x00000000"/>
      <register type="OA" address="0x00013300" value="0x00005A00"/>
      <register type="OA" address="0x00013304" value="0x00000000"/>
      <register type="OA" address="0x00013500" value="0x00005A00"/>
      <register type="OA" address="0x00013504" value="0x00000000"/>
      <register type="OA" address="0x00013700" value="0x00005A00"/>
      <register type="OA" address="0x00013704" value="0x00000000"/>
      <register type="OA" address="0x00013308" value="0x00004405"/>
      <register type="OA" address="0x0001330C" value="0x00000000"/>
      <register type="OA" address="0x00013508" value="0x00004405"/>
      <register type="OA" address="0x0001350C" value="0x00000000"/>
      <register type="OA" address="0x00013708" value="0x00004405"/>
      <register type="OA" address="0x0001370C" value="0x00000000"/>
      <register type="OA" address="0x00013310" value="0x00006805"/>
      <register type="OA" address="0x00013314" value="0x00000000"/>
      <register type="OA" address="0x00013510" value="0x00006805"/>
      <register type="OA" address="0x00013514" value="0x00000000"/>
      <register type="OA" address="0x00013710" value="0x00006805"/>
      <register type="OA" address="0x00013714" value="0x00000000"/>
      <register type="OA" address="0x00013318" value="0x00004C23"/>
      <register type="OA" address="0x0001331C" value="0x00000000"/>
      <register type="OA" address="0x00013518" value="0x00004C23"/>
      <register type="OA" address="0x0001351C" value="0x00000000"/>
      <register type="OA" address="0x00013718" value="0x00004C23"/>
      <register type="OA" address="0x0001371C" value="0x00000000"/>
      <register type="OA" address="0x00013320" value="0x00004C22"/>
      <register type="OA" address="0x00013324" value="0x00000000"/>
      <register type="OA" address="0x00013520" value="0x00004C22"/>
      <register type="OA" address="0x00013524" value="0x00000000"/>
      <register type="OA" address="0x00013720" value="0x00004C22"/>
      <register type="OA" address="0x00013724" value="0x00000000"/>
      <register type="OA" address="0x00013328" value="0x00004C04"/>
      <register type="OA" address="0x0001332C" value="0x00000000"/>
      <register type="OA" address="0x00013528" value="0x00004C04"/>
      <register type="OA" address="0x0001352C" value="0x00000000"/>
      <register type="OA" address="0x00013728" value="0x00004C04"/>
      <register type="OA" address="0x0001372C" value="0x00000000"/>
      <register type="OA" address="0x00013330" value="0x00004C02"/>
      <register type="OA" address="0x00013334" value="0x00000000"/>
      <register type="OA" address="0x00013530" value="0x00004C02"/>
      <register type="OA" address="0x00013534" value="0x00000000"/>
      <register type="OA" address="0x00013730" value="0x00004C02"/>
      <register type="OA" address="0x00013734" value="0x00000000"/>
      <register type="OA" address="0x00013338" value="0x00004C05"/>
      <register type="OA" address="0x0001333C" value="0x00000000"/>
      <register type="OA" address="0x00013538" value="0x00004C05"/>
      <register type="OA" address="0x0001353C" value="0x00000000"/>
      <register type="OA" address="0x00013738" value="0x00004C05"/>
      <register type="OA" address="0x0001373C" value="0x00000000"/>
      <register type="OA" address="0x00013340" value="0x00004C03"/>
      <register type="OA" address="0x00013344" value="0x00000000"/>
      <register type="OA" address="0x00013540" value="0x00004C03"/>
      <register type="OA" address="0x00013544" value="0x00000000"/>
      <register type="OA" address="0x00013740" value="0x00004C03"/>
      <register type="OA" address="0x00013744" value="0x00000000"/>
      <register type="OA" address="0x00013348" value="0x00004C01"/>
      <register type="OA" address="0x0001334C" value="0x00000000"/>
      <register type="OA" address="0x00013548" value="0x00004C01"/>
      <register type="OA" address="0x0001354C" value="0x00000000"/>
      <register type="OA" address="0x00013748" value="0x00004C01"/>
      <register type="OA" address="0x0001374C" value="0x00000000"/>
      <register type="OA" address="0x00013350" value="0x00004C00"/>
      <register type="OA" address="0x00013354" value="0x00000000"/>
      <register type="OA" address="0x00013550" value="0x00004C00"/>
      <register type="OA" address="0x00013554" value="0x00000000"/>
      <register type="OA" address="0x00013750" value="0x00004C00"/>
      <register type="OA" address="0x00013754" value="0x00000000"/>
      <register type="OA" address="0x00013358" value="0x00004C24"/>
      <register type="OA" address="0x0001335C" value="0x00000000"/>
      <register type="OA" address="0x00013558" value="0x00004C24"/>
      <register type="OA" address="0x0001355C" value="0x00000000"/>
      <register type="OA" address="0x00013758" value="0x00004C24"/>
      <register type="OA" address="0x0001375C" value="0x00000000"/>
      <register type="OA" address="0x00013360" value="0x00004C20"/>
      <register type="OA" address="0x00013364" value="0x00000000"/>
      <register type="OA" address="0x00013560" value="0x00004C20"/>
      <register type="OA" address="0x00013564" value="0x00000000"/>
      <register type="OA" address="0x00013760" value="0x00004C20"/>
      <register type="OA" address="0x00013764" value="0x00000000"/>
      <register type="OA" address="0x00013368" value="0x00004C21"/>
      <register type="OA" address="0x0001336C" value="0x00000000"/>
      <register type="OA" address="0x00013568" value="0x00004C21"/>
      <register type="OA" address="0x0001356C" value="0x00000000"/>
      <register type="OA" address="0x00013768" value="0x00004C21"/>
      <register type="OA" address="0x0001376C" value="0x00000000"/>
      <register type="OA" address="0x00013370" value="0x00004003"/>
      <register type="OA" address="0x00013374" value="0x00000000"/>
      <register type="OA" address="0x00013570" value="0x00004003"/>
      <register type="OA" address="0x00013574" value="0x00000000"/>
      <register type="OA" address="0x00013770" value="0x00004003"/>
      <register type="OA" address="0x00013774" value="0x00000000"/>
      <register type="OA" address="0x00013378" value="0x00004004"/>
      <register type="OA" address="0x0001337C" value="0x00000000"/>
      <register type="OA" address="0x00013578" value="0x00004004"/>
      <register type="OA" address="0x0001357C" value="0x00000000"/>
      <register type="OA" address="0x00013778" value="0x00004004"/>
      <register type="OA" address="0x0001377C" value="0x00000000"/>
      <register type="OA" address="0x00013380" value="0x00004005"/>
      <register type="OA" address="0x00013384" value="0x00000000"/>
      <register type="OA" address="0x00013580" value="0x00004005"/>
      <register type="OA" address="0x00013584" value="0x00000000"/>
      <register type="OA" address="0x00013780" value="0x00004005"/>
      <register type="OA" address="0x00013784" value="0x00000000"/>
      <register type="OA" address="0x00013388" value="0x00004006"/>
      <register type="OA" address="0x0001338C" value="0x00000000"/>
      <register type="OA" address="0x00013588" value="0x00004006"/>
      <register type="OA" address="0x0001358C" value="0x00000000"/>
      <register type="OA" address="0x00013788" value="0x00004006"/>
      <register type="OA" address="0x0001378C" value="0x00000000"/>
      <register type="OA" address="0x00013390" value="0x00004A02"/>
      <register type="OA" address="0x00013394" value="0x00000000"/>
      <register type="OA" address="0x00013590" value="0x00004A02"/>
      <register type="OA" address="0x00013594" value="0x00000000"/>
      <register type="OA" address="0x00013790" value="0x00004A02"/>
      <register type="OA" address="0x00013794" value="0x00000000"/>
      <register type="OA" address="0x00013398" value="0x00006801"/>
      <register type="OA" address="0x0001339C" value="0x00000000"/>
      <register type="OA" address="0x00013598" value="0x00006801"/>
      <register type="OA" address="0x0001359C" value="0x00000000"/>
      <register type="OA" address="0x00013798" value="0x00006801"/>
      <register type="OA" address="0x0001379C" value="0x00000000"/>
      <register type="OA" address="0x000133A0" value="0x00006802"/>
      <register type="OA" address="0x000133A4" value="0x00000000"/>
      <register type="OA" address="0x000135A0" value="0x00006802"/>
      <register type="OA" address="0x000135A4" value="0x00000000"/>
      <register type="OA" address="0x000137A0" value="0x00006802"/>
      <register type="OA" address="0x000137A4" value="0x00000000"/>
      <register type="OA" address="0x000133A8" value="0x00005E05"/>
      <register type="OA" address="0x000133AC" value="0x00000000"/>
      <register type="OA" address="0x000135A8" value="0x00005E05"/>
      <register type="OA" address="0x000135AC" value="0x00000000"/>
      <register type="OA" address="0x000137A8" value="0x00005E05"/>
      <register type="OA" address="0x000137AC" value="0x00000000"/>
    </register_config>
  </set>
  <set symbol_name="DeviceCacheProfile" name="DeviceCacheProfile" chipset="PTL" hw_config_guid="89acd6f6-6559-4aae-8178-e3d475c2af4e"
       underscore_name="device_cache_profile" mdapi_supported_apis="VK OGL OCL IO" oa_format="576B_PEC64LL">
    <counter symbol_name="GpuTime" name="GPU Time Elapsed" units="ns" data_type="uint64" semantic_type="event"
      description="Length of the window by the GPU's own timestamp, busy or not."
      equation="GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV"
      underscore_name="gpu_time" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GpuCoreClocks" name="GPU Core Clocks" units="cycles" data_type="uint64" semantic_type="event"
      description="Clock ticks that the GPU core made in the window. Most percentages are taken over this."
      equation="GPU_CLOCK 0 READ"
      underscore_name="gpu_core_clocks" mdapi_group="GPU" mdapi_usage_flags="Tier1 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AvgGpuCoreFrequency" name="AVG GPU Core Frequency" units="hz" data_type="uint64" semantic_type="event"
      description="Core clock ticks divided by elapsed time. A drop under steady load points to a power or thermal limit."
      equation="$GpuCoreClocks 1000000000 UMUL $GpuTime UDIV" max_equation="$GpuMaxFrequency"
      underscore_name="avg_gpu_core_frequency" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_BUSY" name="GPU Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with work on at least one engine. Well under 100 % in a slow program means that the GPU is waiting, usually for the CPU or for vsync."
      equation="PEC 32 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="gpu_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="IA_VERTEX" name="IA Vertex" units="events" data_type="uint64" semantic_type="event"
      description="Vertices that draw calls fed to the input assembler. Many vertices for few pixels call for coarser levels of detail."
      equation="PEC 33 READ"
      underscore_name="ia_vertex" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPGPU_THREADGROUP_COUNT" name="GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Compute workgroups launched onto the Xe cores."
      equation="PEC 0 READ"
      underscore_name="gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ASYNC_GPGPU_THREADGROUP_COUNT" name="Async GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Workgroups launched as asynchronous compute, which can run beside rendering."
      equation="PEC 1 READ"
      underscore_name="async_gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_SAMPLE_OUTPUT" name="Rasterizer Sample Output" units="events" data_type="uint64" semantic_type="event"
      description="Samples that primitives covered. Several times the size of the render target in each frame means overdraw."
      equation="PEC 34 READ"
      underscore_name="rasterizer_sample_output" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AMFS_L3_ACCESS" name="AMFS L3 Access" units="events" data_type="uint64" semantic_type="event"
      description="L3 lookups made for texture-space shading (the AMFS unit)."
      equation="PEC 35 READ"
      underscore_name="amfs_l3_access" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AMFS_L3_ATOMIC" name="AMFS L3 Atomic" units="events" data_type="uint64" semantic_type="event"
      description="Atomic operations in L3 made for texture-space shading (the AMFS unit)."
      equation="PEC 36 READ"
      underscore_name="amfs_l3_atomic" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AMFS_L3_HIT" name="AMFS L3 Hit" units="events" data_type="uint64" semantic_type="event"
      description="L3 lookups for texture-space shading (the AMFS unit) that needed no trip to memory."
      equation="PEC 37 READ"
      underscore_name="amfs_l3_hit" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AMFS_L3_WRITE" name="AMFS L3 Write" units="events" data_type="uint64" semantic_type="event"
      description="L3 stores made for texture-space shading (the AMFS unit)."
      equation="PEC 38 READ"
      underscore_name="amfs_l3_write" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COLOR_L3_ACCESS" name="Color L3 Access" units="events" data_type="uint64" semantic_type="event"
      description="Render target traffic that got past the render cache and reached L3."
      equation="PEC 39 READ"
      underscore_name="color_l3_access" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COLOR_L3_HIT" name="Color L3 Hit" units="events" data_type="uint64" semantic_type="event"
      description="Render target traffic that L3 served without going to memory."
      equation="PEC 40 READ"
      underscore_name="color_l3_hit" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ICACHE_L3_HIT" name="ICache L3 Hit" units="events" data_type="uint64" semantic_type="event"
      description="Shader code fetches that L3 served without going to memory."
      equation="PEC 41 READ"
      underscore_name="icache_l3_hit" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ICACHE_L3_READ" name="ICache L3 Read" units="events" data_type="uint64" semantic_type="event"
      description="Shader code fetches that got past the instruction cache and reached L3."
      equation="PEC 42 READ"
      underscore_name="icache_l3_read" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_L3_HIT" name="Load Store Cache L3 Hit" units="events" data_type="uint64" semantic_type="event"
      description="Requests from the L1 data caches that L3 served without going to memory."
      equation="PEC 43 READ"
      underscore_name="load_store_cache_l3_hit" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_L3_READ" name="Load Store Cache L3 Read" units="events" data_type="uint64" semantic_type="event"
      description="Lines that the L1 data caches fetched from L3."
      equation="PEC 44 READ"
      underscore_name="load_store_cache_l3_read" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_L3_WRITE" name="Load Store Cache L3 Write" units="events" data_type="uint64" semantic_type="event"
      description="Lines that the L1 data caches passed down to L3."
      equation="PEC 45 READ"
      underscore_name="load_store_cache_l3_write" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SAMPLER_L3_HIT" name="Sampler L3 Hit" units="events" data_type="uint64" semantic_type="event"
      description="Texture fetches that L3 served without going to memory."
      equation="PEC 46 READ"
      underscore_name="sampler_l3_hit" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SAMPLER_L3_READ" name="Sampler L3 Read" units="events" data_type="uint64" semantic_type="event"
      description="Texture fetches that got past the samplers' caches and reached L3."
      equation="PEC 47 READ"
      underscore_name="sampler_l3_read" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="Z_L3_ACCESS" name="Z L3 Access" units="events" data_type="uint64" semantic_type="event"
      description="Depth buffer traffic that got past the depth cache and reached L3."
      equation="PEC 48 READ"
      underscore_name="z_l3_access" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="Z_L3_HIT" name="Z L3 Hit" units="events" data_type="uint64" semantic_type="event"
      description="Depth buffer traffic that L3 served without going to memory."
      equation="PEC 49 READ"
      underscore_name="z_l3_hit" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_ATOMIC_ACCESS" name="L3 Atomic Access" units="events" data_type="uint64" semantic_type="event"
      description="Atomic operations carried out in the L3 banks. Those on one address queue behind each other."
      equation="PEC 54 READ"
      underscore_name="l3_atomic_access" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_HIT" name="L3 Hit" units="events" data_type="uint64" semantic_type="event"
      description="L3 lookups served without going to memory."
      equation="PEC 55 READ"
      underscore_name="l3_hit" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_MISS" name="L3 Miss" units="events" data_type="uint64" semantic_type="event"
      description="L3 lookups that had to go on to memory. Many misses for each hit mean a working set that does not fit, or scattered access."
      equation="PEC 56 READ"
      underscore_name="l3_miss" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_READ" name="L3 Read" units="events" data_type="uint64" semantic_type="event"
      description="Reads that reached the L3 (device) cache, one for each 64-byte line."
      equation="PEC 57 READ"
      underscore_name="l3_read" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_WRITE" name="L3 Write" units="events" data_type="uint64" semantic_type="event"
      description="Writes that reached the L3 (device) cache, one for each 64-byte line."
      equation="PEC 59 READ"
      underscore_name="l3_write" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_L3_READ" name="GPU Memory L3 Read" units="events" data_type="uint64" semantic_type="event"
      description="Memory fetches made to fill L3 after a miss."
      equation="PEC 60 READ"
      underscore_name="gpu_memory_l3_read" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_L3_WRITE" name="GPU Memory L3 Write" units="events" data_type="uint64" semantic_type="event"
      description="Memory stores made as L3 gave up lines."
      equation="PEC 61 READ"
      underscore_name="gpu_memory_l3_write" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_READ" name="GPU Memory Read" units="events" data_type="uint64" semantic_type="event"
      description="Read requests that left through the GPU's memory interface (GTI), from any unit."
      equation="PEC 62 READ"
      underscore_name="gpu_memory_read" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_WRITE" name="GPU Memory Write" units="events" data_type="uint64" semantic_type="event"
      description="Write requests that left through the GPU's memory interface (GTI), from any unit."
      equation="PEC 63 READ"
      underscore_name="gpu_memory_write" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <register_config type="OA">
      <register type="OA" address="0x00013000" value="0x00001801"/>
      <register type="OA" address="0x00013004" value="0x00000000"/>
      <register type="OA" address="0x00013008" value="0x00001802"/>
      <register type="OA" address="0x0001300C" value="0x00000000"/>
      <register type="OA" address="0x00013300" value="0x00005A00"/>
      <register type="OA" address="0x00013304" value="0x00000000"/>
      <register type="OA" address="0x00013500" value="0x00005A00"/>
      <register type="OA" address="0x00013504" value="0x00000000"/>
      <register type="OA" address="0x00013700" value="0x00005A00"/>
      <register type="OA" address="0x00013704" value="0x00000000"/>
      <register type="OA" address="0x00013308" value="0x00004405"/>
      <register type="OA" address="0x0001330C" value="0x00000000"/>
      <register type="OA" address="0x00013508" value="0x00004405"/>
      <register type="OA" address="0x0001350C" value="0x00000000"/>
      <register type="OA" address="0x00013708" value="0x00004405"/>
      <register type="OA" address="0x0001370C" value="0x00000000"/>
      <register type="OA" address="0x00013310" value="0x00006805"/>
      <register type="OA" address="0x00013314" value="0x00000000"/>
      <register type="OA" address="0x00013510" value="0x00006805"/>
      <register type="OA" address="0x00013514" value="0x00000000"/>
      <register type="OA" address="0x00013710" value="0x00006805"/>
      <register type="OA" address="0x00013714" value="0x00000000"/>
      <register type="OA" address="0x00013318" value="0x00006017"/>
      <register type="OA" address="0x0001331C" value="0x00000000"/>
      <register type="OA" address="0x00013518" value="0x00006017"/>
      <register type="OA" address="0x0001351C" value="0x00000000"/>
      <register type="OA" address="0x00013718" value="0x00006017"/>
      <register type="OA" address="0x0001371C" value="0x00000000"/>
      <register type="OA" address="0x00013320" value="0x00006019"/>
      <register type="OA" address="0x00013324" value="0x00000000"/>
      <register type="OA" address="0x00013520" value="0x00006019"/>
      <register type="OA" address="0x00013524" value="0x00000000"/>
      <register type="OA" address="0x00013720" value="0x00006019"/>
      <register type="OA" address="0x00013724" value="0x00000000"/>
      <register type="OA" address="0x00013328" value="0x00006016"/>
      <register type="OA" address="0x0001332C" value="0x00000000"/>
      <register type="OA" address="0x00013528" value="0x00006016"/>
      <register type="OA" address="0x0001352C" value="0x00000000"/>
      <register type="OA" address="0x00013728" value="0x00006016"/>
      <register type="OA" address="0x0001372C" value="0x00000000"/>
      <register type="OA" address="0x00013330" value="0x00006018"/>
      <register type="OA" address="0x00013334" value="0x00000000"/>
      <register type="OA" address="0x00013530" value="0x00006018"/>
      <register type="OA" address="0x00013534" value="0x00000000"/>
      <register type="OA" address="0x00013730" value="0x00006018"/>
      <register type="OA" address="0x00013734" value="0x00000000"/>
      <register type="OA" address="0x00013338" value="0x0000600B"/>
      <register type="OA" address="0x0001333C" value="0x00000000"/>
      <register type="OA" address="0x00013538" value="0x0000600B"/>
      <register type="OA" address="0x0001353C" value="0x00000000"/>
      <register type="OA" address="0x00013738" value="0x0000600B"/>
      <register type="OA" address="0x0001373C" value="0x00000000"/>
      <register type="OA" address="0x00013340" value="0x0000600C"/>
      <register type="OA" address="0x00013344" value="0x00000000"/>
      <register type="OA" address="0x00013540" value="0x0000600C"/>
      <register type="OA" address="0x00013544" value="0x00000000"/>
      <register type="OA" address="0x00013740" value="0x0000600C"/>
      <register type="OA" address="0x00013744" value="0x00000000"/>
      <register type="OA" address="0x00013348" value="0x00006008"/>
      <register type="OA" address="0x0001334C" value="0x00000000"/>
      <register type="OA" address="0x00013548" value="0x00006008"/>
      <register type="OA" address="0x0001354C" value="0x00000000"/>
      <register type="OA" address="0x00013748" value="0x00006008"/>
      <register type="OA" address="0x0001374C" value="0x00000000"/>
      <register type="OA" address="0x00013350" value="0x00006007"/>
      <register type="OA" address="0x00013354" value="0x00000000"/>
      <register type="OA" address="0x00013550" value="0x00006007"/>
      <register type="OA" address="0x00013554" value="0x00000000"/>
      <register type="OA" address="0x00013750" value="0x00006007"/>
      <register type="OA" address="0x00013754" value="0x00000000"/>
      <register type="OA" address="0x00013358" value="0x0000601C"/>
      <register type="OA" address="0x0001335C" value="0x00000000"/>
      <register type="OA" address="0x00013558" value="0x0000601C"/>
      <register type="OA" address="0x0001355C" value="0x00000000"/>
      <register type="OA" address="0x00013758" value="0x0000601C"/>
      <register type="OA" address="0x0001375C" value="0x00000000"/>
      <register type="OA" address="0x00013360" value="0x0000601A"/>
      <register type="OA" address="0x00013364" value="0x00000000"/>
      <register type="OA" address="0x00013560" value="0x0000601A"/>
      <register type="OA" address="0x00013564" value="0x00000000"/>
      <register type="OA" address="0x00013760" value="0x0000601A"/>
      <register type="OA" address="0x00013764" value="0x00000000"/>
      <register type="OA" address="0x00013368" value="0x0000601B"/>
      <register type="OA" address="0x0001336C" value="0x00000000"/>
      <register type="OA" address="0x00013568" value="0x0000601B"/>
      <register type="OA" address="0x0001356C" value="0x00000000"/>
      <register type="OA" address="0x00013768" value="0x0000601B"/>
      <register type="OA" address="0x0001376C" value="0x00000000"/>
      <register type="OA" address="0x00013370" value="0x0000600A"/>
      <register type="OA" address="0x00013374" value="0x00000000"/>
      <register type="OA" address="0x00013570" value="0x0000600A"/>
      <register type="OA" address="0x00013574" value="0x00000000"/>
      <register type="OA" address="0x00013770" value="0x0000600A"/>
      <register type="OA" address="0x00013774" value="0x00000000"/>
      <register type="OA" address="0x00013378" value="0x00006009"/>
      <register type="OA" address="0x0001337C" value="0x00000000"/>
      <register type="OA" address="0x00013578" value="0x00006009"/>
      <register type="OA" address="0x0001357C" value="0x00000000"/>
      <register type="OA" address="0x00013778" value="0x00006009"/>
      <register type="OA" address="0x0001377C" value="0x00000000"/>
      <register type="OA" address="0x00013380" value="0x0000600D"/>
      <register type="OA" address="0x00013384" value="0x00000000"/>
      <register type="OA" address="0x00013580" value="0x0000600D"/>
      <register type="OA" address="0x00013584" value="0x00000000"/>
      <register type="OA" address="0x00013780" value="0x0000600D"/>
      <register type="OA" address="0x00013784" value="0x00000000"/>
      <register type="OA" address="0x00013388" value="0x0000600E"/>
      <register type="OA" address="0x0001338C" value="0x00000000"/>
      <register type="OA" address="0x00013588" value="0x0000600E"/>
      <register type="OA" address="0x0001358C" value="0x00000000"/>
      <register type="OA" address="0x00013788" value="0x0000600E"/>
      <register type="OA" address="0x0001378C" value="0x00000000"/>
      <register type="OA" address="0x00013390" value="0x00006014"/>
      <register type="OA" address="0x00013394" value="0x00000000"/>
      <register type="OA" address="0x00013590" value="0x00006014"/>
      <register type="OA" address="0x00013594" value="0x00000000"/>
      <register type="OA" address="0x00013790" value="0x00006014"/>
      <register type="OA" address="0x00013794" value="0x00000000"/>
      <register type="OA" address="0x00013398" value="0x00006000"/>
      <register type="OA" address="0x0001339C" value="0x00000000"/>
      <register type="OA" address="0x00013598" value="0x00006000"/>
      <register type="OA" address="0x0001359C" value="0x00000000"/>
      <register type="OA" address="0x00013798" value="0x00006000"/>
      <register type="OA" address="0x0001379C" value="0x00000000"/>
      <register type="OA" address="0x000133A0" value="0x00006001"/>
      <register type="OA" address="0x000133A4" value="0x00000000"/>
      <register type="OA" address="0x000135A0" value="0x00006001"/>
      <register type="OA" address="0x000135A4" value="0x00000000"/>
      <register type="OA" address="0x000137A0" value="0x00006001"/>
      <register type="OA" address="0x000137A4" value="0x00000000"/>
      <register type="OA" address="0x000133A8" value="0x00006013"/>
      <register type="OA" address="0x000133AC" value="0x00000000"/>
      <register type="OA" address="0x000135A8" value="0x00006013"/>
      <register type="OA" address="0x000135AC" value="0x00000000"/>
      <register type="OA" address="0x000137A8" value="0x00006013"/>
      <register type="OA" address="0x000137AC" value="0x00000000"/>
      <register type="OA" address="0x000133B0" value="0x00006002"/>
      <register type="OA" address="0x000133B4" value="0x00000000"/>
      <register type="OA" address="0x000135B0" value="0x00006002"/>
      <register type="OA" address="0x000135B4" value="0x00000000"/>
      <register type="OA" address="0x000137B0" value="0x00006002"/>
      <register type="OA" address="0x000137B4" value="0x00000000"/>
      <register type="OA" address="0x000133B8" value="0x00006012"/>
      <register type="OA" address="0x000133BC" value="0x00000000"/>
      <register type="OA" address="0x000135B8" value="0x00006012"/>
      <register type="OA" address="0x000135BC" value="0x00000000"/>
      <register type="OA" address="0x000137B8" value="0x00006012"/>
      <register type="OA" address="0x000137BC" value="0x00000000"/>
      <register type="OA" address="0x000133C0" value="0x00006011"/>
      <register type="OA" address="0x000133C4" value="0x00000000"/>
      <register type="OA" address="0x000135C0" value="0x00006011"/>
      <register type="OA" address="0x000135C4" value="0x00000000"/>
      <register type="OA" address="0x000137C0" value="0x00006011"/>
      <register type="OA" address="0x000137C4" value="0x00000000"/>
      <register type="OA" address="0x000133C8" value="0x0000600F"/>
      <register type="OA" address="0x000133CC" value="0x00000000"/>
      <register type="OA" address="0x000135C8" value="0x0000600F"/>
      <register type="OA" address="0x000135CC" value="0x00000000"/>
      <register type="OA" address="0x000137C8" value="0x0000600F"/>
      <register type="OA" address="0x000137CC" value="0x00000000"/>
      <register type="OA" address="0x000133D0" value="0x00006015"/>
      <register type="OA" address="0x000133D4" value="0x00000000"/>
      <register type="OA" address="0x000135D0" value="0x00006015"/>
      <register type="OA" address="0x000135D4" value="0x00000000"/>
      <register type="OA" address="0x000137D0" value="0x00006015"/>
      <register type="OA" address="0x000137D4" value="0x00000000"/>
      <register type="OA" address="0x000133D8" value="0x00006010"/>
      <register type="OA" address="0x000133DC" value="0x00000000"/>
      <register type="OA" address="0x000135D8" value="0x00006010"/>
      <register type="OA" address="0x000135DC" value="0x00000000"/>
      <register type="OA" address="0x000137D8" value="0x00006010"/>
      <register type="OA" address="0x000137DC" value="0x00000000"/>
      <register type="OA" address="0x000133E0" value="0x00005E00"/>
      <register type="OA" address="0x000133E4" value="0x00000000"/>
      <register type="OA" address="0x000135E0" value="0x00005E00"/>
      <register type="OA" address="0x000135E4" value="0x00000000"/>
      <register type="OA" address="0x000137E0" value="0x00005E00"/>
      <register type="OA" address="0x000137E4" value="0x00000000"/>
      <register type="OA" address="0x000133E8" value="0x00005E01"/>
      <register type="OA" address="0x000133EC" value="0x00000000"/>
      <register type="OA" address="0x000135E8" value="0x00005E01"/>
      <register type="OA" address="0x000135EC" value="0x00000000"/>
      <register type="OA" address="0x000137E8" value="0x00005E01"/>
      <register type="OA" address="0x000137EC" value="0x00000000"/>
      <register type="OA" address="0x000133F0" value="0x00005E02"/>
      <register type="OA" address="0x000133F4" value="0x00000000"/>
      <register type="OA" address="0x000135F0" value="0x00005E02"/>
      <register type="OA" address="0x000135F4" value="0x00000000"/>
      <register type="OA" address="0x000137F0" value="0x00005E02"/>
      <register type="OA" address="0x000137F4" value="0x00000000"/>
      <register type="OA" address="0x000133F8" value="0x00005E03"/>
      <register type="OA" address="0x000133FC" value="0x00000000"/>
      <register type="OA" address="0x000135F8" value="0x00005E03"/>
      <register type="OA" address="0x000135FC" value="0x00000000"/>
      <register type="OA" address="0x000137F8" value="0x00005E03"/>
      <register type="OA" address="0x000137FC" value="0x00000000"/>
    </register_config>
  </set>
  <set symbol_name="MemoryProfile" name="MemoryProfile" chipset="PTL" hw_config_guid="9a4e83b3-2f9b-4d09-a9b7-256b7e7ad536"
       underscore_name="memory_profile" mdapi_supported_apis="VK OGL OCL IO" oa_format="576B_PEC64LL">
    <counter symbol_name="GpuTime" name="GPU Time Elapsed" units="ns" data_type="uint64" semantic_type="event"
      description="Length of the window by the GPU's own timestamp, busy or not."
      equation="GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV"
      underscore_name="gpu_time" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GpuCoreClocks" name="GPU Core Clocks" units="cycles" data_type="uint64" semantic_type="event"
      description="Clock ticks that the GPU core made in the window. Most percentages are taken over this."
      equation="GPU_CLOCK 0 READ"
      underscore_name="gpu_core_clocks" mdapi_group="GPU" mdapi_usage_flags="Tier1 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AvgGpuCoreFrequency" name="AVG GPU Core Frequency" units="hz" data_type="uint64" semantic_type="event"
      description="Core clock ticks divided by elapsed time. A drop under steady load points to a power or thermal limit."
      equation="$GpuCoreClocks 1000000000 UMUL $GpuTime UDIV" max_equation="$GpuMaxFrequency"
      underscore_name="avg_gpu_core_frequency" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_BUSY" name="GPU Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with work on at least one engine. Well under 100 % in a slow program means that the GPU is waiting, usually for the CPU or for vsync."
      equation="PEC 32 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="gpu_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="IA_VERTEX" name="IA Vertex" units="events" data_type="uint64" semantic_type="event"
      description="Vertices that draw calls fed to the input assembler. Many vertices for few pixels call for coarser levels of detail."
      equation="PEC 33 READ"
      underscore_name="ia_vertex" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPGPU_THREADGROUP_COUNT" name="GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Compute workgroups launched onto the Xe cores."
      equation="PEC 0 READ"
      underscore_name="gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ASYNC_GPGPU_THREADGROUP_COUNT" name="Async GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Workgroups launched as asynchronous compute, which can run beside rendering."
      equation="PEC 1 READ"
      underscore_name="async_gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_SAMPLE_OUTPUT" name="Rasterizer Sample Output" units="events" data_type="uint64" semantic_type="event"
      description="Samples that primitives covered. Several times the size of the render target in each frame means overdraw."
      equation="PEC 34 READ"
      underscore_name="rasterizer_sample_output" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMPRESSOR_INPUT" name="Compressor Input" units="events" data_type="uint64" semantic_type="event"
      description="256-byte blocks offered to lossless surface compression. The gap to the compressor's output is the write traffic saved."
      equation="PEC 35 READ"
      underscore_name="compressor_input" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMPRESSOR_OUTPUT" name="Compressor Output" units="events" data_type="uint64" semantic_type="event"
      description="256-byte blocks left after lossless surface compression. Close to the input means that the data hardly compresses."
      equation="PEC 36 READ"
      underscore_name="compressor_output" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_32B_TRANSACTION_READ" name="GPU Memory 32b Transaction Read" units="events" data_type="uint64" semantic_type="event"
      description="Memory reads that moved half a cache line (32 bytes)."
      equation="PEC 37 READ"
      underscore_name="gpu_memory_32_b_transaction_read" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_32B_TRANSACTION_WRITE" name="GPU Memory 32b Transaction Write" units="events" data_type="uint64" semantic_type="event"
      description="Memory writes that moved half a cache line (32 bytes)."
      equation="PEC 38 READ"
      underscore_name="gpu_memory_32_b_transaction_write" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_64B_TRANSACTION_READ" name="GPU Memory 64b Transaction Read" units="events" data_type="uint64" semantic_type="event"
      description="Memory reads that moved a whole cache line (64 bytes)."
      equation="PEC 39 READ"
      underscore_name="gpu_memory_64_b_transaction_read" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_64B_TRANSACTION_WRITE" name="GPU Memory 64b Transaction Write" units="events" data_type="uint64" semantic_type="event"
      description="Memory writes that moved a whole cache line (64 bytes)."
      equation="PEC 40 READ"
      underscore_name="gpu_memory_64_b_transaction_write" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_READ" name="GPU Memory Byte Read" units="bytes" data_type="uint64" semantic_type="event"
      description="Data fetched from the GPU's memory: system RAM on an integrated part, VRAM on a card."
      equation="PEC 41 READ"
      underscore_name="gpu_memory_byte_read" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_WRITE" name="GPU Memory Byte Write" units="bytes" data_type="uint64" semantic_type="event"
      description="Data stored to the GPU's memory: system RAM on an integrated part, VRAM on a card."
      equation="PEC 42 READ"
      underscore_name="gpu_memory_byte_write" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_READ_RATE" name="GPU Memory Byte Read Rate" units="gbps" data_type="float" semantic_type="throughput"
      description="How fast data came from the GPU's memory. Add the write rate and compare with the memory's peak."
      equation="PEC 41 READ $GpuTime FDIV"
      underscore_name="gpu_memory_byte_read_rate" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_WRITE_RATE" name="GPU Memory Byte Write Rate" units="gbps" data_type="float" semantic_type="throughput"
      description="How fast data went to the GPU's memory. Add the read rate and compare with the memory's peak."
      equation="PEC 42 READ $GpuTime FDIV"
      underscore_name="gpu_memory_byte_write_rate" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_L3_READ" name="GPU Memory L3 Read" units="events" data_type="uint64" semantic_type="event"
      description="Memory fetches made to fill L3 after a miss."
      equation="PEC 43 READ"
      underscore_name="gpu_memory_l3_read" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_L3_WRITE" name="GPU Memory L3 Write" units="events" data_type="uint64" semantic_type="event"
      description="Memory stores made as L3 gave up lines."
      equation="PEC 44 READ"
      underscore_name="gpu_memory_l3_write" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TLB_MISS" name="TLB Miss" units="events" data_type="uint64" semantic_type="event"
      description="Address translations, from any engine, that no TLB held. Many suggest access scattered over a lot of pages."
      equation="PEC 46 READ"
      underscore_name="tlb_miss" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_ATOMIC_ACCESS" name="L3 Atomic Access" units="events" data_type="uint64" semantic_type="event"
      description="Atomic operations carried out in the L3 banks. Those on one address queue behind each other."
      equation="PEC 47 READ"
      underscore_name="l3_atomic_access" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_HIT" name="L3 Hit" units="events" data_type="uint64" semantic_type="event"
      description="L3 lookups served without going to memory."
      equation="PEC 49 READ"
      underscore_name="l3_hit" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_MISS" name="L3 Miss" units="events" data_type="uint64" semantic_type="event"
      description="L3 lookups that had to go on to memory. Many misses for each hit mean a working set that does not fit, or scattered access."
      equation="PEC 51 READ"
      underscore_name="l3_miss" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_READ" name="L3 Read" units="events" data_type="uint64" semantic_type="event"
      description="Reads that reached the L3 (device) cache, one for each 64-byte line."
      equation="PEC 53 READ"
      underscore_name="l3_read" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_WRITE" name="L3 Write" units="events" data_type="uint64" semantic_type="event"
      description="Writes that reached the L3 (device) cache, one for each 64-byte line."
      equation="PEC 56 READ"
      underscore_name="l3_write" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_ACCESS" name="Load Store Cache Access" units="events" data_type="uint64" semantic_type="event"
      description="Lookups in the Xe cores' L1 data caches, hits and misses together."
      equation="PEC 2 READ"
      underscore_name="load_store_cache_access" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_BYTE_READ" name="Load Store Cache Byte Read" units="bytes" data_type="uint64" semantic_type="event"
      description="Data that shaders loaded through the L1 data cache. Shared local memory is counted apart."
      equation="PEC 3 READ"
      underscore_name="load_store_cache_byte_read" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_BYTE_WRITE" name="Load Store Cache Byte Write" units="bytes" data_type="uint64" semantic_type="event"
      description="Data that shaders stored through the L1 data cache. Shared local memory is counted apart."
      equation="PEC 4 READ"
      underscore_name="load_store_cache_byte_write" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_HIT" name="Load Store Cache Hit" units="events" data_type="uint64" semantic_type="event"
      description="Shader loads and stores that the Xe core's L1 data cache served itself."
      equation="PEC 5 READ"
      underscore_name="load_store_cache_hit" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_INPUT_AVAILABLE" name="Load Store Cache Input Available" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a request waiting at the L1 data cache, averaged over Xe cores. Far above the output-ready share, requests are backing up."
      equation="PEC 6 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="load_store_cache_input_available" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_NUMBER_OF_BANK_ACCESS_COUNT" name="Load Store Cache Number Of Bank Access Count" units="events" data_type="uint64" semantic_type="event"
      description="L1 data cache banks in use, added up clock by clock."
      equation="PEC 21 READ"
      underscore_name="load_store_cache_number_of_bank_access_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_OUTPUT_READY" name="Load Store Cache Output Ready" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which the L1 data cache had a result to hand back, averaged over Xe cores."
      equation="PEC 22 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="load_store_cache_output_ready" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="LOAD_STORE_CACHE_PARTIAL_WRITE_COUNT" name="Load Store Cache Partial Write Count" units="events" data_type="uint64" semantic_type="event"
      description="L1 stores that covered only part of a subsector. Many suggest narrow or scattered writes."
      equation="PEC 23 READ"
      underscore_name="load_store_cache_partial_write_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SLM_ACCESS_COUNT" name="SLM Access Count" units="events" data_type="uint64" semantic_type="event"
      description="Accesses to shared local memory, the scratch space of a workgroup. Set bank conflicts against this."
      equation="PEC 24 READ"
      underscore_name="slm_access_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SLM_BANK_CONFLICT_COUNT" name="SLM Bank Conflict Count" units="events" data_type="uint64" semantic_type="event"
      description="Shared local memory accesses that collided on a bank and so took turns. Padding the array or changing the stride usually cures it."
      equation="PEC 25 READ"
      underscore_name="slm_bank_conflict_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SLM_BYTE_READ" name="SLM Byte Read" units="bytes" data_type="uint64" semantic_type="event"
      description="Data that workgroups loaded from shared local memory."
      equation="PEC 26 READ"
      underscore_name="slm_byte_read" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SLM_BYTE_WRITE" name="SLM Byte Write" units="bytes" data_type="uint64" semantic_type="event"
      description="Data that workgroups stored in shared local memory."
      equation="PEC 27 READ"
      underscore_name="slm_byte_write" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_LOAD_STORE_CACHE_ATOMIC_MESSAGE_COUNT" name="XVE Load Store Cache Atomic Message Count" units="events" data_type="uint64" semantic_type="event"
      description="Atomic operations that shaders asked for on global memory."
      equation="PEC 28 READ"
      underscore_name="xve_load_store_cache_atomic_message_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_LOAD_STORE_CACHE_FENCE_MESSAGE_COUNT" name="XVE Load Store Cache Fence Message Count" units="messages" data_type="uint64" semantic_type="event"
      description="Memory fences that shaders asked for on global memory."
      equation="PEC 29 READ"
      underscore_name="xve_load_store_cache_fence_message_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_LOAD_STORE_CACHE_READ_MESSAGE_COUNT" name="XVE Load Store Cache Read Message Count" units="messages" data_type="uint64" semantic_type="event"
      description="Loads that shaders asked for from global memory. One message serves all the lanes of a thread."
      equation="PEC 30 READ"
      underscore_name="xve_load_store_cache_read_message_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_LOAD_STORE_CACHE_REGISTER_REQUEST_COUNT" name="XVE Load Store Cache Register Request Count" units="events" data_type="uint64" semantic_type="event"
      description="Registers of addresses and data carried from the vector engines to the L1 data cache."
      equation="PEC 31 READ"
      underscore_name="xve_load_store_cache_register_request_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_LOAD_STORE_CACHE_REGISTER_RESPONSE_COUNT" name="XVE Load Store Cache Register Response Count" units="events" data_type="uint64" semantic_type="event"
      description="Registers of results that the L1 data cache returned to the vector engines."
      equation="PEC 7 READ"
      underscore_name="xve_load_store_cache_register_response_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_LOAD_STORE_CACHE_WRITE_MESSAGE_COUNT" name="XVE Load Store Cache Write Message Count" units="messages" data_type="uint64" semantic_type="event"
      description="Stores that shaders asked for to global memory. One message serves all the lanes of a thread."
      equation="PEC 8 READ"
      underscore_name="xve_load_store_cache_write_message_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_SLM_ATOMIC_MESSAGE_COUNT" name="XVE SLM Atomic Message Count" units="events" data_type="uint64" semantic_type="event"
      description="Atomic operations that shaders asked for on shared local memory."
      equation="PEC 9 READ"
      underscore_name="xve_slm_atomic_message_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_SLM_FENCE_MESSAGE_COUNT" name="XVE SLM Fence Message Count" units="events" data_type="uint64" semantic_type="event"
      description="Memory fences that shaders asked for on shared local memory, usually with a barrier."
      equation="PEC 10 READ"
      underscore_name="xve_slm_fence_message_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_SLM_READ_MESSAGE_COUNT" name="XVE SLM Read Message Count" units="messages" data_type="uint64" semantic_type="event"
      description="Loads that shaders asked for from shared local memory."
      equation="PEC 11 READ"
      underscore_name="xve_slm_read_message_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_SLM_WRITE_MESSAGE_COUNT" name="XVE SLM Write Message Count" units="messages" data_type="uint64" semantic_type="event"
      description="Stores that shaders asked for to shared local memory."
      equation="PEC 12 READ"
      underscore_name="xve_slm_write_message_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COPY_ENGINE_READ_REQUEST" name="Copy Engine Read Request" units="events" data_type="uint64" semantic_type="event"
      description="Fetches that the copy (blitter) engine made from the source of a transfer."
      equation="PEC 57 READ"
      underscore_name="copy_engine_read_request" mdapi_group="Copy Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COPY_ENGINE_REQUEST_STALL" name="Copy Engine Request Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a copy engine had work and memory kept it waiting, averaged over the engines."
      equation="PEC 58 READ $CopyEngineTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="copy_engine_request_stall" mdapi_group="Copy Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COPY_ENGINE_WRITE_REQUEST" name="Copy Engine Write Request" units="events" data_type="uint64" semantic_type="event"
      description="Stores that the copy (blitter) engine made to the destination of a transfer."
      equation="PEC 59 READ"
      underscore_name="copy_engine_write_request" mdapi_group="Copy Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_LOAD_STORE_CACHE_READ_MESSAGE_COUNT" name="RT Load Store Cache Read Message Count" units="messages" data_type="uint64" semantic_type="event"
      description="Loads that ray traversal made through the L1 data cache."
      equation="PEC 13 READ"
      underscore_name="rt_load_store_cache_read_message_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_LOAD_STORE_CACHE_WRITE_FROM_MESSAGE_COUNT" name="RT Load Store Cache Write From Message Count" units="messages" data_type="uint64" semantic_type="event"
      description="Stores that ray traversal made through the L1 data cache."
      equation="PEC 14 READ"
      underscore_name="rt_load_store_cache_write_from_message_count" mdapi_group="L1 Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <register_config type="OA">
      <register type="OA" address="0x00013000" value="0x00001801"/>
      <register type="OA" address="0x00013004" value="0x00000000"/>
      <register type="OA" address="0x00013008" value="0x00001802"/>
      <register type="OA" address="0x0001300C" value="0x00000000"/>
      <register type="OA" address="0x00013010" value="0x00000A0B"/>
      <register type="OA" address="0x00013014" value="0x00000000"/>
      <register type="OA" address="0x00013018" value="0x00000A13"/>
      <register type="OA" address="0x0001301C" value="0x00000000"/>
      <register type="OA" address="0x00013020" value="0x00000A14"/>
      <register type="OA" address="0x00013024" value="0x00000000"/>
      <register type="OA" address="0x00013028" value="0x00000A0A"/>
      <register type="OA" address="0x0001302C" value="0x00000000"/>
      <register type="OA" address="0x00013030" value="0x00000A11"/>
      <register type="OA" address="0x00013034" value="0x00000000"/>
      <register type="OA" address="0x00013038" value="0x00000A10"/>
      <register type="OA" address="0x0001303C" value="0x00000000"/>
      <register type="OA" address="0x00013040" value="0x00000A01"/>
      <register type="OA" address="0x00013044" value="0x00000000"/>
      <register type="OA" address="0x00013048" value="0x00000A06"/>
      <register type="OA" address="0x0001304C" value="0x00000000"/>
      <register type="OA" address="0x00013050" value="0x00000A07"/>
      <register type="OA" address="0x00013054" value="0x00000000"/>
      <register type="OA" address="0x00013058" value="0x00000A04"/>
      <register type="OA" address="0x0001305C" value="0x00000000"/>
      <register type="OA" address="0x00013060" value="0x00000A05"/>
      <register type="OA" address="0x00013064" value="0x00000000"/>
      <register type="OA" address="0x00013068" value="0x00000A08"/>
      <register type="OA" address="0x0001306C" value="0x00000000"/>
      <register type="OA" address="0x00013070" value="0x00000A09"/>
      <register type="OA" address="0x00013074" value="0x00000000"/>
      <register type="OA" address="0x000130A8" value="0x00000A0C"/>
      <register type="OA" address="0x000130AC" value="0x00000000"/>
      <register type="OA" address="0x000130B0" value="0x00000A12"/>
      <register type="OA" address="0x000130B4" value="0x00000000"/>
      <register type="OA" address="0x000130B8" value="0x00000A0E"/>
      <register type="OA" address="0x000130BC" value="0x00000000"/>
      <register type="OA" address="0x000130C0" value="0x00000A17"/>
      <register type="OA" address="0x000130C4" value="0x00000000"/>
      <register type="OA" address="0x000130C8" value="0x00000A0D"/>
      <register type="OA" address="0x000130CC" value="0x00000000"/>
      <register type="OA" address="0x000130D0" value="0x00000A15"/>
      <register type="OA" address="0x000130D4" value="0x00000000"/>
      <register type="OA" address="0x000130D8" value="0x00000A16"/>
      <register type="OA" address="0x000130DC" value="0x00000000"/>
      <register type="OA" address="0x000130E0" value="0x00000A02"/>
      <register type="OA" address="0x000130E4" value="0x00000000"/>
      <register type="OA" address="0x000130E8" value="0x00000A03"/>
      <register type="OA" address="0x000130EC" value="0x00000000"/>
      <register type="OA" address="0x000130F0" value="0x00000A00"/>
      <register type="OA" address="0x000130F4" value="0x00000000"/>
      <register type="OA" address="0x000130F8" value="0x00000A0F"/>
      <register type="OA" address="0x000130FC" value="0x00000000"/>
      <register type="OA" address="0x00013300" value="0x00005A00"/>
      <register type="OA" address="0x00013304" value="0x00000000"/>
      <register type="OA" address="0x00013500" value="0x00005A00"/>
      <register type="OA" address="0x00013504" value="0x00000000"/>
      <register type="OA" address="0x00013700" value="0x00005A00"/>
      <register type="OA" address="0x00013704" value="0x00000000"/>
      <register type="OA" address="0x00013308" value="0x00004405"/>
      <register type="OA" address="0x0001330C" value="0x00000000"/>
      <register type="OA" address="0x00013508" value="0x00004405"/>
      <register type="OA" address="0x0001350C" value="0x00000000"/>
      <register type="OA" address="0x00013708" value="0x00004405"/>
      <register type="OA" address="0x0001370C" value="0x00000000"/>
      <register type="OA" address="0x00013310" value="0x00006805"/>
      <register type="OA" address="0x00013314" value="0x00000000"/>
      <register type="OA" address="0x00013510" value="0x00006805"/>
      <register type="OA" address="0x00013514" value="0x00000000"/>
      <register type="OA" address="0x00013710" value="0x00006805"/>
      <register type="OA" address="0x00013714" value="0x00000000"/>
      <register type="OA" address="0x00013318" value="0x00004600"/>
      <register type="OA" address="0x0001331C" value="0x00000000"/>
      <register type="OA" address="0x00013518" value="0x00004600"/>
      <register type="OA" address="0x0001351C" value="0x00000000"/>
      <register type="OA" address="0x00013718" value="0x00004600"/>
      <register type="OA" address="0x0001371C" value="0x00000000"/>
      <register type="OA" address="0x00013320" value="0x00004601"/>
      <register type="OA" address="0x00013324" value="0x00000000"/>
      <register type="OA" address="0x00013520" value="0x00004601"/>
      <register type="OA" address="0x00013524" value="0x00000000"/>
      <register type="OA" address="0x00013720" value="0x00004601"/>
      <register type="OA" address="0x00013724" value="0x00000000"/>
      <register type="OA" address="0x00013328" value="0x00005E08"/>
      <register type="OA" address="0x0001332C" value="0x00000000"/>
      <register type="OA" address="0x00013528" value="0x00005E08"/>
      <register type="OA" address="0x0001352C" value="0x00000000"/>
      <register type="OA" address="0x00013728" value="0x00005E08"/>
      <register type="OA" address="0x0001372C" value="0x00000000"/>
      <register type="OA" address="0x00013330" value="0x00005E09"/>
      <register type="OA" address="0x00013334" value="0x00000000"/>
      <register type="OA" address="0x00013530" value="0x00005E09"/>
      <register type="OA" address="0x00013534" value="0x00000000"/>
      <register type="OA" address="0x00013730" value="0x00005E09"/>
      <register type="OA" address="0x00013734" value="0x00000000"/>
      <register type="OA" address="0x00013338" value="0x00005E06"/>
      <register type="OA" address="0x0001333C" value="0x00000000"/>
      <register type="OA" address="0x00013538" value="0x00005E06"/>
      <register type="OA" address="0x0001353C" value="0x00000000"/>
      <register type="OA" address="0x00013738" value="0x00005E06"/>
      <register type="OA" address="0x0001373C" value="0x00000000"/>
      <register type="OA" address="0x00013340" value="0x00005E07"/>
      <register type="OA" address="0x00013344" value="0x00000000"/>
      <register type="OA" address="0x00013540" value="0x00005E07"/>
      <register type="OA" address="0x00013544" value="0x00000000"/>
      <register type="OA" address="0x00013740" value="0x00005E07"/>
      <register type="OA" address="0x00013744" value="0x00000000"/>
      <register type="OA" address="0x00013348" value="0x00005E0A"/>
      <register type="OA" address="0x0001334C" value="0x00000000"/>
      <register type="OA" address="0x00013548" value="0x00005E0A"/>
      <register type="OA" address="0x0001354C" value="0x00000000"/>
      <register type="OA" address="0x00013748" value="0x00005E0A"/>
      <register type="OA" address="0x0001374C" value="0x00000000"/>
      <register type="OA" address="0x00013350" value="0x00005E0B"/>
      <register type="OA" address="0x00013354" value="0x00000000"/>
      <register type="OA" address="0x00013550" value="0x00005E0B"/>
      <register type="OA" address="0x00013554" value="0x00000000"/>
      <register type="OA" address="0x00013750" value="0x00005E0B"/>
      <register type="OA" address="0x00013754" value="0x00000000"/>
      <register type="OA" address="0x00013358" value="0x00005E00"/>
      <register type="OA" address="0x0001335C" value="0x00000000"/>
      <register type="OA" address="0x00013558" value="0x00005E00"/>
      <register type="OA" address="0x0001355C" value="0x00000000"/>
      <register type="OA" address="0x00013758" value="0x00005E00"/>
      <register type="OA" address="0x0001375C" value="0x00000000"/>
      <register type="OA" address="0x00013360" value="0x00005E01"/>
      <register type="OA" address="0x00013364" value="0x00000000"/>
      <register type="OA" address="0x00013560" value="0x00005E01"/>
      <register type="OA" address="0x00013564" value="0x00000000"/>
      <register type="OA" address="0x00013760" value="0x00005E01"/>
      <register type="OA" address="0x00013764" value="0x00000000"/>
      <register type="OA" address="0x00013368" value="0x00005E04"/>
      <register type="OA" address="0x0001336C" value="0x00000000"/>
      <register type="OA" address="0x00013568" value="0x00005E04"/>
      <register type="OA" address="0x0001356C" value="0x00000000"/>
      <register type="OA" address="0x00013768" value="0x00005E04"/>
      <register type="OA" address="0x0001376C" value="0x00000000"/>
      <register type="OA" address="0x00013370" value="0x00005C00"/>
      <register type="OA" address="0x00013374" value="0x00000000"/>
      <register type="OA" address="0x00013570" value="0x00005C00"/>
      <register type="OA" address="0x00013574" value="0x00000000"/>
      <register type="OA" address="0x00013770" value="0x00005C00"/>
      <register type="OA" address="0x00013774" value="0x00000000"/>
      <register type="OA" address="0x00013378" value="0x00006002"/>
      <register type="OA" address="0x0001337C" value="0x00000000"/>
      <register type="OA" address="0x00013578" value="0x00006002"/>
      <register type="OA" address="0x0001357C" value="0x00000000"/>
      <register type="OA" address="0x00013778" value="0x00006002"/>
      <register type="OA" address="0x0001377C" value="0x00000000"/>
      <register type="OA" address="0x00013380" value="0x00006014"/>
      <register type="OA" address="0x00013384" value="0x00000000"/>
      <register type="OA" address="0x00013580" value="0x00006014"/>
      <register type="OA" address="0x00013584" value="0x00000000"/>
      <register type="OA" address="0x00013780" value="0x00006014"/>
      <register type="OA" address="0x00013784" value="0x00000000"/>
      <register type="OA" address="0x00013388" value="0x00006012"/>
      <register type="OA" address="0x0001338C" value="0x00000000"/>
      <register type="OA" address="0x00013588" value="0x00006012"/>
      <register type="OA" address="0x0001358C" value="0x00000000"/>
      <register type="OA" address="0x00013788" value="0x00006012"/>
      <register type="OA" address="0x0001378C" value="0x00000000"/>
      <register type="OA" address="0x00013390" value="0x00006000"/>
      <register type="OA" address="0x00013394" value="0x00000000"/>
      <register type="OA" address="0x00013590" value="0x00006000"/>
      <register type="OA" address="0x00013594" value="0x00000000"/>
      <register type="OA" address="0x00013790" value="0x00006000"/>
      <register type="OA" address="0x00013794" value="0x00000000"/>
      <register type="OA" address="0x00013398" value="0x00006011"/>
      <register type="OA" address="0x0001339C" value="0x00000000"/>
      <register type="OA" address="0x00013598" value="0x00006011"/>
      <register type="OA" address="0x0001359C" value="0x00000000"/>
      <register type="OA" address="0x00013798" value="0x00006011"/>
      <register type="OA" address="0x0001379C" value="0x00000000"/>
      <register type="OA" address="0x000133A0" value="0x00006001"/>
      <register type="OA" address="0x000133A4" value="0x00000000"/>
      <register type="OA" address="0x000135A0" value="0x00006001"/>
      <register type="OA" address="0x000135A4" value="0x00000000"/>
      <register type="OA" address="0x000137A0" value="0x00006001"/>
      <register type="OA" address="0x000137A4" value="0x00000000"/>
      <register type="OA" address="0x000133A8" value="0x0000600F"/>
      <register type="OA" address="0x000133AC" value="0x00000000"/>
      <register type="OA" address="0x000135A8" value="0x0000600F"/>
      <register type="OA" address="0x000135AC" value="0x00000000"/>
      <register type="OA" address="0x000137A8" value="0x0000600F"/>
      <register type="OA" address="0x000137AC" value="0x00000000"/>
      <register type="OA" address="0x000133B0" value="0x00006015"/>
      <register type="OA" address="0x000133B4" value="0x00000000"/>
      <register type="OA" address="0x000135B0" value="0x00006015"/>
      <register type="OA" address="0x000135B4" value="0x00000000"/>
      <register type="OA" address="0x000137B0" value="0x00006015"/>
      <register type="OA" address="0x000137B4" value="0x00000000"/>
      <register type="OA" address="0x000133B8" value="0x00006013"/>
      <register type="OA" address="0x000133BC" value="0x00000000"/>
      <register type="OA" address="0x000135B8" value="0x00006013"/>
      <register type="OA" address="0x000135BC" value="0x00000000"/>
      <register type="OA" address="0x000137B8" value="0x00006013"/>
      <register type="OA" address="0x000137BC" value="0x00000000"/>
      <register type="OA" address="0x000133C0" value="0x00006010"/>
      <register type="OA" address="0x000133C4" value="0x00000000"/>
      <register type="OA" address="0x000135C0" value="0x00006010"/>
      <register type="OA" address="0x000135C4" value="0x00000000"/>
      <register type="OA" address="0x000137C0" value="0x00006010"/>
      <register type="OA" address="0x000137C4" value="0x00000000"/>
      <register type="OA" address="0x000133C8" value="0x00006E00"/>
      <register type="OA" address="0x000133CC" value="0x00000000"/>
      <register type="OA" address="0x000135C8" value="0x00006E00"/>
      <register type="OA" address="0x000135CC" value="0x00000000"/>
      <register type="OA" address="0x000137C8" value="0x00006E00"/>
      <register type="OA" address="0x000137CC" value="0x00000000"/>
      <register type="OA" address="0x000133D0" value="0x00006E02"/>
      <register type="OA" address="0x000133D4" value="0x00000000"/>
      <register type="OA" address="0x000135D0" value="0x00006E02"/>
      <register type="OA" address="0x000135D4" value="0x00000000"/>
      <register type="OA" address="0x000137D0" value="0x00006E02"/>
      <register type="OA" address="0x000137D4" value="0x00000000"/>
      <register type="OA" address="0x000133D8" value="0x00006E01"/>
      <register type="OA" address="0x000133DC" value="0x00000000"/>
      <register type="OA" address="0x000135D8" value="0x00006E01"/>
      <register type="OA" address="0x000135DC" value="0x00000000"/>
      <register type="OA" address="0x000137D8" value="0x00006E01"/>
      <register type="OA" address="0x000137DC" value="0x00000000"/>
    </register_config>
  </set>
  <set symbol_name="RenderPipeProfile" name="RenderPipeProfile" chipset="PTL" hw_config_guid="37a30f4d-40b1-4ad5-aeab-592c72e22536"
       underscore_name="render_pipe_profile" mdapi_supported_apis="VK OGL OCL IO" oa_format="576B_PEC64LL">
    <counter symbol_name="GpuTime" name="GPU Time Elapsed" units="ns" data_type="uint64" semantic_type="event"
      description="Length of the window by the GPU's own timestamp, busy or not."
      equation="GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV"
      underscore_name="gpu_time" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GpuCoreClocks" name="GPU Core Clocks" units="cycles" data_type="uint64" semantic_type="event"
      description="Clock ticks that the GPU core made in the window. Most percentages are taken over this."
      equation="GPU_CLOCK 0 READ"
      underscore_name="gpu_core_clocks" mdapi_group="GPU" mdapi_usage_flags="Tier1 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AvgGpuCoreFrequency" name="AVG GPU Core Frequency" units="hz" data_type="uint64" semantic_type="event"
      description="Core clock ticks divided by elapsed time. A drop under steady load points to a power or thermal limit."
      equation="$GpuCoreClocks 1000000000 UMUL $GpuTime UDIV" max_equation="$GpuMaxFrequency"
      underscore_name="avg_gpu_core_frequency" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_BUSY" name="GPU Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with work on at least one engine. Well under 100 % in a slow program means that the GPU is waiting, usually for the CPU or for vsync."
      equation="PEC 32 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="gpu_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="IA_VERTEX" name="IA Vertex" units="events" data_type="uint64" semantic_type="event"
      description="Vertices that draw calls fed to the input assembler. Many vertices for few pixels call for coarser levels of detail."
      equation="PEC 33 READ"
      underscore_name="ia_vertex" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPGPU_THREADGROUP_COUNT" name="GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Compute workgroups launched onto the Xe cores."
      equation="PEC 0 READ"
      underscore_name="gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ASYNC_GPGPU_THREADGROUP_COUNT" name="Async GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Workgroups launched as asynchronous compute, which can run beside rendering."
      equation="PEC 1 READ"
      underscore_name="async_gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_SAMPLE_OUTPUT" name="Rasterizer Sample Output" units="events" data_type="uint64" semantic_type="event"
      description="Samples that primitives covered. Several times the size of the render target in each frame means overdraw."
      equation="PEC 34 READ"
      underscore_name="rasterizer_sample_output" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="CLIPPER_TRANSACTION_OUTPUT" name="Clipper Transaction Output" units="events" data_type="uint64" semantic_type="event"
      description="Hand-overs from the clipper to triangle setup (the strips-and-fans unit)."
      equation="PEC 37 READ"
      underscore_name="clipper_transaction_output" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="STREAMOUT_PRIMITIVE_STORAGE_NEED" name="Streamout Primitive Storage Need" units="events" data_type="uint64" semantic_type="event"
      description="Primitives for which transform feedback wanted room past the end of its buffer. Only the first geometry pipe is observed."
      equation="PEC 38 READ"
      underscore_name="streamout_primitive_storage_need" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COLOR_PIPE_CACHE_LATENCY2_STALL" name="Color Pipe Cache Latency2 Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which the colour pipe stood still, with as many render cache misses outstanding as it can track. Render target traffic is the limit."
      equation="PEC 44 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="color_pipe_cache_latency2_stall" mdapi_group="Color Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="PS_OUTPUT_AVAILABLE" name="PS Output Available" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with shaded pixels waiting for the pixel backend, averaged over Xe cores. Near 100 %, blending and writing set the pace."
      equation="PEC 2 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="ps_output_available" mdapi_group="Color Pipe" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AMFS_STALL_ALL_INPUT" name="AMFS Stall All Input" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which texture-space shading (the AMFS unit) held up both colour pipes, averaged over slices."
      equation="PEC 49 READ $SliceTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="amfs_stall_all_input" mdapi_group="AMFS" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AMFS_STALL_ANY_INPUT" name="AMFS Stall Any Input" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which texture-space shading (the AMFS unit) held up one colour pipe or both, averaged over slices."
      equation="PEC 50 READ $SliceTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="amfs_stall_any_input" mdapi_group="AMFS" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SAMPLER_ACTIVE" name="Sampler Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a sampler at work, averaged over Xe cores. Near 100 %, texturing sets the pace."
      equation="PEC 3 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="sampler_active" mdapi_group="Sampler" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SAMPLER_INPUT_AVAILABLE" name="Sampler Input Available" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a request waiting at a sampler, averaged over Xe cores. Far above the output-ready share, requests are backing up."
      equation="PEC 4 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="sampler_input_available" mdapi_group="Sampler" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SAMPLER_MEMORY_LATENCY_STALL" name="Sampler Memory Latency Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a sampler could take no more, with as many cache misses outstanding as it can track. Texture data is arriving too slowly."
      equation="PEC 5 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="sampler_memory_latency_stall" mdapi_group="Sampler" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="SAMPLER_OUTPUT_READY" name="Sampler Output Ready" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a sampler had a result to hand back, averaged over Xe cores."
      equation="PEC 6 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="sampler_output_ready" mdapi_group="Sampler" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_INPUT_AVAILABLE" name="Rasterizer Input Available" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a primitive waiting at the rasterizer, averaged over slices."
      equation="PEC 51 READ $SliceTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="rasterizer_input_available" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_OUTPUT_READY" name="Rasterizer Output Ready" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which the rasterizer had pixels to pass on, averaged over slices."
      equation="PEC 52 READ $SliceTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="rasterizer_output_ready" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_TRANSACTION_OUTPUT" name="Rasterizer Transaction Output" units="events" data_type="uint64" semantic_type="event"
      description="Blocks of pixels that the rasterizer handed to depth testing."
      equation="PEC 53 READ"
      underscore_name="rasterizer_transaction_output" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TASK_THREAD_EXIT_COUNT" name="Task Thread Exit Count" units="messages" data_type="uint64" semantic_type="event"
      description="Hardware threads of task (amplification) shaders that ran to their end."
      equation="PEC 21 READ"
      underscore_name="task_thread_exit_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TASK_THREADGROUP_COUNT" name="Task Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Workgroups launched for task (amplification) shaders, the stage ahead of mesh shaders."
      equation="PEC 22 READ"
      underscore_name="task_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREAD_DISPATCH_INPUT_AVAILABLE" name="Thread Dispatch Input Available" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a thread of any kind waiting to be launched, averaged over Xe cores. Low, with low occupancy, means that an earlier stage starves the shaders."
      equation="PEC 23 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="thread_dispatch_input_available" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREAD_DISPATCH_PS_ACTIVE" name="Thread Dispatch PS Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a fragment shader thread waiting to be launched, averaged over Xe cores."
      equation="PEC 24 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="thread_dispatch_ps_active" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREAD_DISPATCH_QUEUE0_ACTIVE" name="Thread Dispatch Queue0 Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a thread, other than a fragment shader, waiting in launch queue 0, averaged over Xe cores."
      equation="PEC 25 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="thread_dispatch_queue0_active" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREAD_DISPATCH_QUEUE0_STALL" name="Thread Dispatch Queue0 Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which launch queue 0 found no free thread slot, averaged over Xe cores. High means that the vector engines are full."
      equation="PEC 26 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="thread_dispatch_queue0_stall" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREAD_DISPATCH_QUEUE1_ACTIVE" name="Thread Dispatch Queue1 Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a thread, other than a fragment shader, waiting in launch queue 1, averaged over Xe cores."
      equation="PEC 27 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="thread_dispatch_queue1_active" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREAD_DISPATCH_QUEUE1_STALL" name="Thread Dispatch Queue1 Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which launch queue 1 found no free thread slot, averaged over Xe cores. High means that the vector engines are full."
      equation="PEC 28 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="thread_dispatch_queue1_stall" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREADGROUP_DISPATCH_QUEUE0_RESOURCE_STALL" name="Threadgroup Dispatch Queue0 Resource Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a workgroup in queue 0 could not start for want of shared local memory, a barrier or a like resource, averaged over Xe cores. This caps occupancy."
      equation="PEC 29 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="threadgroup_dispatch_queue0_resource_stall" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREADGROUP_DISPATCH_QUEUE1_RESOURCE_STALL" name="Threadgroup Dispatch Queue1 Resource Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a workgroup in queue 1 could not start for want of shared local memory, a barrier or a like resource, averaged over Xe cores. This caps occupancy."
      equation="PEC 30 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="threadgroup_dispatch_queue1_resource_stall" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_RENDER_ENGINE_DRAW_COUNT" name="Command Parser Render Engine Draw Count" units="events" data_type="uint64" semantic_type="event"
      description="Draw calls, mesh draws included, that the render engine took in. Many small ones are worth batching."
      equation="PEC 54 READ"
      underscore_name="command_parser_render_engine_draw_count" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AMFS_4X4_SHADING_REQUEST" name="AMFS 4x4 Shading Request" units="messages" data_type="uint64" semantic_type="event"
      description="Requests to shade a 4x4 block in texture space that the AMFS unit handled."
      equation="PEC 55 READ"
      underscore_name="amfs_4_x4_shading_request" mdapi_group="AMFS" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AMFS_CACHE_HIT" name="AMFS Cache Hit" units="events" data_type="uint64" semantic_type="event"
      description="Lookups that the texture-space shading (AMFS) unit answered from its own cache."
      equation="PEC 56 READ"
      underscore_name="amfs_cache_hit" mdapi_group="AMFS" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AMFS_CACHE_MISS" name="AMFS Cache Miss" units="events" data_type="uint64" semantic_type="event"
      description="Lookups that the texture-space shading (AMFS) unit had to pass on to L3."
      equation="PEC 57 READ"
      underscore_name="amfs_cache_miss" mdapi_group="AMFS" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <register_config type="OA">
      <register type="OA" address="0x00013000" value="0x00001801"/>
      <register type="OA" address="0x00013004" value="0x00000000"/>
      <register type="OA" address="0x00013008" value="0x00001802"/>
      <register type="OA" address="0x0001300C" value="0x00000000"/>
      <register type="OA" address="0x00013010" value="0x00000401"/>
      <register type="OA" address="0x00013014" value="0x00000000"/>
      <register type="OA" address="0x00013018" value="0x00000007"/>
      <register type="OA" address="0x0001301C" value="0x00000000"/>
      <register type="OA" address="0x00013020" value="0x00000003"/>
      <register type="OA" address="0x00013024" value="0x00000000"/>
      <register type="OA" address="0x00013028" value="0x00000001"/>
      <register type="OA" address="0x0001302C" value="0x00000000"/>
      <register type="OA" address="0x00013030" value="0x00000004"/>
      <register type="OA" address="0x00013034" value="0x00000000"/>
      <register type="OA" address="0x000130A8" value="0x00001803"/>
      <register type="OA" address="0x000130AC" value="0x00000000"/>
      <register type="OA" address="0x000130B0" value="0x00001800"/>
      <register type="OA" address="0x000130B4" value="0x00000000"/>
      <register type="OA" address="0x000130B8" value="0x00001605"/>
      <register type="OA" address="0x000130BC" value="0x00000000"/>
      <register type="OA" address="0x000130C0" value="0x00001603"/>
      <register type="OA" address="0x000130C4" value="0x00000000"/>
      <register type="OA" address="0x000130C8" value="0x00001601"/>
      <register type="OA" address="0x000130CC" value="0x00000000"/>
      <register type="OA" address="0x000130D0" value="0x00001604"/>
      <register type="OA" address="0x000130D4" value="0x00000000"/>
      <register type="OA" address="0x000130D8" value="0x00001602"/>
      <register type="OA" address="0x000130DC" value="0x00000000"/>
      <register type="OA" address="0x000130E0" value="0x00001606"/>
      <register type="OA" address="0x000130E4" value="0x00000000"/>
      <register type="OA" address="0x000130E8" value="0x00001807"/>
      <register type="OA" address="0x000130EC" value="0x00000000"/>
      <register type="OA" address="0x000130F0" value="0x00001808"/>
      <register type="OA" address="0x000130F4" value="0x00000000"/>
      <register type="OA" address="0x00013300" value="0x00005A00"/>
      <register type="OA" address="0x00013304" value="0x00000000"/>
      <register type="OA" address="0x00013500" value="0x00005A00"/>
      <register type="OA" address="0x00013504" value="0x00000000"/>
      <register type="OA" address="0x00013700" value="0x00005A00"/>
      <register type="OA" address="0x00013704" value="0x00000000"/>
      <register type="OA" address="0x00013308" value="0x00004405"/>
      <register type="OA" address="0x0001330C" value="0x00000000"/>
      <register type="OA" address="0x00013508" value="0x00004405"/>
      <register type="OA" address="0x0001350C" value="0x00000000"/>
      <register type="OA" address="0x00013708" value="0x00004405"/>
      <register type="OA" address="0x0001370C" value="0x00000000"/>
      <register type="OA" address="0x00013310" value="0x00006805"/>
      <register type="OA" address="0x00013314" value="0x00000000"/>
      <register type="OA" address="0x00013510" value="0x00006805"/>
      <register type="OA" address="0x00013514" value="0x00000000"/>
      <register type="OA" address="0x00013710" value="0x00006805"/>
      <register type="OA" address="0x00013714" value="0x00000000"/>
      <register type="OA" address="0x00013318" value="0x00006600"/>
      <register type="OA" address="0x0001331C" value="0x00000000"/>
      <register type="OA" address="0x00013518" value="0x00006600"/>
      <register type="OA" address="0x0001351C" value="0x00000000"/>
      <register type="OA" address="0x00013718" value="0x00006600"/>
      <register type="OA" address="0x0001371C" value="0x00000000"/>
      <register type="OA" address="0x00013320" value="0x00006604"/>
      <register type="OA" address="0x00013324" value="0x00000000"/>
      <register type="OA" address="0x00013520" value="0x00006604"/>
      <register type="OA" address="0x00013524" value="0x00000000"/>
      <register type="OA" address="0x00013720" value="0x00006604"/>
      <register type="OA" address="0x00013724" value="0x00000000"/>
      <register type="OA" address="0x00013328" value="0x00006602"/>
      <register type="OA" address="0x0001332C" value="0x00000000"/>
      <register type="OA" address="0x00013528" value="0x00006602"/>
      <register type="OA" address="0x0001352C" value="0x00000000"/>
      <register type="OA" address="0x00013728" value="0x00006602"/>
      <register type="OA" address="0x0001372C" value="0x00000000"/>
      <register type="OA" address="0x00013330" value="0x00004401"/>
      <register type="OA" address="0x00013334" value="0x00000000"/>
      <register type="OA" address="0x00013530" value="0x00004401"/>
      <register type="OA" address="0x00013534" value="0x00000000"/>
      <register type="OA" address="0x00013730" value="0x00004401"/>
      <register type="OA" address="0x00013734" value="0x00000000"/>
      <register type="OA" address="0x00013338" value="0x00006610"/>
      <register type="OA" address="0x0001333C" value="0x00000000"/>
      <register type="OA" address="0x00013538" value="0x00006610"/>
      <register type="OA" address="0x0001353C" value="0x00000000"/>
      <register type="OA" address="0x00013738" value="0x00006610"/>
      <register type="OA" address="0x0001373C" value="0x00000000"/>
      <register type="OA" address="0x00013340" value="0x00004407"/>
      <register type="OA" address="0x00013344" value="0x00000000"/>
      <register type="OA" address="0x00013540" value="0x00004407"/>
      <register type="OA" address="0x00013544" value="0x00000000"/>
      <register type="OA" address="0x00013740" value="0x00004407"/>
      <register type="OA" address="0x00013744" value="0x00000000"/>
      <register type="OA" address="0x00013348" value="0x00004406"/>
      <register type="OA" address="0x0001334C" value="0x00000000"/>
      <register type="OA" address="0x00013548" value="0x00004406"/>
      <register type="OA" address="0x0001354C" value="0x00000000"/>
      <register type="OA" address="0x00013748" value="0x00004406"/>
      <register type="OA" address="0x0001374C" value="0x00000000"/>
      <register type="OA" address="0x00013350" value="0x00004403"/>
      <register type="OA" address="0x00013354" value="0x00000000"/>
      <register type="OA" address="0x00013550" value="0x00004403"/>
      <register type="OA" address="0x00013554" value="0x00000000"/>
      <register type="OA" address="0x00013750" value="0x00004403"/>
      <register type="OA" address="0x00013754" value="0x00000000"/>
      <register type="OA" address="0x00013358" value="0x00004201"/>
      <register type="OA" address="0x0001335C" value="0x00000000"/>
      <register type="OA" address="0x00013558" value="0x00004201"/>
      <register type="OA" address="0x0001355C" value="0x00000000"/>
      <register type="OA" address="0x00013758" value="0x00004201"/>
      <register type="OA" address="0x0001375C" value="0x00000000"/>
      <register type="OA" address="0x00013360" value="0x00004002"/>
      <register type="OA" address="0x00013364" value="0x00000000"/>
      <register type="OA" address="0x00013560" value="0x00004002"/>
      <register type="OA" address="0x00013564" value="0x00000000"/>
      <register type="OA" address="0x00013760" value="0x00004002"/>
      <register type="OA" address="0x00013764" value="0x00000000"/>
      <register type="OA" address="0x00013368" value="0x00004202"/>
      <register type="OA" address="0x0001336C" value="0x00000000"/>
      <register type="OA" address="0x00013568" value="0x00004202"/>
      <register type="OA" address="0x0001356C" value="0x00000000"/>
      <register type="OA" address="0x00013768" value="0x00004202"/>
      <register type="OA" address="0x0001376C" value="0x00000000"/>
      <register type="OA" address="0x00013370" value="0x00004200"/>
      <register type="OA" address="0x00013374" value="0x00000000"/>
      <register type="OA" address="0x00013570" value="0x00004200"/>
      <register type="OA" address="0x00013574" value="0x00000000"/>
      <register type="OA" address="0x00013770" value="0x00004200"/>
      <register type="OA" address="0x00013774" value="0x00000000"/>
      <register type="OA" address="0x00013378" value="0x00004007"/>
      <register type="OA" address="0x0001337C" value="0x00000000"/>
      <register type="OA" address="0x00013578" value="0x00004007"/>
      <register type="OA" address="0x0001357C" value="0x00000000"/>
      <register type="OA" address="0x00013778" value="0x00004007"/>
      <register type="OA" address="0x0001377C" value="0x00000000"/>
      <register type="OA" address="0x00013380" value="0x00004008"/>
      <register type="OA" address="0x00013384" value="0x00000000"/>
      <register type="OA" address="0x00013580" value="0x00004008"/>
      <register type="OA" address="0x00013584" value="0x00000000"/>
      <register type="OA" address="0x00013780" value="0x00004008"/>
      <register type="OA" address="0x00013784" value="0x00000000"/>
      <register type="OA" address="0x00013388" value="0x00004E04"/>
      <register type="OA" address="0x0001338C" value="0x00000000"/>
      <register type="OA" address="0x00013588" value="0x00004E04"/>
      <register type="OA" address="0x0001358C" value="0x00000000"/>
      <register type="OA" address="0x00013788" value="0x00004E04"/>
      <register type="OA" address="0x0001378C" value="0x00000000"/>
      <register type="OA" address="0x00013390" value="0x00004E03"/>
      <register type="OA" address="0x00013394" value="0x00000000"/>
      <register type="OA" address="0x00013590" value="0x00004E03"/>
      <register type="OA" address="0x00013594" value="0x00000000"/>
      <register type="OA" address="0x00013790" value="0x00004E03"/>
      <register type="OA" address="0x00013794" value="0x00000000"/>
      <register type="OA" address="0x00013398" value="0x00006800"/>
      <register type="OA" address="0x0001339C" value="0x00000000"/>
      <register type="OA" address="0x00013598" value="0x00006800"/>
      <register type="OA" address="0x0001359C" value="0x00000000"/>
      <register type="OA" address="0x00013798" value="0x00006800"/>
      <register type="OA" address="0x0001379C" value="0x00000000"/>
      <register type="OA" address="0x000133A0" value="0x00006803"/>
      <register type="OA" address="0x000133A4" value="0x00000000"/>
      <register type="OA" address="0x000135A0" value="0x00006803"/>
      <register type="OA" address="0x000135A4" value="0x00000000"/>
      <register type="OA" address="0x000137A0" value="0x00006803"/>
      <register type="OA" address="0x000137A4" value="0x00000000"/>
      <register type="OA" address="0x000133A8" value="0x00006804"/>
      <register type="OA" address="0x000133AC" value="0x00000000"/>
      <register type="OA" address="0x000135A8" value="0x00006804"/>
      <register type="OA" address="0x000135AC" value="0x00000000"/>
      <register type="OA" address="0x000137A8" value="0x00006804"/>
      <register type="OA" address="0x000137AC" value="0x00000000"/>
      <register type="OA" address="0x000133B0" value="0x00005011"/>
      <register type="OA" address="0x000133B4" value="0x00000000"/>
      <register type="OA" address="0x000135B0" value="0x00005011"/>
      <register type="OA" address="0x000135B4" value="0x00000000"/>
      <register type="OA" address="0x000137B0" value="0x00005011"/>
      <register type="OA" address="0x000137B4" value="0x00000000"/>
      <register type="OA" address="0x000133B8" value="0x00004E00"/>
      <register type="OA" address="0x000133BC" value="0x00000000"/>
      <register type="OA" address="0x000135B8" value="0x00004E00"/>
      <register type="OA" address="0x000135BC" value="0x00000000"/>
      <register type="OA" address="0x000137B8" value="0x00004E00"/>
      <register type="OA" address="0x000137BC" value="0x00000000"/>
      <register type="OA" address="0x000133C0" value="0x00004E01"/>
      <register type="OA" address="0x000133C4" value="0x00000000"/>
      <register type="OA" address="0x000135C0" value="0x00004E01"/>
      <register type="OA" address="0x000135C4" value="0x00000000"/>
      <register type="OA" address="0x000137C0" value="0x00004E01"/>
      <register type="OA" address="0x000137C4" value="0x00000000"/>
      <register type="OA" address="0x000133C8" value="0x00004E02"/>
      <register type="OA" address="0x000133CC" value="0x00000000"/>
      <register type="OA" address="0x000135C8" value="0x00004E02"/>
      <register type="OA" address="0x000135CC" value="0x00000000"/>
      <register type="OA" address="0x000137C8" value="0x00004E02"/>
      <register type="OA" address="0x000137CC" value="0x00000000"/>
    </register_config>
  </set>
  <set symbol_name="RTProfile" name="RTProfile" chipset="PTL" hw_config_guid="7d46ea13-6f8c-4b7f-8ecd-a14839b2c2e3"
       underscore_name="rt_profile" mdapi_supported_apis="VK OGL OCL IO" oa_format="576B_PEC64LL">
    <counter symbol_name="GpuTime" name="GPU Time Elapsed" units="ns" data_type="uint64" semantic_type="event"
      description="Length of the window by the GPU's own timestamp, busy or not."
      equation="GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV"
      underscore_name="gpu_time" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GpuCoreClocks" name="GPU Core Clocks" units="cycles" data_type="uint64" semantic_type="event"
      description="Clock ticks that the GPU core made in the window. Most percentages are taken over this."
      equation="GPU_CLOCK 0 READ"
      underscore_name="gpu_core_clocks" mdapi_group="GPU" mdapi_usage_flags="Tier1 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AvgGpuCoreFrequency" name="AVG GPU Core Frequency" units="hz" data_type="uint64" semantic_type="event"
      description="Core clock ticks divided by elapsed time. A drop under steady load points to a power or thermal limit."
      equation="$GpuCoreClocks 1000000000 UMUL $GpuTime UDIV" max_equation="$GpuMaxFrequency"
      underscore_name="avg_gpu_core_frequency" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_BUSY" name="GPU Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with work on at least one engine. Well under 100 % in a slow program means that the GPU is waiting, usually for the CPU or for vsync."
      equation="PEC 32 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="gpu_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="IA_VERTEX" name="IA Vertex" units="events" data_type="uint64" semantic_type="event"
      description="Vertices that draw calls fed to the input assembler. Many vertices for few pixels call for coarser levels of detail."
      equation="PEC 33 READ"
      underscore_name="ia_vertex" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPGPU_THREADGROUP_COUNT" name="GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Compute workgroups launched onto the Xe cores."
      equation="PEC 0 READ"
      underscore_name="gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ASYNC_GPGPU_THREADGROUP_COUNT" name="Async GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Workgroups launched as asynchronous compute, which can run beside rendering."
      equation="PEC 1 READ"
      underscore_name="async_gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_SAMPLE_OUTPUT" name="Rasterizer Sample Output" units="events" data_type="uint64" semantic_type="event"
      description="Samples that primitives covered. Several times the size of the render target in each frame means overdraw."
      equation="PEC 34 READ"
      underscore_name="rasterizer_sample_output" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_ANY_HIT_THREAD_RAY_DISPATCH" name="RT Any Hit Thread Ray Dispatch" units="events" data_type="uint64" semantic_type="event"
      description="Launches of any-hit shaders. Each interrupts traversal; marking geometry opaque avoids them."
      equation="PEC 2 READ"
      underscore_name="rt_any_hit_thread_ray_dispatch" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_CALLABLE_THREAD_RAY_DISPATCH" name="RT Callable Thread Ray Dispatch" units="events" data_type="uint64" semantic_type="event"
      description="Launches of callable shaders through bindless thread dispatch."
      equation="PEC 3 READ"
      underscore_name="rt_callable_thread_ray_dispatch" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_CLOSEST_HIT_THREAD_RAY_DISPATCH" name="RT Closest Hit Thread Ray Dispatch" units="events" data_type="uint64" semantic_type="event"
      description="Launches of closest-hit shaders, for rays that struck something."
      equation="PEC 4 READ"
      underscore_name="rt_closest_hit_thread_ray_dispatch" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_INPUT_MESSAGE_SPAWN_COUNT" name="RT Input Message Spawn Count" units="events" data_type="uint64" semantic_type="event"
      description="Shader calls asked of the ray tracing unit by spawn messages, one for each live lane."
      equation="PEC 5 READ"
      underscore_name="rt_input_message_spawn_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_INSTANCE_NODE_RAY_COUNT" name="RT Instance Node Ray Count" units="events" data_type="uint64" semantic_type="event"
      description="Visits by rays to instance nodes, where they enter a bottom-level structure. Overlapping instances raise it."
      equation="PEC 6 READ"
      underscore_name="rt_instance_node_ray_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_INTERNAL_NODE_RAY_COUNT" name="RT Internal Node Ray Count" units="events" data_type="uint64" semantic_type="event"
      description="Visits by rays to the inner (bounding box) nodes of an acceleration structure."
      equation="PEC 21 READ"
      underscore_name="rt_internal_node_ray_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_INTERSECTION_THREAD_RAY_DISPATCH" name="RT Intersection Thread Ray Dispatch" units="events" data_type="uint64" semantic_type="event"
      description="Launches of intersection shaders, which test procedural geometry in software."
      equation="PEC 22 READ"
      underscore_name="rt_intersection_thread_ray_dispatch" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_MESSAGE_STALL" name="RT Message Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which the ray tracing unit kept new requests waiting, averaged over Xe cores."
      equation="PEC 23 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="rt_message_stall" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_MISS_THREAD_RAY_DISPATCH" name="RT Miss Thread Ray Dispatch" units="events" data_type="uint64" semantic_type="event"
      description="Launches of miss shaders, for rays that struck nothing."
      equation="PEC 24 READ"
      underscore_name="rt_miss_thread_ray_dispatch" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_PROCEDURAL_NODE_RAY_COUNT" name="RT Procedural Node Ray Count" units="events" data_type="uint64" semantic_type="event"
      description="Visits by rays to leaves that hold procedural geometry."
      equation="PEC 25 READ"
      underscore_name="rt_procedural_node_ray_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_QUAD_LEAF_RAY_COUNT" name="RT Quad Leaf Ray Count" units="events" data_type="uint64" semantic_type="event"
      description="Visits by rays to leaves that hold triangles."
      equation="PEC 26 READ"
      underscore_name="rt_quad_leaf_ray_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_QUAD_TEST_RAY_COUNT" name="RT Quad Test Ray Count" units="events" data_type="uint64" semantic_type="event"
      description="Tests of a ray against a pair of triangles in the intersection hardware."
      equation="PEC 27 READ"
      underscore_name="rt_quad_test_ray_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_REQUEST_COLLISION" name="RT Request Collision" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which two traversals wanted the leaf tester at once, averaged over Xe cores."
      equation="PEC 28 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="rt_request_collision" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_TRANSFORM_RAY_COUNT" name="RT Transform Ray Count" units="events" data_type="uint64" semantic_type="event"
      description="Times that the hardware was used only to move a ray into an instance's coordinates."
      equation="PEC 29 READ"
      underscore_name="rt_transform_ray_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_TRAVERSAL_INPUT_RAY_COUNT" name="RT Traversal Input Ray Count" units="events" data_type="uint64" semantic_type="event"
      description="Rays that began a walk of an acceleration structure."
      equation="PEC 30 READ"
      underscore_name="rt_traversal_input_ray_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_TRAVERSAL_OUTPUT_RAY_COUNT" name="RT Traversal Output Ray Count" units="events" data_type="uint64" semantic_type="event"
      description="Rays that came out of a walk of an acceleration structure."
      equation="PEC 31 READ"
      underscore_name="rt_traversal_output_ray_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_TRAVERSAL_STALL" name="RT Traversal Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which traversal was too full to accept another ray, averaged over Xe cores. High means that traversal sets the pace."
      equation="PEC 7 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="rt_traversal_stall" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_TRAVERSAL_STEP_RAY_COUNT" name="RT Traversal Step Ray Count" units="events" data_type="uint64" semantic_type="event"
      description="Visits by rays to nodes of any kind. Many for each ray suggest a poorly built acceleration structure."
      equation="PEC 8 READ"
      underscore_name="rt_traversal_step_ray_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU0_RT_AHS" name="XVE Inst Executed ALU0 RT AHS" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work that any-hit shaders put on ALU0, the floating-point pipe, summed over vector engines."
      equation="PEC 9 READ"
      underscore_name="xve_inst_executed_alu0_rt_ahs" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU0_RT_CHS" name="XVE Inst Executed ALU0 RT CHS" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work that closest-hit shaders put on ALU0, the floating-point pipe, summed over vector engines."
      equation="PEC 10 READ"
      underscore_name="xve_inst_executed_alu0_rt_chs" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU0_RT_MS" name="XVE Inst Executed ALU0 RT MS" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work that miss shaders put on ALU0, the floating-point pipe, summed over vector engines."
      equation="PEC 11 READ"
      underscore_name="xve_inst_executed_alu0_rt_ms" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU1_RT_AHS" name="XVE Inst Executed ALU1 RT AHS" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work that any-hit shaders put on ALU1, the integer pipe, summed over vector engines. Extended math is counted apart."
      equation="PEC 12 READ"
      underscore_name="xve_inst_executed_alu1_rt_ahs" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU1_RT_CHS" name="XVE Inst Executed ALU1 RT CHS" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work that closest-hit shaders put on ALU1, the integer pipe, summed over vector engines. Extended math is counted apart."
      equation="PEC 13 READ"
      underscore_name="xve_inst_executed_alu1_rt_chs" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU1_RT_MS" name="XVE Inst Executed ALU1 RT MS" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work that miss shaders put on ALU1, the integer pipe, summed over vector engines. Extended math is counted apart."
      equation="PEC 14 READ"
      underscore_name="xve_inst_executed_alu1_rt_ms" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_THREADS_OCCUPANCY_ALL" name="XVE Threads Occupancy All" units="percent" data_type="float" semantic_type="duration"
      description="How full the vector engines' hardware thread slots were. With few threads resident there is nothing to switch to while one waits."
      equation="PEC 15 READ $VectorEngineThreadsCount $VectorEngineTotalCount UMUL UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_threads_occupancy_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_BVH_CACHE_MISS" name="RT BVH Cache Miss" units="events" data_type="uint64" semantic_type="event"
      description="Acceleration structure nodes that the ray tracing unit did not have cached. Rays that scatter in all directions raise it."
      equation="PEC 16 READ"
      underscore_name="rt_bvh_cache_miss" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_INPUT_MESSAGE_RAY_COUNT" name="RT Input Message Ray Count" units="events" data_type="uint64" semantic_type="event"
      description="Rays that shaders asked to have traced, one for each live lane."
      equation="PEC 17 READ"
      underscore_name="rt_input_message_ray_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_QUAD_LEAF_STOC_RAY_COUNT" name="RT Quad Leaf Stoc Ray Count" units="events" data_type="uint64" semantic_type="event"
      description="Visits by rays to triangle leaves that carry a sub-triangle opacity (STOC) mask."
      equation="PEC 18 READ"
      underscore_name="rt_quad_leaf_stoc_ray_count" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_STOC_HIT_OPAQUE" name="RT Stoc Hit Opaque" units="events" data_type="uint64" semantic_type="event"
      description="Hits that a sub-triangle opacity (STOC) mask confirmed as solid, with no shader needed."
      equation="PEC 19 READ"
      underscore_name="rt_stoc_hit_opaque" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RT_STOC_HIT_TRANSPARENT" name="RT Stoc Hit Transparent" units="events" data_type="uint64" semantic_type="event"
      description="Hits that a sub-triangle opacity (STOC) mask let pass through, with no shader needed."
      equation="PEC 20 READ"
      underscore_name="rt_stoc_hit_transparent" mdapi_group="Ray Tracing" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <register_config type="OA">
      <register type="OA" address="0x00013000" value="0x00001801"/>
      <register type="OA" address="0x00013004" value="0x00000000"/>
      <register type="OA" address="0x00013008" value="0x00001802"/>
      <register type="OA" address="0x0001300C" value="0x00000000"/>
      <register type="OA" address="0x00013010" value="0x00000C03"/>
      <register type="OA" address="0x00013014" value="0x00000000"/>
      <register type="OA" address="0x00013018" value="0x00000C04"/>
      <register type="OA" address="0x0001301C" value="0x00000000"/>
      <register type="OA" address="0x00013020" value="0x00000C00"/>
      <register type="OA" address="0x00013024" value="0x00000000"/>
      <register type="OA" address="0x00013028" value="0x00000C1A"/>
      <register type="OA" address="0x0001302C" value="0x00000000"/>
      <register type="OA" address="0x00013030" value="0x00000C2F"/>
      <register type="OA" address="0x00013034" value="0x00000000"/>
      <register type="OA" address="0x00013038" value="0x00000C1D"/>
      <register type="OA" address="0x0001303C" value="0x00000000"/>
      <register type="OA" address="0x00013040" value="0x00000C2A"/>
      <register type="OA" address="0x00013044" value="0x00000000"/>
      <register type="OA" address="0x00013048" value="0x0000060F"/>
      <register type="OA" address="0x0001304C" value="0x00000000"/>
      <register type="OA" address="0x00013050" value="0x0000060F"/>
      <register type="OA" address="0x00013054" value="0x00000000"/>
      <register type="OA" address="0x00013058" value="0x0000060F"/>
      <register type="OA" address="0x0001305C" value="0x00000000"/>
      <register type="OA" address="0x00013060" value="0x00000603"/>
      <register type="OA" address="0x00013064" value="0x00000000"/>
      <register type="OA" address="0x00013068" value="0x00000603"/>
      <register type="OA" address="0x0001306C" value="0x00000000"/>
      <register type="OA" address="0x00013070" value="0x00000603"/>
      <register type="OA" address="0x00013074" value="0x00000000"/>
      <register type="OA" address="0x00013078" value="0x00000604"/>
      <register type="OA" address="0x0001307C" value="0x00000000"/>
      <register type="OA" address="0x00013080" value="0x00000C10"/>
      <register type="OA" address="0x00013084" value="0x00000000"/>
      <register type="OA" address="0x00013088" value="0x00000C18"/>
      <register type="OA" address="0x0001308C" value="0x00000000"/>
      <register type="OA" address="0x00013090" value="0x00000C3C"/>
      <register type="OA" address="0x00013094" value="0x00000000"/>
      <register type="OA" address="0x00013098" value="0x00000C3D"/>
      <register type="OA" address="0x0001309C" value="0x00000000"/>
      <register type="OA" address="0x000130A0" value="0x00000C3E"/>
      <register type="OA" address="0x000130A4" value="0x00000000"/>
      <register type="OA" address="0x000130A8" value="0x00000C2D"/>
      <register type="OA" address="0x000130AC" value="0x00000000"/>
      <register type="OA" address="0x000130B0" value="0x00000C02"/>
      <register type="OA" address="0x000130B4" value="0x00000000"/>
      <register type="OA" address="0x000130B8" value="0x00000C19"/>
      <register type="OA" address="0x000130BC" value="0x00000000"/>
      <register type="OA" address="0x000130C0" value="0x00000C01"/>
      <register type="OA" address="0x000130C4" value="0x00000000"/>
      <register type="OA" address="0x000130C8" value="0x00000C2E"/>
      <register type="OA" address="0x000130CC" value="0x00000000"/>
      <register type="OA" address="0x000130D0" value="0x00000C30"/>
      <register type="OA" address="0x000130D4" value="0x00000000"/>
      <register type="OA" address="0x000130D8" value="0x00000C2B"/>
      <register type="OA" address="0x000130DC" value="0x00000000"/>
      <register type="OA" address="0x000130E0" value="0x00000C20"/>
      <register type="OA" address="0x000130E4" value="0x00000000"/>
      <register type="OA" address="0x000130E8" value="0x00000C2C"/>
      <register type="OA" address="0x000130EC" value="0x00000000"/>
      <register type="OA" address="0x000130F0" value="0x00000C28"/>
      <register type="OA" address="0x000130F4" value="0x00000000"/>
      <register type="OA" address="0x000130F8" value="0x00000C29"/>
      <register type="OA" address="0x000130FC" value="0x00000000"/>
      <register type="OA" address="0x00013300" value="0x00005A00"/>
      <register type="OA" address="0x00013304" value="0x00000000"/>
      <register type="OA" address="0x00013500" value="0x00005A00"/>
      <register type="OA" address="0x00013504" value="0x00000000"/>
      <register type="OA" address="0x00013700" value="0x00005A00"/>
      <register type="OA" address="0x00013704" value="0x00000000"/>
      <register type="OA" address="0x00013308" value="0x00004405"/>
      <register type="OA" address="0x0001330C" value="0x00000000"/>
      <register type="OA" address="0x00013508" value="0x00004405"/>
      <register type="OA" address="0x0001350C" value="0x00000000"/>
      <register type="OA" address="0x00013708" value="0x00004405"/>
      <register type="OA" address="0x0001370C" value="0x00000000"/>
      <register type="OA" address="0x00013310" value="0x00006805"/>
      <register type="OA" address="0x00013314" value="0x00000000"/>
      <register type="OA" address="0x00013510" value="0x00006805"/>
      <register type="OA" address="0x00013514" value="0x00000000"/>
      <register type="OA" address="0x00013710" value="0x00006805"/>
      <register type="OA" address="0x00013714" value="0x00000000"/>
    </register_config>
    <register_config type="FLEX">
      <register type="FLEX" address="0x0000E558" value="0x000D00C0"/>
      <register type="FLEX" address="0x0000E658" value="0x000C00E0"/>
      <register type="FLEX" address="0x0000E758" value="0x000E00D0"/>
      <register type="FLEX" address="0x0000E45C" value="0x00000000"/>
    </register_config>
  </set>
  <set symbol_name="VectorEngineProfile" name="VectorEngineProfile" chipset="PTL" hw_config_guid="765ea760-ca86-475a-a807-7c75f44b39c9"
       underscore_name="vector_engine_profile" mdapi_supported_apis="VK OGL OCL IO" oa_format="576B_PEC64LL">
    <counter symbol_name="GpuTime" name="GPU Time Elapsed" units="ns" data_type="uint64" semantic_type="event"
      description="Length of the window by the GPU's own timestamp, busy or not."
      equation="GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV"
      underscore_name="gpu_time" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GpuCoreClocks" name="GPU Core Clocks" units="cycles" data_type="uint64" semantic_type="event"
      description="Clock ticks that the GPU core made in the window. Most percentages are taken over this."
      equation="GPU_CLOCK 0 READ"
      underscore_name="gpu_core_clocks" mdapi_group="GPU" mdapi_usage_flags="Tier1 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AvgGpuCoreFrequency" name="AVG GPU Core Frequency" units="hz" data_type="uint64" semantic_type="event"
      description="Core clock ticks divided by elapsed time. A drop under steady load points to a power or thermal limit."
      equation="$GpuCoreClocks 1000000000 UMUL $GpuTime UDIV" max_equation="$GpuMaxFrequency"
      underscore_name="avg_gpu_core_frequency" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_BUSY" name="GPU Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with work on at least one engine. Well under 100 % in a slow program means that the GPU is waiting, usually for the CPU or for vsync."
      equation="PEC 32 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="gpu_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="IA_VERTEX" name="IA Vertex" units="events" data_type="uint64" semantic_type="event"
      description="Vertices that draw calls fed to the input assembler. Many vertices for few pixels call for coarser levels of detail."
      equation="PEC 33 READ"
      underscore_name="ia_vertex" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPGPU_THREADGROUP_COUNT" name="GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Compute workgroups launched onto the Xe cores."
      equation="PEC 0 READ"
      underscore_name="gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ASYNC_GPGPU_THREADGROUP_COUNT" name="Async GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Workgroups launched as asynchronous compute, which can run beside rendering."
      equation="PEC 1 READ"
      underscore_name="async_gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_SAMPLE_OUTPUT" name="Rasterizer Sample Output" units="events" data_type="uint64" semantic_type="event"
      description="Samples that primitives covered. Several times the size of the render target in each frame means overdraw."
      equation="PEC 34 READ"
      underscore_name="rasterizer_sample_output" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ICACHE_HIT" name="ICache Hit" units="events" data_type="uint64" semantic_type="event"
      description="Shader instruction fetches that the instruction cache served."
      equation="PEC 2 READ"
      underscore_name="icache_hit" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ICACHE_MISS" name="ICache Miss" units="events" data_type="uint64" semantic_type="event"
      description="Shader instruction fetches that went on to L3. Many suggest very long shaders or frequent changes of shader."
      equation="PEC 3 READ"
      underscore_name="icache_miss" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_ACTIVE" name="XVE Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a vector engine executed on any of its pipes, averaged over all engines. Near 100 %, shader arithmetic sets the pace."
      equation="PEC 4 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU0_ALL" name="XVE Inst Executed ALU0 All" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work on ALU0, the floating-point pipe, summed over vector engines and every kind of shader."
      equation="PEC 5 READ"
      underscore_name="xve_inst_executed_alu0_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU1_ALL" name="XVE Inst Executed ALU1 All" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work on ALU1, the integer pipe, summed over vector engines and every kind of shader. Extended math is counted apart."
      equation="PEC 6 READ"
      underscore_name="xve_inst_executed_alu1_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_ALU2_ALL" name="XVE Inst Executed ALU2 All" units="events" data_type="uint64" semantic_type="event"
      description="Clocks of work on ALU2, the matrix (XMX) pipe, summed over vector engines."
      equation="PEC 21 READ"
      underscore_name="xve_inst_executed_alu2_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_BARRIER" name="XVE Inst Executed Barrier" units="events" data_type="uint64" semantic_type="event"
      description="Synchronisation instructions (sync.bar and sync.host) that threads ran. Each can hold a thread until its workgroup catches up."
      equation="PEC 22 READ"
      underscore_name="xve_inst_executed_barrier" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_BITCONV" name="XVE Inst Executed Bitconv" units="events" data_type="uint64" semantic_type="event"
      description="Pipe clocks spent on bit-level operations."
      equation="PEC 23 READ"
      underscore_name="xve_inst_executed_bitconv" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_CONTROL_ALL" name="XVE Inst Executed Control All" units="events" data_type="uint64" semantic_type="event"
      description="Branches, loops and calls that the jump unit handled."
      equation="PEC 24 READ"
      underscore_name="xve_inst_executed_control_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_FP16" name="XVE Inst Executed Fp16" units="events" data_type="uint64" semantic_type="event"
      description="Pipe clocks spent on half-precision arithmetic, extended math aside."
      equation="PEC 25 READ"
      underscore_name="xve_inst_executed_fp16" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_FP32" name="XVE Inst Executed Fp32" units="events" data_type="uint64" semantic_type="event"
      description="Pipe clocks spent on single-precision arithmetic, extended math aside. Half precision does twice the work in a clock where it is accurate enough."
      equation="PEC 26 READ"
      underscore_name="xve_inst_executed_fp32" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_FP64" name="XVE Inst Executed Fp64" units="events" data_type="uint64" semantic_type="event"
      description="Pipe clocks spent on double-precision arithmetic, which is far slower than single. Look for unintended doubles."
      equation="PEC 27 READ"
      underscore_name="xve_inst_executed_fp64" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_FP64_2ND" name="XVE Inst Executed Fp64 2nd" units="events" data_type="uint64" semantic_type="event"
      description="Clocks that the second double-precision pipe spent working."
      equation="PEC 28 READ"
      underscore_name="xve_inst_executed_fp64_2_nd" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_INT16" name="XVE Inst Executed Int16" units="events" data_type="uint64" semantic_type="event"
      description="Pipe clocks spent on 16-bit integer arithmetic."
      equation="PEC 29 READ"
      underscore_name="xve_inst_executed_int16" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_INT32" name="XVE Inst Executed Int32" units="events" data_type="uint64" semantic_type="event"
      description="Pipe clocks spent on 32-bit integer arithmetic."
      equation="PEC 30 READ"
      underscore_name="xve_inst_executed_int32" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_INT64" name="XVE Inst Executed Int64" units="events" data_type="uint64" semantic_type="event"
      description="Pipe clocks spent on 64-bit integer arithmetic, often for addresses."
      equation="PEC 31 READ"
      underscore_name="xve_inst_executed_int64" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_MATH" name="XVE Inst Executed Math" units="events" data_type="uint64" semantic_type="event"
      description="Pipe clocks spent on extended math, such as reciprocals, roots, exponentials and sines."
      equation="PEC 7 READ"
      underscore_name="xve_inst_executed_math" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_NONDIVERGENT" name="XVE Inst Executed Nondivergent" units="events" data_type="uint64" semantic_type="event"
      description="Instructions that ran while a thread's lanes were all on one path. Far below the number issued means divergent branches."
      equation="PEC 8 READ"
      underscore_name="xve_inst_executed_nondivergent" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_PREDICATION" name="XVE Inst Executed Predication" units="events" data_type="uint64" semantic_type="event"
      description="Instructions that ran under a predicate, so that some lanes may have been switched off."
      equation="PEC 9 READ"
      underscore_name="xve_inst_executed_predication" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_SEND_ALL" name="XVE Inst Executed Send All" units="events" data_type="uint64" semantic_type="event"
      description="Register transfers on the send pipe, by which shaders reach memory, samplers and render targets."
      equation="PEC 10 READ"
      underscore_name="xve_inst_executed_send_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_XMX_BF16" name="XVE Inst Executed XMX Bf16" units="events" data_type="uint64" semantic_type="event"
      description="Clocks that the matrix engines spent on bfloat16 operands."
      equation="PEC 11 READ"
      underscore_name="xve_inst_executed_xmx_bf16" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_XMX_FP16" name="XVE Inst Executed XMX Fp16" units="events" data_type="uint64" semantic_type="event"
      description="Clocks that the matrix engines spent on half-precision operands."
      equation="PEC 12 READ"
      underscore_name="xve_inst_executed_xmx_fp16" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_XMX_INT2" name="XVE Inst Executed XMX Int2" units="events" data_type="uint64" semantic_type="event"
      description="Clocks that the matrix engines spent on 2-bit integer operands."
      equation="PEC 13 READ"
      underscore_name="xve_inst_executed_xmx_int2" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_XMX_INT4" name="XVE Inst Executed XMX Int4" units="events" data_type="uint64" semantic_type="event"
      description="Clocks that the matrix engines spent on 4-bit integer operands."
      equation="PEC 14 READ"
      underscore_name="xve_inst_executed_xmx_int4" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_EXECUTED_XMX_INT8" name="XVE Inst Executed XMX Int8" units="events" data_type="uint64" semantic_type="event"
      description="Clocks that the matrix engines spent on 8-bit integer operands."
      equation="PEC 15 READ"
      underscore_name="xve_inst_executed_xmx_int8" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_INST_ISSUED_ALL" name="XVE Inst Issued All" units="events" data_type="uint64" semantic_type="event"
      description="Instructions that the vector engines decoded and issued, leaving out the scalar pipe."
      equation="PEC 16 READ"
      underscore_name="xve_inst_issued_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_MULTIPLE_PIPE_ACTIVE" name="XVE Multiple Pipe Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with two or all three ALU pipes working at once. Higher means a better mix of instructions."
      equation="PEC 17 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_multiple_pipe_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_PIPE_ALU0_AND_ALU1_ACTIVE" name="XVE Pipe ALU0 And ALU1 Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which floating-point (ALU0) and integer (ALU1) work overlapped."
      equation="PEC 18 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_pipe_alu0_and_alu1_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_PIPE_ALU0_AND_ALU2_ACTIVE" name="XVE Pipe ALU0 And ALU2 Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which floating-point (ALU0) and matrix (ALU2) work overlapped."
      equation="PEC 19 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_pipe_alu0_and_alu2_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_THREADS_OCCUPANCY_ALL" name="XVE Threads Occupancy All" units="percent" data_type="float" semantic_type="duration"
      description="How full the vector engines' hardware thread slots were. With few threads resident there is nothing to switch to while one waits."
      equation="PEC 20 READ $VectorEngineThreadsCount $VectorEngineTotalCount UMUL UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_threads_occupancy_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_ATOMIC_ACCESS" name="L3 Atomic Access" units="events" data_type="uint64" semantic_type="event"
      description="Atomic operations carried out in the L3 banks. Those on one address queue behind each other."
      equation="PEC 35 READ"
      underscore_name="l3_atomic_access" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_HIT" name="L3 Hit" units="events" data_type="uint64" semantic_type="event"
      description="L3 lookups served without going to memory."
      equation="PEC 37 READ"
      underscore_name="l3_hit" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_MISS" name="L3 Miss" units="events" data_type="uint64" semantic_type="event"
      description="L3 lookups that had to go on to memory. Many misses for each hit mean a working set that does not fit, or scattered access."
      equation="PEC 39 READ"
      underscore_name="l3_miss" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_READ" name="L3 Read" units="events" data_type="uint64" semantic_type="event"
      description="Reads that reached the L3 (device) cache, one for each 64-byte line."
      equation="PEC 41 READ"
      underscore_name="l3_read" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="L3_WRITE" name="L3 Write" units="events" data_type="uint64" semantic_type="event"
      description="Writes that reached the L3 (device) cache, one for each 64-byte line."
      equation="PEC 44 READ"
      underscore_name="l3_write" mdapi_group="Device Cache" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_COMPUTE_ENGINE_BUSY" name="Command Parser Compute Engine Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a context running on a compute engine, averaged over the engines: one saturated engine of four reads 25 %."
      equation="PEC 45 READ $ComputeEngineTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="command_parser_compute_engine_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_COMPUTE_ENGINE_DISPATCH_KERNEL_COUNT" name="Command Parser Compute Engine Dispatch Kernel Count" units="events" data_type="uint64" semantic_type="event"
      description="Kernel launches that came through a compute engine."
      equation="PEC 46 READ"
      underscore_name="command_parser_compute_engine_dispatch_kernel_count" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_RENDER_ENGINE_BUSY" name="Command Parser Render Engine Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a context running on the render engine."
      equation="PEC 47 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="command_parser_render_engine_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMMAND_PARSER_RENDER_ENGINE_DISPATCH_KERNEL_COUNT" name="Command Parser Render Engine Dispatch Kernel Count" units="events" data_type="uint64" semantic_type="event"
      description="Kernel launches that came through the render engine, in line with its draws."
      equation="PEC 48 READ"
      underscore_name="command_parser_render_engine_dispatch_kernel_count" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMPRESSOR_INPUT" name="Compressor Input" units="events" data_type="uint64" semantic_type="event"
      description="256-byte blocks offered to lossless surface compression. The gap to the compressor's output is the write traffic saved."
      equation="PEC 49 READ"
      underscore_name="compressor_input" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="COMPRESSOR_OUTPUT" name="Compressor Output" units="events" data_type="uint64" semantic_type="event"
      description="256-byte blocks left after lossless surface compression. Close to the input means that the data hardly compresses."
      equation="PEC 50 READ"
      underscore_name="compressor_output" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_READ" name="GPU Memory Byte Read" units="bytes" data_type="uint64" semantic_type="event"
      description="Data fetched from the GPU's memory: system RAM on an integrated part, VRAM on a card."
      equation="PEC 51 READ"
      underscore_name="gpu_memory_byte_read" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_WRITE" name="GPU Memory Byte Write" units="bytes" data_type="uint64" semantic_type="event"
      description="Data stored to the GPU's memory: system RAM on an integrated part, VRAM on a card."
      equation="PEC 52 READ"
      underscore_name="gpu_memory_byte_write" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_READ_RATE" name="GPU Memory Byte Read Rate" units="gbps" data_type="float" semantic_type="throughput"
      description="How fast data came from the GPU's memory. Add the write rate and compare with the memory's peak."
      equation="PEC 51 READ $GpuTime FDIV"
      underscore_name="gpu_memory_byte_read_rate" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_MEMORY_BYTE_WRITE_RATE" name="GPU Memory Byte Write Rate" units="gbps" data_type="float" semantic_type="throughput"
      description="How fast data went to the GPU's memory. Add the read rate and compare with the memory's peak."
      equation="PEC 52 READ $GpuTime FDIV"
      underscore_name="gpu_memory_byte_write_rate" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TLB_MISS" name="TLB Miss" units="events" data_type="uint64" semantic_type="event"
      description="Address translations, from any engine, that no TLB held. Many suggest access scattered over a lot of pages."
      equation="PEC 53 READ"
      underscore_name="tlb_miss" mdapi_group="Memory" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <register_config type="OA">
      <register type="OA" address="0x00013000" value="0x00001801"/>
      <register type="OA" address="0x00013004" value="0x00000000"/>
      <register type="OA" address="0x00013008" value="0x00001802"/>
      <register type="OA" address="0x0001300C" value="0x00000000"/>
      <register type="OA" address="0x00013010" value="0x00000622"/>
      <register type="OA" address="0x00013014" value="0x00000000"/>
      <register type="OA" address="0x00013018" value="0x00000623"/>
      <register type="OA" address="0x0001301C" value="0x00000000"/>
      <register type="OA" address="0x00013020" value="0x00000605"/>
      <register type="OA" address="0x00013024" value="0x00000000"/>
      <register type="OA" address="0x00013028" value="0x0000060F"/>
      <register type="OA" address="0x0001302C" value="0x00000000"/>
      <register type="OA" address="0x00013030" value="0x00000603"/>
      <register type="OA" address="0x00013034" value="0x00000000"/>
      <register type="OA" address="0x00013038" value="0x0000060E"/>
      <register type="OA" address="0x0001303C" value="0x00000000"/>
      <register type="OA" address="0x00013040" value="0x0000060A"/>
      <register type="OA" address="0x00013044" value="0x00000000"/>
      <register type="OA" address="0x00013048" value="0x00000609"/>
      <register type="OA" address="0x0001304C" value="0x00000000"/>
      <register type="OA" address="0x00013050" value="0x00000601"/>
      <register type="OA" address="0x00013054" value="0x00000000"/>
      <register type="OA" address="0x00013058" value="0x00000616"/>
      <register type="OA" address="0x0001305C" value="0x00000000"/>
      <register type="OA" address="0x00013060" value="0x00000615"/>
      <register type="OA" address="0x00013064" value="0x00000000"/>
      <register type="OA" address="0x00013068" value="0x00000619"/>
      <register type="OA" address="0x0001306C" value="0x00000000"/>
      <register type="OA" address="0x00013070" value="0x00000618"/>
      <register type="OA" address="0x00013074" value="0x00000000"/>
      <register type="OA" address="0x00013078" value="0x00000617"/>
      <register type="OA" address="0x0001307C" value="0x00000000"/>
      <register type="OA" address="0x00013080" value="0x0000060B"/>
      <register type="OA" address="0x00013084" value="0x00000000"/>
      <register type="OA" address="0x00013088" value="0x00000624"/>
      <register type="OA" address="0x0001308C" value="0x00000000"/>
      <register type="OA" address="0x00013090" value="0x00000625"/>
      <register type="OA" address="0x00013094" value="0x00000000"/>
      <register type="OA" address="0x00013098" value="0x00000626"/>
      <register type="OA" address="0x0001309C" value="0x00000000"/>
      <register type="OA" address="0x000130A0" value="0x00000604"/>
      <register type="OA" address="0x000130A4" value="0x00000000"/>
      <register type="OA" address="0x000130A8" value="0x00000614"/>
      <register type="OA" address="0x000130AC" value="0x00000000"/>
      <register type="OA" address="0x000130B0" value="0x00000608"/>
      <register type="OA" address="0x000130B4" value="0x00000000"/>
      <register type="OA" address="0x000130B8" value="0x00000607"/>
      <register type="OA" address="0x000130BC" value="0x00000000"/>
      <register type="OA" address="0x000130C0" value="0x00000602"/>
      <register type="OA" address="0x000130C4" value="0x00000000"/>
      <register type="OA" address="0x000130C8" value="0x00000611"/>
      <register type="OA" address="0x000130CC" value="0x00000000"/>
      <register type="OA" address="0x000130D0" value="0x00000610"/>
      <register type="OA" address="0x000130D4" value="0x00000000"/>
      <register type="OA" address="0x000130D8" value="0x00000612"/>
      <register type="OA" address="0x000130DC" value="0x00000000"/>
      <register type="OA" address="0x000130E0" value="0x00000629"/>
      <register type="OA" address="0x000130E4" value="0x00000000"/>
      <register type="OA" address="0x000130E8" value="0x0000060C"/>
      <register type="OA" address="0x000130EC" value="0x00000000"/>
      <register type="OA" address="0x000130F0" value="0x0000060D"/>
      <register type="OA" address="0x000130F4" value="0x00000000"/>
      <register type="OA" address="0x000130F8" value="0x00000613"/>
      <register type="OA" address="0x000130FC" value="0x00000000"/>
      <register type="OA" address="0x00013300" value="0x00005A00"/>
      <register type="OA" address="0x00013304" value="0x00000000"/>
      <register type="OA" address="0x00013500" value="0x00005A00"/>
      <register type="OA" address="0x00013504" value="0x00000000"/>
      <register type="OA" address="0x00013700" value="0x00005A00"/>
      <register type="OA" address="0x00013704" value="0x00000000"/>
      <register type="OA" address="0x00013308" value="0x00004405"/>
      <register type="OA" address="0x0001330C" value="0x00000000"/>
      <register type="OA" address="0x00013508" value="0x00004405"/>
      <register type="OA" address="0x0001350C" value="0x00000000"/>
      <register type="OA" address="0x00013708" value="0x00004405"/>
      <register type="OA" address="0x0001370C" value="0x00000000"/>
      <register type="OA" address="0x00013310" value="0x00006805"/>
      <register type="OA" address="0x00013314" value="0x00000000"/>
      <register type="OA" address="0x00013510" value="0x00006805"/>
      <register type="OA" address="0x00013514" value="0x00000000"/>
      <register type="OA" address="0x00013710" value="0x00006805"/>
      <register type="OA" address="0x00013714" value="0x00000000"/>
      <register type="OA" address="0x00013318" value="0x00006002"/>
      <register type="OA" address="0x0001331C" value="0x00000000"/>
      <register type="OA" address="0x00013518" value="0x00006002"/>
      <register type="OA" address="0x0001351C" value="0x00000000"/>
      <register type="OA" address="0x00013718" value="0x00006002"/>
      <register type="OA" address="0x0001371C" value="0x00000000"/>
      <register type="OA" address="0x00013320" value="0x00006014"/>
      <register type="OA" address="0x00013324" value="0x00000000"/>
      <register type="OA" address="0x00013520" value="0x00006014"/>
      <register type="OA" address="0x00013524" value="0x00000000"/>
      <register type="OA" address="0x00013720" value="0x00006014"/>
      <register type="OA" address="0x00013724" value="0x00000000"/>
      <register type="OA" address="0x00013328" value="0x00006012"/>
      <register type="OA" address="0x0001332C" value="0x00000000"/>
      <register type="OA" address="0x00013528" value="0x00006012"/>
      <register type="OA" address="0x0001352C" value="0x00000000"/>
      <register type="OA" address="0x00013728" value="0x00006012"/>
      <register type="OA" address="0x0001372C" value="0x00000000"/>
      <register type="OA" address="0x00013330" value="0x00006000"/>
      <register type="OA" address="0x00013334" value="0x00000000"/>
      <register type="OA" address="0x00013530" value="0x00006000"/>
      <register type="OA" address="0x00013534" value="0x00000000"/>
      <register type="OA" address="0x00013730" value="0x00006000"/>
      <register type="OA" address="0x00013734" value="0x00000000"/>
      <register type="OA" address="0x00013338" value="0x00006011"/>
      <register type="OA" address="0x0001333C" value="0x00000000"/>
      <register type="OA" address="0x00013538" value="0x00006011"/>
      <register type="OA" address="0x0001353C" value="0x00000000"/>
      <register type="OA" address="0x00013738" value="0x00006011"/>
      <register type="OA" address="0x0001373C" value="0x00000000"/>
      <register type="OA" address="0x00013340" value="0x00006001"/>
      <register type="OA" address="0x00013344" value="0x00000000"/>
      <register type="OA" address="0x00013540" value="0x00006001"/>
      <register type="OA" address="0x00013544" value="0x00000000"/>
      <register type="OA" address="0x00013740" value="0x00006001"/>
      <register type="OA" address="0x00013744" value="0x00000000"/>
      <register type="OA" address="0x00013348" value="0x0000600F"/>
      <register type="OA" address="0x0001334C" value="0x00000000"/>
      <register type="OA" address="0x00013548" value="0x0000600F"/>
      <register type="OA" address="0x0001354C" value="0x00000000"/>
      <register type="OA" address="0x00013748" value="0x0000600F"/>
      <register type="OA" address="0x0001374C" value="0x00000000"/>
      <register type="OA" address="0x00013350" value="0x00006015"/>
      <register type="OA" address="0x00013354" value="0x00000000"/>
      <register type="OA" address="0x00013550" value="0x00006015"/>
      <register type="OA" address="0x00013554" value="0x00000000"/>
      <register type="OA" address="0x00013750" value="0x00006015"/>
      <register type="OA" address="0x00013754" value="0x00000000"/>
      <register type="OA" address="0x00013358" value="0x00006013"/>
      <register type="OA" address="0x0001335C" value="0x00000000"/>
      <register type="OA" address="0x00013558" value="0x00006013"/>
      <register type="OA" address="0x0001355C" value="0x00000000"/>
      <register type="OA" address="0x00013758" value="0x00006013"/>
      <register type="OA" address="0x0001375C" value="0x00000000"/>
      <register type="OA" address="0x00013360" value="0x00006010"/>
      <register type="OA" address="0x00013364" value="0x00000000"/>
      <register type="OA" address="0x00013560" value="0x00006010"/>
      <register type="OA" address="0x00013564" value="0x00000000"/>
      <register type="OA" address="0x00013760" value="0x00006010"/>
      <register type="OA" address="0x00013764" value="0x00000000"/>
      <register type="OA" address="0x00013368" value="0x00005009"/>
      <register type="OA" address="0x0001336C" value="0x00000000"/>
      <register type="OA" address="0x00013568" value="0x00005009"/>
      <register type="OA" address="0x0001356C" value="0x00000000"/>
      <register type="OA" address="0x00013768" value="0x00005009"/>
      <register type="OA" address="0x0001376C" value="0x00000000"/>
      <register type="OA" address="0x00013370" value="0x00005008"/>
      <register type="OA" address="0x00013374" value="0x00000000"/>
      <register type="OA" address="0x00013570" value="0x00005008"/>
      <register type="OA" address="0x00013574" value="0x00000000"/>
      <register type="OA" address="0x00013770" value="0x00005008"/>
      <register type="OA" address="0x00013774" value="0x00000000"/>
      <register type="OA" address="0x00013378" value="0x00005013"/>
      <register type="OA" address="0x0001337C" value="0x00000000"/>
      <register type="OA" address="0x00013578" value="0x00005013"/>
      <register type="OA" address="0x0001357C" value="0x00000000"/>
      <register type="OA" address="0x00013778" value="0x00005013"/>
      <register type="OA" address="0x0001377C" value="0x00000000"/>
      <register type="OA" address="0x00013380" value="0x00005012"/>
      <register type="OA" address="0x00013384" value="0x00000000"/>
      <register type="OA" address="0x00013580" value="0x00005012"/>
      <register type="OA" address="0x00013584" value="0x00000000"/>
      <register type="OA" address="0x00013780" value="0x00005012"/>
      <register type="OA" address="0x00013784" value="0x00000000"/>
      <register type="OA" address="0x00013388" value="0x00004600"/>
      <register type="OA" address="0x0001338C" value="0x00000000"/>
      <register type="OA" address="0x00013588" value="0x00004600"/>
      <register type="OA" address="0x0001358C" value="0x00000000"/>
      <register type="OA" address="0x00013788" value="0x00004600"/>
      <register type="OA" address="0x0001378C" value="0x00000000"/>
      <register type="OA" address="0x00013390" value="0x00004601"/>
      <register type="OA" address="0x00013394" value="0x00000000"/>
      <register type="OA" address="0x00013590" value="0x00004601"/>
      <register type="OA" address="0x00013594" value="0x00000000"/>
      <register type="OA" address="0x00013790" value="0x00004601"/>
      <register type="OA" address="0x00013794" value="0x00000000"/>
      <register type="OA" address="0x00013398" value="0x00005E0A"/>
      <register type="OA" address="0x0001339C" value="0x00000000"/>
      <register type="OA" address="0x00013598" value="0x00005E0A"/>
      <register type="OA" address="0x0001359C" value="0x00000000"/>
      <register type="OA" address="0x00013798" value="0x00005E0A"/>
      <register type="OA" address="0x0001379C" value="0x00000000"/>
      <register type="OA" address="0x000133A0" value="0x00005E0B"/>
      <register type="OA" address="0x000133A4" value="0x00000000"/>
      <register type="OA" address="0x000135A0" value="0x00005E0B"/>
      <register type="OA" address="0x000135A4" value="0x00000000"/>
      <register type="OA" address="0x000137A0" value="0x00005E0B"/>
      <register type="OA" address="0x000137A4" value="0x00000000"/>
      <register type="OA" address="0x000133A8" value="0x00005C00"/>
      <register type="OA" address="0x000133AC" value="0x00000000"/>
      <register type="OA" address="0x000135A8" value="0x00005C00"/>
      <register type="OA" address="0x000135AC" value="0x00000000"/>
      <register type="OA" address="0x000137A8" value="0x00005C00"/>
      <register type="OA" address="0x000137AC" value="0x00000000"/>
      <register type="OA" address="0x000133B0" value="0x00005E04"/>
      <register type="OA" address="0x000133B4" value="0x00000000"/>
      <register type="OA" address="0x000135B0" value="0x00005E04"/>
      <register type="OA" address="0x000135B4" value="0x00000000"/>
      <register type="OA" address="0x000137B0" value="0x00005E04"/>
      <register type="OA" address="0x000137B4" value="0x00000000"/>
    </register_config>
    <register_config type="FLEX">
      <register type="FLEX" address="0x0000E458" value="0x00000000"/>
      <register type="FLEX" address="0x0000E558" value="0x00000000"/>
      <register type="FLEX" address="0x0000E658" value="0x00000000"/>
      <register type="FLEX" address="0x0000E758" value="0x00000000"/>
      <register type="FLEX" address="0x0000E45C" value="0x00000000"/>
      <register type="FLEX" address="0x0000E65C" value="0x00000000"/>
    </register_config>
  </set>
  <set symbol_name="VectorEngineStalls" name="VectorEngineStalls" chipset="PTL" hw_config_guid="64c274c2-3df8-44c7-a779-085e27d474d3"
       underscore_name="vector_engine_stalls" mdapi_supported_apis="VK OGL OCL IO" oa_format="576B_PEC64LL">
    <counter symbol_name="GpuTime" name="GPU Time Elapsed" units="ns" data_type="uint64" semantic_type="event"
      description="Length of the window by the GPU's own timestamp, busy or not."
      equation="GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV"
      underscore_name="gpu_time" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GpuCoreClocks" name="GPU Core Clocks" units="cycles" data_type="uint64" semantic_type="event"
      description="Clock ticks that the GPU core made in the window. Most percentages are taken over this."
      equation="GPU_CLOCK 0 READ"
      underscore_name="gpu_core_clocks" mdapi_group="GPU" mdapi_usage_flags="Tier1 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AvgGpuCoreFrequency" name="AVG GPU Core Frequency" units="hz" data_type="uint64" semantic_type="event"
      description="Core clock ticks divided by elapsed time. A drop under steady load points to a power or thermal limit."
      equation="$GpuCoreClocks 1000000000 UMUL $GpuTime UDIV" max_equation="$GpuMaxFrequency"
      underscore_name="avg_gpu_core_frequency" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_BUSY" name="GPU Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with work on at least one engine. Well under 100 % in a slow program means that the GPU is waiting, usually for the CPU or for vsync."
      equation="PEC 32 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="gpu_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="IA_VERTEX" name="IA Vertex" units="events" data_type="uint64" semantic_type="event"
      description="Vertices that draw calls fed to the input assembler. Many vertices for few pixels call for coarser levels of detail."
      equation="PEC 33 READ"
      underscore_name="ia_vertex" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPGPU_THREADGROUP_COUNT" name="GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Compute workgroups launched onto the Xe cores."
      equation="PEC 0 READ"
      underscore_name="gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ASYNC_GPGPU_THREADGROUP_COUNT" name="Async GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Workgroups launched as asynchronous compute, which can run beside rendering."
      equation="PEC 1 READ"
      underscore_name="async_gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_SAMPLE_OUTPUT" name="Rasterizer Sample Output" units="events" data_type="uint64" semantic_type="event"
      description="Samples that primitives covered. Several times the size of the render target in each frame means overdraw."
      equation="PEC 34 READ"
      underscore_name="rasterizer_sample_output" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_STALL_ALUWR" name="XVE Stall Aluwr" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks stalled while a thread needed the result of an earlier ALU instruction: long dependency chains. Stall reasons can overlap."
      equation="PEC 2 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_stall_aluwr" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_STALL_BARRIER" name="XVE Stall Barrier" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks stalled while a thread stood at a barrier: uneven work within a workgroup. Stall reasons can overlap."
      equation="PEC 3 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_stall_barrier" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_STALL_CONTROL" name="XVE Stall Control" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks stalled while a thread's branch was being resolved. Stall reasons can overlap."
      equation="PEC 4 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_stall_control" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_STALL_INSTFETCH" name="XVE Stall Instfetch" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks stalled while a thread's next instruction had yet to arrive: code too large for the instruction cache. Stall reasons can overlap."
      equation="PEC 5 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_stall_instfetch" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_STALL_OTHER" name="XVE Stall Other" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks stalled for a cause with no counter of its own, such as a flag register or the end of a thread. Stall reasons can overlap."
      equation="PEC 6 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_stall_other" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_STALL_PIPESTALL" name="XVE Stall Pipestall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks stalled although a thread was ready, as when register banks conflict or a send is held. Stall reasons can overlap."
      equation="PEC 21 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_stall_pipestall" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_STALL_PS_DEPENDENCY" name="XVE Stall PS Dependency" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks stalled while a fragment shader thread queued behind an earlier one that covers the same pixels."
      equation="PEC 22 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_stall_ps_dependency" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_STALL_SBID" name="XVE Stall Sbid" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks stalled on a scoreboard token, which mostly stands for a load or texture sample still on its way. Stall reasons can overlap."
      equation="PEC 23 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_stall_sbid" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_STALL_SENDWR" name="XVE Stall Sendwr" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks stalled while a thread's message had yet to leave the vector engine. Stall reasons can overlap."
      equation="PEC 24 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_stall_sendwr" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREAD_DISPATCH_QUEUE0_ACTIVE" name="Thread Dispatch Queue0 Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a thread, other than a fragment shader, waiting in launch queue 0, averaged over Xe cores."
      equation="PEC 25 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="thread_dispatch_queue0_active" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREAD_DISPATCH_QUEUE0_STALL" name="Thread Dispatch Queue0 Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which launch queue 0 found no free thread slot, averaged over Xe cores. High means that the vector engines are full."
      equation="PEC 26 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="thread_dispatch_queue0_stall" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREAD_DISPATCH_QUEUE1_ACTIVE" name="Thread Dispatch Queue1 Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with a thread, other than a fragment shader, waiting in launch queue 1, averaged over Xe cores."
      equation="PEC 27 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="thread_dispatch_queue1_active" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREAD_DISPATCH_QUEUE1_STALL" name="Thread Dispatch Queue1 Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which launch queue 1 found no free thread slot, averaged over Xe cores. High means that the vector engines are full."
      equation="PEC 28 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="thread_dispatch_queue1_stall" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREADGROUP_DISPATCH_QUEUE0_RESOURCE_STALL" name="Threadgroup Dispatch Queue0 Resource Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a workgroup in queue 0 could not start for want of shared local memory, a barrier or a like resource, averaged over Xe cores. This caps occupancy."
      equation="PEC 29 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="threadgroup_dispatch_queue0_resource_stall" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="THREADGROUP_DISPATCH_QUEUE1_RESOURCE_STALL" name="Threadgroup Dispatch Queue1 Resource Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a workgroup in queue 1 could not start for want of shared local memory, a barrier or a like resource, averaged over Xe cores. This caps occupancy."
      equation="PEC 30 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="threadgroup_dispatch_queue1_resource_stall" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_ACTIVE" name="XVE Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a vector engine executed on any of its pipes, averaged over all engines. Near 100 %, shader arithmetic sets the pace."
      equation="PEC 31 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_SHARED_FUNCTION_ACCESS_HOLD" name="XVE Shared Function Access Hold" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a vector engine had a message to send and the unit it was for, such as a sampler or cache, would not take it."
      equation="PEC 7 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_shared_function_access_hold" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_STALL" name="XVE Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which a vector engine held threads and none of them could execute, averaged over all engines. They are usually waiting for memory or a sampler."
      equation="PEC 8 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_stall" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_THREADS_OCCUPANCY_ALL" name="XVE Threads Occupancy All" units="percent" data_type="float" semantic_type="duration"
      description="How full the vector engines' hardware thread slots were. With few threads resident there is nothing to switch to while one waits."
      equation="PEC 9 READ $VectorEngineThreadsCount $VectorEngineTotalCount UMUL UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_threads_occupancy_all" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_MULTIPLE_PIPE_ACTIVE" name="XVE Multiple Pipe Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with two or all three ALU pipes working at once. Higher means a better mix of instructions."
      equation="PEC 10 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_multiple_pipe_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_PIPE_ALU0_AND_ALU1_ACTIVE" name="XVE Pipe ALU0 And ALU1 Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which floating-point (ALU0) and integer (ALU1) work overlapped."
      equation="PEC 11 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_pipe_alu0_and_alu1_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="XVE_PIPE_ALU0_AND_ALU2_ACTIVE" name="XVE Pipe ALU0 And ALU2 Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which floating-point (ALU0) and matrix (ALU2) work overlapped."
      equation="PEC 12 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="xve_pipe_alu0_and_alu2_active" mdapi_group="Vector Engine" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <register_config type="OA">
      <register type="OA" address="0x00013000" value="0x00001801"/>
      <register type="OA" address="0x00013004" value="0x00000000"/>
      <register type="OA" address="0x00013008" value="0x00001802"/>
      <register type="OA" address="0x0001300C" value="0x00000000"/>
      <register type="OA" address="0x00013010" value="0x0000061D"/>
      <register type="OA" address="0x00013014" value="0x00000000"/>
      <register type="OA" address="0x00013018" value="0x0000061B"/>
      <register type="OA" address="0x0001301C" value="0x00000000"/>
      <register type="OA" address="0x00013020" value="0x00000620"/>
      <register type="OA" address="0x00013024" value="0x00000000"/>
      <register type="OA" address="0x00013028" value="0x0000061A"/>
      <register type="OA" address="0x0001302C" value="0x00000000"/>
      <register type="OA" address="0x00013030" value="0x00000621"/>
      <register type="OA" address="0x00013034" value="0x00000000"/>
      <register type="OA" address="0x00013038" value="0x00000600"/>
      <register type="OA" address="0x0001303C" value="0x00000000"/>
      <register type="OA" address="0x00013040" value="0x00000606"/>
      <register type="OA" address="0x00013044" value="0x00000000"/>
      <register type="OA" address="0x00013048" value="0x00000604"/>
      <register type="OA" address="0x0001304C" value="0x00000000"/>
      <register type="OA" address="0x00013050" value="0x00000624"/>
      <register type="OA" address="0x00013054" value="0x00000000"/>
      <register type="OA" address="0x00013058" value="0x00000625"/>
      <register type="OA" address="0x0001305C" value="0x00000000"/>
      <register type="OA" address="0x00013060" value="0x00000626"/>
      <register type="OA" address="0x00013064" value="0x00000000"/>
      <register type="OA" address="0x000130A8" value="0x0000061F"/>
      <register type="OA" address="0x000130AC" value="0x00000000"/>
      <register type="OA" address="0x000130B0" value="0x00000628"/>
      <register type="OA" address="0x000130B4" value="0x00000000"/>
      <register type="OA" address="0x000130B8" value="0x0000061C"/>
      <register type="OA" address="0x000130BC" value="0x00000000"/>
      <register type="OA" address="0x000130C0" value="0x0000061E"/>
      <register type="OA" address="0x000130C4" value="0x00000000"/>
      <register type="OA" address="0x000130C8" value="0x00001601"/>
      <register type="OA" address="0x000130CC" value="0x00000000"/>
      <register type="OA" address="0x000130D0" value="0x00001604"/>
      <register type="OA" address="0x000130D4" value="0x00000000"/>
      <register type="OA" address="0x000130D8" value="0x00001602"/>
      <register type="OA" address="0x000130DC" value="0x00000000"/>
      <register type="OA" address="0x000130E0" value="0x00001606"/>
      <register type="OA" address="0x000130E4" value="0x00000000"/>
      <register type="OA" address="0x000130E8" value="0x00001807"/>
      <register type="OA" address="0x000130EC" value="0x00000000"/>
      <register type="OA" address="0x000130F0" value="0x00001808"/>
      <register type="OA" address="0x000130F4" value="0x00000000"/>
      <register type="OA" address="0x000130F8" value="0x00000605"/>
      <register type="OA" address="0x000130FC" value="0x00000000"/>
      <register type="OA" address="0x00013300" value="0x00005A00"/>
      <register type="OA" address="0x00013304" value="0x00000000"/>
      <register type="OA" address="0x00013500" value="0x00005A00"/>
      <register type="OA" address="0x00013504" value="0x00000000"/>
      <register type="OA" address="0x00013700" value="0x00005A00"/>
      <register type="OA" address="0x00013704" value="0x00000000"/>
      <register type="OA" address="0x00013308" value="0x00004405"/>
      <register type="OA" address="0x0001330C" value="0x00000000"/>
      <register type="OA" address="0x00013508" value="0x00004405"/>
      <register type="OA" address="0x0001350C" value="0x00000000"/>
      <register type="OA" address="0x00013708" value="0x00004405"/>
      <register type="OA" address="0x0001370C" value="0x00000000"/>
      <register type="OA" address="0x00013310" value="0x00006805"/>
      <register type="OA" address="0x00013314" value="0x00000000"/>
      <register type="OA" address="0x00013510" value="0x00006805"/>
      <register type="OA" address="0x00013514" value="0x00000000"/>
      <register type="OA" address="0x00013710" value="0x00006805"/>
      <register type="OA" address="0x00013714" value="0x00000000"/>
    </register_config>
    <register_config type="FLEX">
      <register type="FLEX" address="0x0000E458" value="0x00000000"/>
      <register type="FLEX" address="0x0000E558" value="0x00000000"/>
    </register_config>
  </set>
  <set symbol_name="TestOa" name="TestOa" chipset="PTL" hw_config_guid="cf90eca9-c696-4e2c-8f48-0574b1745a58"
       underscore_name="test_oa" mdapi_supported_apis="VK OGL OCL IO" oa_format="576B_PEC64LL">
    <counter symbol_name="GpuTime" name="GPU Time Elapsed" units="ns" data_type="uint64" semantic_type="event"
      description="Length of the window by the GPU's own timestamp, busy or not."
      equation="GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV"
      underscore_name="gpu_time" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GpuCoreClocks" name="GPU Core Clocks" units="cycles" data_type="uint64" semantic_type="event"
      description="Clock ticks that the GPU core made in the window. Most percentages are taken over this."
      equation="GPU_CLOCK 0 READ"
      underscore_name="gpu_core_clocks" mdapi_group="GPU" mdapi_usage_flags="Tier1 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="AvgGpuCoreFrequency" name="AVG GPU Core Frequency" units="hz" data_type="uint64" semantic_type="event"
      description="Core clock ticks divided by elapsed time. A drop under steady load points to a power or thermal limit."
      equation="$GpuCoreClocks 1000000000 UMUL $GpuTime UDIV" max_equation="$GpuMaxFrequency"
      underscore_name="avg_gpu_core_frequency" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPU_BUSY" name="GPU Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with work on at least one engine. Well under 100 % in a slow program means that the GPU is waiting, usually for the CPU or for vsync."
      equation="PEC 32 READ 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="gpu_busy" mdapi_group="Front End" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="IA_VERTEX" name="IA Vertex" units="events" data_type="uint64" semantic_type="event"
      description="Vertices that draw calls fed to the input assembler. Many vertices for few pixels call for coarser levels of detail."
      equation="PEC 33 READ"
      underscore_name="ia_vertex" mdapi_group="Geometry" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GPGPU_THREADGROUP_COUNT" name="GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Compute workgroups launched onto the Xe cores."
      equation="PEC 0 READ"
      underscore_name="gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="ASYNC_GPGPU_THREADGROUP_COUNT" name="Async GpGpu Threadgroup Count" units="events" data_type="uint64" semantic_type="event"
      description="Workgroups launched as asynchronous compute, which can run beside rendering."
      equation="PEC 1 READ"
      underscore_name="async_gpgpu_threadgroup_count" mdapi_group="Thread Dispatcher" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="RASTERIZER_SAMPLE_OUTPUT" name="Rasterizer Sample Output" units="events" data_type="uint64" semantic_type="event"
      description="Samples that primitives covered. Several times the size of the render target in each frame means overdraw."
      equation="PEC 34 READ"
      underscore_name="rasterizer_sample_output" mdapi_group="Rasterizer" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1" name="Test Event1" units="percent" data_type="float" semantic_type="duration"
      description="Self-test: a signal that fires on each clock, as a share of clocks averaged over Xe cores. It should read 100 % while the cores are awake."
      equation="PEC 2 READ $XeCoreTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="test_event1" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES" name="Test Event1 Cycles" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock, summed over Xe cores."
      equation="PEC 2 READ"
      underscore_name="test_event1_cycles" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_XECORE0" name="Test Event1 Cycles Xecore0" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock of Xe core 0. It should match the core clock count."
      equation="PEC 3 READ" availability="$GtXeCore0"
      underscore_name="test_event1_cycles_xecore0" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_XECORE1" name="Test Event1 Cycles Xecore1" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock of Xe core 1. It should match the core clock count."
      equation="PEC 4 READ" availability="$GtXeCore1"
      underscore_name="test_event1_cycles_xecore1" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_XECORE2" name="Test Event1 Cycles Xecore2" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock of Xe core 2. It should match the core clock count."
      equation="PEC 5 READ" availability="$GtXeCore2"
      underscore_name="test_event1_cycles_xecore2" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_XECORE3" name="Test Event1 Cycles Xecore3" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock of Xe core 3. It should match the core clock count."
      equation="PEC 6 READ" availability="$GtXeCore3"
      underscore_name="test_event1_cycles_xecore3" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_XECORE4" name="Test Event1 Cycles Xecore4" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock of Xe core 4. It should match the core clock count."
      equation="PEC 21 READ" availability="$GtXeCore4"
      underscore_name="test_event1_cycles_xecore4" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_XECORE5" name="Test Event1 Cycles Xecore5" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock of Xe core 5. It should match the core clock count."
      equation="PEC 22 READ" availability="$GtXeCore5"
      underscore_name="test_event1_cycles_xecore5" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_XECORE6" name="Test Event1 Cycles Xecore6" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock of Xe core 6. It should match the core clock count."
      equation="PEC 23 READ" availability="$GtXeCore6"
      underscore_name="test_event1_cycles_xecore6" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_XECORE7" name="Test Event1 Cycles Xecore7" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock of Xe core 7. It should match the core clock count."
      equation="PEC 24 READ" availability="$GtXeCore7"
      underscore_name="test_event1_cycles_xecore7" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_XECORE8" name="Test Event1 Cycles Xecore8" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock of Xe core 8. It should match the core clock count."
      equation="PEC 25 READ" availability="$GtXeCore8"
      underscore_name="test_event1_cycles_xecore8" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_XECORE9" name="Test Event1 Cycles Xecore9" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock of Xe core 9. It should match the core clock count."
      equation="PEC 26 READ" availability="$GtXeCore9"
      underscore_name="test_event1_cycles_xecore9" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_XECORE10" name="Test Event1 Cycles Xecore10" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock of Xe core 10. It should match the core clock count."
      equation="PEC 27 READ" availability="$GtXeCore10"
      underscore_name="test_event1_cycles_xecore10" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_XECORE11" name="Test Event1 Cycles Xecore11" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock of Xe core 11. It should match the core clock count."
      equation="PEC 28 READ" availability="$GtXeCore11"
      underscore_name="test_event1_cycles_xecore11" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT1_CYCLES_AVERAGE" name="Test Event1 Cycles Average" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on each clock, averaged over Xe cores. It should match the core clock count."
      equation="PEC 2 READ $XeCoreTotalCount UDIV"
      underscore_name="test_event1_cycles_average" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT2" name="Test Event2" units="percent" data_type="float" semantic_type="duration"
      description="Self-test: a signal that fires on alternate clocks, as a share of clocks averaged over slices. It should read 50 %."
      equation="PEC 35 READ $SliceTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"
      underscore_name="test_event2" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="TEST_EVENT2_CYCLES" name="Test Event2 Cycles" units="cycles" data_type="uint64" semantic_type="event"
      description="Self-test: a signal that fires on alternate clocks, summed over slices."
      equation="PEC 35 READ"
      underscore_name="test_event2_cycles" mdapi_group="Test" mdapi_usage_flags="Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <register_config type="OA">
      <register type="OA" address="0x00013000" value="0x00001801"/>
      <register type="OA" address="0x00013004" value="0x00000000"/>
      <register type="OA" address="0x00013008" value="0x00001802"/>
      <register type="OA" address="0x0001300C" value="0x00000000"/>
      <register type="OA" address="0x00013010" value="0x00003E00"/>
      <register type="OA" address="0x00013014" value="0x00000000"/>
      <register type="OA" address="0x00013018" value="0x00013E00"/>
      <register type="OA" address="0x0001301C" value="0x00000000"/>
      <register type="OA" address="0x00013020" value="0x00113E00"/>
      <register type="OA" address="0x00013024" value="0x00000000"/>
      <register type="OA" address="0x00013028" value="0x00213E00"/>
      <register type="OA" address="0x0001302C" value="0x00000000"/>
      <register type="OA" address="0x00013030" value="0x00313E00"/>
      <register type="OA" address="0x00013034" value="0x00000000"/>
      <register type="OA" address="0x000130A8" value="0x00413E00"/>
      <register type="OA" address="0x000130AC" value="0x00000000"/>
      <register type="OA" address="0x000130B0" value="0x00513E00"/>
      <register type="OA" address="0x000130B4" value="0x00000000"/>
      <register type="OA" address="0x000130B8" value="0x00613E00"/>
      <register type="OA" address="0x000130BC" value="0x00000000"/>
      <register type="OA" address="0x000130C0" value="0x00713E00"/>
      <register type="OA" address="0x000130C4" value="0x00000000"/>
      <register type="OA" address="0x000130C8" value="0x00813E00"/>
      <register type="OA" address="0x000130CC" value="0x00000000"/>
      <register type="OA" address="0x000130D0" value="0x00913E00"/>
      <register type="OA" address="0x000130D4" value="0x00000000"/>
      <register type="OA" address="0x000130D8" value="0x00A13E00"/>
      <register type="OA" address="0x000130DC" value="0x00000000"/>
      <register type="OA" address="0x000130E0" value="0x00B13E00"/>
      <register type="OA" address="0x000130E4" value="0x00000000"/>
      <register type="OA" address="0x00013300" value="0x00005A00"/>
      <register type="OA" address="0x00013304" value="0x00000000"/>
      <register type="OA" address="0x00013500" value="0x00005A00"/>
      <register type="OA" address="0x00013504" value="0x00000000"/>
      <register type="OA" address="0x00013700" value="0x00005A00"/>
      <register type="OA" address="0x00013704" value="0x00000000"/>
      <register type="OA" address="0x00013308" value="0x00004405"/>
      <register type="OA" address="0x0001330C" value="0x00000000"/>
      <register type="OA" address="0x00013508" value="0x00004405"/>
      <register type="OA" address="0x0001350C" value="0x00000000"/>
      <register type="OA" address="0x00013708" value="0x00004405"/>
      <register type="OA" address="0x0001370C" value="0x00000000"/>
      <register type="OA" address="0x00013310" value="0x00006805"/>
      <register type="OA" address="0x00013314" value="0x00000000"/>
      <register type="OA" address="0x00013510" value="0x00006805"/>
      <register type="OA" address="0x00013514" value="0x00000000"/>
      <register type="OA" address="0x00013710" value="0x00006805"/>
      <register type="OA" address="0x00013714" value="0x00000000"/>
      <register type="OA" address="0x00013318" value="0x00007E00"/>
      <register type="OA" address="0x0001331C" value="0x00000000"/>
      <register type="OA" address="0x00013518" value="0x00007E00"/>
      <register type="OA" address="0x0001351C" value="0x00000000"/>
      <register type="OA" address="0x00013718" value="0x00007E00"/>
      <register type="OA" address="0x0001371C" value="0x00000000"/>
    </register_config>
  </set>
</metrics>
