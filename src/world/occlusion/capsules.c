#include "world/occlusion/capsules.h"

#include "world/transform.h"

#include <math.h>

enum {
    AXIS_SQUARINGS = 8
};

/* A bone that leads no vertex would vanish between two that do, so a good share counts too. */
static const double LEAST_WEIGHT = 0.4;
static const double THINNEST_SHARE = 0.25; /* of the radius that a flat bone would have if round */

typedef BRUME_ARRAY(brume_dvec3) point_list;

static void add_vertex(const brume_mesh_data *mesh, uint32_t vertex, point_list *lists) {
    const brume_vec3 position = mesh->positions[vertex];
    const brume_dvec3 point = {{position.x, position.y, position.z}};
    const uint32_t *influences = mesh->influences + (size_t)vertex * mesh->influence_count;
    brume_array_push(&lists[influences[0] >> 16 ? influences[0] & UINT16_MAX : mesh->joint_count],
                     point);
    if (influences[1] >> 16 >= LEAST_WEIGHT * BRUME_FULL_WEIGHT)
        brume_array_push(&lists[influences[1] & UINT16_MAX], point);
}

static point_list *sort_vertices(const brume_mesh_data *mesh, const brume_field_slot *slots) {
    point_list *lists = brume_allocate(mesh->joint_count + 1, sizeof *lists);
    bool *is_sorted = brume_allocate(mesh->vertex_count, sizeof *is_sorted);
    for (uint32_t index = 0; index < mesh->triangle_count; index++) {
        const brume_uvec4 triangle = mesh->triangles[index];
        for (int corner = 0; slots[triangle.w].role != BRUME_ROLE_NONE && corner < 3; corner++) {
            if (!is_sorted[triangle.raw[corner]])
                add_vertex(mesh, triangle.raw[corner], lists);
            is_sorted[triangle.raw[corner]] = true;
        }
    }
    free(is_sorted);
    return lists;
}

static double trace_of(const brume_affine *matrix) {
    return matrix->rows[0][0] + matrix->rows[1][1] + matrix->rows[2][2];
}

/* The points are centred. Squaring their covariance again and again leaves only its main axis. */
static brume_dvec3 find_main_axis(const point_list *points) {
    brume_affine spread = {0};
    for (size_t index = 0; index < points->count; index++)
        for (int entry = 0; entry < 9; entry++)
            spread.rows[entry / 3][entry % 3] +=
                points->items[index].raw[entry / 3] * points->items[index].raw[entry % 3];
    for (int step = 0; step < AXIS_SQUARINGS && trace_of(&spread) > 0; step++) {
        const double trace = trace_of(&spread);
        for (int entry = 0; entry < 9; entry++)
            spread.rows[entry / 3][entry % 3] /= trace;
        spread = brume_affine_multiply(&spread, &spread);
    }
    int best = spread.rows[1][1] > spread.rows[0][0];
    best = spread.rows[2][2] > spread.rows[best][best] ? 2 : best;
    return brume_dvec3_normalize(brume_affine_column(&spread, best));
}

/* Outer points weigh more, so that those of end caps do not thin it. An oval section gets about the
 * circle of its area. */
static double find_radius(const point_list *points, brume_dvec3 axis) {
    const brume_dvec3 aside = fabs(axis.x) < 0.5 ? (brume_dvec3){.x = 1} : (brume_dvec3){.y = 1};
    const brume_dvec3 across = brume_dvec3_normalize(brume_dvec3_cross(axis, aside));
    const brume_dvec3 up = brume_dvec3_cross(axis, across);
    double across_squares = 0, up_squares = 0, products = 0, fourths = 0;
    for (size_t index = 0; index < points->count; index++) {
        const double x = brume_dvec3_dot(points->items[index], across);
        const double y = brume_dvec3_dot(points->items[index], up);
        across_squares += x * x;
        up_squares += y * y;
        products += x * y;
        fourths += (x * x + y * y) * (x * x + y * y);
    }
    const double squares = across_squares + up_squares;
    if (!(squares > 0))
        return 0;
    const double roundness =
        2 * sqrt(fmax(across_squares * up_squares - products * products, 0)) / squares;
    return sqrt(fourths / squares) * fmax(sqrt(roundness), THINNEST_SHARE);
}

/* Halfway between where the cap would touch the last point's plane, and where it would hold that
 * point. The first leaves gaps at joints, and the second juts out past flat ends. */
static double find_reach(const point_list *points, brume_dvec3 axis, double radius) {
    double touching = -INFINITY, holding = -INFINITY;
    for (size_t index = 0; index < points->count; index++) {
        const brume_dvec3 point = points->items[index];
        const double along = brume_dvec3_dot(point, axis);
        const double off_squared = brume_dvec3_dot(point, point) - along * along;
        touching = fmax(touching, along - radius);
        holding = fmax(holding, along - sqrt(fmax(radius * radius - off_squared, 0)));
    }
    return fmax((touching + holding) / 2, 0);
}

static brume_bone_capsule fit_capsule(point_list *points, uint32_t joint) {
    brume_dvec3 center = {0};
    for (size_t index = 0; index < points->count; index++)
        center =
            brume_dvec3_add(center, brume_dvec3_scale(points->items[index], 1.0 / points->count));
    for (size_t index = 0; index < points->count; index++)
        points->items[index] = brume_dvec3_subtract(points->items[index], center);
    const brume_dvec3 axis = find_main_axis(points);
    brume_bone_capsule capsule = {.radius = find_radius(points, axis), .joint = joint};
    for (int end = 0; capsule.radius > 0 && end < 2; end++) {
        const brume_dvec3 outward = brume_dvec3_scale(axis, end ? 1 : -1);
        capsule.ends[end] = brume_dvec3_add(
            center, brume_dvec3_scale(outward, find_reach(points, outward, capsule.radius)));
    }
    return capsule;
}

brume_bone_capsules brume_capsules_fit(const brume_mesh_data *mesh, const brume_field_slot *slots) {
    point_list *lists = sort_vertices(mesh, slots);
    brume_bone_capsules capsules = {0};
    for (uint32_t joint = 0; joint <= mesh->joint_count; joint++) {
        const brume_bone_capsule capsule = fit_capsule(&lists[joint], joint);
        if (capsule.radius > 0)
            brume_array_push(&capsules, capsule);
        free(lists[joint].items);
    }
    free(lists);
    return capsules;
}

brume_occluder brume_capsule_place(const brume_bone_capsule *capsule,
                                   const brume_affine *world_from_mesh,
                                   const brume_matrix *mesh_from_bind) {
    brume_affine bone = brume_affine_identity();
    for (int entry = 0; mesh_from_bind && entry < 12; entry++)
        bone.rows[entry / 4][entry % 4] = mesh_from_bind->rows[entry / 4].raw[entry % 4];
    bone = brume_affine_or_nothing(brume_affine_multiply(world_from_mesh, &bone));
    /* Stretching it along its axis leaves its radius alone. */
    const brume_dvec3 axis =
        brume_dvec3_normalize(brume_dvec3_subtract(capsule->ends[1], capsule->ends[0]));
    const double stretch = brume_dvec3_length(brume_affine_vector(&bone, axis));
    const double volume = fabs(brume_affine_determinant(&bone));
    const double radius_m = capsule->radius * (stretch > 0 ? sqrt(volume / stretch) : cbrt(volume));
    if (!(radius_m > 0))
        return (brume_occluder){0};
    return (brume_occluder){.kind = BRUME_OCCLUDER_CAPSULE,
                            .world_from_field = brume_affine_identity(),
                            .ends = {brume_affine_point(&bone, capsule->ends[0]),
                                     brume_affine_point(&bone, capsule->ends[1])},
                            .radius_m = radius_m};
}
