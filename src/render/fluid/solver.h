/* One fluid on the device, and the passes that move it on. */
#pragma once

#include "base/hash.h"
#include "render/fluid/solver_layout.h"
#include "render/occlusion/occluders.h"
#include "world/fluid/orders.h"

enum {
    BRUME_MAX_FLUID_LEVELS = 8
};

typedef struct brume_fluid_walls {
    brume_history distances;
    brume_storage *openings[BRUME_MAX_FLUID_LEVELS];
    /* What they were found for. */
    brume_hash surroundings;
    brume_affine world_from_cell;
    uint32_t closed_sides;
} brume_fluid_walls;

/* Zeroed, it has not started. */
typedef struct brume_fluid_state {
    brume_storage *matter, *velocities;
    brume_history pressures;
    brume_fluid_walls walls;
} brume_fluid_state;

/* One order while its passes are being declared. */
typedef struct brume_stepper {
    brume_gpu *gpu;
    brume_graph *graph;
    const brume_flow_order *order;
    brume_fluid_state *state;
    brume_inputs inputs; /* fluid.glsl */
    brume_resource matter, velocities, earlier_distances;
    float per_elapsed_step; /* as in fluid_push.comp */
    uint32_t level_count;
    brume_ivec3 level_counts[BRUME_MAX_FLUID_LEVELS];
    brume_inputs levels[BRUME_MAX_FLUID_LEVELS]; /* poisson.glsl */
} brume_stepper;

static inline uint64_t brume_cell_count(brume_ivec3 counts) {
    return (uint64_t)counts.x * (uint64_t)counts.y * (uint64_t)counts.z;
}

/* With the entries of the three planes that are no face. */
static inline uint64_t brume_face_count(brume_ivec3 counts) {
    return 3 * brume_cell_count((brume_ivec3){{counts.x + 1, counts.y + 1, counts.z + 1}});
}

/* solver.c. The first four members of `solver` are set. Null occluders leave the walls as they are.
 */
void brume_solver_begin(brume_stepper *solver, const brume_gpu_occluders *occluders,
                        const brume_snapshot *snapshot);
void brume_solver_step(brume_stepper *solver, uint32_t step);
void brume_fluid_state_free(brume_fluid_state *state);

/* walls.c. It sets `inputs`, `levels` and what tells of the walls' motion. */
void brume_solver_find_walls(brume_stepper *solver, const brume_gpu_occluders *occluders,
                             const brume_snapshot *snapshot);

/* pressure.c. Gives the velocities the divergence that is in the w of `pushes`. */
void brume_solver_project(const brume_stepper *solver, brume_resource pushes);
