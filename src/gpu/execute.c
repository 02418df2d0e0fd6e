/* Running a declared graph: storage for its transients, barriers, commands and timestamps. */
#include "gpu/graph_internal.h"

#include <string.h>

enum {
    TRANSIENT_IDLE_FRAMES = 16
};

/* A NaN as a float and as two halves, and an index far out of range. */
#define POISON 0x7fff7fffu

static brume_storage *storage_of(brume_graph *graph, brume_resource resource) {
    return brume_graph_node_of(graph, resource)->storage;
}

static const brume_graph_use *uses_of(const brume_graph *graph, const brume_graph_pass *pass) {
    return graph->uses.items + pass->first_use;
}

/* A transient holds its storage from its first pass to its last. */
static void assign_transients(brume_graph *graph) {
    for (size_t index = 0; index < graph->passes.count; index++) {
        const brume_graph_pass *pass = &graph->passes.items[index];
        for (size_t i = 0; i < pass->use_count; i++) {
            brume_graph_node *node = brume_graph_node_of(graph, uses_of(graph, pass)[i].resource);
            if (!node->storage) {
                node->storage = brume_transient_borrow(graph->gpu, &node->desc);
                node->first_pass = index;
            }
        }
        for (size_t i = 0; i < pass->use_count; i++) {
            brume_graph_node *node = brume_graph_node_of(graph, uses_of(graph, pass)[i].resource);
            if (node->transient && node->last_pass == index)
                brume_transient_return(graph->gpu, node->storage);
        }
    }
}

static void upload_uniforms(brume_graph *graph) {
    for (size_t index = 0; index < graph->passes.count; index++) {
        const brume_graph_pass *pass = &graph->passes.items[index];
        const brume_shader *shader = pass->pipeline.shader;
        for (uint32_t i = 0; shader && i < shader->slot_count; i++) {
            const brume_graph_argument *argument =
                &graph->arguments.items[pass->first_argument + i];
            if (shader->slots[i].kind == BRUME_SLOT_ADDRESS && argument->resource.id)
                memcpy(graph->uniforms.items + argument->uniform_offset,
                       &storage_of(graph, argument->resource)->address, sizeof(uint64_t));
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

static void place_barrier(brume_gpu *gpu) {
    brume_queue_barrier(gpu->commands);
    gpu->barrier_epoch++;
}

static void order_after_hazards(brume_graph *graph, const brume_graph_pass *pass) {
    brume_gpu *gpu = graph->gpu;
    const brume_graph_use *uses = uses_of(graph, pass);
    bool hazard = graph->serialize;
    for (size_t i = 0; i < pass->use_count; i++) {
        const brume_hazards *past = &storage_of(graph, uses[i].resource)->hazards;
        hazard |= past->written_epoch == gpu->barrier_epoch ||
                  (uses[i].written && past->read_epoch == gpu->barrier_epoch);
    }
    if (hazard)
        place_barrier(gpu);
    for (size_t i = 0; i < pass->use_count; i++) {
        brume_hazards *past = &storage_of(graph, uses[i].resource)->hazards;
        *(uses[i].written ? &past->written_epoch : &past->read_epoch) = gpu->barrier_epoch;
    }
}

static void poison_new_transients(brume_graph *graph, size_t pass_index) {
    const VkClearColorValue color = {.uint32 = {POISON, POISON, POISON, POISON}};
    const VkImageSubresourceRange all = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0,
                                         VK_REMAINING_ARRAY_LAYERS};
    place_barrier(graph->gpu);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const brume_graph_node *node = &graph->nodes.items[i];
        if (!node->transient || !node->storage || node->first_pass != pass_index)
            continue;
        if (node->storage->buffer)
            vkCmdFillBuffer(graph->gpu->commands, node->storage->buffer, 0, VK_WHOLE_SIZE, POISON);
        else
            vkCmdClearColorImage(graph->gpu->commands, node->storage->image,
                                 VK_IMAGE_LAYOUT_GENERAL, &color, 1, &all);
    }
}

static void push_descriptors(brume_graph *graph, const brume_graph_pass *pass) {
    const brume_shader *shader = pass->pipeline.shader;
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
            const brume_storage *image = storage_of(graph, argument->resource);
            images[count] =
                (VkDescriptorImageInfo){image->sampler, image->view, VK_IMAGE_LAYOUT_GENERAL};
            writes[count].pImageInfo = &images[count];
        }
        count++;
    }
    vkCmdPushDescriptorSetKHR(graph->gpu->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                              pass->pipeline.layout, 0, count, writes);
}

static void record_dispatch(brume_graph *graph, const brume_graph_pass *pass) {
    VkCommandBuffer commands = graph->gpu->commands;
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pass->pipeline.pipeline);
    push_descriptors(graph, pass);
    if (pass->source.id)
        vkCmdDispatchIndirect(commands, storage_of(graph, pass->source)->buffer,
                              pass->source_offset);
    else
        vkCmdDispatch(commands, pass->groups[0], pass->groups[1], pass->groups[2]);
}

static void record_transfer(brume_graph *graph, const brume_graph_pass *pass) {
    VkCommandBuffer commands = graph->gpu->commands;
    const brume_graph_node *target = brume_graph_node_of(graph, pass->target);
    if (pass->kind == BRUME_PASS_FILL) {
        vkCmdFillBuffer(commands, target->storage->buffer, 0, brume_round_up(target->desc.bytes, 4),
                        pass->fill_word);
        return;
    }
    const brume_graph_node *source = brume_graph_node_of(graph, pass->source);
    const VkBufferCopy copy = {.size = BRUME_MIN(source->desc.bytes, target->desc.bytes)};
    vkCmdCopyBuffer(commands, source->storage->buffer, target->storage->buffer, 1, &copy);
}

static void write_timestamp(brume_graph *graph, size_t index) {
    vkCmdWriteTimestamp2(graph->gpu->commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                         graph->timestamps, (uint32_t)index);
}

static void record_passes(brume_graph *graph) {
    vkCmdResetQueryPool(graph->gpu->commands, graph->timestamps, 0, graph->timestamp_capacity);
    place_barrier(graph->gpu);
    write_timestamp(graph, 0);
    for (size_t index = 0; index < graph->passes.count; index++) {
        const brume_graph_pass *pass = &graph->passes.items[index];
        if (graph->serialize)
            poison_new_transients(graph, index);
        order_after_hazards(graph, pass);
        (pass->kind == BRUME_PASS_COMPUTE ? record_dispatch : record_transfer)(graph, pass);
        write_timestamp(graph, index + 1);
    }
}

bool brume_graph_submit(brume_graph *graph, brume_error *error) {
    brume_gpu *gpu = graph->gpu;
    gpu->frame_count++;
    assign_transients(graph);
    upload_uniforms(graph);
    reserve_timestamps(graph);
    if (brume_queue_commands(gpu))
        record_passes(graph);
    brume_transients_trim(gpu, TRANSIENT_IDLE_FRAMES);
    graph->ticket = brume_queue_submit(gpu);
    return brume_gpu_report(gpu, error);
}

static void read_times(brume_graph *graph) {
    brume_gpu *gpu = graph->gpu;
    const uint32_t count = (uint32_t)graph->passes.count + 1;
    uint64_t *ticks = brume_allocate(count, sizeof *ticks);
    brume_gpu_check(gpu,
                    vkGetQueryPoolResults(gpu->device, graph->timestamps, 0, count,
                                          count * sizeof *ticks, ticks, sizeof *ticks,
                                          VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                    "read timestamps");
    const uint64_t valid_bits = UINT64_MAX >> (64 - gpu->timestamp_bits);
    const double ms_per_tick = gpu->properties.limits.timestampPeriod * 1e-6;
    graph->times.count = 0;
    for (size_t i = 0; i < graph->passes.count; i++) {
        const double ms = (double)((ticks[i + 1] - ticks[i]) & valid_bits) * ms_per_tick;
        brume_array_push(&graph->times, (brume_pass_time){graph->passes.items[i].name, ms});
    }
    free(ticks);
}

bool brume_graph_wait(brume_graph *graph, brume_graph_times *times, brume_error *error) {
    brume_queue_wait(graph->gpu, graph->ticket);
    if (times && brume_gpu_is_sound(graph->gpu)) {
        read_times(graph);
        *times = (brume_graph_times){graph->times.items, graph->times.count};
    }
    return brume_gpu_report(graph->gpu, error);
}
