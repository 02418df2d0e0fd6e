/* Skin weights under simplification. */
#pragma once

#include "transcode/aggregate/surface.h"

/* How far the point moves in a test pose, in which every bone turns and shifts in its own way.
 * Where that is not linear over the surface, the surface bends and needs its vertices. */
brume_vec3 brume_skin_displace(const brume_skin *skin, brume_vec3 point);

/* `share` is that of b. The result has no more bones than a vertex of either can hold. */
brume_skin brume_skin_blend(const brume_skin *a, const brume_skin *b, float share);
