/* Aims one light's shadow map at a group of volumes. */
#pragma once

#include "render/light/light.h"
#include "render/volume/extent.h"
#include "render/volume/map_layout.h"

typedef struct brume_volume_group {
    const brume_volume_extent *extents;
    uint32_t *members;
    size_t count;
} brume_volume_group;

typedef struct brume_shadow_fit {
    brume_affine map_from_relative;
    uint32_t projection;
    double near_m, far_m;
    double width_m; /* that the map spans among the volumes */
} brume_shadow_fit;

/* `position` is a lamp's, in relative space. */
bool brume_light_touches(const brume_listed_light *light, brume_dvec3 position, brume_box bounds);
brume_box brume_group_bounds(brume_volume_group group);
brume_shadow_fit brume_fit_volume_shadow(const brume_listed_light *light, brume_dvec3 position,
                                         brume_volume_group group);
/* No ray of the map meets the volume sooner. */
double brume_fit_nearest_m(const brume_shadow_fit *fit, brume_dvec3 position,
                           const brume_volume_extent *extent);
