#include "viewer/stage/pace.h"

#include <math.h>

/* Below this, the work that does not depend on the size is all that is left. */
static const double LEAST_PIXEL_COUNT = 96 * 54;

double viewer_pace_scale(const viewer_pace *pace, uint32_t width, uint32_t height) {
    const double scale = sqrt(pace->pixel_count / width / height);
    return scale > 0.95 ? 1 : scale;
}

void viewer_pace_learn(viewer_pace *pace, double pixel_count, double frame_ms) {
    const double load = frame_ms / pace->target_ms, wanted_load = 0.85, most_growth = 3;
    const double fitting_count = pixel_count * fmin(wanted_load / load, most_growth);
    if (load > 1.1)
        pace->pixel_count = fmax(fitting_count, LEAST_PIXEL_COUNT);
    else if (load < 0.65)
        pace->pixel_count = fmax(fitting_count, pace->pixel_count);
}
