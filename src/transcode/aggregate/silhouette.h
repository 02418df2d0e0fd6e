/* How much of a picture some faces cover. */
#pragma once

#include "transcode/aggregate/surface.h"

enum {
    BRUME_SILHOUETTE_VIEWS = 7
};

/* For each of a few fixed directions, the share of a small view that is covered. */
typedef struct brume_silhouette {
    float shares[BRUME_SILHOUETTE_VIEWS];
    float mean;
} brume_silhouette;

/* Each view just holds the sphere. */
brume_silhouette brume_draw_silhouette(const brume_surface *surface, const uint32_t *faces,
                                       uint32_t face_count, brume_vec3 center, float radius);
