#include "transcode/terrain/tile_mesh.h"

#include "format/mesh.h"

typedef struct vertex_lists {
    BRUME_ARRAY(brume_vec3) positions, normals;
    BRUME_ARRAY(brume_vec2) uvs;
} vertex_lists;

/* All of it follows from the point alone, so tiles agree on the vertices that they share. */
static void add_vertex(vertex_lists *vertices, const brume_ground *ground, brume_grid_point point) {
    const brume_vec2 uv = brume_ground_uv(ground, (brume_vec2){{point.column, point.row}});
    const brume_vec2 place_m = glms_vec2_mul(glms_vec2_subs(uv, 0.5F), brume_ground_size_m(ground));
    const float height_m = brume_ground_field_at(&ground->heights_m, point.column, point.row);
    const brume_vec2 slope = brume_ground_field_slope(&ground->heights_m, point.column, point.row);
    brume_array_push(&vertices->positions, (brume_vec3){{place_m.x, height_m, place_m.y}});
    brume_array_push(&vertices->normals, glms_normalize((brume_vec3){{-slope.x, 1, -slope.y}}));
    brume_array_push(&vertices->uvs, uv);
}

/* Gives an index for each corner, which the caller frees. */
static uint32_t *share_vertices(const brume_ground *ground, size_t tile,
                                const brume_grid_corners *corners, vertex_lists *vertices) {
    const brume_grid_point first = brume_ground_tile_corner(ground, tile);
    const size_t side = ground->tile_cells + 1;
    uint32_t *numbers = brume_allocate(side * side, sizeof *numbers); /* an index plus one */
    uint32_t *indices = brume_allocate(corners->count, sizeof *indices);
    for (size_t corner = 0; corner < corners->count; corner++) {
        const brume_grid_point point = corners->items[corner];
        uint32_t *number = &numbers[(point.row - first.row) * side + point.column - first.column];
        if (*number == 0) {
            add_vertex(vertices, ground, point);
            *number = vertices->positions.count;
        }
        indices[corner] = *number - 1;
    }
    free(numbers);
    return indices;
}

bool brume_tile_mesh_encode(const brume_triangulation *triangulation, size_t tile,
                            float tolerance_m, brume_writer *writer, brume_error *error) {
    const brume_grid_corners corners = brume_triangulate_tile(triangulation, tile, tolerance_m);
    vertex_lists vertices = {0};
    uint32_t *indices = share_vertices(triangulation->ground, tile, &corners, &vertices);
    const brume_part_source part = {
        .vertex_count = vertices.positions.count,
        .triangle_count = corners.count / 3,
        .indices = indices,
        .positions = (const float *)vertices.positions.items,
        .normals = (const float *)vertices.normals.items,
        .uvs = {(const float *)vertices.uvs.items},
    };
    const bool encoded =
        brume_mesh_encode(&(brume_mesh_source){.parts = &part, .part_count = 1}, writer, error);
    free(vertices.positions.items);
    free(vertices.normals.items);
    free(vertices.uvs.items);
    free(indices);
    free(corners.items);
    return encoded;
}
