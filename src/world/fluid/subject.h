/* The fluid that a bake saves. */
#pragma once

#include "world/fluid/fluid.h"

typedef struct brume_fluid_subject {
    brume_volume volume;
    brume_fluid_shape shape;
    double start_seconds; /* in the world's time */
    double step_seconds;  /* the same */
    bool burns;
} brume_fluid_subject;

/* A null volume is the first that shows a fluid. */
bool brume_fluid_subject_find(brume_world *world, brume_volume volume, brume_fluid_subject *subject,
                              brume_error *error);
/* That of its simulation, or 0 with an error if the device holds nothing of it. */
uint64_t brume_fluid_subject_serial(brume_world *world, const brume_fluid_subject *subject,
                                    brume_error *error);
