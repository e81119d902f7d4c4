// A stand-in for the OA interfaces of i915 and xe, loaded with LD_PRELOAD. See README.md.
//
// Arguments are read at numeric offsets and not through shared structs, so that a mistake in the
// program's layouts cannot cancel out here.
#pragma once
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define U8(base, offset) (*(uint8_t *)((char *)(base) + (offset)))
#define U16(base, offset) (*(uint16_t *)((char *)(base) + (offset)))
#define U32(base, offset) (*(uint32_t *)((char *)(base) + (offset)))
#define U64(base, offset) (*(uint64_t *)((char *)(base) + (offset)))
#define POINTER(base, offset) ((void *)(uintptr_t)U64(base, offset))
#define WITHIN(value, low, high) ((value) >= (low) && (value) <= (high))

struct gpu {
    int number;
    bool xe;
    int version; // graphics version times 100
    uint64_t oa_hz, true_oa_hz, cs_hz, start_ticks, start_ns;
    char *settings;
    bool guc; // submits through the GuC, and not with execlists
    int64_t clocks_per_tick, report_timestamp_factor, test_oa; // every report needs these, and `setting` is slow
    int64_t resets, resumes; // see `notice_events`
    struct { const char *call; int64_t count; } calls[16]; // what `fault` has seen
};

enum layout { A45, A32U40, A24U40, MPEC32, PEC64, UNMODELLED };

struct stream {
    struct gpu *gpu;
    int fd, lock_fd;
    enum layout layout;
    unsigned report_bytes;
    int exponent; // -1 without timer reports
    bool enabled;
    uint64_t buffer_bytes, poll_ns, enabled_ns;
    uint64_t next_ticks; // when the oldest unread report was taken
    uint64_t delivered;
    uint64_t status;
    int config_id;
    int64_t restarts; // the GPU's resets and resumes when the stream was opened
    bool caught_up; // the last read left nothing behind
    unsigned bias, next_bias; // see `write_report`
    uint64_t next_bias_ticks;
    bool loss_injected, overflow_injected, status_injected, stall_injected;
};

// machine.c
const char *root(void);
struct gpu *gpu_number(int number);
int64_t setting(const struct gpu *gpu, const char *key, int64_t otherwise);
int64_t sysctl(const char *name);
bool perfmon_capable(const struct gpu *gpu);
void notice_events(struct gpu *gpu);
int fault(struct gpu *gpu, const char *call);
void trace(const struct gpu *gpu, const char *format, ...) __attribute__((format(printf, 2, 3)));
uint64_t now_ns(clockid_t clock);
uint64_t oa_ticks(const struct gpu *gpu, uint64_t monotonic_ns);
uint64_t cs_ticks(const struct gpu *gpu);

// configs.c
bool uuid_valid(const char *uuid);
bool flex_register(uint32_t address);
bool gen12_boolean_register(uint32_t address);
bool xehp_boolean_register(uint32_t address);
bool media_boolean_register(uint32_t address);
bool gen12_mux_register(const struct gpu *gpu, uint32_t address);
int add_config(struct gpu *gpu, const char *uuid, unsigned registers, int first_id);
int remove_config(struct gpu *gpu, uint64_t id);
int config_registers(const struct gpu *gpu, uint64_t id);
void trace_registers(const struct gpu *gpu, int id, const char *list, const uint32_t *pairs, unsigned count);

// unit.c
int open_stream(const struct stream *wanted, int unit, int fd_flags);
void close_stream(struct stream *stream);
void enable_stream(struct stream *stream);
void disable_stream(struct stream *stream);
int switch_config(struct stream *stream, uint64_t id, uint64_t delay_ns);
uint64_t pending_reports(const struct stream *stream, bool look_now);
bool overflowed(struct stream *stream);
uint64_t stall_ns(struct stream *stream);
bool report_lost(struct stream *stream);
void write_report(struct stream *stream, void *report);
void clear_pollin(const struct stream *stream);
bool blocking(const struct stream *stream);

// sensors.c
void note_read(const char *path);
int open_sensor(int fd, const char *path);

// libc.c
void adopt_stream(struct stream *stream);

// i915.c and xe.c. Each returns a negative errno on failure, as in the kernel.
long i915_ioctl(struct gpu *gpu, unsigned request, void *argument);
long i915_stream_ioctl(struct stream *stream, unsigned request, void *argument);
long i915_read(struct stream *stream, char *buffer, size_t size);
long xe_ioctl(struct gpu *gpu, unsigned request, void *argument);
long xe_stream_ioctl(struct stream *stream, unsigned request, void *argument);
long xe_read(struct stream *stream, char *buffer, size_t size);
