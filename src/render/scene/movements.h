/* Where things have moved lately, for caches that each view keeps. */
#pragma once

#include "base/affine.h"
#include "base/memory.h"

#include <stdint.h>

typedef struct brume_movement {
    uint32_t revision;
    bool was_static;  /* it had not been movable before */
    brume_box bounds; /* before and after */
} brume_movement;

/* Zeroed, it is empty. */
typedef struct brume_movements {
    uint32_t first_revision; /* all that moved after this one is in the log */
    BRUME_ARRAY(brume_movement) log;
} brume_movements;

void brume_movements_add(brume_movements *movements, uint32_t revision, brume_box before,
                         brume_box after, bool was_static);
/* Makes everything count as moved at that revision. */
void brume_movements_forget(brume_movements *movements, uint32_t revision);

enum {
    BRUME_MOVEMENTS_A_RUN = 32
};

/* What has moved since one revision, made quick to search. */
typedef struct brume_recent_movements {
    bool everything;
    const brume_movement *items;
    size_t count;
    brume_box *run_bounds; /* the caller frees them */
} brume_recent_movements;

brume_recent_movements brume_movements_since(const brume_movements *movements, uint32_t revision);

typedef bool brume_box_test(const void *user, brume_box box);

/* Joins those of each run that pass the test into one, in `room`, which has a place for each run.
 * `test` must accept any box that holds one which it accepts. */
brume_recent_movements brume_movements_among(const brume_recent_movements *recent,
                                             brume_box_test *test, const void *user,
                                             brume_movement *room);
