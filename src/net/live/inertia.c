#include "net/live/inertia.h"

#include <math.h>

/* With time counted in durations, the speed is v0·T and the acceleration a0·T². */
brume_inertia brume_inertia_start(brume_dvec3 offset, brume_dvec3 velocity, double seconds,
                                  double duration_seconds) {
    const double length = brume_dvec3_length(offset);
    if (length == 0 || duration_seconds == 0)
        return (brume_inertia){0};
    const brume_dvec3 direction = brume_dvec3_scale(offset, 1 / length);
    const double rate = fmin(brume_dvec3_dot(velocity, direction), 0);
    const double duration =
        rate < 0 ? fmin(duration_seconds, -5 * length / rate) : duration_seconds;
    const double speed = rate * duration, acceleration = fmax(-8 * speed - 20 * length, 0);
    return (brume_inertia){direction,
                           seconds,
                           duration,
                           {length, speed, acceleration / 2,
                            -(3 * acceleration + 12 * speed + 20 * length) / 2,
                            (3 * acceleration + 16 * speed + 30 * length) / 2,
                            -(acceleration + 6 * speed + 12 * length) / 2}};
}

static double share_passed(const brume_inertia *inertia, double seconds) {
    return fmax(seconds - inertia->start_seconds, 0) / inertia->duration_seconds;
}

brume_dvec3 brume_inertia_offset(const brume_inertia *inertia, double seconds) {
    if (brume_inertia_has_ended(inertia, seconds))
        return (brume_dvec3){0};
    const double share = share_passed(inertia, seconds);
    double length = 0;
    for (int power = 5; power >= 0; power--)
        length = length * share + inertia->coefficients[power];
    return brume_dvec3_scale(inertia->direction, length);
}

brume_dvec3 brume_inertia_velocity(const brume_inertia *inertia, double seconds) {
    if (brume_inertia_has_ended(inertia, seconds))
        return (brume_dvec3){0};
    const double share = share_passed(inertia, seconds);
    double speed = 0;
    for (int power = 5; power >= 1; power--)
        speed = speed * share + power * inertia->coefficients[power];
    return brume_dvec3_scale(inertia->direction, speed / inertia->duration_seconds);
}
