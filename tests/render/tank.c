#include "tank.h"

#include "api/context.h"
#include "render/internal.h"

#include <string.h>

brume_volume tank_volume;

static brume_fluid_desc fill_tank(brume_fluid_desc desc) {
    desc.literal |= BRUME_FLUID_BUOYANCY | BRUME_FLUID_VORTICITY | BRUME_FLUID_TURBULENCE |
                    BRUME_FLUID_COOLING | BRUME_FLUID_EXPANSION | BRUME_FLUID_CLOSED_SIDES;
    desc.resolution = TANK_SIDE;
    for (int axis = 0; axis < 3; axis++) {
        desc.bounds_min[axis] = -1;
        desc.bounds_max[axis] = 1;
    }
    return desc;
}

void retune_tank(brume_grid fluid, brume_fluid_desc desc) {
    desc = fill_tank(desc);
    MUST(brume_fluid_update(context, fluid, &desc));
}

brume_grid add_tank(brume_fluid_desc desc) {
    brume_grid fluid;
    desc = fill_tank(desc);
    MUST(brume_fluid_create(context, &desc, &fluid));
    keep(fluid.id);
    tank_volume.id = add_smoke(SIZED(volume_desc, .grid = fluid, .density = 2,
                                     .albedo = {0.3, 0.3, 0.3}, .fire = BRUME_FIRE_NONE));
    return fluid;
}

brume_id add_emitter(brume_emitter_desc desc) {
    desc.literal |= BRUME_FLUID_SMOKE | BRUME_FLUID_HEAT;
    brume_emitter emitter;
    MUST(brume_emitter_create(context, &desc, &emitter));
    return keep(emitter.id);
}

static void download(brume_storage *source, void *target, size_t bytes) {
    brume_gpu *gpu = context->renderer->gpu;
    brume_storage *copy = brume_storage_create(
        gpu, &(brume_storage_desc){.bytes = bytes, .placing = BRUME_FOR_DOWNLOAD});
    brume_graph *graph = brume_graph_create(gpu);
    brume_error error;
    brume_graph_begin(graph, BRUME_GRAPH_IN_ORDER);
    brume_graph_copy(graph, "test.download", brume_graph_import(graph, source),
                     brume_graph_import(graph, copy));
    assert_succeeds(brume_graph_submit(graph, &error) && brume_graph_wait(graph, NULL, &error),
                    error);
    memcpy(target, brume_storage_contents(copy), bytes);
    brume_graph_destroy(graph);
    brume_storage_destroy(copy);
}

const tank_state *tank_at_step(int step) {
    static tank_state state;
    MUST(brume_scene_set_time(context, step * TANK_STEP_SECONDS));
    shoot(1);
    const brume_residents *fluids = &context->renderer->fluids.residents;
    assert_int_equal(fluids->count, 1);
    const brume_resident_fluid *fluid = fluids->items[0].item;
    download(fluid->state.matter, state.cells, sizeof state.cells);
    download(fluid->state.velocities, state.speeds, sizeof state.speeds);
    return &state;
}

brume_ivec3 tank_place(size_t cell) {
    const int row = (int)cell / TANK_SIDE;
    return (brume_ivec3){{(int)cell % TANK_SIDE, row % TANK_SIDE, row / TANK_SIDE}};
}

brume_dvec3 tank_center(size_t cell) {
    brume_dvec3 center;
    for (int axis = 0; axis < 3; axis++)
        center.raw[axis] = (tank_place(cell).raw[axis] + 0.5) * TANK_VOXEL_M - 1;
    return center;
}

size_t tank_face(brume_ivec3 place) {
    return place.x + (TANK_SIDE + 1) * (place.y + (TANK_SIDE + 1) * (size_t)place.z);
}

double smoke_between(const tank_state *state, double from_x, double to_x) {
    double sum = 0;
    for (size_t cell = 0; cell < TANK_CELLS; cell++)
        if (tank_center(cell).x > from_x && tank_center(cell).x < to_x)
            sum += state->cells[cell].smoke;
    return sum;
}

double smoke_in(const tank_state *state) {
    return smoke_between(state, -1, 1);
}

brume_dvec3 middle_of_smoke(const tank_state *state) {
    const double total = smoke_in(state);
    brume_dvec3 middle = {0};
    for (size_t cell = 0; cell < TANK_CELLS; cell++)
        for (int axis = 0; axis < 3; axis++)
            middle.raw[axis] += tank_center(cell).raw[axis] * state->cells[cell].smoke / total;
    return middle;
}
