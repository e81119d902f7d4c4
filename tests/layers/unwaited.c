// Launches ten kernels that run and five that never start, and makes no further call.
//
// Usage: unwaited [RECORDER_PID]    It exits once the ten are done, or at the end of its input interrupts the recorder.

#include <semaphore.h>
#include <signal.h>
#include <unistd.h>

#include "cl.h"

static sem_t done;

static void tell(cl_event event, cl_int status, void *nothing) { sem_post(&done); }

int main(int count, char **arguments) {
  Compute it = open_compute();
  cl_command_queue queue = clCreateCommandQueue(it.context, it.device, 0, NULL);
  cl_event last, never = clCreateUserEvent(it.context, NULL);
  sem_init(&done, 0, 0);
  for (int at = 0; at < 15; at++) {
    CHECK(clEnqueueNDRangeKernel(queue, it.kernel, 1, NULL, &WORDS, NULL, at == 10, at == 10 ? &never : NULL, at == 9 ? &last : NULL));
  }
  CHECK(clSetEventCallback(last, CL_COMPLETE, tell, NULL));
  CHECK(clFlush(queue));
  sem_wait(&done);
  if (count == 1) return 0;
  getchar();
  kill(atoi(arguments[1]), SIGINT);
  pause();
}
