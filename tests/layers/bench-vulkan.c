// Draws frames of 100 passes by turns on a device with the layer and on two without, and prints the median CPU times.
// One of the two writes the same timestamps itself, which tells the layer's cost from the driver's.
//
// Usage: bench-vulkan DRAWS_IN_A_PASS

#include "gpu.h"
#include "median.h"
#include "triangle.frag.h"
#include "triangle.vert.h"

enum { FRAMES = 101, PASSES = 100, SIDE = 256 };

typedef struct { Gpu gpu; Target target; VkPipeline pipeline; VkCommandBuffer commands; VkQueryPool queries; double thread_us[FRAMES], process_us[FRAMES]; } Side;

static void prepare(Side *side) {
  Gpu *gpu = &side->gpu;
  VkPipelineLayout layout;
  *gpu = open_gpu();
  side->target = make_target(gpu, SIDE, 1);
  side->commands = make_commands(gpu, make_pool(gpu), VK_COMMAND_BUFFER_LEVEL_PRIMARY);
  CHECK(vkCreatePipelineLayout(gpu->device, INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO), NULL, &layout));
  VkPipelineShaderStageCreateInfo stages[] = {
    stage(gpu, VK_SHADER_STAGE_VERTEX_BIT, triangle_vert, sizeof triangle_vert),
    stage(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, triangle_frag, sizeof triangle_frag),
  };
  CHECK(vkCreateGraphicsPipelines(gpu->device, NULL, 1, INFO(VkGraphicsPipelineCreateInfo, GRAPHICS_PIPELINE_CREATE_INFO,
    .stageCount = 2, .pStages = stages, .layout = layout, .renderPass = side->target.pass,
    .pVertexInputState = INFO(VkPipelineVertexInputStateCreateInfo, PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO),
    .pInputAssemblyState = INFO(VkPipelineInputAssemblyStateCreateInfo, PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST),
    .pViewportState = INFO(VkPipelineViewportStateCreateInfo, PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
      .pViewports = &(VkViewport){0, 0, SIDE, SIDE, 0, 1}, .scissorCount = 1, .pScissors = &(VkRect2D){{0, 0}, {SIDE, SIDE}}),
    .pRasterizationState = INFO(VkPipelineRasterizationStateCreateInfo, PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1),
    .pMultisampleState = INFO(VkPipelineMultisampleStateCreateInfo, PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = 1),
    .pColorBlendState = INFO(VkPipelineColorBlendStateCreateInfo, PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
      .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 15})), NULL, &side->pipeline));
}

static void stamp(Side *side, uint32_t query) {
  if (side->queries) vkCmdWriteTimestamp(side->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, side->queries, query);
}

static void draw_frame(Side *side, int frame, int draws) {
  long long thread_ns = read_ns(CLOCK_THREAD_CPUTIME_ID), process_ns = read_ns(CLOCK_PROCESS_CPUTIME_ID);
  begin(side->commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, NULL);
  if (side->queries) vkCmdResetQueryPool(side->commands, side->queries, 0, 2 * PASSES);
  for (int pass = 0; pass < PASSES; pass++) {
    stamp(side, 2 * pass);
    begin_pass(side->commands, &side->target, VK_SUBPASS_CONTENTS_INLINE);
    for (int draw = 0; draw < draws; draw++) {
      vkCmdBindPipeline(side->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, side->pipeline);
      vkCmdDraw(side->commands, 3, 1, 0, draw);
    }
    vkCmdEndRenderPass(side->commands);
    stamp(side, 2 * pass + 1);
  }
  CHECK(vkEndCommandBuffer(side->commands));
  CHECK(vkQueueSubmit(side->gpu.queue, 1, INFO(VkSubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &side->commands), NULL));
  CHECK(vkQueueWaitIdle(side->gpu.queue));
  side->thread_us[frame] = (read_ns(CLOCK_THREAD_CPUTIME_ID) - thread_ns) / 1e3;
  side->process_us[frame] = (read_ns(CLOCK_PROCESS_CPUTIME_ID) - process_ns) / 1e3;
}

int main(int count, char **arguments) {
  static Side with, without, stamped;
  prepare(&with);
  setenv("OASCOPE_NO_VULKAN_LAYER", "1", 1);
  prepare(&without);
  prepare(&stamped);
  CHECK(vkCreateQueryPool(stamped.gpu.device, INFO(VkQueryPoolCreateInfo, QUERY_POOL_CREATE_INFO,
    .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 2 * PASSES), NULL, &stamped.queries));
  for (int frame = 0; frame < FRAMES; frame++) {
    draw_frame(&with, frame, atoi(arguments[1]));
    draw_frame(&without, frame, atoi(arguments[1]));
    draw_frame(&stamped, frame, atoi(arguments[1]));
  }
  print_row("A frame, on the program's thread", with.thread_us, without.thread_us, FRAMES);
  print_row("A frame, on all threads", with.process_us, without.process_us, FRAMES);
  print_row("Against its own timestamps, on the program's thread", with.thread_us, stamped.thread_us, FRAMES);
  print_row("Against its own timestamps, on all threads", with.process_us, stamped.process_us, FRAMES);
}
