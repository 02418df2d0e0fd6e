#include "format/volume_occlusion.h"

#include "base/jobs.h"
#include "format/brick.h"

#include <float.h>

enum {
    NODES_ALONG_LONGEST_SIDE = 12,
    DIRECTION_COUNT = 48,
    /* Rays go through the first mip that is no larger than this. */
    TRACED_SIDE_VOXELS = 32,
    /* Values fall to 0 over one voxel, and rounding may take a ray just past that. */
    MARGIN_VOXELS = 2,
    CUBE_SIDE = TRACED_SIDE_VOXELS + 2 * MARGIN_VOXELS,
};

typedef struct occlusion_baker {
    float *cube; /* a dense copy of the smoke, which is much quicker to sample */
    brume_ivec3 cube_first;
    brume_box support_voxel;
    brume_affine voxel_from_volume;
    brume_dvec3 directions_voxel[DIRECTION_COUNT]; /* one unit of the volume's length each */
    brume_box bounds;
    brume_occlusion_grid *occlusion;
} occlusion_baker;

size_t brume_occlusion_node_count(const brume_occlusion_grid *occlusion) {
    return (size_t)occlusion->node_counts.x * occlusion->node_counts.y * occlusion->node_counts.z;
}

static brume_dvec3 node_position(brume_uvec3 counts, brume_box bounds, size_t index) {
    const brume_uvec3 node = brume_cell_at(counts, (uint32_t)index);
    brume_dvec3 position = brume_box_size(bounds);
    for (int axis = 0; axis < 3; axis++)
        position.raw[axis] *= (double)node.raw[axis] / (counts.raw[axis] - 1);
    return brume_dvec3_add(bounds.min, position);
}

/* A spherical Fibonacci set. It turns by multiplication, as sines differ between C libraries. */
static void spread_directions(occlusion_baker *baker) {
    const double golden_cosine = -0.7373688780783197, golden_sine = 0.6754902942615238;
    double cosine = 1, sine = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        const double height = 1 - (2 * i + 1.0) / DIRECTION_COUNT,
                     radius = sqrt(1 - height * height);
        baker->directions_voxel[i] = brume_affine_vector(
            &baker->voxel_from_volume, (brume_dvec3){{radius * cosine, height, radius * sine}});
        const double turned_cosine = cosine * golden_cosine - sine * golden_sine;
        sine = sine * golden_cosine + cosine * golden_sine;
        cosine = turned_cosine;
    }
}

static float sample(const occlusion_baker *baker, brume_dvec3 point_voxel) {
    static const int strides[3] = {1, CUBE_SIDE, CUBE_SIDE * CUBE_SIDE};
    const float *first = baker->cube;
    float fractions[3], rows[4];
    for (int axis = 0; axis < 3; axis++) {
        const double place = point_voxel.raw[axis] - baker->cube_first.raw[axis];
        if (!(place >= 0 && place < CUBE_SIDE - 1))
            return 0;
        first += (int)place * strides[axis];
        fractions[axis] = (float)(place - (int)place);
    }
    for (int row = 0; row < 4; row++) {
        const float *pair = first + row % 2 * strides[1] + row / 2 * strides[2];
        rows[row] = glm_lerp(pair[0], pair[1], fractions[0]);
    }
    return glm_lerp(glm_lerp(rows[0], rows[1], fractions[1]),
                    glm_lerp(rows[2], rows[3], fractions[1]), fractions[2]);
}

static double integrate(const occlusion_baker *baker, brume_dvec3 origin, brume_dvec3 direction) {
    double near = 0, far = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double a =
            (baker->support_voxel.min.raw[axis] - origin.raw[axis]) / direction.raw[axis];
        const double b =
            (baker->support_voxel.max.raw[axis] - origin.raw[axis]) / direction.raw[axis];
        near = fmax(near, fmin(a, b));
        far = fmin(far, fmax(a, b));
    }
    const double length_voxels = (far - near) * brume_dvec3_length(direction);
    if (!(length_voxels > 0 && length_voxels < 4 * TRACED_SIDE_VOXELS))
        return 0;
    const int step_count = (int)length_voxels + 1;
    const double step = (far - near) / step_count;
    double sum = 0;
    for (int i = 0; i < step_count; i++) {
        brume_dvec3 point;
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] = origin.raw[axis] + direction.raw[axis] * (near + (i + 0.5) * step);
        sum += sample(baker, point);
    }
    return sum * step;
}

static void bake_node(void *user, size_t index) {
    const occlusion_baker *baker = user;
    const brume_dvec3 origin =
        brume_affine_point(&baker->voxel_from_volume,
                           node_position(baker->occlusion->node_counts, baker->bounds, index));
    double mean = 0, mean_square = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        const double depth =
            fmin(integrate(baker, origin, baker->directions_voxel[i]), FLT_MAX / 4);
        mean += depth / DIRECTION_COUNT;
        mean_square += depth * depth / DIRECTION_COUNT;
    }
    baker->occlusion->optical_depths[index] =
        (brume_vec2){{(float)mean, (float)sqrt(fmax(mean_square - mean * mean, 0))}};
}

static void trace(const brume_voxel_channel *smoke, brume_box bounds,
                  brume_occlusion_grid *occlusion) {
    const brume_voxel_extent extent = brume_voxel_channel_extent(smoke);
    if (brume_voxel_box_longest_side(extent.box) > TRACED_SIDE_VOXELS) {
        brume_voxel_channel coarse = brume_voxel_channel_halve(smoke);
        trace(&coarse, bounds, occlusion);
        brume_voxel_channel_free(&coarse);
        return;
    }
    occlusion_baker baker = {.bounds = bounds, .occlusion = occlusion};
    if (extent.max_magnitude == 0 ||
        !brume_affine_invert(&smoke->volume_from_voxel, &baker.voxel_from_volume))
        return;
    for (int axis = 0; axis < 3; axis++) {
        baker.support_voxel.min.raw[axis] = extent.box.first.raw[axis] - 1;
        baker.support_voxel.max.raw[axis] = extent.box.last.raw[axis] + 1;
        baker.cube_first.raw[axis] = extent.box.first.raw[axis] - MARGIN_VOXELS;
    }
    baker.cube = brume_allocate(CUBE_SIDE * CUBE_SIDE * CUBE_SIDE, sizeof *baker.cube);
    brume_voxel_grid_gather(smoke->components, baker.cube_first, CUBE_SIDE, baker.cube);
    spread_directions(&baker);
    brume_parallel_for(brume_occlusion_node_count(occlusion), bake_node, &baker);
    free(baker.cube);
}

brume_occlusion_grid brume_occlusion_bake(const brume_voxel_channel *smoke, brume_box bounds) {
    brume_occlusion_grid occlusion = {0};
    if (brume_box_is_empty(bounds))
        return occlusion;
    const brume_dvec3 size = brume_box_size(bounds);
    const double longest = fmax(size.x, fmax(size.y, size.z));
    /* Three nodes put one inside even a thin sheet. */
    for (int axis = 0; axis < 3; axis++)
        occlusion.node_counts.raw[axis] =
            (uint32_t)fmax(3, round(size.raw[axis] / longest * (NODES_ALONG_LONGEST_SIDE - 1)) + 1);
    occlusion.optical_depths =
        brume_allocate(brume_occlusion_node_count(&occlusion), sizeof(brume_vec2));
    trace(smoke, bounds, &occlusion);
    return occlusion;
}

static brume_vec2 interpolate(const brume_occlusion_grid *occlusion, brume_box bounds,
                              brume_dvec3 point) {
    const brume_dvec3 size = brume_box_size(bounds);
    brume_uvec3 first;
    double fractions[3];
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t last = occlusion->node_counts.raw[axis] - 1;
        const double along = (point.raw[axis] - bounds.min.raw[axis]) / size.raw[axis];
        const double position = fmin(fmax(along, 0), 1) * last;
        first.raw[axis] = BRUME_MIN((uint32_t)position, last - 1);
        fractions[axis] = position - first.raw[axis];
    }
    brume_vec2 sum = {0};
    for (uint32_t corner = 0; corner < 8; corner++) {
        brume_uvec3 node = first;
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            node.raw[axis] += corner >> axis & 1;
            weight *= corner >> axis & 1 ? fractions[axis] : 1 - fractions[axis];
        }
        const brume_vec2 depth =
            occlusion->optical_depths[brume_cell_index(occlusion->node_counts, node)];
        sum = glms_vec2_add(sum, glms_vec2_scale(depth, (float)weight));
    }
    return sum;
}

brume_occlusion_grid brume_occlusion_resample(const brume_occlusion_grid *occlusion, brume_box from,
                                              brume_box to) {
    const size_t node_count = brume_occlusion_node_count(occlusion);
    brume_occlusion_grid moved = {occlusion->node_counts,
                                  brume_allocate(node_count, sizeof(brume_vec2))};
    for (size_t node = 0; node < node_count; node++)
        moved.optical_depths[node] =
            interpolate(occlusion, from, node_position(moved.node_counts, to, node));
    return moved;
}
