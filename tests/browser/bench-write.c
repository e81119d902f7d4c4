// The floor for scripts/bench-record: writes bytes at a steady rate, and prints the share of a core that it took.
//
// Usage: bench-write FILE BYTES_PER_SECOND SECONDS cached|direct
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define PAGE_BYTES 4096
#define WRITES_PER_SECOND 100

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

int main(int count, char **arguments) {
    if (count != 5)
        return 2;
    double rate = atof(arguments[2]), duration = atof(arguments[3]);
    size_t size = ((size_t)(rate / WRITES_PER_SECOND / PAGE_BYTES) + 1) * PAGE_BYTES;
    char *bytes = memset(aligned_alloc(PAGE_BYTES, size), 1, size);
    int file = open(arguments[1], O_WRONLY | O_CREAT | O_EXCL | (strcmp(arguments[4], "direct") ? 0 : O_DIRECT), 0600);

    double start = seconds(CLOCK_MONOTONIC), start_cpu = seconds(CLOCK_PROCESS_CPUTIME_ID);
    for (double due = 0; due < duration; due += size / rate) {
        double early = start + due - seconds(CLOCK_MONOTONIC);
        if (early > 0)
            usleep(early * 1e6);
        if (write(file, bytes, size) != (ssize_t)size) {
            perror(arguments[1]);
            return 1;
        }
    }
    printf("%f\n", 100 * (seconds(CLOCK_PROCESS_CPUTIME_ID) - start_cpu) / duration);
    return unlink(arguments[1]);
}
