<?xml version="1.0"?>
<metrics version="1598356968" merge_md5="">
  <set symbol_name="AsyncCompute" name="AsyncCompute" chipset="KBLGT2" hw_config_guid="2f0740b8-da7c-47ff-b7ec-cc7bbf2057a0"
       underscore_name="async_compute" mdapi_supported_apis="VK OGL OGL4 OCL MEDIA IO BB">
    <counter symbol_name="GpuTime" name="GPU Time Elapsed" units="ns" data_type="uint64" semantic_type="duration"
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
    <counter symbol_name="GpuBusy" name="GPU Busy" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks with commands in flight. Well under 100 % in a slow program means that the GPU is waiting, usually for the CPU or for vsync."
      equation="A 0 READ 100 UMUL $GpuCoreClocks FDIV" max_equation="100"
      underscore_name="gpu_busy" mdapi_group="GPU" mdapi_usage_flags="Tier1 Overview System Frame" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="VsThreads" name="VS Threads Dispatched" units="threads" data_type="uint64" semantic_type="event"
      description="EU threads launched to run vertex shaders. Each handles a batch of vertices."
      equation="A 1 READ"
      underscore_name="vs_threads" mdapi_group="EU Array/Vertex Shader" mdapi_usage_flags="Tier3 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="HsThreads" name="HS Threads Dispatched" units="threads" data_type="uint64" semantic_type="event"
      description="EU threads launched to run hull (tessellation control) shaders."
      equation="A 2 READ"
      underscore_name="hs_threads" mdapi_group="EU Array/Hull Shader" mdapi_usage_flags="Tier3 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="DsThreads" name="DS Threads Dispatched" units="threads" data_type="uint64" semantic_type="event"
      description="EU threads launched to run domain (tessellation evaluation) shaders. Grows with the tessellation factors."
      equation="A 3 READ"
      underscore_name="ds_threads" mdapi_group="EU Array/Domain Shader" mdapi_usage_flags="Tier3 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="GsThreads" name="GS Threads Dispatched" units="threads" data_type="uint64" semantic_type="event"
      description="EU threads launched to run geometry shaders."
      equation="A 5 READ"
      underscore_name="gs_threads" mdapi_group="EU Array/Geometry Shader" mdapi_usage_flags="Tier3 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="PsThreads" name="FS Threads Dispatched" units="threads" data_type="uint64" semantic_type="event"
      description="EU threads launched to run fragment shaders. Each handles 8, 16 or 32 pixels."
      equation="A 6 READ"
      underscore_name="ps_threads" mdapi_group="EU Array/Fragment Shader" mdapi_usage_flags="Tier3 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="CsThreads" name="CS Threads Dispatched" units="threads" data_type="uint64" semantic_type="event"
      description="EU threads launched to run compute shaders and kernels."
      equation="A 4 READ"
      underscore_name="cs_threads" mdapi_group="EU Array/Compute Shader" mdapi_usage_flags="Tier3 Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="Fpu0Active" name="EU FPU0 Pipe Active" units="percent" data_type="float" semantic_type="duration"
      description="How much of the capacity of the EUs' first arithmetic pipe (FPU0) was used. With both pipes near 100 %, arithmetic sets the pace."
      equation="A 9 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV" max_equation="100"
      underscore_name="fpu0_active" mdapi_group="EU Array/Pipes" mdapi_usage_flags="Tier3 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="VsFpu0Active" name="VS FPU0 Pipe Active" units="percent" data_type="float" semantic_type="duration"
      description="The part of FPU0's capacity that went to vertex shaders."
      equation="A 13 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV" max_equation="100"
      underscore_name="vs_fpu0_active" mdapi_group="EU Array/Vertex Shader" mdapi_usage_flags="Tier3 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="PsFpu0Active" name="PS FPU0 Pipe Active" units="percent" data_type="float" semantic_type="duration"
      description="The part of FPU0's capacity that went to fragment shaders."
      equation="A 11 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV" max_equation="100"
      underscore_name="ps_fpu0_active" mdapi_group="EU Array/Pixel Shader" mdapi_usage_flags="Tier3 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="CsFpu0Active" name="CS FPU0 Pipe Active" units="percent" data_type="float" semantic_type="duration"
      description="The part of FPU0's capacity that went to compute shaders. Set beside the other stages, it shows how compute and rendering share the EUs."
      equation="A 15 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV" max_equation="100"
      underscore_name="cs_fpu0_active" mdapi_group="EU Array" mdapi_usage_flags="Tier3 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="Fpu1Active" name="EU FPU1 Pipe Active" units="percent" data_type="float" semantic_type="duration"
      description="How much of the capacity of the EUs' second arithmetic pipe (FPU1) was used. This pipe also does extended math."
      equation="A 10 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV" max_equation="100"
      underscore_name="fpu1_active" mdapi_group="EU Array/Pipes" mdapi_usage_flags="Tier3 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="VsFpu1Active" name="VS FPU1 Pipe Active" units="percent" data_type="float" semantic_type="duration"
      description="The part of FPU1's capacity that went to vertex shaders."
      equation="A 14 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV" max_equation="100"
      underscore_name="vs_fpu1_active" mdapi_group="EU Array/Vertex Shader" mdapi_usage_flags="Tier3 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="PsFpu1Active" name="PS FPU1 Pipe Active" units="percent" data_type="float" semantic_type="duration"
      description="The part of FPU1's capacity that went to fragment shaders."
      equation="A 12 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV" max_equation="100"
      underscore_name="ps_fpu1_active" mdapi_group="EU Array/Pixel Shader" mdapi_usage_flags="Tier3 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="CsFpu1Active" name="CS FPU1 Pipe Active" units="percent" data_type="float" semantic_type="duration"
      description="The part of FPU1's capacity that went to compute shaders. Set beside the other stages, it shows how compute and rendering share the EUs."
      equation="A 16 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV" max_equation="100"
      underscore_name="cs_fpu1_active" mdapi_group="EU Array" mdapi_usage_flags="Tier3 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="EuThreadOccupancy" name="EU Thread Occupancy" units="percent" data_type="float" semantic_type="duration"
      description="How full the EUs' hardware thread slots were. With few threads resident there is nothing to switch to while one waits."
      equation="8 A 17 READ FMUL $EuThreadsCount FDIV $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV" max_equation="100"
      underscore_name="eu_thread_occupancy" mdapi_group="EU Array" mdapi_usage_flags="Tier2 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="EuActive" name="EU Active" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which an EU executed an instruction, averaged over all EUs. Near 100 %, shader arithmetic sets the pace."
      equation="A 7 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV" max_equation="100"
      underscore_name="eu_active" mdapi_group="EU Array" mdapi_usage_flags="Tier2 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <counter symbol_name="EuStall" name="EU Stall" units="percent" data_type="float" semantic_type="duration"
      description="Share of clocks in which an EU held threads and none of them could execute, averaged over all EUs. They are usually waiting for memory or a sampler."
      equation="A 8 READ $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV" max_equation="100"
      underscore_name="eu_stall" mdapi_group="EU Array" mdapi_usage_flags="Tier2 Overview System Frame Batch Draw" mdapi_supported_apis="" mdapi_hw_unit_type="gpu"/>
    <register_config type="OA">
      <register type="OA" address="0x00002740" value="0x00000000"/>
      <register type="OA" address="0x00002710" value="0x00000000"/>
      <register type="OA" address="0x00002714" value="0x00800000"/>
      <register type="OA" address="0x00002720" value="0x00000000"/>
      <register type="OA" address="0x00002724" value="0x00800000"/>
    </register_config>
    <register_config type="FLEX">
      <register type="FLEX" address="0x0000E458" value="0x00005004"/>
      <register type="FLEX" address="0x0000E558" value="0x00001000"/>
      <register type="FLEX" address="0x0000E658" value="0x00051050"/>
      <register type="FLEX" address="0x0000E758" value="0x00011010"/>
      <register type="FLEX" address="0x0000E45C" value="0x00061060"/>
      <register type="FLEX" address="0x0000E55C" value="0x00000008"/>
    </register_config>
  </set>
</metrics>
