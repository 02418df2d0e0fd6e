/* Builds a mesh's runtime form from its source, one part after another. */
#include "format/bvh_mesh.h"
#include "format/mesh_check.h"
#include "format/mesh_clusters.h"
#include "format/mesh_storage.h"
#include "format/mesh_vertices.h"

#include <meshoptimizer.h>
#include <string.h>

typedef struct mesh_builder {
    brume_mesh_data mesh; /* its arrays are set last */
    bool has_extras;
    BRUME_ARRAY(brume_vec3) positions;
    BRUME_ARRAY(brume_vertex) vertices;
    BRUME_ARRAY(brume_vertex_extra) extras;
    BRUME_ARRAY(brume_uvec4) triangles;
    BRUME_ARRAY(brume_cluster) clusters;
    BRUME_ARRAY(uint32_t) cluster_vertices, cluster_triangles, influences, morph_starts;
    BRUME_ARRAY(brume_morph_offset) morph_offsets;
} mesh_builder;

/* Vertices are named by their index in the source. */
typedef struct part_builder {
    mesh_builder *builder;
    const brume_part_source *source; /* or null, and the source is `finer` from `first_vertex` on */
    const brume_mesh_data *finer;
    uint32_t first_vertex;
    uint32_t triangle_count;
    uint32_t *slots; /* for each triangle, its part in the mesh */
    brume_packed_vertex *vertices;
    brume_uvec3 *triangles;  /* of the first among equal vertices */
    uint32_t *mesh_vertices; /* BRUME_NONE until a cluster uses the vertex */
} part_builder;

static brume_dvec3 widen(brume_vec3 point) {
    return (brume_dvec3){{point.x, point.y, point.z}};
}

static void add_morph_offsets(part_builder *part, uint32_t vertex) {
    mesh_builder *builder = part->builder;
    if (!part->source) {
        const uint32_t *starts = &part->finer->morph_starts[part->first_vertex + vertex];
        for (uint32_t i = starts[0]; i < starts[1]; i++)
            brume_array_push(&builder->morph_offsets, part->finer->morph_offsets[i]);
    } else if (part->source->morphs) {
        for (uint32_t target = 0; target < builder->mesh.morph_count; target++) {
            brume_morph_offset offset;
            if (brume_read_morph_offset(part->source, target, vertex, &offset))
                brume_array_push(&builder->morph_offsets, offset);
        }
    }
    brume_array_push(&builder->morph_starts, builder->morph_offsets.count);
}

static uint32_t add_vertex(part_builder *part, uint32_t index) {
    if (part->mesh_vertices[index] != BRUME_NONE)
        return part->mesh_vertices[index];
    mesh_builder *builder = part->builder;
    const brume_packed_vertex *vertex = &part->vertices[index];
    part->mesh_vertices[index] = builder->positions.count;
    brume_array_push(&builder->positions, vertex->place.position);
    brume_array_push(&builder->vertices, vertex->attributes);
    if (builder->has_extras)
        brume_array_push(&builder->extras, vertex->extra);
    for (uint32_t i = 0; i < builder->mesh.influence_count; i++)
        brume_array_push(&builder->influences, vertex->place.influences[i]);
    if (builder->mesh.morph_count)
        add_morph_offsets(part, index);
    return part->mesh_vertices[index];
}

static void add_cluster(void *user, const brume_cluster_draft *draft) {
    part_builder *part = user;
    mesh_builder *builder = part->builder;
    brume_array_push(&builder->clusters, (brume_cluster){
                                             .first_triangle = builder->triangles.count,
                                             .first_vertex = builder->cluster_vertices.count,
                                             .triangle_count = draft->triangle_count,
                                             .vertex_count = draft->vertex_count,
                                             .part = part->slots[draft->triangles[0]],
                                         });
    for (uint32_t i = 0; i < draft->vertex_count; i++)
        brume_array_push(&builder->cluster_vertices, add_vertex(part, draft->vertices[i]));
    for (uint32_t i = 0; i < draft->triangle_count; i++) {
        brume_uvec4 triangle = {.w = part->slots[draft->triangles[i]]};
        for (int corner = 0; corner < 3; corner++)
            triangle.raw[corner] =
                add_vertex(part, part->triangles[draft->triangles[i]].raw[corner]);
        brume_array_push(&builder->triangles, triangle);
        brume_array_push(&builder->cluster_triangles, draft->corners[i]);
    }
}

/* Renames each corner to the first vertex that starts with the same `compared_bytes`. */
static brume_uvec3 *merge_vertices(const part_builder *part, const void *triangles,
                                   size_t compared_bytes) {
    brume_uvec3 *merged = brume_allocate(part->triangle_count, sizeof *merged);
    meshopt_generateShadowIndexBuffer(
        (uint32_t *)merged, triangles, (size_t)3 * part->triangle_count, part->vertices,
        part->source->vertex_count, compared_bytes, sizeof *part->vertices);
    return merged;
}

static brume_uvec3 *merge_equal_vertices(const part_builder *part) {
    if (part->source->indices)
        return merge_vertices(part, part->source->indices, sizeof(brume_packed_vertex));
    uint32_t *indices = brume_allocate(part->triangle_count, sizeof(brume_uvec3));
    for (uint32_t i = 0; i < 3 * part->triangle_count; i++)
        indices[i] = i;
    brume_uvec3 *merged = merge_vertices(part, indices, sizeof(brume_packed_vertex));
    free(indices);
    return merged;
}

static void drop_useless_triangles(part_builder *part, brume_uvec3 *welded) {
    const uint32_t count = part->triangle_count;
    uint32_t *classes = brume_allocate(count, sizeof *classes);
    meshopt_generateVertexRemap(classes, NULL, count, part->triangles, count, sizeof(brume_uvec3));
    part->triangle_count = 0;
    /* Classes are numbered in order of appearance. */
    for (uint32_t i = 0, next_class = 0; i < count; i++) {
        if (classes[i] != next_class)
            continue;
        next_class++;
        if (welded[i].x == welded[i].y || welded[i].y == welded[i].z || welded[i].z == welded[i].x)
            continue;
        welded[part->triangle_count] = welded[i];
        part->slots[part->triangle_count] = part->slots[i];
        part->triangles[part->triangle_count++] = part->triangles[i];
    }
    free(classes);
}

/* Frees the part's arrays, and `welded`. */
static void add_clusters(part_builder *part, brume_uvec3 *welded, const brume_vec3 *positions,
                         uint32_t vertex_count) {
    part->mesh_vertices = brume_allocate(vertex_count, sizeof(uint32_t));
    memset(part->mesh_vertices, 0xff, vertex_count * sizeof(uint32_t));
    drop_useless_triangles(part, welded);
    const brume_cluster_input input = {
        .triangles = welded,
        .positions = positions,
        .triangle_count = part->triangle_count,
        .vertex_count = vertex_count,
    };
    brume_build_clusters(&input, add_cluster, part);
    free(welded);
    free(part->slots);
    free(part->triangles);
    free(part->mesh_vertices);
    free(part->vertices);
}

static void add_part(mesh_builder *builder, const brume_part_source *source, uint32_t index) {
    if (source->triangle_count == 0)
        return;
    part_builder part = {
        .builder = builder,
        .source = source,
        .slots = brume_allocate(source->triangle_count, sizeof(uint32_t)),
        .triangle_count = source->triangle_count,
        .vertices = brume_pack_vertices(source, builder->mesh.morph_count),
    };
    for (uint32_t i = 0; i < source->triangle_count; i++)
        part.slots[i] = source->slots ? source->slots[i] : index;
    part.triangles = merge_equal_vertices(&part);
    brume_uvec3 *welded = merge_vertices(&part, part.triangles, sizeof(brume_vertex_place));
    add_clusters(&part, welded, (const brume_vec3 *)source->positions, source->vertex_count);
}

/* `welds` has, for each vertex of `finer`, the earlier or same one that stands for its place. */
static void add_coarser_part(mesh_builder *builder, const brume_mesh_data *finer,
                             const uint32_t *welds, const brume_uvec4 *triangles, uint32_t count) {
    uint32_t first = UINT32_MAX, end = 0;
    for (size_t corner = 0; corner < (size_t)3 * count; corner++) {
        const uint32_t vertex = triangles[corner / 3].raw[corner % 3];
        first = BRUME_MIN(first, welds[vertex]);
        end = BRUME_MAX(end, vertex + 1);
    }
    part_builder part = {
        .builder = builder,
        .finer = finer,
        .first_vertex = first,
        .triangle_count = count,
        .slots = brume_allocate(count, sizeof(uint32_t)),
        .vertices = brume_copy_vertices(finer, first, end - first),
        .triangles = brume_allocate(count, sizeof(brume_uvec3)),
    };
    brume_uvec3 *welded = brume_allocate(count, sizeof *welded);
    for (uint32_t i = 0; i < count; i++) {
        part.slots[i] = triangles[i].w;
        for (int corner = 0; corner < 3; corner++) {
            part.triangles[i].raw[corner] = triangles[i].raw[corner] - first;
            welded[i].raw[corner] = welds[triangles[i].raw[corner]] - first;
        }
    }
    add_clusters(&part, welded, finer->positions + first, end - first);
}

static brume_box bound_positions(const mesh_builder *builder) {
    brume_box box = brume_box_empty();
    for (size_t i = 0; i < builder->positions.count; i++)
        box = brume_box_include(box, widen(builder->positions.items[i]));
    return box;
}

/* Centres the axes whose coordinates lie within a factor of two of each other. There the
 * subtraction is exact (Sterbenz's lemma), so meshes that met still meet. */
static void move_to_origin(mesh_builder *builder) {
    const brume_box box = bound_positions(builder);
    for (int axis = 0; axis < 3 && builder->positions.count > 0; axis++) {
        const double min = box.min.raw[axis], max = box.max.raw[axis];
        if (max > 2 * min && min < 2 * max)
            continue;
        const float center = (float)((min + max) / 2);
        builder->mesh.origin.raw[axis] = center;
        for (size_t i = 0; i < builder->positions.count; i++)
            builder->positions.items[i].raw[axis] -= center;
    }
}

static void bound_cluster(const mesh_builder *builder, brume_cluster *cluster) {
    const uint32_t *vertices = &builder->cluster_vertices.items[cluster->first_vertex];
    brume_vec3 min = builder->positions.items[vertices[0]], max = min;
    for (uint32_t i = 1; i < cluster->vertex_count; i++) {
        min = glms_vec3_minv(min, builder->positions.items[vertices[i]]);
        max = glms_vec3_maxv(max, builder->positions.items[vertices[i]]);
    }
    cluster->center_mesh = glms_vec3_center(min, max);
    const brume_vec3 half_size = glms_vec3_maxv(glms_vec3_sub(max, cluster->center_mesh),
                                                glms_vec3_sub(cluster->center_mesh, min));
    cluster->half_size_mesh = glms_vec3_scale(half_size, 1 + FLT_EPSILON);
}

static uint32_t count_joints(const mesh_builder *builder) {
    uint32_t count = 0;
    for (size_t i = 0; i < builder->influences.count; i++)
        if (builder->influences.items[i])
            count = BRUME_MAX(count, (builder->influences.items[i] & UINT16_MAX) + 1);
    return count;
}

static brume_box *bound_joints(const brume_mesh_data *mesh) {
    brume_box *boxes = brume_allocate(mesh->joint_count + 1, sizeof *boxes);
    for (uint32_t joint = 0; joint <= mesh->joint_count; joint++)
        boxes[joint] = brume_box_empty();
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const brume_dvec3 position = widen(mesh->positions[vertex]);
        const size_t first = vertex * mesh->influence_count;
        uint32_t i = 0;
        for (; i < mesh->influence_count && mesh->influences[first + i]; i++) {
            brume_box *box = &boxes[mesh->influences[first + i] & UINT16_MAX];
            *box = brume_box_include(*box, position);
        }
        if (i == 0)
            boxes[mesh->joint_count] = brume_box_include(boxes[mesh->joint_count], position);
    }
    return boxes;
}

static brume_box *bound_morphs(const brume_mesh_data *mesh) {
    brume_box *boxes = brume_allocate(mesh->morph_count, sizeof *boxes);
    for (uint32_t i = 0; i < mesh->morph_offset_count; i++) {
        const brume_morph_offset *offset = &mesh->morph_offsets[i];
        boxes[offset->target] = brume_box_include(boxes[offset->target], widen(offset->position));
    }
    return boxes;
}

static void write_mesh(mesh_builder *builder, brume_writer *writer) {
    for (size_t i = 0; i < builder->clusters.count; i++)
        bound_cluster(builder, &builder->clusters.items[i]);
    brume_mesh_data mesh = builder->mesh;
    mesh.bounds = bound_positions(builder);
    mesh.joint_count = count_joints(builder);
    mesh.vertex_count = builder->positions.count;
    mesh.triangle_count = builder->triangles.count;
    mesh.cluster_count = builder->clusters.count;
    mesh.cluster_vertex_count = builder->cluster_vertices.count;
    mesh.morph_offset_count = builder->morph_offsets.count;
    mesh.positions = builder->positions.items;
    mesh.vertices = builder->vertices.items;
    mesh.vertex_extras = builder->extras.items;
    mesh.triangles = builder->triangles.items;
    mesh.clusters = builder->clusters.items;
    mesh.cluster_vertices = builder->cluster_vertices.items;
    mesh.cluster_triangles = builder->cluster_triangles.items;
    mesh.influences = builder->influences.items;
    mesh.morph_starts = builder->morph_starts.items;
    mesh.morph_offsets = builder->morph_offsets.items;
    brume_box *joint_bounds = bound_joints(&mesh), *morph_bounds = bound_morphs(&mesh);
    mesh.joint_bounds = joint_bounds;
    mesh.morph_bounds = morph_bounds;
    const brume_mesh_bvh bvh = brume_mesh_bvh_build(&mesh);
    mesh.bvh_nodes = bvh.nodes;
    mesh.bvh_leaves = bvh.leaves;
    mesh.bvh_node_count = bvh.node_count;
    mesh.bvh_leaf_count = bvh.leaf_count;
    brume_mesh_write_hashed(&mesh, writer);
    free(bvh.nodes);
    free(bvh.leaves);
    free(joint_bounds);
    free(morph_bounds);
}

static void free_builder(mesh_builder *builder) {
    free(builder->positions.items);
    free(builder->vertices.items);
    free(builder->extras.items);
    free(builder->triangles.items);
    free(builder->clusters.items);
    free(builder->cluster_vertices.items);
    free(builder->cluster_triangles.items);
    free(builder->influences.items);
    free(builder->morph_starts.items);
    free(builder->morph_offsets.items);
}

bool brume_mesh_encode(const brume_mesh_source *source, brume_writer *writer, brume_error *error) {
    if (!brume_mesh_check_source(source, error))
        return false;
    mesh_builder builder = {
        .mesh = {.part_count = source->slot_count ? source->slot_count : source->part_count,
                 .morph_count = source->morph_count}};
    for (uint32_t i = 0; i < source->part_count; i++) {
        const brume_part_source *part = &source->parts[i];
        builder.has_extras |= part->uvs[1] || part->colors;
        builder.mesh.influence_count =
            BRUME_MAX(builder.mesh.influence_count, part->influence_count);
    }
    brume_array_push(&builder.morph_starts, 0);
    for (uint32_t i = 0; i < source->part_count; i++)
        add_part(&builder, &source->parts[i], i);
    if (!builder.mesh.influence_count && !source->morph_count)
        move_to_origin(&builder);
    write_mesh(&builder, writer);
    free_builder(&builder);
    return true;
}

void brume_mesh_encode_coarser(const brume_mesh_data *finer, const brume_uvec4 *triangles,
                               uint32_t triangle_count, brume_writer *writer) {
    mesh_builder builder = {.mesh = {.origin = finer->origin,
                                     .part_count = finer->part_count,
                                     .morph_count = finer->morph_count,
                                     .influence_count = finer->influence_count},
                            .has_extras = finer->vertex_extras != NULL};
    brume_array_push(&builder.morph_starts, 0);
    uint32_t *places = brume_mesh_weld_corners(finer);
    uint32_t *welds = brume_allocate(finer->vertex_count, sizeof *welds);
    for (size_t corner = 0; corner < (size_t)3 * finer->triangle_count; corner++)
        welds[finer->triangles[corner / 3].raw[corner % 3]] = places[corner];
    for (uint32_t first = 0, end = 0; first < triangle_count; first = end) {
        while (end < triangle_count && triangles[end].w == triangles[first].w)
            end++;
        add_coarser_part(&builder, finer, welds, triangles + first, end - first);
    }
    write_mesh(&builder, writer);
    free_builder(&builder);
    free(welds);
    free(places);
}
