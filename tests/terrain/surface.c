#include "surface.h"

typedef struct placed_triangle {
    brume_dvec3 corners[3];
    brume_vec2 uvs[3];
    const brume_material_data *material;
} placed_triangle;

static placed_triangle place_triangle(const brume_snapshot *snapshot,
                                      const brume_placement *placement, uint32_t index) {
    const brume_mesh_data *mesh = snapshot->meshes[placement->mesh].data;
    const brume_uvec4 triangle = mesh->triangles[index];
    const uint32_t material = snapshot->material_slots[placement->first_material_slot + triangle.w];
    placed_triangle placed = {.material = &snapshot->materials[material]};
    for (int corner = 0; corner < 3; corner++) {
        const brume_vec3 local = mesh->positions[triangle.raw[corner]];
        placed.corners[corner] = brume_affine_point(&placement->world_from_mesh,
                                                    (brume_dvec3){{local.x, local.y, local.z}});
        placed.uvs[corner] = mesh->vertices[triangle.raw[corner]].uv;
    }
    return placed;
}

typedef BRUME_ARRAY(placed_triangle) triangle_list;

static triangle_list list_triangles(const brume_snapshot *snapshot) {
    triangle_list list = {0};
    for (uint32_t index = 0; index < snapshot->placement_count; index++) {
        const brume_placement *placement = &snapshot->placements[index];
        for (uint32_t i = 0; i < snapshot->meshes[placement->mesh].data->triangle_count; i++)
            brume_array_push(&list, place_triangle(snapshot, placement, i));
    }
    return list;
}

static void probe_triangle(const placed_triangle *triangle, double x, double z,
                           surface_point *found) {
    double areas[3], whole = 0;
    for (int corner = 0; corner < 3; corner++) {
        const brume_dvec3 a = triangle->corners[(corner + 1) % 3];
        const brume_dvec3 b = triangle->corners[(corner + 2) % 3];
        whole += areas[corner] = (a.z - z) * (b.x - x) - (a.x - x) * (b.z - z);
        if (areas[corner] < 0)
            return;
    }
    if (whole == 0)
        return;
    *found = (surface_point){.material = triangle->material};
    for (int corner = 0; corner < 3; corner++) {
        found->height += areas[corner] / whole * triangle->corners[corner].y;
        found->uv = glms_vec2_muladds(triangle->uvs[corner], areas[corner] / whole, found->uv);
    }
}

surface_point surface_at(const brume_snapshot *snapshot, double x, double z) {
    const triangle_list triangles = list_triangles(snapshot);
    surface_point found = {.height = NAN};
    for (size_t index = 0; index < triangles.count; index++)
        probe_triangle(&triangles.items[index], x, z, &found);
    free(triangles.items);
    return found;
}

brume_vec3 color_at(const brume_snapshot *snapshot, double x, double z) {
    const surface_point point = surface_at(snapshot, x, z);
    if (!point.material)
        return glms_vec3_fill(NAN);
    const brume_texture_use *use = &point.material->textures[BRUME_SLOT_BASE_COLOR];
    const brume_texture_data *texture = snapshot->textures[use->index].data;
    const brume_vec3 uv = {{point.uv.x, point.uv.y, 1}};
    const size_t column = (size_t)(glms_vec3_dot(use->u_from_uv, uv) * texture->width);
    const size_t row = (size_t)(glms_vec3_dot(use->v_from_uv, uv) * texture->height);
    assert_true(column < texture->width && row < texture->height);
    uint8_t *rgba = brume_texture_expand(texture, 0);
    const uint8_t *texel = &rgba[4 * (row * texture->width + column)];
    const brume_vec3 color = {{texel[0], texel[1], texel[2]}};
    free(rgba);
    return color;
}

size_t count_triangles(const brume_snapshot *snapshot) {
    const triangle_list triangles = list_triangles(snapshot);
    free(triangles.items);
    return triangles.count;
}

typedef struct edge {
    brume_dvec3 from, to;
} edge;

static int compare_edges(const void *a, const void *b) {
    return memcmp(a, b, sizeof(edge));
}

double open_edge_length(const brume_snapshot *snapshot) {
    const triangle_list triangles = list_triangles(snapshot);
    const size_t count = 3 * triangles.count;
    edge *edges = brume_allocate(count, sizeof *edges);
    for (size_t index = 0; index < count; index++) {
        const brume_dvec3 *corners = triangles.items[index / 3].corners;
        edges[index] = (edge){corners[index % 3], corners[(index + 1) % 3]};
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    double length = 0;
    for (const edge *own = edges; own < edges + count; own++)
        if (!bsearch(&(edge){own->to, own->from}, edges, count, sizeof *edges, compare_edges))
            length += hypot(own->to.x - own->from.x, own->to.z - own->from.z);
    free(edges);
    free(triangles.items);
    return length;
}
