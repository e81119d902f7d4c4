// A Vulkan layer to put under ours. It gives lavapipe, whose clock is CLOCK_MONOTONIC, the clock of an Intel GPU:
// 19.2 MHz in 36 bits, which wrap just after each calibration. It serves one device at a time.
//
// The true time of each timestamp goes to the file `truth`, counted from a zone `anchor` that it gives the recorder.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <vulkan/vk_layer.h>

#define NEXT(name) ((PFN_##name)next_instance_proc(instance, #name))
#define NEXT_ON_DEVICE(name) ((PFN_##name)next_device_proc(device, #name))

static PFN_vkGetInstanceProcAddr next_instance_proc;
static PFN_vkGetDeviceProcAddr next_device_proc;
static PFN_vkGetPhysicalDeviceProperties next_properties;
static PFN_vkGetPhysicalDeviceQueueFamilyProperties next_families;
static VkInstance instance;
static VkDevice device;
static FILE *truth;
static int64_t anchor_ns, wrap_ns;
// Our layer's results, which is the one mapping of a megabyte or more, and what the next submit will copy there.
static char *results;
static struct { VkDeviceSize offset; uint32_t count; } copies[4096];
static int copy_count, part_count;

static int64_t read_ns(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static uint64_t ticks(int64_t ns) { return (uint64_t)((ns - wrap_ns) * 192 / 10000) & ((1ULL << 36) - 1); }

static void drop_anchor(void) {
  int64_t unix_ns;
  do {
    anchor_ns = read_ns(CLOCK_MONOTONIC);
    unix_ns = read_ns(CLOCK_REALTIME);
  } while (read_ns(CLOCK_MONOTONIC) - anchor_ns > 1000);
  FILE *zones = fopen(getenv("OASCOPE_ZONES"), "a");
  fprintf(zones, "%ld.%09ld begin anchor\nend\n", unix_ns / 1000000000, unix_ns % 1000000000);
  fclose(zones);
  truth = fopen("truth", "w");
}

static VkResult create_instance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator, VkInstance *out) {
  VkLayerInstanceCreateInfo *link = (void *)info->pNext;
  while (link->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO) link = (void *)link->pNext;
  next_instance_proc = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
  link->u.pLayerInfo = link->u.pLayerInfo->pNext;
  instance = NULL;
  VkResult result = NEXT(vkCreateInstance)(info, allocator, out);
  instance = *out;
  next_properties = NEXT(vkGetPhysicalDeviceProperties);
  next_families = NEXT(vkGetPhysicalDeviceQueueFamilyProperties);
  if (!truth) drop_anchor();
  return result;
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info, const VkAllocationCallbacks *allocator, VkDevice *out) {
  VkLayerDeviceCreateInfo *link = (void *)info->pNext;
  while (link->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO) link = (void *)link->pNext;
  next_device_proc = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
  link->u.pLayerInfo = link->u.pLayerInfo->pNext;
  VkResult result = NEXT(vkCreateDevice)(physical, info, allocator, out);
  device = *out;
  return result;
}

static void get_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *properties) {
  next_properties(physical, properties);
  properties->limits.timestampPeriod = 1e9 / 19.2e6;
}

static void get_families(VkPhysicalDevice physical, uint32_t *count, VkQueueFamilyProperties *families) {
  next_families(physical, count, families);
  if (families) families[0].timestampValidBits = 36;
}

static VkResult calibrate(VkDevice device, uint32_t count, const VkCalibratedTimestampInfoEXT *infos, uint64_t *times, uint64_t *deviation) {
  int64_t now_ns = read_ns(CLOCK_MONOTONIC);
  // So that a wrap falls between this reading and the timestamps after it. Earlier submits are done, and keep their reading.
  // An earlier part of this submit keeps its reading too, and is not done, so then the wrap must stay.
  if (part_count == 1) wrap_ns = now_ns + 1000;
  for (uint32_t at = 0; at < count; at++) times[at] = infos[at].timeDomain == VK_TIME_DOMAIN_DEVICE_EXT ? ticks(now_ns) : now_ns;
  *deviation = 53;
  return VK_SUCCESS;
}

static VkResult map(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize bytes, VkMemoryMapFlags flags, void **out) {
  VkResult result = NEXT_ON_DEVICE(vkMapMemory)(device, memory, offset, bytes, flags, out);
  if (bytes != VK_WHOLE_SIZE && bytes >= 1 << 20) results = *out;
  return result;
}

static void copy(VkCommandBuffer commands, VkQueryPool pool, uint32_t first, uint32_t count, VkBuffer buffer, VkDeviceSize offset,
                 VkDeviceSize stride, VkQueryResultFlags flags) {
  NEXT_ON_DEVICE(vkCmdCopyQueryPoolResults)(commands, pool, first, count, buffer, offset, stride, flags);
  copies[copy_count].offset = offset;
  copies[copy_count++].count = count;
}

// Our layer ends each part of a submit with one, and calibrates after that.
static void fill(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize bytes, uint32_t word) {
  NEXT_ON_DEVICE(vkCmdFillBuffer)(commands, buffer, offset, bytes, word);
  part_count++;
}

static VkResult skew_results(VkQueue queue, VkResult submitted) {
  part_count = 0;
  NEXT_ON_DEVICE(vkQueueWaitIdle)(queue);
  for (; copy_count > 0; copy_count--) {
    uint64_t (*entries)[2] = (void *)(results + copies[copy_count - 1].offset);
    for (uint32_t at = 0; at < copies[copy_count - 1].count; at++) {
      fprintf(truth, "%ld\n", entries[at][0] - anchor_ns);
      entries[at][0] = ticks(entries[at][0]);
    }
  }
  fflush(truth);
  return submitted;
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *batches, VkFence fence) {
  return skew_results(queue, NEXT_ON_DEVICE(vkQueueSubmit)(queue, count, batches, fence));
}

static VkResult submit2(VkQueue queue, uint32_t count, const VkSubmitInfo2 *batches, VkFence fence) {
  return skew_results(queue, NEXT_ON_DEVICE(vkQueueSubmit2)(queue, count, batches, fence));
}

#define HOOK(api, ours) if (!strcmp(name, #api)) return (PFN_vkVoidFunction)ours

static PFN_vkVoidFunction device_proc(VkDevice device, const char *name) {
  HOOK(vkGetDeviceProcAddr, device_proc);
  HOOK(vkGetCalibratedTimestampsEXT, calibrate);
  HOOK(vkMapMemory, map);
  HOOK(vkCmdCopyQueryPoolResults, copy);
  HOOK(vkCmdFillBuffer, fill);
  HOOK(vkQueueSubmit, submit);
  HOOK(vkQueueSubmit2, submit2);
  return next_device_proc(device, name);
}

static PFN_vkVoidFunction instance_proc(VkInstance instance, const char *name) {
  HOOK(vkGetInstanceProcAddr, instance_proc);
  HOOK(vkCreateInstance, create_instance);
  HOOK(vkCreateDevice, create_device);
  HOOK(vkGetPhysicalDeviceProperties, get_properties);
  HOOK(vkGetPhysicalDeviceQueueFamilyProperties, get_families);
  return next_instance_proc(instance, name);
}

VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *loader) {
  loader->pfnGetInstanceProcAddr = instance_proc;
  loader->pfnGetDeviceProcAddr = device_proc;
  return VK_SUCCESS;
}
