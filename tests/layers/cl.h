// The OpenCL objects that the test program and the benchmark both need.

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) \
  do { if ((call) != CL_SUCCESS) { fprintf(stderr, "failed: %s\n", #call); exit(1); } } while (0)

typedef struct { cl_device_id device; cl_context context; cl_kernel kernel; cl_mem buffer; } Compute;

static const size_t WORDS = 64;

static Compute open_compute(void) {
  Compute it;
  cl_platform_id platform;
  const char *source = "kernel void add_index(global uint *words) { words[get_global_id(0)] += get_global_id(0); }";
  CHECK(clGetPlatformIDs(1, &platform, NULL));
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &it.device, NULL));
  it.context = clCreateContext(NULL, 1, &it.device, NULL, NULL, NULL);
  cl_program program = clCreateProgramWithSource(it.context, 1, &source, NULL, NULL);
  CHECK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  it.kernel = clCreateKernel(program, "add_index", NULL);
  it.buffer = clCreateBuffer(it.context, CL_MEM_READ_WRITE, WORDS * 4, NULL, NULL);
  CHECK(clSetKernelArg(it.kernel, 0, sizeof it.buffer, &it.buffer));
  return it;
}
