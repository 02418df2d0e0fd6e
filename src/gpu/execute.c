/* Running a declared graph: barriers, commands and timestamps. */
#include "gpu/graph_internal.h"

#include <string.h>

enum {
    TRANSIENT_IDLE_FRAMES = 16,
    /* A desktop resets a GPU that spends two seconds on one submission. This many groups take an
     * H100 some 10 to 20 ms. */
    GROUPS_A_SUBMISSION = 1 << 21,
    GROUPS_A_SLOW_GROUP = 128
};

/* A NaN as a float and as two halves, and an index far out of range. */
#define POISON 0x7fff7fffu

static void upload_uniforms(brume_graph *graph) {
    for (size_t index = 0; index < graph->passes.count; index++) {
        const brume_graph_pass *pass = &graph->passes.items[index];
        const brume_shader *shader = pass->shader;
        for (uint32_t i = 0; shader && i < shader->slot_count; i++) {
            const brume_graph_argument *argument =
                &graph->arguments.items[pass->first_argument + i];
            if (shader->slots[i].kind != BRUME_SLOT_ADDRESS || !argument->resource.id)
                continue;
            const uint64_t address = brume_graph_address_of(graph, argument->resource);
            memcpy(graph->uniforms.items + argument->uniform_offset, &address, sizeof address);
        }
    }
    brume_buffer_assign(graph->gpu, &graph->uniform_buffer, brume_writer_bytes(&graph->uniforms));
}

static void reserve_timestamps(brume_graph *graph) {
    brume_gpu *gpu = graph->gpu;
    if (graph->passes.count < graph->timestamp_capacity)
        return;
    vkDestroyQueryPool(gpu->device, graph->timestamps, NULL);
    graph->timestamps = VK_NULL_HANDLE;
    graph->timestamp_capacity = 2 * (uint32_t)graph->passes.count + 1;
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = graph->timestamp_capacity};
    brume_gpu_check(gpu, vkCreateQueryPool(gpu->device, &info, NULL, &graph->timestamps),
                    "create timestamps");
}

static void fill_buffer(brume_graph *graph, const brume_graph_node *node, uint32_t word) {
    if (node->desc.bytes)
        vkCmdFillBuffer(graph->gpu->commands, node->storage->buffer, node->offset,
                        brume_round_up(node->desc.bytes, 4), word);
}

static void poison_new_transients(brume_graph *graph, uint32_t wave) {
    const VkClearColorValue color = {.uint32 = {POISON, POISON, POISON, POISON}};
    const VkImageSubresourceRange all = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0,
                                         VK_REMAINING_ARRAY_LAYERS};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const brume_graph_node *node = &graph->nodes.items[i];
        if (!node->transient || !node->storage || node->first_wave != wave)
            continue;
        if (node->storage->buffer)
            fill_buffer(graph, node, POISON);
        else
            vkCmdClearColorImage(graph->gpu->commands, node->storage->image,
                                 VK_IMAGE_LAYOUT_GENERAL, &color, 1, &all);
    }
    brume_queue_barrier(graph->gpu->commands);
}

static void bind(brume_graph *graph, const brume_graph_pass *pass) {
    const brume_shader *shader = pass->shader;
    VkWriteDescriptorSet writes[BRUME_MAX_DESCRIPTORS];
    VkDescriptorBufferInfo buffers[BRUME_MAX_DESCRIPTORS];
    VkDescriptorImageInfo images[BRUME_MAX_DESCRIPTORS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < shader->slot_count; i++) {
        const brume_shader_slot *slot = &shader->slots[i];
        const brume_graph_argument *argument = &graph->arguments.items[pass->first_argument + i];
        const VkDescriptorType type = brume_slot_descriptor_type(graph->gpu, slot->kind);
        if (type == VK_DESCRIPTOR_TYPE_MAX_ENUM)
            continue;
        writes[count] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                               .dstBinding = slot->binding,
                                               .descriptorCount = 1,
                                               .descriptorType = type};
        if (slot->kind == BRUME_SLOT_BLOCK) {
            buffers[count] =
                (VkDescriptorBufferInfo){graph->uniform_buffer->buffer, argument->uniform_offset,
                                         brume_round_up(slot->size, 16)};
            writes[count].pBufferInfo = &buffers[count];
        } else {
            const brume_storage *image = brume_graph_storage_of(graph, argument->resource);
            images[count] =
                (VkDescriptorImageInfo){image->sampler, image->view, VK_IMAGE_LAYOUT_GENERAL};
            writes[count].pImageInfo = &images[count];
        }
        count++;
    }
    const brume_pipeline *pipeline = &graph->gpu->pipelines.items[pass->pipeline];
    const VkPipelineBindPoint point =
        pipeline->miss ? VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR : VK_PIPELINE_BIND_POINT_COMPUTE;
    vkCmdBindPipeline(graph->gpu->commands, point, pipeline->pipeline);
    vkCmdPushDescriptorSetKHR(graph->gpu->commands, point, pipeline->layout, 0, count, writes);
}

/* False after a failure. */
static bool make_room(brume_graph *graph, uint64_t group_count) {
    if (graph->recorded_groups > 0 && graph->recorded_groups + group_count > GROUPS_A_SUBMISSION) {
        brume_queue_submit(graph->gpu);
        graph->recorded_groups = 0;
    }
    graph->recorded_groups += group_count;
    return brume_queue_commands(graph->gpu);
}

static void dispatch_in_bands(brume_graph *graph, const brume_graph_pass *pass) {
    const uint64_t per_row =
        (uint64_t)pass->groups[0] * pass->groups[2] * (pass->is_slow ? GROUPS_A_SLOW_GROUP : 1);
    const uint32_t most_rows = (uint32_t)BRUME_MAX(GROUPS_A_SUBMISSION / per_row, 1);
    for (uint32_t first = 0; first < pass->groups[1]; first += most_rows) {
        const uint32_t rows = BRUME_MIN(most_rows, pass->groups[1] - first);
        if (!make_room(graph, rows * per_row))
            return;
        bind(graph, pass);
        vkCmdDispatchBase(graph->gpu->commands, 0, first, 0, pass->groups[0], rows,
                          pass->groups[2]);
    }
}

static void record_dispatch(brume_graph *graph, const brume_graph_pass *pass) {
    const brume_pipeline *pipeline = &graph->gpu->pipelines.items[pass->pipeline];
    if (pipeline->miss) {
        bind(graph, pass);
        brume_ray_pipeline_launch(graph->gpu, pipeline, pass->groups);
    } else if (pass->source.id) {
        bind(graph, pass);
        vkCmdDispatchIndirect(
            graph->gpu->commands, brume_graph_storage_of(graph, pass->source)->buffer,
            brume_graph_node_of(graph, pass->source)->offset + pass->source_offset);
    } else {
        dispatch_in_bands(graph, pass);
    }
}

static void record_copy(brume_graph *graph, const brume_graph_pass *pass) {
    const brume_graph_node *source = brume_graph_node_of(graph, pass->source);
    const brume_graph_node *target = brume_graph_node_of(graph, pass->target);
    const VkBufferCopy copy = {source->offset, target->offset,
                               BRUME_MIN(source->desc.bytes, target->desc.bytes)};
    vkCmdCopyBuffer(graph->gpu->commands, source->storage->buffer, target->storage->buffer, 1,
                    &copy);
}

static void record_pass(brume_graph *graph, const brume_graph_pass *pass) {
    switch (pass->kind) {
    case BRUME_PASS_COMPUTE:
        record_dispatch(graph, pass);
        break;
    case BRUME_PASS_FILL:
        fill_buffer(graph, brume_graph_node_of(graph, pass->target), pass->fill_word);
        break;
    case BRUME_PASS_COPY:
        record_copy(graph, pass);
        break;
    case BRUME_PASS_BUILD:
        brume_record_builds(graph, pass);
        break;
    }
}

static uint32_t write_timestamp(brume_graph *graph) {
    vkCmdWriteTimestamp2(graph->gpu->commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                         graph->timestamps, graph->timestamp_count);
    return graph->timestamp_count++;
}

/* A timestamp waits for all before it, and costs as much as a small pass. So passes in a row with
 * one name share theirs. */
static bool needs_timestamp(const brume_graph *graph, size_t index) {
    const brume_graph_pass *pass = &graph->passes.items[index];
    return index + 1 == graph->passes.count ||
           (graph->mode != BRUME_GRAPH_OVERLAPPED && strcmp(pass[1].name, pass->name) != 0);
}

static void record_passes(brume_graph *graph) {
    brume_gpu *gpu = graph->gpu;
    vkCmdResetQueryPool(gpu->commands, graph->timestamps, 0, graph->timestamp_capacity);
    brume_queue_barrier(gpu->commands);
    graph->timestamp_count = graph->recorded_groups = 0;
    uint32_t timestamp = write_timestamp(graph);
    for (size_t index = 0; index < graph->passes.count; index++) {
        brume_graph_pass *pass = &graph->passes.items[index];
        if (index > 0 && pass[-1].wave != pass->wave)
            brume_queue_barrier(gpu->commands);
        if (graph->mode == BRUME_GRAPH_SERIALIZED)
            poison_new_transients(graph, pass->wave);
        record_pass(graph, pass);
        if (!brume_gpu_is_sound(gpu))
            return;
        pass->start_timestamp = timestamp;
        if (needs_timestamp(graph, index))
            timestamp = write_timestamp(graph);
        pass->end_timestamp = timestamp;
    }
}

bool brume_graph_submit(brume_graph *graph, brume_error *error) {
    brume_gpu *gpu = graph->gpu;
    gpu->frame_count++;
    brume_pipelines_compile(gpu);
    brume_graph_schedule(graph);
    brume_transients_lend(graph);
    upload_uniforms(graph);
    reserve_timestamps(graph);
    brume_transients_trim(gpu, TRANSIENT_IDLE_FRAMES);
    if (brume_queue_commands(gpu))
        record_passes(graph);
    graph->ticket = brume_queue_submit(gpu);
    return brume_gpu_report(gpu, error);
}

static double ms_between(const brume_gpu *gpu, uint64_t start_ticks, uint64_t end_ticks) {
    const uint64_t valid_bits = UINT64_MAX >> (64 - gpu->timestamp_bits);
    return (double)((end_ticks - start_ticks) & valid_bits) *
           gpu->properties.limits.timestampPeriod * 1e-6;
}

static brume_graph_times read_times(brume_graph *graph) {
    brume_gpu *gpu = graph->gpu;
    const uint32_t count = graph->timestamp_count;
    uint64_t *ticks = brume_allocate(count, sizeof *ticks);
    brume_gpu_check(gpu,
                    vkGetQueryPoolResults(gpu->device, graph->timestamps, 0, count,
                                          count * sizeof *ticks, ticks, sizeof *ticks,
                                          VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                    "read timestamps");
    graph->times.count = 0;
    for (size_t i = 0; i < graph->passes.count && graph->mode != BRUME_GRAPH_OVERLAPPED; i++) {
        const brume_graph_pass *pass = &graph->passes.items[i];
        brume_array_push(&graph->times,
                         (brume_pass_time){pass->name, ms_between(gpu, ticks[pass->start_timestamp],
                                                                  ticks[pass->end_timestamp])});
    }
    const double total_ms = ms_between(gpu, ticks[0], ticks[count - 1]);
    free(ticks);
    return (brume_graph_times){graph->times.items, graph->times.count, total_ms};
}

bool brume_graph_wait(brume_graph *graph, brume_graph_times *times, brume_error *error) {
    brume_queue_wait(graph->gpu, graph->ticket);
    if (times && brume_gpu_is_sound(graph->gpu))
        *times = read_times(graph);
    return brume_gpu_report(graph->gpu, error);
}
