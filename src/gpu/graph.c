/* Declaring a graph's resources and passes, and matching them with what the shaders ask for. */
#include "gpu/graph_internal.h"

#include "gpu/dispatch.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

brume_graph *brume_graph_create(brume_gpu *gpu) {
    brume_graph *graph = brume_allocate(1, sizeof *graph);
    graph->gpu = gpu;
    return graph;
}

void brume_graph_destroy(brume_graph *graph) {
    if (!graph)
        return;
    if (brume_gpu_is_sound(graph->gpu))
        brume_queue_wait(graph->gpu, graph->ticket);
    else
        vkQueueWaitIdle(graph->gpu->queue);
    vkDestroyQueryPool(graph->gpu->device, graph->timestamps, NULL);
    brume_storage_destroy(graph->uniform_buffer);
    for (size_t i = 0; i < graph->data_buffers.count; i++)
        brume_storage_destroy(graph->data_buffers.items[i]);
    free(graph->data_buffers.items);
    free(graph->nodes.items);
    free(graph->passes.items);
    free(graph->uses.items);
    free(graph->arguments.items);
    free(graph->builds.items);
    free(graph->uniforms.items);
    free(graph->times.items);
    free(graph);
}

void brume_graph_begin(brume_graph *graph, brume_graph_mode mode) {
    /* A graph that was abandoned leaves uploads pending, which this one will write over. */
    if (graph->gpu->commands)
        brume_queue_barrier(graph->gpu->commands);
    graph->mode = mode;
    while (graph->data_buffers.count > graph->data_buffers_used)
        brume_storage_destroy(graph->data_buffers.items[--graph->data_buffers.count]);
    graph->nodes.count = graph->passes.count = graph->uses.count = graph->arguments.count = 0;
    graph->builds.count = graph->uniforms.count = graph->data_buffers_used = 0;
}

static brume_resource add_node(brume_graph *graph, brume_graph_node node) {
    brume_array_push(&graph->nodes, node);
    return (brume_resource){(uint32_t)graph->nodes.count};
}

brume_resource brume_graph_transient(brume_graph *graph, const brume_storage_desc *desc) {
    return add_node(graph, (brume_graph_node){.desc = *desc, .transient = true});
}

brume_resource brume_graph_buffer(brume_graph *graph, uint64_t bytes) {
    return brume_graph_transient(graph, &(brume_storage_desc){.bytes = bytes});
}

brume_resource brume_graph_image(brume_graph *graph, brume_pixel_format format, uint32_t width,
                                 uint32_t height) {
    return brume_graph_transient(
        graph, &(brume_storage_desc){.format = format, .width = width, .height = height});
}

brume_resource brume_graph_import(brume_graph *graph, brume_storage *storage) {
    if (!storage)
        return (brume_resource){0};
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (graph->nodes.items[i].storage == storage)
            return (brume_resource){(uint32_t)i + 1};
    return add_node(graph, (brume_graph_node){.desc = storage->desc, .storage = storage});
}

/* Or a buffer that once carried a scene's worth would hold that room for good. */
static void drop_if_oversized(brume_storage **buffer, size_t needed_bytes) {
    const size_t most_spare_bytes = 256 << 10;
    if (!*buffer || (*buffer)->desc.bytes <= 2 * needed_bytes + most_spare_bytes)
        return;
    brume_storage_destroy(*buffer);
    *buffer = NULL;
}

brume_resource brume_graph_data(brume_graph *graph, brume_bytes bytes) {
    if (graph->data_buffers_used == graph->data_buffers.count)
        brume_array_push(&graph->data_buffers, NULL);
    brume_storage **buffer = &graph->data_buffers.items[graph->data_buffers_used++];
    drop_if_oversized(buffer, bytes.size);
    brume_buffer_assign(graph->gpu, buffer, bytes);
    return add_node(graph, (brume_graph_node){.desc.bytes = bytes.size, .storage = *buffer});
}

brume_history_frame brume_graph_history(brume_graph *graph, brume_history *history,
                                        const brume_storage_desc *desc) {
    if (!history->storage[0] || !brume_storage_desc_equal(&history->storage[0]->desc, desc)) {
        brume_history_release(history);
        history->storage[0] = brume_storage_create(graph->gpu, desc);
        history->storage[1] = brume_storage_create(graph->gpu, desc);
    }
    const brume_history_frame frame = {brume_graph_import(graph, history->storage[0]),
                                       brume_graph_import(graph, history->storage[1]),
                                       history->valid};
    *history =
        (brume_history){.storage = {history->storage[1], history->storage[0]}, .valid = true};
    return frame;
}

brume_history_frame brume_graph_optional_history(brume_graph *graph, brume_history *history,
                                                 const brume_storage_desc *desc) {
    if (!history)
        return (brume_history_frame){.current = brume_graph_transient(graph, desc)};
    brume_history_frame frame = brume_graph_history(graph, history, desc);
    if (!frame.has_previous)
        frame.previous = (brume_resource){0};
    return frame;
}

void brume_history_release(brume_history *history) {
    brume_storage_destroy(history->storage[0]);
    brume_storage_destroy(history->storage[1]);
    *history = (brume_history){0};
}

brume_graph_pass *brume_graph_add_pass(brume_graph *graph, const char *name, brume_pass_kind kind) {
    brume_array_push(&graph->passes, (brume_graph_pass){.name = name,
                                                        .kind = kind,
                                                        .first_use = graph->uses.count,
                                                        .first_argument = graph->arguments.count});
    return &graph->passes.items[graph->passes.count - 1];
}

void brume_graph_add_use(brume_graph *graph, brume_resource resource, brume_access access) {
    if (!resource.id)
        return;
    brume_array_push(&graph->uses, (brume_graph_use){resource, access});
    graph->passes.items[graph->passes.count - 1].use_count++;
}

static void add_uses(brume_graph *graph, const brume_binding *bindings, size_t most,
                     brume_access access) {
    for (size_t i = 0; i < most && bindings[i].name; i++)
        brume_graph_add_use(graph, bindings[i].resource, access);
}

/* A frame compares names thousands of times, and most differ at once. */
static bool are_same(const char *name, const char *other) {
    return *name == *other && strcmp(name, other) == 0;
}

static const brume_binding *find_in(const brume_binding *bindings, size_t most, const char *name) {
    for (size_t i = 0; i < most && bindings[i].name; i++)
        if (are_same(bindings[i].name, name))
            return &bindings[i];
    return NULL;
}

static const brume_binding *find_declared(const brume_binding *reads, const brume_binding *writes,
                                          const brume_shader_slot *slot) {
    const brume_binding *binding = find_in(writes, BRUME_MAX_BINDINGS, slot->name);
    return binding || slot->written ? binding : find_in(reads, BRUME_MAX_BINDINGS, slot->name);
}

static const brume_constant *find_constant_in(const brume_constant *constants, const char *name) {
    for (size_t i = 0; i < BRUME_MAX_CONSTANTS && constants[i].name; i++)
        if (are_same(constants[i].name, name))
            return &constants[i];
    return NULL;
}

/* A pass that does not match its shader is our own bug. */
static _Noreturn void abort_on_mismatch(const brume_pass_desc *desc, const brume_shader_slot *slot,
                                        const char *problem) {
    fprintf(stderr, "brume: pass %s: \"%s\" of %s %s\n", desc->name, slot->name, desc->shader->name,
            problem);
    abort();
}

static brume_resource resource_for(const brume_pass_desc *desc, const brume_shader_slot *slot) {
    const brume_binding *binding = find_declared(desc->reads, desc->writes, slot);
    for (size_t i = 0; !binding && i < BRUME_MAX_SHARED && desc->shared[i]; i++)
        binding = find_declared(desc->shared[i]->reads, desc->shared[i]->writes, slot);
    for (size_t i = 0; !binding && i < BRUME_MAX_SHARED && desc->shared[i]; i++)
        binding = find_in(desc->shared[i]->tallies, BRUME_MAX_TALLIES, slot->name);
    if (!binding || (slot->kind != BRUME_SLOT_ADDRESS && !binding->resource.id))
        abort_on_mismatch(desc, slot, slot->written ? "is not among its writes" : "is not given");
    return binding->resource;
}

static brume_bytes constant_for(const brume_pass_desc *desc, const brume_shader_slot *slot) {
    const brume_constant *constant = find_constant_in(desc->constants, slot->name);
    for (size_t i = 0; !constant && i < BRUME_MAX_SHARED && desc->shared[i]; i++)
        constant = find_constant_in(desc->shared[i]->constants, slot->name);
    /* C pads a struct's end to its alignment, and SPIR-V does not. */
    if (!constant || constant->bytes.size < slot->size || constant->bytes.size > slot->size + 4)
        abort_on_mismatch(desc, slot, constant ? "has another size" : "is not given");
    return (brume_bytes){constant->bytes.data, slot->size};
}

static size_t add_uniform_block(brume_graph *graph, size_t size) {
    const VkPhysicalDeviceLimits *limits = &graph->gpu->properties.limits;
    const size_t alignment = BRUME_MAX(
        BRUME_MAX(limits->minUniformBufferOffsetAlignment, limits->minStorageBufferOffsetAlignment),
        16);
    const size_t offset = graph->uniforms.count, padded = brume_round_up(size, alignment);
    brume_array_reserve(&graph->uniforms, offset + padded);
    memset(graph->uniforms.items + offset, 0, padded);
    graph->uniforms.count += padded;
    return offset;
}

static void add_arguments(brume_graph *graph, const brume_pass_desc *desc,
                          const brume_shader *shader) {
    size_t block_offset = 0;
    for (uint32_t i = 0; i < shader->slot_count; i++) {
        const brume_shader_slot *slot = &shader->slots[i];
        if (slot->kind == BRUME_SLOT_BLOCK)
            block_offset = add_uniform_block(graph, slot->size);
        brume_graph_argument argument = {.uniform_offset = block_offset + slot->offset};
        if (slot->kind == BRUME_SLOT_CONSTANT) {
            const brume_bytes value = constant_for(desc, slot);
            memcpy(graph->uniforms.items + argument.uniform_offset, value.data, value.size);
        } else if (slot->kind != BRUME_SLOT_BLOCK) {
            argument.resource = resource_for(desc, slot);
        }
        brume_array_push(&graph->arguments, argument);
    }
}

static void count_groups(const brume_pass_desc *desc, uint32_t groups[3]) {
    if (desc->miss) {
        memcpy(groups, (uint32_t[]){desc->pixels.width, desc->pixels.height, 1},
               3 * sizeof *groups);
        return;
    }
    if (desc->pixels.width) {
        assert(desc->shader->group_size == BRUME_GROUP_SIDE * BRUME_GROUP_SIDE);
        groups[0] = (uint32_t)brume_divide_up(desc->pixels.width, BRUME_GROUP_SIDE);
        groups[1] = (uint32_t)brume_divide_up(desc->pixels.height, BRUME_GROUP_SIDE);
        groups[2] = BRUME_MAX(desc->pixels.layers, 1);
        return;
    }
    const uint64_t count = brume_divide_up(desc->threads, desc->shader->group_size);
    groups[0] = (uint32_t)BRUME_MIN(count, BRUME_GROUPS_PER_ROW);
    groups[1] = (uint32_t)brume_divide_up(count, BRUME_GROUPS_PER_ROW);
    groups[2] = 1;
}

void brume_graph_compute(brume_graph *graph, const brume_pass_desc *desc) {
    if (!desc->threads && !desc->pixels.width && !desc->indirect.buffer.id)
        return;
    brume_graph_pass *pass = brume_graph_add_pass(graph, desc->name, BRUME_PASS_COMPUTE);
    uint32_t variant = desc->variant;
    pass->shader = desc->shader;
    pass->is_slow = desc->is_slow;
    pass->source = desc->indirect.buffer;
    pass->source_offset = desc->indirect.offset;
    count_groups(desc, pass->groups);
    brume_graph_add_use(graph, desc->indirect.buffer, BRUME_ACCESS_READ);
    add_uses(graph, desc->reads, BRUME_MAX_BINDINGS, BRUME_ACCESS_READ);
    add_uses(graph, desc->writes, BRUME_MAX_BINDINGS, BRUME_ACCESS_WRITE);
    for (size_t i = 0; i < BRUME_MAX_SHARED && desc->shared[i]; i++) {
        add_uses(graph, desc->shared[i]->reads, BRUME_MAX_BINDINGS, BRUME_ACCESS_READ);
        add_uses(graph, desc->shared[i]->writes, BRUME_MAX_BINDINGS, BRUME_ACCESS_WRITE);
        add_uses(graph, desc->shared[i]->tallies, BRUME_MAX_TALLIES, BRUME_ACCESS_TALLY);
        variant |= desc->shared[i]->variant;
        if (desc->shared[i]->needs_ray_queries && desc->shader->with_ray_queries)
            pass->shader = desc->shader->with_ray_queries;
    }
    pass->pipeline =
        brume_pipeline_for(graph->gpu, (brume_pipeline){.shader = pass->shader,
                                                        .miss = desc->miss,
                                                        .closest_hit = desc->closest_hit,
                                                        .variant = variant});
    add_arguments(graph, desc, pass->shader);
}

void brume_graph_fill(brume_graph *graph, const char *name, brume_resource buffer, uint32_t word) {
    brume_graph_pass *pass = brume_graph_add_pass(graph, name, BRUME_PASS_FILL);
    pass->target = buffer;
    pass->fill_word = word;
    brume_graph_add_use(graph, buffer, BRUME_ACCESS_WRITE);
}

void brume_graph_copy(brume_graph *graph, const char *name, brume_resource from,
                      brume_resource to) {
    brume_graph_pass *pass = brume_graph_add_pass(graph, name, BRUME_PASS_COPY);
    pass->source = from;
    pass->target = to;
    brume_graph_add_use(graph, from, BRUME_ACCESS_READ);
    brume_graph_add_use(graph, to, BRUME_ACCESS_WRITE);
}
