// Register configurations. They are files, because in the kernel they outlive the process.
#include "kernel.h"
#include <ctype.h>
#include <sys/stat.h>

bool uuid_valid(const char *uuid) {
    for (int i = 0; i < 36; i++)
        if (i == 8 || i == 13 || i == 18 || i == 23 ? uuid[i] != '-' : !isxdigit((unsigned char)uuid[i]))
            return false;
    return true;
}

bool flex_register(uint32_t a) {
    return a == 0xe458 || a == 0xe558 || a == 0xe658 || a == 0xe758 || a == 0xe45c || a == 0xe55c || a == 0xe65c;
}

bool gen12_boolean_register(uint32_t a) {
    return a == 0x2b2c || WITHIN(a, 0xd900, 0xd91c) || WITHIN(a, 0xd920, 0xd93c) || WITHIN(a, 0xd940, 0xd97c) ||
           WITHIN(a, 0xdc00, 0xdc3c) || a == 0xdc40 || a == 0xdc44;
}

bool xehp_boolean_register(uint32_t a) { return a == 0xdc48 || WITHIN(a, 0xdd00, 0xdd48); }

bool media_boolean_register(uint32_t a) {
    return WITHIN(a, 0x393000, 0x39301c) || WITHIN(a, 0x393020, 0x39303c) || WITHIN(a, 0x393040, 0x39307c) ||
           WITHIN(a, 0x393200, 0x39323c);
}

bool gen12_mux_register(const struct gpu *gpu, uint32_t a) {
    return WITHIN(a, 0xd00, 0xd04) || WITHIN(a, 0xd0c, 0xd2c) || a == 0x9840 || WITHIN(a, 0x9884, 0x9888) ||
           (gpu->version >= 1270 ? WITHIN(a, 0x38d100, 0x38d114) : a == 0x20cc);
}

static void record_path(char *path, const struct gpu *gpu, uint64_t id) {
    snprintf(path, PATH_MAX, "%s/gpu%d/configs/%lu", root(), gpu->number, id);
}

static void sysfs_path(char *path, const struct gpu *gpu, const char *uuid, const char *leaf) {
    snprintf(path, PATH_MAX, "%s/sys/class/drm/card%d/metrics/%.36s%s", root(), gpu->number, uuid, leaf);
}

static int read_record(const struct gpu *gpu, uint64_t id, char uuid[37]) {
    char path[PATH_MAX];
    record_path(path, gpu, id);
    FILE *file = fopen(path, "re");
    int registers = -1;
    if (file) {
        (void)!fscanf(file, "%36s %d", uuid, &registers);
        fclose(file);
    }
    return registers;
}

// How many registers the configuration writes, or -1 if there is none of this id.
int config_registers(const struct gpu *gpu, uint64_t id) { return read_record(gpu, id, (char[37]){0}); }

int add_config(struct gpu *gpu, const char *uuid, unsigned registers, int first_id) {
    char path[PATH_MAX];
    sysfs_path(path, gpu, uuid, "");
    if (mkdir(path, 0755))
        return -EADDRINUSE;
    int id = first_id - 1;
    FILE *file;
    do
        record_path(path, gpu, ++id);
    while (!(file = fopen(path, "wxe")) && errno == EEXIST);
    fprintf(file, "%.36s %u\n", uuid, registers);
    fclose(file);
    sysfs_path(path, gpu, uuid, "/id");
    file = fopen(path, "we");
    fprintf(file, "%d\n", id);
    fclose(file);
    trace(gpu, "add %d %.36s", id, uuid);
    return id;
}

int remove_config(struct gpu *gpu, uint64_t id) {
    char uuid[37], path[PATH_MAX];
    if (read_record(gpu, id, uuid) < 0)
        return -ENOENT;
    sysfs_path(path, gpu, uuid, "/id");
    unlink(path);
    sysfs_path(path, gpu, uuid, "");
    rmdir(path);
    record_path(path, gpu, id);
    unlink(path);
    trace(gpu, "remove %lu", id);
    return 0;
}

void trace_registers(const struct gpu *gpu, int id, const char *list, const uint32_t *pairs, unsigned count) {
    char *text = calloc(count + 1, 24), *end = text;
    for (unsigned i = 0; i < count; i++)
        end += sprintf(end, " 0x%08x=0x%08x", pairs[2 * i], pairs[2 * i + 1]);
    trace(gpu, "%s %d%s", list, id, text);
    free(text);
}
