#include "format/mesh_check.h"

#include <math.h>

static bool check_coordinates(const float *coordinates, uint32_t vertex_count, const char *name,
                              brume_error *error) {
    for (size_t i = 0; coordinates && i < (size_t)3 * vertex_count; i++) {
        if (!isfinite(coordinates[i]))
            return brume_fail(error, BRUME_ERROR_CORRUPT, "the %s of vertex %zu is not finite",
                              name, i / 3);
        if (fabsf(coordinates[i]) > BRUME_MESH_MAX_COORDINATE)
            return brume_fail(error, BRUME_ERROR_LIMIT,
                              "the %s of vertex %zu reaches %g, past the limit of %g", name, i / 3,
                              coordinates[i], BRUME_MESH_MAX_COORDINATE);
    }
    return true;
}

static bool check_indices(const brume_part_source *part, brume_error *error) {
    const size_t corner_count = (size_t)3 * part->triangle_count;
    if (!part->indices && corner_count > part->vertex_count)
        return brume_fail(error, BRUME_ERROR_CORRUPT,
                          "%u triangles without indices need %zu vertices, but there are %u",
                          part->triangle_count, corner_count, part->vertex_count);
    for (size_t i = 0; part->indices && i < corner_count; i++)
        if (part->indices[i] >= part->vertex_count)
            return brume_fail(error, BRUME_ERROR_CORRUPT,
                              "index %u is out of range: there are %u vertices", part->indices[i],
                              part->vertex_count);
    return true;
}

static bool check_part(const brume_part_source *part, uint32_t morph_count, brume_error *error) {
    if (part->vertex_count > 0 && !part->positions)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "there are no positions");
    if (part->influence_count != 0 && part->influence_count != 4 && part->influence_count != 8)
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "a vertex has %u joints, and must have 0, 4 or 8", part->influence_count);
    if (part->influence_count && (!part->joints || !part->weights))
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "a skin needs both joints and weights");
    for (uint32_t target = 0; part->morphs && target < morph_count; target++)
        if (!check_coordinates(part->morphs[target].positions, part->vertex_count, "morph offset",
                               error))
            return false;
    return check_indices(part, error) &&
           check_coordinates(part->positions, part->vertex_count, "position", error);
}

static bool check_count(size_t count, size_t limit, const char *name, brume_error *error) {
    return count <= limit ||
           brume_fail(error, BRUME_ERROR_LIMIT, "the mesh has %zu %s, past the limit of %zu", count,
                      name, limit);
}

bool brume_mesh_check_source(const brume_mesh_source *source, brume_error *error) {
    size_t triangle_count = 0, vertex_count = 0, offset_count = 0;
    for (uint32_t i = 0; i < source->part_count; i++) {
        const brume_part_source *part = &source->parts[i];
        triangle_count += part->triangle_count;
        vertex_count += part->vertex_count;
        offset_count += part->morphs ? (size_t)part->vertex_count * source->morph_count : 0;
    }
    if (!check_count(triangle_count, BRUME_MESH_MAX_TRIANGLES, "triangles", error) ||
        !check_count(vertex_count, BRUME_MESH_MAX_VERTICES, "vertices", error) ||
        !check_count(source->morph_count, BRUME_MESH_MAX_MORPHS, "morph targets", error) ||
        !check_count(offset_count, BRUME_MESH_MAX_MORPH_OFFSETS, "morph offsets", error))
        return false;
    for (uint32_t i = 0; i < source->part_count; i++)
        if (!check_part(&source->parts[i], source->morph_count, error))
            return brume_fail_within(error, "part %u", i);
    return true;
}
