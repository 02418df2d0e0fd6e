/* Quintic inertialization (Bollo, 2018): when a new target arrives, what is shown keeps its place
 * and its speed towards that target, and its offset dies away with no overshoot. */
#pragma once

#include "base/affine.h"

/* An offset along a fixed direction, or an angle about a fixed axis. Zeroed, there is none. */
typedef struct brume_inertia {
    brume_dvec3 direction;
    double start_seconds, duration_seconds;
    double coefficients[6]; /* of the powers of the share of the duration that has passed */
} brume_inertia;

/* `offset` is from the new target to what is shown. It may end before `duration_seconds`. */
brume_inertia brume_inertia_start(brume_dvec3 offset, brume_dvec3 velocity, double seconds,
                                  double duration_seconds);
brume_dvec3 brume_inertia_offset(const brume_inertia *inertia, double seconds);
brume_dvec3 brume_inertia_velocity(const brume_inertia *inertia, double seconds);

static inline bool brume_inertia_has_ended(const brume_inertia *inertia, double seconds) {
    return inertia->duration_seconds == 0 ||
           seconds >= inertia->start_seconds + inertia->duration_seconds;
}
