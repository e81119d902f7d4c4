// Labels and dynamic rendering, on the device in use.

#include "gpu.h"

static Gpu gpu;

#define LABEL(text) INFO(VkDebugUtilsLabelEXT, DEBUG_UTILS_LABEL_EXT, .pLabelName = text)
static void open_label(VkCommandBuffer commands, const char *text) { EXTENSION(&gpu, vkCmdBeginDebugUtilsLabelEXT)(commands, LABEL(text)); }
static void close_label(VkCommandBuffer commands) { EXTENSION(&gpu, vkCmdEndDebugUtilsLabelEXT)(commands); }

static void render(VkCommandBuffer commands, Target *target, VkRenderingFlags flags) {
  vkCmdBeginRendering(commands, INFO(VkRenderingInfo, RENDERING_INFO, .flags = flags, .renderArea.extent = {8, 8}, .layerCount = 1,
    .colorAttachmentCount = 1, .pColorAttachments = INFO(VkRenderingAttachmentInfo, RENDERING_ATTACHMENT_INFO,
      .imageView = target->view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL)));
  vkCmdEndRendering(commands);
}
