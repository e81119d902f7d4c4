// The Vulkan objects that the test program and the benchmark both need.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <vulkan/vulkan.h>

#define CHECK(call) \
  do { if ((call) != VK_SUCCESS) { fprintf(stderr, "failed: %s\n", #call); exit(1); } } while (0)
#define INFO(type, kind, ...) (&(type){.sType = VK_STRUCTURE_TYPE_##kind, __VA_ARGS__})
#define EXTENSION(gpu, name) ((PFN_##name)vkGetInstanceProcAddr((gpu)->instance, #name))
#define FORMAT VK_FORMAT_R8G8B8A8_UNORM

typedef struct { VkInstance instance; VkDevice device; VkQueue queue; } Gpu;
typedef struct { VkImage image; VkDeviceMemory memory; VkImageView view; VkRenderPass pass; VkFramebuffer framebuffer; uint32_t side; } Target;

static long long read_ns(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static Gpu open_gpu(void) {
  Gpu gpu;
  CHECK(vkCreateInstance(INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO,
    .pApplicationInfo = INFO(VkApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3),
    .enabledExtensionCount = 1, .ppEnabledExtensionNames = (const char *[]){"VK_EXT_debug_utils"}), NULL, &gpu.instance));
  VkPhysicalDevice physical;
  vkEnumeratePhysicalDevices(gpu.instance, &(uint32_t){1}, &physical);
  void *features = INFO(VkPhysicalDeviceVulkan13Features, PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .dynamicRendering = 1, .synchronization2 = 1,
    .pNext = INFO(VkPhysicalDeviceVulkan11Features, PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .multiview = 1));
  CHECK(vkCreateDevice(physical, INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO, .pNext = features, .queueCreateInfoCount = 1,
    .pQueueCreateInfos = INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1})),
    NULL, &gpu.device));
  vkGetDeviceQueue(gpu.device, 0, 0, &gpu.queue);
  return gpu;
}

// lavapipe has one type of memory.
static VkDeviceMemory allocate(Gpu *gpu, VkMemoryRequirements needs) {
  VkDeviceMemory memory;
  CHECK(vkAllocateMemory(gpu->device, INFO(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = needs.size), NULL, &memory));
  return memory;
}

static Target make_target(Gpu *gpu, uint32_t side, uint32_t views) {
  Target target = {.side = side};
  VkMemoryRequirements needs;
  CHECK(vkCreateImage(gpu->device, INFO(VkImageCreateInfo, IMAGE_CREATE_INFO, .imageType = VK_IMAGE_TYPE_2D, .format = FORMAT,
    .extent = {side, side, 1}, .mipLevels = 1, .arrayLayers = views, .samples = 1,
    .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT), NULL, &target.image));
  vkGetImageMemoryRequirements(gpu->device, target.image, &needs);
  CHECK(vkBindImageMemory(gpu->device, target.image, target.memory = allocate(gpu, needs), 0));
  CHECK(vkCreateImageView(gpu->device, INFO(VkImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO, .image = target.image, .format = FORMAT,
    .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY, .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, views}), NULL, &target.view));
  void *multiview = INFO(VkRenderPassMultiviewCreateInfo, RENDER_PASS_MULTIVIEW_CREATE_INFO, .subpassCount = 1,
    .pViewMasks = &(uint32_t){(1 << views) - 1});
  CHECK(vkCreateRenderPass(gpu->device, INFO(VkRenderPassCreateInfo, RENDER_PASS_CREATE_INFO, .pNext = views > 1 ? multiview : NULL,
    .attachmentCount = 1, .pAttachments = &(VkAttachmentDescription){.format = FORMAT, .samples = 1,
      .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR, .finalLayout = VK_IMAGE_LAYOUT_GENERAL},
    .subpassCount = 1, .pSubpasses = &(VkSubpassDescription){.colorAttachmentCount = 1,
      .pColorAttachments = &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_GENERAL}}), NULL, &target.pass));
  CHECK(vkCreateFramebuffer(gpu->device, INFO(VkFramebufferCreateInfo, FRAMEBUFFER_CREATE_INFO, .renderPass = target.pass,
    .attachmentCount = 1, .pAttachments = &target.view, .width = side, .height = side, .layers = 1), NULL, &target.framebuffer));
  return target;
}

static VkCommandPool make_pool(Gpu *gpu) {
  VkCommandPool pool;
  CHECK(vkCreateCommandPool(gpu->device, INFO(VkCommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO,
    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT), NULL, &pool));
  return pool;
}

static VkCommandBuffer make_commands(Gpu *gpu, VkCommandPool pool, VkCommandBufferLevel level) {
  VkCommandBuffer commands;
  CHECK(vkAllocateCommandBuffers(gpu->device, INFO(VkCommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
    .commandPool = pool, .level = level, .commandBufferCount = 1), &commands));
  return commands;
}

static void begin(VkCommandBuffer commands, VkCommandBufferUsageFlags flags, VkRenderPass inherited) {
  CHECK(vkBeginCommandBuffer(commands, INFO(VkCommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO, .flags = flags,
    .pInheritanceInfo = INFO(VkCommandBufferInheritanceInfo, COMMAND_BUFFER_INHERITANCE_INFO, .renderPass = inherited))));
}

static void begin_pass(VkCommandBuffer commands, Target *target, VkSubpassContents contents) {
  vkCmdBeginRenderPass(commands, INFO(VkRenderPassBeginInfo, RENDER_PASS_BEGIN_INFO, .renderPass = target->pass,
    .framebuffer = target->framebuffer, .renderArea.extent = {target->side, target->side},
    .clearValueCount = 1, .pClearValues = &(VkClearValue){{{0.25, 0.5, 0.75, 1}}}), contents);
}

static VkPipelineShaderStageCreateInfo stage(Gpu *gpu, VkShaderStageFlagBits which, const uint32_t *code, size_t bytes) {
  VkShaderModule module;
  CHECK(vkCreateShaderModule(gpu->device, INFO(VkShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = bytes, .pCode = code), NULL, &module));
  return *INFO(VkPipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = which, .module = module, .pName = "main");
}
