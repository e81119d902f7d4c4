// Opens labels at the starts of command buffers, around suspended passes, and never waits for its work.
// It ends, as a crash would, when its input does.

#include <unistd.h>

#include "commands.h"

int main(void) {
  gpu = open_gpu();
  Target target = make_target(&gpu, 16, 1);
  VkCommandPool pool = make_pool(&gpu);
  VkCommandBuffer buffers[7], secondary = make_commands(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
  for (int at = 0; at < 7; at++) begin(buffers[at] = make_commands(&gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY), 0, NULL);

  // The resumption is recorded before any pass is known to be suspended.
  open_label(buffers[3], "second half");
  render(buffers[3], &target, VK_RENDERING_RESUMING_BIT);
  close_label(buffers[3]);

  open_label(buffers[0], "in buffers of its own");

  open_label(buffers[1], "first");
  begin_pass(buffers[1], &target, VK_SUBPASS_CONTENTS_INLINE);
  vkCmdEndRenderPass(buffers[1]);
  close_label(buffers[1]);
  render(buffers[1], &target, VK_RENDERING_SUSPENDING_BIT);

  open_label(buffers[2], "between the halves");
  close_label(buffers[2]);

  open_label(buffers[4], "clear");
  vkCmdClearColorImage(buffers[4], target.image, VK_IMAGE_LAYOUT_GENERAL, &(VkClearColorValue){{1}}, 1,
    &(VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1});
  close_label(buffers[4]);

  begin(secondary, 0, NULL);
  open_label(secondary, "in a secondary");
  render(secondary, &target, 0);
  close_label(secondary);
  CHECK(vkEndCommandBuffer(secondary));
  open_label(buffers[5], "around a secondary");
  vkCmdExecuteCommands(buffers[5], 1, &secondary);
  close_label(buffers[5]);

  close_label(buffers[6]);

  for (int at = 0; at < 7; at++) CHECK(vkEndCommandBuffer(buffers[at]));
  CHECK(vkQueueSubmit(gpu.queue, 1, INFO(VkSubmitInfo, SUBMIT_INFO, .commandBufferCount = 7, .pCommandBuffers = buffers), NULL));
  getchar();
  fflush(stdout);
  _exit(0);
}
