#version 460
/* Stores each path's first hit. Later hits stay out, or light would cross thin walls. */
#include "gpu/dispatch.glsl"

#include "render/indirect/cached.glsl"
#include "render/path/list.glsl"

void main() {
    if (!is_listed(thread_index()))
        return;
    brume_path path = paths.at[thread_index()];
    if (path.distance_m < FAR_AWAY && path.weight > 0.0 && (path.flags & BRUME_PATH_IS_PROBE) == 0u)
        cache_store(path.origin + path.distance_m * path.direction,
                    tag_of(path.direction, path.distance_m, path.flags),
                    limit_light(reflected_along(path)) * pre_exposure() / unpack_rgbe(path.tint),
                    path.weight);
}
