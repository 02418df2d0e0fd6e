/* Whether a box in a mesh's space can show. */
#include "render/scene/scene.glsl"
#include "render/visibility/pyramid.glsl"
#include "render/visibility/queues.glsl"

/* As brume_culling. */
const uint CULL_FRUSTUM = 0u, CULL_EARLY = 1u, CULL_LATE = 2u;

uniform cull_block {
    brume_float_buffer pyramid;
    brume_uint_output deferred; /* for each span, a bit for each cluster */
    uint culling;
};

struct clip_box {
    vec4 center;
    mat3x4 half_axes;
};

clip_box box_in_clip(brume_gpu_camera camera, uint instance, vec3 center, vec3 half_size) {
    brume_matrix matrix = relative_from_mesh(instances.at[instance].transform, camera.position);
    /* The margin covers the rounding of vertices far from the mesh's origin. */
    half_size += 1e-6 * (abs(center) + half_size);
    clip_box box;
    box.center = clip_from_relative(camera, vec4(transform_point(matrix, center), 1));
    [[unroll]] for (int axis = 0; axis < 3; axis++) {
        vec3 column = vec3(matrix.rows[0][axis], matrix.rows[1][axis], matrix.rows[2][axis]);
        box.half_axes[axis] = clip_from_relative(camera, vec4(column * half_size[axis], 0));
    }
    return box;
}

bool is_outside(clip_box box, vec4 plane) {
    return dot(plane, box.center) + dot(abs(plane * box.half_axes), vec3(1)) < 0.0;
}

const vec4 NEAR_PLANE = vec4(0, 0, -1, 1);

bool is_in_frustum(clip_box box, brume_gpu_camera camera) {
    vec2 size_px = vec2(camera.size_px);
    float far_nearness = camera.orthographic != 0u ? 0.0 : camera.near_m / camera.far_m;
    return !(is_outside(box, vec4(1, 0, 0, 0)) || is_outside(box, vec4(-1, 0, 0, size_px.x)) ||
             is_outside(box, vec4(0, 1, 0, 0)) || is_outside(box, vec4(0, -1, 0, size_px.y)) ||
             is_outside(box, NEAR_PLANE) || is_outside(box, vec4(0, 0, 1, -far_nearness)));
}

/* The pixels whose centres a box may cover; there are none if first > last. */
struct screen_box {
    ivec2 first, last;
    float nearness;
};

screen_box box_on_screen(clip_box box, vec2 size_px) {
    if (!is_outside(box, -NEAR_PLANE))
        return screen_box(ivec2(0), ivec2(size_px) - 1, FAR_AWAY);
    vec2 low = vec2(FAR_AWAY);
    vec3 high = vec3(-FAR_AWAY);
    [[unroll]] for (int i = 0; i < 8; i++) {
        vec4 corner = box.center + box.half_axes * (2.0 * vec3(i & 1, (i >> 1) & 1, i >> 2) - 1.0);
        vec3 projected = corner.xyz / corner.w;
        low = min(low, projected.xy);
        high = max(high, projected);
    }
    const float snapping_px = 1.0 / 64.0;
    return screen_box(ivec2(ceil(clamp(low - 0.5 - snapping_px, vec2(0), size_px))),
                      ivec2(floor(clamp(high.xy - 0.5 + snapping_px, vec2(-1), size_px - 1.0))),
                      high.z * (1.0 + 1e-4));
}

bool is_behind_pyramid(screen_box box) {
    ivec2 extent = box.last - box.first;
    int level = findMSB(max(max(extent.x, extent.y) - 1, 0) / 3 | 1);
    ivec2 first = box.first >> (level + 1), last = box.last >> (level + 1);
    float least = FAR_AWAY;
    for (int y = first.y; y <= last.y; y++)
        [[unroll]] for (int x = 0; x < 4; x++) least =
            min(least, pyramid.at[pyramid_index(level, ivec2(min(first.x + x, last.x), y))]);
    return box.nearness < least;
}

const uint BOX_UNSEEN = 0u, BOX_HIDDEN = 1u, BOX_VISIBLE = 2u;

uint classify_box(uint view, uint instance, vec3 center, vec3 half_size) {
    brume_gpu_camera camera = views.at[view];
    vec2 size_px = vec2(camera.size_px);
    clip_box box = box_in_clip(camera, instance, center, half_size);
    if (!is_in_frustum(box, camera))
        return BOX_UNSEEN;
    screen_box on_screen = box_on_screen(box, size_px);
    if (any(greaterThan(on_screen.first, on_screen.last)))
        return BOX_UNSEEN;
    /* Any mistake of this guess is put right by the late round. */
    if (culling == CULL_EARLY)
        on_screen =
            box_on_screen(box_in_clip(frame.previous_camera, instance, center, half_size), size_px);
    if (culling == CULL_FRUSTUM || any(greaterThan(on_screen.first, on_screen.last)))
        return BOX_VISIBLE;
    return is_behind_pyramid(on_screen) ? BOX_HIDDEN : BOX_VISIBLE;
}
