/* What a snapshot shows from above. */
#pragma once

#include "world/fixture.h"

typedef struct surface_point {
    double height; /* NaN where no triangle faces up */
    brume_vec2 uv;
    const brume_material_data *material;
} surface_point;

surface_point surface_at(const brume_snapshot *snapshot, double x, double z);
/* The nearest texel of the base colour, as sRGB from 0 to 255. */
brume_vec3 color_at(const brume_snapshot *snapshot, double x, double z);

size_t count_triangles(const brume_snapshot *snapshot);
/* On the ground plan, of the edges that no other triangle shares exactly. */
double open_edge_length(const brume_snapshot *snapshot);
