#include "render/fluid/packing.h"

#include "format/brick.h"

BRUME_SHADER(fluid_bricks);
BRUME_SHADER(fluid_occlusion);
BRUME_SHADER(fluid_export);

enum {
    NODE_COUNT = BRUME_FLUID_NODES * BRUME_FLUID_NODES * BRUME_FLUID_NODES
};

static brume_inputs shown_inputs(const brume_stepper *solver) {
    return (brume_inputs){
        .reads = {{"matter", solver->matter}, {"velocities", solver->velocities}},
        .constants = {{"lead", BRUME_BYTES(solver->order->lead)}},
    };
}

static brume_resource keep(const brume_stepper *solver, brume_storage **storage, uint64_t bytes) {
    brume_buffer_reserve(solver->gpu, storage, bytes);
    return brume_graph_import(solver->graph, *storage);
}

static void find_occlusion(const brume_stepper *solver, brume_resource summaries,
                           brume_fluid_bricks *packed) {
    brume_graph_compute(
        solver->graph,
        &(brume_pass_desc){
            .name = "fluid.bricks",
            .shader = &brume_shader_fluid_occlusion,
            .reads = {{"summaries", summaries}},
            .writes = {{"optical_depths",
                        keep(solver, &packed->occlusion, NODE_COUNT * sizeof(brume_vec2))}},
            .constants = {{"counts", BRUME_BYTES(solver->order->physics.counts)},
                          {"voxel_length", BRUME_BYTES(solver->order->voxel_length)}},
            .threads = (uint64_t)NODE_COUNT * brume_shader_fluid_occlusion.group_size,
        });
}

static void send_summaries(const brume_stepper *solver, brume_resource summaries, uint64_t bytes,
                           brume_fluid_bricks *packed) {
    if (!packed->summaries)
        packed->summaries = brume_storage_create(
            solver->gpu, &(brume_storage_desc){.bytes = bytes, .placing = BRUME_FOR_DOWNLOAD});
    brume_graph_copy(solver->graph, "fluid.bricks", summaries,
                     brume_graph_import(solver->graph, packed->summaries));
    packed->has_news = true;
}

void brume_solver_pack(const brume_stepper *solver, brume_channel channel,
                       brume_fluid_bricks *packed) {
    for (int axis = 0; axis < 3; axis++)
        packed->cell_counts.raw[axis] =
            (uint32_t)solver->order->physics.counts.raw[axis] / BRUME_BRICK_SPAN + 1;
    const brume_brick_grid grid = {
        .cell_counts = packed->cell_counts, .bits = 8, .component_count = 1};
    const uint64_t count = brume_brick_grid_cell_count(&grid), word = sizeof(uint32_t);
    /* The march reads one word past a brick. */
    const uint64_t brick_bytes = word * (count * brume_brick_grid_brick_words(&grid) + 1);
    const brume_resource occupancy =
        keep(solver, &packed->occupancy, word * brume_brick_grid_group_count(&grid));
    const brume_resource summaries =
        brume_graph_buffer(solver->graph, count * sizeof(brume_brick_summary));
    const brume_inputs shown = shown_inputs(solver);
    const uint32_t component = channel;
    brume_graph_fill(solver->graph, "fluid.bricks", occupancy, 0);
    brume_graph_compute(solver->graph,
                        &(brume_pass_desc){
                            .name = "fluid.bricks",
                            .shader = &brume_shader_fluid_bricks,
                            .shared = {&solver->inputs, &shown},
                            .writes = {{"indices", keep(solver, &packed->indices, word * count)},
                                       {"occupancy", occupancy},
                                       {"bricks", keep(solver, &packed->bricks, brick_bytes)},
                                       {"summaries", summaries}},
                            .constants = {{"channel", BRUME_BYTES(component)}},
                            .threads = count * brume_shader_fluid_bricks.group_size,
                        });
    if (channel == BRUME_CHANNEL_DENSITY)
        find_occlusion(solver, summaries, packed);
    send_summaries(solver, summaries, count * sizeof(brume_brick_summary), packed);
}

void brume_fluid_bricks_free(brume_fluid_bricks *packed) {
    brume_storage *const all[] = {packed->indices, packed->occupancy, packed->bricks,
                                  packed->occlusion, packed->summaries};
    for (size_t index = 0; index < BRUME_COUNT(all); index++)
        brume_storage_destroy(all[index]);
}

void brume_solver_export(const brume_stepper *solver, float speed_scale, brume_storage *download) {
    const brume_inputs shown = shown_inputs(solver);
    const brume_resource voxels =
        brume_graph_buffer(solver->graph, brume_storage_describe(download)->bytes);
    brume_graph_compute(solver->graph,
                        &(brume_pass_desc){
                            .name = "fluid.export",
                            .shader = &brume_shader_fluid_export,
                            .shared = {&solver->inputs, &shown},
                            .writes = {{"voxels", voxels}},
                            .constants = {{"speed_scale", BRUME_BYTES(speed_scale)}},
                            .threads = brume_cell_count(solver->order->physics.counts),
                        });
    brume_graph_copy(solver->graph, "fluid.export", voxels,
                     brume_graph_import(solver->graph, download));
}
