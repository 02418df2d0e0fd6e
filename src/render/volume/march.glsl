/* Marches a ray through volumes. Samples lie on a lattice, so skipping empty space changes nothing
 * but the time.
 *
 * The shader that includes this defines what happens at the samples, in the two functions below. */
#include "render/volume/segments.glsl"

#ifndef read_alone
#define read_alone read_scalar
#endif

/* Called for each volume that is present at a sample, with the value of its bricks. */
void add_medium(uint volume, float value, float extinction_per_m);
/* Called after that, with their sum. Returns how many times the usual length the following steps
 * may be; 0 ends the march. */
float take_step(float depth, float step_depth, float extinction_per_m);

/* Steps grow rather than pass this, which keeps within the loop limits of some drivers. */
const float MOST_STEPS_A_SEGMENT = 1024.0;

float march_stride;
uint march_step_count, march_segment_count;
vec2 march_span; /* of all its segments */

/* Where a march is, in a stretch that has one set of volumes. */
struct march_cursor {
    float at, end, usual_step, step_depth;
};

march_cursor begin_stretch(vec2 span, float voxels_per_depth, march_ray ray) {
    float least = max((span.y - span.x) / MOST_STEPS_A_SEGMENT, 1e-6 * span.y);
    if (span.x < span.y) {
        march_segment_count++;
        march_span = vec2(min(march_span.x, span.x), span.y);
    }
    return march_cursor(span.x, span.y, max(ray.step_voxels / voxels_per_depth, least), 0.0);
}

bool next_sample(inout march_cursor cursor, march_ray ray, out float depth) {
    cursor.step_depth = min(cursor.usual_step * march_stride, cursor.end - cursor.at);
    depth = cursor.at + ray.jitter * cursor.step_depth;
    return cursor.step_depth > 0.0;
}

void pass_sample(inout march_cursor cursor, float clear_run) {
    march_step_count++;
    cursor.at += cursor.step_depth;
    if (clear_run > cursor.step_depth && march.skips_empty_space != 0u)
        cursor.at += floor(min(clear_run, cursor.end) / cursor.step_depth) * cursor.step_depth;
}

void march_alone(uint volume, march_ray ray) {
    brume_gpu_grid grid = volumes.at[volume].grid;
    float extinction_per_m = volumes.at[volume].extinction_per_m;
    float first_layer = volumes.at[volume].first_layer;
    vec3 origin = transform_point(grid.voxel_from_relative, ray.origin);
    vec3 direction = transform_vector(grid.voxel_from_relative, ray.direction),
         reciprocal = safe_reciprocal(direction);
    march_cursor cursor =
        begin_stretch(cross_grid(grid, origin, direction, ray), length(direction), ray);
    for (float depth, clear_run; next_sample(cursor, ray, depth); pass_sample(cursor, clear_run)) {
        vec3 point = origin + depth * direction;
        float value = WITH(UNPACKED) ? read_unpacked(point, first_layer, clear_run)
                                     : read_alone(grid, point, reciprocal, clear_run);
        clear_run *= WITH(UNPACKED) ? smallest(abs(reciprocal)) : 1.0;
        if (value > 0.0) {
            add_medium(volume, value, value * extinction_per_m);
            march_stride = take_step(depth, cursor.step_depth, value * extinction_per_m);
        }
    }
}

float finest_voxels_per_depth(uint slots, march_ray ray) {
    float finest = 0.0;
    for (; slots != 0u; slots &= slots - 1u) {
        brume_matrix matrix =
            volumes.at[slot_volumes[team()][findLSB(slots)]].grid.voxel_from_relative;
        finest = max(finest, length(transform_vector(matrix, ray.direction)));
    }
    return finest;
}

void march_together(uint slots, march_ray ray) {
    march_cursor cursor =
        begin_stretch(vec2(ray.start, ray.end), finest_voxels_per_depth(slots, ray), ray);
    for (float depth, clear_run; next_sample(cursor, ray, depth); pass_sample(cursor, clear_run)) {
        float total = 0.0;
        bool is_present = false;
        clear_run = FAR_AWAY;
        for (uint rest = slots; rest != 0u; rest &= rest - 1u) {
            uint volume = slot_volumes[team()][findLSB(rest)];
            float own_run, value = value_at(volume, ray.origin + depth * ray.direction,
                                            ray.direction, ray.moment, own_run);
            clear_run = min(clear_run, own_run);
            if (value > 0.0) {
                is_present = true;
                total += value * volumes.at[volume].extinction_per_m;
                add_medium(volume, value, value * volumes.at[volume].extinction_per_m);
            }
        }
        if (is_present)
            march_stride = take_step(depth, cursor.step_depth, total);
    }
}

void march_segments(uint slots, march_ray ray) {
    uint end = 2u * uint(bitCount(slots));
    for (uint index = 0u; index < end && march_stride > 0.0;) {
        march_segment segment = segments[team()][index];
        index = segment.next;
        if (segment.slots == 0u)
            continue;
        march_ray part = ray;
        part.start = max(ray.start, segment.start);
        part.end = min(ray.end, segments[team()][index].start);
        uint first = slot_volumes[team()][findLSB(segment.slots)];
        if (bitCount(segment.slots) == 1 && !is_advected(first))
            march_alone(first, part);
        else
            march_together(segment.slots, part);
    }
}

/* Every thread of the group must call it, with the same entries. False if it had to leave some out.
 */
bool march_volumes(uint first_entry, uint entry_count, march_ray ray) {
    march_stride = 1.0;
    march_step_count = march_segment_count = 0u;
    march_span = vec2(FAR_AWAY, 0);
    if (!WITH(MANY_VOLUMES)) {
        march_alone(0u, ray);
        return true;
    }
    volume_window window =
        volume_window(first_entry, first_entry + entry_count, 0u, 0u, 0.0, false);
    while (window.end < FAR_AWAY) {
        advance_window(window, ray);
        sort_segments(window.slots);
        march_ray part = ray;
        part.end = min(ray.end, window.end);
        march_segments(window.slots, part);
        ray.start = max(ray.start, window.end);
        ray.end = march_stride > 0.0 ? ray.end : 0.0;
    }
    return !window.overflowed;
}
