/* Where a fluid meets the scene. Walls are found again only when something near has changed. */
#include "render/fluid/solver.h"

BRUME_SHADER(fluid_walls);
BRUME_SHADER(fluid_openings);
BRUME_SHADER(multigrid_coarsen);

typedef BRUME_ARRAY(uint32_t) word_list;

static bool overlap(brume_box a, brume_box b) {
    for (int axis = 0; axis < 3; axis++)
        if (a.min.raw[axis] > b.max.raw[axis] || b.min.raw[axis] > a.max.raw[axis])
            return false;
    return true;
}

/* Their count, then their slots, and then the revision of each. */
static word_list list_nearby(const brume_flow_order *order, const brume_gpu_occluders *occluders,
                             const brume_snapshot *snapshot) {
    brume_box cells;
    for (int axis = 0; axis < 3; axis++) {
        cells.min.raw[axis] = -BRUME_WALL_BAND;
        cells.max.raw[axis] = order->physics.counts.raw[axis] + BRUME_WALL_BAND;
    }
    const brume_box reach = brume_affine_box(&order->world_from_cell, cells);
    word_list nearby = {0};
    brume_array_push(&nearby, 0);
    for (uint32_t slot = 0; order->collides && slot < occluders->count; slot++)
        if (overlap(reach, occluders->bounds.items[slot]))
            brume_array_push(&nearby, slot);
    const uint32_t count = nearby.items[0] = (uint32_t)nearby.count - 1;
    for (uint32_t index = 1; index <= count; index++) {
        const uint32_t revision = snapshot->occluder_revisions[nearby.items[index]];
        brume_array_push(&nearby, revision);
    }
    return nearby;
}

static void measure_distances(const brume_stepper *solver, const brume_gpu_occluders *occluders,
                              const word_list *nearby, brume_resource distances) {
    const brume_flow_order *order = solver->order;
    const union {
        float number;
        uint32_t bits;
    } far = {BRUME_WALL_BAND};
    if (nearby->items[0] == 0) {
        brume_graph_fill(solver->graph, "fluid.walls", distances, far.bits);
        return;
    }
    const brume_gpu_position corner =
        brume_position_from(brume_affine_column(&order->world_from_cell, 3));
    const brume_matrix offset_from_cell = brume_matrix_from(&order->world_from_cell);
    brume_graph_compute(
        solver->graph,
        &(brume_pass_desc){
            .name = "fluid.walls",
            .shader = &brume_shader_fluid_walls,
            .shared = {&occluders->inputs},
            .reads = {{"nearby", brume_graph_data(solver->graph, BRUME_ARRAY_BYTES(*nearby))}},
            .writes = {{"wall_distances", distances}},
            .constants = {{"corner", BRUME_BYTES(corner)},
                          {"offset_from_cell", BRUME_BYTES(offset_from_cell)},
                          {"counts", BRUME_BYTES(order->physics.counts)}},
            .threads = brume_cell_count(order->physics.counts),
        });
}

/* True if they have changed. */
static bool follow_scene(brume_stepper *solver, const brume_gpu_occluders *occluders,
                         const brume_snapshot *snapshot) {
    const brume_flow_order *order = solver->order;
    brume_fluid_walls *walls = &solver->state->walls;
    const word_list nearby = list_nearby(order, occluders, snapshot);
    const brume_hash surroundings = brume_hash_bytes(BRUME_ARRAY_BYTES(nearby));
    const bool has_changed = !walls->distances.valid ||
                             !brume_hash_equal(surroundings, walls->surroundings) ||
                             walls->closed_sides != order->physics.closed_sides ||
                             !brume_bytes_equal(BRUME_BYTES(walls->world_from_cell),
                                                BRUME_BYTES(order->world_from_cell));
    if (has_changed) {
        const brume_history_frame distances = brume_graph_history(
            solver->graph, &walls->distances,
            &(brume_storage_desc){.bytes =
                                      brume_cell_count(order->physics.counts) * sizeof(float)});
        measure_distances(solver, occluders, &nearby, distances.current);
        solver->earlier_distances = distances.previous;
        if (distances.has_previous && order->first_step > 0 && order->step_count > 0)
            solver->per_elapsed_step = 1 / (float)order->step_count;
        walls->surroundings = surroundings;
        walls->world_from_cell = order->world_from_cell;
        walls->closed_sides = order->physics.closed_sides;
    }
    free(nearby.items);
    return has_changed;
}

static void declare_levels(brume_stepper *solver) {
    brume_ivec3 counts = solver->order->physics.counts;
    /* Even a tiny fluid has two, so that a cycle is always the same. */
    for (bool is_bottom = false; !is_bottom; solver->level_count++) {
        const uint32_t level = solver->level_count;
        brume_storage **openings = &solver->state->walls.openings[level];
        brume_buffer_reserve(solver->gpu, openings, brume_cell_count(counts) * sizeof(uint32_t));
        solver->level_counts[level] = counts;
        solver->levels[level] = (brume_inputs){
            .reads = {{"level_openings", brume_graph_import(solver->graph, *openings)}},
            .constants = {{"level_counts", BRUME_BYTES(solver->level_counts[level])}},
        };
        is_bottom = level > 0 && brume_cell_count(counts) <= BRUME_BOTTOM_CELLS;
        for (int axis = 0; axis < 3; axis++)
            counts.raw[axis] = (counts.raw[axis] + 1) / 2;
    }
}

static brume_resource openings_of(const brume_stepper *solver, uint32_t level) {
    return solver->levels[level].reads[0].resource;
}

static void find_openings(const brume_stepper *solver) {
    brume_graph_compute(solver->graph, &(brume_pass_desc){
                                           .name = "fluid.walls",
                                           .shader = &brume_shader_fluid_openings,
                                           .shared = {&solver->inputs},
                                           .writes = {{"new_openings", openings_of(solver, 0)}},
                                           .threads = brume_cell_count(solver->level_counts[0]),
                                       });
    for (uint32_t level = 1; level < solver->level_count; level++)
        brume_graph_compute(solver->graph,
                            &(brume_pass_desc){
                                .name = "fluid.walls",
                                .shader = &brume_shader_multigrid_coarsen,
                                .shared = {&solver->levels[level - 1]},
                                .writes = {{"coarse_openings", openings_of(solver, level)}},
                                .threads = brume_cell_count(solver->level_counts[level]),
                            });
}

void brume_solver_find_walls(brume_stepper *solver, const brume_gpu_occluders *occluders,
                             const brume_snapshot *snapshot) {
    const bool has_changed = occluders && follow_scene(solver, occluders, snapshot);
    declare_levels(solver);
    brume_storage *distances = solver->state->walls.distances.storage[0];
    solver->inputs = (brume_inputs){
        .reads = {{"wall_distances", brume_graph_import(solver->graph, distances)},
                  {"openings", openings_of(solver, 0)}},
        .constants = {{"fluid", BRUME_BYTES(solver->order->physics)}},
    };
    if (has_changed)
        find_openings(solver);
}
