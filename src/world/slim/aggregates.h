/* The aggregates that a world's groups use, each held once, and their levels that are in memory.
 * Nothing here waits unless it says so. */
#pragma once

#include "world/serials.h"
#include "world/sources.h"
#include "world/world.h"

typedef struct brume_assembly brume_assembly;

typedef enum brume_aggregate_state {
    BRUME_AGGREGATE_UNASKED,
    BRUME_AGGREGATE_LOOKING, /* for its table, in the store */
    BRUME_AGGREGATE_MISSING, /* it waits for its turn to be built */
    BRUME_AGGREGATE_BUILDING,
    BRUME_AGGREGATE_READY,
    BRUME_AGGREGATE_FAILED,
} brume_aggregate_state;

typedef struct brume_held_level {
    brume_fetch *fetch;
    brume_mesh_data mesh;
    bool is_held;     /* it counts towards the budget: it is resident, or on its way */
    bool is_resident; /* `mesh` is valid */
    bool is_planned;  /* see residency.h */
} brume_held_level;

/* From the next coarser level to this one, or from nothing to the coarsest. */
typedef struct brume_level_step {
    uint32_t triangles;
    int32_t gain_bins; /* the visible error that each of those removes, on a logarithmic scale */
    float error;       /* of this level; infinite if it must never be ideal */
} brume_level_step;

typedef struct brume_aggregate {
    brume_descriptor descriptor; /* it owns the bytes */
    brume_aggregate_settings settings;
    uint64_t serial; /* level n has this plus n */
    char *label;
    uint32_t user_count;

    brume_aggregate_state state;
    brume_fetch *fetch;
    brume_bytes whole; /* all its pieces, where the store does not keep them */
    uint32_t build_count;
    brume_aggregate_table table; /* it has no levels until it is first ready */
    brume_held_level levels[BRUME_AGGREGATE_MAX_LEVELS];

    /* What the selection keeps. Entry n is for level n, and the last for drawing nothing. */
    float visible_errors[BRUME_AGGREGATE_MAX_LEVELS + 1];
    brume_level_step steps[BRUME_AGGREGATE_MAX_LEVELS];
    double demands[BRUME_AGGREGATE_MAX_LEVELS]; /* the weights of those that want the level */
    const brume_assembly *asker;                /* one that wants it now, or null */

    uint32_t staged_revision, first_mesh; /* its levels' place in the snapshot */
} brume_aggregate;

/* Zeroed, it is empty. */
typedef struct brume_aggregates {
    BRUME_ARRAY(brume_aggregate *) list;
    brume_serials indices;
    uint64_t held_bytes;
    bool has_changed; /* a table or a level has come or gone */
} brume_aggregates;

/* Adds a user, who later lowers `user_count`. */
brume_aggregate *brume_aggregates_use(brume_aggregates *aggregates,
                                      const brume_aggregate_source *source);
/* Frees those that have no user. */
void brume_aggregates_sweep(brume_aggregates *aggregates);

/* Takes in what the store has finished, and starts on those that have an `asker`. Gives whether
 * any was not done then. With `wait`, it goes on until all are. */
bool brume_aggregates_advance(brume_world *world, bool wait);

void brume_aggregates_load(brume_aggregates *aggregates, brume_aggregate *aggregate, uint32_t level,
                           brume_store *store);
void brume_aggregates_evict(brume_aggregates *aggregates, brume_aggregate *aggregate,
                            uint32_t level);
