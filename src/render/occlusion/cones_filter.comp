#version 460
/* Gathers the cones of the cells around each, and blends them with its history. */
#include "gpu/dispatch.glsl"

#include "render/occlusion/cells.glsl"

uniform filter_block {
    brume_uvec4_buffer traced, past; /* the second may be 0 */
    brume_uvec4_output filtered;
    uint change_count;
    brume_region changes[BRUME_MOST_CHANGES];
};

/* It gives the history a weight of 0.85. */
const float FULL_CONFIDENCE = 5.7;
const int RADIUS = 2, TILE_SIDE = int(BRUME_GROUP_SIDE) + 2 * RADIUS;

shared uvec4 tile[TILE_SIDE * TILE_SIDE];

void load_tile() {
    ivec2 corner = ivec2(gl_WorkGroupID.xy * BRUME_GROUP_SIDE) - RADIUS;
    for (int i = int(gl_LocalInvocationIndex); i < TILE_SIDE * TILE_SIDE; i += GROUP_SIZE) {
        ivec2 cell = corner + ivec2(i % TILE_SIDE, i / TILE_SIDE);
        tile[i] = is_cell(cell) ? traced.at[index_of_cell(cell)] : uvec4(0);
    }
    barrier();
}

occlusion_cell cell_beside(ivec2 offset) {
    ivec2 place = ivec2(pixel_in_group()) + RADIUS + offset;
    return unpack_cell(tile[place.y * TILE_SIDE + place.x]);
}

/* With half weights at its edges, this square holds each of the sixteen fans once. */
vec4 gather_cones(depth_plane plane, out float fan_count) {
    vec4 sum = vec4(0);
    fan_count = 0.0;
    for (int y = -RADIUS; y <= RADIUS; y++)
        [[unroll]] for (int x = -RADIUS; x <= RADIUS; x++) {
            occlusion_cell cell = cell_beside(ivec2(x, y));
            float weight = (abs(x) < RADIUS ? 1.0 : 0.5) * (abs(y) < RADIUS ? 1.0 : 0.5) *
                           likeness(plane, vec2(x, y) * float(cells.side_px), cell);
            sum += weight * cell.hidden;
            fan_count += weight;
        }
    return sum / max(fan_count, 1e-6);
}

/* It has no confidence where another surface was. */
occlusion_cell recall(ivec2 pixel, vec3 position, depth_plane plane) {
    vec2 before_px = vec2(pixel) + texelFetch(surface_motion, pixel, 0).xy;
    vec2 place =
        (before_px - vec2(pixel_within_cell(frame.sample_index - 1u))) / float(cells.side_px);
    position += offset_between(frame.previous_camera.position, frame.camera.position);
    plane.depth_m = dot(position, frame.previous_camera.forward);
    /* The surface may have moved too. */
    plane.per_m *= 0.25;
    occlusion_cell sum = occlusion_cell(vec4(0), 0.0, vec3(0), 0.0);
    float total = 1e-6;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 cell = ivec2(floor(place)) + ivec2(i & 1, i >> 1);
        occlusion_cell old = unpack_cell(past.at[index_of_cell(nearest_cell(cell))]);
        vec2 offset = vec2(cell) - place, shares = 1.0 - abs(offset);
        float weight = float(is_cell(cell)) * shares.x * shares.y *
                       likeness(plane, offset * float(cells.side_px), old);
        sum.hidden += weight * old.hidden;
        sum.confidence += weight * old.confidence;
        total += weight;
    }
    sum.hidden /= total;
    sum.confidence /= max(total, 0.5);
    return sum;
}

/* The more of a point's sky has changed, the less its history is worth. */
float confidence_amid_changes(vec3 position, vec3 normal) {
    float changed_share = 1e-6;
    for (uint i = 0u; i < change_count; i++) {
        brume_region change = changes[i];
        vec3 offset = change.center - position, gaps = max(abs(offset) - change.half_size_m, 0.0);
        float size_squared = dot(change.half_size_m, change.half_size_m);
        if (dot(gaps, gaps) < clipmaps.max_distance_m * clipmaps.max_distance_m &&
            dot(offset, normal) + dot(change.half_size_m, abs(normal)) > 0.0)
            changed_share = max(changed_share, 0.3 * size_squared / (dot(offset, offset) + 1e-12));
    }
    return 0.004 / changed_share;
}

void main() {
    load_tile();
    ivec2 cell = thread_pixel(), pixel = pixel_of_cell(cell);
    if (!is_cell(cell))
        return;
    occlusion_cell own = cell_beside(ivec2(0));
    if (own.depth_m < FAR_AWAY) {
        depth_plane plane = plane_at(pixel, own.depth_m, own.normal);
        float fan_count;
        own.hidden = gather_cones(plane, fan_count);
        camera_ray ray = ray_through(frame.camera, pixel);
        vec3 position = ray.origin + own.depth_m * ray.direction;
        if (uint64_t(past) != 0ul) {
            occlusion_cell old = recall(pixel, position, plane);
            /* A history that noise cannot explain has leaked from somewhere else. */
            float surprise = abs(old.hidden.w - own.hidden.w) * sqrt(fan_count);
            float confidence =
                min(old.confidence * (1.0 - smoothstep(0.25, 0.6, surprise)),
                    min(confidence_amid_changes(position, own.normal), FULL_CONFIDENCE));
            own.confidence += confidence;
            own.hidden = mix(old.hidden, own.hidden, 1.0 / own.confidence);
        }
    }
    filtered.at[index_of_cell(cell)] = pack_cell(own);
}
