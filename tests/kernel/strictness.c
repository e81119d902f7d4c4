// Sends the fake kernel what the drivers refuse, and prints each answer that is not theirs.
// GPU 0 is a Kaby Lake, 1 an Arc A770 on i915, and 2 a Panther Lake.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define UUID "01234567-0123-0123-0123-0123456789ab"
#define WORDS(...) ((uint64_t[]){__VA_ARGS__})
#define ADDRESS(pointer) ((uintptr_t)(pointer))
#define PAIRS(...) WORDS(__VA_ARGS__), sizeof WORDS(__VA_ARGS__) / 16
#define REFUSED(error, call) expect(error, call, #call)

static int wrong_answers;
static char buffer[4096];

static void expect(int error, long result, const char *call) {
    int answer = result < 0 ? errno : 0;
    if (answer != error) {
        printf("%s gave errno %d, not %d\n", call, answer, error);
        wrong_answers++;
    }
}

static int i915_add(int node, const char *uuid, uint32_t count, uint32_t address) {
    uint32_t pair[] = {address, 1};
    struct { char uuid[36]; uint32_t counts[3]; uint64_t lists[3]; } config = {"", {count}, {ADDRESS(pair)}};
    memcpy(config.uuid, uuid, 36);
    return ioctl(node, 0x40486477, &config);
}

static int i915_open(int node, uint64_t flags, const uint64_t *pairs, uint64_t count) {
    return ioctl(node, 0x40106476, WORDS(flags | count << 32, ADDRESS(pairs)));
}

static void i915(int node, int xehp) {
    REFUSED(EINVAL, i915_add(node, "0123456x-0123-0123-0123-0123456789ab", 1, 0x9888));
    REFUSED(EINVAL, i915_add(node, UUID, 0, 0x9888));
    REFUSED(EINVAL, i915_add(node, UUID, 1, 0x988c));
    uint64_t id = i915_add(node, UUID, 1, 0x9888), xehp_id = i915_add(xehp, UUID, 1, 0x9888);
    REFUSED(EADDRINUSE, i915_add(node, UUID, 1, 0x9888));
    REFUSED(ENOENT, ioctl(node, 0x40086478, WORDS(id + 1)));
    REFUSED(EINVAL, ioctl(node, 0xc0106471, WORDS(0x2360, 0)));
    uint64_t *item = WORDS(1, 512, ADDRESS((uint16_t[256]){1}));
    REFUSED(0, ioctl(node, 0xc0106479, WORDS(1, ADDRESS(item))));
    errno = -(int32_t)item[1];
    REFUSED(EINVAL, (int32_t)item[1]);

    REFUSED(EINVAL, i915_open(node, 8, PAIRS(2, 1, 3, id, 4, 10)));
    REFUSED(EINVAL, i915_open(node, 2, PAIRS(2, 1, 3, id, 4, 10, 11, 0)));
    REFUSED(EINVAL, i915_open(node, 2, PAIRS(3, id, 4, 10)));
    REFUSED(EINVAL, i915_open(node, 2, PAIRS(2, 1, 3, 0, 4, 10)));
    REFUSED(EINVAL, i915_open(node, 2, PAIRS(2, 1, 3, id + 1, 4, 10)));
    REFUSED(EINVAL, i915_open(node, 2, PAIRS(2, 1, 3, id)));
    REFUSED(EINVAL, i915_open(node, 2, PAIRS(2, 1, 3, id, 4, 5)));
    REFUSED(EINVAL, i915_open(node, 2, PAIRS(2, 1, 3, id, 4, 10, 5, 32)));
    REFUSED(EINVAL, i915_open(node, 2, PAIRS(2, 1, 3, id, 4, 10, 8, 99999)));
    REFUSED(EINVAL, i915_open(node, 2, PAIRS(2, 1, 3, id, 4, 10, 9, 1, 10, 0)));
    REFUSED(ENOENT, i915_open(node, 2, PAIRS(2, 1, 3, id, 4, 10, 1, 77)));
    REFUSED(EACCES, i915_open(node, 2, PAIRS(2, 1, 3, id, 4, 10, 5, 0)));
    REFUSED(ENODEV, i915_open(xehp, 2, PAIRS(2, 1, 3, xehp_id, 4, 12, 7, ADDRESS(buffer))));

    int stream = i915_open(node, 2, PAIRS(2, 1, 3, id, 4, 10, 5, 10));
    REFUSED(EBUSY, i915_open(node, 2, PAIRS(2, 1, 3, id, 4, 10)));
    REFUSED(0, poll(&(struct pollfd){stream, POLLIN, 0}, 1, -1));
    REFUSED(ENOSPC, read(stream, buffer, 263));
    REFUSED(0, read(stream, buffer, 264));
    REFUSED(0, ioctl(stream, 0x6901, 0));
    REFUSED(EIO, read(stream, buffer, 264));
    close(stream);
    REFUSED(EAGAIN, read(i915_open(node, 2, PAIRS(2, 1, 3, id, 4, 10)), buffer, 264));
}

static int observe(int node, uint64_t operation, const void *parameter) {
    return ioctl(node, 0x4020644b, WORDS(0, 0, operation, ADDRESS(parameter)));
}

static int xe_add(int node, const char *uuid, uint32_t count, uint32_t address) {
    uint32_t pair[] = {address, 1};
    struct { uint64_t extensions; char uuid[36]; uint32_t count; uint64_t list; } config = {0, "", count, ADDRESS(pair)};
    memcpy(config.uuid, uuid, 36);
    return observe(node, 1, &config);
}

static const void *chain(const uint64_t *pairs, uint64_t count) {
    static uint64_t links[16][6];
    for (uint64_t i = 0; i < count; i++)
        memcpy(links[i], WORDS(i + 1 < count ? ADDRESS(links[i + 1]) : 0, 0, pairs[2 * i], pairs[2 * i + 1]), 32);
    return links;
}

static void xe(int node) {
    const uint64_t pec = 0x10105;
    REFUSED(EINVAL, xe_add(node, "0123456x-0123-0123-0123-0123456789ab", 1, 0x13000));
    REFUSED(EINVAL, xe_add(node, UUID, 0, 0x13000));
    REFUSED(EINVAL, xe_add(node, UUID, 1, 0x9888));
    uint64_t id = xe_add(node, UUID, 1, 0x13000);
    REFUSED(EADDRINUSE, xe_add(node, UUID, 1, 0x13000));
    REFUSED(ENOENT, observe(node, 2, WORDS(id + 1)));
    REFUSED(EINVAL, ioctl(node, 0xc0286440, WORDS(0, 3 | sizeof buffer << 32, ADDRESS(buffer), 0, 0)));

    REFUSED(EINVAL, observe(node, 0, chain(PAIRS(2, 1, 3, id, 4, pec, 14, 0))));
    REFUSED(EINVAL, observe(node, 0, chain(PAIRS(2 | 1ull << 32, 1, 3, id, 4, pec))));
    REFUSED(EINVAL, observe(node, 0, chain(PAIRS(3, id, 4, pec))));
    REFUSED(EINVAL, observe(node, 0, chain(PAIRS(2, 1, 3, id + 1, 4, pec))));
    REFUSED(EINVAL, observe(node, 0, chain(PAIRS(2, 1, 3, id))));
    REFUSED(EINVAL, observe(node, 0, chain(PAIRS(2, 1, 3, id, 4, 0x500))));
    REFUSED(EINVAL, observe(node, 0, chain(PAIRS(2, 1, 3, id, 4, pec, 1, 1))));
    REFUSED(EINVAL, observe(node, 0, chain(PAIRS(2, 1, 3, id, 4, pec, 1, 9))));
    REFUSED(EINVAL, observe(node, 0, chain(PAIRS(2, 1, 3, id, 4, pec, 5, 32))));
    REFUSED(EINVAL, observe(node, 0, chain(PAIRS(2, 1, 3, id, 4, pec, 12, 3 << 20))));

    int stream = observe(node, 0, chain(PAIRS(2, 1, 3, id, 4, pec, 5, 10)));
    REFUSED(EBUSY, observe(node, 0, chain(PAIRS(2, 1, 3, id, 4, pec))));
    REFUSED(ENOSPC, read(stream, buffer, 575));
    REFUSED(0, read(stream, buffer, 576));
    REFUSED(ENODEV, ioctl(stream, 0x6902, chain(PAIRS(3, id + 1))));
    close(stream);
    REFUSED(EINVAL, read(observe(node, 0, chain(PAIRS(2, 1, 3, id, 4, pec))), buffer, 576));
}

int main(void) {
    i915(open("/dev/dri/renderD128", O_RDWR), open("/dev/dri/renderD129", O_RDWR));
    xe(open("/dev/dri/renderD130", O_RDWR));
    return wrong_answers;
}
