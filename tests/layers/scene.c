// Uses Vulkan in the ways that trip a layer, on two threads of each of two devices, and prints what was computed.
//
// Usage: scene [ROUNDS [awkward]]    With `awkward`, some zones lie where Vulkan allows no timestamp.

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "commands.h"
#include "scramble.comp.h"

enum { WORDS = 1024, SIDE = 16 };

static int rounds = 10, is_awkward;
static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;

static void name(VkObjectType type, void *object, const char *text) {
  CHECK(EXTENSION(&gpu, vkSetDebugUtilsObjectNameEXT)(gpu.device, INFO(VkDebugUtilsObjectNameInfoEXT, DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
    .objectType = type, .objectHandle = (uint64_t)object, .pObjectName = text)));
}

static void barrier(VkCommandBuffer commands) {
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1,
    INFO(VkMemoryBarrier, MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT), 0, NULL, 0, NULL);
}

static void paint(VkCommandBuffer commands, const char *label) {
  open_label(commands, label);
  vkCmdClearAttachments(commands, 1, &(VkClearAttachment){VK_IMAGE_ASPECT_COLOR_BIT, 0, {{{1, 0, 1, 1}}}}, 1,
    &(VkClearRect){{{2, 2}, {4, 4}}, 0, 1});
  close_label(commands);
}

static void destroy_target(Target *target) {
  vkDestroyFramebuffer(gpu.device, target->framebuffer, NULL);
  vkDestroyRenderPass(gpu.device, target->pass, NULL);
  vkDestroyImageView(gpu.device, target->view, NULL);
  vkDestroyImage(gpu.device, target->image, NULL);
  vkFreeMemory(gpu.device, target->memory, NULL);
}

static void *work(void *checksum) {
  VkDevice device = gpu.device;
  VkBuffer buffer;
  VkMemoryRequirements needs;
  uint32_t *words;
  CHECK(vkCreateBuffer(device, INFO(VkBufferCreateInfo, BUFFER_CREATE_INFO, .size = WORDS * 4,
    .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT), NULL, &buffer));
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  VkDeviceMemory memory = allocate(&gpu, needs);
  CHECK(vkBindBufferMemory(device, buffer, memory, 0));
  CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, (void **)&words));
  for (int at = 0; at < WORDS; at++) words[at] = 1;

  VkDescriptorSetLayout set_layout;
  VkDescriptorPool set_pool;
  VkDescriptorSet set;
  VkPipelineLayout layout;
  VkPipeline pipeline;
  VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  CHECK(vkCreateDescriptorSetLayout(device, INFO(VkDescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
    .pBindings = &(VkDescriptorSetLayoutBinding){0, storage, 1, VK_SHADER_STAGE_COMPUTE_BIT}), NULL, &set_layout));
  CHECK(vkCreateDescriptorPool(device, INFO(VkDescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
    .poolSizeCount = 1, .pPoolSizes = &(VkDescriptorPoolSize){storage, 1}), NULL, &set_pool));
  CHECK(vkAllocateDescriptorSets(device, INFO(VkDescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = set_pool,
    .descriptorSetCount = 1, .pSetLayouts = &set_layout), &set));
  vkUpdateDescriptorSets(device, 1, INFO(VkWriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = set, .descriptorCount = 1,
    .descriptorType = storage, .pBufferInfo = &(VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE}), 0, NULL);
  CHECK(vkCreatePipelineLayout(device, INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
    .pSetLayouts = &set_layout), NULL, &layout));
  VkPipelineShaderStageCreateInfo shader = stage(&gpu, VK_SHADER_STAGE_COMPUTE_BIT, scramble_comp, sizeof scramble_comp);
  CHECK(vkCreateComputePipelines(device, NULL, 1, INFO(VkComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO,
    .stage = shader, .layout = layout), NULL, &pipeline));
  name(VK_OBJECT_TYPE_PIPELINE, pipeline, "scramble");
  Target stereo = make_target(&gpu, SIDE, 2), plain = make_target(&gpu, SIDE, 1);
  name(VK_OBJECT_TYPE_RENDER_PASS, stereo.pass, "stereo");

  VkCommandPool pool = make_pool(&gpu);
  VkCommandBuffer primary[3], secondary[2];
  for (int at = 0; at < 3; at++) primary[at] = make_commands(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
  for (int at = 0; at < 2; at++) secondary[at] = make_commands(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
  VkCommandBuffer reused = primary[0];
  VkFence fence;
  CHECK(vkCreateFence(device, INFO(VkFenceCreateInfo, FENCE_CREATE_INFO), NULL, &fence));

  begin(reused, VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, NULL);
  vkCmdBindPipeline(reused, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(reused, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
  barrier(reused);
  vkCmdDispatch(reused, WORDS / 64, 1, 1);
  open_label(reused, "outer");
  open_label(reused, "inner");
  begin_pass(reused, &stereo, VK_SUBPASS_CONTENTS_INLINE);
  // More than a chunk of the layer's queries.
  for (int at = 0; at < 20; at++) paint(reused, "both eyes");
  vkCmdEndRenderPass(reused);
  close_label(reused);
  barrier(reused);
  vkCmdCopyImageToBuffer(reused, stereo.image, VK_IMAGE_LAYOUT_GENERAL, buffer, 1,
    &(VkBufferImageCopy){.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 2}, .imageExtent = {SIDE, SIDE, 1}});
  close_label(reused);
  CHECK(vkEndCommandBuffer(reused));

  for (int round = 0; round < rounds; round++) {
    begin(secondary[0], VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT, plain.pass);
    paint(secondary[0], "in a secondary");
    CHECK(vkEndCommandBuffer(secondary[0]));
    begin(secondary[1], is_awkward ? VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT : 0, NULL);
    vkCmdBindPipeline(secondary[1], VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(secondary[1], VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
    vkCmdDispatch(secondary[1], WORDS / 64, 1, 1);
    CHECK(vkEndCommandBuffer(secondary[1]));

    begin(primary[1], 0, NULL);
    begin_pass(primary[1], &plain, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
    if (is_awkward) open_label(primary[1], "beside a secondary");
    vkCmdExecuteCommands(primary[1], 1, &secondary[0]);
    if (is_awkward) close_label(primary[1]);
    vkCmdEndRenderPass(primary[1]);
    open_label(primary[1], "across buffers");
    barrier(primary[1]);
    vkCmdExecuteCommands(primary[1], 1 + is_awkward, (VkCommandBuffer[]){secondary[1], secondary[1]});
    render(primary[1], &plain, VK_RENDERING_SUSPENDING_BIT);
    CHECK(vkEndCommandBuffer(primary[1]));
    begin(primary[2], 0, NULL);
    render(primary[2], &plain, VK_RENDERING_RESUMING_BIT);
    close_label(primary[2]);
    CHECK(vkEndCommandBuffer(primary[2]));

    pthread_mutex_lock(&queue_lock);
    EXTENSION(&gpu, vkQueueBeginDebugUtilsLabelEXT)(gpu.queue, LABEL("round"));
    void *masks = INFO(VkDeviceGroupSubmitInfo, DEVICE_GROUP_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBufferDeviceMasks = &(uint32_t){1});
    VkSubmitInfo batches[] = {
      *INFO(VkSubmitInfo, SUBMIT_INFO, .commandBufferCount = 2, .pCommandBuffers = (VkCommandBuffer[]){reused, reused}),
      *INFO(VkSubmitInfo, SUBMIT_INFO),
      *INFO(VkSubmitInfo, SUBMIT_INFO, .pNext = is_awkward ? masks : NULL, .commandBufferCount = 1, .pCommandBuffers = &reused),
    };
    CHECK(vkQueueSubmit(gpu.queue, 3, batches, NULL));
    CHECK(vkQueueSubmit2(gpu.queue, 1, INFO(VkSubmitInfo2, SUBMIT_INFO_2, .commandBufferInfoCount = 2,
      .pCommandBufferInfos = (VkCommandBufferSubmitInfo[]){
        *INFO(VkCommandBufferSubmitInfo, COMMAND_BUFFER_SUBMIT_INFO, .commandBuffer = primary[1]),
        *INFO(VkCommandBufferSubmitInfo, COMMAND_BUFFER_SUBMIT_INFO, .commandBuffer = primary[2])}), fence));
    EXTENSION(&gpu, vkQueueEndDebugUtilsLabelEXT)(gpu.queue);
    pthread_mutex_unlock(&queue_lock);
    CHECK(vkWaitForFences(device, 1, &fence, VK_TRUE, UINT64_MAX));
    CHECK(vkResetFences(device, 1, &fence));
  }

  for (int at = 0; at < WORDS; at++) *(uint32_t *)checksum = *(uint32_t *)checksum * 33 + words[at];
  vkDestroyFence(device, fence, NULL);
  vkDestroyCommandPool(device, pool, NULL);
  destroy_target(&stereo);
  destroy_target(&plain);
  vkDestroyPipeline(device, pipeline, NULL);
  vkDestroyShaderModule(device, shader.module, NULL);
  vkDestroyPipelineLayout(device, layout, NULL);
  vkDestroyDescriptorPool(device, set_pool, NULL);
  vkDestroyDescriptorSetLayout(device, set_layout, NULL);
  vkDestroyBuffer(device, buffer, NULL);
  vkFreeMemory(device, memory, NULL);
  return NULL;
}

int main(int count, char **arguments) {
  if (count > 1) rounds = atoi(arguments[1]);
  is_awkward = count > 2;
  for (int device = 0; device < 2; device++) {
    gpu = open_gpu();
    pthread_t threads[2];
    uint32_t checksums[2] = {1, 2};
    for (int at = 0; at < 2; at++) pthread_create(&threads[at], NULL, work, &checksums[at]);
    for (int at = 0; at < 2; at++) pthread_join(threads[at], NULL);
    printf("%08x %08x\n", checksums[0], checksums[1]);
    fflush(stdout);
    // The second device is left as a crash would leave it.
    if (device == 1) _exit(0);
    vkDestroyDevice(gpu.device, NULL);
    vkDestroyInstance(gpu.instance, NULL);
    // A child that was only forked must not send its parent's zones again.
    if (fork() == 0) exit(0);
    wait(NULL);
  }
}
