/* Marches a ray through all volumes, cutting it into segments in which the same ones overlap.

 *
 * The shader that includes this defines what happens at the samples, in the two functions below. */
#include "render/shared/frame.glsl"
#include "render/volume/bricks.glsl"

/* Called for each volume that is present at a sample. */
void add_medium(uint volume, float extinction_per_m);
/* Called after that, with their sum. False ends the march. */
bool take_step(float distance_m, float step_m, float extinction_per_m);

/* Steps grow rather than pass this, which keeps within the loop limits of some drivers. */
const float MOST_STEPS_A_SEGMENT = 1024.0;

struct march_ray {
    vec3 origin, direction; /* of unit length */
    float start_m, end_m;
    float jitter; /* where in each step its sample lies */
};

struct march_segment {
    uvec4 members; /* 16 bits each */
    uint member_count;
    float start_m, end_m, voxels_per_m;
};

uint segment_member(march_segment segment, uint index) {
    return !WITH(MANY_VOLUMES) ? 0u : (segment.members[index / 2u] >> (index % 2u * 16u)) & 0xffffu;
}

/* Where the ray is inside a volume's grid, and how many voxels it crosses a metre. */
vec3 cross_volume(uint index, march_ray ray) {
    brume_matrix matrix = volumes.at[index].voxel_from_relative;
    vec3 direction = transform_vector(matrix, ray.direction);
    vec2 inside = box_interval(transform_point(matrix, ray.origin), safe_reciprocal(direction),
                               vec3(0), vec3(volumes.at[index].cell_counts * CELL_VOXELS));
    return vec3(max(inside.x, ray.start_m), min(inside.y, ray.end_m), length(direction));
}

/* The segment that starts at `start_m`. It has no members if it is a gap. */
march_segment find_segment(march_ray ray, float start_m) {
    march_segment segment = march_segment(uvec4(0), 0u, start_m, ray.end_m, 0.0);
    for (uint i = 0u; i < march.volume_count; i++) {
        vec3 crossing = cross_volume(i, ray);
        if (!(crossing.y > max(crossing.x, start_m)))
            continue;
        segment.end_m = min(segment.end_m, crossing.x > start_m ? crossing.x : crossing.y);
        if (crossing.x > start_m)
            continue;
        if (segment.member_count == BRUME_MAX_OVERLAPPING_VOLUMES) {
            atomicOr(counters.at[0].volume_overflows, 1u);
            continue;
        }
        segment.members[segment.member_count / 2u] |= i << (segment.member_count % 2u * 16u);
        segment.member_count++;
        segment.voxels_per_m = max(segment.voxels_per_m, crossing.z);
    }
    return segment;
}

uint march_step_count;

/* Samples lie on a fixed lattice, so skipping empty space changes nothing but the time. */
bool march_through(march_segment segment, march_ray ray) {
    float length_m = segment.end_m - segment.start_m;
    float steps =
        clamp(ceil(length_m * segment.voxels_per_m / march.step_voxels), 1.0, MOST_STEPS_A_SEGMENT);
    float step_m = length_m / steps, steps_per_m = steps / length_m;
    brume_gpu_volume volume = volumes.at[segment_member(segment, 0u)];

    bool goes_on = true;
    for (float done = 0.0; goes_on && done < steps;) {
        float distance_m = segment.start_m + (done + ray.jitter) * step_m;
        vec3 position = ray.origin + distance_m * ray.direction;
        float total = 0.0, clear_m = FAR_AWAY;
        for (uint i = 0u; i < (!WITH(MANY_VOLUMES) ? 1u : segment.member_count); i++) {
            if (WITH(MANY_VOLUMES))
                volume = volumes.at[segment_member(segment, i)];
            vec3 direction = transform_vector(volume.voxel_from_relative, ray.direction);
            float clear_run;
            float extinction =
                extinction_at(volume, transform_point(volume.voxel_from_relative, position),
                              safe_reciprocal(direction), clear_run);
            clear_m = min(clear_m, clear_run);
            total += extinction;
            if (extinction > 0.0)
                add_medium(segment_member(segment, i), extinction);
        }
        goes_on = total <= 0.0 || take_step(distance_m, step_m, total);
        done += march.skips_empty_space != 0u ? max(ceil(clear_m * steps_per_m), 1.0) : 1.0;
        march_step_count++;
    }
    return goes_on;
}

void march_volumes(march_ray ray) {
    march_step_count = 0u;
    if (!WITH(MANY_VOLUMES)) {
        vec3 crossing = cross_volume(0u, ray);
        if (crossing.x < crossing.y)
            march_through(march_segment(uvec4(0), 1u, crossing.x, crossing.y, crossing.z), ray);
        return;
    }
    for (float start_m = ray.start_m; start_m < ray.end_m;) {
        march_segment segment = find_segment(ray, start_m);
        if (segment.member_count > 0u && !march_through(segment, ray))
            return;
        start_m = segment.end_m;
    }
}
