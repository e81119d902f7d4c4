// Launches kernels by turns through the layer and straight into the driver, and prints the median CPU times.

#include <time.h>

#include "cl.h"
#include "median.h"

enum { ROUNDS = 201, LAUNCHES = 200 };

static double read_us(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1e6 + time.tv_nsec / 1e3;
}

int main(void) {
  Compute it = open_compute();
  cl_icd_dispatch loader = {.clCreateCommandQueue = clCreateCommandQueue, .clEnqueueNDRangeKernel = clEnqueueNDRangeKernel, .clFinish = clFinish};
  cl_icd_dispatch *sides[] = {&loader, *(cl_icd_dispatch **)it.context};
  cl_command_queue queues[2];
  double thread_us[2][ROUNDS], process_us[2][ROUNDS];
  for (int side = 0; side < 2; side++) queues[side] = sides[side]->clCreateCommandQueue(it.context, it.device, 0, NULL);
  for (int turn = 0; turn < 2 * ROUNDS; turn++) {
    int side = turn % 2;
    double thread = read_us(CLOCK_THREAD_CPUTIME_ID), process = read_us(CLOCK_PROCESS_CPUTIME_ID);
    for (int launch = 0; launch < LAUNCHES; launch++) {
      CHECK(sides[side]->clEnqueueNDRangeKernel(queues[side], it.kernel, 1, NULL, &WORDS, NULL, 0, NULL, NULL));
    }
    CHECK(sides[side]->clFinish(queues[side]));
    thread_us[side][turn / 2] = (read_us(CLOCK_THREAD_CPUTIME_ID) - thread) / LAUNCHES;
    process_us[side][turn / 2] = (read_us(CLOCK_PROCESS_CPUTIME_ID) - process) / LAUNCHES;
  }
  print_row("A launch, on the program's thread", thread_us[0], thread_us[1], ROUNDS);
  print_row("A launch, on all threads", process_us[0], process_us[1], ROUNDS);
}
