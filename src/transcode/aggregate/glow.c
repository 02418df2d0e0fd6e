#include "transcode/aggregate/glow.h"

static const float GLOW_FAVOR = 30, LEAST_KEPT_SHARE = 0.7F;

static bool glows(const brume_surface *surface, size_t face) {
    return brume_face_slot(surface, face)->state & BRUME_STATE_EMITS;
}

void brume_favor_glow(brume_surface *source) {
    for (size_t face = 0; face < source->faces.count; face++)
        if (glows(source, face))
            source->faces.items[face].exposure *= GLOW_FAVOR;
}

typedef struct glow_sums {
    double area, squared_area;
} glow_sums;

static glow_sums sum_glow(const brume_surface *surface) {
    glow_sums sums = {0};
    for (size_t face = 0; face < surface->faces.count; face++) {
        const double area = glows(surface, face) ? brume_face_area(surface, face) : 0;
        sums.area += area;
        sums.squared_area += area * area;
    }
    return sums;
}

float brume_measure_lost_glow(const brume_surface *source, const brume_surface *level) {
    const glow_sums whole = sum_glow(source);
    if (sum_glow(level).area >= LEAST_KEPT_SHARE * whole.area)
        return 0;
    return (float)sqrt(2 * whole.squared_area / whole.area);
}
