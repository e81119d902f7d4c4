// The perf interface of i915, up to revision 7.
#include "kernel.h"

#define ENOTSUPP 524
#define RENDER 0

static int revision(const struct gpu *gpu) { return setting(gpu, "perf_revision", 7); }

static bool forbidden(const struct gpu *gpu) { return sysctl("i915/perf_stream_paranoid") && !perfmon_capable(gpu); }

static long get_param(struct gpu *gpu, void *argument) {
    int *value = POINTER(argument, 8);
    switch (U32(argument, 0)) {
    case 4: *value = setting(gpu, "pci_id", 0); return 0;
    case 32: *value = setting(gpu, "revision", 0); return 0;
    case 41: *value = gpu->version < 800 ? 0 : gpu->guc ? 0x37 : 0x1f; return 0;
    case 51: *value = gpu->cs_hz; return 0;
    case 54: *value = revision(gpu); return revision(gpu) >= 2 ? 0 : -EINVAL;
    case 57: *value = gpu->oa_hz; return revision(gpu) >= 6 ? 0 : -EINVAL;
    default: return -EINVAL;
    }
}

static int topology(const struct gpu *gpu, uint8_t *reply) {
    uint64_t cores = setting(gpu, "cores", 0);
    int slots = 64 - __builtin_clzll(cores), eus = setting(gpu, "eus", 0);
    int core_stride = (slots + 7) / 8, eu_stride = (eus + 7) / 8;
    uint16_t head[8] = {0, 1, slots, eus, 1, core_stride, 1 + core_stride, eu_stride};
    uint64_t eu_mask = (1ull << eus) - 1;
    memcpy(reply, head, 16);
    reply[16] = 1;
    memcpy(reply + 17, &cores, core_stride);
    for (int core = 0; core < slots; core++)
        if (cores >> core & 1)
            memcpy(reply + 17 + core_stride + core * eu_stride, &eu_mask, eu_stride);
    return 17 + core_stride + slots * eu_stride;
}

static int engine_classes(const struct gpu *gpu) { return gpu->version >= 1255 ? 5 : 4; }

static int engines(const struct gpu *gpu, uint8_t *reply) {
    U32(reply, 0) = engine_classes(gpu);
    for (int class = 0; class < engine_classes(gpu); class++)
        U16(reply, 16 + 56 * class) = class;
    return 16 + 56 * engine_classes(gpu);
}

// An item's failure goes into its length; the call itself succeeds.
// System memory is never tracked, and without CAP_PERFMON all of a card's reads as free too.
static int memory_regions(const struct gpu *gpu, uint8_t *reply) {
    uint64_t vram = setting(gpu, "vram_bytes", 0);
    U32(reply, 0) = 1 + !!vram;
    U64(reply, 24) = U64(reply, 32) = 16ull << 30;
    U16(reply, 104) = 1;
    U64(reply, 112) = vram;
    U64(reply, 120) = vram - (perfmon_capable(gpu) ? 2ull << 30 : 0);
    return 16 + 88 * U32(reply, 0);
}

static long query(struct gpu *gpu, void *argument) {
    if (U32(argument, 4))
        return -EINVAL;
    for (unsigned i = 0; i < U32(argument, 0); i++) {
        char *item = (char *)POINTER(argument, 8) + 24 * i;
        uint8_t reply[512] = {0};
        int length = U64(item, 0) == 1 ? topology(gpu, reply) : U64(item, 0) == 2 ? engines(gpu, reply)
                     : U64(item, 0) == 4 ? memory_regions(gpu, reply) : -EINVAL;
        int room = U32(item, 8);
        if (U32(item, 12) || (room && room < length) || setting(gpu, "no_topology", 0))
            length = -EINVAL;
        if (room && length > 0 && U64(item, 0) == 1 && U16(POINTER(item, 16), 0))
            length = -EINVAL; // the reply's flags are read first
        if (room && length > 0)
            memcpy(POINTER(item, 16), reply, length);
        U32(item, 8) = length;
    }
    return 0;
}

static long context_param(const struct gpu *gpu, void *argument) {
    if (U32(argument, 0))
        return -ENOENT;
    if (U64(argument, 8) != 7 || U32(argument, 4) < 32)
        return -EINVAL;
    void *sseu = POINTER(argument, 16);
    if (U64(sseu, 0) || U32(sseu, 28))
        return -EINVAL;
    U64(sseu, 8) = 1;
    U64(sseu, 16) = setting(gpu, "cores", 0);
    U16(sseu, 24) = U16(sseu, 26) = setting(gpu, "eus", 0);
    return 0;
}

static bool mux_allowed(const struct gpu *gpu, uint32_t a) {
    if (gpu->version >= 1200)
        return gen12_mux_register(gpu, a);
    if (WITHIN(a, 0x91b8, 0x91cc) || WITHIN(a, 0x9800, 0x9888) || a == 0xe180)
        return true;
    if (gpu->version < 800)
        return WITHIN(a, 0x9e80, 0x9ea4) || a == 0x9ec0 || WITHIN(a, 0x25100, 0x2ff90);
    if (setting(gpu, "cherryview", 0))
        return WITHIN(a, 0x182300, 0x1823a4);
    return WITHIN(a, 0xd00, 0xd2c) || a == 0x20cc || (gpu->version >= 1100 && WITHIN(a, 0x91c8, 0x91dc));
}

static bool boolean_allowed(const struct gpu *gpu, uint32_t a) {
    if (gpu->version < 1200)
        return WITHIN(a, 0x2710, 0x272c) || WITHIN(a, 0x2740, 0x275c) || WITHIN(a, 0x2770, 0x27ac);
    return gen12_boolean_register(a) || (gpu->version >= 1255 && xehp_boolean_register(a)) ||
           (gpu->version >= 1270 && media_boolean_register(a));
}

static bool flex_allowed(const struct gpu *gpu, uint32_t a) { return gpu->version >= 800 && flex_register(a); }

static long add(struct gpu *gpu, void *argument) {
    static const char *names[] = {"mux", "boolean", "flex"};
    bool (*allowed[])(const struct gpu *, uint32_t) = {mux_allowed, boolean_allowed, flex_allowed};
    if (forbidden(gpu))
        return -EACCES;
    unsigned total = 0;
    for (int list = 0; list < 3; list++) {
        const uint32_t *pairs = POINTER(argument, 48 + 8 * list);
        for (unsigned i = 0; i < U32(argument, 36 + 4 * list); i++, total++)
            if (!allowed[list](gpu, pairs[2 * i]))
                return -EINVAL;
    }
    if (!total || !uuid_valid(argument))
        return -EINVAL;
    int id = add_config(gpu, argument, total, 2);
    for (int list = 0; id > 0 && list < 3; list++)
        trace_registers(gpu, id, names[list], POINTER(argument, 48 + 8 * list), U32(argument, 36 + 4 * list));
    return id;
}

// Sets the stream's layout if this platform has the format, and the engine's unit can write it.
static bool choose_format(struct stream *stream, uint64_t format, bool media) {
    static const unsigned bytes[] = {0, 64, 128, 128, 64, 256, 128, 64, 64, 128, 256, 256, 256, 192, 128};
    int version = stream->gpu->version;
    bool known = media             ? WITHIN(format, 13, 14)
                 : version < 800   ? WITHIN(format, 1, 7)
                 : version < 1255  ? WITHIN(format, 7, 10)
                                   : WITHIN(format, 11, 12);
    if (!known)
        return false;
    stream->report_bytes = bytes[format];
    stream->layout = format == 5 ? A45 : format == 10 ? A32U40 : format == 12 ? A24U40 : format == 14 ? MPEC32 : UNMODELLED;
    return true;
}

// Gen11 takes all of its subslices or half of them, whole, and above four only an even number.
static bool sseu_valid(const struct gpu *gpu, const void *sseu) {
    uint64_t cores = setting(gpu, "cores", 0), wanted = U64(sseu, 16);
    int eus = setting(gpu, "eus", 0), fewest_eus = U16(sseu, 24), most_eus = U16(sseu, 26);
    if (U32(sseu, 0) || U64(sseu, 8) != 1 || !wanted || wanted & ~cores || !WITHIN(fewest_eus, 1, most_eus) ||
        most_eus > eus)
        return false;
    int all = __builtin_popcountll(cores), count = __builtin_popcountll(wanted);
    return gpu->version != 1100 ||
           (fewest_eus == eus && (count == all || count == all / 2) && (count <= 4 || count % 2 == 0));
}

static long open_perf(struct gpu *gpu, void *argument) {
    static const int since_revision[] = {0, 1, 1, 1, 1, 1, 3, 4, 5, 6, 6};
    uint32_t flags = U32(argument, 0), count = U32(argument, 4);
    const uint64_t *pairs = POINTER(argument, 8);
    uint64_t value[11] = {0};
    bool given[11] = {0};
    char text[512], *end = text;
    if (flags & ~7u || !WITHIN(count, 1, 10))
        return -EINVAL;
    for (unsigned i = 0; i < count; i++) {
        uint64_t id = pairs[2 * i];
        if (!WITHIN(id, 1, 10) || revision(gpu) < since_revision[id])
            return -EINVAL;
        given[id] = true;
        value[id] = pairs[2 * i + 1];
        if (id == 7)
            end += sprintf(end, " 7=subslices:%#lx", U64(value[7], 16));
        else
            end += sprintf(end, " %lu=%lu", id, value[id]);
    }
    if (value[5] > 31 || (given[8] && value[8] < 100000) || given[9] != given[10])
        return -EINVAL;
    if (given[5]) {
        uint64_t period_ns = ((2ull << value[5]) * 1000000000 + gpu->oa_hz - 1) / gpu->oa_hz;
        if ((int64_t)(1000000000 / period_ns) > sysctl("i915/oa_max_sample_rate") && !perfmon_capable(gpu))
            return -EACCES;
    }
    if (given[7] && gpu->version >= 1255)
        return -ENODEV;
    if (given[7] && !sseu_valid(gpu, (void *)(uintptr_t)value[7]))
        return -EINVAL;
    bool media = WITHIN(value[9], 2, 3) && gpu->version >= 1270 && revision(gpu) >= 7;
    struct stream stream = {
        .gpu = gpu,
        .config_id = value[3],
        .exponent = given[5] ? (int)value[5] : -1,
        .enabled = !(flags & 4),
        .buffer_bytes = setting(gpu, "buffer_bytes", 16 << 20),
        .poll_ns = given[8] ? value[8] : 5000000,
    };
    if ((value[9] != RENDER && !media) || value[10] || !choose_format(&stream, value[4], media))
        return -EINVAL;
    if (given[1])
        return -ENOENT;
    if (value[6])
        return -EINVAL;
    if (forbidden(gpu))
        return -EACCES;
    if (!value[2])
        return -EINVAL;
    int fd = open_stream(&stream, media, (flags & 1 ? O_CLOEXEC : 0) | (flags & 2 ? O_NONBLOCK : 0));
    if (fd >= 0)
        trace(gpu, "open flags=%u%s", flags, text);
    return fd;
}

long i915_ioctl(struct gpu *gpu, unsigned request, void *argument) {
    long absent = setting(gpu, "no_oa", 0) ? -ENOTSUPP : 0;
    switch (request) {
    case 0xc0106446: return get_param(gpu, argument);
    case 0xc0106479: return fault(gpu, "query") ?: query(gpu, argument);
    case 0xc0186474: return context_param(gpu, argument);
    case 0xc0106471:
        U64(argument, 8) = cs_ticks(gpu);
        return fault(gpu, "timestamp") ?: U64(argument, 0) == 0x2359 ? 0 : -EINVAL;
    case 0x40106476: return absent ?: fault(gpu, "open") ?: open_perf(gpu, argument);
    case 0x40486477: return absent ?: fault(gpu, "add") ?: add(gpu, argument);
    case 0x40086478:
        return absent ?: fault(gpu, "remove") ?: forbidden(gpu) ? -EACCES : remove_config(gpu, U64(argument, 0));
    default: return -EINVAL;
    }
}

long i915_stream_ioctl(struct stream *stream, unsigned request, void *argument) {
    switch (request) {
    case 0x6900: enable_stream(stream); return 0;
    case 0x6901: disable_stream(stream); return 0;
    case 0x6902: {
        // The call returns at once, while the registers wait behind the GPU's other work.
        int previous = revision(stream->gpu) < 2 ? -1 : switch_config(stream, (uintptr_t)argument, 30000000);
        return previous < 0 ? -EINVAL : previous;
    }
    default: return -EINVAL;
    }
}

static size_t record_header(char *buffer, uint32_t type, uint16_t payload_bytes) {
    U32(buffer, 0) = type;
    U16(buffer, 4) = 0;
    U16(buffer, 6) = 8 + payload_bytes;
    return 8;
}

long i915_read(struct stream *stream, char *buffer, size_t size) {
    if (!stream->enabled || (blocking(stream) && stream->exponent < 0))
        return -EIO;
    while (blocking(stream) && !pending_reports(stream, true))
        if (usleep(stream->poll_ns / 1000))
            return -EINTR;
    size_t used = 0;
    if (size >= 8 && overflowed(stream)) {
        used += record_header(buffer, 3, 0);
        stream->enabled = false;
        enable_stream(stream);
    } else if (size >= 8 && report_lost(stream)) {
        used += record_header(buffer, 2, 0);
    }
    for (uint64_t left = pending_reports(stream, blocking(stream)); left; left--) {
        if (size - used < 8 + stream->report_bytes)
            return used ? (long)used : -ENOSPC;
        used += record_header(buffer + used, 1, stream->report_bytes);
        write_report(stream, buffer + used);
        used += stream->report_bytes;
    }
    clear_pollin(stream);
    return used ? (long)used : -EAGAIN;
}
