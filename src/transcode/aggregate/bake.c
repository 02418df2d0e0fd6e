#include "transcode/aggregate/bake.h"

typedef struct part_baker {
    brume_surface *surface;
    const brume_descriptor_part *part;
    const brume_mesh_data *mesh;
    brume_affine group_from_source, normal_matrix;
    bool is_mirrored, has_skins;
} part_baker;

static brume_dvec3 unpack_direction(uint32_t packed) {
    if (packed == BRUME_NO_DIRECTION)
        return (brume_dvec3){0};
    const double x = (int16_t)(packed & UINT16_MAX) / (double)INT16_MAX;
    const double y = (int16_t)(packed >> 16) / (double)INT16_MAX;
    const double z = 1 - fabs(x) - fabs(y);
    if (z >= 0)
        return (brume_dvec3){{x, y, z}};
    return (brume_dvec3){{copysign(1 - fabs(y), x), copysign(1 - fabs(x), y), z}};
}

static brume_vec3 turn_direction(const brume_affine *matrix, uint32_t packed) {
    const brume_dvec3 turned =
        brume_dvec3_normalize(brume_affine_vector(matrix, unpack_direction(packed)));
    return (brume_vec3){{(float)turned.x, (float)turned.y, (float)turned.z}};
}

/* The cofactors, which unlike the inverse exist for a flattened part too. */
static brume_affine find_normal_matrix(const brume_affine *affine, bool is_mirrored) {
    brume_affine matrix = {0};
    for (int column = 0; column < 3; column++) {
        const brume_dvec3 cross = brume_dvec3_cross(brume_affine_column(affine, (column + 1) % 3),
                                                    brume_affine_column(affine, (column + 2) % 3));
        for (int row = 0; row < 3; row++)
            matrix.rows[row][column] = is_mirrored ? -cross.raw[row] : cross.raw[row];
    }
    return matrix;
}

static brume_surface_vertex bake_vertex(const part_baker *baker, uint32_t index, uint32_t point) {
    const brume_vertex *source = &baker->mesh->vertices[index];
    brume_surface_vertex vertex = {
        .point = point,
        .normal = turn_direction(&baker->normal_matrix, source->normal),
        .uvs = {source->uv},
        .color = glms_vec4_one(),
    };
    if (source->tangent != BRUME_NO_DIRECTION)
        vertex.tangent = glms_vec4(turn_direction(&baker->group_from_source, source->tangent),
                                   (source->tangent & 1) != baker->is_mirrored ? -1 : 1);
    if (baker->mesh->vertex_extras) {
        const brume_vertex_extra *extra = &baker->mesh->vertex_extras[index];
        vertex.uvs[1] = extra->second_uv;
        for (int channel = 0; channel < 4; channel++)
            vertex.color.raw[channel] =
                (float)(extra->color.raw[channel / 2] >> (channel % 2 * 16) & UINT16_MAX) /
                UINT16_MAX;
    }
    return vertex;
}

static brume_skin bake_skin(const part_baker *baker, const brume_vertex_place *place) {
    brume_skin skin = {0};
    for (int i = 0; i < BRUME_MAX_INFLUENCES && place->influences[i]; i++) {
        skin.bones[i] = baker->part->first_bone + (place->influences[i] & UINT16_MAX);
        skin.weights[i] = (float)(place->influences[i] >> 16) / BRUME_FULL_WEIGHT;
    }
    return skin;
}

static bool place_vertex(const part_baker *baker, size_t index, brume_vertex_place *place,
                         brume_error *error) {
    const brume_mesh_data *mesh = baker->mesh;
    const brume_vec3 local = mesh->positions[index];
    const brume_dvec3 position = brume_affine_point(
        &baker->group_from_source,
        brume_dvec3_add(mesh->origin, (brume_dvec3){{local.x, local.y, local.z}}));
    for (int axis = 0; axis < 3; axis++) {
        /* Coarse levels may reach a little farther than their source. */
        if (!(fabs(position.raw[axis]) <= BRUME_MESH_MAX_COORDINATE / 8))
            return brume_fail(error, BRUME_ERROR_LIMIT,
                              "a part of the group reaches %g, past the limit of %g",
                              position.raw[axis], BRUME_MESH_MAX_COORDINATE / 8);
        place->position.raw[axis] = (float)position.raw[axis] + 0.0F; /* never -0 */
    }
    for (size_t i = 0; baker->part->motion == BRUME_PART_SKINNED && i < mesh->influence_count; i++)
        place->influences[i] = mesh->influences[index * mesh->influence_count + i];
    return true;
}

static void add_vertices(const part_baker *baker, const brume_vertex_place *places) {
    brume_surface *surface = baker->surface;
    const uint32_t first_point = surface->points.count;
    uint32_t point_count;
    uint32_t *points =
        brume_number_items(places, baker->mesh->vertex_count, sizeof *places, &point_count);
    for (uint32_t index = 0; index < baker->mesh->vertex_count; index++) {
        const uint32_t point = first_point + points[index];
        brume_array_push(&surface->vertices, bake_vertex(baker, index, point));
        if (point < surface->points.count)
            continue;
        brume_array_push(&surface->points, places[index].position);
        if (baker->has_skins)
            brume_array_push(&surface->skins, bake_skin(baker, &places[index]));
    }
    free(points);
}

static void add_faces(const part_baker *baker, uint32_t first_vertex) {
    brume_surface *surface = baker->surface;
    for (uint32_t index = 0; index < baker->mesh->triangle_count; index++) {
        const brume_uvec4 triangle = baker->mesh->triangles[index];
        const brume_face face = {
            .vertices = {first_vertex + triangle.x,
                         first_vertex + (baker->is_mirrored ? triangle.z : triangle.y),
                         first_vertex + (baker->is_mirrored ? triangle.y : triangle.z)},
            .slot = baker->part->first_slot + triangle.w,
            .exposure = 1,
        };
        const uint32_t a = surface->vertices.items[face.vertices[0]].point;
        const uint32_t b = surface->vertices.items[face.vertices[1]].point;
        const uint32_t c = surface->vertices.items[face.vertices[2]].point;
        if (a != b && b != c && c != a)
            brume_array_push(&surface->faces, face);
    }
}

static bool bake_part(part_baker *baker, brume_error *error) {
    baker->group_from_source = brume_rest_pose_matrix(&baker->part->rest);
    baker->is_mirrored = brume_affine_determinant(&baker->group_from_source) < 0;
    baker->normal_matrix = find_normal_matrix(&baker->group_from_source, baker->is_mirrored);
    brume_vertex_place *places = brume_allocate(baker->mesh->vertex_count, sizeof *places);
    bool fits = true;
    for (uint32_t index = 0; fits && index < baker->mesh->vertex_count; index++)
        fits = place_vertex(baker, index, &places[index], error);
    if (fits) {
        const uint32_t first_vertex = baker->surface->vertices.count;
        add_vertices(baker, places);
        add_faces(baker, first_vertex);
    }
    free(places);
    return fits;
}

static brume_vec3 enter_space(const brume_surface_space *space, brume_vec3 point) {
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = (float)((point.raw[axis] - space->origin.raw[axis]) / space->unit);
    return point;
}

/* Subtracting is exact between floats within a factor of two, and so is scaling by a power of two.
 * So a point that never moves comes back as it was, and tiles that met still meet. */
static void normalize_points(brume_surface *surface) {
    brume_surface_space *space = &surface->space;
    brume_vec3 min = surface->points.items[0], max = min;
    for (size_t point = 1; point < surface->points.count; point++) {
        min = glms_vec3_minv(min, surface->points.items[point]);
        max = glms_vec3_maxv(max, surface->points.items[point]);
    }
    int exponent;
    frexpf(glms_vec3_max(glms_vec3_sub(max, min)), &exponent);
    space->unit = ldexp(1, exponent);
    for (int axis = 0; axis < 3; axis++)
        if (max.raw[axis] <= 2 * min.raw[axis] || min.raw[axis] >= 2 * max.raw[axis])
            space->origin.raw[axis] = (min.raw[axis] + max.raw[axis]) / 2;
    space->min = enter_space(space, min);
    space->max = enter_space(space, max);
    for (size_t point = 0; point < surface->points.count; point++)
        surface->points.items[point] = enter_space(space, surface->points.items[point]);
}

bool brume_bake_group(const brume_unpacked_group *group, const brume_palette *palette,
                      brume_surface *surface, brume_error *error) {
    *surface = (brume_surface){.palette = palette};
    part_baker baker = {.surface = surface};
    for (uint32_t slot = 0; slot < palette->slot_count; slot++)
        baker.has_skins |= palette->slots[slot].is_skinned;
    for (uint32_t index = 0; index < group->descriptor.part_count; index++) {
        baker.part = &group->descriptor.parts[index];
        baker.mesh = group->assets.meshes[index];
        if (!bake_part(&baker, error))
            return false;
    }
    if (surface->faces.count > 0)
        normalize_points(surface);
    return brume_surface_area(surface) > 0 ||
           brume_fail(error, BRUME_ERROR_ARGUMENT, "the group has no triangle with any area");
}
