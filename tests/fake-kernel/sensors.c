// The files of sysfs that move, or that refuse to open.
#include "kernel.h"
#include <sys/mman.h>
#include <sys/syscall.h>

// Only if the test has made the file `reads`.
void note_read(const char *path) {
    char log[PATH_MAX];
    snprintf(log, sizeof log, "%s/reads", root());
    int fd = syscall(SYS_openat, AT_FDCWD, log, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (fd >= 0) {
        dprintf(fd, "%s\n", path);
        syscall(SYS_close, fd);
    }
}

// A file that holds `+VALUE STEP [MODULUS]` reads as VALUE, and moves on by STEP each time that it is opened.
// Returns the descriptor to use in place of `fd`, or a negative errno.
int open_sensor(int fd, const char *path) {
    if (strstr(path, "/energy_uj") && !setting(gpu_number(0), "root", 0))
        return syscall(SYS_close, fd), -EACCES;
    char text[96] = {0};
    long long value, step, modulus = 0;
    if (pread(fd, text, sizeof text - 1, 0) <= 0 || sscanf(text, "+%lld %lld %lld", &value, &step, &modulus) < 2)
        return fd;
    syscall(SYS_close, fd);
    int state = syscall(SYS_openat, AT_FDCWD, path, O_WRONLY | O_CLOEXEC);
    dprintf(state, "+%020lld %20lld %20lld\n", modulus ? (value + step) % modulus : value + step, step, modulus);
    syscall(SYS_close, state);
    int reading = memfd_create("sensor", MFD_CLOEXEC);
    dprintf(reading, "%lld\n", value);
    lseek(reading, 0, SEEK_SET);
    return reading;
}
