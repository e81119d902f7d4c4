// The machine's settings, clocks and trace.
#include "kernel.h"
#include <stdarg.h>
#include <sys/stat.h>

const char *root(void) { return getenv("FAKE_KERNEL"); }

static char *slurp(const char *path) {
    char *text = calloc(1, 4096);
    FILE *file = fopen(path, "re");
    if (file) {
        (void)!fread(text, 1, 4095, file);
        fclose(file);
    }
    return text;
}

// The last `key=value` line wins, so a test overrides a model by appending.
int64_t setting(const struct gpu *gpu, const char *key, int64_t otherwise) {
    char pattern[64];
    int length = snprintf(pattern, sizeof pattern, "\n%s=", key);
    for (const char *at = gpu->settings; (at = strstr(at, pattern)); at += length)
        otherwise = strtoll(at + length, NULL, 0);
    return otherwise;
}

struct gpu *gpu_number(int number) {
    static struct gpu gpus[16];
    struct gpu *gpu = &gpus[number];
    if (gpu->settings)
        return gpu;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/gpu%d/settings", root(), number);
    gpu->number = number;
    gpu->settings = slurp(path);
    gpu->xe = setting(gpu, "xe", 0);
    gpu->version = setting(gpu, "version", 0);
    gpu->guc = setting(gpu, "guc", gpu->xe || gpu->version >= 1255);
    gpu->cs_hz = setting(gpu, "cs_hz", 19200000);
    gpu->oa_hz = setting(gpu, "oa_hz", gpu->cs_hz);
    gpu->true_oa_hz = gpu->oa_hz * setting(gpu, "timestamp_percent", 100) / 100;
    gpu->clocks_per_tick = setting(gpu, "clocks_per_tick", 80);
    gpu->report_timestamp_factor = setting(gpu, "report_timestamp_factor", 1);
    gpu->test_oa = setting(gpu, "test_oa", 0);
    gpu->start_ns = now_ns(CLOCK_MONOTONIC);
    // Everything of `wrap_bits` bits or fewer wraps this soon after the node is first opened.
    gpu->start_ticks = (1ull << setting(gpu, "wrap_bits", 32)) - gpu->oa_hz * setting(gpu, "wrap_ms", 150) / 1000;
    return gpu;
}

int64_t sysctl(const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/proc/sys/dev/%s", root(), name);
    char *text = slurp(path);
    int64_t value = atoll(text);
    free(text);
    return value;
}

bool perfmon_capable(const struct gpu *gpu) { return setting(gpu, "perfmon", 0); }

static int64_t event_count(const struct gpu *gpu, const char *name) {
    char path[PATH_MAX];
    struct stat status;
    snprintf(path, sizeof path, "%s/gpu%d/%s", root(), gpu->number, name);
    return stat(path, &status) ? 0 : status.st_size;
}

// Each byte of the files `resets` and `resumes` is one such event. After a resume the timestamp starts again.
void notice_events(struct gpu *gpu) {
    int64_t resumes = event_count(gpu, "resumes");
    if (resumes != gpu->resumes) {
        gpu->start_ns = now_ns(CLOCK_MONOTONIC);
        gpu->start_ticks = 0;
    }
    gpu->resumes = resumes;
    gpu->resets = event_count(gpu, "resets");
}

// The errno that `fail_CALL` injects into this call, negated, or 0.
int fault(struct gpu *gpu, const char *call) {
    char key[48];
    snprintf(key, sizeof key, "fail_%s", call);
    int error = setting(gpu, key, 0), slot = 0;
    if (!error)
        return 0;
    while (gpu->calls[slot].call && strcmp(gpu->calls[slot].call, call))
        slot++;
    gpu->calls[slot].call = call;
    int64_t index = gpu->calls[slot].count++ - setting(gpu, "fail_after", 0);
    if (index < 0 || index >= setting(gpu, "fail_times", INT64_MAX))
        return 0;
    trace(gpu, "injected %s %d", call, error);
    return -error;
}

void trace(const struct gpu *gpu, const char *format, ...) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/gpu%d/trace", root(), gpu->number);
    FILE *file = fopen(path, "ae");
    if (!file)
        return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    fputc('\n', file);
    fclose(file);
}

uint64_t now_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000000ull + now.tv_nsec;
}

uint64_t oa_ticks(const struct gpu *gpu, uint64_t monotonic_ns) {
    return gpu->start_ticks + (unsigned __int128)(monotonic_ns - gpu->start_ns) * gpu->true_oa_hz / 1000000000;
}

uint64_t cs_ticks(const struct gpu *gpu) {
    uint64_t ticks = oa_ticks(gpu, now_ns(CLOCK_MONOTONIC)) / (gpu->oa_hz / gpu->cs_hz);
    return gpu->version >= 2000 ? ticks : ticks & ((1ull << 36) - 1);
}
