// Runs kernels on queues made in each way, and prints all that it can see of them.

#include <unistd.h>

#include "cl.h"

int main(void) {
  Compute it = open_compute();
  cl_command_queue queues[] = {
    clCreateCommandQueue(it.context, it.device, 0, NULL),
    clCreateCommandQueueWithProperties(it.context, it.device, NULL, NULL),
    clCreateCommandQueueWithProperties(it.context, it.device, (cl_queue_properties[]){CL_QUEUE_PROPERTIES, 0, 0}, NULL),
    clCreateCommandQueue(it.context, it.device, CL_QUEUE_PROFILING_ENABLE, NULL),
  };
  for (int at = 0; at < 4; at++) {
    cl_command_queue queue = queues[at];
    cl_event event;
    cl_uint words[WORDS];
    CHECK(clRetainCommandQueue(queue));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clEnqueueFillBuffer(queue, it.buffer, &at, 4, 0, WORDS * 4, 0, NULL, NULL));
    for (int launch = 0; launch < 100; launch++) {
      CHECK(clEnqueueNDRangeKernel(queue, it.kernel, 1, NULL, &WORDS, NULL, 0, NULL, launch == 50 ? &event : NULL));
    }
    cl_int refused = clEnqueueNDRangeKernel(queue, it.kernel, 9, NULL, &WORDS, NULL, 0, NULL, NULL);
    CHECK(clEnqueueReadBuffer(queue, it.buffer, CL_TRUE, 0, sizeof words, words, 0, NULL, NULL));

    cl_command_queue_properties properties;
    size_t list_bytes = 0;
    CHECK(clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL));
    cl_int listed = clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES_ARRAY, 0, NULL, &list_bytes);
    cl_int timed = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, 8, &(cl_ulong){0}, NULL);
    printf("%u %d %lu %d %zu %d\n", words[WORDS - 1], refused, properties, listed, list_bytes, timed);
    CHECK(clReleaseEvent(event));
  }
  fflush(stdout);
  _exit(0);
}
