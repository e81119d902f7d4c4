// The observation interface of xe. With `capabilities=1` it behaves as its first release did.
#include "kernel.h"

enum { OAG, OAM, OAM_SAG };
enum { HAS_SYNCS = 2, HAS_BUFFER_SIZE = 4, HAS_WAIT_REPORTS = 8, HAS_OAM = 0x10, HAS_GT_ID = 0x20 };

static int capabilities(const struct gpu *gpu) { return setting(gpu, "capabilities", 0x3f); }

static bool forbidden(const struct gpu *gpu) { return sysctl("xe/observation_paranoid") && !perfmon_capable(gpu); }

static bool has_media_gt(const struct gpu *gpu) { return gpu->version >= 1270; }

static int unit_count(const struct gpu *gpu) {
    if (setting(gpu, "no_oa", 0))
        return 0;
    if (gpu->version >= 2000 && capabilities(gpu) & HAS_OAM)
        return 3 + setting(gpu, "discrete", 0);
    return 1 + has_media_gt(gpu);
}

static int unit_type(const struct gpu *gpu, int unit) {
    return unit == 0 ? OAG : unit == 1 && unit_count(gpu) > 2 ? OAM_SAG : OAM;
}

// Class, instance and whether it is a media engine. Two compute engines tell classes from engines.
static const uint16_t ENGINES[][3] = {{0, 0, 0}, {1, 0, 0}, {4, 0, 0}, {4, 1, 0}, {2, 0, 1}, {3, 0, 1}};
#define ENGINE_COUNT 6

static uint64_t engine_id(const struct gpu *gpu, int index) {
    uint64_t gt = ENGINES[index][2] && has_media_gt(gpu);
    return ENGINES[index][0] | ENGINES[index][1] << 16 | gt << 32;
}

static int clock_divisor(const struct gpu *gpu, int gt) { return gt ? setting(gpu, "media_clock_divisor", 1) : 1; }

static int list_units(const struct gpu *gpu, char *reply) {
    int size = 16;
    U32(reply, 8) = unit_count(gpu);
    for (int unit = 0; unit < unit_count(gpu); unit++) {
        char *entry = reply + size;
        int type = unit_type(gpu, unit), engines = 0;
        U32(entry, 8) = unit;
        U32(entry, 12) = type;
        U64(entry, 16) = capabilities(gpu);
        U64(entry, 24) = gpu->oa_hz;
        U16(entry, 32) = capabilities(gpu) & HAS_GT_ID && type != OAG;
        for (int i = 0; i < ENGINE_COUNT; i++)
            if (type == OAG ? ENGINES[i][0] % 4 == 0 : type == OAM && ENGINES[i][2])
                U64(entry, 72 + 8 * engines++) = engine_id(gpu, i);
        U64(entry, 64) = engines;
        size += 72 + 8 * engines;
    }
    return size + 8; // the kernel also makes room for reserved engines, which it does not list
}

static int put_mask(char *reply, int size, int gt, int type, int bytes, uint64_t mask) {
    U16(reply, size) = gt;
    U16(reply, size + 2) = type;
    U32(reply, size + 4) = bytes;
    U64(reply, size + 8) = mask;
    return size + 8 + bytes;
}

static int list_topology(const struct gpu *gpu, char *reply) {
    uint64_t cores = setting(gpu, "cores", 0), banks = setting(gpu, "l3_banks", 0);
    int eus = setting(gpu, "eus", 0), eu_type = gpu->version >= 2000 ? 5 : 4, size = 0;
    if (eu_type == 5 && setting(gpu, "doubled_eus", 0))
        eu_type = 4, eus *= 2;
    for (int gt = 0; gt <= has_media_gt(gpu); gt++) {
        size = put_mask(reply, size, gt, 1, 16, gt ? 0 : cores & setting(gpu, "geometry_cores", -1));
        size = put_mask(reply, size, gt, 2, 16, gt ? 0 : cores);
        if (banks)
            size = put_mask(reply, size, gt, 3, 8, gt ? 1 : banks);
        size = put_mask(reply, size, gt, eu_type, 8, gt ? 0 : (1ull << eus) - 1);
    }
    return size;
}

static long engine_cycles(struct gpu *gpu, void *data) {
    int clock = U32(data, 8), engine = 0;
    while (engine < ENGINE_COUNT && engine_id(gpu, engine) != U64(data, 0))
        engine++;
    if (engine == ENGINE_COUNT || !(clock == 0 || clock == 1 || clock == 4 || clock == 7 || clock == 11))
        return -EINVAL;
    U32(data, 12) = gpu->version >= 2000 ? 64 : 36;
    U64(data, 24) = now_ns(clock);
    U64(data, 16) = cs_ticks(gpu) / clock_divisor(gpu, U16(data, 4));
    U64(data, 32) = now_ns(clock) - U64(data, 24);
    return 0;
}

static long query(struct gpu *gpu, void *argument) {
    _Alignas(8) char reply[1024] = {0};
    unsigned size, kind = U32(argument, 8);
    if (U64(argument, 0) || U64(argument, 24) || U64(argument, 32))
        return -EINVAL;
    switch (kind) {
    case 0:
        U32(reply, 0) = ENGINE_COUNT;
        for (int i = 0; i < ENGINE_COUNT; i++)
            U64(reply, 8 + 32 * i) = engine_id(gpu, i);
        size = 8 + 32 * ENGINE_COUNT;
        break;
    case 1: // System memory, and a card's own. Before Linux 6.18, only the privileged see what is used.
        U32(reply, 0) = 1 + setting(gpu, "discrete", 0);
        for (unsigned region = 0; region < U32(reply, 0); region++) {
            bool shown = perfmon_capable(gpu) || !setting(gpu, "hides_memory", 0);
            U16(reply, 8 + 88 * region) = U16(reply, 10 + 88 * region) = region;
            U64(reply, 16 + 88 * region) = region ? 12ull << 30 : 16ull << 30;
            U64(reply, 24 + 88 * region) = !shown ? 0 : region ? 3ull << 30 : 1ull << 30;
        }
        size = 8 + 88 * U32(reply, 0);
        break;
    case 2:
        U32(reply, 0) = 5;
        U64(reply, 8) = setting(gpu, "pci_id", 0) | setting(gpu, "revision", 0) << 16;
        size = 48;
        break;
    case 3:
        U32(reply, 0) = 1 + has_media_gt(gpu);
        for (unsigned gt = 0; gt < U32(reply, 0); gt++) {
            U16(reply, 8 + 96 * gt) = U16(reply, 12 + 96 * gt) = gt;
            U32(reply, 20 + 96 * gt) = gpu->cs_hz / clock_divisor(gpu, gt);
        }
        size = 8 + 96 * U32(reply, 0);
        break;
    case 5: size = list_topology(gpu, reply); break;
    case 6: size = 40; break;
    case 8:
        if (setting(gpu, "no_observation", 0))
            return -EINVAL;
        size = list_units(gpu, reply);
        break;
    default: return -EINVAL;
    }
    if (!U32(argument, 12))
        return U32(argument, 12) = size, 0;
    if (U32(argument, 12) != size)
        return -EINVAL;
    if (kind == 6)
        return fault(gpu, "timestamp") ?: engine_cycles(gpu, POINTER(argument, 16));
    memcpy(POINTER(argument, 16), reply, size);
    return 0;
}

static bool allowed(const struct gpu *gpu, uint32_t a) {
    if (flex_register(a) || gen12_boolean_register(a) || xehp_boolean_register(a) || media_boolean_register(a))
        return true;
    if (gpu->version < 2000)
        return gen12_mux_register(gpu, a);
    return WITHIN(a, 0x394200, 0x39423c) || WITHIN(a, 0x394a00, 0x394a3c) || a == 0x5194 || a == 0x8704 ||
           a == 0xb01c || a == 0xb1bc || WITHIN(a, 0xd0e0, 0xd0f4) || a == 0xe18c || a == 0xe590 ||
           WITHIN(a, 0x13000, 0x137fc) || a == 0x145194 || WITHIN(a, 0x145340, 0x14537c);
}

static long add(struct gpu *gpu, void *config) {
    const uint32_t *pairs = POINTER(config, 48);
    unsigned count = U32(config, 44);
    if (forbidden(gpu))
        return -EACCES;
    if (U64(config, 0) || !pairs || !count || !uuid_valid((char *)config + 8))
        return -EINVAL;
    for (unsigned i = 0; i < count; i++)
        if (!allowed(gpu, pairs[2 * i]))
            return -EINVAL;
    int id = add_config(gpu, (char *)config + 8, count, 1);
    if (id > 0)
        trace_registers(gpu, id, "registers", pairs, count);
    return id;
}

struct properties {
    uint64_t value[14];
    unsigned given; // one bit for each id
    char text[512];
};

static long read_chain(const struct gpu *gpu, void *link, struct properties *properties) {
    int caps = capabilities(gpu);
    unsigned last = caps & HAS_WAIT_REPORTS ? 13 : caps & HAS_BUFFER_SIZE ? 12 : caps & HAS_SYNCS ? 11 : 9;
    char *end = properties->text;
    if (!link)
        return -EFAULT;
    for (int links = 0; link; link = POINTER(link, 0), links++) {
        unsigned id = U32(link, 16);
        if (links == 16)
            return -E2BIG;
        if (U64(link, 8) || U32(link, 20) || !WITHIN(id, 1, last))
            return -EINVAL;
        properties->given |= 1 << id;
        properties->value[id] = U64(link, 24);
        end += sprintf(end, " %u=%lu", id, U64(link, 24));
    }
    return 0;
}

// Only the formats that metric sets use, and one more for each unit so that a mix-up is accepted
// here, as it is by the kernel, and shows in the values.
static bool choose_format(struct stream *stream, uint64_t format, bool media) {
    int version = stream->gpu->version;
#define FORMAT(when, value, kind, bytes) \
    if ((when) && format == (value))     \
        return stream->layout = (kind), stream->report_bytes = (bytes), true
    FORMAT(media, 0x204, MPEC32, 128);
    FORMAT(media, 0x104, UNMODELLED, 192);
    FORMAT(!media && version >= 2000, 0x10105, PEC64, 576);
    FORMAT(!media && version >= 2000, 0x105, UNMODELLED, 320);
    FORMAT(!media && version < 2000, 0x500, version >= 1255 ? A24U40 : A32U40, 256);
    FORMAT(!media && WITHIN(version, 1255, 1999), 0x501, UNMODELLED, 256);
    return false;
}

static long open_observation(struct gpu *gpu, void *chain) {
    struct properties properties = {0};
    long error = read_chain(gpu, chain, &properties);
    if (error)
        return error;
    const uint64_t *value = properties.value;
    uint64_t buffer_bytes = properties.given & 1 << 12 ? value[12] : 16 << 20;
    struct stream stream = {
        .gpu = gpu,
        .config_id = value[3],
        .exponent = properties.given & 1 << 5 ? (int)value[5] : -1,
        .enabled = !value[6],
        .buffer_bytes = setting(gpu, "buffer_bytes", buffer_bytes),
        .poll_ns = 5000000,
    };
    if (value[1] >= (uint64_t)unit_count(gpu) || value[5] > 31 || buffer_bytes & (buffer_bytes - 1) ||
        !WITHIN(buffer_bytes, 128 << 10, 128 << 20) || (properties.given & 1 << 13 && !value[13]))
        return -EINVAL;
    if (value[7])
        return -ENOENT;
    if (value[9])
        return -EINVAL;
    if (forbidden(gpu))
        return -EACCES;
    if (!value[2] || !choose_format(&stream, value[4], unit_type(gpu, value[1]) != OAG) ||
        value[13] > buffer_bytes / stream.report_bytes)
        return -EINVAL;
    int fd = open_stream(&stream, value[1], 0);
    if (fd >= 0)
        trace(gpu, "open%s", properties.text);
    return fd;
}

long xe_ioctl(struct gpu *gpu, unsigned request, void *argument) {
    if (request == 0xc0286440)
        return fault(gpu, "query") ?: query(gpu, argument);
    if (request != 0x4020644b || setting(gpu, "no_observation", 0) || U64(argument, 0) || U64(argument, 8))
        return -EINVAL;
    if (!unit_count(gpu))
        return -ENODEV;
    void *parameter = POINTER(argument, 24);
    switch (U64(argument, 16)) {
    case 0: return fault(gpu, "open") ?: open_observation(gpu, parameter);
    case 1: return fault(gpu, "add") ?: add(gpu, parameter);
    case 2: return fault(gpu, "remove") ?: forbidden(gpu) ? -EACCES : remove_config(gpu, U64(parameter, 0));
    default: return -EINVAL;
    }
}

static long reconfigure(struct stream *stream, void *chain) {
    struct properties properties = {0};
    long error = read_chain(stream->gpu, chain, &properties);
    if (error || properties.given & ~(1 << 3 | 1 << 10 | 1 << 11))
        return error ?: -EINVAL;
    int previous = switch_config(stream, properties.value[3], 0);
    return previous < 0 ? -ENODEV : previous;
}

long xe_stream_ioctl(struct stream *stream, unsigned request, void *argument) {
    switch (request) {
    case 0x6900: enable_stream(stream); return 0;
    case 0x6901: disable_stream(stream); return 0;
    case 0x6902: return fault(stream->gpu, "config") ?: reconfigure(stream, argument);
    case 0x6903:
    case 0x6904:
        memset(argument, 0, 40);
        U64(argument, 8) = request == 0x6903 ? stream->status : stream->buffer_bytes;
        return 0;
    default: return -EINVAL;
    }
}

long xe_read(struct stream *stream, char *buffer, size_t size) {
    bool first_release = capabilities(stream->gpu) == 1;
    if ((!stream->enabled && first_release) || (blocking(stream) && stream->exponent < 0))
        return -EINVAL;
    while (blocking(stream) && !pending_reports(stream, true))
        if (usleep(stream->poll_ns / 1000))
            return -EINTR;
    // Each read overwrites the status, so one that is not fetched at once is gone.
    stream->status = report_lost(stream) | overflowed(stream) << 1;
    if (stream->delivered && !stream->status_injected) {
        stream->status |= setting(stream->gpu, "status_bits", 0);
        stream->status_injected = true;
    }
    if (stream->status)
        return -EIO;
    size_t used = 0;
    for (uint64_t left = pending_reports(stream, !first_release || blocking(stream)); left; left--) {
        if (size - used < stream->report_bytes)
            return used ? (long)used : -ENOSPC;
        write_report(stream, buffer + used);
        used += stream->report_bytes;
    }
    clear_pollin(stream);
    return used ? (long)used : -EAGAIN;
}
