#version 460
/* Lists again those of the last frame's paths that first hit something still, to be relit. */
#include "gpu/dispatch.glsl"

#include "render/indirect/first_ray.glsl"
#include "render/path/list.glsl"

uniform revive_block {
    brume_path_buffer past_paths;
    brume_uint_buffer past_count;
};

void main() {
    if (thread_index() >= min(past_count.at[0], path_capacity))
        return;
    brume_path path = past_paths.at[thread_index()];
    if ((path.flags & (BRUME_PATH_HIT_STILL | BRUME_PATH_IS_RELIT | BRUME_PATH_IS_PROBE)) !=
        BRUME_PATH_HIT_STILL)
        return;
    path.origin -= offset_between(frame.previous_camera.position, frame.camera.position);
    path.flags |= BRUME_PATH_IS_RELIT;
    path.weight *= indirect.history_weight;
    append_path(path);
}
