/* The pressure solve: V-cycles of multigrid, each weighed so that the residual can only fall. It
 * starts from the pressure of the step before. */
#include "render/fluid/solver.h"

BRUME_SHADER(fluid_divergence);
BRUME_SHADER(fluid_project);
BRUME_SHADER(multigrid_sweep);
BRUME_SHADER(multigrid_restrict);
BRUME_SHADER(multigrid_bottom);
BRUME_SHADER(pressure_measure);
BRUME_SHADER(pressure_improve);

/* On the way down, and again on the way up; each is of one colour. On a small level a sweep costs
 * its launch, and gains little. */
static uint32_t count_sweeps(uint32_t level) {
    return level < 2 ? 4 : 2;
}

static const char NAME[] = "fluid.pressure";

static brume_resource level_floats(const brume_stepper *solver, uint32_t level, size_t count) {
    return brume_graph_buffer(solver->graph, brume_cell_count(solver->level_counts[level]) * count *
                                                 sizeof(float));
}

typedef struct equation {
    uint32_t level;
    brume_resource sources, values;
} equation;

/* `coarse_values` is null on the way down. The way up has the colours in the other order. */
static void smooth(const brume_stepper *solver, equation own, brume_resource coarse_values) {
    brume_ivec3 counts = solver->level_counts[own.level];
    counts.x = (counts.x + 1) / 2;
    const uint32_t first = coarse_values.id ? BRUME_SWEEP_WITH_COARSE : BRUME_SWEEP_FROM_ZERO;
    for (uint32_t sweep = 0; sweep < count_sweeps(own.level); sweep++) {
        const uint32_t color = (sweep + (coarse_values.id != 0)) % 2;
        brume_graph_compute(solver->graph, &(brume_pass_desc){
                                               .name = NAME,
                                               .shader = &brume_shader_multigrid_sweep,
                                               .variant = sweep == 0 ? first : BRUME_SWEEP_PLAIN,
                                               .shared = {&solver->levels[own.level]},
                                               .reads = {{"sources", own.sources},
                                                         {"coarse_values", coarse_values}},
                                               .writes = {{"values", own.values}},
                                               .constants = {{"color", BRUME_BYTES(color)}},
                                               .threads = brume_cell_count(counts),
                                           });
    }
}

/* Gives an approximate solution for the sources. */
static brume_resource cycle(const brume_stepper *solver, uint32_t level, brume_resource sources) {
    const equation own = {level, sources, level_floats(solver, level, 1)};
    if (level + 1 == solver->level_count) {
        brume_graph_compute(solver->graph, &(brume_pass_desc){
                                               .name = NAME,
                                               .shader = &brume_shader_multigrid_bottom,
                                               .shared = {&solver->levels[level]},
                                               .reads = {{"sources", sources}},
                                               .writes = {{"values", own.values}},
                                               .threads = 1,
                                           });
        return own.values;
    }
    smooth(solver, own, (brume_resource){0});
    const brume_resource coarse_sources = level_floats(solver, level + 1, 1);
    brume_graph_compute(solver->graph,
                        &(brume_pass_desc){
                            .name = NAME,
                            .shader = &brume_shader_multigrid_restrict,
                            .shared = {&solver->levels[level]},
                            .reads = {{"sources", sources}, {"values", own.values}},
                            .writes = {{"coarse_sources", coarse_sources}},
                            .threads = brume_cell_count(solver->level_counts[level + 1]),
                        });
    smooth(solver, own, cycle(solver, level + 1, coarse_sources));
    return own.values;
}

typedef struct solution {
    brume_resource pressures, residuals, moves;
} solution;

static void improve(const brume_stepper *solver, const solution *so_far, uint32_t has_moved) {
    const int64_t zeros[4] = {0};
    const brume_resource products = brume_graph_data(solver->graph, BRUME_BYTES(zeros));
    const brume_resource proposals = cycle(solver, 0, so_far->residuals);
    const brume_resource effects = level_floats(solver, 0, 1);
    brume_graph_compute(solver->graph,
                        &(brume_pass_desc){
                            .name = NAME,
                            .shader = &brume_shader_pressure_measure,
                            .shared = {&solver->levels[0]},
                            .reads = {{"proposals", proposals},
                                      {"residuals", so_far->residuals},
                                      {"moves", has_moved ? so_far->moves : (brume_resource){0}}},
                            .writes = {{"effects", effects}, {"products", products}},
                            .constants = {{"has_moved", BRUME_BYTES(has_moved)}},
                            .threads = brume_cell_count(solver->level_counts[0]),
                        });
    brume_graph_compute(
        solver->graph,
        &(brume_pass_desc){
            .name = NAME,
            .shader = &brume_shader_pressure_improve,
            .shared = {&solver->levels[0]},
            .reads = {{"proposals", proposals}, {"effects", effects}, {"products", products}},
            .writes = {{"moves", so_far->moves},
                       {"pressures", so_far->pressures},
                       {"residuals", so_far->residuals}},
            .constants = {{"has_moved", BRUME_BYTES(has_moved)}},
            .threads = brume_cell_count(solver->level_counts[0]),
        });
}

static solution start_from_last_step(const brume_stepper *solver, brume_resource pushes) {
    const uint64_t cell_count = brume_cell_count(solver->level_counts[0]);
    const brume_history_frame pressures =
        brume_graph_history(solver->graph, &solver->state->pressures,
                            &(brume_storage_desc){.bytes = cell_count * sizeof(float)});
    if (!pressures.has_previous)
        brume_graph_fill(solver->graph, NAME, pressures.previous, 0);
    const solution start = {pressures.current, level_floats(solver, 0, 1),
                            level_floats(solver, 0, 2)};
    brume_graph_compute(solver->graph, &(brume_pass_desc){
                                           .name = NAME,
                                           .shader = &brume_shader_fluid_divergence,
                                           .shared = {&solver->inputs, &solver->levels[0]},
                                           .reads = {{"velocities", solver->velocities},
                                                     {"earlier_pressures", pressures.previous},
                                                     {"pushes", pushes}},
                                           .writes = {{"residuals", start.residuals},
                                                      {"pressures", start.pressures}},
                                           .threads = cell_count,
                                       });
    return start;
}

void brume_solver_project(const brume_stepper *solver, brume_resource pushes) {
    const solution found = start_from_last_step(solver, pushes);
    for (uint32_t count = 0; count < solver->order->pressure_cycles; count++)
        improve(solver, &found, count > 0);
    brume_graph_compute(solver->graph, &(brume_pass_desc){
                                           .name = NAME,
                                           .shader = &brume_shader_fluid_project,
                                           .shared = {&solver->inputs},
                                           .reads = {{"pressures", found.pressures}},
                                           .writes = {{"velocities", solver->velocities}},
                                           .threads = brume_face_count(solver->level_counts[0]),
                                       });
}
