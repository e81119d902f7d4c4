// The calls that the library takes over. Paths of the kernel's file systems go to the fake
// machine's folder, and descriptors of its devices go to the drivers.
#undef _FORTIFY_SOURCE
#include "kernel.h"
#include <ctype.h>
#include <dirent.h>
#include <dlfcn.h>
#include <grp.h>
#include <pthread.h>
#include <stdarg.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/un.h>

#define NEXT_IN_CHAIN(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define REDIRECT(path) redirect(path, (char[PATH_MAX]){0})
#define DRM_MAJOR 226
#define MAX_FDS 1024

static struct descriptor {
    struct gpu *node;
    struct stream *stream;
    off_t disk_bytes; // not 0 for a file on the small disk
} descriptors[MAX_FDS];
static pthread_mutex_t big_lock = PTHREAD_MUTEX_INITIALIZER;

static struct descriptor describe(int fd) { return WITHIN(fd, 0, MAX_FDS - 1) ? descriptors[fd] : (struct descriptor){0}; }

void adopt_stream(struct stream *stream) { descriptors[stream->fd].stream = stream; }

static bool starts_with(const char *text, const char *prefix) { return !strncmp(text, prefix, strlen(prefix)); }

// Rust probes statx with a null path. Without volatile, libc's `nonnull` lets the compiler drop the check.
static const char *redirect(const char *volatile path, char *buffer) {
    if (!root() || !path)
        return path;
    int fd;
    if (sscanf(path, "/proc/self/fdinfo/%d", &fd) == 1 && describe(fd).node) {
        snprintf(buffer, PATH_MAX, "%s/gpu%d/fdinfo", root(), describe(fd).node->number);
        return buffer;
    }
    if (!starts_with(path, "/run/dbus/") && !starts_with(path, "/var/run/dbus/") &&
        !starts_with(path, "/dev/dri") && !starts_with(path, "/sys/class/drm") && !starts_with(path, "/sys/bus/pci") &&
        !starts_with(path, "/sys/class/hwmon") && !starts_with(path, "/sys/class/powercap") &&
        !starts_with(path, "/sys/dev/char") && !starts_with(path, "/proc/sys/dev/") && strcmp(path, "/proc") &&
        !(starts_with(path, "/proc/") && isdigit((unsigned char)path[6])))
        return path;
    snprintf(buffer, PATH_MAX, "%s%s", root(), path);
    return buffer;
}

static long to_errno(long result) { return result < 0 ? (errno = -result, -1) : result; }

static int open_path(const char *path, int flags, mode_t mode) {
    int fd = syscall(SYS_openat, AT_FDCWD, REDIRECT(path), flags, mode), minor;
    if (!root() || !WITHIN(fd, 0, MAX_FDS - 1))
        return fd;
    pthread_mutex_lock(&big_lock);
    int error = 0;
    descriptors[fd] = (struct descriptor){0};
    if (starts_with(path, "/sys/") || starts_with(path, "/dev/dri/") || strstr(path, "/fdinfo/"))
        note_read(path);
    if (starts_with(path, "/sys/")) {
        fd = open_sensor(fd, REDIRECT(path));
    } else if (sscanf(path, "/dev/dri/renderD%d", &minor) == 1) {
        struct gpu *gpu = gpu_number(minor - 128);
        if ((error = fault(gpu, "node")))
            syscall(SYS_close, fd);
        else
            descriptors[fd].node = gpu;
    } else if (strstr(path, "small-disk/")) {
        descriptors[fd].disk_bytes = setting(gpu_number(0), "disk_bytes", 0);
    }
    pthread_mutex_unlock(&big_lock);
    return to_errno(error ?: fd);
}

int open64(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = va_arg(arguments, mode_t);
    va_end(arguments);
    return open_path(path, flags, mode);
}
int open(const char *path, int flags, ...) __attribute__((alias("open64")));

DIR *opendir(const char *path) { return NEXT_IN_CHAIN(opendir)(REDIRECT(path)); }

ssize_t readlink(const char *path, char *target, size_t size) {
    return syscall(SYS_readlinkat, AT_FDCWD, REDIRECT(path), target, size);
}

int statx(int directory, const char *path, int flags, unsigned mask, struct statx *status) {
    const char *volatile name = path;
    int result = syscall(SYS_statx, directory, REDIRECT(name), flags, mask, status), minor;
    if (!result && root() && name && sscanf(name, "/dev/dri/renderD%d", &minor) == 1) {
        const struct gpu *gpu = gpu_number(minor - 128);
        const struct group *video = getgrnam("video");
        status->stx_gid = setting(gpu, "node_gid", video ? video->gr_gid : 0);
        status->stx_mode = S_IFCHR | setting(gpu, "node_mode", 0660);
    }
    return result;
}

// The fake machine has a system bus of its own, or none.
int connect(int fd, __CONST_SOCKADDR_ARG address, socklen_t length) {
    struct sockaddr_un local = {0};
    if (address.__sockaddr__->sa_family != AF_UNIX || length > sizeof local)
        return syscall(SYS_connect, fd, address.__sockaddr__, length);
    memcpy(&local, address.__sockaddr__, length);
    const char *path = REDIRECT(local.sun_path);
    if (path != local.sun_path) {
        if (strlen(path) >= sizeof local.sun_path)
            return to_errno(-ENOENT);
        strcpy(local.sun_path, path);
        length = sizeof local;
    }
    return syscall(SYS_connect, fd, &local, length);
}

int fstat64(int fd, struct stat64 *status) {
    int result = NEXT_IN_CHAIN(fstat64)(fd, status);
    const struct gpu *gpu = describe(fd).node;
    if (!result && gpu) {
        status->st_mode = S_IFCHR | 0660;
        status->st_rdev = makedev(DRM_MAJOR, 128 + gpu->number);
    }
    return result;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    struct descriptor descriptor = describe(fd);
    struct gpu *gpu = descriptor.stream ? descriptor.stream->gpu : descriptor.node;
    if (!gpu)
        return syscall(SYS_ioctl, fd, request, argument);
    pthread_mutex_lock(&big_lock);
    notice_events(gpu);
    long result = descriptor.stream ? (gpu->xe ? xe_stream_ioctl : i915_stream_ioctl)(descriptor.stream, request, argument)
                  : gpu->version    ? (gpu->xe ? xe_ioctl : i915_ioctl)(gpu, request, argument)
                                    : -EINVAL;
    if (result < 0)
        trace(gpu, "refused %#x %ld", (unsigned)request, -result);
    pthread_mutex_unlock(&big_lock);
    return to_errno(result);
}

ssize_t read(int fd, void *buffer, size_t size) {
    struct stream *stream = describe(fd).stream;
    if (!stream)
        return syscall(SYS_read, fd, buffer, size);
    uint64_t ns = stall_ns(stream);
    if (ns)
        nanosleep(&(struct timespec){ns / 1000000000, ns % 1000000000}, NULL);
    pthread_mutex_lock(&big_lock);
    notice_events(stream->gpu);
    long result = fault(stream->gpu, "read") ?: (stream->gpu->xe ? xe_read : i915_read)(stream, buffer, size);
    stream->caught_up = result == -EAGAIN || WITHIN(result, 0, (long)size / 2);
    pthread_mutex_unlock(&big_lock);
    return to_errno(result);
}

// A full disk takes as much of a write as fits, and refuses the next.
ssize_t write(int fd, const void *buffer, size_t size) {
    off_t disk_bytes = describe(fd).disk_bytes;
    if (disk_bytes) {
        off_t room = disk_bytes - lseek(fd, 0, SEEK_CUR);
        if (room <= 0)
            return to_errno(-ENOSPC);
        size = (off_t)size < room ? size : (size_t)room;
    }
    return syscall(SYS_write, fd, buffer, size);
}

// Unless it tells its room, the small disk is like a quota, which shows only when it is met.
int fstatvfs(int fd, struct statvfs *disk) {
    off_t disk_bytes = describe(fd).disk_bytes;
    if (!disk_bytes || !setting(gpu_number(0), "disk_tells", 0))
        return NEXT_IN_CHAIN(fstatvfs)(fd, disk);
    *disk = (struct statvfs){.f_frsize = 1, .f_blocks = disk_bytes, .f_bavail = disk_bytes - lseek(fd, 0, SEEK_CUR)};
    return 0;
}

int close(int fd) {
    struct descriptor descriptor = describe(fd);
    if (descriptor.node || descriptor.stream || descriptor.disk_bytes) {
        pthread_mutex_lock(&big_lock);
        if (descriptor.stream)
            close_stream(descriptor.stream);
        descriptors[fd] = (struct descriptor){0};
        pthread_mutex_unlock(&big_lock);
    }
    return syscall(SYS_close, fd);
}
