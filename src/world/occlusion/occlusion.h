/* The snapshot's fields and occluders, kept only while some viewer wants them. A change of
 * structure looks at every draw, and any other frame only at those that move. */
#pragma once

#include "world/occlusion/blockers.h"

/* Zeroed, it is empty. */
typedef struct brume_occlusion {
    brume_blockers blockers;
    uint64_t wanted_until; /* in snapshots */
    uint32_t listing;      /* counts the times that blockers were listed; 0 while unwanted */
    bool has_arrivals;
    bool has_new_plans; /* some group has come near, or gone far */
} brume_occlusion;

/* Adds to the world's changes if the snapshot has to be redone. */
void brume_occlusion_poll(brume_world *world);
/* After the placements are listed, and before the stage forgets which instances have moved. */
void brume_occlusion_stage(brume_world *world);
void brume_occlusion_free(brume_occlusion *occlusion);
