// The OA unit: one stream at a time, and reports that follow the real clock.
//
// Nothing runs in the background. The reports that hardware would have written are worked out
// when they are read, and the stream's descriptor is a timerfd that stands for the kernel's timer.
#include "kernel.h"
#include <sys/file.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>

#define REPORTS_PER_CONTEXT 16

static uint64_t period_ticks(const struct stream *stream) { return 2ull << stream->exponent; }

static uint64_t ticks_now(const struct stream *stream) { return oa_ticks(stream->gpu, now_ns(CLOCK_MONOTONIC)); }

static int64_t restarts(const struct gpu *gpu) { return gpu->resets + gpu->resumes; }

// Neither driver programs the unit again after a reset or a resume.
static bool silent(const struct stream *stream) {
    const struct gpu *gpu = stream->gpu;
    return setting(gpu, "silent", 0) || stream->restarts != restarts(gpu) ||
           gpu->resets >= setting(gpu, "wedged_after", INT64_MAX);
}

int open_stream(const struct stream *wanted, int unit, int fd_flags) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/gpu%d/unit%d", root(), wanted->gpu->number, unit);
    int lock_fd = syscall(SYS_openat, AT_FDCWD, path, O_CREAT | O_RDWR | O_CLOEXEC, 0666);
    int registers = config_registers(wanted->gpu, wanted->config_id);
    int error = flock(lock_fd, LOCK_EX | LOCK_NB) ? -EBUSY : registers < 0 ? -EINVAL : 0;
    if (error) {
        syscall(SYS_close, lock_fd);
        return error;
    }
    struct stream *stream = malloc(sizeof *stream);
    *stream = *wanted;
    stream->fd = timerfd_create(CLOCK_MONOTONIC, fd_flags);
    stream->lock_fd = lock_fd;
    stream->restarts = restarts(stream->gpu);
    stream->bias = stream->next_bias = registers % 32;
    stream->enabled = false;
    adopt_stream(stream);
    if (wanted->enabled)
        enable_stream(stream);
    return stream->fd;
}

void close_stream(struct stream *stream) {
    trace(stream->gpu, "close after %lu reports", stream->delivered);
    syscall(SYS_close, stream->lock_fd);
    free(stream);
}

// Enabling empties the buffer.
void enable_stream(struct stream *stream) {
    if (stream->enabled)
        return;
    stream->enabled = true;
    stream->enabled_ns = now_ns(CLOCK_MONOTONIC);
    if (stream->exponent >= 0)
        stream->next_ticks = (ticks_now(stream) / period_ticks(stream) + 1) * period_ticks(stream);
    struct timespec period = {stream->poll_ns / 1000000000, stream->poll_ns % 1000000000};
    timerfd_settime(stream->fd, 0, &(struct itimerspec){period, period}, NULL);
    trace(stream->gpu, "enable");
}

void disable_stream(struct stream *stream) {
    stream->enabled = false;
    timerfd_settime(stream->fd, 0, &(struct itimerspec){0}, NULL);
    trace(stream->gpu, "disable");
}

// Reports taken before the new registers land, `delay_ns` from now, still count the old events.
int switch_config(struct stream *stream, uint64_t id, uint64_t delay_ns) {
    int registers = config_registers(stream->gpu, id), previous = stream->config_id;
    if (registers < 0)
        return -1;
    stream->config_id = id;
    stream->next_bias = registers % 32;
    stream->next_bias_ticks = oa_ticks(stream->gpu, now_ns(CLOCK_MONOTONIC) + delay_ns);
    trace(stream->gpu, "config %lu", id);
    return previous;
}

// Unless `look_now`, only those that the timer had found when it last ran. The newest is held
// back: the drivers take a report as whole only once the next has begun to land.
uint64_t pending_reports(const struct stream *stream, bool look_now) {
    if (!stream->enabled || stream->exponent < 0 || silent(stream))
        return 0;
    uint64_t ns = now_ns(CLOCK_MONOTONIC);
    if (!look_now)
        ns -= (ns - stream->enabled_ns) % stream->poll_ns;
    uint64_t ticks = oa_ticks(stream->gpu, ns);
    return ticks < stream->next_ticks ? 0 : (ticks - stream->next_ticks) / period_ticks(stream);
}

static bool inject_once(const struct stream *stream, const char *key, bool *done) {
    if (*done || stream->delivered < (uint64_t)setting(stream->gpu, key, INT64_MAX))
        return false;
    return *done = true;
}

// On overflow the hardware laps the reader, and only the newest reports are left.
bool overflowed(struct stream *stream) {
    uint64_t pending = pending_reports(stream, true), capacity = stream->buffer_bytes / stream->report_bytes;
    if (pending <= capacity && !inject_once(stream, "overflow_after", &stream->overflow_injected))
        return false;
    stream->next_ticks += (pending - pending % capacity) * period_ticks(stream);
    trace(stream->gpu, "overflow");
    return true;
}

// How long this read keeps the reader waiting. It has by then been given all that came before.
uint64_t stall_ns(struct stream *stream) {
    if (!stream->caught_up || !inject_once(stream, "stall_after", &stream->stall_injected))
        return 0;
    trace(stream->gpu, "stall after %lu reports", stream->delivered);
    return (unsigned __int128)setting(stream->gpu, "stall_reports", 0) * period_ticks(stream) * 1000000000 / stream->gpu->oa_hz;
}

bool report_lost(struct stream *stream) {
    if (!inject_once(stream, "lose_report_after", &stream->loss_injected))
        return false;
    stream->next_ticks += period_ticks(stream);
    return true;
}

// Two programs take turns. The GuC gives each an id for life. With execlists a turn gets the lowest tag that
// is free, here while the two turns before it still hold theirs, so every tag serves both programs.
static uint32_t context_id(const struct gpu *gpu, uint64_t turn) {
    return gpu->guc ? 0x80u << turn % 2 : (1 + turn % 3) << (gpu->version >= 1100 ? 5 : 0);
}

// What TestOa makes the B, C and PEC counters count.
static void write_test_events(const struct stream *stream, void *report, uint64_t clocks) {
    static const int sixths[8] = {0, 6, 6, 3, 2, 2, 1, 4};
    const struct gpu *gpu = stream->gpu;
    int stuck = setting(gpu, "stuck_counter", -1), cores = __builtin_popcountll(setting(gpu, "cores", 0));
    int slices = setting(gpu, "slices", cores / (gpu->version >= 3000 ? 6 : 4));
    if (stream->layout == PEC64)
        for (int i = 2; i < 36; i++)
            U64(report, 32 + 8 * i) = i == stuck ? 0 : i == 2 ? clocks * cores : i == 35 ? clocks * slices / 2 : clocks;
    else if (stream->layout == A32U40 || stream->layout == A24U40)
        for (int i = 0; i < 16; i++)
            U32(report, 192 + 4 * i) = i == stuck ? 0 : i < 8 ? clocks * sixths[i] / 6 : clocks;
}

// Raw counter number n, counted through the banks in order, rises by n + 1 + bias on each tick.
// The bias is the configuration's number of registers modulo 32, so values tell the sets apart.
void write_report(struct stream *stream, void *report) {
    const struct gpu *gpu = stream->gpu;
    uint64_t ticks = stream->next_ticks, index = ticks >> (stream->exponent + 1);
    stream->next_ticks += period_ticks(stream);
    stream->delivered++;
    if (ticks >= stream->next_bias_ticks)
        stream->bias = stream->next_bias;

    bool switched = index % REPORTS_PER_CONTEXT == 0, named = switched || gpu->version < 1255;
    uint32_t context = named ? context_id(gpu, index / REPORTS_PER_CONTEXT) : 0;
    uint32_t id = 1 << 19 | (switched ? 8 << 19 : 0) | (named ? 1 << (gpu->version < 900 ? 25 : 16) : 0);
    uint64_t clocks = ticks * gpu->clocks_per_tick;
    uint64_t timestamp = ticks * gpu->report_timestamp_factor;
    memset(report, 0, stream->report_bytes);
    if (stream->layout == MPEC32 || stream->layout == PEC64) {
        U64(report, 0) = id;
        U64(report, 8) = timestamp;
        U64(report, 16) = context;
        U64(report, 24) = clocks;
    } else {
        U32(report, 0) = id;
        U32(report, 4) = timestamp;
        U32(report, 8) = context;
        U32(report, 12) = clocks;
    }

    uint64_t value = ticks * stream->bias;
#define NEXT (value += ticks)
    switch (stream->layout) {
    case A45:
        for (int i = 0; i < 61; i++)
            U32(report, 12 + 4 * i) = NEXT;
        break;
    case A32U40:
    case A24U40:
        for (int i = 0; i < 36; i++) {
            U32(report, 16 + 4 * i) = NEXT;
            if (i < 32)
                U8(report, 160 + i) = value >> 32;
        }
        if (stream->layout == A24U40) {
            U32(report, 160) = NEXT;
            U32(report, 184) = NEXT;
        }
        for (int i = 0; i < 16; i++)
            U32(report, 192 + 4 * i) = NEXT;
        break;
    case MPEC32:
        for (int i = 0; i < 24; i++)
            U32(report, 32 + 4 * i) = NEXT;
        break;
    case PEC64:
        for (int i = 0; i < 64; i++)
            U64(report, 32 + 8 * i) = NEXT;
        break;
    case UNMODELLED:
        break;
    }
    if (gpu->test_oa)
        write_test_events(stream, report, clocks);
}

void clear_pollin(const struct stream *stream) {
    struct itimerspec timer;
    timerfd_gettime(stream->fd, &timer);
    timerfd_settime(stream->fd, 0, &timer, NULL);
}

bool blocking(const struct stream *stream) { return !(fcntl(stream->fd, F_GETFL) & O_NONBLOCK); }
