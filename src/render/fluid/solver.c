/* A step of incompressible flow: carry, react, push, and remove the divergence. */
#include "render/fluid/solver.h"

BRUME_SHADER(fluid_start);
BRUME_SHADER(fluid_carry_matter);
BRUME_SHADER(fluid_carry_velocity);
BRUME_SHADER(fluid_curl);
BRUME_SHADER(fluid_react);
BRUME_SHADER(fluid_push);

static uint64_t cell_count(const brume_stepper *solver) {
    return brume_cell_count(solver->order->physics.counts);
}

static uint64_t face_count(const brume_stepper *solver) {
    return brume_face_count(solver->order->physics.counts);
}

static brume_resource cell_vectors(const brume_stepper *solver) {
    return brume_graph_buffer(solver->graph, cell_count(solver) * sizeof(brume_vec4));
}

void brume_solver_begin(brume_stepper *solver, const brume_gpu_occluders *occluders,
                        const brume_snapshot *snapshot) {
    brume_fluid_state *state = solver->state;
    const bool is_new = !state->matter;
    brume_buffer_reserve(solver->gpu, &state->matter, cell_count(solver) * sizeof(brume_vec4));
    brume_buffer_reserve(solver->gpu, &state->velocities, face_count(solver) * sizeof(float));
    solver->matter = brume_graph_import(solver->graph, state->matter);
    solver->velocities = brume_graph_import(solver->graph, state->velocities);
    brume_solver_find_walls(solver, occluders, snapshot);
    if (!is_new)
        return;
    brume_graph_fill(solver->graph, "fluid.walls", solver->matter, 0);
    brume_graph_compute(solver->graph, &(brume_pass_desc){
                                           .name = "fluid.walls",
                                           .shader = &brume_shader_fluid_start,
                                           .shared = {&solver->inputs},
                                           .writes = {{"velocities", solver->velocities}},
                                           .threads = face_count(solver),
                                       });
}

static brume_resource carry_matter(const brume_stepper *solver, brume_resource smoke_totals) {
    brume_resource forward = {0};
    for (uint32_t variant = BRUME_CARRY_FORWARD; variant <= BRUME_CARRY_CORRECT; variant++) {
        const brume_resource carried = cell_vectors(solver);
        brume_graph_compute(solver->graph,
                            &(brume_pass_desc){
                                .name = "fluid.carry",
                                .shader = &brume_shader_fluid_carry_matter,
                                .variant = variant,
                                .shared = {&solver->inputs},
                                .reads = {{"velocities", solver->velocities},
                                          {"matter", solver->matter},
                                          {"forward", forward}},
                                .writes = {{"carried", carried}, {"smoke_totals", smoke_totals}},
                                .threads = cell_count(solver),
                            });
        forward = carried;
    }
    return forward;
}

static brume_resource carry_velocity(const brume_stepper *solver) {
    brume_resource forward = {0};
    for (uint32_t variant = BRUME_CARRY_FORWARD; variant <= BRUME_CARRY_CORRECT; variant++) {
        const brume_resource carried =
            brume_graph_buffer(solver->graph, face_count(solver) * sizeof(float));
        brume_graph_compute(solver->graph,
                            &(brume_pass_desc){
                                .name = "fluid.carry",
                                .shader = &brume_shader_fluid_carry_velocity,
                                .variant = variant,
                                .shared = {&solver->inputs},
                                .reads = {{"velocities", solver->velocities}, {"forward", forward}},
                                .writes = {{"carried", carried}},
                                .threads = face_count(solver),
                            });
        forward = carried;
    }
    return forward;
}

static brume_resource find_curls(const brume_stepper *solver, brume_resource velocities) {
    const brume_resource curls = cell_vectors(solver);
    brume_graph_compute(solver->graph, &(brume_pass_desc){
                                           .name = "fluid.forces",
                                           .shader = &brume_shader_fluid_curl,
                                           .shared = {&solver->inputs},
                                           .reads = {{"velocities", velocities}},
                                           .writes = {{"curls", curls}},
                                           .threads = cell_count(solver),
                                       });
    return curls;
}

/* Carries the matter on, and gives the pushes that it causes. */
static brume_resource react(const brume_stepper *solver, uint32_t step, brume_resource velocities) {
    const brume_flow_order *order = solver->order;
    const uint32_t jet_count = (uint32_t)order->jets[step].count;
    const uint32_t step_index = order->first_step + step;
    const int64_t zeros[4] = {0};
    const brume_resource smoke_totals = brume_graph_data(solver->graph, BRUME_BYTES(zeros));
    const brume_resource carried = carry_matter(solver, smoke_totals);
    const brume_resource curls = find_curls(solver, velocities), pushes = cell_vectors(solver);
    brume_graph_compute(
        solver->graph,
        &(brume_pass_desc){
            .name = "fluid.forces",
            .shader = &brume_shader_fluid_react,
            .shared = {&solver->inputs},
            .reads = {{"carried", carried},
                      {"curls", curls},
                      {"velocities", velocities},
                      {"smoke_totals", smoke_totals},
                      {"jets",
                       brume_graph_data(solver->graph, BRUME_ARRAY_BYTES(order->jets[step]))}},
            .writes = {{"matter", solver->matter}, {"pushes", pushes}},
            .constants = {{"jet_count", BRUME_BYTES(jet_count)},
                          {"step_index", BRUME_BYTES(step_index)}},
            .threads = cell_count(solver),
        });
    return pushes;
}

void brume_solver_step(brume_stepper *solver, uint32_t step) {
    const brume_resource carried = carry_velocity(solver), pushes = react(solver, step, carried);
    brume_graph_compute(
        solver->graph,
        &(brume_pass_desc){
            .name = "fluid.forces",
            .shader = &brume_shader_fluid_push,
            .shared = {&solver->inputs},
            .reads = {{"carried", carried},
                      {"pushes", pushes},
                      {"earlier_distances", solver->earlier_distances}},
            .writes = {{"velocities", solver->velocities}},
            .constants = {{"per_elapsed_step", BRUME_BYTES(solver->per_elapsed_step)}},
            .threads = face_count(solver),
        });
    brume_solver_project(solver, pushes);
}

void brume_fluid_state_free(brume_fluid_state *state) {
    brume_storage_destroy(state->matter);
    brume_storage_destroy(state->velocities);
    brume_history_release(&state->pressures);
    brume_history_release(&state->walls.distances);
    for (int level = 0; level < BRUME_MAX_FLUID_LEVELS; level++)
        brume_storage_destroy(state->walls.openings[level]);
}
